// Ground-truth ambient occlusion (Jimenez et al. 2016): finds the horizon on both sides of a few
// slices through each pixel. Sixteen neighbours take different slices, which `smoothen` then pools.

#include "render/constants.wgsl"
#include "render/post/occlusion_texel.wgsl"
#include "render/view.wgsl"

#if MULTISAMPLED
@group(0) @binding(0) var depth: texture_depth_multisampled_2d;
#else
@group(0) @binding(0) var depth: texture_depth_2d;
#endif
@group(0) @binding(1) var<uniform> view: View;
@group(0) @binding(2) var source: texture_2d<f32>; // unfilterable
@group(0) @binding(3) var destination: texture_storage_2d<r32float, write>;

const SLICES = 2u;
const STEPS = 6u;
const MAX_REACH = 0.15; // Of the picture's height.

// Along the view's right, down and forward.
fn position_of(pixel: vec2i, distance: f32) -> vec3f {
    let across = ((vec2f(pixel) + 0.5) / view.size * 2.0 - 1.0) * vec2f(view.half_width, view.half_height);
    return vec3f(across * spread_at(view.perspective, distance), distance);
}

fn position_at(wanted: vec2i) -> vec3f {
    let pixel = clamp(wanted, vec2i(0), vec2i(view.size) - 1);
    let stored = max(textureLoad(depth, pixel, 0), 1e-12);
    let distance = select(mix(view.far, view.near, stored), 1.0 / mix(1.0 / view.far, 1.0 / view.near, stored), view.perspective != 0.0);
    return position_of(pixel, distance);
}

// The step to whichever neighbour is more likely on the same surface.
fn surface_step(pixel: vec2i, here: vec3f, axis: vec2i) -> vec3f {
    let ahead = position_at(pixel + axis) - here;
    let behind = here - position_at(pixel - axis);
    let at_edge = any(pixel + axis >= vec2i(view.size));
    return select(ahead, behind, at_edge || (abs(behind.z) < abs(ahead.z) && all(pixel >= axis)));
}

fn normal_at(pixel: vec2i, here: vec3f) -> vec3f {
    return normalize(cross(normalize(surface_step(pixel, here, vec2i(0, 1))), normalize(surface_step(pixel, here, vec2i(1, 0)))));
}

// The cosine-weighted arc from the view direction to `horizon`, for a normal tilted by `tilt`.
fn arc(horizon: f32, tilt: f32) -> f32 {
    return cos(tilt) + 2.0 * horizon * sin(tilt) - cos(2.0 * horizon - tilt);
}

@compute @workgroup_size(8, 8)
fn search(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(view.size)) {
        return;
    }
    let pixel = vec2i(id.xy);
    let here = position_at(pixel);
    let normal = normal_at(pixel, here);
    let to_eye = select(vec3f(0.0, 0.0, -1.0), normalize(-here), view.perspective != 0.0);
    let pixel_size = view.eyes[0].texel_size * spread_at(view.perspective, here.z);
    let reach = min(view.occlusion_radius / pixel_size, MAX_REACH * view.size.y);
    let pattern = (id.x & 3u) * 4u + ((id.x + id.y) & 3u);

    var open = 1e-6;
    var whole = 1e-6;
    for (var slice = 0u; slice < SLICES && reach > 1.0; slice++) {
        let angle = (f32(slice) + (f32(pattern) + 0.5) / 16.0) * PI / f32(SLICES);
        let direction = vec2f(cos(angle), sin(angle));
        let sideways = normalize(vec3f(direction, 0.0) - to_eye * dot(direction, to_eye.xy));
        let in_slice = vec2f(dot(normal, to_eye), dot(normal, sideways));
        let tilt = atan2(in_slice.y, max(in_slice.x, 1e-6));
        for (var side = -1.0; side < 2.0; side += 2.0) {
            let flat = tilt + side * 0.5 * PI;
            var highest = cos(flat);
            for (var step = 0u; step < STEPS; step++) {
                let along = (f32(step) + (f32(reverseBits(pattern) >> 28u) + 0.5) / 16.0) / f32(STEPS);
                let offset = position_at(pixel + vec2i(round(direction * side * (1.5 + along * along * reach)))) - here;
                let distance = max(length(offset), 1e-20);
                // Only what rises clearly from the surface counts, and less so toward the radius.
                let weight = saturate(2.5 - 2.5 * distance / view.occlusion_radius) * saturate(10.0 * dot(offset, normal) / distance - 0.5);
                highest = max(highest, mix(cos(flat), dot(offset, to_eye) / distance, weight));
            }
            open += length(in_slice) * arc(side * acos(clamp(highest, -1.0, 1.0)), tilt);
            whole += length(in_slice) * arc(flat, tilt);
        }
    }
    textureStore(destination, pixel, pack_occlusion(open / whole, here.z));
}

@compute @workgroup_size(8, 8)
fn smoothen(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(view.size)) {
        return;
    }
    let pixel = vec2i(id.xy);
    let here = position_at(pixel);
    let normal = normal_at(pixel, here);
    let tolerance = 3.0 * view.eyes[0].texel_size * spread_at(view.perspective, here.z) + 1e-4 * abs(here.z);
    var sum = vec2f(openness_of(textureLoad(source, pixel, 0).r), 1.0) * 1e-3;
    // A tent of 7 by 7, in which each of the sixteen patterns weighs the same.
    for (var i = 0; i < 49; i++) {
        let step = vec2i(i % 7, i / 7) - 3;
        let other = clamp(pixel + step, vec2i(0), vec2i(view.size) - 1);
        let texel = textureLoad(source, other, 0).r;
        if abs(dot(position_of(other, texel) - here, normal)) < tolerance {
            sum += vec2f(openness_of(texel), 1.0) * f32((4 - abs(step.x)) * (4 - abs(step.y)));
        }
    }
    textureStore(destination, pixel, pack_occlusion(sum.x / sum.y, here.z));
}
