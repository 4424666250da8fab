#include "gltf/json.h"

#include "base/memory.h"

#include <cadre/status.h>

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_WARNINGS = 50, MAX_LOCATION_DEPTH = 16 };

typedef struct line {
    char text[CADRE_ERROR_CAPACITY];
    size_t length;
} line;

__attribute__((format(printf, 2, 0))) static void append_list(line *out, const char *format,
                                                              va_list arguments) {
    vsnprintf(out->text + out->length, sizeof out->text - out->length, format, arguments);
    out->length = strlen(out->text);
}

CADRE_PRINTF(2) static void append(line *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(out, format, arguments);
    va_end(arguments);
}

// Writes, for instance, "meshes[2].primitives[0].indices: ".
static void append_location(line *out, const cadre_json *at) {
    const cadre_json *steps[MAX_LOCATION_DEPTH];
    size_t depth = 0;
    for (; at->parent && depth < MAX_LOCATION_DEPTH; at = at->parent) steps[depth++] = at;
    for (size_t i = depth; i-- > 0;) {
        if (steps[i]->key) {
            append(out, "%s%s%s", i + 1 < depth ? "." : "",
                   steps[i]->is_extension ? "extensions." : "", steps[i]->key);
        } else {
            append(out, "[%u]", steps[i]->index);
        }
    }
    if (depth) append(out, ": ");
}

void cadre_json_make_one_line(char *text) {
    for (unsigned char *c = (unsigned char *)text; *c; c++) {
        const bool is_c1 = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0; // U+0080 to U+009F.
        if (is_c1) c[1] = '?';
        if (is_c1 || *c < ' ' || *c == 0x7f) *c = '?';
    }
}

void cadre_json_fail(const cadre_json *at, cadre_status status, const char *format, ...) {
    if (!cadre_json_ok(at)) return;
    line message = {};
    append_location(&message, at);
    va_list arguments;
    va_start(arguments, format);
    append_list(&message, format, arguments);
    va_end(arguments);
    cadre_json_make_one_line(message.text);
    at->report->status = CADRE_FAIL(status, "%s", message.text);
}

void cadre_json_warn(const cadre_json *at, const char *format, ...) {
    cadre_json_report *report = at->report;
    if (!report->log || !cadre_json_ok(at) || report->warning_count > MAX_WARNINGS) return;
    line message = {};
    if (report->path) append(&message, "%s: ", report->path);
    if (report->warning_count++ == MAX_WARNINGS) {
        append(&message, "further warnings are left out");
    } else {
        append_location(&message, at);
        va_list arguments;
        va_start(arguments, format);
        append_list(&message, format, arguments);
        va_end(arguments);
    }
    cadre_json_make_one_line(message.text);
    report->log(CADRE_LOG_WARNING, message.text, report->log_user);
}

static cadre_json child(const cadre_json *parent, json_t *value, const char *key, uint32_t index) {
    return (cadre_json){.value = json_is_null(value) ? nullptr : value,
                        .parent = parent,
                        .key = key,
                        .index = index,
                        .report = parent->report};
}

// Empties a place that holds something of another type.
static cadre_json expect(cadre_json at, json_type type, const char *description) {
    if (at.value && json_typeof(at.value) != type) {
        cadre_json_fail(&at, CADRE_ERROR_MALFORMED, "must be %s", description);
        at.value = nullptr;
    }
    return at;
}

static bool is_present(const cadre_json *at) {
    return at->value || CADRE_JSON_MALFORMED(at, "is missing");
}

cadre_json cadre_json_member(const cadre_json *object, const char *key) {
    return child(object, json_object_get(object->value, key), key, 0);
}

cadre_json cadre_json_object(const cadre_json *object, const char *key) {
    return expect(cadre_json_member(object, key), JSON_OBJECT, "an object");
}

cadre_json cadre_json_array(const cadre_json *object, const char *key) {
    return expect(cadre_json_member(object, key), JSON_ARRAY, "an array");
}

cadre_json cadre_json_extension(const cadre_json *object, const char *name) {
    const json_t *extensions = json_object_get(object->value, "extensions");
    cadre_json at = child(object, json_object_get(extensions, name), name, 0);
    at.is_extension = true;
    return expect(at, JSON_OBJECT, "an object");
}

cadre_json cadre_json_item(const cadre_json *array, uint32_t index) {
    return child(array, json_array_get(array->value, index), nullptr, index);
}

