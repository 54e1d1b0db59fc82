/* Giving a PATH a value, as an option, a variant, an event or a GM does. The value may be plain,
 * nested, or an operation such as `add 200`. */
#include <string.h>

#include "scenario/scenario.h"

static const char *joined(wo_arena *arena, const char *path, const char *name) {
    return wo_arena_printf(arena, "%s.%s", path, name);
}

static bool has_value(const wo_route_step *step) {
    return step->node && step->node->kind != WO_NODE_NULL;
}

/* ---- Values that replace an army's key, in a war's battle or from some round ---- */

typedef struct {
    const char *path;
    const char *battle, *round; /* either may be NULL */
    const wo_entry *entry;
} replacement;

typedef struct {
    wo_arena *arena;
    const char *name; /* of the key */
    const char *army;
    replacement *items;
    size_t count;
} replacement_search;

static bool leads_to_replacements(const wo_key *key) {
    const wo_key *inner;
    for (size_t i = 0; (inner = wo_key_at(key->keys, i)); i++) {
        if (leads_to_replacements(inner)) {
            return true;
        }
    }
    return key->inherits || (key->each && leads_to_replacements(key->each));
}

static const wo_key *key_of_entry(const replacement_search *s, const wo_key *map,
                                  const char *name) {
    if (map->type == WO_KEY_NAMED) {
        return map->defines == WO_NAMES_ARMY && !wo_same_word(name, s->army) ? NULL : map->each;
    }
    const wo_key *key = wo_key_find(map->keys, name);
    return key || !wo_same_word(name, s->army) ? key : wo_key_for_army(map->keys);
}

/* `at` has the PATH of `map`, and the battle and the round that it is in. */
static void search_inside(replacement_search *s, const wo_key *key, const wo_node *map,
                          replacement at) {
    for (size_t i = 0; map && map->kind == WO_NODE_MAP && i < map->count; i++) {
        const char *name = map->entries[i].key->text;
        const wo_key *inner_key = key_of_entry(s, key, name);
        if (!inner_key || !leads_to_replacements(inner_key)) {
            continue;
        }
        replacement inner = at;
        inner.path = *at.path ? joined(s->arena, at.path, name) : name;
        inner.battle = key->defines == WO_NAMES_BATTLE ? name : at.battle;
        inner.round = key->refers == WO_NAMES_ROUND ? name : at.round;
        replacement found = inner;
        found.entry = inner_key->inherits ? wo_node_find(map->entries[i].value, s->name) : NULL;
        if (found.entry && !wo_node_is_removal(found.entry->value)) {
            found.path = joined(s->arena, inner.path, s->name);
            WO_APPEND(s->arena, s->items, s->count, found);
        }
        search_inside(s, inner_key, map->entries[i].value, inner);
    }
}

/* The route ends at a key of an army, or of an army in one battle. Any other has none. */
static replacement_search find_replacements(const wo_router *r, const wo_route *route) {
    const wo_route_step *end = wo_route_end(route);
    replacement_search s = {r->arena, end->name, .army = route->count > 2 ? end[-1].name : NULL};
    if (route->count == 3 && end[-2].key && end[-2].key->defines == WO_NAMES_ARMY) {
        search_inside(&s, &wo_rule_set_of(r->root)->top, r->root, (replacement){.path = ""});
    } else if (s.army && end[-1].key && end[-1].key->refers == WO_NAMES_ARMY) {
        search_inside(&s, end[-1].key, end[-1].node,
                      (replacement){.path = wo_route_start(r->arena, route, route->count - 1),
                                    .battle = end[-2].name});
    }
    return s;
}

/* ---- Operations ---- */

/* The PATH of the map that a battle's army or a round takes its absent keys from. */
static const char *inherited_from(wo_arena *arena, const wo_route *route) {
    const wo_route_step *map = wo_route_end(route) - 1;
    if (map->key->refers == WO_NAMES_ARMY) {
        return joined(arena, "armies", map->name);
    }
    int64_t own = 0;
    int64_t latest = 0;
    const char *path = wo_route_start(arena, route, route->count - 3);
    wo_parse_whole(map->name, &own);
    for (size_t i = 0; map->within && i < map->within->count; i++) {
        const wo_entry *entry = &map->within->entries[i];
        int64_t round = 0;
        if (!wo_parse_whole(entry->key->text, &round) && round > latest && round < own &&
            wo_node_find(entry->value, wo_route_end(route)->name)) {
            latest = round;
            path = joined(arena, wo_route_start(arena, route, route->count - 2), entry->key->text);
        }
    }
    return path;
}

