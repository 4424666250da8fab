// From radiance to linear display values between 0 and 1.

// Khronos PBR Neutral: takes off the 4% that a plastic reflects, keeps colours as they are up to a
// knee, and above that compresses them toward white.
fn neutral(light: vec3f) -> vec3f {
    let knee = 0.76;
    let least = min(light.r, min(light.g, light.b));
    let color = light - select(0.04, least - 6.25 * least * least, least < 0.08);
    let peak = max_component(color);
    if peak < knee {
        return color;
    }
    let room = 1.0 - knee;
    let compressed = 1.0 - room * room / (peak - knee + room);
    return mix(vec3f(compressed), color * (compressed / peak), 1.0 / (0.15 * (peak - compressed) + 1.0));
}

// Stephen Hill's fit of the ACES reference and sRGB output transforms, brightened by 1 / 0.6 so that
// mid grey stays about where it is. The matrices are written by rows.
fn aces(light: vec3f) -> vec3f {
    let v = (light / 0.6) * mat3x3f(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    let curve = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081);
    return curve * mat3x3f(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve, over 16.5 stops.
fn agx(light: vec3f) -> vec3f {
    let inset = light * mat3x3f(0.842479, 0.078434, 0.079224, 0.042328, 0.878469, 0.079166, 0.042376, 0.078434, 0.879143);
    let x = saturate((log2(max(inset, vec3f(1e-10))) + 12.47393) / 16.5);
    let curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    let outset = curve * mat3x3f(1.196879, -0.098021, -0.099030, -0.052897, 1.151903, -0.098961, -0.052972, -0.098043, 1.151074);
    return pow(max(outset, vec3f(0.0)), vec3f(2.2));
}

fn tone_map(light: vec3f) -> vec3f {
    if NEUTRAL {
        return saturate(neutral(light));
    } else if ACES {
        return saturate(aces(light));
    } else if AGX {
        return saturate(agx(light));
    }
    return saturate(light);
}
