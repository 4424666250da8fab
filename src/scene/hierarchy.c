// Parents and children, and what children inherit: their depth and being hidden.
#include "scene/rows.h"

static void set_depth(cadre_scene *scene, uint32_t index) {
    const uint32_t parent = scene->parents[index];
    const uint32_t depth = parent == CADRE_NONE ? 0 : scene->links[parent].depth + 1;
    scene->links[index].depth = depth;
    scene->max_depth = CADRE_MAX(scene->max_depth, depth);
}

void cadre_scene_link(cadre_scene *scene, uint32_t index, uint32_t parent) {
    cadre_links *links = scene->links;
    const uint32_t next = links[parent].first_child;
    if (next) links[next - 1].previous_sibling = index + 1;
    links[index].next_sibling = next;
    links[parent].first_child = index + 1;
    scene->parents[index] = parent;
    set_depth(scene, index);
    if (scene->children_end == 0 || index < scene->children_begin) scene->children_begin = index;
    scene->children_end = CADRE_MAX(scene->children_end, index + 1);
    cadre_scene_mark(scene, CADRE_CHANGE_PARENT, index);
}

void cadre_scene_unlink(cadre_scene *scene, uint32_t index) {
    if (!scene->links || scene->parents[index] == CADRE_NONE) return;
    cadre_links *links = scene->links;
    const uint32_t next = links[index].next_sibling;
    const uint32_t previous = links[index].previous_sibling;
    if (next) links[next - 1].previous_sibling = previous;
    if (previous) {
        links[previous - 1].next_sibling = next;
    } else {
        links[scene->parents[index]].first_child = next;
    }
    links[index] = (cadre_links){.first_child = links[index].first_child};
    scene->parents[index] = CADRE_NONE;
    cadre_scene_mark(scene, CADRE_CHANGE_PARENT, index);
}

// Works out what the entity inherits, and tells whether its children have to do the same.
static bool inherit(cadre_scene *scene, uint32_t index) {
    const uint32_t parent = scene->parents[index];
    const uint16_t old_flags = scene->flags[index];
    const bool concealed =
        (old_flags & CADRE_ENTITY_HIDDEN) ||
        (parent != CADRE_NONE && (scene->flags[parent] & CADRE_ENTITY_CONCEALED));
    cadre_scene_set_flags(scene, index, CADRE_ENTITY_CONCEALED,
                          concealed ? CADRE_ENTITY_CONCEALED : 0);
    if (!scene->links) return false;
    set_depth(scene, index);
    const cadre_links *own = &scene->links[index];
    return own->first_child && (scene->flags[index] != old_flags ||
                                scene->links[own->first_child - 1].depth != own->depth + 1);
}

uint32_t cadre_scene_next_in_tree(const cadre_scene *scene, uint32_t root, uint32_t index,
                                  bool descend) {
    const cadre_links *links = scene->links;
    if (!links) return CADRE_NONE;
    if (descend && links[index].first_child) return links[index].first_child - 1;
    while (index != root && !links[index].next_sibling) index = scene->parents[index];
    return index == root ? CADRE_NONE : links[index].next_sibling - 1;
}

// Visits only the branches in which something changes.
static void update_descendants(cadre_scene *scene, uint32_t root) {
    for (uint32_t index = root; index != CADRE_NONE;)
        index = cadre_scene_next_in_tree(scene, root, index, inherit(scene, index));
}

static bool is_within(const cadre_scene *scene, uint32_t index, uint32_t root) {
    const cadre_links *links = scene->links;
    // Without this first test, adding leaves to a long chain would take quadratic time.
    while (links[root].first_child && links[index].depth > links[root].depth) {
        index = scene->parents[index];
    }
    return index == root;
}

cadre_status cadre_entity_set_parent(cadre_scene *scene, cadre_entity entity, cadre_entity parent) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    const bool has_parent = !cadre_entity_is_none(parent);
    if (has_parent) {
        CADRE_REQUIRE_ENTITY(scene, parent);
        CADRE_TRY(CADRE_NEED_COLUMN(scene, links));
        if (scene->parents[entity.index] == parent.index) return CADRE_OK;
        if (is_within(scene, parent.index, entity.index)) {
            return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                              "%s: parent (index %u) is the entity itself or one of its "
                              "descendants, which would make a cycle",
                              __func__, parent.index);
        }
    }
    cadre_scene_unlink(scene, entity.index);
    if (has_parent) cadre_scene_link(scene, entity.index, parent.index);
    update_descendants(scene, entity.index);
    return CADRE_OK;
}

cadre_status cadre_entity_set_hidden(cadre_scene *scene, cadre_entity entity, bool hidden) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    cadre_scene_set_flags(scene, entity.index, CADRE_ENTITY_HIDDEN,
                          hidden ? CADRE_ENTITY_HIDDEN : 0);
    update_descendants(scene, entity.index);
    return CADRE_OK;
}
