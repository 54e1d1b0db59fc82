/* How a rule set says which columns it wants from a roster or a bestiary, beside each unit's name
 * and count. */
#ifndef WO_SHEETS_COLUMNS_H
#define WO_SHEETS_COLUMNS_H

#include "base/base.h"

typedef struct {
    const char *key;             /* of a unit in a scenario */
    const char *noun;            /* for messages */
    const char *const *headings; /* the preferred one first; ends with NULL */
} wo_wanted_column;

typedef struct {
    /* The number that every unit needs. */
    wo_wanted_column rating;
    /* Reads one, as the functions of base/base.h do. */
    const char *(*parse_rating)(const char *text, wo_fraction *rating);
    /* Do published monsters have this rating? A mean or a sum seldom is such a number. */
    bool (*is_usual_rating)(wo_fraction rating);

    /* A list of words that a unit may have; its key is NULL if there is none. */
    wo_wanted_column list;
    const char *const *list_words; /* at most 32; ends with NULL */
} wo_columns;

#endif
