/* A token battle on its own, as a contest. */
#include "rules/tokens/battle.h"

#include <string.h>

#include "rules/tokens/fast/battlefield.h"
#include "rules/tokens/fast/fingerprint.h"
#include "rules/tokens/rules/state.h"
#include "rules/tokens/rules/strength.h"

/* The fewest battles worth a call to the kernel. */
enum { GRAIN = 1024 };

/* ---- A run ---- */

static void fight_by_reference(const wo_token_opening *opening, const wo_batch *batch) {
    const wo_token_forces *forces = opening->setup.forces;
    uint64_t key = wo_dice_key(batch->seed, 0);
    wo_token_state state;
    for (size_t i = 0; i < batch->count; i++) {
        wo_start_token_state(opening, &state);
        state.dice = wo_token_dice_for(key, batch->first + i);
        wo_token_fight fight = wo_fight_in(&state, &(wo_referee){0});
        fight.curves = batch->odds_only ? NULL : batch->counts + wo_curves_start(forces);
        wo_fight_to_the_end(&fight);
        wo_count_battles(forces, &state.battle, 1, batch->counts);
        if (batch->outcomes) {
            batch->outcomes[i] = wo_token_outcome(opening, &state.battle);
        }
    }
}

/* With no dice to roll, every battle is the same. */
static void count_overruns(const wo_token_opening *opening, const wo_batch *batch) {
    wo_count_battles(opening->setup.forces, &opening->start, batch->count, batch->counts);
    for (size_t i = 0; batch->outcomes && i < batch->count; i++) {
        batch->outcomes[i] = wo_token_outcome(opening, &opening->start);
    }
}

static void fight(const void *plan, const wo_batch *batch) {
    const wo_token_opening *opening = plan;
    if (batch->kernel == WO_KERNEL_REFERENCE) {
        fight_by_reference(opening, batch);
    } else if (wo_is_overrun(&opening->start)) {
        count_overruns(opening, batch);
    } else {
        wo_token_kernel_for(batch->kernel)->fight_batch(opening, batch);
    }
}

/* ---- Step by step ---- */

typedef struct {
    wo_token_state state;
    int64_t *troops[WO_ARMIES]; /* by unit, in `numbers` */
    int64_t numbers[];          /* one army's losses, and then each army's troops */
} stepped_battle;

static wo_step go_on(stepped_battle *s, wo_step next, wo_story *story) {
    if (next == WO_STEP_NONE) {
        wo_take_token_casualties(&s->state, s->troops, s->numbers, story);
    }
    return s->state.next = next;
}

static void begin(const void *plan, void *state, uint64_t seed, uint64_t number, wo_story *story) {
    const wo_token_opening *opening = plan;
    const wo_token_forces *forces = opening->setup.forces;
    stepped_battle *s = state;
    wo_start_token_state(opening, &s->state);
    s->state.dice = wo_token_dice_for(wo_dice_key(seed, 0), number);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &forces->scenario.armies[army].roster;
        s->troops[army] = memcpy(s->numbers + (size_t)(1 + army) * wo_most_units(forces),
                                 roster->counts, roster->unit_count * sizeof *roster->counts);
    }
    WO_TELL_HEADING(story, "Before the battle");
    wo_tell_muster(story, forces, opening->scores, &s->state.battle);
    wo_token_fight fight = wo_fight_in(&s->state, &(wo_referee){.story = story});
    go_on(s, wo_first_token_step(&fight), story);
}

static wo_step step(const void *plan, void *state, const wo_referee *referee) {
    (void)plan;
    stepped_battle *s = state;
    if (s->state.next == WO_STEP_NONE) {
        return WO_STEP_NONE;
    }
    wo_token_fight fight = wo_fight_in(&s->state, referee);
    return go_on(s, wo_take_token_step(&fight, s->state.next), referee->story);
}

static wo_step end(const void *plan, void *state, int army, wo_ending ending,
                   const wo_referee *referee) {
    (void)plan;
    stepped_battle *s = state;
    wo_token_fight fight = wo_fight_in(&s->state, referee);
    return go_on(s, wo_end_token_battle(&fight, army, ending), referee->story);
}

static bool describe(const void *plan, const void *state, wo_arena *arena, wo_position *position) {
    const wo_token_opening *opening = plan;
    const stepped_battle *s = state;
    *position = (wo_position){.next = s->state.next, .recounted = s->state.next == WO_STEP_NONE};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &opening->setup.forces->scenario.armies[army].roster;
        wo_add_unit_states(arena, position, army, roster, roster->counts, s->troops[army]);
    }
    wo_describe_token_state(&s->state, arena, position);
    if (position->next == WO_STEP_NONE) {
        position->outcome = wo_token_outcome(opening, &s->state.battle);
    }
    return !arena->failed;
}

/* ---- The contest ---- */

static const wo_contest_ops BATTLE_OPS = {.fight = fight,
                                          .solve = wo_solve_token_battle,
                                          .read_odds = wo_read_token_odds,
                                          .tabulate = wo_tabulate_token_battles,
                                          .introduce = wo_introduce_token_battle,
                                          .check = wo_check_token_battle,
                                          .sum_up = wo_sum_up_token_battle};

static const wo_stepper_ops STEPPER_OPS = {begin, step, end, describe};

static wo_fingerprint fingerprint(const wo_token_opening *opening) {
    const wo_token_forces *forces = opening->setup.forces;
    wo_fingerprint print = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        int tokens = opening->start.armies[army].starting_tokens;
        WO_FINGERPRINT(&print, tokens, wo_casualty_shares(&forces->scenario.rulings, tokens));
    }
    wo_fingerprint_forces(forces, &print);
    wo_fingerprint_token_setup(&opening->setup, &print);
    return print;
}

void wo_plan_token_battle(const wo_token_opening *opening, wo_contest *contest) {
    const wo_token_forces *forces = opening->setup.forces;
    *contest = (wo_contest){
        .ops = &BATTLE_OPS,
        .plan = opening,
        .noun = "battle",
        .armies = {forces->names[0], forces->names[1]},
        .characters = forces->hp_names,
        .character_count = forces->hp_count,
        .ending_count = WO_OVERRUN,
        .has_rounds = true,
        .stepper = {&STEPPER_OPS,
                    sizeof(stepped_battle) + 3 * wo_most_units(forces) * sizeof(int64_t)},
        .tally_size = wo_token_tally_size(&opening->setup),
        .odds_size = wo_curves_start(forces),
        .scratch_size = wo_battlefield_size(forces),
        .grain = GRAIN,
        .unsolvable = forces->anyone_attacks
                          ? "characters with 'attacks' have too many states of hp and supply"
                          : NULL,
        .fingerprint = fingerprint(opening),
    };
}
