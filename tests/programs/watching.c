#include "programs/watching.h"

#include <signal.h>
#include <stdio.h>

cadre_image headless_picture(const char *size, const char *const *words) {
    setenv("CADRE_HEADLESS", "1", 1);
    setenv("CADRE_FRAMES", "2", 1);
    setenv("CADRE_SIZE", size, 1);
    setenv("CADRE_SCREENSHOT", "last.png", 1);
    assert_string_equal(expect_exit(0, words)->err, "");
    return load_picture("last.png");
}

int start_watching(void **state) {
    static watched w;
    w = (watched){};
    const int status = start_display(state);
    *state = &w;
    return status;
}

int stop_watching(void **state) {
    watched *w = *state;
    if (w->window[0]) {
        kill(w->program.id, SIGKILL);
        finish_process(&w->program);
    }
    free(w->picture.pixels);
    return stop_display(state);
}

void open_watched(watched *w, const char *size, const char *title, const char *const *words) {
    require_display();
    require_program("xwd");
    setenv("CADRE_SIZE", size, 1);
    assert_true(start_process(&w->program, words));
    strcpy(w->window, "?");
    snprintf(w->window, sizeof w->window, "%s", focus_window(title));
}

void quit_watched(watched *w) {
    xdotool("key", "Escape");
    w->window[0] = 0;
    assert_that(finish_process(&w->program) == 0, "%s", w->program.err);
}

// The places of the header's fields, which are big-endian words, as in X11/XWDFile.h.
enum { HEADER_BYTES = 0, WIDTH = 4, HEIGHT = 5, PIXEL_BITS = 11, ROW_BYTES = 12, COLORS = 19 };

static uint32_t field(const uint8_t *header, size_t index) {
    const uint8_t *b = header + 4 * index;
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

const cadre_image *look_at_window(watched *w) {
    expect_exit(0, WORDS("xwd", "-silent", "-nobdrs", "-id", w->window, "-out", "window.xwd"));
    FILE *file = fopen("window.xwd", "rb");
    uint8_t header[100];
    assert_that(file && fread(header, sizeof header, 1, file) == 1, "xwd wrote no header");
    cadre_image *picture = &w->picture;
    free(picture->pixels);
    *picture = (cadre_image){.width = field(header, WIDTH), .height = field(header, HEIGHT)};
    assert_true(field(header, PIXEL_BITS) == 32 && field(header, ROW_BYTES) == 4 * picture->width);

    const size_t size = cadre_image_size_bytes(picture);
    uint8_t *pixels = picture->pixels = malloc(size);
    const long start = field(header, HEADER_BYTES) + 12L * field(header, COLORS);
    assert_that(pixels && fseek(file, start, SEEK_SET) == 0 && fread(pixels, size, 1, file) == 1,
                "xwd wrote no picture");
    fclose(file);
    for (size_t i = 0; i < size; i += 4) { // From blue, green, red and nothing.
        const uint8_t rgba[] = {pixels[i + 2], pixels[i + 1], pixels[i], 255};
        memcpy(pixels + i, rgba, sizeof rgba);
    }
    return picture;
}

void point_at(const watched *w, uint32_t x, uint32_t y) {
    char across[16];
    char down[16];
    snprintf(across, sizeof across, "%u", x);
    snprintf(down, sizeof down, "%u", y);
    xdotool("mousemove", "--window", w->window, across, down);
}

patch find_patch(const cadre_image *picture, cadre_rect part, color_test *test) {
    patch found = {};
    double sum_x = 0;
    double sum_y = 0;
    for (uint32_t i = 0; i < part.width * part.height; i++) {
        const uint32_t x = (uint32_t)part.x + i % part.width;
        const uint32_t y = (uint32_t)part.y + i / part.width;
        const uint32_t pixel = picture_pixel(picture, x, y);
        if (!test((int)(pixel >> 24), (int)(pixel >> 16 & 255), (int)(pixel >> 8 & 255))) continue;
        found.count++;
        sum_x += x + 0.5;
        sum_y += y + 0.5;
    }
    if (found.count)
        found.middle = (cadre_vec2){(float)(sum_x / found.count), (float)(sum_y / found.count)};
    return found;
}

uint64_t fingerprint(const cadre_image *picture, cadre_rect part) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < part.width * part.height; i++) {
        hash = hash * 1099511628211u + picture_pixel(picture, (uint32_t)part.x + i % part.width,
                                                     (uint32_t)part.y + i / part.width);
    }
    return hash;
}
