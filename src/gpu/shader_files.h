// The .wgsl files of the library, embedded by the build.
#ifndef CADRE_GPU_SHADER_FILES_H
#define CADRE_GPU_SHADER_FILES_H

typedef struct cadre_shader_file {
    const char *name; // The path from src/.
    const char *text;
} cadre_shader_file;

// Ends with a zeroed entry.
extern const cadre_shader_file cadre_shader_files[];

#endif
