// World matrices from local transforms. Each entity multiplies its way up to its root, so the order
// of entities does not matter. Under DEEP that would take too long: `compose` stops part of the way,
// and each `jump` then joins such parts (pointer jumping), so a chain of n takes log n dispatches.

#include "render/dispatch.wgsl"
#include "render/scene/affine.wgsl"

const COMPOSE_SPAN = 32u; // Both as in matrices.c.
const JUMP_SPAN = 8u;

struct Job { // Mirrored by matrix_job in matrices.c.
    origin: vec3f,
    first: u32,
    end: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> positions: array<Packed3>;
@group(0) @binding(2) var<storage, read> scales: array<Packed3>;
@group(0) @binding(3) var<storage, read> parents: array<u32>;
#include "render/scene/windows.wgsl" rotations vec4f read 0 1 21 16
#include "render/scene/windows_store.wgsl" matrices Affine 0 2 21 48

fn local_matrix(entity: u32, is_root: bool) -> Affine {
    let q = load_rotations(entity);
    let s = unpack3(scales[entity]);
    let p = unpack3(positions[entity]) - select(vec3f(0.0), job.origin, is_root);
    let squared = dot(q, q);
    let k = select(0.0, 2.0 / squared, squared > 1e-30 && squared < 1e30); // Normalises q.
    let x = vec3f(1.0 - k * (q.y * q.y + q.z * q.z), k * (q.x * q.y - q.z * q.w), k * (q.x * q.z + q.y * q.w));
    let y = vec3f(k * (q.x * q.y + q.z * q.w), 1.0 - k * (q.x * q.x + q.z * q.z), k * (q.y * q.z - q.x * q.w));
    let z = vec3f(k * (q.x * q.z - q.y * q.w), k * (q.y * q.z + q.x * q.w), 1.0 - k * (q.x * q.x + q.y * q.y));
    return Affine(vec4f(x * s, p.x), vec4f(y * s, p.y), vec4f(z * s, p.z));
}

@compute @workgroup_size(256)
fn compose(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let entity = job.first + group_index(group) * 256u + thread;
    if entity >= job.end {
        return;
    }
    var next = parents[entity];
    var matrix = local_matrix(entity, next == NONE);
    for (var span = 1u; span < COMPOSE_SPAN && next != NONE; span++) {
        let ancestor = next;
        next = parents[ancestor];
        matrix = multiply(local_matrix(ancestor, next == NONE), matrix);
    }
    store_matrices(entity, matrix);
#if DEEP
    rest[entity] = next;
#endif
}

#if DEEP
// For each entity, the first ancestor that its matrix does not include yet.
@group(0) @binding(4) var<storage, read_write> rest: array<u32>;
@group(0) @binding(5) var<storage, read> earlier_rest: array<u32>;
#include "render/scene/windows.wgsl" earlier Affine read 0 3 21 48

@compute @workgroup_size(256)
fn jump(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let entity = group_index(group) * 256u + thread;
    if entity >= job.end {
        return;
    }
    var next = earlier_rest[entity];
    var matrix = load_earlier(entity);
    for (var span = 1u; span < JUMP_SPAN && next != NONE; span++) {
        matrix = multiply(load_earlier(next), matrix);
        next = earlier_rest[next];
    }
    store_matrices(entity, matrix);
    rest[entity] = next;
}
#endif
