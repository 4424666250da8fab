#include "gpu/staging.h"

#include "gpu/errors.h"
#include "gpu/frame.h"

enum {
    ALIGNMENT = 16, // The largest texel, so that any offset also suits a copy into a texture.
    SMALLEST_CHUNK = 64 << 10,
    LARGEST_SHARED_CHUNK = 4 << 20, // Only a single request makes a chunk larger than this.
    // A frame that has submitted this much waits for its own chunks instead of making more.
    FRAME_BUDGET = 32 << 20,
    KEPT_CHUNKS = 8, // This many of the smallest are never trimmed.
};

typedef enum chunk_state { CHUNK_FREE, CHUNK_FILLING, CHUNK_IN_FLIGHT, CHUNK_BROKEN } chunk_state;

typedef struct chunk {
    WGPUBuffer buffer;
    chunk_state state;
    unsigned char *data; // While filling.
    size_t size, used;
    uint64_t frame;                 // The last one to use it.
    WGPUSubmissionIndex submission; // While in flight.
} chunk;

struct cadre_staging {
    CADRE_ARRAY(chunk *) chunks; // Each allocated by itself, as map callbacks point to them.
    chunk *current;              // The filling chunk with the most room.
    size_t encoder_bytes;        // Staged for the open encoder.
};

struct cadre_staging *cadre_staging_create(void) {
    return cadre_alloc(1, sizeof(struct cadre_staging));
}

void cadre_staging_close(struct cadre_staging *staging) {
    for (size_t i = 0; staging && i < staging->chunks.count; i++)
        CADRE_WGPU_RELEASE(Buffer, staging->chunks.items[i]->buffer);
}

void cadre_staging_release(struct cadre_staging *staging) {
    if (!staging) return;
    for (size_t i = 0; i < staging->chunks.count; i++) free(staging->chunks.items[i]);
    free(staging->chunks.items);
    free(staging);
}

static size_t room_in(const chunk *candidate) {
    return candidate ? candidate->size - CADRE_MIN(candidate->used, candidate->size) : 0;
}

// A much larger chunk is passed over: small requests would keep it from ever being trimmed.
static chunk *find_free(const struct cadre_staging *staging, size_t size) {
    chunk *best = nullptr;
    for (size_t i = 0; i < staging->chunks.count; i++) {
        chunk *candidate = staging->chunks.items[i];
        const bool fits = candidate->size >= size && candidate->size / 4 <= size;
        if (candidate->state != CHUNK_FREE || !fits) continue;
        if (!best || candidate->size < best->size) best = candidate;
    }
    return best;
}

// Chunks of earlier frames are bounded by the frames in flight, and those of this frame here.
static void wait_if_over_budget(cadre_context *context) {
    const struct cadre_staging *staging = context->staging;
    size_t bytes = 0;
    WGPUSubmissionIndex oldest = UINT64_MAX;
    for (size_t i = 0; i < staging->chunks.count; i++) {
        const chunk *busy = staging->chunks.items[i];
        if (busy->state != CHUNK_IN_FLIGHT || busy->frame != context->frame_number) continue;
        bytes += busy->size;
        oldest = CADRE_MIN(oldest, busy->submission);
    }
    if (bytes >= FRAME_BUDGET) cadre_pacing_wait_for(context, oldest);
}

static chunk *add_chunk(cadre_context *context, size_t size) {
    struct cadre_staging *staging = context->staging;
    if (CADRE_ARRAY_RESERVE(&staging->chunks, staging->chunks.count + 1) != CADRE_OK)
        return nullptr;
    chunk *added = cadre_alloc(1, sizeof *added);
    if (!added) return nullptr;
    added->size = size;
    added->buffer = cadre_gpu_buffer_create(
        context, "an upload", WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc, size);
    if (!added->buffer) {
        free(added);
        return nullptr;
    }
    staging->chunks.items[staging->chunks.count++] = added;
    context->stats.staging_bytes += size;
    return added;
}

