// Boxes and the members that have them.

#include "render/scene/affine.wgsl"

const CASTS_SHADOW = 1u << 31u; // Of a member.
const IS_BLENDED = 1u << 30u;
const DRAW_MASK = IS_BLENDED - 1u;

// An entity as one of the instances of a draw. All 0 for a free place.
struct Member { // Mirrored by cadre_member in draw_table.h.
    entity: u32, // With its layers in the top byte.
    draw: u32,
}

// A box is kept as how far it reaches along -x, -y, -z and along x, y, z, in bits that order as the
// floats do. So atomicMax() grows it, and zeros are an empty one.
fn to_reach(v: vec3f) -> vec3u {
    let bits = bitcast<vec3u>(v);
    return select(bits | vec3u(0x80000000u), ~bits, bits >= vec3u(0x80000000u));
}

fn from_reach(reach: vec3u) -> vec3f {
    return bitcast<vec3f>(select(~reach, reach & vec3u(0x7fffffffu), reach >= vec3u(0x80000000u)));
}

struct Bounds { // Mirrored by cadre_draw_bounds in draw_table.h.
    below: vec3u,
    is_thin: u32, // Lines and points, which light pixels that they do not cover.
    above: vec3u,
    radius: f32, // Round the middle of the box; 0 if that is not known.
    errors: array<f32, 8>, // Of each detail level; huge where there is none.
}

// A box after a transform.
struct Placed {
    center: vec3f,
    half_axes: mat3x3f,
}

fn place(below: vec3u, above: vec3u, m: Affine, origin: vec3f) -> Placed {
    let low = -0.5 * from_reach(below);
    let high = 0.5 * from_reach(above);
    let extent = high - low;
    let axes = linear_part(m);
    return Placed(
        transform_point(m, low + high, origin),
        mat3x3f(axes[0] * extent.x, axes[1] * extent.y, axes[2] * extent.z),
    );
}
