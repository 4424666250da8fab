// Glass: looks up what was drawn behind it, bent by its thickness and blurred by its roughness.

@group(2) @binding(1) var behind: texture_2d<f32>;

fn blurred_behind(uv: vec2f, level: f32) -> vec4f {
    // Four taps hide the square texels of the coarse levels.
    let step = 0.5 * (exp2(level) - 1.0) / view.size;
    var sum = vec4f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let corner = vec2f(f32(i & 1u), f32(i >> 1u)) * 2.0 - 1.0;
        sum += textureSampleLevel(behind, linear_sampler, uv + corner * step, level);
    }
    return 0.25 * sum;
}

// Adds what passes through to `reflected`, both after exposure.
fn add_transmitted(in: Varyings, s: Surface, reflected: vec3f) -> vec4f {
    let m = &materials[in.paint.x];
    let path = (*m).thickness * thickness_map(in).g * in.scale;
    let exit = eye.clip_from_relative * vec4f(in.relative + refract(-s.to_eye, s.normal, 1.0 / (*m).ior) * path, 1.0);
    let uv = exit.xy / max(exit.w, 1e-6) * vec2f(0.5, -0.5) + 0.5;
    let blur = (s.roughness - MIN_ROUGHNESS) * saturate(2.0 * (*m).ior - 2.0);
    let seen = blurred_behind(uv, blur * log2(max(view.size.x, view.size.y)));
    let through = entering(s) * exp(-(*m).absorption * path) * (s.transmission * below_layers(s));

    // Where nothing was drawn, the background comes in later through alpha. That can carry the
    // colourless share of it; the tint, as far as it is known, has to be added as light.
    let colorless = min(through.r, min(through.g, through.b));
    let backdrop = mix(vec3f(1.0), view.background, view.background_alpha);
    let light = reflected + through * seen.rgb + (through - colorless) * backdrop * (1.0 - seen.a);
    let alpha = 1.0 - colorless * (1.0 - seen.a);
    // Without a background, a highlight shows only as far as it has alpha.
    return vec4f(light, max(alpha, saturate(max_component(light)) * (1.0 - view.background_alpha)));
}
