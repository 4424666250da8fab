// The encoded images that textures use. One that cannot be had does not stop the reading.
#include "gltf/reader.h"

#include <stdio.h>

static const char *keep_line(cadre_gltf_reader *reader, char *text) {
    cadre_json_make_one_line(text);
    return cadre_gltf_keep_string(reader, text);
}

// `status` and the thread's error tell what went wrong, if anything did.
static uint32_t add_image(cadre_gltf_reader *reader, const cadre_json *at, const char *name,
                          cadre_gltf_span span, cadre_status status) {
    if (!cadre_gltf_spend(reader, at, span.size, 1)) return CADRE_NONE;
    char text[CADRE_ERROR_CAPACITY];
    snprintf(text, sizeof text, *name ? "%s[%u] \"%.500s\"" : "%s[%u]%s", at->parent->key,
             at->index, name);
    cadre_gltf_image *image = &reader->document->images[reader->document->image_count];
    *image = (cadre_gltf_image){keep_line(reader, text), span.bytes, span.size, status, nullptr};
    if (status != CADRE_OK) {
        snprintf(text, sizeof text, "%s: %s", image->label, cadre_last_error());
        image->problem = keep_line(reader, text);
    }
    return reader->document->image_count++;
}

static cadre_status find_bytes(cadre_gltf_reader *reader, const cadre_json *image, const char *uri,
                               cadre_gltf_span *span) {
    const uint32_t view_index = cadre_json_index(image, "bufferView", &reader->views);
    if (!cadre_gltf_ok(reader)) return reader->report.status;
    if (view_index == CADRE_NONE) {
        if (*uri) return cadre_gltf_fetch(reader, uri, span);
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "it has no \"uri\" and no \"bufferView\"");
    }
    const cadre_gltf_span *view = cadre_gltf_view(reader, view_index);
    if (view) *span = *view;
    return reader->report.status;
}

// Entries of "images" that name the same file or view become one.
static uint32_t load_image(cadre_gltf_reader *reader, uint32_t index) {
    const cadre_json image = cadre_json_object_at(&reader->images, index);
    const char *uri = cadre_json_string(&image, "uri", "");
    const char *name = json_string_value(cadre_json_member(&image, "name").value);
    if (*uri && !cadre_gltf_is_data_uri(uri)) name = uri;
    cadre_gltf_span span = {};
    const cadre_status status = find_bytes(reader, &image, uri, &span);
    cadre_index_map *known = &reader->images_by_bytes;
    uint32_t place = cadre_index_map_find(known, &span, sizeof span);
    if (place != CADRE_NONE) return place;
    place = add_image(reader, &image, name ? name : "", span, status);
    if (status == CADRE_OK && place != CADRE_NONE) {
        cadre_json_check(&image, cadre_index_map_add(known, &span, sizeof span, place));
    }
    return place;
}

// Such as KHR_texture_basisu, when the texture has no fallback.
static uint32_t add_undecodable(cadre_gltf_reader *reader, const cadre_json *texture,
                                const char *extension) {
    const cadre_status status =
        CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                   "its only image needs %.100s, which Cadre cannot decode; export the model with "
                   "PNG, JPEG or WebP textures",
                   extension);
    return add_image(reader, texture, "", (cadre_gltf_span){}, status);
}

uint32_t cadre_gltf_texture_image(cadre_gltf_reader *reader, const cadre_json *texture) {
    const cadre_json webp = cadre_json_extension(texture, "EXT_texture_webp");
    uint32_t source = cadre_json_index(&webp, "source", &reader->images);
    if (source == CADRE_NONE) source = cadre_json_index(texture, "source", &reader->images);
    const char *extension =
        json_object_iter_key(json_object_iter(cadre_json_member(texture, "extensions").value));
    if (source == CADRE_NONE && !extension) {
        cadre_json_warn(texture, "has no image, and is left out");
        return CADRE_NONE;
    }
    const size_t entry =
        source != CADRE_NONE ? source : cadre_json_count(&reader->images) + texture->index;
    uint32_t *place = &reader->image_places[entry];
    if (*place == 0 && cadre_gltf_ok(reader)) {
        *place = 1 + (source != CADRE_NONE ? load_image(reader, source)
                                           : add_undecodable(reader, texture, extension));
    }
    return *place - 1;
}
