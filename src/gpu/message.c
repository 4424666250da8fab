#include "gpu/message.h"

#include "base/memory.h"

#include <string.h>

// One long line of a shader must not crowd out the cause that follows it.
enum { MAX_EXCERPT_BYTES = 160 };

typedef struct span {
    const char *begin, *end;
} span;

typedef struct writer {
    char *text;
    size_t length, capacity;
    span last_part;
} writer;

static size_t length_of(span text) { return (size_t)(text.end - text.begin); }

static bool take(span *text, const char *prefix) {
    const size_t length = strlen(prefix);
    if (length_of(*text) < length || memcmp(text->begin, prefix, length) != 0) return false;
    text->begin += length;
    return true;
}

static void skip_any(span *text, const char *characters) {
    while (text->begin < text->end && strchr(characters, *text->begin)) text->begin++;
}

// Skips the frame that is drawn round an excerpt, out of U+2500 to U+257F. Tells if there was any.
static bool skip_frame(span *text) {
    bool found = false;
    skip_any(text, " ");
    while (length_of(*text) >= 3 && (take(text, "\xe2\x94") || take(text, "\xe2\x95"))) {
        text->begin++;
        skip_any(text, " ");
        found = true;
    }
    return found;
}

// Cuts between characters, so that the result is still UTF-8.
static span shorten(span text, size_t limit) {
    if (length_of(text) <= limit) return text;
    text.end = text.begin + limit;
    while (text.end > text.begin && ((unsigned char)*text.end & 0xc0) == 0x80) text.end--;
    return text;
}

static void write_span(writer *out, span text) {
    text = shorten(text, out->capacity - 1 - out->length);
    for (const char *c = text.begin; c < text.end; c++) {
        const bool is_control = (unsigned char)*c < ' ' || *c == 0x7f;
        out->text[out->length++] = (char)(is_control ? ' ' : *c);
    }
}

static void write_text(writer *out, const char *text) {
    write_span(out, (span){text, text + strlen(text)});
}

static void write_part(writer *out, span text, const char *quote) {
    skip_any(&text, " \t");
    while (text.end > text.begin && strchr(" \t\r:", text.end[-1])) text.end--;
    if (!length_of(text)) return;
    // The compiler gives its innermost cause twice.
    if (!*quote && length_of(text) == length_of(out->last_part) &&
        memcmp(text.begin, out->last_part.begin, length_of(text)) == 0)
        return;
    out->last_part = text;
    if (out->length) write_text(out, ": ");
    write_text(out, quote);
    write_span(out, text);
    write_text(out, quote);
}

static void write_line(writer *out, span line, bool name_call) {
    skip_any(&line, " ");
    if (take(&line, "Validation Error") || take(&line, "Caused by:")) return;
    if (take(&line, "\xc2\xb7")) return; // A dot stands for lines left out of an excerpt.
    span rest = line;
    if (!name_call && take(&rest, "In wgpu")) return;

    skip_any(&rest, "0123456789");
    if (rest.begin != line.begin && skip_frame(&rest)) {
        write_part(out, shorten(rest, MAX_EXCERPT_BYTES), "`");
        return;
    }
    if (skip_frame(&line)) skip_any(&line, "^");
    take(&line, "= ");
    take(&line, "Shader 'wgsl' "); // The label of every module that Cadre compiles.
    write_part(out, line, "");
}

void cadre_message_condense(char *line, size_t capacity, WGPUStringView report, bool name_call) {
    writer out = {.text = line, .capacity = capacity, .last_part = {line, line}};
    const char *text = report.data ? report.data : "";
    const char *end = text + strnlen(text, CADRE_MIN(report.length, (size_t)PTRDIFF_MAX));
    while (text < end) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        write_line(&out, (span){text, newline ? newline : end}, name_call);
        text = newline ? newline + 1 : end;
    }
    if (!out.length) write_text(&out, "WebGPU gave no reason");
    line[out.length] = '\0';
}
