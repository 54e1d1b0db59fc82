/* Which of a scenario's variants, events and expectations still hold for next week's armies. */
#include "game/game.h"

#include <string.h>

#include "engine/measure.h"

typedef struct {
    wo_game *game;
    wo_router router;   /* next week's scenario */
    wo_game_plan *plan; /* of that */
} review;

/* A scenario with some changes, as it stands before its first roll. */
typedef struct {
    wo_arena arena;
    wo_error error;
    const wo_node *root;
    wo_game_plan *plan;   /* NULL if it cannot be fought */
    wo_position position; /* only if there are changes */
} trial;

/* `changes` is a variant or an event, or NULL. */
static void try_changes(const review *r, const wo_node *root, const wo_entry *changes, trial *t) {
    wo_router router = r->router;
    router.arena = &t->arena;
    router.error = &t->error;
    router.root = t->root =
        changes ? wo_variant_apply(&t->arena, router.files, root, changes, &t->error) : root;
    t->plan = t->root ? wo_game_plan_new(r->game, router, r->plan, 0, NULL) : NULL;
    if (t->plan && changes) {
        wo_describe_plan(t->plan, &t->arena, &t->position, &t->error);
    }
}

static void end_trial(const review *r, trial *t) {
    r->router.arena->failed |= t->error.status == WO_FAILED;
    wo_game_plan_free(t->plan);
    wo_arena_free_within(&t->arena, r->router.arena);
}

/* ---- Variants and events ---- */

static bool raises_a_character(const review *r, const wo_position *changed) {
    const wo_position *end = &r->game->now.position;
    for (size_t i = 0; i < end->character_count; i++) {
        for (size_t j = 0; end->characters[i].fell && j < changed->character_count; j++) {
            if (!changed->characters[j].fell &&
                wo_same_word(changed->characters[j].name, end->characters[i].name)) {
                return true;
            }
        }
    }
    return false;
}

static const char *scale_path(const review *r, int army) {
    return wo_arena_printf(r->router.arena, "armies.%s.scale",
                           wo_contest_of(r->game->at.plan)->armies[army]);
}

/* It does if it gives a unit that has had losses the very count that it gives without them. */
static bool ignores_losses(const review *r, const wo_entry *changes, trial *after) {
    const wo_position *end = &r->game->now.position;
    trial before = {0};
    wo_router start = wo_game_router(r->game, &before.arena, r->game->start);
    for (int army = 0; start.root && army < WO_ARMIES; army++) {
        const char *path = scale_path(r, army);
        start.root = wo_tree_value(r->router, path) ? start.root : wo_tree_with(start, path, NULL);
    }
    try_changes(r, start.root ? start.root : r->game->start, changes, &before);
    wo_unit_finder then = {&before.position, {.arena = &before.arena}};
    wo_unit_finder now = {&after->position, {.arena = &before.arena}};
    bool ignores = false;
    for (size_t i = 0; before.plan && !ignores && i < end->unit_count; i++) {
        const wo_unit_state *unit = &end->units[i];
        const wo_unit_state *old = unit->lost ? wo_find_same_unit(&then, unit, i) : NULL;
        const wo_unit_state *new = old ? wo_find_same_unit(&now, unit, i) : NULL;
        ignores = new &&new->after == old->after &&new->after > unit->after;
    }
    end_trial(r, &before);
    return ignores;
}

/* A scale was meant to replace the one that the game had, which is now in the counts. */
static bool replaces_scale(const review *r, const wo_entry *changes) {
    wo_router start = r->router;
    start.root = r->game->start;
    start.error = &(wo_error){0};
    wo_router changed = start;
    changed.root = wo_variant_apply(start.arena, start.files, start.root, changes, start.error);
    wo_router next = changed;
    next.root = wo_variant_apply(start.arena, start.files, r->router.root, changes, start.error);
    for (int army = 0; changed.root && next.root && army < WO_ARMIES; army++) {
        const char *path = scale_path(r, army);
        const wo_node *played = wo_tree_value(start, path);
        const wo_node *before = wo_tree_value(changed, path);
        const wo_node *after = wo_tree_value(next, path);
        if (played && strcmp(played->text, "1") != 0 && before && after &&
            !wo_tree_value(r->router, path) && !strcmp(before->text, after->text)) {
            return true;
        }
    }
    return false;
}

