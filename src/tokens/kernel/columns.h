/* Moving vectors of battles in and out of the columns of tokens/battlefield.h. A `row` here points
 * into the first column, at the first of a vector's battles. */
#ifndef WO_TOKENS_KERNEL_COLUMNS_H
#define WO_TOKENS_KERNEL_COLUMNS_H

#include "base/lane_dice.h"
#include "tokens/battlefield.h"

WO_INLINE lanes get(const int16_t *row, int column) {
    return lanes_load(row + column * WO_FIELD_STRIDE);
}

WO_INLINE void set(int16_t *row, int column, lanes value) {
    lanes_store(row + column * WO_FIELD_STRIDE, value);
}

WO_INLINE lanes get_stock(const int16_t *row, int place) {
    return get(row, WO_STOCK_COLUMNS + place);
}

WO_INLINE void set_stock(int16_t *row, int place, lanes value) {
    set(row, WO_STOCK_COLUMNS + place, value);
}

WO_INLINE lane_dice get_dice(const int16_t *row) {
    return (lane_dice){join_halves(get(row, WO_STATE_LOW), get(row, WO_STATE_HIGH)),
                       join_halves(get(row, WO_INCREMENT_LOW), get(row, WO_INCREMENT_HIGH))};
}

WO_INLINE void set_words(int16_t *row, int low_column, words value) {
    halves split = split_words(value);
    set(row, low_column, split.low);
    set(row, low_column + 1, split.high);
}

/* The increment never changes. */
WO_INLINE void set_dice(int16_t *row, const lane_dice *dice) {
    set_words(row, WO_STATE_LOW, dice->state);
}

/* wo_army_state, for lanes. */
typedef struct {
    lanes tokens, ending, starting_tokens, excused;
} army_lanes;

WO_INLINE army_lanes get_army(const int16_t *row, int army) {
    lanes packed = get(row, WO_ARMY_COLUMNS + army);
    return (army_lanes){packed & 15, packed >> WO_ENDING_SHIFT & 3,
                        packed >> WO_STARTING_SHIFT & 15,
                        (lanes)((unsigned_lanes)packed >> WO_EXCUSED_SHIFT)};
}

/* Only the tokens and the ending ever change. */
WO_INLINE void set_army(int16_t *row, int army, const army_lanes *state) {
    lanes fixed = get(row, WO_ARMY_COLUMNS + army) & -(1 << WO_STARTING_SHIFT);
    set(row, WO_ARMY_COLUMNS + army, fixed | state->ending << WO_ENDING_SHIFT | state->tokens);
}

/* Copies the chosen lanes of the first `columns`, side by side. `to` may be `row`, or before it. */
WO_INLINE void pack_columns(int16_t *to, const int16_t *row, int columns, packing chosen) {
    for (int column = 0; column < columns; column++) {
        lanes_pack(to + column * WO_FIELD_STRIDE, get(row, column), chosen);
    }
}

/* wo_roll_to_hit */
WO_INLINE lanes roll_to_hit(lanes ac, lanes bonus) {
    return lanes_min(lanes_max(ac - bonus, lanes_of(2)), lanes_of(20));
}

#endif
