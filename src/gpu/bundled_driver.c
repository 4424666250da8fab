// An installed Cadre carries a software driver, for machines without a GPU. The Vulkan loader looks
// only in fixed folders, so it is told of this one. It adds to the machine's own drivers, and a
// user's VK_DRIVER_FILES overrides it.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): dladdr()

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <webgpu.h>

// Runs as the library is loaded, since setenv() is not safe once other threads are at work. Nothing
// calls it, so a static link asks for it by name.
__attribute__((constructor)) void cadre_offer_bundled_driver(void);

void cadre_offer_bundled_driver(void) {
    // The driver lies beside wgpu-native, wherever the program and Cadre's own code are.
    Dl_info wgpu;
    char folder[PATH_MAX], manifest[PATH_MAX + 32];
    if (!dladdr(__extension__(void *) wgpuCreateInstance, &wgpu)) return;
    if (!realpath(wgpu.dli_fname, folder)) return;
    snprintf(manifest, sizeof manifest, "%.*s/cadre_lavapipe.json",
             (int)(strrchr(folder, '/') - folder), folder);
    if (access(manifest, R_OK) != 0) return;

    const char *others = getenv("VK_ADD_DRIVER_FILES");
    if (others && strstr(others, manifest)) return;
    char *files;
    if (asprintf(&files, "%s%s%s", others ? others : "", others ? ":" : "", manifest) < 0) return;
    setenv("VK_ADD_DRIVER_FILES", files, 1);
    free(files);
}
