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

/* A `null` here takes its key out, as one that is set by PATH does. */
static const wo_node *value_of(const wo_router *router, const wo_entry *change) {
    if (change->value->kind == WO_NODE_EMPTY) {
        wo_refuse(router->error, router->place,
                  "the value is missing; to remove a key, set it to null");
    }
    return change->value->kind == WO_NODE_NULL
               ? wo_node_new(router->arena, WO_NODE_NULL, (wo_place){.file = router->place.file})
               : change->value;
}

static const wo_node *apply_change(const wo_router *router, const wo_entry *change) {
    const wo_node *value = value_of(router, change);
    wo_route route;
    if (!wo_route_find(router, change->key->text, &route) || !value) {
        return NULL;
    }
    if (route.steps[0].key == &wo_variant_keys[0]) {
        wo_refuse(router->error, router->place, "a variant cannot change 'variants'");
        return NULL;
    }
    wo_route_aim(&route, value);
    return wo_route_put(router, &route, value);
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
