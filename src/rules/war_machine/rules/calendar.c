/* The days, the forces and the siege of each battle, and how things stand before the first. */
#include "rules/war_machine/rules/carry_over.h"

/* ---- Who is there ---- */

wo_force_set wo_forces_present(const wo_schedule *schedule, int army, wo_stage_set fought,
                               int stage) {
    const wo_war_army *own = &schedule->armies[army];
    wo_force_set present = wo_all_forces((int)own->member_count);
    for (size_t force = 0; own->is_ever_divided && force < own->member_count; force++) {
        present ^= (wo_force_set)!wo_is_present(&own->members[force], fought, stage) << force;
    }
    return present;
}

wo_force_set wo_beaten_on(const wo_schedule *schedule, const wo_road *road, int army, int force) {
    int foe = wo_foe(army);
    wo_force_set beaten =
        schedule->wins[army] ? wo_all_forces((int)schedule->armies[foe].member_count) : 0;
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        wo_stage_set fought = wo_stages_fought(road) & (wo_stage_bit(stage + 1) - 1);
        if (wo_has_stage(road->by_result[army], stage) &&
            wo_is_present(&schedule->armies[army].members[force], fought, stage)) {
            beaten |= wo_forces_present(schedule, foe, fought, stage);
        }
    }
    return beaten;
}

/* ---- The calendar ---- */

static wo_force_set find_garrison(const wo_calendar *calendar, int stage, int army) {
    wo_force_set garrison = 0;
    for (int force = 0; force < calendar->scenario->armies[army].force_count; force++) {
        garrison |= (wo_force_set)wo_stage_awards(calendar, stage, 0, army, force).garrison
                    << force;
    }
    return garrison & wo_forces_listed(calendar->schedule, army, stage);
}

static void mark_siege(wo_calendar *calendar, int army) {
    wo_force_set hungry = 0;
    for (int index = calendar->schedule->stage_count - 1; index >= 0; index--) {
        wo_machine_stage *stage = &calendar->stages[index];
        wo_force_set garrison = find_garrison(calendar, index, army);
        hungry = (hungry & ~wo_forces_listed(calendar->schedule, army, index)) | garrison;
        stage->hungry[army] = hungry;
        stage->besieged = garrison ? army : stage->besieged;
    }
}

void wo_mark_calendar(wo_calendar *calendar) {
    const wo_schedule *schedule = calendar->schedule;
    for (int index = 0, day = 0; index < schedule->stage_count; index++) {
        day += index < schedule->first_stage ? 0 : wo_days_listed_before(schedule, index);
        calendar->stages[index].day = day;
        calendar->stages[index].besieged = WO_NO_GARRISON;
    }
    for (int army = 0; army < WO_ARMIES && calendar->scenario->siege.given; army++) {
        mark_siege(calendar, army);
    }
}

wo_awards wo_stage_awards(const wo_calendar *calendar, int stage, int day, int army, int force) {
    const wo_machine_stage *at = &calendar->stages[stage];
    const wo_force *own = &calendar->scenario->armies[army].forces[force];
    int weeks = at->besieged == wo_foe(army) ? wo_siege_weeks(&calendar->scenario->siege, day) : 0;
    return wo_awards_for(at->orders[army].situation | own->situation,
                         at->orders[army].modifier + own->modifier, WO_SIEGE_BONUS_A_WEEK * weeks);
}

/* ---- The opening ---- */

size_t wo_war_memory_size(const wo_calendar *calendar) {
    return wo_war_arrays_size(calendar->schedule) + wo_machine_state_size(calendar);
}

void wo_start_machine_battle(const wo_calendar *calendar, int64_t *memory, uint64_t seed,
                             uint64_t number, wo_war *war) {
    wo_start_war(war, calendar->schedule, memory, seed, number);
    wo_begin_records(calendar, war);
    war->fought = wo_stage_bit(0);
    war->next = WO_STEP_ROUND;
    war->dice = wo_dice_at(war, 0);
}

void wo_make_pending_rolls(const wo_opening *opening, wo_war *war, const wo_referee *referee) {
    if (opening->follows_rest) {
        wo_rally_the_routed(&opening->calendar, war, referee);
        wo_shed_fatigue(&opening->calendar, war, referee);
    }
}

static int64_t starved_so_far(const wo_war *war) {
    const wo_machine_state *state = war->state;
    return state->armies[0].starved + state->armies[1].starved;
}

bool wo_work_out_opening(wo_opening *opening, wo_arena *arena) {
    const wo_calendar *calendar = &opening->calendar;
    const wo_schedule *schedule = calendar->schedule;
    wo_war *war = &opening->war;
    int64_t *memory = wo_arena_alloc(arena, 1, wo_war_memory_size(calendar));
    if (!memory) {
        return false;
    }
    wo_start_war(war, schedule, memory, 0, 0);
    wo_begin_records(calendar, war);
    opening->starved_by_day_0 = starved_so_far(war);
    war->today = wo_first_stage(calendar)->day;
    wo_pass_days(calendar, war, war->today, NULL);
    wo_assume_rally(calendar, war, 1);
    opening->starved = starved_so_far(war);
    opening->follows_rest = wo_starts_with_rest(&(wo_campaign){
        .schedule = schedule, .starts_with_rolls = wo_has_rolls_pending(calendar->scenario)});
    war->fought = wo_fought_at_opening(schedule);
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_reinforce(&schedule->stages[war->stage].reinforcements[army], war->troops[army]);
    }
    wo_deploy(calendar, war, &opening->deployment);
    wo_set_up_first_round(&opening->deployment, &opening->first_round, NULL);
    return true;
}

bool wo_is_opening_uncertain(const wo_opening *opening) {
    const wo_machine_state *state = opening->war.state;
    bool is_uncertain = wo_has_rolls_pending(opening->calendar.scenario);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < opening->calendar.scenario->armies[army].force_count; force++) {
            is_uncertain |= state->armies[army].forces[force].rested > 0;
        }
    }
    return is_uncertain;
}

wo_roster wo_opening_roster(const wo_opening *opening, int army) {
    wo_roster roster = opening->calendar.scenario->armies[army].roster;
    roster.counts = opening->war.troops[army];
    return roster;
}
