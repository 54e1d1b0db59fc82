/* Moving vectors of battles in and out of the columns of tokens/battlefield.h. A `row` here points
 * into the first column, at the first of a vector's battles. */
#ifndef WO_TOKENS_KERNEL_COLUMNS_H
#define WO_TOKENS_KERNEL_COLUMNS_H

#include "base/lane_dice.h"
#include "tokens/battlefield.h"

/* The battles in hand. The first `rows` of `fighting` are all in the same round. */
typedef struct {
    const wo_token_setup *setup;
    const wo_token_forces *forces;
    wo_battlefield field;
    uint64_t block_key;
    int rows, round;
    uint64_t retired; /* a bit for each character who will fight in none of them again */
} battles;

WO_INLINE lanes get(const int16_t *row, int column) {
    return lanes_load(row + (ptrdiff_t)column * WO_FIELD_STRIDE);
}

WO_INLINE void set(int16_t *row, int column, lanes value) {
    lanes_store(row + (ptrdiff_t)column * WO_FIELD_STRIDE, value);
}

WO_INLINE lanes get_stock(const int16_t *row, int place) {
    return get(row + WO_STOCK_COLUMNS * WO_FIELD_STRIDE, place);
}

WO_INLINE void set_stock(int16_t *row, int place, lanes value) {
    set(row + WO_STOCK_COLUMNS * WO_FIELD_STRIDE, place, value);
}

WO_INLINE void fill_column(int16_t *first_row, int column, int rows, int value) {
    for (int at = 0; at < rows; at += WO_LANES) {
        set(first_row + at, column, lanes_of(value));
    }
}

/* ---- Armies ---- */

/* wo_army_state, for lanes. */
typedef struct {
    lanes tokens, ending, starting_tokens, excused;
} army_lanes;

/* An army's column holds its tokens in the low bits, and these above them. */
enum { ENDING_SHIFT = 4, EXCUSED_SHIFT = 6, STARTING_SHIFT = 12 };

WO_INLINE army_lanes get_army(const int16_t *row, int army) {
    lanes packed = get(row, WO_ARMY_COLUMNS + army);
    return (army_lanes){.tokens = packed & 15,
                        .ending = packed >> ENDING_SHIFT & 3,
                        .starting_tokens = (lanes)((unsigned_lanes)packed >> STARTING_SHIFT),
                        .excused = packed >> EXCUSED_SHIFT & 63};
}

/* The column of an army that holds. */
WO_INLINE lanes pack_army(lanes tokens, lanes starting_tokens, lanes excused) {
    return tokens | excused << EXCUSED_SHIFT |
           (lanes)((unsigned_lanes)starting_tokens << STARTING_SHIFT);
}

/* Only the tokens and the ending ever change. */
WO_INLINE void set_army(int16_t *row, int army, const army_lanes *state) {
    lanes fixed = get(row, WO_ARMY_COLUMNS + army) & -(1 << EXCUSED_SHIFT);
    set(row, WO_ARMY_COLUMNS + army, fixed | state->ending << ENDING_SHIFT | state->tokens);
}

/* ---- Packing ---- */

/* Closes up the rows of `from` that are set in the column `goes_on`, and returns how many they are.
 * The others move, with their first `done_columns`, to the rows of `done` from that count up to
 * `rows`. So `done` fills from its last row to its first. */
WO_INLINE int remove_done(int16_t *from, int rows, int columns, const int16_t *goes_on,
                          int16_t *done, int done_columns) {
    int16_t *kept = from;
    int16_t *moved = done + rows;
    for (int at = 0; at < rows; at += WO_LANES) {
        packing how = lanes_packing(lanes_load(goes_on + at) | ~lanes_first(rows - at));
        ptrdiff_t cell = 0;
        for (; cell < (ptrdiff_t)done_columns * WO_FIELD_STRIDE; cell += WO_FIELD_STRIDE) {
            lanes value = lanes_load(from + at + cell);
            lanes_pack(kept + cell, value, how);
            lanes_pack_rest(moved + cell, value, how);
        }
        for (; cell < (ptrdiff_t)columns * WO_FIELD_STRIDE; cell += WO_FIELD_STRIDE) {
            lanes_pack(kept + cell, lanes_load(from + at + cell), how);
        }
        kept += how.count;
        moved -= WO_LANES - how.count;
    }
    return (int)(moved - done);
}

WO_INLINE void pack_column(int16_t *to, int column, lanes value, packing how) {
    lanes_pack(to + (ptrdiff_t)column * WO_FIELD_STRIDE, value, how);
}

/* Copies a column back to the rows that its `origins` name. */
static void scatter(int16_t *to, const int16_t *from, const int16_t *origins, int rows) {
#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        to[origins[row]] = from[row];
    }
}

#endif
