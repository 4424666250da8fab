// Keyframes as plain data that any number of instances share, and their values at a time.
#ifndef CADRE_SCENE_CLIP_H
#define CADRE_SCENE_CLIP_H

#include <stdint.h>

typedef enum cadre_property {
    CADRE_PROPERTY_POSITION,
    CADRE_PROPERTY_ROTATION,
    CADRE_PROPERTY_SCALE,
    CADRE_PROPERTY_WEIGHTS,
    CADRE_PROPERTY_COUNT,
} cadre_property;

// A property of a node that some clip moves. A "stance" is an array of floats with the values of
// all of a model's tracks side by side.
typedef struct cadre_track {
    cadre_property property;
    uint32_t offset, width; // In a stance.
} cadre_track;

typedef enum cadre_interpolation {
    CADRE_INTERPOLATE_LINEAR,
    CADRE_INTERPOLATE_STEP,
    CADRE_INTERPOLATE_CUBIC, // Each key has three values: in-tangent, value, out-tangent.
} cadre_interpolation;

typedef struct cadre_channel {
    uint32_t track;
    cadre_interpolation interpolation;
    uint32_t key_count; // At least 1.
    const float *times; // Never falling.
    const float *values;
} cadre_channel;

typedef struct cadre_clip {
    const cadre_channel *channels; // No two for one track.
    uint32_t channel_count;
    float duration;
} cadre_clip;

typedef struct cadre_rig {
    const cadre_track *tracks;
    const cadre_clip *clips;
    const float *rest; // A stance.
    uint32_t track_count, stance_size;
} cadre_rig;

// Writes the clip's tracks of `stance`. `keys` has an element for each channel, which remembers
// where the last search ended; any value is right to start with.
void cadre_clip_sample(const cadre_rig *rig, const cadre_clip *clip, float time, uint32_t *keys,
                       float *stance);

// Goes the share `t` of the way between two values of a track. `result` may be either of them.
void cadre_track_mix(const cadre_track *track, const float *from, const float *to, float t,
                     float *result);

#endif
