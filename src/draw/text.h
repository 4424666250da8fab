// Growing text that names handles, for the dump of a list and the log of a mock.
#ifndef CADRE_DRAW_TEXT_H
#define CADRE_DRAW_TEXT_H

#include "base/map.h"
#include "draw/handles.h"

// Zeroed, it is empty.
typedef struct cadre_draw_text {
    CADRE_ARRAY(char) characters;
    cadre_index_map numbers; // Of the WebGPU handles met so far.
    uint32_t counts[CADRE_HANDLE_KINDS];
    bool failed; // Memory ran out, so the text is incomplete.
} cadre_draw_text;

void cadre_draw_text_print(cadre_draw_text *text, const char *format, ...) CADRE_PRINTF(2);

// Appends a caller's string with its control characters replaced, so that it stays on its line.
void cadre_draw_text_name(cadre_draw_text *text, const char *name);

// These begin with a space.
void cadre_draw_text_handle(cadre_draw_text *text, cadre_handle_kind kind, void *handle);
void cadre_draw_text_rect(cadre_draw_text *text, cadre_rect rect);

void cadre_draw_text_free(cadre_draw_text *text);

static inline const char *cadre_index_format_name(WGPUIndexFormat format) {
    return format == WGPUIndexFormat_Uint16 ? "uint16" : "uint32";
}

#endif
