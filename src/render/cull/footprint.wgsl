// Where a box falls in an eye's picture. Every test errs only toward "it may be seen".

#include "render/scene/bounds.wgsl"
#include "render/view.wgsl"

// Rasterisers snap vertices by up to this many pixels.
const SNAP = 1.0 / 16.0;

// A box in clip space.
struct Projected {
    center: vec4f,
    half_axes: mat3x4f,
}

fn project(box: Placed, clip_from_relative: mat4x4f) -> Projected {
    let linear = mat3x4f(clip_from_relative[0], clip_from_relative[1], clip_from_relative[2]);
    return Projected(clip_from_relative * vec4f(box.center, 1.0), linear * box.half_axes);
}

fn is_behind(box: Projected, plane: vec4f) -> bool {
    let reach = dot(abs(plane * box.half_axes), vec3f(1.0));
    // The slack covers the rounding by which the vertex shader may differ.
    return dot(plane, box.center) + reach * 1.0001 < -1e-5 * dot(abs(plane), abs(box.center));
}

// `margin` widens the frustum, in units of half its size.
fn is_outside(box: Projected, margin: vec2f) -> bool {
    let w = 1.0 + margin;
    return is_behind(box, vec4f(1.0, 0.0, 0.0, w.x)) || is_behind(box, vec4f(-1.0, 0.0, 0.0, w.x)) ||
        is_behind(box, vec4f(0.0, 1.0, 0.0, w.y)) || is_behind(box, vec4f(0.0, -1.0, 0.0, w.y)) ||
        is_behind(box, vec4f(0.0, 0.0, 1.0, 0.0)) || is_behind(box, vec4f(0.0, 0.0, -1.0, 1.0));
}

// The pixels that have a sample within a box's outline, and the depth of its nearest point.
struct Footprint {
    first: vec2f,
    last: vec2f, // Less than `first` if there is no such pixel.
    depth: f32,  // Above 1 if the box crosses the near plane, and so may cover anything.
}

// The least and the greatest slope of a line from the eye that touches a circle.
fn tangent_slopes(across: f32, along: f32, radius: f32) -> vec2f {
    let squared = along * along - radius * radius;
    let spread = radius * sqrt(squared + across * across);
    return (across * along + vec2f(-spread, spread)) / squared;
}

fn picture_size(eye: Eye) -> vec2f {
    let m = eye.clip_from_relative;
    let map_side = round(2.0 / (eye.texel_size * length(vec3f(m[0].x, m[1].x, m[2].x))));
    return select(vec2f(map_side), view.size, eye.is_camera != 0u);
}

// `center` and `radius` are of a sphere that holds the object too; a radius of 0 is none. `thin` is
// 1 for what lights pixels that it does not cover.
fn footprint(eye: Eye, box: Projected, center: vec3f, radius: f32, thin: f32) -> Footprint {
    let size = picture_size(eye);
    var low = vec3f(1e30);
    var high = vec3f(-1e30);
    for (var i = 0u; i < 8u; i++) {
        let signs = vec3f((vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
        let corner = box.center + box.half_axes * signs;
        if !(corner.w > corner.z && corner.w > 0.0) {
            return Footprint(vec2f(0.0), size - 1.0, 2.0);
        }
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    let along = dot(center, view.forward);
    if LATE && view.perspective != 0.0 && radius > 0.0 && along > 2.0 * radius {
        let x = tangent_slopes(dot(center, view.right), along, radius) / view.half_width;
        let y = tangent_slopes(dot(center, view.up), along, radius) / view.half_height;
        let front = eye.clip_from_relative * vec4f(center - radius * view.forward, 1.0);
        low = max(low, vec3f(x.x, y.x, low.z));
        high = min(high, vec3f(x.y, y.y, front.z / front.w));
    }
    // Samples lie 1/8 or 1/2 in from a pixel's edge.
    let inset = select(0.5, 0.125, view.sample_count > 1u && eye.is_camera != 0u) - SNAP - thin;
    let top_left = (vec2f(low.x, -high.y) * 0.5 + 0.5) * size;
    let bottom_right = (vec2f(high.x, -low.y) * 0.5 + 0.5) * size;
    return Footprint(max(floor(top_left + inset), vec2f(0.0)), min(floor(bottom_right - inset), size - 1.0), high.z);
}