static const wo_node *value_in_bestiary(const wo_router *r, const wo_route_step *end) {
    wo_sheet_context sheets = {r->files, r->root, wo_rule_set_of(r->root)->rules->columns, r->arena,
                               r->error};
    wo_node monster = {.kind = WO_NODE_TEXT, .place = r->place, .text = end[-1].name};
    return r->files ? wo_files_monster(&sheets, &monster, end->name, &(const char *){0}) : NULL;
}

/* The value that is in force at the route's end; NULL if that is the key's default. */
static const wo_node *value_in_force(const wo_router *r, const wo_route *route) {
    const wo_route_step *end = wo_route_end(route);
    if (has_value(end)) {
        return end->node;
    }
    if (end->key && end->key->in_bestiary) {
        return value_in_bestiary(r, end);
    }
    bool is_lifted = end->node && !wo_node_is_removal(end->node);
    if (is_lifted || route->count < 4 || !end[-1].key || !end[-1].key->inherits) {
        return NULL;
    }
    wo_route earlier;
    const char *path = joined(r->arena, inherited_from(r->arena, route), end->name);
    return wo_route_find(r, path, &earlier) ? value_in_force(r, &earlier) : NULL;
}

/* Adding to a unit that the army lacks brings it in, unless its name is nearly another's. */
static bool check_is_there(const wo_router *r, const wo_route *route, wo_operation operation) {
    const wo_route_step *end = wo_route_end(route);
    if (end->entry || route->count < 2 || end[-1].key->defines != WO_NAMES_UNIT) {
        return true;
    }
    wo_nearest nearest = {.typed = end->name};
    for (size_t i = 0; end->within && i < end->within->count; i++) {
        wo_nearest_offer(&nearest, end->within->entries[i].key->text);
    }
    return (operation.verb == WO_ADD && !nearest.word) ||
           wo_refuse(r->error, r->place, "%.200s: there is no unit '%.80s'%s",
                     wo_route_short_text(r->arena, route), end->name,
                     wo_nearest_hint(&nearest).text);
}

static const wo_node *operate_at(const wo_router *r, wo_route *route, wo_operation operation) {
    wo_route_aim(route, operation.written);
    const wo_node *old = value_in_force(r, route);
    const wo_node *value = wo_ok(r->error) && check_is_there(r, route, operation)
                               ? wo_operate(r, route, operation, old)
                               : NULL;
    return value ? wo_route_put(r, route, value) : NULL;
}

static const wo_node *operate(wo_router r, wo_route *route, wo_operation operation) {
    replacement_search replacements = find_replacements(&r, route);
    r.root = operate_at(&r, route, operation);
    for (size_t i = 0; r.root && i < replacements.count; i++) {
        if (!wo_route_find(&r, replacements.items[i].path, route)) {
            return NULL;
        }
        bool lifts_an_order = !has_value(wo_route_end(route)) && wo_route_end(route)->key->absent;
        r.root = lifts_an_order ? r.root : operate_at(&r, route, operation);
    }
    return r.root;
}

/* ---- Plain and nested values ---- */

static const wo_node *put_plain(const wo_router *r, wo_route *route, const wo_node *value) {
    wo_node *given = value->kind == WO_NODE_NULL
                         ? wo_node_new(r->arena, WO_NODE_NULL, (wo_place){.file = r->place.file})
                         : wo_node_copy(r->arena, value);
    if (given) {
        given->given_by_path = true;
    }
    wo_route_aim(route, value);
    return wo_route_put(r, route, given);
}

/* A new thing is given whole, and a `null` in it means what it does in the file. Its operations are
 * made afterwards. */
