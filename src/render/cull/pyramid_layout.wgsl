// The depth pyramid lies in one buffer, level after level. A texel of level n holds the farthest
// depth of a square of 2^(n + 1) pixels a side. Sides are padded to whole tiles of 32 pixels.

const PYRAMID_LEVELS = 5u;

fn pyramid_index(size: vec2u, level: u32, texel: vec2u) -> u32 {
    let tiles = (size + 31u) / 32u;
    let side = 16u >> level;
    let before = (1024u - 4u * side * side) / 3u; // In a tile: 256 + 64 + ...
    return before * tiles.x * tiles.y + texel.y * tiles.x * side + texel.x;
}
