#include "assets/mesh.h"

#include "assets/ids.h"
#include "assets/level_queue.h"
#include "assets/upload.h"

static cadre_status enter(cadre_mesh *mesh) {
    cadre_assets *assets = mesh->assets;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&assets->meshes, assets->meshes.count + 1));
    CADRE_TRY(cadre_id_take(&assets->mesh_ids, "meshes", &mesh->id));
    if (mesh->id == assets->meshes.count) assets->meshes.count++;
    assets->meshes.items[mesh->id] = mesh;
    return CADRE_OK;
}

static cadre_status upload(cadre_mesh *mesh, const cadre_packed_mesh *packed) {
    cadre_assets *assets = mesh->assets;
    cadre_geometry *geometry = &assets->geometry;
    CADRE_TRY(cadre_mesh_upload_vertices(mesh, packed, &mesh->vertices));
    CADRE_TRY(cadre_mesh_upload_indices(mesh, packed, &mesh->levels[0].indices));
    CADRE_TRY(cadre_geometry_take_deformation(assets->context, geometry, packed->deformation_words,
                                              &mesh->deformation));
    return cadre_assets_write_buffer(assets, geometry->deformation, mesh->deformation,
                                     sizeof(uint32_t), packed->deformation);
}

static cadre_status fill(cadre_mesh *mesh, const cadre_mesh_desc *desc, cadre_packed_mesh *packed) {
    CADRE_TRY(cadre_mesh_check(desc, cadre_geometry_limits_of(mesh->assets->context)));
    CADRE_TRY(cadre_mesh_pack(desc, mesh, packed));
    CADRE_TRY(upload(mesh, packed));
    CADRE_TRY(cadre_level_job_prepare(mesh, packed));
    return enter(mesh);
}

cadre_mesh *cadre_mesh_create(cadre_context *context, const cadre_mesh_desc *desc) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(desc);
    cadre_assets *assets = cadre_assets_of(context);
    cadre_mesh *mesh = assets ? cadre_alloc(1, sizeof *mesh) : nullptr;
    if (!mesh) return nullptr;
    *mesh = (cadre_mesh){.assets = assets, .references = 1, .level_count = 1};
    cadre_context_retain(context);
    cadre_packed_mesh packed = {};
    const cadre_status status = fill(mesh, desc, &packed);
    cadre_packed_mesh_free(&packed);
    if (status == CADRE_OK) return mesh;
    cadre_mesh_release(mesh);
    cadre_error_prefix("%s", __func__);
    return nullptr;
}

// The levels after the first lie one after another in one range.
static cadre_range later_levels(const cadre_mesh *mesh) {
    cadre_range range = {mesh->levels[1].indices.first, 0};
    for (uint32_t i = 1; i < mesh->level_count; i++) range.count += mesh->levels[i].indices.count;
    return range;
}

void cadre_mesh_drop_levels(cadre_mesh *mesh) {
    cadre_assets *assets = mesh->assets;
    cadre_level_job_abandon(mesh->level_job);
    cadre_mesh_give_vertices(mesh, mesh->level_vertices);
    cadre_space_give(assets->context, &assets->geometry.index_space, later_levels(mesh));
    mesh->level_job = nullptr;
    mesh->level_vertices = (cadre_range){};
    mesh->level_count = 1;
}

static void leave_changes(const cadre_mesh *mesh) {
    if (mesh->changed_before) mesh->changed_before->changed_after = mesh->changed_after;
    if (mesh->changed_after) mesh->changed_after->changed_before = mesh->changed_before;
    if (mesh->assets->last_changed_mesh == mesh)
        mesh->assets->last_changed_mesh = mesh->changed_before;
}

void cadre_mesh_note_change(cadre_mesh *mesh) {
    cadre_assets *assets = mesh->assets;
    leave_changes(mesh);
    mesh->changed_at = ++assets->mesh_changes;
    mesh->changed_before = assets->last_changed_mesh;
    mesh->changed_after = nullptr;
    if (mesh->changed_before) mesh->changed_before->changed_after = mesh;
    assets->last_changed_mesh = mesh;
}

void cadre_mesh_release(cadre_mesh *mesh) {
    if (!mesh || --mesh->references) return;
    cadre_assets *assets = mesh->assets;
    cadre_context *context = assets->context;
    leave_changes(mesh);
    cadre_mesh_drop_levels(mesh);
    cadre_mesh_give_vertices(mesh, mesh->vertices);
    cadre_space_give(context, &assets->geometry.index_space, mesh->levels[0].indices);
    cadre_space_give(context, &assets->geometry.deformation_space, mesh->deformation);
    assets->meshes.items[mesh->id] = nullptr;
    cadre_id_give(&assets->mesh_ids, mesh->id);
    free(mesh->sources);
    free(mesh->joint_bounds);
    free(mesh->morph_bounds);
    free(mesh);
    cadre_context_drop(context);
}

cadre_box cadre_mesh_bounds(const cadre_mesh *mesh) {
    if (mesh) return mesh->bounds;
    cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT, "%s: mesh is NULL", __func__);
    return cadre_box_empty();
}

cadre_status cadre_mesh_take_vertices(cadre_mesh *mesh, cadre_range *vertices) {
    return cadre_geometry_take_vertices(mesh->assets->context, &mesh->assets->geometry,
                                        cadre_streams_holding(mesh->attributes), 0,
                                        mesh->vertices.count, vertices);
}

void cadre_mesh_give_vertices(cadre_mesh *mesh, cadre_range vertices) {
    cadre_space_give(mesh->assets->context, &mesh->assets->geometry.vertex_space, vertices);
}
