/* Steps 4 to 6 of a round, for both armies at once. Dice count from 0 here. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_ARMIES_H
#define WO_RULES_TOKENS_FAST_KERNEL_ARMIES_H

#include "rules/tokens/fast/kernel/command.h"
#include "rules/tokens/fast/kernel/throws.h"

/* ---- Modifiers ---- */

/* A modifier is measured from what its roll needs, and then counted from the first of these. It
 * fits a byte once it is held between them; beyond them, nothing else could change the roll's
 * result. */
enum { LEAST_MODIFIER = -32, MOST_MODIFIER = 80 };

WO_INLINE pair fit_modifiers(lanes first, lanes second) {
    lanes most = lanes_of(MOST_MODIFIER - LEAST_MODIFIER);
    return pair_of(lanes_min(lanes_max(first, (lanes){0}), most),
                   lanes_min(lanes_max(second, (lanes){0}), most));
}

/* What the ground adds to a battle roll, measured from one token's worth under the DC. */
WO_INLINE lanes ground_modifier(const wo_token_setup *setup, int army, int round) {
    int needed = setup->scenario->rulings.battle_dc - WO_POINTS_PER_TOKEN;
    return lanes_of(1 + wo_ground_modifier(setup, army, round, NULL) - needed - LEAST_MODIFIER);
}

/* What is the same for every battle in a round, spread across the lanes once. */
typedef struct {
    lanes ground[WO_ARMIES], traits[WO_ARMIES];
    pair stays_from;  /* the fewest tokens with which an army is not ordered to retreat */
    lanes goes_on_at; /* the endings with which the battle goes on: none, in its last round */
    bool morale_by_round, morale_for_leaders, worse_loses;
} round_terms;

WO_INLINE round_terms terms_for(const wo_token_setup *setup, int round) {
    const wo_token_rulings *rulings = &setup->scenario->rulings;
    round_terms terms;
    lanes stays_from[WO_ARMIES];
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        int traits = wo_traits_modifier(wo_stance_in(setup, army, round), NULL);
        terms.ground[army] = ground_modifier(setup, army, round);
        terms.traits[army] = lanes_of(1 + traits - rulings->morale_dc - LEAST_MODIFIER);
        stays_from[army] = lanes_of(WO_MIN(wo_retreat_at(setup, army, round), WO_MOST_TOKENS) + 1);
    }
    terms.stays_from = pair_of(stays_from[0], stays_from[1]);
    terms.goes_on_at = lanes_of(round < rulings->max_rounds ? WO_HELD : -1);
    terms.morale_by_round = rulings->morale_by_round;
    terms.morale_for_leaders = rulings->morale_for_leaders;
    terms.worse_loses = rulings->worse_loses;
    return terms;
}

/* All that bears on the armies' rolls, except for their tokens. */
typedef struct {
    pair roll, morale;
    pair for_the_fallen;   /* what they take from morale */
    pair calls_for_morale; /* not 0 if it must roll even though it loses no token */
    pair routed;           /* the ending of an army that has no commander; there is then no roll */
} modifiers;

WO_INLINE modifiers modifiers_of(const round_terms *terms, leadership first, leadership second) {
    return (modifiers){
        .roll = fit_modifiers(terms->ground[0] + first.roll, terms->ground[1] + second.roll),
        .morale = fit_modifiers(terms->traits[0] + first.morale, terms->traits[1] + second.morale)};
}

WO_INLINE modifiers modifiers_with_characters(const battles *b, const round_terms *terms,
                                              const int16_t *row, const int16_t *notes) {
    leadership led[] = {pass_command(&b->leaders[0], row), pass_command(&b->leaders[1], row)};
    led[0].roll += get(notes, WO_NOTE_BONUS);
    led[1].roll += get(notes, WO_NOTE_BONUS + 1);
    modifiers added = modifiers_of(terms, led[0], led[1]);
    added.routed = pair_of(led[0].leaderless & WO_ROUTED, led[1].leaderless & WO_ROUTED);

    pair fallen = count_both_fallen(b, row);
    pair counted = fallen - (terms->morale_by_round ? get_pair(notes, WO_NOTE_FALLEN)
                                                    : get_pair(row, WO_EXCUSED));
    added.for_the_fallen = counted * WO_FALLEN_PENALTY;
    if (terms->morale_for_leaders) {
        added.calls_for_morale = fallen - get_pair(notes, WO_NOTE_FALLEN);
    }
    return added;
}

/* ---- Steps 4 to 6 ---- */

