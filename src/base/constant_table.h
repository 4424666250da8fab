// The constants of the public headers. cmake/list_constants.cmake writes the table.
#ifndef CADRE_BASE_CONSTANT_TABLE_H
#define CADRE_BASE_CONSTANT_TABLE_H

typedef struct cadre_named_constant {
    const char *name;
    double value;
} cadre_named_constant;

// Ends with a NULL name.
extern const cadre_named_constant cadre_constant_table[];

#endif
