// The order of reading, and what concerns the file as a whole: its version and its extensions.
#include "gltf/document.h"

#include "base/file.h"
#include "gltf/reader.h"

#include <string.h>

static bool is_supported(const char *extension) {
    static const char *const supported[] = {
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "EXT_texture_webp",
        "KHR_draco_mesh_compression",
        "KHR_lights_punctual",
        "KHR_materials_clearcoat",
        "KHR_materials_emissive_strength",
        "KHR_materials_ior",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_sheen",
        "KHR_materials_specular",
        "KHR_materials_transmission",
        "KHR_materials_unlit",
        "KHR_materials_variants",
        "KHR_materials_volume",
        "KHR_mesh_quantization",
        "KHR_meshopt_compression",
        "KHR_texture_basisu", // As far as its fallback; a texture without one says so itself.
        "KHR_texture_transform",
    };
    for (size_t i = 0; i < CADRE_COUNT_OF(supported); i++) {
        if (strcmp(extension, supported[i]) == 0) return true;
    }
    return false;
}

static void read_asset(cadre_gltf_reader *reader) {
    const cadre_json asset = cadre_json_object(&reader->top, "asset");
    const json_t *version = cadre_json_member(&asset, "version").value;
    const char *text = json_is_string(version) ? json_string_value(version) : "";
    const char *minimum = cadre_json_string(&asset, "minVersion", "2.0");
    // In 1.0, "asset" was optional and the lists were objects.
    if (json_is_object(cadre_json_member(&reader->top, "meshes").value)) text = "1.0";
    if (!*text && json_real_value(version) != 2) {
        cadre_json_fail(&reader->top, CADRE_ERROR_MALFORMED,
                        "this JSON is not glTF: it has no asset.version");
    } else if (*text && strcmp(text, "2") != 0 && strncmp(text, "2.", 2) != 0) {
        cadre_json_fail(&reader->top, CADRE_ERROR_UNSUPPORTED,
                        "this is glTF %.20s, and Cadre reads glTF 2.0; convert it", text);
    } else if (strcmp(minimum, "2.0") > 0) {
        cadre_json_fail(&asset, CADRE_ERROR_UNSUPPORTED,
                        "minVersion is %.20s, and Cadre reads glTF 2.0", minimum);
    }
    reader->document->generator = cadre_gltf_keep_text(reader, &asset, "generator");
    reader->document->copyright = cadre_gltf_keep_text(reader, &asset, "copyright");
}

static const char *extension_at(const cadre_json *list, uint32_t index) {
    const cadre_json item = cadre_json_item(list, index);
    if (json_is_string(item.value)) return json_string_value(item.value);
    cadre_json_fail(&item, CADRE_ERROR_MALFORMED, "must be a string");
    return "";
}

static void read_extensions(cadre_gltf_reader *reader) {
    const cadre_json required = cadre_json_array(&reader->top, "extensionsRequired");
    for (uint32_t i = 0; i < cadre_json_count(&required); i++) {
        const char *name = extension_at(&required, i);
        if (is_supported(name)) continue;
        cadre_json_fail(&required, CADRE_ERROR_UNSUPPORTED,
                        "Cadre does not support %.100s; export the model without it", name);
    }
    cadre_gltf_document *document = reader->document;
    const cadre_json used = cadre_json_array(&reader->top, "extensionsUsed");
    document->extension_count = cadre_json_count(&used);
    document->extensions = cadre_gltf_keep(reader, document->extension_count, sizeof(char *));
    for (uint32_t i = 0; i < document->extension_count && cadre_gltf_ok(reader); i++) {
        const char *name = extension_at(&used, i);
        document->extensions[i] = cadre_gltf_keep_string(reader, name);
        if (!is_supported(name)) {
            cadre_json_warn(&used, "%.100s is not supported, and is ignored", name);
        }
    }
}

static void find_lists(cadre_gltf_reader *reader) {
    const cadre_json *top = &reader->top;
    reader->buffers = cadre_json_array(top, "buffers");
    reader->views = cadre_json_array(top, "bufferViews");
    reader->accessors = cadre_json_array(top, "accessors");
    reader->images = cadre_json_array(top, "images");
    reader->samplers = cadre_json_array(top, "samplers");
    reader->textures = cadre_json_array(top, "textures");
    reader->materials = cadre_json_array(top, "materials");
    reader->meshes = cadre_json_array(top, "meshes");
    reader->nodes = cadre_json_array(top, "nodes");
    reader->skins = cadre_json_array(top, "skins");
    reader->cameras = cadre_json_array(top, "cameras");
    reader->lights_extension = cadre_json_extension(top, "KHR_lights_punctual");
    reader->lights = cadre_json_array(&reader->lights_extension, "lights");
    reader->variants_extension = cadre_json_extension(top, "KHR_materials_variants");
    reader->variants = cadre_json_array(&reader->variants_extension, "variants");

    reader->buffer_spans =
        cadre_gltf_keep(reader, cadre_json_count(&reader->buffers), sizeof(cadre_gltf_span));
    reader->view_spans =
        cadre_gltf_keep(reader, cadre_json_count(&reader->views), sizeof(cadre_gltf_span));
    reader->decoded =
        cadre_gltf_keep(reader, cadre_json_count(&reader->accessors), sizeof(cadre_gltf_decoded));
}

