/* The reference battle as the steps of a war, and the stepper of a battle on its own. */
#include "rules/war_machine/rules/carry_over.h"

#include <string.h>

#include "engine/position.h"
#include "rules/war_machine/tell/tell.h"

static wo_battle_state *battle_of(const wo_war *war) {
    return &((wo_machine_state *)war->state)->battle;
}

/* Those who have joined a force that is at the battle take the field. Any others wait for its end.
 */
static void field_newcomers(const wo_calendar *calendar, wo_war *war, int army) {
    const wo_machine_army *own = &calendar->scenario->armies[army];
    wo_force_set present =
        wo_forces_present(war->schedule, army, war->fought | wo_stage_bit(war->stage), war->stage);
    for (; present; present &= present - 1) {
        int index = __builtin_ctz(present);
        const wo_force *force = &own->forces[index];
        for (size_t i = 0, unit = force->first_unit; i < force->roster.unit_count; i++, unit++) {
            int64_t *joining = &war->joining[army][unit];
            int64_t count =
                *joining ? wo_field_newcomers(battle_of(war), army, index, *joining) : 0;
            war->troops[army][unit] += count;
            war->joined[army][unit] += count;
            *joining -= count;
        }
    }
}

/* Goes on with the battle. False if the referee pauses it; otherwise `outcome` gets that of this
 * battle alone. */
static bool fight(const wo_opening *opening, wo_war *war, const wo_referee *referee,
                  wo_outcome *outcome) {
    wo_battle_state *battle = battle_of(war);
    wo_deployment deployment;
    bool is_over = false;
    do {
        if (wo_awaits_newcomers(battle)) {
            field_newcomers(&opening->calendar, war, 0);
            field_newcomers(&opening->calendar, war, 1);
            battle->has_newcomers = false;
        }
        wo_deploy(&opening->calendar, war, &deployment);
        is_over = wo_go_on_with_battle(&deployment, war->dice, referee, battle);
    } while (!is_over && wo_awaits_newcomers(battle));
    if (is_over) {
        wo_record_battle(&opening->calendar, war, &battle->result, referee);
        *outcome = wo_battle_outcome(&deployment, &battle->result);
    }
    return is_over;
}

static void tell_siege(const wo_opening *opening, const wo_war *war, wo_story *story) {
    const wo_machine_stage *stage = &opening->calendar.stages[war->stage];
    if (story && stage->besieged != WO_NO_GARRISON) {
        wo_tell_siege(story, &opening->calendar, stage, war->today,
                      stage == wo_first_stage(&opening->calendar) ? opening->starved_by_day_0 : 0);
    }
}

wo_step wo_muster_for_machine_battle(const void *plan, wo_war *war, const wo_referee *referee) {
    const wo_opening *opening = plan;
    if (opening->follows_rest || war->stage > war->schedule->first_stage) {
        wo_shed_fatigue(&opening->calendar, war, referee);
    }
    tell_siege(opening, war, referee->story);
    wo_begin_machine_battle(battle_of(war));
    return WO_STEP_ROUND;
}

wo_step wo_step_machine_battle(const void *plan, wo_war *war, const wo_referee *referee) {
    return fight(plan, war, referee, &(wo_outcome){0}) ? WO_STEP_NONE : WO_STEP_ROUND;
}

wo_step wo_end_machine_step(const void *plan, wo_war *war, int army, wo_ending ending,
                            const wo_referee *referee) {
    wo_end_machine_battle(battle_of(war), army, ending);
    return wo_step_machine_battle(plan, war, referee);
}

void wo_join_machine_battle(wo_war *war, int64_t count, wo_story *story) {
    wo_battle_state *battle = battle_of(war);
    battle->has_newcomers |= count != 0;
    WO_TELL_MORE(story, wo_awaits_newcomers(battle) ? "." : " once this combat is over.");
}

const char *wo_resume_machine_step(const void *plan, wo_war *war, const wo_war *earlier) {
    wo_deployment deployment;
    wo_deploy(&((const wo_opening *)plan)->calendar, war, &deployment);
    *battle_of(war) = *battle_of(earlier);
    return wo_resume_machine_battle(&deployment, battle_of(war));
}