static const wo_node *put_new(const wo_router *r, wo_route *route, const wo_node *value) {
    wo_node *map = wo_node_copy(r->arena, value);
    if (map) {
        map->count = 0;
    }
    for (size_t i = 0; map && i < value->count; i++) {
        if (value->entries[i].value->kind == WO_NODE_NULL) {
            map->entries[map->count++] = value->entries[i];
        }
    }
    return wo_route_put(r, route, map);
}

static const wo_node *put_nested(wo_router r, wo_route *route, const wo_node *value) {
    const char *path = wo_route_start(r.arena, route, route->count);
    bool is_new = !has_value(wo_route_end(route));
    r.root = is_new ? put_new(&r, route, value) : r.root;
    for (size_t i = 0; r.root && i < value->count; i++) {
        const wo_entry *entry = &value->entries[i];
        r.place = entry->key->place;
        if (!is_new || entry->value->kind != WO_NODE_NULL) {
            r.root = wo_change_at(&r, joined(r.arena, path, entry->key->text), entry->value);
        }
    }
    return r.root;
}

bool wo_is_nested(const wo_key *key, const wo_node *value) {
    return key && key->type == WO_KEY_MAP && value->kind == WO_NODE_MAP;
}

const wo_node *wo_change_at(const wo_router *router, const char *path, const wo_node *value) {
    wo_route route;
    wo_operation operation;
    if (value->kind == WO_NODE_EMPTY) {
        wo_refuse(router->error, router->place,
                  "the value is missing; to remove a key, set it to null");
    }
    if (!wo_ok(router->error) || !wo_route_find(router, path, &route)) {
        return NULL;
    }
    const wo_key *key = wo_route_end(&route)->key;
    const wo_node *root = wo_is_nested(key, value) ? put_nested(*router, &route, value)
                          : wo_operation_parse(router->arena, key, value, &operation)
                              ? operate(*router, &route, operation)
                              : put_plain(router, &route, value);
    if (!root || router->arena->failed) {
        wo_fail_memory(router->error);
    }
    return wo_ok(router->error) ? root : NULL;
}

const wo_node *wo_change_apply(wo_arena *arena, wo_files *files, const wo_node *root,
                               wo_change wanted, wo_error *error) {
    wo_router router = {arena, files, root, {.file = wanted.origin}, error};
    const wo_node *value = wo_yaml_parse_value(arena, wanted.origin, wanted.value, error);
    return value ? wo_change_at(&router, wanted.path, value) : NULL;
}

/* ---- Plain values that a battle or a round overrules ---- */

static const char *where_replaced(wo_arena *arena, const replacement_search *s) {
    wo_text text = {0};
    for (size_t i = 0; i < s->count; i++) {
        const replacement *at = &s->items[i];
        if (!at->entry->value->given_by_path) {
            wo_text_printf(&text, "%s%s%s%s%s%s", text.length ? "; " : "", at->battle ? "in " : "",
                           at->battle ? at->battle : "", at->battle && at->round ? " " : "",
                           at->round ? "from round " : "", at->round ? at->round : "");
        }
    }
    return wo_arena_take(arena, &text);
}

static void warn_of_army(const wo_fields *top, const wo_entry *army) {
    wo_reader *reader = top->reader;
    for (size_t i = 0; army->value->kind == WO_NODE_MAP && i < army->value->count; i++) {
        const wo_entry *entry = &army->value->entries[i];
        if (!entry->value->given_by_path) {
            continue;
        }
        replacement_search s = {reader->arena, entry->key->text, .army = army->key->text};
        search_inside(&s, top->key, reader->root, (replacement){.path = ""});
        const char *where = where_replaced(reader->arena, &s);
        if (*where) {
            wo_warning warning = {
                wo_arena_printf(reader->arena, "armies.%s.%s", s.army, s.name), entry->value->place,
                wo_arena_printf(
                    reader->arena,
                    "the new '%s' of %.80s has no effect %.600s, where another is given", s.name,
                    s.army, where)};
            WO_APPEND(reader->arena, reader->warnings->items, reader->warnings->count, warning);
        }
    }
}

void wo_warn_of_overruled_changes(const wo_fields *top) {
    const wo_node *armies = wo_field(top, "armies");
    for (size_t i = 0; armies && armies->kind == WO_NODE_MAP && i < armies->count; i++) {
        warn_of_army(top, &armies->entries[i]);
    }
}
