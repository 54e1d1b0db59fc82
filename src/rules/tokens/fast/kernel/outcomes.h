/* Telling each finished battle's wo_outcome, for comparisons that pair battles. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_OUTCOMES_H
#define WO_RULES_TOKENS_FAST_KERNEL_OUTCOMES_H

#include "rules/tokens/fast/kernel/counting.h"

enum { FATES_IN_A_LANE = 16 };

/* wo_mark_fates, for the slots from `first`. */
WO_PASS void note_fates(const battles *b, int rows, int first) {
    int end = WO_MIN(first + FATES_IN_A_LANE, b->scenario->hp_count);
    for (int at = 0; at < rows; at += WO_LANES) {
        fates bits = {0};
        for (int slot = end - 1; slot >= first; slot--) {
            fates fate = fates_at(b->scenario, get_resource(b->field.finished + at, slot),
                                  withdraw_at_of(b->scenario, slot));
            bits = (fates){2 * bits.fell - fate.fell, 2 * bits.died - fate.died,
                           2 * bits.withdrew - fate.withdrew};
        }
        set(b->field.notes + at, WO_NOTE_FELL, bits.fell);
        set(b->field.notes + at, WO_NOTE_DIED, bits.died);
        set(b->field.notes + at, WO_NOTE_WITHDREW, bits.withdrew);
    }
}

WO_INLINE uint16_t cell_of(const int16_t *row, int column) {
    return (uint16_t)row[(ptrdiff_t)column * WO_FIELD_STRIDE];
}

/* wo_token_outcome, but for the characters. */
WO_PASS void write_outcomes(const battles *b, const uint32_t token_loss[WO_ARMIES], int rows,
                            wo_outcome *restrict outcomes) {
    wo_outcome by_endings[ENDING_BITS + 1][ENDING_BITS + 1] = {0};
    for (wo_ending first = WO_HELD; first <= WO_DESTROYED; first++) {
        for (wo_ending second = WO_HELD; second <= WO_DESTROYED; second++) {
            by_endings[first][second].result = (uint8_t)wo_token_result(first, second);
            by_endings[first][second].endings[0] = (uint8_t)first;
            by_endings[first][second].endings[1] = (uint8_t)second;
        }
    }
    for (int row = 0; row < rows; row++) {
        const int16_t *notes = b->field.notes + row;
        wo_outcome *outcome = &outcomes[cell_of(b->field.finished + row, WO_ORIGIN)];
        unsigned endings = cell_of(b->field.finished + row, WO_ARMY_STATES) >> ENDING_SHIFT;
        *outcome = by_endings[endings & ENDING_BITS][endings >> 8];
        outcome->rounds = cell_of(notes, WO_NOTE_LAST_ROUND);
        outcome->loss[0] = token_loss[0] * (cell_of(notes, WO_NOTE_UNRECOVERED) & 255);
        outcome->loss[1] = token_loss[1] * (cell_of(notes, WO_NOTE_UNRECOVERED) >> 8);
    }
}

WO_PASS void add_fates(const battles *b, int rows, int first, wo_outcome *outcomes) {
    for (int row = 0; row < rows; row++) {
        wo_outcome *outcome = &outcomes[cell_of(b->field.finished + row, WO_ORIGIN)];
        outcome->fell |= (uint64_t)cell_of(b->field.notes + row, WO_NOTE_FELL) << first;
        outcome->died |= (uint64_t)cell_of(b->field.notes + row, WO_NOTE_DIED) << first;
        outcome->withdrew |= (uint64_t)cell_of(b->field.notes + row, WO_NOTE_WITHDREW) << first;
    }
}

static void tell_outcomes(const battles *b, const wo_token_battle *start, int rows,
                          wo_outcome *outcomes) {
    uint32_t token_loss[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        token_loss[army] = wo_loss_of(
            1, wo_casualty_shares(&b->scenario->rulings, start->armies[army].starting_tokens));
    }
    write_outcomes(b, token_loss, rows, outcomes);
    for (int first = 0; first < b->scenario->hp_count; first += FATES_IN_A_LANE) {
        note_fates(b, rows, first);
        add_fates(b, rows, first, outcomes);
    }
}

#endif
