#include "gltf/parse_fixture.h"

#include "gltf/document_check.h"

static struct {
    gltf *model;
    cadre_gltf_document *document;
    gpu_log log;
} latest;

static const cadre_gltf_document *parse(gltf *model) {
    cadre_gltf_release(latest.document);
    gltf_release(latest.model);
    latest.model = model;
    latest.log = (gpu_log){};
    const gltf_bytes file = gltf_as_glb(model);
    latest.document =
        cadre_gltf_parse(file.data, file.size,
                         &(cadre_gltf_options){.log = gpu_log_record, .log_user = &latest.log});
    if (latest.document) check_document(latest.document);
    return latest.document;
}

const cadre_gltf_document *parse_clean(gltf *model) {
    assert_made(parse(model));
    assert_that(latest.log.count == 0, "the log has: %s", latest.log.first);
    return latest.document;
}

const cadre_gltf_document *parse_with_warning(gltf *model, const char *text) {
    assert_made(parse(model));
    assert_that(strstr(latest.log.first, text), "\"%s\" lacks \"%s\"", latest.log.first, text);
    return latest.document;
}

const cadre_mesh_desc *parse_geometry(gltf *model) {
    const cadre_gltf_document *document = parse_clean(model);
    assert_true(document->geometry_count > 0);
    return &document->geometries[0].desc;
}

void assert_refused(gltf *model, cadre_status status, const char *text) {
    assert_that(!parse(model), "a file was read that should fail with \"%s\"", text);
    assert_error_mentions(text);
    assert_int_equal(cadre_last_status(), status);
    check_message(cadre_last_error());
}

void assert_malformed(gltf *model, const char *text) {
    assert_refused(model, CADRE_ERROR_MALFORMED, text);
}

gltf *model_of(const char *json) {
    gltf *model = gltf_create();
    gltf_set(model, "%s", json);
    return model;
}

gltf *square_with(const char *members) {
    gltf *model = start_square();
    gltf_show(model, "{%s}", members);
    return model;
}

void check_floats(const void *actual, const float *expected, size_t count, const char *name,
                  int line) {
    assert_that(actual, "line %d: %s is NULL", line, name);
    for (size_t i = 0; i < count; i++) {
        float value = 0;
        memcpy(&value, (const char *)actual + i * sizeof value, sizeof value);
        assert_that(fabsf(value - expected[i]) <= 1e-5f * fmaxf(fabsf(expected[i]), 1),
                    "line %d: float %zu of %s is %g, not %g", line, i, name, (double)value,
                    (double)expected[i]);
    }
}
