#include "glb.h"

#include "shapes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };

// The binary chunk grows in a file, so that writing a large model leaves the peak memory alone.
typedef struct builder {
    json_t *root;
    FILE *binary;
} builder;

static FILE *open_temporary(glb_path *path) {
    const char *folder = getenv("TMPDIR");
    snprintf(path->text, sizeof path->text, "%s/cadre-bench-XXXXXX", folder ? folder : "/tmp");
    const int descriptor = mkstemp(path->text);
    FILE *file = descriptor < 0 ? nullptr : fdopen(descriptor, "w+b");
    if (!file) quit(1, "cannot create the temporary file %s", path->text);
    return file;
}

static builder begin(void) {
    glb_path path;
    const builder b = {json_pack("{s{ss}}", "asset", "version", "2.0"), open_temporary(&path)};
    unlink(path.text);
    return b;
}

// Appends to one of the top-level arrays, and returns the index.
static int add(builder *b, const char *array, json_t *item) {
    if (!json_object_get(b->root, array)) json_object_set_new(b->root, array, json_array());
    json_t *items = json_object_get(b->root, array);
    json_array_append_new(items, item);
    return (int)json_array_size(items) - 1;
}

static void copy_file(FILE *from, FILE *to) {
    char block[1 << 16];
    bool copied = fseek(from, 0, SEEK_SET) == 0;
    while (copied && !feof(from)) {
        const size_t size = fread(block, 1, sizeof block, from);
        copied = !ferror(from) && fwrite(block, 1, size, to) == size;
    }
    if (!copied) quit(1, "cannot copy the generated model");
}

void glb_move_into(glb_path path, FILE *file) {
    FILE *source = fopen(path.text, "rb");
    unlink(path.text);
    if (!source) quit(1, "cannot read %s back", path.text);
    copy_file(source, file);
    fclose(source);
}

// Makes a view of what has been written since `start`.
static int end_view(builder *b, long start) {
    const long length = ftell(b->binary) - start;
    fwrite("\0\0", 1, (size_t)-length % 4, b->binary);
    return add(b, "bufferViews",
               json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)start, "byteLength",
                         (json_int_t)length));
}

static int add_accessor(builder *b, const void *items, size_t item_size, uint32_t count,
                        int component, const char *type) {
    const long start = ftell(b->binary);
    fwrite(items, item_size, count, b->binary);
    const int view = end_view(b, start);
    return add(b, "accessors",
               json_pack("{si si si ss}", "bufferView", view, "componentType", component, "count",
                         (int)count, "type", type));
}

static void set_bounds(builder *b, int accessor, json_t *min, json_t *max) {
    json_t *item = json_array_get(json_object_get(b->root, "accessors"), (size_t)accessor);
    json_object_set_new(item, "min", min);
    json_object_set_new(item, "max", max);
}

static json_t *pack_vec3(cadre_vec3 v) {
    return json_pack("[fff]", (double)v.x, (double)v.y, (double)v.z);
}

// `attributes` holds those that the mesh has besides the shape's.
static int add_mesh(builder *b, const shape *s, json_t *attributes, int material) {
    const uint32_t count = s->vertex_count;
    const int positions = add_accessor(b, s->positions, sizeof(cadre_vec3), count, FLOAT, "VEC3");
    const int normals = add_accessor(b, s->normals, sizeof(cadre_vec3), count, FLOAT, "VEC3");
    const int uvs = add_accessor(b, s->uvs, sizeof(cadre_vec2), count, FLOAT, "VEC2");
    const int indices = add_accessor(b, s->indices, 4, s->index_count, UNSIGNED_INT, "SCALAR");
    cadre_box box = cadre_box_empty();
    for (uint32_t i = 0; i < count; i++) box = cadre_box_add_point(box, s->positions[i]);
    set_bounds(b, positions, pack_vec3(box.min), pack_vec3(box.max));
    json_object_update_new(attributes, json_pack("{si si si}", "POSITION", positions, "NORMAL",
                                                 normals, "TEXCOORD_0", uvs));
    return add(b, "meshes",
               json_pack("{s[{so si si}]}", "primitives", "attributes", attributes, "indices",
                         indices, "material", material));
}

