/* The small changes that `sensitivity` tries: a scenario's settings, and the players' choices. */
#ifndef WO_QUESTIONS_VARIATIONS_H
#define WO_QUESTIONS_VARIATIONS_H

#include "scenario/scenario.h"

typedef struct {
    wo_change change;
    const char *from, *to;
    const char *description; /* "Mira: attack bonus +1" */
    bool choosable;          /* a player can choose it, or a designer build it */
    const char *character;   /* whose it is, or NULL */
    bool is_absence;         /* of that character */

    /* A key of one battle of a war, or of one of a side's forces, may have its like in others. */
    wo_name_kind part;    /* WO_NAMES_BATTLE, WO_NAMES_FORCE or WO_NAMES_NOTHING */
    const char *likeness; /* equal for the same change in each of them, or NULL */
} wo_variation;

typedef struct {
    wo_variation *items;
    size_t count;
} wo_variations;

/* Some may make the scenario invalid. They live in the plan's arena, which is marked as failed if
 * memory runs out. The plan must list its settings. */
wo_variations wo_list_variations(wo_scenario *scenario, wo_planned *planned);

#endif
