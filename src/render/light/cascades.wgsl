// Fits a sun's shadow maps to the view and to the scene, whose extent only the GPU knows. Their eyes
// come turned toward the sun.
//
// A map covers a sphere, which is the same size however the camera turns. Sizes come from a fixed
// ladder and centres move by whole texels, so shadow edges keep still while the camera moves. They
// move by many at a time, so that a map of still things is seldom drawn again.

#include "render/scene/bounds.wgsl"
#include "render/view.wgsl"

@group(0) @binding(0) var<storage, read_write> view: View;
@group(0) @binding(1) var<storage, read> extent: array<u32, 6>;
@group(0) @binding(2) var<storage, read_write> fits: array<vec4f>; // What each layer holds.

// Each cascade ends at most this many times as far as the one before.
const MAX_RATIO = 5.0;
const STRIDES = 16.0; // Across a map.
const FILTER_TEXELS = 6.0; // As in cascades.c.
const FADE = 0.1;          // CASCADE_FADE of shadow.wgsl.

struct Sphere {
    center: vec3f,
    radius: f32,
}

fn rung_above(value: f32, rungs_per_doubling: f32) -> f32 {
    return exp2(ceil(log2(max(value, 1e-12)) * rungs_per_doubling) / rungs_per_doubling);
}

// The smallest sphere on the view axis round the part of the frustum between two depths.
fn slice_sphere(near: f32, far: f32) -> Sphere {
    let diagonal = length(vec2f(view.half_width, view.half_height));
    let near_radius = diagonal * spread_at(view.perspective, near);
    let far_radius = diagonal * spread_at(view.perspective, far);
    let lean = (far_radius * far_radius - near_radius * near_radius) / max(far - near, 1e-20);
    let depth = min(0.5 * (near + far + lean), far);
    return Sphere(view.eyes[0].position + view.forward * depth, length(vec2f(far - depth, far_radius)));
}

fn set_cascade(layer: u32, covered: Sphere, scene: Sphere) {
    let cascade = &view.eyes[FIRST_CASCADE + layer];
    let axes = transpose((*cascade).clip_from_relative);
    let spare = 1.0 / STRIDES + 2.0 * FILTER_TEXELS / view.shadow_size;
    let half = rung_above(covered.radius / (1.0 - FADE - spare), 4.0);
    let texel = 2.0 * half / view.shadow_size;
    let stride = texel * floor(view.shadow_size / STRIDES);
    let wanted = vec2f(dot(covered.center, axes[0].xyz), dot(covered.center, axes[1].xyz));
    let fit = vec4f(round(wanted / stride) * stride, half, 0.0);
    let depth_scale = 0.5 / (1.05 * scene.radius + 8.0 * texel);
    (*cascade).position = axes[0].xyz * fit.x + axes[1].xyz * fit.y + axes[2].xyz * dot(scene.center, axes[2].xyz);
    (*cascade).clip_from_relative = transpose(mat4x4f(
        axes[0] / half, axes[1] / half, vec4f(axes[2].xyz * depth_scale, 0.5), axes[3]));
    (*cascade).texel_size = texel;
    (*cascade).layers = select(view.eyes[0].layers, 0u, all(fit == fits[layer]));
    (*cascade).spare = spare;
    (*cascade).middle = (wanted - fit.xy) / half;
    fits[layer] = fit;
}

// The depths between which the view can hold any of a box that is relative to the camera.
fn depths_of(low: vec3f, high: vec3f) -> vec2f {
    if view.perspective != 0.0 {
        // These do not depend on where the camera faces. The picture's corners are nearer by a cosine.
        let gap = length(clamp(vec3f(0.0), low, high)) / length(vec3f(view.half_width, view.half_height, 1.0));
        return vec2f(0.5 * rung_above(gap, 1.0), rung_above(length(max(-low, high)), 2.0));
    }
    // Where the view's axis crosses the box, once that has grown by the size of the picture.
    let grown = abs(view.right) * view.half_width + abs(view.up) * view.half_height;
    let along = select(view.forward, vec3f(1e-12), abs(view.forward) < vec3f(1e-12));
    let first = (low - grown) / along;
    let second = (high + grown) / along;
    return vec2f(max_component(min(first, second)), -max_component(-max(first, second)));
}

@compute @workgroup_size(1)
fn fit(@builtin(workgroup_id) sun: vec3u) {
    let low = -from_reach(vec3u(extent[0], extent[1], extent[2]));
    let high = from_reach(vec3u(extent[3], extent[4], extent[5]));
    let scene = Sphere(0.5 * (low + high), 0.5 * distance(low, high));
    let depths = depths_of(low - view.eyes[0].position, high - view.eyes[0].position);
    let far = min(depths.y, min(view.far, view.shadow_distance));
    var near = min(max(depths.x, view.near), far * select(1.0, 0.5, view.perspective != 0.0));
    let ratio = min(pow(abs(far / near), 1.0 / f32(CASCADE_COUNT)), MAX_RATIO);

    var is_done = extent[0] == 0u;
    for (var i = 0u; i < view.cascade_count; i++) {
        let layer = sun.x * CASCADE_COUNT + i;
        if is_done {
            view.eyes[FIRST_CASCADE + layer].layers = 0u;
            continue;
        }
        // An orthographic view needs the same detail at every depth, so it is split evenly, and only
        // where that makes the maps smaller.
        let left = f32(CASCADE_COUNT - 1u - i);
        var end = far / pow(ratio, left);
        if view.perspective == 0.0 {
            end = min(max(mix(far, near, left / (left + 1.0)), near + view.half_height), far);
        }
        var covered = slice_sphere(near, end);
        is_done = end >= far;
        if covered.radius >= 0.7 * scene.radius {
            covered = scene; // One map holds all that is left.
            is_done = true;
        }
        set_cascade(layer, covered, scene);
        near = end;
    }
}
