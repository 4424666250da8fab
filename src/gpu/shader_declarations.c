#include "gpu/shader.h"

#include <stdio.h>
#include <string.h>

static WGPUTextureViewDimension dimension_of(const char *type) {
    if (strstr(type, "_2d_array")) return WGPUTextureViewDimension_2DArray;
    return strstr(type, "_cube") ? WGPUTextureViewDimension_Cube : WGPUTextureViewDimension_2D;
}

static WGPUTextureFormat storage_format_of(const char *type) {
    if (strstr(type, "rgba16float")) return WGPUTextureFormat_RGBA16Float;
    return strstr(type, "r32float") ? WGPUTextureFormat_R32Float : WGPUTextureFormat_RGBA8Unorm;
}

static WGPUTextureSampleType sample_type_of(const char *type) {
    if (strstr(type, "texture_depth")) return WGPUTextureSampleType_Depth;
    if (strstr(type, "multisampled") || strstr(type, "// unfilterable")) {
        return WGPUTextureSampleType_UnfilterableFloat;
    }
    return WGPUTextureSampleType_Float;
}

static void describe(const char *space, const char *type, WGPUBindGroupLayoutEntry *entry) {
    if (strstr(space, "uniform")) {
        entry->buffer.type = WGPUBufferBindingType_Uniform;
    } else if (strstr(space, "storage")) {
        entry->buffer.type = strstr(space, "read_write") ? WGPUBufferBindingType_Storage
                                                         : WGPUBufferBindingType_ReadOnlyStorage;
    } else if (strstr(type, "sampler")) {
        entry->sampler.type = strstr(type, "comparison") ? WGPUSamplerBindingType_Comparison
                                                         : WGPUSamplerBindingType_Filtering;
    } else if (strstr(type, "texture_storage")) {
        entry->storageTexture.access = WGPUStorageTextureAccess_WriteOnly;
        entry->storageTexture.format = storage_format_of(type);
        entry->storageTexture.viewDimension = dimension_of(type);
    } else {
        entry->texture.sampleType = sample_type_of(type);
        entry->texture.viewDimension = dimension_of(type);
        entry->texture.multisampled = strstr(type, "multisampled") != nullptr;
    }
}

static uint32_t number(const char *digits) { return (uint32_t)strtoul(digits, nullptr, 10); }

static void read_window(const char *comment, cadre_declaration *declaration) {
    char index[8];
    char shift[8];
    char stride[8];
    if (comment && sscanf(comment, "// window %7s of %39[^,], %7s %7s", index, declaration->name,
                          shift, stride) == 4) {
        declaration->window_size = (uint64_t)number(stride) << number(shift);
        declaration->window_offset = declaration->window_size * number(index);
    }
}

static bool read_declaration(const char *line, cadre_declaration *declaration) {
    char group[8];
    char binding[8];
    char variable[80]; // Such as "<storage, read> name".
    char type[160];
    if (sscanf(line, "@group(%7[0-9]) @binding(%7[0-9]) var%79[^:]:%159[^\n]", group, binding,
               variable, type) != 4) {
        return false;
    }
    char *name = strrchr(variable, ' ');
    if (!name) return false;
    *name++ = 0;
    *declaration = (cadre_declaration){.group = number(group), .entry.binding = number(binding)};
    snprintf(declaration->name, sizeof declaration->name, "%.39s", name);
    describe(variable, type, &declaration->entry);
    read_window(strstr(type, "// window"), declaration);
    return declaration->group < CADRE_MAX_BIND_GROUPS;
}

cadre_status cadre_shader_declarations(const char *wgsl, WGPUShaderStage stages,
                                       cadre_declarations *declarations) {
    declarations->count = 0;
    for (const char *at = strstr(wgsl, "\n@group("); at; at = strstr(at + 1, "\n@group(")) {
        cadre_declaration *declaration = &declarations->items[declarations->count];
        if (declarations->count == CADRE_MAX_DECLARATIONS ||
            !read_declaration(at + 1, declaration)) {
            return CADRE_FAIL(CADRE_ERROR_MALFORMED, "cannot read the binding \"%.60s\"", at + 1);
        }
        declaration->entry.visibility = stages;
        declarations->count++;
    }
    return CADRE_OK;
}
