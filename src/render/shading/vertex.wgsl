// The vertex stage of every pass that draws meshes.

#include "render/scene/affine.wgsl"
#include "render/view.wgsl"
#if PAINTED
#include "render/shading/material.wgsl"
#endif
#if CUSTOM
#include "render/custom/material.wgsl"
#endif

// Set in the instance of a two-sided blended object that draws its back, ahead of its front.
const BACK_SIDE = 1u << 24u;

const HANDEDNESS = select(1.0, -1.0, MIRRORED);

struct Paint { // Mirrored by cadre_paint in scene/scene.h.
    material: u32,
    color: u32,
}

@group(0) @binding(0) var<uniform> eye: Eye;
@group(1) @binding(0) var<storage, read> paints: array<Paint>;
#include "render/scene/windows.wgsl" matrices Affine read 1 1 21 48

struct Vertex {
    @location(0) instance: u32,
    @location(1) position: vec3f,
#if NORMALS
    @location(2) normal: vec4f,
#endif
#if UVS
    @location(3) uv: vec2f,
#endif
#if TANGENTS
    @location(4) tangent: vec4f,
#endif
#if SECOND_UVS
    @location(5) second_uv: vec2f,
#endif
#if COLORS
    @location(6) color: vec4f,
#endif
}

struct Varyings {
    // Invariant, so that a colour pass finds exactly the depth that a depth pass left.
    @builtin(position) @invariant clip: vec4f,
#if PAINTED
    @location(0) @interpolate(flat) paint: vec3u, // The material, the layer of its base map, the instance.
    // What most surfaces read of their material is fetched here, as fragments outnumber vertices.
    @location(8) @interpolate(flat) factor: vec4f, // The base colour times the entity's.
    @location(1) relative: vec3f,
#endif
#if NORMALS
    @location(2) normal: vec3f,
#endif
#if UVS
    @location(3) uv: vec2f,
#endif
#if TANGENTS
    @location(4) tangent: vec4f,
#endif
#if SECOND_UVS
    @location(5) second_uv: vec2f,
#endif
#if COLORS
#if MASKED
    @location(6) color: vec4f, // At the pixel's centre, for the sake of its derivatives.
#else
    // A sliver can cover a sample and miss the centre, where its colours would be far out of range.
    @location(6) @interpolate(perspective, centroid) color: vec4f,
#endif
#endif
#if TRANSMISSION
    @location(7) @interpolate(flat) scale: f32,
#endif
}

// See assets/geometry.h.
fn stored_direction(fetched: vec4f) -> vec3f {
    return fetched.xyz * (1023.0 / 511.0) - 1.0;
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    let entity = in.instance & ENTITY_MASK;
    let matrix = load_matrices(entity);
    var position = in.position;
    var normal = vec3f(0.0);
#if NORMALS
    normal = stored_direction(in.normal);
#endif
#if DISPLACED
    custom_displace(in, matrix, &position, &normal);
#endif
    let relative = transform_point(matrix, position, eye.position);
    var out: Varyings;
    out.clip = eye.clip_from_relative * vec4f(relative, 1.0);
#if PAINTED
    let paint = paints[entity];
    out.paint = vec3u(paint.material, materials[paint.material].maps[0].layer, in.instance);
    out.factor = materials[paint.material].base_color;
    if paint.color != 0xffffffffu {
        let tint = unpack4x8unorm(paint.color);
        out.factor *= vec4f(srgb_to_linear(tint.rgb), tint.a);
    }
    out.relative = relative;
#endif
#if NORMALS
    out.normal = normalize_or_zero(transform_normal(matrix, normal)) * HANDEDNESS;
#endif
#if UVS
    out.uv = in.uv;
#endif
#if TANGENTS
    let tangent = normalize_or_zero(transform_direction(matrix, stored_direction(in.tangent)));
    out.tangent = vec4f(tangent, (in.tangent.w * 2.0 - 1.0) * HANDEDNESS);
#endif
#if SECOND_UVS
    out.second_uv = in.second_uv;
#endif
#if COLORS
    out.color = in.color;
#endif
#if TRANSMISSION
    out.scale = pow(abs(affine_determinant(matrix)), 1.0 / 3.0);
#endif
    return out;
}
