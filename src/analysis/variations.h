/* The small changes that `sensitivity` tries: a scenario's settings, and the players' choices. */
#ifndef WO_ANALYSIS_VARIATIONS_H
#define WO_ANALYSIS_VARIATIONS_H

#include "scenario/scenario.h"

typedef struct {
    wo_change change;
    const char *from, *to;
    const char *description; /* "Mira: attack bonus +1" */
    bool choosable;          /* a player can choose it, or a designer build it */
    const char *character;   /* whose it is, or NULL */
    bool is_absence;         /* of that character */
    const char *in_battle;   /* for a key of one battle of a war, the rest of its PATH; or NULL */
} wo_variation;

typedef struct {
    wo_variation *items;
    size_t count;
} wo_variations;

/* Some may make the scenario invalid. They live in the plan's arena, which is marked as failed if
 * memory runs out. The plan must list its settings. */
wo_variations wo_list_variations(wo_scenario *scenario, wo_planned *planned);

#endif
