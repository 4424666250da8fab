// What lines and quads share. Both find their coverage from distances in the target's pixels.

struct Canvas { // Mirrored by cadre_overlay_uniforms in instances.h.
    clip_from_relative: mat4x4f, // From the eye, so that the matrix holds no large numbers.
    eye: vec3f,
    origin: vec2f, // Of the viewport.
    size: vec2f,
    target_size: vec2f,
    depth_bias: vec2f,
}

@group(0) @binding(0) var<uniform> canvas: Canvas;

const NOWHERE = vec4f(2.0, 2.0, 0.0, 1.0);

fn pixel_from_clip(clip: vec4f) -> vec2f {
    return canvas.origin + (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * canvas.size;
}

fn clip_from_pixel(pixel: vec2f) -> vec4f {
    return vec4f((pixel / canvas.target_size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
}

// How far from `a` to `b` the point nearest to `pixel` is, from 0 to 1.
fn nearest_along(pixel: vec2f, a: vec2f, b: vec2f) -> f32 {
    return saturate(dot(pixel - a, b - a) / max(dot(b - a, b - a), 1e-12));
}

// The share of a pixel's width that a band covers, so that one thinner than a pixel is fainter.
fn band_coverage(from_middle: f32, half_width: f32) -> f32 {
    return saturate(min(half_width, from_middle + 0.5) - max(-half_width, from_middle - 0.5));
}

fn premultiplied(color: vec4f) -> vec4f {
    var rgb = color.rgb;
    if ENCODES_SRGB {
        rgb = select(1.055 * pow(rgb, vec3f(1.0 / 2.4)) - 0.055, rgb * 12.92, rgb <= vec3f(0.0031308));
    }
    return vec4f(rgb * color.a, color.a);
}
