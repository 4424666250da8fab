#include "overlay/block_font.h"
#include "overlay/built_in_font.h"
#include "overlay/overlay_fixture.h"

static cadre_text_style block_style(void) {
    const block_font file = make_block_font();
    const cadre_text_style style = {.font = cadre_font_parse(file.bytes, file.size), .size = 16};
    assert_made(style.font);
    return style;
}

// A block that fills its pixels exactly, with nothing round it.
static void expect_block(const sheet *s, int32_t x, int32_t y, uint32_t side) {
    assert_near(sheet_ink(s, (cadre_rect){x, y, side, side}), side * side, 0.01);
    assert_near(sheet_ink(s, (cadre_rect){x - 1, y - 1, side + 2, side + 2}), side * side, 0.01);
}

static void expect_size(const sheet *s, const cadre_text_style *style, const char *text,
                        float width, float height) {
    const cadre_vec2 size = cadre_overlay_measure_text(s->overlay, style, "%s", text);
    assert_that(size.x == width && size.y == height, "\"%s\" is %g by %g, not %g by %g", text,
                (double)size.x, (double)size.y, (double)width, (double)height);
}

static void glyphs_stand_where_the_font_says(void **state) {
    sheet *s = *state;
    const cadre_text_style style = block_style();
    assert_ok(cadre_overlay_text(s->overlay, 5, 3, &style, "AAB %c\r\nB", 'A'));
    cadre_font_release(style.font); // The overlay needs it no longer, or keeps it.
    draw_sheet(s);
    expect_block(s, 5, 7, 8);
    expect_block(s, 15, 7, 8);
    expect_block(s, 24, 7, 8); // Kerned.
    expect_block(s, 38, 7, 8);
    expect_block(s, 5, 23, 8);
    assert_near(sheet_ink(s, WHOLE_SHEET), 5 * 64, 0.01);
}

static void text_is_as_crisp_at_twice_the_scale(void **state) {
    sheet *s = *state;
    const cadre_text_style style = block_style();
    assert_ok(cadre_overlay_set_scale(s->overlay, 2));
    assert_ok(cadre_overlay_text(s->overlay, 5.1f, 2.9f, &style, "AB"));
    expect_size(s, &style, "AB", 19, 16);
    draw_sheet(s);
    expect_block(s, 10, 14, 16);
    expect_block(s, 28, 14, 16);
    cadre_font_release(style.font);
}

static void a_glyph_can_start_between_pixels(void **state) {
    sheet *s = *state;
    cadre_text_style style = block_style();
    style.size = 12; // Blocks of 6, and an advance of 7.5.
    assert_ok(cadre_overlay_text(s->overlay, 0, 0, &style, "AA"));
    draw_sheet(s);
    assert_rgb(s, 6, 6, 0);
    assert_rgb(s, 7, 6, sheet_grey(0.5));
    assert_rgb(s, 12, 6, 0xffffff);
    assert_rgb(s, 13, 6, sheet_grey(0.5));
    cadre_font_release(style.font);
}

static void measuring_follows_lines_tabs_and_wrapping(void **state) {
    const sheet *s = *state;
    cadre_text_style style = block_style();
    expect_size(s, &style, "", 0, 16);
    expect_size(s, &style, "BA\nAAA\n", 30, 32);
    expect_size(s, &style, "A\tA", 74, 16);
    style.tab_width = 12;
    expect_size(s, &style, "AA\tA", 34, 16);
    style.wrap_width = 45;
    expect_size(s, &style, "AA AA", 44, 16);
    expect_size(s, &style, "AA   AAA A", 44, 32);
    expect_size(s, &style, "A AAAAAAAAA", 40, 64);
    style.wrap_width = 1;
    expect_size(s, &style, "AA A", 10, 48);
    style = (cadre_text_style){.font = style.font, .size = 16, .background.a = 1};
    expect_size(s, &style, "A", 26, 24);
    cadre_font_release(style.font);
}

