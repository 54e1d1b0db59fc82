/* Each edit changes the tree, as a PATH does for a run, and the text is then rewritten to match. */
#include "edit/edit.h"

#include <string.h>
#include <warodds/edit.h>

typedef struct {
    wo_router router;
    wo_route route;
    const char *argument;
} edit;

static const wo_route_step *last_step(const edit *e) {
    return wo_route_end(&e->route);
}

/* A `null` inside it is written out, as one in a file is. */
static const wo_node *parse_argument(const edit *e) {
    const wo_router *r = &e->router;
    const wo_node *value =
        wo_yaml_parse_file(r->arena, "", e->argument, strlen(e->argument), r->error);
    if (value && value->kind == WO_NODE_EMPTY) {
        wo_refuse(r->error, r->place, "the value is missing");
    }
    return wo_ok(r->error) ? value : NULL;
}

static const wo_node *remove_key(const edit *e) {
    const wo_router *r = &e->router;
    return last_step(e)->entry
               ? wo_route_put(r, &e->route, wo_node_new(r->arena, WO_NODE_NULL, r->place))
               : r->root;
}

static const wo_node *set_value(edit *e) {
    const wo_node *value = parse_argument(e);
    if (!value || value->kind == WO_NODE_NULL) {
        return value ? remove_key(e) : NULL;
    }
    wo_route_aim(&e->route, value);
    return wo_route_put(&e->router, &e->route, value);
}

static bool refuse_taken(const edit *e, const char *name) {
    return wo_refuse(e->router.error, e->router.place, "'%.80s' is there already", name);
}

/* A copy of the map or the list at the route's end, or a new one. */
static wo_node *open_collection(const edit *e) {
    const wo_route_step *step = last_step(e);
    const wo_router *r = &e->router;
    const wo_node *node = wo_key_long_form(step->key, step->node, r->arena);
    bool is_list = step->key ? wo_key_is_list(step->key) : node && node->kind == WO_NODE_LIST;
    wo_node_kind kind = is_list ? WO_NODE_LIST : WO_NODE_MAP;
    if (!node || node->kind == WO_NODE_EMPTY || node->kind == WO_NODE_NULL) {
        return wo_node_new(r->arena, kind, r->place);
    }
    if (node->kind != kind) {
        wo_refuse(r->error, node->place, "nothing can be added to '%.80s' as it stands",
                  step->name);
        return NULL;
    }
    return wo_node_copy(r->arena, node);
}

static bool add_entries(const edit *e, wo_node *map, const wo_node *entries) {
    if (entries->kind != WO_NODE_MAP) {
        return wo_refuse(e->router.error, e->router.place, "write a name, ': ' and its value");
    }
    for (const wo_entry *entry = entries->entries; entry < entries->entries + entries->count;
         entry++) {
        if (wo_node_find(map, entry->key->text)) {
            return refuse_taken(e, entry->key->text);
        }
        if (!wo_node_add(e->router.arena, map, entry->key, entry->value)) {
            return false;
        }
    }
    return true;
}

static const wo_node *add_entry(edit *e) {
    const wo_node *value = parse_argument(e);
    wo_node *parent = value ? open_collection(e) : NULL;
    bool added =
        parent && (parent->kind == WO_NODE_MAP ? add_entries(e, parent, value)
                                               : wo_node_add(e->router.arena, parent, NULL, value));
    return added ? wo_route_put(&e->router, &e->route, parent) : NULL;
}

/* A copy of the map or the list that the route's end is in, and that entry's index. */
static wo_node *open_parent(const edit *e, size_t *index) {
    const wo_route_step *step = last_step(e);
    if (!step->entry) {
        wo_refuse(e->router.error, e->router.place, "there is no '%.80s'", step->name);
        return NULL;
    }
    *index = (size_t)(step->entry - step->within->entries);
    return wo_node_copy(e->router.arena, step->within);
}

static const wo_node *put_parent(edit *e, const wo_node *parent) {
    return --e->route.count ? wo_route_put(&e->router, &e->route, parent) : parent;
}

