// Readers of the options' values. Each returns false unless all of `text` is a value in its range.
#ifndef CADRE_COMMAND_OPTION_VALUES_H
#define CADRE_COMMAND_OPTION_VALUES_H

#include "options.h"

typedef bool value_reader(const char *text, void *field);

value_reader read_flag;         // bool; takes no text
value_reader read_text;         // const char *
value_reader read_off;          // bool: whether it is "off", not "on"
value_reader read_number;       // float
value_reader read_positive;     // float
value_reader read_not_negative; // float
value_reader read_share;        // float
value_reader read_fov;          // float, in radians
value_reader read_view_count;   // uint32_t
value_reader read_mebibytes;    // uint64_t, in bytes
value_reader read_point;        // optional_point
value_reader read_grey;         // cadre_vec3
value_reader read_display;      // cadre_display
value_reader read_tone_map;     // cadre_tone_map
value_reader read_background;   // cadre_look

// These set several fields, so they are given the options as a whole.
value_reader read_size;
value_reader read_shard;
value_reader read_sun;
value_reader read_exposure;
value_reader read_environment;

#endif
