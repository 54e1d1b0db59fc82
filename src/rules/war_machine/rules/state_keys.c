/* The state of a battle or a war, written as the keys of a scenario that starts from it. A force's
 * record is written from the tables of keys that read it. */
#include <inttypes.h>
#include <string.h>

#include "rules/war_machine/read/read.h"

typedef struct {
    const wo_calendar *calendar;
    const wo_war *war;
    const wo_machine_state *state;
    bool is_over;
    wo_arena *arena;
    wo_position *position;
} description;

/* One force, and where its keys go. */
typedef struct {
    int army, index;
    const wo_machine_army *side;
    const wo_force *force;
    const char *path;
    const char *history_path; /* the same, unless the force stands in a spreadsheet */
} force_place;

static force_place place_of(const description *d, int army, int index) {
    const wo_machine_army *side = &d->calendar->scenario->armies[army];
    const char *name = side->forces[index].roster.name;
    const char *path = wo_army_path(d->arena, side->roster.name);
    const char *own =
        side->lists_forces ? wo_arena_printf(d->arena, "%s.forces.%s", path, name) : path;
    bool is_apart = side->forces_in_file || side->forces[index].has_history;
    return (force_place){
        army, index,
        side, &side->forces[index],
        own,  is_apart ? wo_arena_printf(d->arena, "%s.history.%s", path, name) : own};
}

/* ---- Those who are due back ---- */

/* A force's `wounded` or `scattered`, as it is written. Those of one day share an item. */
typedef struct {
    const wo_force *force;
    wo_text text;
    wo_absentees last; /* its count is 0 until there is one */
} absence_list;

static const char *end_of_item(const absence_list *list) {
    return list->force->roster.bare ? "}" : "}}";
}

static void list_absentees(absence_list *list, wo_absentees group) {
    const wo_roster *roster = &list->force->roster;
    const wo_absentees *last = &list->last;
    size_t unit = group.unit - list->force->first_unit;
    if (group.unit < list->force->first_unit || unit >= roster->unit_count || group.count == 0) {
        return;
    }
    if (last->count && last->days == group.days && last->days_ago == group.days_ago &&
        last->unit < group.unit) {
        wo_text_puts(&list->text, ", ");
    } else {
        wo_text_printf(&list->text, "%s%s{%s: %d, %s", last->count ? end_of_item(list) : "[",
                       last->count ? ", " : "", group.days ? "days" : "days_ago",
                       group.days ? group.days : group.days_ago, roster->bare ? "" : "units: {");
    }
    wo_spell_text(&list->text, roster->unit_names[unit]);
    wo_text_printf(&list->text, ": %" PRId64, group.count);
    list->last = group;
}

static void list_earlier(const description *d, const force_place *at, wo_absence absence,
                         absence_list *list) {
    int today = d->war->today;
    for (size_t i = 0; i < at->side->away_count; i++) {
        wo_absentees group = at->side->away[i];
        int day = wo_day_back(&group, d->state->armies[at->army].listed_weeks);
        group.days = day == INT32_MAX ? 0 : day - today;
        group.days_ago = day == INT32_MAX ? group.days_ago + today : 0;
        if (group.absence == absence && day > today) {
            list_absentees(list, group);
        }
    }
}

static void list_from_stage(const description *d, const force_place *at, wo_absence absence,
                            int stage, absence_list *list) {
    const int64_t *away = wo_troops_away(d->war, stage, absence, at->army);
    int back = d->state->armies[at->army].back[stage][absence];
    wo_absentees group = {.unit = at->force->first_unit};
    if (back == WO_NOT_YET_ROLLED) {
        group.days_ago = d->war->today - d->state->last_day;
    } else if (back > WO_NOBODY_AWAY) {
        group.days = back - d->war->today;
    } else {
        return;
    }
    for (size_t i = 0; i < at->force->roster.unit_count; i++, group.unit++) {
        group.count = away[group.unit];
        list_absentees(list, group);
    }
}

