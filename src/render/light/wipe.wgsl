// Clears a cascade if it is to be drawn again.

#include "render/view.wgsl"

@group(0) @binding(0) var<uniform> eye: Eye;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(cover_corner(index) * f32(eye.layers != 0u), 0.0, 1.0);
}
