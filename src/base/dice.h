/* Dice that depend only on the seed and the battle's number, and are exactly fair.
 *
 * The generator is PCG (RXS-M-XS, 32 bits, with streams): the member of the family that every
 * vector unit can multiply.
 *
 * A die is found by a *label*, which says what it is for. Battles are taken in blocks. In each
 * block, every label has a generator of its own, whose state and stream come from hashing the seed,
 * the block and the label. The block's battle number n gets word number n of that generator. So no
 * roll depends on which others were made: a vector of battles need not keep in step, and two
 * variants of a scenario get the same die for the same purpose however else their battles differ.
 *
 * A generator's state after n words is its first state, plus its first step times
 * 1 + a + ... + a^(n-1), where a is PCG's multiplier. That sum is the battle's *offset*. It is the
 * same for every label, which makes a jump to any word cost one multiplication.
 *
 * One word of the generator is a *throw*. Each of its two halves is read as a 16-bit fraction, and
 * gives several dice. To roll one, multiply the half by the number of sides: the whole part is the
 * die, and the fraction that is left serves for the next die. A half is thrown again if it
 * is one of the 65536 mod `ways` values that would favour some result (Lemire's test). Any dice
 * whose sides multiply to a divisor of `ways` are then exactly fair and independent.
 */
#ifndef WO_BASE_DICE_H
#define WO_BASE_DICE_H

#include "base/base.h"

#define WO_GOLDEN_GAMMA UINT64_C(0x9E3779B97F4A7C15)
#define WO_PCG_MULTIPLIER UINT32_C(747796405)
#define WO_PCG_SCRAMBLER UINT32_C(277803737)

/* ---- The generators ---- */

/* SplitMix64's finaliser. */
static inline uint64_t wo_mix64(uint64_t word) {
    word = (word ^ word >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    word = (word ^ word >> 27) * UINT64_C(0x94D049BB133111EB);
    return word ^ word >> 31;
}

static inline uint32_t wo_pcg_output(uint32_t state) {
    uint32_t word = (state >> ((state >> 28) + 4) ^ state) * WO_PCG_SCRAMBLER;
    return word >> 22 ^ word;
}

/* Any number below WO_NEXT_TRY. A half that is unfair is taken from the word with that added. */
typedef uint64_t wo_label;

#define WO_NEXT_TRY (UINT64_C(1) << 56)

typedef struct {
    uint32_t first_state;
    uint32_t first_step; /* odd, which makes the generator's increment odd */
} wo_stream;

static inline wo_stream wo_stream_for(uint64_t block_key, wo_label label) {
    uint64_t hash = wo_mix64(block_key + label * WO_GOLDEN_GAMMA);
    return (wo_stream){(uint32_t)hash, (uint32_t)(hash >> 32) | 1};
}

static inline uint32_t wo_stream_word(wo_stream stream, uint32_t offset) {
    return wo_pcg_output(stream.first_state + offset * stream.first_step);
}

/* ---- One battle's dice ---- */

enum { WO_DICE_BLOCK = 1 << 16 };

typedef struct {
    uint64_t block_key;
    uint32_t offset;
} wo_dice;

/* What a seed contributes to the dice of its battles. A war has one key for each of its battles;
 * the first, `stage` 0, is that of a battle on its own. */
static inline uint64_t wo_dice_key(uint64_t seed, int stage) {
    return wo_mix64(wo_mix64(seed + WO_GOLDEN_GAMMA) + (uint64_t)stage * WO_GOLDEN_GAMMA);
}

static inline uint64_t wo_block_key(uint64_t key, uint64_t battle) {
    return wo_mix64(key + battle / WO_DICE_BLOCK * WO_GOLDEN_GAMMA);
}

static inline uint32_t wo_dice_offset(uint64_t battle) {
    uint32_t offset = 0;
    uint32_t words = (uint32_t)(battle % WO_DICE_BLOCK);
    for (uint32_t power = WO_PCG_MULTIPLIER, sum = 1; words; words >>= 1) {
        offset = words & 1 ? offset * power + sum : offset;
        sum *= power + 1;
        power *= power;
    }
    return offset;
}

static inline wo_dice wo_dice_for(uint64_t key, uint64_t battle) {
    return (wo_dice){wo_block_key(key, battle), wo_dice_offset(battle)};
}

/* The offset of the battle that is `distance` later in the same block. */
static inline uint32_t wo_later_offset(uint32_t offset, uint32_t distance) {
    uint32_t jump = wo_dice_offset(distance);
    return offset * (jump * (WO_PCG_MULTIPLIER - 1) + 1) + jump;
}

/* How many of `count` battles from `first` on are in the block of the first. */
static inline size_t wo_battles_in_block(uint64_t first, size_t count) {
    return WO_MIN(count, (size_t)(WO_DICE_BLOCK - first % WO_DICE_BLOCK));
}

/* ---- Throws ---- */

typedef uint16_t wo_half;

typedef struct {
    wo_half halves[2];
} wo_throw;

/* A half is unfair if the fraction left after all of its dice is under this. */
static inline int wo_half_threshold(int ways) {
    return 65536 % ways;
}

static inline bool wo_half_is_fair(wo_half half, int ways) {
    int left = (wo_half)((uint32_t)half * (uint32_t)ways);
    return left >= ways || left >= wo_half_threshold(ways);
}

/* The first fair half from this try on. The label is left at the try after it. */
static inline wo_half wo_next_fair_half(wo_dice dice, wo_label *label, int which, int ways) {
    for (;;) {
        uint32_t word = wo_stream_word(wo_stream_for(dice.block_key, *label), dice.offset);
        wo_half half = (wo_half)(word >> 16 * which);
        *label += WO_NEXT_TRY;
        if (wo_half_is_fair(half, ways)) {
            return half;
        }
    }
}

/* Half 0 or 1 of a throw. Each half is tried again by itself, so one that is never used costs a
 * kernel nothing, and what one must be fair for may depend on the other's dice. */
static inline wo_half wo_dice_half(wo_dice dice, wo_label label, int which, int ways) {
    return wo_next_fair_half(dice, &label, which, ways);
}

static inline wo_throw wo_dice_throw(wo_dice dice, wo_label label, int first_ways,
                                     int second_ways) {
    return (wo_throw){
        {wo_dice_half(dice, label, 0, first_ways), wo_dice_half(dice, label, 1, second_ways)}};
}

/* A number from 0 to count - 1. */
static inline int wo_half_draw(wo_half *half, int count) {
    uint32_t product = (uint32_t)*half * (uint32_t)count;
    *half = (wo_half)product;
    return (int)(product >> 16);
}

/* The half as it will be once a die has been rolled from it. Its dice can then be rolled whether or
 * not that one is. */
static inline wo_half wo_half_after(wo_half half, int sides) {
    wo_half_draw(&half, sides);
    return half;
}

/* A number from 0 to count - 1, for counts too large for a half. Takes a whole word. */
static inline uint32_t wo_dice_below(wo_dice dice, wo_label label, uint32_t count) {
    for (;; label += WO_NEXT_TRY) {
        uint64_t product =
            (uint64_t)wo_stream_word(wo_stream_for(dice.block_key, label), dice.offset) * count;
        if ((uint32_t)product >= count || (uint32_t)product >= -count % count) {
            return (uint32_t)(product >> 32);
        }
    }
}

#endif
