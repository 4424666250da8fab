// Typed access to JSON that knows where in the file it is.
//
// The first fault is recorded with its location and later ones are dropped, so a run of reads needs
// one check at its end. A read that fails gives its fallback. A null counts as absent.
#ifndef CADRE_GLTF_JSON_H
#define CADRE_GLTF_JSON_H

#include "base/memory.h"

#include <jansson.h>

typedef struct cadre_json_report {
    cadre_status status;
    const char *path; // Starts each warning; may be NULL.
    cadre_log_fn *log;
    void *log_user;
    uint32_t warning_count;
} cadre_json_report;

// A place in the file. It points to its parent, which must outlive it.
typedef struct cadre_json {
    json_t *value; // NULL if there is nothing there.
    const struct cadre_json *parent;
    const char *key; // NULL for an item of an array.
    uint32_t index;
    bool is_extension; // `key` is in the parent's "extensions".
    cadre_json_report *report;
} cadre_json;

static inline bool cadre_json_ok(const cadre_json *at) { return at->report->status == CADRE_OK; }

void cadre_json_fail(const cadre_json *at, cadre_status status, const char *format, ...)
    CADRE_PRINTF(3);
void cadre_json_warn(const cadre_json *at, const char *format, ...) CADRE_PRINTF(2);

// Records a fault and yields false.
#define CADRE_JSON_MALFORMED(at, ...)                                                              \
    (cadre_json_fail((at), CADRE_ERROR_MALFORMED, __VA_ARGS__), false)

// Records the thread's last error as a fault at `at`, unless `status` is CADRE_OK.
static inline bool cadre_json_check(const cadre_json *at, cadre_status status) {
    if (status != CADRE_OK) cadre_json_fail(at, status, "%s", cadre_last_error());
    return status == CADRE_OK;
}

// Replaces control characters, since a file's own text must not break a message into lines.
void cadre_json_make_one_line(char *text);

cadre_json cadre_json_member(const cadre_json *object, const char *key); // Of any type.
cadre_json cadre_json_object(const cadre_json *object, const char *key);
cadre_json cadre_json_array(const cadre_json *object, const char *key);
cadre_json cadre_json_extension(const cadre_json *object, const char *name);
cadre_json cadre_json_item(const cadre_json *array, uint32_t index); // Of any type.
cadre_json cadre_json_object_at(const cadre_json *array, uint32_t index);
uint32_t cadre_json_count(const cadre_json *array);

// Records a fault if the member is absent.
bool cadre_json_require(const cadre_json *object, const char *key);

// A whole number from 0 to UINT32_MAX - 1.
uint32_t cadre_json_whole(const cadre_json *object, const char *key, uint32_t fallback);

// An index into `list`, or CADRE_NONE if it is absent or bad.
uint32_t cadre_json_as_index(const cadre_json *at, const cadre_json *list);
uint32_t cadre_json_index(const cadre_json *object, const char *key, const cadre_json *list);

// The same, where absence is a fault too.
uint32_t cadre_json_required_index(const cadre_json *object, const char *key,
                                   const cadre_json *list);
uint32_t cadre_json_index_at(const cadre_json *array, uint32_t index, const cadre_json *list);

// Numbers beyond a float's range become the largest float.
float cadre_json_as_number(const cadre_json *at, float fallback);
float cadre_json_number(const cadre_json *object, const char *key, float fallback);

// Overwrites `count` floats with the start of an array, if it is there.
void cadre_json_numbers(const cadre_json *object, const char *key, void *floats, uint32_t count);

bool cadre_json_flag(const cadre_json *object, const char *key);
const char *cadre_json_string(const cadre_json *object, const char *key, const char *fallback);

// The place of a string among `names`, which ends with NULL. Any other string is a fault.
uint32_t cadre_json_choice(const cadre_json *object, const char *key, const char *const *names,
                           uint32_t fallback);

#endif
