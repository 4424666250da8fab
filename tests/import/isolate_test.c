#include "import/isolate.h"
#include "import/model_files.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum deed { ANSWER, REFUSE, FAULT, ABORT, EXIT, SPIN, HOARD, STALL_ONCE } deed;

enum { MOST_BYTES = 16 << 20, ANSWER_BYTES = 1 << 20 };

static cadre_status act(const void *user, cadre_bytes *result) {
    const deed what = *(const deed *)user;
    if (what == REFUSE) return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "not today");
    if (what == FAULT) raise(SIGSEGV);
    if (what == ABORT) abort();
    if (what == EXIT) exit(0);
    if (what == STALL_ONCE && mkdir("stalled", 0700) == 0) pause();
    for (volatile deed again = what; again == SPIN;) continue;
    const size_t size = what == HOARD ? (size_t)1 << 30 : ANSWER_BYTES;
    *result = (cadre_bytes){cadre_alloc(size, 1), size};
    if (!result->data) return cadre_failure();
    result->data[size - 1] = 7;
    return CADRE_OK;
}

static cadre_status isolate(deed what, cadre_bytes *result) {
    return cadre_isolate(&(cadre_isolated_work){act, &what, MOST_BYTES, 1}, result);
}

static void assert_answers(deed what) {
    cadre_bytes result = {};
    assert_ok(isolate(what, &result));
    assert_int_equal(result.size, ANSWER_BYTES);
    assert_int_equal(result.data[ANSWER_BYTES - 1], 7);
    free(result.data);
}

static void whatever_a_parser_does_the_program_goes_on(void **) {
    FILE *log = fopen("log", "w");
    assert_made(log);
    fputs("once", log); // A child that flushed its copy of this would write it twice.
    cadre_bytes result = {};
    assert_fails(isolate(REFUSE, &result), CADRE_ERROR_UNSUPPORTED, "not today");
    for (deed what = FAULT; what <= EXIT; what++)
        assert_fails(isolate(what, &result), CADRE_ERROR_MALFORMED, "crashed");
    assert_fails(isolate(SPIN, &result), CADRE_ERROR_LIMIT, "limit of 1 s");
    assert_int_not_equal(isolate(HOARD, &result), CADRE_OK);
    assert_null(result.data);
    assert_answers(ANSWER);
    assert_true(waitpid(-1, nullptr, WNOHANG) < 0 && errno == ECHILD);

    fclose(log);
    assert_ok(cadre_file_read("log", 100, &result));
    assert_string_equal((char *)result.data, "once");
    free(result.data);
}

static void a_child_that_stalls_is_replaced(void **) {
    assert_answers(STALL_ONCE);
    assert_true(file_exists("stalled"));
}

static void a_program_may_ignore_its_children(void **) {
    signal(SIGCHLD, SIG_IGN);
    assert_answers(ANSWER);
    assert_fails(isolate(FAULT, &(cadre_bytes){}), CADRE_ERROR_MALFORMED, "crashed");
    signal(SIGCHLD, SIG_DFL);
}

static void only_a_file_that_needs_assimp_loads_it(void **) {
    write_text_file("a.gltf", "{\"asset\": {\"version\": \"2.0\"}}");
    cadre_model_file *file = cadre_model_file_load("a.gltf", nullptr);
    assert_made(file);
    cadre_model_file_release(file);
    assert_null(dlopen("libassimp.so.6", RTLD_LAZY | RTLD_NOLOAD));
    write_text_file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    import_file("a.obj");
    assert_non_null(dlopen("libassimp.so.6", RTLD_LAZY | RTLD_NOLOAD));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(whatever_a_parser_does_the_program_goes_on),
        import_test(a_child_that_stalls_is_replaced),
        import_test(a_program_may_ignore_its_children),
        import_test(only_a_file_that_needs_assimp_loads_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
