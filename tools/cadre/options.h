// The command line, as plain data.
#ifndef CADRE_COMMAND_OPTIONS_H
#define CADRE_COMMAND_OPTIONS_H

#include "report.h"

#include <cadre/cadre.h>

typedef enum command { COMMAND_VIEW = 1, COMMAND_INFO = 2, COMMAND_RENDER = 4 } command;

// The files of a view: an image for each cadre_output, then the camera.
enum { IMAGE_COUNT = CADRE_OUTPUT_IDS + 1, OUTPUT_CAMERA = IMAGE_COUNT, OUTPUT_COUNT };

typedef struct optional_point {
    bool given;
    cadre_vec3 point;
} optional_point;

typedef struct options {
    char **inputs;
    size_t input_count;
    const char *outputs[OUTPUT_COUNT]; // NULL for those not wanted.
    const char *out_dir;
    uint32_t shard, shard_count; // The count is 0 without --shard.
    bool overwrite, json, help;

    uint32_t width, height;
    cadre_view view; // All but the pose of its camera, and its environment.
    optional_point eye, target;
    uint32_t turntable, views; // At most one of them is above 0.
    bool orthographic, replaces_lights, sets_exposure;
    const char *environment_path, *root, *scene, *variant, *camera, *clip;
    float time;
    uint64_t max_decoded_bytes;
    uint64_t fingerprint; // Of the options that shape a picture, whatever their order.
} options;

static inline bool numbers_views(const options *o) { return o->turntable || o->views; }

static inline uint32_t view_count(const options *o) {
    return numbers_views(o) ? o->turntable + o->views : 1;
}

// Reads the arguments that follow the command's name, and gathers the inputs at the start of
// `arguments`. False means wrong usage.
bool parse_options(command which, int count, char **arguments, options *parsed, outcome *result);

// Lists the options of a command on stdout.
void print_options(command which);

#endif
