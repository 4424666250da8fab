// Cameras and lights.
#include "base/values.h"
#include "gltf/reader.h"

#include <float.h>

static void read_camera(const cadre_json *json, cadre_gltf_camera *out) {
    static const char *const types[] = {"perspective", "orthographic", nullptr};
    const uint32_t is_orthographic = cadre_json_choice(json, "type", types, 0);
    const cadre_json lens = cadre_json_object(json, types[is_orthographic]);
    cadre_camera *camera = &out->camera;
    camera->near_plane = fmaxf(cadre_json_number(&lens, "znear", 0), 0);
    const float far_plane = cadre_json_number(&lens, "zfar", 0);
    if (far_plane > camera->near_plane && far_plane < FLT_MAX) camera->far_plane = far_plane;
    if (is_orthographic) {
        const float half_width = fabsf(cadre_json_number(&lens, "xmag", 0));
        const float half_height = cadre_or_default(fabsf(cadre_json_number(&lens, "ymag", 0)), 1);
        camera->near_plane = cadre_gltf_literal(camera->near_plane);
        camera->ortho_height = fminf(2 * half_height, FLT_MAX);
        out->aspect = fminf(half_width / half_height, FLT_MAX);
    } else {
        const float fov = cadre_json_number(&lens, "yfov", 0);
        if (fov > 0 && fov < CADRE_PI) camera->fov = fov;
        out->aspect = fmaxf(cadre_json_number(&lens, "aspectRatio", 0), 0);
    }
}

void cadre_gltf_read_cameras(cadre_gltf_reader *reader) {
    cadre_gltf_document *document = reader->document;
    document->camera_count = cadre_json_count(&reader->cameras);
    document->cameras = cadre_gltf_keep(reader, document->camera_count, sizeof *document->cameras);
    for (uint32_t i = 0; i < document->camera_count && cadre_gltf_ok(reader); i++) {
        const cadre_json camera = cadre_json_object_at(&reader->cameras, i);
        document->cameras[i].name = cadre_gltf_keep_text(reader, &camera, "name");
        read_camera(&camera, &document->cameras[i]);
    }
}

static cadre_light read_light(const cadre_json *json) {
    static const char *const types[] = {
        [CADRE_LIGHT_POINT] = "point",
        [CADRE_LIGHT_SPOT] = "spot",
        [CADRE_LIGHT_DIRECTIONAL] = "directional",
        nullptr,
    };
    float color[3] = {1, 1, 1};
    cadre_json_numbers(json, "color", color, 3);
    cadre_json_require(json, "type");
    cadre_light light = {
        .type = cadre_json_choice(json, "type", types, CADRE_LIGHT_POINT),
        .color = {fmaxf(color[0], 0), fmaxf(color[1], 0), fmaxf(color[2], 0)},
        .intensity = cadre_gltf_literal(fmaxf(cadre_json_number(json, "intensity", 1), 0)),
        .range = fmaxf(cadre_json_number(json, "range", 0), 0),
    };
    if (cadre_vec3_is_zero(light.color)) light.color.x = CADRE_ZERO;
    if (light.type == CADRE_LIGHT_SPOT) {
        const cadre_json spot = cadre_json_object(json, "spot");
        const float outer = cadre_json_number(&spot, "outerConeAngle", CADRE_PI / 4);
        light.outer_angle = cadre_clamp(outer, CADRE_ZERO, CADRE_PI / 2);
        light.inner_angle =
            cadre_clamp(cadre_json_number(&spot, "innerConeAngle", 0), 0, light.outer_angle);
    }
    return light;
}

void cadre_gltf_read_lights(cadre_gltf_reader *reader) {
    cadre_gltf_document *document = reader->document;
    document->light_count = cadre_json_count(&reader->lights);
    document->lights = cadre_gltf_keep(reader, document->light_count, sizeof *document->lights);
    for (uint32_t i = 0; i < document->light_count && cadre_gltf_ok(reader); i++) {
        const cadre_json light = cadre_json_object_at(&reader->lights, i);
        document->lights[i].name = cadre_gltf_keep_text(reader, &light, "name");
        document->lights[i].light = read_light(&light);
    }
}
