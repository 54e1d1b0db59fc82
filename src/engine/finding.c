/* What a survey found for a contest, and how that differs from the base, battle by battle. */
#include "engine/measure.h"

#include <math.h>

static uint64_t characters_of(const wo_contest *contest, int army) {
    uint64_t bits = 0;
    for (int i = 0; i < contest->character_count; i++) {
        bits |= (uint64_t)(contest->characters[i].army == army) << i;
    }
    return bits;
}

static bool are_armies_swapped(const wo_contest *base, const wo_contest *variant) {
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_measure same;
        if (wo_measure_in(variant, wo_army_measure(base, WO_MEASURE_WINS, army), &same)) {
            return same.army != army;
        }
    }
    return false;
}

wo_pairing wo_pair_contests(const wo_contest *base, const wo_contest *variant) {
    wo_pairing pairing = {.has_characters = base->character_count + variant->character_count > 0};
    bool swapped = are_armies_swapped(base, variant);
    for (int army = 0; army < WO_ARMIES; army++) {
        pairing.base_army[army] = swapped ? wo_foe(army) : army;
        pairing.base_characters[army] = characters_of(base, pairing.base_army[army]);
        pairing.characters[army] = characters_of(variant, army);
    }
    for (int i = 0; i < base->character_count; i++) {
        wo_measure same;
        bool found = wo_measure_in(variant, wo_character_measure(base, WO_MEASURE_FALLS, i), &same);
        pairing.character_at[i] = (int8_t)(found ? same.character : -1);
        pairing.characters_moved |= pairing.character_at[i] != i;
    }
    pairing.characters_moved |= pairing.base_characters[0] != pairing.characters[0];
    return pairing;
}

/* ---- Counting ---- */

static uint64_t renumber(const wo_pairing *pairing, uint64_t bits) {
    uint64_t moved = 0;
    for (; bits; bits &= bits - 1) {
        int8_t at = pairing->character_at[__builtin_ctzll(bits)];
        moved |= at < 0 ? 0 : UINT64_C(1) << at;
    }
    return moved;
}

static void count_flip(wo_flips *flips, bool before, bool after) {
    flips->lost += before & !after;
    flips->gained += after & !before;
}

/* `before` and `after` have a bit for each character who met one fate. `any` may be NULL. */
static inline void count_fate(const wo_pairing *pairing, uint64_t before, uint64_t after,
                              wo_flips *each, wo_flips *any) {
    for (int army = 0; any && army < WO_ARMIES; army++) {
        count_flip(&any[army], before & pairing->base_characters[army],
                   after & pairing->characters[army]);
    }
    before = pairing->characters_moved ? renumber(pairing, before) : before;
    for (uint64_t flipped = before ^ after; flipped; flipped &= flipped - 1) {
        int who = __builtin_ctzll(flipped);
        count_flip(&each[who], before >> who & 1, after >> who & 1);
    }
}

/* The battles in which a character's fate may differ are few and scattered, so they are picked out
 * first, without a branch. The dead are among the fallen. */
static void count_fates(const wo_pairing *pairing, const wo_outcome *base,
                        const wo_outcome *variant, size_t count, wo_paired_counts *pairs) {
    uint16_t picked[WO_MOST_PAIRED_AT_ONCE];
    size_t picked_count = 0;
    for (size_t i = 0; i < count; i++) {
        const wo_outcome *a = &base[i];
        const wo_outcome *b = &variant[i];
        uint64_t differs = pairing->characters_moved ? a->fell | b->fell | a->withdrew | b->withdrew
                                                     : (a->fell ^ b->fell) | (a->died ^ b->died) |
                                                           (a->withdrew ^ b->withdrew);
        picked[picked_count] = (uint16_t)i;
        picked_count += differs != 0;
    }
    for (size_t i = 0; i < picked_count; i++) {
        const wo_outcome *a = &base[picked[i]];
        const wo_outcome *b = &variant[picked[i]];
        count_fate(pairing, a->fell, b->fell, pairs->fell, pairs->any_fell);
        count_fate(pairing, a->died, b->died, pairs->died, pairs->any_died);
        count_fate(pairing, a->withdrew, b->withdrew, pairs->withdrew, NULL);
    }
}

typedef struct {
    int64_t sum, squares;
} shift;

static inline void add_shift(shift *total, int64_t by) {
    total->sum += by;
    total->squares += by * by;
}

static void count_shift(wo_shifts *shifts, shift total) {
    wo_sum_add(total.sum < 0 ? shifts->falls : shifts->rises,
               (uint64_t)WO_MAX(total.sum, -total.sum));
    wo_sum_add(shifts->squares, (uint64_t)total.squares);
}

void wo_count_pairs(const wo_pairing *pairing, const wo_outcome *base, const wo_outcome *variant,
                    size_t count, wo_paired_counts *pairs) {
    const int first = pairing->base_army[0];
    const int second = pairing->base_army[1];
    const int results[WO_RESULTS] = {first, second, WO_DRAW, WO_STALEMATE};
    shift loss[WO_ARMIES] = {{0}};
    shift rounds = {0};
    for (const wo_outcome *a = base, *b = variant; a < base + count; a++, b++) {
        pairs->results[results[a->result]][b->result]++;
        pairs->endings[0][a->endings[first]][b->endings[0]]++;
        pairs->endings[1][a->endings[second]][b->endings[1]]++;
        add_shift(&loss[0], (int64_t)b->loss[0] - a->loss[first]);
        add_shift(&loss[1], (int64_t)b->loss[1] - a->loss[second]);
        add_shift(&rounds, b->rounds - a->rounds);
    }
    count_shift(&pairs->loss[0], loss[0]);
    count_shift(&pairs->loss[1], loss[1]);
    count_shift(&pairs->rounds, rounds);
    if (pairing->has_characters) {
        count_fates(pairing, base, variant, count, pairs);
    }
}