static const wo_node *move_entry(edit *e) {
    size_t from = 0;
    int64_t place = 0;
    wo_node *parent = open_parent(e, &from);
    if (parent &&
        (wo_parse_whole(e->argument, &place) || place < 1 || place > (int64_t)parent->count)) {
        wo_refuse(e->router.error, e->router.place, "the places here are numbered 1 to %zu",
                  parent->count);
    }
    if (!parent || !wo_ok(e->router.error)) {
        return NULL;
    }
    size_t to = (size_t)place - 1;
    wo_entry *entries = parent->entries;
    wo_entry moved = entries[from];
    memmove(&entries[from], &entries[from + 1], (parent->count - from - 1) * sizeof moved);
    memmove(&entries[to + 1], &entries[to], (parent->count - to - 1) * sizeof moved);
    entries[to] = moved;
    return put_parent(e, parent);
}

/* What the route's end is called: by its value, as the general is, or by its key. */
static wo_renaming renaming_of(const edit *e, const char *name, bool by_value) {
    const wo_route *route = &e->route;
    const wo_route_step *step = last_step(e);
    const wo_key *naming = by_value ? step->key : route->count > 1 ? step[-1].key : NULL;
    const char *old = !by_value ? step->name : step->node ? step->node->text : "";
    return (wo_renaming){naming && *old ? naming->defines : WO_NAMES_NOTHING,
                         wo_scope_along(route, route->count - 1), old, name};
}

/* Renames the route's end, wherever the references have left it. */
static const wo_node *put_name(edit *e, const wo_node *name, bool by_value) {
    size_t index = 0;
    if (by_value) {
        return wo_route_put(&e->router, &e->route, name);
    }
    wo_node *parent = open_parent(e, &index);
    const wo_entry *namesake = wo_node_find(parent, name->text);
    if (namesake && namesake != &parent->entries[index]) {
        refuse_taken(e, name->text);
    }
    if (!parent || !wo_ok(e->router.error)) {
        return NULL;
    }
    wo_entry *entry = &parent->entries[index];
    entry->key = wo_node_reworded(e->router.arena, entry->key, name->text);
    return put_parent(e, parent);
}

static const wo_node *rename_entry(edit *e, const char *path) {
    wo_router *r = &e->router;
    const wo_route_step *step = last_step(e);
    const wo_node *name = wo_node_text(r->arena, e->argument, strlen(e->argument), r->place);
    if (name && (step->number || !*name->text)) {
        wo_refuse(r->error, r->place, "%s",
                  step->number ? "an item of a list has no name" : "a name cannot be empty");
    }
    if (!name || !wo_ok(r->error)) {
        return NULL;
    }
    bool by_value = step->key && step->key->type == WO_KEY_TEXT && step->key->defines;
    wo_renaming renaming = renaming_of(e, name->text, by_value);
    if (renaming.kind == WO_NAMES_CHARACTER && !wo_same_word(renaming.from, renaming.to) &&
        wo_has_character(r, renaming.to)) {
        refuse_taken(e, renaming.to);
        return NULL;
    }
    r->root = wo_follow_renaming(r, renaming);
    return wo_route_find(r, path, &e->route) ? put_name(e, name, by_value) : NULL;
}

static const wo_node *make_edit(edit *e, wo_edit_kind kind, const char *path) {
    if (!wo_route_find(&e->router, path, &e->route)) {
        return NULL;
    }
    switch (kind) {
    case WO_EDIT_SET:
        return set_value(e);
    case WO_EDIT_ADD:
        return add_entry(e);
    case WO_EDIT_RENAME:
        return rename_entry(e, path);
    case WO_EDIT_REMOVE:
        return remove_key(e);
    case WO_EDIT_MOVE:
        return move_entry(e);
    }
    wo_refuse(e->router.error, WO_NOWHERE, "there is no edit number %d", (int)kind);
    return NULL;
}

/* ---- From the tree back to text ---- */

/* A PATH writes out the short forms that it goes through, such as `Goblin: 400` or a lone attack.
 * This shortens again those that still can be. */
static const wo_node *shorten(const wo_walk *walk, const wo_key *key, const wo_node *node) {
    (void)walk;
    bool was_short = node->count == 1 && node->end == 0 && node->place.line > 0;
    if (!was_short) {
        return node;
    }
    const wo_entry *only = &node->entries[0];
    bool can_be = only->key ? key->shorthand && wo_same_word(only->key->text, key->shorthand) &&
                                  only->value->kind == WO_NODE_TEXT
                            : key->type == WO_KEY_LIST;
    return can_be ? only->value : node;
}

