// Decides for each member whether an eye sees it, and at what detail. See lanes.wgsl.
//
// Occlusion culling runs this twice. EARLY passes what was visible last frame. LATE tests everything
// against the depth that those left, passes what they missed and notes what is visible now.

#include "render/cull/footprint.wgsl"
#include "render/cull/lanes.wgsl"

@group(0) @binding(5) var<uniform> eyes: array<Eye, 4>;
@group(0) @binding(6) var<storage, read> bounds: array<Bounds>;
#include "render/scene/windows.wgsl" matrices Affine read 0 1 21 48

#if OCCLUSION
@group(0) @binding(7) var<storage, read_write> history: array<u32>;
#endif
#if LATE
#include "render/cull/occlusion.wgsl"
#endif

var<workgroup> lane_bits: array<atomic<u32>, 128>;
var<workgroup> seen_bits: array<atomic<u32>, BLOCK_WORDS>;
var<workgroup> hidden_count: atomic<u32>;

// The most that the matrix lengthens any vector. Exact without shear, else a bound (Gershgorin).
fn stretch(m: Affine) -> f32 {
    let axes = linear_part(m);
    let gram = transpose(axes) * axes;
    return sqrt(max_component(abs(gram[0]) + abs(gram[1]) + abs(gram[2])));
}

// The size in metres of the smallest thing in the box that can span one of the eye's texels.
fn finest_detail(box: Placed, eye: Eye) -> f32 {
    let m = eye.clip_from_relative;
    let depth_row = vec3f(m[0].w, m[1].w, m[2].w);
    if m[3].w != 0.0 {
        return eye.texel_size; // Orthographic.
    }
    let nearest = dot(depth_row, box.center) - dot(abs(depth_row * box.half_axes), vec3f(1.0));
    // Away from the axis, a perspective picture is stretched by 1 / cos.
    return eye.texel_size * max(nearest, 0.0) * saturate(nearest / length(box.center));
}

fn choose_level(draw: u32, matrix: Affine, box: Placed, eye: Eye) -> u32 {
    // The bias of shadow.wgsl covers a caster that is off by half a texel.
    let allowed = finest_detail(box, eye) * select(0.5, 1.0, eye.is_camera != 0u) / stretch(matrix);
    var level = 0u;
    while level + 1u < view.level_count && bounds[draw].errors[level + 1u] <= min(allowed, 1e30) {
        level++;
    }
    return level;
}

fn classify_member(index: u32, thread: u32, eye: Eye) {
    let member = members[index];
    let word = thread / 32u;
    let bit = 1u << (thread % 32u);
    let wanted = select((member.draw & IS_BLENDED) == 0u || BLENDED_AS_SOLID,
                        (member.draw & CASTS_SHADOW) != 0u, eye.is_camera == 0u);
    if !wanted || ((member.entity >> 24u) & eye.layers) == 0u {
        return;
    }
#if OCCLUSION
    let was_visible = (history[index / 32u] & bit) != 0u;
    if !LATE && !was_visible {
        return;
    }
#endif
    let draw = member.draw & DRAW_MASK;
    let matrix = load_matrices(member.entity & ENTITY_MASK);
    let box = place(bounds[draw].below, bounds[draw].above, matrix, eye.position);
    let projected = project(box, eye.clip_from_relative);
    let thin = f32(bounds[draw].is_thin != 0u || WIREFRAME);
    if view.frustum_culling != 0u && is_outside(projected, 2.0 * thin / view.size) {
        return;
    }
    var lane = 0u;
    if view.level_count > 1u {
        lane = choose_level(draw, matrix, box, eye);
    }
    // The vertices of a detail level may lie outside the mesh's sphere by the level's error.
    let radius = bounds[draw].radius + sign(bounds[draw].radius) * bounds[draw].errors[lane];
    let area = footprint(eye, projected, box.center, radius * stretch(matrix), thin);
    if view.frustum_culling != 0u && any(area.first > area.last) {
        return; // It falls between the samples.
    }
#if LATE
    if is_hidden(area) {
        atomicAdd(&hidden_count, 1u);
        return;
    }
    atomicOr(&seen_bits[word], bit);
    if was_visible {
        return;
    }
#endif
    if view.lane_count > view.level_count && mirrors(matrix) {
        lane += view.level_count;
    }
    atomicOr(&lane_bits[lane * BLOCK_WORDS + word], bit);
}

fn publish_lane(eye: u32, lane: u32, block: u32) {
    let at = first_block(eye, lane) + block;
    var count = 0u;
    for (var word = 0u; word < BLOCK_WORDS; word++) {
        let bits = atomicLoad(&lane_bits[lane * BLOCK_WORDS + word]);
        masks[at * BLOCK_WORDS + word] = bits;
        count += countOneBits(bits);
    }
    counts[at] = count;
    if count > 0u {
        atomicAdd(&totals[TREE_BOTTOM + (at >> 5u)], count);
        atomicAdd(&totals[TREE_MIDDLE + (at >> 10u)], count);
        atomicAdd(&totals[TREE_TOP + (at >> 15u)], count);
    }
}

@compute @workgroup_size(256)
fn classify(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let block = group_index(group);
    if block >= view.block_count {
        return;
    }
    // wgpu-native leaves workgroup memory as it was, although WGSL promises zeros.
    if thread < 128u {
        atomicStore(&lane_bits[thread], 0u);
        atomicStore(&seen_bits[thread % BLOCK_WORDS], 0u);
        atomicStore(&hidden_count, 0u);
    }
    workgroupBarrier();
    classify_member(block * 256u + thread, thread, eyes[group.y]);
    workgroupBarrier();
    if thread < view.lane_count {
        publish_lane(group.y, thread, block);
    }
#if LATE
    if thread < BLOCK_WORDS {
        history[block * BLOCK_WORDS + thread] = atomicLoad(&seen_bits[thread]);
    }
    if thread == 0u {
        atomicAdd(&totals[HIDDEN], atomicLoad(&hidden_count));
    }
#endif
}