static void describe_absentees(const description *d, const force_place *at, wo_absence absence) {
    absence_list list = {.force = at->force};
    list_earlier(d, at, absence, &list);
    for (int stage = d->war->schedule->first_stage; stage <= d->state->last_stage; stage++) {
        list_from_stage(d, at, absence, stage, &list);
    }
    if (list.last.count) {
        wo_text_printf(&list.text, "%s]", end_of_item(&list));
    }
    const wo_roster *roster = &at->side->roster;
    if (!list.last.count && absence == WO_WOUNDED && at->index == 0 &&
        wo_total_troops(d->war->troops[at->army], roster->unit_count) == 0) {
        /* This tells an army that was wiped out from one whose troops were forgotten. */
        wo_add_state_key(d->arena, d->position, at->history_path, wo_absence_keys[absence], "[]");
    } else if (list.last.count || at->force->lists_absentees[absence]) {
        wo_add_state_key(d->arena, d->position, at->history_path, wo_absence_keys[absence],
                         list.last.count ? wo_arena_take(d->arena, &list.text) : "null");
    }
}

/* ---- A force's record ---- */

static const char *spell_forces(const description *d, const wo_machine_army *army,
                                wo_force_set forces) {
    wo_text list = {0};
    wo_text_puts(&list, "[");
    for (; forces; forces &= forces - 1) {
        wo_spell_text(&list, army->forces[__builtin_ctz(forces)].roster.name);
        wo_text_puts(&list, forces & (forces - 1) ? ", " : "");
    }
    wo_text_puts(&list, "]");
    return wo_arena_take(d->arena, &list);
}

static const char *spell_figure(const description *d, const force_place *at, const wo_key *key,
                                int figure) {
    if (key->type == WO_KEY_LIST) {
        return spell_forces(d, &d->calendar->scenario->armies[wo_foe(at->army)],
                            (wo_force_set)figure);
    }
    if (figure == 0 && !at->force->inherits_record) {
        return "null";
    }
    return key->words ? key->words[figure]
                      : wo_arena_printf(d->arena, "%d", (int)WO_MIN(figure, key->most));
}

/* The record that the scenario would give the force as it is written, with the war's results. */
static wo_force_record record_as_written(const description *d, const force_place *at) {
    wo_force_record written = at->force->record;
    if (!at->force->lists_beaten) {
        written.has_beaten =
            d->is_over ? 0 : wo_beaten_on(d->war->schedule, &d->war->road, at->army, at->index);
    }
    return written;
}

static void describe_record(const description *d, const force_place *at) {
    wo_force_record now = d->state->armies[at->army].forces[at->index];
    wo_force_record written = record_as_written(d, at);
    now.victories = wo_is_rated_in_full(at->force) ? now.victories : written.victories;
    if (d->is_over && now.rested >= now.fatigue * WO_D4) { /* no roll can keep it tired */
        now.fatigue = now.rested = 0;
    }
    const wo_key *key;
    for (size_t i = 0; (key = wo_key_at(wo_allied_force_keys, i)) != NULL; i++) {
        size_t figure = wo_figure_of_key(key);
        if (figure < WO_RECORD_FIGURES && now.figures[figure] != written.figures[figure]) {
            bool is_history = wo_key_find(wo_history_keys, key->name) &&
                              !(&now.figures[figure] == &now.fatigue && at->force->fatigue_in_file);
            wo_add_state_key(d->arena, d->position, is_history ? at->history_path : at->path,
                             key->name, spell_figure(d, at, key, now.figures[figure]));
        }
    }
}

static void describe_forces(const description *d) {
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < d->calendar->scenario->armies[army].force_count; force++) {
            force_place at = place_of(d, army, force);
            describe_record(d, &at);
            for (wo_absence absence = 0; d->position->recounted && absence < WO_ABSENCES;
                 absence++) {
                describe_absentees(d, &at, absence);
            }
        }
    }
}

/* ---- The siege ---- */

static bool has_garrison(const wo_machine_army *army) {
    return wo_is_garrison(wo_army_situation(army, &army->orders, WO_EVERY_FORCE));
}

/* The counts are of those who are left, so the hungry weeks so far become weeks with food. */
static void describe_siege(const description *d) {
    const wo_siege *siege = &d->calendar->scenario->siege;
    if (!siege->given) {
        return;
    }
    const wo_machine_army *armies = d->calendar->scenario->armies;
    if (d->is_over && !has_garrison(&armies[0]) && !has_garrison(&armies[1])) {
        wo_add_state_key(d->arena, d->position, NULL, "siege", "null");
        return;
    }
    int weeks = wo_siege_weeks(siege, d->war->today);
    wo_add_state_number(d->arena, d->position, "siege", "weeks", weeks, siege->weeks);
    wo_add_state_number(d->arena, d->position, "siege", "days",
                        (siege->days + d->war->today) % WO_DAYS_IN_A_WEEK, siege->days);
    wo_add_state_number(d->arena, d->position, "siege", "food_weeks",
                        WO_MAX(siege->food_weeks, weeks), siege->food_weeks);
}