static void anchor_alignment_and_plate_place_the_text(void **state) {
    sheet *s = *state;
    cadre_text_style style = block_style();
    style.anchor = (cadre_vec2){1, 0.5f};
    style.align = 0.5f;
    style.background = cadre_color_hex(0x0000c0);
    assert_ok(cadre_overlay_text(s->overlay, 90, 30, &style, "AAA\nA"));
    draw_sheet(s); // The plate is 46 by 40, from (44, 10).
    expect_block(s, 52, 18, 8);
    expect_block(s, 62, 34, 8);
    assert_rgb(s, 44, 30, 0x0000c0);
    assert_rgb(s, 43, 30, 0);
    assert_rgb(s, 60, 49, 0x0000c0);
    assert_rgb(s, 60, 50, 0);
    assert_rgb(s, 44, 10, 0); // The corner is round.
    cadre_font_release(style.font);
}

// DejaVu Sans has 2048 units to the em. A and V are 1401 wide, and kern by -131.
static void the_built_in_font_kerns_by_either_of_its_tables(void **state) {
    const sheet *s = *state;
    expect_size(s, &(cadre_text_style){.size = 2048}, "AV", 1401 + 1401 - 131, 2384);

    uint8_t *copy = malloc(cadre_built_in_font_size);
    assert_made(copy);
    memcpy(copy, cadre_built_in_font, cadre_built_in_font_size);
    uint8_t *record = copy + 12;
    while (memcmp(record, "kern", 4) != 0) record += 16;
    record[3] = 'm'; // Which leaves GPOS.
    const cadre_text_style style = {cadre_font_parse(copy, cadre_built_in_font_size), .size = 2048};
    free(copy);
    assert_made(style.font);
    for (int pair = 0; pair < 94 * 94; pair++) {
        const char text[] = {(char)('!' + pair / 94), (char)('!' + pair % 94), 0};
        const cadre_vec2 size =
            cadre_overlay_measure_text(s->overlay, &(cadre_text_style){.size = 2048}, "%s", text);
        expect_size(s, &style, text, size.x, size.y);
    }
    cadre_font_release(style.font);
}

static void expect_same_picture(sheet *s, const cadre_text_style *style, const char *text,
                                const char *same) {
    cadre_overlay_clear(s->overlay);
    assert_ok(cadre_overlay_text(s->overlay, 0, 0, style, "%s", text));
    draw_sheet(s);
    assert_true(sheet_ink(s, WHOLE_SHEET) > 5);
    cadre_overlay_clear(s->overlay);
    assert_ok(cadre_overlay_text(s->overlay, 0, 0, nullptr, "%s", same));
    assert_that(sheet_redraws_alike(s), "the picture of \"%s\" differs", same);
}

#define BAD "\xef\xbf\xbd"

static void bytes_that_are_not_utf8_show_as_replacements(void **state) {
    sheet *s = *state;
    expect_same_picture(s, nullptr, "\xff-\x80", BAD "-" BAD);
    expect_same_picture(s, nullptr, "\xe2\x82-\xf0\x9f\x98", BAD "-" BAD); // Cut short.
    expect_same_picture(s, nullptr, "\xc0\xaf", BAD BAD);                  // Overlong.
    expect_same_picture(s, nullptr, "\xed\xa0\x80", BAD BAD BAD);          // A surrogate.
    expect_same_picture(s, nullptr, "\xf4\x90\x80\x80", BAD BAD BAD BAD);  // Past the last.
    // Two, three and four bytes, by the font's own advances.
    const cadre_text_style style = {.size = 2048};
    expect_size(s, &style, "\xc3\xa9", 1260, 2384);
    expect_size(s, &style, "\xe2\x82\xac", 1303, 2384);
    expect_size(s, &style, "\xf0\x9f\x98\x80", 2135, 2384);
}

static void missing_characters_come_from_the_built_in_font_or_are_boxes(void **state) {
    sheet *s = *state;
    cadre_text_style style = block_style();
    style.size = 14;
    assert_ok(cadre_overlay_text(s->overlay, 0, 2, &style, "x\xc3\xa9")); // Its ascent is 2 less.
    draw_sheet(s);
    assert_true(sheet_ink(s, WHOLE_SHEET) > 5);
    cadre_overlay_clear(s->overlay);
    assert_ok(cadre_overlay_text(s->overlay, 0, 0, nullptr, "x\xc3\xa9"));
    assert_true(sheet_redraws_alike(s));
    expect_same_picture(s, nullptr, "\xe4\xb8\x80", "\xf4\x8f\xbf\xbd");
    cadre_font_release(style.font);
}

