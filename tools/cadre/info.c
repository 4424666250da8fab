// cadre info. The text form is printed from the JSON one, so the two cannot disagree.
#include "commands.h"
#include "stage.h"

#include <stdlib.h>

// A name, or with `seconds` a name and a length, for each thing.
static json_t *list_of(cadre_names names, const float *seconds) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < names.count; i++) {
        json_t *item = json_from_text(names.names[i]);
        if (seconds) item = json_pack("{so sf}", "name", item, "seconds", (double)seconds[i]);
        if (json_array_append_new(list, item) != 0) {
            json_decref(list);
            return nullptr;
        }
    }
    return list;
}

static json_t *point_of(cadre_vec3 p) {
    return json_pack("[fff]", (double)p.x, (double)p.y, (double)p.z);
}

// Null for a model with nothing in it, or one too large for floats.
static json_t *bounds_of(cadre_box box) {
    if (cadre_box_is_empty(box)) return json_null();
    json_t *bounds = json_pack("{so so}", "min", point_of(box.min), "max", point_of(box.max));
    return bounds ? bounds : json_null();
}

static json_t *describe(const char *path, const cadre_model_info *info) {
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"file", json_from_text(path)},
        {"generator", json_from_text(info->generator)},
        {"copyright", json_from_text(info->copyright)},
        {"triangles", json_integer((json_int_t)info->triangle_count)},
        {"vertices", json_integer((json_int_t)info->vertex_count)},
        {"bounds", bounds_of(info->bounds)},
        {"nodes", json_integer(info->nodes.count)},
        {"meshes", json_integer(info->mesh_count)},
        {"images", json_integer(info->image_count)},
        {"skins", json_integer(info->skin_count)},
        {"lights", json_integer(info->light_count)},
        {"scenes", list_of(info->scenes, nullptr)},
        {"materials", list_of(info->materials, nullptr)},
        {"clips", list_of(info->clips, info->clip_seconds)},
        {"cameras", list_of(info->cameras, nullptr)},
        {"variants", list_of(info->variants, nullptr)},
        {"extensions", list_of(info->extensions, nullptr)},
        {"files", list_of(info->files, nullptr)},
    };

    json_t *object = json_object();
    bool is_whole = true;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        is_whole &= json_object_set_new(object, fields[i].key, fields[i].value) == 0;
    if (is_whole) return object;
    json_decref(object);
    return nullptr;
}

static void print_list(const char *key, const json_t *list) {
    print_line(stdout, "%-12s%zu", key, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const json_t *seconds = json_object_get(item, "seconds");
        const char *name = json_string_value(seconds ? json_object_get(item, "name") : item);
        char length[32] = "";
        if (seconds) snprintf(length, sizeof length, " (%g s)", json_real_value(seconds));
        print_line(stdout, "  %-10zu%s%s", i, *name ? name : "(no name)", length);
    }
}

static void print_text(json_t *object, cadre_box box) {
    const char *key = nullptr;
    json_t *value = nullptr;
    json_object_foreach(object, key, value) {
        if (json_is_array(value))
            print_list(key, value);
        else if (json_is_integer(value))
            print_line(stdout, "%-12s%" JSON_INTEGER_FORMAT, key, json_integer_value(value));
        else if (json_is_object(value))
            print_line(stdout, "%-12s%g,%g,%g to %g,%g,%g", key, (double)box.min.x,
                       (double)box.min.y, (double)box.min.z, (double)box.max.x, (double)box.max.y,
                       (double)box.max.z);
        else if (json_is_null(value) || json_string_length(value) > 0)
            print_line(stdout, "%-12s%s", key,
                       json_is_null(value) ? "none" : json_string_value(value));
    }
    json_decref(object);
}

int run_info(const options *o) {
    const char *path = o->inputs[0];
    outcome result = {};
    cadre_model_file *file = read_model(o, path, true, &result);
    if (file) {
        const cadre_model_info *info = cadre_model_file_get_info(file);
        json_t *object = describe(path, info);
        if (object && !o->json)
            print_text(object, info->bounds);
        else if (!print_json(object, JSON_INDENT(2)))
            fail(&result, "out of memory");
    }
    cadre_model_file_release(file);
    return print_outcome(&result, path);
}
