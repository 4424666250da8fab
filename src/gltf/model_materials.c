// A model's textures, decoded side by side a batch at a time, and the materials that use them.
#include "assets/texture.h"
#include "gltf/model.h"
#include "gpu/context.h"

#include <stdio.h>

// A batch is all that is held decoded at once. It always takes one image, however large.
enum { BATCH_IMAGES = 32, BATCH_BYTES = 256 << 20, SPACE_COUNT = 2 };

// An image in one colour space.
typedef struct texture_slot {
    bool is_used;
    cadre_texture *texture;
} texture_slot;

typedef struct decoding {
    const cadre_gltf_image *image;
    cadre_color_space space;
    texture_slot *slot;
    cadre_mip_chain chain;
    cadre_status status;
    char error[256]; // The thread that failed keeps its message to itself.
} decoding;

typedef struct batch {
    cadre_context *context;
    const cadre_model_file *file;
    decoding items[BATCH_IMAGES];
    size_t count, bytes;
} batch;

static size_t slot_index(uint32_t image, cadre_map_slot map) {
    const bool is_color = map == CADRE_MAP_BASE_COLOR || map == CADRE_MAP_EMISSIVE ||
                          map == CADRE_MAP_SPECULAR_COLOR || map == CADRE_MAP_SHEEN_COLOR;
    return (size_t)image * SPACE_COUNT +
           (is_color ? CADRE_COLOR_SPACE_SRGB : CADRE_COLOR_SPACE_LINEAR);
}

static void decode(size_t begin, size_t end, void *user) {
    batch *self = user;
    for (decoding *item = &self->items[begin]; item < &self->items[end]; item++) {
        item->status =
            cadre_mip_chain_decode(item->image->bytes, item->image->size, item->space,
                                   self->context->adapter.max_texture_size, &item->chain);
        if (item->status != CADRE_OK) {
            snprintf(item->error, sizeof item->error, "%s", cadre_last_error());
        }
    }
}

static cadre_status upload(const batch *self, const decoding *item) {
    if (item->status != CADRE_OK) {
        cadre_error_set(item->status, "%s: %s", item->image->label, item->error);
        return cadre_model_file_excuse(self->file, cadre_model_log_to_context, self->context);
    }
    char name[CADRE_ERROR_CAPACITY / 2];
    snprintf(name, sizeof name, "%s: %s", self->file->label, item->image->label);
    item->slot->texture = cadre_texture_from_chain(self->context, &item->chain, name);
    return item->slot->texture ? CADRE_OK : cadre_error_prefix("%s", item->image->label);
}

static cadre_status flush(batch *self) {
    cadre_workers_run(self->context->workers, self->count, 1, decode, self);
    cadre_status status = CADRE_OK;
    for (size_t i = 0; i < self->count; i++) {
        if (status == CADRE_OK) status = upload(self, &self->items[i]);
        cadre_mip_chain_free(&self->items[i].chain);
    }
    self->count = self->bytes = 0;
    return status;
}

static cadre_status make_textures(cadre_context *context, const cadre_model_file *file,
                                  texture_slot *slots) {
    const cadre_gltf_document *document = file->document;
    for (uint32_t i = 0; i < document->material_count; i++) {
        for (cadre_map_slot map = 0; map < CADRE_MAP_COUNT; map++) {
            const uint32_t image = document->materials[i].images[map];
            if (image != CADRE_NONE) slots[slot_index(image, map)].is_used = true;
        }
    }
    batch self = {.context = context, .file = file};
    for (size_t i = 0; i < (size_t)document->image_count * SPACE_COUNT; i++) {
        const size_t bytes = file->image_sizes[i / SPACE_COUNT];
        if (!slots[i].is_used || bytes == 0) continue;
        if (self.count == BATCH_IMAGES || self.bytes + bytes > BATCH_BYTES) CADRE_TRY(flush(&self));
        self.items[self.count++] = (decoding){.image = &document->images[i / SPACE_COUNT],
                                              .space = (cadre_color_space)(i % SPACE_COUNT),
                                              .slot = &slots[i]};
        self.bytes += bytes;
    }
    return flush(&self);
}

static cadre_material *make_material(cadre_context *context, const cadre_gltf_material *source,
                                     const texture_slot *slots) {
    cadre_material_desc desc = source->desc;
    for (cadre_map_slot map = 0; map < CADRE_MAP_COUNT; map++) {
        if (source->images[map] == CADRE_NONE) continue;
        desc.maps[map].texture = slots[slot_index(source->images[map], map)].texture;
        // Leaving a map out stands for white, which here would make the whole surface glow.
        if (map == CADRE_MAP_EMISSIVE && !desc.maps[map].texture) desc.emissive = (cadre_vec3){};
    }
    return cadre_material_create(context, &desc);
}

cadre_status cadre_model_make_materials(cadre_context *context, const cadre_model_file *file,
                                        cadre_material **materials) {
    const cadre_gltf_document *document = file->document;
    const size_t slot_count = (size_t)document->image_count * SPACE_COUNT;
    texture_slot *slots = cadre_alloc(slot_count, sizeof *slots);
    if (!slots) return CADRE_ERROR_OUT_OF_MEMORY;
    cadre_status status = make_textures(context, file, slots);
    for (uint32_t i = 0; i < document->material_count && status == CADRE_OK; i++) {
        materials[i] = make_material(context, &document->materials[i], slots);
        if (!materials[i]) status = cadre_error_prefix("materials[%u]", i);
    }
    for (size_t i = 0; i < slot_count; i++) cadre_texture_release(slots[i].texture);
    free(slots);
    return status;
}
