#include "gltf/samples.h"

#include "support/test.h"

#include <meshoptimizer.h>
#include <webp/encode.h>

static const float CORNERS[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3};

gltf *start_square(void) {
    gltf *model = gltf_create();
    gltf_floats(model, "VEC3", CORNERS, 4);
    gltf_accessor(model, GLTF_UINT32, "SCALAR", INDICES, 6);
    gltf_floats(model, "VEC2", (float[]){0, 1, 1, 1, 1, 0, 0, 0}, 4);
    gltf_floats(model, "VEC3", (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 4);
    return model;
}

gltf *make_draco_square(void) {
    // From "draco_encoder -cl 7", which uses Edgebreaker and quantises each attribute.
    static const uint8_t packed[] = {
        0x44, 0x52, 0x41, 0x43, 0x4f, 0x02, 0x02, 0x01, 0x01, 0x00, 0x00, 0x00, 0x04, 0x02, 0x02,
        0x02, 0x00, 0x00, 0x01, 0x1f, 0xff, 0x01, 0x11, 0xff, 0x01, 0x11, 0xff, 0x01, 0x11, 0x03,
        0xff, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x01, 0x00, 0x09, 0x03, 0x00, 0x00,
        0x02, 0x01, 0x03, 0x09, 0x02, 0x00, 0x01, 0x02, 0x01, 0x01, 0x09, 0x03, 0x00, 0x02, 0x03,
        0x01, 0x01, 0x01, 0x00, 0x03, 0x03, 0x01, 0x30, 0x01, 0x10, 0x03, 0x00, 0x28, 0x82, 0x98,
        0x00, 0x00, 0x00, 0x00, 0x00, 0xff, 0x07, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x80, 0x3f, 0x0b, 0x05, 0x01, 0x01, 0x00,
        0x02, 0x03, 0x01, 0x40, 0x01, 0x00, 0x0c, 0x02, 0x00, 0x00, 0x00, 0x80, 0x02, 0x80, 0x70,
        0x00, 0x00, 0x00, 0x00, 0xff, 0x03, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x80, 0x3f, 0x0a, 0x06, 0x03, 0x01, 0x01, 0x01, 0x01, 0x01, 0x40, 0x01,
        0x00, 0xff, 0x00, 0x00, 0x00, 0x7f, 0x00, 0x00, 0x00, 0xff, 0x02, 0x44, 0x40, 0x08};
    gltf *model = gltf_create();
    gltf_view(model, packed, sizeof packed);
    gltf_set(model, "{'extensionsUsed': ['KHR_draco_mesh_compression'],"
                    " 'extensionsRequired': ['KHR_draco_mesh_compression']}");
    gltf_add(model, "accessors",
             "{'componentType': 5126, 'type': 'VEC3', 'count': 4},"
             "{'componentType': 5126, 'type': 'VEC2', 'count': 4},"
             "{'componentType': 5126, 'type': 'VEC3', 'count': 4}");
    gltf_show(model, "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'NORMAL': 2}, 'extensions':"
                     " {'KHR_draco_mesh_compression': {'bufferView': 0,"
                     " 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'NORMAL': 2}}}}");
    return model;
}

gltf *make_draco(int mode, const void *stream, size_t size) {
    gltf *model = gltf_create();
    gltf_add(model, "accessors", "{'componentType': 5126, 'type': 'VEC3', 'count': 4}");
    gltf_show(model,
              "{'mode': %d, 'attributes': {'POSITION': 0}, 'extensions':"
              " {'KHR_draco_mesh_compression': {'bufferView': %d, 'attributes': {'POSITION': 0}}}}",
              mode, gltf_view(model, stream, size));
    return model;
}

int add_meshopt_view(gltf *model, const char *mode, const char *filter, const void *items,
                     size_t count, size_t stride) {
    uint8_t packed[1024];
    const size_t size =
        mode[0] == 'A'
            ? meshopt_encodeVertexBufferLevel(packed, sizeof packed, items, count, stride, 2, 0)
        : mode[0] == 'T' ? meshopt_encodeIndexBuffer(packed, sizeof packed, items, count)
                         : meshopt_encodeIndexSequence(packed, sizeof packed, items, count);
    assert_true(size > 0);
    const size_t offset = gltf_buffer(model).size;
    const int view = gltf_view(model, packed, size);
    gltf_change(model, "bufferViews", view,
                "{'extensions': {'EXT_meshopt_compression': {'buffer': 0, 'byteOffset': %zu,"
                " 'byteLength': %zu, 'byteStride': %zu, 'count': %zu, 'mode': '%s',"
                " 'filter': '%s'}}}",
                offset, size, stride, count, mode, filter);
    return view;
}

int add_webp_image(gltf *model, const uint8_t pixel[4]) {
    uint8_t *bytes = nullptr;
    const size_t size = WebPEncodeLosslessRGBA(pixel, 1, 1, 4, &bytes);
    const int view = gltf_view(model, bytes, size);
    WebPFree(bytes);
    return gltf_add(model, "images", "{'bufferView': %d, 'mimeType': 'image/webp'}", view);
}

static gltf *make_meshopt(void) {
    gltf *model = gltf_create();
    add_meshopt_view(model, "ATTRIBUTES", "NONE", CORNERS, 4, 12);
    add_meshopt_view(model, "TRIANGLES", "NONE", INDICES, 6, 2);
    add_meshopt_view(model, "INDICES", "NONE", INDICES, 6, 4);
    add_meshopt_view(model, "ATTRIBUTES", "OCTAHEDRAL", (int8_t[16]){0, 0, 127}, 4, 4);
    gltf_change(model, "bufferViews", 3, "{'byteStride': 4}");
    gltf_add(model, "accessors",
             "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4},"
             "{'bufferView': 1, 'componentType': 5123, 'type': 'SCALAR', 'count': 6},"
             "{'bufferView': 2, 'componentType': 5125, 'type': 'SCALAR', 'count': 6},"
             "{'bufferView': 3, 'componentType': 5120, 'type': 'VEC3', 'count': 4,"
             " 'normalized': true}");
    gltf_show(model, "{'indices': 1, 'attributes': {'POSITION': 0, 'NORMAL': 3}},"
                     "{'indices': 2, 'attributes': {'POSITION': 0}, 'mode': 1}");
    return model;
}

static gltf *make_layouts(void) {
    gltf *model = start_square();
    const int colors = gltf_normalized(model, GLTF_UINT8, "VEC4", (uint8_t[16]){255, 9, 0, 255}, 4);
    const int woven = gltf_view(model, (int16_t[32]){0, 1, 2, 3, 4, 5, 6, 7, 8, -9}, 64);
    gltf_change(model, "bufferViews", woven, "{'byteStride': 16}");
    const int tangents =
        gltf_add(model, "accessors",
                 "{'bufferView': %d, 'byteOffset': 8, 'componentType': 5122, 'type': 'VEC4',"
                 " 'count': 4, 'normalized': true}",
                 woven);
    const int places = gltf_view(model, (uint16_t[]){1, 3}, 4);
    const int sparse =
        gltf_add(model, "accessors",
                 "{'componentType': 5126, 'type': 'VEC3', 'count': 4, 'sparse': {'count': 2,"
                 " 'indices': {'bufferView': %d, 'componentType': 5123},"
                 " 'values': {'bufferView': 0, 'byteOffset': 12}}}",
                 places);
    gltf_show(
        model,
        "{" SQUARE ", 'mode': 6}, {'attributes': {'POSITION': %d}, 'mode': 2},"
        "{'attributes': {'POSITION': 0, 'NORMAL': 3, 'TANGENT': %d, 'COLOR_0': %d}, 'mode': 5},"
        "{'attributes': {'POSITION': 0}, 'indices': %d, 'mode': 0}",
        sparse, tangents, colors, gltf_accessor(model, GLTF_UINT8, "SCALAR", (uint8_t[]){3, 1}, 2));
    return model;
}

static gltf *make_materials(void) {
    gltf *model = start_square();
    gltf_texture(model, 1, 1, (uint8_t[]){255, 0, 0, 255});
    gltf_add(model, "textures", "{'extensions': {'EXT_texture_webp': {'source': %d}}}",
             add_webp_image(model, (uint8_t[]){0, 255, 0, 255}));
    gltf_add(
        model, "materials",
        "{'name': 'all', 'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true,"
        " 'emissiveFactor': [1, 0.5, 0], 'normalTexture': {'index': 1, 'scale': 2, 'texCoord': 2},"
        " 'occlusionTexture': {'index': 0, 'strength': 0.5, 'texCoord': 1},"
        " 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 0.5, 0.5], 'metallicFactor': 0.5,"
        "  'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform':"
        "   {'offset': [0.5, 0], 'rotation': 1.5, 'scale': [2, 2]}}}},"
        " 'extensions': {'KHR_materials_ior': {'ior': 1.25},"
        "  'KHR_materials_emissive_strength': {'emissiveStrength': 2},"
        "  'KHR_materials_specular': {'specularFactor': 0.5},"
        "  'KHR_materials_clearcoat': {'clearcoatFactor': 1},"
        "  'KHR_materials_sheen': {'sheenColorFactor': [1, 0, 0]},"
        "  'KHR_materials_transmission': {'transmissionFactor': 1},"
        "  'KHR_materials_volume': {'thicknessFactor': 1, 'attenuationColor': [1, 0, 0]}}},"
        "{'extensions': {'KHR_materials_unlit': {}}},"
        "{'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseTexture': {'index': "
        "0}}}}");
    gltf_set(model, "{'extensions': {'KHR_materials_variants': {'variants': [{'name': 'a'}]}}}");
    gltf_show(model, "{" SQUARE ", 'material': 0, 'extensions': {'KHR_materials_variants':"
                     " {'mappings': [{'material': 2, 'variants': [0]}]}}}");
    return model;
}

static gltf *make_scenes(void) {
    gltf *model = start_square();
    gltf_show(model, "{" SQUARE "}");
    gltf_change(model, "nodes", 0,
                "{'extensions': {'EXT_mesh_gpu_instancing': {'attributes':"
                " {'TRANSLATION': 0, 'SCALE': 3, 'ROTATION': %d}}}}",
                gltf_floats(model, "VEC4", (float[16]){0, 0, 0, 1, 1}, 4));
    gltf_add(
        model, "nodes",
        "{'children': [0, 2], 'matrix': [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, -2, 0, 1, 2, 3, 1]},"
        "{'camera': 0, 'translation': [0, 0, 5], 'rotation': [0, 1, 0, 0], 'scale': [1, 2, 3]},"
        "{'camera': 1, 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    gltf_set(model,
             "{'scene': 1, 'scenes': [{'nodes': [3]}, {'name': 'main', 'nodes': [1, 3]}],"
             " 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.5}},"
             "  {'type': 'orthographic', 'orthographic': {'xmag': 2, 'ymag': 1, 'zfar': 9}}],"
             " 'extensionsUsed': ['KHR_lights_punctual'], 'extensions': {'KHR_lights_punctual':"
             "  {'lights': [{'type': 'spot', 'range': 3, 'spot': {'outerConeAngle': 0.5}}]}}}");
    return model;
}

static gltf *make_character(void) {
    gltf *model = start_square();
    gltf_accessor(model, GLTF_UINT8, "VEC4", (uint8_t[16]){0, 1, 0, 0, 1}, 4);
    gltf_normalized(model, GLTF_UINT8, "VEC4", (uint8_t[16]){128, 127, 0, 0, 255}, 4);
    gltf_floats(model, "MAT4", (float[32]){[0] = 1, [5] = 1, [10] = 1, [15] = 1}, 2);
    gltf_floats(model, "SCALAR", (float[]){0, 1}, 2);
    gltf_normalized(model, GLTF_INT16, "VEC4", (int16_t[24]){[7] = 32767, [16] = 32767}, 6);
    gltf_show(model, "{'indices': 1, 'targets': [{'POSITION': 3, 'NORMAL': 0}], 'attributes':"
                     " {'POSITION': 0, 'NORMAL': 3, 'TEXCOORD_0': 2, 'JOINTS_0': 4, 'WEIGHTS_0': 5,"
                     " 'JOINTS_1': 4, 'WEIGHTS_1': 5}}");
    gltf_change(model, "nodes", 0, "{'skin': 0, 'weights': [0.5]}");
    gltf_add(model, "nodes", "{'children': [2]}, {}");
    gltf_add(model, "skins", "{'joints': [1, 2], 'inverseBindMatrices': 6}");
    gltf_add(
        model, "animations",
        "{'samplers': [{'input': 7, 'output': 7, 'interpolation': 'STEP'},"
        "  {'input': 7, 'output': 8, 'interpolation': 'CUBICSPLINE'}, {'input': 7, 'output': 0}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}},"
        "  {'sampler': 1, 'target': {'node': 1, 'path': 'rotation'}},"
        "  {'sampler': 2, 'target': {'node': 2, 'path': 'scale'}}]}");
    return model;
}

static gltf *make_plain(void) {
    gltf *model = start_square();
    gltf_show(model, "{" SQUARE "}");
    return model;
}

gltf *make_sample(int index) {
    static gltf *(*const makers[SAMPLE_COUNT])(void) = {
        make_plain,     make_layouts, make_materials,   make_scenes,
        make_character, make_meshopt, make_draco_square};
    return makers[index]();
}
