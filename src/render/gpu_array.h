// Buffers that grow as needed, and ones that follow an array on the CPU.
#ifndef CADRE_RENDER_GPU_ARRAY_H
#define CADRE_RENDER_GPU_ARRAY_H

#include "base/bitset.h"
#include "base/ranges.h"
#include "render/recording.h"

// Zeroed, it has no buffer yet.
typedef struct cadre_gpu_array {
    WGPUBuffer buffer;
    uint64_t size;
    cadre_context *context;
} cadre_gpu_array;

typedef struct cadre_gpu_array_desc {
    const char *label;
    WGPUBufferUsage usage; // Beside Storage, CopySrc and CopyDst.
    bool keeps_contents;   // Otherwise it is all zeros after growing.
    bool has_windows;      // Its shaders use windows.wgsl, so it may be larger than a binding.
} cadre_gpu_array_desc;

// Makes the buffer at least `size` bytes, and a multiple of 2048.
cadre_status cadre_gpu_array_fit(cadre_recording *recording, cadre_gpu_array *array,
                                 const cadre_gpu_array_desc *desc, uint64_t size);

// Replaces its contents.
cadre_status cadre_gpu_array_fill(cadre_recording *recording, cadre_gpu_array *array,
                                  const cadre_gpu_array_desc *desc, const void *data, size_t size);

void cadre_gpu_array_release(cadre_gpu_array *array);

typedef struct cadre_gpu_column {
    cadre_gpu_array rows;
    cadre_gpu_array changes; // For scatter.wgsl.
} cadre_gpu_column;

typedef struct cadre_column_source {
    const char *label;
    const void *rows;
    uint32_t row_size, row_count;
    const cadre_bitset *changed;
    bool has_windows;
    bool is_exact; // The GPU writes rows too, so no unchanged one may be uploaded with the rest.
} cadre_column_source;

// Uploads the rows that changed: as ranges where they lie together, else packed and scattered.
cadre_status cadre_gpu_column_sync(cadre_recording *recording, cadre_gpu_column *column,
                                   const cadre_column_source *source);

// Moves rows within a column's array on the CPU, leaves zeros behind, and notes both as changed.
void cadre_move_rows(void *rows, size_t row_size, cadre_bitset *changed, cadre_range from,
                     uint32_t to);

void cadre_gpu_column_release(cadre_gpu_column *column);

#endif
