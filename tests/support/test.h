// What every test program includes: cmocka, assertions on statuses, and seeded random numbers.
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <cadre/status.h>

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// fail_msg() never returns, which the abort() tells static analysis.
#define assert_that(condition, ...)                                                                \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_ok(call) assert_that((call) == CADRE_OK, "%s: %s", #call, cadre_last_error())

#define assert_made(pointer)                                                                       \
    assert_that((pointer) != nullptr, "%s: %s", #pointer, cadre_last_error())

#define assert_error_mentions(text)                                                                \
    assert_that(strstr(cadre_last_error(), (text)), "\"%s\" lacks \"%s\"", cadre_last_error(),     \
                (text))

#define assert_fails(call, status, text)                                                           \
    do {                                                                                           \
        assert_int_equal((call), (status));                                                        \
        assert_error_mentions(text);                                                               \
    } while (0)

#define assert_near(actual, expected, tolerance)                                                   \
    assert_that(fabs((double)(actual) - (double)(expected)) <= (double)(tolerance),                \
                "%s is %g, not %g", #actual, (double)(actual), (double)(expected))

// How many seeds a random test tries: CADRE_TEST_SEEDS, if that is set.
static inline uint64_t seed_count(uint64_t usual) {
    const char *wanted = getenv("CADRE_TEST_SEEDS");
    return wanted ? strtoull(wanted, nullptr, 10) : usual;
}

static inline uint32_t random_bits(uint64_t *seed) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*seed >> 32);
}

static inline uint32_t random_below(uint64_t *seed, uint32_t limit) {
    return (uint32_t)((uint64_t)random_bits(seed) * limit >> 32);
}

static inline float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)(random_bits(seed) >> 8) / 16777216.0f;
}

#endif
