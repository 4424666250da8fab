// A field as an OpenSceneGraph scene: a transform for each object over shared geometry and state.
#ifndef PEERS_OSG_GRAPH_HPP
#define PEERS_OSG_GRAPH_HPP

#include "field.hpp"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Geometry>
#include <osg/LightModel>
#include <osg/LightSource>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/Texture2D>

#include <algorithm>
#include <ranges>
#include <span>

inline osg::ref_ptr<osg::Geometry> make_geometry(const Shape &shape, bool textured) {
    const osg::ref_ptr geometry = new osg::Geometry;
    geometry->setDataVariance(osg::Object::STATIC);
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setUseVertexArrayObject(true);
    geometry->setVertexArray(new osg::Vec3Array(shape.positions.begin(), shape.positions.end()));
    geometry->setNormalArray(new osg::Vec3Array(shape.normals.begin(), shape.normals.end()),
                             osg::Array::BIND_PER_VERTEX);
    if (textured) {
        geometry->setTexCoordArray(0, new osg::Vec2Array(shape.uvs.begin(), shape.uvs.end()));
    }
    geometry->addPrimitiveSet(
        new osg::DrawElementsUShort(GL_TRIANGLES, shape.indices.begin(), shape.indices.end()));
    return geometry;
}

inline osg::ref_ptr<osg::StateSet> make_textured_state(std::span<const uint8_t> texels, int side) {
    const osg::ref_ptr image = new osg::Image;
    image->allocateImage(side, side, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::ranges::copy(texels, image->data());
    const osg::ref_ptr state = new osg::StateSet;
    state->setTextureAttributeAndModes(0, new osg::Texture2D(image));
    return state;
}

// The fixed-function pipeline, whose lighting at the vertices is OpenSceneGraph's cheapest.
inline osg::ref_ptr<osg::Group> make_lit_root(const Field &field) {
    const osg::ref_ptr root = new osg::LightSource;
    const float direct = 1 - field.ambient;
    root->getLight()->setPosition(osg::Vec4(field.sun, 0));
    root->getLight()->setDiffuse({direct, direct, direct, 1});
    root->getLight()->setAmbient({0, 0, 0, 1});
    osg::StateSet *state = root->getOrCreateStateSet();
    root->setStateSetModes(*state, osg::StateAttribute::ON);

    auto *model = new osg::LightModel;
    model->setAmbientIntensity({field.ambient, field.ambient, field.ambient, 1});
    state->setAttribute(model);
    auto *material = new osg::Material;
    material->setAmbient(osg::Material::FRONT_AND_BACK, {1, 1, 1, 1});
    material->setDiffuse(osg::Material::FRONT_AND_BACK, {1, 1, 1, field.alpha});
    state->setAttribute(material);
    for (const GLenum mode : {GL_LIGHTING, GL_DEPTH_TEST, GL_CULL_FACE}) {
        state->setMode(mode, osg::StateAttribute::ON);
    }
    if (field.alpha < 1) {
        state->setAttributeAndModes(new osg::BlendFunc);
        state->setAttribute(new osg::Depth(osg::Depth::LESS, 0, 1, false));
        state->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    }
    return root;
}

class Graph {
  public:
    Graph(const Field &source, bool as_tree) : root(make_lit_root(source)), field(source) {
        for (const Shape &shape : field.shapes) {
            geometries.push_back(make_geometry(shape, !field.textures.empty()));
        }
        for (const auto &texels : field.textures) {
            states.push_back(make_textured_state(texels, int(field.texture_side)));
        }
        auto numbers = std::views::iota(0u, field.count) | std::ranges::to<std::vector>();
        add_objects(*root, numbers, as_tree ? 16 : numbers.size(), 0);
    }

    [[nodiscard]] osg::Group *top() const { return root; }

    void raise_movers(double rise) const {
        for (osg::MatrixTransform *node : movers) {
            osg::Matrix matrix = node->getMatrix();
            matrix(3, 1) += rise;
            node->setMatrix(matrix);
        }
    }

  private:
    osg::ref_ptr<osg::Group> root;
    std::vector<osg::MatrixTransform *> movers;
    const Field &field;
    std::vector<osg::ref_ptr<osg::Geometry>> geometries;
    std::vector<osg::ref_ptr<osg::StateSet>> states;

    void add_object(osg::Group &parent, uint32_t number) {
        const Object &object = field.objects[number];
        auto *node = new osg::MatrixTransform(osg::Matrix::rotate(osg::Quat(object.rotation)) *
                                              osg::Matrix::translate(object.position));
        parent.addChild(node);
        node->addChild(geometries.at(object.mesh));
        if (!states.empty()) node->setStateSet(states.at(object.material));
        if (field.move_stride && number % field.move_stride == 0) movers.push_back(node);
    }

    // Halves the objects along each axis in turn, so that the cull visitor rejects whole branches.
    // NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of the count.
    void add_objects(osg::Group &parent, std::span<uint32_t> numbers, size_t leaf_size, int axis) {
        if (numbers.size() <= leaf_size) {
            for (const uint32_t number : numbers) add_object(parent, number);
            return;
        }
        const auto middle = numbers.begin() + std::ssize(numbers) / 2;
        std::ranges::nth_element(numbers, middle, {}, [&](uint32_t number) {
            return field.objects[number].position[axis];
        });
        for (const auto half : {std::span(numbers.begin(), middle), {middle, numbers.end()}}) {
            auto *branch = new osg::Group;
            parent.addChild(branch);
            add_objects(*branch, half, leaf_size, (axis + 1) % 3);
        }
    }
};

#endif
