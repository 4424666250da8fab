// Users' shaders that are odd but valid, and what is said of those that are not.
#include "render/render_fixture.h"

static cadre_shader *compile(const render_fixture *f, cadre_shader_kind kind, const char *wgsl) {
    cadre_shader *shader = cadre_shader_create(f->context, kind, "odd.wgsl", wgsl);
    assert_made(shader);
    return shader;
}

static void add_painted_quad(render_fixture *f, const char *wgsl) {
    cadre_shader *shader = compile(f, CADRE_SHADER_SURFACE, wgsl);
    assert_ok(cadre_material_set(f->unlit,
                                 &(cadre_material_desc){CADRE_SHADING_UNLIT, .shader = shader}));
    cadre_shader_release(shader);
    render_add(f, (cadre_entity_desc){.mesh = f->quad});
}

// As shaders ported from other languages do.
static void a_shader_may_declare_the_names_of_built_in_functions(void **state) {
    render_fixture *f = *state;
    add_painted_quad(f, "fn saturate(x: f32) -> f32 { return clamp(x, 0.0, 0.5); }\n"
                        "const min = 0.25;\n"
                        "var<private> length = 2.0;\n"
                        "override max = 0.125;\n"
                        "alias reflect = vec4f;\n"
                        "struct cross { dot: f32, min: f32 }\n"
                        "fn surface(at: Fragment, material: Surface) -> Surface {\n"
                        "    var s = material;\n"
                        "    s.color = reflect(saturate(length), cross(0.0, min).min, max, 1.0);\n"
                        "    return s;\n"
                        "}\n");
    assert_pixel(render(f), 32, 32, pixel_of(0.5f, 0.25f, 0.125f));
}

static void a_function_of_the_user_s_never_stands_in_for_one_that_the_renderer_calls(void **state) {
    render_fixture *f = *state;
    add_painted_quad(f, "fn transpose(m: mat3x3f) -> mat3x3f { return m; }\n"
                        "fn unpack4x8unorm(bits: u32) -> vec4f { return vec4f(); }\n"
                        "fn surface(at: Fragment, s: Surface) -> Surface { return s; }\n");
    assert_ok(cadre_entity_set_color(f->scene, cadre_scene_entity_at(f->scene, 0), COLOR_GREEN));
    assert_pixel(render(f), 32, 32, PIXEL_GREEN);
}

static void an_error_gives_such_a_name_as_it_was_written(void **state) {
    const render_fixture *f = *state;
    assert_null(cadre_shader_create(f->context, CADRE_SHADER_EFFECT, "odd.wgsl",
                                    "const clamp = 1.0;\n"
                                    "fn effect(p: Pixel) -> vec4f { return clamp * missing; }"));
    assert_error_mentions("odd.wgsl:2");
    assert_error_mentions("return clamp * missing;");
}

static void assert_refused(const render_fixture *f, cadre_shader_kind kind, const char *wgsl,
                           const char *message) {
    assert_null(cadre_shader_create(f->context, kind, "odd.wgsl", wgsl));
    assert_error_mentions(message);
}

static void an_error_of_the_validator_cites_the_file_and_the_line(void **state) {
    assert_refused(*state, CADRE_SHADER_EFFECT,
                   "\n\nfn effect(p: Pixel) -> vec4f { return p.color + p.uv; }", "odd.wgsl:3:");
}

static void a_wrong_signature_is_cited_beside_the_right_one(void **state) {
    assert_refused(*state, CADRE_SHADER_SURFACE,
                   "\nfn surface(s: Surface) -> Surface { return s; }",
                   "odd.wgsl:2: the function must be declared as "
                   "`fn surface(at: Fragment, material: Surface) -> Surface`");
    assert_refused(*state, CADRE_SHADER_SURFACE,
                   "fn surface(a: Fragment, s: Surface,) -> Surface { return s; }\n\n"
                   "fn displace(v: Vertex) -> vec3f { return v.position; }",
                   "odd.wgsl:3: the function must be declared as `fn displace(");
    assert_refused(*state, CADRE_SHADER_EFFECT,
                   "fn effect(p: Pixel) -> vec3<f32> { return vec3f(); }",
                   "declared as `fn effect(");
    assert_refused(*state, CADRE_SHADER_SIMULATION, "fn simulate(i: u32, t: Transform) {}",
                   "declared as `fn simulate(");
    assert_refused(*state, CADRE_SHADER_EFFECT,
                   "fn effect(p: Pixel) -> vec4<f32> { return p.color;",
                   "past the end of odd.wgsl");
}

static void comments_and_line_ends_of_every_kind_hide_what_they_should(void **state) {
    render_fixture *f = *state;
    add_painted_quad(f, "diagnostic(off, derivative_uniformity);\r"
                        "/* /* nested */ fn displace() {} */ // Ends as on an old Mac.\r"
                        "fn surface(at: Fragment, s: Surface) -> Surface { return s; } // No end");
    assert_pixel(render(f), 32, 32, PIXEL_WHITE);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(a_shader_may_declare_the_names_of_built_in_functions),
        render_test(a_function_of_the_user_s_never_stands_in_for_one_that_the_renderer_calls),
        render_test(an_error_gives_such_a_name_as_it_was_written),
        render_test(an_error_of_the_validator_cites_the_file_and_the_line),
        render_test(a_wrong_signature_is_cited_beside_the_right_one),
        render_test(comments_and_line_ends_of_every_kind_hide_what_they_should),
    };
    return run_render_tests(tests, argc, argv);
}
