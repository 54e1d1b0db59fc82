/* Adding battles to the counters of tokens/tally.h, and telling each one's outcome. */
#ifndef WO_TOKENS_KERNEL_COUNTING_H
#define WO_TOKENS_KERNEL_COUNTING_H

#include "tokens/kernel/armies.h"
#include "tokens/strength.h"

/* ---- Curves ---- */

typedef int8_t byte_lanes __attribute__((vector_size(2 * WO_LANES)));

enum { MOST_IN_A_BYTE = 255 };

/* Each lane counts the first army in its low byte and the second in its high one. */
static void count_tokens_in_bytes(const int16_t *first_row, int rows, uint64_t *curve) {
    byte_lanes counts[WO_TOKEN_COUNTS] = {0};
    for (int at = 0; at < rows; at += WO_LANES) {
        lanes pair = get_army(first_row + at, 0).tokens | get_army(first_row + at, 1).tokens << 8;
        pair |= ~lanes_first(rows - at);
#pragma GCC unroll 11
        for (int tokens = 0; tokens < WO_TOKEN_COUNTS; tokens++) {
            counts[tokens] -= (byte_lanes)pair == (int8_t)tokens;
        }
    }
#pragma GCC unroll 11
    for (int tokens = 0; tokens < WO_TOKEN_COUNTS; tokens++) {
        words pairs =
            join_halves((lanes)counts[tokens] & 255, (lanes)((unsigned_lanes)counts[tokens] >> 8));
        uint32_t sums = wide_sum(pairs.part[0] + pairs.part[1]);
        curve[tokens] += sums & 0xFFFF;
        curve[WO_TOKEN_COUNTS + tokens] += sums >> 16;
    }
}

/* wo_count_round */
static void count_tokens(const int16_t *first_row, int rows, uint64_t *curve) {
    enum { FEW = 32, AT_ONCE = MOST_IN_A_BYTE * WO_LANES };
    int row = 0;
    for (; rows - row > FEW; row += AT_ONCE) {
        count_tokens_in_bytes(first_row + row, WO_MIN(rows - row, AT_ONCE), curve);
    }
    for (; row < rows; row++) {
        const int16_t *armies = first_row + WO_ARMY_COLUMNS * WO_FIELD_STRIDE + row;
        curve[armies[0] & 15]++;
        curve[WO_TOKEN_COUNTS + (armies[WO_FIELD_STRIDE] & 15)]++;
    }
}

/* ---- Finished battles ---- */

static void count_ends(const battles *b, int rows, uint64_t *counts) {
    for (int at = 0; at < rows; at += WO_LANES) {
        const int16_t *row = b->field.finished + at;
        int16_t *notes = b->field.notes + at;
        set(notes, WO_NOTE_END_INDEX,
            WO_END_INDEX(get_army(row, 0).ending, get_army(row, 1).ending,
                         get(notes, WO_NOTE_UNRECOVERED), get(notes, WO_NOTE_UNRECOVERED + 1)));
    }
    const int16_t *indexes = b->field.notes + WO_NOTE_END_INDEX * WO_FIELD_STRIDE;
#pragma GCC unroll 8
    for (int row = 0; row < rows; row++) {
        counts[(uint16_t)indexes[row]]++;
    }
}

/* wo_has_fallen, wo_is_dead and wo_is_active, as masks. */
typedef struct {
    lanes fell, died, withdrew;
} fates;

WO_INLINE fates fates_at(const wo_token_forces *forces, lanes hp, int withdraw_at) {
    lanes fell = hp <= 0;
    return (fates){fell, fell & (hp <= (int16_t)wo_dead_at(forces)),
                   ~fell & (hp <= (int16_t)withdraw_at)};
}

WO_INLINE int withdraw_at_of(const wo_token_forces *forces, int place) {
    return forces->scenario.cast.characters[forces->hp_owners[place]].withdraw_at;
}

/* wo_count_characters, for one. Damage takes all 16 bits, so it is summed in wide lanes. */
static void count_character(const battles *b, int rows, int place, uint64_t *counts) {
    fates sums = {0};
    wide_lanes damage = {0};
    for (int at = 0; at < rows; at += WO_LANES) {
        lanes hp = get_stock(b->field.finished + at, place);
        lanes present = lanes_first(rows - at);
        fates fate = fates_at(b->forces, hp, withdraw_at_of(b->forces, place));
        sums.fell -= present & fate.fell;
        sums.died -= present & fate.died;
        sums.withdrew -= present & fate.withdrew;
        wide_lanes lost = (wide_lanes)(present & (b->forces->full_stocks[place] - hp));
        damage += (lost & 0xFFFF) + (lost >> 16);
    }
    counts[WO_FELL] += lanes_sum((unsigned_lanes)sums.fell);
    counts[WO_DIED] += lanes_sum((unsigned_lanes)sums.died);
    counts[WO_WITHDREW] += lanes_sum((unsigned_lanes)sums.withdrew);
    wo_sum_add(&counts[WO_DAMAGE], wide_sum(damage));
}

