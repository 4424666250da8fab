// What the viewer says: in its title, in a notice and in the help panel.
#include "clock.h"
#include "viewer.h"

#include <stdarg.h>

static constexpr double NOTICE_SECONDS = 2.5;
static constexpr float MARGIN = 12;
static constexpr float PADDING = 14;
static constexpr float PANEL_WIDTH = 330;
static constexpr float KEY_WIDTH = 100;
static constexpr float ROW = 19;
static constexpr uint32_t LISTED_CLIPS = 9;

static const char *const CONTROLS[][2] = {
    {"Drag", "turn"},
    {"Right drag", "pan"},
    {"Scroll", "zoom"},
    {"Drop a file", "open it"},
    {"F", "frame the model"},
    {"W, N", "wireframe, normals"},
    {"Left, Right", "the clip before, the next"},
    {"1 to 9, 0", "that clip, the rest pose"},
    {"Space", "pause"},
    {"R", "read the file again"},
    {"S", "save cadre-N.png"},
    {"H, I", "help, statistics"},
    {"F11", "fullscreen"},
    {"Escape", "close"},
};

void print_controls(void) {
    for (size_t i = 0; i < COUNT_OF(CONTROLS); i++)
        printf("  %-14s%s\n", CONTROLS[i][0], CONTROLS[i][1]);
    putchar('\n');
}

void notify(viewer *v, const char *format, ...) {
    v->notice = (notice){.until = now() + NOTICE_SECONDS};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(v->notice.text, sizeof v->notice.text, format, arguments);
    va_end(arguments);
    clean_line(v->notice.text);
    cadre_app_redraw(v->app);
}

int report(viewer *v, const char *path) {
    const outcome *result = &v->result;
    if (result->failed) {
        notify(v, "%s: %s", name_of(path), after_path(result->error, path));
        v->notice.is_error = true;
        v->notice.until = INFINITY;
    } else if (result->warnings_size) {
        notify(v, "Warning: %s", after_path(result->warnings, path));
        v->notice.until += 2 * NOTICE_SECONDS;
    }
    const int status = print_outcome(result, path);
    v->result = (outcome){};
    return status;
}

void update_title(const viewer *v) {
    cadre_window *window = cadre_app_window(v->app);
    if (!window) return;
    const cadre_playback playback = playback_of(v);
    char title[512];
    if (playback.has_clip)
        snprintf(title, sizeof title, "%.200s - clip %u %.200s%s", name_of(v->path), playback.clip,
                 info_of(v)->clips.names[playback.clip], playback.paused ? " (paused)" : "");
    else
        snprintf(title, sizeof title, "%.200s", name_of(v->path));
    clean_line(title);
    cadre_window_set_title(window, title);
}

// Lays rows out from the top down. Without an overlay it only measures.
typedef struct page {
    cadre_overlay *overlay;
    float y;
    cadre_status status;
} page;

static void add_cell(page *p, float x, uint32_t color, const char *text) {
    if (!p->overlay || p->status != CADRE_OK) return;
    char line[128];
    snprintf(line, sizeof line, "%s", text);
    clean_line(line);
    const cadre_text_style style = {.size = 13, .color = cadre_color_hex(color)};
    p->status = cadre_overlay_text(p->overlay, MARGIN + PADDING + x, p->y, &style, "%s", line);
}

enum : uint32_t { BRIGHT = 0xffffff, DIM = 0xb4bcc8, ACCENT = 0xffc864 };

static void add_row(page *p, const char *key, const char *text, uint32_t color) {
    add_cell(p, 0, color, key);
    add_cell(p, KEY_WIDTH, color == ACCENT ? ACCENT : DIM, text);
    p->y += ROW;
}

