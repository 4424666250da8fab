#include "scene/scene_fixture.h"
#include "support/allocations.h"

// Enough for the threads to take part, and no multiple of anything.
enum { MANY = 150001 };

typedef struct agent {
    cadre_vec3 position;
    cadre_quat heading;
    cadre_vec3 size;
    cadre_color color;
} agent;

typedef struct crowd {
    cadre_entity all[MANY], chosen[MANY];
    agent agents[MANY];
    cadre_vec3 packed[MANY];
    uint32_t last_naming[MANY]; // For each row, the last element of `chosen` to name it, plus 1.
} crowd;

static crowd *make_crowd(cadre_scene *scene) {
    crowd *c = calloc(1, sizeof *c);
    assert_made(c);
    assert_ok(cadre_entities_create(scene, nullptr, MANY, c->all));
    for (uint32_t i = 0; i < MANY; i++) {
        const float n = (float)i + 1;
        c->agents[i] =
            (agent){{n, -n, 1}, {1, 2, 3, n}, {1, 1, n}, {1, 0, 1, (float)(i % 256) / 255}};
        c->packed[i] = c->agents[i].position;
        c->chosen[i] = c->all[i];
    }
    forget_changes(scene);
    return c;
}

static void assert_row(const cadre_scene *scene, uint32_t row, uint32_t naming) {
    const cadre_change changes[] = {CADRE_CHANGE_POSITION, CADRE_CHANGE_ROTATION,
                                    CADRE_CHANGE_SCALE, CADRE_CHANGE_PAINT};
    bool right = true;
    for (int i = 0; i < 4; i++)
        right &= cadre_bitset_has(&scene->changes[changes[i]], row) == (naming != 0);
    const float n = (float)naming;
    right &= scene->positions[row].x == n && scene->positions[row].y == -n;
    right &= scene->rotations[row].w == n && scene->scales[row].z == (naming ? n : 1);
    right &= scene->paints[row].color == (naming ? 0xff00ffu | (naming - 1) << 24 : UINT32_MAX);
    assert_that(right, "row %u does not hold element %u", row, naming - 1);
}

// Sets all four columns for the first `count` chosen, checks every row, and frees the crowd.
static void set_and_check(cadre_scene *scene, crowd *c, uint32_t count) {
    const agent *a = c->agents;
    const uint64_t allocations = allocation_count();
    assert_ok(cadre_entities_set_positions(scene, c->chosen, count, c->packed, 0));
    assert_ok(cadre_entities_set_rotations(scene, c->chosen, count, &a->heading, sizeof *a));
    assert_ok(cadre_entities_set_scales(scene, c->chosen, count, &a->size, sizeof *a));
    assert_ok(cadre_entities_set_colors(scene, c->chosen, count, &a->color, sizeof *a));
    assert_int_equal(allocation_count(), allocations);
    uint32_t named = 0;
    for (uint32_t i = 0; i < count; i++) c->last_naming[c->chosen[i].index] = i + 1;
    for (uint32_t row = 0; row < MANY; row++) {
        assert_row(scene, row, c->last_naming[row]);
        named += c->last_naming[row] != 0;
    }
    assert_int_equal(change_count(scene), 4 * named);
    assert_false(scene->has_mirrors);
    free(c);
}

static void one_long_run_is_set(void **state) {
    const scene_fixture *f = *state;
    crowd *c = make_crowd(f->scene);
    memcpy(c->chosen, c->all + 4099, (MANY - 4200) * sizeof *c->all);
    set_and_check(f->scene, c, MANY - 4200);
}

static void where_runs_overlap_the_last_wins(void **state) {
    const scene_fixture *f = *state;
    crowd *c = make_crowd(f->scene);
    for (uint32_t i = 0; i < MANY; i++) c->chosen[i] = c->all[i % 40000 + i / 40000 * 777];
    set_and_check(f->scene, c, MANY);
}

static void where_scattered_handles_repeat_the_last_wins(void **state) {
    const scene_fixture *f = *state;
    const uint32_t counts[] = {1, 1500, MANY};
    uint64_t seed = 1;
    for (size_t n = 0; n < CADRE_COUNT_OF(counts); n++) {
        cadre_scene_clear(f->scene);
        crowd *c = make_crowd(f->scene);
        for (uint32_t i = 0; i < MANY; i++) c->chosen[i] = c->all[random_below(&seed, MANY)];
        set_and_check(f->scene, c, counts[n]);
    }
}