/* ---- Reading ---- */

static wo_estimate estimate_shift(const wo_shifts *shifts, uint64_t total, double unit,
                                  double rare) {
    wo_i128 sum = (wo_i128)wo_sum_total(shifts->rises) - (wo_i128)wo_sum_total(shifts->falls);
    wo_moments moments = {(double)sum / unit / (double)total,
                          (double)wo_sum_total(shifts->squares) / unit / unit / (double)total};
    return wo_estimate_mean(moments, total, rare);
}

static wo_flips result_flips(const wo_paired_counts *pairs, int result) {
    wo_flips flips = {0};
    for (int other = 0; other < WO_RESULTS; other++) {
        flips.lost += other == result ? 0 : pairs->results[result][other];
        flips.gained += other == result ? 0 : pairs->results[other][result];
    }
    return flips;
}

static wo_flips ending_flips(const wo_paired_counts *pairs, int army, int ending) {
    wo_flips flips = {0};
    for (int other = 0; other < WO_ENDINGS; other++) {
        flips.lost += other == ending ? 0 : pairs->endings[army][ending][other];
        flips.gained += other == ending ? 0 : pairs->endings[army][other][ending];
    }
    return flips;
}

static wo_flips flips_of(const wo_paired_counts *pairs, wo_measure measure) {
    switch (measure.kind) {
    case WO_MEASURE_WINS:
        return result_flips(pairs, measure.army);
    case WO_MEASURE_DRAW:
        return result_flips(pairs, WO_DRAW);
    case WO_MEASURE_STALEMATE:
        return result_flips(pairs, WO_STALEMATE);
    case WO_MEASURE_ANY_FALLS:
        return pairs->any_fell[measure.army];
    case WO_MEASURE_ANY_DIES:
        return pairs->any_died[measure.army];
    case WO_MEASURE_FALLS:
        return pairs->fell[measure.character];
    case WO_MEASURE_DIES:
        return pairs->died[measure.character];
    case WO_MEASURE_WITHDRAWS:
        return pairs->withdrew[measure.character];
    default:
        return ending_flips(pairs, measure.army, (int)(measure.kind - WO_MEASURE_HELD));
    }
}

wo_estimate wo_paired_change(const wo_paired_counts *pairs, uint64_t total, wo_measure measure) {
    if (wo_measure_unit(measure) == WO_UNIT_SHARE) {
        return wo_clamp(
            estimate_shift(&pairs->loss[measure.army], total, WO_WHOLE_ARMY, WO_RARE_LOSS), -1, 1);
    }
    if (wo_measure_unit(measure) == WO_UNIT_ROUNDS) {
        return estimate_shift(&pairs->rounds, total, 1, WO_RARE_ROUNDS);
    }
    wo_flips flips = flips_of(pairs, measure);
    return wo_estimate_change(flips.gained, flips.lost, total);
}

/* ---- Findings ---- */

static const wo_estimate UNKNOWN = {NAN, NAN, NAN};

wo_estimate wo_finding_value(const wo_finding *finding, wo_measure measure) {
    wo_measure own;
    return wo_measure_in(finding->contest, measure, &own) ? wo_measure_estimate(own, &finding->odds)
                                                          : UNKNOWN;
}

wo_estimate wo_finding_change(const wo_finding *finding, wo_measure measure) {
    wo_measure own;
    wo_measure in_base;
    if (!wo_measure_in(finding->contest, measure, &own) ||
        !wo_measure_in(finding->base, measure, &in_base)) {
        return UNKNOWN;
    }
    if (wo_same_fingerprint(finding->contest->fingerprint, finding->base->fingerprint) &&
        own.army == in_base.army && own.character == in_base.character) {
        return (wo_estimate){0, 0, 0};
    }
    if (finding->odds.total != WO_CERTAINTY) {
        return wo_paired_change(&finding->pairs, finding->odds.total, own);
    }
    double change = wo_measure_estimate(own, &finding->odds).value -
                    wo_measure_estimate(in_base, &finding->base_odds).value;
    change = fabs(change) < WO_ROUNDING ? 0 : change;
    return (wo_estimate){change, change, change};
}

/* The margin of a mean of rounds is taken as a share of that mean. */
static double margin_of(const wo_finding *finding, wo_measure measure) {
    wo_estimate value = wo_finding_value(finding, measure);
    bool is_variant = finding->base && finding->base->plan != finding->contest->plan;
    double margin = wo_margin(is_variant ? wo_finding_change(finding, measure) : value);
    return wo_measure_unit(measure) == WO_UNIT_ROUNDS ? margin / fmax(value.value, 1) : margin;
}

double wo_finding_margin(const wo_finding *finding, const wo_measure *more, size_t more_count) {
    double widest = 0;
    for (wo_result result = 0; result < (finding->base ? WO_DRAW : WO_RESULTS); result++) {
        wo_measure measure = wo_result_measure(finding->contest, result);
        double margin = margin_of(finding, measure);
        /* An army that the base does not have has no change, so its own chance counts. */
        widest =
            fmax(widest, isnan(margin) ? wo_margin(wo_finding_value(finding, measure)) : margin);
    }
    for (size_t i = 0; i < more_count; i++) {
        widest = fmax(widest, margin_of(finding, more[i]));
    }
    return widest;
}
