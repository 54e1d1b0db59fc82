/* A loaded scenario, and the contests that can be planned from it and from its variants. */
#ifndef WO_SCENARIO_SCENARIO_H
#define WO_SCENARIO_SCENARIO_H

#include "scenario/route.h"
#include "scenario/rule_sets.h"

struct wo_scenario {
    wo_arena arena;
    const char *name, *text;
    bool from_disk;
    const wo_node *written;       /* as the text has it */
    const wo_node *root;          /* with every change made so far */
    const char *variant;          /* the one in use, or NULL */
    const wo_error *game_mistake; /* why a saved game cannot be asked about, or NULL */
    wo_files files;
    wo_lines sets;
};

/* A contest, and the memory that it lives in. Starts as {0}. */
typedef struct wo_planned {
    /* Set beforehand, if wanted. */
    bool lists_settings; /* to get `settings` and `warnings` */

    /* A plan of the same scenario that will outlive this one. Units that no change has touched are
     * taken from it instead of being read again. */
    const struct wo_planned *earlier;

    wo_arena arena;
    wo_contest contest;
    const wo_rule_set *rules;
    const char *title;   /* NULL if there is none */
    const char *edition; /* NULL if the rule set has none */
    size_t unit_count;   /* of both armies */
    wo_settings settings;
    wo_warnings warnings;
    const wo_units_read *units;
} wo_planned;

/* Checks and plans the scenario with some changes, or none. The scenario stays as it is, and
 * several threads may plan it at once. Free `planned` even after a failure. */
bool wo_plan_scenario(wo_scenario *scenario, const wo_change *changes, size_t change_count,
                      wo_planned *planned, wo_error *error);

/* The same for another tree, with the scenario's files. The tree must outlive the plan. */
bool wo_plan_root(wo_scenario *scenario, const wo_node *root, wo_planned *planned, wo_error *error);

void wo_planned_free(wo_planned *planned);

#endif
