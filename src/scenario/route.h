/* What a PATH, such as Horde.units.Grunts.count, leads to in a scenario that need not be valid. */
#ifndef WO_SCENARIO_ROUTE_H
#define WO_SCENARIO_ROUTE_H

#include "input/keys.h"
#include "input/path.h"
#include "input/sheet_files.h"

typedef struct {
    const char *name;      /* a key or word in its plain spelling, a name, or an item's number */
    size_t number;         /* of an item in a list, from 1; else 0 */
    const wo_key *key;     /* its row; NULL from an unknown key on */
    const wo_node *within; /* the step before in its long form; NULL unless a map or a list */
    const wo_node *file;   /* the name of the shared file or roster that `within` came from */
    const wo_entry *entry; /* in `within`; NULL if it is not there */
    const wo_node *node;   /* the value, which may be WO_NODE_NULL; NULL if it is not there */
} wo_route_step;

typedef struct {
    wo_route_step steps[WO_MAX_DEPTH + 1]; /* from the top, with `armies` put back */
    size_t count;
} wo_route;

typedef struct {
    wo_arena *arena;
    wo_files *files; /* NULL to refuse a PATH into a roster or a shared file */
    const wo_node *root;
    wo_place place; /* where the PATH was written */
    wo_error *error;
} wo_router;

/* Fails only for an empty key, too many keys, an item past the end of a list or a file that cannot
 * be read. Where dots could be in a name or between keys, takes the reading that fits best. */
bool wo_route_find(const wo_router *router, const char *path, wo_route *route);

/* For setting `value` at the route's end: a number for a whole unit is its count, so this adds
 * that step. */
void wo_route_aim(wo_route *route, const wo_node *value);

/* The tree with `value` at the route's end, and each short form on the way written out. The
 * router's root stays as it was. Keys that are not there yet are made: only the reader knows
 * whether they may be, so a misspelt PATH is reported then. */
const wo_node *wo_route_put(const wo_router *router, const wo_route *route, const wo_node *value);

/* The PATH in full, in its plain spelling. Equal for two PATHs that lead to the same place. */
const char *wo_route_text(wo_arena *arena, const wo_route *route);

/* Returns the changed tree, and leaves `root` as it was. `files` is as in a wo_router. */
const wo_node *wo_change_apply(wo_arena *arena, wo_files *files, const wo_node *root,
                               wo_change wanted, wo_error *error);

#endif
