// The directions that a surface faces at a fragment.

#include "render/shading/material.wgsl"

@group(0) @binding(1) var<uniform> view: View;

struct Facing {
    to_eye: vec3f,
    face: vec3f,   // Of the triangle, on the side that is seen.
    normal: vec3f, // Interpolated, on that side too.
    side: f32,     // -1 on the back.
}

fn facing_at(in: Varyings, is_front: bool) -> Facing {
    var facing: Facing;
    facing.to_eye = select(-view.forward, normalize(-in.relative), view.perspective != 0.0);
    facing.side = select(1.0, -1.0, DOUBLE_SIDED && !is_front);
    let face = normalize_or_zero(cross(normalize_or_zero(dpdy(in.relative)), normalize_or_zero(dpdx(in.relative))));
    facing.face = select(face, -face, dot(face, facing.to_eye) < 0.0);
#if NORMALS
    facing.normal = normalize_or_zero(in.normal) * facing.side;
#else
    facing.normal = facing.face;
#endif
    return facing;
}

// Tilts the normal by a texel of the normal map in `slot`.
fn mapped_normal(in: Varyings, facing: Facing, slot: u32, texel: vec3f, scale: f32) -> vec3f {
    let n = facing.normal;
#if TANGENTS
    let along = in.tangent.xyz;
    let t = normalize_or_zero(along - n * dot(n, along)) * facing.side;
    let b = cross(n, t) * facing.side * sign(in.tangent.w);
#else
    // The directions in which u rises and v falls, since v runs down a texture.
    let uv = map_uv(in, slot);
    let uv_x = dpdx(uv);
    let uv_y = dpdy(uv);
    let turn = sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x) * facing.side;
    let along = (dpdx(in.relative) * uv_y.y - dpdy(in.relative) * uv_x.y) * turn;
    let across = (dpdx(in.relative) * uv_y.x - dpdy(in.relative) * uv_x.x) * turn;
    let t = normalize_or_zero(along - n * dot(n, along));
    let b = normalize_or_zero(across - n * dot(n, across));
#endif
    let tilt = (texel * 2.0 - 1.0) * vec3f(scale, scale, 1.0);
    return normalize(t * tilt.x + b * tilt.y + n * max(tilt.z, 1e-3));
}
