// One detail level of one draw.
struct Slot { // Mirrored by cadre_draw_slot in draw_table.h.
    index_count: u32,
    first_index: u32,
    base_vertex: u32,
    triangle_count: u32,
    level: u32,
    first_member: u32,
    member_end: u32,
}
