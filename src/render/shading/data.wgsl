// Pictures of numbers instead of light: depth, normals or ids.

#include "render/shading/normals.wgsl"

fn cut_holes(in: Varyings) {
    if MASKED && mask_coverage(in, base_color(in).a) == 0u {
        discard;
    }
}

@fragment
fn depth(in: Varyings) -> @location(0) f32 {
    cut_holes(in);
    return dot(in.relative, view.forward);
}

@fragment
fn normals(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let facing = facing_at(in, is_front);
    cut_holes(in);
    return vec4f(facing.normal, 1.0);
}

@fragment
fn ids(in: Varyings) -> @location(0) u32 {
    cut_holes(in);
    return (in.paint.z & ENTITY_MASK) + 1u;
}
