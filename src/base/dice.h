/* Dice that depend only on the seed and the battle's number, and are exactly fair.
 *
 * The generator is PCG (RXS-M-XS, 32 bits, with streams): the member of the family that every
 * vector unit can multiply. Here each battle has one to itself, and takes its words in turn. Its
 * state and its stream come from hashing the seed and the battle's number: without the hash,
 * neighbouring battles are correlated. base/labelled_dice.h shares the words out in another way.
 *
 * One word of the generator is a *throw*. Each of its two halves is read as a 16-bit fraction, and
 * gives several dice. To roll one, multiply the half by the number of sides: the whole part is the
 * die, and the fraction that is left serves for the next die. A throw is made again if either half
 * is one of the 65536 mod `ways` values that would favour some result (Lemire's test). Any dice
 * whose sides multiply to a divisor of `ways` are then exactly fair and independent.
 */
#ifndef WO_BASE_DICE_H
#define WO_BASE_DICE_H

#include "base/base.h"

#define WO_GOLDEN_GAMMA UINT64_C(0x9E3779B97F4A7C15)
#define WO_PCG_MULTIPLIER UINT32_C(747796405)
#define WO_PCG_SCRAMBLER UINT32_C(277803737)

/* SplitMix64's finaliser. */
static inline uint64_t wo_mix64(uint64_t word) {
    word = (word ^ word >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    word = (word ^ word >> 27) * UINT64_C(0x94D049BB133111EB);
    return word ^ word >> 31;
}

typedef struct {
    uint32_t state;
    uint32_t increment; /* odd; chooses the stream */
} wo_dice;

typedef uint16_t wo_half;

typedef struct {
    wo_half halves[2];
} wo_throw;

/* What a seed contributes to the dice of its battles. A war has one key for each of its battles;
 * the first, `stage` 0, is that of a battle on its own. */
static inline uint64_t wo_dice_key(uint64_t seed, int stage) {
    return wo_mix64(wo_mix64(seed + WO_GOLDEN_GAMMA) + (uint64_t)stage * WO_GOLDEN_GAMMA);
}

static inline wo_dice wo_dice_for(uint64_t key, uint64_t battle) {
    uint64_t hash = wo_mix64(key + battle * WO_GOLDEN_GAMMA);
    return (wo_dice){.state = (uint32_t)hash, .increment = (uint32_t)(hash >> 32) | 1};
}

static inline uint32_t wo_pcg_output(uint32_t state) {
    uint32_t word = (state >> ((state >> 28) + 4) ^ state) * WO_PCG_SCRAMBLER;
    return word >> 22 ^ word;
}

static inline uint32_t wo_dice_word(wo_dice *dice) {
    uint32_t state = dice->state;
    dice->state = state * WO_PCG_MULTIPLIER + dice->increment;
    return wo_pcg_output(state);
}

static inline wo_throw wo_throw_of(uint32_t word) {
    return (wo_throw){{(wo_half)word, (wo_half)(word >> 16)}};
}

/* A half is unfair if the fraction left after all of its dice is under this. */
static inline int wo_half_threshold(int ways) {
    return 65536 % ways;
}

static inline bool wo_half_is_fair(wo_half half, int ways) {
    int left = (wo_half)((uint32_t)half * (uint32_t)ways);
    return left >= ways || left >= wo_half_threshold(ways);
}

static inline bool wo_throw_is_fair(wo_throw thrown, int first_ways, int second_ways) {
    return wo_half_is_fair(thrown.halves[0], first_ways) &&
           wo_half_is_fair(thrown.halves[1], second_ways);
}

static inline wo_throw wo_dice_throw(wo_dice *dice, int first_ways, int second_ways) {
    for (;;) {
        wo_throw thrown = wo_throw_of(wo_dice_word(dice));
        if (wo_throw_is_fair(thrown, first_ways, second_ways)) {
            return thrown;
        }
    }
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
static inline uint32_t wo_dice_below(wo_dice *dice, uint32_t count) {
    for (;;) {
        uint64_t product = (uint64_t)wo_dice_word(dice) * count;
        if ((uint32_t)product >= count || (uint32_t)product >= -count % count) {
            return (uint32_t)(product >> 32);
        }
    }
}

#endif
