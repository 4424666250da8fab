// A user's WGSL, to be compiled together with one of the embedded shaders.
//
// The user's text comes first, so that its lines keep their numbers. In the embedded text, a name
// written user_NAME becomes NAME, and everything else that it declares gets "cadre_" in front. So
// the two sides share the names that were meant for that, and no others. WGSL lets a declaration
// hide a built-in function from the whole module, so a name of the user's that the embedded text
// uses is changed too.
#ifndef CADRE_GPU_USER_WGSL_H
#define CADRE_GPU_USER_WGSL_H

#include "gpu/pipeline.h"

#define CADRE_WGSL_PREFIX "cadre_"

struct cadre_user_wgsl {
    char *name, *text;
    size_t line_count;
    const char *defaults;          // Static WGSL that stands for what the user left out, or NULL.
    const char *const *signatures; // Static, of the functions that Cadre calls; NULL ends them.
    cadre_program_cache programs;  // What was compiled with it, which goes when it does.
};

// Checks and copies the text. Returns NULL on failure.
cadre_user_wgsl *cadre_user_wgsl_create(const char *name, const char *text);
void cadre_user_wgsl_release(cadre_user_wgsl *user);

// Whether it declares `name` outside any function.
bool cadre_user_wgsl_declares(const cadre_user_wgsl *user, const char *name);

// Returns the two texts as one, for the caller to free(), or NULL.
char *cadre_user_wgsl_link(const cadre_user_wgsl *user, const char *embedded);

// Makes the compiler's message, which is this thread's error, cite the user's file.
void cadre_user_wgsl_cite(const cadre_user_wgsl *user);

#endif
