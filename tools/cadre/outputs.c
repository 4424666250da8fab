#include "outputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

// The length of the file's name without its extension.
static size_t stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) : strlen(name);
}

// The id in the name keeps two models apart even when separate runs draw them into one folder.
static bool name_in_folder(const options *o, const input *model, const char *number,
                           const char *ending, char *path) {
    enum { LONGEST_STEM = 160 }; // Leaves room within the 255 bytes of a file's name.

    const char *inner = model->path + model->inner;
    const char *name = name_of(inner);
    size_t stem = stem_length(name);
    if (stem > LONGEST_STEM) stem = LONGEST_STEM;
    while (stem > 0 && ((unsigned char)name[stem] & 0xc0) == 0x80) stem--; // Whole characters.
    const uint64_t id = (model->id ^ model->id >> 48) & UINT64_C(0xffffffffffff);
    return format_path(path, "%s%s%.*s-%012" PRIx64 "%s.%s", o->out_dir,
                       separator_after(o->out_dir), (int)(name + stem - inner), inner, id, number,
                       ending);
}

static bool name_as_given(const char *given, const char *number, char *path) {
    const char *extension = name_of(given) + stem_length(name_of(given));
    return format_path(path, "%.*s%s%s", (int)(extension - given), given, number, extension);
}

bool name_outputs(const options *o, const input *model, uint32_t view, output_paths *paths,
                  outcome *result) {
    char number[16] = "";
    if (numbers_views(o)) snprintf(number, sizeof number, "-%04" PRIu32, view);
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const char *given = o->out_dir && i == CADRE_OUTPUT_COLOR ? "png" : o->outputs[i];
        paths->of[i][0] = '\0';
        if (given && !(o->out_dir ? name_in_folder(o, model, number, given, paths->of[i])
                                  : name_as_given(given, number, paths->of[i])))
            return fail(result, "the path of an output would be too long");
    }
    return true;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool check_writable(const char *path, outcome *result) {
    struct stat status;
    if (stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode)) return cannot_write(path, EISDIR, result);
        return access(path, W_OK) == 0 || cannot_write(path, errno, result);
    }
    char folder[PATH_CAPACITY];
    if (errno == ENOENT && folder_of(path, folder) && access(folder, W_OK | X_OK) == 0) return true;
    return cannot_write(path, errno, result);
}

static bool check_view(const output_paths *paths, outcome *result) {
    output_paths places;
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const char *path = paths->of[i];
        if (!*path) continue;
        if (!check_writable(path, result)) return false;
        if (!place_of(path, places.of[i])) return cannot_write(path, errno, result);
        for (size_t j = 0; j < i; j++)
            if (*paths->of[j] &&
                (strcmp(places.of[i], places.of[j]) == 0 || is_same_file(path, paths->of[j])))
                return fail(result, "%s and %s are the same file", paths->of[j], path);
    }
    return true;
}

bool check_outputs(const options *o, const input *model, outcome *result) {
    output_paths paths;
    const char *picture = paths.of[CADRE_OUTPUT_COLOR];
    for (uint32_t view = 0; view < view_count(o); view++) {
        if (!name_outputs(o, model, view, &paths, result)) return false;
        if (o->out_dir && view == 0 && !make_folders_for(picture))
            return cannot_write(picture, errno, result);
        if (!check_view(&paths, result)) return false;
    }
    return true;
}

static bool spares(const char *output, const char *source, outcome *result) {
    return !source || !is_same_file(output, source) ||
           fail(result, "writing %s would overwrite the input %s", output, source);
}

bool check_inputs_are_spared(const options *o, const input *model, cadre_names files,
                             outcome *result) {
    output_paths paths;
    bool spared = true;
    for (uint32_t view = 0; spared && view < view_count(o); view++) {
        spared = name_outputs(o, model, view, &paths, result);
        for (size_t i = 0; spared && i < OUTPUT_COUNT; i++) {
            const char *path = paths.of[i];
            if (access(path, F_OK) != 0) continue;
            spared = spares(path, model->path, result) && spares(path, o->environment_path, result);
            for (uint32_t j = 0; spared && j < files.count; j++)
                spared = spares(path, files.names[j], result);
        }
    }
    return spared;
}

static const char FINGERPRINT[] = "user.cadre.options";

void mark_output(const char *path, uint64_t fingerprint) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, fingerprint);
    setxattr(path, FINGERPRINT, text, strlen(text), 0);
}

// A file without the mark may have been copied, or lie on a file system that keeps none.
static bool has_other_options(const options *o, const char *path) {
    char text[17] = "";
    return getxattr(path, FINGERPRINT, text, sizeof text - 1) > 0 &&
           strtoull(text, nullptr, 16) != o->fingerprint;
}

// Files appear whole or not at all, so one that is there, and no older than the model, is done.
bool outputs_are_current(const options *o, const input *model) {
    struct stat source;
    if (model->error || stat(model->path, &source) != 0) return false;
    output_paths paths;
    outcome ignored = {};
    for (uint32_t view = 0; view < view_count(o); view++) {
        if (!name_outputs(o, model, view, &paths, &ignored)) return false;
        for (size_t i = 0; i < OUTPUT_COUNT; i++) {
            struct stat output;
            if (*paths.of[i] && (stat(paths.of[i], &output) != 0 || !S_ISREG(output.st_mode) ||
                                 output.st_size == 0 || output.st_mtime < source.st_mtime ||
                                 has_other_options(o, paths.of[i])))
                return false;
        }
    }
    return true;
}

void remove_outputs(const options *o, const input *model, uint32_t views) {
    output_paths paths;
    outcome ignored = {};
    for (uint32_t view = 0; view < views && name_outputs(o, model, view, &paths, &ignored);
         view++) {
        for (size_t i = 0; i < OUTPUT_COUNT; i++) {
            struct stat status;
            if (lstat(paths.of[i], &status) == 0 && S_ISREG(status.st_mode)) unlink(paths.of[i]);
        }
    }
}
