// What every shader of a view is told. Positions are relative to the scene's origin, a point near
// the camera; "relative" ones have an eye's position taken off as well.

// Eye 0 is the camera. The cascades of up to four suns follow, and then the faces of lamps.
const CASCADE_COUNT = 4u;
const FIRST_CASCADE = 1u;
const FIRST_LAMP_EYE = 17u;

// What fog turns things into: its own colour, nothing, so that the background shows, or the sky.
const FOG_FADES = 1u;
const FOG_IS_SKY = 2u;

// A viewpoint to cull for and draw from.
struct Eye { // Mirrored by cadre_eye in uniforms.h.
    clip_from_relative: mat4x4f,
    position: vec3f,
    texel_size: f32, // Metres across a pixel or shadow texel where clip w is 1; 0 if not in use.
    layers: u32, // 0 for a cascade that need not be drawn.
    is_camera: u32, // Otherwise it is a light's, and sees only what casts shadows.
    middle: vec2f, // Of what a cascade has to cover, in clip space.
    @size(160) spare: f32, // How much of its half width lies outside that.
}

struct View { // Mirrored by cadre_view_uniforms in uniforms.h.
    right: vec3f,
    half_width: f32, // Of the picture: in metres, at a depth of 1 if in perspective.
    up: vec3f,
    half_height: f32,
    forward: vec3f,
    perspective: f32, // 1, or 0 if orthographic.
    size: vec2f,
    near: f32,
    far: f32,
    sun_direction: vec3f,
    shadow_distance: f32,
    sun_color: vec3f,
    shadow_size: f32,
    ambient: vec3f,
    exposure: f32,
    fog_color: vec3f,
    fog_density: f32,
    background: vec3f,
    background_alpha: f32,
    environment_turn: vec2f, // Cosine and sine.
    environment_intensity: f32,
    background_blur: f32,
    occlusion_radius: f32,
    bloom: f32,
    output_origin: vec2i,
    light_count: u32,
    global_light_count: u32, // The directional ones, which come first.
    slice_scale: f32,
    slice_bias: f32,
    block_count: u32,
    lane_count: u32,
    level_count: u32,
    slot_count: u32,
    frustum_culling: u32,
    sample_count: u32,
    fog_source: u32,
    @size(20) cascade_count: u32, // For each sun.
    origin: vec3f, // The scene's, in the world.
    time: f32,
    eyes: array<Eye, 65>,
}

// Clip w at a depth along the view axis, which is how the picture widens with distance.
fn spread_at(perspective: f32, depth: f32) -> f32 {
    return mix(1.0, depth, perspective);
}

// The corner of a triangle that covers the viewport.
fn cover_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 4.0 - 1.0;
}

fn max_component(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}
