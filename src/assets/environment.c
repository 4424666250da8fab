#include "assets/environment.h"

#include "assets/image.h"
#include "assets/mip_chain.h"
#include "assets/upload.h"
#include "base/values.h"

#include <meshoptimizer.h>

enum { MAX_PANORAMA_SIDE = 4096 };

static const float largest_half = 65504;

typedef struct source {
    cadre_image image;
    float from_srgb[256];
} source;

// Infinity counts as the brightest that can be stored. Finite values are clamped only when they are
// stored, so that the smaller levels keep the energy of a very bright sun.
static float usable(float radiance) {
    if (radiance == INFINITY) return largest_half;
    return cadre_clamp(radiance, 0, 1e30f);
}

static cadre_vec3 radiance_at(const source *from, size_t texel) {
    if (from->image.format == CADRE_PIXEL_RGBA8) {
        const uint8_t *code = (const uint8_t *)from->image.pixels + 4 * texel;
        return (cadre_vec3){from->from_srgb[code[0]], from->from_srgb[code[1]],
                            from->from_srgb[code[2]]};
    }
    const float *value = (const float *)from->image.pixels + 4 * texel;
    return (cadre_vec3){usable(value[0]), usable(value[1]), usable(value[2])};
}

// Rows nearer a pole cover less of the sphere, and count for that much less.
static cadre_mip_taps rows_under(uint32_t y, uint32_t height) {
    cadre_mip_taps rows = cadre_mip_taps_under(y, height);
    float total = 0;
    for (uint32_t i = 0; i < rows.count; i++) {
        rows.weights[i] *= sinf(CADRE_PI * ((float)(rows.first + i) + 0.5f) / (float)height);
        total += rows.weights[i];
    }
    for (uint32_t i = 0; i < rows.count; i++) rows.weights[i] /= total;
    return rows;
}

static cadre_vec4 filter_texel(const source *from, cadre_mip_taps columns, cadre_mip_taps rows) {
    cadre_vec3 sum = {};
    for (size_t y = 0; y < rows.count; y++) {
        for (size_t x = 0; x < columns.count; x++) {
            const size_t texel = (rows.first + y) * from->image.width + columns.first + x;
            const float weight = rows.weights[y] * columns.weights[x];
            sum = cadre_vec3_add(sum, cadre_vec3_scale(radiance_at(from, texel), weight));
        }
    }
    return (cadre_vec4){sum.x, sum.y, sum.z, 1};
}

// Moves `level` on to the next smaller one, whose pixels replace those in `*owned`.
static cadre_status halve(source *level, void **owned) {
    const uint32_t width = cadre_mip_half(level->image.width);
    const uint32_t height = cadre_mip_half(level->image.height);
    cadre_vec4 *texels = cadre_alloc_uninitialized((size_t)width * height, sizeof *texels);
    if (!texels) return cadre_failure();
    for (uint32_t y = 0; y < height; y++) {
        const cadre_mip_taps rows = rows_under(y, level->image.height);
        for (uint32_t x = 0; x < width; x++) {
            texels[(size_t)y * width + x] =
                filter_texel(level, cadre_mip_taps_under(x, level->image.width), rows);
        }
    }
    free(*owned);
    *owned = texels;
    level->image = (cadre_image){width, height, CADRE_PIXEL_RGBA32F, texels};
    return CADRE_OK;
}

static uint16_t half_of(float value) {
    return meshopt_quantizeHalf(CADRE_MIN(value, largest_half));
}

static cadre_status write_level(cadre_assets *assets, const cadre_gpu_texture *panorama,
                                uint32_t mip_level, const source *level) {
    const size_t count = (size_t)level->image.width * level->image.height;
    uint16_t (*halves)[4] = cadre_alloc_uninitialized(count, sizeof *halves);
    if (!halves) return cadre_failure();
    const uint16_t one = half_of(1);
    for (size_t i = 0; i < count; i++) {
        const cadre_vec3 light = radiance_at(level, i);
        const uint16_t texel[4] = {half_of(light.x), half_of(light.y), half_of(light.z), one};
        memcpy(halves[i], texel, sizeof texel);
    }
    const cadre_status status =
        cadre_assets_write_texture(assets, panorama, 0, mip_level, sizeof *halves, halves);
    free(halves);
    return status;
}

static cadre_status fill_panorama(cadre_assets *assets, cadre_gpu_texture *panorama, source *level,
                                  void **owned) {
    const uint32_t limit = CADRE_MIN(MAX_PANORAMA_SIDE, assets->context->adapter.max_texture_size);
    while (CADRE_MAX(level->image.width, level->image.height) > limit)
        CADRE_TRY(halve(level, owned));
    const cadre_gpu_texture_desc desc = {
        .label = "environment",
        .format = WGPUTextureFormat_RGBA16Float,
        .usage =
            WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst,
        .width = level->image.width,
        .height = level->image.height,
        .mip_levels = cadre_mip_level_count(level->image.width, level->image.height),
    };
    CADRE_TRY(cadre_gpu_texture_ensure(assets->context, panorama, &desc));
    for (uint32_t i = 0; i < desc.mip_levels; i++) {
        if (i > 0) CADRE_TRY(halve(level, owned));
        CADRE_TRY(write_level(assets, panorama, i, level));
    }
    return CADRE_OK;
}

cadre_environment *cadre_environment_create(cadre_context *context, const cadre_image *image) {
    CADRE_REQUIRE_OR_NULL(context);
    if (cadre_image_check(image, __func__) != CADRE_OK) return nullptr;
    if (image->format != CADRE_PIXEL_RGBA8 && image->format != CADRE_PIXEL_RGBA32F) {
        cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT,
                        "%s: the image has one channel; it must be RGBA32F or RGBA8", __func__);
        return nullptr;
    }
    cadre_assets *assets = cadre_assets_of(context);
    cadre_environment *environment = assets ? cadre_alloc(1, sizeof *environment) : nullptr;
    if (!environment) return nullptr;
    environment->context = context;
    cadre_context_retain(context);

    source level = {.image = *image};
    for (int code = 0; code < 256; code++)
        level.from_srgb[code] = cadre_srgb_to_linear((float)code / 255);
    void *owned = nullptr;
    const cadre_status status = fill_panorama(assets, &environment->panorama, &level, &owned);
    free(owned);
    if (status == CADRE_OK) return environment;
    cadre_environment_release(environment);
    return nullptr;
}

cadre_environment *cadre_environment_load(cadre_context *context, const char *path) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(path);
    cadre_image image;
    if (cadre_image_load(path, &image) != CADRE_OK) return nullptr;
    cadre_environment *environment = cadre_environment_create(context, &image);
    cadre_image_free(&image);
    if (!environment) cadre_error_prefix("%s", path);
    return environment;
}

void cadre_environment_release(cadre_environment *environment) {
    if (!environment) return;
    cadre_context *context = environment->context;
    cadre_attachment_release(&environment->filtered);
    cadre_gpu_texture_release(&environment->panorama);
    free(environment);
    cadre_context_drop(context);
}
