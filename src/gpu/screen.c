#include "gpu/screen.h"

#include "gpu/errors.h"
#include "gpu/frame.h"
#include "gpu/window.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

cadre_target *cadre_gpu_screen(cadre_context *context) { return context->screen; }

cadre_status cadre_screen_open(cadre_context *context, const cadre_context_desc *desc) {
    cadre_target *screen = context->screen;
    cadre_target_init(screen, context, CADRE_PIXEL_RGBA8, desc->stencil);
    screen->is_presented = true;
    if (context->is_embedded) return CADRE_OK;
    if (cadre_target_is_window(screen)) return cadre_window_target_choose_format(screen);
    return cadre_target_allocate(screen, desc->width ? desc->width : DEFAULT_WIDTH,
                                 desc->height ? desc->height : DEFAULT_HEIGHT, true);
}

void cadre_screen_close(cadre_context *context) {
    cadre_target *screen = context->screen;
    screen->context = context; // The context may have failed to open.
    while (screen->next_presented) {
        cadre_target *window = screen->next_presented;
        cadre_window_target_close(window);
        if (window->is_released) cadre_target_destroy(window);
    }
    if (cadre_target_is_window(screen)) cadre_window_target_close(screen);
    cadre_target_release_textures(screen);
}

static cadre_status acquire_screen(cadre_target *screen, bool raw) {
    if (cadre_target_is_window(screen)) return cadre_window_target_acquire(screen);
    if (!screen->width || !screen->height) return CADRE_SKIPPED;
    // An sRGB view of a storage texture has to leave that usage out. The raw flow is spared this
    // with a plain texture, on which the code written for a window works.
    return cadre_target_allocate(screen, screen->width, screen->height, !raw);
}

cadre_status cadre_screen_acquire(cadre_context *context, bool raw) {
    CADRE_TRY(acquire_screen(context->screen, raw));
    if (raw) return CADRE_OK;
    // The screen's texture has to be presented now, so a window that fails only sits the frame out.
    for (cadre_target *window = context->screen; (window = window->next_presented);) {
        const cadre_status status = cadre_window_target_acquire(window);
        if (status != CADRE_OK && status != CADRE_SKIPPED) cadre_errors_keep_last(context);
    }
    return CADRE_OK;
}

void cadre_screen_present(cadre_context *context) {
    if (context->is_embedded) CADRE_WGPU_RELEASE(TextureView, context->screen->view);
    for (cadre_target *target = context->screen, *next = nullptr; target; target = next) {
        next = target->next_presented;
        cadre_window_target_present(target);
        if (target->is_released) cadre_target_destroy(target);
    }
}

cadre_status cadre_context_resize(cadre_context *context, uint32_t width, uint32_t height) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASE_IDLE, __func__));
    if (cadre_target_is_window(context->screen) || context->is_embedded) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: the context draws into %s; resize that, and frames follow", __func__,
                          context->is_embedded ? "the program's view" : "a window");
    }
    cadre_target *target = cadre_gpu_screen(context);
    if (width == target->width && height == target->height) return CADRE_OK;
    if (width && height) return cadre_target_allocate(target, width, height, true);
    cadre_target_release_textures(target);
    target->width = width;
    target->height = height;
    return CADRE_OK;
}
