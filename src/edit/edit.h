/* The inside of the editor (warodds/edit.h), which changes a scenario's text and keeps its comments
 * and layout. */
#ifndef WO_EDIT_EDIT_H
#define WO_EDIT_EDIT_H

#include "scenario/scenario.h"

/* ---- Bringing a scenario's text into line with a changed tree (rewrite.c) ----
 *
 * A changed tree shares its untouched nodes with the tree that was read, and a copied node keeps
 * its place in the text. So whatever is the same is copied byte for byte, and only what is new is
 * spelt out. The comments of what is gone are kept, on lines of their own. */

/* `written` is the tree that was read from `text`. Returns a string for wo_string_free that reads
 * as `changed`, or fails. */
char *wo_rewrite(const char *text, const wo_node *written, const wo_node *changed, wo_error *error);

/* Whether two trees say the same. */
bool wo_same_tree(const wo_node *a, const wo_node *b);

/* ---- Walking a scenario beside the tables of its keys, to change what is found (walk.c) ---- */

/* The army and the force that something is in. Either may be NULL. */
typedef struct {
    const char *army, *force;
} wo_scope;

typedef struct wo_walk {
    wo_router router; /* its `root` is the scenario */
    void *context;

    /* Each may be NULL, and returns what it is given or what is to stand in its place. */

    /* Called for each value, after those inside it. NULL removes it. */
    const wo_node *(*value)(const struct wo_walk *walk, const wo_key *key, const wo_node *node);

    /* Called for each name that is a key of a map. `key` says what it `defines` or `refers` to. */
    const char *(*name)(const struct wo_walk *walk, const wo_key *key, const char *name);

    wo_scope scope; /* that the walk is in */
    bool in_change; /* whether it is in the value of a variant's or an event's change */
} wo_walk;

/* The scenario with the changes, sharing all that is unchanged. Without memory the arena fails. */
const wo_node *wo_walk_scenario(wo_walk *walk);

/* Where one of a variant's PATHs leads. False if it leads nowhere, which is no error. */
bool wo_walk_route(const wo_walk *walk, const char *path, wo_route *route);

/* The row that says what a step's name is the name of, or NULL. */
const wo_key *wo_naming_key(const wo_route *route, size_t index);

/* The army and the force that the first `count` steps lead into. */
wo_scope wo_scope_along(const wo_route *route, size_t count);

/* Whether this value of the key is the name of a roster, a bestiary or a shared file. */
bool wo_names_a_file(const wo_key *key, const wo_node *node);

/* A copy of a text node, in the same place, that says something else. */
const wo_node *wo_node_reworded(wo_arena *arena, const wo_node *node, const char *text);

/* ---- Keeping the names in a scenario in step with what they name (references.c) ---- */

typedef struct {
    wo_name_kind kind;
    wo_scope scope;
    const char *from, *to;
} wo_renaming;

/* Each returns the router's root, changed. */

/* Changes all that refers to the name, variants and events included, but not the name itself. */
const wo_node *wo_follow_renaming(const wo_router *router, wo_renaming renaming);

/* Takes out whatever names a character who is in `before` and is now gone. */
const wo_node *wo_forget_removed_characters(const wo_router *router, const wo_node *before);

/* Puts `folder` in front of each file name that is not absolute. */
const wo_node *wo_move_file_names(const wo_router *router, const char *folder);

bool wo_has_character(const wo_router *router, const char *name);

/* ---- Edits that the rest of the library makes (edit.c) ---- */

/* The router's root, with the short forms that PATHs wrote out made short again. */
const wo_node *wo_with_short_forms(wo_router router);

/* The scenario's text, rewritten to read as `root`, which was made from its tree by PATHs. */
char *wo_text_of_root(const wo_scenario *scenario, const wo_node *root, wo_error *error);

#endif
