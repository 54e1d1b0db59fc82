/* Steps 3 to 7 of a round, and the aftermath. A battle that enters a round with an army in retreat
 * is making its parting roll. */
#ifndef WO_TOKENS_KERNEL_ARMIES_H
#define WO_TOKENS_KERNEL_ARMIES_H

#include "tokens/kernel/heroes.h"

/* What is the same for every battle in a round, spread across the lanes once. */
typedef struct {
    lanes roll_base[WO_ARMIES];   /* plan and terrain, less the DC, plus one token's worth */
    lanes morale_base[WO_ARMIES]; /* traits, less the DC */
    lanes retreat_at[WO_ARMIES];
    lanes retreat_penalty;
    lanes is_last;
} round_terms;

static round_terms terms_for(const wo_token_plan *plan, int round) {
    const wo_token_rulings *rulings = &plan->forces->scenario.rulings;
    round_terms terms = {.retreat_penalty = lanes_of(rulings->retreat_penalty),
                         .is_last = lanes_of(-(round >= rulings->max_rounds))};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_stance *stance = &plan->stances[army];
        terms.roll_base[army] = lanes_of(wo_ground_modifier(plan, army, round, NULL) -
                                         rulings->battle_dc + WO_POINTS_PER_TOKEN);
        terms.morale_base[army] = lanes_of(wo_traits_modifier(stance, NULL) - rulings->morale_dc);
        terms.retreat_at[army] = lanes_of(stance->retreat_at);
    }
    return terms;
}

typedef struct {
    lanes tactics, presence; /* of the commander; presence is charisma and leadership */
    lanes leaderless;
} command;

/* wo_commander */
WO_INLINE command find_command(const wo_token_forces *forces, const int16_t *row, int army) {
    const wo_cast *cast = &forces->scenario.cast;
    command found = {.leaderless = lanes_of(-1)};
    for (int who = cast->first[army]; who < cast->first[army + 1]; who++) {
        const wo_character *character = &cast->characters[who];
        int hp = forces->places[who].hp;
        if (!character->can_lead) {
            continue;
        }
        lanes leads =
            hp == WO_NO_STOCK ? found.leaderless : found.leaderless & (get_stock(row, hp) > 0);
        found.tactics |= leads & (int16_t)character->tactics;
        found.presence |= leads & (int16_t)(character->charisma + character->leadership);
        found.leaderless &= ~leads;
        if (hp == WO_NO_STOCK) {
            break;
        }
    }
    return found;
}

/* wo_tokens_taken, from a roll that is measured from one token's worth under the DC. */
WO_INLINE lanes tokens_taken(lanes roll, lanes foe_tokens) {
    lanes fifths = lanes_of(65536 / WO_POINTS_PER_TOKEN + 1); /* exact up to 16,383 */
    return lanes_min(lanes_multiply_high(lanes_max(roll, (lanes){0}), fifths), foe_tokens);
}

/* The ending that an army's morale gives it, where `roll` is the total so far, less the DC. */
WO_INLINE lanes check_morale(const wo_token_forces *forces, const int16_t *row,
                             const int16_t *notes, int army, const army_lanes *state, lanes lost,
                             lanes roll) {
    const wo_token_rulings *rulings = &forces->scenario.rulings;
    lanes fallen = forces->hp_count ? count_fallen(forces, row, army) : (lanes){0};
    lanes just_fallen = {0};
    if (forces->anyone_attacks && (rulings->morale_by_round || rulings->morale_for_leaders)) {
        just_fallen = fallen - get(notes, WO_NOTE_FALLEN + army);
    }
    lanes must = (rulings->morale_for_leaders ? lost | just_fallen : lost) > 0;
    if (rulings->morale_by_round) {
        roll -= lost + WO_FALLEN_PENALTY * just_fallen;
    } else {
        roll -=
            state->starting_tokens - state->tokens + WO_FALLEN_PENALTY * (fallen - state->excused);
    }
    return must & -((roll < 0) + (roll <= -WO_ROUT_MARGIN));
}

/* The `both_break` ruling, for the lanes in `checked`. */
WO_INLINE void let_the_better_hold(army_lanes armies[WO_ARMIES], lanes checked) {
    lanes both_broke = checked & (armies[0].ending != WO_HELD) & (armies[1].ending != WO_HELD);
    lanes first_ahead = (armies[1].ending - armies[0].ending) * WO_TOKEN_COUNTS + armies[0].tokens -
                        armies[1].tokens;
    armies[0].ending &= ~(both_broke & (first_ahead > 0));
    armies[1].ending &= ~(both_broke & (first_ahead < 0));
}

