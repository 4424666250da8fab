/// Draws scenes and single objects into a frame.
#ifndef CADRE_RENDERER_H
#define CADRE_RENDERER_H

#include <cadre/camera.h>
#include <cadre/scene.h>

typedef struct cadre_renderer cadre_renderer;
typedef struct cadre_draw_list cadre_draw_list;

typedef struct cadre_sun {
    cadre_vec3 direction; ///< Toward the sun.
    cadre_vec3 color;     ///< All 0 means white.
    float intensity;      ///< A white matte surface that faces it reflects this / pi; 0 means 2.
} cadre_sun;

/// Zeroed, this is a studio with a sun that casts shadows.
typedef struct cadre_lighting {
    /// With no direction, it shines from above and stays away from scenes with lights of their own.
    cadre_sun sun;
    bool no_sun;
    cadre_environment *environment; ///< NULL means the built-in studio.
    float environment_intensity;    ///< 0 means 1.
    float environment_rotation;     ///< About +Y.
    bool no_environment;
    cadre_vec3 ambient; ///< Radiance from every direction, on top of the environment.
    bool no_shadows;
    /// How far from the camera the sun's shadows reach; 0 means all the way.
    float shadow_distance;
    uint32_t shadow_size; ///< Texels along a side of a cascade; 0 suits it to the picture.
} cadre_lighting;

typedef enum cadre_tone_map {
    CADRE_TONE_MAP_NEUTRAL, ///< Khronos PBR Neutral, which keeps base colours true.
    CADRE_TONE_MAP_NONE,    ///< Clips at 1.
    CADRE_TONE_MAP_ACES,
    CADRE_TONE_MAP_AGX,
} cadre_tone_map;

typedef enum cadre_background {
    CADRE_BACKGROUND_COLOR,
    CADRE_BACKGROUND_TRANSPARENT,
    CADRE_BACKGROUND_ENVIRONMENT,
} cadre_background;

/// Ways to inspect geometry. They use no lights, and count blended surfaces as solid.
typedef enum cadre_display {
    CADRE_DISPLAY_SHADED,
    CADRE_DISPLAY_NORMALS,   ///< World-space x, y and z from -1 to 1 as red, green and blue.
    CADRE_DISPLAY_WIREFRAME, ///< Every edge of every triangle, in white.
} cadre_display;

/// How light becomes a picture. Zeroed, it is antialiased and tone-mapped, with no effects.
typedef struct cadre_look {
    cadre_display display;
    cadre_background background;
    /// Shown as it is, whatever the exposure and the tone map. All 0 means slate grey.
    cadre_color background_color;
    float background_blur; ///< From 0 to 1, for the environment.
    cadre_tone_map tone_map;
    float exposure;       ///< In stops: each doubles the light.
    bool no_antialiasing; ///< One sample a pixel instead of four.
    float bloom;          ///< The share of light that spreads into a glow; 0.05 is plenty.
    float ambient_occlusion_radius; ///< In metres; above 0, nearby surfaces shade ambient light.
    float fog_density;              ///< Light keeps exp(-density * metres) of itself.
    cadre_vec3 fog_color;           ///< All 0 fades things into the background.
} cadre_look;

/// Ways of going faster, all on unless disabled. Only detail levels can change a picture, and then
/// by less than a pixel.
typedef enum cadre_optimization {
    CADRE_OPTIMIZATION_FRUSTUM_CULLING = 1 << 0, ///< Also of what falls between the samples.
    CADRE_OPTIMIZATION_OCCLUSION_CULLING = 1 << 1,
    CADRE_OPTIMIZATION_DETAIL_LEVELS = 1 << 2, ///< Disable these for a still.
} cadre_optimization;

/// What a view writes. All but colour take one sample at each pixel's centre, at full detail, count
/// blended surfaces as solid, and are 0 where there is nothing.
typedef enum cadre_output {
    CADRE_OUTPUT_COLOR,
    CADRE_OUTPUT_DEPTH,   ///< Metres along the view axis, into an R32F target.
    CADRE_OUTPUT_NORMALS, ///< The unit normal in world space and a 1, into an RGBA32F target.
    CADRE_OUTPUT_IDS,     ///< The entity's index plus 1, into an R32UI target.
} cadre_output;

/// A pass over the whole of a view's picture, after the tone map.
typedef struct cadre_effect {
    cadre_shader *shader; ///< Of the kind CADRE_SHADER_EFFECT.
    cadre_vec4 parameters[CADRE_PARAMETER_COUNT];
} cadre_effect;

