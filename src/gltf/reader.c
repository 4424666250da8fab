#include "gltf/reader.h"

#include <inttypes.h>

void *cadre_gltf_adopt(cadre_gltf_reader *reader, void *block) {
    if (block && CADRE_ARRAY_PUSH(&reader->document->blocks, block) == CADRE_OK) return block;
    free(block);
    cadre_json_check(&reader->top, CADRE_ERROR_OUT_OF_MEMORY);
    return nullptr;
}

void *cadre_gltf_keep(cadre_gltf_reader *reader, size_t count, size_t size) {
    return cadre_gltf_ok(reader) ? cadre_gltf_adopt(reader, cadre_alloc(count, size)) : nullptr;
}

const char *cadre_gltf_keep_string(cadre_gltf_reader *reader, const char *text) {
    if (!text || !*text || !cadre_gltf_ok(reader)) return "";
    const char *copy = cadre_gltf_adopt(reader, cadre_alloc_string(text));
    return copy ? copy : "";
}

const char *cadre_gltf_keep_text(cadre_gltf_reader *reader, const cadre_json *object,
                                 const char *key) {
    return cadre_gltf_keep_string(reader, json_string_value(cadre_json_member(object, key).value));
}

bool cadre_gltf_spend(cadre_gltf_reader *reader, const cadre_json *at, uint64_t count,
                      uint64_t size) {
    const uint64_t budget =
        CADRE_GLTF_BASE_BUDGET + CADRE_GLTF_BUDGET_PER_BYTE * reader->input_bytes;
    uint64_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > budget - reader->spent_bytes) {
        cadre_json_fail(at, CADRE_ERROR_LIMIT,
                        "would bring the decoded size to %.0f MiB, past the limit of %" PRIu64
                        " MiB for a model of %" PRIu64 " bytes",
                        ceil(((double)count * (double)size + (double)reader->spent_bytes) / 0x1p20),
                        budget >> 20, reader->input_bytes);
        return false;
    }
    reader->spent_bytes += bytes;
    return cadre_gltf_ok(reader);
}
