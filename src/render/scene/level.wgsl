// One detail level of one draw.
struct Level { // Mirrored by cadre_draw_level in draw_table.h.
    index_count: u32,
    first_index: u32,
    base_vertex: u32,
    triangle_count: u32,
}
