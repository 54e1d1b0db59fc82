/* Steps 3 to 7 of a round, and the aftermath. A battle that enters a round with an army in retreat
 * is making its parting roll. */
#ifndef WO_TOKENS_KERNEL_ARMIES_H
#define WO_TOKENS_KERNEL_ARMIES_H

#include "tokens/kernel/heroes.h"

/* ---- Step 3: command ---- */

/* wo_commander. Adds his tactics to the army's note for its battle roll, and returns his charisma
 * and leadership. Where there is none, the army is routed. */
WO_INLINE lanes pass_command(const wo_token_forces *forces, int16_t *row, int16_t *notes,
                             int army) {
    const wo_cast *cast = &forces->scenario.cast;
    lanes roll = get(notes, WO_NOTE_ROLL + army);
    lanes morale = {0};
    lanes leaderless = lanes_of(-1);
    for (int who = cast->first[army], hp = 0; who < cast->first[army + 1] && hp != WO_NO_STOCK;
         who++) {
        const wo_character *character = &cast->characters[who];
        if (character->can_lead) {
            hp = forces->places[who].hp;
            lanes leads = hp == WO_NO_STOCK ? leaderless : leaderless & (get_stock(row, hp) > 0);
            roll += leads & (int16_t)character->tactics;
            morale |= leads & (int16_t)(character->charisma + character->leadership);
            leaderless &= ~leads;
        }
    }
    set(notes, WO_NOTE_ROLL + army, roll);
    set(row, WO_ARMY_COLUMNS + army,
        get(row, WO_ARMY_COLUMNS + army) | (leaderless & WO_ROUTED << WO_ENDING_SHIFT));
    return morale;
}

/* Notes all that an army's characters do to its morale: the part of wo_morale_modifier that is
 * theirs, and whether one has just fallen and so calls for the roll. */
WO_INLINE void take_stock(const wo_token_forces *forces, int16_t *row, int16_t *notes, int army) {
    const wo_token_rulings *rulings = &forces->scenario.rulings;
    lanes fallen = count_fallen(forces, row, army);
    lanes just_fallen =
        counts_new_falls(rulings) ? fallen - get(notes, WO_NOTE_FALLEN + army) : (lanes){0};
    lanes counted = rulings->morale_by_round ? just_fallen : fallen - get_army(row, army).excused;
    set(notes, WO_NOTE_MORALE + army,
        pass_command(forces, row, notes, army) - WO_FALLEN_PENALTY * counted);
    set(notes, WO_NOTE_FALLEN + army, rulings->morale_for_leaders ? just_fallen : (lanes){0});
}

/* ---- Steps 4 to 7 ---- */

/* Notes the cups of the `trying` lanes, and in WO_NOTE_INDEX those that must try again, if any. */
WO_INLINE bool try_for_armies(int16_t *row, int16_t *notes, lanes trying, bool is_first) {
    lane_dice dice = get_dice(row);
    lanes again = trying;
    lane_throw thrown = lanes_try_throw(&dice, &again, cup_for(WO_TWO_D20), cup_for(WO_TWO_D20));
    set_dice(row, &dice);
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        lanes cup = thrown.cups[army];
        set(notes, WO_NOTE_CUP + army,
            is_first ? cup : lanes_select(trying, cup, get(notes, WO_NOTE_CUP + army)));
    }
    set(notes, WO_NOTE_INDEX, again);
    return lanes_any(again);
}

/* Notes each army's cup. Up to a quarter of the vectors have a lane that must throw again, too many
 * for a branch to predict, so they are put on a list and revisited. */
WO_INLINE void throw_for_armies(wo_battlefield field, int rows, bool with_mortals) {
    int list[WO_FIELD_ROWS / WO_LANES];
    int listed = 0;
    for (int at = 0; at < rows; at += WO_LANES) {
        int16_t *row = field.fighting + at;
        lanes clashes = lanes_first(rows - at);
        if (with_mortals) {
            clashes &= (get_army(row, 0).ending | get_army(row, 1).ending) < WO_ROUTED;
        }
        list[listed] = at;
        listed += try_for_armies(row, field.notes + at, clashes, true);
    }
    for (int count = listed; count > 0; count = listed) {
        listed = 0;
        for (int i = 0; i < count; i++) {
            int at = list[listed] = list[i];
            listed += try_for_armies(field.fighting + at, field.notes + at,
                                     get(field.notes + at, WO_NOTE_INDEX), false);
        }
    }
}

/* What is the same for every battle in a round, spread across the lanes once. */
typedef struct {
    lanes roll_base[WO_ARMIES];   /* measured from one token's worth under the DC */
    lanes morale_base[WO_ARMIES]; /* measured from the DC */
    lanes retreat_at[WO_ARMIES];
    lanes retreat_penalty;
    lanes is_last, earlier_losses_count; /* masks */
    bool worse_loses;
} round_terms;

/* Where nobody has hp the generals always command, so step 3 is skipped, and they count here. */
WO_INLINE round_terms terms_for(const wo_token_plan *plan, int round, bool with_mortals) {
    const wo_token_scenario *scenario = &plan->forces->scenario;
    const wo_token_rulings *rulings = &scenario->rulings;
    round_terms terms;
    terms.retreat_penalty = lanes_of(rulings->retreat_penalty);
    terms.is_last = lanes_of(-(round >= rulings->max_rounds));
    terms.earlier_losses_count = lanes_of(-!rulings->morale_by_round);
    terms.worse_loses = rulings->worse_loses;
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_stance *stance = &plan->stances[army];
        const wo_character *general = wo_character_of(plan, scenario->cast.first[army]);
        int roll =
            wo_ground_modifier(plan, army, round, NULL) - rulings->battle_dc + WO_POINTS_PER_TOKEN;
        int morale = wo_traits_modifier(stance, NULL) - rulings->morale_dc;
        terms.roll_base[army] = lanes_of(roll + (with_mortals ? 0 : general->tactics));
        terms.morale_base[army] =
            lanes_of(morale + (with_mortals ? 0 : general->charisma + general->leadership));
        terms.retreat_at[army] = lanes_of(stance->retreat_at);
    }
    return terms;
}

