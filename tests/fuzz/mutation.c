#include "base/memory.h"
#include "fuzz/targets.h"
#include "support/test.h"

enum { GLB_LENGTH_AT = 8, JSON_LENGTH_AT = 12, JSON_AT = 20 };

static const char *const VALUES[] = {
    "0",    "1",      "2",    "3",          "4",          "5",          "6",      "7",    "8",
    "12",   "16",     "255",  "256",        "65535",      "65536",      "5120",   "5121", "5122",
    "5123", "5125",   "5126", "2147483648", "4294967294", "4294967295", "-1",     "0.5",  "1e-40",
    "3e38", "-1e300", "null", "true",       "[]",         "{}",         "\"\\n\""};

static bool is_one_of(uint8_t byte, const char *set) { return byte && strchr(set, byte); }

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void add_to_word(uint8_t *bytes, size_t change) {
    const uint32_t word = word_at(bytes) + (uint32_t)change;
    memcpy(bytes, &word, sizeof word);
}

size_t mutate_number(uint8_t *bytes, size_t size, size_t capacity, uint64_t *seed) {
    const bool is_glb = size > JSON_AT && memcmp(bytes, "glTF", 4) == 0;
    const size_t first = is_glb ? JSON_AT : 0;
    const size_t last = is_glb ? CADRE_MIN(size, first + word_at(bytes + JSON_LENGTH_AT)) : size;
    size_t start = 0;
    uint32_t seen = 0;
    for (size_t i = first + 1; i < last; i++) {
        const bool starts = is_one_of(bytes[i], "-0123456789") && is_one_of(bytes[i - 1], ":[,");
        if (starts && random_below(seed, ++seen) == 0) start = i;
    }
    size_t end = start;
    while (end < last && is_one_of(bytes[end], "+-.e0123456789")) end++;
    const char *value = VALUES[random_below(seed, CADRE_COUNT_OF(VALUES))];
    const size_t length = strlen(value), new_size = size - (end - start) + length;
    if (!seen || new_size > capacity) return size;
    memmove(bytes + start + length, bytes + end, size - end);
    for (size_t i = 0; i < length; i++) bytes[start + i] = (uint8_t)value[i];
    if (is_glb) {
        add_to_word(bytes + GLB_LENGTH_AT, new_size - size);
        add_to_word(bytes + JSON_LENGTH_AT, new_size - size);
    }
    return new_size;
}
