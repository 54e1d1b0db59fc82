#include "game/course.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

static wo_router router_of(const wo_course *course, const wo_node *root) {
    return (wo_router){
        course->arena, &course->scenario->files, root, {.file = "the game"}, course->error};
}

/* ---- Legs ---- */

static void *new_state(wo_leg *leg) {
    size_t size = leg->planned.contest.stepper.state_size;
    char *room = WO_NEW(&leg->planned.arena, char, size + WO_CACHE_LINE);
    return room ? room + -(uintptr_t)room % WO_CACHE_LINE : NULL;
}

static bool describe(const wo_course *course, wo_position *position) {
    const wo_contest *contest = wo_course_contest(course);
    *position = (wo_position){0};
    return (contest->stepper.ops->describe(contest->plan, course->leg->state, course->arena,
                                           position) &&
            !course->arena->failed) ||
           wo_fail_memory(course->error);
}

/* Plans `root`, and goes on from its start, where `position` then is. */
static bool start_leg(wo_course *course, const wo_node *root, wo_story *story,
                      wo_position *position) {
    wo_leg *leg = root ? WO_NEW(course->arena, wo_leg, 1) : NULL;
    if (!leg) {
        return wo_fail_memory(course->error);
    }
    *leg = (wo_leg){.root = root, .earlier = course->leg};
    leg->planned.earlier = course->leg ? &course->leg->planned : NULL;
    course->number += course->leg != NULL; /* or the same dice would come again */
    course->leg = leg;
    if (!wo_plan_root(course->scenario, root, &leg->planned, course->error)) {
        return false;
    }
    leg->state = new_state(leg);
    leg->copies[0] = new_state(leg);
    leg->copies[1] = new_state(leg);
    if (leg->planned.arena.failed) {
        return wo_fail_memory(course->error);
    }
    const wo_contest *contest = &leg->planned.contest;
    contest->stepper.ops->begin(contest->plan, leg->state, course->seed, course->number, story);
    bool ok = describe(course, position);
    course->next = ok ? position->next : WO_STEP_NONE;
    return ok;
}

/* The same for a tree that was written after a war's rest, and so has none left to take. */
static bool start_leg_at_round(wo_course *course, const wo_node *root, wo_position *position) {
    if (!start_leg(course, root, NULL, position)) {
        return false;
    }
    if (course->next != WO_STEP_REST) {
        return true;
    }
    const wo_contest *contest = wo_course_contest(course);
    course->next = contest->stepper.ops->step(contest->plan, course->leg->state, &(wo_referee){0});
    return describe(course, position);
}

bool wo_course_begin(wo_course *course, const wo_node *root, uint64_t seed, uint64_t number,
                     wo_story *story) {
    course->seed = seed;
    course->number = number;
    course->extra_of = (wo_index){.arena = course->arena};
    root = wo_tree_with(router_of(course, root), "game", NULL);
    return start_leg(course, root, story, &(wo_position){0});
}

void wo_course_free(wo_course *course) {
    for (; course->leg; course->leg = course->leg->earlier) {
        wo_planned_free(&course->leg->planned);
    }
}

/* ---- What the scenario cannot say of a unit ---- */

static const char *label_of(const wo_course *course, const wo_unit_state *unit) {
    return wo_arena_printf(course->arena, "%s\n%s", unit->army_path, unit->name);
}

static wo_unit_extra extra_of(const wo_course *course, const wo_unit_state *unit) {
    size_t index = course->extra_count
                       ? wo_index_find_name(&course->extra_of, label_of(course, unit))
                       : WO_NOT_FOUND;
    return index == WO_NOT_FOUND ? (wo_unit_extra){0} : course->extras[index];
}

static void set_extra(wo_course *course, const wo_unit_state *unit, wo_unit_extra extra) {
    wo_unit_extra *extras =
        wo_arena_grow(course->arena, course->extras, course->extra_count, sizeof *extras);
    if (extras) {
        size_t index =
            wo_index_add_name(&course->extra_of, label_of(course, unit), course->extra_count);
        course->extras = extras;
        course->extra_count += index == course->extra_count;
        extras[index] = extra;
    }
}

