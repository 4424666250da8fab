// From radiance to the final picture: bloom, tone map, background. Each sample is tone-mapped before they are
// averaged, or an edge against something bright would show its steps again.

#include "render/post/picture.wgsl"
#include "render/post/tone_map.wgsl"
#include "render/view.wgsl"

@group(0) @binding(1) var<uniform> view: View;
#if BLOOM
@group(0) @binding(2) var glow: texture_2d<f32>;
@group(0) @binding(3) var linear_sampler: sampler;
#endif

// From premultiplied radiance to a premultiplied display colour.
fn develop(light: vec4f) -> vec4f {
    let alpha = saturate(light.a);
    // Light that only adds, such as a glow, has to be tone-mapped as if it covered something. Without
    // a background it also needs that as its alpha, to be seen at all.
    let as_covering = max(alpha, saturate(max_component(light.rgb)));
    let is_cutout = view.background_alpha == 0.0;
    let cover = select(as_covering, alpha, is_cutout && alpha > 0.0 && !BLOOM);
    let color = tone_map(max(light.rgb, vec3f(0.0)) / max(cover, 1e-6)) * cover;
    return vec4f(color + view.background * (1.0 - alpha), select(1.0, cover, is_cutout));
}

// Linear, with straight alpha.
fn final_color(pixel: vec2i) -> vec4f {
    if DEVELOPED {
        return textureLoad(picture, pixel, 0);
    }
    var sum = vec4f(0.0);
#if BLOOM
    let spread = textureSampleLevel(glow, linear_sampler, (vec2f(pixel) + 0.5) / view.size, 0.0).rgb;
#endif
    for (var sample = 0; sample < SAMPLES; sample++) {
        var light = textureLoad(picture, pixel, sample);
#if BLOOM
        light = vec4f(mix(light.rgb, spread, view.bloom), light.a);
#endif
        sum += develop(light);
    }
    return vec4f(sum.rgb / max(sum.a, 1e-6), sum.a / f32(SAMPLES));
}
