// The two halves of a dual-filter blur (Bjorge 2015): down a chain of ever smaller pictures, and for
// bloom back up, mixing in each size on the way. Both keep the total light.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var destination: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var linear_sampler: sampler;
@group(0) @binding(3) var same_size: texture_2d<f32>;

// How much of each step up is the wider blur.
const SCATTER = 0.7;

// Four bilinear taps round the middle of a texel of the destination, `reach` source texels out.
fn spread(texel: vec2u, reach: f32) -> vec4f {
    let uv = (vec2f(texel) + 0.5) / vec2f(textureDimensions(destination));
    let step = reach / vec2f(textureDimensions(source));
    var sum = vec4f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let corner = vec2f(f32(i & 1u), f32(i >> 1u)) * 2.0 - 1.0;
        sum += textureSampleLevel(source, linear_sampler, uv + corner * step, 0.0);
    }
    return 0.25 * sum;
}

@compute @workgroup_size(8, 8)
fn down(@builtin(global_invocation_id) texel: vec3u) {
    if all(texel.xy < textureDimensions(destination)) {
        textureStore(destination, texel.xy, spread(texel.xy, 0.75));
    }
}

@compute @workgroup_size(8, 8)
fn up(@builtin(global_invocation_id) texel: vec3u) {
    if all(texel.xy < textureDimensions(destination)) {
        let narrow = textureLoad(same_size, texel.xy, 0);
        textureStore(destination, texel.xy, mix(narrow, spread(texel.xy, 0.5), SCATTER));
    }
}
