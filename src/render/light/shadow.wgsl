// Reads shadow maps. Every bias is in texels or pixels, so there is nothing to tune for scale.

@group(0) @binding(7) var shadow_sampler: sampler_comparison;

// A point in a shadow map: texture coordinates and depth, and how that depth changes across the map
// on the plane of the triangle.
struct ShadowPoint {
    at: vec3f,
    slope: vec2f,
}

fn shadow_point(index: u32, relative: vec3f, facing: Facing, to_light: vec3f) -> ShadowPoint {
    let clip_from_light = view.eyes[index].clip_from_relative;
    let from_light = relative + (eye.position - view.eyes[index].position);

    // A comparison reads texels up to 1.4 away, where a sloping surface is nearer to the light. The
    // caster may also have been drawn at another detail level, up to a pixel away.
    let texel = view.eyes[index].texel_size * (clip_from_light * vec4f(from_light, 1.0)).w;
    let pixel = eye.texel_size * spread_at(view.perspective, dot(relative, view.forward));
    let sine = length(cross(facing.face, to_light));
    let lift = facing.normal * max(texel * (0.3 + 1.5 * sine), pixel) + to_light * (0.5 * texel);
    let clip = clip_from_light * vec4f(from_light + lift, 1.0);
    let ndc = clip.xyz / clip.w;

    // Two directions in the triangle's plane, as the map sees them.
    let first = normalize_or_zero(cross(facing.face, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(facing.face.y) > 0.9)));
    let a = clip_from_light * vec4f(first * texel, 0.0);
    let b = clip_from_light * vec4f(cross(facing.face, first) * texel, 0.0);
    let plane = cross(a.xyz - ndc * a.w, b.xyz - ndc * b.w);
    var slope = vec2f(0.0);
    if dot(facing.face, to_light) > 0.02 {
        slope = plane.xy / plane.z * vec2f(-2.0, 2.0);
    }
    return ShadowPoint(vec3f(ndc.xy * vec2f(0.5, -0.5) + 0.5, ndc.z), slope);
}

// A tent of 5 by 5 texels in nine bilinear comparisons (Castano 2013). Each follows the receiver's
// plane where that rises toward the light, so that a wide filter needs no wide bias.
fn filter_shadow(map: texture_depth_2d_array, layer: u32, point: ShadowPoint) -> f32 {
    let size = vec2f(textureDimensions(map));
    let shifted = point.at.xy * size + 0.5;
    let f = fract(shifted);
    let base = floor(shifted) - 0.5;
    var weights = array(4.0 - 3.0 * f, vec2f(7.0), 1.0 + 3.0 * f);
    var offsets = array((3.0 - 2.0 * f) / weights[0] - 2.0, (3.0 + f) / 7.0, f / weights[2] + 2.0);
    var lit = 0.0;
    for (var y = 0; y < 3; y++) {
        for (var x = 0; x < 3; x++) {
            let uv = (base + vec2f(offsets[x].x, offsets[y].y)) / size;
            let depth = point.at.z + max(dot(uv - point.at.xy, point.slope), 0.0);
            lit += weights[x].x * weights[y].y * textureSampleCompareLevel(map, shadow_sampler, uv, layer, depth * 1.000001);
        }
    }
    return lit / 144.0;
}

#if SUN_SHADOW
@group(0) @binding(8) var cascades: texture_depth_2d_array;

// The share of a map's half width over which it fades into the next.
const CASCADE_FADE = 0.1;

fn sun_shadow(relative: vec3f, facing: Facing) -> f32 {
    var lit = 0.0;
    var left = 1.0;
    for (var i = 0u; i < CASCADE_COUNT && left > 0.0; i++) {
        let index = FIRST_CASCADE + i;
        if view.eyes[index].layers == 0u {
            break;
        }
        let from_light = relative + (eye.position - view.eyes[index].position);
        let across = abs((view.eyes[index].clip_from_relative * vec4f(from_light, 1.0)).xy);
        let share = left * saturate((1.0 - 12.0 / view.shadow_size - max(across.x, across.y)) / CASCADE_FADE);
        if share > 0.0 {
            lit += share * filter_shadow(cascades, i, shadow_point(index, relative, facing, view.sun_direction));
            left -= share;
        }
    }
    let fade = saturate(10.0 * dot(relative, view.forward) / view.shadow_distance - 9.0);
    return mix(lit + left, 1.0, fade);
}
#endif

#if LAMP_SHADOWS
@group(0) @binding(9) var lamp_shadows: texture_depth_2d_array;

// +X, -X, +Y, -Y, +Z, -Z, as in shadows.c.
fn cube_face(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(direction[axis] < 0.0);
}

fn lamp_shadow(face: u32, relative: vec3f, facing: Facing, to_light: vec3f) -> f32 {
    let point = shadow_point(FIRST_CASCADE + CASCADE_COUNT + face, relative, facing, to_light);
    return filter_shadow(lamp_shadows, face, point);
}
#endif
