// A file's animations as tracks and clips.
#include "gltf/model_outline.h"

#include <string.h>

enum { MAX_STANCE_SIZE = 1 << 24 };

static const cadre_property PROPERTIES[] = {
    [CADRE_GLTF_TRANSLATION] = CADRE_PROPERTY_POSITION,
    [CADRE_GLTF_ROTATION] = CADRE_PROPERTY_ROTATION,
    [CADRE_GLTF_SCALE] = CADRE_PROPERTY_SCALE,
    [CADRE_GLTF_WEIGHTS] = CADRE_PROPERTY_WEIGHTS,
};

static const cadre_interpolation INTERPOLATIONS[] = {
    [CADRE_GLTF_LINEAR] = CADRE_INTERPOLATE_LINEAR,
    [CADRE_GLTF_STEP] = CADRE_INTERPOLATE_STEP,
    [CADRE_GLTF_CUBIC_SPLINE] = CADRE_INTERPOLATE_CUBIC,
};

// Gives a track to each property that a channel names.
static cadre_status number_tracks(cadre_outliner *outliner) {
    const cadre_gltf_document *document = outliner->document;
    cadre_rig *rig = &outliner->outline->rig;
    uint32_t *tracks =
        cadre_outliner_alloc(outliner, document->node_count, CADRE_PROPERTY_COUNT * sizeof *tracks);
    if (!tracks) return CADRE_ERROR_OUT_OF_MEMORY;
    outliner->outline->node_tracks = tracks;
    for (uint32_t i = 0; i < document->animation_count; i++) {
        for (uint32_t j = 0; j < document->animations[i].channel_count; j++) {
            const cadre_gltf_channel *channel = &document->animations[i].channels[j];
            uint32_t *track =
                &tracks[(size_t)channel->node * CADRE_PROPERTY_COUNT + PROPERTIES[channel->path]];
            if (*track) continue;
            if (channel->width > MAX_STANCE_SIZE - rig->stance_size) {
                return CADRE_FAIL(CADRE_ERROR_LIMIT,
                                  "the animations move over %d numbers, which is the limit",
                                  MAX_STANCE_SIZE);
            }
            *track = ++rig->track_count;
            rig->stance_size += channel->width;
        }
    }
    return CADRE_OK;
}

static cadre_status add_tracks(cadre_outliner *outliner) {
    const cadre_outline *outline = outliner->outline;
    cadre_rig *rig = &outliner->outline->rig;
    cadre_track *tracks = cadre_outliner_alloc(outliner, rig->track_count, sizeof *tracks);
    float *rest = cadre_outliner_alloc(outliner, rig->stance_size, sizeof *rest);
    if (!tracks || !rest) return CADRE_ERROR_OUT_OF_MEMORY;
    rig->tracks = tracks;
    rig->rest = rest;
    uint32_t offset = 0;
    for (uint32_t i = 0; i < outline->node_count; i++) {
        const cadre_gltf_node *node = &outline->nodes[i];
        const void *values[] = {&node->transform.position, &node->transform.rotation,
                                &node->transform.scale, node->weights};
        const uint32_t widths[] = {
            3, 4, 3, node->mesh == CADRE_NONE ? 0 : outline->meshes[node->mesh].weight_count};
        for (cadre_property property = 0; property < CADRE_PROPERTY_COUNT; property++) {
            const uint32_t track = cadre_outline_track(outline, i, property);
            if (track == CADRE_NONE) continue;
            tracks[track] = (cadre_track){property, offset, widths[property]};
            if (values[property]) {
                memcpy(rest + offset, values[property], widths[property] * sizeof *rest);
            }
            offset += widths[property];
        }
    }
    return CADRE_OK;
}

// `users` tells for each track which clip named it last. glTF forbids a clip to name one twice, and
// here the first channel wins.
static cadre_status add_clip(cadre_outliner *outliner, const cadre_gltf_animation *animation,
                             const cadre_clip **users, cadre_clip *clip) {
    cadre_channel *channels =
        cadre_outliner_alloc(outliner, animation->channel_count, sizeof *channels);
    if (!channels) return CADRE_ERROR_OUT_OF_MEMORY;
    *clip = (cadre_clip){channels, 0, CADRE_MAX(animation->duration, 0)};
    for (uint32_t i = 0; i < animation->channel_count; i++) {
        const cadre_gltf_channel *source = &animation->channels[i];
        const uint32_t track =
            cadre_outline_track(outliner->outline, source->node, PROPERTIES[source->path]);
        if (users[track] == clip) continue;
        users[track] = clip;
        cadre_channel *channel = &channels[clip->channel_count++];
        *channel = (cadre_channel){track, INTERPOLATIONS[source->interpolation], source->key_count,
                                   source->times, source->values};
        const size_t per_key = channel->interpolation == CADRE_INTERPOLATE_CUBIC ? 3 : 1;
        CADRE_TRY(CADRE_KEEP(outliner, channel->times, source->key_count));
        CADRE_TRY(
            CADRE_KEEP(outliner, channel->values, per_key * source->key_count * source->width));
    }
    return CADRE_OK;
}

cadre_status cadre_outliner_add_rig(cadre_outliner *outliner) {
    const uint32_t count = outliner->document->animation_count;
    if (count == 0) return CADRE_OK;
    CADRE_TRY(number_tracks(outliner));
    CADRE_TRY(add_tracks(outliner));
    cadre_outline *outline = outliner->outline;
    cadre_clip *clips = cadre_outliner_alloc(outliner, count, sizeof *clips);
    float *seconds = cadre_outliner_alloc(outliner, count, sizeof *seconds);
    const cadre_clip **users =
        (const cadre_clip **)cadre_alloc(outline->rig.track_count, sizeof(const cadre_clip *));
    outline->rig.clips = clips;
    outline->info.clip_seconds = seconds;
    cadre_status status = clips && seconds && users ? CADRE_OK : CADRE_ERROR_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count && status == CADRE_OK; i++) {
        status = add_clip(outliner, &outliner->document->animations[i], users, &clips[i]);
        seconds[i] = clips[i].duration;
    }
    free((void *)users);
    return status;
}
