/* What the kernel for wars needs to have worked out beforehand. */
#include <stdlib.h>
#include <string.h>

#include "rules/war_machine/campaign.h"

/* ---- What fits ---- */

_Static_assert((int64_t)WO_MOST_TROOPS_IN_COLUMNS *(WO_MAX_LEVEL + 1) <= INT32_MAX,
               "a census must fit its columns");

static wo_column_width width_for(const wo_campaign *war, const wo_machine_army *own, int army,
                                 wo_arena *arena) {
    const int64_t *units = wo_most_troops(war, army, arena);
    if (!units) {
        return WO_NO_COLUMNS;
    }
    int64_t troops = wo_total_troops(units, own->roster.unit_count);
    bool is_narrow = troops <= WO_MOST_TROOPS_IN_COLUMNS;
    for (int force = 0; is_narrow && force < own->force_count; force++) {
        is_narrow =
            troops * (int64_t)own->forces[force].roster.unit_count <= WO_MOST_CLAIMS_IN_COLUMNS;
    }
    return is_narrow ? WO_NARROW_COLUMNS : WO_WIDE_COLUMNS;
}

/* Whether a force's BR and points are sure to stay within WO_ALLIES_MOST_RATING. With such levels,
 * losses and victories move a BFR by less than 1,600, and a BR is at most 2.2 times its BFR. */
static bool is_rated_modestly(const wo_opening *opening, int stage, int army, int force) {
    enum { MOST_BR = 2000, MOST_LEVEL = 200, MOST_POINTS = 5000 };
    const wo_calendar *calendar = &opening->calendar;
    const wo_roster *roster = &calendar->scenario->armies[army].forces[force].roster;
    const wo_machine_unit *units = roster->details;
    wo_awards awards = wo_stage_awards(calendar, stage, calendar->stages[stage].day, army, force);
    bool is_modest = abs(opening->deployment.sides[army].forces[force].rating.br) <= MOST_BR &&
                     abs(awards.points) <= MOST_POINTS;
    for (size_t unit = 0; unit < roster->unit_count; unit++) {
        is_modest = is_modest && units[unit].level <= MOST_LEVEL;
    }
    return is_modest;
}

static bool suits_allies_kernel(const wo_opening *opening, int stage, wo_column_width width) {
    const wo_calendar *calendar = &opening->calendar;
    bool suits = width == WO_NARROW_COLUMNS && !calendar->scenario->rulings.split_in_halves;
    for (int army = 0; army < WO_ARMIES; army++) {
        WO_EACH_FORCE(wo_forces_listed(calendar->schedule, army, stage)) {
            suits = suits && is_rated_modestly(opening, stage, army, force);
        }
    }
    return suits;
}

static bool rating_varies(const wo_force *force) {
    const wo_machine_unit *units = force->roster.details;
    unsigned tags = 0;
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        tags |= units[unit].tags;
    }
    return force->br_given ? tags >> WO_FLYING & 1 : !force->roster.bare;
}

/* ---- Each battle's tables ---- */

static int find_walled(const wo_calendar *calendar, int stage, const wo_force_set *listed) {
    for (int army = 0; army < WO_ARMIES; army++) {
        if (wo_is_garrison(wo_army_situation(&calendar->scenario->armies[army],
                                             &calendar->stages[stage].orders[army],
                                             listed[army]))) {
            return army;
        }
    }
    return WO_NO_GARRISON;
}

static bool fight_alike(const wo_orders *a, const wo_orders *b) {
    return a->mercy == b->mercy &&
           !memcmp(a->tactic_weights, b->tactic_weights, sizeof a->tactic_weights);
}

/* They depend only on walls, mercy and tactics, so most stages share an earlier one's. */
static const wo_combat_tables *find_tables(const wo_calendar *calendar, int index,
                                           const wo_war_kernel_plan *plan, wo_arena *arena) {
    const wo_orders *orders = calendar->stages[index].orders;
    int walled = plan->stages[index].walled;
    for (int earlier = calendar->schedule->first_stage; earlier < index; earlier++) {
        const wo_orders *others = calendar->stages[earlier].orders;
        if (plan->stages[earlier].walled == walled && fight_alike(&orders[0], &others[0]) &&
            fight_alike(&orders[1], &others[1])) {
            return plan->stages[earlier].tables;
        }
    }
    return wo_make_combat_tables(calendar->scenario, orders, walled, arena);
}

/* ---- Slots for those who are away ---- */

/* The stages for which those who leave at one can be back, if they take so many days. */
static wo_waiting find_wait(const wo_calendar *calendar, int stage, int soonest, int latest) {
    const wo_schedule *schedule = calendar->schedule;
    wo_waiting waiting = {WO_NEVER_BACK, stage + 1, stage};
    while (waiting.first_stage < schedule->stage_count &&
           calendar->stages[waiting.first_stage].day - calendar->stages[stage].day < soonest) {
        waiting.first_stage++;
    }
    for (int sure_days = 0; sure_days < latest && waiting.last_stage + 1 < schedule->stage_count;) {
        int next = ++waiting.last_stage;
        if (!wo_is_conditional(&schedule->stages[next])) {
            sure_days = schedule->is_dated
                            ? calendar->stages[next].day - calendar->stages[stage].day
                            : sure_days + schedule->stages[next].days_before;
        }
    }
    return waiting;
}

