#include "assets/mip_chain.h"

#include "assets/image.h"

#include <cadre/math.h>

// 14 bits of linear light keep the darkest sRGB codes five steps apart.
enum { LINEAR_MAX = (1 << 14) - 1 };

// Colour goes through these tables to be averaged; alpha is averaged as it is.
typedef struct transfer {
    uint16_t to_linear[256];
    uint8_t from_linear[LINEAR_MAX + 1];
} transfer;

static float linear_of(cadre_color_space space, float code) {
    const float value = code / 255;
    return LINEAR_MAX * (space == CADRE_COLOR_SPACE_SRGB ? cadre_srgb_to_linear(value) : value);
}

static void fill_transfer(transfer *tables, cadre_color_space space) {
    uint32_t linear = 0;
    for (int code = 0; code < 256; code++) {
        tables->to_linear[code] = (uint16_t)lrintf(linear_of(space, (float)code));
        const uint32_t last =
            code < 255 ? (uint32_t)linear_of(space, (float)code + 0.5f) : LINEAR_MAX;
        for (; linear <= last; linear++) tables->from_linear[linear] = (uint8_t)code;
    }
}

static uint8_t mean_of_four(const uint8_t *upper, const uint8_t *lower) {
    return (uint8_t)((upper[0] + upper[4] + lower[0] + lower[4] + 2) >> 2);
}

static void halve_data_rows(const uint8_t *restrict upper, const uint8_t *restrict lower,
                            uint8_t *restrict row, size_t width) {
    for (size_t x = 0; x < width; x++) {
        for (size_t c = 0; c < 4; c++)
            row[4 * x + c] = mean_of_four(upper + 8 * x + c, lower + 8 * x + c);
    }
}

static void halve_color_rows(const uint8_t *restrict upper, const uint8_t *restrict lower,
                             uint8_t *restrict row, size_t width, const transfer *tables) {
    const uint16_t *linear = tables->to_linear;
    for (size_t x = 0; x < width; x++, upper += 8, lower += 8, row += 4) {
        for (int c = 0; c < 3; c++) {
            const int sum =
                linear[upper[c]] + linear[upper[c + 4]] + linear[lower[c]] + linear[lower[c + 4]];
            row[c] = tables->from_linear[(sum + 2) >> 2];
        }
        row[3] = mean_of_four(upper + 3, lower + 3);
    }
}

static void filter_texel(const cadre_image *source, cadre_mip_taps columns, cadre_mip_taps rows,
                         const transfer *tables, uint8_t *texel) {
    float sums[4] = {0.5f, 0.5f, 0.5f, 0.5f}; // To round.
    for (size_t y = 0; y < rows.count; y++) {
        const uint8_t *tap = (const uint8_t *)source->pixels +
                             4 * ((rows.first + y) * source->width + columns.first);
        for (size_t x = 0; x < columns.count; x++, tap += 4) {
            const float weight = rows.weights[y] * columns.weights[x];
            for (int c = 0; c < 3; c++) sums[c] += weight * (float)tables->to_linear[tap[c]];
            sums[3] += weight * (float)tap[3];
        }
    }
    for (int c = 0; c < 3; c++) texel[c] = tables->from_linear[(int)sums[c]];
    texel[3] = (uint8_t)sums[3];
}

static void halve(const cadre_image *source, const cadre_image *level, cadre_color_space space,
                  const transfer *tables) {
    const size_t pitch = (size_t)source->width * 4;
    for (uint32_t y = 0; y < level->height; y++) {
        const cadre_mip_taps rows = cadre_mip_taps_under(y, source->height);
        const uint8_t *upper = (const uint8_t *)source->pixels + rows.first * pitch;
        uint8_t *row = (uint8_t *)level->pixels + (size_t)y * level->width * 4;
        if (source->width % 2 || source->height % 2) {
            for (uint32_t x = 0; x < level->width; x++, row += 4)
                filter_texel(source, cadre_mip_taps_under(x, source->width), rows, tables, row);
        } else if (space == CADRE_COLOR_SPACE_SRGB) {
            halve_color_rows(upper, upper + pitch, row, level->width, tables);
        } else {
            halve_data_rows(upper, upper + pitch, row, level->width);
        }
    }
}

uint32_t cadre_mip_level_count(uint32_t width, uint32_t height) {
    return 32 - (uint32_t)__builtin_clz(width | height | 1);
}

static cadre_status check_source(const cadre_image *image, cadre_color_space space) {
    if (space != CADRE_COLOR_SPACE_SRGB && space != CADRE_COLOR_SPACE_LINEAR) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "a texture's colour space is CADRE_COLOR_SPACE_SRGB or "
                          "CADRE_COLOR_SPACE_LINEAR, not %d",
                          (int)space);
    }
    if (image->format == CADRE_PIXEL_RGBA8) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                      "a texture takes an RGBA8 image, such as a PNG, JPEG or WebP file holds");
}

cadre_status cadre_mip_chain_build(const cadre_image *image, cadre_color_space space,
                                   uint32_t max_size, cadre_mip_chain *chain) {
    CADRE_TRY(check_source(image, space));
    const uint32_t count = cadre_mip_level_count(image->width, image->height);
    cadre_image levels[CADRE_MAX_MIP_LEVELS] = {};
    levels[0] = *image;
    size_t size = 0;
    for (uint32_t i = 1; i < count; i++) {
        levels[i].width = cadre_mip_half(levels[i - 1].width);
        levels[i].height = cadre_mip_half(levels[i - 1].height);
        size += cadre_image_size_bytes(&levels[i]);
    }
    uint8_t *block = cadre_alloc_uninitialized(size, 1);
    if (!block) return cadre_failure();
    *chain = (cadre_mip_chain){.space = space,
                               .source_width = image->width,
                               .source_height = image->height,
                               .blocks = {block}};
    transfer tables;
    if (count > 1) fill_transfer(&tables, space);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) {
            levels[i].pixels = block;
            block += cadre_image_size_bytes(&levels[i]);
            halve(&levels[i - 1], &levels[i], space, &tables);
        }
        if (CADRE_MAX(levels[i].width, levels[i].height) <= max_size || i == count - 1)
            chain->levels[chain->level_count++] = levels[i];
    }
    return CADRE_OK;
}

cadre_status cadre_mip_chain_decode(const void *bytes, size_t size, cadre_color_space space,
                                    uint32_t max_size, cadre_mip_chain *chain) {
    cadre_image header, image;
    CADRE_TRY(cadre_image_probe(bytes, size, &header));
    CADRE_TRY(check_source(&header, space));
    CADRE_TRY(cadre_image_parse(bytes, size, &image));
    const cadre_status status = cadre_mip_chain_build(&image, space, max_size, chain);
    if (status == CADRE_OK && chain->levels[0].pixels == image.pixels) {
        chain->blocks[1] = image.pixels;
    } else {
        cadre_image_free(&image);
    }
    return status;
}

void cadre_mip_chain_free(cadre_mip_chain *chain) {
    for (size_t i = 0; i < CADRE_COUNT_OF(chain->blocks); i++) free(chain->blocks[i]);
    *chain = (cadre_mip_chain){};
}
