// Tests a footprint against the depth pyramid. It errs only toward "visible".

#include "render/cull/pyramid_layout.wgsl"

@group(0) @binding(8) var<storage, read> pyramid: array<f32>;

// Reading up to this many texels a side, where the classic test reads 2, lets far less through the
// gaps between occluders. Visible objects mostly stop at the first.
const TEST_SIDE = 8u;
const MAX_TEST_TEXELS = 1024u;

fn is_hidden(area: Footprint) -> bool {
    if any(area.first > area.last) {
        return true;
    }
    let span = u32(max(area.last.x - area.first.x, area.last.y - area.first.y));
    let level = min(firstLeadingBit(span / TEST_SIDE | 1u), PYRAMID_LEVELS - 1u);
    let first = vec2u(area.first) >> vec2u(level + 1u);
    let last = vec2u(area.last) >> vec2u(level + 1u);
    if (last.x - first.x + 1u) * (last.y - first.y + 1u) > MAX_TEST_TEXELS {
        return false;
    }

    // An object must not be hidden by its own depth, however that was rounded.
    let nearest = area.depth + abs(area.depth) * 1e-4 + (1.0 - view.perspective) * 1e-6 + 1e-7 * view.near / view.far;
    for (var y = first.y; y <= last.y; y++) {
        let row = pyramid_index(vec2u(view.size), level, vec2u(0u, y));
        for (var x = first.x; x <= last.x; x++) {
            if pyramid[row + x] <= nearest {
                return false;
            }
        }
    }
    return true;
}
