#include "engine/paired.h"

enum { ROUNDS_AMOUNT = WO_ARMIES, FIRST_SUM = 2 * WO_MARK_WORDS * WO_MARK_BITS };
enum { FALLS, RISES, SQUARES, SUMS };

/* In the first word each kind has two bits, one for each army. A draw and a stalemate set both, so
 * that swapping the armies is swapping every pair of bits. */
static const uint64_t FIRST_ARMY_BITS = UINT64_C(0x5555555555555555);

static inline uint64_t bit_of(int kind, int army) {
    return UINT64_C(1) << (WO_ARMIES * kind + army);
}

static size_t sum_at(int amount, int which) {
    return FIRST_SUM + (size_t)(amount * SUMS + which) * WO_SUM_SIZE;
}

wo_pairing wo_pair_contests(const wo_contest *base, const wo_contest *variant) {
    wo_pairing pairing = {0};
    wo_measure same;
    for (int i = 0; i < variant->character_count; i++) {
        pairing.characters[variant->characters[i].army] |= UINT64_C(1) << i;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        pairing.armies_swapped |=
            wo_measure_in(variant, wo_army_measure(base, WO_MEASURE_WINS, army), &same) &&
            same.army != army;
    }
    for (int i = 0; i < base->character_count; i++) {
        bool found = wo_measure_in(variant, wo_character_measure(base, WO_MEASURE_FALLS, i), &same);
        pairing.character_at[i] = (int8_t)(found ? same.character : -1);
        pairing.characters_moved |= pairing.character_at[i] != i;
    }
    return pairing;
}

static inline wo_marks mark(const wo_pairing *pairing, const wo_outcome *outcome) {
    static const uint64_t RESULT_BITS[WO_RESULTS] = {
        1U << WO_ARMIES * WO_MEASURE_WINS, 2U << WO_ARMIES * WO_MEASURE_WINS,
        3U << WO_ARMIES * WO_MEASURE_DRAW, 3U << WO_ARMIES * WO_MEASURE_STALEMATE};
    uint64_t bits = RESULT_BITS[outcome->result];
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t own = pairing->characters[army];
        bits |= bit_of(WO_MEASURE_HELD + outcome->endings[army], army);
        bits |= bit_of(WO_MEASURE_ANY_FALLS, army) * ((outcome->fell & own) != 0);
        bits |= bit_of(WO_MEASURE_ANY_DIES, army) * ((outcome->died & own) != 0);
    }
    return (wo_marks){{bits, outcome->fell, outcome->died, outcome->withdrew},
                      {(int32_t)outcome->loss[0], (int32_t)outcome->loss[1], outcome->rounds}};
}

void wo_mark_outcomes(const wo_pairing *pairing, const wo_outcome *outcomes, size_t count,
                      wo_marks *marks) {
    for (size_t i = 0; i < count; i++) {
        marks[i] = mark(pairing, &outcomes[i]);
    }
}

static uint64_t move_characters(const wo_pairing *pairing, uint64_t bits) {
    uint64_t moved = 0;
    for (; bits; bits &= bits - 1) {
        int8_t at = pairing->character_at[__builtin_ctzll(bits)];
        moved |= at < 0 ? 0 : UINT64_C(1) << at;
    }
    return moved;
}

/* The base's marks, as the variant numbers its armies and characters. */
static inline wo_marks renumber(const wo_pairing *pairing, const wo_marks *base) {
    wo_marks marks = *base;
    if (pairing->armies_swapped) {
        marks.bits[0] =
            (base->bits[0] & FIRST_ARMY_BITS) << 1 | (base->bits[0] >> 1 & FIRST_ARMY_BITS);
        marks.amounts[0] = base->amounts[1];
        marks.amounts[1] = base->amounts[0];
    }
    for (int word = 1; pairing->characters_moved && word < WO_MARK_WORDS; word++) {
        marks.bits[word] = move_characters(pairing, base->bits[word]);
    }
    return marks;
}

static inline void count_bits(const wo_marks *before, const wo_marks *after, uint64_t *pairs) {
    for (size_t word = 0; word < WO_MARK_WORDS; word++) {
        for (uint64_t moved = before->bits[word] ^ after->bits[word]; moved; moved &= moved - 1) {
            size_t bit = (size_t)__builtin_ctzll(moved);
            pairs[2 * (word * WO_MARK_BITS + bit) + (after->bits[word] >> bit & 1)]++;
        }
    }
}

void wo_count_pairs(const wo_pairing *pairing, const wo_marks *base, const wo_outcome *outcomes,
                    size_t count, uint64_t *pairs) {
    int64_t sums[WO_MARK_AMOUNTS] = {0};
    int64_t squares[WO_MARK_AMOUNTS] = {0};
    for (size_t i = 0; i < count; i++) {
        wo_marks before = renumber(pairing, &base[i]);
        wo_marks after = mark(pairing, &outcomes[i]);
        count_bits(&before, &after, pairs);
        for (int amount = 0; amount < WO_MARK_AMOUNTS; amount++) {
            int64_t change = after.amounts[amount] - before.amounts[amount];
            sums[amount] += change;
            squares[amount] += change * change;
        }
    }
    for (int amount = 0; amount < WO_MARK_AMOUNTS; amount++) {
        int64_t sum = sums[amount];
        wo_sum_add(pairs + sum_at(amount, sum < 0 ? FALLS : RISES),
                   (uint64_t)(sum < 0 ? -sum : sum));
        wo_sum_add(pairs + sum_at(amount, SQUARES), (uint64_t)squares[amount]);
    }
}

static wo_moments moments_of(const uint64_t *pairs, uint64_t total, int amount, double parts) {
    wo_i128 sum = (wo_i128)wo_sum_total(pairs + sum_at(amount, RISES)) -
                  (wo_i128)wo_sum_total(pairs + sum_at(amount, FALLS));
    double squares = (double)wo_sum_total(pairs + sum_at(amount, SQUARES));
    return (wo_moments){(double)sum / parts / (double)total,
                        squares / parts / parts / (double)total};
}

wo_estimate wo_paired_change(const uint64_t *pairs, uint64_t total, wo_measure measure) {
    if (wo_measure_unit(measure) == WO_UNIT_SHARE) {
        wo_moments moments = moments_of(pairs, total, measure.army, WO_WHOLE_ARMY);
        return wo_clamp(wo_estimate_mean(moments, total, WO_RARE_LOSS), -1, 1);
    }
    if (wo_measure_unit(measure) == WO_UNIT_ROUNDS) {
        return wo_estimate_mean(moments_of(pairs, total, ROUNDS_AMOUNT, 1), total, WO_RARE_ROUNDS);
    }
    int kind = (int)measure.kind;
    int bit = measure.character < 0
                  ? WO_ARMIES * kind + WO_MAX(measure.army, 0)
                  : (1 + kind - WO_MEASURE_FALLS) * WO_MARK_BITS + measure.character;
    const uint64_t *counts = pairs + 2 * (size_t)bit;
    return wo_estimate_change(counts[1], counts[0], total);
}
