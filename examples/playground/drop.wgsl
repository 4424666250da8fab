// A soft disc that faces the camera.

struct Drop { // Mirrored in fountain.c.
    @location(0) center: vec4f, // In clip space.
    @location(1) radius: vec2f,
    @location(2) color: vec4f,
}

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) from_center: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, drop: Drop) -> Corner {
    let corner = vec2f(vec2u(index & 1, index >> 1)) * 2 - 1;
    return Corner(drop.center + vec4f(corner * drop.radius, 0, 0), corner, drop.color);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    return vec4f(in.color.rgb, 1) * in.color.a * (1 - smoothstep(0.4, 1.0, length(in.from_center)));
}
