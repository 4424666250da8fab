/// The WebGPU handles behind a context and a frame, for programs that record commands of their own.
///
/// Handles are borrowed: do not release them, and do not keep those of a frame past its end. Never
/// destroy or map a buffer or texture that a recorded command names, as wgpu-native aborts on that.
#ifndef CADRE_WGPU_H
#define CADRE_WGPU_H

#include <cadre/context.h>
#include <cadre/draw_list.h>
#include <cadre/math.h>

#include <webgpu.h>

struct cadre_surface_source {
    /// Makes the surface, which the context then owns. NULL means failure. It is called again
    /// whenever the surface is lost.
    WGPUSurface (*create)(WGPUInstance instance, void *user);
    /// Gives the size in pixels, asked before every frame: 0 while hidden or minimised.
    void (*size)(uint32_t *width, uint32_t *height, void *user);
    void *user;
};

CADRE_API WGPUDevice cadre_context_device(const cadre_context *context);
CADRE_API WGPUQueue cadre_context_queue(const cadre_context *context);

/// The raw flow: acquires the bare texture of the screen, or returns CADRE_SKIPPED. Make its view
/// with the colour format of cadre_context_pass_format().
CADRE_API cadre_status cadre_context_begin_frame(cadre_context *context, WGPUTexture *texture);

/// Finishes and submits `encoder`, which may be NULL and stays the caller's to release, then
/// presents. It takes an encoder since submitting a refused command buffer would abort. Commands
/// that WebGPU refuses give CADRE_ERROR_GPU, with the frame ended all the same.
CADRE_API cadre_status cadre_context_end_frame(cadre_context *context, WGPUCommandEncoder encoder);

/// Embedding: makes a context on the program's own device, which it holds a reference to. The
/// device needs the feature IndirectFirstInstance, and WebGPU's default limits with 16 storage
/// buffers a stage; its adapter's limits do. `format` is that of the views to draw into:
/// RGBA8UnormSrgb, BGRA8UnormSrgb or RGBA16Float. `desc` may be NULL, and has no surface or size.
CADRE_API cadre_context *cadre_context_embed(WGPUDevice device, WGPUTextureFormat format,
                                             const cadre_context_desc *desc);

/// What the program lends to a frame. Both handles stay the program's to release.
typedef struct cadre_host_frame {
    WGPUCommandEncoder encoder; ///< Of the context's device, with no pass open.
    WGPUTextureView view;       ///< The screen: one sample a pixel, and a render attachment.
    uint32_t width, height;     ///< Of the view. If either is 0, the frame is skipped.
} cadre_host_frame;

/// Takes the place of cadre_context_next_frame() on an embedded context. All of the frame goes into
/// the program's encoder, between commands of its own, and cadre_frame_submit() does nothing. The
/// view keeps what Cadre does not draw over. End the frame with cadre_frame_present(), which
/// finishes, checks and submits the encoder, or with cadre_frame_hand_back().
CADRE_API cadre_status cadre_context_join_frame(cadre_context *context,
                                                const cadre_host_frame *host, cadre_frame *frame);

/// Ends the recording of a joined frame, for a program that finishes and submits the encoder
/// itself. WebGPU refuses to finish it any sooner. Settle the frame whatever this returns, unless
/// that is CADRE_ERROR_OUT_OF_ORDER.
CADRE_API cadre_status cadre_frame_hand_back(cadre_frame frame);

/// Says what became of the encoder that was handed back, and has to come before the next frame. If
/// it was not `submitted` and never will be, Cadre uploads again what it carried.
CADRE_API cadre_status cadre_context_settle_frame(cadre_context *context, bool submitted);

/// What a pipeline must match to be used in a pass. Depth is reversed: nearer is greater.
typedef struct cadre_pass_format {
    WGPUTextureFormat color, depth;
    uint32_t sample_count;
} cadre_pass_format;

/// The format of passes on `target` (NULL: the screen) that have a depth buffer.
CADRE_API cadre_pass_format cadre_context_pass_format(const cadre_context *context,
                                                      const cadre_target *target);

/// The encoder of the frame's next submission. NULL if the frame is stale or a pass is open.
CADRE_API WGPUCommandEncoder cadre_frame_encoder(cadre_frame frame);

/// The view of the screen's texture for this frame. NULL if the frame is stale. Asking for it
/// counts as drawing into the screen, so Cadre no longer clears it: the first pass on the view
/// should.
CADRE_API WGPUTextureView cadre_frame_texture_view(cadre_frame frame);

