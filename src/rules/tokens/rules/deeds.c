/* What the GM can do to a token battle while it is paused. */
#include "rules/tokens/rules/rules.h"

/* Until somebody has rolled, a deed counts as coming before the round. */
static void begin_round_again(wo_token_state *state) {
    wo_round_progress *round = &state->round;
    if (!round->has_begun && round->phase != WO_BETWEEN_ROUNDS && round->phase != WO_IN_AFTERMATH) {
        round->phase = WO_IN_HEROES_STEP;
        round->fallen = wo_fallen(state->setup->scenario, state->resources);
    }
}

/* A character who is on his feet again, or is not at the battle, does not lower morale. */
void wo_wound_by_deed(wo_token_state *state, int hp_slot, int damage, wo_story *story) {
    const wo_token_scenario *scenario = state->setup->scenario;
    wo_token_fight fight = wo_fight_in(state, &(wo_referee){.story = story});
    wo_wound(&fight, scenario->hp_owners[hp_slot], damage);
    uint64_t fallen = wo_fallen(scenario, state->resources);
    state->fell_earlier = (state->fell_earlier | state->setup->absent) & fallen;
    state->round.fallen = (state->round.fallen | state->setup->absent) & fallen;
    wo_excuse_fallen(scenario, state->fell_earlier, &state->battle);
    begin_round_again(state);
}

void wo_tell_joining(int64_t count, wo_story *story) {
    WO_TELL_MORE(story, " after the battle. The tokens stay as they are%s.",
                 count > 0 ? ", and the newcomers take no losses" : "");
}

wo_step wo_end_token_battle(const wo_token_fight *fight, int army, wo_ending ending) {
    wo_token_battle *battle = fight->battle;
    WO_TELL_HEADING(fight->referee.story, "The GM ends the battle");
    WO_TELL_LINE(fight->referee.story, 1, "%s: %s.", fight->setup->scenario->names[army],
                 wo_ending_names[ending]);
    battle->round -= fight->round->phase != WO_BETWEEN_ROUNDS && !fight->round->has_begun;
    fight->round->phase = WO_BETWEEN_ROUNDS;
    battle->armies[wo_foe(army)].ending = WO_HELD;
    battle->armies[army].ending = ending;
    battle->armies[army].tokens = ending == WO_DESTROYED ? 0 : battle->armies[army].tokens;
    return WO_STEP_AFTERMATH;
}

void wo_branch_token_state(wo_token_state *state, wo_dice dice) {
    state->battle.resources = state->resources;
    state->dice = wo_token_dice_from(dice);
}

/* ---- Going on under a changed scenario, in which characters may have come and gone ---- */

/* By his number in the earlier scenario, each character's number now, or WO_NOBODY. The one past
 * the last is the plain general of a war. */
typedef struct {
    int now[WO_ALL_CHARACTERS + 1];
    int count;
} renumbering;

static renumbering renumber(const wo_characters *earlier, const wo_characters *now) {
    renumbering numbers = {.count = earlier->first[WO_ARMIES]};
    numbers.now[numbers.count] = now->first[WO_ARMIES];
    for (int who = 0; who < numbers.count; who++) {
        int army = earlier->all[who].army;
        numbers.now[who] = WO_NOBODY;
        for (int other = now->first[army]; other < now->first[army + 1]; other++) {
            bool is_same = wo_same_word(now->all[other].name, earlier->all[who].name);
            numbers.now[who] = is_same ? other : numbers.now[who];
        }
    }
    return numbers;
}

static int number_now(const renumbering *numbers, int who) {
    return who < 0 ? who : numbers->now[who];
}

static uint64_t mask_now(const renumbering *numbers, uint64_t mask) {
    uint64_t now = 0;
    for (; mask; mask &= mask - 1) {
        int who = numbers->now[__builtin_ctzll(mask)];
        now |= who == WO_NOBODY ? 0 : wo_bit(who);
    }
    return now;
}

