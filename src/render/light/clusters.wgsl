// Finds the lights that reach each cluster.

#include "render/light/lights.wgsl"

@group(0) @binding(1) var<uniform> view: View;
@group(0) @binding(6) var<storage, read_write> clusters: array<u32>;

@compute @workgroup_size(32, 2)
fn assign(@builtin(global_invocation_id) cell: vec3u) {
    // Along the view's right, down and forward. The first slice also takes all that is nearer.
    let near = select(depth_of_slice(f32(cell.z) - 0.01), min(view.near, 0.0), cell.z == 0u);
    let far = depth_of_slice(f32(cell.z) + 1.01);
    let half_size = vec2f(view.half_width, view.half_height);
    let from_side = (vec2f(cell.xy) / vec2f(CLUSTER_GRID.xy) * 2.0 - 1.0) * half_size;
    let to_side = (vec2f(cell.xy + 1u) / vec2f(CLUSTER_GRID.xy) * 2.0 - 1.0) * half_size;
    let near_spread = spread_at(view.perspective, near);
    let far_spread = spread_at(view.perspective, far);
    let low = vec3f(min(from_side * near_spread, from_side * far_spread), near);
    let high = vec3f(max(to_side * near_spread, to_side * far_spread), far);
    let from_slant = sqrt(1.0 + from_side * from_side * view.perspective);
    let to_slant = sqrt(1.0 + to_side * to_side * view.perspective);
    let axes = mat3x3f(view.right, -view.up, view.forward);

    let start = cluster_start(cell);
    var summary = 0u;
    for (var word = 0u; word < light_words(); word++) {
        let first = view.global_light_count + word * 32u;
        var bits = 0u;
        for (var i = first; i < min(first + 32u, view.light_count); i++) {
            let center = lights[i].position * axes;
            let range = lights[i].range;
            if center.z + range < near || center.z - range > far {
                continue; // The same for the whole workgroup, and so for most lights.
            }
            let spread = spread_at(view.perspective, center.z);
            let past_sides = max((from_side * spread - center.xy) / from_slant, (center.xy - to_side * spread) / to_slant);
            if distance(center, clamp(center, low, high)) <= range && all(past_sides <= vec2f(range)) {
                bits |= 1u << (i - first);
            }
        }
        clusters[start + summary_words() + word] = bits;
        summary |= min(bits, 1u) << (word % 32u);
        if word % 32u == 31u || word + 1u == light_words() {
            clusters[start + word / 32u] = summary;
            summary = 0u;
        }
    }
}