/* If any of an army's characters fell or died, the one with the least hp did. */
static void count_worst_fates(const battles *b, int rows, int army, uint64_t *cast) {
    hp_places places = hp_places_of(b->forces, army);
    fates sums = {0};
    for (int at = 0; at < rows; at += WO_LANES) {
        lanes least = lanes_of(1);
        for (int place = places.first; place < places.end; place++) {
            least = lanes_min(least, get_stock(b->field.finished + at, place));
        }
        fates worst = fates_at(b->forces, least, 0);
        sums.fell -= lanes_first(rows - at) & worst.fell;
        sums.died -= lanes_first(rows - at) & worst.died;
    }
    cast[WO_ANY_FELL + army] += lanes_sum((unsigned_lanes)sums.fell);
    cast[WO_ANY_DIED + army] += lanes_sum((unsigned_lanes)sums.died);
}

static void count_finished(const battles *b, int rows, uint64_t *counts) {
    count_ends(b, rows, counts);
    for (int army = 0; army < WO_ARMIES; army++) {
        if (b->forces->hp_places[army]) {
            count_worst_fates(b, rows, army, counts + WO_CAST_START);
        }
    }
    for (int place = 0; place < b->forces->hp_count; place++) {
        count_character(b, rows, place, counts + WO_CAST_START + wo_character_counters(place));
    }
}

/* ---- Outcomes ---- */

/* wo_mark_fates, for the sixteen places from `first`, which is a multiple of that. */
static void tell_fates(const battles *b, int rows, int first, wo_outcome *outcomes) {
    int end = WO_MIN(first + 16, b->forces->hp_count);
    for (int at = 0; at < rows; at += WO_LANES) {
        const int16_t *row = b->field.finished + at;
        fates bits = {0};
        for (int place = end - 1; place >= first; place--) {
            fates fate =
                fates_at(b->forces, get_stock(row, place), withdraw_at_of(b->forces, place));
            bits = (fates){2 * bits.fell - fate.fell, 2 * bits.died - fate.died,
                           2 * bits.withdrew - fate.withdrew};
        }
        for (int lane = 0; lane < WO_MIN(rows - at, WO_LANES); lane++) {
            wo_outcome *outcome = &outcomes[row[WO_ORIGIN * WO_FIELD_STRIDE + lane]];
            outcome->fell |= (uint64_t)(uint16_t)bits.fell[lane] << first;
            outcome->died |= (uint64_t)(uint16_t)bits.died[lane] << first;
            outcome->withdrew |= (uint64_t)(uint16_t)bits.withdrew[lane] << first;
        }
    }
}

/* wo_token_outcome. count_ends has noted each battle's index. */
static void tell_outcomes(const battles *b, const wo_token_opening *opening, int rows,
                          wo_outcome *outcomes) {
    wo_outcome by_endings[WO_ENDINGS * WO_ENDINGS] = {0};
    for (int i = 0; i < WO_ENDINGS * WO_ENDINGS; i++) {
        by_endings[i].endings[0] = (uint8_t)(i / WO_ENDINGS);
        by_endings[i].endings[1] = (uint8_t)(i % WO_ENDINGS);
        by_endings[i].result = (uint8_t)wo_token_result(i / WO_ENDINGS, i % WO_ENDINGS);
    }
    uint32_t token_loss[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        token_loss[army] =
            wo_loss_of(1, wo_casualty_shares(&b->forces->scenario.rulings,
                                             opening->start.armies[army].starting_tokens));
    }
    const int16_t *origins = b->field.finished + WO_ORIGIN * WO_FIELD_STRIDE;
    const uint16_t *notes = (const uint16_t *)b->field.notes;
    for (int row = 0; row < rows; row++, notes++) {
        wo_outcome *outcome = &outcomes[origins[row]];
        *outcome = by_endings[notes[WO_NOTE_END_INDEX * WO_FIELD_STRIDE] / WO_TOKEN_PAIRS];
        outcome->rounds = notes[WO_NOTE_LAST_ROUND * WO_FIELD_STRIDE];
        outcome->loss[0] = token_loss[0] * notes[WO_NOTE_UNRECOVERED * WO_FIELD_STRIDE];
        outcome->loss[1] = token_loss[1] * notes[(WO_NOTE_UNRECOVERED + 1) * WO_FIELD_STRIDE];
    }
    for (int first = 0; first < b->forces->hp_count; first += 16) {
        tell_fates(b, rows, first, outcomes);
    }
}

#endif
