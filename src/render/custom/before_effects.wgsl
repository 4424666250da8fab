// Develops the picture into a texture that effects can read.

#include "render/post/develop.wgsl"

@group(0) @binding(4) var destination: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 8)
fn store(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(destination)) {
        textureStore(destination, id.xy, final_color(vec2i(id.xy)));
    }
}
