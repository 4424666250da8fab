// Refuses a view that cannot be drawn.
#include "assets/environment.h"
#include "base/field_rules.h"
#include "base/values.h"
#include "render/renderer.h"

#include <float.h>

enum { MIN_SHADOW_SIZE = 64 };

#define FIELD(...) CADRE_FIELD_RULE(cadre_view, __VA_ARGS__)

// The bound of 1e18 keeps a square finite.
static const cadre_field_rule fields[] = {
    FIELD(lighting.sun.direction, -1e18f, 1e18f),
    FIELD(lighting.sun.color, 0, 1e18f),
    FIELD(lighting.sun.intensity, 0, 1e18f),
    FIELD(lighting.environment_intensity, 0, 1e18f),
    FIELD(lighting.environment_rotation, -1e18f, 1e18f),
    FIELD(lighting.ambient, 0, 1e18f),
    FIELD(lighting.shadow_distance, 0, FLT_MAX),
    FIELD(look.background_color, 0, 1e18f),
    FIELD(look.background_blur, 0, 1),
    FIELD(look.exposure, -40, 40),
    FIELD(look.bloom, 0, 1),
    FIELD(look.ambient_occlusion_radius, 0, 1e18f),
    FIELD(look.fog_density, 0, 1e18f),
    FIELD(look.fog_color, 0, 1e18f),
    FIELD(time, -FLT_MAX, FLT_MAX),
};

static cadre_status refuse(const char *fault) {
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "the view's %s", fault);
}

static cadre_status check_choices(const cadre_context *context, const cadre_view *view) {
    if ((unsigned)view->look.tone_map > CADRE_TONE_MAP_AGX) return refuse("tone_map is unknown");
    if ((unsigned)view->look.background > CADRE_BACKGROUND_ENVIRONMENT) {
        return refuse("background is unknown");
    }
    if ((unsigned)view->look.display > CADRE_DISPLAY_WIREFRAME) return refuse("display is unknown");
    if ((unsigned)view->output > CADRE_OUTPUT_IDS) return refuse("output is unknown");
    if (view->target && view->target->context != context) {
        return refuse("target belongs to another context");
    }
    if (view->lighting.environment && view->lighting.environment->context != context) {
        return refuse("environment belongs to another context");
    }
    for (size_t i = 0; i < view->list_count; i++) {
        if (!view->lists || !view->lists[i]) return refuse("lists has a NULL within list_count");
    }
    for (size_t i = 0; i < view->effect_count; i++) {
        if (!view->effects || !view->effects[i].shader)
            return refuse("effects has one without a shader");
        if (!CADRE_IS_FINITE(view->effects[i].parameters))
            return refuse("effects has a parameter that is not finite");
        CADRE_TRY(cadre_shader_check(view->effects[i].shader, context, CADRE_SHADER_EFFECT));
    }
    const uint32_t size = view->lighting.shadow_size;
    if (size && (size < MIN_SHADOW_SIZE || size > context->adapter.max_texture_size)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "the view's shadow_size is %u, not %d to %u", size, MIN_SHADOW_SIZE,
                          context->adapter.max_texture_size);
    }
    return CADRE_OK;
}

static cadre_status check_format(cadre_output output, cadre_pixel_format has) {
    switch (output) {
    case CADRE_OUTPUT_DEPTH:
        return has == CADRE_PIXEL_R32F ? CADRE_OK : refuse("depth output needs an R32F target");
    case CADRE_OUTPUT_NORMALS:
        return has == CADRE_PIXEL_RGBA32F ? CADRE_OK
                                          : refuse("normals output needs an RGBA32F target");
    case CADRE_OUTPUT_IDS:
        return has == CADRE_PIXEL_R32UI ? CADRE_OK : refuse("ids output needs an R32UI target");
    default:
        return has == CADRE_PIXEL_RGBA8 || has == CADRE_PIXEL_RGBA32F
                   ? CADRE_OK
                   : refuse("colour output needs an RGBA8 or RGBA32F target");
    }
}

cadre_status cadre_view_check(cadre_context *context, const cadre_view *view) {
    if (cadre_check_fields(view, fields, CADRE_COUNT_OF(fields)) != CADRE_OK)
        return cadre_error_prefix("the view");
    CADRE_TRY(check_choices(context, view));
    return check_format(view->output,
                        (view->target ? view->target : cadre_gpu_screen(context))->pixel_format);
}
