/* The reference battle as the steps of a war, and the stepper of a battle on its own. */
#include "rules/war_machine/rules/carry_over.h"

#include "engine/position.h"
#include "rules/war_machine/tell/tell.h"

/* Returns the outcome of this battle alone. `loser` is -1 unless the GM ends it. */
static wo_outcome fight(const wo_opening *opening, wo_war *war, int loser, wo_ending ending,
                        const wo_referee *referee) {
    wo_deployment deployment;
    wo_battle_result result;
    wo_deploy(&opening->calendar, war, &deployment);
    if (loser < 0) {
        wo_fight_machine_battle(&deployment, &war->dice, referee, &result);
    } else {
        wo_end_machine_battle(&deployment, loser, ending, referee, &result);
    }
    wo_record_battle(&opening->calendar, war, &result, referee);
    return wo_battle_outcome(&deployment, &result);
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
    return WO_STEP_ROUND;
}

wo_step wo_step_machine_battle(const void *plan, wo_war *war, const wo_referee *referee) {
    fight(plan, war, -1, WO_HELD, referee);
    return WO_STEP_NONE;
}

wo_step wo_end_machine_step(const void *plan, wo_war *war, int army, wo_ending ending,
                            const wo_referee *referee) {
    fight(plan, war, army, ending, referee);
    return WO_STEP_NONE;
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
    s->war.next = opening->follows_rest ? WO_STEP_REST : WO_STEP_ROUND;
    if (opening->calendar.scenario->siege.given) {
        WO_TELL_HEADING(story, "Before the assault");
    }
    tell_siege(opening, &s->war, story);
}

static wo_step end(const void *plan, void *state, int army, wo_ending ending,
                   const wo_referee *referee) {
    battle_state *s = state;
    if (s->war.next == WO_STEP_ROUND) {
        s->outcome = fight(plan, &s->war, army, ending, referee);
        s->war.recounted = true;
    }
    return s->war.next = WO_STEP_NONE;
}

static wo_step step(const void *plan, void *state, const wo_referee *referee) {
    wo_war *war = &((battle_state *)state)->war;
    if (war->next != WO_STEP_REST) {
        return end(plan, state, -1, WO_HELD, referee);
    }
    WO_TELL_HEADING(referee->story, "Since the last battle");
    war->next = WO_STEP_ROUND;
    wo_make_pending_rolls(plan, war, referee);
    return WO_STEP_ROUND;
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
    static const wo_stepper_ops STEPS = {begin, step, end, describe, describe_after};
    const wo_machine_army *armies = opening->calendar.scenario->armies;
    return (wo_contest){
        .ops = ops,
        .plan = opening,
        .noun = "battle",
        .armies = {armies[0].roster.name, armies[1].roster.name},
        .ending_count = WO_MACHINE_ENDINGS,
        .stepper = {&STEPS, sizeof(battle_state) + wo_war_memory_size(&opening->calendar)}};
}
