/* Every kernel and thread count gives the same results, and independent methods agree with them. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "engine/survey.h"
#include "engine/tables.h"
#include "support/generate.h"
#include "support/random.h"
#include "support/scripted.h"

static void assert_same_bytes_everywhere(const char *scenario, uint64_t battles) {
    static const int THREADS[] = {1, 2, 7};
    wo_report *report = ask_run(
        scenario, NULL, (wo_options){battles, 5, .threads = 1, .kernel = WO_KERNEL_REFERENCE});
    char *expected = all_tables(report);
    for (wo_kernel kernel = WO_KERNEL_REFERENCE; wo_kernel_available(kernel); kernel++) {
        for (size_t i = kernel == WO_KERNEL_REFERENCE; i < WO_COUNT(THREADS); i++) {
            wo_report *other = ask_run(
                scenario, NULL, (wo_options){battles, 5, .threads = THREADS[i], .kernel = kernel});
            char *found = all_tables(other);
            if (strcmp(found, expected) != 0 || other->typical.number != report->typical.number ||
                other->upset.number != report->upset.number) {
                fail_msg("%s on %d threads differs:\n%s", wo_kernel_name(kernel), THREADS[i],
                         scenario);
            }
            free(found);
            wo_report_free(other);
        }
    }
    free(expected);
    wo_report_free(report);
}

TEST(token_battles_give_the_same_bytes_on_every_kernel_and_thread_count) {
    assert_same_bytes_everywhere("overrun", 1000);
    assert_same_bytes_everywhere("duel", 20001);
    assert_same_bytes_everywhere("line", 70001);
    for (uint64_t seed = 0; seed < 60; seed++) {
        assert_same_bytes_everywhere(generate_token_scenario(seed, seed % 4 ? WITH_HEROES : PLAIN),
                                     300 + 17 * seed);
    }
}

TEST(war_machine_battles_and_all_wars_do_too) {
    for (uint64_t seed = 0; seed < 15; seed++) {
        assert_same_bytes_everywhere(generate_machine_scenario(seed, PLAIN), 5000 + seed);
        assert_same_bytes_everywhere(generate_machine_scenario(seed, WITH_WAR), 1500 + seed);
        assert_same_bytes_everywhere(generate_token_scenario(seed, WITH_HEROES | WITH_WAR),
                                     400 + seed);
    }
}

TEST(kernels_agree_battle_for_battle_up_to_the_last_battle_number) {
    for (uint64_t seed = 100; seed < 200; seed++) {
        uint64_t first = seed % 2 ? (uint64_t)WO_MAX_BATTLES - 2000 : (UINT64_C(1) << 32) - 500;
        assert_kernels_match_reference(
            plan_contest(generate_token_scenario(seed, WITH_HEROES), NULL), first, 1100);
        assert_kernels_match_reference(plan_contest(generate_machine_scenario(seed, PLAIN), NULL),
                                       first, 1100);
    }
}

static int pick(random_source *dice, int low, int high) {
    return low + (int)random_below(dice, (uint32_t)(high - low + 1));
}

/* Nobody, one or several of an army's `count` heroes. */
static void add_names(wo_text *text, random_source *dice, const char *key, int letter, int count,
                      int except) {
    wo_text_printf(text, "%s: [", key);
    for (int left = pick(dice, 0, 2) ? pick(dice, 1, 5) / 2 + 1 - (except >= 0) : 0; left > 0;
         left--) {
        int number = pick(dice, 0, count - 1);
        if (number != except) {
            wo_text_printf(text, "%c%d, ", letter, number);
        }
    }
    wo_text_puts(text, "], ");
}