/* wo_battle_modifier and wo_tokens_taken, where `roll` has the die and the characters' part. */
WO_INLINE lanes tokens_taken(const round_terms *terms, const army_lanes armies[WO_ARMIES], int army,
                             lanes roll) {
    lanes foe_tokens = armies[wo_foe(army)].tokens;
    roll += terms->roll_base[army] + lanes_max(armies[army].tokens - foe_tokens, (lanes){0}) -
            (terms->retreat_penalty & -armies[army].ending);
    lanes fifths = lanes_of(65536 / WO_POINTS_PER_TOKEN + 1); /* exact up to 16,383 */
    return lanes_min(lanes_multiply_high(lanes_max(roll, (lanes){0}), fifths), foe_tokens);
}

/* wo_morale_modifier, wo_morale_result and step 6, before the tokens `lost` are taken. */
WO_INLINE lanes ending_by_morale(const round_terms *terms, const army_lanes *state, int army,
                                 lanes lost, lanes must_roll, lanes roll) {
    roll += terms->morale_base[army] -
            (terms->earlier_losses_count & (state->starting_tokens - state->tokens)) - lost;
    lanes failed = -((roll >> 15) + ((roll + (WO_ROUT_MARGIN - 1)) >> 15));
    lanes ordered = (state->tokens - lost <= terms->retreat_at[army]) & WO_RETREATED;
    return lanes_max(must_roll & failed, ordered);
}

/* The `both_break` ruling, for the lanes in `ruled`. */
WO_INLINE void let_the_better_hold(army_lanes armies[WO_ARMIES], lanes ruled) {
    lanes both_broke = ruled & (lanes_min(armies[0].ending, armies[1].ending) > WO_HELD);
    lanes first_ahead =
        (armies[1].ending - armies[0].ending) * 16 + armies[0].tokens - armies[1].tokens;
    armies[0].ending &= ~(both_broke & (first_ahead > 0));
    armies[1].ending &= ~(both_broke & (first_ahead < 0));
}

/* How a battle stands after a round, as one small number. */
#define WO_STANDING(over, first_tokens, second_tokens)                                             \
    ((over) << 8 | (first_tokens) << 4 | (second_tokens))

/* Notes each battle's WO_STANDING. */
WO_INLINE void armies_fight(const round_terms *terms, int16_t *row, int16_t *notes,
                            bool with_mortals) {
    army_lanes armies[WO_ARMIES] = {get_army(row, 0), get_army(row, 1)};
    lanes cups[WO_ARMIES] = {get(notes, WO_NOTE_CUP), get(notes, WO_NOTE_CUP + 1)};
    lanes before = armies[0].ending | armies[1].ending;
    lanes lost[WO_ARMIES];
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        lanes roll = lanes_roll(&cups[army], 20) +
                     (with_mortals ? get(notes, WO_NOTE_ROLL + army) : (lanes){0});
        lost[wo_foe(army)] = tokens_taken(terms, armies, army, roll) &
                             (with_mortals ? before < WO_ROUTED : lanes_of(-1));
    }
    lanes checked = (before == WO_HELD) &
                    (lanes_min(armies[0].tokens - lost[0], armies[1].tokens - lost[1]) > 0);
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        army_lanes *state = &armies[army];
        lanes roll = lanes_roll(&cups[army], 20) +
                     (with_mortals ? get(notes, WO_NOTE_MORALE + army) : (lanes){0});
        lanes must_roll =
            (lost[army] | (with_mortals ? get(notes, WO_NOTE_FALLEN + army) : (lanes){0})) > 0;
        state->ending |=
            checked & ending_by_morale(terms, state, army, lost[army], must_roll, roll);
        state->tokens -= lost[army];
        state->ending |= (state->tokens == 0) & WO_DESTROYED;
    }
    if (terms->worse_loses) {
        let_the_better_hold(armies, checked);
    }
    set_army(row, 0, &armies[0]);
    set_army(row, 1, &armies[1]);
    lanes after = armies[0].ending | armies[1].ending;
    lanes over = (before != WO_HELD) | (after >= WO_ROUTED) | (terms->is_last & (after == WO_HELD));
    set(notes, WO_NOTE_INDEX, WO_STANDING(over & 1, armies[0].tokens, armies[1].tokens));
}

/* ---- Aftermath ---- */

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
        lanes again = rolling;
        lane_throw thrown =
            lanes_try_throw(&dice, &again, cup_for(WO_THREE_D6), cup_for(WO_THREE_D6));
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            lanes now = left[army] & ~again;
#pragma GCC unroll 3
            for (int die = 0; die < WO_D6_IN_A_CUP; die++) {
                unrecovered[army] -=
                    (lanes_draw(&thrown.cups[army], lanes_of(6)) < needed[army] - 1) &
                    (now > (int16_t)die);
            }
            left[army] -= ~again & WO_D6_IN_A_CUP;
        }
    }
    set(notes, WO_NOTE_INDEX,
        WO_END_INDEX(armies[0].ending, armies[1].ending, unrecovered[0], unrecovered[1]));
}

#endif
