/// Textures for materials, and environments for lighting.
#ifndef CADRE_TEXTURE_H
#define CADRE_TEXTURE_H

#include <cadre/context.h>
#include <cadre/image.h>

typedef struct cadre_texture cadre_texture;
typedef struct cadre_environment cadre_environment;

typedef enum cadre_color_space {
    CADRE_COLOR_SPACE_SRGB,   ///< Colours: base, emissive, specular and sheen colour maps.
    CADRE_COLOR_SPACE_LINEAR, ///< Data: normals, roughness, occlusion and the like.
} cadre_color_space;

/// Uploads an RGBA8 image with its mipmaps; `image` is not kept. One larger than the adapter allows
/// gives NULL. The caller owns the texture, and materials hold references of their own.
CADRE_API cadre_texture *cadre_texture_create(cadre_context *context, const cadre_image *image,
                                              cadre_color_space space);

/// As cadre_texture_create(), from a PNG, JPEG or WebP file, which is scaled down with a warning if
/// it is larger than the adapter allows.
CADRE_API cadre_texture *cadre_texture_load(cadre_context *context, const char *path,
                                            cadre_color_space space);

/// Replaces the pixels with those of an image of the same size, from the next submission on.
CADRE_API cadre_status cadre_texture_update(cadre_texture *texture, const cadre_image *image);

/// Makes a texture of the size of an off-screen RGBA8 target, for cadre_texture_copy_target() to
/// fill. Until then it is transparent black. The caller owns it, and `target` is not kept.
CADRE_API cadre_texture *cadre_texture_create_for_target(const cadre_target *target);

/// Copies `target` as it is at this point of the frame into such a texture, and rebuilds the
/// mipmaps, all on the GPU. What the frame draws after this shows the new picture.
CADRE_API cadre_status cadre_texture_copy_target(cadre_texture *texture, cadre_frame frame,
                                                 cadre_target *target);

CADRE_API void cadre_texture_release(cadre_texture *texture);

/// Makes surroundings from an equirectangular image, RGBA32F radiance or RGBA8 sRGB. Its top row is
/// +Y, its middle column faces +X, and +Z is a quarter to the right of that. The caller owns it.
CADRE_API cadre_environment *cadre_environment_create(cadre_context *context,
                                                      const cadre_image *image);

/// As cadre_environment_create(), from a file such as a Radiance .hdr.
CADRE_API cadre_environment *cadre_environment_load(cadre_context *context, const char *path);

CADRE_API void cadre_environment_release(cadre_environment *environment);

#endif
