#include "scenario/scenario.h"

#include <string.h>

#include "base/base.h"
#include "input/input.h"

/* A dot may stand between keys or inside a name, so a PATH has several readings. Each step of a
 * reading has a cost, and the cheapest reading is taken. So `units.Orc.cuont` is a slip for an
 * unknown unit's count, but `units.St. Elise` is a new unit, even beside one called St. */
enum {
    NEW_NAME = 4,
    NEARLY_A_KEY = 4,
    UNKNOWN_KEY = 6,
    NEW_DOTTED_NAME = 9,
    KEY_AFTER_SPACE = 20,
    LONGER_ARMY_NAME = 20, /* Horde.Gor.hp is a slip, not a third army */
    HOPELESS = 1000,
    MOST_DOTS = 2 * WO_MAX_DEPTH,
    MOST_STEPS_TRIED = 2000, /* a PATH with no reading could otherwise take for ever */
};

typedef struct {
    const wo_router *router;
    const wo_node *armies;
    wo_route trial;
    wo_route *best;
    int best_cost, steps_tried;
    const char *bad_item; /* of the first reading that went past the end of a list */
    size_t bad_list_length;
    bool ignores_files;
} search;

/* The start of a PATH, and what follows its dot: NULL at the end. */
typedef struct {
    const char *name, *rest;
} split;

static split split_at(const search *s, const char *path, size_t length) {
    const wo_node *name = wo_node_text(s->router->arena, path, length, WO_NOWHERE);
    return (split){name ? name->text : "", path[length] ? path + length + 1 : NULL};
}

static split first_split(const search *s, const char *path) {
    return split_at(s, path, strcspn(path, "."));
}

/* The split that takes in one more dot. */
static split longer_split(const search *s, const char *path, split shorter) {
    return split_at(s, path, (size_t)(shorter.rest - path) + strcspn(shorter.rest, "."));
}

static void go_inside(search *s, const wo_route_step *from, const char *path, int cost);

static void take(search *s, wo_route_step step, const char *rest, int cost) {
    if (cost >= s->best_cost || !*step.name || s->trial.count == WO_MAX_DEPTH ||
        s->steps_tried++ > MOST_STEPS_TRIED) {
        return;
    }
    step.node = step.entry ? step.entry->value : NULL;
    s->trial.steps[s->trial.count++] = step;
    if (rest) {
        go_inside(s, &s->trial.steps[s->trial.count - 1], rest, cost);
    } else {
        *s->best = s->trial;
        s->best_cost = cost;
    }
    s->trial.count--;
}

/* Each way to end a name that is among `names`; then, if `may_be_new`, each way to end another. */
static void try_names(search *s, wo_route_step step, const wo_node *names, bool may_be_new,
                      const char *path, int cost) {
    int dotted = NEW_DOTTED_NAME;
    for (split at = first_split(s, path); cost < s->best_cost; at = longer_split(s, path, at)) {
        const wo_entry *known = wo_node_find(names, at.name);
        step.name = known ? known->key->text : at.name;
        step.entry = names == step.within ? known : wo_node_find(step.within, at.name);
        if (known || (may_be_new && !strstr(at.name, ".."))) {
            int extra = strchr(at.name, '.') ? dotted : NEW_NAME;
            take(s, step, at.rest, known ? cost : cost + extra);
        }
        dotted = known && names == s->armies ? LONGER_ARMY_NAME : dotted;
        if (!at.rest) {
            break;
        }
    }
}

static void try_item(search *s, wo_route_step step, const wo_key *list, const char *path,
                     int cost) {
    split at = first_split(s, path);
    size_t count = step.within ? step.within->count : 0;
    int64_t number = 0;
    if (wo_parse_whole(at.name, &number) && list && list->type == WO_KEY_LIST && count <= 1) {
        number = 1; /* a list of one needs no number */
        at.rest = path;
    }
    if (number < 1 || number > (int64_t)WO_MAX(count, 1)) {
        s->bad_list_length = s->bad_item ? s->bad_list_length : WO_MAX(count, 1);
        s->bad_item = s->bad_item ? s->bad_item : at.name;
        return;
    }
    step.number = (size_t)number;
    step.name = wo_arena_printf(s->router->arena, "%zu", step.number);
    step.entry = count ? &step.within->entries[number - 1] : NULL;
    take(s, step, at.rest, cost);
}

