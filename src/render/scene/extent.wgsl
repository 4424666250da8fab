// The box round everything that the scene draws.

#include "render/dispatch.wgsl"
#include "render/scene/bounds.wgsl"
#include "render/scene/group_reach.wgsl"

@group(0) @binding(0) var<storage, read> members: array<Member>;
@group(0) @binding(1) var<storage, read> bounds: array<Bounds>;
@group(0) @binding(2) var<storage, read_write> extent: array<atomic<u32>, 6>;
#include "render/scene/windows.wgsl" matrices Affine read 0 1 21 48

@compute @workgroup_size(256)
fn measure(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    empty_group_reach(thread);
    let index = group_index(group) * 256u + thread;
    if index < arrayLength(&members) && members[index].entity > ENTITY_MASK {
        let draw = members[index].draw & DRAW_MASK;
        let matrix = load_matrices(members[index].entity & ENTITY_MASK);
        let box = place(bounds[draw].below, bounds[draw].above, matrix, vec3f(0.0));
        let half = abs(box.half_axes[0]) + abs(box.half_axes[1]) + abs(box.half_axes[2]);
        grow_group_reach(box.center - half, box.center + half);
    }
    workgroupBarrier();
    if thread < 6u {
        atomicMax(&extent[thread], atomicLoad(&group_reach[thread]));
    }
}
