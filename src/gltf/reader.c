#include "gltf/reader.h"

#include <inttypes.h>
#include <stdckdint.h>

// By default a model may decode to this much, and this much more for each byte of its files.
constexpr uint64_t BASE_BUDGET = 256 << 20;
constexpr uint64_t BUDGET_PER_BYTE = 256;

void *cadre_gltf_adopt(cadre_gltf_reader *reader, void *block) {
    const bool listed = block && CADRE_ARRAY_PUSH(&reader->document->blocks, block) == CADRE_OK;
    if (listed) return block;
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

cadre_status cadre_gltf_check_decoded_size(const cadre_gltf_document *document, uint64_t bytes,
                                           uint64_t limit) {
    if (bytes <= limit) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_LIMIT,
                      "brings the decoded size to %.0f MiB, past the limit of %" PRIu64
                      " MiB for a model of %" PRIu64
                      " bytes; to allow more, set `max_decoded_bytes` in the load options, or "
                      "--max-decoded on the command line",
                      ceil((double)bytes / 0x1p20), limit >> 20, document->input_bytes);
}

bool cadre_gltf_spend(cadre_gltf_reader *reader, const cadre_json *at, uint64_t count,
                      uint64_t size) {
    if (!cadre_gltf_ok(reader)) return false;
    const cadre_gltf_document *document = reader->document;
    const uint64_t limit = reader->max_decoded_bytes
                               ? reader->max_decoded_bytes
                               : BASE_BUDGET + BUDGET_PER_BYTE * document->input_bytes;
    uint64_t bytes = 0;
    if (ckd_mul(&bytes, count, size) || ckd_add(&bytes, bytes, reader->spent_bytes)) {
        bytes = UINT64_MAX;
    }
    reader->spent_bytes = bytes;
    return cadre_json_check(at, cadre_gltf_check_decoded_size(document, bytes, limit));
}
