#include "overlay/built_in_font.h"

const unsigned char cadre_built_in_font[] = {
#embed CADRE_FONT_FILE
};

const size_t cadre_built_in_font_size = sizeof cadre_built_in_font;