static chunk *open_chunk(cadre_context *context, size_t request) {
    const struct cadre_staging *staging = context->staging;
    // Each chunk holds as much as all before it, so many small requests need few chunks.
    size_t size = SMALLEST_CHUNK;
    while (size < staging->encoder_bytes && size < LARGEST_SHARED_CHUNK) size *= 2;
    size = cadre_gpu_size_class(context, CADRE_MAX(size, request));

    chunk *opened = find_free(staging, size);
    if (!opened) {
        wait_if_over_budget(context);
        opened = find_free(staging, size);
    }
    if (!opened) opened = add_chunk(context, size);
    if (!opened || cadre_errors_probe_device(context, "an upload") != CADRE_OK) return nullptr;
    opened->data = wgpuBufferGetMappedRange(opened->buffer, 0, opened->size);
    opened->state = CHUNK_FILLING;
    opened->used = 0;
    opened->frame = context->frame_number;
    return opened;
}

cadre_status cadre_gpu_stage(cadre_context *context, size_t size, cadre_staged *staged) {
    CADRE_TRY(cadre_errors_check_device(context, "an upload"));
    struct cadre_staging *staging = context->staging;
    chunk *source = staging->current;
    if (!source || room_in(source) < size) source = open_chunk(context, size);
    if (!source) return cadre_failure();

    *staged = (cadre_staged){source->data + source->used, source->buffer, source->used};
    source->used += cadre_round_up(size, ALIGNMENT);
    if (room_in(source) >= room_in(staging->current)) staging->current = source;
    staging->encoder_bytes += size;
    context->stats.uploaded_bytes += size;
    cadre_gpu_encoder(context); // Whose closing is what moves the chunk on.
    return CADRE_OK;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView report, void *user, void *unused) {
    (void)report, (void)unused;
    chunk *mapped = user;
    mapped->state = status == WGPUMapAsyncStatus_Success ? CHUNK_FREE : CHUNK_BROKEN;
}

void cadre_staging_unmap(cadre_context *context) {
    const struct cadre_staging *staging = context->staging;
    for (size_t i = 0; staging->current && i < staging->chunks.count; i++) {
        const chunk *filled = staging->chunks.items[i];
        if (filled->state == CHUNK_FILLING) wgpuBufferUnmap(filled->buffer);
    }
}

static void move_filled_chunks(cadre_context *context, chunk_state state) {
    struct cadre_staging *staging = context->staging;
    for (size_t i = 0; staging->current && i < staging->chunks.count; i++) {
        chunk *filled = staging->chunks.items[i];
        if (filled->state != CHUNK_FILLING) continue;
        filled->state = state;
        if (state != CHUNK_IN_FLIGHT) continue;
        filled->submission = context->pacing.latest;
        wgpuBufferMapAsync(filled->buffer, WGPUMapMode_Write, 0, filled->size,
                           (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                       .callback = on_mapped,
                                                       .userdata1 = filled});
    }
    staging->current = nullptr;
    staging->encoder_bytes = 0;
}

void cadre_staging_remap(cadre_context *context) { move_filled_chunks(context, CHUNK_IN_FLIGHT); }

void cadre_staging_rewind(cadre_context *context) { move_filled_chunks(context, CHUNK_FREE); }

void cadre_staging_abandon(cadre_context *context) { move_filled_chunks(context, CHUNK_BROKEN); }

void cadre_staging_trim(cadre_context *context) {
    struct cadre_staging *staging = context->staging;
    size_t kept = 0;
    size_t smallest = 0;
    for (size_t i = 0; i < staging->chunks.count; i++) {
        chunk *candidate = staging->chunks.items[i];
        const bool is_reserve = candidate->size == SMALLEST_CHUNK && smallest++ < KEPT_CHUNKS;
        const bool is_idle = candidate->state == CHUNK_FREE && !is_reserve &&
                             context->frame_number - candidate->frame >= CADRE_POOL_IDLE_FRAMES;
        if (!is_idle && candidate->state != CHUNK_BROKEN) {
            staging->chunks.items[kept++] = candidate;
            continue;
        }
        context->stats.staging_bytes -= candidate->size;
        cadre_gpu_buffer_release(context, &candidate->buffer);
        free(candidate);
    }
    staging->chunks.count = kept;
}
