const NONE = 0xffffffffu;
const ENTITY_MASK = 0xffffffu; // An entity's index, in a word whose top byte holds something else.

// The top three rows of a matrix.
struct Affine {
    x: vec4f,
    y: vec4f,
    z: vec4f,
}

struct Packed3 { // A vec3f without padding.
    x: f32,
    y: f32,
    z: f32,
}

fn unpack3(v: Packed3) -> vec3f {
    return vec3f(v.x, v.y, v.z);
}

fn translation(m: Affine) -> vec3f {
    return vec3f(m.x.w, m.y.w, m.z.w);
}

fn transform_direction(m: Affine, v: vec3f) -> vec3f {
    return vec3f(dot(m.x.xyz, v), dot(m.y.xyz, v), dot(m.z.xyz, v));
}

// Takes `origin` off before the small terms are added, so that they keep their precision.
fn transform_point(m: Affine, p: vec3f, origin: vec3f) -> vec3f {
    return transform_direction(m, p) + (translation(m) - origin);
}

fn linear_part(m: Affine) -> mat3x3f {
    return transpose(mat3x3f(m.x.xyz, m.y.xyz, m.z.xyz));
}

fn affine_determinant(m: Affine) -> f32 {
    return dot(m.x.xyz, cross(m.y.xyz, m.z.xyz));
}

// A flattened matrix has a determinant of nothing but rounding error, and does not count.
fn mirrors(m: Affine) -> bool { // As in sorted.c.
    let terms = abs(m.y.yzx * m.z.zxy) + abs(m.y.zxy * m.z.yzx);
    return affine_determinant(m) < -1e-6 * dot(abs(m.x.xyz), terms);
}

// By the cofactors, which hold under any scale or shear, and turn it inward if the matrix mirrors.
// They go with the square of the scale, so the result is cut down to a length near 1.
fn transform_normal(m: Affine, n: vec3f) -> vec3f {
    let turned = vec3f(
        dot(cross(m.y.xyz, m.z.xyz), n),
        dot(cross(m.z.xyz, m.x.xyz), n),
        dot(cross(m.x.xyz, m.y.xyz), n),
    );
    return turned / max(abs(turned.x) + abs(turned.y) + abs(turned.z), 1e-36);
}

fn row_times(row: vec4f, m: Affine) -> vec4f {
    return row.x * m.x + row.y * m.y + row.z * m.z + vec4f(0.0, 0.0, 0.0, row.w);
}

// `b` first, then `a`.
fn multiply(a: Affine, b: Affine) -> Affine {
    return Affine(row_times(a.x, b), row_times(a.y, b), row_times(a.z, b));
}

fn normalize_or_zero(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}