static void add_extras(const wo_course *course, wo_position *position) {
    bool between_battles = position->next == WO_STEP_REST || position->next == WO_STEP_NONE;
    for (wo_unit_state *unit = position->units; unit < position->units + position->unit_count;
         unit++) {
        wo_unit_extra extra = extra_of(course, unit);
        unit->after = between_battles ? WO_MAX(unit->after + extra.joining, 0) : unit->after;
        unit->joining = between_battles ? 0 : extra.joining;
        unit->lost += extra.lost;
        unit->before = unit->after + unit->lost;
    }
}

bool wo_course_position(const wo_course *course, wo_position *position) {
    if (!describe(course, position)) {
        return false;
    }
    add_extras(course, position);
    return true;
}

bool wo_course_sequel(const wo_course *course, wo_position *position) {
    const wo_contest *contest = wo_course_contest(course);
    if (!contest->stepper.ops->describe_after(contest->plan, course->leg->state, 7, course->arena,
                                              position)) {
        return wo_fail_memory(course->error);
    }
    add_extras(course, position);
    return true;
}

const wo_node *wo_course_tree(const wo_course *course) {
    wo_position position;
    return wo_course_position(course, &position)
               ? wo_tree_at(router_of(course, course->leg->root), &position)
               : NULL;
}

/* Before a new leg, whose counts are these survivors. */
static void carry_losses(wo_course *course, const wo_position *position, bool have_joined) {
    for (size_t i = 0; i < position->unit_count; i++) {
        const wo_unit_state *unit = &position->units[i];
        set_extra(course, unit,
                  (wo_unit_extra){unit->lost, have_joined ? 0 : extra_of(course, unit).joining});
    }
}

/* A new leg counts the wounded who are away as lost, and so did the leg before it. */
static void count_the_absent_once(wo_course *course, const wo_position *start) {
    for (size_t i = 0; i < start->unit_count; i++) {
        wo_unit_extra extra = extra_of(course, &start->units[i]);
        if (extra.lost > 0 && start->units[i].lost > 0) {
            extra.lost -= WO_MIN(extra.lost, start->units[i].lost);
            set_extra(course, &start->units[i], extra);
        }
    }
}

bool wo_course_take_in_joiners(wo_course *course) {
    wo_position position;
    if (!course->anyone_joining || course->next != WO_STEP_REST) {
        return true;
    }
    const wo_node *root = wo_course_tree(course);
    if (!root || !wo_course_position(course, &position)) {
        return false;
    }
    carry_losses(course, &position, true);
    course->anyone_joining = false;
    return start_leg(course, root, NULL, &position);
}

/* ---- The GM's changes ---- */

/* Takes a key out of a map, and out of its `from_round` for the rounds up to this one. */
static const wo_node *without_overrides(wo_router router, const char *map, const char *key,
                                        int round, bool keep_own) {
    wo_arena *arena = router.arena;
    const wo_node *rounds = wo_node_get(wo_tree_value(router, map), "from_round");
    for (size_t i = 0; rounds && rounds->kind == WO_NODE_MAP && i < rounds->count && router.root;
         i++) {
        const char *from = rounds->entries[i].key->text;
        int64_t number = 0;
        if (!wo_parse_whole(from, &number) && number <= round) {
            const char *path = wo_arena_printf(arena, "%s.from_round.%s.%s", map, from, key);
            router.root = wo_tree_with(router, path, NULL);
        }
    }
    return keep_own || !router.root
               ? router.root
               : wo_tree_with(router, wo_arena_printf(arena, "%s.%s", map, key), NULL);
}