/* ---- The whole ---- */

static wo_unit_state *units_of(const description *d, int army) {
    return d->position->units + (army ? d->calendar->scenario->armies[0].roster.unit_count : 0);
}

/* In a war, the scenario's own absentees count as lost until they return, like any others. */
static void describe_units(const description *d, int army) {
    const wo_machine_army *side = &d->calendar->scenario->armies[army];
    wo_unit_state *units = units_of(d, army);
    for (int index = 0; index < side->force_count; index++) {
        force_place at = place_of(d, army, index);
        for (size_t unit = 0; unit < at.force->roster.unit_count; unit++) {
            wo_unit_state *state = &units[at.force->first_unit + unit];
            state->name = at.force->roster.unit_names[unit];
            state->army_path = at.path;
            state->bare = at.force->roster.bare;
        }
    }
    for (size_t i = 0; i < side->away_count && d->war->schedule->is_war; i++) {
        const wo_absentees *group = &side->away[i];
        if (wo_day_back(group, d->state->armies[army].listed_weeks) > d->war->today) {
            units[group->unit].before += group->count;
            units[group->unit].lost += group->count;
        }
    }
}

/* A force's losses are shared among its units when the battle ends, and meanwhile in the same way.
 */
static void describe_casualties(const description *d, int army) {
    const wo_machine_army *side = &d->calendar->scenario->armies[army];
    int64_t *lost = WO_NEW(d->arena, int64_t, side->roster.unit_count);
    for (int index = 0; lost && index < side->force_count; index++) {
        const wo_force *force = &side->forces[index];
        size_t count = force->roster.unit_count;
        wo_share_losses(d->war->troops[army] + force->first_unit, count,
                        d->state->battle.result.sides[army].forces[index].casualties, lost);
        for (size_t unit = 0; unit < count; unit++) {
            units_of(d, army)[force->first_unit + unit].casualties = lost[unit];
        }
    }
}

static void describe_battle(const description *d) {
    const wo_battle_state *battle = &d->state->battle;
    d->position->is_mid_step = battle->has_begun || battle->word.is_given;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *side = &d->calendar->scenario->armies[army];
        if (side->lists_forces) {
            d->position->new_troops[army] = (wo_new_troops){"forces", "troops", "br"};
        } else if (!side->forces[0].roster.bare) {
            d->position->new_troops[army] = (wo_new_troops){"units", "count", "level"};
        }
        if (battle->has_begun) {
            describe_casualties(d, army);
        }
    }
}

void wo_describe_machine_state(const void *plan, const wo_war *war, wo_arena *arena,
                               wo_position *position) {
    description d = {
        &((const wo_opening *)plan)->calendar, war, war->state, false, arena, position};
    describe_units(&d, 0);
    describe_units(&d, 1);
    if (war->next == WO_STEP_ROUND) {
        describe_battle(&d);
    }
    if (war->next != WO_STEP_NONE) {
        describe_forces(&d);
        describe_siege(&d);
    }
}

/* A rout changes no rating while a war lasts, so only one that finishes an army is written down. */
static void describe_rout(const description *d, int army) {
    force_place at = place_of(d, army, 0);
    if (d->war->broken[army] && wo_is_rated_in_full(at.force)) {
        wo_add_state_number(d->arena, d->position, at.path, "routs",
                            WO_MIN(at.force->routs + 1, WO_MAX_RATING), at.force->routs);
    }
}

void wo_describe_next_machine_armies(const void *plan, const wo_war *war, int days, wo_arena *arena,
                                     wo_position *position) {
    const wo_calendar *calendar = &((const wo_opening *)plan)->calendar;
    int64_t *memory = wo_arena_alloc(arena, 1, wo_war_memory_size(calendar));
    if (!memory) {
        return;
    }
    wo_war later = *war;
    wo_point_war_at(&later, memcpy(memory, war->troops[0], wo_war_memory_size(calendar)));
    wo_pass_days_after(calendar, &later, days);
    description d = {calendar, &later, later.state, true, arena, position};
    for (int army = 0; army < WO_ARMIES; army++) {
        for (size_t unit = 0; unit < calendar->scenario->armies[army].roster.unit_count; unit++) {
            wo_unit_state *state = &units_of(&d, army)[unit];
            later.troops[army][unit] *= !state->absent;
            state->after = later.troops[army][unit];
        }
        describe_rout(&d, army);
    }
    describe_forces(&d);
    describe_siege(&d);
}
