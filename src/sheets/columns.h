/* How a rule set says which columns it wants from a roster or a bestiary, beside each unit's name
 * and count. */
#ifndef WO_SHEETS_COLUMNS_H
#define WO_SHEETS_COLUMNS_H

#include "base/fraction.h"

enum { WO_MOST_COLUMNS = 2 };

/* A column holds a rating, which every unit needs, or else a list of words. */
typedef struct {
    const char *key;             /* of a unit in a scenario */
    const char *noun;            /* for messages */
    const char *const *headings; /* the preferred one first; ends with NULL */

    /* For a rating: reads it as the functions of input/number.h do, for comparing two rows. */
    const char *(*parse)(const char *text, wo_fraction *rating);
    /* And: do published monsters have this rating? A mean or a sum seldom is one. */
    bool (*is_usual)(wo_fraction rating);

    const char *const *words; /* for a list: those that mean something; ends with NULL */
} wo_column_kind;

typedef struct {
    wo_column_kind kinds[WO_MOST_COLUMNS]; /* the rating first */
    size_t count;
} wo_columns;

#endif
