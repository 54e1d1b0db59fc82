/* Solves a token battle in which nobody attacks. No character can then change, so a battle is just
 * two counts of tokens and two endings, and the chance of each can be carried from round to round.
 */
#include "tokens/battle.h"

#include <stdlib.h>
#include <string.h>

/* Battles that still go on are let go when they come to less than a tally can count. */
static const double NEGLIGIBLE = 1e-19;

enum { STATES = WO_OVERRUN * WO_OVERRUN * WO_TOKEN_PAIRS };

typedef struct {
    const wo_token_setup *setup;
    const wo_token_rulings *rulings;
    wo_token_battle start;
    int commanders[WO_ARMIES];
    double now[STATES], next[STATES], over[STATES], all_over[STATES];
    double ends[WO_ENDS_SIZE];
} solver;

static int state_of(const wo_token_battle *battle) {
    const wo_army_state *a = battle->armies;
    int endings = (int)(a[0].ending * WO_OVERRUN + a[1].ending);
    return (endings * WO_TOKEN_COUNTS + a[0].tokens) * WO_TOKEN_COUNTS + a[1].tokens;
}

static wo_token_battle battle_in(const solver *s, int state, int round) {
    wo_token_battle battle = s->start;
    battle.round = round;
    battle.armies[1].tokens = state % WO_TOKEN_COUNTS;
    battle.armies[0].tokens = state / WO_TOKEN_COUNTS % WO_TOKEN_COUNTS;
    battle.armies[1].ending = (wo_ending)(state / WO_TOKEN_PAIRS % WO_OVERRUN);
    battle.armies[0].ending = (wo_ending)(state / WO_TOKEN_PAIRS / WO_OVERRUN);
    return battle;
}

/* How many faces of a d20 give each ending at the morale check. */
static void morale_faces(const solver *s, const wo_token_battle *battle, int army, int lost,
                         int faces[WO_ENDINGS]) {
    wo_round_losses losses = {.tokens = lost};
    int modifier = wo_morale_modifier(s->setup, battle, army, s->commanders[army], losses, NULL);
    for (int die = 1; die <= 20; die++) {
        bool must = wo_must_check_morale(s->rulings, losses);
        faces[must ? wo_morale_result(s->rulings, die + modifier) : WO_HELD]++;
    }
}

/* Steps 5 to 7, after the tokens `lost` have been taken. */
static void check_morale(solver *s, wo_token_battle battle, const int lost[WO_ARMIES],
                         double chance) {
    int faces[WO_ARMIES][WO_ENDINGS] = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        morale_faces(s, &battle, army, lost[army], faces[army]);
    }
    for (wo_ending first = WO_HELD; first <= WO_ROUTED; first++) {
        for (wo_ending second = WO_HELD; second <= WO_ROUTED; second++) {
            battle.armies[0].ending = first;
            battle.armies[1].ending = second;
            wo_order_retreats(s->setup, &battle, NULL);
            double *into = wo_what_follows(s->setup, &battle) == WO_BATTLE_OVER ? s->over : s->next;
            into[state_of(&battle)] += chance * (faces[0][first] * faces[1][second]) / 400;
        }
    }
}

static void take_tokens(solver *s, wo_token_battle battle, const int lost[WO_ARMIES],
                        double chance) {
    bool over = false;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_army_state *state = &battle.armies[army];
        state->tokens -= lost[army];
        state->ending = state->tokens ? state->ending : WO_DESTROYED;
        over |= state->ending != WO_HELD; /* destroyed, or this was the parting roll */
    }
    if (over) {
        s->over[state_of(&battle)] += chance;
    } else {
        check_morale(s, battle, lost, chance);
    }
}

static void fight_round(solver *s, wo_token_battle battle, double chance) {
    if (s->commanders[0] == WO_NOBODY || s->commanders[1] == WO_NOBODY) {
        for (int army = 0; army < WO_ARMIES; army++) {
            battle.armies[army].ending = s->commanders[army] == WO_NOBODY ? WO_ROUTED : WO_HELD;
        }
        s->over[state_of(&battle)] += chance;
        return;
    }
    int faces[WO_ARMIES][WO_TOKEN_COUNTS] = {0}; /* by the tokens that this army loses */
    for (int army = 0; army < WO_ARMIES; army++) {
        int foe = wo_foe(army);
        int modifier = wo_battle_modifier(s->setup, &battle, army, s->commanders[army], NULL);
        for (int die = 1; die <= 20; die++) {
            faces[foe][wo_tokens_taken(s->rulings, die + modifier, battle.armies[foe].tokens)]++;
        }
    }
    for (int first = 0; first < WO_TOKEN_COUNTS; first++) {
        for (int second = 0; second < WO_TOKEN_COUNTS && faces[0][first]; second++) {
            if (faces[1][second]) {
                take_tokens(s, battle, (int[]){first, second},
                            chance * (faces[0][first] * faces[1][second]) / 400);
            }
        }
    }
}

