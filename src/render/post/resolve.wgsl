// Averages the picture's samples into the first level of the blur chain.

#include "render/post/picture.wgsl"

@group(0) @binding(1) var destination: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) pixel: vec3u) {
    if any(pixel.xy >= textureDimensions(destination)) {
        return;
    }
    var sum = vec4f(0.0);
    for (var sample = 0; sample < SAMPLES; sample++) {
        sum += textureLoad(picture, pixel.xy, sample);
    }
    textureStore(destination, pixel.xy, sum / f32(SAMPLES));
}
