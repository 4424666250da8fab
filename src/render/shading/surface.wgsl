// A material's values at one fragment, and how they answer light.

#include "render/light/environment.wgsl"
#include "render/shading/brdf.wgsl"
#include "render/shading/normals.wgsl"

#include "render/shading/map.wgsl" metallic_roughness METALLIC_ROUGHNESS_MAP 1
#include "render/shading/map.wgsl" normal NORMAL_MAP 2
#include "render/shading/map.wgsl" occlusion OCCLUSION_MAP 3
#include "render/shading/map.wgsl" emissive EMISSIVE_MAP 4
#include "render/shading/map.wgsl" specular SPECULAR_MAP 5
#include "render/shading/map.wgsl" specular_color SPECULAR_COLOR_MAP 6
#include "render/shading/map.wgsl" clearcoat CLEARCOAT_MAP 7
#include "render/shading/map.wgsl" clearcoat_roughness CLEARCOAT_ROUGHNESS_MAP 8
#include "render/shading/map.wgsl" clearcoat_normal CLEARCOAT_NORMAL_MAP 9
#include "render/shading/map.wgsl" sheen_color SHEEN_COLOR_MAP 10
#include "render/shading/map.wgsl" sheen_roughness SHEEN_ROUGHNESS_MAP 11
#include "render/shading/map.wgsl" transmission TRANSMISSION_MAP 12
#include "render/shading/map.wgsl" thickness THICKNESS_MAP 13

#if PBR
@group(2) @binding(0) var brdf_table: texture_2d<f32>;
#endif

// Any smoother, and the highlight of a point of light would fall between the pixels.
const MIN_ROUGHNESS = 0.045;
const MIN_SHEEN_ROUGHNESS = 0.07;
const COAT_REFLECTANCE = 0.04;

struct Surface {
    to_eye: vec3f,
    normal: vec3f,
    n_dot_v: f32,
    base: vec3f,
    occlusion: f32,
    metallic: f32,
    roughness: f32,
    reflectance: vec3f, // Of the part that is not metal: head on, and at the edge.
    edge_reflectance: f32,
    split: vec2f,
    transmission: f32,
    is_thin: bool,
    sheen_color: vec3f,
    sheen_roughness: f32,
    sheen_albedo: f32,
    coat: f32, // The share of light that the clear coat reflects.
    coat_roughness: f32,
    coat_normal: vec3f,
}

// The split-sum scale and bias of GGX, then the albedo of sheen. See bake/tables.h.
fn integrals(n_dot_v: f32, roughness: f32) -> vec3f {
#if PBR
    let size = vec2f(textureDimensions(brdf_table));
    let at = (vec2f(sqrt(n_dot_v), roughness) * (size - 1.0) + 0.5) / size;
    return textureSampleLevel(brdf_table, linear_sampler, at, 0.0).rgb;
#else
    return vec3f(0.0);
#endif
}

// Widens the lobe by how much the normal turns within the pixel, so that highlights on small curved
// things do not sparkle (Tokuyoshi and Kaplanyan 2019). Their factor is far larger, and spreads a
// highlight that clips over several times the area that supersampling gives it.
fn filtered_roughness(roughness: f32, normal: vec3f) -> f32 {
    var added = 0.0;
    if NORMALS {
        let across = dpdx(normal);
        let down = dpdy(normal);
        added = min(0.03 * (dot(across, across) + dot(down, down)), 0.18);
    }
    let alpha = roughness * roughness;
    return clamp(sqrt(sqrt(alpha * alpha + added)), MIN_ROUGHNESS, 1.0);
}

fn add_microfacets(in: Varyings, facing: Facing, s: ptr<function, Surface>) {
    let m = &materials[in.paint.x];
    let packed = metallic_roughness_map(in);
    let tint = specular_color_map(in);
    var roughness = (*m).roughness * packed.g;
    if GLOSSINESS {
        roughness = 1.0 - (1.0 - roughness) * tint.a;
    }
    (*s).metallic = (*m).metallic * packed.b;
    (*s).roughness = filtered_roughness(roughness, facing.normal);
    (*s).edge_reflectance = (*m).specular * specular_map(in).a;
    (*s).reflectance = min((*m).reflectance * tint.rgb, vec3f(1.0)) * (*s).edge_reflectance;
    (*s).split = integrals((*s).n_dot_v, (*s).roughness).xy;
    if TRANSMISSION {
        (*s).transmission = (*m).transmission * transmission_map(in).r;
        (*s).is_thin = (*m).thickness == 0.0;
    }
    if SHEEN {
        (*s).sheen_color = (*m).sheen_color * sheen_color_map(in).rgb;
        (*s).sheen_roughness = max((*m).sheen_roughness * sheen_roughness_map(in).a, MIN_SHEEN_ROUGHNESS);
        (*s).sheen_albedo = integrals((*s).n_dot_v, (*s).sheen_roughness).z;
    }
    if CLEARCOAT {
        var normal = facing.normal;
        if CLEARCOAT_NORMAL_MAP {
            normal = mapped_normal(in, facing, 9u, clearcoat_normal_map(in).rgb, (*m).clearcoat_normal_scale);
        }
        let fresnel = mix(COAT_REFLECTANCE, 1.0, grazing(abs(dot(normal, facing.to_eye))));
        (*s).coat = (*m).clearcoat * clearcoat_map(in).r * fresnel;
        (*s).coat_roughness = filtered_roughness((*m).clearcoat_roughness * clearcoat_roughness_map(in).g, facing.normal);
        (*s).coat_normal = normal;
    }
}

