#include "edit/edit.h"

#include <string.h>

const wo_node *wo_node_reworded(wo_arena *arena, const wo_node *node, const char *text) {
    wo_node *copy = wo_node_text(arena, text, strlen(text), node->place);
    if (!copy) {
        return node;
    }
    copy->start = node->start;
    copy->end = node->end;
    return copy;
}

bool wo_names_a_file(const wo_key *key, const wo_node *node) {
    return node->kind == WO_NODE_TEXT &&
           (key->type == WO_KEY_FILE || wo_key_names_file(key, node) ||
            wo_key_names_sheet(key, node));
}

bool wo_walk_route(const wo_walk *walk, const char *path, wo_route *route) {
    wo_error ignored;
    wo_router router = walk->router;
    router.error = &ignored;
    wo_error_clear(&ignored);
    return wo_route_guess(&router, path, route);
}

const wo_key *wo_naming_key(const wo_route *route, size_t index) {
    const wo_route_step *step = &route->steps[index];
    const wo_key *above = index ? route->steps[index - 1].key : NULL;
    if (above && above->type == WO_KEY_NAMED) {
        return above;
    }
    return step->key && !step->key->name && !step->number ? step->key : NULL;
}

/* The scope of what is under this name. */
static wo_scope scope_under(wo_scope scope, const wo_key *naming, const char *name) {
    wo_name_kind kind = !naming           ? WO_NAMES_NOTHING
                        : naming->defines ? naming->defines
                                          : naming->refers;
    scope.army = kind == WO_NAMES_ARMY ? name : scope.army;
    scope.force = kind == WO_NAMES_FORCE ? name : scope.force;
    return scope;
}

wo_scope wo_scope_along(const wo_route *route, size_t count) {
    wo_scope scope = {0};
    for (size_t i = 0; i < count; i++) {
        scope = scope_under(scope, wo_naming_key(route, i), route->steps[i].name);
    }
    return scope;
}

static const wo_node *visit(wo_walk *walk, const wo_key *key, const wo_node *node);

/* Takes the walk to where one of a variant's PATHs leads, and returns the row for its value. */
static const wo_key *enter_change(wo_walk *walk, const char *path) {
    wo_route route;
    if (!wo_walk_route(walk, path, &route)) {
        return NULL;
    }
    walk->scope = wo_scope_along(&route, route.count);
    walk->in_change = true;
    return wo_route_end(&route)->key;
}

static wo_entry visit_entry(wo_walk *walk, const wo_key *key, wo_entry entry) {
    const wo_key *naming = key; /* the row that says what the entry's name is */
    const wo_key *inner = wo_key_each(key);
    wo_scope scope = walk->scope;
    bool in_change = walk->in_change;
    if (wo_node_is_removal(entry.value)) {
        return entry;
    }
    if (entry.key && key->type == WO_KEY_MAP) {
        inner = wo_key_find(key->keys, entry.key->text);
        naming = inner ? NULL : wo_key_for_army(key->keys);
        inner = inner ? inner : naming;
    } else if (entry.key && key->refers == WO_NAMES_PATH) {
        inner = enter_change(walk, entry.key->text);
    }
    if (entry.key && naming) {
        const char *old = entry.key->text;
        const char *name = walk->name ? walk->name(walk, naming, old) : old;
        walk->scope = scope_under(walk->scope, naming, old);
        entry.key = name == old ? entry.key : wo_node_reworded(walk->router.arena, entry.key, name);
    }
    entry.value = visit(walk, inner, entry.value);
    walk->scope = scope;
    walk->in_change = in_change;
    return entry;
}

static const wo_node *visit_entries(wo_walk *walk, const wo_key *key, const wo_node *node) {
    wo_node *copy = NULL;
    for (size_t i = 0; i < node->count; i++) {
        wo_entry entry = visit_entry(walk, key, node->entries[i]);
        if (!copy && (entry.key != node->entries[i].key || entry.value != node->entries[i].value)) {
            if (!(copy = wo_node_copy(walk->router.arena, node))) {
                return node;
            }
            copy->count = i;
        }
        if (copy && entry.value) {
            copy->entries[copy->count++] = entry;
        }
    }
    return copy ? copy : node;
}

static const wo_node *visit(wo_walk *walk, const wo_key *key, const wo_node *node) {
    if (!key) {
        return node;
    }
    if (key->type == WO_KEY_LIST && node->kind != WO_NODE_LIST) {
        return visit(walk, key->each, node);
    }
    if (key->shorthand && node->kind == WO_NODE_TEXT && !wo_key_names_file(key, node)) {
        return visit(walk, wo_key_find(key->keys, key->shorthand), node);
    }
    node = visit_entries(walk, key, node);
    return walk->value ? walk->value(walk, key, node) : node;
}

const wo_node *wo_walk_scenario(wo_walk *walk) {
    const wo_node *root = walk->router.root;
    return visit_entries(walk, &wo_rule_set_of(root)->top, root);
}
