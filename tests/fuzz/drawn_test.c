// What libFuzzer does not reach: a mutant that the parser accepts must also spawn, pose and draw.
#include "base/memory.h"
#include "fuzz/targets.h"
#include "gltf/samples.h"
#include "render/render_fixture.h"

enum { ROUNDS = 300, ROOM_TO_GROW = 64 };

static bool draws(render_fixture *f, const uint8_t *bytes, size_t size) {
    const cadre_load_desc lenient = {.allow_missing_textures = true};
    cadre_model_file *file = cadre_model_file_parse(bytes, size, &lenient);
    if (!file) return false;
    cadre_model *model = cadre_model_create(f->context, file);
    cadre_model_file_release(file);
    assert_made(model);
    f->log->count = 0; // An image may be broken past its header.
    const cadre_model_info *info = cadre_model_get_info(model);
    cadre_entity root;
    assert_ok(cadre_model_spawn(model, f->scene, nullptr, &root));
    if (info->clips.count) assert_ok(cadre_instance_pose(f->scene, root, cadre_by_index(0), 0.5f));
    if (info->variants.count)
        assert_ok(cadre_instance_set_variant(f->scene, root, cadre_by_index(0)));
    cadre_model_release(model);
    render(f);
    assert_that(f->log->count == 0, "the log has: %s", f->log->first);
    cadre_scene_clear(f->scene);
    return true;
}

static void a_model_that_is_accepted_is_drawn(void **state) {
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        gltf *model = make_sample(i);
        const gltf_bytes original = gltf_as_glb(model);
        uint8_t *mutant = cadre_alloc(original.size + ROOM_TO_GROW, 1);
        assert_made(mutant);
        uint64_t seed = original.size;
        int drawn = 0;
        for (int round = 0; round < ROUNDS; round++) {
            memcpy(mutant, original.data, original.size);
            drawn +=
                draws(*state, mutant,
                      mutate_number(mutant, original.size, original.size + ROOM_TO_GROW, &seed));
        }
        assert_true(drawn > 0);
        free(mutant);
        gltf_release(model);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {render_test(a_model_that_is_accepted_is_drawn)};
    return run_render_tests(tests, argc, argv);
}