/* An army's key holds from this round on, whatever the scenario had for this battle or round. */
static const wo_node *changed_from_now(wo_router router, wo_change change, const wo_position *now) {
    wo_route route;
    if (!wo_route_find(&router, change.path, &route)) {
        return NULL;
    }
    if (route.count == 3 && route.steps[0].key && route.steps[0].key->defines == WO_NAMES_ARMY) {
        const char *army = route.steps[1].name;
        const char *key = route.steps[2].name;
        const char *own = wo_arena_printf(router.arena, "armies.%s", army);
        router.root = without_overrides(router, own, key, now->round + 1, true);
        if (now->battle_name && router.root) {
            const char *map =
                wo_arena_printf(router.arena, "war.battles.%s.%s", now->battle_name, army);
            router.root = without_overrides(router, map, key, now->round + 1, false);
        }
    }
    return router.root
               ? wo_change_apply(router.arena, router.files, router.root, change, router.error)
               : NULL;
}

/* Notes how many of each unit in `wanted` are to join, and gives it the count that it has `now`.
 * False if no count differs. */
static bool hold_back_joiners(wo_course *course, const wo_position *now, wo_position *wanted,
                              wo_story *story) {
    wo_index present = {.arena = course->arena};
    bool any = false;
    for (size_t i = 0; i < now->unit_count; i++) {
        wo_index_add_name(&present, label_of(course, &now->units[i]), i);
    }
    for (wo_unit_state *unit = wanted->units; unit < wanted->units + wanted->unit_count; unit++) {
        size_t index = wo_index_find_name(&present, label_of(course, unit));
        int64_t joining = unit->after - (index == WO_NOT_FOUND ? 0 : now->units[index].after);
        if (joining) {
            set_extra(course, unit, (wo_unit_extra){extra_of(course, unit).lost, joining});
            WO_TELL_LINE(story, 2, "%s: %s will %s after the battle. The tokens stay as they are.",
                         unit->name, wo_grouped(llabs(joining)).text,
                         joining > 0 ? "join" : "leave");
            unit->after -= joining;
            any = true;
        }
    }
    return any;
}

/* In a battle of tokens, troops who join wait for its end. A new unit is listed with none. */
static bool keep_tokens(wo_course *course, const wo_node *before, const wo_position *now,
                        wo_position *changed, const wo_move *move, wo_story *story) {
    if (hold_back_joiners(course, now, changed, story)) {
        bool has_new_units = changed->unit_count > now->unit_count;
        course->anyone_joining = changed->recounted = true;
        const wo_node *root =
            has_new_units ? wo_tree_at(router_of(course, course->leg->root), changed) : before;
        if (!start_leg_at_round(course, root, changed)) {
            return false;
        }
    }
    return !memcmp(now->starting_tokens, changed->starting_tokens, sizeof now->starting_tokens) ||
           wo_refuse(course->error, move->place,
                     "this would change the tokens that the battle began with; to take some away, "
                     "give the army's 'tokens_lost'");
}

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

/* "From here on: Horde, Terrain advantage: major" */
static void tell_change(wo_router router, wo_change change, wo_story *story) {
    wo_route route;
    if (!router.root || !wo_route_find(&router, change.path, &route)) {
        return;
    }
    WO_TELL_LINE(story, 1, "From here on: ");
    for (size_t i = 0; i < route.count; i++) {
        const wo_route_step *step = &route.steps[i];
        const char *words = step->key && step->key->name ? step->key->label : step->name;
        if (i + 1 == route.count) {
            WO_TELL_MORE(story, "%s: ", words);
            tell_value(change.value, story);
        } else if (!step->key || !step->key->each) {
            WO_TELL_MORE(story, "%s, ", words);
        }
    }
}

bool wo_course_change(wo_course *course, const wo_move *move, wo_story *story) {
    wo_position now;
    wo_position changed = {0};
    wo_change change;
    const wo_node *before = wo_course_tree(course);
    if (!before || !wo_course_position(course, &now) ||
        !wo_change_parse(course->arena, "change", move->text, &change, course->error)) {
        return false;
    }
    const wo_node *root = changed_from_now(router_of(course, before), change, &now);
    carry_losses(course, &now, false);
    tell_change(router_of(course, root), change, story);
    if (!root || !start_leg_at_round(course, root, &changed)) {
        return false;
    }
    count_the_absent_once(course, &changed);
    return !now.starting_tokens[0] || keep_tokens(course, before, &now, &changed, move, story);
}
