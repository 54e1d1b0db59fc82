/* The GM's "PATH=VALUE". The position is written into the scenario, which is changed and planned
 * anew; the new plan then takes up the roll at which the old one was paused. */
#include "game/game.h"

#include <stdlib.h>
#include <string.h>

/* ---- Plans ---- */

void wo_game_plan_free(wo_game_plan *plan) {
    if (plan) {
        wo_scratch_free(plan->state);
        wo_planned_free(&plan->planned);
        free(plan);
    }
}

/* Events that have happened are worked in once and for all, since the game goes on from them. */
static const wo_node *with_events_worked_in(wo_router router, const wo_events *events) {
    router.root = wo_events_apply(router, events);
    for (int event = 0; router.root && event < events->count; event++) {
        if (events->happened >> event & 1) {
            const char *path = wo_arena_printf(router.arena, "events.%s", events->names[event]);
            router.root = wo_tree_with(router, path, NULL);
        }
    }
    bool has_all_happened = events->happened + 1 == UINT32_C(1) << events->count;
    return router.root && has_all_happened ? wo_tree_with(router, "events", NULL) : router.root;
}

static bool read_scenario(const wo_game *game, wo_router router, wo_game_plan *plan) {
    plan->root = router.root;
    plan->planned.earlier = plan->earlier ? &plan->earlier->planned : NULL;
    if (!wo_plan_root(game->scenario, router.root, &plan->planned, router.error)) {
        return false;
    }
    if (!plan->planned.events.happened) {
        return true;
    }
    router.root = with_events_worked_in(router, &plan->planned.events);
    wo_planned_free(&plan->planned);
    return router.root && read_scenario(game, router, plan);
}

wo_game_plan *wo_game_plan_new(const wo_game *game, wo_router router, wo_game_plan *earlier,
                               uint64_t number, wo_story *story) {
    wo_game_plan *plan = router.root && !router.arena->failed ? calloc(1, sizeof *plan) : NULL;
    if (plan) {
        *plan = (wo_game_plan){.number = number, .earlier = earlier};
    }
    if (!plan || !read_scenario(game, router, plan) ||
        !(plan->state = wo_scratch_new(wo_contest_of(plan)->stepper.state_size))) {
        wo_fail_memory(router.error);
        wo_game_plan_free(plan);
        return NULL;
    }
    const wo_contest *contest = wo_contest_of(plan);
    contest->stepper.ops->begin(contest->plan, plan->state, game->seed, number, story);
    return plan;
}

bool wo_describe_plan(const wo_game_plan *plan, wo_arena *arena, wo_position *position,
                      wo_error *error) {
    const wo_contest *contest = wo_contest_of(plan);
    *position = (wo_position){0};
    if (!contest->stepper.ops->describe(contest->plan, plan->state, arena, position)) {
        return wo_fail_memory(error);
    }
    for (size_t i = 0; plan->lost_earlier && i < position->unit_count; i++) {
        position->units[i].before += plan->lost_earlier[i];
        position->units[i].lost += plan->lost_earlier[i];
    }
    return true;
}

/* ---- Going on under a new plan ---- */

typedef struct {
    const wo_game *game;
    wo_router router;      /* its arena outlives the new plan */
    wo_game_plan *old;     /* that is paused */
    const wo_position *at; /* of that */
    wo_arena scratch;
    wo_game_plan *plan; /* the new one */
    wo_position start;  /* of that */
} replanning;

static bool describe_start(replanning *r) {
    return wo_describe_plan(r->plan, &r->scratch, &r->start, r->router.error);
}

/* Plans `root`, and goes to the start of its battle. Each plan has dice of its own, or those that
 * warodds has rolled would come again. */
static bool plan_anew(replanning *r, const wo_node *root) {
    wo_router router = r->router;
    router.root = root;
    wo_game_plan *plan = wo_game_plan_new(r->game, router, r->old, r->old->number + 1, NULL);
    wo_game_plan_free(r->plan);
    if (!(r->plan = plan) || !describe_start(r)) {
        return false;
    }
    if (r->start.next != WO_STEP_REST) {
        return true;
    }
    const wo_contest *contest = wo_contest_of(plan);
    contest->stepper.ops->step(contest->plan, plan->state, &(wo_referee){0});
    return describe_start(r);
}

