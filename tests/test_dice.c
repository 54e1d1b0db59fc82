#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/dice.h"
#include "support/pcg_oracle.h"
#include "support/testing.h"

/* Seeds a generator in the way that PCG's own library does. */
static wo_dice seeded_like_pcg(uint32_t seed, uint32_t stream) {
    uint32_t increment = stream << 1 | 1;
    return (wo_dice){.state = (seed + increment) * WO_PCG_MULTIPLIER + increment,
                     .increment = increment};
}

TEST(the_generator_gives_pcgs_published_outputs) {
    static const uint32_t PUBLISHED[] = {0xf84b622d, 0xdc1e5bb4, 0x74fb8ac1,
                                         0xb3bbf8de, 0x9cf62074, 0x2d2f5e33};
    wo_dice dice = seeded_like_pcg(42, 54);
    for (size_t i = 0; i < WO_COUNT(PUBLISHED); i++) {
        assert_int_equal(wo_dice_word(&dice), PUBLISHED[i]);
    }
}

TEST(the_generator_follows_pcgs_own_library) {
    enum { WORDS = 500 };
    uint32_t expected[WORDS];
    for (uint64_t trial = 0; trial < 100; trial++) {
        uint64_t random = wo_mix64(trial);
        wo_dice dice = seeded_like_pcg((uint32_t)random, (uint32_t)(random >> 33));
        pcg_oracle((uint32_t)random, (uint32_t)(random >> 33), expected, WORDS);
        for (int i = 0; i < WORDS; i++) {
            assert_int_equal(wo_dice_word(&dice), expected[i]);
        }
    }
}

TEST(the_hash_gives_splitmix64s_published_outputs) {
    assert_int_equal(wo_mix64(WO_GOLDEN_GAMMA), 0xe220a8397b1dcdaf);
    assert_int_equal(wo_mix64(2 * WO_GOLDEN_GAMMA), 0x6e789e6aa1b965f4);
}

/* Over all 65,536 cups, each combination of the dice must come up exactly as often as any other. */
static void assert_exactly_fair(int ways, const int *sides, int dice) {
    static int counts[65536];
    int combinations = 1;
    for (int i = 0; i < dice; i++) {
        combinations *= sides[i];
    }
    memset(counts, 0, sizeof counts);
    for (uint32_t value = 0; value < 65536; value++) {
        wo_cup cup = (wo_cup)value;
        bool fair = wo_cup_is_fair(cup, ways);
        int combination = 0;
        for (int i = 0; i < dice; i++) {
            combination = combination * sides[i] + wo_cup_draw(&cup, sides[i]);
        }
        counts[combination] += fair;
    }
    for (int i = 0; i < combinations; i++) {
        assert_int_equal(counts[i], 65536 / ways * (ways / combinations));
    }
}

TEST(every_throw_is_exactly_fair) {
    assert_exactly_fair(400, (int[]){20, 20}, 2);
    assert_exactly_fair(216, (int[]){6, 6, 6}, 3);
    assert_exactly_fair(216, (int[]){6, 6}, 2);
    assert_exactly_fair(24, (int[]){8}, 1);
    for (int sides = 1; sides <= 1000; sides += sides < 100 ? 1 : 97) {
        assert_exactly_fair(sides, &sides, 1);
    }
}

/* Without rejection, a third of the numbers under 3 x 2^30 would come up twice as often. */
TEST(a_large_draw_has_no_bias) {
    enum { DRAWS = 90000 };
    wo_dice dice = wo_dice_for(1, 1);
    int multiples = 0;
    for (int i = 0; i < DRAWS; i++) {
        multiples += wo_dice_below(&dice, 3U << 30) % 3 == 0;
    }
    assert_near((double)multiples / DRAWS, 1.0 / 3, 0.007);
}

typedef struct {
    uint64_t seeds, battles;
    int stages, words;
} offset;

static int d20_at(uint64_t seed, uint64_t battle, int stage, int words) {
    wo_dice dice = wo_dice_for(wo_dice_key(seed, stage), battle);
    while (words-- > 0) {
        wo_dice_word(&dice);
    }
    wo_throw thrown = wo_dice_throw(&dice, 20, 20);
    return wo_cup_draw(&thrown.cups[0], 20);
}

/* How far the pairs of a die and its neighbour are from independent, in standard deviations. */
static double dependence(offset apart) {
    enum { PAIRS = 400000 };
    int counts[20][20] = {0};
    for (uint64_t battle = 0; battle < PAIRS; battle++) {
        counts[d20_at(1, battle, 0, 0)]
              [d20_at(1 + apart.seeds, battle + apart.battles, apart.stages, apart.words)]++;
    }
    double chi_squared = 0;
    for (int i = 0; i < 400; i++) {
        int count = counts[i / 20][i % 20];
        chi_squared += pow(count - PAIRS / 400.0, 2) / (PAIRS / 400.0);
    }
    return (chi_squared - 399) / sqrt(2 * 399);
}

TEST(neighbouring_battles_seeds_and_words_are_independent) {
    static const offset NEIGHBOURS[] = {
        {.battles = 1},
        {.battles = 2},
        {.battles = 1024},
        {.battles = UINT64_C(1) << 32},
        {.seeds = 1},
        {.seeds = 1, .battles = 1},
        {.seeds = 1, .battles = UINT64_MAX},
        {.stages = 1},
        {.stages = 1, .battles = UINT64_MAX},
        {.stages = 1, .seeds = UINT64_MAX},
        {.words = 1},
        {.words = 2},
        {.words = 16},
        {.words = 1, .battles = UINT64_MAX},
    };
    for (size_t i = 0; i < WO_COUNT(NEIGHBOURS); i++) {
        assert_near(dependence(NEIGHBOURS[i]), 0, 4.5);
    }
    assert_true(dependence((offset){0}) > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_gives_pcgs_published_outputs),
        cmocka_unit_test(the_generator_follows_pcgs_own_library),
        cmocka_unit_test(the_hash_gives_splitmix64s_published_outputs),
        cmocka_unit_test(every_throw_is_exactly_fair),
        cmocka_unit_test(a_large_draw_has_no_bias),
        cmocka_unit_test(neighbouring_battles_seeds_and_words_are_independent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
