// Depth alone, for shadows and ahead of ambient occlusion. Only surfaces with holes need fragments.

#if PAINTED
#include "render/shading/material.wgsl"

@fragment
fn fragment(in: Varyings, @builtin(front_facing) is_front: bool) -> @builtin(sample_mask) u32 {
    let alpha = alpha_at(in, is_front);
    let coverage = select(select(0u, 15u, alpha > 0.5), mask_coverage(in, alpha), MASKED);
    if coverage == 0u {
        discard;
    }
    return coverage;
}
#else
#include "render/shading/vertex.wgsl"
#endif
