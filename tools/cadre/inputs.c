#include "inputs.h"

#include "paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool add(input_list *list, const char *path, size_t inner, int error) {
    if (list->count == list->capacity) {
        const size_t capacity = list->capacity * 2 + 64;
        input *items = realloc(list->items, capacity * sizeof *items);
        if (!items) return false;
        list->items = items;
        list->capacity = capacity;
    }
    char place[PATH_CAPACITY];
    const uint64_t id = hash_of(place_of(path, place) ? place : path);
    char *copy = strdup(path);
    if (copy) list->items[list->count++] = (input){copy, inner, id, error};
    return copy != nullptr;
}

void free_inputs(input_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i].path);
    free(list->items);
    *list = (input_list){};
}

static bool is_model_name(const char *name) {
    return has_extension(name, (const char *const[]){"glb", "gltf", "obj", "stl", "ply", nullptr});
}

// Links to folders are not followed, as they can form a loop.
static bool add_entry(input folder, const char *name, input_list *folders, input_list *models) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return true;
    char path[PATH_CAPACITY];
    struct stat status;
    if (!format_path(path, "%s%s%s", folder.path, separator_after(folder.path), name) ||
        lstat(path, &status) != 0)
        return add(models, path, folder.inner, errno);
    if (S_ISDIR(status.st_mode)) return add(folders, path, folder.inner, 0);
    return !is_model_name(name) || add(models, path, folder.inner, 0);
}

static bool list_folder(input folder, input_list *folders, input_list *models) {
    DIR *stream = opendir(folder.path);
    if (!stream) return add(models, folder.path, 0, errno);
    bool listed = true;
    while (listed) {
        errno = 0;
        const struct dirent *entry = readdir(stream);
        if (!entry) {
            listed = errno == 0 || add(models, folder.path, 0, errno);
            break;
        }
        listed = add_entry(folder, entry->d_name, folders, models);
    }
    closedir(stream);
    return listed;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const input *)a)->path, ((const input *)b)->path);
}

static int by_id(const void *a, const void *b) {
    const input *first = a;
    const input *second = b;
    if (first->id != second->id) return first->id < second->id ? -1 : 1;
    if (first->inner != second->inner) return first->inner < second->inner ? -1 : 1;
    return by_path(a, b);
}

static void sort_without_repeats(input_list *list) {
    if (list->count == 0) return;
    qsort(list->items, list->count, sizeof *list->items, by_id);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (list->items[i].id == list->items[kept - 1].id)
            free(list->items[i].path);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    qsort(list->items, list->count, sizeof *list->items, by_path);
}

bool list_inputs(const options *o, input_list *list) {
    input_list folders = {};
    bool listed = true;
    for (size_t i = 0; i < o->input_count && listed; i++) {
        const char *path = o->inputs[i];
        struct stat status;
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
            listed = add(&folders, path, strlen(path) + strlen(separator_after(path)), 0);
        else
            listed = add(list, path, (size_t)(name_of(path) - path), 0);
    }
    for (size_t i = 0; i < folders.count && listed; i++)
        listed = list_folder(folders.items[i], &folders, list);
    free_inputs(&folders);
    sort_without_repeats(list);
    return listed;
}
