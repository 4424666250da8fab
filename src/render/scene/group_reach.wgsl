// The box round what a workgroup has seen, so that six atomics a group reach memory.

var<workgroup> group_reach: array<atomic<u32>, 6>;

// wgpu-native leaves workgroup memory as it was, although WGSL promises zeros.
fn empty_group_reach(thread: u32) {
    if thread < 6u {
        atomicStore(&group_reach[thread], 0u);
    }
    workgroupBarrier();
}

fn grow_group_reach(low: vec3f, high: vec3f) {
    if !all(max(abs(low), abs(high)) < vec3f(1e18)) {
        return; // One overflowing object must not take the box from the rest.
    }
    let below = to_reach(-low);
    let above = to_reach(high);
    for (var axis = 0u; axis < 3u; axis++) {
        atomicMax(&group_reach[axis], below[axis]);
        atomicMax(&group_reach[axis + 3u], above[axis]);
    }
}