cadre_json cadre_json_object_at(const cadre_json *array, uint32_t index) {
    return expect(cadre_json_item(array, index), JSON_OBJECT, "an object");
}

// The limit on the size of the JSON keeps this in range.
uint32_t cadre_json_count(const cadre_json *array) {
    return (uint32_t)json_array_size(array->value);
}

bool cadre_json_require(const cadre_json *object, const char *key) {
    const cadre_json at = cadre_json_member(object, key);
    return is_present(&at);
}

// The parser reads every number as a real, so 1 and 1.0 are the same.
static uint32_t as_whole(const cadre_json *at, uint32_t fallback) {
    if (!expect(*at, JSON_REAL, "a number").value) return fallback;
    const double number = json_real_value(at->value);
    if (number >= 0 && number < UINT32_MAX && number == floor(number)) return (uint32_t)number;
    cadre_json_fail(at, CADRE_ERROR_MALFORMED, "is %.15g, not a whole number from 0 to %u", number,
                    UINT32_MAX - 1);
    return fallback;
}

uint32_t cadre_json_whole(const cadre_json *object, const char *key, uint32_t fallback) {
    const cadre_json at = cadre_json_member(object, key);
    return as_whole(&at, fallback);
}

uint32_t cadre_json_as_index(const cadre_json *at, const cadre_json *list) {
    const uint32_t index = as_whole(at, CADRE_NONE);
    if (index == CADRE_NONE || index < cadre_json_count(list)) return index;
    cadre_json_fail(at, CADRE_ERROR_MALFORMED, "is %u, but \"%s\" has %u", index, list->key,
                    cadre_json_count(list));
    return CADRE_NONE;
}

uint32_t cadre_json_index(const cadre_json *object, const char *key, const cadre_json *list) {
    const cadre_json at = cadre_json_member(object, key);
    return cadre_json_as_index(&at, list);
}

uint32_t cadre_json_required_index(const cadre_json *object, const char *key,
                                   const cadre_json *list) {
    return cadre_json_require(object, key) ? cadre_json_index(object, key, list) : CADRE_NONE;
}

uint32_t cadre_json_index_at(const cadre_json *array, uint32_t index, const cadre_json *list) {
    const cadre_json at = cadre_json_item(array, index);
    return is_present(&at) ? cadre_json_as_index(&at, list) : CADRE_NONE;
}

float cadre_json_as_number(const cadre_json *at, float fallback) {
    if (!expect(*at, JSON_REAL, "a number").value) return fallback;
    return (float)fmax(-FLT_MAX, fmin(json_real_value(at->value), FLT_MAX));
}

float cadre_json_number(const cadre_json *object, const char *key, float fallback) {
    const cadre_json at = cadre_json_member(object, key);
    return cadre_json_as_number(&at, fallback);
}

void cadre_json_numbers(const cadre_json *object, const char *key, void *floats, uint32_t count) {
    const cadre_json array = cadre_json_array(object, key);
    if (!array.value) return;
    if (cadre_json_count(&array) < count) {
        cadre_json_fail(&array, CADRE_ERROR_MALFORMED, "has %u numbers, and needs %u",
                        cadre_json_count(&array), count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const cadre_json item = cadre_json_item(&array, i);
        const float number = is_present(&item) ? cadre_json_as_number(&item, 0) : 0;
        memcpy((char *)floats + i * sizeof number, &number, sizeof number);
    }
}

bool cadre_json_flag(const cadre_json *object, const char *key) {
    const cadre_json at = cadre_json_member(object, key);
    if (json_is_real(at.value)) return json_real_value(at.value) != 0;
    return !json_is_false(at.value) && expect(at, JSON_TRUE, "true or false").value;
}

const char *cadre_json_string(const cadre_json *object, const char *key, const char *fallback) {
    const cadre_json at = expect(cadre_json_member(object, key), JSON_STRING, "a string");
    return at.value ? json_string_value(at.value) : fallback;
}

uint32_t cadre_json_choice(const cadre_json *object, const char *key, const char *const *names,
                           uint32_t fallback) {
    const char *text = cadre_json_string(object, key, nullptr);
    if (!text) return fallback;
    line choices = {};
    for (uint32_t i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) return i;
    }
    for (uint32_t i = 0; names[i]; i++) append(&choices, "%s%s", i ? ", " : "", names[i]);
    const cadre_json at = cadre_json_member(object, key);
    cadre_json_fail(&at, CADRE_ERROR_MALFORMED, "is \"%.100s\", not one of %s", text, choices.text);
    return fallback;
}
