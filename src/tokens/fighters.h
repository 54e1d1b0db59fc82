/* The duel sheets as tables, in the form that the vector kernel needs. */
#ifndef WO_TOKENS_FIGHTERS_H
#define WO_TOKENS_FIGHTERS_H

#include "base/lane_limits.h"
#include "tokens/scenario.h"

/* A number for each fighter, for lanes_lookup. */
typedef int16_t wo_by_fighter[WO_LOOKUP_SIZE];

/* Everybody who may be in a duel, in listed order. The tables repeat their duel sheets in the form
 * that the vector kernel needs. */
typedef struct {
    int count;
    int characters[WO_ALL_CHARACTERS];
    int challenger_count;
    int challengers[WO_ALL_CHARACTERS]; /* their numbers as fighters */
    int most_dice_kinds;
    wo_by_fighter target, ward; /* whom he challenges and defends, as a fighter, or WO_NOBODY */
    wo_by_fighter ac, initiative, ranged, withdraw_at, attacks, to_hit[WO_MAX_ATTACKS], threat,
        multiplier;
    wo_by_fighter dice, bonus, ways, threshold;
    wo_by_fighter first_die[WO_MOST_DICE_KINDS], sides[WO_MOST_DICE_KINDS];
} wo_fighters;

struct wo_token_forces;

/* Fills in `forces->fighters`, last of all. False if there is no memory. */
bool wo_tabulate_fighters(struct wo_token_forces *forces, wo_arena *arena);

#endif
