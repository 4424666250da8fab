#include "options.h"

#include "option_values.h"
#include "paths.h"

#include <stddef.h>
#include <string.h>

typedef struct option {
    const char *name, *short_name;
    const char *value; // Its form, or NULL for a flag.
    unsigned commands;
    value_reader *read;
    size_t offset;
    const char *help;
} option;

enum {
    RENDER = COMMAND_RENDER,
    PICTURES = COMMAND_VIEW | COMMAND_RENDER,
    ALL = COMMAND_INFO | PICTURES,
    WHOLE = 0,
};

#define FIELD(name) offsetof(options, name)

static const option TABLE[] = {
    {"--output", "-o", "OUT.png", RENDER, read_text, FIELD(outputs[CADRE_OUTPUT_COLOR]),
     "the picture: 8-bit sRGB with straight alpha"},
    {"--depth", nullptr, "OUT.npy", RENDER, read_text, FIELD(outputs[CADRE_OUTPUT_DEPTH]),
     "metres along the view axis, 0 where there is nothing"},
    {"--normals", nullptr, "OUT.npy", RENDER, read_text, FIELD(outputs[CADRE_OUTPUT_NORMALS]),
     "unit normals in world space"},
    {"--ids", nullptr, "OUT.npy", RENDER, read_text, FIELD(outputs[CADRE_OUTPUT_IDS]),
     "each pixel's node, counted from 1, and 0 where there is nothing"},
    {"--camera-json", nullptr, "OUT.json", RENDER, read_text, FIELD(outputs[OUTPUT_CAMERA]),
     "the camera's intrinsics and pose"},
    {"--turntable", nullptr, "N", RENDER, read_view_count, FIELD(turntable),
     "from 1 to 10000 numbered views, in a circle round the model"},
    {"--views", nullptr, "N", RENDER, read_view_count, FIELD(views),
     "from 1 to 10000 numbered views, evenly from all directions"},
    {"--out-dir", nullptr, "DIR", RENDER, read_text, FIELD(out_dir),
     "draw every model into this folder, skipping those done"},
    {"--shard", nullptr, "I/N", RENDER, read_shard, WHOLE, "part I of N of a batch, from 0 to N-1"},
    {"--overwrite", nullptr, nullptr, RENDER, read_flag, FIELD(overwrite),
     "draw again what an earlier batch drew"},
    {"--json", nullptr, nullptr, RENDER | COMMAND_INFO, read_flag, FIELD(json),
     "print a JSON object for each model"},
    {"--size", nullptr, "WxH", PICTURES, read_size, WHOLE,
     "in pixels, each from 1 to 16384 (1280x720)"},
    {"--fov", nullptr, "DEGREES", PICTURES, read_fov, FIELD(view.camera.fov),
     "vertical, between 0 and 180 (30, or 45 with --eye)"},
    {"--ortho", nullptr, nullptr, PICTURES, read_flag, FIELD(orthographic),
     "an orthographic view, with no perspective"},
    {"--eye", nullptr, "X,Y,Z", PICTURES, read_point, FIELD(eye),
     "where the camera stands (where it sees everything)"},
    {"--target", nullptr, "X,Y,Z", PICTURES, read_point, FIELD(target),
     "what it looks at (the middle of the model)"},
    {"--near", nullptr, "N", PICTURES, read_positive, FIELD(view.camera.near_plane),
     "the near plane, above 0 (to suit the model)"},
    {"--far", nullptr, "F", PICTURES, read_positive, FIELD(view.camera.far_plane),
     "the far plane, above 0 (none)"},
    {"--camera", nullptr, "INDEX_OR_NAME", PICTURES, read_text, FIELD(camera),
     "look through one of the file's cameras"},
    {"--sun", nullptr, "X,Y,Z,INTENSITY", PICTURES, read_sun, WHOLE,
     "toward a white light, and 0 or more; replaces the file's lights"},
    {"--ambient", nullptr, "RADIANCE", PICTURES, read_grey, FIELD(view.lighting.ambient),
     "added from every direction, 0 or more (0)"},
    {"--environment", nullptr, "none|studio|FILE.hdr", PICTURES, read_environment, WHOLE,
     "the surroundings that light the model (studio)"},
    {"--shadows", nullptr, "on|off", PICTURES, read_off, FIELD(view.lighting.no_shadows),
     "whether lights cast shadows (on)"},
    {"--tonemap", nullptr, "none|neutral|aces|agx", PICTURES, read_tone_map,
     FIELD(view.look.tone_map), "how bright light is brought into range (neutral)"},
    {"--exposure", nullptr, "STOPS", PICTURES, read_exposure, WHOLE,
     "each doubles the light, from -32 to 32 (0, with the file's lights dimmed to suit)"},
    {"--background", nullptr, "transparent|environment|R,G,B", PICTURES, read_background,
     FIELD(view.look), "sRGB values from 0 to 1 (slate grey)"},
    {"--display", nullptr, "shaded|normals|wireframe", PICTURES, read_display,
     FIELD(view.look.display), "what is shown of the surfaces (shaded)"},
    {"--bloom", nullptr, "SHARE", PICTURES, read_share, FIELD(view.look.bloom),
     "of the light that spreads into a glow, from 0 to 1 (0)"},
    {"--ao", nullptr, "RADIUS", PICTURES, read_not_negative,
     FIELD(view.look.ambient_occlusion_radius), "of ambient occlusion in metres, 0 or more (0)"},
    {"--fog", nullptr, "DENSITY", PICTURES, read_not_negative, FIELD(view.look.fog_density),
     "a metre, 0 or more, in the background's colour (0)"},
    {"--clip", nullptr, "INDEX_OR_NAME", PICTURES, read_text, FIELD(clip), "one of the animations"},
    {"--time", nullptr, "SECONDS", PICTURES, read_number, FIELD(time), "into the clip (0)"},
    {"--scene", nullptr, "INDEX_OR_NAME", PICTURES, read_text, FIELD(scene),
     "one of the file's scenes (its default)"},
    {"--variant", nullptr, "INDEX_OR_NAME", PICTURES, read_text, FIELD(variant),
     "one of the file's material variants (none)"},
    {"--root", nullptr, "DIR", ALL, read_text, FIELD(root),
     "the folder inside which a model may read files (its own)"},
    {"--max-decoded", nullptr, "MIB", ALL, read_mebibytes, FIELD(max_decoded_bytes),
     "the most that images, or geometry, may decode to, above 0 (grows with the file)"},
    {"--help", "-h", nullptr, ALL, read_flag, FIELD(help), "print this"},
};

