// From a user's view to a job: the defaults and the uniforms that need no scene.
#include "base/values.h"
#include "render/renderer.h"
#include "scene/camera.h"

#define UNLIMITED 1e30f

cadre_pass_format cadre_view_pass_format(const cadre_view *view) {
    return (cadre_pass_format){WGPUTextureFormat_RGBA16Float, WGPUTextureFormat_Depth32Float,
                               view && view->look.no_antialiasing ? 1 : 4};
}

static cadre_picture_kind picture_of(const cadre_view *view) {
    if (view->output == CADRE_OUTPUT_DEPTH) return CADRE_PICTURE_DEPTH;
    if (view->output == CADRE_OUTPUT_NORMALS) return CADRE_PICTURE_NORMALS;
    if (view->output == CADRE_OUTPUT_IDS) return CADRE_PICTURE_IDS;
    if (view->look.display == CADRE_DISPLAY_NORMALS) return CADRE_PICTURE_SHOWN_NORMALS;
    return view->look.display == CADRE_DISPLAY_WIREFRAME ? CADRE_PICTURE_WIREFRAME
                                                         : CADRE_PICTURE_SHADED;
}

static void choose_picture(cadre_view_job *job) {
    cadre_view *view = &job->view;
    job->picture = picture_of(view);
    job->format = cadre_view_pass_format(view);
    if (job->picture == CADRE_PICTURE_SHADED) return;
    view->disabled_optimizations |=
        CADRE_OPTIMIZATION_DETAIL_LEVELS | CADRE_OPTIMIZATION_OCCLUSION_CULLING;
    view->look.tone_map = CADRE_TONE_MAP_NONE;
    view->look.bloom = view->look.ambient_occlusion_radius = 0;
    if (view->output == CADRE_OUTPUT_COLOR) return;
    job->format.color = view->target->format;
    job->format.sample_count = 1;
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
    u->shadow_distance = fminf(cadre_or_default(lighting->shadow_distance, UNLIMITED), UNLIMITED);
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
        u->background = cadre_color_rgb(color);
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
    CADRE_TRY(cadre_view_check(job->context, view));
    job->view = *view;
    CADRE_TRY(cadre_camera_resolve(&view->camera, &job->view.camera));
    if (!view->target) job->view.target = cadre_gpu_screen(job->context);
    const cadre_rect v = view->viewport;
    if (v.x == 0 && v.y == 0 && v.width == 0 && v.height == 0) {
        job->view.viewport = cadre_target_rect(job->view.target);
    }
    choose_picture(job);
    set_camera(job);
    set_look(job);
    return CADRE_OK;
}
