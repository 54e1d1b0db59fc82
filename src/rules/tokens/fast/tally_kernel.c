/* The vector kernel (kernel.h): adding battles to the counters of rules/tokens/tally.h, and telling
 * each one's outcome. */
#include "rules/tokens/fast/kernel.h"

/* ---- Curves ---- */

/* One lookup counts two numbers of tokens, in the two nibbles of a byte; WO_MOST_TOKENS is what is
 * left over. A nibble can count this many vectors, and a whole byte this many. */
enum { LOOKUPS = WO_MOST_TOKENS / 2, MOST_IN_A_NIBBLE = 15, MOST_IN_A_BYTE = 255 };

WO_INLINE void count_tokens_in_nibbles(const int16_t *column, int rows, pair *counts) {
    static const uint8_t ONES[LOOKUPS][16] = {
        {1, 16}, {[2] = 1, 16}, {[4] = 1, 16}, {[6] = 1, 16}, {[8] = 1, 16}};
    pair in_nibbles[LOOKUPS] = {0};
    for (ptrdiff_t at = 0; at < rows; at += WO_LANES) {
        pair tokens = (pair)lanes_load(column + at);
#pragma GCC unroll 5
        for (int i = 0; i < LOOKUPS; i++) {
            in_nibbles[i] += bytes_lookup(bytes_table(ONES[i]), tokens);
        }
    }
#pragma GCC unroll 5
    for (int i = 0; i < LOOKUPS; i++) {
        counts[2 * i] += in_nibbles[i] & 15;
        counts[2 * i + 1] += (pair)((lanes)in_nibbles[i] >> 4) & 15;
    }
}

WO_PASS void flush_curve(waiting_curve *waiting) {
#pragma GCC unroll 10
    for (int tokens = 0; tokens < WO_MOST_TOKENS; tokens++) {
        words both =
            join_halves(part_of(waiting->counts[tokens], 0), part_of(waiting->counts[tokens], 1));
        uint32_t sums = wide_sum(both.part[0] + both.part[1]);
        for (int army = 0; army < WO_ARMIES; army++, sums >>= 16) {
            waiting->curve[army * WO_TOKEN_COUNTS + tokens] += sums & 0xFFFF;
            waiting->curve[army * WO_TOKEN_COUNTS + WO_MOST_TOKENS] -= sums & 0xFFFF;
        }
    }
}

void flush_curves(waiting_curve *waiting) {
    for (int i = 0; i < WAITING_CURVES; i++) {
        if (waiting[i].curve) {
            flush_curve(&waiting[i]);
        }
    }
}

/* Makes room to count so many more vectors for this curve. */
WO_INLINE void make_room(waiting_curve *waiting, uint64_t *curve, int vectors) {
    if (waiting->curve != curve || waiting->vectors + vectors > MOST_IN_A_BYTE) {
        if (waiting->curve) {
            flush_curve(waiting);
        }
        for (int tokens = 0; tokens < WO_MOST_TOKENS; tokens++) {
            waiting->counts[tokens] = (pair){0};
        }
        waiting->vectors = 0;
        waiting->curve = curve;
    }
    waiting->vectors += vectors;
}

/* wo_count_round, for a column of both armies' tokens. All its rows but `counted` have every bit
 * set, and so will the vector after its last. A few rows are not worth displacing another curve. */
WO_PASS void count_tokens(int16_t *column, int rows, int counted, uint64_t *curve,
                          waiting_curve *waiting) {
    enum { FEW = 32, AT_ONCE = MOST_IN_A_NIBBLE * WO_LANES };
    if (rows <= FEW && waiting->curve != curve) {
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
        int some = WO_MIN(rows - row, AT_ONCE);
        make_room(waiting, curve, (some + WO_LANES - 1) / WO_LANES);
        count_tokens_in_nibbles(column + row, some, waiting->counts);
    }
}

WO_INLINE void count_curve(const battles *b, const wo_batch *batch, waiting_curve *waiting,
                           int round, bool over, int16_t *column, int rows, int counted) {
    uint64_t *curve =
        batch->counts + wo_curves_start(b->scenario) + wo_curve_index(b->setup, round, over, 0);
    if (counted > 0) {
        count_tokens(column, rows, counted, curve, &waiting[(2 * round + over) % WAITING_CURVES]);
    }
}

/* A retreat is not over until the round after, which is its parting roll. */
void count_round(const battles *b, round_result result, const wo_batch *batch,
                 waiting_curve *waiting) {
    int over = result.ended - result.parted;
    wo_count_length(b->round, (uint64_t)over, batch->counts);
    wo_count_length(b->round + 1, (uint64_t)result.parted, batch->counts);
    if (batch->odds_only) {
        return;
    }
    count_curve(b, batch, waiting, b->round, false, column_of(b->field.fighting, WO_ARMY_STATES),
                b->rows + result.ended, b->rows + result.parted);
    count_curve(b, batch, waiting, b->round, true, column_of(b->field.notes, WO_NOTE_LAST_TOKENS),
                result.ended, over);
    count_curve(b, batch, waiting, b->round + 1, true,
                column_of(b->field.notes, WO_NOTE_PARTING_TOKENS), result.ended, result.parted);
}

/* ---- Endings ---- */

/* The first army's number times `base`, plus the second's. The product's high byte has that sum. */
WO_INLINE lanes as_digits(pair both, int base) {
    return (lanes)((unsigned_lanes)lanes_multiply_low((lanes)both, lanes_of(base << 8 | 1)) >> 8);
}

