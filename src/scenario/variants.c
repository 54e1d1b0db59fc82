#include "scenario/scenario.h"

#include <stdio.h>
#include <string.h>

#include "base/base.h"

wo_items wo_open_variants(const wo_fields *top) {
    wo_items variants = wo_items_open(top, "variants");
    for (size_t i = 0; i < variants.count; i++) {
        wo_fields variant = wo_item(&variants, i);
        wo_items_open(&variant, NULL);
        if (wo_same_word(variant.name, WO_AS_WRITTEN)) {
            wo_fields_refuse(
                &variant, NULL,
                "'%s' is the scenario without any variant; call this one something else",
                WO_AS_WRITTEN);
        }
    }
    return variants;
}

bool wo_blame_variant(const char *name, wo_error *error) {
    if (error->status == WO_BAD_INPUT) {
        wo_error_prefix(error, "in the variant '%.80s': ", name);
        snprintf(error->path, sizeof error->path, "variants.%s", name);
    }
    return false;
}

static const wo_node *apply_change(const wo_router *router, const wo_entry *change) {
    wo_route route;
    if (wo_route_find(router, change->key->text, &route) &&
        route.steps[0].key == &wo_variant_keys[0]) {
        wo_refuse(router->error, router->place, "a variant cannot change 'variants'");
    }
    return wo_change_at(router, change->key->text, change->value);
}

const wo_node *wo_variant_apply(wo_arena *arena, wo_files *files, const wo_node *root,
                                const wo_entry *variant, wo_error *error) {
    const wo_node *changes = variant->value;
    for (size_t i = 0; root && changes->kind == WO_NODE_MAP && i < changes->count; i++) {
        const wo_entry *change = &changes->entries[i];
        root = apply_change(&(wo_router){arena, files, root, change->key->place, error}, change);
    }
    if (!root) {
        wo_blame_variant(variant->key->text, error);
    }
    return root;
}

static const wo_entry *find_variant(const wo_items *variants, const char *name, wo_place place) {
    wo_reader *reader = variants->fields.reader;
    const char **names = WO_FIELDS_NEW(&variants->fields, const char *, variants->count + 2);
    for (size_t i = 0; names && i < variants->count; i++) {
        names[i] = variants->entries[i].key->text;
        if (wo_same_word(names[i], name)) {
            return &variants->entries[i];
        }
    }
    if (names) {
        wo_refuse(reader->error, place, "the scenario has no variant '%.80s'%s", name,
                  variants->count ? wo_words_hint(names, name).text : ", nor any 'variants'");
    }
    return NULL;
}

bool wo_scenario_use_variant(wo_scenario *scenario, const char *name, wo_error *error) {
    wo_error_clear(error);
    wo_arena *arena = &scenario->arena;
    wo_place place = {.file = wo_arena_printf(arena, "variant %.200s", name)};
    if (scenario->variant) {
        return wo_refuse(error, place, "the variant '%.80s' is in use already", scenario->variant);
    }
    if (wo_same_word(name, WO_AS_WRITTEN)) {
        scenario->variant = WO_AS_WRITTEN;
        return true;
    }
    wo_reader reader = {.arena = arena, .error = error, .root = scenario->root};
    wo_fields top = wo_fields_root(&reader, &wo_rule_set_of(scenario->root)->top);
    wo_items variants = wo_open_variants(&top);
    const wo_entry *variant = wo_ok(error) ? find_variant(&variants, name, place) : NULL;
    const wo_node *root =
        variant ? wo_variant_apply(arena, &scenario->files, scenario->root, variant, error) : NULL;
    if (root) {
        scenario->root = root;
        scenario->variant = variant->key->text;
    }
    return root != NULL;
}

/* ---- Variants that release 0.2.0 stored ---- */

/* The nested value with a `null` for each key that stands at the PATH and that it does not name.
 * NULL if it lifts an inherited key, which no nested value can do. */
static const wo_node *with_removals(const wo_router *r, const char *path, const wo_node *value) {
    wo_route route;
    if (!wo_route_find(r, path, &route) || !wo_is_nested(wo_route_end(&route)->key, value)) {
        return value;
    }
    bool inherits = wo_route_end(&route)->key->inherits;
    const wo_node *old = wo_route_find(r, wo_arena_printf(r->arena, "%s.?", path), &route)
                             ? wo_route_end(&route)->within
                             : NULL;
    wo_node *map = old ? wo_node_copy(r->arena, value) : NULL;
    for (size_t i = 0; map && i < value->count; i++) {
        wo_entry *entry = &map->entries[i];
        const char *inner = wo_arena_printf(r->arena, "%s.%s", path, entry->key->text);
        if ((inherits && entry->value->kind == WO_NODE_NULL) ||
            !(entry->value = with_removals(r, inner, entry->value))) {
            return NULL;
        }
    }
    for (size_t i = 0; map && i < old->count; i++) {
        const char *name = old->entries[i].key->text;
        if (!wo_node_find(value, name) && wo_entry_stands(&old->entries[i])) {
            wo_place place = {.file = "", .line = 1};
            wo_node_add(r->arena, map, wo_node_text(r->arena, name, strlen(name), place),
                        wo_node_new(r->arena, WO_NODE_NULL, place));
        }
    }
    return map ? map : value;
}

/* A list of named things, such as `battles`, is still replaced whole. */
static wo_entry as_whole_list(const wo_router *router, wo_entry change) {
    wo_router r = *router;
    wo_route route;
    if (!wo_route_find(&r, change.key->text, &route) ||
        !(r.root = wo_route_put(&r, &route, change.value)) ||
        !wo_route_find(&r, change.key->text, &route)) {
        return change;
    }
    while (route.count > 1 && wo_route_end(&route)->key->type != WO_KEY_NAMED) {
        route.count--;
    }
    const char *path = wo_route_short_text(r.arena, &route);
    const wo_node *key = wo_node_text(r.arena, path, strlen(path), WO_NOWHERE);
    return key ? (wo_entry){.key = key, .value = wo_route_end(&route)->node} : change;
}

wo_entry wo_as_replacement(const wo_router *router, wo_entry change) {
    const wo_node *value = with_removals(router, change.key->text, change.value);
    return value ? (wo_entry){.key = change.key, .value = value} : as_whole_list(router, change);
}

/* A change that cannot be made is left for `check` to tell of. */
static const wo_node *upgrade_variant(wo_router r, const wo_node *changes) {
    wo_error ignored;
    wo_error_clear(&ignored);
    r.error = &ignored;
    wo_node *upgraded = changes->kind == WO_NODE_MAP ? wo_node_copy(r.arena, changes) : NULL;
    for (size_t i = 0; upgraded && r.root && i < changes->count; i++) {
        upgraded->entries[i] = wo_as_replacement(&r, changes->entries[i]);
        r.root = r.arena->failed ? NULL : apply_change(&r, &upgraded->entries[i]);
    }
    return upgraded ? upgraded : changes;
}

const wo_node *wo_upgrade_variants(wo_router router) {
    const wo_node *variants = wo_node_get(router.root, "variants");
    if (!variants || variants->kind != WO_NODE_MAP) {
        return router.root;
    }
    wo_node *upgraded = wo_node_copy(router.arena, variants);
    for (size_t i = 0; upgraded && i < variants->count; i++) {
        upgraded->entries[i].value = upgrade_variant(router, variants->entries[i].value);
    }
    wo_route route;
    return !router.arena->failed && wo_route_find(&router, "variants", &route)
               ? wo_route_put(&router, &route, upgraded)
               : NULL;
}
