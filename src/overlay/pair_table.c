// The names of the structures are those of the OpenType specification, "GPOS" and "Common Table
// Formats". Places are counted in bytes from the start of the table.
#include "overlay/pair_table.h"

enum {
    PAIR_ADJUSTMENT = 2, // Types of lookup.
    EXTENSION = 9,
    X_ADVANCE = 4, // A bit of a value format.
    KERN_TAG = 'k' << 24 | 'e' << 16 | 'r' << 8 | 'n',
    MAX_SUBTABLES = 1024, // Far above any real font's, to bound the time that a damaged one takes.
};

typedef struct cadre_pair_subtable {
    size_t at;
    uint32_t lookup;
} subtable;

static uint32_t read16(const cadre_pair_table *t, size_t at) {
    return at < t->size && t->size - at >= 2 ? (uint32_t)t->bytes[at] << 8 | t->bytes[at + 1] : 0;
}

static uint32_t read32(const cadre_pair_table *t, size_t at) {
    return read16(t, at) << 16 | read16(t, at + 2);
}

// Where the offset in a field of the structure at `at` leads.
static size_t follow(const cadre_pair_table *t, size_t at, size_t field) {
    return at + read16(t, at + field);
}

// Finds the last of the records, which follow their count and start with a glyph, whose glyph is at
// most `glyph`. Returns 0 if there is none.
static size_t search(const cadre_pair_table *t, size_t count_at, size_t stride, uint32_t glyph) {
    size_t low = 0;
    size_t high = read16(t, count_at);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (read16(t, count_at + 2 + middle * stride) <= glyph) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? count_at + 2 + (low - 1) * stride : 0;
}

// The record of start, end and value that holds `glyph`, or 0.
static size_t find_range(const cadre_pair_table *t, size_t at, uint32_t glyph) {
    const size_t range = search(t, at + 2, 6, glyph);
    return range && glyph <= read16(t, range + 2) ? range : 0;
}

static uint32_t coverage_index(const cadre_pair_table *t, size_t at, uint32_t glyph) {
    if (read16(t, at) == 1) {
        const size_t found = search(t, at + 2, 2, glyph);
        return found && read16(t, found) == glyph ? (uint32_t)(found - at - 4) / 2 : CADRE_NONE;
    }
    const size_t range = find_range(t, at, glyph);
    return range ? read16(t, range + 4) + glyph - read16(t, range) : CADRE_NONE;
}

static size_t class_of(const cadre_pair_table *t, size_t at, uint32_t glyph) {
    if (read16(t, at) == 1) {
        const size_t index = glyph - read16(t, at + 2);
        return index < read16(t, at + 4) ? read16(t, at + 6 + 2 * index) : 0;
    }
    const size_t range = find_range(t, at, glyph);
    return range ? read16(t, range + 4) : 0;
}

static size_t value_size(uint32_t format) { return 2 * (size_t)__builtin_popcount(format & 255); }

// The place of the value record for the pair in a PairPos subtable, or 0.
static size_t find_value(const cadre_pair_table *t, size_t at, uint32_t left, uint32_t right) {
    const size_t index = coverage_index(t, follow(t, at, 2), left);
    if (index == CADRE_NONE) return 0;
    const size_t size = value_size(read16(t, at + 4)) + value_size(read16(t, at + 6));
    if (read16(t, at) == 1) {
        if (index >= read16(t, at + 8)) return 0;
        const size_t record = search(t, follow(t, at, 10 + 2 * index), 2 + size, right);
        return record && read16(t, record) == right ? record + 2 : 0;
    }
    const size_t row = class_of(t, follow(t, at, 8), left);
    const size_t column = class_of(t, follow(t, at, 10), right);
    const size_t columns = read16(t, at + 14);
    if (row >= read16(t, at + 12) || column >= columns) return 0;
    return at + 16 + (row * columns + column) * size;
}

int32_t cadre_pair_table_kerning(const cadre_pair_table *table, uint16_t left, uint16_t right) {
    int32_t sum = 0;
    uint32_t applied = CADRE_NONE; // Of a lookup, only the first subtable that has the pair counts.
    for (size_t i = 0; i < table->subtables.count; i++) {
        const subtable s = table->subtables.items[i];
        const size_t value = s.lookup == applied ? 0 : find_value(table, s.at, left, right);
        if (!value) continue;
        applied = s.lookup;
        const uint32_t format = read16(table, s.at + 4);
        if (format & X_ADVANCE)
            sum += (int16_t)read16(table, value + value_size(format & (X_ADVANCE - 1)));
    }
    return sum;
}

static cadre_status add_lookup(cadre_pair_table *t, uint32_t index) {
    for (size_t i = 0; i < t->subtables.count; i++)
        if (t->subtables.items[i].lookup == index) return CADRE_OK;
    const size_t list = follow(t, 0, 8);
    if (index >= read16(t, list)) return CADRE_OK;
    const size_t lookup = follow(t, list, 2 + 2 * (size_t)index);
    const size_t count = CADRE_MIN(read16(t, lookup + 4), MAX_SUBTABLES - t->subtables.count);
    for (size_t i = 0; i < count; i++) {
        size_t at = follow(t, lookup, 6 + 2 * i);
        uint32_t type = read16(t, lookup);
        if (type == EXTENSION) {
            type = read16(t, at + 2);
            at += read32(t, at + 4);
        }
        if (type == PAIR_ADJUSTMENT)
            CADRE_TRY(CADRE_ARRAY_PUSH(&t->subtables, (subtable){at, index}));
    }
    return CADRE_OK;
}

// Text has no stated script, so the `kern` features of all scripts count, each lookup once.
cadre_status cadre_pair_table_open(cadre_pair_table *table, uint8_t *bytes, size_t size) {
    *table = (cadre_pair_table){.size = size};
    table->bytes = bytes;
    const size_t list = follow(table, 0, 6);
    size_t budget = (size_t)16 * MAX_SUBTABLES;
    for (size_t i = 0; i < read16(table, list); i++) {
        if (read32(table, list + 2 + 6 * i) != KERN_TAG) continue;
        const size_t feature = follow(table, list, 6 + 6 * i);
        for (size_t k = 0; k < read16(table, feature + 2) && budget > 0; k++, budget--)
            CADRE_TRY(add_lookup(table, read16(table, feature + 4 + 2 * k)));
    }
    return CADRE_OK;
}

void cadre_pair_table_free(cadre_pair_table *table) {
    free(table->bytes);
    free(table->subtables.items);
}
