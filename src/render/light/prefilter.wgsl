// Fills one level of the environment's cube with the panorama as a GGX surface reflects it, seen
// head on. Level l of n is for the roughness r at which r (2 - r) = l / (n - 1).

#include "render/light/panorama.wgsl"

const COARSEST_SIDE = 8u; // Both as in environment.c.

fn cube_side() -> u32 {
    return select(128u, 256u, textureDimensions(panorama).x > 512u);
}

@group(0) @binding(0) var cube_level: texture_storage_2d_array<rgba16float, write>;

fn cube_direction(face: u32, at: vec2f) -> vec3f {
    let sign = select(1.0, -1.0, (face & 1u) != 0u);
    switch face >> 1u {
        case 0u: { return normalize(vec3f(sign, -at.y, -sign * at.x)); }
        case 1u: { return normalize(vec3f(at.x, sign, sign * at.y)); }
        default: { return normalize(vec3f(sign * at.x, -at.y, sign)); }
    }
}

// The panorama's level whose texels span `solid_angle`.
fn level_for(solid_angle: f32) -> f32 {
    let size = vec2f(textureDimensions(panorama));
    return max(0.5 * log2(solid_angle * size.x * size.y / (2.0 * PI * PI)), 0.0);
}

// Importance sampling in which each sample reads a level as coarse as the share of the lobe that it
// stands for, so that few are enough (Krivanek and Colbert 2008).
fn glossy(n: vec3f, roughness: f32, count: u32) -> vec3f {
    let a2 = pow(roughness, 4.0);
    let t = normalize(cross(select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(n.y) > 0.9999), n));
    let b = cross(n, t);
    var sum = vec4f(0.0);
    for (var i = 0u; i < count; i++) {
        let u = (f32(i) + 0.5) / f32(count);
        let half_cosine2 = (1.0 - u) / (1.0 + (a2 - 1.0) * u);
        let cosine = 2.0 * half_cosine2 - 1.0;
        if cosine <= 0.0 {
            break;
        }
        let turn = f32(i) * 2.39996323; // The golden angle.
        let l = n * cosine + (t * cos(turn) + b * sin(turn)) * sqrt(1.0 - cosine * cosine);
        let k = half_cosine2 * (a2 - 1.0) + 1.0;
        let density = a2 / (4.0 * PI * k * k);
        sum += vec4f(panorama_radiance(l, level_for(2.0 / (f32(count) * density))), 1.0) * cosine;
    }
    return sum.rgb / sum.a;
}

// The cosine lobe, summed over every texel of a small level so that no sun can be missed.
fn matte(n: vec3f) -> vec3f {
    var level = 0u;
    while any(textureDimensions(panorama, level) > vec2u(48u)) {
        level++;
    }
    let size = max(textureDimensions(panorama, level), vec2u(32u, 16u));
    var sum = vec4f(0.0);
    for (var y = 0u; y < size.y; y++) {
        for (var x = 0u; x < size.x; x++) {
            let uv = (vec2f(f32(x), f32(y)) + 0.5) / vec2f(size);
            let turn = (uv.x - 0.5) * 2.0 * PI;
            let ring = sin(uv.y * PI);
            let l = vec3f(ring * cos(turn), cos(uv.y * PI), ring * sin(turn));
            let radiance = textureSampleLevel(panorama, panorama_sampler, uv, f32(level)).rgb;
            sum += vec4f(radiance, 1.0) * (ring * max(dot(n, l), 0.0));
        }
    }
    return sum.rgb / sum.a;
}

@compute @workgroup_size(8, 8)
fn prefilter(@builtin(global_invocation_id) texel: vec3u) {
    let side = textureDimensions(cube_level).x;
    let n = cube_direction(texel.z, (vec2f(texel.xy) + 0.5) / f32(side) * 2.0 - 1.0);
    let level = firstLeadingBit(cube_side() / side);
    var radiance: vec3f;
    if level == 0u {
        radiance = panorama_radiance(n, level_for(4.0 / f32(side * side)));
    } else if side == COARSEST_SIDE {
        radiance = matte(n);
    } else {
        let roughness = 1.0 - sqrt(1.0 - f32(level) / f32(firstLeadingBit(cube_side() / COARSEST_SIDE)));
        radiance = glossy(n, roughness, (cube_side() / 16u) << level);
    }
    textureStore(cube_level, texel.xy, texel.z, vec4f(radiance, 1.0));
}
