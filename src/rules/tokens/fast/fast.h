/* The fast ways to the odds of a token battle: not fighting it twice, solving it, and the kernel.
 */
#ifndef WO_RULES_TOKENS_FAST_FAST_H
#define WO_RULES_TOKENS_FAST_FAST_H

#include "base/lanes/lane_limits.h"
#include "rules/tokens/tally.h"

/* ---- Fingerprints ----
 *
 * They take in what the rules add up, and not what was written, so that changes which cannot
 * matter, or which come to the same, are not fought again. */

/* Between them, these add all that bears on a battle's odds, except its starting tokens and what
 * each token costs. */
void wo_fingerprint_token_scenario(const wo_token_scenario *scenario, wo_fingerprint *print);
void wo_fingerprint_token_setup(const wo_token_setup *setup, wo_fingerprint *print);

/* ---- The exact solver, for a battle in which nobody attacks ---- */

/* As in wo_contest_ops. `data` is a wo_token_opening. */
bool wo_solve_token_battle(const void *data, uint64_t *counts);

/* ---- The kernel ---- */

/* What it has worked out beforehand about a scenario. NULL if there is no memory. */
typedef struct wo_token_tables wo_token_tables;
const wo_token_tables *wo_make_token_tables(const wo_token_scenario *scenario, wo_arena *arena);

/* Its memory is a *battlefield*: a few thousand battles, kept as columns of 16-bit numbers with a
 * row for each battle. Within each part, column c starts c * WO_FIELD_STRIDE numbers after the
 * first. The gap between two columns takes what a packed store spills from either end, and keeps
 * the columns out of each other's cache sets. */
enum { WO_FIELD_ROWS = 8192, WO_FIELD_STRIDE = WO_FIELD_ROWS + 5 * WO_MOST_LANES };

/* The columns of `given`, for battles that do not all start alike, as in a war. Those from
 * WO_GIVEN_TOKENS to WO_GIVEN_UNRECOVERED have a column for each army. */
enum {
    WO_GIVEN_FIGHTS, /* in: 0 for a row that is to be left as it is */
    WO_GIVEN_TOKENS, /* in; not 0 */
    WO_GIVEN_STARTING_TOKENS = WO_GIVEN_TOKENS + WO_ARMIES,  /* in */
    WO_GIVEN_EXCUSED = WO_GIVEN_STARTING_TOKENS + WO_ARMIES, /* in */
    WO_GIVEN_ENDING = WO_GIVEN_EXCUSED + WO_ARMIES,          /* out */
    WO_GIVEN_UNRECOVERED = WO_GIVEN_ENDING + WO_ARMIES,      /* out */
    WO_GIVEN_RESOURCES = WO_GIVEN_UNRECOVERED + WO_ARMIES,   /* in and out: one for each resource */
};

typedef struct {
    const wo_token_tables *tables;
    int16_t *given;

    /* The kernel's own, which kernel.h describes. */
    int16_t *fighting, *finished, *notes;
    int16_t *duelling, *settled;
    void *workspace;
} wo_battlefield;

/* A multiple of WO_CACHE_LINE. */
size_t wo_battlefield_size(const wo_token_tables *tables);
wo_battlefield wo_battlefield_in(const wo_token_tables *tables, void *scratch);

static inline int16_t *wo_given_column(const wo_battlefield *field, int column) {
    return field->given + column * WO_FIELD_STRIDE;
}

/* How many of `count` battles from number `first` the kernel can take at once. They must also be in
 * one block of dice. */
static inline int wo_field_rows(uint64_t first, size_t count) {
    return (int)wo_battles_in_block(first, WO_MIN(count, WO_FIELD_ROWS));
}

/* The kernel, for one instruction set. */
typedef struct {
    /* Fights and counts a batch, of any size. Neither army is overrun. */
    void (*fight_batch)(const wo_token_opening *opening, const wo_token_tables *tables,
                        const wo_batch *batch);

    /* Fights the battles in `given`, whose row i has the dice of battle `first` + i. `key` is from
     * wo_dice_key, and `rows` is at most wo_field_rows. */
    void (*fight_given)(const wo_token_setup *setup, const wo_battlefield *field, uint64_t key,
                        uint64_t first, int rows);
} wo_token_kernel;

WO_DECLARE_KERNELS(wo_token_kernel, wo_token_kernel);

/* NULL for the reference. */
const wo_token_kernel *wo_token_kernel_for(wo_kernel kernel);

#endif
