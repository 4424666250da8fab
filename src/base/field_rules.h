// Checks the floats of a descriptor against a table of their ranges.
#ifndef CADRE_BASE_FIELD_RULES_H
#define CADRE_BASE_FIELD_RULES_H

#include "base/error.h"

#include <stddef.h>

// For a field that is a float, or is made of nothing but floats.
typedef struct cadre_field_rule {
    const char *name;
    size_t offset, size;
    float low, high;
} cadre_field_rule;

#define CADRE_FIELD_RULE(type, field, low, high)                                                   \
    {#field, offsetof(type, field), sizeof((type){}.field), low, high}

cadre_status cadre_check_fields(const void *desc, const cadre_field_rule *rules, size_t count);

#endif
