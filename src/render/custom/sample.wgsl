    // Arguments: the flag of a custom map, its index, its cadre_map_slot, a function, its last arguments.
#if $1
    if index == $2u {
        return $4(texture_$3, sampler_$3, uv, materials[current_material].maps[$3].layer, $5);
    }
#endif
