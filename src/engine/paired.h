/* Comparing two contests battle by battle, with the same dice. Most battles go the same way in
 * both, so the change in a measure is known far better than the measure itself. */
#ifndef WO_ENGINE_PAIRED_H
#define WO_ENGINE_PAIRED_H

#include "engine/measure.h"

enum { WO_MOST_PAIRED_CHARACTERS = WO_ARMIES * WO_MAX_CHARACTERS };

/* The battles in which something happened only in the base, and only in the variant. */
typedef struct {
    uint64_t lost, gained;
} wo_flips;

/* Sums of how far an amount fell, how far it rose, and the squares of both. */
typedef struct {
    uint64_t falls[WO_SUM_SIZE], rises[WO_SUM_SIZE], squares[WO_SUM_SIZE];
} wo_shifts;

/* Nothing but counters, so that it can be part of a tally. Armies and characters have the variant's
 * numbers. */
typedef struct {
    uint64_t results[WO_RESULTS][WO_RESULTS]; /* the base's, and then the variant's */
    uint64_t endings[WO_ARMIES][WO_ENDINGS][WO_ENDINGS];
    wo_flips any_fell[WO_ARMIES], any_died[WO_ARMIES];
    wo_flips fell[WO_MOST_PAIRED_CHARACTERS], died[WO_MOST_PAIRED_CHARACTERS],
        withdrew[WO_MOST_PAIRED_CHARACTERS];
    wo_shifts loss[WO_ARMIES], rounds;
} wo_pairs;

enum { WO_PAIR_COUNTERS = sizeof(wo_pairs) / sizeof(uint64_t) };

/* How the base's armies and characters answer to the variant's. */
typedef struct {
    int base_army[WO_ARMIES];            /* by the variant's number */
    uint64_t base_characters[WO_ARMIES]; /* likewise: a bit for each in that army */
    uint64_t characters[WO_ARMIES];      /* the same of the variant */
    int8_t
        character_at[WO_MOST_PAIRED_CHARACTERS]; /* by the base's number; -1 if he is not there */
    bool has_characters, characters_moved;
} wo_pairing;

wo_pairing wo_pair_contests(const wo_contest *base, const wo_contest *variant);

enum { WO_MOST_PAIRED_AT_ONCE = 4096 }; /* so that a sum of squares fits 64 bits */

/* Adds the differences between the same battles of the base and of the variant. */
void wo_count_pairs(const wo_pairing *pairing, const wo_outcome *base, const wo_outcome *variant,
                    size_t count, wo_pairs *pairs);

/* The change in one of the variant's measures, which the base has too, over `total` battles. */
wo_estimate wo_paired_change(const wo_pairs *pairs, uint64_t total, wo_measure measure);

#endif