enum { OPTION_COUNT = COUNT_OF(TABLE) };

void print_options(command which) {
    enum { COLUMN = 28 };

    for (const option *o = TABLE; o < TABLE + OPTION_COUNT; o++) {
        if (!(o->commands & which)) continue;
        const int width =
            printf("  %s%s%s%s%s", o->short_name ? o->short_name : "", o->short_name ? ", " : "",
                   o->name, o->value ? " " : "", o->value ? o->value : "");
        if (width >= COLUMN) putchar('\n');
        printf("%*s%s\n", width >= COLUMN ? COLUMN : COLUMN - width, "", o->help);
    }
}

static bool is_named(const char *name, const char *text, size_t length) {
    return name && strlen(name) == length && strncmp(name, text, length) == 0;
}

static const option *find_option(command which, const char *text, size_t length) {
    for (const option *o = TABLE; o < TABLE + OPTION_COUNT; o++)
        if ((o->commands & which) &&
            (is_named(o->name, text, length) || is_named(o->short_name, text, length)))
            return o;
    return nullptr;
}

// Reads the option at `*next`, and moves past it and its value.
static bool read_option(command which, char ***next, char *const *end, options *parsed,
                        outcome *result) {
    const char *text = *(*next)++;
    const int length = (int)strcspn(text, "=");
    const option *found = find_option(which, text, (size_t)length);
    if (!found) return fail(result, "unknown option %.*s", length, text);
    const char *value = text[length] ? text + length + 1 : nullptr;
    if (found->value && !value) {
        // A value may be a negative number, but another option means that it was left out.
        if (*next == end || strncmp(**next, "--", 2) == 0)
            return fail(result, "%s needs %s", text, found->value);
        value = *(*next)++;
    }
    if (found->commands == PICTURES || found->read == read_view_count)
        parsed->fingerprint += hash_of(found->name) * (hash_of(value ? value : "") | 1);
    if (found->read(value, (char *)parsed + found->offset)) return true;
    if (!found->value) return fail(result, "%s takes no value", found->name);
    return fail(result, "%.*s takes %s, not \"%s\": %s", length, text, found->value, value,
                found->help);
}

