/* base/dice.h and base/labelled_dice.h for a vector of battles. Each lane gets exactly the dice
 * that its battle would get on its own: a lane's generator moves only when that lane throws. */
#ifndef WO_BASE_LANES_LANE_DICE_H
#define WO_BASE_LANES_LANE_DICE_H

#include "base/labelled_dice.h"
#include "base/lanes/lanes.h"

typedef struct {
    words state, increment;
} lane_dice;

typedef struct {
    lanes halves[2];
} lane_throw;

/* What a half is to be fair for. */
typedef struct {
    lanes ways, threshold;
} fairness;

/* wo_dice_for, for battles `first` onwards. */
WO_INLINE lane_dice lane_dice_for(uint64_t key, uint64_t first) {
    uint32_t state[2][WO_LANES / 2];
    uint32_t increment[2][WO_LANES / 2];
    for (int part = 0; part < 2; part++) {
        for (int i = 0; i < WO_LANES / 2; i++) {
            wo_dice dice = wo_dice_for(key, first + (uint64_t)(i + (i & ~3) + 4 * part));
            state[part][i] = dice.state;
            increment[part][i] = dice.increment;
        }
    }
    lane_dice dice;
    memcpy(&dice.state, state, sizeof state);
    memcpy(&dice.increment, increment, sizeof increment);
    return dice;
}

/* wo_pcg_output, but for its last shift. */
WO_INLINE words scramble(words state) {
    for (int i = 0; i < 2; i++) {
        wide_lanes part = state.part[i];
        state.part[i] = (wide_shift_right(part, (part >> 28) + 4) ^ part) * WO_PCG_SCRAMBLER;
    }
    return state;
}

/* wo_pcg_output and wo_throw_of. The last shift is done once the word is in halves. */
WO_INLINE lane_throw throw_of_state(words state) {
    split_lanes word = split_words(scramble(state));
    return (lane_throw){{word.low ^ (lanes)((unsigned_lanes)word.high >> (22 - 16)), word.high}};
}

WO_INLINE lane_throw next_words(lane_dice *dice, lanes who) {
    words moving = join_halves(who, who);
    words before = dice->state;
    for (int i = 0; i < 2; i++) {
        wide_lanes next = before.part[i] * WO_PCG_MULTIPLIER + dice->increment.part[i];
        dice->state.part[i] = (next & moving.part[i]) | (before.part[i] & ~moving.part[i]);
    }
    return throw_of_state(before);
}

WO_INLINE fairness fair_for(int ways) {
    return (fairness){lanes_of(ways), lanes_of(wo_half_threshold(ways))};
}

/* Not 0 in the lanes where the half is unfair. */
WO_INLINE lanes shortfall_of(lanes half, fairness fair) {
    return lanes_excess(fair.threshold, lanes_multiply_low(half, fair.ways));
}

/* The same for either half. */
WO_INLINE lanes unfairness(lane_throw thrown, fairness first, fairness second) {
    return shortfall_of(thrown.halves[0], first) | shortfall_of(thrown.halves[1], second);
}

/* One try at wo_dice_throw for the lanes in `*who`, which is left with those that must try again.
 * The other lanes get halves that mean nothing. */
WO_INLINE lane_throw lanes_try_throw(lane_dice *dice, lanes *who, fairness first, fairness second) {
    lane_throw thrown = next_words(dice, *who);
    *who &= unfairness(thrown, first, second) != 0;
    return thrown;
}

WO_INLINE lane_throw lanes_throw(lane_dice *dice, lanes who, fairness first, fairness second) {
    lane_throw thrown = lanes_try_throw(dice, &who, first, second);
    while (WO_RARELY(lanes_any(who))) {
        lanes trying = who;
        lane_throw again = lanes_try_throw(dice, &who, first, second);
        thrown.halves[0] = lanes_select(trying, again.halves[0], thrown.halves[0]);
        thrown.halves[1] = lanes_select(trying, again.halves[1], thrown.halves[1]);
    }
    return thrown;
}

/* wo_half_draw: from 0 to count - 1. */
WO_INLINE lanes lanes_draw(lanes *half, lanes count) {
    lanes drawn = lanes_multiply_high(*half, count);
    *half = lanes_multiply_low(*half, count);
    return drawn;
}

