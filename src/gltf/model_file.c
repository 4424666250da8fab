// The first stage of a model: everything that needs no GPU.
#include "assets/image.h"
#include "gltf/model.h"

#include <stdio.h>

// An image of one colour packs into almost nothing, and exporters write many. So by default images
// may decode to far more for each byte of the model's files than geometry may, up to a ceiling.
constexpr uint64_t IMAGE_BUDGET = 512 << 20;
constexpr uint64_t IMAGE_BUDGET_PER_BYTE = 2048;
constexpr uint64_t IMAGE_CEILING = UINT64_C(16) << 30;

cadre_status cadre_model_file_excuse(const cadre_model_file *file, cadre_log_fn *log, void *user) {
    const cadre_status status = cadre_failure();
    if (!file->allow_missing_textures || status == CADRE_ERROR_OUT_OF_MEMORY) return status;
    char warning[CADRE_ERROR_CAPACITY];
    snprintf(warning, sizeof warning, "%s: %s; drawing without it", file->label,
             cadre_last_error());
    if (log) log(CADRE_LOG_WARNING, warning, user);
    return CADRE_OK;
}

static cadre_status probe(const cadre_gltf_image *image, size_t *decoded_size) {
    if (!image->bytes) return CADRE_FAIL(image->status, "%s", image->problem);
    cadre_image header;
    if (cadre_image_probe(image->bytes, image->size, &header) != CADRE_OK) {
        return cadre_error_prefix("%s", image->label);
    }
    *decoded_size = (size_t)header.width * header.height * 4;
    return CADRE_OK;
}

static cadre_status probe_images(cadre_model_file *file, const cadre_load_desc *desc) {
    const cadre_gltf_document *document = file->document;
    file->image_sizes = cadre_alloc(document->image_count, sizeof *file->image_sizes);
    if (!file->image_sizes) return CADRE_ERROR_OUT_OF_MEMORY;
    const uint64_t limit =
        desc->max_decoded_bytes
            ? desc->max_decoded_bytes
            : CADRE_MIN(IMAGE_BUDGET + IMAGE_BUDGET_PER_BYTE * document->input_bytes,
                        IMAGE_CEILING);
    uint64_t total = 0;
    for (uint32_t i = 0; i < document->image_count; i++) {
        if (probe(&document->images[i], &file->image_sizes[i]) != CADRE_OK) {
            CADRE_TRY(cadre_model_file_excuse(file, desc->log, desc->log_user));
        }
        total += file->image_sizes[i];
        if (cadre_gltf_check_decoded_size(document, total, limit) != CADRE_OK) {
            return cadre_error_prefix("%s", document->images[i].label);
        }
    }
    return CADRE_OK;
}

static cadre_status fill(cadre_model_file *file, const char *label, const cadre_load_desc *desc) {
    file->allow_missing_textures = desc->allow_missing_textures;
    file->label = cadre_alloc_string(label);
    if (!file->label) return CADRE_ERROR_OUT_OF_MEMORY;
    CADRE_TRY(probe_images(file, desc));
    file->outline = cadre_outline_create(file->document);
    return file->outline ? CADRE_OK : cadre_failure();
}

// From `path` if there is one, else from `bytes`.
static cadre_model_file *open_file(const char *path, const void *bytes, size_t size,
                                   const cadre_load_desc *desc) {
    static const cadre_load_desc defaults;
    if (!desc) desc = &defaults;
    const cadre_gltf_options reading = {.root = desc->root,
                                        .max_decoded_bytes = desc->max_decoded_bytes,
                                        .log = desc->log,
                                        .log_user = desc->log_user,
                                        .convert = cadre_gltf_convert_foreign};
    cadre_gltf_document *document =
        path ? cadre_gltf_read(path, &reading) : cadre_gltf_parse(bytes, size, &reading);
    if (!document) return nullptr;
    const char *label = path ? path : "model in memory";
    cadre_model_file *file = cadre_alloc(1, sizeof *file);
    if (file) {
        file->document = document;
        if (fill(file, label, desc) == CADRE_OK) return file;
        cadre_model_file_release(file);
    } else {
        cadre_gltf_release(document);
    }
    cadre_error_prefix("%s", label);
    return nullptr;
}

cadre_model_file *cadre_model_file_load(const char *path, const cadre_load_desc *desc) {
    CADRE_REQUIRE_OR_NULL(path);
    return open_file(path, nullptr, 0, desc);
}

cadre_model_file *cadre_model_file_borrow(const void *bytes, size_t size,
                                          const cadre_load_desc *desc) {
    return open_file(nullptr, bytes, size, desc);
}

cadre_model_file *cadre_model_file_parse(const void *bytes, size_t size,
                                         const cadre_load_desc *desc) {
    CADRE_REQUIRE_OR_NULL(bytes);
    void *copy = cadre_alloc_copy(bytes, size, 1);
    cadre_model_file *file = copy ? cadre_model_file_borrow(copy, size, desc) : nullptr;
    if (!file) {
        free(copy);
        return nullptr;
    }
    file->own_bytes = copy;
    return file;
}

void cadre_model_file_release(cadre_model_file *file) {
    if (!file) return;
    cadre_outline_release(file->outline);
    cadre_gltf_release(file->document);
    free(file->image_sizes);
    free(file->own_bytes);
    free(file->label);
    free(file);
}

const cadre_model_info *cadre_model_file_get_info(const cadre_model_file *file) {
    CADRE_REQUIRE_OR_NULL(file);
    return &file->outline->info;
}
