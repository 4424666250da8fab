// Calls with bad arguments, and what has to hold afterwards. A call that misbehaves is reported and
// the test goes on, so that one run lists them all.
#ifndef TESTS_ROBUST_MISUSE_H
#define TESTS_ROBUST_MISUSE_H

#include "robust/kit.h"

// For cmocka's group: the state is the first kit, and the objects of the second are foreign to it.
int misuse_setup(void **state);
int misuse_teardown(void **state);
const kit *foreign_kit(void);

// Fails if a call of the test has misbehaved, or the next frame does not draw.
int misuse_finish_test(void **state);

#define misuse_test(test) cmocka_unit_test_teardown(test, misuse_finish_test)
#define run_misuse_tests(tests, argc, argv)                                                        \
    (cmocka_set_test_filter((argc) > 1 ? (argv)[1] : "*"),                                         \
     cmocka_run_group_tests(tests, misuse_setup, misuse_teardown))

// A value that none of Cadre's enums has.
extern const uint32_t no_enumerator;

static inline void ignore_pick(cadre_status, const cadre_pick *, void *) {}

void misuse_begin(void);
void misuse_expect_refusal(cadre_status status, const char *call);

static inline cadre_status status_itself(cadre_status status) { return status; }

cadre_status status_of_pointer(const void *made);

#define STATUS_OF(call)                                                                            \
    _Generic((call), cadre_status: status_itself, default: status_of_pointer)(call)

// The call fails with a message, and leaves the scene and the assets as they were.
#define refused(call) (misuse_begin(), misuse_expect_refusal(STATUS_OF(call), #call))

// The same for one that has only cadre_last_error() to say so with.
#define complains(call)                                                                            \
    (misuse_begin(), (void)(call), misuse_expect_refusal(cadre_last_status(), #call))

// Steps through bad values for each float of some place, and then puts back what it held.
typedef struct poison {
    void *place;
    size_t size, step;
    float original, value;
} poison;

bool poison_next(poison *p);
void poison_judge(const poison *p, cadre_status status, bool must_refuse, const char *call);

#define POISON(place, must_refuse, call)                                                           \
    for (poison dose = {&(place), .size = sizeof(place)}; poison_next(&dose);)                     \
    poison_judge(&dose, STATUS_OF(call), (must_refuse), #place " in " #call)

// `call` refuses NaN and infinity in `place`. Extreme finite values it refuses, or else they draw.
#define refuses_non_finite(place, call) POISON(place, true, call)

// `call` may accept any float in `place`, provided that the next frame draws.
#define survives_any_float(place, call) POISON(place, false, call)

// `call` is refused while `place` holds the value that follows.
#define refused_with(place, call, ...)                                                             \
    do {                                                                                           \
        const typeof(place) kept = (place);                                                        \
        (place) = __VA_ARGS__;                                                                     \
        misuse_begin();                                                                            \
        misuse_expect_refusal(STATUS_OF(call), #place " = " #__VA_ARGS__ " in " #call);            \
        (place) = kept;                                                                            \
    } while (0)

#endif