static void read_variants(cadre_gltf_reader *reader) {
    cadre_gltf_document *document = reader->document;
    document->variant_count = cadre_json_count(&reader->variants);
    document->variants = cadre_gltf_keep(reader, document->variant_count, sizeof(char *));
    for (uint32_t i = 0; i < document->variant_count && cadre_gltf_ok(reader); i++) {
        const cadre_json variant = cadre_json_object_at(&reader->variants, i);
        document->variants[i] = cadre_gltf_keep_text(reader, &variant, "name");
    }
}

static void read_stages(cadre_gltf_reader *reader) {
    static void (*const stages[])(cadre_gltf_reader *) = {
        read_asset,
        read_extensions,
        find_lists,
        read_variants,
        cadre_gltf_read_materials,
        cadre_gltf_read_meshes,
        cadre_gltf_read_cameras,
        cadre_gltf_read_lights,
        cadre_gltf_read_nodes,
        cadre_gltf_read_scenes,
        cadre_gltf_read_skins,
        cadre_gltf_read_animations,
    };
    for (size_t i = 0; i < CADRE_COUNT_OF(stages) && cadre_gltf_ok(reader); i++) stages[i](reader);
}

// `owned` is the block that `file` lies in, if the document is to have it.
static cadre_gltf_document *read_document(cadre_gltf_span file, void *owned, const char *path,
                                          const cadre_gltf_options *options) {
    const cadre_gltf_options chosen = options ? *options : (cadre_gltf_options){};
    cadre_gltf_reader reader = {
        .document = cadre_alloc(1, sizeof(cadre_gltf_document)),
        .report = {.path = path, .log = chosen.log, .log_user = chosen.log_user},
        .top = {.report = &reader.report},
        .root_option = chosen.root,
        .max_decoded_bytes = chosen.max_decoded_bytes,
    };
    if (!reader.document) {
        free(owned);
        return nullptr;
    }
    if ((!owned || cadre_gltf_adopt(&reader, owned)) &&
        (!chosen.convert || chosen.convert(&reader, &file)) && cadre_gltf_open(&reader, file)) {
        read_stages(&reader);
    }
    if (reader.paths.items) {
        reader.document->files =
            (const char **)cadre_gltf_adopt(&reader, (void *)reader.paths.items);
        reader.document->file_count = (uint32_t)reader.paths.count;
    }
    json_decref(reader.top.value);
    cadre_index_map_free(&reader.files_by_path);
    cadre_index_map_free(&reader.images_by_bytes);
    cadre_index_map_free(&reader.geometries_by_recipe);
    free(reader.files.items);
    free(reader.vertex_places.items);
    if (cadre_gltf_ok(&reader)) return reader.document;
    cadre_gltf_release(reader.document);
    return nullptr;
}

cadre_gltf_document *cadre_gltf_read(const char *path, const cadre_gltf_options *options) {
    CADRE_REQUIRE_OR_NULL(path);
    cadre_bytes file = {};
    if (cadre_file_read(path, CADRE_GLTF_MAX_FILE_BYTES, &file) != CADRE_OK) return nullptr;
    cadre_gltf_document *document =
        read_document((cadre_gltf_span){file.data, file.size}, file.data, path, options);
    if (!document) cadre_error_prefix("%s", path);
    return document;
}

cadre_gltf_document *cadre_gltf_parse(const void *bytes, size_t size,
                                      const cadre_gltf_options *options) {
    CADRE_REQUIRE_OR_NULL(bytes);
    if (size > CADRE_GLTF_MAX_FILE_BYTES) {
        cadre_error_set(CADRE_ERROR_LIMIT, "the model has %zu bytes, and the limit is %zu", size,
                        CADRE_GLTF_MAX_FILE_BYTES);
        return nullptr;
    }
    return read_document((cadre_gltf_span){bytes, size}, nullptr, nullptr, options);
}

void cadre_gltf_release(cadre_gltf_document *document) {
    if (!document) return;
    for (size_t i = 0; i < document->blocks.count; i++) free(document->blocks.items[i]);
    free(document->blocks.items);
    free(document);
}
