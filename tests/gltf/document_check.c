#include "gltf/document_check.h"

#include "assets/packed_mesh.h"
#include "base/values.h"

#include <stdio.h>

void insist_failed(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s does not hold; the last error was: %s\n", file, line, condition,
            cadre_last_error());
    abort();
}

void check_message(const char *message) {
    INSIST(*message);
    for (const char *c = message; *c; c++) INSIST((unsigned char)*c >= ' ' && *c != 0x7f);
}

static bool is_none_or_below(uint32_t index, uint32_t count) {
    return index == CADRE_NONE || index < count;
}

static bool is_absent_or_finite(const void *floats, size_t count) {
    return !floats || cadre_all_finite(floats, count);
}

static void check_transform(const cadre_transform *transform) {
    const cadre_quat q = transform->rotation;
    INSIST(CADRE_IS_FINITE(*transform));
    INSIST(fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-4f);
}

static void check_geometry(const cadre_gltf_geometry *geometry) {
    const cadre_mesh_desc *mesh = &geometry->desc;
    const size_t count = mesh->vertex_count;
    const cadre_geometry_limits unlimited = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    INSIST(cadre_mesh_check(mesh, unlimited) == CADRE_OK);
    INSIST(CADRE_IS_FINITE(geometry->bounds));
    INSIST(is_absent_or_finite(mesh->normals, count * 3));
    INSIST(is_absent_or_finite(mesh->tangents, count * 4));
    INSIST(is_absent_or_finite(mesh->uvs, count * 2));
    INSIST(is_absent_or_finite(mesh->second_uvs, count * 2));
    INSIST(is_absent_or_finite(mesh->colors, count * 4));
    for (size_t i = 0; i < count * mesh->joints_per_vertex; i++) {
        INSIST(mesh->joints[i] < geometry->joint_count && isfinite(mesh->weights[i]));
    }
    for (uint32_t i = 0; i < mesh->morph_target_count; i++) {
        INSIST(is_absent_or_finite(mesh->morph_targets[i].normals, count * 3));
        INSIST(is_absent_or_finite(mesh->morph_targets[i].tangents, count * 3));
    }
}

static void check_mesh(const cadre_gltf_document *document, const cadre_gltf_mesh *mesh) {
    INSIST(cadre_all_finite(mesh->weights, mesh->weight_count));
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const cadre_gltf_primitive *primitive = &mesh->primitives[i];
        INSIST(primitive->geometry < document->geometry_count);
        INSIST(primitive->material < document->material_count);
        const uint32_t targets = document->geometries[primitive->geometry].desc.morph_target_count;
        INSIST(targets == 0 || targets == mesh->weight_count);
        for (uint32_t j = 0; j < primitive->mapping_count; j++) {
            INSIST(primitive->mappings[j].variant < document->variant_count);
            INSIST(primitive->mappings[j].material < document->material_count);
        }
    }
}

static void check_node(const cadre_gltf_document *document, uint32_t index) {
    const cadre_gltf_node *node = &document->nodes[index];
    const uint32_t end = index + node->subtree_size;
    INSIST(is_none_or_below(node->parent, index) && end > index && end <= document->node_count);
    INSIST(node->parent == CADRE_NONE ||
           end <= node->parent + document->nodes[node->parent].subtree_size);
    INSIST(is_none_or_below(node->mesh, document->mesh_count));
    INSIST(is_none_or_below(node->camera, document->camera_count));
    INSIST(is_none_or_below(node->light, document->light_count));
    check_transform(&node->transform);
    for (uint32_t i = 0; i < node->instance_count; i++) check_transform(&node->instances[i]);
    if (node->mesh == CADRE_NONE) {
        INSIST(node->skin == CADRE_NONE);
        return;
    }
    const cadre_gltf_mesh *mesh = &document->meshes[node->mesh];
    INSIST(cadre_all_finite(node->weights, mesh->weight_count));
    INSIST(is_none_or_below(node->skin, document->skin_count));
    for (uint32_t i = 0; node->skin != CADRE_NONE && i < mesh->primitive_count; i++) {
        INSIST(document->geometries[mesh->primitives[i].geometry].joint_count <=
               document->skins[node->skin].joint_count);
    }
}

static void check_material(const cadre_gltf_document *document,
                           const cadre_gltf_material *material) {
    const cadre_material_desc *desc = &material->desc;
    INSIST(CADRE_IS_FINITE(desc->base_color) && CADRE_IS_FINITE(desc->emissive));
    for (size_t slot = 0; slot < CADRE_MAP_COUNT; slot++) {
        INSIST(is_none_or_below(material->images[slot], document->image_count));
        INSIST(desc->maps[slot].uv_set < 2 && CADRE_IS_FINITE(desc->maps[slot].scale));
    }
}

static void check_image(const cadre_gltf_image *image) {
    check_message(image->label);
    INSIST((image->bytes != nullptr) == (image->status == CADRE_OK));
    if (!image->bytes) check_message(image->problem);
    if (image->bytes && image->size)
        (void)*(const volatile uint8_t *)&image->bytes[image->size - 1];
}

static void check_channel(const cadre_gltf_document *document, const cadre_gltf_channel *channel) {
    const size_t per_key = channel->interpolation == CADRE_GLTF_CUBIC_SPLINE ? 3 : 1;
    INSIST(channel->node < document->node_count && channel->key_count > 0);
    INSIST(cadre_all_finite(channel->times, channel->key_count));
    INSIST(cadre_all_finite(channel->values, per_key * channel->key_count * channel->width));
    for (uint32_t i = 1; i < channel->key_count; i++) {
        INSIST(channel->times[i] >= channel->times[i - 1]);
    }
}

static void check_skin(const cadre_gltf_document *document, const cadre_gltf_skin *skin) {
    INSIST(skin->joint_count > 0);
    INSIST(is_absent_or_finite(skin->inverse_binds, (size_t)skin->joint_count * 16));
    for (uint32_t i = 0; i < skin->joint_count; i++) INSIST(skin->joints[i] < document->node_count);
}

static void check_scene(const cadre_gltf_document *document, const cadre_gltf_scene *scene) {
    for (uint32_t i = 0; i < scene->root_count; i++) {
        INSIST(scene->roots[i] < document->node_count);
        INSIST(document->nodes[scene->roots[i]].parent == CADRE_NONE);
    }
}

void check_document(const cadre_gltf_document *document) {
    const cadre_gltf_document *d = document;
    INSIST(d->default_scene < d->scene_count);
    for (uint32_t i = 0; i < d->geometry_count; i++) check_geometry(&d->geometries[i]);
    for (uint32_t i = 0; i < d->mesh_count; i++) check_mesh(d, &d->meshes[i]);
    for (uint32_t i = 0; i < d->node_count; i++) check_node(d, i);
    for (uint32_t i = 0; i < d->material_count; i++) check_material(d, &d->materials[i]);
    for (uint32_t i = 0; i < d->image_count; i++) check_image(&d->images[i]);
    for (uint32_t i = 0; i < d->skin_count; i++) check_skin(d, &d->skins[i]);
    for (uint32_t i = 0; i < d->scene_count; i++) check_scene(d, &d->scenes[i]);
    for (uint32_t i = 0; i < d->camera_count; i++) INSIST(CADRE_IS_FINITE(d->cameras[i].camera));
    for (uint32_t i = 0; i < d->animation_count; i++) {
        for (uint32_t j = 0; j < d->animations[i].channel_count; j++) {
            check_channel(d, &d->animations[i].channels[j]);
        }
    }
}
