#include "gltf/draco_shim.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <memory>
#include <new>

struct cadre_draco {
    draco::Mesh mesh;
};

namespace {

template <typename Work> cadre_status guarded(const uint8_t *bytes, size_t size, Work work) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        return work(buffer) ? CADRE_OK : CADRE_ERROR_MALFORMED;
    } catch (const std::bad_alloc &) {
        return CADRE_ERROR_OUT_OF_MEMORY;
    } catch (...) {
        return CADRE_ERROR_MALFORMED;
    }
}

// Follows version 2.2 of the bitstream, which is the one that KHR_draco_mesh_compression names.
bool read_counts(draco::DecoderBuffer &buffer, cadre_draco_counts *counts) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return false;
    if (header.version_major != 2 || header.version_minor < 2) return false;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
        return false;
    }
    if (header.encoder_type == draco::POINT_CLOUD) return buffer.Decode(&counts->points);
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        return draco::DecodeVarint(&counts->triangles, &buffer) &&
               draco::DecodeVarint(&counts->points, &buffer);
    }
    uint8_t traversal = 0;
    return buffer.Decode(&traversal) && draco::DecodeVarint(&counts->points, &buffer) &&
           draco::DecodeVarint(&counts->triangles, &buffer);
}

bool decode(draco::DecoderBuffer &buffer, draco::Mesh *mesh) {
    const auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
    if (!type.ok()) return false;
    draco::PointCloud *points = mesh;
    draco::Decoder decoder;
    return type.value() == draco::POINT_CLOUD ? decoder.DecodeBufferToGeometry(&buffer, points).ok()
                                              : decoder.DecodeBufferToGeometry(&buffer, mesh).ok();
}

uint32_t component_of(draco::DataType type) {
    // From DT_INT8 to DT_UINT32, Draco lists its types in the order of glTF's.
    if (type >= draco::DT_INT8 && type <= draco::DT_UINT32) return 5120u + type - draco::DT_INT8;
    return type == draco::DT_FLOAT32 ? 5126 : 0;
}

} // namespace

cadre_status cadre_draco_measure(const uint8_t *bytes, size_t size, cadre_draco_counts *claimed) {
    *claimed = {};
    return guarded(bytes, size, [&](auto &buffer) { return read_counts(buffer, claimed); });
}

cadre_status cadre_draco_decode(const uint8_t *bytes, size_t size, cadre_draco **draco,
                                cadre_draco_counts *counts) {
    return guarded(bytes, size, [&](auto &buffer) {
        auto decoded = std::make_unique<cadre_draco>();
        if (!decode(buffer, &decoded->mesh)) return false;
        *counts = {decoded->mesh.num_points(), decoded->mesh.num_faces()};
        *draco = decoded.release();
        return true;
    });
}

void cadre_draco_release(cadre_draco *draco) { delete draco; }

void cadre_draco_copy_indices(const cadre_draco *draco, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < draco->mesh.num_faces(); ++face) {
        for (const draco::PointIndex &point : draco->mesh.face(face)) *indices++ = point.value();
    }
}

bool cadre_draco_describe(const cadre_draco *draco, uint32_t id, cadre_draco_attribute *attribute) {
    const draco::PointAttribute *source = draco->mesh.GetAttributeByUniqueId(id);
    if (!source || !source->buffer() || !component_of(source->data_type())) return false;
    const uint32_t width = source->num_components();
    *attribute = {component_of(source->data_type()), width,
                  width * static_cast<uint32_t>(draco::DataTypeLength(source->data_type()))};
    return width > 0 && source->byte_stride() == attribute->element_size;
}

bool cadre_draco_copy_attribute(const cadre_draco *draco, uint32_t id, uint8_t *elements) {
    const draco::PointAttribute *source = draco->mesh.GetAttributeByUniqueId(id);
    const auto size = static_cast<size_t>(source->byte_stride());
    const size_t stored = source->buffer()->data_size() / size;
    const uint32_t count = draco->mesh.num_points();
    if (!source->is_mapping_identity() && source->indices_map_size() < count) return false;
    for (draco::PointIndex point(0); point < count; ++point, elements += size) {
        const draco::AttributeValueIndex value = source->mapped_index(point);
        if (value.value() >= stored) return false;
        source->GetValue(value, elements);
    }
    return true;
}
