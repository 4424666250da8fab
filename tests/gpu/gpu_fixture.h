// A context with a log that tests can read, and a pipeline that paints one colour.
#ifndef TESTS_GPU_FIXTURE_H
#define TESTS_GPU_FIXTURE_H

#include "support/test.h"

#include <cadre/wgpu.h>

// Pixels are written 0xRRGGBBAA.
#define PIXEL_BLACK 0x000000ffu
#define PIXEL_RED 0xff0000ffu
#define PIXEL_GREEN 0x00ff00ffu
#define PIXEL_BLUE 0x0000ffffu

#define COLOR_RED ((cadre_color){1, 0, 0, 1})
#define COLOR_GREEN ((cadre_color){0, 1, 0, 1})
#define COLOR_BLUE ((cadre_color){0, 0, 1, 1})

typedef struct gpu_log {
    size_t count;
    char first[2048], last[2048];
} gpu_log;

void gpu_log_record(cadre_log_level level, const char *message, void *log);

typedef struct gpu_fixture {
    cadre_context *context; // 16x8, off screen.
    gpu_log log;
} gpu_fixture;

// For cmocka. The teardown fails if anything is left in the log.
int gpu_fixture_setup(void **state);
int gpu_fixture_teardown(void **state);

#define gpu_test(test)                                                                             \
    cmocka_unit_test_setup_teardown(test, gpu_fixture_setup, gpu_fixture_teardown)

// Covers the target with `paint.color` at `paint.depth`, which it reads from `uniforms`.
typedef struct gpu_painter {
    WGPURenderPipeline pipeline;
    WGPUBuffer uniforms;
    WGPUBindGroup group;
} gpu_painter;

typedef struct gpu_paint {
    cadre_color color;
    float depth, padding[3];
} gpu_paint;

// With a depth format, nearer paint wins.
gpu_painter gpu_painter_create(cadre_context *context, WGPUTextureFormat color,
                               WGPUTextureFormat depth);
void gpu_painter_release(gpu_painter *painter);
void gpu_painter_draw(const gpu_painter *painter, WGPURenderPassEncoder pass);

// Uploads `paint` and draws it in a pass of its own.
void gpu_paint_pass(cadre_frame frame, const gpu_painter *painter, cadre_pass_desc pass,
                    gpu_paint paint);

WGPUShaderModule gpu_shader(const cadre_context *context, const char *wgsl);

// Returns the frame, which must not be skipped.
cadre_frame gpu_next_frame(cadre_context *context);

void gpu_clear(cadre_frame frame, cadre_target *target, cadre_color color);

// Records a pass that clears `texture`, as a program of the raw flow does.
void gpu_clear_raw(cadre_context *context, WGPUCommandEncoder encoder, WGPUTexture texture,
                   cadre_color color);

// Records a command that WebGPU refuses.
void gpu_spoil(WGPUCommandEncoder encoder);

uint32_t gpu_pixel(const cadre_image *image, uint32_t x, uint32_t y);

// What a callback was given. The picture must be of one colour.
typedef struct gpu_answer {
    size_t calls;
    cadre_status status;
    uint32_t width, height, pixel;
} gpu_answer;

void gpu_answer_pixels(cadre_status status, const cadre_image *image, void *answer);
void gpu_answer_done(cadre_status status, void *answer);

// The one colour of `target`, read between frames.
uint32_t gpu_read_color(cadre_context *context, cadre_target *target);

// Draws and reads back one more frame.
void gpu_assert_still_draws(cadre_context *context);

#endif
