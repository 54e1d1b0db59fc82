/* What a rule set gives to the list in scenario/rule_sets.c. */
#ifndef WO_ENGINE_RULE_SET_H
#define WO_ENGINE_RULE_SET_H

#include "engine/choices.h"
#include "engine/contest.h"
#include "input/fields.h"

typedef struct {
    const char *name;          /* the value of `rules:` */
    const char *starter;       /* a commented scenario */
    const char *small_starter; /* the least that is worth running */
    const wo_columns *columns; /* those that it takes from spreadsheets */

    /* Reads the rule set's own keys from the top of a scenario, and plans the contest. */
    bool (*read)(wo_fields *top, wo_contest *contest);

    /* Lists what an army's players can choose. */
    void (*list_choices)(wo_fields *top, int army, wo_choices *choices);
} wo_rule_set;

#endif
