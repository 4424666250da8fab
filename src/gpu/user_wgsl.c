#include "gpu/user_wgsl.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define SHARED_PREFIX "user_"
#define OWN_PREFIX CADRE_WGSL_PREFIX "own_"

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

typedef struct name_sets {
    cadre_index_map declared, shared, used; // By the embedded text.
    cadre_index_map clashing;               // Only used there, and declared by the user.
} name_sets;

static bool are_equal(token a, token b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static bool is(token t, const char *text) { return are_equal(t, (token){text, strlen(text)}); }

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
            at += strcspn(at, "\n\v\f\r") - 1;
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

static bool is_followed_by(const scanner *s, char character) {
    return *skip_blanks(s->current.text + s->current.length) == character;
}

static bool at_declaration(const scanner *s) {
    if (s->depth != 0 || !is_word_byte(*s->current.text)) return false;
    const bool is_variable = is(s->previous, ">") && is_followed_by(s, '=');
    return is(s->previous, "fn") || is(s->previous, "struct") || is(s->previous, "const") ||
           is(s->previous, "alias") || is(s->previous, "override") || is_variable ||
           is_followed_by(s, ':');
}

// Members of structs and attributes have name spaces of their own.
static bool may_name_declaration(const scanner *s) {
    return is_word_byte(*s->current.text) && !is(s->previous, ".") && !is(s->previous, "@") &&
           !(s->in_struct && is_followed_by(s, ':'));
}

static bool find_declaration(const cadre_user_wgsl *user, token name, scanner *s) {
    for (*s = (scanner){.current.text = user->text}; advance(s);) {
        if (are_equal(s->current, name) && at_declaration(s)) return true;
    }
    return false;
}

bool cadre_user_wgsl_declares(const cadre_user_wgsl *user, const char *name) {
    return find_declaration(user, (token){name, strlen(name)}, &(scanner){});
}

static cadre_status append(text_buffer *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) CADRE_TRY(CADRE_ARRAY_PUSH(out, text[i]));
    return CADRE_OK;
}

static cadre_status append_text(text_buffer *out, const char *text) {
    return append(out, text, strlen(text));
}

static bool has(const cadre_index_map *set, token name) {
    return cadre_index_map_find(set, name.text, name.length) != CADRE_NONE;
}

static cadre_status include(cadre_index_map *set, token name) {
    return has(set, name) ? CADRE_OK : cadre_index_map_add(set, name.text, name.length, 0);
}

// The length of the name's SHARED_PREFIX, or 0.
static size_t shared_part(token name) {
    return strncmp(name.text, SHARED_PREFIX, strlen(SHARED_PREFIX)) == 0 ? strlen(SHARED_PREFIX)
                                                                         : 0;
}

static cadre_status find_names(const char *user, const char *embedded, name_sets *names) {
    for (scanner s = {.current.text = embedded}; advance(&s);) {
        if (!may_name_declaration(&s)) continue;
        const size_t prefix = shared_part(s.current);
        cadre_index_map *set = prefix               ? &names->shared
                               : at_declaration(&s) ? &names->declared
                                                    : &names->used;
        CADRE_TRY(include(set, (token){s.current.text + prefix, s.current.length - prefix}));
    }
    for (scanner s = {.current.text = user}; advance(&s);) {
        if (at_declaration(&s) && has(&names->used, s.current) &&
            !has(&names->declared, s.current) && !has(&names->shared, s.current)) {
            CADRE_TRY(include(&names->clashing, s.current));
        }
    }
    return CADRE_OK;
}

// Puts `prefix` before each of `names`, and for the embedded text takes off SHARED_PREFIX.
static cadre_status append_renamed(text_buffer *out, const char *text, const cadre_index_map *names,
                                   const char *prefix, bool is_embedded) {
    const char *copied = text;
    for (scanner s = {.current.text = text}; advance(&s);) {
        if (!may_name_declaration(&s)) continue;
        CADRE_TRY(append(out, copied, (size_t)(s.current.text - copied)));
        copied = s.current.text + (is_embedded ? shared_part(s.current) : 0);
        if (has(names, s.current)) CADRE_TRY(append_text(out, prefix));
    }
    return append_text(out, copied);
}

