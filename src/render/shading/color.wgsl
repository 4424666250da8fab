// The forward pass: writes radiance after exposure, premultiplied by alpha.

#include "render/light/direct.wgsl"
#include "render/shading/surface.wgsl"
#if TRANSMISSION
#include "render/shading/transmission.wgsl"
#endif

#if AMBIENT_OCCLUSION
@group(0) @binding(4) var ambient_occlusion: texture_2d<f32>; // unfilterable
#endif

fn shade(in: Varyings, facing: Facing, given: Surface, emissive: vec3f) -> vec4f {
    var s = given;
#if AMBIENT_OCCLUSION
    s.occlusion *= textureLoad(ambient_occlusion, vec2u(in.clip.xy), 0).r;
#endif
    var light = emissive * (1.0 - s.coat);
    if LIT {
        light += reflect_surroundings(s) + direct_light(s, facing, in.relative, in.clip.xy);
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