/* wo_end_index */
WO_PASS void note_ends(battles *b, int rows, uint64_t *counts) {
    int16_t *indexes = column_of(b->field.notes, WO_NOTE_ENDS);
    count_ends(&b->ends, b->ends.end - b->ends.next);
    b->ends = (uncounted_ends){indexes, indexes + rows, counts};
    for (ptrdiff_t at = 0; at < rows; at += WO_LANES) {
        pair states = get_pair(b->field.finished + at, WO_ARMY_STATES);
        lanes endings =
            lanes_multiply_low(as_digits(endings_in(states), WO_ENDINGS), lanes_of(WO_TOKEN_PAIRS));
        lanes_store(indexes + at, endings + as_digits(tokens_in(states), WO_TOKEN_COUNTS));
    }
}

/* ---- Characters ---- */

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

/* wo_count_characters, for one. Damage takes all 16 bits, so it is summed in wide lanes. The lanes
 * past the last row have him unhurt. */
WO_PASS void count_character(const battles *b, int rows, int slot, uint64_t *counts) {
    int full_hp = b->scenario->full_resources[slot];
    int withdraw_at = withdraw_at_of(b->scenario, slot);
    lanes highest_dead = lanes_of(WO_MIN(wo_dead_at(b->scenario), 0));
    lanes standing = {0};
    lanes living = {0};
    lanes active = {0};
    wide_lanes words_of_damage = {0};
    wide_lanes high_damage = {0};
    int padded = (rows + WO_LANES - 1) / WO_LANES * WO_LANES;
    for (const int16_t *row = column_of(b->field.finished, WO_RESOURCE_COLUMNS + slot),
                       *end = row + rows;
         row < end; row += WO_LANES) {
        lanes hp = lanes_load(row);
        standing -= hp > 0;
        living -= hp > highest_dead;
        active -= hp > (int16_t)withdraw_at;
        words_of_damage += (wide_lanes)((int16_t)full_hp - hp);
        high_damage += (wide_lanes)((int16_t)full_hp - hp) >> 16;
    }
    uint32_t fell = (uint32_t)padded - lanes_sum((unsigned_lanes)standing);
    uint32_t inactive =
        (uint32_t)(full_hp > withdraw_at ? padded : rows) - lanes_sum((unsigned_lanes)active);
    counts[WO_FELL] += fell;
    counts[WO_DIED] += (uint32_t)padded - lanes_sum((unsigned_lanes)living);
    counts[WO_WITHDREW] += inactive - fell;
    wo_sum_add(&counts[WO_DAMAGE], wide_sum(words_of_damage - (high_damage << 16) + high_damage));
}

/* If any of an army's characters fell or died, the one with the least hp did. */
static void count_worst_fates(const battles *b, int rows, int army, uint64_t *fate_counts) {
    hp_slots slots = b->slots[army];
    fates sums = {0};
    for (ptrdiff_t at = 0; at < rows; at += WO_LANES) {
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
void count_finished(battles *b, int rows, uint64_t *counts) {
    uint64_t *fate_counts = counts + WO_FATES_START;
    note_ends(b, rows, counts);
    for (int slot = 0; slot < b->scenario->hp_count; slot++) {
        set_resource(b->field.finished + rows, slot, lanes_of(b->scenario->full_resources[slot]));
        count_character(b, rows, slot, fate_counts + wo_character_counters(slot));
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (b->scenario->hp_slots[army]) {
            count_worst_fates(b, rows, army, fate_counts);
        }
    }
}

/* ---- Outcomes, for comparisons that pair battles ---- */

enum { FATES_IN_A_LANE = 16 };

/* wo_mark_fates, for the slots from `first`. */
WO_PASS void note_fates(const battles *b, int rows, int first) {
    int end = WO_MIN(first + FATES_IN_A_LANE, b->scenario->hp_count);
    for (ptrdiff_t at = 0; at < rows; at += WO_LANES) {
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

/* wo_token_outcome, but for the characters. */
WO_PASS void write_outcomes(const battles *b, const uint32_t token_loss[WO_ARMIES], int rows,
                            wo_outcome *restrict outcomes) {
    wo_outcome by_endings[WO_OVERRUN][WO_OVERRUN] = {0};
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
        unsigned states = (uint16_t)cell_of(b->field.finished + row, WO_ARMY_STATES);
        *outcome = by_endings[states >> ENDING_SHIFT & ENDING_BITS][states >> (8 + ENDING_SHIFT)];
        outcome->rounds = (uint16_t)cell_of(notes, WO_NOTE_LAST_ROUND);
        outcome->loss[0] = token_loss[0] * (states & TOKEN_BITS);
        outcome->loss[1] = token_loss[1] * (states >> 8 & TOKEN_BITS);
    }
}

WO_PASS void add_fates(const battles *b, int rows, int first, wo_outcome *outcomes) {
    for (int row = 0; row < rows; row++) {
        wo_outcome *outcome = &outcomes[cell_of(b->field.finished + row, WO_ORIGIN)];
        outcome->fell |= (uint64_t)(uint16_t)cell_of(b->field.notes + row, WO_NOTE_FELL) << first;
        outcome->died |= (uint64_t)(uint16_t)cell_of(b->field.notes + row, WO_NOTE_DIED) << first;
        outcome->withdrew |= (uint64_t)(uint16_t)cell_of(b->field.notes + row, WO_NOTE_WITHDREW)
                             << first;
    }
}

void tell_outcomes(const battles *b, const wo_token_battle *start, int rows, wo_outcome *outcomes) {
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
