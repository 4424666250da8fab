// The water is a pane of rippled glass over the upside-down world. Its normal is turned to the eye,
// so that only the ripples bend what shows through.

fn ripples(place: vec2f) -> vec2f {
    var slope = vec2f(0.0);
    var wave = vec2f(0.16, 0.75);
    for (var i = 0; i < 5; i++) {
        let phase = dot(place, wave) + 2.0 * sin(place.x * wave.y * 0.17 + f32(i)) + time() * 1.3;
        slope += vec2f(sin(phase), 0.6 * cos(phase)) * (1.0 - smoothstep(1.0, 3.0, fwidth(phase)));
        wave = vec2f(-1.25 * wave.x, 1.47 * wave.y);
    }
    return slope;
}

fn surface(at: Fragment, material: Surface) -> Surface {
    var s = material;
    let slope = ripples(at.position.xz);
    let right = normalize(vec3f(at.to_eye.z, 0.0, -at.to_eye.x) + 1e-6);
    s.normal = normalize(at.to_eye + 0.028 * (slope.x * right + slope.y * cross(at.to_eye, right)));
    // Water is a better mirror the more it is seen edge on.
    let grazing = pow(saturate(1.0 - at.to_eye.y + 0.01 * slope.y), 2.0);
    s.color = vec4f(mix(vec3f(0.06, 0.17, 0.24), vec3f(0.85, 0.92, 0.95), grazing), 1.0);
    return s;
}
