/* The vector kernel's memory: a few thousand battles, kept as columns of 16-bit numbers with a row
 * for each battle. Within each part, column c starts c * WO_FIELD_STRIDE numbers after the first.
 */
#ifndef WO_TOKENS_BATTLEFIELD_H
#define WO_TOKENS_BATTLEFIELD_H

#include "base/lane_limits.h"
#include "engine/vectors.h"
#include "tokens/tally.h"

/* The gap between two columns takes what a packed store spills from either end, and keeps the
 * columns out of each other's cache sets. */
enum { WO_FIELD_ROWS = 4096, WO_FIELD_STRIDE = WO_FIELD_ROWS + 5 * WO_MOST_LANES };

/* The columns of `given`, for battles that do not all start alike, as in a war. Those from
 * WO_GIVEN_TOKENS to WO_GIVEN_UNRECOVERED are pairs, with a column for each army. */
enum {
    WO_GIVEN_FIGHTS, /* in: 0 for a row that is to be left as it is */
    WO_GIVEN_ROUND,  /* out: the last that was fought */
    WO_GIVEN_TOKENS, /* in and out; not 0 going in */
    WO_GIVEN_STARTING_TOKENS = WO_GIVEN_TOKENS + WO_ARMIES,  /* in */
    WO_GIVEN_EXCUSED = WO_GIVEN_STARTING_TOKENS + WO_ARMIES, /* in */
    WO_GIVEN_ENDING = WO_GIVEN_EXCUSED + WO_ARMIES,          /* out */
    WO_GIVEN_UNRECOVERED = WO_GIVEN_ENDING + WO_ARMIES,      /* out */
    WO_GIVEN_STOCKS = WO_GIVEN_UNRECOVERED + WO_ARMIES,      /* in and out: one for each stock */
};

/* The columns that `fighting`, `finished`, `duelling` and `settled` all start with. */
enum {
    WO_OFFSET_LOW, /* the halves of the battle's offset (base/labelled_dice.h) */
    WO_OFFSET_HIGH,
    WO_ORIGIN, /* the row that it came from */
    WO_SHARED_COLUMNS,
};

/* In `fighting` and `finished` there follow a column for each army, and one for each stock. In
 * `duelling` there follow each fighter's hp, which `settled` has too, and then each one's turn. */
enum { WO_ARMY_COLUMNS = WO_SHARED_COLUMNS, WO_STOCK_COLUMNS = WO_ARMY_COLUMNS + WO_ARMIES };

/* The columns of `notes`, in which one pass over the rows leaves its results for the next. */
enum {
    WO_NOTE_CUPS,
    WO_NOTE_GOES_ON = WO_NOTE_CUPS + 2, /* a mask */
    WO_NOTE_LAST_ROUND,                 /* by row of `finished`, like the next two */
    WO_NOTE_END_INDEX,
    WO_NOTE_UNRECOVERED,
    WO_NOTE_SUPPLY_CUPS = WO_NOTE_UNRECOVERED + WO_ARMIES,
    WO_NOTE_HEROES_FIGHT = WO_NOTE_SUPPLY_CUPS + 2, /* a mask */
    WO_NOTE_HERO_AC,
    WO_NOTE_ROLL = WO_NOTE_HERO_AC + WO_ARMIES, /* the characters' part of the battle roll */
    WO_NOTE_MORALE = WO_NOTE_ROLL + WO_ARMIES,  /* and of the morale roll */
    WO_NOTE_FALLEN = WO_NOTE_MORALE + WO_ARMIES,
    WO_NOTE_CHARACTERS = WO_NOTE_FALLEN + WO_ARMIES, /* one for each */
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