/* ---- A battle on its own ---- */

typedef struct {
    wo_war war;
    wo_outcome outcome;
    int64_t memory[];
} battle_state;

static void begin(const void *plan, void *state, uint64_t seed, uint64_t number, wo_story *story) {
    const wo_opening *opening = plan;
    battle_state *s = state;
    s->outcome = (wo_outcome){0};
    wo_start_machine_battle(&opening->calendar, s->memory, seed, number, &s->war);
    wo_begin_machine_battle(battle_of(&s->war));
    s->war.next = opening->follows_rest ? WO_STEP_REST : WO_STEP_ROUND;
    if (opening->calendar.scenario->siege.given) {
        WO_TELL_HEADING(story, "Before the assault");
    }
    tell_siege(opening, &s->war, story);
}

static wo_step step(const void *plan, void *state, const wo_referee *referee) {
    battle_state *s = state;
    wo_war *war = &s->war;
    if (war->next == WO_STEP_REST) {
        WO_TELL_HEADING(referee->story, "Since the last battle");
        war->next = WO_STEP_ROUND;
        wo_make_pending_rolls(plan, war, referee);
    } else if (war->next == WO_STEP_ROUND && fight(plan, war, referee, &s->outcome)) {
        wo_take_in_latecomers(war, 0, referee->story);
        wo_take_in_latecomers(war, 1, referee->story);
        war->recounted = true;
        war->next = WO_STEP_NONE;
    }
    return war->next;
}

static wo_step end(const void *plan, void *state, int army, wo_ending ending,
                   const wo_referee *referee) {
    wo_end_machine_battle(battle_of(&((battle_state *)state)->war), army, ending);
    return step(plan, state, referee);
}

static void join(const void *plan, void *state, int army, size_t unit, int64_t count,
                 wo_story *story) {
    (void)plan;
    wo_war *war = &((battle_state *)state)->war;
    war->joining[army][unit] += count;
    war->recounted = true;
    wo_join_machine_battle(war, count, story);
}

static const char *resume(const void *plan, void *state, const void *earlier) {
    return wo_resume_machine_step(plan, &((battle_state *)state)->war,
                                  &((const battle_state *)earlier)->war);
}

static size_t state_size(const wo_opening *opening) {
    return sizeof(battle_state) + wo_war_memory_size(&opening->calendar);
}

static void branch(const void *plan, void *state, const void *from, uint64_t seed,
                   uint64_t number) {
    battle_state *s = memcpy(state, from, state_size(plan));
    wo_branch_war(&s->war, s->memory, seed, number);
}

static wo_outcome outcome(const void *plan, const void *state) {
    (void)plan;
    return ((const battle_state *)state)->outcome;
}

static bool describe(const void *plan, const void *state, wo_arena *arena, wo_position *position) {
    const battle_state *s = state;
    *position = (wo_position){.next = s->war.next,
                              .round = s->war.next == WO_STEP_NONE,
                              .outcome = s->outcome,
                              .recounted = s->war.recounted};
    wo_describe_war_units(&s->war, arena, position);
    if (!arena->failed) {
        wo_describe_machine_state(plan, &s->war, arena, position);
    }
    return !arena->failed;
}

static bool describe_after(const void *plan, const void *state, int days, wo_arena *arena,
                           wo_position *position) {
    if (describe(plan, state, arena, position) && position->next == WO_STEP_NONE) {
        wo_describe_next_machine_armies(plan, &((const battle_state *)state)->war, days, arena,
                                        position);
    }
    return !arena->failed;
}

wo_contest wo_machine_battle_contest(const wo_opening *opening, const wo_contest_ops *ops) {
    static const wo_stepper_ops STEPS = {begin, step, describe, describe_after, NULL,
                                         join,  end,  resume,   branch,         outcome};
    const wo_machine_army *armies = opening->calendar.scenario->armies;
    return (wo_contest){.ops = ops,
                        .plan = opening,
                        .noun = "battle",
                        .armies = {armies[0].roster.name, armies[1].roster.name},
                        .ending_count = WO_MACHINE_ENDINGS,
                        .stepper = {&STEPS, state_size(opening)}};
}