static void try_unknown(search *s, wo_route_step step, const wo_key *keys, const char *path,
                        int cost) {
    split at = first_split(s, path);
    wo_nearest nearest = {.typed = at.name};
    const wo_key *key;
    for (size_t i = 0; (key = wo_key_at(keys, i)); i++) {
        wo_nearest_offer(&nearest, key->name ? key->name : "");
    }
    int extra = nearest.word ? NEARLY_A_KEY : UNKNOWN_KEY;
    step.key = NULL;
    step.name = at.name;
    step.entry = wo_node_find(step.within, at.name);
    take(s, step, at.rest, cost + (*path == ' ' ? KEY_AFTER_SPACE : extra));
}

static void try_key(search *s, wo_route_step step, const wo_key *keys, const char *path, int cost) {
    split at = first_split(s, path);
    if ((step.key = wo_key_find(keys, at.name))) {
        step.name = step.key->name;
        step.entry = wo_node_find(step.within, step.name);
        take(s, step, at.rest, cost);
    }
    bool is_known = step.key != NULL;
    if ((step.key = wo_key_for_army(keys))) {
        try_names(s, step, s->armies, false, path, cost);
    }
    if (!is_known && cost < s->best_cost) {
        try_unknown(s, step, keys, path, cost);
    }
}

static void try_word(search *s, wo_route_step step, const wo_key *key, const char *path, int cost) {
    split at = first_split(s, path);
    int word = wo_key_word(key, at.name);
    step.name = word < 0 ? at.name : key->words[word];
    for (size_t i = 0; step.within && i < step.within->count && word >= 0; i++) {
        if (wo_key_word(key, step.within->entries[i].key->text) == word) {
            step.entry = &step.within->entries[i];
        }
    }
    take(s, step, at.rest, word < 0 ? cost + UNKNOWN_KEY : cost);
}

/* A name that is itself a PATH or a measure takes all the dots that are left. */
static void try_whole_name(search *s, wo_route_step step, const char *path, int cost) {
    step.name = split_at(s, path, strlen(path)).name;
    step.entry = wo_node_find(step.within, step.name);
    step.name = step.entry ? step.entry->key->text : step.name;
    take(s, step, NULL, cost);
}

/* ---- What is inside a step ---- */

/* The steps so far are `armies`, an army, perhaps `forces` and a force, and the key of the rows. */
static const wo_node *rows_of_sheet(const search *s, const wo_key *key, const wo_node *name) {
    const wo_router *r = s->router;
    const wo_columns *columns =
        key->columns ? key->columns : wo_rule_set_of(r->root)->rules->columns;
    wo_sheet_context sheets = {r->files, r->root, columns, r->arena, r->error};
    const wo_route_step *steps = s->trial.steps;
    return wo_files_units(&sheets, name, steps[1].name, s->trial.count > 3 ? steps[3].name : NULL)
        .units;
}

/* The name of the file that holds the step's value, or NULL. */
static const wo_node *file_of(const wo_route_step *step) {
    if (step->key && step->key->defines == WO_NAMES_UNIT &&
        !wo_node_get(step->within, step->name)) {
        const wo_node *roster = wo_node_get(step->within, "roster");
        return roster && roster->kind == WO_NODE_TEXT ? roster : NULL;
    }
    bool is_name = step->key && (wo_key_names_file(step->key, step->node) ||
                                 wo_key_names_sheet(step->key, step->node));
    return is_name ? step->node : NULL;
}

static const wo_node *read_file(const search *s, const wo_route_step *step, const wo_node *name) {
    const wo_router *r = s->router;
    if (s->ignores_files) {
        return NULL;
    }
    if (!r->files) {
        wo_refuse(r->error, name->place, "this stands in %.200s, and has to be changed there",
                  name->text);
    }
    if (!wo_ok(r->error)) {
        return NULL;
    }
    return wo_key_names_file(step->key, name) ? wo_files_yaml(r->files, name, r->error).tree
                                              : rows_of_sheet(s, step->key, name);
}

