/* What fighting gives: the counters of many battles, and the outcomes and odds that any rule set
 * reads from them. */
#ifndef WO_ENGINE_TALLY_H
#define WO_ENGINE_TALLY_H

#include "base/base.h"
#include "base/limits.h"

/* ---- Tallies ----
 *
 * What is known of many battles: an array of counters, laid out by the contest. Tallies merge by
 * adding, in any order, which is why threads cannot change a result. */

/* An exact solution is a tally too: of this many battles, shared out by their chances. */
#define WO_CERTAINTY (UINT64_C(1) << 60)

typedef struct {
    uint64_t *counts;
    size_t size;
    uint64_t total; /* battles, or WO_CERTAINTY */
} wo_tally;

/* `size` counters at 0, on cache lines of their own. False if there is no memory. */
bool wo_tally_init(wo_tally *tally, size_t size);
void wo_tally_free(wo_tally *tally);

/* Adds `from` to `into`, and empties it. Any counters that it has beyond those of `into` are 0. */
void wo_tally_merge(wo_tally *into, wo_tally *from);

static inline bool wo_tally_is_exact(const wo_tally *tally) {
    return tally->total == WO_CERTAINTY;
}

/* A chance as a count out of WO_CERTAINTY. Whatever is possible counts at least once. */
static inline uint64_t wo_count_of_chance(double chance) {
    uint64_t count = (uint64_t)(chance * (double)WO_CERTAINTY);
    return count == 0 && chance > 0 ? 1 : count;
}

/* A sum that may pass 64 bits takes two counters, the low one first. */
enum { WO_SUM_SIZE = 2 };

static inline void wo_sum_add(uint64_t *sum, wo_u128 amount) {
    sum[1] += (uint64_t)(amount >> 64) + __builtin_add_overflow(sum[0], (uint64_t)amount, &sum[0]);
}

static inline wo_u128 wo_sum_total(const uint64_t *sum) {
    return (wo_u128)sum[1] << 64 | sum[0];
}

/* ---- Outcomes and odds ----
 *
 * What every kind of contest tells of one battle, and of many. Measures are made from these. */

/* The first two are the winner's number. */
typedef enum { WO_FIRST_WINS, WO_SECOND_WINS, WO_DRAW, WO_STALEMATE, WO_RESULTS } wo_result;

/* How a battle ends for one army, from best to worst. */
typedef enum { WO_HELD, WO_RETREATED, WO_ROUTED, WO_DESTROYED, WO_OVERRUN, WO_ENDINGS } wo_ending;

typedef struct {
    const char *name;
    int army;
} wo_character_name;

/* A loss is counted in this many parts of the army: 2^10 x 100 x 9 x 7, so that percentages and
 * shares of up to ten tokens are whole. */
enum { WO_WHOLE_ARMY = 6451200 };

static inline uint32_t wo_loss_of(int lost, int shares) {
    return (uint32_t)(WO_WHOLE_ARMY / shares * lost);
}

/* One battle or war. */
typedef struct {
    uint8_t result;
    uint8_t endings[WO_ARMIES];
    uint16_t rounds;
    uint32_t loss[WO_ARMIES];
    uint64_t fell, died, withdrew; /* a bit for each of the contest's `characters` */
} wo_outcome;

/* The mean of a quantity and the mean of its square, which give its interval. */
typedef struct {
    double mean, mean_square;
} wo_moments;

/* From the sums of a quantity and of its square over `total` battles, in parts of `unit`. */
static inline wo_moments wo_moments_of(wo_u128 sum, wo_u128 sum_of_squares, double unit,
                                       uint64_t total) {
    return (wo_moments){(double)sum / unit / (double)total,
                        (double)sum_of_squares / (unit * unit) / (double)total};
}

enum { WO_MOST_WATCHED_PARTS = 64 };

/* Many battles or wars. Each count is out of `total`. What a contest does not have stays 0. */
typedef struct {
    uint64_t total;
    uint64_t results[WO_RESULTS];
    uint64_t endings[WO_ARMIES][WO_ENDINGS];
    wo_moments loss[WO_ARMIES]; /* as a share of the army, from 0 to 1 */
    wo_moments rounds;
    uint64_t any_fell[WO_ARMIES], any_died[WO_ARMIES];
    struct {
        uint64_t fell, died, withdrew;
    } characters[WO_ARMIES * WO_MAX_CHARACTERS];
    uint64_t battles[WO_MAX_WAR_BATTLES][WO_RESULTS]; /* of a war: the results of each, if fought */

    /* The units and forces that were asked about. The survey fills these in, not the contest. */
    size_t part_count;
    struct {
        uint64_t name_hash;
        wo_moments loss;
    } parts[WO_MOST_WATCHED_PARTS];
} wo_odds;

#endif
