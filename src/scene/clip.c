// The interpolation of appendix C of the glTF 2.0 specification.
#include "scene/clip.h"

#include "base/values.h"

static cadre_quat load_rotation(const float *value) {
    return cadre_quat_normalize((cadre_quat){value[0], value[1], value[2], value[3]});
}

static void store_rotation(cadre_quat rotation, float *value) {
    memcpy(value, &rotation, sizeof rotation);
}

void cadre_track_mix(const cadre_track *track, const float *from, const float *to, float t,
                     float *result) {
    if (track->property == CADRE_PROPERTY_ROTATION) {
        store_rotation(cadre_quat_slerp(load_rotation(from), load_rotation(to), t), result);
        return;
    }
    // In this form a value that two keys share stays exactly that between them.
    for (uint32_t i = 0; i < track->width; i++) result[i] = from[i] + (to[i] - from[i]) * t;
}

// `from` and `to` point at the values of two keys, with their tangents on either side.
static void hermite(const cadre_track *track, const float *from, const float *to, float t,
                    float seconds, float *result) {
    const float *leaving = from + track->width;
    const float *arriving = to - track->width;
    const float share = t * t * (3 - 2 * t);
    const float leave = seconds * t * (t - 1) * (t - 1);
    const float arrive = seconds * t * t * (t - 1);
    for (uint32_t i = 0; i < track->width; i++) {
        result[i] = from[i] + (to[i] - from[i]) * share + leaving[i] * leave + arriving[i] * arrive;
    }
    if (track->property == CADRE_PROPERTY_ROTATION) store_rotation(load_rotation(result), result);
}

// The last key at or before `time`, or the first key if there is none.
static uint32_t find_key(const cadre_channel *channel, float time, uint32_t hint) {
    const float *times = channel->times;
    const uint32_t last = channel->key_count - 1;
    // From one frame to the next it is nearly always the same key or the one after.
    for (uint32_t key = hint; key < last && key - hint < 2 && times[key] <= time; key++) {
        if (time < times[key + 1]) return key;
    }
    uint32_t low = 0;
    for (uint32_t high = last; low < high;) {
        const uint32_t middle = high - (high - low) / 2;
        if (times[middle] <= time) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

static void sample_channel(const cadre_track *track, const cadre_channel *channel, float time,
                           uint32_t key, float *result) {
    const bool is_cubic = channel->interpolation == CADRE_INTERPOLATE_CUBIC;
    const size_t stride = (size_t)track->width * (is_cubic ? 3 : 1);
    const float *value = channel->values + key * stride + (is_cubic ? track->width : 0);
    const float elapsed = time - channel->times[key];
    if (key + 1 == channel->key_count || elapsed <= 0 ||
        channel->interpolation == CADRE_INTERPOLATE_STEP) {
        memcpy(result, value, track->width * sizeof *result);
        return;
    }
    const float seconds = channel->times[key + 1] - channel->times[key];
    if (is_cubic) {
        hermite(track, value, value + stride, elapsed / seconds, seconds, result);
    } else {
        cadre_track_mix(track, value, value + stride, elapsed / seconds, result);
    }
}

void cadre_clip_sample(const cadre_rig *rig, const cadre_clip *clip, float time, uint32_t *keys,
                       float *stance) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const cadre_channel *channel = &clip->channels[i];
        const cadre_track *track = &rig->tracks[channel->track];
        keys[i] = find_key(channel, time, keys[i]);
        sample_channel(track, channel, time, keys[i], stance + track->offset);
    }
}
