// DejaVu Sans, byte for byte, so that the licence inside it goes with every copy.
#ifndef CADRE_OVERLAY_BUILT_IN_FONT_H
#define CADRE_OVERLAY_BUILT_IN_FONT_H

#include <stddef.h>

extern const unsigned char cadre_built_in_font[];
extern const size_t cadre_built_in_font_size;

#endif
