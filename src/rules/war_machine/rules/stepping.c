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

wo_step wo_muster_for_machine_battle(const void *plan, wo_war *war, wo_story *story) {
    const wo_opening *opening = plan;
    if (story && opening->calendar.stages[war->stage].besieged != WO_NO_GARRISON) {
        wo_tell_siege(story, &opening->calendar, war->stage,
                      war->stage == 0 ? opening->starved_by_day_0 : 0);
    }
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
    wo_start_war(&opening->calendar, s->memory, &s->war);
    s->war.dice = wo_dice_for(wo_dice_key(seed, 0), number);
    if (opening->calendar.scenario->siege.given) {
        WO_TELL_HEADING(story, "Before the assault");
    }
    wo_muster_for_machine_battle(plan, &s->war, story);
}

static wo_step end(const void *plan, void *state, int army, wo_ending ending,
                   const wo_referee *referee) {
    battle_state *s = state;
    if (s->war.next == WO_STEP_ROUND) {
        s->outcome = fight(plan, &s->war, army, ending, referee);
        s->war.wins[0] = s->war.result == WO_FIRST_WINS;
        s->war.wins[1] = s->war.result == WO_SECOND_WINS;
        s->war.recounted = true;
    }
    return s->war.next = WO_STEP_NONE;
}

static wo_step step(const void *plan, void *state, const wo_referee *referee) {
    return end(plan, state, -1, WO_HELD, referee);
}

static bool describe(const void *plan, const void *state, wo_arena *arena, wo_position *position) {
    const wo_calendar *calendar = &((const wo_opening *)plan)->calendar;
    const battle_state *s = state;
    *position = (wo_position){.next = s->war.next,
                              .round = s->war.next == WO_STEP_NONE,
                              .outcome = s->outcome,
                              .recounted = s->war.recounted};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &calendar->scenario->armies[army].roster;
        wo_add_unit_states(arena, position, army, roster, roster->counts, s->war.troops[army]);
    }
    if (!arena->failed) {
        wo_describe_machine_state(calendar, &s->war, arena, position);
    }
    return !arena->failed;
}

wo_contest wo_machine_battle_contest(const wo_opening *opening, const wo_contest_ops *ops) {
    static const wo_stepper_ops STEPS = {begin, step, end, describe};
    const wo_machine_army *armies = opening->calendar.scenario->armies;
    return (wo_contest){
        .ops = ops,
        .plan = opening,
        .noun = "battle",
        .armies = {armies[0].roster.name, armies[1].roster.name},
        .ending_count = WO_MACHINE_ENDINGS,
        .stepper = {&STEPS, sizeof(battle_state) + wo_war_memory_size(&opening->calendar)}};
}
