#include "render/scene/posing.h"

#include "render/scene/gpu_scene.h"

#include <inttypes.h>

enum { GROUP_SIZE = 64 }; // As in posing.wgsl.

typedef struct pose_job { // Mirrors Job in posing.wgsl.
    uint32_t first_group, draw, source, destination, vertex_count, streams;
    uint32_t deformation, joints_per_vertex, first_joint, first_weight, target_count, morph_floats;
    float displacement;
} pose_job;

typedef struct pose_joint { // Mirrors Joint in posing.wgsl.
    float inverse_bind[3][4];
    uint32_t entity, owner, padding[2];
} pose_joint;

static cadre_status add_joints(cadre_posing *posing, const cadre_scene *scene,
                               const cadre_pose *pose, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        pose_joint joint = {
            .entity = cadre_scene_has(scene, pose->joints[i]) ? pose->joints[i].index : CADRE_NONE,
            .owner = pose->entity};
        for (int cell = 0; cell < 12; cell++) {
            joint.inverse_bind[cell / 4][cell % 4] =
                pose->inverse_binds[i].m[cell % 4 * 4 + cell / 4];
        }
        CADRE_TRY(CADRE_ARRAY_PUSH(&posing->joints, joint));
    }
    return CADRE_OK;
}

static cadre_status check_reach(const cadre_context *context, const cadre_scene_draw *draw) {
    const uint64_t end =
        CADRE_MAX(draw->posed.first, draw->mesh->vertices.first) + draw->posed.count;
    const uint64_t limit = context->limits.maxStorageBufferBindingSize / sizeof(cadre_shape_vertex);
    if (end <= limit) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_LIMIT,
                      "skinned and morphed vertices reach %" PRIu64 " into the shared buffer, and "
                      "this adapter can pose the first %" PRIu64,
                      end, limit);
}

static cadre_status add_job(cadre_gpu_scene *gpu, uint32_t index, uint32_t *weight_count) {
    cadre_posing *posing = &gpu->posing;
    const cadre_scene_draw *draw = &gpu->table.draws.items[index];
    const cadre_mesh *mesh = draw->mesh;
    const cadre_pose *pose = cadre_scene_pose(gpu->scene, draw->key.posed_entity);
    CADRE_TRY(check_reach(gpu->scene->context, draw));
    const bool skinned = pose->joint_count && mesh->joints_per_vertex;
    const pose_job job = {.first_group = posing->group_count,
                          .draw = index,
                          .source = mesh->vertices.first,
                          .destination = draw->posed.first,
                          .vertex_count = mesh->vertices.count,
                          .streams = cadre_streams_holding(mesh->attributes),
                          .deformation = mesh->deformation.first,
                          .joints_per_vertex = mesh->joints_per_vertex,
                          .first_joint = skinned ? (uint32_t)posing->joints.count : CADRE_NONE,
                          .first_weight = *weight_count,
                          .target_count = pose->weights ? mesh->morph_target_count : 0,
                          .morph_floats = mesh->morph_floats,
                          .displacement = gpu->table.batches.rows.items[draw->batch].displacement};
    posing->group_count += cadre_divide_up(job.vertex_count, GROUP_SIZE);
    *weight_count += job.target_count;
    CADRE_TRY(add_joints(posing, gpu->scene, pose, skinned ? mesh->joint_count : 0));
    return CADRE_ARRAY_PUSH(&posing->jobs, job);
}

static cadre_status upload(cadre_recording *recording, cadre_gpu_array *array, const char *label,
                           const void *data, size_t size) {
    recording->stats->scene_bytes_uploaded += size;
    return cadre_gpu_array_fill(recording, array,
                                &(cadre_gpu_array_desc){label, .usage = WGPUBufferUsage_Uniform},
                                data, size);
}

static cadre_status list_jobs(cadre_recording *recording, cadre_gpu_scene *gpu) {
    cadre_posing *posing = &gpu->posing;
    uint32_t weight_count = 0;
    posing->jobs.count = posing->joints.count = posing->group_count = 0;
    for (uint32_t i = 0; gpu->scene->poses.count && i < gpu->table.draws.count; i++) {
        if (gpu->table.draws.items[i].posed.count) CADRE_TRY(add_job(gpu, i, &weight_count));
    }
    if (posing->jobs.count == 0) return CADRE_OK;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&posing->weights, weight_count));
    posing->weights.count = weight_count;
    const uint32_t counts[2] = {(uint32_t)posing->jobs.count, (uint32_t)posing->joints.count};
    CADRE_TRY(upload(recording, &posing->counts_buffer, "the poses", counts, sizeof counts));
    CADRE_TRY(upload(recording, &posing->jobs_buffer, "the poses", posing->jobs.items,
                     posing->jobs.count * sizeof(pose_job)));
    CADRE_TRY(upload(recording, &posing->joints_buffer, "the joints", posing->joints.items,
                     posing->joints.count * sizeof(pose_joint)));
    return cadre_gpu_array_fit(recording, &posing->palette,
                               &(cadre_gpu_array_desc){.label = "the joints"},
                               posing->joints.count * CADRE_MATRIX_SIZE);
}

