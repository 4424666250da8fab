#include "gltf/draco_shim.h"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/compression/point_cloud/point_cloud_kd_tree_decoder.h>
#include <draco/compression/point_cloud/point_cloud_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include <memory>
#include <new>
#include <type_traits>

struct cadre_draco {
    draco::Mesh mesh;
};

namespace {

// About what Draco's own tables take, in bytes. A number is held both quantised and restored.
constexpr uint64_t TRIANGLE_SIZE = 48, SEAM_SIZE = 24, POINT_SIZE = 32, NUMBER_SIZE = 8;

// Draco allocates whatever a stream claims. This decoder asks first.
template <typename Decoder> class Frugal final : public Decoder {
  public:
    explicit Frugal(cadre_draco_budget given) : budget(given) {}

  protected:
    bool DecodeGeometryData() override {
        return afford_connectivity(*this->buffer()) && Decoder::DecodeGeometryData();
    }

    bool DecodeAllAttributes() override {
        const draco::PointCloud &points = *this->point_cloud();
        for (int32_t i = 0; i < points.num_attributes(); i++) {
            const uint64_t size = points.attribute(i)->num_components() * NUMBER_SIZE;
            if (!afford(points.num_points(), size)) return false;
        }
        return Decoder::DecodeAllAttributes();
    }

  private:
    bool afford(uint64_t count, uint64_t size) const {
        return budget.spend(count, size, budget.user);
    }

    // Looks ahead, in a copy of the stream, at the counts that bitstream 2.2 has there.
    bool afford_connectivity(draco::DecoderBuffer ahead) const {
        uint32_t points = 0, triangles = 0;
        uint8_t traversal = 0, seamed_attributes = 0;
        bool read = false;
        if (std::is_same_v<Decoder, draco::MeshEdgebreakerDecoder>) {
            read = ahead.Decode(&traversal) && draco::DecodeVarint(&points, &ahead) &&
                   draco::DecodeVarint(&triangles, &ahead) && ahead.Decode(&seamed_attributes);
        } else if (std::is_same_v<Decoder, draco::MeshSequentialDecoder>) {
            read = draco::DecodeVarint(&triangles, &ahead) && draco::DecodeVarint(&points, &ahead);
        } else {
            read = ahead.Decode(&points);
        }
        return read && afford(points, POINT_SIZE) &&
               afford(triangles, TRIANGLE_SIZE + seamed_attributes * SEAM_SIZE);
    }

    cadre_draco_budget budget;
};

template <typename Decoder>
bool decode_as(draco::DecoderBuffer &buffer, cadre_draco_budget budget, draco::Mesh *mesh) {
    return Frugal<Decoder>(budget).Decode(draco::DecoderOptions(), &buffer, mesh).ok();
}

bool decode(draco::DecoderBuffer &buffer, cadre_draco_budget budget, draco::Mesh *mesh) {
    draco::DecoderBuffer ahead = buffer;
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&ahead, &header).ok()) return false;
    // KHR_draco_mesh_compression names version 2.2.
    if (header.version_major != 2 || header.version_minor < 2) return false;
    if (header.encoder_type == draco::POINT_CLOUD) {
        return header.encoder_method == draco::POINT_CLOUD_SEQUENTIAL_ENCODING
                   ? decode_as<draco::PointCloudSequentialDecoder>(buffer, budget, mesh)
                   : decode_as<draco::PointCloudKdTreeDecoder>(buffer, budget, mesh);
    }
    return header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
               ? decode_as<draco::MeshSequentialDecoder>(buffer, budget, mesh)
               : decode_as<draco::MeshEdgebreakerDecoder>(buffer, budget, mesh);
}

uint32_t component_of(draco::DataType type) {
    // From DT_INT8 to DT_UINT32, Draco lists its types in the order of glTF's.
    if (type >= draco::DT_INT8 && type <= draco::DT_UINT32) return 5120u + type - draco::DT_INT8;
    return type == draco::DT_FLOAT32 ? 5126 : 0;
}

} // namespace

cadre_status cadre_draco_decode(const uint8_t *bytes, size_t size, cadre_draco_budget budget,
                                cadre_draco **draco, cadre_draco_counts *counts) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        auto decoded = std::make_unique<cadre_draco>();
        if (!decode(buffer, budget, &decoded->mesh)) return CADRE_ERROR_MALFORMED;
        *counts = {decoded->mesh.num_points(), decoded->mesh.num_faces()};
        *draco = decoded.release();
        return CADRE_OK;
    } catch (const std::bad_alloc &) {
        return CADRE_ERROR_OUT_OF_MEMORY;
    } catch (...) {
        return CADRE_ERROR_MALFORMED;
    }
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
