// Meshes: their primitives, with the materials and variants of each.
#include "gltf/reader.h"

const float *cadre_gltf_read_weights(cadre_gltf_reader *reader, const cadre_json *object,
                                     uint32_t count, const float *fallback) {
    const cadre_json list = cadre_json_array(object, "weights");
    if (count == 0 || (fallback && !list.value)) return fallback;
    if (!cadre_gltf_spend(reader, &list, count, sizeof(float))) return nullptr;
    float *weights = cadre_gltf_keep(reader, count, sizeof *weights);
    if (weights) {
        cadre_json_numbers(object, "weights", weights, CADRE_MIN(count, cadre_json_count(&list)));
    }
    return weights;
}

// A primitive has one pair of coordinate sets for all of its materials.
static void merge_uv_sets(const cadre_json *at, cadre_gltf_uv_sets *sets,
                          const cadre_gltf_uv_sets *wanted) {
    for (size_t i = 0; i < CADRE_COUNT_OF(sets->sources); i++) {
        if (!wanted->used[i]) continue;
        if (!sets->used[i]) sets->sources[i] = wanted->sources[i];
        sets->used[i] = true;
        if (sets->sources[i] != wanted->sources[i]) {
            cadre_json_warn(at, "a mesh keeps two sets, so TEXCOORD_%u stands in for TEXCOORD_%u",
                            sets->sources[i], wanted->sources[i]);
        }
    }
}

static void read_mappings(cadre_gltf_reader *reader, const cadre_json *json,
                          cadre_gltf_primitive *primitive, cadre_gltf_uv_sets *uv_sets) {
    const cadre_json extension = cadre_json_extension(json, "KHR_materials_variants");
    const cadre_json list = cadre_json_array(&extension, "mappings");
    CADRE_ARRAY(cadre_gltf_mapping) mappings = {};
    for (uint32_t i = 0; i < cadre_json_count(&list); i++) {
        const cadre_json mapping = cadre_json_object_at(&list, i);
        const cadre_json variants = cadre_json_array(&mapping, "variants");
        const uint32_t material =
            cadre_json_required_index(&mapping, "material", &reader->materials);
        if (!cadre_gltf_ok(reader)) break;
        merge_uv_sets(&mapping, uv_sets, &reader->uv_sets[material]);
        for (uint32_t v = 0; v < cadre_json_count(&variants); v++) {
            const cadre_gltf_mapping pair = {cadre_json_index_at(&variants, v, &reader->variants),
                                             material};
            cadre_json_check(&mapping, CADRE_ARRAY_PUSH(&mappings, pair));
        }
    }
    if (mappings.items) primitive->mappings = cadre_gltf_adopt(reader, mappings.items);
    primitive->mapping_count = (uint32_t)mappings.count;
}

// False if it draws nothing.
static bool read_primitive(cadre_gltf_reader *reader, const cadre_json *json, uint32_t target_count,
                           cadre_gltf_primitive *primitive) {
    *primitive =
        (cadre_gltf_primitive){.material = cadre_json_index(json, "material", &reader->materials)};
    if (primitive->material == CADRE_NONE)
        primitive->material = cadre_gltf_default_material(reader);
    cadre_gltf_uv_sets uv_sets = reader->uv_sets[primitive->material];
    read_mappings(reader, json, primitive, &uv_sets);
    primitive->geometry = cadre_gltf_read_geometry(reader, json, &uv_sets, target_count);
    if (primitive->geometry == CADRE_NONE) cadre_json_warn(json, "has nothing to draw");
    return primitive->geometry != CADRE_NONE;
}

static void read_mesh(cadre_gltf_reader *reader, const cadre_json *json, cadre_gltf_mesh *mesh) {
    const cadre_json list = cadre_json_array(json, "primitives");
    const uint32_t count = cadre_json_count(&list);
    for (uint32_t i = 0; i < count; i++) {
        const cadre_json primitive = cadre_json_object_at(&list, i);
        const cadre_json targets = cadre_json_array(&primitive, "targets");
        mesh->weight_count = CADRE_MAX(mesh->weight_count, cadre_json_count(&targets));
    }
    mesh->name = cadre_gltf_keep_text(reader, json, "name");
    mesh->weights = cadre_gltf_read_weights(reader, json, mesh->weight_count, nullptr);
    cadre_gltf_primitive *primitives = cadre_gltf_keep(reader, count, sizeof *primitives);
    mesh->primitives = primitives;
    for (uint32_t i = 0; primitives && i < count && cadre_gltf_ok(reader); i++) {
        const cadre_json primitive = cadre_json_object_at(&list, i);
        mesh->primitive_count += read_primitive(reader, &primitive, mesh->weight_count,
                                                &primitives[mesh->primitive_count]);
    }
}

void cadre_gltf_read_meshes(cadre_gltf_reader *reader) {
    cadre_gltf_document *document = reader->document;
    document->mesh_count = cadre_json_count(&reader->meshes);
    document->meshes = cadre_gltf_keep(reader, document->mesh_count, sizeof *document->meshes);
    for (uint32_t i = 0; i < document->mesh_count && cadre_gltf_ok(reader); i++) {
        const cadre_json mesh = cadre_json_object_at(&reader->meshes, i);
        read_mesh(reader, &mesh, &document->meshes[i]);
    }
    document->geometry_count = (uint32_t)reader->geometries.count;
    if (reader->geometries.items) {
        document->geometries = cadre_gltf_adopt(reader, reader->geometries.items);
    }
}
