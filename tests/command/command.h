// Running the command, and models to run it on.
#ifndef TESTS_COMMAND_COMMAND_H
#define TESTS_COMMAND_COMMAND_H

#include "support/gltf_builder.h"
#include "support/process.h"

extern const char CADRE_COMMAND[];

#define cadre(status, ...) expect_exit(status, WORDS(CADRE_COMMAND, __VA_ARGS__))

// Fails unless the program said nothing on stdout, and one line on stderr that holds `text`.
void assert_one_line(const process *done, const char *text);

// A square that faces +Z, `side` metres wide and centred on the origin, as node 0. `material` is
// JSON.
gltf *make_square(float side, const char *material);
void save_and_release(gltf *model, const char *path);

// An unlit red square, 2 m wide.
void save_red_square(const char *path);

// The same with two clips of a second each: "right" moves it 10 m along X, and "up" along Y.
void save_moving_square(const char *path);

bool is_pure_red(int red, int green, int blue);

// picture_share() of a file.
double share_of(const char *path, bool (*test)(int red, int green, int blue));

// The name of a Python that can run `statement`. Skips the test if there is none.
const char *require_python(const char *statement);

#endif