/* Counts the round into the curves, and returns the chance that the battle goes on. */
static double close_round(solver *s, int round, uint64_t *counts) {
    uint64_t *curves = counts + wo_curves_start(s->setup->forces);
    double going_on = 0;
    for (int state = 0; state < STATES; state++) {
        if (s->next[state] > 0 || s->over[state] > 0) {
            wo_token_battle battle = battle_in(s, state, round);
            wo_count_round(s->setup, &battle, false, wo_count_of_chance(s->next[state]), curves);
            wo_count_round(s->setup, &battle, true, wo_count_of_chance(s->over[state]), curves);
            wo_count_length(round, wo_count_of_chance(s->over[state]), counts);
        }
        s->all_over[state] += s->over[state];
        going_on += s->now[state] = s->next[state];
        s->next[state] = s->over[state] = 0;
    }
    return going_on;
}

/* The chance of each number of tokens that an army fails to recover. */
static void recovery_chances(const wo_token_battle *battle, int army,
                             double chances[WO_TOKEN_COUNTS]) {
    const wo_army_state *state = &battle->armies[army];
    int failing = wo_roll_to_recover(state->ending, battle->armies[wo_foe(army)].ending) - 1;
    chances[0] = 1;
    for (int rolled = 1; rolled <= state->starting_tokens - state->tokens; rolled++) {
        for (int failed = rolled; failed >= 0; failed--) {
            double one_fewer = failed ? chances[failed - 1] : 0;
            chances[failed] = (chances[failed] * (6 - failing) + one_fewer * failing) / 6;
        }
    }
}

static void roll_aftermath(solver *s, wo_token_battle battle, double chance) {
    double chances[WO_ARMIES][WO_TOKEN_COUNTS] = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        recovery_chances(&battle, army, chances[army]);
    }
    for (int pair = 0; pair < WO_TOKEN_PAIRS; pair++) {
        int first = battle.armies[0].unrecovered = pair / WO_TOKEN_COUNTS;
        int second = battle.armies[1].unrecovered = pair % WO_TOKEN_COUNTS;
        s->ends[wo_end_index(&battle)] += chance * chances[0][first] * chances[1][second];
    }
}

static void solve(solver *s, uint64_t *counts) {
    s->now[state_of(&s->start)] = 1;
    double going_on = 1;
    for (int round = s->start.round + 1; going_on > NEGLIGIBLE; round++) {
        for (int state = 0; state < STATES; state++) {
            if (s->now[state] > 0) {
                fight_round(s, battle_in(s, state, round), s->now[state]);
            }
        }
        going_on = close_round(s, round, counts);
    }
    for (int state = 0; state < STATES; state++) {
        if (s->all_over[state] > 0) {
            roll_aftermath(s, battle_in(s, state, 0), s->all_over[state]);
        }
    }
}

bool wo_solve_token_battle(const void *plan, uint64_t *counts) {
    const wo_token_opening *opening = plan;
    const wo_token_forces *forces = opening->setup.forces;
    solver *s = calloc(1, sizeof *s);
    if (!s) {
        return false;
    }
    s->setup = &opening->setup;
    s->rulings = &forces->scenario.rulings;
    s->start = opening->start;
    for (int army = 0; army < WO_ARMIES; army++) {
        s->commanders[army] = wo_commander(forces, s->start.stocks, army);
    }
    if (wo_is_overrun(&s->start)) {
        s->ends[wo_end_index(&s->start)] = 1;
        wo_count_length(s->start.round, WO_CERTAINTY, counts);
    } else {
        solve(s, counts);
    }
    for (int index = 0; index < WO_ENDS_SIZE; index++) {
        counts[index] = wo_count_of_chance(s->ends[index]);
    }
    wo_count_characters(forces, s->start.stocks, NULL, WO_CERTAINTY, counts + WO_CAST_START);
    free(s);
    return true;
}