static void go_inside(search *s, const wo_route_step *from, const char *path, int cost) {
    const wo_key *key = from->key;
    const wo_node *file = file_of(from);
    const wo_node *node =
        file ? read_file(s, from, file) : wo_key_long_form(key, from->node, s->router->arena);
    bool is_list = key ? wo_key_is_list(key) : node && node->kind == WO_NODE_LIST;
    wo_route_step step = {
        .key = key ? wo_key_each(key) : NULL,
        .within = node && node->kind == (is_list ? WO_NODE_LIST : WO_NODE_MAP) ? node : NULL,
        .file = file};
    if (is_list) {
        try_item(s, step, key, path, cost);
    } else if (key && (key->refers == WO_NAMES_PATH || key->refers == WO_NAMES_MEASURE)) {
        try_whole_name(s, step, path, cost);
    } else if (!key || key->type == WO_KEY_ANY || key->type == WO_KEY_NAMED) {
        try_names(s, step, step.within, true, path, cost);
    } else if (key->type == WO_KEY_WEIGHTS) {
        try_word(s, step, key, path, cost);
    } else {
        try_key(s, step, key->keys, path, cost);
    }
}

/* Tries the PATH as one that leaves out "armies.". */
static void try_army(search *s, const wo_key *top, const char *path) {
    const wo_node *root = s->router->root;
    const wo_key *armies = wo_key_find(top->keys, "armies");
    const wo_entry *entry = wo_node_find(root, "armies");
    if (s->armies && s->armies->kind == WO_NODE_MAP) {
        s->trial.steps[s->trial.count++] = (wo_route_step){
            .name = armies->name, .key = armies, .within = root, .entry = entry, .node = s->armies};
        try_names(s, (wo_route_step){.key = armies->each, .within = s->armies}, s->armies, false,
                  path, 0);
        s->trial.count--;
    }
}

static size_t count_dots(const char *path) {
    size_t dots = 0;
    for (; (path = strchr(path, '.')); path++) {
        dots++;
    }
    return dots;
}

static bool find(const wo_router *router, const char *path, bool ignores_files, wo_route *route) {
    const wo_entry *armies = wo_node_find(router->root, "armies");
    search s = {router, armies ? armies->value : NULL, .best = route, .best_cost = HOPELESS,
                .ignores_files = ignores_files};
    wo_route_step top = {.key = &wo_rule_set_of(router->root)->top, .node = router->root};
    route->count = 0;
    if (count_dots(path) <= MOST_DOTS) {
        bool is_written = wo_node_find(router->root, first_split(&s, path).name) != NULL;
        if (!is_written) {
            try_army(&s, top.key, path);
        }
        go_inside(&s, &top, path, 0);
        if (is_written) {
            try_army(&s, top.key, path);
        }
    }
    if (router->arena->failed) {
        return wo_blame_memory(router->error);
    }
    if (s.bad_item && s.best_cost > 0) {
        wo_refuse(router->error, router->place,
                  "'%.80s' is not in a list whose items are numbered 1 to %zu", s.bad_item,
                  s.bad_list_length);
    } else if (route->count == 0 || (!wo_route_end(route)->key && strstr(path, ".."))) {
        wo_refuse(router->error, router->place,
                  "a PATH is at most %d keys, with one dot between each two", WO_MAX_DEPTH);
    }
    return wo_ok(router->error);
}

bool wo_route_find(const wo_router *router, const char *path, wo_route *route) {
    return find(router, path, false, route);
}

bool wo_route_guess(const wo_router *router, const char *path, wo_route *route) {
    return find(router, path, true, route);
}

/* The key that a bare number stands for at the route's end, as `count` for a unit; or NULL. */
static const wo_key *number_key(const wo_route *route) {
    const wo_key *key = wo_route_end(route)->key;
    const wo_key *meant = key && key->shorthand ? wo_key_find(key->keys, key->shorthand) : NULL;
    return meant && meant->type == WO_KEY_WHOLE ? meant : NULL;
}

void wo_route_aim(wo_route *route, const wo_node *value) {
    const wo_node *map = wo_route_end(route)->node;
    const wo_key *key = number_key(route);
    if (key && value->kind == WO_NODE_TEXT && map && map->kind == WO_NODE_MAP) {
        const wo_entry *entry = wo_node_find(map, key->name);
        route->steps[route->count++] = (wo_route_step){.name = key->name,
                                                       .key = key,
                                                       .within = map,
                                                       .entry = entry,
                                                       .node = entry ? entry->value : NULL};
    }
}