static void add_duellist(wo_text *text, random_source *dice, int army, int number, int count) {
    static const char *const DAMAGE[] = {"3",   "1d8+2",  "2d6-4", "1d4+1d12+3d20",
                                         "9d3", "1d1000", "2d6+1"};
    static const char *const TO_HIT[] = {"4", "[9, 4]", "[-30, 30, 5]", "[8, 8, 8, 8, 8]"};
    wo_text_printf(text, "      %c%d: {hp: %d, ", 'a' + army, number, pick(dice, 20, 150));
    wo_text_printf(text, "withdraw_at: %d, attacks: {kind: melee, bonus: 6}, ",
                   pick(dice, 0, 1) * 19);
    add_names(text, dice, "challenge", 'b' - army, count, -1);
    add_names(text, dice, "defends", 'a' + army, count, number);
    wo_text_printf(text, "duel: {ac: %d, ", pick(dice, 10, 25));
    wo_text_printf(text, "initiative: %d, ", pick(dice, 0, 3) / 3);
    wo_text_printf(text, "to_hit: %s, ", TO_HIT[pick(dice, 0, 3)]);
    wo_text_printf(text, "damage: %s, ", DAMAGE[pick(dice, 0, 6)]);
    wo_text_printf(text, "threat: 17, multiplier: %d, ", pick(dice, 1, 4));
    wo_text_printf(text, "ranged: %s}}\n", pick(dice, 0, 3) ? "false" : "true");
}

/* Challenges and wards are drawn at random, from pairs to one tangle of 62. Most initiatives are
 * equal, so that lots are drawn, and now and then are equal in their first digit. */
TEST(kernels_agree_on_duels_of_any_shape) {
    static const int SIDES[] = {1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 6, 9, 31};
    for (size_t i = 0; i < WO_COUNT(SIDES); i++) {
        random_source dice = random_for(1, i);
        wo_text text = {0};
        wo_text_puts(&text, "rules: tokens\nrulings: {max_rounds: 3}\narmies:\n");
        for (int army = 0; army < WO_ARMIES; army++) {
            wo_text_printf(&text, "  Army %d:\n    score: 10\n    heroes:\n", army);
            for (int number = 0; number < SIDES[i]; number++) {
                add_duellist(&text, &dice, army, number, SIDES[i]);
            }
        }
        assert_kernels_match_reference(plan_contest(wo_text_string(&text), NULL),
                                       WO_DICE_BLOCK - 100, 1100);
        wo_text_free(&text);
    }
}

TEST(values_at_the_limits_fit_the_lanes) {
    assert_same_bytes_everywhere(
        "rules: tokens\nrulings: {battle_dc: -1000, morale_dc: 1000, hero_base_ac: -1000, "
        "retreat_penalty: -1000}\narmies:\n"
        "  Red: {score: 9, plan: 1000, general: {tactics: 1000, charisma: -1000, name: Rhea, hp: "
        "30000, hero_points: 30000,\n"
        "    attacks: {kind: wand, bonus: 1000, supply: 30000}, challenge: Bors, duel: {ac: -1000, "
        "to_hit: [1000, -1000], initiative: 1000, damage: 2d1000+1000, threat: 1, multiplier: "
        "10}}}\n"
        "  Blue: {score: 9, plan: -1000, general: {tactics: -1000, name: Bors, hp: 30000, "
        "damage_taken: 29999,\n"
        "    duel: {ac: 1000, to_hit: 1000, initiative: -1000, damage: 100d150-1000}}, heroes: "
        "{Ghost: {hp: 1, damage_taken: 30000}, Heir: {}}}\n",
        2000);
}

TEST(the_longest_battles_are_counted_to_the_end) {
    const char *const *changes =
        CHANGES("rulings.max_rounds=10000", "West.retreat_at=10", "rounds_fought=9999");
    wo_report *report = ask_run("stalemate", changes, (wo_options){.battles = 100});
    assert_near(figure(report, "rounds", "rounds=10001", "battles"), 100, 0);
    wo_report_free(report);
}

/* A normal approximation, widened for rare events. */
static void assert_same_chance(double found, double expected, double battles) {
    assert_near(found, expected,
                5 * sqrt(fmax(expected * (1 - expected), 0) / battles) + 8 / battles);
}

static void assert_same_table(const wo_report *sampled, const wo_report *solved, const char *name,
                              const char *column, double scale) {
    const wo_table *table = table_of(sampled, name);
    double battles = (double)wo_report_battles(sampled);
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        double found = wo_table_number(table, row, column);
        double expected = wo_table_number(table_of(solved, name), row, column);
        if (scale == 1) {
            assert_same_chance(found, expected, battles);
        } else {
            assert_near(found, expected, 5 * scale / sqrt(battles));
        }
    }
}

