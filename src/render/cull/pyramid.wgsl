// Builds every level of the depth pyramid in one dispatch, a tile to a workgroup.

#include "render/cull/pyramid_layout.wgsl"

#if MULTISAMPLED
@group(0) @binding(0) var depth: texture_depth_multisampled_2d;
#else
@group(0) @binding(0) var depth: texture_depth_2d;
#endif
@group(0) @binding(1) var<storage, read_write> pyramid: array<f32>;

var<workgroup> tile: array<f32, 256>;

@compute @workgroup_size(16, 16)
fn reduce(@builtin(global_invocation_id) texel: vec3u, @builtin(local_invocation_index) thread: u32) {
    let size = textureDimensions(depth);
    var farthest = 1.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let pixel = min(texel.xy * 2u + vec2u(corner & 1u, corner >> 1u), size - 1u);
        for (var sample = 0; sample < select(1, 4, MULTISAMPLED); sample++) {
            farthest = min(farthest, textureLoad(depth, pixel, sample));
        }
    }
    tile[thread] = farthest;
    pyramid[pyramid_index(size, 0u, texel.xy)] = farthest;

    for (var level = 1u; level < PYRAMID_LEVELS; level++) {
        workgroupBarrier();
        let step = 1u << (level - 1u);
        if ((texel.x | texel.y) & (2u * step - 1u)) == 0u {
            let below = thread + 16u * step;
            farthest = min(min(farthest, tile[thread + step]), min(tile[below], tile[below + step]));
            tile[thread] = farthest;
            pyramid[pyramid_index(size, level, texel.xy >> vec2u(level))] = farthest;
        }
    }
}
