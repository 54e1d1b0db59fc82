/* Adding battles to the counters of rules/tokens/tally.h. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_COUNTING_H
#define WO_RULES_TOKENS_FAST_KERNEL_COUNTING_H

#include "rules/tokens/fast/kernel/command.h"

/* ---- Curves ---- */

/* One lookup counts two numbers of tokens, in the two halves of a byte; WO_MOST_TOKENS is what is
 * left over. A half can count this many vectors, and a whole byte this many. */
enum { LOOKUPS = WO_MOST_TOKENS / 2, MOST_IN_A_HALF = 15, MOST_IN_A_BYTE = 255 };

WO_INLINE void count_tokens_in_halves(const int16_t *column, int rows, pair *counts) {
    static const uint8_t ONES[LOOKUPS][16] = {
        {1, 16}, {[2] = 1, 16}, {[4] = 1, 16}, {[6] = 1, 16}, {[8] = 1, 16}};
    pair in_halves[LOOKUPS] = {0};
    for (int at = 0; at < rows; at += WO_LANES) {
        pair tokens = (pair)lanes_load(column + at);
#pragma GCC unroll 5
        for (int i = 0; i < LOOKUPS; i++) {
            in_halves[i] += bytes_lookup(bytes_table(ONES[i]), tokens);
        }
    }
#pragma GCC unroll 5
    for (int i = 0; i < LOOKUPS; i++) {
        counts[2 * i] += in_halves[i] & 15;
        counts[2 * i + 1] += (pair)((lanes)in_halves[i] >> 4) & 15;
    }
}

WO_PASS void count_tokens_in_bytes(const int16_t *column, int rows, uint64_t *curve) {
    enum { AT_ONCE = MOST_IN_A_HALF * WO_LANES };
    pair counts[WO_MOST_TOKENS] = {0};
    for (int row = 0; row < rows; row += AT_ONCE) {
        count_tokens_in_halves(column + row, WO_MIN(rows - row, AT_ONCE), counts);
    }
#pragma GCC unroll 10
    for (int tokens = 0; tokens < WO_MOST_TOKENS; tokens++) {
        words both = join_halves(part_of(counts[tokens], 0), part_of(counts[tokens], 1));
        uint32_t sums = wide_sum(both.part[0] + both.part[1]);
        for (int army = 0; army < WO_ARMIES; army++, sums >>= 16) {
            curve[army * WO_TOKEN_COUNTS + tokens] += sums & 0xFFFF;
            curve[army * WO_TOKEN_COUNTS + WO_MOST_TOKENS] -= sums & 0xFFFF;
        }
    }
}

/* wo_count_round, for a column of both armies' tokens. All its rows but `counted` have every bit
 * set, and so will the vector after its last. */
static void count_tokens(int16_t *column, int rows, int counted, uint64_t *curve) {
    enum { FEW = 16, AT_ONCE = MOST_IN_A_BYTE * WO_LANES };
    if (rows <= FEW) {
        for (int row = 0; row < rows; row++) {
            int tokens = WO_MAX(column[row], 0);
            curve[tokens & 255] += column[row] >= 0;
            curve[WO_TOKEN_COUNTS + (tokens >> 8)] += column[row] >= 0;
        }
        return;
    }
    lanes_store(column + rows, lanes_of(-1));
    curve[WO_MOST_TOKENS] += (uint64_t)counted;
    curve[WO_TOKEN_COUNTS + WO_MOST_TOKENS] += (uint64_t)counted;
    for (int row = 0; row < rows; row += AT_ONCE) {
        count_tokens_in_bytes(column + row, WO_MIN(rows - row, AT_ONCE), curve);
    }
}

/* ---- Finished battles ---- */

WO_PASS void count_ends(const battles *b, int rows, uint64_t *counts) {
    for (int at = 0; at < rows; at += WO_LANES) {
        pair endings = get_endings(b->field.finished + at);
        pair unrecovered = get_pair(b->field.notes + at, WO_NOTE_UNRECOVERED);
        set(b->field.notes + at, WO_NOTE_END_INDEX,
            WO_END_INDEX(part_of(endings, 0), part_of(endings, 1), part_of(unrecovered, 0),
                         part_of(unrecovered, 1)));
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

WO_INLINE fates fates_at(const wo_token_scenario *scenario, lanes hp, int withdraw_at) {
    lanes fell = hp <= 0;
    return (fates){fell, hp <= (int16_t)WO_MIN(wo_dead_at(scenario), 0),
                   fell ^ (hp <= (int16_t)withdraw_at)};
}

WO_INLINE int withdraw_at_of(const wo_token_scenario *scenario, int slot) {
    return scenario->characters.all[scenario->hp_owners[slot]].withdraw_at;
}

/* wo_count_characters, for one. Damage takes all 16 bits, so it is summed in wide lanes. */
WO_PASS void count_character(const battles *b, int rows, int slot, uint64_t *counts) {
    lanes full_hp = lanes_of(b->scenario->full_resources[slot]);
    int withdraw_at = withdraw_at_of(b->scenario, slot);
    fates sums = {0};
    wide_lanes damage = {0};
    for (int at = 0; at < rows; at += WO_LANES) {
        lanes hp = get_resource(b->field.finished + at, slot);
        fates fate = fates_at(b->scenario, hp, withdraw_at);
        sums.fell -= fate.fell;
        sums.died -= fate.died;
        sums.withdrew -= fate.withdrew & lanes_first(rows - at);
        wide_lanes lost = (wide_lanes)(full_hp - hp);
        damage += (lost & 0xFFFF) + (lost >> 16);
    }
    counts[WO_FELL] += lanes_sum((unsigned_lanes)sums.fell);
    counts[WO_DIED] += lanes_sum((unsigned_lanes)sums.died);
    counts[WO_WITHDREW] += lanes_sum((unsigned_lanes)sums.withdrew);
    wo_sum_add(&counts[WO_DAMAGE], wide_sum(damage));
}

/* If any of an army's characters fell or died, the one with the least hp did. */
static void count_worst_fates(const battles *b, int rows, int army, uint64_t *fate_counts) {
    hp_slots slots = b->leaders[army].slots;
    fates sums = {0};
    for (int at = 0; at < rows; at += WO_LANES) {
        lanes least = lanes_of(1);
        for (int slot = slots.first; slot < slots.end; slot++) {
            least = lanes_min(least, get_resource(b->field.finished + at, slot));
        }
        fates worst = fates_at(b->scenario, least, 0);
        sums.fell -= worst.fell;
        sums.died -= worst.died;
    }
    fate_counts[WO_ANY_FELL + army] += lanes_sum((unsigned_lanes)sums.fell);
    fate_counts[WO_ANY_DIED + army] += lanes_sum((unsigned_lanes)sums.died);
}

/* The lanes past the last row get characters who are unhurt. */
static void count_finished(const battles *b, int rows, uint64_t *counts) {
    for (int slot = 0; slot < b->scenario->hp_count; slot++) {
        set_resource(b->field.finished + rows, slot, lanes_of(b->scenario->full_resources[slot]));
    }
    count_ends(b, rows, counts);
    for (int army = 0; army < WO_ARMIES; army++) {
        if (b->scenario->hp_slots[army]) {
            count_worst_fates(b, rows, army, counts + WO_FATES_START);
        }
    }
    for (int slot = 0; slot < b->scenario->hp_count; slot++) {
        count_character(b, rows, slot, counts + WO_FATES_START + wo_character_counters(slot));
    }
}

#endif
