#include "base/field_rules.h"

#include <float.h>
#include <string.h>

static cadre_status refuse(const cadre_field_rule *rule, float value) {
    if (rule->high < FLT_MAX) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s has the value %g; it must be from %g to %g", rule->name,
                          (double)value, (double)rule->low, (double)rule->high);
    }
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s has the value %g; it must be finite%s",
                      rule->name, (double)value, rule->low < 0 ? "" : " and not negative");
}

cadre_status cadre_check_fields(const void *desc, const cadre_field_rule *rules, size_t count) {
    for (const cadre_field_rule *rule = rules; rule < rules + count; rule++) {
        for (size_t at = 0; at < rule->size; at += sizeof(float)) {
            float value = 0;
            memcpy(&value, (const char *)desc + rule->offset + at, sizeof value);
            if (!(value >= rule->low && value <= rule->high)) return refuse(rule, value);
        }
    }
    return CADRE_OK;
}
