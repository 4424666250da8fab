// State that a later layer hangs on an earlier layer's object, and that goes when the object does.
#ifndef CADRE_BASE_ATTACHMENT_H
#define CADRE_BASE_ATTACHMENT_H

typedef struct cadre_attachment {
    void *state;
    void (*release)(void *state);
} cadre_attachment;

static inline void cadre_attachment_release(cadre_attachment *attachment) {
    if (attachment->state) attachment->release(attachment->state);
    *attachment = (cadre_attachment){};
}

#endif
