// The forward pass: writes radiance after exposure, premultiplied by alpha.

#include "render/light/direct.wgsl"
#include "render/shading/surface.wgsl"
#if TRANSMISSION
#include "render/shading/transmission.wgsl"
#endif

#if AMBIENT_OCCLUSION
#include "render/post/occlusion_texel.wgsl"

@group(0) @binding(4) var ambient_occlusion: texture_2d<f32>; // unfilterable

// It was found for one sample of each pixel. At an edge that may be of another surface, and then the
// neighbour that is nearest in depth stands in.
fn ambient_occlusion_at(in: Varyings) -> f32 {
    let depth = dot(in.relative, view.forward);
    let pixel = vec2i(in.clip.xy);
    var best = textureLoad(ambient_occlusion, pixel, 0).r;
    if abs(best - depth) > fwidth(depth) + eye.texel_size * spread_at(view.perspective, depth) {
        for (var i = 1; i < 9; i += 2) {
            let other = textureLoad(ambient_occlusion, clamp(pixel + vec2i(i % 3, i / 3) - 1, vec2i(0), vec2i(view.size) - 1), 0).r;
            best = select(best, other, abs(other - depth) < abs(best - depth));
        }
    }
    return openness_of(best);
}
#endif

fn shade(in: Varyings, facing: Facing, given: Surface, emissive: vec3f) -> vec4f {
    var s = given;
#if AMBIENT_OCCLUSION
    s.occlusion *= ambient_occlusion_at(in);
#endif
    var light = emissive * (1.0 - s.coat);
    if LIT {
        light += reflect_surroundings(s) * s.occlusion + direct_light(s, facing, in.relative, in.clip.xy);
    } else {
        light += s.base;
    }
#if TRANSMISSION
    return add_transmitted(in, s, light * view.exposure);
#else
    return vec4f(light * view.exposure, 1.0);
#endif
}

fn add_fog(color: vec4f, in: Varyings, to_eye: vec3f) -> vec4f {
    let kept = exp(-view.fog_density * abs(dot(in.relative, to_eye)));
    var fog = vec4f(view.fog_color * view.exposure, 1.0);
    if view.fog_source == FOG_FADES {
        fog = vec4f(0.0);
    } else if view.fog_source == FOG_IS_SKY {
        fog = vec4f(surroundings(-to_eye, max(view.background_blur, 0.4)) * view.exposure, 1.0);
    }
    return mix(fog, color, kept);
}

struct Fragment {
    @location(0) color: vec4f,
#if MASKED
    @builtin(sample_mask) coverage: u32,
#endif
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) is_front: bool) -> Fragment {
    let facing = facing_at(in, is_front);
#if CUSTOM
    let custom = custom_surface(in, facing);
    let base = custom.color;
    var color = shade(in, facing, customized(surface_at(in, facing, base.rgb), custom), custom.emissive);
#else
    let base = base_color(in);
    var emissive = vec3f(0.0);
    if EMISSIVE {
        emissive = materials[in.paint.x].emissive * emissive_map(in).rgb;
    }
    var color = shade(in, facing, surface_at(in, facing, base.rgb), emissive);
#endif
    if FOG {
        color = add_fog(color, in, facing.to_eye);
    }
    if BLENDED {
        color *= saturate(base.a);
    }
    var out: Fragment;
    out.color = clamp(color, vec4f(0.0), vec4f(MAX_RADIANCE));
#if MASKED
    out.coverage = mask_coverage(in, base.a);
    if out.coverage == 0u {
        discard;
    }
#endif
    if SIDES_IN_TURN && is_front == ((in.paint.z & BACK_SIDE) != 0u) {
        discard;
    }
    return out;
}
