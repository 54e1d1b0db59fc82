/* A loaded scenario: its PATHs, variants and events, and the contests that are planned from it. */
#ifndef WO_SCENARIO_SCENARIO_H
#define WO_SCENARIO_SCENARIO_H

#include "engine/contest.h"
#include "input/input.h"
#include "input/keys.h"

/* ---- Route ----
 *
 * What a PATH, such as Horde.units.Grunts.count, leads to in a scenario that need not be valid. */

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

static inline const wo_route_step *wo_route_end(const wo_route *route) {
    return &route->steps[route->count - 1];
}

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

/* The same without opening any file: a name in a roster or a shared file is taken to be there. */
bool wo_route_guess(const wo_router *router, const char *path, wo_route *route);

/* For setting `value` at the route's end: a number for a whole unit is its count, so this adds
 * that step. */
void wo_route_aim(wo_route *route, const wo_node *value);

/* The tree with `value` at the route's end, and each short form on the way written out. The
 * router's root stays as it was. Keys that are not there yet are made: only the reader knows
 * whether they may be, so a misspelt PATH is reported then. */
const wo_node *wo_route_put(const wo_router *router, const wo_route *route, const wo_node *value);

/* The PATH in full, in its plain spelling. Equal for two PATHs that lead to the same place. */
const char *wo_route_text(wo_arena *arena, const wo_route *route);

/* The PATH of its first `count` steps. */
const char *wo_route_start(wo_arena *arena, const wo_route *route, size_t count);

/* The PATH without "armies.", for a message. */
const char *wo_route_short_text(wo_arena *arena, const wo_route *route);

/* ---- Changes ----
 *
 * What a value means after a PATH. A plain one replaces what stood there. A nested one, on a map
 * with fixed keys, changes the keys that it names. An operation starts from the value in force. */

/* Returns the changed tree, and leaves the router's root as it was. */
const wo_node *wo_change_at(const wo_router *router, const char *path, const wo_node *value);

/* The same for a value that is still text. `files` is as in a wo_router. */
const wo_node *wo_change_apply(wo_arena *arena, wo_files *files, const wo_node *root,
                               wo_change wanted, wo_error *error);

bool wo_is_nested(const wo_key *key, const wo_node *value);

/* Warns of each plain value, given by PATH to an army's key, that a battle or a round replaces. */
void wo_warn_of_overruled_changes(const wo_fields *top);

typedef enum { WO_ADD, WO_SUBTRACT, WO_TIMES, WO_REMOVE } wo_verb;

typedef struct {
    wo_verb verb;
    const char *operand;    /* what follows the verb, within the text of `written` */
    const wo_node *written; /* such as "add 200" */
} wo_operation;

/* Whether this value of the key is an operation. `key` may be NULL. */
bool wo_operation_parse(wo_arena *arena, const wo_key *key, const wo_node *value,
                        wo_operation *operation);

/* The new value for the route's end. `old` is NULL for the key's default. */
const wo_node *wo_operate(const wo_router *router, const wo_route *route, wo_operation operation,
                          const wo_node *old);

/* The list that a text such as "Dwarves come, Engines burnt" stands for. A name that is `known` may
 * have commas in it, and needs none after it. */
const wo_node *wo_split_names(wo_arena *arena, const char *text, wo_place place,
                              const wo_index *known);

/* The keys of a map, which may be NULL. */
wo_index wo_names_in(wo_arena *arena, const wo_node *map);

/* ---- Events ---- */

typedef struct {
    const char *names[WO_MAX_EVENTS];
    const wo_entry *entries;
    int count;
    uint32_t happened; /* a bit for each */
} wo_events;

bool wo_read_events(const wo_fields *top, wo_events *events);

/* The event's number among the `events` map; or else -1, with a refusal. */
int wo_find_event(const wo_node *events, const wo_node *name, wo_error *error);

/* The change that makes exactly these events have happened. */
wo_change wo_happened_change(wo_arena *arena, const wo_events *events, uint32_t happened);

/* The router's root with the changes of the events that happened, and without `happened`. */
const wo_node *wo_events_apply(wo_router router, const wo_events *events);

/* Refuses two events that give one PATH different plain values, and warns where one that has
 * happened replaces a value that was given by PATH. */
