// A dispatch can have 65,535 workgroups a side, so longer rows of them wrap into z.
const GROUPS_PER_ROW = 32768u; // As in recording.c.

fn group_index(group: vec3u) -> u32 {
    return group.z * GROUPS_PER_ROW + group.x;
}
