#include "gpu/user_wgsl.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define SHARED_PREFIX "user_"

typedef struct token {
    const char *text;
    size_t length; // 0 at the end.
} token;

typedef struct scanner {
    token current, previous;
    int depth; // In brackets of any kind.
    bool in_struct;
} scanner;

typedef CADRE_ARRAY(char) text_buffer;

static bool is(token t, const char *text) {
    return t.length == strlen(text) && memcmp(t.text, text, t.length) == 0;
}

static bool is_word_byte(char c) { return isalnum((unsigned char)c) || c == '_' || c & 0x80; }

// Block comments nest in WGSL.
static const char *skip_blanks(const char *at) {
    for (size_t open = 0; *at; at++) {
        if (strncmp(at, "/*", 2) == 0) {
            open++;
            at++;
        } else if (open && strncmp(at, "*/", 2) == 0) {
            open--;
            at++;
        } else if (!open && strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n") - 1;
        } else if (!open && !isspace((unsigned char)*at)) {
            break;
        }
    }
    return at;
}

static bool advance(scanner *s) {
    s->previous = s->current;
    const char *at = skip_blanks(s->current.text + s->current.length);
    size_t length = 0;
    while (is_word_byte(at[length])) length++;
    s->current = (token){at, length ? length : (size_t)(*at != 0)};
    s->depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
    s->in_struct = is(s->current, "struct") || (s->in_struct && *at != '}');
    return *at != 0;
}

static bool colon_follows(const scanner *s) {
    return *skip_blanks(s->current.text + s->current.length) == ':';
}

static bool at_declaration(const scanner *s) {
    return s->depth == 0 &&
           (is(s->previous, "fn") || is(s->previous, "struct") || is(s->previous, "const") ||
            is(s->previous, "alias") || colon_follows(s));
}

// Members of structs and attributes have name spaces of their own.
static bool may_name_declaration(const scanner *s) {
    return is_word_byte(*s->current.text) && !is(s->previous, ".") && !is(s->previous, "@") &&
           !(s->in_struct && colon_follows(s));
}

bool cadre_user_wgsl_declares(const cadre_user_wgsl *user, const char *name) {
    for (scanner s = {.current.text = user->text}; advance(&s);) {
        if (is(s.current, name) && at_declaration(&s)) return true;
    }
    return false;
}

static cadre_status append(text_buffer *out, const char *text, size_t length) {
    CADRE_TRY(CADRE_ARRAY_RESERVE(out, out->count + length + 1));
    memcpy(out->items + out->count, text, length);
    out->count += length;
    out->items[out->count] = 0;
    return CADRE_OK;
}

static cadre_status append_text(text_buffer *out, const char *text) {
    return append(out, text, strlen(text));
}

static cadre_status append_renamed(text_buffer *out, const char *embedded, cadre_index_map *names) {
    for (scanner s = {.current.text = embedded}; advance(&s);) {
        if (!at_declaration(&s)) continue;
        CADRE_TRY(cadre_index_map_add(names, s.current.text, s.current.length, 0));
    }
    const char *copied = embedded;
    for (scanner s = {.current.text = embedded}; advance(&s);) {
        if (!may_name_declaration(&s)) continue;
        const token name = s.current;
        CADRE_TRY(append(out, copied, (size_t)(name.text - copied)));
        copied = name.text;
        if (strncmp(name.text, SHARED_PREFIX, strlen(SHARED_PREFIX)) == 0) {
            copied += strlen(SHARED_PREFIX);
        } else if (cadre_index_map_find(names, name.text, name.length) != CADRE_NONE) {
            CADRE_TRY(append_text(out, CADRE_WGSL_PREFIX));
        }
    }
    return append_text(out, copied);
}

char *cadre_user_wgsl_link(const cadre_user_wgsl *user, const char *embedded) {
    text_buffer out = {};
    cadre_index_map names = {};
    const bool linked = append_text(&out, user->text) == CADRE_OK &&
                        append_text(&out, "\n") == CADRE_OK &&
                        append_text(&out, user->defaults ? user->defaults : "") == CADRE_OK &&
                        append_renamed(&out, embedded, &names) == CADRE_OK;
    cadre_index_map_free(&names);
    if (linked) return out.items;
    free(out.items);
    return nullptr;
}

void cadre_user_wgsl_cite(const cadre_user_wgsl *user) {
    const char *message = cadre_last_error();
    const char *place = nullptr;
    for (const char *at = message; !place && (at = strstr(at, " wgsl:")); at++) {
        if (isdigit((unsigned char)at[strlen(" wgsl:")])) place = at;
    }
    if (!place) return;
    char *rest = nullptr;
    const size_t line = strtoul(place + strlen(" wgsl:"), &rest, 10);
    const int before = (int)(place - message);
    if (line <= user->line_count) {
        cadre_error_set(cadre_last_status(), "%.*s %s:%zu%s", before, message, user->name, line,
                        rest);
    } else { // An unclosed bracket, or a function whose signature is not the one called.
        cadre_error_set(cadre_last_status(), "%.*s past the end of %s:%s", before, message,
                        user->name, rest + strspn(rest, ":0123456789"));
    }
}

cadre_user_wgsl *cadre_user_wgsl_create(const char *name, const char *text) {
    if (cadre_wgsl_check(name, &text) != CADRE_OK) return nullptr;
    cadre_user_wgsl *user = cadre_alloc(1, sizeof *user);
    if (!user) return nullptr;
    user->name = cadre_alloc_string(name);
    user->text = cadre_alloc_string(text);
    user->line_count = 1;
    for (; *text; text++) user->line_count += *text == '\n';
    if (user->name && user->text) return user;
    cadre_user_wgsl_release(user);
    return nullptr;
}

void cadre_user_wgsl_release(cadre_user_wgsl *user) {
    if (!user) return;
    cadre_program_cache_free(&user->programs);
    free(user->name);
    free(user->text);
    free(user);
}
