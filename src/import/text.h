// Lines and words of a file that need not end with a NUL.
#ifndef CADRE_IMPORT_TEXT_H
#define CADRE_IMPORT_TEXT_H

#include "import/import.h"

#include <string.h>
#include <strings.h>

static inline cadre_import_span cadre_text_after(cadre_import_span text, size_t count) {
    return (cadre_import_span){text.bytes + count, text.size - count};
}

static inline cadre_import_span cadre_text_trim(cadre_import_span text) {
    while (text.size && text.bytes[0] <= ' ') text = cadre_text_after(text, 1);
    while (text.size && text.bytes[text.size - 1] <= ' ') text.size--;
    return text;
}

// Takes the next line off `text`, and gives it trimmed.
static inline cadre_import_span cadre_text_line(cadre_import_span *text) {
    const uint8_t *end = memchr(text->bytes, '\n', text->size);
    const cadre_import_span line = {text->bytes,
                                    end ? (size_t)(end - text->bytes) + 1 : text->size};
    *text = cadre_text_after(*text, line.size);
    return cadre_text_trim(line);
}

// Takes the next word off a trimmed line, which stays trimmed.
static inline cadre_import_span cadre_text_word(cadre_import_span *line) {
    cadre_import_span word = {line->bytes, 0};
    while (word.size < line->size && word.bytes[word.size] > ' ') word.size++;
    *line = cadre_text_trim(cadre_text_after(*line, word.size));
    return word;
}

// In either case.
static inline bool cadre_text_is(cadre_import_span word, const char *text) {
    return word.size == strlen(text) && strncasecmp((const char *)word.bytes, text, word.size) == 0;
}

static inline bool cadre_text_starts(cadre_import_span text, const char *start) {
    return text.size >= strlen(start) && memcmp(text.bytes, start, strlen(start)) == 0;
}

static inline cadre_import_span cadre_text_without_mark(cadre_import_span text) {
    return cadre_text_after(text, cadre_text_starts(text, "\xef\xbb\xbf") ? 3 : 0);
}

#endif
