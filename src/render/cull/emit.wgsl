// Turns the bits of lanes.wgsl into the list of instances and the arguments of indirect draws.

#include "render/cull/lanes.wgsl"
#include "render/scene/level.wgsl"

// One indirect draw: those of some members that are at one detail level.
struct Slot { // Mirrored by cadre_draw_slot in batches.h.
    first_level: u32, // Where the draw's are in `levels`.
    level: u32,       // NONE for a single member, at whichever level it is.
    first_member: u32,
    member_end: u32,
}

struct Arguments {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

@group(0) @binding(5) var<storage, read> slots: array<Slot>;
@group(0) @binding(6) var<storage, read_write> instances: array<u32>;
@group(0) @binding(7) var<storage, read_write> arguments: array<Arguments>;
@group(0) @binding(8) var<storage, read> levels: array<Level>;

fn sum_totals(level_start: u32, first: u32, end: u32) -> u32 {
    var sum = 0u;
    for (var i = first; i < end; i++) {
        sum += atomicLoad(&totals[level_start + i]);
    }
    return sum;
}

fn bits_before_word(word: u32) -> u32 {
    let block = word / BLOCK_WORDS;
    var sum = sum_totals(TREE_TOP, 0u, block >> 15u) +
        sum_totals(TREE_MIDDLE, (block >> 10u) & ~31u, block >> 10u) +
        sum_totals(TREE_BOTTOM, (block >> 5u) & ~31u, block >> 5u);
    for (var i = block & ~31u; i < block; i++) {
        sum += counts[i];
    }
    for (var i = block * BLOCK_WORDS; i < word; i++) {
        sum += countOneBits(masks[i]);
    }
    return sum;
}

fn bits_before_member(lane_block: u32, member: u32) -> u32 {
    let word = lane_block * BLOCK_WORDS + member / 32u;
    return bits_before_word(word) + countOneBits(masks[word] & ((1u << (member % 32u)) - 1u));
}

fn list_instances(eye: u32, index: u32) {
    let word = first_block(eye, 0u) * BLOCK_WORDS + index;
    var bits = masks[word];
    if bits == 0u {
        return;
    }
    let first_member = index % (view.block_count * BLOCK_WORDS) * 32u;
    for (var place = bits_before_word(word); bits != 0u; place++) {
        instances[place] = members[first_member + firstTrailingBit(bits)].entity & ENTITY_MASK;
        bits &= bits - 1u;
    }
}

fn count_triangles(count: u32) {
    if atomicAdd(&totals[TRIANGLES], count) > ~count {
        atomicAdd(&totals[TRIANGLES + 1u], 1u);
    }
}

// Past the last level if the member is not seen.
fn level_of_member(eye: u32, first_lane: u32, member: u32) -> u32 {
    var level = 0u;
    while level < view.level_count &&
        extractBits(masks[first_block(eye, first_lane + level) * BLOCK_WORDS + member / 32u], member % 32u, 1u) == 0u {
        level++;
    }
    return level;
}

fn draw_arguments(eye: u32, mirrored: u32, slot: Slot) -> Arguments {
    if slot.member_end == 0u {
        return Arguments();
    }
    let first_lane = mirrored * view.level_count;
    var index = slot.level;
    if index == NONE {
        index = level_of_member(eye, first_lane, slot.first_member);
    }
    if index >= view.level_count {
        return Arguments();
    }
    let lane_block = first_block(eye, first_lane + index);
    let first = bits_before_member(lane_block, slot.first_member);
    let count = bits_before_member(lane_block, slot.member_end) - first;
    if count == 0u {
        return Arguments();
    }
    let level = levels[slot.first_level + index];
    atomicAdd(&totals[OBJECTS], count);
    count_triangles(count * level.triangle_count);
    if WIREFRAME { // See edges.wgsl.
        return Arguments(level.index_count + 3u * level.triangle_count, count, 2u * level.first_index, level.base_vertex, first);
    }
    return Arguments(level.index_count, count, level.first_index, level.base_vertex, first);
}

@compute @workgroup_size(64)
fn emit(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = group_index(group) * 64u + thread;
    let eye = group.y;
    if index < view.lane_count * view.block_count * BLOCK_WORDS {
        list_instances(eye, index);
    }
    let draws_per_eye = view.lane_count / view.level_count * view.slot_count;
    if index < draws_per_eye {
        let slot = slots[index % view.slot_count];
        arguments[eye * draws_per_eye + index] = draw_arguments(eye, index / view.slot_count, slot);
    }
}
