// An equirectangular picture, as assets/environment.h describes it.

#include "render/constants.wgsl"

@group(0) @binding(10) var panorama: texture_2d<f32>;
@group(0) @binding(11) var panorama_sampler: sampler;

fn panorama_radiance(d: vec3f, level: f32) -> vec3f {
    // The offset gives straight up and down a longitude.
    let uv = vec2f(atan2(d.z, d.x + 1e-20) / (2.0 * PI) + 0.5, acos(clamp(d.y, -1.0, 1.0)) / PI);
    return textureSampleLevel(panorama, panorama_sampler, uv, level).rgb;
}