// Of many clips, those round the one that plays.
static void add_clips(page *p, const viewer *v) {
    const cadre_model_info *info = info_of(v);
    const cadre_playback playback = playback_of(v);
    const uint32_t first = playback.has_clip ? playback.clip / LISTED_CLIPS * LISTED_CLIPS : 0;
    for (uint32_t i = first; i < info->clips.count && i < first + LISTED_CLIPS; i++) {
        const bool is_playing = playback.has_clip && playback.clip == i;
        const char *name = *info->clips.names[i] ? info->clips.names[i] : "(no name)";
        char key[32];
        char text[96];
        snprintf(key, sizeof key, "%u of %u", i + 1, info->clips.count);
        snprintf(text, sizeof text, "%.60s, %.3g s", name, (double)info->clip_seconds[i]);
        add_row(p, key, text, is_playing ? ACCENT : BRIGHT);
    }
    if (info->clips.count > 0) p->y += ROW / 2;
}

static void add_rows(page *p, const viewer *v) {
    const cadre_model_info *info = info_of(v);
    const cadre_vec3 size = cadre_box_is_empty(info->bounds)
                                ? (cadre_vec3){}
                                : cadre_vec3_scale(cadre_box_half_size(info->bounds), 2);
    char text[96];
    add_row(p, name_of(v->path), "", ACCENT);
    snprintf(text, sizeof text, "%" PRIu64, info->triangle_count);
    add_row(p, "Triangles", text, BRIGHT);
    snprintf(text, sizeof text, "%.3g × %.3g × %.3g m", (double)size.x, (double)size.y,
             (double)size.z);
    add_row(p, "Size", text, BRIGHT);
    p->y += ROW / 2;
    add_clips(p, v);
    for (size_t i = 0; i < COUNT_OF(CONTROLS); i++)
        add_row(p, CONTROLS[i][0], CONTROLS[i][1], BRIGHT);
}

static cadre_status add_help(const viewer *v, cadre_overlay *overlay) {
    page measured = {};
    add_rows(&measured, v);
    const cadre_area panel = {MARGIN, MARGIN, PANEL_WIDTH, measured.y + 2 * PADDING};
    const cadre_area inside = {panel.x, panel.y, panel.width - PADDING, panel.height};
    page p = {.overlay = overlay, .y = MARGIN + PADDING};
    p.status = cadre_overlay_panel(
        overlay, panel, &(cadre_panel_style){.color = {0.006f, 0.007f, 0.01f, 0.92f}, .radius = 8});
    if (p.status == CADRE_OK) p.status = cadre_overlay_push_clip(overlay, inside);
    add_rows(&p, v);
    return p.status == CADRE_OK ? cadre_overlay_pop_clip(overlay) : p.status;
}

static cadre_status add_notice(const notice *n, cadre_overlay *overlay, cadre_vec2 size) {
    const cadre_text_style style = {.anchor = {0.5f, 1},
                                    .wrap_width = fmaxf(size.x - 4 * MARGIN, 100),
                                    .background = n->is_error ? cadre_color_hex(0x901818)
                                                              : (cadre_color){0, 0, 0, 0.85f}};
    return cadre_overlay_text(overlay, size.x / 2, size.y - MARGIN, &style, "%s", n->text);
}

cadre_status add_panels(const viewer *v) {
    cadre_overlay *overlay = cadre_app_overlay(v->app);
    if (!overlay) return cadre_last_status();
    const cadre_input *input = cadre_app_input(v->app);
    const cadre_vec2 size =
        cadre_overlay_to_points(overlay, (cadre_vec2){(float)input->width, (float)input->height});
    cadre_status status = v->shows_help ? add_help(v, overlay) : CADRE_OK;
    if (status == CADRE_OK && v->shows_statistics)
        status = cadre_overlay_stats(overlay, size.x - CADRE_OVERLAY_STATS_WIDTH - MARGIN, MARGIN,
                                     cadre_app_renderer(v->app));
    if (status == CADRE_OK && *v->notice.text) status = add_notice(&v->notice, overlay, size);
    return status;
}
