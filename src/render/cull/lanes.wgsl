// The result of culling is a bit for each member in each lane. A lane is one detail level, mirrored
// or not, of one eye. Laid end to end, the lanes are one long row of bits, and a visible member's
// place in the instance list is the number of set bits before its own. Members are grouped by draw,
// so each draw finds its instances side by side, in an order that no race between threads can change.
//
// To count those bits there is a count for each block of 256, and above that a tree of totals in
// which each node sums 32 of the level below.

#include "render/dispatch.wgsl"
#include "render/scene/bounds.wgsl"
#include "render/view.wgsl"

const BLOCK_WORDS = 8u;

// Where things lie in `totals`. Mirrored by cadre_cull_counts and the sizes in cull.c.
const OBJECTS = 0u;
const HIDDEN = 1u;
const TRIANGLES = 2u; // Low word, then high.
const TREE_TOP = 4u;
const TREE_MIDDLE = TREE_TOP + 128u;
const TREE_BOTTOM = TREE_MIDDLE + 4096u;

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read> members: array<Member>;
@group(0) @binding(2) var<storage, read_write> masks: array<u32>;
@group(0) @binding(3) var<storage, read_write> counts: array<u32>;
@group(0) @binding(4) var<storage, read_write> totals: array<atomic<u32>>;

fn first_block(eye: u32, lane: u32) -> u32 {
    return (eye * view.lane_count + lane) * view.block_count;
}
