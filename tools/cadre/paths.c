#include "paths.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool format_path(char *destination, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(destination, PATH_CAPACITY, format, arguments);
    va_end(arguments);
    if (length >= 0 && length < PATH_CAPACITY) return true;
    errno = ENAMETOOLONG;
    return false;
}

const char *name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool has_extension(const char *path, const char *const *extensions) {
    const char *dot = strrchr(path, '.');
    for (; dot && *extensions; extensions++)
        if (strcasecmp(dot + 1, *extensions) == 0) return true;
    return false;
}

const char *separator_after(const char *folder) { return *name_of(folder) ? "/" : ""; }

bool folder_of(const char *path, char *destination) {
    return format_path(destination, "%.*s.", (int)(name_of(path) - path), path);
}

bool place_of(const char *path, char *destination) {
    char folder[PATH_CAPACITY];
    char real[PATH_CAPACITY];
    return folder_of(path, folder) && realpath(folder, real) &&
           format_path(destination, "%s/%s", real, name_of(path));
}

bool make_folders_for(const char *path) {
    char folder[PATH_CAPACITY];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        if (!format_path(folder, "%.*s", (int)(slash - path), path) ||
            (mkdir(folder, 0777) != 0 && errno != EEXIST))
            return false;
    return true;
}

// FNV-1a. The names of a batch's pictures depend on it.
uint64_t hash_of(const char *text) {
    uint64_t hash = UINT64_C(14695981039346656037);
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * UINT64_C(1099511628211);
    return hash;
}
