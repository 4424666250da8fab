// Edit this while the playground runs: it is compiled again each time that you save it.

const DEEP = vec3f(0.0, 0.09, 0.2);
const SHALLOW = vec3f(0.02, 0.45, 0.5);
const SKY = vec3f(0.45, 0.65, 0.9);

// The slope of a train of waves.
fn wave(at: vec2f, toward: vec2f, length: f32) -> vec2f {
    let phase = dot(at, toward) * 6.28 / length - time() * sqrt(12.0 / length);
    return toward * cos(phase + sin(dot(at, vec2f(-toward.y, toward.x)) * 1.7));
}

fn surface(at: Fragment, material: Surface) -> Surface {
    let place = at.position.xz;
    let radius = length(place);
    let outward = place / max(radius, 0.001);
    let slope = 0.1 * outward * cos(radius * 9.0 - time() * 5.0)
        + 0.06 * wave(place, vec2f(0.8, 0.6), 1.3)
        + 0.04 * wave(place, vec2f(-0.6, 0.8), 0.6);
    let to_bank = parameter(0).x - radius;
    let foam = 1.0 - smoothstep(0.05, 0.3, to_bank + slope.x + slope.y);

    var s = material;
    s.normal = normalize(vec3f(-slope.x, 1.0, -slope.y));
    s.color = vec4f(mix(mix(SHALLOW, DEEP, saturate(to_bank / 3.0)), vec3f(0.9), foam), 1.0);
    s.roughness = mix(0.08, 0.8, foam);
    s.emissive = SKY * pow(1.0 - saturate(dot(s.normal, at.to_eye)), 4.0);
    return s;
}
