/* The part of an army that may change from round to round, and from battle to battle in a war. */
#ifndef WO_RULES_TOKENS_READ_STANCE_H
#define WO_RULES_TOKENS_READ_STANCE_H

#include "input/input.h"

enum { WO_MOST_TOKENS = 10 };

typedef enum { WO_COWARDLY, WO_FEARLESS, WO_FORTIFIED, WO_CANNOT_RETREAT, WO_TRAITS } wo_trait;

extern const char *const wo_trait_names[];
extern const char *const wo_terrain_names[];

typedef struct wo_stance {
    int terrain; /* its advantage, which is also the foe's penalty: 0 to 3 */
    wo_modifiers plan;
    uint64_t traits;               /* a bit for each wo_trait */
    int retreat_at, retreat_after; /* 0: never */

    /* The first stance of a battle lists the later ones, whole and in order. */
    const struct wo_stance *changes;
    int change_count;
    int from_round; /* of a later one */
} wo_stance;

/* The stance that is in force in a round. */
const wo_stance *wo_stance_at(const wo_stance *stance, int round);

/* The first round that is still to be fought, and the last that can be: a parting roll. */
typedef struct {
    int first, last;
} wo_rounds;

void wo_read_stance(const wo_fields *army, wo_rounds rounds, wo_stance *stance);

#endif