static bool is_same_battle(const replanning *r) {
    const char *name = r->start.battle_name;
    const char *old_name = r->at->battle_name;
    return r->start.next == WO_STEP_ROUND &&
           (name && old_name ? wo_same_word(name, old_name) : name == old_name);
}

/* The scenario's counts are of those who are left, so the plan is told of the others. */
static bool carry_units_over(replanning *r) {
    const wo_contest *contest = wo_contest_of(r->plan);
    wo_unit_finder finder = {r->at, {.arena = &r->scratch}};
    int64_t *lost = WO_NEW(&r->plan->planned.arena, int64_t, r->start.unit_count);
    for (size_t i = 0, first = 0; lost && i < r->start.unit_count; i++) {
        const wo_unit_state *unit = &r->start.units[i];
        const wo_unit_state *old = wo_find_same_unit(&finder, unit, i);
        first = unit->army == r->start.units[first].army ? first : i;
        lost[i] = old ? WO_MAX(old->before - unit->before, 0) : 0;
        if (old && old->joining != unit->joining) {
            contest->stepper.ops->join(contest->plan, r->plan->state, unit->army, i - first,
                                       old->joining - unit->joining, NULL);
        }
    }
    r->plan->lost_earlier = lost;
    return (lost && !r->scratch.failed) || wo_fail_memory(r->router.error);
}

static bool take_up_battle(replanning *r) {
    const wo_contest *contest = wo_contest_of(r->plan);
    const char *obstacle =
        is_same_battle(r)
            ? contest->stepper.ops->resume(contest->plan, r->plan->state, r->old->state)
            : "the battle in hand could not go on; to stop it, use 'end'";
    return obstacle ? wo_refuse(r->router.error, r->router.place, "%s", obstacle)
                    : carry_units_over(r);
}

static wo_game_plan *finish_replanning(replanning *r, bool ok) {
    wo_arena_free(&r->scratch);
    if (!ok) {
        wo_game_plan_free(r->plan);
    }
    return ok ? r->plan : NULL;
}

wo_game_plan *wo_plan_from_here(const wo_game *game, wo_router router, wo_game_plan *plan,
                                const wo_position *position) {
    router.root = plan->root;
    replanning r = {game, router, plan, position, .scratch = {0}};
    return finish_replanning(&r, plan_anew(&r, wo_tree_at(router, position)) && take_up_battle(&r));
}

/* ---- What is in force in this battle ---- */

static const char *joined(wo_arena *arena, const char *path, const char *name) {
    return wo_arena_printf(arena, "%s.%s", path, name);
}

/* One key of an army, and the maps that can give it a value in the battle in hand. */
typedef struct {
    const char *key;
    const char *army;   /* the PATH of the army */
    const char *battle; /* that of its map in a war's battle; NULL if that cannot have the key */
    const char *rounds; /* the key under which either lists changes by round; may be NULL */
    int round;          /* in hand */
} army_key;

static army_key army_key_of(wo_router router, const wo_route *route, const wo_position *now) {
    army_key k = {route->steps[2].name, wo_route_start(router.arena, route, 2),
                  .round = now->round + 1};
    const wo_key *key;
    for (size_t i = 0; (key = wo_key_at(route->steps[1].key->keys, i)); i++) {
        k.rounds = key->refers == WO_NAMES_ROUND ? key->name : k.rounds;
    }
    if (now->battle_name) {
        wo_route own;
        const char *battle = wo_arena_printf(router.arena, "war.battles.%s.%s", now->battle_name,
                                             route->steps[1].name);
        bool is_found = wo_route_find(&router, joined(router.arena, battle, k.key), &own);
        k.battle = is_found && wo_route_end(&own)->key ? battle : NULL;
    }
    return k;
}

