// The second stage of a model: its assets on a context.
#include "gltf/model.h"

#include "gpu/context.h"

void cadre_model_log_to_context(cadre_log_level level, const char *message, void *context) {
    cadre_context_log(context, level, "%s", message);
}

static cadre_status make_assets(cadre_model *model, const cadre_model_file *file) {
    const cadre_gltf_document *document = file->document;
    model->meshes = (cadre_mesh **)cadre_alloc(document->geometry_count, sizeof(cadre_mesh *));
    model->materials =
        (cadre_material **)cadre_alloc(document->material_count, sizeof(cadre_material *));
    if (!model->meshes || !model->materials) return CADRE_ERROR_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < document->geometry_count; i++) {
        model->meshes[i] = cadre_mesh_create(model->context, &document->geometries[i].desc);
        if (!model->meshes[i]) return cadre_failure();
        model->mesh_count++;
    }
    return cadre_model_make_materials(model->context, file, model->materials);
}

cadre_model *cadre_model_create(cadre_context *context, const cadre_model_file *file) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(file);
    cadre_model *model = cadre_alloc(1, sizeof *model);
    if (model) {
        *model = (cadre_model){.references = 1, .context = context, .outline = file->outline};
        cadre_context_retain(context);
        atomic_fetch_add(&model->outline->references, 1);
        if (make_assets(model, file) == CADRE_OK) return model;
    }
    cadre_error_prefix("%s", file->label);
    cadre_model_release(model);
    return nullptr;
}

void cadre_model_release(cadre_model *model) {
    if (!model || --model->references) return;
    for (uint32_t i = 0; i < model->mesh_count; i++) cadre_mesh_release(model->meshes[i]);
    for (uint32_t i = 0; model->materials && i < model->outline->info.materials.count; i++) {
        cadre_material_release(model->materials[i]);
    }
    free((void *)model->meshes);
    free((void *)model->materials);
    cadre_outline_release(model->outline);
    cadre_context_drop(model->context);
    free(model);
}

static cadre_load_desc with_log(cadre_context *context, const cadre_load_desc *given) {
    cadre_load_desc options = given ? *given : (cadre_load_desc){};
    if (!options.log) {
        options.log = cadre_model_log_to_context;
        options.log_user = context;
    }
    return options;
}

// Takes over `file`, which is NULL if the first stage failed.
static cadre_model *finish(cadre_context *context, cadre_model_file *file) {
    cadre_model *model = file ? cadre_model_create(context, file) : nullptr;
    cadre_model_file_release(file);
    return model;
}

cadre_model *cadre_model_load(cadre_context *context, const char *path,
                              const cadre_load_desc *desc) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(path);
    const cadre_load_desc logged = with_log(context, desc);
    return finish(context, cadre_model_file_load(path, &logged));
}

cadre_model *cadre_model_parse(cadre_context *context, const void *bytes, size_t size,
                               const cadre_load_desc *desc) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(bytes);
    const cadre_load_desc logged = with_log(context, desc);
    return finish(context, cadre_model_file_borrow(bytes, size, &logged));
}

cadre_status cadre_scene_load(cadre_scene *scene, const char *path, cadre_entity *root) {
    CADRE_REQUIRE(scene);
    CADRE_REQUIRE(path);
    cadre_model *model = cadre_model_load(scene->context, path, nullptr);
    if (!model) return cadre_failure();
    const cadre_status status = cadre_model_spawn(model, scene, nullptr, root);
    cadre_model_release(model);
    return status == CADRE_OK ? CADRE_OK : cadre_error_prefix("%s", path);
}

const cadre_model_info *cadre_model_get_info(const cadre_model *model) {
    CADRE_REQUIRE_OR_NULL(model);
    return &model->outline->info;
}

cadre_material *cadre_model_material(const cadre_model *model, cadre_choice material) {
    CADRE_REQUIRE_OR_NULL(model);
    uint32_t index = 0;
    const cadre_status status =
        cadre_choose(model->outline->info.materials, material, 0, "material", &index);
    return status == CADRE_OK ? model->materials[index] : nullptr;
}

cadre_material *cadre_model_material_of(const cadre_model *model,
                                        const cadre_gltf_primitive *primitive, uint32_t variant) {
    for (uint32_t i = 0; variant != CADRE_NONE && i < primitive->mapping_count; i++) {
        const cadre_gltf_mapping mapping = primitive->mappings[i];
        if (mapping.variant == variant) return model->materials[mapping.material];
    }
    return model->materials[primitive->material];
}
