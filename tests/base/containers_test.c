// Each container beside a naive model of it, under seeded random calls.
#include "base/bitset.h"
#include "base/map.h"
#include "base/ranges.h"
#include "base/sort.h"
#include "support/allocations.h"
#include "support/test.h"

#include <float.h>

enum { BITS = 3 * 4096 + 17 }; // Several words of the summary, and a ragged end.

static uint32_t naive_next(const bool *members, uint32_t from, bool wanted) {
    while (from < BITS && members[from] != wanted) from++;
    return wanted && from == BITS ? CADRE_NONE : from;
}

static void a_bitset_agrees_with_an_array_of_flags(void **state) {
    (void)state;
    static bool members[BITS];
    cadre_bitset set = {};
    assert_ok(cadre_bitset_reserve(&set, 70));
    cadre_bitset_add(&set, 69);
    members[69] = true;
    assert_ok(cadre_bitset_reserve(&set, BITS));
    uint64_t seed = 1;
    for (int step = 0; step < 3000; step++) {
        const uint32_t at = random_below(&seed, BITS);
        const uint32_t action = random_below(&seed, 40);
        if (action == 0) {
            cadre_bitset_clear(&set);
            memset(members, 0, sizeof members);
        } else if (action < 5) {
            const uint32_t count = random_below(&seed, CADRE_MIN(BITS - at, 300) + 1);
            cadre_bitset_add_range(&set, at, count);
            memset(members + at, 1, count);
        } else if (action < 20) {
            cadre_bitset_add(&set, at);
            members[at] = true;
        } else {
            const uint32_t first = naive_next(members, 0, true);
            assert_int_equal(cadre_bitset_take_first(&set), first);
            if (first != CADRE_NONE) members[first] = false;
        }
        uint32_t count = 0;
        for (uint32_t i = 0; i < BITS; i++) count += members[i];
        assert_int_equal(cadre_bitset_count(&set), count);
        assert_int_equal(cadre_bitset_is_empty(&set), count == 0);
        assert_int_equal(cadre_bitset_has(&set, at), members[at]);
        assert_int_equal(cadre_bitset_next(&set, at), naive_next(members, at, true));
        assert_int_equal(cadre_bitset_run_end(&set, at), naive_next(members, at, false));
    }
    cadre_bitset_free(&set);
}

static void a_map_keeps_its_entries_through_growth_removal_and_failure(void **state) {
    (void)state;
    uint32_t values[2000];
    memset(values, 0xff, sizeof values);
    cadre_index_map map = {};
    uint64_t seed = 2;
    for (uint32_t step = 0; step < 20000; step++) {
        const uint32_t place = random_below(&seed, CADRE_COUNT_OF(values));
        // Keys that differ in their length alone are different keys.
        const uint32_t key[4] = {place / 4};
        const size_t size = (place % 4 + 1) * sizeof *key;
        assert_int_equal(cadre_index_map_find(&map, key, size), values[place]);
        if (values[place] != CADRE_NONE) {
            cadre_index_map_remove(&map, key, size);
            values[place] = CADRE_NONE;
            continue;
        }
        fail_allocation(1 + random_below(&seed, 8));
        const cadre_status status = cadre_index_map_add(&map, key, size, step);
        assert_true(stop_failing_allocations() || status == CADRE_OK);
        if (status == CADRE_OK) values[place] = step;
    }
    cadre_index_map_free(&map);
}

enum { SPACE = 500 };

static uint32_t first_fit(const bool *is_taken, uint32_t count) {
    for (uint32_t at = 0, run = 0; at < SPACE; at++) {
        run = is_taken[at] ? 0 : run + 1;
        if (run == count) return at + 1 - count;
    }
    return CADRE_NONE;
}

