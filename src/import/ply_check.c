// Walks a PLY file by its header, reading no value but the lengths of lists.
#include "base/memory.h"
#include "import/format.h"
#include "import/text.h"

enum { MAX_PROPERTIES = 256 }; // Of one element.

typedef struct property {
    uint8_t length_bytes; // 0 unless it is a list.
    uint8_t value_bytes;
} property;

typedef struct element {
    cadre_import_span name;
    uint64_t count;
    property properties[MAX_PROPERTIES];
    uint32_t property_count;
} element;

typedef struct body {
    cadre_import_span rest;
    bool is_text, is_big_endian;
} body;

// 0 if it is no type.
static uint8_t size_of_type(cadre_import_span name) {
    static const char *const names[][6] = {{"char", "uchar", "int8", "uint8"},
                                           {"short", "ushort", "int16", "uint16"},
                                           {"int", "uint", "int32", "uint32", "float", "float32"},
                                           {"double", "float64", "double64"}};
    for (size_t size = 0; size < CADRE_COUNT_OF(names); size++) {
        for (size_t i = 0; i < CADRE_COUNT_OF(names[0]) && names[size][i]; i++) {
            if (cadre_text_is(name, names[size][i])) return (uint8_t)(1 << size);
        }
    }
    return 0;
}

// Anything but a 32-bit number gives more than a file can hold.
static uint64_t whole_number(cadre_import_span word) {
    uint64_t value = 0;
    for (size_t i = 0; i < word.size; i++) {
        const uint8_t digit = word.bytes[i] - '0';
        if (digit > 9 || value > UINT32_MAX) return UINT32_MAX;
        value = value * 10 + digit;
    }
    return word.size ? value : UINT32_MAX;
}

static cadre_status add_property(element *e, cadre_import_span line) {
    cadre_import_span type = cadre_text_word(&line);
    const bool is_list = cadre_text_is(type, "list");
    const uint8_t length_bytes = is_list ? size_of_type(cadre_text_word(&line)) : 0;
    if (is_list) type = cadre_text_word(&line);
    const property found = {length_bytes, size_of_type(type)};
    if (!found.value_bytes || (is_list && !length_bytes))
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "a property has a type that PLY does not define");
    if (e->property_count == MAX_PROPERTIES)
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "an element has over %d properties", MAX_PROPERTIES);
    e->properties[e->property_count++] = found;
    return CADRE_OK;
}

static bool pass_text_row(const element *e, body *b) {
    cadre_import_span line = {};
    while (!line.size && b->rest.size) line = cadre_text_line(&b->rest);
    for (uint32_t i = 0; i < e->property_count; i++) {
        uint64_t count = e->properties[i].length_bytes ? whole_number(cadre_text_word(&line)) : 1;
        for (; count; count--) {
            if (!cadre_text_word(&line).size) return false;
        }
    }
    return true;
}

static bool pass_binary_row(const element *e, body *b) {
    for (const property *p = e->properties; p < e->properties + e->property_count; p++) {
        if (b->rest.size < p->length_bytes) return false;
        uint64_t count = !p->length_bytes;
        for (size_t i = 0; i < p->length_bytes; i++)
            count = count << 8 | b->rest.bytes[b->is_big_endian ? i : p->length_bytes - 1 - i];
        if (count > (b->rest.size - p->length_bytes) / p->value_bytes) return false;
        b->rest = cadre_text_after(b->rest, p->length_bytes + count * p->value_bytes);
    }
    return true;
}

static cadre_status pass_element(const element *e, body *b) {
    for (uint64_t row = 0; row < e->count && e->property_count; row++) {
        if (b->is_text ? pass_text_row(e, b) : pass_binary_row(e, b)) continue;
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "it is cut short at %.*s %zu of %zu",
                          (int)CADRE_MIN(e->name.size, 32), (const char *)e->name.bytes,
                          (size_t)row + 1, (size_t)e->count);
    }
    return CADRE_OK;
}

cadre_status cadre_ply_check(cadre_import_span file) {
    body b = {.rest = file};
    while (!cadre_text_is(cadre_text_line(&b.rest), "end_header")) {
        if (!b.rest.size) return CADRE_FAIL(CADRE_ERROR_MALFORMED, "it has no \"end_header\" line");
    }
    element e = {};
    for (cadre_import_span header = {file.bytes, file.size - b.rest.size}; header.size;) {
        cadre_import_span line = cadre_text_line(&header);
        const cadre_import_span keyword = cadre_text_word(&line);
        if (cadre_text_is(keyword, "format")) {
            b.is_text = cadre_text_starts(line, "ascii");
            b.is_big_endian = cadre_text_starts(line, "binary_big");
        } else if (cadre_text_is(keyword, "element")) {
            CADRE_TRY(pass_element(&e, &b));
            e = (element){.name = cadre_text_word(&line)};
            e.count = whole_number(cadre_text_word(&line));
        } else if (cadre_text_is(keyword, "property")) {
            CADRE_TRY(add_property(&e, line));
        }
    }
    return pass_element(&e, &b);
}
