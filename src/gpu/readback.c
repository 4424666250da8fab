// Getting pixels, bytes and word of finished work back from the GPU.
#include "gpu/pass.h"
#include "gpu/recording.h"
#include "gpu/requests.h"

#include <string.h>

enum { ROW_ALIGNMENT = 256 }; // What WebGPU asks of a copy from a texture into a buffer.

static size_t row_bytes(const cadre_image *image) {
    return cadre_image_size_bytes(
        &(cadre_image){.width = image->width, .height = 1, .format = image->format});
}

static size_t row_pitch(const cadre_image *image) {
    return cadre_round_up(row_bytes(image), ROW_ALIGNMENT);
}

static void swap_red_and_blue(unsigned char *pixels, size_t size) {
    for (size_t i = 0; i < size; i += 4) {
        const unsigned char blue = pixels[i];
        pixels[i] = pixels[i + 2];
        pixels[i + 2] = blue;
    }
}

static void unpack(const cadre_request *request, const unsigned char *rows, unsigned char *pixels) {
    const size_t size = row_bytes(&request->image);
    const size_t pitch = row_pitch(&request->image);
    for (size_t y = 0; y < request->image.height; y++) {
        memcpy(pixels + y * size, rows + y * pitch, size);
        if (request->is_bgra) swap_red_and_blue(pixels + y * size, size);
    }
}

static cadre_image image_of(const cadre_target *target) {
    return (cadre_image){
        .width = target->width, .height = target->height, .format = target->pixel_format};
}

// Records the copy into the frame's encoder. Returns NULL on failure.
static cadre_request *request_pixels(cadre_context *context, cadre_request_line line,
                                     const cadre_target *target) {
    const cadre_image image = image_of(target);
    const size_t pitch = row_pitch(&image);
    cadre_request *request = cadre_requests_add(context, line, pitch * image.height);
    if (!request) return nullptr;
    request->image = image;
    request->is_bgra = target->format == WGPUTextureFormat_BGRA8UnormSrgb;
    wgpuCommandEncoderCopyTextureToBuffer(
        cadre_gpu_encoder(context),
        &(WGPUTexelCopyTextureInfo){.texture = target->color.texture,
                                    .aspect = WGPUTextureAspect_All},
        &(WGPUTexelCopyBufferInfo){
            .layout = {.bytesPerRow = (uint32_t)pitch, .rowsPerImage = image.height},
            .buffer = request->buffer},
        &(WGPUExtent3D){image.width, image.height, 1});
    return request;
}

static void answer_with_pixels(cadre_context *context, const cadre_request *request,
                               cadre_status status, const void *data) {
    cadre_image image = request->image;
    if (data) {
        image.pixels = cadre_requests_scratch(context, cadre_image_size_bytes(&image));
        if (image.pixels) unpack(request, data, image.pixels);
        if (!image.pixels) status = cadre_failure();
    }
    context->callback_depth++;
    request->callback.pixels(status, status == CADRE_OK ? &image : nullptr, request->user);
    context->callback_depth--;
}

static cadre_status read_later(cadre_context *context, cadre_target *target,
                               cadre_pixels_fn *receive, void *user, const char *caller) {
    CADRE_TRY(cadre_target_resolve(context, &target, caller));
    if (!target->readable) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "%s: %s cannot be copied from; draw into a cadre_target and read that",
                          caller, context->is_embedded ? "the program's view" : "this window");
    }
    CADRE_TRY(cadre_gpu_run_deferred(context));
    if (!target->view) return CADRE_SKIPPED;
    cadre_pass_cover(target);
    cadre_request *request = request_pixels(context, CADRE_LINE_USER, target);
    if (!request) return cadre_failure();
    request->answer = answer_with_pixels;
    request->callback.pixels = receive;
    request->user = user;
    return CADRE_OK;
}

cadre_status cadre_frame_read(cadre_frame frame, cadre_target *target, cadre_pixels_fn *receive,
                              void *user) {
    CADRE_TRY(cadre_phase_check_frame(frame, CADRE_PHASE_FRAME, __func__));
    CADRE_REQUIRE(receive);
    return read_later(frame.context, target, receive, user, __func__);
}

