// The table of materials, and what every pass needs of one: its base colour and its coverage.

#include "render/shading/vertex.wgsl"

struct Map { // Mirrored by map_row in material_table.c.
    u: vec3f, // The rows of the texture transform.
    layer: u32,
    v: vec3f,
    uv_set: u32,
}

struct Material { // Mirrored by material_row in material_table.c.
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    reflectance: vec3f, // Of a non-metal, head on.
    specular: f32,
    sheen_color: vec3f,
    sheen_roughness: f32,
    absorption: vec3f, // For each metre.
    thickness: f32,
    clearcoat: f32,
    clearcoat_roughness: f32,
    clearcoat_normal_scale: f32,
    transmission: f32,
    ior: f32,
    max_displacement: f32,
    parameters: array<vec4f, 8>,
    maps: array<Map, 18>,
}

@group(1) @binding(1) var<storage, read> materials: array<Material>;

fn map_uv(in: Varyings, slot: u32) -> vec2f {
    var uv = vec2f(0.0);
#if UVS
    uv = in.uv;
#endif
    if !PLACED_MAPS {
        return uv;
    }
    let map = materials[in.paint.x].maps[slot];
    if map.uv_set != 0u {
#if SECOND_UVS
        uv = in.second_uv;
#else
        uv = vec2f(0.0);
#endif
    }
    return vec2f(dot(map.u, vec3f(uv, 1.0)), dot(map.v, vec3f(uv, 1.0)));
}

#include "render/shading/map.wgsl" base_color BASE_COLOR_MAP 0

fn srgb_to_linear(c: vec3f) -> vec3f {
    return select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045));
}

// All of the base colour but its map.
fn base_factor(in: Varyings) -> vec4f {
#if COLORS
    return in.factor * in.color;
#else
    return in.factor;
#endif
}

// Leaves and hair that are thinner than a pixel fade out of the mip level that suits the pixel, and
// so fall below the cutoff. Each sample therefore reads the map for itself, at a finer level.
const CUT_BY_SAMPLE = MASKED && MULTISAMPLED && BASE_COLOR_MAP && !CUSTOM;

struct Cutout {
    color: vec4f, // The mean of the samples that are kept.
    coverage: u32,
}

fn cut_out(in: Varyings) -> Cutout {
    var cut: Cutout;
#if BASE_COLOR_MAP
    // WebGPU's standard sample positions, from the middle of the pixel.
    const PLACES = mat4x2f(-0.125, -0.375, 0.375, -0.125, -0.375, 0.125, 0.125, 0.375);
    let uv = map_uv(in, 0u);
    let steps = mat2x2f(dpdx(uv), dpdy(uv));
    let factor = base_factor(in);
    for (var i = 0u; i < 4u; i++) {
        let color = factor * textureSampleGrad(texture_0, sampler_0, uv + steps * PLACES[i], in.paint.y, steps[0] * 0.25, steps[1] * 0.25);
        if color.a >= materials[in.paint.x].alpha_cutoff {
            cut = Cutout(cut.color + color, cut.coverage | (1u << i));
        }
    }
#endif
    return Cutout(cut.color / f32(max(countOneBits(cut.coverage), 1u)), cut.coverage);
}

fn base_color(in: Varyings) -> vec4f {
    if CUT_BY_SAMPLE {
        return cut_out(in).color;
    }
    return base_factor(in) * base_color_map(in);
}

fn alpha_at(in: Varyings, is_front: bool) -> f32 {
#if CUSTOM
    return custom_surface(in, facing_at(in, is_front)).color.a;
#else
    return base_color(in).a;
#endif
}

// The samples of the pixel that a masked surface covers. With several, the edge is antialiased by
// how far alpha is from the cutoff in pixels.
fn mask_coverage(in: Varyings, alpha: f32) -> u32 {
    if CUT_BY_SAMPLE {
        return cut_out(in).coverage;
    }
    let excess = alpha - materials[in.paint.x].alpha_cutoff;
    let slope = fwidth(alpha);
    if MULTISAMPLED && slope > 1e-5 {
        return (1u << u32(4.0 * saturate(excess / slope + 0.5) + 0.5)) - 1u;
    }
    return select(0u, 15u, excess >= 0.0);
}
