/* The vector kernel's memory: a few thousand battles, kept as columns of 16-bit numbers with a row
 * for each battle. Within each part, column c starts c * WO_FIELD_STRIDE numbers after the first.
 */
#ifndef WO_RULES_TOKENS_FAST_BATTLEFIELD_H
#define WO_RULES_TOKENS_FAST_BATTLEFIELD_H

#include "base/lanes/lane_limits.h"
#include "engine/contest.h"
#include "rules/tokens/fast/tally.h"

/* The gap between two columns takes what a packed store spills from either end, and keeps the
 * columns out of each other's cache sets. */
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
    WO_GIVEN_STOCKS = WO_GIVEN_UNRECOVERED + WO_ARMIES,      /* in and out: one for each stock */
};

/* The columns of `fighting` and `finished`. Those that may be the same in every row, or not wanted,
 * come first, so that moving a battle can leave them out. A column for both armies has the first's
 * value in its low byte, and the second's in its high one. */
enum {
    WO_EXCUSED,
    WO_STARTING_TOKENS,
    WO_ORIGIN,  /* the row that it started in */
    WO_OFFSETS, /* the low and high halves of its offset (base/labelled_dice.h) */
    WO_ARMY_STATES = WO_OFFSETS + 2,
    WO_STOCK_COLUMNS,
};

/* The columns of `duelling`: these, each fighter's hp, and then each one's turn. `settled` has all
 * but the turns. */
enum { WO_DUEL_BATTLE, WO_DUEL_OFFSETS, WO_FIGHTER_COLUMNS = WO_DUEL_OFFSETS + 2 };

/* The columns of `notes`, in which one pass over the rows leaves its results for the next. */
enum {
    WO_NOTE_CUPS,
    WO_NOTE_GOES_ON = WO_NOTE_CUPS + 2, /* a mask */
    WO_NOTE_NEXT_ATTACK,

    /* The tokens of the battles that have just finished, each in one or two of these. */
    WO_NOTE_TOKENS_AT_END,
    WO_NOTE_TOKENS_BEFORE_PARTING,
    WO_NOTE_TOKENS_AFTER_PARTING,

    /* By row of `finished`. The last three have a byte for each army. */
    WO_NOTE_CLOSING_CUPS,
    WO_NOTE_LAST_ROUND = WO_NOTE_CLOSING_CUPS + 2,
    WO_NOTE_END_INDEX,
    WO_NOTE_FELL, /* this and the next two have a bit for each of some characters */
    WO_NOTE_DIED,
    WO_NOTE_WITHDREW,
    WO_NOTE_UNRECOVERED,
    WO_NOTE_TO_ROLL,
    WO_NOTE_BEST_LOSS, /* the highest d6 that does not recover a token */

    WO_NOTE_SUPPLY_CUPS,
    WO_NOTE_HERO_AC = WO_NOTE_SUPPLY_CUPS + 2,
    WO_NOTE_BONUS = WO_NOTE_HERO_AC + WO_ARMIES, /* the heroes' part of the battle roll */
    WO_NOTE_FALLEN = WO_NOTE_BONUS + WO_ARMIES,  /* before the round, for both armies */
    WO_NOTE_CHARACTERS,                          /* the bonus of each who may challenge */
};

typedef struct {
    int16_t *given;
    int16_t *fighting, *finished; /* battles */
    int16_t *duelling, *settled;  /* the duels of one round */
    int16_t *notes;
    int16_t *blows; /* the rolls of one combat round, in columns of wo_rows_of_blows */
} wo_battlefield;

/* A multiple of WO_CACHE_LINE. */
size_t wo_battlefield_size(const wo_token_forces *forces);
wo_battlefield wo_battlefield_in(const wo_token_forces *forces, void *scratch);

static inline int16_t *wo_given_column(const wo_battlefield *field, int column) {
    return field->given + column * WO_FIELD_STRIDE;
}

/* How many of `count` battles from number `first` the kernel can take at once. They must also be in
 * one block of dice. */
static inline int wo_field_rows(uint64_t first, size_t count) {
    return (int)WO_MIN(WO_MIN(count, WO_FIELD_ROWS), WO_DICE_BLOCK - first % WO_DICE_BLOCK);
}

/* How many duels have their attacks rolled at once: few enough to stay in the nearest cache. */
int wo_rows_of_blows(const wo_duel_group *group);

/* The kernel, for one instruction set. */
typedef struct {
    /* Fights and counts a batch, of any size. Neither army is overrun. */
    void (*fight_batch)(const wo_token_opening *opening, const wo_batch *batch);

    /* Fights the battles in `given`, whose row i has the dice of battle `first` + i. `key` is from
     * wo_dice_key, and `rows` is at most wo_field_rows. */
    void (*fight_given)(const wo_token_setup *setup, const wo_battlefield *field, uint64_t key,
                        uint64_t first, int rows);
} wo_token_kernel;

WO_DECLARE_KERNELS(wo_token_kernel, wo_token_kernel);

/* NULL for the reference. */
const wo_token_kernel *wo_token_kernel_for(wo_kernel kernel);

#endif
