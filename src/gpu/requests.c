#include "gpu/requests.h"

#include "gpu/errors.h"

typedef struct request_queue {
    cadre_request *first, *last;
    cadre_request *first_recorded; // It and all after it have yet to be submitted.
} request_queue;

struct cadre_requests {
    request_queue lines[CADRE_LINE_COUNT];
    cadre_request *spare;     // Answered, with their buffers, the latest first.
    cadre_request *abandoned; // In flight when the device was lost, so wgpu may still call back.
    CADRE_ARRAY(unsigned char) scratch;
    uint64_t scratch_frame;
};

struct cadre_requests *cadre_requests_create(void) {
    return cadre_alloc(1, sizeof(struct cadre_requests));
}

static void release_buffers(cadre_request *list) {
    for (; list; list = list->next) CADRE_WGPU_RELEASE(Buffer, list->buffer);
}

static void release_list(cadre_request *list) {
    release_buffers(list);
    while (list) {
        cadre_request *next = list->next;
        free(list);
        list = next;
    }
}

void cadre_requests_close(struct cadre_requests *requests) {
    if (!requests) return;
    release_buffers(requests->spare);
    release_buffers(requests->abandoned);
}

void cadre_requests_release(struct cadre_requests *requests) {
    if (!requests) return;
    release_list(requests->spare);
    release_list(requests->abandoned);
    free(requests->scratch.items);
    free(requests);
}

static cadre_request *take_spare(struct cadre_requests *requests, uint64_t capacity) {
    for (cadre_request **link = &requests->spare; *link; link = &(*link)->next) {
        cadre_request *request = *link;
        if (request->capacity != capacity) continue;
        *link = request->next;
        return request;
    }
    return nullptr;
}

static cadre_request *create_request(cadre_context *context, uint64_t capacity) {
    cadre_request *request = cadre_alloc(1, sizeof *request);
    if (!request || !capacity) return request;
    request->buffer = cadre_gpu_buffer_create(
        context, "a read-back", WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, capacity);
    if (request->buffer) return request;
    free(request);
    return nullptr;
}

cadre_request *cadre_requests_add(cadre_context *context, cadre_request_line line, size_t size) {
    const uint64_t capacity = cadre_gpu_size_class(context, size);
    cadre_request *request = take_spare(context->requests, capacity);
    if (!request) request = create_request(context, capacity);
    if (!request) return nullptr;
    *request = (cadre_request){.buffer = request->buffer, .size = size, .capacity = capacity};

    request_queue *queue = &context->requests->lines[line];
    *(queue->first ? &queue->last->next : &queue->first) = request;
    queue->last = request;
    if (!queue->first_recorded) queue->first_recorded = request;
    return request;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView report, void *user, void *unused) {
    (void)report, (void)unused;
    cadre_request *request = user;
    request->state =
        status == WGPUMapAsyncStatus_Success ? CADRE_REQUEST_READY : CADRE_REQUEST_LOST;
}

static void on_done(WGPUQueueWorkDoneStatus status, void *user, void *unused) {
    (void)unused;
    cadre_request *request = user;
    request->state =
        status == WGPUQueueWorkDoneStatus_Success ? CADRE_REQUEST_READY : CADRE_REQUEST_LOST;
}

static void start(const cadre_context *context, cadre_request *request) {
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowSpontaneous;
    request->state = CADRE_REQUEST_IN_FLIGHT;
    if (request->buffer) {
        wgpuBufferMapAsync(
            request->buffer, WGPUMapMode_Read, 0, request->size,
            (WGPUBufferMapCallbackInfo){.mode = mode, .callback = on_mapped, .userdata1 = request});
    } else {
        wgpuQueueOnSubmittedWorkDone(context->queue,
                                     (WGPUQueueWorkDoneCallbackInfo){
                                         .mode = mode, .callback = on_done, .userdata1 = request});
    }
}

void cadre_requests_start(cadre_context *context, bool submitted) {
    for (size_t line = 0; line < CADRE_LINE_COUNT; line++) {
        request_queue *queue = &context->requests->lines[line];
        for (cadre_request *request = queue->first_recorded; request; request = request->next) {
            request->state = CADRE_REQUEST_LOST;
            if (submitted) start(context, request);
            if (submitted) continue;
            // A program that submits the encoder after all must not find the buffer mapped.
            cadre_gpu_buffer_release(context, &request->buffer);
            request->capacity = 0;
        }
        queue->first_recorded = nullptr;
    }
}

static cadre_status outcome_of(cadre_context *context, const cadre_request *request) {
    CADRE_TRY(cadre_errors_probe_device(context, "the frame's work was lost"));
    if (request->state == CADRE_REQUEST_READY) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_GPU, "the frame's work was lost: WebGPU refused its commands, or "
                                       "the context was released before they were submitted");
}

static void answer(cadre_context *context, cadre_request *request) {
    if (request->answer) {
        const cadre_status status = outcome_of(context, request);
        const void *data = status == CADRE_OK && request->buffer
                               ? wgpuBufferGetConstMappedRange(request->buffer, 0, request->size)
                               : nullptr;
        request->answer(context, request, status, data);
    }
    if (request->buffer && request->state == CADRE_REQUEST_READY) wgpuBufferUnmap(request->buffer);

    struct cadre_requests *requests = context->requests;
    cadre_request **list =
        request->state == CADRE_REQUEST_IN_FLIGHT ? &requests->abandoned : &requests->spare;
    request->frame = context->frame_number;
    request->next = *list;
    *list = request;
}

void cadre_requests_answer(cadre_context *context, cadre_request_line line) {
    request_queue *queue = &context->requests->lines[line];
    while (queue->first && queue->first != queue->first_recorded) {
        cadre_request *request = queue->first;
        if (request->state == CADRE_REQUEST_IN_FLIGHT && !context->device_lost) return;
        queue->first = request->next;
        answer(context, request);
    }
}

void cadre_gpu_cancel_reads(cadre_context *context, const void *user) {
    cadre_request *request = context->requests->lines[CADRE_LINE_INTERNAL].first;
    for (; request; request = request->next)
        if (request->user == user) request->answer = nullptr;
}

void *cadre_requests_scratch(cadre_context *context, size_t size) {
    struct cadre_requests *requests = context->requests;
    requests->scratch_frame = context->frame_number;
    if (CADRE_ARRAY_RESERVE(&requests->scratch, size) != CADRE_OK) return nullptr;
    return requests->scratch.items;
}

void cadre_requests_trim(cadre_context *context) {
    struct cadre_requests *requests = context->requests;
    cadre_request **link = &requests->spare;
    while (*link && context->frame_number - (*link)->frame < CADRE_POOL_IDLE_FRAMES)
        link = &(*link)->next;
    for (cadre_request *idle = *link; idle; idle = idle->next)
        cadre_gpu_buffer_release(context, &idle->buffer);
    release_list(*link);
    *link = nullptr;

    if (context->frame_number - requests->scratch_frame != CADRE_POOL_IDLE_FRAMES) return;
    free(requests->scratch.items);
    requests->scratch.items = nullptr;
    requests->scratch.capacity = 0;
}
