// The terms of glTF's material model. Roughness is perceptual; `alpha` is its square.

#include "render/constants.wgsl"

// Trowbridge and Reitz's distribution, known as GGX. It takes the cross product for 1 - cos^2,
// which keeps its precision in a tight highlight.
fn ggx_distribution(n: vec3f, h: vec3f, alpha: f32) -> f32 {
    let sine = cross(n, h);
    let scaled_cosine = dot(n, h) * alpha;
    let k = alpha / (dot(sine, sine) + scaled_cosine * scaled_cosine);
    return k * k / PI;
}

// Height-correlated Smith masking (Heitz 2014), divided by 4 cos cos.
fn ggx_visibility(n_dot_v: f32, n_dot_l: f32, alpha: f32) -> f32 {
    let a2 = alpha * alpha;
    let toward_eye = n_dot_l * sqrt(n_dot_v * n_dot_v * (1.0 - a2) + a2);
    let toward_light = n_dot_v * sqrt(n_dot_l * n_dot_l * (1.0 - a2) + a2);
    return 0.5 / max(toward_eye + toward_light, 1e-6);
}

// Times the cosine at the light.
fn ggx_lobe(n: vec3f, v: vec3f, l: vec3f, h: vec3f, roughness: f32) -> f32 {
    let alpha = roughness * roughness;
    let n_dot_l = saturate(dot(n, l));
    return ggx_distribution(n, h, alpha) * ggx_visibility(abs(dot(n, v)), n_dot_l, alpha) * n_dot_l;
}

// How far Schlick's Fresnel term has gone from its value head on to its value at the edge.
fn grazing(cosine: f32) -> f32 {
    let k = saturate(1.0 - cosine);
    return k * k * k * k * k;
}

// The "Charlie" distribution (Estevez and Kulla 2017) with Neubelt and Pettineo's visibility.
// bake/brdf.c integrates the same.
fn sheen_lobe(n_dot_v: f32, n_dot_l: f32, n_dot_h: f32, roughness: f32) -> f32 {
    let power = 1.0 / (roughness * roughness);
    let distribution = (2.0 + power) * pow(max(1.0 - n_dot_h * n_dot_h, 1e-6), 0.5 * power) / (2.0 * PI);
    return distribution / max(4.0 * (n_dot_l + n_dot_v - n_dot_l * n_dot_v), 1e-4);
}

// What a GGX surface reflects of uniform light, in its first bounce and in all later ones
// (Fdez-Aguera 2019). `split` is the scale and the bias of the split-sum approximation.
struct Scattering {
    single: vec3f,
    multiple: vec3f,
}

fn scattering(f0: vec3f, f90: f32, split: vec2f) -> Scattering {
    let single = f0 * split.x + f90 * split.y;
    let average = f0 + (f90 - f0) / 21.0;
    let kept = average * (1.0 - split.x - split.y);
    return Scattering(single, single * kept / (1.0 - kept));
}
