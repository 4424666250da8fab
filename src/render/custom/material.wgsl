// What a user's surface shader is given, and the calls into it. See gpu/user_wgsl.h for the names.

#include "render/shading/surface.wgsl"

#include "render/shading/map.wgsl" custom_0 CUSTOM_MAP_0 14
#include "render/shading/map.wgsl" custom_1 CUSTOM_MAP_1 15
#include "render/shading/map.wgsl" custom_2 CUSTOM_MAP_2 16
#include "render/shading/map.wgsl" custom_3 CUSTOM_MAP_3 17

struct user_Fragment {
    position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    uv: vec2f,
    second_uv: vec2f,
    pixel: vec2f,
    entity: u32,
}

struct user_Surface {
    color: vec4f,
    metallic: f32,
    roughness: f32,
    normal: vec3f,
    emissive: vec3f,
    occlusion: f32,
}

struct user_Vertex {
    position: vec3f,
    normal: vec3f,
    world_position: vec3f,
    uv: vec2f,
    color: vec4f,
    entity: u32,
}

var<private> current_material: u32;

fn user_time() -> f32 {
    return view.time;
}

fn user_parameter(index: u32) -> vec4f {
    return materials[current_material].parameters[min(index, 7u)];
}

fn user_sample_map(index: u32, uv: vec2f) -> vec4f {
    let across = dpdx(uv);
    let down = dpdy(uv);
#include "render/custom/sample.wgsl" CUSTOM_MAP_0 0 14 textureSampleGrad across,down
#include "render/custom/sample.wgsl" CUSTOM_MAP_1 1 15 textureSampleGrad across,down
#include "render/custom/sample.wgsl" CUSTOM_MAP_2 2 16 textureSampleGrad across,down
#include "render/custom/sample.wgsl" CUSTOM_MAP_3 3 17 textureSampleGrad across,down
    return vec4f(1.0);
}

fn user_sample_map_level(index: u32, uv: vec2f, level: f32) -> vec4f {
#include "render/custom/sample.wgsl" CUSTOM_MAP_0 0 14 textureSampleLevel level
#include "render/custom/sample.wgsl" CUSTOM_MAP_1 1 15 textureSampleLevel level
#include "render/custom/sample.wgsl" CUSTOM_MAP_2 2 16 textureSampleLevel level
#include "render/custom/sample.wgsl" CUSTOM_MAP_3 3 17 textureSampleLevel level
    return vec4f(1.0);
}

fn to_world(relative: vec3f) -> vec3f {
    return relative + eye.position + view.origin;
}

fn custom_surface(in: Varyings, facing: Facing) -> user_Surface {
    current_material = in.paint.x;
    var at = user_Fragment(to_world(in.relative), facing.normal, facing.to_eye, vec2f(), vec2f(), in.clip.xy, in.paint.z & ENTITY_MASK);
#if UVS
    at.uv = in.uv;
#endif
#if SECOND_UVS
    at.second_uv = in.second_uv;
#endif
    let m = &materials[current_material];
    let color = base_color(in);
    let plain = surface_at(in, facing, color.rgb);
    let factors = vec2f((*m).metallic, (*m).roughness) * metallic_roughness_map(in).bg;
    let emissive = (*m).emissive * emissive_map(in).rgb;
    return user_surface(at, user_Surface(color, factors.x, factors.y, plain.normal, emissive, plain.occlusion));
}

fn customized(plain: Surface, custom: user_Surface) -> Surface {
    var s = plain;
    s.normal = normalize_or_zero(custom.normal);
    s.n_dot_v = clamp(abs(dot(s.normal, s.to_eye)), 1e-4, 1.0);
    s.occlusion = saturate(custom.occlusion);
    s.metallic = saturate(custom.metallic);
    s.roughness = filtered_roughness(saturate(custom.roughness), s.normal);
    s.split = integrals(s.n_dot_v, s.roughness).xy;
    return s;
}

#if DISPLACED
fn custom_displace(in: Vertex, matrix: Affine, position: ptr<function, vec3f>, normal: ptr<function, vec3f>) {
    let entity = in.instance & ENTITY_MASK;
    current_material = paints[entity].material;
    let world = transform_point(matrix, *position, -view.origin);
    var given = user_Vertex(*position, *normal, world, vec2f(), vec4f(1.0), entity);
#if UVS
    given.uv = in.uv;
#endif
#if COLORS
    given.color = in.color;
#endif
    let moved = user_displace(given);
    let offset = moved.position - *position;
    *position += offset * min(materials[current_material].max_displacement / max(length(offset), 1e-30), 1.0);
    *normal = moved.normal;
}
#endif
