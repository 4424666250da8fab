#include "playground.h"

constexpr float WIDTH = 170;
constexpr float MARGIN = 12;
constexpr float ROW_HEIGHT = 18;
constexpr cadre_color ACCENT = {0.1f, 0.55f, 1, 1};
constexpr cadre_color TRACK = {1, 1, 1, 0.06f};

cadre_area roster_area(cadre_vec2 screen) {
    return (cadre_area){screen.x - WIDTH - MARGIN, MARGIN, WIDTH, fmaxf(screen.y * 0.35f, 80)};
}

static cadre_status add_row(cadre_overlay *overlay, cadre_vec2 at, uint32_t index, const crowd *c,
                            const cadre_scene *scene) {
    const cadre_model_info *info = cadre_model_get_info(c->model);
    cadre_playback now;
    CADRE_TRY(cadre_instance_playback(scene, c->characters[index].root, &now));
    const float length = info->clip_seconds[now.clip];
    cadre_area bar = {at.x + 84, at.y + 5, 54, 4};
    CADRE_TRY(cadre_overlay_rect(overlay, bar, TRACK));
    bar.width *= length > 0 ? now.time / length : 1;
    CADRE_TRY(cadre_overlay_rect(overlay, bar, now.fading ? (cadre_color){} : ACCENT));
    return cadre_overlay_text(overlay, at.x, at.y, &(cadre_text_style){.size = 12, .tab_width = 32},
                              "%u\t%s", index + 1, info->clips.names[now.clip]);
}

cadre_status roster_add(cadre_overlay *overlay, cadre_area area, float *scroll, const crowd *c,
                        const cadre_scene *scene) {
    const cadre_area inside = {area.x + 10, area.y + 10, area.width - 20, area.height - 20};
    const float rows_seen = inside.height / ROW_HEIGHT;
    const float rows_hidden = (float)c->count - rows_seen;
    *scroll = fmaxf(fminf(*scroll, rows_hidden), 0);
    const cadre_panel_style style = {.color = {0, 0, 0, 0.92f}, .radius = 8};
    CADRE_TRY(cadre_overlay_panel(overlay, area, &style));

    CADRE_TRY(cadre_overlay_push_clip(overlay, inside));
    for (uint32_t i = (uint32_t)*scroll; i < c->count && (float)i < *scroll + rows_seen; i++) {
        const cadre_vec2 at = {inside.x, inside.y + ((float)i - *scroll) * ROW_HEIGHT};
        CADRE_TRY(add_row(overlay, at, i, c, scene));
    }
    CADRE_TRY(cadre_overlay_pop_clip(overlay));
    if (rows_hidden <= 0) return CADRE_OK;

    const cadre_area thumb = {inside.x + inside.width - 2,
                              inside.y + (inside.height - 16) * *scroll / rows_hidden, 4, 16};
    return cadre_overlay_panel(overlay, thumb,
                               &(cadre_panel_style){.color = {1, 1, 1, 1}, .radius = 2});
}
