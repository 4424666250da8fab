#include "support/test.h"

#include <cadre/cadre.h>
#include <cadre/draw_list.h>

static void constants_have_their_values_in_c(void **state) {
    (void)state;
    assert_near(cadre_constant("CADRE_OK"), 0, 0);
    assert_near(cadre_constant("CADRE_ERROR_DEVICE_LOST"), CADRE_ERROR_DEVICE_LOST, 0);
    assert_near(cadre_constant("CADRE_FEATURE_STORAGE_TARGETS"), CADRE_FEATURE_STORAGE_TARGETS, 0);
    assert_near(cadre_constant("CADRE_ZERO"), CADRE_ZERO, 0);
    assert_near(cadre_constant("CADRE_MAX_ENTITIES"), CADRE_MAX_ENTITIES, 0);
    assert_near(cadre_constant("CADRE_MAX_BIND_GROUPS"), CADRE_MAX_BIND_GROUPS, 0);
    assert_near(cadre_constant("sizeof(cadre_vec3)"), 12, 0);
    assert_near(cadre_constant("sizeof(cadre_view)"), sizeof(cadre_view), 0);
}

static void an_unknown_name_is_an_error(void **state) {
    (void)state;
    assert_true(isnan(cadre_constant("CADRE_ONE")));
    assert_fails(cadre_last_status(), CADRE_ERROR_NOT_FOUND, "CADRE_ONE");
    assert_true(isnan(cadre_constant(nullptr)));
    assert_fails(cadre_last_status(), CADRE_ERROR_INVALID_ARGUMENT, "name is NULL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_have_their_values_in_c),
        cmocka_unit_test(an_unknown_name_is_an_error),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
