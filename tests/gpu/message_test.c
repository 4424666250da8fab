#include "gpu/message.h"
#include "support/test.h"

#include <stdio.h>

static void assert_condensed(const char *report, size_t capacity, const char *expected) {
    char line[512];
    cadre_message_condense(line, capacity, (WGPUStringView){report, strlen(report)}, false);
    assert_string_equal(line, expected);
}

static void causes_are_joined_from_the_outside_in(void **state) {
    (void)state;
    assert_condensed("Validation Error\n\nCaused by:\n  In wgpuCommandEncoderFinish\n"
                     "    In a draw command\n      2 slots are\tmissing\x1b[0m\n",
                     512, "In a draw command: 2 slots are missing [0m");
    assert_condensed("", 512, "WebGPU gave no reason");
}

static void an_excerpt_loses_its_frame_and_line_number(void **state) {
    (void)state;
    assert_condensed("Shader error:\n   ┌─ wgsl:12:5\n   │\n12 │ ╭ fn f() {\n   · │\n"
                     "   │ ╰──^ this one\n   = note: why\n",
                     512, "Shader error: wgsl:12:5: `fn f() {`: this one: note: why");
}

static void the_label_and_a_repeated_cause_are_left_out(void **) {
    assert_condensed("Shader 'wgsl' parsing error:\n  = no good\n      no good\n", 512,
                     "parsing error: no good");
}

static void a_long_line_of_code_leaves_room_for_the_cause(void **state) {
    (void)state;
    char report[4200];
    char expected[200];
    snprintf(report, sizeof report, "1 │ %04000d\n  │ ^^^ too many zeros\n", 0);
    snprintf(expected, sizeof expected, "`%0160d`: too many zeros", 0);
    assert_condensed(report, 512, expected);
}

static void a_full_line_ends_between_characters(void **state) {
    (void)state;
    assert_condensed("aéé", 6, "aéé");
    assert_condensed("aéé", 5, "aé");
    assert_condensed("aéé", 1, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(causes_are_joined_from_the_outside_in),
        cmocka_unit_test(an_excerpt_loses_its_frame_and_line_number),
        cmocka_unit_test(the_label_and_a_repeated_cause_are_left_out),
        cmocka_unit_test(a_long_line_of_code_leaves_room_for_the_cause),
        cmocka_unit_test(a_full_line_ends_between_characters),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
