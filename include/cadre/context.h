/// The GPU, what it draws into, and the cycle of a frame.
///
///     cadre_frame frame;
///     cadre_context_poll(context);
///     if (cadre_context_next_frame(context, &frame) == CADRE_OK) {
///         cadre_renderer_draw_scene(renderer, frame, &view, scene);
///         cadre_frame_present(frame);
///     }
///
/// A call out of this order returns CADRE_ERROR_OUT_OF_ORDER, names the missing call and leaves the
/// context usable. So does a call that drives the context or a frame from inside one of its
/// callbacks. A context and everything made from it belong to one thread at a time.
#ifndef CADRE_CONTEXT_H
#define CADRE_CONTEXT_H

#include <cadre/image.h>
#include <cadre/math.h>
#include <cadre/status.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct cadre_context cadre_context;
typedef struct cadre_target cadre_target;

/// Something with a presentable surface: cadre_window_surface() gives one, and <cadre/wgpu.h> shows
/// how to make one for a window of your own.
typedef struct cadre_surface_source cadre_surface_source;

/// Abilities that Cadre uses where it finds them, and does without otherwise.
typedef enum cadre_feature {
    CADRE_FEATURE_TIMESTAMPS = 1 << 0,      ///< Without it, passes are not timed.
    CADRE_FEATURE_DEPTH32_STENCIL = 1 << 1, ///< Without it, depth beside stencil has 24 bits.
    CADRE_FEATURE_STORAGE_TARGETS = 1 << 2, ///< Without it, tone mapping is a draw, not compute.
} cadre_feature;

typedef struct cadre_context_desc {
    const cadre_surface_source *surface; ///< NULL draws off screen. Must outlive the context.
    uint32_t width, height;              ///< Of the off-screen target; 0 means 1280 and 720.
    uint32_t frames_in_flight;           ///< How far the CPU may run ahead: 1 to 3; 0 means 2.
    bool no_vsync;                       ///< Present at once, not at the display's rate.
    bool stencil;                        ///< Give the depth buffer of the screen a stencil.
    uint32_t disabled_features;          ///< cadre_feature bits to do without.
    /// What Cadre's buffers and textures may take in all. 0 leaves that to the GPU's driver, and
    /// allows a software driver, which never refuses, half of the machine's memory.
    uint64_t gpu_budget_bytes;
    cadre_log_fn *log; ///< NULL drops warnings and late errors.
    void *log_user;
} cadre_context_desc;

/// Opens the best adapter: a GPU if there is one, else the software driver. `desc` may be NULL.
/// Returns NULL if there is no adapter, or none that can present to the surface.
CADRE_API cadre_context *cadre_context_create(const cadre_context_desc *desc);

/// Drops an open frame, waits for the GPU, runs the callbacks still owed and lets go of the
/// surface. Objects made from the context may be released before or after it. Accepts NULL, as
/// every release function does. From inside a callback it does nothing but set the error.
CADRE_API void cadre_context_release(cadre_context *context);

typedef struct cadre_adapter_info {
    char name[128];
    bool is_software;
    uint32_t features; ///< The cadre_feature bits in use.
    uint32_t max_texture_size;
    uint64_t max_buffer_bytes;
} cadre_adapter_info;

CADRE_API cadre_adapter_info cadre_context_adapter(const cadre_context *context);

/// Totals since the context was made; subtract two readings to get the cost of a frame.
typedef struct cadre_context_stats {
    uint64_t frames;             ///< Presented.
    uint64_t skipped_frames;     ///< Answered with CADRE_SKIPPED.
    uint64_t submissions;        ///< To the queue, for frames and for assets.
    uint64_t uploaded_bytes;     ///< Through the staging ring.
    uint64_t pipelines_compiled; ///< Render and compute.
    uint64_t gpu_objects;        ///< Not a total: the WebGPU handles alive now.
    uint64_t staging_bytes;      ///< Not a total: the size of the staging ring now.
    uint64_t gpu_bytes;          ///< Not a total: what counts against the budget now.
} cadre_context_stats;

