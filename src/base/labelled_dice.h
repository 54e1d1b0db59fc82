/* Dice that are found by a label, which says what they are for, and keep no state between rolls.
 *
 * Battles are taken in blocks. In each block, every label has a PCG generator of its own (the one
 * of base/dice.h), whose state and stream come from hashing the seed, the block and the label. The
 * block's battle number n gets word number n of that generator. So no roll depends on which others
 * were made: a vector of battles need not keep in step, and two variants of a scenario get the same
 * die for the same purpose however else their battles differ.
 *
 * A generator's state after n words is its first state, plus its first step times
 * 1 + a + ... + a^(n-1), where a is PCG's multiplier. That sum is the battle's *offset*. It is the
 * same for every label, which makes a jump to any word cost one multiplication.
 */
#ifndef WO_BASE_LABELLED_DICE_H
#define WO_BASE_LABELLED_DICE_H

#include "base/dice.h"

enum { WO_DICE_BLOCK = 1 << 16 };

/* Any number below WO_NEXT_TRY. A half that is unfair is taken from the word with that added. */
typedef uint64_t wo_label;

#define WO_NEXT_TRY (UINT64_C(1) << 56)

typedef struct {
    uint64_t block_key;
    uint32_t offset;
} wo_labelled_dice;

typedef struct {
    uint32_t first_state;
    uint32_t first_step; /* odd, which makes the generator's increment odd */
} wo_stream;

static inline uint32_t wo_dice_offset(uint32_t words) {
    uint32_t offset = 0;
    for (uint32_t power = WO_PCG_MULTIPLIER, sum = 1; words; words >>= 1) {
        offset = words & 1 ? offset * power + sum : offset;
        sum *= power + 1;
        power *= power;
    }
    return offset;
}

/* `key` is from wo_dice_key. */
static inline wo_labelled_dice wo_labelled_dice_for(uint64_t key, uint64_t battle) {
    return (wo_labelled_dice){wo_mix64(key + battle / WO_DICE_BLOCK * WO_GOLDEN_GAMMA),
                              wo_dice_offset((uint32_t)(battle % WO_DICE_BLOCK))};
}

static inline wo_stream wo_stream_for(uint64_t block_key, wo_label label) {
    uint64_t hash = wo_mix64(block_key + label * WO_GOLDEN_GAMMA);
    return (wo_stream){(uint32_t)hash, (uint32_t)(hash >> 32) | 1};
}

static inline uint32_t wo_stream_word(wo_stream stream, uint32_t offset) {
    return wo_pcg_output(stream.first_state + offset * stream.first_step);
}

/* Half 0 or 1 of a throw. Each half is tried again by itself, so one that is never used costs a
 * kernel nothing, and what one must be fair for may depend on the other's dice. */
static inline wo_half wo_labelled_half(wo_labelled_dice dice, wo_label label, int which, int ways) {
    for (;; label += WO_NEXT_TRY) {
        uint32_t word = wo_stream_word(wo_stream_for(dice.block_key, label), dice.offset);
        wo_half half = (wo_half)(word >> 16 * which);
        if (wo_half_is_fair(half, ways)) {
            return half;
        }
    }
}

static inline wo_throw wo_labelled_throw(wo_labelled_dice dice, wo_label label, int first_ways,
                                         int second_ways) {
    return (wo_throw){{wo_labelled_half(dice, label, 0, first_ways),
                       wo_labelled_half(dice, label, 1, second_ways)}};
}

#endif
