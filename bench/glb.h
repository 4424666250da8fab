// Generated glTF files, so that the benchmark needs no models.
#ifndef BENCH_GLB_H
#define BENCH_GLB_H

#include <stdint.h>
#include <stdio.h>

// A temporary file, which the caller unlinks.
typedef struct glb_path {
    char text[1024];
} glb_path;

// Each part has its own sphere of `detail` rings and segments, its own material and PNG texture,
// and `copies` nodes.
glb_path glb_write_parts(uint32_t parts, uint32_t detail, uint32_t copies);

// A still model of three textured parts, or a skinned figure of 24 joints and 3,072 triangles with
// a clip that turns every joint.
glb_path glb_write_model(bool animated);

// Appends a temporary file to `file`, and unlinks it.
void glb_move_into(glb_path path, FILE *file);

#endif