bool wo_check_events(wo_router router, const wo_events *events, wo_warnings *warnings);

/* Says in a mistake which event it belongs to. Returns false. */
bool wo_blame_event(const char *name, wo_error *error);

/* The same for a mistake that was found once the events had been applied. */
void wo_blame_events(const wo_events *events, wo_error *error);

/* ---- Rule sets ----
 *
 * The list of rule sets, and the keys that a scenario has under any of them. */

/* A rule set, and the row for the whole of one of its scenarios. */
typedef struct {
    const wo_rule_set *rules;
    wo_key top;
} wo_rule_set_entry;

/* The rule sets in order; NULL past the last. */
const wo_rule_set_entry *wo_rule_set_at(size_t index);

/* The one that a scenario's `rules` names, or else the first. */
const wo_rule_set_entry *wo_rule_set_of(const wo_node *root);

extern const char *const wo_rule_set_names[];

/* These go before and after a rule set's own keys. The first and the last fill in the struct. */
extern const wo_key wo_first_keys[], wo_variant_keys[], wo_last_keys[];

typedef struct {
    const char *title, *encoding;
    int hidden_rows;
} wo_shared_values;

/* ---- Scenario ----
 *
 * A loaded scenario, and the contests that can be planned from it and from its variants. */

struct wo_scenario {
    wo_arena arena;
    const char *name, *text;
    bool from_disk;
    const wo_node *written;       /* as the text has it */
    const wo_node *root;          /* with every change made so far */
    const char *variant;          /* the one in use, or NULL */
    const wo_error *game_mistake; /* why a saved game cannot be asked about, or NULL */
    const wo_node *own_files;     /* those inside a saved game, by name, which no others replace */
    wo_files files;
    wo_lines sets;
};

/* As wo_scenario_load_text and wo_scenario_load_file, but a saved game stays as it is written. */
wo_scenario *wo_scenario_of_text(const char *name, const char *text, size_t size, wo_error *error);
wo_scenario *wo_scenario_of_file(const char *path, wo_error *error);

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
    wo_events events;
    const wo_node *root; /* the tree that was read: the events that happened are worked into it */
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

/* Finds the mistakes in events that have not happened. `planned` is of the scenario as it is. */
bool wo_try_each_event(wo_scenario *scenario, const wo_planned *planned, wo_error *error);

void wo_planned_free(wo_planned *planned);

/* ---- Variants ----
 *
 * A scenario's `variants`, each a name and some changes; and what it says to `expect`. */

/* The name of the scenario without any variant. */
#define WO_AS_WRITTEN "as written"

/* Opens `variants`, and refuses any that is not a map of changes. */
wo_items wo_open_variants(const wo_fields *top);

/* `root` with the changes of one entry of its `variants`. */
const wo_node *wo_variant_apply(wo_arena *arena, wo_files *files, const wo_node *root,
                                const wo_entry *variant, wo_error *error);

/* In what release 0.2.0 stored, a nested value replaced all that stood at its PATH. This rewrites
 * such a change, its key the PATH, so that it still does. */
wo_entry wo_as_replacement(const wo_router *router, wo_entry change);

/* The router's root with each change of each variant rewritten so. */
const wo_node *wo_upgrade_variants(wo_router router);

/* Says in a mistake which variant it belongs to. Returns false. */
bool wo_blame_variant(const char *name, wo_error *error);

/* ---- Spreadsheets, for the page ---- */

/* A file's name, and the key that it stands under. `army` and `force` may be NULL. */
typedef struct {
    const char *name, *key, *army, *force;
} wo_sheet_use;

/* As wo_roster_json, for any key that takes a spreadsheet. */
char *wo_rows_json(wo_scenario *scenario, wo_sheet_use use, const char *text, size_t size,
                   wo_error *error);

/* The titles of the sheets that could be meant, as a JSON list; an empty one for any other file. */
char *wo_sheet_choices_json(wo_scenario *scenario, wo_sheet_use use, wo_error *error);

/* The sheet's "title", and a "text" that reads as the same roster, with tabs between its cells. */
char *wo_workbook_json(wo_scenario *scenario, wo_sheet_use use, wo_error *error);

#endif
