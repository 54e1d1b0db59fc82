/* Moving vectors of battles in and out of the columns of rules/tokens/fast/fast.h. A `row`
 * here points into the first column, at the first of a vector's battles. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_COLUMNS_H
#define WO_RULES_TOKENS_FAST_KERNEL_COLUMNS_H

#include "base/lanes/lane_dice.h"
#include "rules/tokens/fast/fast.h"

/* A pass down the columns is compiled by itself, so that its constants get the registers. */
#define WO_PASS static __attribute__((noinline))

/* An army's slots among the resources of hp, which follow each other. */
typedef struct {
    int first, end;
} hp_slots;

/* What an army's commander adds to its rolls. */
typedef struct {
    lanes roll, morale;
    lanes leaderless; /* a mask */
} leadership;

/* Those who may come to command an army and can fall, in order, and what is left when they have. */
typedef struct {
    struct {
        leadership leadership;
        int hp_slot;
    } leaders[WO_MAX_CHARACTERS];
    leadership last;
    int count;
    hp_slots slots; /* of all its characters */
} succession;

/* The battles in hand. The first `rows` of `fighting` are all in the same round. */
typedef struct {
    succession leaders[WO_ARMIES];
    const wo_token_setup *setup;
    const wo_token_scenario *scenario;
    wo_battlefield field;
    uint64_t block_key;
    int rows, round;
    int first_moved;     /* the columns before this one need not move with their battles */
    int final_resources; /* the first so many are wanted when a battle is over */
    uint64_t retired;    /* a bit for each character who will fight in none of them again */
} battles;

WO_INLINE int16_t *column_of(int16_t *row, int column) {
    return row + (ptrdiff_t)column * WO_FIELD_STRIDE;
}

WO_INLINE lanes get(const int16_t *row, int column) {
    return lanes_load(row + (ptrdiff_t)column * WO_FIELD_STRIDE);
}

WO_INLINE void set(int16_t *row, int column, lanes value) {
    lanes_store(row + (ptrdiff_t)column * WO_FIELD_STRIDE, value);
}

WO_INLINE void set_where(lanes mask, int16_t *row, int column, lanes value) {
    set(row, column, lanes_select(mask, value, get(row, column)));
}

WO_INLINE lanes get_resource(const int16_t *row, int slot) {
    return get(row + WO_RESOURCE_COLUMNS * WO_FIELD_STRIDE, slot);
}

WO_INLINE void set_resource(int16_t *row, int slot, lanes value) {
    set(row + WO_RESOURCE_COLUMNS * WO_FIELD_STRIDE, slot, value);
}

WO_INLINE void fill_column(int16_t *first_row, int column, int rows, int value) {
    for (int at = 0; at < rows; at += WO_LANES) {
        set(first_row + at, column, lanes_of(value));
    }
}

/* ---- Both armies at once ---- */

/* A small number for each army, in the two bytes of a lane. */
typedef byte_lanes pair;

WO_INLINE pair pair_of(lanes first, lanes second) {
    return (pair)(first | second << 8);
}

WO_INLINE lanes part_of(pair both, int army) {
    return army == 0 ? (lanes)both & 255 : (lanes)((unsigned_lanes)both >> 8);
}

/* Each army gets its foe's number. */
WO_INLINE pair foes_of(pair both) {
    static const uint8_t SWAPPED[] = {1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14};
    return bytes_lookup(both, bytes_table(SWAPPED));
}

WO_INLINE pair get_pair(const int16_t *row, int column) {
    return (pair)get(row, column);
}

WO_INLINE void set_pair(int16_t *row, int column, pair both) {
    set(row, column, (lanes)both);
}

/* An army's state is its tokens, and its ending above them. */
enum { TOKEN_BITS = 15, ENDING_SHIFT = 4, ENDING_BITS = 3 };

WO_INLINE pair get_tokens(const int16_t *row) {
    return get_pair(row, WO_ARMY_STATES) & TOKEN_BITS;
}

WO_INLINE pair get_endings(const int16_t *row) {
    return (pair)(get(row, WO_ARMY_STATES) >> ENDING_SHIFT) & ENDING_BITS;
}

WO_INLINE void set_armies(int16_t *row, pair tokens, pair endings) {
    set_pair(row, WO_ARMY_STATES, tokens | (pair)((lanes)endings << ENDING_SHIFT));
}

/* ---- Packing ---- */

/* Where to send the rows that a mask has, and the rest, and how many of their columns. */
typedef struct {
    int16_t *chosen; /* are put in order from here, which may be where they come from */
    int chosen_columns;
    int16_t *rest_end; /* the rest are put just before here */
    int rest_columns;  /* no more than the chosen */
} destinations;

/* Returns how many rows `masks` chooses. */
WO_INLINE int divide_rows(const int16_t *from, int rows, const int16_t *masks, destinations to) {
    int rest = 0;
    for (int at = 0; at < rows; at += WO_LANES) {
        packing how = lanes_packing(lanes_load(masks + at) | ~lanes_first(rows - at));
        int column = 0;
        for (; column < to.rest_columns; column++) {
            lanes value = get(from + at, column);
            lanes_pack(column_of(to.chosen + at - rest, column), value, how);
            lanes_pack_rest(column_of(to.rest_end - rest, column), value, how);
        }
        for (; column < to.chosen_columns; column++) {
            lanes_pack(column_of(to.chosen + at - rest, column), get(from + at, column), how);
        }
        rest += WO_LANES - how.count;
    }
    return rows - rest;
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
