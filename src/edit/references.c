#include "edit/edit.h"

#include <string.h>

#include "base/base.h"

/* ---- Renaming ---- */

/* A side without `forces` is one force, with the army's name. */
static bool is_renamed(const wo_renaming *r, wo_name_kind kind, const char *army,
                       const char *name) {
    bool same_kind = kind == r->kind || (kind == WO_NAMES_FORCE && r->kind == WO_NAMES_ARMY);
    bool elsewhere = kind == WO_NAMES_UNIT && army && r->army && !wo_same_word(army, r->army);
    return kind != WO_NAMES_NOTHING && same_kind && !elsewhere && wo_same_word(name, r->from);
}

static const char *follow_in_measure(const wo_walk *walk, const char *measure) {
    const wo_renaming *r = walk->context;
    const char *dot = strrchr(measure, '.');
    if (r->kind != WO_NAMES_ARMY && r->kind != WO_NAMES_CHARACTER) {
        return measure;
    }
    if (wo_same_word(measure, r->from)) {
        return r->to;
    }
    wo_arena *arena = walk->router.arena;
    return dot && wo_same_word(wo_arena_copy(arena, measure, (size_t)(dot - measure)), r->from)
               ? wo_arena_printf(arena, "%s%s", r->to, dot)
               : measure;
}

static const char *follow_in_step(const wo_walk *walk, const wo_route *route, size_t index,
                                  const char **army) {
    const wo_renaming *r = walk->context;
    const wo_route_step *step = &route->steps[index];
    const wo_key *above = index ? route->steps[index - 1].key : NULL;
    const wo_key *naming = above && above->type == WO_KEY_NAMED             ? above
                           : step->key && !step->key->name && !step->number ? step->key
                                                                            : NULL;
    wo_name_kind kind = !naming           ? WO_NAMES_NOTHING
                        : naming->defines ? naming->defines
                                          : naming->refers;
    *army = kind == WO_NAMES_ARMY ? step->name : *army;
    if (kind == WO_NAMES_MEASURE) {
        return follow_in_measure(walk, step->name);
    }
    return is_renamed(r, kind, *army, step->name) ? r->to : step->name;
}

static const char *follow_in_path(const wo_walk *walk, const char *path) {
    wo_route route;
    if (!wo_walk_route(walk, path, &route)) {
        return path;
    }
    wo_arena *arena = walk->router.arena;
    const char *start = wo_arena_copy(arena, path, strcspn(path, "."));
    const char *followed = NULL;
    const char *army = NULL;
    bool changed = false;
    for (size_t i = !wo_same_word(start, route.steps[0].name); i < route.count; i++) {
        const char *name = follow_in_step(walk, &route, i, &army);
        changed |= name != route.steps[i].name;
        followed = followed ? wo_arena_printf(arena, "%s.%s", followed, name) : name;
    }
    return changed ? followed : path;
}

static const char *follow_in_name(const wo_walk *walk, const wo_key *key, const char *name) {
    const wo_renaming *r = walk->context;
    if (key->refers == WO_NAMES_PATH) {
        return follow_in_path(walk, name);
    }
    if (key->refers == WO_NAMES_MEASURE) {
        return follow_in_measure(walk, name);
    }
    return is_renamed(r, key->refers, walk->army, name) ? r->to : name;
}

/* A list of names may be one text, as in "Ambush, Engines burnt" or "add Ambush". */
static const wo_node *follow_in_names(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    static const wo_key NAMES = {.type = WO_KEY_LIST};
    const wo_renaming *r = walk->context;
    wo_arena *arena = walk->router.arena;
    wo_operation operation;
    const char *start =
        wo_operation_parse(arena, &NAMES, node, &operation) ? operation.operand : node->text;
    const wo_node *names = wo_split_names(arena, start, node->place, &(wo_index){.arena = arena});
    const char *text = wo_arena_copy(arena, node->text, (size_t)(start - node->text));
    bool changed = false;
    for (size_t i = 0; names && i < names->count; i++) {
        const char *name = names->entries[i].value->text;
        bool follows = is_renamed(r, key->refers, walk->army, name);
        text = wo_arena_printf(arena, "%s%s%s", text, i ? ", " : "", follows ? r->to : name);
        changed |= follows;
    }
    return changed ? wo_node_reworded(arena, node, text) : node;
}

static const wo_node *follow_in_value(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    const wo_renaming *r = walk->context;
    if (key->type != WO_KEY_TEXT || !key->refers) {
        return node;
    }
    return is_renamed(r, key->refers, walk->army, node->text)
               ? wo_node_reworded(walk->router.arena, node, r->to)
               : follow_in_names(walk, key, node);
}

const wo_node *wo_follow_renaming(const wo_router *router, wo_renaming renaming) {
    return wo_walk_scenario(&(wo_walk){*router, &renaming, follow_in_value, follow_in_name, NULL});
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
    wo_walk walk = {*router, &names, note_value, note_name, NULL};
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
    return wo_walk_scenario(&(wo_walk){*router, names, forget, NULL, NULL});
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
    return wo_walk_scenario(&(wo_walk){*router, &folder, move_file_name, NULL, NULL});
}
