/* A War Machine war as a contest: what rules/war needs of this rule set. */
#include "rules/war_machine/campaign.h"

#include "rules/war_machine/tell/tell.h"

static const wo_calendar *calendar_of(const void *plan) {
    return &((const wo_machine_campaign *)plan)->opening.calendar;
}

static void begin(const void *plan, wo_war *war) {
    wo_begin_records(calendar_of(plan), war);
}

static void pass_days(const void *plan, wo_war *war, int days, wo_story *story) {
    wo_pass_days(calendar_of(plan), war, days, story);
}

static void recover(const void *plan, wo_war *war, const wo_referee *referee) {
    wo_rally_the_routed(calendar_of(plan), war, referee);
}

static int64_t troops_of(const wo_force *force, const int64_t *army_troops) {
    return wo_total_troops(army_troops + force->first_unit, force->roster.unit_count);
}

static void count_forces(const void *plan, const wo_war *war, wo_outcome *outcome,
                         uint64_t *counts) {
    (void)outcome;
    const wo_machine_campaign *c = plan;
    const wo_machine_scenario *scenario = calendar_of(plan)->scenario;
    const wo_machine_state *state = war->state;
    for (int army = 0; army < WO_ARMIES && counts && wo_lists_forces(scenario); army++) {
        for (int index = 0; index < scenario->armies[army].force_count; index++) {
            const wo_force *force = &scenario->armies[army].forces[index];
            wo_count_force(&c->forces[army][index], counts,
                           troops_of(force, war->joined[army]) -
                               troops_of(force, war->troops[army]),
                           wo_endings_in_war(state->armies[army].forces[index].endings));
        }
    }
}

static void read_force_losses(const void *plan, const wo_tally *tally, int army, wo_moments *lost) {
    const wo_machine_campaign *c = plan;
    for (int force = 0; force < calendar_of(plan)->scenario->armies[army].force_count; force++) {
        lost[force] = wo_histogram_moments(&c->forces[army][force].lost, tally);
    }
}

static void tabulate(const void *plan, const wo_tally *tally, wo_report *report) {
    const wo_machine_campaign *c = plan;
    const wo_calendar *calendar = calendar_of(plan);
    wo_add_siege_table(&c->opening, report);
    if (wo_lists_forces(calendar->scenario)) {
        wo_add_forces(calendar->scenario, (const wo_force_counters *[]){c->forces[0], c->forces[1]},
                      tally, report);
    }
    wo_add_ratings(&c->opening, report);
    if (c->opening.deployment.garrison != WO_NO_GARRISON) {
        wo_report_say(
            report, &report->notes, "A victory over a garrison wins the assault, not the place.%s",
            calendar->scenario->siege.given ? " A war's losses count those who starve." : "");
    }
}

static void check_stage(const void *plan, int stage, wo_story *story) {
    const wo_calendar *calendar = calendar_of(plan);
    const wo_machine_stage *at = &calendar->stages[stage];
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_orders(story, calendar->scenario->armies[army].roster.name, &at->orders[army]);
    }
    if (at->besieged != WO_NO_GARRISON) {
        wo_tell_siege(story, calendar, at, at->day, 0);
    }
}

static void fingerprint_stage(const void *plan, int stage, wo_fingerprint *print) {
    wo_fingerprint_machine_stage(calendar_of(plan), stage, print);
}

static const wo_column_rules *column_rules(wo_kernel kernel, wo_column_width width) {
    return WO_CHOOSE_WAR_KERNEL(wo_machine_column_rules, kernel, width);
}

static const wo_campaign_rules RULES = {.begin = begin,
                                        .pass_days = pass_days,
                                        .recover = recover,
                                        .muster = wo_muster_for_machine_battle,
                                        .step = wo_step_machine_battle,
                                        .end = wo_end_machine_step,
                                        .join = wo_join_machine_battle,
                                        .resume = wo_resume_machine_step,
                                        .describe = wo_describe_machine_state,
                                        .describe_after = wo_describe_next_machine_armies,
                                        .count = count_forces,
                                        .read_force_losses = read_force_losses,
                                        .tabulate = tabulate,
                                        .introduce = wo_introduce_machine_battle,
                                        .check = wo_check_machine_battle,
                                        .sum_up = wo_sum_up_machine_battle,
                                        .check_stage = check_stage,
                                        .write_sheet = wo_write_machine_sheet,
                                        .fingerprint_stage = fingerprint_stage,
                                        .column_rules = column_rules};

/* The scenario's own absentees who can be back before the war ends. */
static wo_reinforcements find_expected(const wo_calendar *calendar, int army, wo_arena *arena) {
    const wo_machine_army *own = &calendar->scenario->armies[army];
    int last_day = calendar->stages[calendar->schedule->stage_count - 1].day;
    wo_reinforcements expected = {0};
    for (size_t i = 0; i < own->away_count; i++) {
        const wo_absentees *group = &own->away[i];
        if (wo_day_back(group, 1) <= last_day) {
            WO_APPEND(arena, expected.items, expected.count,
                      (wo_reinforcement){group->unit, group->count});
        }
    }
    return expected;
}

static bool give_forces_counters(wo_machine_campaign *c, int army, wo_arena *arena,
                                 wo_campaign *war) {
    const wo_machine_army *armies = c->opening.calendar.scenario->armies;
    const int64_t *troops = wo_most_troops(war, army, arena);
    for (int force = 0; troops && force < armies[army].force_count; force++) {
        c->forces[army][force] =
            wo_add_force_counters(&war->tally_size, troops_of(&armies[army].forces[force], troops),
                                  (size_t)armies[0].force_count + (size_t)armies[1].force_count);
    }
    return troops != NULL;
}

/* Rating a force and sharing its losses take longer, the more units it has. Beyond a few, wars are
 * so slow that their cost no longer changes what a question does. */
static int mean_battle_cost(const wo_calendar *calendar) {
    enum { MOST_UNITS_COUNTED = 100 };
    const wo_schedule *schedule = calendar->schedule;
    int cost = 0;
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        for (int army = 0; army < WO_ARMIES; army++) {
            WO_EACH_FORCE(wo_forces_listed(schedule, army, stage)) {
                size_t units = calendar->scenario->armies[army].forces[force].roster.unit_count;
                cost += 1 + (int)WO_MIN(units, MOST_UNITS_COUNTED);
            }
        }
    }
    return cost / schedule->stage_count;
}

bool wo_plan_machine_war(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {
    const wo_calendar *calendar = &opening->calendar;
    const wo_machine_scenario *scenario = calendar->scenario;
    wo_machine_campaign *c = WO_NEW(arena, wo_machine_campaign, 1);
    if (!c) {
        return false;
    }
    c->opening = *opening;
    wo_campaign war = {
        .rules = &RULES,
        .plan = c,
        .schedule = calendar->schedule,
        .starts_with_rolls = wo_has_rolls_pending(scenario),
        .parts = 1,
        .expected = {find_expected(calendar, 0, arena), find_expected(calendar, 1, arena)},
        .state_size = wo_machine_state_size(calendar),
        .battle_cost = mean_battle_cost(calendar),
        .fingerprint = wo_fingerprint_machine_forces(scenario)};
    if (wo_lists_forces(scenario) &&
        !(give_forces_counters(c, 0, arena, &war) && give_forces_counters(c, 1, arena, &war))) {
        return false;
    }
    return !arena->failed && wo_plan_machine_war_kernel(opening, arena, &c->kernel, &war) &&
           wo_plan_war(&war, arena, contest);
}
