// Queue writes that keep the memory of their staging copies bounded.
#ifndef CADRE_ASSETS_UPLOAD_H
#define CADRE_ASSETS_UPLOAD_H

#include "assets/packed_mesh.h"

// Fills `range`, which counts units of `stride` bytes.
cadre_status cadre_assets_write_buffer(cadre_assets *assets, WGPUBuffer buffer, cadre_range range,
                                       size_t stride, const void *data);

// Fills one mip level of one layer from rows without padding.
cadre_status cadre_assets_write_texture(cadre_assets *assets, const cadre_gpu_texture *texture,
                                        uint32_t layer, uint32_t mip_level, size_t texel_bytes,
                                        const void *texels);

// These take a range and fill it; the caller gives it back, after a failure too. Vertices go beyond
// those that the mesh has.
cadre_status cadre_mesh_upload_vertices(const cadre_mesh *mesh, const cadre_packed_mesh *packed,
                                        cadre_range *range);
cadre_status cadre_mesh_upload_indices(const cadre_mesh *mesh, const cadre_packed_mesh *packed,
                                       cadre_range *range);

#endif
