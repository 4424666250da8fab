// One of a material's maps, read with NAME_map(), which is white where there is none.
// Arguments: NAME, its flag, its cadre_map_slot.

#if $2
@group(2) @binding(1$3) var texture_$3: texture_2d_array<f32>;
@group(2) @binding(5$3) var sampler_$3: sampler;
#endif

fn $1_map(in: Varyings) -> vec4f {
#if $2
    var layer = in.paint.y;
    if $3u != 0u {
        layer = materials[in.paint.x].maps[$3].layer;
    }
    return textureSample(texture_$3, sampler_$3, map_uv(in, $3u), layer);
#else
    return vec4f(1.0);
#endif
}