static cadre_status upload_weights(cadre_recording *recording, cadre_gpu_scene *gpu) {
    cadre_posing *posing = &gpu->posing;
    for (const pose_job *job = posing->jobs.items; job < posing->jobs.items + posing->jobs.count;
         job++) {
        if (job->target_count == 0) continue;
        const uint32_t entity = gpu->table.draws.items[job->draw].key.posed_entity;
        memcpy(posing->weights.items + job->first_weight,
               cadre_scene_pose(gpu->scene, entity)->weights, job->target_count * sizeof(float));
    }
    return upload(recording, &posing->weights_buffer, "the morph weights", posing->weights.items,
                  posing->weights.count * sizeof(float));
}

static bool streams_have_grown(cadre_posing *posing, const cadre_geometry *geometry) {
    bool grown = false;
    for (int i = 0; i < CADRE_STREAM_COUNT; i++) {
        const uint64_t size = geometry->streams[i] ? wgpuBufferGetSize(geometry->streams[i]) : 0;
        grown |= size != posing->stream_sizes[i];
        posing->stream_sizes[i] = size;
    }
    return grown;
}

static cadre_status dispatch(cadre_recording *recording, const cadre_gpu_scene *gpu) {
    const cadre_posing *posing = &gpu->posing;
    const cadre_geometry *geometry = &gpu->scene->assets->geometry;
    // A buffer that no mesh has needed is not touched, but something has to stand in its place.
    WGPUBuffer surfaces = geometry->streams[CADRE_STREAM_SURFACE];
    WGPUBuffer extras = geometry->streams[CADRE_STREAM_EXTRA];
    WGPUBuffer deformation = geometry->deformation;
    const cadre_binding bindings[] = {
        {"counts", .buffer = posing->counts_buffer.buffer},
        {"jobs", .buffer = posing->jobs_buffer.buffer},
        {"joints", .buffer = posing->joints_buffer.buffer},
        {"weights", .buffer = posing->weights_buffer.buffer},
        {"deformation", .buffer = deformation ? deformation : posing->jobs_buffer.buffer},
        {"palette", .buffer = posing->palette.buffer},
        {"bounds", .buffer = gpu->bounds.rows.buffer},
        {"shapes", .buffer = geometry->streams[CADRE_STREAM_SHAPE]},
        {"surfaces", .buffer = surfaces ? surfaces : posing->palette.buffer},
        {"extras", .buffer = extras ? extras : posing->palette.buffer},
        {"matrices", .buffer = gpu->matrices.world.buffer}};
    const uint32_t items = (uint32_t)CADRE_MAX(posing->jobs.count, posing->joints.count);
    cadre_dispatch step = {"render/scene/posing.wgsl", "prepare", gpu->matrices.flags,
                           CADRE_BINDINGS(bindings), .x = cadre_divide_up(items, GROUP_SIZE)};
    CADRE_TRY(cadre_recording_dispatch(recording, &step));
    step.entry = "pose";
    step.x = posing->group_count;
    return cadre_recording_dispatch(recording, &step);
}

cadre_status cadre_posing_update(cadre_recording *recording, cadre_gpu_scene *gpu, bool moved) {
    cadre_posing *posing = &gpu->posing;
    const cadre_scene *scene = gpu->scene;
    const bool relisted = posing->is_stale || posing->poses_version != scene->poses_version;
    const bool reweighed = relisted || posing->weights_version != scene->weights_version;
    posing->is_stale = false;
    posing->poses_version = scene->poses_version;
    posing->weights_version = scene->weights_version;
    if (relisted) CADRE_TRY(list_jobs(recording, gpu));
    if (posing->jobs.count == 0) return CADRE_OK;
    if (reweighed) CADRE_TRY(upload_weights(recording, gpu));
    const bool grown = streams_have_grown(posing, &scene->assets->geometry);
    if (!reweighed && !grown && !(moved && posing->joints.count)) return CADRE_OK;
    gpu->version++;
    return dispatch(recording, gpu);
}

void cadre_posing_free(cadre_posing *posing) {
    free(posing->jobs.items);
    free(posing->joints.items);
    free(posing->weights.items);
    cadre_gpu_array_release(&posing->counts_buffer);
    cadre_gpu_array_release(&posing->jobs_buffer);
    cadre_gpu_array_release(&posing->joints_buffer);
    cadre_gpu_array_release(&posing->weights_buffer);
    cadre_gpu_array_release(&posing->palette);
}
