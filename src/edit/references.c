#include "edit/edit.h"

#include <string.h>

/* ---- Renaming ---- */

/* A side without `forces` is one force, with the army's name. */
static bool is_of_kind(wo_name_kind renamed, wo_name_kind kind) {
    bool is_member = renamed == WO_NAMES_UNIT || renamed == WO_NAMES_CHARACTER;
    return (kind == renamed && kind != WO_NAMES_NOTHING) ||
           (kind == WO_NAMES_MEMBER && is_member) ||
           (kind == WO_NAMES_FORCE && renamed == WO_NAMES_ARMY);
}

static bool differ(const char *a, const char *b) {
    return a && b && !wo_same_word(a, b);
}

/* Whether `name`, under a row that defines or refers to one, is the one that is renamed. Two armies
 * may each have a unit or a force of one name, and two forces a unit. */
static bool is_renamed(const wo_renaming *r, const wo_key *key, wo_scope scope, const char *name) {
    bool is_owned = r->kind == WO_NAMES_UNIT || r->kind == WO_NAMES_FORCE;
    bool in_other_army = scope.army && differ(scope.army, r->scope.army) != key->of_foe;
    bool in_other_force = r->kind == WO_NAMES_UNIT && differ(scope.force, r->scope.force);
    return is_of_kind(r->kind, key->defines ? key->defines : key->refers) &&
           !(is_owned && (in_other_army || in_other_force)) && wo_same_word(name, r->from);
}

/* Follows the name in a measure of two names, BATTLE.ARMY.wins or ARMY.PART.loss. Returns NULL if
 * it is neither of them. */
static const char *follow_in_pair(const wo_walk *walk, const char *first, const char *second,
                                  const char *figure) {
    const wo_renaming *r = walk->context;
    bool is_wins = wo_same_word(figure, "wins");
    bool is_part = (r->kind == WO_NAMES_UNIT || r->kind == WO_NAMES_FORCE) && !is_wins &&
                   !differ(first, r->scope.army);
    if (r->kind == (is_wins ? WO_NAMES_BATTLE : WO_NAMES_ARMY) && wo_same_word(first, r->from)) {
        return wo_arena_printf(walk->router.arena, "%s.%s.%s", r->to, second, figure);
    }
    return (is_part || (is_wins && r->kind == WO_NAMES_ARMY)) && wo_same_word(second, r->from)
               ? wo_arena_printf(walk->router.arena, "%s.%s.%s", first, r->to, figure)
               : NULL;
}

/* A measure ends in its figure, and a name before that may have dots of its own. */
static const char *follow_in_measure(const wo_walk *walk, const char *measure) {
    const wo_renaming *r = walk->context;
    wo_arena *arena = walk->router.arena;
    bool is_fighter = r->kind == WO_NAMES_ARMY || r->kind == WO_NAMES_CHARACTER;
    const char *last = strrchr(measure, '.');
    if (is_fighter && wo_same_word(measure, r->from)) {
        return r->to;
    }
    const char *names = wo_arena_copy(arena, measure, last ? (size_t)(last - measure) : 0);
    bool is_fought = last && wo_same_word(last + 1, "fought");
    if ((is_fought ? r->kind == WO_NAMES_BATTLE : is_fighter) && wo_same_word(names, r->from)) {
        return wo_arena_printf(arena, "%s%s", r->to, last);
    }
    const wo_node *armies = wo_node_get(walk->router.root, "armies");
    for (const char *dot = names; last && (dot = strchr(dot, '.')); dot++) {
        const char *first = wo_arena_copy(arena, names, (size_t)(dot - names));
        bool has_army = wo_node_find(armies, first) || wo_node_find(armies, dot + 1);
        const char *followed = has_army ? follow_in_pair(walk, first, dot + 1, last + 1) : NULL;
        if (followed && !wo_node_find(armies, names)) {
            return followed;
        }
    }
    return measure;
}

static const char *follow_in_step(const wo_walk *walk, const wo_route *route, size_t index) {
    const wo_renaming *r = walk->context;
    const wo_key *naming = wo_naming_key(route, index);
    const char *name = route->steps[index].name;
    if (naming && naming->refers == WO_NAMES_MEASURE) {
        return follow_in_measure(walk, name);
    }
    return naming && is_renamed(r, naming, wo_scope_along(route, index), name) ? r->to : name;
}

static const char *follow_in_path(const wo_walk *walk, const char *path) {
    wo_route route;
    if (!wo_walk_route(walk, path, &route)) {
        return path;
    }
    wo_arena *arena = walk->router.arena;
    const char *start = wo_arena_copy(arena, path, strcspn(path, "."));
    const char *followed = NULL;
    bool changed = false;
    for (size_t i = !wo_same_word(start, route.steps[0].name); i < route.count; i++) {
        const char *name = follow_in_step(walk, &route, i);
        changed |= name != route.steps[i].name;
        followed = followed ? wo_arena_printf(arena, "%s.%s", followed, name) : name;
    }
    return changed ? followed : path;
}

