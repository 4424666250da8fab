// What a user's simulation is given, and the call into it. See gpu/user_wgsl.h for the names.

#include "render/custom/parameters.wgsl"
#include "render/dispatch.wgsl"
#include "render/scene/affine.wgsl"

@group(0) @binding(1) var<storage, read> handles: array<vec2u>; // Index and generation.
@group(0) @binding(2) var<storage, read> generations: array<u32>;
@group(0) @binding(3) var<storage, read_write> positions: array<Packed3>;
@group(0) @binding(4) var<storage, read_write> scales: array<Packed3>;
@group(0) @binding(5) var<storage, read_write> user_states: array<user_State>;
#include "render/scene/windows_store.wgsl" rotations vec4f 0 1 21 16

struct user_Transform {
    position: vec3f,
    rotation: vec4f,
    scale: vec3f,
}

fn is_finite(v: vec4f) -> bool {
    return all((bitcast<vec4u>(v) & vec4u(0x7f800000u)) != vec4u(0x7f800000u));
}

@compute @workgroup_size(64)
fn run(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = group_index(group) * 64u + thread;
    if index >= arrayLength(&handles) {
        return;
    }
    let entity = handles[index].x;
    if entity >= arrayLength(&generations) || generations[entity] != handles[index].y || handles[index].y % 2u == 0u {
        return;
    }
    var rotation = load_rotations(entity);
    rotation = select(normalize(rotation), vec4f(0.0, 0.0, 0.0, 1.0), dot(rotation, rotation) < 1e-30);
    let t = user_simulate(index, user_Transform(unpack3(positions[entity]), rotation, unpack3(scales[entity])));
    if is_finite(t.position.xyzz) && is_finite(t.rotation) && is_finite(t.scale.xyzz) {
        positions[entity] = Packed3(t.position.x, t.position.y, t.position.z);
        scales[entity] = Packed3(t.scale.x, t.scale.y, t.scale.z);
        store_rotations(entity, t.rotation);
    }
}
