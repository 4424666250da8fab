#include "support/process.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only _GNU_SOURCE declares it

static char scratch[4096];

int enter_scratch_folder(void **state) {
    (void)state;
    for (const char *const *name =
             WORDS("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEO_DRIVER", "SDL_VIDEODRIVER",
                   "SDL_VIDEO_X11_SCALING_FACTOR", "CADRE_HEADLESS", "CADRE_FRAMES",
                   "CADRE_SCREENSHOT", "CADRE_SIZE", "CADRE_RECORD");
         *name; name++)
        unsetenv(*name);
    const char *parent = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/cadre-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    return chdir("/") || nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static int open_nameless_file(void) {
    char path[] = "output-XXXXXX";
    const int file = mkstemp(path);
    assert_that(file >= 0 && unlink(path) == 0, "cannot make a file for a program's output");
    return file;
}

bool start_process(process *started, const char *const *words) {
    *started = (process){.out_file = open_nameless_file(), .err_file = open_nameless_file()};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, started->out_file, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, started->err_file, STDERR_FILENO);

    char *const *arguments = nullptr; // The type that posix_spawnp() wants. It changes nothing.
    memcpy(&arguments, &words, sizeof arguments);
    const int error = posix_spawnp(&started->id, words[0], &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == 0) return true;
    close(started->out_file);
    close(started->err_file);
    started->id = 0;
    return false;
}

static void read_text(int file, char *text, size_t capacity) {
    const ssize_t size = pread(file, text, capacity - 1, 0);
    text[size > 0 ? size : 0] = '\0';
}

void read_process(process *running) {
    read_text(running->out_file, running->out, sizeof running->out);
    read_text(running->err_file, running->err, sizeof running->err);
}

int finish_process(process *running) {
    int status = 0;
    assert_int_equal(waitpid(running->id, &status, 0), running->id);
    running->id = 0;
    running->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    read_process(running);
    close(running->out_file);
    close(running->err_file);
    return running->status;
}

const process *run_process(const char *const *words) {
    static process last;
    assert_that(start_process(&last, words), "cannot run %s", words[0]);
    finish_process(&last);
    return &last;
}

const process *expect_exit(int status, const char *const *words) {
    const process *done = run_process(words);
    char line[1024] = "";
    for (; *words; words++)
        snprintf(line + strlen(line), sizeof line - strlen(line), "%s ", *words);
    assert_that(done->status == status, "%sexits with %d, not %d: %s", line, done->status, status,
                done->err);
    return done;
}

void write_text_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_that(file, "cannot write %s", path);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

static size_t files_counted;

static int count_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)path, (void)status, (void)place;
    files_counted += type != FTW_D;
    return 0;
}

size_t count_files(const char *folder) {
    files_counted = 0;
    assert_int_equal(nftw(folder, count_entry, 16, FTW_PHYS), 0);
    return files_counted;
}

cadre_image load_picture(const char *path) {
    cadre_image picture = {};
    assert_ok(cadre_image_load(path, &picture));
    return picture;
}

uint32_t picture_pixel(const cadre_image *picture, uint32_t x, uint32_t y) {
    assert_that(x < picture->width && y < picture->height, "%u,%u is outside the picture", x, y);
    const uint8_t *p = (const uint8_t *)picture->pixels + 4 * ((size_t)y * picture->width + x);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

double picture_share(const cadre_image *picture, bool (*test)(int red, int green, int blue)) {
    const size_t count = (size_t)picture->width * picture->height;
    const uint8_t *p = picture->pixels;
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) passed += test(p[4 * i], p[4 * i + 1], p[4 * i + 2]);
    return (double)passed / (double)count;
}

bool pictures_are_equal(const char *first_path, const char *second_path) {
    cadre_image first = load_picture(first_path);
    cadre_image second = load_picture(second_path);
    const bool equal = first.width == second.width && first.height == second.height &&
                       memcmp(first.pixels, second.pixels, cadre_image_size_bytes(&first)) == 0;
    cadre_image_free(&first);
    cadre_image_free(&second);
    return equal;
}
