// What waits for the GPU to reach a point of a frame: read-backs, and calls to say that it has.
//
// wgpu fires its callbacks from inside almost any call, so they only mark a request as ready. The
// request is answered later, in order, from a place where that is safe.
#ifndef CADRE_GPU_REQUESTS_H
#define CADRE_GPU_REQUESTS_H

#include "gpu/frame.h"

typedef struct cadre_request cadre_request;

// `data` is the mapped buffer of the request. It is NULL if there is none or `status` is an error.
typedef void cadre_answer_fn(cadre_context *context, const cadre_request *request,
                             cadre_status status, const void *data);

struct cadre_request {
    WGPUBuffer buffer; // To copy into; NULL for a size of 0.
    size_t size;

    // For whoever makes the request to fill in.
    cadre_answer_fn *answer; // NULL once cancelled.

    union {
        cadre_done_fn *done;
        cadre_pixels_fn *pixels;
        cadre_bytes_fn *bytes;
    } callback;

    void *user;
    cadre_image image; // Without pixels.
    bool is_bgra;

    // The rest belongs to requests.c.
    enum {
        CADRE_REQUEST_RECORDED,
        CADRE_REQUEST_IN_FLIGHT,
        CADRE_REQUEST_READY,
        CADRE_REQUEST_LOST
    } state;

    uint64_t capacity, frame;
    cadre_request *next;
};

typedef enum cadre_request_line {
    CADRE_LINE_USER,     // Answered only by a poll.
    CADRE_LINE_INTERNAL, // Also at the start of a frame.
    CADRE_LINE_BLOCKING, // By the call that made the request, which waits for it.
    CADRE_LINE_COUNT,
} cadre_request_line;

struct cadre_requests *cadre_requests_create(void);

// Lets go of the buffers. The memory that their callbacks write to stays until the release, which
// has to come after the device's.
void cadre_requests_close(struct cadre_requests *requests);
void cadre_requests_release(struct cadre_requests *requests);

// Queues a request with a buffer of `size` bytes, a multiple of 4. Returns NULL on failure.
cadre_request *cadre_requests_add(cadre_context *context, cadre_request_line line, size_t size);

// Tells the requests added since the last call whether their commands reached the queue.
void cadre_requests_start(cadre_context *context, bool submitted);

// Answers the requests of `line` up to the first that the GPU has not reached.
void cadre_requests_answer(cadre_context *context, cadre_request_line line);

// Records the copy that cadre_gpu_read_presented() asked for, if it did.
cadre_status cadre_gpu_start_presented_read(cadre_context *context);

// Memory that lasts until the next call. Returns NULL on failure.
void *cadre_requests_scratch(cadre_context *context, size_t size);

// Gives back the buffers that have gone unused. Called between frames.
void cadre_requests_trim(cadre_context *context);

#endif