/* Returns how many slots there are. */
static int assign_slots(const wo_calendar *calendar, wo_war_kernel_plan *plan) {
    static const int DAYS[WO_ABSENCES][2] = {
        [WO_WOUNDED] = {WO_DAYS_IN_A_MONTH, WO_D4 * WO_DAYS_IN_A_MONTH},
        [WO_SCATTERED] = {WO_DAYS_IN_A_WEEK, WO_D10 * WO_DAYS_IN_A_WEEK}};
    const wo_schedule *schedule = calendar->schedule;
    bool routed_return =
        wo_routed_leave_the_ranks(calendar) && !calendar->scenario->rulings.routed_are_lost;
    int free_at[WO_MAX_WAR_BATTLES * WO_ABSENCES] = {0}; /* by slot: a stage */
    int count = 0;
    for (int stage = schedule->first_stage; stage < schedule->stage_count; stage++) {
        for (wo_absence absence = 0; absence < WO_ABSENCES; absence++) {
            wo_waiting *waiting = &plan->stages[stage].waiting[absence];
            *waiting = find_wait(calendar, stage, DAYS[absence][0], DAYS[absence][1]);
            if (waiting->first_stage < schedule->stage_count &&
                (absence == WO_WOUNDED || routed_return)) {
                for (waiting->slot = 0; free_at[waiting->slot] > stage;) {
                    waiting->slot++;
                }
                free_at[waiting->slot] = waiting->last_stage + 1;
                count = WO_MAX(count, waiting->slot + 1);
            }
        }
    }
    return count;
}

/* ---- The plan ---- */

/* False if some battle is beyond the kernel. */
static bool plan_stages(const wo_opening *opening, wo_column_width width, wo_arena *arena,
                        wo_war_kernel_plan *plan) {
    const wo_calendar *calendar = &opening->calendar;
    const wo_schedule *schedule = calendar->schedule;
    for (int index = schedule->first_stage; index < schedule->stage_count; index++) {
        wo_war_kernel_stage *stage = &plan->stages[index];
        for (int army = 0; army < WO_ARMIES; army++) {
            stage->listed[army] = wo_forces_listed(schedule, army, index);
            WO_EACH_FORCE(stage->listed[army]) {
                stage->places[army][force] = (uint8_t)wo_place_of_force(stage->listed, army, force);
            }
        }
        stage->is_one_pair =
            __builtin_popcount(stage->listed[0]) <= 1 && __builtin_popcount(stage->listed[1]) <= 1;
        if (!stage->is_one_pair && !suits_allies_kernel(opening, index, width)) {
            return false;
        }
        stage->walled = find_walled(calendar, index, stage->listed);
        stage->tables = find_tables(calendar, index, plan, arena);
    }
    return true;
}

bool wo_plan_machine_war_kernel(const wo_opening *opening, wo_arena *arena,
                                wo_war_kernel_plan *plan, wo_campaign *war) {
    const wo_calendar *calendar = &opening->calendar;
    const wo_machine_army *armies = calendar->scenario->armies;
    plan->stages = WO_NEW(arena, wo_war_kernel_stage, (size_t)calendar->schedule->stage_count);
    wo_column_width widths[WO_ARMIES] = {width_for(war, &armies[0], 0, arena),
                                         width_for(war, &armies[1], 1, arena)};
    war->width = WO_MAX(widths[0], widths[1]);
    if (!plan->stages || !plan_stages(opening, war->width, arena, plan)) {
        war->width = WO_NO_COLUMNS;
        return !arena->failed;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int index = 0; index < armies[army].force_count; index++) {
            const wo_force *force = &armies[army].forces[index];
            plan->rating_varies[army] |= (wo_force_set)rating_varies(force) << index;
            plan->most_units = WO_MAX(plan->most_units, force->roster.unit_count);
        }
    }
    size_t forces = (size_t)armies[0].force_count + (size_t)armies[1].force_count;
    plan->first_slot_column = WO_FIRST_RECORD_COLUMN + forces * WO_RECORD_FIGURES;
    plan->slot_columns = WO_ARMIES + armies[0].roster.unit_count + armies[1].roster.unit_count;
    war->column_count =
        plan->first_slot_column + (size_t)assign_slots(calendar, plan) * plan->slot_columns;
    war->scratch_size = sizeof(wo_allies_queue) + forces * sizeof(wo_force_block) +
                        WO_COLUMNS_A_UNIT * plan->most_units * sizeof(wo_block_column);
    return !arena->failed;
}
