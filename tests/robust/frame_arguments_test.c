// Bad arguments to the calls on contexts, frames, renderers and simulations.
#include "robust/misuse.h"

static void a_null_context_or_target(void **state) {
    const kit *k = *state;
    cadre_frame frame;
    cadre_image image;
    refused(cadre_context_resize(nullptr, 1, 1));
    refused(cadre_context_poll(nullptr));
    refused(cadre_context_wait(nullptr));
    refused(cadre_context_device(nullptr));
    refused(cadre_context_queue(nullptr));
    refused(cadre_context_next_frame(nullptr, &frame));
    refused(cadre_context_next_frame(k->context, nullptr));
    refused(cadre_context_begin_frame(nullptr, &(WGPUTexture){}));
    refused(cadre_context_begin_frame(k->context, nullptr));
    refused(cadre_context_end_frame(nullptr, nullptr));
    refused(cadre_context_embed(nullptr, WGPUTextureFormat_RGBA16Float, nullptr));
    refused(cadre_context_join_frame(nullptr, &(cadre_host_frame){}, &frame));
    refused(cadre_context_join_frame(k->context, nullptr, &frame));
    refused(cadre_context_join_frame(k->context, &(cadre_host_frame){}, &frame));
    refused(cadre_context_settle_frame(nullptr, false));
    refused(cadre_context_read(nullptr, nullptr, &image));
    refused(cadre_context_read(k->context, nullptr, nullptr));
    refused(cadre_context_read(k->context, foreign_kit()->target, &image));
    complains(cadre_context_pass_format(nullptr, nullptr));
    complains(cadre_context_pass_format(k->context, foreign_kit()->target));
    refused(cadre_target_create(nullptr, &(cadre_target_desc){.width = 1, .height = 1}));
    refused(cadre_target_create(k->context, nullptr));
    refused(cadre_target_texture_view(nullptr));
    refused(cadre_pipeline_acquire(nullptr, &(cadre_pipeline_desc){.wgsl = ""}));
    refused(cadre_pipeline_acquire(k->context, nullptr));
    refused(cadre_pipeline_acquire(k->context, &(cadre_pipeline_desc){}));
    assert_int_equal(cadre_context_adapter(nullptr).max_texture_size, 0);
    assert_int_equal(cadre_context_get_stats(nullptr).frames, 0);
    assert_int_equal(cadre_target_rect(nullptr).width, 0);
    cadre_target_release(nullptr);
    cadre_context_release(nullptr);

    complains(cadre_constant(nullptr));
    assert_true(cadre_last_status() != CADRE_OK && cadre_last_error()[0] && cadre_version()[0]);
    cadre_log_to_stderr(no_enumerator, nullptr, nullptr);
}

static void sizes_of_contexts_and_targets(void **state) {
    const kit *k = *state;
    refused(cadre_context_create(&(cadre_context_desc){.width = UINT32_MAX}));
    refused(cadre_context_create(&(cadre_context_desc){.frames_in_flight = UINT32_MAX}));
    refused(cadre_context_create(&(cadre_context_desc){.gpu_budget_bytes = 1}));
    refused(cadre_context_create(&(cadre_context_desc){.surface = &(cadre_surface_source){}}));
    refused(cadre_context_embed(cadre_context_device(k->context), 0, nullptr));
    refused(cadre_context_resize(k->context, UINT32_MAX, UINT32_MAX));
    cadre_target_desc d = {.width = 1, .height = 1};
    refused_with(d.width, cadre_target_create(k->context, &d), 0);
    refused_with(d.height, cadre_target_create(k->context, &d), UINT32_MAX);
    refused_with(d.format, cadre_target_create(k->context, &d), no_enumerator);
}

static void refuse_drawing_into(const kit *k, cadre_frame frame) {
    cadre_renderer *renderer = k->f->renderer;
    refused(cadre_renderer_draw_scene(renderer, frame, &k->view, k->scene));
    refused(cadre_renderer_draw(renderer, frame, &k->view, &(cadre_object){.mesh = k->limb}));
    refused(cadre_renderer_pick(renderer, frame, &k->view, k->scene, 0, 0, ignore_pick, nullptr));
    refused(cadre_simulation_step(k->simulation, frame, k->scene, nullptr));
    refused(cadre_overlay_draw_world(k->overlay, frame, renderer, &k->view));
    refused(cadre_overlay_draw_screen(k->overlay, frame, nullptr));
}

