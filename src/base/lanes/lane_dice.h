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

/* wo_pcg_output and wo_throw_of. Its last shift is done once the word is in halves. */
WO_INLINE lane_throw throw_of_state(words state) {
    for (int i = 0; i < 2; i++) {
        wide_lanes part = state.part[i];
        state.part[i] = (wide_shift_right(part, (part >> 28) + 4) ^ part) * WO_PCG_SCRAMBLER;
    }
    split_lanes word = split_words(state);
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

/* wo_stream_word */
WO_INLINE lane_throw throw_of_stream(wo_stream stream, words offsets) {
    for (int i = 0; i < 2; i++) {
        offsets.part[i] = stream.first_state + offsets.part[i] * stream.first_step;
    }
    return throw_of_state(offsets);
}

WO_INLINE fairness fair_for(int ways) {
    return (fairness){lanes_of(ways), lanes_of(wo_half_threshold(ways))};
}

/* Not 0 in the lanes where either half is unfair. */
WO_INLINE lanes unfairness(lane_throw thrown, fairness first, fairness second) {
    return lanes_excess(first.threshold, lanes_multiply_low(thrown.halves[0], first.ways)) |
           lanes_excess(second.threshold, lanes_multiply_low(thrown.halves[1], second.ways));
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
    while (__builtin_expect(lanes_any(who), 0)) {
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

#endif
