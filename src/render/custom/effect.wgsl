// What a user's effect is given, and the call into it. See gpu/user_wgsl.h for the names.

#include "render/custom/parameters.wgsl"
#include "render/view.wgsl"

@group(0) @binding(1) var<uniform> view: View;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var linear_sampler: sampler;
@group(0) @binding(4) var destination: texture_storage_2d<rgba16float, write>;
#if MULTISAMPLED
@group(0) @binding(5) var scene_depth: texture_depth_multisampled_2d;
#else
@group(0) @binding(5) var scene_depth: texture_depth_2d;
#endif

struct user_Pixel {
    color: vec4f,
    uv: vec2f,
    position: vec2f,
    size: vec2f,
}

fn user_time() -> f32 {
    return view.time;
}

fn user_color_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, linear_sampler, uv, 0.0);
}

fn user_depth_at(uv: vec2f) -> f32 {
    let stored = textureLoad(scene_depth, vec2u(clamp(uv * view.size, vec2f(0.0), view.size - 1.0)), 0);
    let at_eye = view.eyes[0].clip_from_relative[3].zw;
    let each_metre = (view.eyes[0].clip_from_relative * vec4f(view.forward, 0.0)).zw;
    return select((at_eye.x - stored * at_eye.y) / (stored * each_metre.y - each_metre.x), 0.0, stored == 0.0);
}

@compute @workgroup_size(16, 8)
fn apply(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(destination)) {
        let middle = vec2f(id.xy) + 0.5;
        textureStore(destination, id.xy, user_effect(user_Pixel(textureLoad(source, id.xy, 0), middle / view.size, middle, view.size)));
    }
}
