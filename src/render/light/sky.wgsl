// The environment as the background, drawn where nothing else was.

#include "render/constants.wgsl"
#include "render/light/environment.wgsl"
#include "render/view.wgsl"
#if ENVIRONMENT
#include "render/light/panorama.wgsl"
#endif

@group(0) @binding(1) var<uniform> view: View;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = cover_corner(index);
    let aside = view.right * (corner.x * view.half_width) + view.up * (corner.y * view.half_height);
    return Varyings(vec4f(corner, 0.0, 1.0), view.forward + aside * view.perspective);
}

fn exposed(radiance: vec3f) -> vec4f {
    return vec4f(min(radiance * view.exposure, vec3f(MAX_RADIANCE)), 1.0);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let direction = normalize(in.direction);
#if ENVIRONMENT
    if view.background_blur == 0.0 {
        let texels = length(dpdx(direction)) * f32(textureDimensions(panorama).x) / (2.0 * PI);
        let sharp = panorama_radiance(turn_to_environment(direction), log2(max(texels, 1.0)));
        return exposed(view.ambient + sharp * view.environment_intensity);
    }
#endif
    return exposed(surroundings(direction, view.background_blur));
}
