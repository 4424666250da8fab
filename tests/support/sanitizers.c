// Linked into every program of a sanitized build, so that each runs clean by itself.
#include <dlfcn.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#pragma GCC visibility push(default)

// A library that has been unloaded leaves what it kept looking leaked, under no name.
int dlclose(void *) { return 0; }

// NOLINTBEGIN(bugprone-reserved-identifier): the names that the sanitizers look for.
const char *__asan_default_options(void);
const char *__lsan_default_options(void);
const char *__lsan_default_suppressions(void);
const char *__tsan_default_suppressions(void);
const char *__ubsan_default_options(void);

// Cadre answers a size that no machine has with an error, and the tests ask for such sizes.
const char *__asan_default_options(void) { return "allocator_may_return_null=1"; }

const char *__lsan_default_options(void) { return "print_suppressions=0"; }

const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }

// Never libwgpu_native, in which a handle that Cadre has not released shows.
const char *__lsan_default_suppressions(void) { return "leak:libLLVM\nleak:libvulkan_lvp\n"; }

// The driver's own atomics are not instrumented.
const char *__tsan_default_suppressions(void) { return "race:libvulkan_lvp\n"; }

// NOLINTEND(bugprone-reserved-identifier)

#endif
