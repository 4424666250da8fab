#include "field.h"

#include "world.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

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

static void write_shape(const shape *s, FILE *file) {
    fwrite((uint32_t[]){s->vertex_count, s->index_count}, sizeof(uint32_t), 2, file);
    fwrite(s->positions, sizeof *s->positions, s->vertex_count, file);
    fwrite(s->normals, sizeof *s->normals, s->vertex_count, file);
    fwrite(s->uvs, sizeof *s->uvs, s->vertex_count, file);
    fwrite(s->indices, sizeof *s->indices, s->index_count, file);
}

void field_export(const bench_job *job) {
    const options *o = job->options;
    if (job->workload->script != &field_script) {
        quit(2, "--export takes static, moving, mixed or blended, not %s", job->workload->name);
    }
    FILE *file = fopen(o->export_path, "wb");
    if (!file) quit(1, "%s: %s", o->export_path, strerror(errno));
    field f = field_generate((field_kind)job->workload->variant, job->count);
    const uint32_t integers[] = {o->width,
                                 o->height,
                                 o->frames,
                                 f.count,
                                 f.variety,
                                 f.move_stride,
                                 f.texels ? FIELD_TEXTURE_SIDE : 0};
    const float floats[] = {(float)o->seconds, FIELD_FOV_DEGREES, FIELD_NEAR,    FIELD_FAR,
                            FIELD_STEP,        f.alpha,           FIELD_AMBIENT, FIELD_SUN.x,
                            FIELD_SUN.y,       FIELD_SUN.z};
    fwrite(integers, sizeof integers, 1, file);
    fwrite(floats, sizeof floats, 1, file);
    for (uint32_t i = 0; i < f.variety; i++) {
        shape s = field_shape(&f, i);
        write_shape(&s, file);
        shape_free(&s);
    }
    if (f.texels) fwrite(f.texels, FIELD_TEXTURE_BYTES, f.variety, file);
    fwrite(f.objects, sizeof *f.objects, f.count, file);
    field_free(&f);
    if (ferror(file) || fclose(file) != 0) quit(1, "%s: %s", o->export_path, strerror(errno));
}
