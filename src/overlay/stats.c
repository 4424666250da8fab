// The statistics panel, made of the overlay's own public calls.
#include "overlay/overlay.h"

#include <inttypes.h>
#include <time.h>

static const float MARGIN = 10;
static const float ROW_HEIGHT = 16;
static const float GRAPH_HEIGHT = 30;
static const float INNER_WIDTH = CADRE_OVERLAY_STATS_WIDTH - 2 * 10;
static const double LONGEST_FRAME_SECONDS = 5; // A longer gap is a rest.

static const cadre_color BAR_COLOR = {0.12f, 0.45f, 0.9f, 1};
static const cadre_text_style NAME_STYLE = {.size = 12, .color = {0.5f, 0.55f, 0.62f, 1}};
static const cadre_text_style VALUE_STYLE = {.size = 12, .anchor = {1, 0}};

static void note_time(cadre_overlay *overlay) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const double time = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
    const double seconds = time - overlay->history.last_time;
    if (overlay->history.last_time > 0 && seconds < LONGEST_FRAME_SECONDS) {
        overlay->history.milliseconds[overlay->history.count++ % CADRE_FRAME_HISTORY] =
            (float)(seconds * 1000);
    }
    overlay->history.last_time = time;
}

// Adds a row's name, and moves `at` down to the next row.
static cadre_status name_row(cadre_overlay *overlay, cadre_vec2 *at, const char *name) {
    at->y += ROW_HEIGHT;
    return cadre_overlay_text(overlay, at->x, at->y - ROW_HEIGHT, &NAME_STYLE, "%s", name);
}

static cadre_status count_row(cadre_overlay *overlay, cadre_vec2 *at, const char *name,
                              uint64_t count) {
    CADRE_TRY(
        cadre_overlay_text(overlay, at->x + INNER_WIDTH, at->y, &VALUE_STYLE, "%" PRIu64, count));
    return name_row(overlay, at, name);
}

static cadre_status time_row(cadre_overlay *overlay, cadre_vec2 *at, const char *name,
                             double milliseconds) {
    CADRE_TRY(cadre_overlay_text(overlay, at->x + INNER_WIDTH, at->y, &VALUE_STYLE, "%.2f ms",
                                 milliseconds));
    return name_row(overlay, at, name);
}

static cadre_status add_frame_times(cadre_overlay *overlay, cadre_vec2 *at) {
    const size_t count = CADRE_MIN(overlay->history.count, CADRE_FRAME_HISTORY);
    float sum = 0;
    float longest = 1e-3f;
    for (size_t i = 0; i < count; i++) {
        sum += overlay->history.milliseconds[i];
        longest = fmaxf(longest, overlay->history.milliseconds[i]);
    }
    CADRE_TRY(time_row(overlay, at, "frame", count ? sum / (float)count : 0));
    CADRE_TRY(time_row(overlay, at, "longest", longest));
    at->y += GRAPH_HEIGHT;
    const float step = INNER_WIDTH / CADRE_FRAME_HISTORY;
    for (size_t age = 1; age <= count; age++) {
        const size_t slot = (overlay->history.count - age) % CADRE_FRAME_HISTORY;
        const float height = overlay->history.milliseconds[slot] / longest * (GRAPH_HEIGHT - 4);
        const cadre_area bar = {at->x + INNER_WIDTH - (float)age * step, at->y - 2 - height, step,
                                height};
        CADRE_TRY(cadre_overlay_rect(overlay, bar, BAR_COLOR));
    }
    return CADRE_OK;
}

static cadre_status add_stages(cadre_overlay *overlay, cadre_vec2 *at, const double *gpu_ms) {
    double total = 0;
    for (int stage = 0; stage < CADRE_STAGE_COUNT; stage++) total += gpu_ms[stage];
    CADRE_TRY(time_row(overlay, at, "GPU", total));
    for (int stage = 0; stage < CADRE_STAGE_COUNT; stage++) {
        const float share = total > 0 ? (float)(gpu_ms[stage] / total) : 0;
        const cadre_area bar = {at->x + 72, at->y + 4, share * (INNER_WIDTH - 140), 7};
        CADRE_TRY(cadre_overlay_rect(overlay, bar, BAR_COLOR));
        CADRE_TRY(time_row(overlay, at, cadre_stage_name((cadre_stage)stage), gpu_ms[stage]));
    }
    return CADRE_OK;
}

cadre_status cadre_overlay_stats(cadre_overlay *overlay, float x, float y,
                                 cadre_renderer *renderer) {
    CADRE_REQUIRE(overlay);
    CADRE_REQUIRE(renderer);
    CADRE_REQUIRE_FINITE(x);
    CADRE_REQUIRE_FINITE(y);
    cadre_renderer_set_measuring(renderer, true);
    note_time(overlay);
    const cadre_renderer_stats stats = cadre_renderer_get_stats(renderer);
    const bool is_timed = overlay->context->adapter.features & CADRE_FEATURE_TIMESTAMPS;
    const float rows = (float)(6 + (is_timed ? CADRE_STAGE_COUNT : 0));
    const cadre_area area = {x, y, CADRE_OVERLAY_STATS_WIDTH,
                             2 * MARGIN + GRAPH_HEIGHT + rows * ROW_HEIGHT};
    CADRE_TRY(cadre_overlay_panel(overlay, area,
                                  &(cadre_panel_style){.color = {0, 0, 0, 0.92f}, .radius = 6}));

    cadre_vec2 at = {x + MARGIN, y + MARGIN};
    CADRE_TRY(add_frame_times(overlay, &at));
    CADRE_TRY(count_row(overlay, &at, "draw calls", stats.draw_calls));
    CADRE_TRY(count_row(overlay, &at, "objects", stats.objects_drawn));
    CADRE_TRY(count_row(overlay, &at, "triangles", stats.triangles_drawn));
    return is_timed ? add_stages(overlay, &at, stats.gpu_ms)
                    : name_row(overlay, &at, "This GPU does not time passes.");
}
