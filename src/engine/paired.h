/* Comparing two contests battle by battle, with the same dice. Most battles go the same way in
 * both, so the change in a measure is known far better than the measure itself. */
#ifndef WO_ENGINE_PAIRED_H
#define WO_ENGINE_PAIRED_H

#include "engine/measure.h"

/* One word has a bit for each army's and the contest's own chances, and the others a bit for each
 * character. The amounts are each army's loss, and the rounds. */
enum { WO_MARK_WORDS = 4, WO_MARK_BITS = 64, WO_MARK_AMOUNTS = WO_ARMIES + 1 };

/* Every measure of one battle. */
typedef struct {
    uint64_t bits[WO_MARK_WORDS];
    int32_t amounts[WO_MARK_AMOUNTS];
} wo_marks;

/* For each bit, the battles that lost it and that gained it. For each amount, the sums of its
 * falls, its rises and their squares. */
enum { WO_PAIR_COUNTERS = 2 * WO_MARK_WORDS * WO_MARK_BITS + 3 * WO_SUM_SIZE * WO_MARK_AMOUNTS };

/* How to read a variant's battles, and where the base's armies and characters are in it. */
typedef struct {
    uint64_t characters[WO_ARMIES]; /* a bit for each of that army's */
    bool armies_swapped;
    bool characters_moved;
    int8_t character_at[WO_MARK_BITS]; /* by the base's number; -1 if he is not there */
} wo_pairing;

wo_pairing wo_pair_contests(const wo_contest *base, const wo_contest *variant);

/* Marks the base's battles. `pairing` is of the base with itself. */
void wo_mark_outcomes(const wo_pairing *pairing, const wo_outcome *outcomes, size_t count,
                      wo_marks *marks);

enum { WO_MOST_PAIRED_AT_ONCE = 4096 }; /* so that a sum of squares fits 64 bits */

/* Adds the differences between the variant's battles and the base's to WO_PAIR_COUNTERS counters.
 */
void wo_count_pairs(const wo_pairing *pairing, const wo_marks *base, const wo_outcome *outcomes,
                    size_t count, uint64_t *pairs);

/* The change in one of the variant's measures, which the base has too, over `total` battles. */
wo_estimate wo_paired_change(const uint64_t *pairs, uint64_t total, wo_measure measure);

#endif