static void renumber_heroes(const renumbering *numbers, const wo_characters *characters,
                            const wo_round_progress *earlier, wo_round_progress *round) {
    uint64_t can_duel = 0;
    for (int who = 0; who < characters->first[WO_ARMIES]; who++) {
        round->heroes[who] = (wo_hero_round){0, WO_AS_LISTED};
        can_duel |= characters->all[who].has_duel ? wo_bit(who) : 0;
    }
    for (int old = 0; old < numbers->count; old++) {
        int who = numbers->now[old];
        int target = number_now(numbers, earlier->heroes[old].challenge);
        if (who != WO_NOBODY) {
            bool can_meet = target < 0 || (can_duel & wo_bit(who) && can_duel & wo_bit(target));
            round->heroes[who] =
                (wo_hero_round){earlier->heroes[old].bonus, can_meet ? target : WO_NOBODY};
        }
    }
    round->challengers = mask_now(numbers, earlier->challengers) & can_duel;
    round->duellists = mask_now(numbers, earlier->duellists) & can_duel;
    round->duellists_to_ask = mask_now(numbers, earlier->duellists_to_ask) & can_duel;
}

/* A hero who has lost the attack that he was making has had his turn. */
static void renumber_turn(const renumbering *numbers, const wo_characters *characters,
                          wo_round_progress *round) {
    wo_hero_turn *turn = &round->turn;
    turn->who = number_now(numbers, turn->who);
    if (turn->who != WO_NOBODY && turn->attack >= characters->all[turn->who].attack_count) {
        round->turns_taken |= turn->next == WO_ATTACK_ROLL ? 0 : wo_bit(turn->who);
        turn->who = WO_NOBODY;
    }
}

static void resume_round(wo_token_state *state, const wo_token_state *earlier,
                         const renumbering *numbers) {
    const wo_token_scenario *scenario = state->setup->scenario;
    const wo_round_progress *old = &earlier->round;
    wo_round_progress *round = &state->round;
    round->turns_taken = old->has_begun ? mask_now(numbers, old->turns_taken) : 0;
    round->fallen = (mask_now(numbers, old->fallen) | state->fell_earlier) &
                    wo_fallen(scenario, state->resources);
    for (int army = 0; army < WO_ARMIES; army++) {
        round->commanders[army] = number_now(numbers, old->commanders[army]);
    }
    renumber_heroes(numbers, &scenario->characters, old, round);
    renumber_turn(numbers, &scenario->characters, round);
    begin_round_again(state);
}

/* Tokens that the GM gives or takes are none of this round's losses. */
static void resume_army(wo_token_state *state, const wo_token_state *earlier, int side) {
    wo_army_state *army = &state->battle.armies[side];
    const wo_army_state *old = &earlier->battle.armies[side];
    bool is_changed = army->starting_tokens - army->tokens != wo_tokens_lost_key(old);
    army->tokens = is_changed ? army->tokens : old->tokens;
    army->ending = old->ending;
    army->unrecovered = old->unrecovered;
    state->round.tokens[side] =
        WO_MIN(state->round.tokens[side] + army->tokens - old->tokens, army->starting_tokens);
}

const char *wo_resume_token_battle(wo_token_state *state, const wo_token_state *earlier) {
    for (int side = 0; side < WO_ARMIES; side++) {
        if (state->battle.armies[side].starting_tokens !=
            earlier->battle.armies[side].starting_tokens) {
            return "this would change the tokens that the battle began with; to take some away, "
                   "give the army's 'tokens_lost'";
        }
    }
    const wo_token_scenario *scenario = state->setup->scenario;
    renumbering numbers = renumber(&earlier->setup->scenario->characters, &scenario->characters);
    wo_round_phase phase = earlier->round.phase;
    state->fell_earlier &= scenario->characters.fell_earlier | state->setup->absent;
    wo_excuse_fallen(scenario, state->fell_earlier, &state->battle);
    state->next = earlier->next;
    state->battle.round += earlier->battle.round - wo_rounds_fought_key(earlier);
    state->round = phase == WO_BETWEEN_ROUNDS ? (wo_round_progress){0} : earlier->round;
    for (int side = 0; side < WO_ARMIES; side++) {
        resume_army(state, earlier, side);
    }
    if (phase != WO_BETWEEN_ROUNDS && phase != WO_IN_AFTERMATH) {
        resume_round(state, earlier, &numbers);
    }
    return NULL;
}
