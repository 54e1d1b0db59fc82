/* Solves a token battle in which nobody attacks. No character can then change, so a battle is just
 * two counts of tokens and two endings, and the chance of each can be carried from round to round.
 */
#include <stdlib.h>

#include "rules/tokens/fast/fast.h"

/* Battles that still go on are let go when they come to less than a tally can count. */
static const double NEGLIGIBLE = 1e-19;

enum { STATES = WO_OVERRUN * WO_OVERRUN * WO_TOKEN_PAIRS };

typedef struct {
    int round; /* that the chances were worked out for */
    double chances[WO_ROUTED + 1];
} morale_check;

typedef struct {
    const wo_token_setup *setup;
    const wo_token_rulings *rulings;
    wo_token_battle start;
    int commanders[WO_ARMIES];
    morale_check checks[WO_ARMIES][WO_TOKEN_COUNTS][WO_TOKEN_COUNTS]; /* by tokens left and lost */

    /* The chance of each state: before this round, after its morale checks, and after the round. */
    double now[STATES], checked[STATES], next[STATES], over[STATES];
    double all_over[STATES];
    double ends[WO_ENDS_SIZE];
} solver;

static int state_index(wo_ending first_ending, wo_ending second_ending, int first_tokens,
                       int second_tokens) {
    int endings = (int)(first_ending * WO_OVERRUN + second_ending);
    return (endings * WO_TOKEN_COUNTS + first_tokens) * WO_TOKEN_COUNTS + second_tokens;
}

static int state_of(const wo_token_battle *battle) {
    const wo_army_state *a = battle->armies;
    return state_index(a[0].ending, a[1].ending, a[0].tokens, a[1].tokens);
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

/* The chance of each ending at an army's morale check, if it loses `lost` tokens in this round. */
static const double *morale_chances(solver *s, const wo_token_battle *battle, int army, int lost) {
    morale_check *check = &s->checks[army][battle->armies[army].tokens][lost];
    if (check->round == battle->round) {
        return check->chances;
    }
    wo_token_battle after = *battle;
    after.armies[army].tokens -= lost;
    wo_round_losses losses = {.tokens = lost};
    int modifier = wo_morale_modifier(s->setup, &after, army, s->commanders[army], losses, NULL);
    int faces[WO_ROUTED + 1] = {0};
    for (int die = 1; die <= 20; die++) {
        bool must = wo_must_check_morale(s->rulings, losses);
        faces[must ? wo_morale_result(s->rulings, die + modifier) : WO_HELD]++;
    }
    *check = (morale_check){battle->round, {faces[0] / 20.0, faces[1] / 20.0, faces[2] / 20.0}};
    return check->chances;
}

/* One way that the foe's battle roll can leave an army. */
typedef struct {
    double chance;
    int tokens;
    wo_ending ending;
    const double *morale; /* the chance of each ending, should the round come to that */
} roll_result;

/* Step 4. Returns how many ways there are. */
static int list_losses(solver *s, const wo_token_battle *battle, int army,
                       roll_result ways[WO_TOKEN_COUNTS]) {
    const wo_army_state *state = &battle->armies[army];
    int foe = wo_foe(army);
    int modifier = wo_battle_modifier(s->setup, battle, foe, s->commanders[foe], NULL);
    int count = 0;
    for (int first = 1, die = 1; first <= 20; first = die) {
        int lost = wo_tokens_taken(s->rulings, first + modifier, state->tokens);
        while (die <= 20 && wo_tokens_taken(s->rulings, die + modifier, state->tokens) == lost) {
            die++;
        }
        ways[count++] = (roll_result){(die - first) / 20.0, state->tokens - lost,
                                      lost < state->tokens ? state->ending : WO_DESTROYED,
                                      morale_chances(s, battle, army, lost)};
    }
    return count;
}

/* Step 5, unless an army is destroyed or this was the parting roll. */
static void check_morale(solver *s, const roll_result *first, const roll_result *second,
                         double chance) {
    if (first->ending != WO_HELD || second->ending != WO_HELD) {
        s->over[state_index(first->ending, second->ending, first->tokens, second->tokens)] +=
            chance;
        return;
    }
    for (wo_ending one = WO_HELD; one <= WO_ROUTED; one++) {
        for (wo_ending other = WO_HELD; other <= WO_ROUTED; other++) {
            s->checked[state_index(one, other, first->tokens, second->tokens)] +=
                chance * first->morale[one] * second->morale[other];
        }
    }
}

/* Steps 6 and 7. */
static void give_orders(solver *s, int round) {
    for (int state = 0; state < STATES; state++) {
        if (s->checked[state] > 0) {
            wo_token_battle battle = battle_in(s, state, round);
            wo_order_retreats(s->setup, &battle, NULL);
            double *into = wo_what_follows(s->setup, &battle) == WO_BATTLE_OVER ? s->over : s->next;
            into[state_of(&battle)] += s->checked[state];
            s->checked[state] = 0;
        }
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
    roll_result ways[WO_ARMIES][WO_TOKEN_COUNTS];
    int counts[WO_ARMIES] = {list_losses(s, &battle, 0, ways[0]),
                             list_losses(s, &battle, 1, ways[1])};
    for (const roll_result *first = ways[0]; first < ways[0] + counts[0]; first++) {
        for (const roll_result *second = ways[1]; second < ways[1] + counts[1]; second++) {
            check_morale(s, first, second, chance * first->chance * second->chance);
        }
    }
}

/* Counts the round into the curves, and returns the chance that the battle goes on. */
static double close_round(solver *s, int round, uint64_t *counts) {
    uint64_t *curves = counts + wo_curves_start(s->setup->scenario);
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
        give_orders(s, round);
        going_on = close_round(s, round, counts);
    }
    for (int state = 0; state < STATES; state++) {
        if (s->all_over[state] > 0) {
            roll_aftermath(s, battle_in(s, state, 0), s->all_over[state]);
        }
    }
}

bool wo_solve_token_battle(const void *data, uint64_t *counts) {
    const wo_token_opening *opening = data;
    const wo_token_scenario *scenario = opening->setup.scenario;
    solver *s = calloc(1, sizeof *s);
    if (!s) {
        return false;
    }
    s->setup = &opening->setup;
    s->rulings = &scenario->rulings;
    s->start = opening->start;
    for (int army = 0; army < WO_ARMIES; army++) {
        s->commanders[army] = wo_commander(s->setup, s->start.resources, army);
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
    wo_count_characters(scenario, s->start.resources, NULL, WO_CERTAINTY, counts + WO_FATES_START);
    free(s);
    return true;
}
