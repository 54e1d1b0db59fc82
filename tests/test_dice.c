#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rules/tokens/rolls.h"
#include "rules/war_machine/rolls.h"
#include "support/pcg_oracle.h"
#include "support/random.h"
#include "support/testing.h"

/* Seeds a generator in the way that PCG's own library does. */
static random_source seeded_like_pcg(uint32_t seed, uint32_t stream) {
    uint32_t increment = stream << 1 | 1;
    return (random_source){.state = (seed + increment) * WO_PCG_MULTIPLIER + increment,
                           .increment = increment};
}

TEST(the_generator_gives_pcgs_published_outputs) {
    static const uint32_t PUBLISHED[] = {0xf84b622d, 0xdc1e5bb4, 0x74fb8ac1,
                                         0xb3bbf8de, 0x9cf62074, 0x2d2f5e33};
    random_source dice = seeded_like_pcg(42, 54);
    for (size_t i = 0; i < WO_COUNT(PUBLISHED); i++) {
        assert_int_equal(random_word(&dice), PUBLISHED[i]);
    }
}

TEST(the_generator_follows_pcgs_own_library) {
    enum { WORDS = 500 };
    uint32_t expected[WORDS];
    for (uint64_t trial = 0; trial < 100; trial++) {
        uint64_t random = wo_mix64(trial);
        random_source dice = seeded_like_pcg((uint32_t)random, (uint32_t)(random >> 33));
        pcg_oracle((uint32_t)random, (uint32_t)(random >> 33), expected, WORDS);
        for (int i = 0; i < WORDS; i++) {
            assert_int_equal(random_word(&dice), expected[i]);
        }
    }
}

TEST(the_battles_of_a_block_get_the_words_of_one_pcg_generator) {
    static uint32_t expected[WO_DICE_BLOCK];
    pcg_oracle(42, 54, expected, WO_DICE_BLOCK);
    random_source first = seeded_like_pcg(42, 54);
    random_source second = first;
    random_word(&second);
    wo_stream stream = {first.state, second.state - first.state};
    for (uint64_t battle = 0; battle < WO_DICE_BLOCK; battle++) {
        wo_dice dice = wo_dice_for(1, 5 * WO_DICE_BLOCK + battle);
        assert_int_equal(wo_stream_word(stream, dice.offset), expected[battle]);
    }
}

TEST(the_hash_gives_splitmix64s_published_outputs) {
    assert_int_equal(wo_mix64(WO_GOLDEN_GAMMA), 0xe220a8397b1dcdaf);
    assert_int_equal(wo_mix64(2 * WO_GOLDEN_GAMMA), 0x6e789e6aa1b965f4);
}

/* Over all 65,536 halves, each combination of the dice must come up exactly as often as any other.
 */
static void assert_exactly_fair(int ways, const int *sides, int dice) {
    static int counts[65536];
    int combinations = 1;
    for (int i = 0; i < dice; i++) {
        combinations *= sides[i];
    }
    memset(counts, 0, sizeof counts);
    for (uint32_t value = 0; value < 65536; value++) {
        wo_half half = (wo_half)value;
        bool fair = wo_half_is_fair(half, ways);
        int combination = 0;
        for (int i = 0; i < dice; i++) {
            combination = combination * sides[i] + wo_half_draw(&half, sides[i]);
        }
        counts[combination] += fair;
    }
    for (int i = 0; i < combinations; i++) {
        assert_int_equal(counts[i], 65536 / ways * (ways / combinations));
    }
}

TEST(every_throw_is_exactly_fair) {
    assert_exactly_fair(WO_TWO_D20, (int[]){20, 20}, 2);
    assert_exactly_fair(WO_THREE_D6, (int[]){6, 6, 6}, 3);
    assert_exactly_fair(WO_THREE_D6, (int[]){6, 6}, 2);
    assert_exactly_fair(WO_D20_AND_TWO_D6, (int[]){20, 6, 6}, 3);
    assert_exactly_fair(WO_HERO_SECOND_WAYS, (int[]){6, 6}, 2);
    assert_exactly_fair(WO_HERO_SECOND_WAYS, (int[]){6, 20}, 2);
    assert_exactly_fair(WO_FUMBLE_WAYS, (int[]){6, 6, 6, 6}, 4);
    assert_exactly_fair(WO_LOT_DIGITS, (int[]){WO_LOT_DIGITS}, 1);
    assert_exactly_fair(WO_TWO_D4, (int[]){4, 4}, 2);
    assert_exactly_fair(WO_D4_AND_D10, (int[]){4, 10}, 2);
    assert_exactly_fair(24, (int[]){8}, 1);
    for (int sides = 1; sides <= 1000; sides += sides < 100 ? 1 : 97) {
        assert_exactly_fair(sides, &sides, 1);
    }
}

/* Every die of a critical hit is in one half, which is exactly fair for the dice that it holds. */
static void assert_damage_fair(const wo_duel_sheet *sheet) {
    int die = 0;
    for (int which = 0; which < 2; which++) {
        wo_damage_half half = wo_first_damage_half(sheet, which);
        int sides[16] = {20};
        for (int count = 1; die < sheet->damage.dice * (which ? sheet->multiplier : 1); count = 0) {
            for (; die < half.end; die++) {
                sides[count++] = wo_sides_of_die(&sheet->damage, die);
            }
            assert_true(count > 0);
            assert_exactly_fair(half.ways, sides, count);
            half = wo_next_damage_half(sheet, which, half);
        }
    }
    assert_int_equal(die, sheet->damage.dice * sheet->multiplier);
}