static cadre_status link_into(text_buffer *out, const cadre_user_wgsl *user, const char *embedded,
                              name_sets *names) {
    CADRE_TRY(find_names(user->text, embedded, names));
    CADRE_TRY(append_renamed(out, user->text, &names->clashing, OWN_PREFIX, false));
    CADRE_TRY(append_text(out, "\n"));
    CADRE_TRY(append_text(out, user->defaults ? user->defaults : ""));
    CADRE_TRY(append_renamed(out, embedded, &names->declared, CADRE_WGSL_PREFIX, true));
    return CADRE_ARRAY_PUSH(out, '\0');
}

char *cadre_user_wgsl_link(const cadre_user_wgsl *user, const char *embedded) {
    text_buffer out = {};
    name_sets names = {};
    const cadre_status status = link_into(&out, user, embedded, &names);
    cadre_index_map_free(&names.declared);
    cadre_index_map_free(&names.shared);
    cadre_index_map_free(&names.used);
    cadre_index_map_free(&names.clashing);
    if (status == CADRE_OK) return out.items;
    free(out.items);
    return nullptr;
}

static void restore_own_names(void) {
    for (const char *at = nullptr; (at = strstr(cadre_last_error(), OWN_PREFIX));) {
        cadre_error_set(cadre_last_status(), "%.*s%s", (int)(at - cadre_last_error()),
                        cadre_last_error(), at + strlen(OWN_PREFIX));
    }
}

// Gives the next type of a signature, in its short spelling. At the end its length is 0.
static token next_type(scanner *s) {
    while (advance(s) && !is(s->current, "{")) {
        if (!is_word_byte(*s->current.text) || is_followed_by(s, ':')) continue;
        if (is(s->previous, "<") && is(s->current, "f32")) return (token){"vec4f", 5};
        if (!is(s->current, "vec4")) return s->current;
    }
    return (token){"", 0};
}

static size_t line_at(const char *text, const char *end) {
    size_t line = 1;
    for (; text < end; text++) line += *text == '\n';
    return line;
}

// If the user declares the function with other types, makes that the error.
static bool blame_signature(const cadre_user_wgsl *user, const char *signature) {
    scanner wanted = {.current = {signature, strlen("fn")}};
    scanner given;
    advance(&wanted);
    if (!find_declaration(user, wanted.current, &given)) return false;
    const size_t line = line_at(user->text, given.current.text);
    for (token type = {.length = 1}; type.length;) {
        type = next_type(&wanted);
        if (are_equal(type, next_type(&given))) continue;
        cadre_error_set(cadre_last_status(), "%s:%zu: the function must be declared as `%s`",
                        user->name, line, signature);
        return true;
    }
    return false;
}

void cadre_user_wgsl_cite(const cadre_user_wgsl *user) {
    restore_own_names();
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
        return;
    }
    for (const char *const *signature = user->signatures; signature && *signature; signature++) {
        if (blame_signature(user, *signature)) return;
    }
    // An unclosed bracket, most likely.
    cadre_error_set(cadre_last_status(), "%.*s past the end of %s:%s", before, message, user->name,
                    rest + strspn(rest, ":0123456789"));
}

cadre_user_wgsl *cadre_user_wgsl_create(const char *name, const char *text) {
    if (cadre_wgsl_check(name, &text) != CADRE_OK) return nullptr;
    cadre_user_wgsl *user = cadre_alloc(1, sizeof *user);
    if (!user) return nullptr;
    user->name = cadre_alloc_string(name);
    user->text = cadre_alloc_string(text);
    user->line_count = line_at(text, text + strlen(text));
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
