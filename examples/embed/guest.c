#include "guest.h"

// Takes over the mesh.
static cadre_status add(const guest *g, cadre_entity_desc desc, cadre_entity *entity) {
    if (!desc.mesh) return cadre_last_status();
    const cadre_status status = cadre_entity_create(g->scene, &desc, entity);
    cadre_mesh_release(desc.mesh);
    return status;
}

cadre_status guest_create(guest *g, WGPUDevice device, WGPUTextureFormat format) {
    g->context =
        cadre_context_embed(device, format, &(cadre_context_desc){.log = cadre_log_to_stderr});
    if (!g->context) return cadre_last_status();
    g->renderer = cadre_renderer_create(g->context);
    g->scene = cadre_scene_create(g->context);
    g->overlay = cadre_overlay_create(g->context);
    if (!g->renderer || !g->scene || !g->overlay) return cadre_last_status();

    const cadre_entity_desc plinth = {cadre_mesh_cylinder(g->context, 2, 0.2f, 0),
                                      .position.y = -1.5f, .color = cadre_color_hex(0xb0b0b0)};
    CADRE_TRY(add(g, plinth, nullptr));
    const cadre_entity_desc ball = {cadre_mesh_sphere(g->context, 0.55f, 0),
                                    .color = cadre_color_hex(0xe03020)};
    CADRE_TRY(add(g, ball, nullptr));
    const cadre_entity_desc ring = {cadre_mesh_torus(g->context, 1.1f, 0.15f, 0),
                                    .color = cadre_color_hex(0xf0c040)};
    return add(g, ring, &g->ring);
}

void guest_release(const guest *g) {
    cadre_overlay_release(g->overlay);
    cadre_scene_release(g->scene);
    cadre_renderer_release(g->renderer);
    cadre_context_release(g->context);
}

// The scene gets the right three quarters. The rest keeps what the host drew.
static cadre_status record(const guest *g, cadre_frame frame) {
    const uint32_t left = frame.width / 4;
    cadre_view view = {.viewport = {(int32_t)left, 0, frame.width - left, frame.height}};
    cadre_camera_look_at(&view.camera, (cadre_vec3){0, 2, 6.5f}, (cadre_vec3){0, -0.3f, 0});
    CADRE_TRY(cadre_renderer_draw_scene(g->renderer, frame, &view, g->scene));

    cadre_overlay_clear(g->overlay);
    CADRE_TRY(cadre_overlay_text(g->overlay, 10, 10,
                                 &(cadre_text_style){.wrap_width = fmaxf((float)left - 20, 1)},
                                 "The host's device, encoder and view"));
    return cadre_overlay_draw_screen(g->overlay, frame, nullptr);
}

cadre_status guest_draw(const guest *g, const cadre_host_frame *lent, float time) {
    const cadre_quat tumble = cadre_quat_axis_angle((cadre_vec3){0.8f, 0, 0.6f}, time + 0.7f);
    CADRE_TRY(cadre_entity_set_rotation(g->scene, g->ring, tumble));
    CADRE_TRY(cadre_context_poll(g->context));
    cadre_frame frame;
    CADRE_TRY(cadre_context_join_frame(g->context, lent, &frame));
    const cadre_status status = record(g, frame);
    CADRE_TRY(cadre_frame_hand_back(frame));
    return status;
}

cadre_status guest_submitted(const guest *g) {
    return cadre_context_settle_frame(g->context, true);
}
