// Turns each level's triangles into lines, for wireframes. Lines and points are copied as they are.

#include "render/dispatch.wgsl"
#include "render/scene/level.wgsl"

@group(0) @binding(0) var<storage, read> levels: array<Level>;
@group(0) @binding(1) var<storage, read> indices: array<u32>;
@group(0) @binding(2) var<storage, read_write> edges: array<u32>;

@compute @workgroup_size(256)
fn find(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let level = levels[min(group_index(group), arrayLength(&levels) - 1u)];
    let first = level.first_index;
    for (var i = thread; i < level.index_count; i += 256u) {
        if level.triangle_count == 0u {
            edges[2u * first + i] = indices[first + i];
        } else {
            edges[2u * (first + i)] = indices[first + i];
            edges[2u * (first + i) + 1u] = indices[first + i - i % 3u + (i + 1u) % 3u];
        }
    }
}
