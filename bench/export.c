// Writes a workload's scene for other renderers, in the format that README.md describes.
#include "glb.h"
#include "runs.h"
#include "world.h"

#include <errno.h>
#include <string.h>

static void write_shape(const shape *s, FILE *file) {
    fwrite((uint32_t[]){s->vertex_count, s->index_count}, sizeof(uint32_t), 2, file);
    fwrite(s->positions, sizeof *s->positions, s->vertex_count, file);
    fwrite(s->normals, sizeof *s->normals, s->vertex_count, file);
    fwrite(s->uvs, sizeof *s->uvs, s->vertex_count, file);
    fwrite(s->indices, sizeof *s->indices, s->index_count, file);
}

static void write_field(const bench_job *job, FILE *file) {
    const options *o = job->options;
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
}

void export_scene(const bench_job *job) {
    const workload *w = job->workload;
    const char *path = job->options->export_path;
    if (w->script != &field_script && w->script != &model_script) {
        quit(2, "--export takes static, moving, mixed, blended, models or characters, not %s",
             w->name);
    }
    FILE *file = fopen(path, "wb");
    if (!file) quit(1, "%s: %s", path, strerror(errno));
    if (w->script == &field_script) {
        write_field(job, file);
    } else {
        glb_move_into(glb_write_model(w->variant == MODEL_ANIMATED), file);
    }
    if (ferror(file) || fclose(file) != 0) quit(1, "%s: %s", path, strerror(errno));
}
