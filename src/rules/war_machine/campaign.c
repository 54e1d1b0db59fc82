/* A War Machine war as a contest: what rules/war needs of this rule set. */
#include "rules/war_machine/campaign.h"

#include "rules/war_machine/tell/tell.h"

static const wo_calendar *calendar_of(const void *plan) {
    return &((const wo_machine_campaign *)plan)->opening.calendar;
}

static int64_t troops_of(const wo_force *force, const int64_t *army_troops) {
    return wo_total_troops(army_troops + force->first_unit, force->roster.unit_count);
}

static void begin(const void *plan, wo_war *war) {
    wo_begin_records(calendar_of(plan), war);
}

static void rest(const void *plan, wo_war *war, const wo_referee *referee) {
    wo_pass_days(calendar_of(plan), war, referee);
}

static void describe(const void *plan, const wo_war *war, wo_arena *arena, wo_position *position) {
    wo_describe_machine_state(calendar_of(plan), war, arena, position);
}

/* A force counts as having held in the last battle, and as routed in any. */
static void count_forces(const void *plan, const wo_war *war, wo_outcome *outcome,
                         uint64_t *counts) {
    (void)outcome;
    const wo_machine_campaign *c = plan;
    const wo_machine_state *state = war->state;
    for (int army = 0; army < WO_ARMIES && c->joined && counts; army++) {
        const wo_machine_army *own = &calendar_of(plan)->scenario->armies[army];
        for (int force = 0; force < own->force_count; force++) {
            const wo_force_record *record = &state->armies[army].forces[force];
            wo_count_force(&c->forces[army][force], counts,
                           c->joined[war->stage][army][force] -
                               troops_of(&own->forces[force], war->troops[army]),
                           record->endings | (unsigned)record->ever_routed << WO_ROUTED);
        }
    }
}

static void tabulate(const void *plan, const wo_tally *tally, wo_report *report) {
    const wo_machine_campaign *c = plan;
    const wo_calendar *calendar = calendar_of(plan);
    wo_add_siege_table(&c->opening, report);
    if (c->joined) {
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
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_orders(story, calendar->scenario->armies[army].roster.name,
                       &calendar->stages[stage].orders[army]);
    }
    if (calendar->stages[stage].besieged != WO_NO_GARRISON) {
        wo_tell_siege(story, calendar, stage, 0);
    }
}

static void fingerprint_stage(const void *plan, int stage, wo_fingerprint *print) {
    wo_fingerprint_machine_stage(calendar_of(plan), stage, print);
}

static const wo_campaign_rules RULES = {.begin = begin,
                                        .rest = rest,
                                        .muster = wo_muster_for_machine_battle,
                                        .step = wo_step_machine_battle,
                                        .end = wo_end_machine_step,
                                        .describe = describe,
                                        .count = count_forces,
                                        .tabulate = tabulate,
                                        .introduce = wo_introduce_machine_battle,
                                        .check = wo_check_machine_battle,
                                        .sum_up = wo_sum_up_machine_battle,
                                        .check_stage = check_stage,
                                        .fingerprint_stage = fingerprint_stage};

/* Works out what each of an army's forces comes to with its reinforcements, and gives it counters.
 */
static bool plan_forces(wo_machine_campaign *c, int army, wo_arena *arena, size_t *tally_size) {
    const wo_calendar *calendar = &c->opening.calendar;
    const wo_machine_army *armies = calendar->scenario->armies;
    const wo_machine_army *own = &armies[army];
    int64_t *troops = wo_opening_troops(calendar->schedule, &own->roster, army, arena);
    for (int stage = 0; stage < calendar->stage_count && troops; stage++) {
        if (stage > 0) {
            wo_reinforce(&calendar->schedule->stages[stage], army, troops);
        }
        for (int force = 0; force < own->force_count; force++) {
            c->joined[stage][army][force] = troops_of(&own->forces[force], troops);
        }
    }
    for (int force = 0; force < own->force_count; force++) {
        c->forces[army][force] =
            wo_add_force_counters(tally_size, c->joined[calendar->stage_count - 1][army][force],
                                  (size_t)armies[0].force_count + (size_t)armies[1].force_count);
    }
    return troops != NULL;
}

bool wo_plan_machine_war(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {
    const wo_calendar *calendar = &opening->calendar;
    const wo_machine_scenario *scenario = calendar->scenario;
    wo_machine_campaign *c = WO_NEW(arena, wo_machine_campaign, 1);
    if (!c) {
        return false;
    }
    c->opening = *opening;
    wo_campaign war = {.rules = &RULES,
                       .plan = c,
                       .schedule = calendar->schedule,
                       .rosters = {&scenario->armies[0].roster, &scenario->armies[1].roster},
                       .parts = 1,
                       .state_size = wo_machine_state_size(calendar),
                       .fingerprint = wo_fingerprint_machine_forces(scenario)};
    if (wo_lists_forces(scenario)) {
        c->joined = WO_NEW(arena, wo_troops_by_force, (size_t)calendar->stage_count);
        if (!c->joined || !plan_forces(c, 0, arena, &war.tally_size) ||
            !plan_forces(c, 1, arena, &war.tally_size)) {
            return false;
        }
    }
    return wo_plan_machine_war_kernel(opening, arena, &c->kernel, &war) &&
           wo_plan_war(&war, arena, contest);
}
