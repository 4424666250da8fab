#include "fuzz/targets.h"

#include "assets/image.h"
#include "base/values.h"
#include "gltf/document_check.h"
#include "gltf/model.h"
#include "gltf/reader.h"

static void check_warning(cadre_log_level level, const char *message, void *user) {
    (void)level;
    (void)user;
    check_message(message);
}

bool fuzz_model(const uint8_t *bytes, size_t size) {
    const cadre_load_desc options = {.allow_missing_textures = true, .log = check_warning};
    cadre_error_set(CADRE_OK, "%s", "");
    cadre_model_file *file = cadre_model_file_parse(bytes, size, &options);
    if (!file) {
        INSIST(cadre_last_status() != CADRE_OK);
        check_message(cadre_last_error());
        return false;
    }
    check_document(file->document);
    cadre_model_file_release(file);
    return true;
}

bool fuzz_data_uri(const uint8_t *bytes, size_t size) {
    static const char scheme[] = "data:";
    char *uri = cadre_alloc(sizeof scheme + size, 1);
    cadre_gltf_reader reader = {.document = cadre_alloc(1, sizeof(cadre_gltf_document)),
                                .top = {.report = &reader.report}};
    INSIST(uri && reader.document);
    memcpy(uri, scheme, sizeof scheme);
    memcpy(uri + strlen(scheme), bytes, size);
    cadre_gltf_span span = {};
    const bool decoded = cadre_gltf_fetch(&reader, uri, &span) == CADRE_OK;
    if (decoded) {
        INSIST(span.size < size);
        (void)cadre_hash_bytes(span.bytes, span.size); // Reads them all.
    } else {
        check_message(cadre_last_error());
    }
    cadre_gltf_release(reader.document);
    free(uri);
    return decoded;
}

bool fuzz_hdr(const uint8_t *bytes, size_t size) {
    enum { MOST_PIXELS = 1 << 18 }; // Larger pictures only slow the search.

    cadre_image header;
    if (cadre_image_encoding(bytes, size) != CADRE_ENCODING_HDR ||
        cadre_image_probe(bytes, size, &header) != CADRE_OK ||
        (uint64_t)header.width * header.height > MOST_PIXELS) {
        return false;
    }
    cadre_image image = {};
    if (cadre_image_parse(bytes, size, &image) != CADRE_OK) {
        INSIST(!image.pixels);
        check_message(cadre_last_error());
        return false;
    }
    INSIST(image.width == header.width && image.height == header.height);
    INSIST(cadre_all_finite(image.pixels, (size_t)image.width * image.height * 4));
    cadre_image_free(&image);
    return true;
}
