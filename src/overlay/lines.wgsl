// A line is clipped to the view, then drawn as a rectangle round its picture on the screen. The
// target has no depth buffer, so the fragment shader tests against the scene's itself.

#include "overlay/canvas.wgsl"

#if HIDDEN_BY_SCENE
#if MULTISAMPLED
@group(0) @binding(1) var scene_depth: texture_depth_multisampled_2d;
#else
@group(0) @binding(1) var scene_depth: texture_depth_2d;
#endif
#endif

struct Segment { // Mirrored by cadre_segment in overlay.h.
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) width: f32,
    @location(3) fade_distance: f32,
    @location(4) ink: vec4f,
}

struct Varyings {
    @builtin(position) at: vec4f,
    @location(0) @interpolate(flat) ends: vec4f,
    @location(1) @interpolate(flat) depths: vec2f,
    @location(2) @interpolate(flat) half_width: f32,
    @location(3) @interpolate(flat) ink: vec4f,
    // Each end's offset from the eye, in fade distances, and a 1, all divided by its w.
    @location(4) @interpolate(flat) start_offset: vec4f,
    @location(5) @interpolate(flat) end_offset: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, segment: Segment) -> Varyings {
    var out: Varyings;
    out.at = NOWHERE;
    out.half_width = segment.width / 2.0;
    let reach = out.half_width + 0.5;

    // The sides are clipped too, since an end near the eye's plane lands too far out for floats.
    let rows = transpose(canvas.clip_from_relative);
    let margin = 1.0 + 2.0 * (reach + 1.0) / canvas.size;
    var planes = array(
        rows[3] * margin.x - rows[0], rows[3] * margin.x + rows[0],
        rows[3] * margin.y - rows[1], rows[3] * margin.y + rows[1],
        rows[3] - rows[2], rows[2]);
    var a = vec4f(segment.start - canvas.eye, 1.0);
    var b = vec4f(segment.end - canvas.eye, 1.0);
    for (var i = 0; i < 6; i++) {
        let to_a = dot(planes[i], a);
        let to_b = dot(planes[i], b);
        if to_a < 0.0 && to_b < 0.0 {
            return out;
        }
        if to_a < 0.0 || to_b < 0.0 {
            // Stepping from the end nearer to the plane loses the fewest digits.
            let crossing = select(b, a, abs(to_a) < abs(to_b)) + (b - a) * (select(to_b, to_a, abs(to_a) < abs(to_b)) / (to_a - to_b));
            a = select(a, crossing, to_a < 0.0);
            b = select(b, crossing, to_b < 0.0);
        }
    }
    let clip_a = canvas.clip_from_relative * a;
    let clip_b = canvas.clip_from_relative * b;
    if !(min(clip_a.w, clip_b.w) > 0.0) {
        return out;
    }

    out.ends = vec4f(pixel_from_clip(clip_a), pixel_from_clip(clip_b));
    out.depths = vec2f(clip_a.z / clip_a.w, clip_b.z / clip_b.w) * canvas.depth_bias.x + canvas.depth_bias.y;
    out.ink = segment.ink;
    let per_metre = select(0.0, 1.0 / max(segment.fade_distance, 1e-12), segment.fade_distance > 0.0);
    out.start_offset = vec4f(a.xyz * per_metre, 1.0) / clip_a.w;
    out.end_offset = vec4f(b.xyz * per_metre, 1.0) / clip_b.w;

    let span = out.ends.zw - out.ends.xy;
    var along = vec2f(reach, 0.0);
    if length(span) > 1e-3 {
        along = normalize(span) * reach;
    } else { // Seen end on, it is a dot at its nearer end.
        out.depths = vec2f(max(out.depths.x, out.depths.y));
    }
    let across = vec2f(-along.y, along.x) * select(-1.0, 1.0, (corner & 1u) != 0u);
    out.at = clip_from_pixel(select(out.ends.xy - along, out.ends.zw + along, corner >= 2u) + across);
    return out;
}

#if HIDDEN_BY_SCENE
const SAMPLES = select(1, 4, MULTISAMPLED);

fn depth_at(pixel: vec2i, sample: i32) -> f32 {
    return textureLoad(scene_depth, clamp(pixel, vec2i(0), vec2i(canvas.size) - 1), sample);
}

// The gentler of the slopes to either side, which is that of the pixel's own surface at an edge.
fn slope_at(pixel: vec2i, depth: f32, step: vec2i) -> f32 {
    let before = depth - depth_at(pixel - step, 0);
    let after = depth_at(pixel + step, 0) - depth;
    let is_first = any(pixel - step < vec2i(0));
    let is_last = any(pixel + step >= vec2i(canvas.size));
    return select(after, before, !is_first && (is_last || abs(before) < abs(after)));
}

// The share of the pixel's samples that do not hide a line of this depth. The surface is followed
// to the line's middle, `to_middle` pixels away, or a line on a floor would lose its nearer half.
fn visibility(at: vec2f, depth: f32, to_middle: vec2f) -> f32 {
    let pixel = vec2i(at - canvas.origin);
    let first = depth_at(pixel, 0);
    let slope = vec2f(slope_at(pixel, first, vec2i(1, 0)), slope_at(pixel, first, vec2i(0, 1)));
    let allowance = max(-dot(slope, to_middle), 0.0) + 0.5 * (abs(slope.x) + abs(slope.y));
    var seen = 0.0;
    for (var sample = 0; sample < SAMPLES; sample++) {
        seen += f32(depth + allowance >= depth_at(pixel, sample));
    }
    return seen / f32(SAMPLES);
}
#endif

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let t = nearest_along(in.at.xy, in.ends.xy, in.ends.zw);
    let to_middle = mix(in.ends.xy, in.ends.zw, t) - in.at.xy;
    let offset = mix(in.start_offset, in.end_offset, t);
    let kept = saturate(1.0 - length(offset.xyz) / offset.w);
    var alpha = in.ink.a * band_coverage(length(to_middle), in.half_width) * kept * kept;
#if HIDDEN_BY_SCENE
    if alpha > 0.0 {
        alpha *= visibility(in.at.xy, mix(in.depths.x, in.depths.y, t), to_middle);
    }
#endif
    return premultiplied(vec4f(in.ink.rgb, alpha));
}
