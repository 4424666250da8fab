// What the look compiles. It has a program to itself, so that the context starts with no pipelines.
#include "look/look_fixture.h"

static uint64_t pipelines_for_a_frame(render_fixture *f) {
    const uint64_t before = cadre_context_get_stats(f->context).pipelines_compiled;
    render(f);
    return cadre_context_get_stats(f->context).pipelines_compiled - before;
}

static void each_feature_compiles_only_what_it_needs(void **state) {
    render_fixture *f = *state;
    cadre_material *material =
        look_add(f, (cadre_entity_desc){.mesh = f->cube}, (cadre_material_desc){});
    assert_true(pipelines_for_a_frame(f) > 0);

    f->view.lighting.no_environment = false;
    assert_int_equal(pipelines_for_a_frame(f), 1); // The surface's.
    f->view.lighting.no_sun = false;
    assert_int_equal(pipelines_for_a_frame(f), 2); // The surface's and the caster's.

    assert_ok(cadre_material_set(material, &(cadre_material_desc){.metallic = 1, .ior = 2}));
    f->view.look.exposure = 1;
    assert_int_equal(pipelines_for_a_frame(f), 0);
    assert_ok(cadre_material_set(material, &(cadre_material_desc){.clearcoat = 1}));
    assert_int_equal(pipelines_for_a_frame(f), 1);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {look_test(each_feature_compiles_only_what_it_needs)};
    return run_render_tests(tests, argc, argv);
}
