// Reads shadow maps. Every bias is in texels or pixels, so there is nothing to tune for scale.

@group(0) @binding(7) var shadow_sampler: sampler_comparison;

// The filter reads up to 3 texels away, where a sloping surface is nearer to the light, so the point
// is lifted off the surface by that much. Following the slope instead would lead the outer taps
// through a thin wall, and let light in at its foot. This is the lift for a texel of 1 m, in a map
// that looks along `axis`.
fn shadow_lift(facing: Facing, to_light: vec3f, axis: vec3f) -> vec3f {
    let off = facing.normal + facing.face * (1.0 - dot(facing.normal, facing.face));
    return off * (0.3 + 2.7 * length(cross(facing.face, axis))) + 0.5 * to_light;
}

// With detail levels, the surface that is seen may be up to a pixel inside the one that cast.
fn lifted(relative: vec3f, facing: Facing) -> vec3f {
    let pixel = eye.texel_size * spread_at(view.perspective, dot(relative, view.forward));
    return relative + facing.normal * select(0.0, pixel, view.level_count > 1u);
}

// A tent of 5 by 5 texels in nine bilinear comparisons (Castano 2013).
fn filter_shadow(map: texture_depth_2d_array, layer: u32, clip: vec3f) -> f32 {
    let size = vec2f(textureDimensions(map));
    let shifted = (clip.xy * vec2f(0.5, -0.5) + 0.5) * size + 0.5;
    let f = fract(shifted);
    let base = floor(shifted) - 0.5;
    let depth = max(clip.z, 0.0) * 1.000001;
    var weights = array(4.0 - 3.0 * f, vec2f(7.0), 1.0 + 3.0 * f);
    var places = array(
        (base + (3.0 - 2.0 * f) / weights[0] - 2.0) / size,
        (base + (3.0 + f) / 7.0) / size,
        (base + f / weights[2] + 2.0) / size,
    );
    var lit = 0.0;
    for (var y = 0; y < 3; y++) {
        for (var x = 0; x < 3; x++) {
            let uv = vec2f(places[x].x, places[y].y);
            lit += weights[x].x * weights[y].y * textureSampleCompareLevel(map, shadow_sampler, uv, layer, depth);
        }
    }
    return lit / 144.0;
}

#if SUN_SHADOW
@group(0) @binding(8) var cascades: texture_depth_2d_array;

// The share of a map's half width over which it fades into the next.
const CASCADE_FADE = 0.1;

fn sun_shadow(first: u32, count: u32, relative: vec3f, facing: Facing, to_sun: vec3f) -> f32 {
    let point = lifted(relative, facing);
    let lift = shadow_lift(facing, to_sun, to_sun);
    var lit = 0.0;
    var left = 1.0;
    for (var layer = first; layer < first + count && left > 0.0; layer++) {
        let cascade = &view.eyes[FIRST_CASCADE + layer];
        if (*cascade).texel_size == 0.0 {
            break;
        }
        let from_light = point + (eye.position - (*cascade).position) + lift * (*cascade).texel_size;
        let clip = ((*cascade).clip_from_relative * vec4f(from_light, 1.0)).xyz;
        let across = abs(clip.xy - (*cascade).middle);
        let share = left * saturate((1.0 - (*cascade).spare - max(across.x, across.y)) / CASCADE_FADE);
        if share > 0.0 {
            lit += share * filter_shadow(cascades, layer, clip);
            left -= share;
        }
    }
    let fade = saturate(10.0 * dot(relative, view.forward) / view.shadow_distance - 9.0);
    return mix(lit + left, 1.0, fade);
}
#endif

#if LAMP_SHADOWS
@group(0) @binding(9) var lamp_shadows: texture_depth_2d_array;

// +X, -X, +Y, -Y, +Z, -Z, as in lamp_shadows.c.
fn cube_face(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(direction[axis] < 0.0);
}

fn lamp_shadow(face: u32, relative: vec3f, facing: Facing, to_light: vec3f) -> f32 {
    let map = &view.eyes[FIRST_LAMP_EYE + face];
    let from_light = lifted(relative, facing) + (eye.position - (*map).position);
    let axis = transpose((*map).clip_from_relative)[3].xyz;
    let lift = shadow_lift(facing, to_light, axis) * ((*map).texel_size * dot(axis, from_light));
    let clip = (*map).clip_from_relative * vec4f(from_light + lift, 1.0);
    return filter_shadow(lamp_shadows, face, clip.xyz / clip.w);
}
#endif
