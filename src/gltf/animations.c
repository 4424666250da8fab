// Animations as keyframes of floats.
#include "gltf/accessors.h"

#include <string.h>

// A key that is earlier than the one before it is moved up to that one.
static const float *make_rising(cadre_gltf_reader *reader, const cadre_json *input,
                                const cadre_gltf_floats *times) {
    uint32_t i = 1;
    while (i < times->count && times->values[i] >= times->values[i - 1]) i++;
    if (i >= times->count) return times->values;
    cadre_json_warn(input, "key %u is earlier than the one before it", i);
    float *rising =
        cadre_gltf_adopt(reader, cadre_alloc_copy(times->values, times->count, sizeof(float)));
    for (; rising && i < times->count; i++) rising[i] = fmaxf(rising[i], rising[i - 1]);
    return rising;
}

static bool read_times(cadre_gltf_reader *reader, const cadre_json *sampler,
                       cadre_gltf_channel *channel) {
    const cadre_json input = cadre_json_member(sampler, "input");
    const cadre_gltf_floats *floats = cadre_gltf_floats_of(reader, &input, 1, 1);
    if (!floats) return false;
    if (floats->repaired) return CADRE_JSON_MALFORMED(&input, "holds NaN or infinity");
    const float **times = &reader->decoded[cadre_json_as_index(&input, &reader->accessors)].times;
    if (!*times) *times = make_rising(reader, &input, floats);
    channel->times = *times;
    channel->key_count = floats->count;
    return channel->times && channel->key_count > 0;
}

static bool read_values(cadre_gltf_reader *reader, const cadre_json *sampler,
                        cadre_gltf_channel *channel) {
    const bool is_weights = channel->path == CADRE_GLTF_WEIGHTS;
    const cadre_json output = cadre_json_member(sampler, "output");
    const cadre_gltf_floats *floats = cadre_gltf_floats_of(
        reader, &output, is_weights ? 1 : channel->width, is_weights ? 4 : channel->width);
    if (!floats) return false;
    const uint64_t given = (uint64_t)floats->count * floats->width;
    const uint64_t needed = (uint64_t)channel->key_count * channel->width *
                            (channel->interpolation == CADRE_GLTF_CUBIC_SPLINE ? 3 : 1);
    if (is_weights && given != needed) {
        cadre_json_warn(&output, "does not fit a mesh with %u morph targets, and is left out",
                        channel->width);
        return false;
    }
    if (given < needed) {
        return CADRE_JSON_MALFORMED(&output, "has %zu numbers, and %u keys need %zu", (size_t)given,
                                    channel->key_count, (size_t)needed);
    }
    // The model copies each length of an accessor that some channel uses.
    if (given > needed && !cadre_gltf_spend(reader, &output, needed, sizeof(float))) return false;
    if (floats->repaired) cadre_json_warn(&output, "holds NaN or infinity, and is left out");
    channel->values = floats->values;
    return !floats->repaired;
}

// False for what only an extension can move, and for the weights of a node without morph targets.
static bool read_target(const cadre_gltf_reader *reader, const cadre_json *json,
                        cadre_gltf_channel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    const cadre_json target = cadre_json_object(json, "target");
    const uint32_t index = cadre_json_index(&target, "node", &reader->nodes);
    const char *name = cadre_json_string(&target, "path", "");
    size_t path = 0;
    while (path < CADRE_COUNT_OF(paths) && strcmp(name, paths[path]) != 0) path++;
    if (index == CADRE_NONE || path == CADRE_COUNT_OF(paths)) return false;
    channel->node = reader->node_places[index];
    channel->path = (cadre_gltf_path)path;
    channel->width = path == CADRE_GLTF_ROTATION ? 4 : 3;
    if (path == CADRE_GLTF_WEIGHTS) {
        const uint32_t mesh = reader->document->nodes[channel->node].mesh;
        channel->width = mesh == CADRE_NONE ? 0 : reader->document->meshes[mesh].weight_count;
    }
    return channel->width > 0;
}

static void read_animation(cadre_gltf_reader *reader, const cadre_json *json,
                           cadre_gltf_animation *animation) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", nullptr};
    const cadre_json list = cadre_json_array(json, "channels");
    const cadre_json samplers = cadre_json_array(json, "samplers");
    cadre_gltf_channel *channels =
        cadre_gltf_keep(reader, cadre_json_count(&list), sizeof *channels);
    animation->name = cadre_gltf_keep_text(reader, json, "name");
    animation->channels = channels;
    for (uint32_t i = 0; channels && i < cadre_json_count(&list) && cadre_gltf_ok(reader); i++) {
        const cadre_json item = cadre_json_object_at(&list, i);
        const cadre_json sampler =
            cadre_json_object_at(&samplers, cadre_json_required_index(&item, "sampler", &samplers));
        cadre_gltf_channel channel = {
            .interpolation = cadre_json_choice(&sampler, "interpolation", interpolations, 0)};
        // A channel that is left out still counts toward the length, which others may loop by.
        if (!read_times(reader, &sampler, &channel)) continue;
        animation->duration = fmaxf(animation->duration, channel.times[channel.key_count - 1]);
        if (read_target(reader, &item, &channel) && read_values(reader, &sampler, &channel)) {
            channels[animation->channel_count++] = channel;
        }
    }
}

void cadre_gltf_read_animations(cadre_gltf_reader *reader) {
    cadre_gltf_document *document = reader->document;
    const cadre_json list = cadre_json_array(&reader->top, "animations");
    document->animation_count = cadre_json_count(&list);
    document->animations =
        cadre_gltf_keep(reader, document->animation_count, sizeof *document->animations);
    for (uint32_t i = 0; i < document->animation_count && cadre_gltf_ok(reader); i++) {
        const cadre_json animation = cadre_json_object_at(&list, i);
        read_animation(reader, &animation, &document->animations[i]);
    }
}
