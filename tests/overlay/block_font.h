// A TrueType font whose pictures can be worked out by hand. It has 16 units to the em, an ascent of
// 12 and a line of 16, so at size 16 a unit is a pixel.
//
// 'A' and 'B' are blocks 8 wide and 8 high on the baseline, with an advance of 10. 'C' is the same
// with a damaged outline. The space is 4 wide. Its GPOS table kerns A B by -1.
#ifndef TESTS_OVERLAY_BLOCK_FONT_H
#define TESTS_OVERLAY_BLOCK_FONT_H

#include <stddef.h>
#include <stdint.h>

typedef struct block_font {
    uint8_t bytes[1024];
    size_t size;
} block_font;

block_font make_block_font(void);

#endif