/* A variant that gives a hero or a unit anew means the same one, and so follows too. */
static bool follows(const wo_walk *walk, const wo_key *key, const char *name) {
    return (!key->defines || walk->in_change) && is_renamed(walk->context, key, walk->scope, name);
}

static const char *follow_in_name(const wo_walk *walk, const wo_key *key, const char *name) {
    const wo_renaming *r = walk->context;
    if (key->refers == WO_NAMES_PATH) {
        return follow_in_path(walk, name);
    }
    if (key->refers == WO_NAMES_MEASURE) {
        return follow_in_measure(walk, name);
    }
    return follows(walk, key, name) ? r->to : name;
}

/* A list of names may be one text, as in "Ambush, Engines burnt" or "add Ambush". */
static const wo_node *follow_in_names(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    static const wo_key NAMES = {.type = WO_KEY_LIST};
    const wo_renaming *r = walk->context;
    wo_arena *arena = walk->router.arena;
    wo_operation operation;
    const char *start =
        wo_operation_parse(arena, &NAMES, node, &operation) ? operation.operand : node->text;
    wo_index known = {.arena = arena};
    wo_index_add_name(&known, r->from, 0);
    const wo_node *names = wo_split_names(arena, start, node->place, &known);
    const char *text = wo_arena_copy(arena, node->text, (size_t)(start - node->text));
    bool changed = false;
    for (size_t i = 0; names && i < names->count; i++) {
        const char *name = names->entries[i].value->text;
        bool is_ours = follows(walk, key, name);
        text = wo_arena_printf(arena, "%s%s%s", text, i ? ", " : "", is_ours ? r->to : name);
        changed |= is_ours;
    }
    return changed ? wo_node_reworded(arena, node, text) : node;
}

static const wo_node *follow_in_value(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    const wo_renaming *r = walk->context;
    if (key->type != WO_KEY_TEXT) {
        return node;
    }
    if (follows(walk, key, node->text)) {
        return wo_node_reworded(walk->router.arena, node, r->to);
    }
    return key->refers ? follow_in_names(walk, key, node) : node;
}

const wo_node *wo_follow_renaming(const wo_router *router, wo_renaming renaming) {
    return wo_walk_scenario(
        &(wo_walk){*router, &renaming, .value = follow_in_value, .name = follow_in_name});
}

/* ---- Characters ---- */

static const char *note_name(const wo_walk *walk, const wo_key *key, const char *name) {
    if (key->defines == WO_NAMES_CHARACTER) {
        wo_index_add_name(walk->context, name, 0);
    }
    return name;
}

static const wo_node *note_value(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    if (key->type == WO_KEY_TEXT && node->kind == WO_NODE_TEXT) {
        note_name(walk, key, node->text);
    }
    return node;
}

/* The names of the characters in a tree, without those whom a PATH removed. */
static wo_index characters_of(const wo_router *router, const wo_node *root) {
    wo_index names = {.arena = router->arena};
    wo_walk walk = {*router, &names, .value = note_value, .name = note_name};
    walk.router.root = root;
    wo_walk_scenario(&walk);
    return names;
}

bool wo_has_character(const wo_router *router, const char *name) {
    wo_index names = characters_of(router, router->root);
    return wo_index_find_name(&names, name) != WO_NOT_FOUND;
}

static const wo_node *forget(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    const wo_index *before_and_after = walk->context;
    bool is_gone = key->refers == WO_NAMES_CHARACTER && node->kind == WO_NODE_TEXT &&
                   wo_index_find_name(&before_and_after[0], node->text) != WO_NOT_FOUND &&
                   wo_index_find_name(&before_and_after[1], node->text) == WO_NOT_FOUND;
    return is_gone ? NULL : node;
}

const wo_node *wo_forget_removed_characters(const wo_router *router, const wo_node *before) {
    wo_index names[] = {characters_of(router, before), characters_of(router, router->root)};
    return wo_walk_scenario(&(wo_walk){*router, names, .value = forget});
}

/* ---- Files ---- */

static const wo_node *move_file_name(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    wo_arena *arena = walk->router.arena;
    if (!wo_names_a_file(key, node) || wo_is_absolute_path(node->text)) {
        return node;
    }
    const char *const *folder = walk->context;
    return wo_node_reworded(arena, node, wo_arena_printf(arena, "%s%s", *folder, node->text));
}

const wo_node *wo_move_file_names(const wo_router *router, const char *folder) {
    return wo_walk_scenario(&(wo_walk){*router, &folder, .value = move_file_name});
}