CADRE_API cadre_context_stats cadre_context_get_stats(const cadre_context *context);

/// Sets the size of the off-screen target, between frames. A window's size is followed by itself.
/// While either side is 0, frames are skipped.
CADRE_API cadre_status cadre_context_resize(cadre_context *context, uint32_t width,
                                            uint32_t height);

/// Runs the callbacks of work that the GPU has finished, in the order asked for. Does not wait.
CADRE_API cadre_status cadre_context_poll(cadre_context *context);

/// Waits for everything submitted, then polls. Call it between frames.
CADRE_API cadre_status cadre_context_wait(cadre_context *context);

/// Names one frame, and is passed by value. After cadre_frame_present() it is stale for good.
typedef struct cadre_frame {
    cadre_context *context;
    uint64_t number; ///< Counts from 1.
    uint32_t width, height;
} cadre_frame;

/// Starts a frame, after waiting until fewer than `frames_in_flight` are unfinished. Returns
/// CADRE_SKIPPED, and starts none, while the window is hidden, has no area or is being replaced.
/// With a window that cannot be seen it first rests for 10 ms, so that a loop does not spin.
CADRE_API cadre_status cadre_context_next_frame(cadre_context *context, cadre_frame *frame);

/// Submits what has been recorded so far. The frame stays open.
CADRE_API cadre_status cadre_frame_submit(cadre_frame frame);

/// Submits the rest, shows the picture and ends the frame. If WebGPU refuses the frame's commands,
/// it returns CADRE_ERROR_GPU with the frame ended all the same. A screen that nothing drew
/// into is black.
CADRE_API cadre_status cadre_frame_present(cadre_frame frame);

/// `status` is CADRE_OK, or says why the work was lost.
typedef void cadre_done_fn(cadre_status status, void *user);

/// `image` lives for the call only, and is NULL unless `status` is CADRE_OK.
typedef void cadre_pixels_fn(cadre_status status, const cadre_image *image, void *user);

/// Calls `done` once, from a later poll, when the GPU has run what the frame has recorded so far.
CADRE_API cadre_status cadre_frame_on_done(cadre_frame frame, cadre_done_fn *done, void *user);

/// Copies `target` (NULL: the screen) as it is at this point of the frame, and hands the pixels to
/// `receive` once, from a later poll. Nothing waits.
CADRE_API cadre_status cadre_frame_read(cadre_frame frame, cadre_target *target,
                                        cadre_pixels_fn *receive, void *user);

typedef struct cadre_target_desc {
    uint32_t width, height;    ///< Required, but for a window.
    cadre_pixel_format format; ///< RGBA8, the default, holds sRGB colour.
    bool stencil;              ///< Give its depth buffer a stencil.
    /// Makes it a further window, which is acquired and presented with each frame, follows the
    /// window's size and starts each frame black. While it is hidden its size is 0, drawing into it
    /// does nothing and reading it gives CADRE_SKIPPED.
    const cadre_surface_source *surface;
} cadre_target_desc;

/// Creates a picture to draw into. The caller owns it.
CADRE_API cadre_target *cadre_target_create(cadre_context *context, const cadre_target_desc *desc);

/// A window has to outlive its target or the context, and the frame that is open at the release.
CADRE_API void cadre_target_release(cadre_target *target);

/// All of the target. For a window, that is its size in the latest frame.
CADRE_API cadre_rect cadre_target_rect(const cadre_target *target);

/// Waits for the GPU and copies `target` (NULL: the off-screen screen) into `image`, which the
/// caller frees with cadre_image_free(). Call it between frames. A window's picture is gone once
/// presented, so read that with cadre_frame_read().
CADRE_API cadre_status cadre_context_read(cadre_context *context, cadre_target *target,
                                          cadre_image *image);

#endif
