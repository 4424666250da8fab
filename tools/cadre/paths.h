// Paths. A destination has room for PATH_CAPACITY bytes, and a failure sets errno.
#ifndef CADRE_COMMAND_PATHS_H
#define CADRE_COMMAND_PATHS_H

#include "report.h"

#include <inttypes.h>
#include <limits.h>

enum { PATH_CAPACITY = PATH_MAX };

bool format_path(char *destination, const char *format, ...) PRINTF_LIKE(2);

// What follows the last slash.
const char *name_of(const char *path);

// Whether it ends in a dot and one of `extensions`, which NULL ends, in either case.
bool has_extension(const char *path, const char *const *extensions);

// A slash, or nothing if `folder` ends with one.
const char *separator_after(const char *folder);

bool folder_of(const char *path, char *destination);

// The real path of the file's folder, then its name: one spelling for a file that may not exist.
bool place_of(const char *path, char *destination);

// Makes the folders that lead to the file.
bool make_folders_for(const char *path);

uint64_t hash_of(const char *text);

#endif