/* As wo_tree_value, but a `null` that was written in the file is a value too. */
static const wo_node *written_value(wo_router router, const char *map, const char *key) {
    wo_route route;
    bool is_found = wo_route_find(&router, joined(router.arena, map, key), &route);
    const wo_node *node = is_found ? wo_route_end(&route)->node : NULL;
    return node && !wo_node_is_removal(node) ? node : NULL;
}

/* Writes out in the battle's map a key that it has been taking from its army. */
static const wo_node *with_own_copy(wo_router router, const army_key *k, const char *key) {
    const wo_node *value = key ? written_value(router, k->army, key) : NULL;
    return value && !written_value(router, k->battle, key)
               ? wo_tree_with(router, joined(router.arena, k->battle, key), value)
               : router.root;
}

/* Moves the key out of the rounds that have come, so that the value in force is the map's own. */
static const wo_node *with_rounds_settled(wo_router router, const army_key *k, const char *map) {
    const wo_node *rounds = k->rounds ? written_value(router, map, k->rounds) : NULL;
    int64_t latest = 0;
    for (size_t i = 0; rounds && rounds->kind == WO_NODE_MAP && i < rounds->count; i++) {
        const char *name = rounds->entries[i].key->text;
        const wo_entry *entry = wo_node_find(rounds->entries[i].value, k->key);
        int64_t round = 0;
        if (!router.root || !entry || wo_node_is_removal(entry->value) ||
            wo_parse_whole(name, &round) || round > k->round) {
            continue;
        }
        router.root = wo_tree_with(
            router, wo_arena_printf(router.arena, "%s.%s.%s.%s", map, k->rounds, name, k->key),
            NULL);
        if (router.root && round > latest) {
            latest = round;
            router.root = wo_tree_with(router, joined(router.arena, map, k->key), entry->value);
        }
    }
    return router.root;
}

static const wo_node *change_for_battle(wo_router router, const army_key *k, const char *path,
                                        const wo_node *value) {
    router.root = with_own_copy(router, k, k->key);
    router.root = router.root ? with_own_copy(router, k, k->rounds) : NULL;
    router.root = router.root ? with_rounds_settled(router, k, k->battle) : NULL;
    const char *own = wo_arena_printf(router.arena, "%s%s", k->battle, path + strlen(k->army));
    if (router.root && value->kind == WO_NODE_NULL && !strchr(path + strlen(k->army) + 1, '.')) {
        /* Taking the key out would bring back the army's value. */
        wo_place written = {.file = router.place.file, .line = 1};
        return wo_tree_with(router, own, wo_node_new(router.arena, WO_NODE_NULL, written));
    }
    return router.root ? wo_change_at(&router, own, value) : NULL;
}

static const wo_node *change_for_army(wo_router router, const army_key *k, const char *path,
                                      const wo_node *value) {
    router.root = with_rounds_settled(router, k, k->army);
    if (router.root && k->battle) {
        router.root = with_rounds_settled(router, k, k->battle);
        router.root = router.root
                          ? wo_tree_with(router, joined(router.arena, k->battle, k->key), NULL)
                          : NULL;
    }
    return router.root ? wo_change_at(&router, path, value) : NULL;
}

static const wo_node *change_in_force(wo_router router, const char *path, const wo_node *value,
                                      const wo_position *now, bool for_good) {
    wo_route route;
    if (!wo_route_find(&router, path, &route)) {
        return NULL;
    }
    const wo_key *top = route.steps[0].key;
    bool is_in_army = top && top->defines == WO_NAMES_ARMY && route.count > 1;
    if (is_in_army && route.count == 2 && !for_good && wo_is_nested(route.steps[1].key, value)) {
        for (size_t i = 0; router.root && i < value->count; i++) {
            const wo_entry *entry = &value->entries[i];
            router.root = change_in_force(router, joined(router.arena, path, entry->key->text),
                                          entry->value, now, false);
        }
        return router.root;
    }
    if (!is_in_army || route.count == 2 || !route.steps[2].key || (for_good && route.count > 3)) {
        return wo_change_at(&router, path, value);
    }
    army_key k = army_key_of(router, &route, now);
    path = wo_route_start(router.arena, &route, route.count);
    return k.battle && !for_good ? change_for_battle(router, &k, path, value)
                                 : change_for_army(router, &k, path, value);
}

