/* The vector kernel's memory: a few hundred battles, kept as columns of 16-bit numbers.
 *
 * The battles in `fighting` all fight the same round. After it, those that are over are packed
 * into `finished` and the rest close ranks, so that no lane idles. Duels are likewise drawn off
 * into `duelling`. A battle's dice travel with it, so its place in a column changes nothing.
 */
#ifndef WO_TOKENS_BATTLEFIELD_H
#define WO_TOKENS_BATTLEFIELD_H

#include "engine/vectors.h"
#include "tokens/tally.h"

/* The columns that every troop of battles starts with. */
enum {
    WO_STATE_LOW,
    WO_STATE_HIGH,
    WO_INCREMENT_LOW,
    WO_INCREMENT_HIGH,
    WO_ORIGIN, /* the row that the battle came from */
    WO_SHARED_COLUMNS,
};

/* In `fighting` and `finished` there follow: a column for each army, and one for each stock. */
enum { WO_ARMY_COLUMNS = WO_SHARED_COLUMNS, WO_STOCK_COLUMNS = WO_ARMY_COLUMNS + WO_ARMIES };

/* An army's column holds its tokens in the low bits, and these above them. */
enum { WO_ENDING_SHIFT = 4, WO_STARTING_SHIFT = 6, WO_EXCUSED_SHIFT = 10 };

/* In `duelling` there follow three columns for each fighter. */
enum { WO_FIGHTER_HP, WO_FIGHTER_TURN, WO_FIGHTER_CHALLENGES, WO_FIGHTER_COLUMNS };

/* The columns of `notes`, in which one pass over the battles leaves word for the next. */
enum {
    WO_NOTE_INDEX, /* what to count: a battle's standing, or in the end its WO_END_INDEX */
    WO_NOTE_CUP,
    WO_NOTE_ROLL = WO_NOTE_CUP + WO_ARMIES,    /* the characters' part of the battle roll */
    WO_NOTE_MORALE = WO_NOTE_ROLL + WO_ARMIES, /* and of the morale roll */
    WO_NOTE_FALLEN = WO_NOTE_MORALE + WO_ARMIES,
    WO_NOTE_FIGHTERS = WO_NOTE_FALLEN + WO_ARMIES, /* one for each */
};

/* Rows in a column, and the distance between columns: the extra vector takes what a packed store
 * spills, and keeps the columns out of each other's cache sets. */
enum { WO_FIELD_ROWS = 2048, WO_FIELD_STRIDE = WO_FIELD_ROWS + WO_MOST_LANES };

typedef struct {
    int16_t *fighting, *finished, *duelling, *notes;
} wo_battlefield;

size_t wo_battlefield_size(const wo_token_forces *forces);
wo_battlefield wo_battlefield_in(const wo_token_forces *forces, void *scratch);

static inline int16_t wo_army_column(const wo_army_state *army) {
    return (int16_t)(army->tokens | army->starting_tokens << WO_STARTING_SHIFT |
                     army->excused << WO_EXCUSED_SHIFT);
}

/* Puts a mustered battle in a row of `fighting`, to be known by `origin`. */
void wo_battlefield_put(const wo_token_forces *forces, const wo_battlefield *field, int row,
                        int origin, const wo_token_battle *battle);

static inline int wo_battlefield_origin(const wo_battlefield *field, int row) {
    return field->finished[WO_ORIGIN * WO_FIELD_STRIDE + row];
}

/* Takes the endings and the unrecovered tokens from a row of `finished`; the stocks too, if the
 * battle has room for them. */
void wo_battlefield_take(const wo_token_forces *forces, const wo_battlefield *field, int row,
                         wo_token_battle *battle);

/* The kernel, for one instruction set. `rows` is from 1 to WO_FIELD_ROWS. */
typedef struct {
    /* Fills `fighting` with battles `first` onwards, all mustered like `start`. */
    void (*deal)(const wo_token_forces *forces, const wo_battlefield *field, int rows,
                 const wo_token_battle *start, uint64_t key, uint64_t first);

    /* Fights them into `finished`, in any order, with the first `stocks` of their stocks. None may
     * be overrun. `curves` may be NULL. */
    void (*fight)(const wo_token_plan *plan, const wo_battlefield *field, int rows, int stocks,
                  uint64_t *curves);

    /* Counts the finished battles' ends, and their characters if that is not NULL. */
    void (*count)(const wo_token_forces *forces, const wo_battlefield *field, int rows,
                  uint64_t *ends, uint64_t *characters);
} wo_token_kernel;

WO_DECLARE_KERNELS(wo_token_kernel, wo_token_kernel);

/* NULL for the reference. */
const wo_token_kernel *wo_token_kernel_for(wo_kernel kernel);

#endif
