/* Going through a scenario beside the tables of its keys, to change what is found. */
#ifndef WO_EDIT_WALK_H
#define WO_EDIT_WALK_H

#include "scenario/route.h"

typedef struct wo_walk {
    wo_router router; /* its `root` is the scenario */
    void *context;

    /* Each may be NULL, and returns what it is given or what is to stand in its place. */

    /* Called for each value, after those inside it. NULL removes it. */
    const wo_node *(*value)(const struct wo_walk *walk, const wo_key *key, const wo_node *node);

    /* Called for each name that is a key of a map. `key` says what it `defines` or `refers` to. */
    const char *(*name)(const struct wo_walk *walk, const wo_key *key, const char *name);

    const char *army; /* that the walk is in, or NULL */
} wo_walk;

/* The scenario with the changes, sharing all that is unchanged. Without memory the arena fails. */
const wo_node *wo_walk_scenario(wo_walk *walk);

/* Where one of a variant's PATHs leads. False if it leads nowhere, which is no error. */
bool wo_walk_route(const wo_walk *walk, const char *path, wo_route *route);

/* Whether this value of the key is the name of a roster, a bestiary or a shared file. */
bool wo_names_a_file(const wo_key *key, const wo_node *node);

/* A copy of a text node, in the same place, that says something else. */
const wo_node *wo_node_reworded(wo_arena *arena, const wo_node *node, const char *text);

#endif
