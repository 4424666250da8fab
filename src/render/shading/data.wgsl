// Pictures of numbers instead of light, and those that show geometry: see cadre_picture_kind.

#include "render/shading/normals.wgsl"

fn cut_holes(in: Varyings, is_front: bool) {
    if MASKED && mask_coverage(in, alpha_at(in, is_front)) == 0u {
        discard;
    }
}

@fragment
fn depth(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) f32 {
    cut_holes(in, is_front);
    return dot(in.relative, view.forward);
}

@fragment
fn normals(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let facing = facing_at(in, is_front);
    cut_holes(in, is_front);
    return vec4f(facing.normal, 1.0);
}

@fragment
fn shown_normals(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let facing = facing_at(in, is_front);
    cut_holes(in, is_front);
    return vec4f(srgb_to_linear(saturate(facing.normal * 0.5 + 0.5)), 1.0);
}

@fragment
fn wire() -> @location(0) vec4f {
    return vec4f(1.0);
}

@fragment
fn ids(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) u32 {
    cut_holes(in, is_front);
    return (in.paint.z & ENTITY_MASK) + 1u;
}

#if PICKING
@group(1) @binding(2) var<storage, read> generations: array<u32>;

// The index plus 1, the two halves of the generation, and the depth. Floats hold them all exactly.
@fragment
fn pick(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    cut_holes(in, is_front);
    let entity = in.paint.z & ENTITY_MASK;
    let generation = generations[entity];
    return vec4f(vec3f(vec3u(entity + 1u, generation >> 16u, generation & 0xffffu)), dot(in.relative, view.forward));
}
#endif
