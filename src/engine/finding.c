/* What a survey found for a contest, and how that differs from the base, battle by battle. */
#include "engine/measure.h"

#include <math.h>
#include <string.h>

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

static void pair_battles(const wo_contest *base, const wo_contest *variant, wo_pairing *pairing) {
    pairing->base_battles = base->battle_count;
    pairing->battles = variant->battle_count;
    for (int i = 0; i < base->battle_count; i++) {
        wo_measure same;
        bool found = wo_measure_in(variant, wo_battle_measure(base, i, -1), &same);
        pairing->battle_at[i] = (int8_t)(found ? (int)same.index : -1);
    }
}

/* A watched part that the contest lacks is replaced by its first part, whose change is then never
 * read. `side` is 0 for the base. False if the contest has no parts. */
static bool locate_parts(const wo_contest *contest, const wo_watched_parts *parts, int side,
                         wo_pairing *pairing) {
    wo_part first = {contest->parts[0].count == 0, 0};
    if (contest->parts[first.army].count == 0) {
        return false;
    }
    for (size_t i = 0; i < parts->count; i++) {
        wo_measure own;
        wo_part part =
            wo_measure_in(contest, parts->items[i], &own) ? (wo_part){own.army, own.index} : first;
        pairing->parts[i] = part;
        pairing->troop_shares[i][side] =
            WO_WHOLE_ARMY / fmax((double)contest->parts[part.army].troops[part.index], 1);
    }
    return true;
}

size_t wo_count_of_pair_counters(const wo_contest *base, size_t part_count) {
    size_t battle_size = sizeof(uint64_t[WO_BATTLE_STATES][WO_BATTLE_STATES]);
    size_t size =
        base->battle_count
            ? offsetof(wo_paired_counts, battles) + (size_t)base->battle_count * battle_size
            : offsetof(wo_paired_counts, parts) + part_count * sizeof(wo_shifts);
    return size / sizeof(uint64_t);
}