static void glyphs_keep_their_pictures_as_the_atlas_grows_and_is_swept(void **state) {
    sheet *s = *state;
    const cadre_text_style style = block_style();
    for (int round = 0; round < 6; round++) {
        cadre_overlay_clear(s->overlay);
        assert_ok(cadre_overlay_text(s->overlay, 5, 3, &style, "A"));
        draw_sheet(s);
        for (int i = 0; i < 4; i++) {
            const cadre_text_style large = {.size = (float)(400 + 4 * round + i)};
            assert_ok(cadre_overlay_text(s->overlay, 100, 0, &large, "WMQ@"));
        }
        assert_ok(cadre_overlay_text(s->overlay, 25, 3, &style, "B"));
        draw_sheet(s);
        expect_block(s, 5, 7, 8);
        expect_block(s, 25, 7, 8);
    }
    cadre_font_release(style.font);
}

static void a_broken_font_is_an_error_and_changes_nothing(void **state) {
    sheet *s = *state;
    assert_null(cadre_font_load("no/such.ttf"));
    assert_fails(cadre_last_status(), CADRE_ERROR_NOT_FOUND, "no/such.ttf");
    assert_null(cadre_font_load(TEST_SOURCE_DIR "/CMakeLists.txt"));
    assert_fails(cadre_last_status(), CADRE_ERROR_MALFORMED, "CMakeLists.txt: it is not a font");
    assert_null(cadre_font_parse("", 0));

    const cadre_text_style style = block_style();
    assert_ok(cadre_overlay_text(s->overlay, 5, 3, &style, "A"));
    assert_fails(cadre_overlay_text(s->overlay, 25, 3, &style, "AC"), CADRE_ERROR_MALFORMED,
                 "glyph is damaged");
    assert_fails(cadre_overlay_text(s->overlay, NAN, 3, nullptr, "A"), CADRE_ERROR_INVALID_ARGUMENT,
                 "x");
    assert_fails(cadre_overlay_text(s->overlay, 0, 0, &(cadre_text_style){.size = 1e9f}, "A"),
                 CADRE_ERROR_LIMIT, "2048");
    draw_sheet(s);
    assert_near(sheet_ink(s, WHOLE_SHEET), 64, 0.01);
    cadre_font_release(style.font);
}

static void every_cut_and_many_changes_of_a_font_are_survived(void **state) {
    sheet *s = *state;
    uint64_t seed = 1;
    int drawn = 0;
    int refused = 0;
    for (size_t i = 0; i < 2000; i++) {
        block_font file = make_block_font();
        if (i < file.size) {
            file.size = i;
        } else {
            for (int k = 0; k < 3; k++)
                file.bytes[random_below(&seed, (uint32_t)file.size)] = (uint8_t)random_bits(&seed);
        }
        const cadre_text_style style = {.font = cadre_font_parse(file.bytes, file.size)};
        const bool works =
            style.font && cadre_overlay_text(s->overlay, 0, 0, &style, "AB A") == CADRE_OK;
        drawn += works;
        refused += !works;
        cadre_font_release(style.font);
        if (i % 500 == 499) draw_sheet(s);
        cadre_overlay_clear(s->overlay);
    }
    assert_true(drawn > 100 && refused > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sheet_test(glyphs_stand_where_the_font_says),
        sheet_test(text_is_as_crisp_at_twice_the_scale),
        sheet_test(a_glyph_can_start_between_pixels),
        sheet_test(measuring_follows_lines_tabs_and_wrapping),
        sheet_test(anchor_alignment_and_plate_place_the_text),
        sheet_test(the_built_in_font_kerns_by_either_of_its_tables),
        sheet_test(bytes_that_are_not_utf8_show_as_replacements),
        sheet_test(missing_characters_come_from_the_built_in_font_or_are_boxes),
        sheet_test(glyphs_keep_their_pictures_as_the_atlas_grows_and_is_swept),
        sheet_test(a_broken_font_is_an_error_and_changes_nothing),
        sheet_test(every_cut_and_many_changes_of_a_font_are_survived),
    };
    return cmocka_run_group_tests(tests, open_sheet_context, close_sheet_context);
}
