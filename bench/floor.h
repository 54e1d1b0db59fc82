/* The floor under a kernel's time: its generator alone, seeded for each battle and drawing as many
 * words as the battles do, with no rules at all. */
#ifndef WO_BENCH_FLOOR_H
#define WO_BENCH_FLOOR_H

#include "base/basics.h"

/* Each returns something that depends on every word, so that none can be optimised away. */
uint32_t floor_reference(uint64_t battles, double words_each);
uint32_t floor_portable(uint64_t battles, double words_each);
uint32_t floor_avx2(uint64_t battles, double words_each);
uint32_t floor_avx512(uint64_t battles, double words_each);

#ifdef WO_LANES
#include "base/lane_dice.h"

/* Two vectors at a time, so that the generator's latency is hidden as it is in a kernel. */
static inline uint32_t floor_in_lanes(uint64_t battles, double words_each) {
    lanes sum = {0};
    uint64_t drawn = 0;
    for (uint64_t first = 0, pair = 1; first < battles; first += 2 * WO_LANES, pair++) {
        lane_dice dice[] = {lane_dice_for(1, first), lane_dice_for(1, first + WO_LANES)};
        for (uint64_t due = (uint64_t)((double)pair * words_each); drawn < due; drawn++) {
            lane_throw a = next_words(&dice[0], lanes_of(-1));
            lane_throw b = next_words(&dice[1], lanes_of(-1));
            sum ^= a.cups[0] ^ a.cups[1] ^ b.cups[0] ^ b.cups[1];
        }
    }
    return lanes_sum((unsigned_lanes)sum);
}
#endif

#endif