/// A camera, a target and a viewport, with the light and the look. Plain data: change it at will.
typedef struct cadre_view {
    cadre_camera camera;
    cadre_lighting lighting;
    cadre_look look;
    cadre_target *target; ///< NULL means the screen.
    cadre_rect viewport;  ///< All 0 means the whole target; what sticks out is cropped.
    cadre_output output;
    uint32_t hidden_layers;          ///< A bit for each layer to leave out.
    uint32_t disabled_optimizations; ///< cadre_optimization bits.
    /// Your own draws, composited after the opaque scene and the sky. SORTED entries are pooled
    /// with the blended objects. Exposure leaves them alone, and cadre_renderer_draw() ignores
    /// them. Their rectangles count from the viewport's corner. See cadre_view_pass_format().
    const cadre_draw_list *const *lists;
    size_t list_count;
    const cadre_effect *effects; ///< Run in order.
    size_t effect_count;
    /// What `time()` gives your shaders. An App keeps it at the seconds since its start.
    float time;
} cadre_view;

CADRE_API cadre_renderer *cadre_renderer_create(cadre_context *context);
CADRE_API void cadre_renderer_release(cadre_renderer *renderer);

/// Records a view of `scene` into the frame's encoder, replacing what its viewport held. A frame
/// may have any number of views, and the scene may change between them.
CADRE_API cadre_status cadre_renderer_draw_scene(cadre_renderer *renderer, cadre_frame frame,
                                                 const cadre_view *view, cadre_scene *scene);

/// One thing to draw without a scene. The fields are those of cadre_entity_desc.
typedef struct cadre_object {
    cadre_mesh *mesh;
    cadre_material *material;
    cadre_vec3 position;
    cadre_quat rotation;
    cadre_vec3 scale;
    cadre_color color;
} cadre_object;

/// Draws one object in a submission of its own. While the target and the viewport stay the same, it
/// joins the picture that the renderer drew last in this frame. It joins the depth too, unless its
/// camera has other clip planes or another projection. The last call's tone map, background colour,
/// bloom and effects hold for the whole picture. The object casts no shadow, and blends in the
/// order of the calls. For more than a few hundred objects, use a scene.
CADRE_API cadre_status cadre_renderer_draw(cadre_renderer *renderer, cadre_frame frame,
                                           const cadre_view *view, const cadre_object *object);

/// What lies under a pixel.
typedef struct cadre_pick {
    cadre_entity entity; ///< Zeroed if there is nothing. It may have been destroyed since.
    cadre_vec3 point;    ///< On its surface, in the world.
    float depth;         ///< Of that point, in metres along the view axis.
} cadre_pick;

/// `pick` lives for the call only, and is NULL unless `status` is CADRE_OK.
typedef void cadre_pick_fn(cadre_status status, const cadre_pick *pick, void *user);

/// Finds the nearest surface at the middle of a pixel of the view's target, as the scene is at this
/// point of the frame, and tells `receive` once, from a later poll. Nothing waits. Blended surfaces
/// count as solid, and outside the viewport there is nothing.
CADRE_API cadre_status cadre_renderer_pick(cadre_renderer *renderer, cadre_frame frame,
                                           const cadre_view *view, cadre_scene *scene, int32_t x,
                                           int32_t y, cadre_pick_fn *receive, void *user);

/// The steps of a view, in order.
typedef enum cadre_stage {
    CADRE_STAGE_SCENE, ///< Scattered uploads, matrices, skins and morphs.
    CADRE_STAGE_CULL,
    CADRE_STAGE_SHADOWS,
    CADRE_STAGE_OPAQUE,
    CADRE_STAGE_OCCLUSION, ///< The depth pyramid and the re-test.
    CADRE_STAGE_BLENDED,   ///< What the re-test revealed, the sky, blended objects and your lists.
    CADRE_STAGE_POST,      ///< Ambient occlusion, bloom and tone mapping.
    CADRE_STAGE_COUNT,
} cadre_stage;

/// Returns a lower-case name such as "shadows".
CADRE_API const char *cadre_stage_name(cadre_stage stage);

/// Sums over the views of a frame.
typedef struct cadre_renderer_stats {
    // Of the frame drawn last.
    uint32_t draw_calls; ///< A multi-draw counts once.
    uint32_t shadow_passes;
    uint32_t occlusion_tests; ///< The views that used occlusion culling.
    /// Entities, materials and poses. Not what follows the camera: itself, the lights in view and
    /// the order of blended objects.
    uint64_t scene_bytes_uploaded;
    uint64_t gpu_scene_bytes; ///< The buffers that grow with the number of entities.

    // Of the last frame that the GPU has reported on. They need cadre_renderer_set_measuring().
    uint64_t objects_drawn; ///< After culling, shadows apart.
    uint64_t triangles_drawn;
    double gpu_ms[CADRE_STAGE_COUNT]; ///< All 0 without CADRE_FEATURE_TIMESTAMPS.
} cadre_renderer_stats;

/// Starts or stops reading counts and times back from the GPU, which costs a little each frame.
CADRE_API void cadre_renderer_set_measuring(cadre_renderer *renderer, bool enabled);

CADRE_API cadre_renderer_stats cadre_renderer_get_stats(const cadre_renderer *renderer);

#endif
