// Kerning from an OpenType GPOS table. Most fonts keep it nowhere else, and FreeType reads only the
// older `kern` table.
#ifndef CADRE_OVERLAY_PAIR_TABLE_H
#define CADRE_OVERLAY_PAIR_TABLE_H

#include "base/memory.h"

// Zeroed, it kerns nothing.
typedef struct cadre_pair_table {
    uint8_t *bytes;
    size_t size;
    CADRE_ARRAY(struct cadre_pair_subtable) subtables;
} cadre_pair_table;

// Takes over `bytes`, even if it fails. What is damaged in them kerns nothing or wrongly, and is
// never read past.
cadre_status cadre_pair_table_open(cadre_pair_table *table, uint8_t *bytes, size_t size);
void cadre_pair_table_free(cadre_pair_table *table);

// What to add to the advance of `left`, in the font's units.
int32_t cadre_pair_table_kerning(const cadre_pair_table *table, uint16_t left, uint16_t right);

#endif