fn surface_at(in: Varyings, facing: Facing, base: vec3f) -> Surface {
    var s: Surface;
    s.to_eye = facing.to_eye;
    s.normal = facing.normal;
    if NORMAL_MAP {
        s.normal = mapped_normal(in, facing, 2u, normal_map(in).rgb, materials[in.paint.x].normal_scale);
    }
    s.n_dot_v = clamp(abs(dot(s.normal, s.to_eye)), 1e-4, 1.0);
    s.base = base;
    s.occlusion = 1.0;
    if OCCLUSION_MAP {
        s.occlusion = mix(1.0, occlusion_map(in).r, materials[in.paint.x].occlusion_strength);
    }
    if PBR {
        add_microfacets(in, facing, &s);
    }
    return s;
}

// The share of light that gets through the sheen and the clear coat.
fn below_layers(s: Surface) -> f32 {
    return (1.0 - max_component(s.sheen_color) * s.sheen_albedo) * (1.0 - s.coat);
}

// A thin wall lets a light from behind through in the lobe that would reflect its mirror image.
fn transmit_light(s: Surface, l: vec3f) -> vec3f {
    let mirrored = reflect(l, s.normal);
    let h = normalize_or_zero(mirrored + s.to_eye);
    let fresnel = mix(max_component(s.reflectance), s.edge_reflectance, grazing(dot(mirrored, h)));
    let share = (1.0 - s.metallic) * s.transmission * (1.0 - fresnel);
    return s.base * (share * ggx_lobe(s.normal, s.to_eye, mirrored, h, s.roughness));
}

// Radiance toward the eye for each unit of light that arrives from direction `l`.
fn reflect_light(s: Surface, l: vec3f) -> vec3f {
    let n_dot_l = saturate(dot(s.normal, l));
    if !PBR {
        return s.base * (n_dot_l / PI);
    }
    let h = normalize_or_zero(l + s.to_eye);
    let edge = grazing(dot(l, h));
    let fresnel = mix(s.reflectance, vec3f(s.edge_reflectance), edge);
    // Gives back what single scattering loses on rough surfaces (Turquin 2019).
    let boost = 1.0 + mix(s.reflectance, s.base, s.metallic) * (1.0 / (s.split.x + s.split.y) - 1.0);
    let specular = mix(fresnel, mix(s.base, vec3f(1.0), edge), s.metallic) * boost;
    let diffuse = (1.0 - s.metallic) * (1.0 - s.transmission) * (1.0 - max_component(fresnel));
    var light = s.base * (diffuse * n_dot_l / PI) + specular * ggx_lobe(s.normal, s.to_eye, l, h, s.roughness);
    if TRANSMISSION && s.is_thin {
        light += transmit_light(s, l);
    }
    light *= below_layers(s);
    if SHEEN {
        let lobe = sheen_lobe(s.n_dot_v, n_dot_l, dot(s.normal, h), s.sheen_roughness);
        light += s.sheen_color * (lobe * n_dot_l * (1.0 - s.coat));
    }
    if CLEARCOAT {
        light += s.coat * ggx_lobe(s.coat_normal, s.to_eye, l, h, s.coat_roughness);
    }
    return light;
}

// The colour of the light that enters the surface, to be scattered back or to pass through.
fn entering(s: Surface) -> vec3f {
    let reflected = scattering(s.reflectance, s.edge_reflectance, s.split);
    return s.base * (1.0 - s.metallic) * (1.0 - max_component(reflected.single + reflected.multiple));
}

fn reflection_direction(normal: vec3f, to_eye: vec3f, roughness: f32) -> vec3f {
    let alpha = roughness * roughness;
    return mix(reflect(-to_eye, normal), normal, alpha * alpha); // A rough lobe leans to the normal.
}

// Radiance toward the eye from the environment and the ambient light, before occlusion.
fn reflect_surroundings(s: Surface) -> vec3f {
    let all_round = surroundings(s.normal, 1.0);
    if !PBR {
        return s.base * all_round;
    }
    let direction = reflection_direction(s.normal, s.to_eye, s.roughness);
    let plastic = scattering(s.reflectance, s.edge_reflectance, s.split);
    let metal = scattering(s.base, 1.0, s.split);
    var light = mix(plastic.single, metal.single, s.metallic) * surroundings(direction, s.roughness);
    light += (mix(plastic.multiple, metal.multiple, s.metallic) + entering(s) * (1.0 - s.transmission)) * all_round;
    light *= below_layers(s);
    if SHEEN {
        light += s.sheen_color * all_round * (s.sheen_albedo * (1.0 - s.coat));
    }
    if CLEARCOAT {
        let mirrored = reflection_direction(s.coat_normal, s.to_eye, s.coat_roughness);
        light += s.coat * surroundings(mirrored, s.coat_roughness);
    }
    return light;
}
