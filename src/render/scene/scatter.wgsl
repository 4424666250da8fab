// Puts changed rows, which were uploaded side by side, in their places.

#include "render/dispatch.wgsl"

struct Changes {
    count: u32,
    row_words: u32,
    words: array<u32>, // The index of each row, then the rows.
}

@group(0) @binding(0) var<storage, read> changes: Changes;
#include "render/scene/windows_store.wgsl" column u32 0 1 24 4

@compute @workgroup_size(256)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let word = group_index(group) * 256u + thread;
    let change = word / changes.row_words;
    if change < changes.count {
        let row_start = changes.words[change] * changes.row_words;
        store_column(row_start + word % changes.row_words, changes.words[changes.count + word]);
    }
}
