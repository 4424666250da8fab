#include "studio.h"

#include "stage.h"

#include <string.h>

static void log_to_studio(cadre_log_level level, const char *message, void *user) {
    log_to_outcome(level, message, ((studio *)user)->result);
}

static bool create_targets(studio *s) {
    static const cadre_pixel_format formats[IMAGE_COUNT] = {[CADRE_OUTPUT_DEPTH] = CADRE_PIXEL_R32F,
                                                            [CADRE_OUTPUT_NORMALS] =
                                                                CADRE_PIXEL_RGBA32F,
                                                            [CADRE_OUTPUT_IDS] = CADRE_PIXEL_R32UI};
    const options *o = s->options;
    for (size_t i = CADRE_OUTPUT_COLOR + 1; i < IMAGE_COUNT; i++) {
        if (!o->outputs[i]) continue;
        s->targets[i] = cadre_target_create(
            s->context,
            &(cadre_target_desc){.width = o->width, .height = o->height, .format = formats[i]});
        if (!s->targets[i]) return false;
    }
    return true;
}

bool open_studio(studio *s) {
    const options *o = s->options;
    s->context = cadre_context_create(&(cadre_context_desc){
        .width = o->width, .height = o->height, .log = log_to_studio, .log_user = s});
    if (s->context) s->renderer = cadre_renderer_create(s->context);
    if (s->renderer) s->scene = cadre_scene_create(s->context);
    if (!s->scene || !create_targets(s)) return fail_from_library(s->result);
    if (!dress_view(o, s->context, &s->view, s->result)) return false;
    // A still is drawn at full detail, and has no earlier frame to take occluders from.
    s->view.disabled_optimizations =
        CADRE_OPTIMIZATION_DETAIL_LEVELS | CADRE_OPTIMIZATION_OCCLUSION_CULLING;
    return true;
}

void close_studio(studio *s) {
    for (size_t i = 0; i < IMAGE_COUNT; i++) cadre_target_release(s->targets[i]);
    cadre_environment_release(s->view.lighting.environment);
    cadre_scene_release(s->scene);
    cadre_renderer_release(s->renderer);
    cadre_context_release(s->context);
}

// Nodes that the chosen scene leaves out have no entity.
static void number_nodes(cadre_scene *scene, cadre_entity root, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        cadre_entity node;
        if (cadre_instance_node(scene, root, cadre_by_index(i), &node) == CADRE_OK)
            cadre_entity_set_user_data(scene, node, i + 1);
    }
}

// The number of the nearest node at or above an entity. Unlike the entity's own index, it means
// something in the file, and does not depend on what was drawn before.
static uint32_t node_number(const cadre_scene *scene, cadre_entity entity) {
    cadre_entity_desc desc = {.parent = entity};
    while (desc.user_data == 0 && cadre_entity_exists(scene, desc.parent))
        cadre_entity_get(scene, desc.parent, &desc);
    return (uint32_t)desc.user_data;
}

static void turn_ids_into_nodes(const cadre_scene *scene, const cadre_image *image) {
    uint32_t *ids = image->pixels;
    uint32_t last = 0;
    uint32_t number = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (ids[i] == 0) continue;
        if (ids[i] != last) number = node_number(scene, cadre_scene_entity_at(scene, ids[i] - 1));
        last = ids[i];
        ids[i] = number;
    }
}

bool place_model(studio *s, cadre_model *model) {
    const options *o = s->options;
    cadre_entity root;
    cadre_scene_clear(s->scene);
    if (!spawn_model(o, model, s->scene, &root, s->result)) return false;
    if (o->clip &&
        !check(s->result, cadre_instance_pose(s->scene, root, cadre_by_name(o->clip), o->time)))
        return false;
    if (!o->clip && o->time != 0)
        log_to_outcome(CADRE_LOG_WARNING, "--time does nothing without --clip", s->result);
    if (o->outputs[CADRE_OUTPUT_IDS])
        number_nodes(s->scene, root, cadre_model_get_info(model)->nodes.count);
    return aim_camera(o, s->scene, root, (float)o->width / (float)o->height, &s->aimed, s->result);
}

static bool is_wanted(const studio *s, size_t output) {
    return output == CADRE_OUTPUT_COLOR || s->options->outputs[output];
}

static bool draw_from(studio *s, cadre_camera camera) {
    cadre_frame frame;
    if (!check(s->result, cadre_context_next_frame(s->context, &frame))) return false;
    s->view.camera = camera;
    bool drawn = true;
    for (size_t i = 0; i < IMAGE_COUNT && drawn; i++) {
        if (!is_wanted(s, i)) continue;
        s->view.output = (cadre_output)i;
        s->view.target = s->targets[i];
        drawn = check(s->result, cadre_renderer_draw_scene(s->renderer, frame, &s->view, s->scene));
    }
    return check(s->result, cadre_frame_present(frame)) && drawn;
}

bool draw_view(studio *s, uint32_t view) {
    return draw_from(s, camera_of_view(s->options, &s->aimed, view));
}

static bool read_images(studio *s, shot *taken) {
    for (size_t i = 0; i < IMAGE_COUNT; i++)
        if (is_wanted(s, i) &&
            !check(s->result, cadre_context_read(s->context, s->targets[i], &taken->images[i])))
            return false;
    return true;
}

static bool is_blank(const shot *taken) {
    const cadre_image *picture = &taken->images[CADRE_OUTPUT_COLOR];
    const uint32_t *pixels = picture->pixels;
    const size_t count = (size_t)picture->width * picture->height;
    return memcmp(pixels, pixels + 1, (count - 1) * sizeof *pixels) == 0;
}

// A flat, one-sided model may face away. If no side shows anything, the first is drawn again.
static bool try_other_sides(studio *s, shot *taken) {
    for (uint32_t side = 1; side <= SIDE_COUNT && is_blank(taken); side++) {
        free_shot(taken);
        if (!draw_from(s, camera_of_side(&s->aimed, side % SIDE_COUNT)) || !read_images(s, taken))
            return false;
    }
    return true;
}

bool fetch_view(studio *s, shot *taken) {
    const options *o = s->options;
    taken->fingerprint = o->fingerprint;
    if (!read_images(s, taken)) return false;
    if (chooses_side(o) && is_blank(taken) && !try_other_sides(s, taken)) return false;
    if (o->outputs[CADRE_OUTPUT_IDS])
        turn_ids_into_nodes(s->scene, &taken->images[CADRE_OUTPUT_IDS]);
    if (o->outputs[OUTPUT_CAMERA]) {
        taken->camera = describe_camera(&s->view.camera, o->width, o->height);
        if (!taken->camera) return fail(s->result, "cannot describe the camera");
    }
    return !s->result->failed; // The GPU may have logged an error.
}
