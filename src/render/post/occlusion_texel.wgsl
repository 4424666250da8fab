// A texel of ambient occlusion is the depth that it was found at, with how open it is there in the
// last eight bits.

fn pack_occlusion(open: f32, depth: f32) -> vec4f {
    let normal = select(depth, 1e-30, abs(depth) < 1e-30); // A GPU may flush anything smaller to 0.
    return vec4f(bitcast<f32>((bitcast<u32>(normal) & ~255u) | u32(saturate(open) * 255.0 + 0.5)));
}

fn openness_of(texel: f32) -> f32 {
    return f32(bitcast<u32>(texel) & 255u) / 255.0;
}