// A material with a texture of its own, which is noise round a tint.
static int add_material(builder *b, uint32_t *seed) {
    enum { SIDE = 192 };

    static uint8_t pixels[SIDE * SIDE * 4];
    float tint[3];
    for (int i = 0; i < 3; i++) tint[i] = 190 * random_share(seed);
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i % 4 == 3 ? 255 : tint[i % 4] + 64 * random_share(seed));
    }
    glb_path path;
    fclose(open_temporary(&path));
    const cadre_status saved =
        cadre_image_save_png(&(cadre_image){SIDE, SIDE, CADRE_PIXEL_RGBA8, pixels}, path.text);
    const long start = ftell(b->binary);
    glb_move_into(path, b->binary);
    check(saved);
    const int view = end_view(b, start);
    const int image =
        add(b, "images", json_pack("{si ss}", "bufferView", view, "mimeType", "image/png"));
    const int texture = add(b, "textures", json_pack("{si}", "source", image));
    return add(b, "materials",
               json_pack("{s{s{si} sf}}", "pbrMetallicRoughness", "baseColorTexture", "index",
                         texture, "metallicFactor", 0.0));
}

static glb_path finish(builder *b, json_t *root_nodes) {
    const long binary_size = ftell(b->binary);
    add(b, "scenes", json_pack("{so}", "nodes", root_nodes));
    add(b, "buffers", json_pack("{sI}", "byteLength", (json_int_t)binary_size));
    char *text = json_dumps(b->root, JSON_COMPACT | JSON_REAL_PRECISION(9));
    if (!text) quit(1, "out of memory for the generated model");
    const size_t text_size = (strlen(text) + 3) / 4 * 4,
                 total = 28 + text_size + (size_t)binary_size;
    if (total > UINT32_MAX) quit(2, "a GLB file holds at most 4 GiB");

    glb_path path;
    FILE *file = open_temporary(&path);
    fputs("glTF", file);
    fwrite((uint32_t[]){2, (uint32_t)total, (uint32_t)text_size}, 4, 3, file);
    fprintf(file, "JSON%-*s", (int)text_size, text);
    fwrite(&(uint32_t){(uint32_t)binary_size}, 4, 1, file);
    fwrite("BIN", 1, 4, file);
    const bool complete = fflush(b->binary) == 0 && !ferror(b->binary);
    copy_file(b->binary, file);
    if (!complete || ferror(file) || fclose(file) != 0) {
        const int cause = errno;
        unlink(path.text);
        quit(1, "%s: %s", path.text, strerror(cause));
    }
    fclose(b->binary);
    free(text);
    json_decref(b->root);
    return path;
}

glb_path glb_write_parts(uint32_t parts, uint32_t detail, uint32_t copies) {
    builder b = begin();
    json_t *roots = json_array();
    uint32_t seed = 1;
    for (uint32_t part = 0; part < parts; part++) {
        shape s = shape_sphere(detail, detail);
        shape_stretch(&s, (cadre_vec3){1, 1, 0.5f + random_share(&seed)});
        const int mesh = add_mesh(&b, &s, json_object(), add_material(&b, &seed));
        shape_free(&s);
        for (uint32_t copy = 0; copy < copies; copy++) {
            json_t *place = pack_vec3((cadre_vec3){(float)copy, (float)part, 0});
            const int node =
                add(&b, "nodes", json_pack("{si so}", "mesh", mesh, "translation", place));
            json_array_append_new(roots, json_integer(node));
        }
    }
    return finish(&b, roots);
}

// The figure is a column 2 high round the origin, and its joints a chain up the middle.
enum { JOINTS = 24, KEYS = 31 };

#define BONE (2.0f / (JOINTS - 1))

