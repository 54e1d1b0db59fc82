/* The parting roll and the aftermath, for both armies at once. Dice count from 0 here. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_ENDINGS_H
#define WO_RULES_TOKENS_FAST_KERNEL_ENDINGS_H

#include "rules/tokens/fast/kernel/armies.h"

/* ---- Step 7: the parting roll ---- */

/* The modifiers to the parting roll for armies that hold, and what a retreat adds to them. */
typedef struct {
    pair holding, retreat;
} parting_modifiers;

WO_INLINE parting_modifiers parting_modifiers_of(const lanes ground[WO_ARMIES], lanes penalty,
                                                 leadership first, leadership second) {
    lanes rolls[] = {ground[0] + first.roll, ground[1] + second.roll};
    pair holding = fit_modifiers(rolls[0], rolls[1]);
    return (parting_modifiers){holding,
                               fit_modifiers(rolls[0] - penalty, rolls[1] - penalty) - holding};
}

/* Makes the roll in the lanes of `present` where an army has retreated and neither has done worse,
 * and returns those. Notes the tokens for the curves, with all bits set where they do not count. */
WO_INLINE lanes make_parting_roll(int16_t *row, int16_t *notes, lanes halves[WO_ARMIES],
                                  lanes present, parting_modifiers added) {
    pair endings = get_endings(row);
    lanes parts = present & ((lanes)(endings | foes_of(endings)) == (lanes)bytes_of(WO_RETREATED));
    pair roll = draw_for_both(halves, 20) + added.holding + (added.retreat & -endings);
    pair before = get_tokens(row);
    pair after = before - (tokens_lost(before, roll) & (pair)parts);
    set_armies(row, after, endings | destroyed_if_none(after));
    set(notes, WO_NOTE_TOKENS_AT_END, (lanes)before | parts);
    set(notes, WO_NOTE_TOKENS_BEFORE_PARTING, (lanes)before | ~parts);
    set(notes, WO_NOTE_TOKENS_AFTER_PARTING, (lanes)after | ~parts);
    return parts;
}

/* For the `ended` battles that have just moved to `finished`. Notes each one's closing throw and
 * last round, and returns how many had a parting roll. */
WO_PASS int make_parting_rolls(const battles *b, int ended) {
    int16_t *first_row = b->field.finished + b->rows;
    int16_t *last_rounds = column_of(b->field.notes + b->rows, WO_NOTE_LAST_ROUND);
    int16_t *halves = column_of(b->field.notes + b->rows, WO_NOTE_CLOSING_HALVES);
    throw_halves(
        (throwing){
            b->block_key, column_of(first_row, WO_OFFSETS), ended, {halves, column_of(halves, 1)}},
        wo_label_of(WO_CLOSING_THROW, 0, 0), WO_D20_AND_TWO_D6, WO_D20_AND_TWO_D6);
    lanes ground[] = {ground_modifier(b->setup, 0, b->round + 1),
                      ground_modifier(b->setup, 1, b->round + 1)};
    lanes penalty = lanes_of(b->scenario->rulings.retreat_penalty);
    parting_modifiers added =
        parting_modifiers_of(ground, penalty, b->leaders[0].last, b->leaders[1].last);
    lanes later_rows = lanes_load(last_rounds + ended);
    lanes count = {0};
    for (int at = 0; at < ended; at += WO_LANES) {
        if (b->leaders[0].count + b->leaders[1].count > 0) {
            added =
                parting_modifiers_of(ground, penalty, pass_command(&b->leaders[0], first_row + at),
                                     pass_command(&b->leaders[1], first_row + at));
        }
        lanes parts = make_parting_roll(first_row + at, b->field.notes + at,
                                        (lanes[]){get(halves + at, 0), get(halves + at, 1)},
                                        lanes_first(ended - at), added);
        lanes_store(last_rounds + at, (int16_t)b->round - parts);
        count -= parts;
    }
    lanes_store(last_rounds + ended, later_rows);
    return (int)lanes_sum((unsigned_lanes)count);
}

