// The lights in view, and the grid of clusters that says which can reach where. A cluster has a bit
// for each light, after a summary with a bit for each of those words, so none can overflow.

#include "render/view.wgsl"

const CLUSTER_GRID = vec3u(32u, 18u, 24u); // As in lights.c.

struct Light { // Mirrored by cadre_gpu_light in lights.h.
    position: vec3f, // Relative to the camera.
    range: f32,      // 0 for a directional light.
    color: vec3f,
    cone_scale: f32, // 0, with an offset of 1, for no cone.
    direction: vec3f,
    cone_offset: f32,
    first_face: u32, // Its first layer of the lamps' shadow maps, or of the cascades.
    face_count: u32, // Its layers: 0 without a shadow, 1 for a cone, 6 for a cube.
}

@group(0) @binding(5) var<storage, read> lights: array<Light>;

fn light_words() -> u32 {
    return (view.light_count - view.global_light_count + 31u) / 32u;
}

fn summary_words() -> u32 {
    return (light_words() + 31u) / 32u;
}

fn cluster_start(cell: vec3u) -> u32 {
    return ((cell.z * CLUSTER_GRID.y + cell.y) * CLUSTER_GRID.x + cell.x) * (summary_words() + light_words());
}

// Slices deepen in step with distance, so clusters stay about as deep as they are wide.
fn slice_at(depth: f32) -> f32 {
    return select(depth, log2(max(depth, 1e-20)), view.perspective != 0.0) * view.slice_scale + view.slice_bias;
}

fn depth_of_slice(slice: f32) -> f32 {
    let warped = (slice - view.slice_bias) / view.slice_scale;
    return select(warped, exp2(warped), view.perspective != 0.0);
}