/* Why it is left out, or NULL. */
static const char *fault_of(const review *r, const wo_entry *changes) {
    if (replaces_scale(r, changes)) {
        return "it replaces a scale that is now worked into the survivors";
    }
    trial t = {0};
    try_changes(r, r->router.root, changes, &t);
    const char *fault = NULL;
    if (!t.plan) {
        fault = wo_arena_printf(r->router.arena, "it no longer fits (%s)", t.error.cause);
    } else if (raises_a_character(r, &t.position) || ignores_losses(r, changes, &t)) {
        fault = "it would bring back the fallen";
    }
    end_trial(r, &t);
    return fault;
}

static void say_left_out(const review *r, const char *noun, const char *name, const char *reason) {
    wo_arena *arena = r->router.arena;
    wo_lines_add(arena, &r->game->now.notes,
                 wo_arena_printf(arena, "The %s '%s' is left out, since %s.", noun, name, reason));
}

static const char *fault_of_variant(const review *r, const wo_entry *variant) {
    const char *played = r->game->variant;
    return played && wo_same_word(variant->key->text, played) ? "it is worked into the survivors"
                                                              : fault_of(r, variant);
}

static const char *fault_of_expectation(const review *r, const wo_entry *expected) {
    wo_measure measure;
    return !wo_match_measure(wo_contest_of(r->plan), expected->key->text, &measure)
               ? "what it measures is gone"
               : NULL;
}

/* Leaves out those entries of a top-level map that have a fault, and the map if none is left. */
static void weed(review *r, const char *key, const char *noun,
                 const char *(*fault_of_entry)(const review *r, const wo_entry *entry)) {
    const wo_node *map = r->router.root ? wo_node_get(r->router.root, key) : NULL;
    wo_node *kept = map && map->kind == WO_NODE_MAP ? wo_node_copy(r->router.arena, map) : NULL;
    if (!kept) {
        return;
    }
    kept->count = 0;
    bool any_left_out = false;
    for (const wo_entry *entry = map->entries; entry < map->entries + map->count; entry++) {
        const char *fault = wo_entry_stands(entry) ? fault_of_entry(r, entry) : NULL;
        if (fault) {
            say_left_out(r, noun, entry->key->text, fault);
            any_left_out = true;
        } else if (wo_entry_stands(entry)) {
            kept->entries[kept->count++] = *entry;
        }
    }
    if (any_left_out) {
        r->router.root = wo_tree_with(r->router, key, kept->count ? kept : NULL);
    }
}

static void note_events_worked_in(const review *r) {
    const wo_node *all = wo_node_get(r->game->start, "events");
    const wo_node *left = wo_node_get(r->router.root, "events");
    for (size_t i = 0; all && all->kind == WO_NODE_MAP && i < all->count; i++) {
        const char *name = all->entries[i].key->text;
        if (wo_entry_stands(&all->entries[i]) && !wo_node_get(left, name)) {
            say_left_out(r, "event", name, "it has happened, and is worked into the survivors");
        }
    }
}

const wo_node *wo_keep_what_holds(wo_game *game, wo_router router) {
    review r = {game, router, NULL};
    note_events_worked_in(&r);
    trial next = {0};
    try_changes(&r, router.root, NULL, &next);
    if (!next.plan) {
        wo_refuse(router.error, WO_NOWHERE, "the survivors cannot fight again: %s",
                  next.error.cause);
        end_trial(&r, &next);
        return NULL;
    }
    r.plan = next.plan;
    weed(&r, "events", "event", fault_of);
    weed(&r, "variants", "variant", fault_of_variant);
    weed(&r, "expect", "expectation", fault_of_expectation);
    end_trial(&r, &next);
    return r.router.root;
}