static void frames_that_are_empty_stale_or_foreign(void **state) {
    const kit *k = *state;
    const cadre_frame stale = gpu_next_frame(k->context);
    assert_ok(cadre_frame_present(stale));
    const cadre_frame open = gpu_next_frame(k->context);
    const cadre_frame frames[] = {{}, stale, {k->context, UINT64_MAX, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        const cadre_frame frame = frames[i];
        refuse_drawing_into(k, frame);
        refused(cadre_frame_submit(frame));
        refused(cadre_frame_present(frame));
        refused(cadre_frame_hand_back(frame));
        refused(cadre_frame_on_done(frame, gpu_answer_done, nullptr));
        refused(cadre_frame_read(frame, nullptr, gpu_answer_pixels, nullptr));
        refused(cadre_frame_encoder(frame));
        refused(cadre_frame_texture_view(frame));
        refused(cadre_frame_begin_pass(frame, nullptr, nullptr));
        refused(cadre_frame_record(frame, nullptr, 0));
        refused(cadre_frame_end_pass(frame));
        refused(cadre_frame_upload(frame, nullptr, 0, nullptr, 0));
    }
    const cadre_frame foreign = gpu_next_frame(foreign_kit()->context);
    refuse_drawing_into(k, foreign);
    assert_ok(cadre_frame_present(foreign));

    refused(cadre_frame_hand_back(open));
    refused(cadre_frame_on_done(open, nullptr, nullptr));
    refused(cadre_frame_read(open, nullptr, nullptr, nullptr));
    refused(cadre_frame_read(open, foreign_kit()->target, gpu_answer_pixels, nullptr));
    refused(cadre_frame_upload(open, nullptr, 0, "four", 4));
    refused(
        cadre_frame_begin_pass(open, &(cadre_pass_desc){.target = foreign_kit()->target}, nullptr));
    assert_ok(cadre_frame_begin_pass(open, nullptr, nullptr));
    refuse_drawing_into(k, open);
    refused(cadre_frame_record(open, nullptr, 1));
    refused(cadre_frame_record(open, &(const cadre_draw_list *){}, 1));
    assert_ok(cadre_frame_end_pass(open));
    assert_ok(cadre_frame_present(open));
}

// Presents the frame that `call` is given, and yields the first failure.
static cadre_status presented(const cadre_frame *frame, cadre_status status) {
    CADRE_TRY(cadre_frame_present(*frame));
    return status;
}

#define IN_A_FRAME(call) (frame = gpu_next_frame(k->context), presented(&frame, (call)))

static cadre_status clear_to(cadre_frame frame, cadre_color color) {
    CADRE_TRY(cadre_frame_begin_pass(frame, &(cadre_pass_desc){.clear = true, .clear_color = color},
                                     nullptr));
    return cadre_frame_end_pass(frame);
}

static void renderers_and_objects(void **state) {
    const kit *k = *state;
    const kit *other = foreign_kit();
    cadre_renderer *r = k->f->renderer;
    const cadre_view *view = &k->view;
    cadre_object o = {k->f->cube, k->f->unlit, .scale = {1, 1, 1}};
    cadre_frame frame = gpu_next_frame(k->context);
    refused(cadre_renderer_create(nullptr));
    refused(cadre_renderer_draw_scene(nullptr, frame, view, k->scene));
    refused(cadre_renderer_draw_scene(r, frame, view, nullptr));
    refused(cadre_renderer_draw_scene(r, frame, view, other->scene));
    refused(cadre_renderer_draw_scene(r, frame, nullptr, k->scene));
    refused(cadre_renderer_draw(nullptr, frame, view, &o));
    refused(cadre_renderer_draw(r, frame, nullptr, &o));
    refused(cadre_renderer_draw(r, frame, view, nullptr));
    refused_with(o.mesh, cadre_renderer_draw(r, frame, view, &o), other->limb);
    refused_with(o.material, cadre_renderer_draw(r, frame, view, &o), other->material);
    refused(cadre_renderer_pick(nullptr, frame, view, k->scene, 0, 0, ignore_pick, nullptr));
    refused(cadre_renderer_pick(r, frame, nullptr, k->scene, 0, 0, ignore_pick, nullptr));
    refused(cadre_renderer_pick(r, frame, view, nullptr, 0, 0, ignore_pick, nullptr));
    refused(cadre_renderer_pick(r, frame, view, other->scene, 0, 0, ignore_pick, nullptr));
    refused(cadre_renderer_pick(r, frame, view, k->scene, 0, 0, nullptr, nullptr));
    assert_ok(
        cadre_renderer_pick(r, frame, view, k->scene, INT32_MIN, INT32_MAX, ignore_pick, nullptr));
    refused(cadre_renderer_list(nullptr, CADRE_SCENE_LIST_OPAQUE));
    refused(cadre_renderer_list(r, CADRE_SCENE_LIST_COUNT));
    assert_ok(cadre_frame_present(frame));
    cadre_renderer_set_measuring(nullptr, true);
    cadre_renderer_release(nullptr);
    assert_int_equal(cadre_renderer_get_stats(nullptr).draw_calls, 0);
    assert_non_null(cadre_stage_name(CADRE_STAGE_COUNT));
    assert_int_equal(cadre_view_pass_format(nullptr).sample_count, 4);

    refuses_non_finite(o.position, IN_A_FRAME(cadre_renderer_draw(r, frame, view, &o)));
    refuses_non_finite(o.rotation, IN_A_FRAME(cadre_renderer_draw(r, frame, view, &o)));
    refuses_non_finite(o.scale, IN_A_FRAME(cadre_renderer_draw(r, frame, view, &o)));
    refuses_non_finite(o.color, IN_A_FRAME(cadre_renderer_draw(r, frame, view, &o)));
    survives_any_float(o.color, IN_A_FRAME(clear_to(frame, o.color)));
}

static cadre_status show(kit *k, const cadre_view *view) {
    const cadre_view kept = k->view;
    k->view = *view;
    const cadre_status status = kit_draw(k);
    k->view = kept;
    return status;
}

static void views(void **state) {
    kit *k = *state;
    const kit *other = foreign_kit();
    cadre_effect effect = {.shader = k->shaders[CADRE_SHADER_EFFECT]};
    cadre_view v = k->view;
    assert_ok(cadre_overlay_label(k->overlay, (cadre_vec3){}, nullptr, "label"));
#define SHOW show(k, &v)
    refused_with(v.target, SHOW, other->target);
    refused_with(v.lighting.environment, SHOW, other->environment);
    refused_with(v.lighting.shadow_size, SHOW, 1);
    refused_with(v.lighting.shadow_size, SHOW, UINT32_MAX);
    refused_with(v.look.display, SHOW, no_enumerator);
    refused_with(v.look.background, SHOW, no_enumerator);
    refused_with(v.look.tone_map, SHOW, no_enumerator);
    refused_with(v.output, SHOW, no_enumerator);
    refused_with(v.output, SHOW, CADRE_OUTPUT_IDS);
    refused_with(v.list_count, SHOW, SIZE_MAX);
    refused_with(v.effect_count, SHOW, SIZE_MAX);

    refuses_non_finite(v.camera.position, SHOW);
    refuses_non_finite(v.camera.rotation, SHOW);
    refuses_non_finite(v.camera.fov, SHOW);
    refuses_non_finite(v.camera.ortho_height, SHOW);
    refuses_non_finite(v.camera.near_plane, SHOW);
    survives_any_float(v.camera.far_plane, SHOW);
    refuses_non_finite(v.lighting.sun, SHOW);
    refuses_non_finite(v.lighting.environment_intensity, SHOW);
    refuses_non_finite(v.lighting.environment_rotation, SHOW);
    refuses_non_finite(v.lighting.ambient, SHOW);
    refuses_non_finite(v.lighting.shadow_distance, SHOW);
    refuses_non_finite(v.look.background_color, SHOW);
    refuses_non_finite(v.look.background_blur, SHOW);
    refuses_non_finite(v.look.exposure, SHOW);
    refuses_non_finite(v.look.bloom, SHOW);
    refuses_non_finite(v.look.ambient_occlusion_radius, SHOW);
    refuses_non_finite(v.look.fog_density, SHOW);
    refuses_non_finite(v.look.fog_color, SHOW);
    refuses_non_finite(v.time, SHOW);
    v.effects = &effect;
    v.effect_count = 1;
    refused_with(effect.shader, SHOW, other->shaders[CADRE_SHADER_EFFECT]);
    refused_with(effect.shader, SHOW, k->shaders[CADRE_SHADER_SURFACE]);
    refuses_non_finite(effect.parameters, SHOW);
}

static void viewports_at_the_ends_of_their_range_are_cropped_or_refused(void **state) {
    kit *k = *state;
    const int32_t places[] = {INT32_MIN, -KIT_SIDE, -1, 0, KIT_SIDE - 1, INT32_MAX};
    const uint32_t sizes[] = {0, 1, KIT_SIDE + 1, INT32_MAX, UINT32_MAX};
    cadre_view v = k->view;
    for (size_t i = 0; i < 2 * COUNT_OF(places) * COUNT_OF(sizes); i++) {
        const int32_t place = places[i / 2 / COUNT_OF(sizes)];
        const uint32_t size = sizes[i / 2 % COUNT_OF(sizes)];
        v.viewport = i % 2 ? (cadre_rect){place, 0, size, 8} : (cadre_rect){0, place, 8, size};
        assert_ok(cadre_overlay_line(k->overlay, (cadre_vec3){}, (cadre_vec3){1, 1, 1}, nullptr));
        const cadre_status status = show(k, &v);
        assert_that(status == CADRE_OK || (status == CADRE_ERROR_LIMIT && size >= INT32_MAX),
                    "%u from %d: %s", size, place, cadre_last_error());
    }
    cadre_overlay_clear(k->overlay);
}

static void simulations(void **state) {
    const kit *k = *state;
    cadre_simulation_desc d = {k->shaders[CADRE_SHADER_SIMULATION], &k->entity, .count = 1};
    refused(cadre_simulation_create(nullptr));
    refused_with(d.shader, cadre_simulation_create(&d), nullptr);
    refused_with(d.shader, cadre_simulation_create(&d), k->shaders[CADRE_SHADER_EFFECT]);
    refused_with(d.entities, cadre_simulation_create(&d), nullptr);
    refused_with(d.count, cadre_simulation_create(&d), 0);
    refused_with(d.count, cadre_simulation_create(&d), SIZE_MAX / 8 + 2);
    refused_with(d.states_size, cadre_simulation_create(&d), 3);
    refused_with(d.states_size, cadre_simulation_create(&d), SIZE_MAX - 3);
    cadre_simulation_release(nullptr);
    cadre_frame frame;
    cadre_vec4 values[CADRE_PARAMETER_COUNT] = {};
    refused(IN_A_FRAME(cadre_simulation_step(nullptr, frame, k->scene, nullptr)));
    refused(IN_A_FRAME(cadre_simulation_step(k->simulation, frame, nullptr, nullptr)));
    refused(IN_A_FRAME(cadre_simulation_step(k->simulation, frame, foreign_kit()->scene, nullptr)));
    refuses_non_finite(values,
                       IN_A_FRAME(cadre_simulation_step(k->simulation, frame, k->scene, values)));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        misuse_test(a_null_context_or_target),
        misuse_test(sizes_of_contexts_and_targets),
        misuse_test(frames_that_are_empty_stale_or_foreign),
        misuse_test(renderers_and_objects),
        misuse_test(views),
        misuse_test(viewports_at_the_ends_of_their_range_are_cropped_or_refused),
        misuse_test(simulations),
    };
    return run_misuse_tests(tests, argc, argv);
}
