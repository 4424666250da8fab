// Runs programs in a scratch folder, and reads what they leave there.
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include "support/test.h"

#include <cadre/image.h>

#include <sys/types.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, nullptr})

// For cmocka: moves into a new empty folder, with no display and no CADRE_ variable set, and
// afterwards removes it.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

#define scratch_test(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, enter_scratch_folder, leave_scratch_folder)

typedef struct process {
    pid_t id;
    int out_file, err_file;
    int status; // The exit status, or 128 plus the signal.
    char out[16384], err[16384];
} process;

// The first word is looked for in PATH. Returns false if there is no such program.
bool start_process(process *started, const char *const *words);

// Updates `out` and `err` with what has been written so far.
void read_process(process *running);

// Waits for the end, and returns `status`.
int finish_process(process *running);

// Both of the above. The result lasts until the next call.
const process *run_process(const char *const *words);

// Fails unless the program exits with `status`.
const process *expect_exit(int status, const char *const *words);

void write_text_file(const char *path, const char *text);
bool file_exists(const char *path);

// The files under `folder`, hidden ones and those in its folders included.
size_t count_files(const char *folder);

// The caller frees it with cadre_image_free().
cadre_image load_picture(const char *path);

// 0xRRGGBBAA.
uint32_t picture_pixel(const cadre_image *picture, uint32_t x, uint32_t y);

// The share of the pixels for which `test` holds.
double picture_share(const cadre_image *picture, bool (*test)(int red, int green, int blue));

bool pictures_are_equal(const char *first_path, const char *second_path);

#endif
