// Whole files in and out. Safe on any thread. Messages start with the path.
#ifndef CADRE_BASE_FILE_H
#define CADRE_BASE_FILE_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

// The owner lets go of `data` with free().
typedef struct cadre_bytes {
    uint8_t *data;
    size_t size;
} cadre_bytes;

// Reads a regular file of at most `limit` bytes, and puts a 0 after them. A missing file gives
// CADRE_ERROR_NOT_FOUND; a folder, pipe or device is refused without waiting for it.
cadre_status cadre_file_read(const char *path, size_t limit, cadre_bytes *bytes);

typedef struct cadre_file_part {
    const void *data;
    size_t size;
} cadre_file_part;

// Writes the parts one after another into a temporary file, which then takes the place of `path`,
// so a failure leaves what was there. Links are followed. A pipe or device is written to as it is.
cadre_status cadre_file_write(const char *path, const cadre_file_part *parts, size_t part_count);

// Writes to an open descriptor, which `name` stands for in the message. A closed pipe is an error,
// and raises no signal.
cadre_status cadre_file_put(int file, const char *name, const void *data, size_t size);

#endif
