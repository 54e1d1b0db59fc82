/* A loaded scenario, and the contests that can be planned from it and from its variants. */
#ifndef WO_SCENARIO_SCENARIO_H
#define WO_SCENARIO_SCENARIO_H

#include "engine/contest.h"
#include "input/path.h"

struct wo_scenario {
    wo_arena arena;
    const char *name, *text;
    bool from_disk;
    const wo_node *root; /* with every change made so far */
    wo_files files;
    wo_lines sets;
};

/* A contest, and the memory that it lives in. Starts as {0}. */
typedef struct {
    wo_arena arena;
    wo_contest contest;
    const wo_rule_set *rules;
    const char *title;   /* NULL if there is none */
    size_t unit_count;   /* of both armies */
    bool lists_settings; /* set this beforehand to get `settings` */
    wo_settings settings;
} wo_planned;

/* Checks and plans the scenario with some changes, or none. The scenario stays as it is. Free
 * `planned` even after a failure. */
bool wo_plan_scenario(wo_scenario *scenario, const wo_change *changes, size_t change_count,
                      wo_planned *planned, wo_error *error);

void wo_planned_free(wo_planned *planned);

#endif