WO_INLINE lanes lanes_roll(lanes *half, int sides) {
    return lanes_draw(half, lanes_of(sides)) + 1;
}

#ifdef __wasm_simd128__

/* WebAssembly takes nine instructions for the top of a product. But a die is what the half would
 * be without wrapping, less what it is; for few sides the high bytes alone tell that. */
WO_INLINE lanes draw_by_high_bytes(lanes *half, lanes sides, int count) {
    unsigned_lanes before = {0};
    unsigned_lanes after = {0};
    for (int die = 0; die < count; die++) {
        before += (unsigned_lanes)*half >> 8;
        *half = lanes_multiply_low(*half, sides);
        after += (unsigned_lanes)*half >> 8;
    }
    return (lanes)(((before + (uint16_t)count) * (unsigned_lanes)sides - after) >> 8);
}

WO_INLINE lanes lanes_draw_small(lanes *half, lanes sides) {
    return draw_by_high_bytes(half, sides, 1);
}

WO_INLINE lanes lanes_draw_sum(lanes *half, int sides, int count) {
    return draw_by_high_bytes(half, lanes_of(sides), count);
}

#else

/* lanes_draw, for under 256 sides. */
WO_INLINE lanes lanes_draw_small(lanes *half, lanes sides) {
    return lanes_draw(half, sides);
}

/* The sum of `count` draws. Each is what the half gives for sides^n ways, less `sides` times what
 * it gives for sides^(n-1). Both numbers are constants, and (sides + 1) x count is at most 256. */
WO_INLINE lanes lanes_draw_sum(lanes *half, int sides, int count) {
    lanes earlier = {0};
    lanes last = {0};
    int ways = 1;
    for (int die = 0; die < count; die++) {
        earlier += last;
        last = lanes_multiply_high(*half, lanes_of(ways *= sides));
    }
    *half = lanes_multiply_low(*half, lanes_of(ways));
    return count < 2 ? last : last - lanes_multiply_low(earlier, lanes_of(sides - 1));
}

#endif

/* ---- Labelled dice, for battles of one block. Each lane has its battle's offset. ---- */

/* The throws with one label. */
typedef struct {
    uint64_t block_key;
    wo_label label;
    wo_stream stream;
} throw_source;

WO_INLINE throw_source source_for(uint64_t block_key, wo_label label) {
    return (throw_source){block_key, label, wo_stream_for(block_key, label)};
}

WO_INLINE words states_at(wo_stream stream, words offsets) {
    for (int i = 0; i < 2; i++) {
        offsets.part[i] = stream.first_state + offsets.part[i] * stream.first_step;
    }
    return offsets;
}

/* wo_stream_word. Its halves may be unfair. */
WO_INLINE lane_throw first_try(wo_stream stream, words offsets) {
    return throw_of_state(states_at(stream, offsets));
}

/* The same with each word left whole, its two halves side by side. That is quicker where both are
 * used alike: whole_draw then rolls a die from each. */
WO_INLINE lane_throw first_whole_try(wo_stream stream, words offsets) {
    words word = scramble(states_at(stream, offsets));
    return (lane_throw){
        {(lanes)(word.part[0] ^ word.part[0] >> 22), (lanes)(word.part[1] ^ word.part[1] >> 22)}};
}

/* The first half's die is in a lane's low byte, and the second's in its high one. */
WO_INLINE byte_lanes whole_draw(lane_throw *whole, int sides) {
    lanes first = lanes_draw_sum(&whole->halves[0], sides, 1);
    return bytes_narrow(first, lanes_draw_sum(&whole->halves[1], sides, 1));
}

/* Takes the halves of `again` in place of those that are unfair. */
WO_INLINE lane_throw mend_throw(lane_throw thrown, lane_throw again, fairness first,
                                fairness second) {
    return (lane_throw){{lanes_select(shortfall_of(thrown.halves[0], first) == 0, thrown.halves[0],
                                      again.halves[0]),
                         lanes_select(shortfall_of(thrown.halves[1], second) == 0, thrown.halves[1],
                                      again.halves[1])}};
}

#endif
