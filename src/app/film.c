#include "app/film.h"

#include "base/file.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct cadre_film {
    char *name;
    uint64_t frame_count;

    int stream; // -1 for numbered files.
    uint32_t width, height;

    const char *number, *after_number; // Where "%04d" starts and ends in `name`.
    int digits;
};

static bool ends_with(const char *text, const char *ending) {
    const size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

// The last "%d" or "%0Nd". The name is the user's text, so it never goes to printf() as a format.
static bool find_number(cadre_film *film) {
    const char *mark = strrchr(film->name, '%');
    if (!mark) return false;
    const bool is_padded = mark[1] == '0' && mark[2] >= '1' && mark[2] <= '9';
    const char *letter = mark + (is_padded ? 3 : 1);
    film->number = mark;
    film->after_number = letter + 1;
    film->digits = is_padded ? mark[2] - '0' : 1;
    return *letter == 'd';
}

static cadre_status fail_stream(const cadre_film *film, const char *action) {
    char reason[128] = "unknown error";
    strerror_r(errno, reason, sizeof reason);
    return CADRE_FAIL(CADRE_ERROR_IO, "%s: cannot %s: %s", film->name, action, reason);
}

static cadre_status open_film(cadre_film *film, const char *destination) {
    const bool is_stdout = strcmp(destination, "-") == 0;
    film->name = cadre_alloc_string(is_stdout ? "standard output" : destination);
    if (!film->name) return CADRE_ERROR_OUT_OF_MEMORY;
    if (ends_with(destination, ".png") && find_number(film)) return CADRE_OK;

    // Any other file is refused, or "film.mp4" would be emptied and filled with what it is not.
    struct stat facts;
    const bool is_pipe = stat(destination, &facts) == 0 && !S_ISREG(facts.st_mode);
    if (!is_stdout && !is_pipe && !ends_with(destination, ".rgba"))
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "cannot record into \"%s\": give numbered files such as frame-%%04d.png, "
                          "or for raw frames a pipe, a .rgba file or - for standard output",
                          destination);
    film->stream =
        is_stdout ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                  : open(destination, O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY | O_CLOEXEC, 0666);
    if (film->stream < 0) return fail_stream(film, "open");
    if (!isatty(film->stream)) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "%s is a terminal: send raw frames to a pipe or a file", film->name);
}

cadre_film *cadre_film_open(const char *destination) {
    cadre_film *film = cadre_alloc(1, sizeof *film);
    if (!film) return nullptr;
    film->stream = -1;
    if (open_film(film, destination) == CADRE_OK) return film;
    cadre_film_close(film);
    return nullptr;
}

cadre_status cadre_film_close(cadre_film *film) {
    if (!film) return CADRE_OK;
    const bool is_closed = film->stream < 0 || close(film->stream) == 0;
    const cadre_status status = is_closed ? CADRE_OK : fail_stream(film, "write");
    free(film->name);
    free(film);
    return status;
}

bool cadre_film_is_raw(const cadre_film *film) { return film && film->stream >= 0; }

static cadre_status add_numbered(const cadre_film *film, const cadre_image *frame, uint64_t index) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%.*s%0*" PRIu64 "%s", (int)(film->number - film->name),
                 film->name, film->digits, index, film->after_number) >= PATH_MAX)
        return CADRE_FAIL(CADRE_ERROR_IO, "the path of a numbered frame is too long");
    return cadre_image_save_png(frame, path);
}

cadre_status cadre_film_add(cadre_film *film, const cadre_image *frame) {
    const uint64_t index = film->frame_count++;
    if (!cadre_film_is_raw(film)) return add_numbered(film, frame, index);
    if (index == 0) {
        film->width = frame->width;
        film->height = frame->height;
    }
    if (frame->width != film->width || frame->height != film->height)
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "%s: a frame is %ux%u after others of %ux%u, and raw frames must have "
                          "one size",
                          film->name, frame->width, frame->height, film->width, film->height);
    return cadre_file_put(film->stream, film->name, frame->pixels, cadre_image_size_bytes(frame));
}
