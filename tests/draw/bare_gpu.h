// A device, a target and pipelines made with WebGPU alone, as in a program that uses nothing of
// Cadre but its draw lists.
#ifndef TESTS_DRAW_BARE_GPU_H
#define TESTS_DRAW_BARE_GPU_H

#include "support/test.h"

#include <cadre/draw_list.h>

// Colours as they lie in memory on a little-endian machine. Alpha is ignored when comparing.
#define BARE_BLACK 0xff000000u
#define BARE_RED 0xff0000ffu
#define BARE_GREEN 0xff00ff00u
#define BARE_BLUE 0xffff0000u

// One instance. Its edges are fractions of the viewport, from the top left.
typedef struct bare_quad {
    float left, top, right, bottom;
    uint32_t color;
} bare_quad;

typedef enum bare_pipeline {
    BARE_BLENDED, // Over what is there, by the colour's alpha.
    BARE_STAMP,   // Writes the stencil reference and no colour.
    BARE_MASKED,  // Draws where the stencil equals the reference.
    BARE_MISFIT,  // Made for another colour format than the pass has.
    BARE_PIPELINES,
} bare_pipeline;

typedef struct bare_gpu {
    WGPUInstance instance;
    WGPUDevice device;
    WGPUQueue queue;
    WGPURenderPipeline pipelines[BARE_PIPELINES];
    cadre_draw_recorder *recorder;

    WGPUCommandEncoder encoder; // Of the open frame, as are the next two.
    WGPUTexture target;
    cadre_draw_pass pass;

    uint32_t *pixels; // Of the last frame, `row_length` to a row.
    uint32_t row_length;
    char error[512]; // What WebGPU last reported.
} bare_gpu;

bare_gpu *bare_gpu_create(bool indirect_first_instance);
void bare_gpu_release(bare_gpu *gpu);

WGPUBuffer bare_gpu_buffer(bare_gpu *gpu, WGPUBufferUsage usage, const void *data, size_t size);

// Opens `gpu->pass` on a black target.
void bare_gpu_begin(bare_gpu *gpu, uint32_t width, uint32_t height);

// Submits the frame and reads it back, unless WebGPU refuses it.
bool bare_gpu_end(bare_gpu *gpu);

uint32_t bare_gpu_pixel(const bare_gpu *gpu, uint32_t x, uint32_t y);
uint32_t bare_gpu_count(const bare_gpu *gpu, uint32_t color);

#endif
