// A scripted surface, which fails the test wherever wgpu-native would abort.
#ifndef TESTS_GPU_SCRIPTED_WINDOW_H
#define TESTS_GPU_SCRIPTED_WINDOW_H

#include "gpu/gpu_fixture.h"

typedef struct scripted_window {
    cadre_context *context;
    gpu_log log;
    // The script.
    uint32_t width, height;           // What the window says.
    uint32_t true_width, true_height; // If set, any other size is outdated.
    WGPUTextureFormat format;         // The one on offer; 0 if the window has gone.
    WGPUTextureUsage usages;
    size_t mode_count;
    WGPUSurfaceGetCurrentTextureStatus next_answer;
    // What has happened.
    WGPUSurfaceConfiguration configuration;
    WGPUTextureFormat view_format;
    bool alive, acquired;
    int created, configured, presented;
    cadre_surface_source source;
} scripted_window;

// 80x60, with all that a window can offer.
scripted_window ordinary_window(void);

// Makes a context whose screen is the window, and returns NULL on failure.
cadre_context *open_on_window(scripted_window *w, bool no_vsync);

// Makes the window a further one of such a context, and returns NULL on failure.
cadre_target *add_window(cadre_context *context, scripted_window *w);

#endif
