// Finding a model's things by name or index, and saying what there is when that fails.
#include "gltf/json.h"
#include "gltf/model_outline.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LISTED = 20, MAX_SHOWN_BYTES = 48 };

typedef struct shown_name {
    char text[MAX_SHOWN_BYTES + sizeof "..."];
} shown_name;

cadre_choice cadre_by_name(const char *name) { return (cadre_choice){.name = name}; }

cadre_choice cadre_by_index(uint32_t index) {
    return (cadre_choice){.index = index, .by_index = true};
}

// Cuts a name short between two UTF-8 characters, and keeps it on one line.
static shown_name show(const char *name) {
    size_t length = strnlen(name, MAX_SHOWN_BYTES);
    while (length && ((unsigned char)name[length] & 0xc0) == 0x80) length--;
    shown_name shown;
    snprintf(shown.text, sizeof shown.text, "%.*s%s", (int)length, name, name[length] ? "..." : "");
    cadre_json_make_one_line(shown.text);
    return shown;
}

static cadre_status refuse(cadre_names names, cadre_choice choice, const char *kind) {
    char list[(MAX_LISTED + 1) * (sizeof(shown_name) + 16)] = "none";
    size_t length = 0;
    for (uint32_t i = 0; i < CADRE_MIN(names.count, MAX_LISTED); i++) {
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%u \"%s\"",
                                   i ? ", " : "", i, show(names.names[i]).text);
    }
    if (names.count > MAX_LISTED) {
        snprintf(list + length, sizeof list - length, " and %u more", names.count - MAX_LISTED);
    }
    if (choice.name && !choice.by_index) {
        return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "the model has no %s \"%s\"; it has %s", kind,
                          show(choice.name).text, list);
    }
    return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "the model has no %s %u; it has %s", kind,
                      choice.index, list);
}

static uint32_t find_name(cadre_names names, const char *name) {
    for (uint32_t i = 0; i < names.count; i++) {
        if (strcmp(names.names[i], name) == 0) return i;
    }
    const size_t digits = strspn(name, "0123456789");
    const bool is_number = digits >= 1 && digits <= 9 && !name[digits];
    return is_number ? (uint32_t)strtoul(name, nullptr, 10) : CADRE_NONE;
}

cadre_status cadre_choose(cadre_names names, cadre_choice choice, uint32_t fallback,
                          const char *kind, uint32_t *index) {
    if (choice.name && !choice.by_index) {
        *index = find_name(names, choice.name);
    } else if (choice.by_index || choice.index) {
        *index = choice.index;
    } else {
        *index = fallback;
        if (fallback == CADRE_NONE) return CADRE_OK;
    }
    return *index < names.count ? CADRE_OK : refuse(names, choice, kind);
}