static void handles_swapped_inside_a_run_get_their_own_values(void **state) {
    const scene_fixture *f = *state;
    crowd *c = make_crowd(f->scene);
    c->chosen[500] = c->all[501];
    c->chosen[501] = c->all[500];
    set_and_check(f->scene, c, MANY);
}

static void one_bad_element_is_named_and_nothing_changes(void **state) {
    const scene_fixture *f = *state;
    cadre_scene *scene = f->scene;
    crowd *c = make_crowd(scene);
    c->packed[MANY - 1].z = INFINITY;
    c->agents[70000].color.a = NAN;
    c->chosen[1234].generation += 2;
    const cadre_status invalid = CADRE_ERROR_INVALID_ARGUMENT;
    assert_fails(cadre_entities_set_positions(scene, c->all, MANY, c->packed, 0), invalid,
                 "positions[150000]");
    assert_fails(cadre_entities_set_colors(scene, c->all, MANY, &c->agents->color, sizeof(agent)),
                 invalid, "colors[70000]");
    assert_fails(cadre_entities_set_scales(scene, c->chosen, 2000, c->packed, 0),
                 CADRE_ERROR_STALE_HANDLE, "entities[1234]");
    assert_fails(cadre_entities_destroy(scene, c->chosen, MANY), CADRE_ERROR_STALE_HANDLE,
                 "entities[1234]");
    assert_fails(cadre_entities_set_scales(scene, c->all, 2, c->packed, 8), invalid, "stride is 8");
    assert_fails(cadre_entities_set_scales(scene, c->all, 2, c->packed, SIZE_MAX), invalid,
                 "stride");
    assert_fails(cadre_entities_set_scales(scene, c->all, 2, nullptr, 0), invalid,
                 "scales is NULL");
    assert_fails(cadre_entities_set_scales(scene, nullptr, 2, c->packed, 0), invalid,
                 "entities is NULL");
    assert_fails(cadre_entities_set_scales(scene, c->all, SIZE_MAX, c->packed, 0),
                 CADRE_ERROR_LIMIT, "count");
    assert_ok(cadre_entities_set_scales(scene, nullptr, 0, nullptr, 0));
    assert_int_equal(cadre_scene_count(scene), MANY);
    set_and_check(scene, c, 0);
}

static void churn_reuses_rows_and_touches_no_others(void **state) {
    const scene_fixture *f = *state;
    crowd *c = make_crowd(f->scene);
    for (size_t i = 0; i < 1500; i++) c->chosen[i] = c->all[(1499 - i) * 100];
    const uint64_t allocations = allocation_count();
    assert_ok(cadre_entities_destroy(f->scene, c->chosen, 1500));
    assert_ok(cadre_entities_create(f->scene, nullptr, 1500, c->chosen));
    assert_int_equal(allocation_count(), allocations);
    assert_int_equal(f->scene->slot_count, MANY);
    assert_int_equal(change_count(f->scene), 1500 * CADRE_CHANGE_COUNT);
    for (uint32_t i = 0; i < 1500; i++) assert_int_equal(c->chosen[i].index, i * 100);
    free(c);
}

// The formula of IEC 61966-2-1, in doubles.
static double srgb_code(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static void colours_pack_to_the_nearest_srgb_code(void **state) {
    const scene_fixture *f = *state;
    const cadre_color_table *table = &f->scene->color_table;
    for (int i = 0; i <= 200000; i++) {
        const float linear = powf((float)i / 200000, 3);
        assert_near(cadre_color_table_encode(table, linear), srgb_code(linear), 0.5001);
    }
    for (uint32_t code = 0; code < 256; code++) {
        const cadre_color color = cadre_color_hex(code << 16 | (255 - code));
        const uint32_t packed = 0xff000000 | (255 - code) << 16 | code;
        assert_int_equal(cadre_color_table_pack(table, color), packed);
        assert_int_equal(cadre_pack_color(color), packed);
    }
    const cadre_color wild = {-3, 1e30f, 0.5f, 0.2f};
    assert_int_equal(cadre_color_table_pack(table, wild), 0x33bcff00);
    assert_int_equal(cadre_pack_color(wild), 0x33bcff00);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(one_long_run_is_set),
        scene_test(where_runs_overlap_the_last_wins),
        scene_test(where_scattered_handles_repeat_the_last_wins),
        scene_test(handles_swapped_inside_a_run_get_their_own_values),
        scene_test(one_bad_element_is_named_and_nothing_changes),
        scene_test(churn_reuses_rows_and_touches_no_others),
        scene_test(colours_pack_to_the_nearest_srgb_code),
    };
    return run_scene_tests(tests);
}