TEST(sampling_agrees_with_the_exact_solution) {
    for (uint64_t seed = 0; seed < 120; seed++) {
        bool tokens = seed % 2;
        const char *scenario =
            (tokens ? generate_token_scenario : generate_machine_scenario)(seed, PLAIN);
        wo_report *sampled = ask_run(scenario, NULL, (wo_options){.battles = 200000, .seed = seed});
        wo_report *solved = ask_exact(scenario, NULL);
        assert_same_table(sampled, solved, "win_rates", "probability", 1);
        assert_same_table(sampled, solved, "endings", "probability", 1);
        assert_same_table(sampled, solved, "units", "mean_lost", 300);
        assert_near(expectation(solved, "casualties", "army=B", "loss_percent"),
                    100 * figure(solved, "measures", "measure=B.loss", "value"), 1e-9);
        if (tokens) {
            assert_same_table(sampled, solved, "token_curves", "mean", 4);
            assert_same_table(sampled, solved, "token_curves", "still_fighting", 1);
            assert_same_table(sampled, solved, "characters", "fell", 1);
        }
        wo_report_free(sampled);
        wo_report_free(solved);
    }
}

static wo_report *tabulate(const wo_contest *contest, const wo_tally *tally) {
    wo_report *report = calloc(1, sizeof *report);
    assert_non_null(report);
    *report = (wo_report){.armies = {"first", "second"}, .battles = tally->total};
    wo_odds odds = wo_odds_of(contest, tally);
    wo_add_win_rates(report, &odds);
    contest->ops->tabulate(contest->plan, tally, report);
    return report;
}

/* Merges a tally with copies of itself, which must leave every mean as it was. */
static void assert_no_overflow(const char *scenario, const char *const *changes, const char *table,
                               const char *column) {
    const wo_contest *contest = plan_contest(scenario, changes);
    wo_tally tally = fight_battles(contest, wo_kernel_fastest(), 0, 1000, NULL);
    wo_report *before = tabulate(contest, &tally);
    double loss = wo_odds_of(contest, &tally).loss[1].mean;
    wo_tally copy;
    assert_true(wo_tally_init(&copy, tally.size));
    while (tally.total < WO_MAX_BATTLES) {
        memcpy(copy.counts, tally.counts, tally.size * sizeof(uint64_t));
        copy.total = tally.total;
        wo_tally_merge(&tally, &copy);
    }
    wo_report *after = tabulate(contest, &tally);
    double expected = figure(before, table, "", column);
    assert_true(expected > 20000);
    assert_near(figure(after, table, "", column) / expected, 1, 1e-12);
    assert_near(win_rate(after, "first"), win_rate(before, "first"), 1e-12);
    assert_near(wo_odds_of(contest, &tally).loss[1].mean, loss, 1e-11);
    wo_report_free(before);
    wo_report_free(after);
    wo_tally_free(&tally);
    wo_tally_free(&copy);
}

TEST(no_counter_overflows_at_the_limit_of_battles) {
    assert_no_overflow("mid-battle", CHANGES("Alliance.general.damage_taken=30000"), "characters",
                       "mean_damage");
    assert_no_overflow("line", CHANGES("Alliance.scale=9e8", "Horde.scale=9e8"), "units",
                       "mean_lost");
    assert_no_overflow("three-battles", CHANGES("Alliance.scale=9e8", "Horde.scale=9e8"), "units",
                       "mean_lost");
    assert_no_overflow("three-battles", CHANGES("Alliance.scale=9e8", "Horde.scale=9e8"),
                       "war_battles", "mean_strength");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(token_battles_give_the_same_bytes_on_every_kernel_and_thread_count),
        cmocka_unit_test(war_machine_battles_and_all_wars_do_too),
        cmocka_unit_test(kernels_agree_battle_for_battle_up_to_the_last_battle_number),
        cmocka_unit_test(kernels_agree_on_duels_of_any_shape),
        cmocka_unit_test(values_at_the_limits_fit_the_lanes),
        cmocka_unit_test(the_longest_battles_are_counted_to_the_end),
        cmocka_unit_test(sampling_agrees_with_the_exact_solution),
        cmocka_unit_test(no_counter_overflows_at_the_limit_of_battles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
