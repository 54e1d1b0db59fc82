/* Scores, tokens and casualties by unit. */
#include <math.h>

#include "rules/tokens/rules/rules.h"
#include "support/random.h"
#include "support/scripted.h"

#define AGAINST_1000(units) "rules: tokens\narmies:\n  Red: {" units "}\n  Blue: {score: 1000}\n"

TEST(scores_are_exact_fractions) {
    assert_contains(check_of(AGAINST_1000("units: {Imps: {count: 180, cr: 1/3}}"), NULL),
                    "180 x CR 1/3 = 60\n");
    assert_contains(check_of(AGAINST_1000("units: {Imps: {count: 200, cr: 1/3}}"), NULL),
                    "Score: 66 2/3\n");
    assert_contains(check_of(AGAINST_1000("units: {Imps: {count: 1800, cr: 0.33}}"), NULL),
                    "rounded down = 6\n");
    assert_contains(check_of(AGAINST_1000("units: {Imps: {count: 1799, cr: 0.33}}"), NULL),
                    "rounded down = 5\n");
    assert_contains(check_of(AGAINST_1000("score: 1000"), NULL), "Tokens: 10, for an equal score");
}

TEST(scale_rounds_troops_halves_up_but_not_a_bare_score) {
    assert_contains(
        check_of(AGAINST_1000("scale: 1.5, units: {A: {count: 3, cr: 1}, B: {count: 101, cr: 1}}"),
                 NULL),
        "Score: 157\n");
    assert_contains(check_of(AGAINST_1000("scale: 0.5, score: 199"), NULL),
                    "10 x 99.5 / 1,000, rounded down = 0");
}

TEST(check_says_what_another_token_takes) {
    const char *story = check_of("line", NULL);
    assert_contains(story, "Another token takes: Grunts +100, or Peons +300, or Ogres +25");
    assert_contains(story, "To cost the foe a token takes: Footmen +1");
}

TEST(the_largest_armies_still_add_up) {
    assert_contains(check_of(AGAINST_1000("units: {Gods: {count: 1e12, cr: 1000}}"),
                             CHANGES("Blue.score=99999999999999")),
                    "rounded down = 0");
    assert_contains(check_of(AGAINST_1000("units: {Gods: {count: 1e12, cr: 1000}}"),
                             CHANGES("Blue.score=1e14")),
                    "rounded down = 1");
}

static void assert_casualties(const int64_t *counts, int64_t *crs, int tenths,
                              const int64_t *expected) {
    int64_t lost[3];
    wo_token_casualties(&(wo_token_army){.roster.unit_count = 3, .weights = crs}, counts, tenths,
                        10, lost);
    assert_memory_equal(lost, expected, sizeof lost);
}

#define THREE(a, b, c) ((int64_t[]){a, b, c})

TEST(rounding_comes_as_close_to_the_share_as_it_can) {
    assert_casualties(THREE(100, 20, 0), THREE(1, 5, 1), 3, THREE(30, 6, 0));
    /* 1.7 + 1.6 + 1.4 is 1.7 short: the first two each bring it closer. */
    assert_casualties(THREE(17, 16, 14), THREE(1, 1, 1), 1, THREE(2, 2, 1));
    /* Half a troop short, and a whole one would be no closer. */
    assert_casualties(THREE(15, 10, 10), THREE(1, 1, 1), 1, THREE(1, 1, 1));
    /* Ties go in file order. */
    assert_casualties(THREE(14, 14, 14), THREE(1, 1, 1), 1, THREE(2, 1, 1));
    /* 0.4 of a dragon and 0.3 + 0.1 of a troop: the dragon would overshoot, so both troops go. */
    assert_casualties(THREE(4, 3, 1), THREE(20, 1, 1), 1, THREE(0, 1, 1));
    /* A unit of CR 0 cannot bring it closer. */
    assert_casualties(THREE(9, 4, 0), THREE(0, 10, 1), 1, THREE(0, 0, 0));
}

TEST(no_unit_loses_more_than_a_troop_beyond_its_share) {
    random_source dice = random_for(7, 7);
    for (int trial = 0; trial < 5000; trial++) {
        int64_t counts[5];
        int64_t crs[5];
        int64_t lost[5];
        for (int unit = 0; unit < 5; unit++) {
            counts[unit] = random_below(&dice, 60);
            crs[unit] = random_below(&dice, 9);
        }
        int shares = 1 + (int)random_below(&dice, 10);
        int unrecovered = (int)random_below(&dice, (uint32_t)shares + 1);
        wo_token_casualties(&(wo_token_army){.roster.unit_count = 5, .weights = crs}, counts,
                            unrecovered, shares, lost);
        for (int unit = 0; unit < 5; unit++) {
            assert_true(fabs((double)lost[unit] - (double)(counts[unit] * unrecovered) / shares) <
                        1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_are_exact_fractions),
        cmocka_unit_test(scale_rounds_troops_halves_up_but_not_a_bare_score),
        cmocka_unit_test(check_says_what_another_token_takes),
        cmocka_unit_test(the_largest_armies_still_add_up),
        cmocka_unit_test(rounding_comes_as_close_to_the_share_as_it_can),
        cmocka_unit_test(no_unit_loses_more_than_a_troop_beyond_its_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
