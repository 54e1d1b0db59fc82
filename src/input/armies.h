/* What armies have in common under every rule set: a name, a `scale`, and units with counts. */
#ifndef WO_INPUT_ARMIES_H
#define WO_INPUT_ARMIES_H

#include "input/fields.h"

typedef struct {
    const char *name; /* of the army */
    wo_fraction scale;
    size_t unit_count;
    const char **unit_names;
    int64_t *counts; /* with `scale` applied; unless `bare`, other plans may share them */
    void *details;   /* for each unit, what its rule set knows of it */
    bool bare;       /* a number stands for the whole army, as its one unit */
} wo_roster;

/* Parts for a rule set's tables. wo_read_roster reads them all, so they need no WO_AT. */
extern const wo_key wo_count_keys[];  /* `count`, for a unit */
extern const wo_key wo_roster_keys[]; /* `roster`, beside `units` */
extern const wo_key wo_scale_keys[];  /* `scale` */

/* The start of a row for `armies` or for `units`. WO_EACH follows. */
#define WO_ARMIES_KEY                                                                              \
    "armies", "Armies", WO_KEY_NAMED, .required = true, .least = WO_ARMIES, .most = WO_ARMIES,     \
                                      .limit = WO_MAX_UNITS, .defines = WO_NAMES_ARMY,             \
                                      .show = WO_COMMON, .help = "The two sides, each by name."
#define WO_UNITS_KEY                                                                               \
    "units", "Units", WO_KEY_NAMED, .limit = WO_MAX_UNITS, .defines = WO_NAMES_UNIT,               \
                                    .one_of = "troops", .show = WO_COMMON,                         \
                                    .help = "Each kind of troop by name, and how many there are."

/* How a rule set reads its own keys of a unit. */
typedef struct {
    const char *bare_key; /* the key that gives an army as one number */
    size_t detail_size;

    /* What it makes of a unit may depend on nothing but the unit and the bestiary, since a later
     * reading reuses it. */
    void (*read_detail)(const wo_fields *unit, void *detail);
} wo_unit_format;

/* Opens `armies`, which must name exactly two. `names` is their parent, and must outlive them. */
bool wo_open_armies(const wo_fields *top, wo_items *names, wo_fields armies[WO_ARMIES]);

/* Reads `units` or `roster`, with the `scale` of the army that `troops` is or is in. With the
 * format's bare key instead, the roster has one unit whose count and detail are left to the caller.
 * Refuses a map that gives no troops in any form. */
bool wo_read_roster(const wo_fields *troops, const wo_unit_format *format, wo_roster *roster);

/* A count of troops that was read at `fields`, with an army's `scale` applied. */
int64_t wo_scale_count(const wo_fields *fields, const char *name, int64_t count, wo_fraction scale);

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
