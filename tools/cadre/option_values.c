#include "option_values.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SIDE = 16384, MOST_VIEWS = 10000 };

// Decimal and finite: strtof() alone would also take spaces, hexadecimal, "inf" and "nan".
static bool read_numbers(const char *text, float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t length = strspn(text, "0123456789+-.eE");
        char *end = nullptr;
        numbers[i] = strtof(text, &end);
        if (length == 0 || end != text + length || !isfinite(numbers[i])) return false;
        if (*end != (i + 1 < count ? ',' : '\0')) return false;
        text = end + 1;
    }
    return true;
}

// A whole number of up to nine digits, which `end` follows.
static bool read_whole(const char *text, char end, uint32_t *number) {
    const size_t length = strspn(text, "0123456789");
    if (length == 0 || length > 9 || text[length] != end) return false;
    *number = (uint32_t)strtoul(text, nullptr, 10);
    return true;
}

static bool read_pair(const char *text, char separator, uint32_t *first, uint32_t *second) {
    return read_whole(text, separator, first) &&
           read_whole(strchr(text, separator) + 1, '\0', second);
}

static bool read_between(const char *text, float *number, float low, float high) {
    return read_numbers(text, number, 1) && *number >= low && *number <= high;
}

static bool is(const char *text, const char *word) { return strcmp(text, word) == 0; }

bool read_flag(const char *text, void *field) {
    *(bool *)field = true;
    return text == nullptr;
}

bool read_text(const char *text, void *field) {
    *(const char **)field = text;
    return *text != '\0';
}

bool read_off(const char *text, void *field) {
    *(bool *)field = is(text, "off");
    return is(text, "off") || is(text, "on");
}

bool read_number(const char *text, void *field) { return read_numbers(text, field, 1); }

bool read_positive(const char *text, void *field) {
    return read_between(text, field, CADRE_ZERO, INFINITY);
}

bool read_not_negative(const char *text, void *field) {
    return read_between(text, field, 0, INFINITY);
}

bool read_share(const char *text, void *field) { return read_between(text, field, 0, 1); }

bool read_fov(const char *text, void *field) {
    float degrees = 0;
    if (!read_positive(text, &degrees) || degrees >= 180) return false;
    *(float *)field = cadre_radians(degrees);
    return true;
}

bool read_view_count(const char *text, void *field) {
    uint32_t *count = field;
    return read_whole(text, '\0', count) && *count > 0 && *count <= MOST_VIEWS;
}

bool read_mebibytes(const char *text, void *field) {
    uint32_t count = 0;
    if (!read_whole(text, '\0', &count)) return false;
    *(uint64_t *)field = (uint64_t)count << 20;
    return count > 0;
}

bool read_point(const char *text, void *field) {
    float n[3];
    if (!read_numbers(text, n, 3)) return false;
    *(optional_point *)field = (optional_point){true, {n[0], n[1], n[2]}};
    return true;
}

bool read_grey(const char *text, void *field) {
    float level = 0;
    if (!read_not_negative(text, &level)) return false;
    *(cadre_vec3 *)field = (cadre_vec3){level, level, level};
    return true;
}

// The place of `text` among `count` words, or `count`.
static size_t find_word(const char *text, const char *const *words, size_t count) {
    size_t i = 0;
    while (i < count && !is(text, words[i])) i++;
    return i;
}

bool read_display(const char *text, void *field) {
    static const char *const names[] = {[CADRE_DISPLAY_SHADED] = "shaded",
                                        [CADRE_DISPLAY_NORMALS] = "normals",
                                        [CADRE_DISPLAY_WIREFRAME] = "wireframe"};
    const size_t found = find_word(text, names, COUNT_OF(names));
    *(cadre_display *)field = (cadre_display)found;
    return found < COUNT_OF(names);
}

bool read_tone_map(const char *text, void *field) {
    static const char *const names[] = {[CADRE_TONE_MAP_NEUTRAL] = "neutral",
                                        [CADRE_TONE_MAP_NONE] = "none",
                                        [CADRE_TONE_MAP_ACES] = "aces",
                                        [CADRE_TONE_MAP_AGX] = "agx"};
    const size_t found = find_word(text, names, COUNT_OF(names));
    *(cadre_tone_map *)field = (cadre_tone_map)found;
    return found < COUNT_OF(names);
}

bool read_background(const char *text, void *field) {
    cadre_look *look = field;
    look->background = is(text, "transparent")   ? CADRE_BACKGROUND_TRANSPARENT
                       : is(text, "environment") ? CADRE_BACKGROUND_ENVIRONMENT
                                                 : CADRE_BACKGROUND_COLOR;
    if (look->background != CADRE_BACKGROUND_COLOR) return true;
    float n[3];
    if (!read_numbers(text, n, 3)) return false;
    for (size_t i = 0; i < 3; i++) {
        if (n[i] < 0 || n[i] > 1) return false;
        n[i] = cadre_srgb_to_linear(n[i]);
    }
    look->background_color = (cadre_color){n[0], n[1], n[2], 1};
    return true;
}

bool read_size(const char *text, void *field) {
    options *o = field;
    return read_pair(text, 'x', &o->width, &o->height) && o->width > 0 && o->height > 0 &&
           o->width <= LARGEST_SIDE && o->height <= LARGEST_SIDE;
}

bool read_shard(const char *text, void *field) {
    options *o = field;
    return read_pair(text, '/', &o->shard, &o->shard_count) && o->shard < o->shard_count;
}

bool read_sun(const char *text, void *field) {
    options *o = field;
    float n[4];
    if (!read_numbers(text, n, 4) || n[3] < 0) return false;
    // Dividing by this keeps the squares of a very long or very short direction in range.
    const float largest = fmaxf(fabsf(n[0]), fmaxf(fabsf(n[1]), fabsf(n[2])));
    if (largest == 0) return false;
    o->view.lighting.sun.direction = (cadre_vec3){n[0] / largest, n[1] / largest, n[2] / largest};
    o->view.lighting.sun.intensity = n[3];
    o->view.lighting.no_sun = n[3] == 0;
    o->replaces_lights = true;
    return true;
}

bool read_exposure(const char *text, void *field) {
    options *o = field;
    o->sets_exposure = true;
    return read_between(text, &o->view.look.exposure, -32, 32);
}

bool read_environment(const char *text, void *field) {
    options *o = field;
    o->view.lighting.no_environment = is(text, "none");
    o->environment_path = is(text, "none") || is(text, "studio") ? nullptr : text;
    return *text != '\0';
}
