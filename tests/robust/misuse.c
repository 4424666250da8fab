#include "robust/misuse.h"

#include "scene/scene_fixture.h"

#include <float.h>
#include <stdio.h>

typedef struct snapshot {
    uint64_t entities, changes, assets;
} snapshot;

const uint32_t no_enumerator = 99;

static kit *own, *foreign;
static snapshot before;
static size_t calls, faults;

int misuse_setup(void **state) {
    *state = own = kit_open();
    foreign = kit_open();
    return 0;
}

int misuse_teardown([[maybe_unused]] void **state) {
    kit_close(own);
    kit_close(foreign);
    print_message("%zu calls with bad or extreme arguments\n", calls);
    return 0;
}

const kit *foreign_kit(void) { return foreign; }

int misuse_finish_test([[maybe_unused]] void **state) {
    const size_t found = faults;
    faults = 0;
    assert_that(found == 0, "%zu calls misbehaved", found);
    assert_ok(kit_draw(own));
    assert_int_equal(count_pixels(render(own->f), PIXEL_GREEN), KIT_SIDE * KIT_SIDE);
    assert_ok(cadre_context_poll(own->context));
    assert_that(own->log.count == 0, "the log has: %s", own->log.first);
    return 0;
}

static snapshot take_snapshot(void) {
    return (snapshot){cadre_scene_count(own->scene), change_count(own->scene),
                      asset_count(own->context)};
}

static void report(const char *call, const char *fault) {
    print_error("%s %s (\"%s\")\n", call, fault, cadre_last_error());
    faults++;
}

void misuse_begin(void) {
    cadre_error_set(CADRE_OK, "%s", "");
    before = take_snapshot();
}

cadre_status status_of_pointer(const void *made) { return made ? CADRE_OK : cadre_failure(); }

void misuse_expect_refusal(cadre_status status, const char *call) {
    calls++;
    const snapshot after = take_snapshot();
    if (status == CADRE_OK || status == CADRE_SKIPPED) {
        report(call, "was accepted");
    } else if (status != cadre_last_status() || !cadre_last_error()[0]) {
        report(call, "left no message");
    } else if (memcmp(&before, &after, sizeof after) != 0) {
        report(call, "failed, and changed something");
    }
}

// The first and the last float of a place get them all, and those between one each.
static const float poisons[] = {NAN,      INFINITY, -INFINITY,    FLT_MAX,
                                -FLT_MAX, 1e17f,    FLT_TRUE_MIN, -1};

static size_t index_at(const poison *p, size_t step) {
    const size_t count = p->size / sizeof(float);
    const size_t round = step / COUNT_OF(poisons);
    if (round < CADRE_MIN(count, 2)) return round * (count - 1);
    const size_t index = step - 2 * COUNT_OF(poisons) + 1;
    return count > 2 && index < count - 1 ? index : CADRE_NONE;
}

bool poison_next(poison *p) {
    float *floats = p->place;
    if (p->step) floats[index_at(p, p->step - 1)] = p->original;
    const size_t index = index_at(p, p->step);
    if (index == CADRE_NONE) return false;
    p->original = floats[index];
    floats[index] = p->value =
        poisons[p->step < 2 * COUNT_OF(poisons) ? p->step % COUNT_OF(poisons) : 0];
    p->step++;
    misuse_begin();
    return true;
}

void poison_judge(const poison *p, cadre_status status, bool must_refuse, const char *call) {
    char text[512];
    snprintf(text, sizeof text, "%g as float %zu of %s", (double)p->value, index_at(p, p->step - 1),
             call);
    if (status == CADRE_ERROR_GPU) {
        report(text, "reached WebGPU");
    } else if (status != CADRE_OK || (must_refuse && !isfinite(p->value))) {
        misuse_expect_refusal(status, text);
    } else {
        calls++;
        if (kit_draw(own) != CADRE_OK) report(text, "spoiled the next frame");
        cadre_overlay_clear(own->overlay);
    }
}
