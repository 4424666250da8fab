// Small models that between them use every part of glTF that Cadre reads.
#ifndef TESTS_GLTF_SAMPLES_H
#define TESTS_GLTF_SAMPLES_H

#include "support/gltf_builder.h"

enum {
    SAMPLE_PLAIN,
    SAMPLE_LAYOUTS,
    SAMPLE_MATERIALS,
    SAMPLE_SCENES,
    SAMPLE_CHARACTER,
    SAMPLE_MESHOPT,
    SAMPLE_DRACO,
    SAMPLE_COUNT,
};

// Each is a valid file in which every accessor, view and index is in use.
gltf *make_sample(int index);

// The square from (0, 0, 0) to (1, 1, 0), facing +Z. Accessor 0 has the corners, counter-clockwise
// from the origin; 1 the six indices; 2 texture coordinates that stand an image upright; 3 normals.
gltf *start_square(void);

#define SQUARE "'indices': 1, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 2, 'NORMAL': 3}"

// Shows the same square as Draco's encoder packs it, with each UV equal to the position. Its data
// is view 0.
gltf *make_draco_square(void);

// Shows a primitive of that mode, whose positions are attribute 0 of a Draco stream.
gltf *make_draco(int mode, const void *stream, size_t size);

// Adds a view that EXT_meshopt_compression fills with `items`, and returns its index.
int add_meshopt_view(gltf *model, const char *mode, const char *filter, const void *items,
                     size_t count, size_t stride);

// Adds a lossless WebP image of one RGBA8 pixel, and returns its index.
int add_webp_image(gltf *model, const uint8_t pixel[4]);

#endif
