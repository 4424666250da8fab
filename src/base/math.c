#include <cadre/math.h>

#include <float.h>

cadre_quat cadre_quat_axis_angle(cadre_vec3 axis, float radians) {
    const cadre_vec3 v = cadre_vec3_scale(cadre_vec3_normalize(axis), sinf(radians / 2));
    return cadre_quat_normalize((cadre_quat){v.x, v.y, v.z, cosf(radians / 2)});
}

// Shepperd's method: divide by the largest component, so that no case loses precision.
static cadre_quat quat_from_axes(cadre_vec3 x, cadre_vec3 y, cadre_vec3 z) {
    cadre_quat q;
    if (x.x + y.y + z.z > 0) {
        q = (cadre_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    } else if (x.x > y.y && x.x > z.z) {
        q = (cadre_quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    } else if (y.y > z.z) {
        q = (cadre_quat){y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z};
    } else {
        q = (cadre_quat){z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x};
    }
    return cadre_quat_normalize(q);
}

cadre_quat cadre_quat_look(cadre_vec3 forward, cadre_vec3 up) {
    const cadre_vec3 z = cadre_vec3_normalize(cadre_vec3_scale(forward, -1));
    if (cadre_vec3_length(z) == 0) return (cadre_quat){0, 0, 0, 1};
    cadre_vec3 x = cadre_vec3_cross(cadre_vec3_normalize(up), z);
    if (cadre_vec3_length(x) < 1e-6f) { // Looking along `up`: keep +X to the right if it can be.
        const cadre_vec3 right = fabsf(z.x) < 0.9f ? (cadre_vec3){1, 0, 0} : (cadre_vec3){0, 0, 1};
        x = cadre_vec3_cross(cadre_vec3_cross(z, right), z);
    }
    x = cadre_vec3_normalize(x);
    return quat_from_axes(x, cadre_vec3_cross(z, x), z);
}

cadre_quat cadre_quat_mul(cadre_quat a, cadre_quat b) {
    return (cadre_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static float quat_dot(cadre_quat a, cadre_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

cadre_quat cadre_quat_normalize(cadre_quat q) {
    const float squared = quat_dot(q, q);
    if (squared < FLT_MIN || squared > FLT_MAX) return (cadre_quat){0, 0, 0, 1};
    const float factor = 1 / sqrtf(squared);
    return (cadre_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

cadre_quat cadre_quat_slerp(cadre_quat a, cadre_quat b, float t) {
    const float dot = quat_dot(a, b);
    float from = 1 - t;
    float to = t;
    if (fabsf(dot) < 0.9995f) { // Nearer than this, a straight line is as exact.
        const float angle = acosf(fabsf(dot));
        from = sinf(from * angle);
        to = sinf(to * angle);
    }
    if (dot < 0) to = -to;
    return cadre_quat_normalize((cadre_quat){a.x * from + b.x * to, a.y * from + b.y * to,
                                             a.z * from + b.z * to, a.w * from + b.w * to});
}

cadre_mat4 cadre_mat4_identity(void) {
    return (cadre_mat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
}

cadre_mat4 cadre_mat4_compose(cadre_vec3 position, cadre_quat rotation, cadre_vec3 scale) {
    const cadre_vec3 x = cadre_quat_rotate(rotation, (cadre_vec3){scale.x, 0, 0});
    const cadre_vec3 y = cadre_quat_rotate(rotation, (cadre_vec3){0, scale.y, 0});
    const cadre_vec3 z = cadre_quat_rotate(rotation, (cadre_vec3){0, 0, scale.z});
    return (cadre_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, position.x,
                         position.y, position.z, 1}};
}

cadre_mat4 cadre_mat4_mul(cadre_mat4 a, cadre_mat4 b) {
    cadre_mat4 product;
    for (int column = 0; column < 16; column += 4) {
        for (int row = 0; row < 4; row++) {
            product.m[column + row] = a.m[row] * b.m[column] + a.m[4 + row] * b.m[column + 1] +
                                      a.m[8 + row] * b.m[column + 2] +
                                      a.m[12 + row] * b.m[column + 3];
        }
    }
    return product;
}

cadre_vec3 cadre_mat4_direction(cadre_mat4 m, cadre_vec3 direction) {
    const cadre_vec3 d = direction;
    return (cadre_vec3){m.m[0] * d.x + m.m[4] * d.y + m.m[8] * d.z,
                        m.m[1] * d.x + m.m[5] * d.y + m.m[9] * d.z,
                        m.m[2] * d.x + m.m[6] * d.y + m.m[10] * d.z};
}

cadre_vec3 cadre_mat4_point(cadre_mat4 m, cadre_vec3 point) {
    return cadre_vec3_add(cadre_mat4_direction(m, point), (cadre_vec3){m.m[12], m.m[13], m.m[14]});
}

cadre_box cadre_box_empty(void) {
    return (cadre_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

bool cadre_box_is_empty(cadre_box box) {
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

// Unlike fminf() and fmaxf() these compile to one instruction. A NaN in `b` is passed over.
static float lesser(float a, float b) { return b < a ? b : a; }

static float greater(float a, float b) { return b > a ? b : a; }

cadre_box cadre_box_union(cadre_box a, cadre_box b) {
    return (cadre_box){
        {lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y), lesser(a.min.z, b.min.z)},
        {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y), greater(a.max.z, b.max.z)}};
}

cadre_box cadre_box_add_point(cadre_box box, cadre_vec3 point) {
    return cadre_box_union(box, (cadre_box){point, point});
}

cadre_vec3 cadre_box_center(cadre_box box) { return cadre_vec3_lerp(box.min, box.max, 0.5f); }

cadre_vec3 cadre_box_half_size(cadre_box box) {
    return cadre_vec3_sub(cadre_vec3_scale(box.max, 0.5f), cadre_vec3_scale(box.min, 0.5f));
}

cadre_box cadre_box_transform(cadre_box box, cadre_mat4 m) {
    if (cadre_box_is_empty(box)) return cadre_box_empty();
    const cadre_vec3 center = cadre_mat4_point(m, cadre_box_center(box));
    for (int i = 0; i < 12; i++) m.m[i] = fabsf(m.m[i]);
    const cadre_vec3 extent = cadre_mat4_direction(m, cadre_box_half_size(box));
    return (cadre_box){cadre_vec3_sub(center, extent), cadre_vec3_add(center, extent)};
}

float cadre_srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

float cadre_linear_to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

cadre_color cadre_color_hex(uint32_t rgb) {
    return (cadre_color){cadre_srgb_to_linear((float)(rgb >> 16 & 255) / 255),
                         cadre_srgb_to_linear((float)(rgb >> 8 & 255) / 255),
                         cadre_srgb_to_linear((float)(rgb & 255) / 255), 1};
}

cadre_vec3 cadre_color_rgb(cadre_color color) { return (cadre_vec3){color.r, color.g, color.b}; }
