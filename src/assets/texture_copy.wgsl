// Fills a level of a texture from a picture of the same size or from the level above, by the same
// area average as mip_chain.c. The views are sRGB ones, so the sums are of light.

@group(0) @binding(0) var source: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2u(position.xy), 0);
}

// cadre_mip_taps_under() of mip_chain.h.
fn weights_under(texel: u32, side: u32) -> vec3f {
    let n = side / 2u;
    let odd = vec3f(vec3u(n - texel, n, texel + 1u)) / f32(side);
    return select(odd, vec3f(0.5, 0.5, 0.0), side % 2u == 0u);
}

@fragment
fn halve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2u(position.xy);
    let size = textureDimensions(source);
    let columns = weights_under(texel.x, size.x);
    let rows = weights_under(texel.y, size.y);
    let taps = 2u + size % 2u;
    var sum = vec4f(0.0);
    for (var y = 0u; y < taps.y; y++) {
        for (var x = 0u; x < taps.x; x++) {
            let tap = min(2u * texel + vec2u(x, y), size - 1u);
            sum += columns[x] * rows[y] * textureLoad(source, tap, 0);
        }
    }
    return sum;
}
