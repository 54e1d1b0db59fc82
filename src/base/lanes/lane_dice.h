/* base/dice.h for a vector of battles of one block. Each lane has its battle's offset, and gets
 * exactly the dice that the battle would get on its own. */
#ifndef WO_BASE_LANES_LANE_DICE_H
#define WO_BASE_LANES_LANE_DICE_H

#include "base/dice.h"
#include "base/lanes/lanes.h"

typedef struct {
    lanes halves[2];
} lane_throw;

/* What a half is to be fair for. */
typedef struct {
    lanes ways, threshold;
} fairness;

/* The offsets of one vector of battles after another. Each is worked out from the first, so that
 * none waits for the one before. */
typedef struct {
    words first;
    uint32_t factor, term;
} offset_series;

WO_INLINE offset_series offsets_from(uint64_t first) {
    int16_t low[WO_LANES];
    int16_t high[WO_LANES];
    uint32_t offset = wo_dice_offset(first);
    for (int lane = 0; lane < WO_LANES; lane++, offset = wo_later_offset(offset, 1)) {
        low[lane] = (int16_t)offset;
        high[lane] = (int16_t)(offset >> 16);
    }
    return (offset_series){join_halves(lanes_load(low), lanes_load(high)), 1, 0};
}

WO_INLINE words next_offsets(offset_series *series) {
    words offsets = {{series->first.part[0] * series->factor + series->term,
                      series->first.part[1] * series->factor + series->term}};
    series->factor *= wo_later_offset(1, WO_LANES) - wo_later_offset(0, WO_LANES);
    series->term = wo_later_offset(series->term, WO_LANES);
    return offsets;
}

/* wo_pcg_output, but for its last shift. */
WO_INLINE words scramble(words state) {
    for (int i = 0; i < 2; i++) {
        wide_lanes part = state.part[i];
        state.part[i] = (wide_shift_right(part, (part >> 28) + 4) ^ part) * WO_PCG_SCRAMBLER;
    }
    return state;
}

/* wo_pcg_output. The last shift is done once the word is in halves. */
WO_INLINE lane_throw throw_of_state(words state) {
    split_lanes word = split_words(scramble(state));
    return (lane_throw){{word.low ^ (lanes)((unsigned_lanes)word.high >> (22 - 16)), word.high}};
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

/* ---- Throws ---- */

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

/* wo_dice_throw, where the first `attempt` has an unfair half. */
WO_INLINE lane_throw try_until_fair(lane_throw (*attempt)(wo_stream, words),
                                    const throw_source *source, words offsets, fairness first,
                                    fairness second) {
    lane_throw thrown = attempt(source->stream, offsets);
    wo_label label = source->label;
    do {
        label += WO_NEXT_TRY;
        thrown = mend_throw(thrown, attempt(wo_stream_for(source->block_key, label), offsets),
                            first, second);
    } while (WO_RARELY(lanes_any(unfairness(thrown, first, second))));
    return thrown;
}

#endif
