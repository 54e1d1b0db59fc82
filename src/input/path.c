#include "input/path.h"

#include <string.h>

#include "base/limits.h"
#include "base/words.h"
#include "input/number.h"
#include "input/yaml.h"

typedef struct {
    wo_arena *arena;
    wo_files *files;
    wo_error *error;
    const wo_node *root, *value;
    wo_place place;
} editor;

/* The first key of a path, and what follows it: NULL at the end. */
typedef struct {
    const wo_node *key;
    const char *rest;
} step;

bool wo_change_parse(wo_arena *arena, const char *option, const char *text, wo_change *change,
                     wo_error *error) {
    const char *equals = strchr(text, '=');
    change->origin = wo_arena_printf(arena, "%s %.200s", option, text);
    if (!equals || equals == text) {
        return wo_refuse(error, (wo_place){.file = change->origin},
                         "write a PATH, '=' and a value, such as Horde.general.tactics=4");
    }
    const wo_node *path = wo_node_text(arena, text, (size_t)(equals - text), WO_NOWHERE);
    change->path = path ? path->text : "";
    change->value = wo_arena_copy(arena, equals + 1, strlen(equals + 1));
    return !arena->failed || wo_fail_memory(error);
}

static step step_until(editor *e, const char *path, size_t length) {
    return (step){wo_node_text(e->arena, path, length, e->place),
                  path[length] ? path + length + 1 : NULL};
}

/* A name may have dots in it, so take the longest start of the path that is a key of the map. */
static step first_step(editor *e, const wo_node *map, const char *path) {
    size_t shortest = strcspn(path, ".");
    for (size_t length = strlen(path), tried = 0; length > shortest && tried < WO_MAX_DEPTH;
         length--) {
        if (path[length] == '.' || !path[length]) {
            step longer = step_until(e, path, length);
            if (!longer.key || wo_node_find(map, longer.key->text)) {
                return longer;
            }
            tried++;
        }
    }
    return step_until(e, path, shortest);
}

static const wo_node *change(editor *e, const wo_node *node, const char *path, int depth);

static const wo_node *change_item(editor *e, const wo_node *list, step at, int depth) {
    int64_t number;
    if (wo_parse_whole(at.key->text, &number) || number < 1 || number > (int64_t)list->count) {
        wo_refuse(e->error, e->place, "'%.80s' is not in a list whose items are numbered 1 to %zu",
                  at.key->text, list->count);
        return NULL;
    }
    wo_node *copy = wo_node_copy(e->arena, list);
    wo_entry *item = copy ? &copy->entries[number - 1] : NULL;
    return item && (item->value = change(e, item->value, at.rest, depth + 1)) ? copy : NULL;
}

/* A map to change in place of `node`, which may be anything but a list. */
static wo_node *map_in_place_of(editor *e, const wo_node *node) {
    if (node && node->kind == WO_NODE_MAP) {
        return wo_node_copy(e->arena, node);
    }
    wo_node *map = wo_node_new(e->arena, WO_NODE_MAP, e->place);
    if (map && node && node->kind == WO_NODE_TEXT) {
        map->shorthand = node;
    }
    return map;
}

/* A path into the `units` of an army that has a `roster` changes the rows of that roster. */
static bool unfold_roster(editor *e, wo_node *army, step at) {
    const wo_entry *roster = wo_node_find(army, "roster");
    if (!at.rest || !wo_same_word(at.key->text, "units") || wo_node_get(army, "units") || !roster ||
        roster->value->kind != WO_NODE_TEXT) {
        return true;
    }
    const wo_node *units = wo_files_roster(e->files, e->root, roster->value, e->error);
    army->entries[roster - army->entries] = (wo_entry){.key = at.key, .value = units};
    return units != NULL;
}

static const wo_node *change_entry(editor *e, const wo_node *node, step at, int depth) {
    wo_node *map = map_in_place_of(e, node);
    if (!map || !unfold_roster(e, map, at)) {
        return NULL;
    }
    wo_entry *old = (wo_entry *)wo_node_find(map, at.key->text); /* the map is our own copy */
    const wo_node *value = change(e, old ? old->value : NULL, at.rest, depth + 1);
    if (!value || (!old && !wo_node_add(e->arena, map, at.key, value))) {
        return NULL;
    }
    wo_entry *entry = old ? old : &map->entries[map->count - 1];
    entry->value = value;
    entry->presumed = (at.rest || value->kind == WO_NODE_NULL) && (!old || old->presumed);
    return map;
}

static const wo_node *change(editor *e, const wo_node *node, const char *path, int depth) {
    if (!path && e->value->kind == WO_NODE_TEXT && wo_node_find(node, "count")) {
        path = "count"; /* `Goblin: 400` is short for the count alone */
    }
    if (!path) {
        return e->value;
    }
    step at = first_step(e, node, path);
    if (!at.key) {
        return NULL;
    }
    if (!*at.key->text || depth > WO_MAX_DEPTH) {
        wo_refuse(e->error, e->place, "a PATH is at most %d keys, with one dot between each two",
                  WO_MAX_DEPTH);
        return NULL;
    }
    bool is_list = node && node->kind == WO_NODE_LIST;
    return is_list ? change_item(e, node, at, depth) : change_entry(e, node, at, depth);
}

/* Puts back the "armies." that a path may leave out. */
static const char *in_full(editor *e, const char *path) {
    const wo_node *armies = wo_node_get(e->root, "armies");
    step at = first_step(e, armies, path);
    bool is_army =
        at.key && wo_node_find(armies, at.key->text) && !wo_node_find(e->root, at.key->text);
    return is_army ? wo_arena_printf(e->arena, "armies.%s", path) : path;
}

const wo_node *wo_change_apply(wo_arena *arena, wo_files *files, const wo_node *root,
                               wo_change wanted, wo_error *error) {
    editor e = {arena, files, error, root, NULL, {.file = wanted.origin}};
    e.value = wo_yaml_parse_value(arena, wanted.origin, wanted.value, error);
    if (e.value && e.value->kind == WO_NODE_EMPTY) {
        wo_refuse(error, e.place, "the value is missing; to remove a key, set it to null");
    }
    bool has_value = e.value && wo_ok(error);
    const wo_node *changed = has_value ? change(&e, root, in_full(&e, wanted.path), 1) : NULL;
    if (!changed) {
        wo_fail_memory(error);
    }
    return changed;
}
