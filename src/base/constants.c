#include <cadre/constants.h>

#include "base/constant_table.h"
#include "base/error.h"

#include <math.h>
#include <string.h>

double cadre_constant(const char *name) {
    if (!name) {
        cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT, "%s: name is NULL", __func__);
        return NAN;
    }
    for (const cadre_named_constant *row = cadre_constant_table; row->name; row++)
        if (strcmp(row->name, name) == 0) return row->value;
    cadre_error_set(CADRE_ERROR_NOT_FOUND, "Cadre has no constant named \"%s\"", name);
    return NAN;
}
