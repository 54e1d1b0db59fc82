/* Throwing labelled dice for a column of battles. */
#ifndef WO_RULES_TOKENS_FAST_KERNEL_THROWS_H
#define WO_RULES_TOKENS_FAST_KERNEL_THROWS_H

#include "rules/tokens/fast/kernel/columns.h"

/* Gives the rows the offsets of battles `first` onwards, and their own numbers as origins. */
static void number_rows(int16_t *first_row, int rows, uint64_t first) {
    int16_t low[WO_LANES];
    int16_t high[WO_LANES];
    uint32_t offset = wo_dice_offset((uint32_t)(first % WO_DICE_BLOCK));
    for (int lane = 0; lane < WO_LANES; lane++, offset = offset * WO_PCG_MULTIPLIER + 1) {
        low[lane] = (int16_t)offset;
        high[lane] = (int16_t)(offset >> 16);
    }
    words offsets = join_halves(lanes_load(low), lanes_load(high));
    uint32_t jump = wo_dice_offset(WO_LANES);
    uint32_t power = jump * (WO_PCG_MULTIPLIER - 1) + 1; /* the multiplier to the WO_LANES */
    for (int at = 0; at < rows; at += WO_LANES) {
        split_lanes split = split_words(offsets);
        set(first_row + at, WO_OFFSETS, split.low);
        set(first_row + at, WO_OFFSETS + 1, split.high);
        set(first_row + at, WO_ORIGIN, lanes_numbered() + (int16_t)at);
        offsets = (words){{offsets.part[0] * power + jump, offsets.part[1] * power + jump}};
    }
}

WO_INLINE lane_throw throw_for_row(wo_stream stream, const int16_t *offsets) {
    return throw_of_stream(stream, join_halves(get(offsets, 0), get(offsets, 1)));
}

/* One labelled throw for each of some rows, and the two columns that its halves go to. */
typedef struct {
    uint64_t block_key;
    const int16_t *offsets;
    int rows;
    int16_t *halves[2];
} throwing;

WO_INLINE throwing into_notes(const battles *b, const int16_t *offsets, int rows, int note) {
    return (throwing){b->block_key,
                      offsets,
                      rows,
                      {column_of(b->field.notes, note), column_of(b->field.notes, note + 1)}};
}

WO_INLINE throwing for_fighting(const battles *b, int note) {
    return into_notes(b, column_of(b->field.fighting, WO_OFFSETS), b->rows, note);
}

/* wo_labelled_throw. Up to half of the vectors have a lane that must throw again, too many for a
 * branch to predict, so they are put on a list and revisited. */
WO_PASS void throw_halves(throwing t, wo_label label, int first_ways, int second_ways) {
    fairness shapes[] = {fair_for(first_ways), fair_for(second_ways)};
    wo_stream stream = wo_stream_for(t.block_key, label);
    int list[WO_FIELD_ROWS / WO_LANES];
    size_t listed = 0;
    for (int at = 0; at < t.rows; at += WO_LANES) {
        lane_throw thrown = throw_for_row(stream, t.offsets + at);
        lanes_store(t.halves[0] + at, thrown.halves[0]);
        lanes_store(t.halves[1] + at, thrown.halves[1]);
        list[listed] = at;
        listed += lanes_any(unfairness(thrown, shapes[0], shapes[1]));
    }
    for (size_t count = listed; count > 0; count = listed) {
        stream = wo_stream_for(t.block_key, label += WO_NEXT_TRY);
        listed = 0;
        for (size_t i = 0; i < count; i++) {
            int at = list[listed] = list[i];
            lane_throw old = {{lanes_load(t.halves[0] + at), lanes_load(t.halves[1] + at)}};
            lanes was_fair = unfairness(old, shapes[0], shapes[1]) == 0;
            lane_throw thrown = throw_for_row(stream, t.offsets + at);
            lanes_store(t.halves[0] + at, lanes_select(was_fair, old.halves[0], thrown.halves[0]));
            lanes_store(t.halves[1] + at, lanes_select(was_fair, old.halves[1], thrown.halves[1]));
            listed += lanes_any(unfairness(thrown, shapes[0], shapes[1]) & ~was_fair);
        }
    }
}

/* wo_half_draw from each army's half. A product that is 256 times too great has the second army's
 * die in its high byte. */
WO_INLINE pair draw_for_both(lanes halves[WO_ARMIES], int sides) {
    lanes second = lanes_multiply_high(halves[1], lanes_of(sides << 8)) & -256;
    halves[1] = lanes_multiply_low(halves[1], lanes_of(sides));
    return (pair)(lanes_draw(&halves[0], lanes_of(sides)) | second);
}

/* The sum of a half's first d6s, for a constant `count`. Each die is what the half gives for 6^n
 * ways, less six times what it gives for 6^(n-1), so the sum takes one multiplication a die. */
WO_INLINE lanes sum_of_d6s(lanes half, int count) {
    lanes earlier = {0};
    lanes last = {0};
#pragma GCC unroll 4
    for (int die = 0, ways = 6; die < count; die++, ways *= 6) {
        earlier += last;
        last = lanes_multiply_high(half, lanes_of(ways));
    }
    return count < 2 ? last + (int16_t)count
                     : last + (int16_t)count - lanes_multiply_low(earlier, lanes_of(5));
}

#endif
