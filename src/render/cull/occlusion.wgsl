// Tests a box against the depth pyramid. It errs only toward "visible".

#include "render/cull/pyramid_layout.wgsl"

@group(0) @binding(8) var<storage, read> pyramid: array<f32>;

// Reading up to this many texels a side, where the classic test reads 2, lets far less through the
// gaps between occluders. Visible objects mostly stop at the first.
const TEST_SIDE = 8u;
const MAX_TEST_TEXELS = 1024u;

// Rasterisers snap vertices by up to this many pixels.
const SNAP = 1.0 / 16.0;

// The least and the greatest slope of a line from the eye that touches a circle.
fn tangent_slopes(across: f32, along: f32, radius: f32) -> vec2f {
    let squared = along * along - radius * radius;
    let spread = radius * sqrt(squared + across * across);
    return (across * along + vec2f(-spread, spread)) / squared;
}

// `center` and `radius` are of a sphere that holds the object too; a radius of 0 is none.
fn is_hidden(box: Projected, center: vec3f, radius: f32, thin: f32) -> bool {
    var low = vec3f(1e30);
    var high = vec3f(-1e30);
    for (var i = 0u; i < 8u; i++) {
        let signs = vec3f((vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
        let corner = box.center + box.half_axes * signs;
        if !(corner.w > corner.z && corner.w > 0.0) {
            return false; // It crosses the near plane.
        }
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    let along = dot(center, view.forward);
    if view.perspective != 0.0 && radius > 0.0 && along > 2.0 * radius {
        let x = tangent_slopes(dot(center, view.right), along, radius) / view.half_width;
        let y = tangent_slopes(dot(center, view.up), along, radius) / view.half_height;
        let front = view.eyes[0].clip_from_relative * vec4f(center - radius * view.forward, 1.0);
        low = max(low, vec3f(x.x, y.x, low.z));
        high = min(high, vec3f(x.y, y.y, front.z / front.w));
    }

    // The pixels that have a sample within the rectangle. Samples lie 1/8 or 1/2 in from the edge.
    let inset = select(0.5, 0.125, MULTISAMPLED) - SNAP - thin;
    let top_left = (vec2f(low.x, -high.y) * 0.5 + 0.5) * view.size;
    let bottom_right = (vec2f(high.x, -low.y) * 0.5 + 0.5) * view.size;
    let first_pixel = max(floor(top_left + inset), vec2f(0.0));
    let last_pixel = min(floor(bottom_right - inset), view.size - 1.0);
    if any(first_pixel > last_pixel) {
        return true;
    }
    let span = u32(max(last_pixel.x - first_pixel.x, last_pixel.y - first_pixel.y));
    let level = min(firstLeadingBit(span / TEST_SIDE | 1u), PYRAMID_LEVELS - 1u);
    let first = vec2u(first_pixel) >> vec2u(level + 1u);
    let last = vec2u(last_pixel) >> vec2u(level + 1u);
    if (last.x - first.x + 1u) * (last.y - first.y + 1u) > MAX_TEST_TEXELS {
        return false;
    }

    // An object must not be hidden by its own depth, however that was rounded.
    let nearest = high.z + abs(high.z) * 1e-4 + (1.0 - view.perspective) * 1e-6 + 1e-7 * view.near / view.far;
    for (var y = first.y; y <= last.y; y++) {
        let row = pyramid_index(vec2u(view.size), level, vec2u(0u, y));
        for (var x = first.x; x <= last.x; x++) {
            if pyramid[row + x] <= nearest {
                return false;
            }
        }
    }
    return true;
}