const wo_node *wo_with_short_forms(wo_router router) {
    return wo_walk_scenario(&(wo_walk){router, .value = shorten});
}

char *wo_text_of_root(const wo_scenario *scenario, const wo_node *root, wo_error *error) {
    wo_arena arena = {0};
    wo_router router = {&arena, NULL, root, WO_NOWHERE, error};
    router.root = wo_forget_removed_characters(&router, scenario->written);
    root = wo_with_short_forms(router);
    char *text = !arena.failed || wo_blame_memory(error)
                     ? wo_rewrite(scenario->text, scenario->written, root, error)
                     : NULL;
    wo_arena_free(&arena);
    return text;
}

static char *finish(const wo_scenario *scenario, const wo_node *root, wo_arena *arena,
                    wo_error *error) {
    if (arena->failed) {
        wo_blame_memory(error);
    } else if (!root) {
        wo_fail_memory(error);
    }
    char *text = root && wo_ok(error) ? wo_text_of_root(scenario, root, error) : NULL;
    wo_arena_free(arena);
    return text;
}

char *wo_edit(const char *text, wo_edit_kind kind, const char *path, const char *argument,
              wo_error *error) {
    wo_scenario *scenario = wo_scenario_of_text("the scenario", text, strlen(text), error);
    if (!scenario) {
        return NULL;
    }
    wo_arena arena = {0};
    edit e = {{&arena, NULL, scenario->written, WO_NOWHERE, error},
              .argument = argument ? argument : ""};
    char *edited = finish(scenario, make_edit(&e, kind, path), &arena, error);
    wo_scenario_free(scenario);
    return edited;
}

/* The change as one more line of the variant in use, where a `null` has to be written out. */
static const wo_node *add_to_variant(wo_router r, const char *variant, wo_change change) {
    edit e = {r, .argument = change.value};
    const char *path = wo_arena_printf(r.arena, "variants.%s.%s", variant, change.path);
    const wo_node *value = parse_argument(&e);
    wo_route target;
    if (!value || !wo_route_find(&r, path, &e.route) || !wo_route_find(&r, change.path, &target)) {
        return NULL;
    }
    const wo_key *key = wo_route_end(&target)->key;
    if (last_step(&e)->node &&
        (wo_is_nested(key, value) || wo_operation_parse(r.arena, key, value, &(wo_operation){0}))) {
        wo_refuse(r.error, (wo_place){.file = change.origin},
                  "the variant '%.80s' has a line for this PATH already, which only a plain value "
                  "can replace",
                  variant);
        return NULL;
    }
    return wo_route_put(&r, &e.route, value);
}

/* Makes a change, "PATH=VALUE", in a variant or else in the scenario itself. */
static const wo_node *add_change(wo_router r, wo_files *files, const char *variant,
                                 const char *text) {
    wo_change change;
    if (!r.root || !wo_change_parse(r.arena, "set", text, &change, r.error)) {
        return NULL;
    }
    r.files = files;
    return variant ? add_to_variant(r, variant, change)
                   : wo_change_apply(r.arena, files, r.root, change, r.error);
}

char *wo_scenario_text(wo_scenario *scenario, const wo_report *report, const char *way_back,
                       wo_error *error) {
    wo_error_clear(error);
    wo_arena arena = {0};
    bool has_variant = scenario->variant && strcmp(scenario->variant, WO_AS_WRITTEN) != 0;
    const char *variant = has_variant ? scenario->variant : NULL;
    wo_router r = {&arena, NULL, variant ? scenario->written : scenario->root, WO_NOWHERE, error};
    for (size_t i = 0; variant && i < scenario->sets.count; i++) {
        r.root = add_change(r, &scenario->files, variant, scenario->sets.items[i]);
    }
    for (size_t i = 0; report && wo_report_change_at(report, i); i++) {
        r.root = add_change(r, &scenario->files, variant, wo_report_change_at(report, i));
    }
    r.root = r.root && way_back && *way_back ? wo_move_file_names(&r, way_back) : r.root;
    return finish(scenario, r.root, &arena, error);
}

char *wo_scenario_upgraded(wo_scenario *scenario, wo_error *error) {
    wo_error_clear(error);
    wo_arena arena = {0};
    wo_router router = {&arena, &scenario->files, scenario->written, WO_NOWHERE, error};
    return finish(scenario, wo_upgrade_variants(router), &arena, error);
}
