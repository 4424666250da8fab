#include "app/display.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

static process server;

void keep_waiting(int *moments, const char *for_what) {
    assert_that(++*moments < 3000, "gave up waiting for %s", for_what);
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, nullptr);
}

// The server picks a free display, and prints its number once it is ready.
static bool server_is_ready(void) {
    read_process(&server);
    return strchr(server.out, '\n') != nullptr;
}

int start_display(void **state) {
    if (enter_scratch_folder(state) != 0) return -1;
    if (!start_process(&server, WORDS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                      "-screen", "0", "1920x1280x24")))
        return 0;
    wait_until(server_is_ready());
    char name[32];
    snprintf(name, sizeof name, ":%ld", strtol(server.out, nullptr, 10));
    return setenv("DISPLAY", name, 1);
}

int stop_display(void **state) {
    if (server.id) {
        kill(server.id, SIGTERM);
        finish_process(&server);
    }
    return leave_scratch_folder(state);
}

void require_program(const char *name) {
    if (run_process(WORDS("sh", "-c", "command -v \"$0\"", name))->status != 0) skip();
}

void require_display(void) {
    require_program("Xvfb");
    require_program("xdotool");
}

const char *focus_window(const char *title_pattern) {
    static char id[32];
    const process *search = nullptr;
    wait_until(
        (search = run_process(WORDS("xdotool", "search", "--onlyvisible", "--name", title_pattern)))
            ->status == 0);
    snprintf(id, sizeof id, "%ld", strtol(search->out, nullptr, 10));
    xdotool("windowfocus", "--sync", id);
    return id;
}