/* ---- Telling of a change ---- */

/* A value without the brackets of a list or a map. */
static void tell_value(const char *value, wo_story *story) {
    int length = (int)strlen(value);
    bool has_brackets = length >= 2 && strchr("[{", *value) && strchr("]}", value[length - 1]);
    if (!has_brackets) {
        WO_TELL_MORE(story, "%s.", value);
    } else if (length > 2) {
        WO_TELL_MORE(story, "%.*s.", length - 2, value + 1);
    } else {
        WO_TELL_MORE(story, "none.");
    }
}

/* "From here on: Horde, Terrain advantage: major." */
static void tell_change(const wo_route *route, const char *value, wo_story *story) {
    WO_TELL_LINE(story, 1, "From here on: ");
    for (const wo_route_step *step = route->steps; step <= wo_route_end(route); step++) {
        const char *words = step->key && step->key->name ? step->key->label : step->name;
        if (step == wo_route_end(route)) {
            WO_TELL_MORE(story, "%s: ", words);
        } else if (!step->key || !step->key->each) {
            WO_TELL_MORE(story, "%s, ", words);
        }
    }
    tell_value(value, story);
}

/* ---- A change to the counts, which is troops who join or leave ---- */

static bool has_other_counts(replanning *r) {
    wo_unit_finder finder = {r->at, {.arena = &r->scratch}};
    for (size_t i = 0; i < r->start.unit_count; i++) {
        const wo_unit_state *old = wo_find_same_unit(&finder, &r->start.units[i], i);
        if (r->start.units[i].after != (old ? old->after : 0)) {
            return true;
        }
    }
    return false;
}

/* By unit of the new plan, how many the change has added. It is measured against a plan of the
 * `unchanged` scenario, since a plan may begin with losses of its own, as by hunger. */
static int64_t *count_newcomers(replanning *r, const wo_node *unchanged, wo_arena *arena) {
    replanning same = {r->game, r->router, r->old, r->at, .scratch = {0}};
    int64_t *added = WO_NEW(arena, int64_t, r->start.unit_count);
    bool ok = added && plan_anew(&same, unchanged);
    wo_unit_finder finder = {&same.start, {.arena = &same.scratch}};
    for (size_t i = 0; ok && i < r->start.unit_count; i++) {
        const wo_unit_state *old = wo_find_same_unit(&finder, &r->start.units[i], i);
        added[i] = r->start.units[i].before - (old ? old->before : 0);
    }
    ok = (ok && !same.scratch.failed) || wo_fail_memory(r->router.error);
    finish_replanning(&same, false);
    return ok ? added : NULL;
}

/* Plans the change again with the old counts, so that the newcomers can `join` by the rules. */
static bool hold_back(replanning *r, const int64_t *added) {
    const wo_contest *contest = wo_contest_of(r->plan);
    bool any = false;
    for (size_t i = 0; i < r->start.unit_count; i++) {
        any |= added[i] != 0;
    }
    if (!any) {
        return true;
    }
    if (!is_same_battle(r)) {
        return wo_refuse(r->router.error, r->router.place,
                         "that would be another battle; for troops who arrive, use 'join'");
    }
    contest->stepper.ops->join(contest->plan, r->plan->state, 0, 0, 0, NULL); /* to recount */
    if (!describe_start(r)) {
        return false;
    }
    wo_unit_finder finder = {r->at, {.arena = &r->scratch}};
    for (size_t i = 0; i < r->start.unit_count; i++) {
        const wo_unit_state *old = wo_find_same_unit(&finder, &r->start.units[i], i);
        r->start.units[i].after = old ? old->after : 0;
    }
    wo_router router = r->router;
    router.root = r->plan->root;
    return plan_anew(r, wo_tree_at(router, &r->start));
}

