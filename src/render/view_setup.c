// From a user's view to a job: the checks, the defaults and the uniforms that need no scene.
#include "assets/environment.h"
#include "base/values.h"
#include "render/renderer.h"
#include "scene/camera.h"

#define UNLIMITED 1e30f

enum { MIN_SHADOW_SIZE = 64 };

cadre_pass_format cadre_view_pass_format(const cadre_view *view) {
    return (cadre_pass_format){WGPUTextureFormat_RGBA16Float, WGPUTextureFormat_Depth32Float,
                               view && view->look.no_antialiasing ? 1 : 4};
}

static cadre_status check_numbers(const cadre_view *view) {
#define FIELD(name, low, high)                                                                     \
    {                                                                                              \
        #name, &view->name, sizeof view->name / (sizeof(float)), low, high                         \
    }

    const struct {
        const char *name;
        const void *floats;
        size_t count;
        float low, high;
    } fields[] = {
        FIELD(lighting.sun.direction, -1e18f, 1e18f),
        FIELD(lighting.sun.color, 0, 1e18f),
        FIELD(lighting.sun.intensity, 0, 1e18f),
        FIELD(lighting.environment_intensity, 0, 1e18f),
        FIELD(lighting.environment_rotation, -1e18f, 1e18f),
        FIELD(lighting.ambient, 0, 1e18f),
        FIELD(lighting.shadow_distance, 0, UNLIMITED),
        FIELD(look.background_color, 0, 1e18f),
        FIELD(look.background_blur, 0, 1),
        FIELD(look.exposure, -40, 40),
        FIELD(look.bloom, 0, 1),
        FIELD(look.ambient_occlusion_radius, 0, 1e18f),
        FIELD(look.fog_density, 0, 1e18f),
        FIELD(look.fog_color, 0, 1e18f),
        FIELD(time, -UNLIMITED, UNLIMITED),
    };

    for (size_t i = 0; i < CADRE_COUNT_OF(fields); i++) {
        for (size_t k = 0; k < fields[i].count; k++) {
            float value = 0;
            memcpy(&value, (const char *)fields[i].floats + k * sizeof value, sizeof value);
            if (value >= fields[i].low && value <= fields[i].high) continue;
            return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "the view's %s has %g, not %g to %g",
                              fields[i].name, (double)value, (double)fields[i].low,
                              (double)fields[i].high);
        }
    }
    return CADRE_OK;
}

static cadre_status refuse(const char *fault) {
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "the view's %s", fault);
}

static cadre_status check_choices(const cadre_context *context, const cadre_view *view) {
    if ((unsigned)view->look.tone_map > CADRE_TONE_MAP_AGX) return refuse("tone_map is unknown");
    if ((unsigned)view->look.background > CADRE_BACKGROUND_ENVIRONMENT) {
        return refuse("background is unknown");
    }
    if ((unsigned)view->look.display > CADRE_DISPLAY_WIREFRAME) return refuse("display is unknown");
    if ((unsigned)view->output > CADRE_OUTPUT_IDS) return refuse("output is unknown");
    if (view->target && view->target->context != context) {
        return refuse("target belongs to another context");
    }
    if (view->lighting.environment && view->lighting.environment->context != context) {
        return refuse("environment belongs to another context");
    }
    for (size_t i = 0; i < view->list_count; i++) {
        if (!view->lists || !view->lists[i]) return refuse("lists has a NULL within list_count");
    }
    for (size_t i = 0; i < view->effect_count; i++) {
        if (!view->effects || !view->effects[i].shader)
            return refuse("effects has one without a shader");
        if (!CADRE_IS_FINITE(view->effects[i].parameters))
            return refuse("effects has a parameter that is not finite");
        CADRE_TRY(cadre_shader_check(view->effects[i].shader, context, CADRE_SHADER_EFFECT));
    }
    const uint32_t size = view->lighting.shadow_size;
    if (size && (size < MIN_SHADOW_SIZE || size > context->adapter.max_texture_size)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "the view's shadow_size is %u, not %d to %u", size, MIN_SHADOW_SIZE,
                          context->adapter.max_texture_size);
    }
    return CADRE_OK;
}

static cadre_status choose_format(cadre_view_job *job) {
    static const struct {
        cadre_pixel_format format;
        const char *fault;
    } wanted[] = {
        [CADRE_OUTPUT_DEPTH] = {CADRE_PIXEL_R32F, "depth output needs an R32F target"},
        [CADRE_OUTPUT_NORMALS] = {CADRE_PIXEL_RGBA32F, "normals output needs an RGBA32F target"},
        [CADRE_OUTPUT_IDS] = {CADRE_PIXEL_R32UI, "ids output needs an R32UI target"},
    };

    cadre_view *view = &job->view;
    const cadre_pixel_format has = view->target->pixel_format;
    job->format = cadre_view_pass_format(view);
    job->picture = view->output == CADRE_OUTPUT_COLOR
                       ? (cadre_picture_kind)view->look.display
                       : (cadre_picture_kind)(CADRE_PICTURE_WIREFRAME + view->output);
    if (job->picture != CADRE_PICTURE_SHADED) {
        view->disabled_optimizations |=
            CADRE_OPTIMIZE_DETAIL_LEVELS | CADRE_OPTIMIZE_OCCLUSION_CULLING;
        view->look.tone_map = CADRE_TONE_MAP_NONE;
        view->look.bloom = view->look.ambient_occlusion_radius = 0;
    }
    if (view->output == CADRE_OUTPUT_COLOR) {
        const bool fits = has == CADRE_PIXEL_RGBA8 || has == CADRE_PIXEL_RGBA32F;
        return fits ? CADRE_OK : refuse("colour output needs an RGBA8 or RGBA32F target");
    }
    if (has != wanted[view->output].format) return refuse(wanted[view->output].fault);
    job->format.color = view->target->format;
    job->format.sample_count = 1;
    return CADRE_OK;
}