/* Notes where each battle is to be counted in the curves: its pair of tokens, and WO_TOKEN_PAIRS
 * more if it is over. */
WO_INLINE void armies_fight(const wo_token_forces *forces, const round_terms *terms, int16_t *row,
                            int16_t *notes, lanes present) {
    army_lanes armies[WO_ARMIES] = {get_army(row, 0), get_army(row, 1)};
    command commands[WO_ARMIES] = {find_command(forces, row, 0), find_command(forces, row, 1)};
    lanes parting = (armies[0].ending | armies[1].ending) != WO_HELD;
    lanes clashes = present & ~(commands[0].leaderless | commands[1].leaderless);

    lane_dice dice = get_dice(row);
    lane_throw thrown = lanes_throw(&dice, clashes, cup_for(WO_TWO_D20), cup_for(WO_TWO_D20));
    set_dice(row, &dice);

    lanes lost[WO_ARMIES];
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        lanes foe_tokens = armies[wo_foe(army)].tokens;
        lanes roll = lanes_roll(&thrown.cups[army], 20) + terms->roll_base[army] +
                     commands[army].tactics +
                     lanes_max(armies[army].tokens - foe_tokens, (lanes){0}) -
                     (terms->retreat_penalty & (armies[army].ending == WO_RETREATED));
        roll += forces->anyone_attacks ? get(notes, WO_NOTE_BONUS + army) : (lanes){0};
        lost[wo_foe(army)] = clashes & tokens_taken(roll, foe_tokens);
    }
    armies[0].tokens -= lost[0];
    armies[1].tokens -= lost[1];

    lanes checked = clashes & ~parting & (armies[0].tokens > 0) & (armies[1].tokens > 0);
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        army_lanes *state = &armies[army];
        lanes roll =
            lanes_roll(&thrown.cups[army], 20) + terms->morale_base[army] + commands[army].presence;
        lanes ending = check_morale(forces, row, notes, army, state, lost[army], roll);
        ending = lanes_max(ending, (state->tokens <= terms->retreat_at[army]) & WO_RETREATED);
        state->ending |= (checked & ending) | (commands[army].leaderless & WO_ROUTED) |
                         ((state->tokens == 0) & WO_DESTROYED);
    }
    if (forces->scenario.rulings.worse_loses) {
        let_the_better_hold(armies, checked);
    }
    set_army(row, 0, &armies[0]);
    set_army(row, 1, &armies[1]);

    lanes either = armies[0].ending | armies[1].ending;
    lanes over = parting | (either >= WO_ROUTED) | (terms->is_last & (either == WO_HELD));
    set(notes, WO_NOTE_INDEX,
        (over & WO_TOKEN_PAIRS) + armies[0].tokens * WO_TOKEN_COUNTS + armies[1].tokens);
}

/* wo_roll_to_recover */
WO_INLINE lanes roll_to_recover(lanes own, lanes foe) {
    lanes needed =
        lanes_select(own == WO_ROUTED, lanes_of(WO_ROUTED_RECOVERS), lanes_of(WO_USUALLY_RECOVERS));
    return lanes_select((own == WO_HELD) & (foe != WO_HELD), lanes_of(WO_WINNER_RECOVERS), needed);
}

/* Notes each battle's WO_END_INDEX. */
WO_INLINE void roll_aftermath(const int16_t *row, int16_t *notes, lanes present) {
    army_lanes armies[WO_ARMIES] = {get_army(row, 0), get_army(row, 1)};
    lanes left[WO_ARMIES];
    lanes needed[WO_ARMIES];
    lanes unrecovered[WO_ARMIES] = {{0}, {0}};
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        left[army] = present & (armies[army].starting_tokens - armies[army].tokens);
        needed[army] = roll_to_recover(armies[army].ending, armies[wo_foe(army)].ending);
    }
    lane_dice dice = get_dice(row);
    for (lanes rolling; lanes_any(rolling = (left[0] > 0) | (left[1] > 0));) {
        lane_throw thrown = lanes_throw(&dice, rolling, cup_for(WO_THREE_D6), cup_for(WO_THREE_D6));
#pragma GCC unroll 6
        for (int i = 0; i < WO_ARMIES * WO_D6_IN_A_CUP; i++) {
            int army = i % WO_ARMIES;
            unrecovered[army] -=
                (lanes_roll(&thrown.cups[army], 6) < needed[army]) & (left[army] > 0);
            left[army] -= 1;
        }
    }
    set(notes, WO_NOTE_INDEX,
        WO_END_INDEX(armies[0].ending, armies[1].ending, unrecovered[0], unrecovered[1]));
}

#endif