void cadre_gpu_read_presented(cadre_context *context, cadre_pixels_fn *receive, void *user) {
    context->presented_read.receive = receive;
    context->presented_read.user = user;
}

cadre_status cadre_gpu_start_presented_read(cadre_context *context) {
    cadre_pixels_fn *receive = context->presented_read.receive;
    context->presented_read.receive = nullptr;
    if (!receive) return CADRE_OK;
    return read_later(context, nullptr, receive, context->presented_read.user, "a screenshot");
}

typedef struct blocking_read {
    cadre_image image;
    cadre_status status;
} blocking_read;

static void answer_blocking_read(cadre_context *context, const cadre_request *request,
                                 cadre_status status, const void *data) {
    (void)context;
    blocking_read *read = request->user;
    read->status = status;
    if (data) unpack(request, data, read->image.pixels);
}

static cadre_status read_now(cadre_context *context, const cadre_target *target,
                             blocking_read *read) {
    cadre_request *request = request_pixels(context, CADRE_LINE_BLOCKING, target);
    if (!request) return cadre_failure();
    read->image.pixels = cadre_alloc_uninitialized(cadre_image_size_bytes(&read->image), 1);
    if (read->image.pixels) {
        request->answer = answer_blocking_read;
        request->user = read;
        cadre_recording_submit(context);
        cadre_pacing_wait_for(context, context->pacing.latest);
    } else {
        cadre_recording_drop(context);
    }
    cadre_requests_answer(context, CADRE_LINE_BLOCKING);
    return read->status;
}

cadre_status cadre_context_read(cadre_context *context, cadre_target *target, cadre_image *image) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASE_IDLE, __func__));
    CADRE_REQUIRE(image);
    CADRE_TRY(cadre_target_resolve(context, &target, __func__));
    if (!target->color.texture) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s", __func__,
                          cadre_target_is_window(target) || context->is_embedded
                              ? "a window's picture is gone once presented; use cadre_frame_read()"
                              : "the screen has no area; give it one with cadre_context_resize()");
    }
    blocking_read read = {.image = image_of(target), .status = CADRE_ERROR_OUT_OF_MEMORY};
    const cadre_status status = read_now(context, target, &read);
    if (status == CADRE_OK) *image = read.image;
    if (status != CADRE_OK) cadre_image_free(&read.image);
    return status;
}

static void answer_done(cadre_context *context, const cadre_request *request, cadre_status status,
                        const void *data) {
    (void)data;
    context->callback_depth++;
    request->callback.done(status, request->user);
    context->callback_depth--;
}

cadre_status cadre_frame_on_done(cadre_frame frame, cadre_done_fn *done, void *user) {
    CADRE_TRY(cadre_phase_check_frame(frame, CADRE_PHASE_FRAME | CADRE_PHASE_PASS, __func__));
    CADRE_REQUIRE(done);
    CADRE_TRY(cadre_gpu_run_deferred(frame.context));
    cadre_request *request = cadre_requests_add(frame.context, CADRE_LINE_USER, 0);
    if (!request) return cadre_failure();
    request->answer = answer_done;
    request->callback.done = done;
    request->user = user;
    cadre_gpu_encoder(frame.context); // Whose submission is what starts the request.
    return CADRE_OK;
}

static void answer_with_bytes(cadre_context *context, const cadre_request *request,
                              cadre_status status, const void *data) {
    (void)context, (void)status;
    request->callback.bytes(data, request->size, request->user);
}

cadre_status cadre_gpu_read_buffer(cadre_context *context, WGPUBuffer buffer, uint64_t offset,
                                   size_t size, cadre_bytes_fn *receive, void *user) {
    if (!size || size % 4 != 0) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "a read-back of %zu bytes: the size must be a multiple of 4 above 0",
                          size);
    }
    cadre_request *request = cadre_requests_add(context, CADRE_LINE_INTERNAL, size);
    if (!request) return cadre_failure();
    request->answer = answer_with_bytes;
    request->callback.bytes = receive;
    request->user = user;
    wgpuCommandEncoderCopyBufferToBuffer(cadre_gpu_encoder(context), buffer, offset,
                                         request->buffer, 0, size);
    return CADRE_OK;
}
