// Light from all round. The including shader declares `view`.

@group(0) @binding(2) var linear_sampler: sampler;
#if ENVIRONMENT
@group(0) @binding(3) var environment: texture_cube<f32>;
#endif

fn turn_to_environment(d: vec3f) -> vec3f {
    let turn = view.environment_turn;
    return vec3f(turn.x * d.x - turn.y * d.z, d.y, turn.y * d.x + turn.x * d.z);
}

// The radiance in a GGX lobe round `direction`. At roughness 1 that lobe is the cosine, so this is
// also what a white matte surface facing that way reflects.
fn surroundings(direction: vec3f, roughness: f32) -> vec3f {
#if ENVIRONMENT
    let level = roughness * (2.0 - roughness) * f32(textureNumLevels(environment) - 1u);
    let radiance = textureSampleLevel(environment, linear_sampler, turn_to_environment(direction), level).rgb;
    return view.ambient + radiance * view.environment_intensity;
#else
    return view.ambient;
#endif
}
