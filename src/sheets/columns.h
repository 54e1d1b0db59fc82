/* How a rule set says which columns it wants from a roster or a bestiary, beside each unit's name
 * and count. */
#ifndef WO_SHEETS_COLUMNS_H
#define WO_SHEETS_COLUMNS_H

#include "base/base.h"

typedef struct {
    const char *key;             /* of a unit in a scenario */
    const char *noun;            /* for messages */
    const char *const *headings; /* the preferred one first; ends with NULL */
    const char *nothing;         /* what is written in a cell whose value has gone; may be NULL */
} wo_wanted_column;

enum { WO_MORE_COLUMNS = 3 };

typedef struct {
    /* The number that every unit needs. */
    wo_wanted_column rating;
    /* Reads one, as wo_parse_fraction does. */
    const char *(*parse_rating)(const char *text, wo_fraction *rating);
    /* Do published monsters have this rating? A mean or a sum seldom is such a number. */
    bool (*is_usual_rating)(wo_fraction rating);
    /* Rewrites one from the way that some book prints it, in place and no longer; or NULL. */
    void (*shorten_rating)(char *text);

    /* A list of words that a unit may have; its key is NULL if there is none. */
    wo_wanted_column list;
    const char *const *list_words; /* at most 32; ends with NULL */

    /* For an order of battle, whose rows are forces. A roster leaves these out. */
    wo_wanted_column name, count;
    wo_wanted_column more[WO_MORE_COLUMNS]; /* the first may stand in for the rating */
} wo_columns;

static inline bool wo_is_order_of_battle(const wo_columns *columns) {
    return columns->name.key != NULL;
}

#endif
