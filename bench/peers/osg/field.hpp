// The file that `cadre-bench --export` writes, as bench/README.md describes it.
#ifndef PEERS_OSG_FIELD_HPP
#define PEERS_OSG_FIELD_HPP

#include <osg/Vec2f>
#include <osg/Vec3f>
#include <osg/Vec4f>

#include <cstdint>
#include <fstream>
#include <stdexcept>
#include <vector>

struct Shape {
    std::vector<osg::Vec3f> positions, normals;
    std::vector<osg::Vec2f> uvs;
    std::vector<uint32_t> indices;
};

struct Object {
    osg::Vec3f position;
    osg::Vec4f rotation;
    uint32_t mesh, material;
};

struct Header {
    uint32_t width, height, frames, count, variety, move_stride, texture_side;
    float seconds, fov_degrees, near_plane, far_plane, step, alpha, ambient;
    osg::Vec3f sun;
};

struct Field : Header {
    std::vector<Shape> shapes;
    std::vector<std::vector<uint8_t>> textures;
    std::vector<Object> objects;
};

template <typename Item> std::vector<Item> read_items(std::istream &file, size_t count) {
    std::vector<Item> items(count);
    file.read(reinterpret_cast<char *>(items.data()), std::streamsize(count * sizeof(Item)));
    if (!file) throw std::runtime_error("the scene file is missing or cut short");
    return items;
}

inline Field read_field(const char *path) {
    std::ifstream file(path, std::ios::binary);
    Field field{read_items<Header>(file, 1)[0], {}, {}, {}};
    for (uint32_t i = 0; i < field.variety; i++) {
        const auto counts = read_items<uint32_t>(file, 2);
        field.shapes.push_back(
            {read_items<osg::Vec3f>(file, counts[0]), read_items<osg::Vec3f>(file, counts[0]),
             read_items<osg::Vec2f>(file, counts[0]), read_items<uint32_t>(file, counts[1])});
    }
    const size_t texture_bytes = 4uz * field.texture_side * field.texture_side;
    for (uint32_t i = 0; texture_bytes && i < field.variety; i++) {
        field.textures.push_back(read_items<uint8_t>(file, texture_bytes));
    }
    field.objects = read_items<Object>(file, field.count);
    return field;
}

#endif
