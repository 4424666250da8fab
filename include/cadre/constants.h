/// The headers' constants, for languages that cannot read a C header.
#ifndef CADRE_CONSTANTS_H
#define CADRE_CONSTANTS_H

#include <cadre/status.h>

/// Returns the exact value of an enumerator or a numeric macro, such as "CADRE_PIXEL_RGBA8" or
/// "CADRE_ZERO", or the size of a struct, as in "sizeof(cadre_view)". Returns NaN if there is none
/// of that name; cadre_last_error() says so.
CADRE_API double cadre_constant(const char *name);

#endif
