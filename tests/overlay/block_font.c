#include "overlay/block_font.h"

enum { TABLE_COUNT = 8 };

static size_t put_words(block_font *font, size_t at, const int *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        font->bytes[at++] = (uint8_t)((unsigned)words[i] >> 8);
        font->bytes[at++] = (uint8_t)words[i];
    }
    return at;
}

static void put_table(block_font *font, size_t index, const char *tag, const int *words,
                      size_t count) {
    const int record[] = {tag[0] << 8 | tag[1], tag[2] << 8 | tag[3], 0, 0, 0, (int)font->size, 0,
                          (int)count * 2};
    put_words(font, 12 + 16 * index, record, 8);
    font->size = (put_words(font, font->size, words, count) + 3) / 4 * 4;
}

#define TABLE(index, tag, ...)                                                                     \
    put_table(&font, index, tag, (const int[]){__VA_ARGS__},                                       \
              sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

// Contours, box, the last point, no instructions, four on-curve flags, steps in x, steps in y.
#define BLOCK(last_point) 1, 0, 0, 8, 8, last_point, 0, 0x0101, 0x0101, 0, 0, 8, 0, 0, 8, 0, -8

// The glyphs are: missing, space, A, B, C.
block_font make_block_font(void) {
    block_font font = {.size = 12 + 16 * TABLE_COUNT};
    put_words(&font, 0, (const int[]){1, 0, TABLE_COUNT, 128, 3, 0}, 6);
    // clang-format off
    TABLE(0, "GPOS", 1, 0, 10, 12, 26,     // The header.
          0,                               // No scripts.
          1, 0x6b65, 0x726e, 8, 0, 1, 0,   // One feature, "kern", with one lookup.
          1, 4, 2, 0, 1, 8,                // That lookup, with one subtable of pairs.
          1, 12, 4, 0, 1, 18,              // The subtable,
          1, 1, 2,                         // which covers A,
          1, 3, -1);                       // and pairs it with B.
    TABLE(1, "cmap", 0, 1, 3, 1, 0, 12,    // Format 4, with three runs.
          4, 40, 0, 6, 4, 1, 2,
          ' ', 'C', 0xffff, 0, ' ', 'A', 0xffff, 1 - ' ', 2 - 'A', 1, 0, 0, 0);
    // clang-format on
    TABLE(2, "glyf", BLOCK(3), BLOCK(3), BLOCK(3000));
    TABLE(3, "head", 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 0,
          8, 2, 0, 0);
    TABLE(4, "hhea", 1, 0, 12, -4, 0, 10, 0, 0, 8, 1, 0, 0, 0, 0, 0, 0, 0, 5);
    TABLE(5, "hmtx", 10, 0, 4, 0, 10, 0, 10, 0, 10, 0);
    TABLE(6, "loca", 0, 0, 0, 17, 34, 51);
    TABLE(7, "maxp", 1, 0, 5, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0);
    return font;
}