const char *wo_route_start(wo_arena *arena, const wo_route *route, size_t count) {
    const char *path = route->steps[0].name;
    for (size_t i = 1; i < count; i++) {
        path = wo_arena_printf(arena, "%s.%s", path, route->steps[i].name);
    }
    return path;
}

const char *wo_route_text(wo_arena *arena, const wo_route *route) {
    const char *path = wo_route_start(arena, route, route->count);
    const wo_key *key = number_key(route);
    return key ? wo_arena_printf(arena, "%s.%s", path, key->name) : path;
}

const char *wo_route_short_text(wo_arena *arena, const wo_route *route) {
    const char *path = wo_route_start(arena, route, route->count);
    return strncmp(path, "armies.", strlen("armies.")) ? path : path + strlen("armies.");
}

/* ---- Changing ---- */

/* A copy of the map or the list that a step is in, or a new one. */
static wo_node *copy_within(const wo_router *router, const wo_route_step *step) {
    if (!step->within) {
        return wo_node_new(router->arena, step->number ? WO_NODE_LIST : WO_NODE_MAP, router->place);
    }
    wo_node *copy = wo_node_copy(router->arena, step->within);
    if (copy && step->file) {
        copy->source = step->file;
    }
    return copy;
}

static wo_entry *add_entry(const wo_router *router, wo_node *parent, const wo_route_step *step) {
    const wo_node *key =
        step->number ? NULL
                     : wo_node_text(router->arena, step->name, strlen(step->name), router->place);
    bool added = (key || step->number) && wo_node_add(router->arena, parent, key, NULL);
    return added ? &parent->entries[parent->count - 1] : NULL;
}

static void remove_entry(wo_node *parent, const wo_entry *entry) {
    size_t index = (size_t)(entry - parent->entries);
    memmove(&parent->entries[index], entry + 1, (--parent->count - index) * sizeof *entry);
}

/* What the step is in, with `value` for the step. `next` is the step after it, if any. */
static const wo_node *put(const wo_router *router, const wo_route_step *step,
                          const wo_route_step *next, const wo_node *value) {
    wo_node *parent = copy_within(router, step);
    if (!parent) {
        return NULL;
    }
    wo_entry *entry = step->entry ? &parent->entries[step->entry - step->within->entries]
                                  : add_entry(router, parent, step);
    if (!entry) {
        return NULL;
    }
    bool speaks_of_it = next || value->kind == WO_NODE_NULL;
    entry->presumed = speaks_of_it && !step->number && (!step->entry || entry->presumed);
    entry->value = value;
    if (step->number && wo_node_is_removal(value)) {
        remove_entry(parent, entry);
    } else if (next && next->file && next->file != step->node) { /* the units replace the roster */
        remove_entry(parent, wo_node_find(parent, "roster"));
    }
    return parent;
}

/* A PATH must not silently replace what cannot be read as the map that it goes into. */
static bool check_replaceable(const wo_router *router, const wo_route_step *step,
                              const wo_route_step *next) {
    const wo_node *node = step->node;
    bool is_lost = !next->within && node && (node->kind == WO_NODE_TEXT || node->count);
    bool has_keys = step->key && (step->key->keys || step->key->each);
    return !is_lost || !has_keys ||
           wo_refuse(router->error, node->place,
                     "%.80s should be `key: value` lines, but is %s%.80s%s", step->name,
                     node->count ? "a list" : "'", node->text, node->count ? "" : "'");
}

const wo_node *wo_route_put(const wo_router *router, const wo_route *route, const wo_node *value) {
    const wo_route_step *next = NULL;
    wo_route_step top = {"the scenario", .key = &wo_rule_set_of(router->root)->top,
                         .node = router->root};
    if (!check_replaceable(router, &top, &route->steps[0])) {
        return NULL;
    }
    for (size_t i = route->count; value && i-- > 0; next = &route->steps[i]) {
        if (next && !check_replaceable(router, &route->steps[i], next)) {
            return NULL;
        }
        value = put(router, &route->steps[i], next, value);
    }
    if (!value) {
        wo_fail_memory(router->error);
    }
    return value;
}
