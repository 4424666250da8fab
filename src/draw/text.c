#include "draw/text.h"

#include <stdarg.h>
#include <stdio.h>

void cadre_draw_text_print(cadre_draw_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    if (CADRE_ARRAY_RESERVE(&text->characters, text->characters.count + length + 1) != CADRE_OK) {
        text->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(text->characters.items + text->characters.count, length + 1, format, arguments);
    va_end(arguments);
    text->characters.count += length;
}

void cadre_draw_text_name(cadre_draw_text *text, const char *name) {
    for (; *name; name++) {
        const bool control = (unsigned char)*name < ' ' || *name == '\x7f';
        cadre_draw_text_print(text, "%c", control ? '?' : *name);
    }
}

void cadre_draw_text_handle(cadre_draw_text *text, cadre_handle_kind kind, void *handle) {
    static const char *const kind_names[CADRE_HANDLE_KINDS] = {"pipeline", "group", "buffer"};
    if (cadre_handle_is_stand_in(handle)) {
        cadre_draw_text_print(text, " ");
        cadre_draw_text_name(text, cadre_stand_in_of(handle)->name);
        return;
    }
    uint32_t number = cadre_index_map_find(&text->numbers, &handle, sizeof handle);
    if (number == CADRE_NONE) {
        number = ++text->counts[kind];
        text->failed |=
            cadre_index_map_add(&text->numbers, &handle, sizeof handle, number) != CADRE_OK;
    }
    cadre_draw_text_print(text, " %s#%u", kind_names[kind], number);
}

void cadre_draw_text_rect(cadre_draw_text *text, cadre_rect rect) {
    cadre_draw_text_print(text, " %d %d %u %u", rect.x, rect.y, rect.width, rect.height);
}

void cadre_draw_text_free(cadre_draw_text *text) {
    free(text->characters.items);
    cadre_index_map_free(&text->numbers);
    *text = (cadre_draw_text){};
}
