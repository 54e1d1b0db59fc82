/* A position in a battle or a war, as a scenario that starts from there. */
#ifndef WO_GAME_STATE_TREE_H
#define WO_GAME_STATE_TREE_H

#include "engine/stepping.h"
#include "scenario/scenario.h"

/* Each returns the router's root, changed, or NULL after a mistake. */

/* With the position's keys and counts. It must be a position of the contest that the root plans. */
const wo_node *wo_tree_at(wo_router router, const wo_position *position);

/* With each unit's `after` as its count. They are all the units of one army or force, in order. */
const wo_node *wo_tree_with_counts(wo_router router, const wo_unit_state *units, size_t count);

/* With `value` at a PATH; a NULL value takes out whatever is there. */
const wo_node *wo_tree_with(wo_router router, const char *path, const wo_node *value);

/* What stands at a PATH, or NULL. */
const wo_node *wo_tree_value(wo_router router, const char *path);

/* The `units` of an army or a force, from its roster if it has one; NULL if it has neither. */
const wo_node *wo_tree_units(wo_router router, const wo_unit_state *first);

/* How many of the position's units, from `first` on, belong to the same army or force. */
size_t wo_count_fellow_units(const wo_position *position, size_t first);

#endif
