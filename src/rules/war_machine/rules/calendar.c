/* The days and the siege of each battle, and how things stand before the first. */
#include "rules/war_machine/rules/carry_over.h"

#include <string.h>

/* ---- The calendar ---- */

static int find_besieged(const wo_machine_scenario *scenario, const wo_machine_stage *stage) {
    for (int army = 0; army < WO_ARMIES && scenario->siege.given; army++) {
        if (wo_is_garrison(wo_army_situation(&scenario->armies[army], &stage->orders[army]))) {
            return army;
        }
    }
    return WO_NO_GARRISON;
}

static int hungry_weeks_by(const wo_siege *siege, int day) {
    return WO_MAX(wo_siege_weeks(siege, day) - siege->food_weeks, 0);
}

void wo_mark_calendar(wo_calendar *calendar) {
    const wo_siege *siege = &calendar->scenario->siege;
    const wo_schedule *schedule = calendar->schedule;
    calendar->hungry_weeks = hungry_weeks_by(siege, 0);
    int day = 0;
    for (int index = 0; index < calendar->stage_count; index++) {
        wo_machine_stage *stage = &calendar->stages[index];
        bool rests = schedule && (index > 0 || schedule->battles_fought > 0);
        stage->day = day + (rests ? schedule->stages[index].days_before : 0);
        stage->besieged = find_besieged(calendar->scenario, stage);
        stage->hungry_weeks = hungry_weeks_by(siege, stage->day) - hungry_weeks_by(siege, day);
        day = stage->day;
    }
}

wo_awards wo_stage_awards(const wo_calendar *calendar, int stage, int army, int force) {
    const wo_machine_stage *at = &calendar->stages[stage];
    const wo_force *own = &calendar->scenario->armies[army].forces[force];
    int weeks =
        at->besieged == wo_foe(army) ? wo_siege_weeks(&calendar->scenario->siege, at->day) : 0;
    return wo_awards_for(at->orders[army].situation | own->situation,
                         at->orders[army].modifier + own->modifier, WO_SIEGE_BONUS_A_WEEK * weeks);
}

/* ---- The opening ---- */

size_t wo_war_memory_size(const wo_calendar *calendar) {
    const wo_machine_army *armies = calendar->scenario->armies;
    size_t units = armies[0].roster.unit_count + armies[1].roster.unit_count;
    return units * sizeof(int64_t) + wo_machine_state_size(calendar);
}

void wo_start_war(const wo_calendar *calendar, int64_t *memory, wo_war *war) {
    *war = (wo_war){.next = WO_STEP_ROUND};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &calendar->scenario->armies[army].roster;
        war->troops[army] = memcpy(memory, roster->counts, roster->unit_count * sizeof *memory);
        war->wins[army] = calendar->schedule ? calendar->schedule->wins[army] : 0;
        memory += roster->unit_count;
    }
    war->state = memory;
    wo_begin_records(calendar, war);
}

static int64_t starved_so_far(const wo_opening *opening) {
    int64_t starved = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &opening->calendar.scenario->armies[army].roster;
        starved += wo_total_troops(roster->counts, roster->unit_count) -
                   wo_total_troops(opening->war.troops[army], roster->unit_count);
    }
    return starved;
}

bool wo_work_out_opening(wo_opening *opening, wo_arena *arena) {
    wo_calendar *calendar = &opening->calendar;
    int64_t *memory = wo_arena_alloc(arena, 1, wo_war_memory_size(calendar));
    if (!memory) {
        return false;
    }
    wo_start_war(calendar, memory, &opening->war);
    opening->starved_by_day_0 = starved_so_far(opening);
    wo_starve_garrison(calendar, &opening->war, calendar->stages[0].hungry_weeks, NULL);
    opening->starved = starved_so_far(opening);
    for (int army = 0; army < WO_ARMIES && calendar->schedule; army++) {
        wo_reinforce(&calendar->schedule->stages[0], army, opening->war.troops[army]);
    }
    wo_deploy(calendar, &opening->war, &opening->deployment);
    wo_set_up_first_round(&opening->deployment, &opening->first_round, NULL);
    return true;
}

bool wo_may_shed_fatigue(const wo_opening *opening) {
    bool is_anyone_tired = false;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_machine_army *own = &opening->calendar.scenario->armies[army];
        for (int force = 0; force < own->force_count; force++) {
            is_anyone_tired |= own->forces[force].fatigue != WO_RESTED;
        }
    }
    return is_anyone_tired && opening->calendar.stages[0].day > 0;
}

wo_roster wo_opening_roster(const wo_opening *opening, int army) {
    wo_roster roster = opening->calendar.scenario->armies[army].roster;
    roster.counts = opening->war.troops[army];
    return roster;
}