static void set_camera(cadre_view_job *job) {
    const cadre_camera *camera = &job->view.camera;
    const cadre_rect viewport = job->view.viewport;
    cadre_view_uniforms *u = &job->uniforms;
    u->size =
        (cadre_vec2){(float)CADRE_MAX(viewport.width, 1), (float)CADRE_MAX(viewport.height, 1)};
    u->right = cadre_quat_rotate(camera->rotation, (cadre_vec3){1, 0, 0});
    u->up = cadre_quat_rotate(camera->rotation, (cadre_vec3){0, 1, 0});
    u->forward = cadre_quat_rotate(camera->rotation, (cadre_vec3){0, 0, -1});
    u->perspective = camera->ortho_height > 0 ? 0 : 1;
    u->half_height = camera->ortho_height > 0 ? camera->ortho_height / 2 : tanf(camera->fov / 2);
    u->half_width = u->half_height * u->size.x / u->size.y;
    u->near = camera->near_plane;
    u->far = cadre_or_default(camera->far_plane, UNLIMITED);
    u->output_origin[0] = viewport.x;
    u->output_origin[1] = viewport.y;
    u->eyes[0] = (cadre_eye){.clip_from_relative =
                                 cadre_camera_clip_from_relative(camera, u->size.x / u->size.y),
                             .texel_size = 2 * u->half_height / u->size.y,
                             .layers = ~job->view.hidden_layers & CADRE_ENTITY_LAYERS,
                             .is_camera = true};
}

static void set_look(cadre_view_job *job) {
    const cadre_lighting *lighting = &job->view.lighting;
    const cadre_look *look = &job->view.look;
    cadre_view_uniforms *u = &job->uniforms;
    u->sun_direction = (cadre_vec3){0, 1, 0};
    u->shadow_distance = cadre_or_default(lighting->shadow_distance, UNLIMITED);
    u->ambient = lighting->ambient;
    u->environment_turn =
        (cadre_vec2){cosf(lighting->environment_rotation), sinf(lighting->environment_rotation)};
    u->environment_intensity = cadre_or_default(lighting->environment_intensity, 1);
    u->exposure = exp2f(look->exposure);
    u->background_blur = look->background_blur;
    u->occlusion_radius = look->ambient_occlusion_radius;
    u->bloom = look->bloom;
    u->time = job->view.time;
    u->fog_density = look->fog_density;
    u->fog_color = look->fog_color;
    if (cadre_vec3_is_zero(look->fog_color)) {
        const bool has_sky = look->background == CADRE_BACKGROUND_ENVIRONMENT;
        u->fog_source = has_sky ? CADRE_FOG_IS_SKY : CADRE_FOG_FADES;
    }
    if (look->background != CADRE_BACKGROUND_TRANSPARENT) {
        const cadre_color slate = {0.034f, 0.040f, 0.052f, 1};
        const cadre_color color = cadre_color_or(look->background_color, slate);
        u->background = (cadre_vec3){color.r, color.g, color.b};
        u->background_alpha = 1;
    }
    job->flags = CADRE_FLAG_IF(job->format.sample_count > 1, MULTISAMPLED) |
                 CADRE_FLAG_IF(look->tone_map == CADRE_TONE_MAP_NEUTRAL, NEUTRAL) |
                 CADRE_FLAG_IF(look->tone_map == CADRE_TONE_MAP_ACES, ACES) |
                 CADRE_FLAG_IF(look->tone_map == CADRE_TONE_MAP_AGX, AGX) |
                 CADRE_FLAG_IF(look->bloom > 0, BLOOM) | CADRE_FLAG_IF(look->fog_density > 0, FOG);
}

cadre_status cadre_view_job_start(cadre_view_job *job, cadre_renderer *renderer, cadre_frame frame,
                                  const cadre_view *view) {
    *job = (cadre_view_job){.renderer = renderer,
                            .context = renderer->context,
                            .recording = {.context = renderer->context, .stats = &renderer->stats},
                            .frame = frame.number,
                            .occlusion_index = CADRE_NONE};
    CADRE_TRY(check_numbers(view));
    CADRE_TRY(check_choices(job->context, view));
    job->view = *view;
    CADRE_TRY(cadre_camera_resolve(&view->camera, &job->view.camera));
    if (!view->target) job->view.target = cadre_gpu_screen(job->context);
    const cadre_rect v = view->viewport;
    if (v.x == 0 && v.y == 0 && v.width == 0 && v.height == 0) {
        job->view.viewport = (cadre_rect){0, 0, job->view.target->width, job->view.target->height};
    }
    CADRE_TRY(choose_format(job));
    set_camera(job);
    set_look(job);
    return CADRE_OK;
}