/* wo_tokens_taken from each army by its foe. The low byte cannot upset the high one's quotient. */
WO_INLINE pair tokens_lost(pair tokens, pair roll) {
    lanes fifths = lanes_of(65536 / WO_POINTS_PER_TOKEN + 1);
    roll = bytes_excess(roll + bytes_excess(tokens, foes_of(tokens)), bytes_of(-LEAST_MODIFIER));
    lanes taken = lanes_multiply_high(part_of(roll, 0), fifths) |
                  (lanes_multiply_high((lanes)roll, fifths) & -256);
    return bytes_min(foes_of((pair)taken), tokens);
}

/* Steps 5 and 6, by wo_morale_result. `calls_for_roll` is 0 for an army that makes none. */
WO_INLINE pair check_morale(const round_terms *terms, pair roll, pair penalty, pair calls_for_roll,
                            pair tokens) {
    static const uint8_t BY_SHORTFALL[16] = {WO_HELD,      WO_RETREATED,
                                             WO_RETREATED, WO_RETREATED,
                                             WO_RETREATED, [WO_ROUT_MARGIN] = WO_ROUTED};
    pair shortfall = bytes_excess(penalty + (uint8_t)-LEAST_MODIFIER, roll);
    pair result =
        bytes_lookup(bytes_table(BY_SHORTFALL), bytes_min(shortfall, bytes_of(WO_ROUT_MARGIN)));
    pair ordered = bytes_min(bytes_excess(terms->stays_from, tokens), bytes_of(WO_RETREATED));
    return ordered + bytes_excess(bytes_min(result, calls_for_roll + calls_for_roll), ordered);
}

/* The `both_break` ruling. */
WO_INLINE pair let_the_better_hold(pair endings, pair tokens) {
    pair state = (pair)((lanes)endings << ENDING_SHIFT) + (WO_MOST_TOKENS - tokens);
    pair is_better = (pair)(bytes_excess(foes_of(state), state) != 0);
    return endings & ~is_better;
}

WO_INLINE pair destroyed_if_none(pair tokens) {
    static const uint8_t BY_TOKENS[16] = {[0] = WO_DESTROYED};
    return bytes_lookup(bytes_table(BY_TOKENS), tokens);
}

/* Notes whether the battle goes on to another full round. Both armies hold when this one begins, so
 * their states are just their tokens. */
WO_INLINE void clash(const round_terms *terms, int16_t *row, int16_t *notes, modifiers added) {
    lanes halves[WO_ARMIES] = {get(notes, WO_NOTE_HALVES), get(notes, WO_NOTE_HALVES + 1)};
    pair tokens = get_pair(row, WO_ARMY_STATES);
    pair lost = tokens_lost(tokens, draw_for_both(halves, 20) + added.roll);
    lost &= (pair)((lanes)added.routed == WO_HELD);
    tokens -= lost;

    pair counted = terms->morale_by_round ? lost : get_pair(row, WO_STARTING_TOKENS) - tokens;
    pair endings =
        check_morale(terms, draw_for_both(halves, 20) + added.morale,
                     counted + added.for_the_fallen, lost | added.calls_for_morale, tokens);
    if (terms->worse_loses) {
        endings = let_the_better_hold(endings, tokens);
    }
    pair before_morale = added.routed | destroyed_if_none(tokens);
    endings =
        (pair)lanes_select((lanes)before_morale == WO_HELD, (lanes)endings, (lanes)before_morale);
    set_armies(row, tokens, endings);
    set(notes, WO_NOTE_GOES_ON, (lanes)endings == terms->goes_on_at);
}

/* Steps 3 to 6. Where nobody has hp, every battle has the same modifiers. */
WO_PASS void armies_fight(const battles *b) {
    throw_halves(for_fighting(b, WO_NOTE_HALVES), wo_label_of(WO_ARMIES_THROW, b->round, 0),
                 WO_TWO_D20, WO_TWO_D20);
    round_terms terms = terms_for(b->setup, b->round);
    int16_t *fighting = b->field.fighting;
    int16_t *notes = b->field.notes;
    if (b->scenario->hp_count == 0) {
        modifiers added = modifiers_of(&terms, b->leaders[0].last, b->leaders[1].last);
        for (int at = 0; at < b->rows; at += WO_LANES) {
            clash(&terms, fighting + at, notes + at, added);
        }
        return;
    }
    for (int at = 0; at < b->rows; at += WO_LANES) {
        clash(&terms, fighting + at, notes + at,
              modifiers_with_characters(b, &terms, fighting + at, notes + at));
    }
}

#endif
