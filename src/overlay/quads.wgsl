// Glyphs, boxes, strokes and images in one shader, so that any mix of them is one draw.

#include "overlay/canvas.wgsl"

@group(0) @binding(1) var atlas: texture_2d<f32>;
#if FROM_TEXTURES
@group(0) @binding(2) var image: texture_2d_array<f32>;
@group(0) @binding(3) var image_sampler: sampler;
#endif
#if FROM_TARGET
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var image_sampler: sampler;
#endif

// The kinds, and what `shape` holds for each.
const GLYPH = 0u;  // Its top left in the atlas.
const BOX = 1u;    // The width of its outline, or 0 if it is filled.
const STROKE = 2u; // Its ends.
const IMAGE = 3u;  // The texture coordinates of its top left and bottom right.

struct Quad { // Mirrored by cadre_quad in overlay.h.
    @location(0) edges: vec4f,
    @location(1) shape: vec4f,
    @location(2) ink: vec4f,
    @location(3) kind_and_layer: vec2u,
    @location(4) radius: f32,
    @location(5) position: vec3f,
}

struct Varyings {
    @builtin(position) at: vec4f,
    @location(0) @interpolate(flat) edges: vec4f,
    @location(1) @interpolate(flat) shape: vec4f,
    @location(2) @interpolate(flat) ink: vec4f,
    @location(3) @interpolate(flat) kind_and_layer: vec2u,
    @location(4) @interpolate(flat) radius: f32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, quad: Quad) -> Varyings {
    var out = Varyings(NOWHERE, quad.edges, quad.shape, quad.ink, quad.kind_and_layer, quad.radius);
    if IN_WORLD {
        let clip = canvas.clip_from_relative * vec4f(quad.position - canvas.eye, 1.0);
        if !(clip.z >= 0.0 && clip.z <= clip.w) {
            return out;
        }
        out.edges += floor(pixel_from_clip(clip) + 0.5).xyxy;
    }
    let pixel = select(out.edges.xy, out.edges.zw, vec2((corner & 1u) != 0u, corner >= 2u));
    out.at = clip_from_pixel(clamp(pixel, vec2f(0.0), canvas.target_size));
    return out;
}

// Blending is linear, in which dark strokes on a light ground look thinner than they were drawn to
// be. Darker ink therefore gets more coverage at its edges.
fn glyph_coverage(in: Varyings) -> f32 {
    let coverage = textureLoad(atlas, vec2i(in.at.xy - in.edges.xy + in.shape.xy), 0).r;
    let darkness = 1.0 - sqrt(max(in.ink.r, max(in.ink.g, in.ink.b)));
    return coverage + darkness * coverage * (1.0 - coverage);
}

// Negative inside. It is measured from the edges, which stays exact for a very large box.
fn box_distance(in: Varyings) -> f32 {
    let size = in.edges.zw - in.edges.xy;
    let radius = min(in.radius, min(size.x, size.y) / 2.0);
    let outside = max(in.edges.xy - in.at.xy, in.at.xy - in.edges.zw) + radius;
    return length(max(outside, vec2f(0.0))) + min(max(outside.x, outside.y), 0.0) - radius;
}

fn image_color(in: Varyings) -> vec4f {
    let step = (in.shape.zw - in.shape.xy) / (in.edges.zw - in.edges.xy);
    var uv = in.shape.xy + (in.at.xy - in.edges.xy) * step;
    var color = vec4f(1.0);
#if FROM_TEXTURES
    uv = within_source(uv, in.shape, textureDimensions(image));
    color = textureSampleGrad(image, image_sampler, uv, in.kind_and_layer.y, vec2f(step.x, 0.0), vec2f(0.0, step.y));
#endif
#if FROM_TARGET
    color = textureSampleLevel(image, image_sampler, within_source(uv, in.shape, textureDimensions(image)), 0.0);
#endif
    return color;
}

// Keeps the filter from reaching the neighbours in a sheet of sprites.
fn within_source(uv: vec2f, corners: vec4f, size: vec2u) -> vec2f {
    let middle = (corners.xy + corners.zw) / 2.0;
    let reach = max(abs(corners.zw - middle) - 0.5 / vec2f(size), vec2f(0.0));
    return clamp(uv, middle - reach, middle + reach);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var color = in.ink;
    let kind = in.kind_and_layer.x;
    if kind == GLYPH {
        color.a *= glyph_coverage(in);
    } else if kind == STROKE {
        let nearest = mix(in.shape.xy, in.shape.zw, nearest_along(in.at.xy, in.shape.xy, in.shape.zw));
        color.a *= band_coverage(distance(in.at.xy, nearest), in.radius);
    } else {
        let from_edge = box_distance(in);
        color.a *= saturate(0.5 - from_edge);
        if kind == IMAGE {
            color *= image_color(in);
        } else if in.shape.x > 0.0 {
            color.a *= saturate(0.5 + from_edge + in.shape.x);
        }
    }
    return premultiplied(color);
}
