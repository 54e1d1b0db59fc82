/* A position in a battle or a war, as a scenario that starts from there. */
#include "game/game.h"

#include <inttypes.h>
#include <string.h>

const wo_node *wo_tree_value(wo_router router, const char *path) {
    wo_route route;
    const wo_node *node =
        wo_route_find(&router, path, &route) ? route.steps[route.count - 1].node : NULL;
    return node && node->kind != WO_NODE_NULL ? node : NULL;
}

const wo_node *wo_tree_with(wo_router router, const char *path, const wo_node *value) {
    wo_route route;
    if (!wo_route_find(&router, path, &route)) {
        return NULL;
    }
    if (!value && !route.steps[route.count - 1].entry) {
        return router.root;
    }
    return wo_route_put(&router, &route,
                        value ? value : wo_node_new(router.arena, WO_NODE_NULL, WO_NOWHERE));
}

size_t wo_count_fellow_units(const wo_position *position, size_t first) {
    size_t end = first;
    while (end < position->unit_count &&
           !strcmp(position->units[end].army_path, position->units[first].army_path)) {
        end++;
    }
    return end - first;
}

/* The route to one unit, whose last step is within all of them. */
static bool find_unit(const wo_router *router, const wo_unit_state *unit, wo_route *route) {
    const char *path = wo_arena_printf(router->arena, "%s.units.any", unit->army_path);
    return wo_route_find(router, path, route);
}

static const wo_node *count_node(const wo_router *router, int64_t count, wo_place place) {
    const char *text = wo_arena_printf(router->arena, "%" PRId64, count);
    return wo_node_text(router->arena, text, strlen(text), place);
}

/* A unit's value with another count, in the same form as it had. */
static const wo_node *recount(const wo_router *router, const wo_node *unit, int64_t count) {
    const wo_entry *entry = wo_node_find(unit, "count");
    const wo_node *old = entry ? entry->value : unit;
    const wo_node *text = count_node(router, count, old->place);
    if (!text || !strcmp(text->text, old->text)) {
        return unit;
    }
    wo_node *copy = entry ? wo_node_copy(router->arena, unit) : NULL;
    if (copy) {
        copy->entries[entry - unit->entries].value = text;
    }
    return copy ? copy : text;
}

/* With each unit's `after` as its count. They are all the units of one army or force, in order. */
static const wo_node *with_counts(wo_router router, const wo_unit_state *units, size_t count) {
    if (units->bare) {
        const char *path = wo_arena_printf(router.arena, "%s.%s", units->army_path, units->name);
        return wo_tree_with(router, path, count_node(&router, units->after, router.place));
    }
    wo_route route;
    if (!find_unit(&router, units, &route)) {
        return NULL;
    }
    wo_route_step *step = &route.steps[route.count - 1];
    wo_node *map = wo_node_copy(router.arena, step->within);
    wo_arena scratch = {0};
    wo_index by_name = {.arena = &scratch};
    for (size_t i = 0; i < count; i++) {
        wo_index_add_name(&by_name, units[i].name, i);
    }
    for (wo_entry *entry = map ? map->entries : NULL; map && entry < map->entries + map->count;
         entry++) {
        size_t unit = wo_index_find_name(&by_name, entry->key->text);
        entry->value =
            unit == WO_NOT_FOUND ? entry->value : recount(&router, entry->value, units[unit].after);
    }
    wo_arena_free_within(&scratch, router.arena);
    /* Putting the first unit back, in the recounted map, does for a roster what any PATH does. */
    step->within = map;
    step->entry = map ? map->entries : NULL;
    return wo_route_put(&router, &route, map ? map->entries->value : NULL);
}

static const wo_node *with_key(wo_router router, const wo_state_key *key) {
    if (key->from) {
        return wo_tree_with(router, key->path, wo_tree_value(router, key->from));
    }
    if (!strcmp(key->value, "null")) {
        return wo_tree_with(router, key->path, NULL);
    }
    const wo_node *value =
        wo_yaml_parse_value(router.arena, router.place.file, key->value, router.error);
    return value ? wo_tree_with(router, key->path, value) : NULL;
}

const wo_node *wo_tree_at(wo_router router, const wo_position *position) {
    for (size_t first = 0, count;
         position->recounted && router.root && first < position->unit_count; first += count) {
        count = wo_count_fellow_units(position, first);
        router.root = with_counts(router, &position->units[first], count);
    }
    for (size_t i = 0; router.root && i < position->key_count; i++) {
        router.root = with_key(router, &position->keys[i]);
    }
    return router.root;
}

/* ---- The same unit in two positions ---- */

static const char *full_name(const wo_unit_state *unit, wo_arena *arena) {
    return wo_arena_printf(arena, "%s\n%s", unit->army_path, unit->name);
}

const wo_unit_state *wo_find_same_unit(wo_unit_finder *finder, const wo_unit_state *unit,
                                       size_t guess) {
    const wo_position *position = finder->position;
    const wo_unit_state *units = position->units;
    if (guess < position->unit_count && !strcmp(units[guess].name, unit->name) &&
        !strcmp(units[guess].army_path, unit->army_path)) {
        return &units[guess];
    }
    wo_arena *arena = finder->index.arena;
    bool is_indexed = finder->index.items != NULL;
    for (size_t i = 0; !is_indexed && i < position->unit_count; i++) {
        wo_index_add_name(&finder->index, full_name(&units[i], arena), i);
    }
    size_t found = wo_index_find_name(&finder->index, full_name(unit, arena));
    return found == WO_NOT_FOUND ? NULL : &units[found];
}
