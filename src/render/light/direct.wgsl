// Light that comes straight from the sun and from lamps.

#include "render/light/shadow.wgsl"

#if LAMPS
#include "render/light/lights.wgsl"

fn lamp_light(s: Surface, facing: Facing, relative: vec3f, index: u32) -> vec3f {
    let lamp = lights[index];
    let to_lamp = lamp.position - relative;
    let squared = max(dot(to_lamp, to_lamp), 1e-8);
    let l = to_lamp * inverseSqrt(squared);
    // The window and the cone of KHR_lights_punctual.
    let reach = squared / (lamp.range * lamp.range);
    let cone = saturate(dot(lamp.direction, -l) * lamp.cone_scale + lamp.cone_offset);
    var strength = saturate(1.0 - reach * reach) * cone * cone / squared;
    if strength == 0.0 {
        return vec3f(0.0);
    }
#if LAMP_SHADOWS
    if lamp.face_count > 0u {
        let face = lamp.first_face + select(0u, cube_face(-to_lamp), lamp.face_count > 1u);
        strength *= lamp_shadow(face, relative, facing, l);
    }
#endif
    return lamp.color * strength * reflect_light(s, l);
}
#endif

#if CLUSTERS
@group(0) @binding(6) var<storage, read> clusters: array<u32>;

fn clustered_light(s: Surface, facing: Facing, relative: vec3f, pixel: vec2f) -> vec3f {
    let at = vec3f(pixel / view.size * vec2f(CLUSTER_GRID.xy), slice_at(dot(relative, view.forward)));
    let start = cluster_start(vec3u(clamp(at, vec3f(0.0), vec3f(CLUSTER_GRID - 1u))));
    var light = vec3f(0.0);
    for (var group = 0u; group < summary_words(); group++) {
        for (var summary = clusters[start + group]; summary != 0u; summary &= summary - 1u) {
            let word = group * 32u + firstTrailingBit(summary);
            for (var bits = clusters[start + summary_words() + word]; bits != 0u; bits &= bits - 1u) {
                light += lamp_light(s, facing, relative, view.global_light_count + word * 32u + firstTrailingBit(bits));
            }
        }
    }
    return light;
}
#endif

// The view's sun, and then the scene's other directional lights.
fn sunlight(s: Surface, facing: Facing, relative: vec3f) -> vec3f {
    var direction = view.sun_direction;
    var color = view.sun_color;
    var cascades = vec2u(0u, view.cascade_count);
    var sum = vec3f(0.0);
    for (var i = 0u; i <= select(0u, view.global_light_count, LAMPS); i++) {
#if LAMPS
        if i > 0u {
            let sun = lights[i - 1u];
            direction = -sun.direction;
            color = sun.color;
            cascades = vec2u(sun.first_face, sun.face_count);
        }
#endif
        var light = color * reflect_light(s, direction);
#if SUN_SHADOW
        if max_component(light) > 0.0 {
            light *= sun_shadow(cascades.x, cascades.y, relative, facing, direction);
        }
#endif
        sum += light;
    }
    return sum;
}

fn direct_light(s: Surface, facing: Facing, relative: vec3f, pixel: vec2f) -> vec3f {
    var light = sunlight(s, facing, relative);
#if CLUSTERS
    light += clustered_light(s, facing, relative, pixel);
#else
#if LAMPS
    for (var i = view.global_light_count; i < view.light_count; i++) {
        light += lamp_light(s, facing, relative, i);
    }
#endif
#endif
    return light;
}
