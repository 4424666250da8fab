// What is drawn over the scene.
#include "swarm.h"

#include <inttypes.h>

constexpr float MARGIN = 12;
constexpr cadre_color PLATE = {0, 0, 0, 0.85f};
constexpr cadre_color YELLOW = {1, 1, 0, 1};

static cadre_status mark_selection(const swarm *s, cadre_app *app) {
    if (s->flock->watched == NOBODY) return CADRE_OK;
    cadre_overlay *overlay = cadre_app_overlay(app);
    cadre_box box;
    CADRE_TRY(cadre_entity_bounds(cadre_app_scene(app), s->entities[s->flock->watched], &box));
    box.max.y += 0.3f;
    box.min.y -= 0.3f;
    CADRE_TRY(cadre_overlay_box(overlay, box,
                                &(cadre_line_style){.color = YELLOW, .width = 2, .on_top = true}));

    const agent *a = &s->flock->agents[s->flock->watched];
    const cadre_text_style above = {.size = 12, .anchor = {0.5f, 1.6f}, .background = PLATE};
    cadre_vec3 top = cadre_box_center(box);
    top.y = box.max.y;
    return cadre_overlay_label(overlay, top, &above, "agent %" PRIu32 ", %.1f s old", a->id,
                               (double)a->age);
}

static cadre_status add_panels(const swarm *s, cadre_app *app) {
    cadre_overlay *overlay = cadre_app_overlay(app);
    const cadre_vec2 size =
        cadre_overlay_to_points(overlay, (cadre_vec2){(float)cadre_app_input(app)->width,
                                                      (float)cadre_app_input(app)->height});
    CADRE_TRY(cadre_overlay_text(overlay, MARGIN, MARGIN, &(cadre_text_style){.background = PLATE},
                                 "step\t%" PRIu64 "%s\nframe\t%.1f ms\nagents\t%zu",
                                 s->flock->steps, s->paused ? ", paused" : "",
                                 (double)s->frame_seconds * 1000, s->flock->count));
    CADRE_TRY(
        cadre_overlay_text(overlay, MARGIN, size.y - MARGIN,
                           &(cadre_text_style){.size = 12, .anchor.y = 1, .background = PLATE},
                           "Click: select · F: follow · Space: pause · Tab: statistics"));
    if (!s->shows_stats) return CADRE_OK;
    return cadre_overlay_stats(overlay, size.x - CADRE_OVERLAY_STATS_WIDTH - MARGIN, MARGIN,
                               cadre_app_renderer(app));
}

cadre_status annotate(const swarm *s, cadre_app *app) {
    constexpr float SPACING = 10;
    const uint32_t cells = (uint32_t)(s->flock->radius / SPACING) + 10;
    const cadre_line_style faint = {.color = {1, 1, 1, 0.2f}, .fade_distance = 400};
    CADRE_TRY(cadre_overlay_grid(cadre_app_overlay(app), SITE, SPACING, cells, &faint));
    CADRE_TRY(mark_selection(s, app));
    return add_panels(s, app);
}