/* ---- Aftermath ---- */

/* How one battle's rolls to recover tokens stand. */
typedef struct {
    pair to_roll, unrecovered;
    pair best_loss; /* the highest die that does not recover a token */
} recovery;

/* Rolls a constant `count` of dice, and notes what is left. False if nothing is. */
WO_INLINE bool recover_tokens(int16_t *notes, recovery r, lanes halves[WO_ARMIES], int count) {
#pragma GCC unroll 3
    for (int die = 0; die < count; die++) {
        pair rolls = bytes_min(r.to_roll, bytes_of(1));
        r.unrecovered -= bytes_min(bytes_excess(draw_for_both(halves, 6), r.best_loss), rolls);
        r.to_roll -= rolls;
    }
    set_pair(notes, WO_NOTE_UNRECOVERED, r.unrecovered);
    set_pair(notes, WO_NOTE_TO_ROLL, r.to_roll);
    return lanes_any((lanes)r.to_roll);
}

/* wo_roll_to_recover, by an army's ending and its foe's, in two bits each. */
WO_INLINE byte_lanes best_losses(void) {
    uint8_t table[16];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        table[i] = (uint8_t)(wo_roll_to_recover((wo_ending)(i / 4), (wo_ending)(i % 4)) - 2);
    }
    return bytes_table(table);
}

/* This and the next return how many rows there are up to the last that has more dice to roll. */
WO_PASS int recover_with_closing_throw(const battles *b, int rows) {
    byte_lanes table = best_losses();
    int unfinished = 0;
    for (int at = 0; at < rows; at += WO_LANES) {
        const int16_t *row = b->field.finished + at;
        int16_t *notes = b->field.notes + at;
        pair endings = get_endings(row);
        pair lost =
            (get_pair(row, WO_STARTING_TOKENS) - get_tokens(row)) & (pair)lanes_first(rows - at);
        recovery r = {lost, lost,
                      bytes_lookup(table, (pair)((lanes)endings << 2) | foes_of(endings))};
        set_pair(notes, WO_NOTE_BEST_LOSS, r.best_loss);
        lanes halves[] = {get(notes, WO_NOTE_CLOSING_HALVES),
                          get(notes, WO_NOTE_CLOSING_HALVES + 1)};
        draw_for_both(halves, 20);
        unfinished =
            recover_tokens(notes, r, halves, WO_CLOSING_RECOVERIES) ? at + WO_LANES : unfinished;
    }
    return unfinished;
}

WO_PASS int recover_with_throw(const battles *b, int rows, wo_label label) {
    throw_halves(into_notes(b, column_of(b->field.finished, WO_OFFSETS), rows, WO_NOTE_HALVES),
                 label, WO_THREE_D6, WO_THREE_D6);
    int unfinished = 0;
    for (int at = 0; at < rows; at += WO_LANES) {
        int16_t *notes = b->field.notes + at;
        recovery r = {get_pair(notes, WO_NOTE_TO_ROLL), get_pair(notes, WO_NOTE_UNRECOVERED),
                      get_pair(notes, WO_NOTE_BEST_LOSS)};
        lanes halves[] = {get(notes, WO_NOTE_HALVES), get(notes, WO_NOTE_HALVES + 1)};
        unfinished =
            recover_tokens(notes, r, halves, WO_RECOVERIES_IN_A_HALF) ? at + WO_LANES : unfinished;
    }
    return unfinished;
}

/* The longest battles come first in `finished`, so each further throw is needed by fewer rows. */
static void roll_aftermath(const battles *b, int rows) {
    rows = recover_with_closing_throw(b, rows);
    for (wo_label label = wo_label_of(WO_RECOVERY_THROW, 0, 0); rows > 0; label += WO_NEXT_THROW) {
        rows = recover_with_throw(b, rows, label);
    }
}

#endif
