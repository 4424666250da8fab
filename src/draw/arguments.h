// The GPU buffer that multi-draws take their arguments from.
//
// Every write through a queue lands before every command of the next submission, so two recordings
// into one encoder must not share a range. Ranges are therefore handed out once each until the
// owner says that all was submitted. A full buffer is replaced; the passes that name it keep it.
#ifndef CADRE_DRAW_ARGUMENTS_H
#define CADRE_DRAW_ARGUMENTS_H

#include <cadre/draw_list.h>

// How many words are gathered for one write: few enough to stay in the processor's cache.
enum { CADRE_ARGUMENT_WORDS = 1 << 15 };

typedef struct cadre_draw_arguments {
    WGPUDevice device; // NULL if there are to be no multi-draws.
    WGPUQueue queue;
    bool first_instance_works;
    WGPUBuffer buffer;
    uint32_t capacity; // Of `buffer`, in words.
    uint32_t written;  // Words of `buffer` that are spoken for.
    uint32_t staged;   // Words of `staging` that are to follow those.
    uint32_t staging[CADRE_ARGUMENT_WORDS];
} cadre_draw_arguments;

// `arguments` is zeroed, and `device` may be NULL.
void cadre_draw_arguments_init(cadre_draw_arguments *arguments, WGPUDevice device);
void cadre_draw_arguments_free(cadre_draw_arguments *arguments);

// Returns room for `count` words, at most CADRE_ARGUMENT_WORDS, which will be found at `*offset`
// bytes into `arguments->buffer` after the next flush.
uint32_t *cadre_draw_arguments_take(cadre_draw_arguments *arguments, uint32_t count,
                                    uint64_t *offset);

void cadre_draw_arguments_flush(cadre_draw_arguments *arguments);

static inline void cadre_draw_arguments_recycle(cadre_draw_arguments *arguments) {
    arguments->written = 0;
}

#endif
