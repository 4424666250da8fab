// The parameters of an effect or of a simulation's step.

@group(0) @binding(0) var<uniform> parameters: array<vec4f, 8>;

fn user_parameter(index: u32) -> vec4f {
    return parameters[min(index, 7u)];
}