static bool check_camera(const options *o, outcome *result) {
    const cadre_camera *camera = &o->view.camera;
    if (camera->far_plane > 0 && camera->far_plane <= camera->near_plane)
        return fail(result, "--far must be greater than --near");
    if (o->camera && (o->eye.given || o->target.given || o->orthographic || numbers_views(o)))
        return fail(result,
                    "--camera cannot go with --eye, --target, --ortho, --turntable or --views");
    if (o->turntable && o->views) return fail(result, "give either --turntable or --views");
    const cadre_vec3 gap = cadre_vec3_sub(o->eye.point, o->target.point);
    if (o->eye.given && o->target.given && gap.x == 0 && gap.y == 0 && gap.z == 0)
        return fail(result, "--eye and --target must differ");
    return true;
}

static bool names_another_format(const char *path) {
    return has_extension(path, (const char *const[]){"jpg", "jpeg", "webp", "avif", "gif", "bmp",
                                                     "tga", "tif", "tiff", "exr", "mp4", nullptr});
}

static bool check_destination(options *o, outcome *result) {
    const bool has_picture = o->outputs[CADRE_OUTPUT_COLOR] != nullptr;
    if (has_picture == (o->out_dir != nullptr))
        return fail(result, "give either -o OUT.png or --out-dir DIR");
    if (has_picture && names_another_format(o->outputs[CADRE_OUTPUT_COLOR]))
        return fail(result, "pictures are PNG files, so %s would be misnamed",
                    o->outputs[CADRE_OUTPUT_COLOR]);
    if (has_picture && (o->shard_count || o->overwrite || o->json))
        return fail(result, "--shard, --overwrite and --json need --out-dir");
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        if (o->outputs[i] && strcmp(o->outputs[i], "-") == 0) {
            if (o->out_dir || numbers_views(o))
                return fail(result, "standard output can take only one view of one model");
            o->outputs[i] = "/dev/stdout";
        }
        if (o->outputs[i] && o->out_dir && strchr(o->outputs[i], '/'))
            return fail(result, "with --out-dir, %s ends each file's name and cannot hold a /",
                        o->outputs[i]);
        for (size_t j = 0; j < i; j++)
            if (o->outputs[i] && o->outputs[j] && strcmp(o->outputs[i], o->outputs[j]) == 0)
                return fail(result, "%s is named for two outputs", o->outputs[i]);
    }
    return true;
}

bool parse_options(command which, int count, char **arguments, options *parsed, outcome *result) {
    *parsed = (options){.inputs = arguments, .width = 1280, .height = 720};
    char **end = arguments + count;
    bool has_options = true;
    for (char **next = arguments; next < end && !parsed->help;) {
        if (has_options && strcmp(*next, "--") == 0) {
            has_options = false;
            next++;
        } else if (has_options && (*next)[0] == '-') {
            if (!read_option(which, &next, end, parsed, result)) return false;
        } else {
            parsed->inputs[parsed->input_count++] = *next++;
        }
    }
    if (parsed->help) return true;
    if (parsed->input_count == 0) return fail(result, "no model is named");
    if (parsed->input_count > 1 && !parsed->out_dir)
        return fail(result, "%s is a second model%s", parsed->inputs[1],
                    which == COMMAND_RENDER ? ", which needs --out-dir" : "");
    return check_camera(parsed, result) &&
           (which != COMMAND_RENDER || check_destination(parsed, result));
}
