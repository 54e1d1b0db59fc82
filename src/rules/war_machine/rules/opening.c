#include "rules/war_machine/rules/opening.h"

#include <string.h>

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
    wo_line_up(calendar, &opening->war, &opening->lineup);
    wo_set_up_first_round(&opening->lineup, &opening->first_round, NULL);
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
