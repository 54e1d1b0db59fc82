/* The state of a battle or a war, written as the keys of a scenario that starts from it. */
#include "rules/war_machine/rules/carry_over.h"

#include <inttypes.h>

#include "engine/position.h"

typedef struct {
    const wo_calendar *calendar;
    const wo_war *war;
    const wo_machine_state *state;
    bool is_over;
    wo_arena *arena;
    wo_position *position;
} description;

static void add_text(const description *d, const char *parent, const char *key, wo_text *value) {
    wo_add_state_key(d->arena, d->position, parent, key, wo_arena_take(d->arena, value));
}

/* ---- The wounded who are due back ---- */

/* One force's `wounded`, as it is written. Those of one day share an item. */
typedef struct {
    const wo_force *force;
    wo_text text;
    wo_wounded last;
} wounded_list;

static const char *end_of_item(const wounded_list *list) {
    return list->force->roster.bare ? "}" : "}}";
}

static void list_wounded(wounded_list *list, wo_wounded wounded) {
    const wo_roster *roster = &list->force->roster;
    size_t unit = wounded.unit - list->force->first_unit;
    if (wounded.unit < list->force->first_unit || unit >= roster->unit_count || wounded.days <= 0 ||
        wounded.count == 0) {
        return;
    }
    if (list->last.days == wounded.days && list->last.unit < wounded.unit) {
        wo_text_puts(&list->text, ", ");
    } else {
        wo_text_printf(&list->text, "%s%s{days: %d, %s", list->last.days ? end_of_item(list) : "[",
                       list->last.days ? ", " : "", wounded.days, roster->bare ? "" : "units: {");
    }
    wo_spell_text(&list->text, roster->unit_names[unit]);
    wo_text_printf(&list->text, ": %" PRId64, wounded.count);
    list->last = wounded;
}

static void describe_wounded(const description *d, int army, const wo_force *force,
                             const char *path) {
    const wo_machine_army *own = &d->calendar->scenario->armies[army];
    wounded_list list = {.force = force};
    for (size_t i = 0; i < own->wounded_count; i++) {
        wo_wounded earlier = own->wounded[i];
        earlier.days -= d->state->today;
        list_wounded(&list, earlier);
    }
    for (int stage = 0; stage < d->state->stages_fought; stage++) {
        const int64_t *saved = wo_wounded_of(d->calendar, d->war, stage, army);
        int days = d->state->armies[army].wounded_back[stage] - d->state->today;
        for (size_t i = 0, unit = force->first_unit; i < force->roster.unit_count; i++, unit++) {
            list_wounded(&list, (wo_wounded){days, unit, saved[unit]});
        }
    }
    if (list.last.days) {
        wo_text_printf(&list.text, "%s]", end_of_item(&list));
        add_text(d, path, "wounded", &list.text);
    } else if (force->lists_wounded) {
        wo_add_state_key(d->arena, d->position, path, "wounded", "null");
    }
}

/* In a war, the scenario's own wounded count as lost until they return, like any others. */
static void count_absent_wounded(const description *d, const wo_machine_army *army,
                                 wo_unit_state *units) {
    for (size_t i = 0; i < army->wounded_count && d->calendar->schedule; i++) {
        const wo_wounded *wounded = &army->wounded[i];
        if (wounded->days > d->state->today) {
            units[wounded->unit].before += wounded->count;
            units[wounded->unit].lost += wounded->count;
        }
    }
}

/* ---- Forces and armies ---- */

static void describe_record(const description *d, const wo_force *force,
                            const wo_force_record *record, const char *path) {
    if (wo_is_rated_in_full(force)) {
        /* A rout changes no rating while a war lasts. */
        bool routed = d->is_over && record->endings >> WO_ROUTED;
        wo_add_state_number(d->arena, d->position, path, "victories",
                            WO_MIN(record->victories, WO_MAX_RATING), force->victories);
        wo_add_state_number(d->arena, d->position, path, "routs",
                            WO_MIN(force->routs + routed, WO_MAX_RATING), force->routs);
    }
    if (record->fatigue != force->fatigue) {
        wo_add_state_key(d->arena, d->position, path, "fatigue",
                         record->fatigue == WO_RESTED ? "null" : wo_fatigue_names[record->fatigue]);
    }
}

