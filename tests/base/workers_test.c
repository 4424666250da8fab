#include "base/memory.h"
#include "base/workers.h"
#include "support/test.h"

#include <signal.h>

static void *note_whether_blocked(void *is_blocked) {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    *(bool *)is_blocked = sigismember(&blocked, SIGINT);
    return nullptr;
}

static void signals_stay_with_the_program_s_own_threads(void **) {
    bool is_blocked = false;
    pthread_t thread;
    assert_true(cadre_thread_start(&thread, note_whether_blocked, &is_blocked));
    pthread_join(thread, nullptr);
    assert_true(is_blocked);
    note_whether_blocked(&is_blocked);
    assert_false(is_blocked);
}

static void visit(size_t begin, size_t end, void *visits) {
    for (size_t i = begin; i < end; i++) ((uint8_t *)visits)[i]++;
}

static void each_item_is_visited_once_with_or_without_threads(void **state) {
    (void)state;
    cadre_workers *workers = cadre_workers_create();
    assert_made(workers);
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        uint8_t visits[1000] = {};
        const size_t count = random_below(&seed, sizeof visits);
        cadre_workers_run(round % 4 ? workers : nullptr, count, 1 + random_below(&seed, 200), visit,
                          visits);
        for (size_t i = 0; i < sizeof visits; i++) assert_int_equal(visits[i], i < count);
    }
    cadre_workers_release(workers);
}

static void a_shared_copy_ends_at_its_last_byte(void **state) {
    (void)state;
    constexpr size_t size = (5 << 20) + 3;
    cadre_workers *workers = cadre_workers_create();
    uint8_t *from = cadre_alloc(size + 1, 1);
    uint8_t *to = cadre_alloc(size + 1, 1);
    assert_made(from);
    assert_made(to);
    for (size_t i = 0; i <= size; i++) from[i] = (uint8_t)(1 + i % 251);
    cadre_workers_copy(workers, to, from, size);
    assert_true(memcmp(to, from, size) == 0 && to[size] == 0);
    free(from);
    free(to);
    cadre_workers_release(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signals_stay_with_the_program_s_own_threads),
        cmocka_unit_test(each_item_is_visited_once_with_or_without_threads),
        cmocka_unit_test(a_shared_copy_ends_at_its_last_byte),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
