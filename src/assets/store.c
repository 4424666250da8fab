#include "assets/store.h"

#include "assets/level_queue.h"

// Every asset holds the context, so none is left by now.
static void release_store(void *state) {
    cadre_assets *assets = state;
    cadre_level_queue_release(assets->level_queue);
    cadre_geometry_free(&assets->geometry);
    for (size_t i = 0; i < CADRE_SAMPLER_KINDS; i++)
        CADRE_WGPU_RELEASE(Sampler, assets->samplers[i]);
    cadre_bitset_free(&assets->changed_materials);
    cadre_ranges_free(&assets->mesh_ids);
    cadre_ranges_free(&assets->material_ids);
    free(assets->meshes.items);
    free(assets->materials.items);
    free(assets->pools.items);
    free(assets->packing.items);
    free(assets);
}

static cadre_status reserve_first_ids(cadre_assets *assets) {
    CADRE_TRY(CADRE_ARRAY_PUSH(&assets->meshes, nullptr));
    CADRE_TRY(CADRE_ARRAY_PUSH(&assets->materials, nullptr));
    return cadre_bitset_reserve(&assets->changed_materials, 1);
}

cadre_assets *cadre_assets_of(cadre_context *context) {
    cadre_attachment *slot = &context->slots[CADRE_SLOT_ASSETS];
    if (slot->state) return slot->state;
    cadre_assets *assets = cadre_alloc(1, sizeof *assets);
    if (!assets) return nullptr;
    assets->context = context;
    assets->level_queue = cadre_level_queue_create();
    if (!assets->level_queue || reserve_first_ids(assets) != CADRE_OK) {
        release_store(assets);
        return nullptr;
    }
    *slot = (cadre_attachment){assets, release_store};
    return assets;
}
