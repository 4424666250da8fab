// Fits the sun's shadow maps to the view and to the scene, whose extent only the GPU knows.
//
// A map covers a sphere, which is the same size however the camera turns. Sizes come from a fixed
// ladder and centres move by whole texels, so shadow edges keep still while the camera moves.

#include "render/scene/bounds.wgsl"
#include "render/view.wgsl"

@group(0) @binding(0) var<storage, read_write> view: View;
@group(0) @binding(1) var<storage, read> extent: array<u32, 6>;

// Each cascade ends at most this many times as far as the one before.
const MAX_RATIO = 5.0;
// Room for the fade of shadow.wgsl and for snapping.
const MARGIN = 1.15;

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

fn set_cascade(index: u32, covered: Sphere, scene: Sphere) {
    let z = view.sun_direction;
    let x = normalize(cross(select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, -1.0), abs(z.y) > 0.99), z));
    let y = cross(z, x);
    let half = rung_above(covered.radius * MARGIN, 4.0);
    let texel = 2.0 * half / view.shadow_size;
    let snapped = round(vec2f(dot(covered.center, x), dot(covered.center, y)) / texel) * texel;
    let depth_scale = 0.5 / (1.05 * scene.radius + 8.0 * texel);
    let cascade = &view.eyes[FIRST_CASCADE + index];
    (*cascade).position = x * snapped.x + y * snapped.y + z * dot(scene.center, z);
    (*cascade).clip_from_relative = transpose(mat4x4f(
        vec4f(x / half, 0.0), vec4f(y / half, 0.0), vec4f(z * depth_scale, 0.5), vec4f(0.0, 0.0, 0.0, 1.0)));
    (*cascade).texel_size = texel;
    (*cascade).layers = view.eyes[0].layers;
}

@compute @workgroup_size(1)
fn fit() {
    for (var i = 0u; i < CASCADE_COUNT; i++) {
        view.eyes[FIRST_CASCADE + i].layers = 0u;
    }
    if extent[0] == 0u {
        return;
    }
    let low = -from_reach(vec3u(extent[0], extent[1], extent[2]));
    let high = from_reach(vec3u(extent[3], extent[4], extent[5]));
    let scene = Sphere(0.5 * (low + high), 0.5 * distance(low, high));
    let camera = view.eyes[0].position;
    let farthest = rung_above(length(max(abs(low - camera), abs(high - camera))), 2.0);
    let far = min(farthest, min(view.far, view.shadow_distance));

    var near = view.near;
    var ratio = MAX_RATIO;
    if view.perspective != 0.0 {
        // The scene may begin well in front of the camera. Its corners are nearer by a cosine.
        let gap = distance(camera, clamp(camera, low, high)) / length(vec3f(view.half_width, view.half_height, 1.0));
        near = min(max(near, 0.5 * rung_above(gap, 1.0)), 0.5 * far);
        ratio = min(pow(far / near, 1.0 / f32(CASCADE_COUNT)), MAX_RATIO);
    } else {
        near = max(near, -farthest);
    }
    for (var i = 0u; i < CASCADE_COUNT; i++) {
        // An orthographic view needs the same detail at every depth, so it is split evenly.
        let left = f32(CASCADE_COUNT - 1u - i);
        let end = select(mix(far, near, left / (left + 1.0)), far / pow(ratio, left), view.perspective != 0.0);
        let slice = slice_sphere(near, end);
        if slice.radius >= 0.7 * scene.radius {
            set_cascade(i, scene, scene); // One map holds all that is left.
            return;
        }
        set_cascade(i, slice, scene);
        near = end;
    }
}
