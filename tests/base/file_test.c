#include "base/file.h"
#include "support/process.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static cadre_status write_text(const char *path, const char *first, const char *second) {
    const cadre_file_part parts[] = {{first, strlen(first)}, {second, strlen(second)}};
    return cadre_file_write(path, parts, 2);
}

static void assert_holds(const char *path, const char *text) {
    cadre_bytes bytes = {};
    assert_ok(cadre_file_read(path, strlen(text), &bytes));
    assert_string_equal((const char *)bytes.data, text);
    free(bytes.data);
}

static void only_regular_files_within_the_limit_are_read(void **state) {
    (void)state;
    assert_ok(write_text("empty", "", ""));
    assert_holds("empty", "");
    assert_ok(write_text("five", "12", "345"));
    assert_int_equal(mkfifo("pipe", 0600), 0);
    cadre_bytes bytes = {};
    assert_fails(cadre_file_read("five", 4, &bytes), CADRE_ERROR_LIMIT, "five: has 5 bytes");
    assert_fails(cadre_file_read("five/x", 9, &bytes), CADRE_ERROR_NOT_FOUND, "five/x");
    assert_fails(cadre_file_read(".", 9, &bytes), CADRE_ERROR_IO, "a folder");
    assert_fails(cadre_file_read("pipe", 9, &bytes), CADRE_ERROR_IO, "a pipe");
    assert_null(bytes.data);
}

static void writing_goes_through_links_and_keeps_the_mode(void **state) {
    (void)state;
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_int_equal(symlink("real", "folder/link"), 0);
    assert_ok(write_text("folder/link", "old", ""));
    assert_int_equal(chmod("folder/real", 0640), 0);
    assert_ok(write_text("folder/link", "n", "ew"));
    assert_holds("folder/real", "new");
    struct stat facts;
    assert_int_equal(stat("folder/real", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_fails(write_text("loop", "a", "b"), CADRE_ERROR_IO, "loop: cannot write");
    assert_fails(write_text("nowhere/file", "a", "b"), CADRE_ERROR_IO, "nowhere/file");
}

static void a_write_that_runs_out_of_room_keeps_the_old_file(void **state) {
    (void)state;
    assert_ok(write_text("file", "old", ""));
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    const cadre_status status = write_text("file", "too ", "long");
    setrlimit(RLIMIT_FSIZE, &before);
    assert_fails(status, CADRE_ERROR_IO, "file: cannot write");
    assert_holds("file", "old");
    assert_int_equal(count_files("."), 1);
}

static void a_closed_pipe_is_an_error_and_no_signal(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    signal(SIGPIPE, SIG_DFL);
    close(ends[0]);
    assert_fails(cadre_file_put(ends[1], "the pipe", "x", 1), CADRE_ERROR_IO, "the pipe");
    close(ends[1]);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    assert_false(sigismember(&blocked, SIGPIPE));
}

static void a_long_message_is_cut_and_keeps_its_prefix(void **state) {
    (void)state;
    cadre_error_set(CADRE_ERROR_LIMIT, "%*s", 3 * CADRE_ERROR_CAPACITY, "");
    assert_int_equal(cadre_error_prefix("in %s", "here"), CADRE_ERROR_LIMIT);
    assert_int_equal(strlen(cadre_last_error()), CADRE_ERROR_CAPACITY - 1);
    assert_memory_equal(cadre_last_error(), "in here: ", 9);
}

static void the_log_on_stderr_has_no_control_characters(void **state) {
    (void)state;
    const int real = dup(STDERR_FILENO);
    FILE *file = fopen("log", "w");
    assert_that(real >= 0 && file, "cannot redirect stderr");
    dup2(fileno(file), STDERR_FILENO);
    cadre_log_to_stderr(CADRE_LOG_WARNING, "a\x1b[2J\xc2\x9b \xc3\xa9", nullptr);
    dup2(real, STDERR_FILENO);
    close(real);
    fclose(file);
    assert_holds("log", "cadre: warning: a?[2J?? \xc3\xa9\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(only_regular_files_within_the_limit_are_read),
        scratch_test(writing_goes_through_links_and_keeps_the_mode),
        scratch_test(a_write_that_runs_out_of_room_keeps_the_old_file),
        cmocka_unit_test(a_closed_pipe_is_an_error_and_no_signal),
        cmocka_unit_test(a_long_message_is_cut_and_keeps_its_prefix),
        scratch_test(the_log_on_stderr_has_no_control_characters),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