wo_pairing wo_pair_contests(const wo_contest *base, const wo_contest *variant,
                            const wo_watched_parts *parts) {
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
    pair_battles(base, variant, &pairing);
    if (parts && locate_parts(base, parts, 0, &pairing) &&
        locate_parts(variant, parts, 1, &pairing)) {
        pairing.part_count = parts->count;
    }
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

static void count_parts(const wo_pairing *pairing, const wo_batch *base, const wo_batch *variant,
                        wo_paired_counts *pairs) {
    size_t width = pairing->part_count;
    for (size_t part = 0; part < width; part++) {
        const double *shares = pairing->troop_shares[part];
        shift loss = {0};
        for (size_t at = part; at < variant->count * width; at += width) {
            add_shift(&loss, llrint((double)variant->part_losses[at] * shares[1] -
                                    (double)base->part_losses[at] * shares[0]));
        }
        count_shift(&pairs->parts[part], loss);
    }
}

/* The battle's state, from its result. It has no branch, so that a loop of it is vectorised. */
static inline uint8_t state_of_battle(uint8_t result) {
    return (uint8_t)(WO_MIN(result, WO_BATTLE_UNDECIDED) + (result == WO_NOT_FOUGHT));
}

/* Counting in bytes lets the compiler take the most at once. */
static size_t count_equal(const uint8_t *values, size_t count, uint8_t wanted) {
    enum { AT_ONCE = 128 };
    size_t found = 0;
    for (size_t first = 0; first < count; first += AT_ONCE) {
        uint8_t some = 0;
        for (size_t i = first; i < first + AT_ONCE; i++) {
            some = (uint8_t)(some + (values[i] == wanted));
        }
        found += some;
    }
    return found;
}

/* Most battles go the same way in both wars, so those cases are counted first, and the counting
 * stops once every war is accounted for. */
static void count_battle(const wo_pairing *pairing, const uint8_t *base, const uint8_t *variant,
                         size_t count, uint64_t counts[WO_BATTLE_STATES][WO_BATTLE_STATES]) {
    uint8_t cases[WO_MOST_PAIRED_AT_ONCE];
    for (size_t war = 0; war < count; war++) {
        cases[war] = (uint8_t)(state_of_battle(base[war]) * WO_BATTLE_STATES +
                               state_of_battle(variant[war]));
    }
    memset(cases + count, UINT8_MAX, sizeof cases - count);
    size_t left = count;
    for (int change = 0; change < WO_BATTLE_STATES; change++) {
        for (int before = 0; left && before < WO_BATTLE_STATES; before++) {
            int after = before ^ change;
            size_t found = count_equal(cases, count, (uint8_t)(before * WO_BATTLE_STATES + after));
            counts[before < WO_ARMIES ? pairing->base_army[before] : before][after] += found;
            left -= found;
        }
    }
}

static void count_battles(const wo_pairing *pairing, const wo_batch *base, const wo_batch *variant,
                          wo_paired_counts *pairs) {
    for (int i = 0; i < pairing->base_battles; i++) {
        if (pairing->battle_at[i] >= 0) {
            count_battle(pairing, base->battle_results + (size_t)i * base->battle_stride,
                         variant->battle_results +
                             (size_t)pairing->battle_at[i] * variant->battle_stride,
                         variant->count, pairs->battles[i]);
        }
    }
}

static void count_outcomes(const wo_pairing *pairing, const wo_outcome *base,
                           const wo_outcome *variant, size_t count, wo_paired_counts *pairs) {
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

void wo_count_pairs(const wo_pairing *pairing, const wo_batch *base, const wo_batch *variant,
                    wo_paired_counts *pairs) {
    count_outcomes(pairing, base->outcomes, variant->outcomes, variant->count, pairs);
    count_parts(pairing, base, variant, pairs);
    count_battles(pairing, base, variant, pairs);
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

typedef uint64_t battle_counts[WO_BATTLE_STATES][WO_BATTLE_STATES];

static wo_estimate change_in_fought(const battle_counts counts, uint64_t total) {
    wo_flips flips = {0};
    for (int state = 0; state < WO_BATTLE_SKIPPED; state++) {
        flips.lost += counts[state][WO_BATTLE_SKIPPED];
        flips.gained += counts[WO_BATTLE_SKIPPED][state];
    }
    return wo_estimate_change(flips.gained, flips.lost, total);
}

/* How far one war with the battle in this state pulls the army's chance of winning it. */
static double pull(int state, int army, double wins, double fought) {
    return state == WO_BATTLE_SKIPPED ? 0 : ((state == army) - wins / fought) / fought;
}

/* The change in a ratio, by the delta method. One war more in each is added to the variance. */
static wo_estimate change_in_battle_wins(const battle_counts counts, int army) {
    double wins[2] = {0};
    double fought[2] = {0};
    for (int own = 0; own < WO_BATTLE_SKIPPED; own++) {
        for (int other = 0; other < WO_BATTLE_STATES; other++) {
            const double wars[2] = {(double)counts[own][other], (double)counts[other][own]};
            for (int side = 0; side < 2; side++) {
                fought[side] += wars[side];
                wins[side] += own == army ? wars[side] : 0;
            }
        }
    }
    if (fought[0] == 0 || fought[1] == 0) {
        return WO_UNKNOWN;
    }
    double variance = 1 / (fought[0] * fought[0]) + 1 / (fought[1] * fought[1]);
    for (int a = 0; a < WO_BATTLE_STATES; a++) {
        for (int b = 0; b < WO_BATTLE_STATES; b++) {
            double apart = pull(b, army, wins[1], fought[1]) - pull(a, army, wins[0], fought[0]);
            variance += (double)counts[a][b] * apart * apart;
        }
    }
    return wo_clamp(wo_estimate_normal(wins[1] / fought[1] - wins[0] / fought[0], variance), -1, 1);
}

static wo_estimate change_in_loss(const wo_shifts *shifts, uint64_t total) {
    return wo_clamp(estimate_shift(shifts, total, WO_WHOLE_ARMY, WO_RARE_LOSS), -1, 1);
}

static wo_estimate change_in_part(const wo_finding *finding, wo_measure part) {
    for (size_t i = 0; finding->parts && i < finding->parts->count; i++) {
        if (wo_same_measure(finding->parts->items[i], part)) {
            return change_in_loss(&finding->pairs.parts[i], finding->odds.total);
        }
    }
    return WO_UNKNOWN;
}

/* The same measure is `own` in the finding's contest, and `in_base` in its base. */
static wo_estimate paired_change(const wo_finding *finding, wo_measure own, wo_measure in_base) {
    const wo_paired_counts *pairs = &finding->pairs;
    uint64_t total = finding->odds.total;
    switch (own.kind) {
    case WO_MEASURE_LOSS:
        return change_in_loss(&pairs->loss[own.army], total);
    case WO_MEASURE_PART_LOSS:
        return change_in_part(finding, own);
    case WO_MEASURE_ROUNDS:
        return estimate_shift(&pairs->rounds, total, 1, WO_RARE_ROUNDS);
    case WO_MEASURE_FOUGHT:
        return change_in_fought(pairs->battles[in_base.index], total);
    case WO_MEASURE_BATTLE_WINS:
        return change_in_battle_wins(pairs->battles[in_base.index], own.army);
    default: {
        wo_flips flips = flips_of(pairs, own);
        return wo_estimate_change(flips.gained, flips.lost, total);
    }
    }
}

/* ---- Findings ---- */

wo_estimate wo_finding_value(const wo_finding *finding, wo_measure measure) {
    wo_measure own;
    return wo_measure_in(finding->contest, measure, &own) ? wo_measure_estimate(own, &finding->odds)
                                                          : WO_UNKNOWN;
}

wo_estimate wo_finding_change(const wo_finding *finding, wo_measure measure) {
    wo_measure own;
    wo_measure in_base;
    if (!wo_measure_in(finding->contest, measure, &own) ||
        !wo_measure_in(finding->base, measure, &in_base)) {
        return WO_UNKNOWN;
    }
    bool is_same =
        own.kind == WO_MEASURE_PART_LOSS
            ? finding->contest->plan == finding->base->plan
            : wo_same_fingerprint(finding->contest->fingerprint, finding->base->fingerprint);
    if (is_same && own.army == in_base.army && own.character == in_base.character &&
        own.index == in_base.index) {
        return isnan(wo_measure_estimate(own, &finding->odds).value) ? WO_UNKNOWN
                                                                     : (wo_estimate){0, 0, 0};
    }
    if (finding->odds.total != WO_CERTAINTY) {
        return paired_change(finding, own, in_base);
    }
    double change = wo_measure_estimate(own, &finding->odds).value -
                    wo_measure_estimate(in_base, &finding->base_odds).value;
    change = fabs(change) < WO_ROUNDING ? 0 : change;
    return (wo_estimate){change, change, change};
}

/* The margin of a mean of rounds is taken as a share of that mean. That of a battle's wins is
 * narrowed to what it would be if every war reached the battle, or a rare one would never settle.
 */
static double margin_of(const wo_finding *finding, wo_measure measure) {
    wo_estimate value = wo_finding_value(finding, measure);
    bool is_variant = finding->base && finding->base->plan != finding->contest->plan;
    double margin = wo_margin(is_variant ? wo_finding_change(finding, measure) : value);
    if (measure.kind == WO_MEASURE_BATTLE_WINS) {
        measure.kind = WO_MEASURE_FOUGHT;
        return margin * sqrt(wo_finding_value(finding, measure).value);
    }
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
