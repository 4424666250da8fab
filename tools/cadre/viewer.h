// What the files of `cadre view` share.
#ifndef CADRE_COMMAND_VIEWER_H
#define CADRE_COMMAND_VIEWER_H

#include "options.h"
#include "paths.h"
#include "watch.h"

// A line at the foot of the window.
typedef struct notice {
    char text[512]; // Empty if there is none.
    bool is_error;
    double until; // By now(). An error stays until the next key or notice.
} notice;

typedef struct viewer {
    cadre_app *app;
    options options;
    char path[PATH_CAPACITY];
    cadre_model_file *first_file; // Read before the window opens, so that a bad one shows none.
    outcome result;               // What has happened since the last report.
    cadre_entity root;
    watch files;
    notice notice;
    bool shows_help, shows_statistics, has_hinted, wants_screenshot;
} viewer;

// viewer_model.c. After a failure, which is in `result`, the model that was on show stays.

// Reads `first_file`.
bool read_first(viewer *v);
bool show_first(viewer *v);

// Keeps the camera, and the clip and its time.
void reload(viewer *v);
void open_dropped(viewer *v, const char *path);

const cadre_model_info *info_of(const viewer *v);
cadre_playback playback_of(const viewer *v);

// Fades to a clip, or with an index past the last to the rest pose.
void choose_clip(viewer *v, uint32_t clip);

// viewer_panels.c

void notify(viewer *v, const char *format, ...) PRINTF_LIKE(2);

// Prints what `result` holds about `path`, shows a failure in the window too, and empties it.
// Returns the exit status.
int report(viewer *v, const char *path);

void update_title(const viewer *v);

// Adds the notice and the open panels to the App's overlay.
cadre_status add_panels(const viewer *v);

// Lists on stdout what the help panel does.
void print_controls(void);

#endif