static void describe_force(const description *d, int army, int index, wo_unit_state *units) {
    const wo_machine_army *own = &d->calendar->scenario->armies[army];
    const wo_force *force = &own->forces[index];
    const char *path = wo_army_path(d->arena, own->roster.name);
    if (own->lists_forces) {
        path = wo_arena_printf(d->arena, "%s.forces.%s", path, force->roster.name);
    }
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        units[unit].name = force->roster.unit_names[unit];
        units[unit].army_path = path;
        units[unit].bare = force->roster.bare;
    }
    describe_record(d, force, &d->state->armies[army].forces[index], path);
    if (d->position->recounted) {
        describe_wounded(d, army, force, path);
    }
}

/* While a war lasts, its `wins` stand for having beaten the foe. */
static void describe_army(const description *d, int army) {
    const wo_machine_army *own = &d->calendar->scenario->armies[army];
    const char *path = wo_army_path(d->arena, own->roster.name);
    int mercy_days = WO_MAX(d->state->armies[army].mercy_ends - d->state->today, 0);
    wo_add_state_number(d->arena, d->position, path, "mercy_days", mercy_days, own->mercy_days);
    wo_situation situation = own->orders.situation | (wo_situation)1 << WO_BEAT_FOE_BEFORE;
    if (d->is_over && d->war->wins[army] > 0 && situation != own->orders.situation) {
        wo_text list = {0};
        wo_text_puts(&list, "[");
        wo_join_words(wo_circumstance_words, situation, ", ", &list);
        wo_text_puts(&list, "]");
        add_text(d, path, "situation", &list);
    }
}

/* ---- The siege ---- */

static bool siege_goes_on(const description *d) {
    const wo_calendar *calendar = d->calendar;
    const wo_machine_army *armies = calendar->scenario->armies;
    if (d->is_over) {
        return wo_is_garrison(wo_army_situation(&armies[0], &armies[0].orders) |
                              wo_army_situation(&armies[1], &armies[1].orders));
    }
    for (int stage = d->war->stage; stage < calendar->stage_count; stage++) {
        if (calendar->stages[stage].besieged != WO_NO_GARRISON) {
            return true;
        }
    }
    return false;
}

/* The counts are of those who are left, so the hungry weeks so far become weeks with food. */
static void describe_siege(const description *d) {
    const wo_siege *siege = &d->calendar->scenario->siege;
    if (!siege_goes_on(d)) {
        wo_add_state_key(d->arena, d->position, NULL, "siege", "null");
        return;
    }
    int weeks = wo_siege_weeks(siege, d->state->today);
    wo_add_state_number(d->arena, d->position, "siege", "weeks", weeks, siege->weeks);
    wo_add_state_number(d->arena, d->position, "siege", "days",
                        (siege->days + d->state->today) % WO_DAYS_IN_A_WEEK, siege->days);
    wo_add_state_number(d->arena, d->position, "siege", "food_weeks",
                        WO_MAX(siege->food_weeks, weeks), siege->food_weeks);
}

void wo_describe_machine_state(const wo_calendar *calendar, const wo_war *war, wo_arena *arena,
                               wo_position *position) {
    description d = {calendar, war, war->state, war->next == WO_STEP_NONE, arena, position};
    wo_unit_state *units = position->units;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &calendar->scenario->armies[army];
        for (int force = 0; force < own->force_count; force++) {
            describe_force(&d, army, force, units + own->forces[force].first_unit);
        }
        describe_army(&d, army);
        count_absent_wounded(&d, own, units);
        units += own->roster.unit_count;
    }
    if (calendar->scenario->siege.given) {
        describe_siege(&d);
    }
}
