// A field of objects round a turning camera: the scene that Cadre and its peers all draw.
#ifndef BENCH_FIELD_H
#define BENCH_FIELD_H

#include "shapes.h"

typedef enum field_kind {
    FIELD_STATIC,
    FIELD_MOVING,
    FIELD_MIXED,
    FIELD_BLENDED,
} field_kind;

#define FIELD_FOV_DEGREES 60.0f
#define FIELD_NEAR 0.1f
#define FIELD_FAR 2000.0f
#define FIELD_SUN ((cadre_vec3){0.4f, 0.8f, 0.45f})
#define FIELD_AMBIENT 0.2f

// What moves goes up by this on even frames and down on odd ones, so that renderers that draw
// different numbers of frames still end with the same picture.
#define FIELD_STEP 0.001f

enum { FIELD_TEXTURE_SIDE = 64, FIELD_TEXTURE_BYTES = FIELD_TEXTURE_SIDE * FIELD_TEXTURE_SIDE * 4 };

typedef struct field_object {
    cadre_vec3 position;
    cadre_quat rotation;
    uint32_t mesh, material;
} field_object;

typedef struct field {
    field_object *objects;
    uint32_t count;
    float side;           // Of the cube that they fill.
    uint32_t variety;     // The number of meshes, and of materials.
    uint32_t move_stride; // Objects whose number is a multiple of this move; 0 means none.
    float alpha;
    uint8_t *texels; // A texture for each material, or NULL.
} field;

field field_generate(field_kind kind, uint32_t count);
void field_free(field *f);

shape field_shape(const field *f, uint32_t mesh);
shape field_sphere(uint32_t number);

#endif