/* A count that is given outright is that of the whole unit, as the table sees it now. */
static bool admit_newcomers(wo_game *game, const int64_t *added, bool is_outright, wo_arena *arena,
                            wo_place place) {
    wo_position now;
    bool ok = wo_describe_plan(game->at.plan, arena, &now, game->error);
    for (size_t i = 0; ok && i < now.unit_count; i++) {
        const wo_unit_state *unit = &now.units[i];
        int64_t present = wo_troops_now(unit) + unit->joining;
        int64_t count = is_outright ? unit->after + added[i] - present : WO_MAX(added[i], -present);
        ok = !added[i] || !count || wo_join_unit(game, &now, i, count, place);
    }
    return ok;
}

/* ---- The change ---- */

/* At the table a PATH may start at a character's name: Mira.hp. */
static const char *full_path(const wo_game *game, const wo_position *now, const char *path,
                             wo_arena *arena) {
    const char *const *armies = wo_contest_of(game->at.plan)->armies;
    for (const char *dot = path; (dot = strchr(dot, '.')); dot++) {
        const char *name = wo_arena_copy(arena, path, (size_t)(dot - path));
        if (wo_same_word(name, armies[0]) || wo_same_word(name, armies[1])) {
            break;
        }
        for (size_t i = 0; i < now->character_count; i++) {
            if (wo_same_word(name, now->characters[i].name)) {
                return wo_arena_printf(arena, "%s%s", now->characters[i].path, dot);
            }
        }
    }
    return path;
}

static bool keeps_armies(const replanning *r) {
    const wo_planned *old = &r->old->planned;
    const wo_planned *new = &r->plan->planned;
    return (new->rules == old->rules && !strcmp(new->contest.armies[0], old->contest.armies[0]) &&
            !strcmp(new->contest.armies[1], old->contest.armies[1])) ||
           wo_refuse(r->router.error, r->router.place,
                     "a game keeps its rules and its two armies to the end");
}

static bool make_change(wo_game *game, wo_change change, bool for_good, wo_arena *arena,
                        wo_story *story) {
    wo_position now;
    wo_route route;
    wo_router router = wo_game_router(game, game->trees, game->at.plan->root);
    if (!wo_describe_plan(game->at.plan, arena, &now, game->error) ||
        !(router.root = wo_tree_at(router, &now))) {
        return false;
    }
    router.place.file = change.origin;
    const char *path = full_path(game, &now, change.path, router.arena);
    const wo_node *value =
        wo_yaml_parse_value(router.arena, change.origin, change.value, game->error);
    if (!value || !wo_route_find(&router, path, &route)) {
        return false;
    }
    if (!strcmp(route.steps[0].name, "game")) {
        return wo_refuse(game->error, router.place, "'game' is for saved games");
    }
    replanning r = {game, router, game->at.plan, &now, .scratch = {0}};
    const int64_t *added = NULL;
    bool ok =
        plan_anew(&r, change_in_force(router, path, value, &now, for_good)) && keeps_armies(&r);
    if (ok && has_other_counts(&r)) {
        ok = (added = count_newcomers(&r, router.root, arena)) && hold_back(&r, added);
    }
    wo_game_plan *plan = finish_replanning(&r, ok && take_up_battle(&r));
    if (!plan) {
        return false;
    }
    game->at.plan = plan;
    tell_change(&route, change.value, story);
    bool is_outright =
        strcmp(route.steps[0].name, "happened") != 0 &&
        !wo_operation_parse(arena, wo_route_end(&route)->key, value, &(wo_operation){0});
    return !added || admit_newcomers(game, added, is_outright, arena, router.place);
}

bool wo_game_change(wo_game *game, const wo_move *move, bool for_good, wo_story *story) {
    wo_arena arena = {0};
    wo_change change;
    bool ok = wo_change_parse(game->trees, "change", move->text, &change, game->error) &&
              make_change(game, change, for_good, &arena, story);
    ok = arena.failed || game->trees->failed ? wo_blame_memory(game->error) : ok;
    wo_arena_free(&arena);
    return ok;
}