TEST(damage_is_exactly_fair_however_its_dice_fall_into_halves) {
    assert_damage_fair(&(wo_duel_sheet){.damage = {{{1, 12}}, 1, .dice = 1}, .multiplier = 3});
    assert_damage_fair(&(wo_duel_sheet){.damage = {{{8, 6}}, 1, .dice = 8}, .multiplier = 2});
    assert_damage_fair(
        &(wo_duel_sheet){.damage = {{{1, 1000}, {3, 7}, {1, 999}}, 3, .dice = 5}, .multiplier = 2});
}

/* Without rejection, a third of the numbers under 3 x 2^30 would come up twice as often. */
TEST(a_large_draw_has_no_bias) {
    enum { DRAWS = 90000 };
    int multiples = 0;
    for (uint64_t battle = 0; battle < DRAWS; battle++) {
        multiples += wo_dice_below(wo_dice_for(1, battle), 0, 3U << 30) % 3 == 0;
    }
    assert_near((double)multiples / DRAWS, 1.0 / 3, 0.007);
}

typedef struct {
    uint64_t seeds, battles;
    int stages;
    wo_label label;
} offset;

static int d20_by_label(uint64_t key, uint64_t battle, wo_label label) {
    wo_throw thrown = wo_dice_throw(wo_dice_for(key, battle), label, 20, 20);
    return wo_half_draw(&thrown.halves[0], 20);
}

/* How far the pairs of a die and its neighbour are from independent, in standard deviations. */
static double dependence(offset apart) {
    enum { PAIRS = 200000 };
    int counts[20][20] = {0};
    uint64_t keys[] = {wo_dice_key(1, 0), wo_dice_key(1 + apart.seeds, apart.stages)};
    for (uint64_t battle = 0; battle < PAIRS; battle++) {
        counts[d20_by_label(keys[0], battle, 0)]
              [d20_by_label(keys[1], battle + apart.battles, apart.label)]++;
    }
    double chi_squared = 0;
    for (int i = 0; i < 400; i++) {
        int count = counts[i / 20][i % 20];
        chi_squared += pow(count - PAIRS / 400.0, 2) / (PAIRS / 400.0);
    }
    return (chi_squared - 399) / sqrt(2 * 399);
}

TEST(neighbouring_battles_seeds_and_throws_are_independent) {
    static const offset NEIGHBOURS[] = {
        {.battles = 1},
        {.battles = 2},
        {.battles = 1024},
        {.battles = WO_DICE_BLOCK},
        {.battles = UINT64_C(1) << 32},
        {.seeds = 1},
        {.seeds = 1, .battles = 1},
        {.seeds = 1, .battles = UINT64_MAX},
        {.stages = 1},
        {.stages = 1, .battles = UINT64_MAX},
        {.stages = 1, .seeds = UINT64_MAX},
        {.label = 1},
        {.label = 2},
        {.label = 16},
        {.label = 1, .battles = UINT64_MAX},
    };
    for (size_t i = 0; i < WO_COUNT(NEIGHBOURS); i++) {
        assert_near(dependence(NEIGHBOURS[i]), 0, 4.5);
    }
    assert_near(dependence((offset){.label = WO_NEXT_THROW}), 0, 4.5);
    assert_near(dependence((offset){.label = WO_AFTER_A_TIE}), 0, 4.5);
    assert_true(dependence((offset){0}) > 1000);
}

/* The battles of a block share their generators. If that tied them together, the count of an event
 * would not vary from seed to seed as the intervals assume. */
TEST(a_count_varies_between_seeds_as_much_as_for_independent_battles) {
    enum { SEEDS = 2000, BATTLES = 1000 };
    double variance = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        uint64_t key = wo_dice_key(seed, 0);
        int count = 0;
        for (uint64_t battle = 0; battle < BATTLES; battle++) {
            count += d20_by_label(key, battle, 1) + d20_by_label(key, battle, 2) < 20;
        }
        variance += pow(count - BATTLES * 0.525, 2) / SEEDS;
    }
    assert_near(variance / (BATTLES * 0.525 * 0.475), 1, 4 * sqrt(2.0 / SEEDS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_gives_pcgs_published_outputs),
        cmocka_unit_test(the_generator_follows_pcgs_own_library),
        cmocka_unit_test(the_battles_of_a_block_get_the_words_of_one_pcg_generator),
        cmocka_unit_test(the_hash_gives_splitmix64s_published_outputs),
        cmocka_unit_test(every_throw_is_exactly_fair),

        cmocka_unit_test(damage_is_exactly_fair_however_its_dice_fall_into_halves),
        cmocka_unit_test(a_large_draw_has_no_bias),
        cmocka_unit_test(neighbouring_battles_seeds_and_throws_are_independent),
        cmocka_unit_test(a_count_varies_between_seeds_as_much_as_for_independent_battles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