static void ranges_are_the_first_that_fit_and_come_back_without_allocating(void **state) {
    (void)state;
    bool is_taken[SPACE] = {};
    cadre_range out[64] = {};
    cadre_ranges ranges = {};
    uint64_t seed = 3;
    int refusals = 0;
    for (int step = 0; step < 20000; step++) {
        cadre_range *range = &out[random_below(&seed, CADRE_COUNT_OF(out))];
        if (range->count) {
            const uint64_t allocations = allocation_count();
            cadre_ranges_give(&ranges, *range);
            assert_int_equal(allocation_count(), allocations);
            memset(is_taken + range->first, 0, range->count);
            *range = (cadre_range){};
            continue;
        }
        const uint32_t count = 1 + random_below(&seed, 30);
        const cadre_status status = cadre_ranges_take(&ranges, count, SPACE, "units", range);
        assert_int_equal(status == CADRE_OK ? range->first : CADRE_NONE,
                         first_fit(is_taken, count));
        memset(is_taken + range->first, 1, range->count);
        refusals += status == CADRE_ERROR_LIMIT;
    }
    assert_true(refusals > 0);
    for (size_t i = 0; i < CADRE_COUNT_OF(out); i++) cadre_ranges_give(&ranges, out[i]);
    assert_true(ranges.end == 0 && ranges.gaps.count == 0);
    cadre_ranges_free(&ranges);
}

static int compare_items(const void *first, const void *second) {
    const cadre_sort_item *a = first;
    const cadre_sort_item *b = second;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

static void the_sort_is_stable_at_any_size_and_spread_of_keys(void **state) {
    (void)state;
    static cadre_sort_item items[5000];
    static cadre_sort_item scratch[5000];
    static cadre_sort_item expected[5000];
    const uint32_t counts[] = {0, 1, 2, 48, 49, 5000};
    const uint32_t masks[] = {0, 3, 0x7ff800, 0xc0000001, UINT32_MAX};
    uint64_t seed = 4;
    for (size_t i = 0; i < CADRE_COUNT_OF(counts) * CADRE_COUNT_OF(masks); i++) {
        const uint32_t count = counts[i / CADRE_COUNT_OF(masks)];
        const uint32_t mask = masks[i % CADRE_COUNT_OF(masks)];
        for (uint32_t k = 0; k < count; k++)
            expected[k] = items[k] = (cadre_sort_item){random_bits(&seed) & mask, k};
        qsort(expected, count, sizeof *expected, compare_items);
        assert_memory_equal(cadre_radix_sort(items, scratch, count), expected,
                            count * sizeof *items);
    }
}

static void depth_keys_run_from_far_to_near(void **state) {
    (void)state;
    const float depths[] = {INFINITY, FLT_MAX, 1, FLT_TRUE_MIN, 0, -FLT_TRUE_MIN, -1, -INFINITY};
    for (size_t i = 1; i < CADRE_COUNT_OF(depths); i++)
        assert_true(cadre_far_to_near_key(depths[i - 1]) < cadre_far_to_near_key(depths[i]));
    assert_int_equal(cadre_far_to_near_key(-0.0f), cadre_far_to_near_key(0));
    assert_int_equal(cadre_far_to_near_key(-NAN), cadre_far_to_near_key(INFINITY));
}

static void an_array_that_cannot_grow_stays_as_it_was(void **state) {
    (void)state;
    CADRE_ARRAY(int) numbers = {};
    const uint64_t allocations = allocation_count();
    for (int i = 0; i < 100000; i++) {
        const cadre_status status = CADRE_ARRAY_PUSH(&numbers, i);
        assert_ok(status);
    }
    assert_true(allocation_count() - allocations < 30);
    assert_fails(CADRE_ARRAY_RESERVE(&numbers, SIZE_MAX / 2), CADRE_ERROR_OUT_OF_MEMORY, "items");
    fail_allocation(1);
    assert_int_equal(CADRE_ARRAY_RESERVE(&numbers, 1000000), CADRE_ERROR_OUT_OF_MEMORY);
    assert_true(stop_failing_allocations());
    assert_true(numbers.count == 100000 && numbers.items[99999] == 99999);
    free(numbers.items);
    assert_null(cadre_alloc(SIZE_MAX / 2, 4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bitset_agrees_with_an_array_of_flags),
        cmocka_unit_test(a_map_keeps_its_entries_through_growth_removal_and_failure),
        cmocka_unit_test(ranges_are_the_first_that_fit_and_come_back_without_allocating),
        cmocka_unit_test(the_sort_is_stable_at_any_size_and_spread_of_keys),
        cmocka_unit_test(depth_keys_run_from_far_to_near),
        cmocka_unit_test(an_array_that_cannot_grow_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
