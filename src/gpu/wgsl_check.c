// Refuses the WGSL that wgpu-native would misread or crash on.
#include "gpu/pipeline.h"

#include <string.h>

// The compiler recurses over an expression, a chain of `else if` and declarations that use each
// other. A stack of 8 MiB gives out at some 10,000 links. It refuses deeper brackets itself.
enum { MAX_CHAIN = 2000, MAX_BRACKETS = 256 };

// How many bytes the UTF-8 character at `text` has, or 0 if it is none.
static size_t character_size(const unsigned char *text) {
    if (text[0] < 0x80) return 1;
    const size_t size = text[0] < 0xc2 ? 0 : text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < size; i++) {
        if (text[i] >> 6 != 2) return 0;
    }
    return text[0] > 0xf4 ? 0 : size;
}

static size_t line_of(const char *text, const char *place) {
    size_t line = 1;
    for (; text < place; text++) line += *text == '\n';
    return line;
}

static bool starts_with(const char *text, const char *prefix) {
    return text[0] == prefix[0] && strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool ends_line(const char *text) {
    return strchr("\n\v\f\r", *text) || starts_with(text, "\xc2\x85") ||
           starts_with(text, "\xe2\x80\xa8") || starts_with(text, "\xe2\x80\xa9");
}

// Returns `text` itself unless a comment starts there.
static const char *after_comment(const char *text) {
    if (starts_with(text, "//")) {
        while (!ends_line(text)) text++;
        return text;
    }
    for (size_t open = 0; *text && (open || starts_with(text, "/*"));) {
        const bool opens = starts_with(text, "/*");
        const bool closes = starts_with(text, "*/");
        open = open + opens - closes;
        text += opens || closes ? 2 : 1;
        if (!open) break;
    }
    return text;
}

// What lies between a pair of brackets, or outside all of them.
typedef struct level {
    uint32_t chain;     // The operators of the argument being read.
    uint32_t deepest;   // The longest chain of those before it.
    uint32_t templates; // Each open < may start a list, whose commas end no argument.
} level;

// Takes one character into the statement's levels, and returns the one that is then innermost.
static level *advance(level *outermost, level *at, char character) {
    if (strchr(";{}", character)) *(at = outermost) = (level){};
    if (strchr("([", character) && at < outermost + MAX_BRACKETS) *++at = (level){};
    if (strchr(")]", character) && at > outermost) {
        const uint32_t inner = CADRE_MAX(at->chain, at->deepest);
        at--;
        at->chain = CADRE_MAX(at->chain, inner) + 1;
    }
    if (character == ',' && !at->templates)
        *at = (level){.deepest = CADRE_MAX(at->chain, at->deepest)};
    at->templates += character == '<';
    at->templates -= character == '>' && at->templates;
    at->chain += strchr("+-*/%&|^~!=<>.", character) != nullptr;
    return at;
}

static cadre_status check_chains(const char *label, const char *start) {
    level levels[MAX_BRACKETS + 1] = {};
    level *at = levels;
    size_t branches = 0;
    size_t braces = 0;
    size_t declarations = 0;
    for (const char *text = start, *next = nullptr; *text; text = next) {
        next = after_comment(text);
        if (next != text) continue;
        at = advance(levels, at, *next++);
        branches += starts_with(text, "else");
        braces = braces + (*text == '{') - (*text == '}' && braces);
        declarations += !braces && (*text == ';' || *text == '}');
        const char *excess = at->chain > MAX_CHAIN      ? "operators in one expression"
                             : branches > MAX_CHAIN     ? "else branches"
                             : declarations > MAX_CHAIN ? "declarations outside functions"
                                                        : nullptr;
        if (!excess) continue;
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%s: by line %zu there are more than %d %s", label,
                          line_of(start, text), MAX_CHAIN, excess);
    }
    return CADRE_OK;
}

cadre_status cadre_wgsl_check(const char *label, const char **start) {
    if (starts_with(*start, "\xef\xbb\xbf")) *start += 3;
    const size_t length = strlen(*start);
    if (length > CADRE_MAX_WGSL_BYTES) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%s: %zu bytes of WGSL are past the limit of %d",
                          label, length, CADRE_MAX_WGSL_BYTES);
    }
    for (const char *text = *start; *text;) {
        const size_t size = character_size((const unsigned char *)text);
        if (size == 0) {
            return CADRE_FAIL(CADRE_ERROR_MALFORMED, "%s: line %zu is not UTF-8", label,
                              line_of(*start, text));
        }
        text += size;
    }
    return check_chains(label, *start);
}
