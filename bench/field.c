#include "field.h"

#include <stdlib.h>

static float random_centred(uint32_t *seed) { return random_share(seed) - 0.5f; }

static field_object random_object(const field *f, uint32_t *seed) {
    const float clear_radius = 3;
    field_object o;
    do {
        o.position.x = random_centred(seed) * f->side;
        o.position.y = random_centred(seed) * f->side;
        o.position.z = random_centred(seed) * f->side;
    } while (cadre_vec3_dot(o.position, o.position) < clear_radius * clear_radius);
    o.rotation.x = random_centred(seed);
    o.rotation.y = random_centred(seed);
    o.rotation.z = random_centred(seed);
    o.rotation.w = random_centred(seed);
    o.rotation = cadre_quat_normalize(o.rotation);
    o.mesh = (uint32_t)(random_share(seed) * (float)f->variety);
    o.material = (uint32_t)(random_share(seed) * (float)f->variety);
    return o;
}

field field_generate(field_kind kind, uint32_t count) {
    field f = {
        .objects = allocate(count, sizeof(field_object)),
        .count = count,
        .side = 4 * cbrtf((float)count),
        .variety = kind == FIELD_MIXED ? 256 : 1,
        .move_stride = kind == FIELD_MIXED ? 10 : kind == FIELD_MOVING,
        .alpha = kind == FIELD_BLENDED ? 0.5f : 1,
    };
    uint32_t seed = 1;
    for (uint32_t i = 0; i < count; i++) f.objects[i] = random_object(&f, &seed);
    if (kind == FIELD_MIXED) {
        f.texels = allocate(f.variety, FIELD_TEXTURE_BYTES);
        for (size_t i = 0; i < (size_t)f.variety * FIELD_TEXTURE_BYTES; i++) {
            const uint8_t value = (uint8_t)(random_share(&seed) * 255);
            f.texels[i] = i % 4 == 3 ? 255 : value;
        }
    }
    return f;
}

void field_free(field *f) {
    free(f->objects);
    free(f->texels);
}

shape field_sphere(uint32_t number) { return shape_sphere(6 + number % 16, 8 + number / 16 % 16); }

shape field_shape(const field *f, uint32_t mesh) {
    return f->variety == 1 ? shape_cube() : field_sphere(mesh);
}
