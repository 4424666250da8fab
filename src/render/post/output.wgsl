// Writes the final picture into the view's place in its target.

#include "render/post/develop.wgsl"

#if STORAGE_TARGET
@group(0) @binding(4) var destination: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(16, 8)
fn store(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    let at = pixel + view.output_origin;
    if any(id.xy >= vec2u(view.size)) || any(vec2u(at) >= textureDimensions(destination)) {
        return;
    }
    let color = saturate(final_color(pixel));
    let encoded = select(1.055 * pow(color.rgb, vec3f(1.0 / 2.4)) - 0.055, color.rgb * 12.92, color.rgb <= vec3f(0.0031308));
    textureStore(destination, at, vec4f(encoded, color.a));
}
#else
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(cover_corner(index), 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return final_color(vec2i(at.xy) - view.output_origin);
}
#endif
