/* What armies have in common under every rule set: a name, a `scale`, and units with counts. */
#ifndef WO_INPUT_ARMIES_H
#define WO_INPUT_ARMIES_H

#include "input/values.h"

typedef struct {
    const char *name; /* of the army */
    wo_fraction scale;
    size_t unit_count;
    const char **unit_names;
    int64_t *counts; /* with `scale` applied */
    void *details;   /* for each unit, what its rule set knows of it */
    bool bare;       /* a number stands for the whole army, as its one unit */
} wo_roster;

/* How a rule set reads its own keys of a unit. */
typedef struct {
    const char *bare_key; /* the key that gives an army as one number */
    size_t detail_size;
    void (*read_detail)(wo_fields *unit, void *detail);
} wo_unit_format;

/* Opens `armies`, which must name exactly two. `names` is their parent, and must outlive them. */
bool wo_open_armies(wo_fields *top, wo_names *names, wo_fields armies[WO_ARMIES]);

/* Reads `scale`, and `units` or `roster`. With the format's bare key instead, the roster has one
 * unit whose count and detail are left to the caller, and that key's value is returned. */
const wo_node *wo_read_roster(wo_fields *army, const wo_unit_format *format, wo_roster *roster);

/* After closing the army: refuses one that gave no troops in any form. */
bool wo_require_roster(const wo_fields *army, const wo_unit_format *format,
                       const wo_roster *roster);

/* A count of troops, with the army's `scale` applied. */
int64_t wo_read_count(const wo_fields *fields, const char *key, const wo_node *node,
                      wo_fraction scale);

/* A unit's own value for the key, or else the bestiary's, or NULL. */
const wo_node *wo_unit_field(wo_fields *unit, const char *key, bool required);

static inline int64_t wo_total_troops(const int64_t *counts, size_t unit_count) {
    int64_t troops = 0;
    for (size_t unit = 0; unit < unit_count; unit++) {
        troops += counts[unit];
    }
    return troops;
}

/* The sum of count x weight. */
static inline wo_u128 wo_weigh_troops(const int64_t *counts, const int64_t *weights,
                                      size_t unit_count) {
    wo_u128 sum = 0;
    for (size_t unit = 0; unit < unit_count; unit++) {
        sum += (wo_u128)(uint64_t)counts[unit] * (uint64_t)weights[unit];
    }
    return sum;
}

#endif
