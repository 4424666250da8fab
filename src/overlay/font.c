#include "overlay/font.h"

#include "base/file.h"
#include "overlay/built_in_font.h"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

enum { MAX_FILE_BYTES = 256 << 20, MAX_GLYPH_PIXELS = 4000 };

static cadre_status refuse(const cadre_font *font, FT_Error error, const char *fault) {
    if (error == FT_Err_Out_Of_Memory)
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_MEMORY, "%s: out of memory", font->name);
    return CADRE_FAIL(CADRE_ERROR_MALFORMED, "%s: %s (FreeType error %d)", font->name, fault,
                      error);
}

static cadre_status read_pair_table(cadre_font *font) {
    FT_ULong size = 0;
    if (FT_HAS_KERNING(font->face) || FT_Load_Sfnt_Table(font->face, TTAG_GPOS, 0, nullptr, &size))
        return CADRE_OK;
    uint8_t *bytes = cadre_alloc(size, 1);
    if (!bytes) return cadre_failure();
    if (FT_Load_Sfnt_Table(font->face, TTAG_GPOS, 0, bytes, &size)) size = 0;
    return cadre_pair_table_open(&font->pair_table, bytes, size);
}

static cadre_status open_face(cadre_font *font, const uint8_t *bytes, size_t size) {
    FT_Error error = FT_Init_FreeType(&font->library);
    if (error) return refuse(font, error, "FreeType did not start");
    error = FT_New_Memory_Face(font->library, bytes, (FT_Long)size, 0, &font->face);
    if (error) return refuse(font, error, "it is not a font, or is damaged");

    const FT_FaceRec *face = font->face;
    if (!FT_IS_SCALABLE(face) || face->units_per_EM == 0) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "%s: the font has no outlines; it is a bitmap font, or is cut short",
                          font->name);
    }
    if (FT_Select_Charmap(font->face, FT_ENCODING_UNICODE) != 0) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "%s: the font has no map of Unicode characters",
                          font->name);
    }
    font->ems_per_unit = 1.0f / (float)face->units_per_EM;
    const bool has_metrics = face->height > 0 && face->ascender > 0;
    font->ascent = has_metrics ? (float)face->ascender * font->ems_per_unit : 0.95f;
    font->line_height = has_metrics ? (float)face->height * font->ems_per_unit : 1.2f;
    return read_pair_table(font);
}

// Takes over `owned_bytes`, which is NULL if `bytes` outlive the font anyway.
static cadre_font *create(const char *name, const uint8_t *bytes, size_t size, void *owned_bytes) {
    cadre_font *font = cadre_alloc(1, sizeof *font);
    if (!font) {
        free(owned_bytes);
        return nullptr;
    }
    font->references = 1;
    font->owned_bytes = owned_bytes;
    font->name = cadre_alloc_string(name);
    if (font->name && open_face(font, bytes, size) == CADRE_OK) return font;
    cadre_font_release(font);
    return nullptr;
}

cadre_font *cadre_font_create_built_in(void) {
    return create("the built-in font", cadre_built_in_font, cadre_built_in_font_size, nullptr);
}

cadre_font *cadre_font_load(const char *path) {
    CADRE_REQUIRE_OR_NULL(path);
    cadre_bytes file;
    if (cadre_file_read(path, MAX_FILE_BYTES, &file) != CADRE_OK) return nullptr;
    return create(path, file.data, file.size, file.data);
}

cadre_font *cadre_font_parse(const void *bytes, size_t size) {
    CADRE_REQUIRE_OR_NULL(bytes);
    if (size > MAX_FILE_BYTES) {
        cadre_error_set(CADRE_ERROR_LIMIT, "%s: the font has %zu bytes, and the limit is %d",
                        __func__, size, MAX_FILE_BYTES);
        return nullptr;
    }
    uint8_t *copy = cadre_alloc_copy(bytes, size, 1);
    return copy ? create("the font in memory", copy, size, copy) : nullptr;
}

void cadre_font_release(cadre_font *font) {
    if (!font || --font->references > 0) return;
    if (font->library) FT_Done_FreeType(font->library); // The face goes with it.
    cadre_pair_table_free(&font->pair_table);
    free(font->owned_bytes);
    free(font->name);
    free(font);
}

uint16_t cadre_font_glyph(const cadre_font *font, uint32_t character) {
    const FT_UInt glyph = FT_Get_Char_Index(font->face, character);
    return glyph <= UINT16_MAX ? (uint16_t)glyph : 0;
}

float cadre_font_advance(const cadre_font *font, uint16_t glyph) {
    FT_Fixed units = 0;
    if (FT_Get_Advance(font->face, glyph, FT_LOAD_NO_SCALE, &units) != 0) return 0;
    return (float)units * font->ems_per_unit;
}

float cadre_font_look_up_kerning(const cadre_font *font, uint16_t left, uint16_t right) {
    FT_Vector units = {cadre_pair_table_kerning(&font->pair_table, left, right), 0};
    if (FT_HAS_KERNING(font->face))
        FT_Get_Kerning(font->face, left, right, FT_KERNING_UNSCALED, &units);
    return (float)units.x * font->ems_per_unit;
}

static cadre_status load_outline(cadre_font *font, uint16_t glyph, uint32_t size) {
    FT_Error error = size == font->size_set ? 0 : FT_Set_Char_Size(font->face, 0, size, 72, 72);
    font->size_set = error ? 0 : size;
    // Light hinting fits heights to pixels and leaves widths alone, so text measures the same at
    // any scale. It also runs none of the font's own bytecode.
    const FT_Int32 flags = FT_LOAD_TARGET_LIGHT | FT_LOAD_FORCE_AUTOHINT | FT_LOAD_NO_BITMAP;
    if (!error) error = FT_Load_Glyph(font->face, glyph, flags);
    if (!error && font->face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        error = FT_Err_Invalid_Glyph_Format;
    return error ? refuse(font, error, "the outline of a glyph is damaged") : CADRE_OK;
}

cadre_status cadre_font_render(cadre_font *font, uint16_t glyph, uint32_t size, uint32_t shift,
                               cadre_glyph_picture *picture) {
    CADRE_TRY(load_outline(font, glyph, size));
    FT_GlyphSlot slot = font->face->glyph;
    FT_Outline_Translate(&slot->outline, shift, 0);
    FT_BBox box;
    FT_Outline_Get_CBox(&slot->outline, &box);
    const long pixels = CADRE_MAX(box.xMax - box.xMin, box.yMax - box.yMin) / 64;
    if (pixels > MAX_GLYPH_PIXELS) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "%s: a glyph is %ld pixels across, and the limit is %d", font->name,
                          pixels, MAX_GLYPH_PIXELS);
    }
    const FT_Error error = FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL);
    if (error) return refuse(font, error, "a glyph cannot be drawn");
    *picture = (cadre_glyph_picture){.rows = slot->bitmap.buffer,
                                     .width = slot->bitmap.width,
                                     .height = slot->bitmap.rows,
                                     .pitch = (uint32_t)slot->bitmap.pitch,
                                     .left = slot->bitmap_left,
                                     .top = slot->bitmap_top};
    return CADRE_OK;
}