/// For a window, the view is that of the open frame, and asking counts as drawing, as above.
CADRE_API WGPUTextureView cadre_target_texture_view(cadre_target *target);

typedef struct cadre_pass_desc {
    cadre_target *target; ///< NULL means the screen.
    bool clear;           ///< False keeps what the frame has drawn there.
    cadre_color clear_color;
    bool depth; ///< Attach the target's depth buffer, cleared by its first pass of each frame.
} cadre_pass_desc;

/// Opens a render pass in the frame's encoder. One can be open at a time. `desc` and `pass` may be
/// NULL. Without `clear`, the screen starts each frame black and a target keeps its last picture.
CADRE_API cadre_status cadre_frame_begin_pass(cadre_frame frame, const cadre_pass_desc *desc,
                                              WGPURenderPassEncoder *pass);

/// Composites draw lists into the open pass, as cadre_draw_record_composited() does.
CADRE_API cadre_status cadre_frame_record(cadre_frame frame, const cadre_draw_list *const *lists,
                                          size_t count);

CADRE_API cadre_status cadre_frame_end_pass(cadre_frame frame);

/// Copies `size` bytes, a multiple of 4, into `buffer` at this point of the frame. Unlike with
/// wgpuQueueWriteBuffer(), commands recorded earlier still see the old contents.
CADRE_API cadre_status cadre_frame_upload(cadre_frame frame, WGPUBuffer buffer, uint64_t offset,
                                          const void *data, size_t size);

typedef enum cadre_blend {
    CADRE_BLEND_NONE,
    CADRE_BLEND_PREMULTIPLIED, ///< The shader returns colour already multiplied by alpha.
    CADRE_BLEND_ADDITIVE,
} cadre_blend;

typedef struct cadre_pipeline_desc {
    const char *wgsl;           ///< Required.
    const char *label;          ///< Names the shader in messages.
    const char *vertex_entry;   ///< NULL means "vertex".
    const char *fragment_entry; ///< NULL means "fragment".
    const WGPUVertexBufferLayout *vertex_buffers;
    size_t vertex_buffer_count;
    WGPUPrimitiveTopology topology; ///< 0 means a triangle list.
    WGPUCullMode cull;              ///< 0 means none.
    WGPUFrontFace front_face;       ///< 0 means counter-clockwise.
    cadre_pass_format format;       ///< Leave `depth` 0 for a pass without a depth buffer.
    cadre_blend blend;
    WGPUCompareFunction depth_compare; ///< 0 means greater or equal.
    bool no_depth_write;
    bool no_color_write;
    WGPUStencilFaceState stencil; ///< For both faces; zeroed fields mean always and keep.
} cadre_pipeline_desc;

/// Returns the pipeline for `desc` from the context's cache, which compiles each distinct
/// description once. The caller gets a reference of its own, for wgpuRenderPipelineRelease(), and
/// takes the layouts from wgpuRenderPipelineGetBindGroupLayout(). Returns NULL with the compiler's
/// message if it does not compile.
CADRE_API WGPURenderPipeline cadre_pipeline_acquire(cadre_context *context,
                                                    const cadre_pipeline_desc *desc);

typedef struct cadre_view cadre_view;
typedef struct cadre_renderer cadre_renderer;

/// The format of the pass that a view's `lists` are drawn in. Its colour is linear, premultiplied
/// and not yet tone-mapped.
CADRE_API cadre_pass_format cadre_view_pass_format(const cadre_view *view);

typedef enum cadre_scene_list {
    /// What was visible last frame, or all in view without occlusion culling.
    CADRE_SCENE_LIST_OPAQUE,
    CADRE_SCENE_LIST_REVEALED, ///< What the occlusion re-test found besides.
    CADRE_SCENE_LIST_SKY,
    CADRE_SCENE_LIST_BLENDED, ///< SORTED entries, with depth in metres along the view axis.
    CADRE_SCENE_LIST_GLASS,   ///< Likewise, the objects whose material has transmission.
    CADRE_SCENE_LIST_COUNT,
} cadre_scene_list;

/// The scene's own draws for the view drawn last, to inspect, clone or record again in a pass of
/// cadre_view_pass_format(). They and their clones show that view until the renderer next draws or
/// picks, so to put them in a view's `lists`, draw that view with another renderer.
CADRE_API const cadre_draw_list *cadre_renderer_list(cadre_renderer *renderer,
                                                     cadre_scene_list which);

#endif