static json_t *add_skin_attributes(builder *b, const shape *s) {
    uint16_t (*joints)[4] = allocate(s->vertex_count, sizeof *joints);
    cadre_vec4 *weights = allocate(s->vertex_count, sizeof *weights);
    for (uint32_t i = 0; i < s->vertex_count; i++) {
        const float along = fminf((s->positions[i].y + 1) / BONE, JOINTS - 1.001f);
        joints[i][0] = (uint16_t)along;
        joints[i][1] = (uint16_t)(joints[i][0] + 1);
        weights[i].y = along - (float)joints[i][0];
        weights[i].x = 1 - weights[i].y;
    }
    const int first =
        add_accessor(b, joints, sizeof *joints, s->vertex_count, UNSIGNED_SHORT, "VEC4");
    const int second = add_accessor(b, weights, sizeof *weights, s->vertex_count, FLOAT, "VEC4");
    free(joints);
    free(weights);
    return json_pack("{si si}", "JOINTS_0", first, "WEIGHTS_0", second);
}

// They are the first nodes.
static void add_joints(builder *b) {
    cadre_mat4 inverse_binds[JOINTS];
    json_t *joints = json_array();
    for (int i = 0; i < JOINTS; i++) {
        json_t *node =
            json_pack("{so}", "translation", pack_vec3((cadre_vec3){0, i ? BONE : -1, 0}));
        if (i + 1 < JOINTS) json_object_set_new(node, "children", json_pack("[i]", i + 1));
        json_array_append_new(joints, json_integer(add(b, "nodes", node)));
        inverse_binds[i] = cadre_mat4_compose((cadre_vec3){0, 1 - BONE * (float)i, 0},
                                              (cadre_quat){0, 0, 0, 1}, (cadre_vec3){1, 1, 1});
    }
    const int matrices = add_accessor(b, inverse_binds, sizeof(cadre_mat4), JOINTS, FLOAT, "MAT4");
    add(b, "skins", json_pack("{so si}", "joints", joints, "inverseBindMatrices", matrices));
}

static void add_sway(builder *b) {
    float times[KEYS];
    for (int key = 0; key < KEYS; key++) times[key] = (float)key / (KEYS - 1);
    const int input = add_accessor(b, times, sizeof *times, KEYS, FLOAT, "SCALAR");
    set_bounds(b, input, json_pack("[f]", 0.0), json_pack("[f]", 1.0));
    json_t *samplers = json_array(), *channels = json_array();
    for (int joint = 0; joint < JOINTS; joint++) {
        cadre_quat turns[KEYS];
        for (int key = 0; key < KEYS; key++) {
            const float angle = 0.12f * sinf(2 * CADRE_PI * times[key] + 0.35f * (float)joint);
            turns[key] = cadre_quat_axis_angle((cadre_vec3){0, 0, 1}, angle);
        }
        const int output = add_accessor(b, turns, sizeof *turns, KEYS, FLOAT, "VEC4");
        json_array_append_new(samplers, json_pack("{si si}", "input", input, "output", output));
        json_array_append_new(channels, json_pack("{si s{si ss}}", "sampler", joint, "target",
                                                  "node", joint, "path", "rotation"));
    }
    add(b, "animations", json_pack("{so so}", "samplers", samplers, "channels", channels));
}

static glb_path write_character(void) {
    builder b = begin();
    shape s = shape_sphere(64, 24);
    shape_stretch(&s, (cadre_vec3){0.5f, 2, 0.5f});
    const int material = add_material(&b, &(uint32_t){1});
    const int mesh = add_mesh(&b, &s, add_skin_attributes(&b, &s), material);
    shape_free(&s);
    add_joints(&b);
    add_sway(&b);
    const int body = add(&b, "nodes", json_pack("{si si}", "mesh", mesh, "skin", 0));
    return finish(&b, json_pack("[ii]", 0, body));
}

glb_path glb_write_model(bool animated) {
    return animated ? write_character() : glb_write_parts(3, 24, 2);
}
