/* What carries over from battle to battle, with loaded dice. */
#include <math.h>
#include <string.h>

#include "support/generate.h"
#include "support/scripted.h"

#define TWO_BATTLES "war: {battles: {Ford: {}, Pass: {}}}\n"
#define TOKENS                                                                                     \
    "rules: tokens\nrulings: {max_rounds: 1}\narmies:\n"                                           \
    "  Red: {units: {Foot: {count: 100, cr: 1}, Horse: {count: 0, cr: 2}}}\n"                      \
    "  Blue: {score: 100}\n" TWO_BATTLES
#define QUIET 1, 1
#define RED_ROUTS_BLUE 15, 1, 1, 6

static const char *second_battle(const char *story) {
    const char *second = strstr(story, "Battle 2:");
    assert_non_null(second);
    return second;
}

TEST(tokens_are_worked_out_again_from_the_survivors) {
    const char *story = play(TOKENS, NULL, DICE(20, 1, 1, 5, 5, QUIET));
    assert_contains(second_battle(story), "Blue: score 80, 8 tokens");
    assert_contains(story, "War result: victory for Red");
}

TEST(reinforcements_join_for_good_and_are_scaled) {
    const char *story =
        play(TOKENS,
             CHANGES("Red.scale=1.5", "war.battles.Pass.Red.reinforcements={Horse: 15}",
                     "war.battles.Ford.Blue.reinforcements=50", "war.battles.Keep={}"),
             DICE(QUIET, QUIET, QUIET));
    assert_contains(story, "Red: score 150, 10 tokens.\n  Blue: score 150, 10 tokens");
    assert_contains(strstr(story, "Battle 3:"),
                    "Red: score 196, 10 tokens.\n  Blue: score 150, 7 tokens");
    assert_contains(story, "War result: draw");
}

TEST(a_battle_replaces_keys_for_itself_alone) {
    const char *story = play(
        TOKENS, CHANGES("Red.terrain=slight", "Red.plan=1", "war.battles.Ford.Red.terrain=major"),
        DICE(QUIET, 2, 2));
    assert_contains(story, "(1) - 3 foe's terrain");
    assert_contains(story, "(1) + 1 plan");
    assert_contains(story, "(2) - 1 foe's terrain");
}

TEST(a_null_in_the_file_is_no_value_and_one_from_a_path_removes_the_key) {
    const char *scenario =
        "rules: tokens\nrulings: {max_rounds: 1}\narmies:\n  Red: {score: 9, retreat_at: 3, "
        "terrain: major}\n  Blue: {score: 9}\n"
        "war: {battles: {Ford: {Red: {retreat_at: null, terrain: none}}, Pass: ~}}";
    assert_contains(check_of(scenario, NULL), "Ford\n  Red: terrain none; plan +0\n");
    assert_contains(check_of(scenario, NULL), "Battle 2: Pass");
    assert_contains(check_of(scenario, CHANGES("war.battles.Ford.Red.terrain=null")),
                    "Ford\n  Red: terrain major; plan +0\n");
    assert_lacks(check_of(scenario, CHANGES("war.battles.Pass=null")), "Battle 2");
}

TEST(percentiles_of_huge_units_are_losses_that_happened) {
    const char *changes[] = {"Horde.scale=1234567", "Alliance.scale=1234567", NULL, NULL};
    wo_report *battle = ask_run("line", changes, (wo_options){.battles = 999});
    changes[2] = "war={battles: {Only: {}}}";
    wo_report *war = ask_run("line", changes, (wo_options){.battles = 999});
    assert_near(figure(war, "units", "unit=Peons", "p50"),
                figure(battle, "units", "unit=Peons", "p50"), 0);
    assert_near(figure(war, "units", "unit=Peons", "p95"),
                figure(battle, "units", "unit=Peons", "p95"), 0);
    wo_report_free(battle);
    wo_report_free(war);
}

TEST(only_the_first_battle_starts_in_the_middle) {
    const char *story =
        play(TOKENS, CHANGES("rulings.max_rounds=2", "rounds_fought=1", "Blue.tokens_lost=1"),
             DICE(QUIET, 6, QUIET, QUIET));
    assert_contains(story, "10 tokens (9 left).\nRound 2\n");
    assert_contains(second_battle(story), "Blue: score 100, 10 tokens.\nRound 1\n");
}

TEST(rest_restores_hp_and_supplies_but_not_hero_points) {
    const char *changes[] = {"Red.heroes.Hal={hp: 30, damage_taken: 9, hero_points: 1, attacks: "
                             "{kind: spell, supply: 9}}",
                             NULL, NULL};
    const char *story = play(TOKENS, changes, DICE(2, 2, QUIET, 15, 1, 1, 1, 1, 1, QUIET));
    assert_contains(second_battle(story), "Hal has 27 hp.\n    Supply drops by 2d6 (2), to 7.");
    changes[1] = "war.battles.Pass.days_before=0";
    story = play(TOKENS, changes, DICE(2, 2, QUIET, 15, 1, 1, 1, 1, 1, QUIET));
    assert_contains(second_battle(story), "Hal has 18 hp.\n    Supply drops by 2d6 (2), to 3.");
}

TEST(a_wands_charges_stay_spent) {
    const char *story =
        play(TOKENS,
             CHANGES("Red.heroes.Hal={hp: 30, hero_points: 2, attacks: {kind: wand, supply: 20}}"),
             DICE(2, 2, 2, QUIET, 1, 1, 1, QUIET));
    assert_contains(second_battle(story), "3d6 (3), to 11.");
    assert_contains(strstr(story, "The war is over"), "Hal: 30 of 30 hp; wand supply 11");
}

TEST(a_war_can_be_picked_up_at_one_to_nil) {
    const char *changes[] = {"war.wins.Red=1", "war.wins_needed=2",
                             "Red.heroes.Hal={hp: 30, damage_taken: 9}", NULL, NULL};
    const char *story = play(TOKENS, changes, DICE(RED_ROUTS_BLUE));
    assert_contains(story, "Battle 2: Ford\n  7 days since the last battle.");
    assert_contains(story, "Red won 2 battles");
    assert_contains(story, "Hal: 30 of 30 hp");
    changes[3] = "war.battles.Ford.days_before=0";
    assert_contains(play(TOKENS, changes, DICE(RED_ROUTS_BLUE)), "Hal: 21 of 30 hp");
}

TEST(the_fallen_stay_fallen_but_stop_weighing_on_morale) {
    const char *story = play(TOKENS,
                             CHANGES("Red.general={name: Rhea, tactics: 5, hp: 3, attacks: melee}",
                                     "Red.heroes.Heir={}"),
                             DICE(15, 1, 1, 1, 1, 15, 20, 6, 1, 15, 19, 6));
    assert_contains(story, "(20) - 1 token lost - 2 for the fallen");
    assert_contains(second_battle(story), "Red, battle roll: d20 (1) = 1 ");
    assert_contains(second_battle(story), "(19) - 1 token lost = 18");
}

TEST(an_army_that_is_finished_loses_the_war_whatever_it_has_won) {
    const char *story = play(TOKENS, CHANGES("war.battles.Keep={Blue: {reinforcements: 1000}}"),
                             DICE(RED_ROUTS_BLUE, RED_ROUTS_BLUE));
    assert_contains(story, "Red won 2 battles, and can fight no more");
    assert_contains(story, "War result: victory for Blue");
    assert_contains(
        play(TOKENS, CHANGES("Red.general={name: Rhea, hp: 3, attacks: melee}"), DICE(15, 1, 1, 1)),
        "War result: victory for Blue");
    assert_contains(play(TOKENS, CHANGES("Blue.score=10", "rulings.casualty_share=starting-tokens"),
                         DICE(6, 1, 1)),
                    "Blue won 0 battles, and can");
    assert_contains(play(TOKENS,
                         CHANGES("Red.general={hp: 1, damage_taken: 1}",
                                 "Blue.general={hp: 1, damage_taken: 1}"),
                         NO_DICE),
                    "War result: draw");
}

TEST(enough_wins_end_the_war) {
    assert_lacks(play(TOKENS, CHANGES("war.wins_needed=1"), DICE(RED_ROUTS_BLUE)), "Battle 2");
    assert_contains(play(TOKENS, NULL, DICE(RED_ROUTS_BLUE, 1, 15, 1, 6)), "War result: draw");
}

TEST(a_war_of_one_battle_is_that_battle) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        const char *scenario =
            seed % 2 ? generate_token_scenario(seed, PLAIN)
                     : generate_machine_scenario(seed, seed % 4 ? WITH_CAMPAIGN : PLAIN);

        wo_options options = {.battles = 3000, .seed = seed};
        wo_report *battle = ask_run(scenario, NULL, options);
        wo_report *war = ask_run(scenario, CHANGES("war={battles: {Only: {}}}"), options);
        assert_near(figure(war, "war_battles", "army=A", "probability"), win_rate(battle, "A"), 0);
        assert_near(figure(war, "war_battles", "army=B", "probability"), win_rate(battle, "B"), 0);
        for (size_t column = 2;
             column < (strstr(scenario, "siege:") || strstr(scenario, "scattered:") ? 0 : 7);
             column++) {
            const char *heading = wo_table_heading(table_of(war, "units"), column);
            assert_near(figure(war, "units", "army=B", heading),
                        figure(battle, "units", "army=B", heading), 0);
        }
        wo_report_free(battle);
        wo_report_free(war);
    }
    wo_report *war =
        ask_run("line", CHANGES("war={battles: {Only: {}}}"), (wo_options){.battles = 200000});
    assert_near(win_rate(war, "Horde"), 0.5418651541, 0.005);
    wo_report_free(war);
}

/* The batch crosses from one block of dice to the next. */
static void assert_columns_match_steps(const wo_contest *contest) {
    assert_kernels_match_reference(contest, 65536 - 200, 300);
}

TEST(wars_side_by_side_are_the_wars_fought_step_by_step) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        assert_columns_match_steps(
            plan_contest(generate_token_scenario(seed, WITH_EVERYTHING), NULL));
    }
    assert_columns_match_steps(
        plan_contest("war-heroes", CHANGES("rulings.casualty_share=starting-tokens")));
    assert_columns_match_steps(plan_contest(
        "three-battles", CHANGES("war.battles.The pass.Horde.reinforcements.Grunts=8500")));
}

TEST(so_are_wars_on_either_side_of_the_largest_that_fit_the_columns) {
    const char *changes[] = {
        "Alliance.units={Foot: {count: 49999997, cr: 1}, God: {count: 50000, cr: 1000}}",
        "Horde.units.Grunts.count=99999799", NULL, NULL};
    assert_columns_match_steps(plan_contest("three-battles", changes));
    changes[2] = "Horde.scale=4";
    assert_columns_match_steps(plan_contest("three-battles", changes));
}

TEST(so_are_wars_of_large_armies) {
    const char *changes[] = {"Alliance.units={A: {count: 900, cr: 1/997}, B: {count: 310, cr: "
                             "1/991}, C: {count: 777, cr: 1.33}}",
                             "Horde.units={Grunts: {count: 803, cr: 1}, Rats: {count: 95, cr: "
                             "1/983}, Carts: {count: 9, cr: 0}}",
                             NULL, NULL};
    assert_columns_match_steps(plan_contest("three-battles", changes));
    changes[2] = "rulings.casualty_share=starting-tokens";
    assert_columns_match_steps(plan_contest("three-battles", changes));
    assert_columns_match_steps(
        plan_contest("war-heroes", CHANGES("Alliance.scale=1e6", "Horde.scale=1e6")));
    for (int over = 0; over <= 1; over++) { /* with its 200 reinforcements, 2^31 - 1 and 2^31 */
        assert_columns_match_steps(
            plan_contest("three-battles", CHANGES("Alliance.scale=2e6",
                                                  over ? "Horde.units.Grunts.count=2147483448"
                                                       : "Horde.units.Grunts.count=2147483447")));
    }
}

TEST(the_table_of_battles_adds_up) {
    wo_report *report =
        ask_run("three-battles",
                CHANGES("war.battles.Never={}", "war.wins_needed=1", "Alliance.general.tactics=99"),
                (wo_options){.battles = 1000});
    assert_near(figure(report, "war_battles", "battle=The ford", "ends_war"), 1, 0);
    assert_near(figure(report, "war_battles", "battle=The ford,army=Horde", "mean_strength"), 800,
                0);
    assert_near(figure(report, "war_battles", "battle=Never", "fought"), 0, 0);
    assert_true(isnan(figure(report, "war_battles", "battle=Never", "probability")));
    assert_near(figure(report, "units", "unit=Grunts", "count"), 1000, 0);
    assert_near(figure(report, "units", "unit=Grunts", "mean_lost") / 8,
                100 * figure(report, "measures", "measure=Horde.loss", "value"), 1e-4);
    wo_report_free(report);
}

TEST(a_change_that_names_nothing_is_refused_with_its_place) {
#define WAR(battle)                                                                                \
    "rules: tokens\narmies:\n  Red: {units: {Foot: {count: 1, cr: 1}}}\n  Blue: {score: "          \
    "1}\nwar:\n  battles:\n    Ford: " battle "\n"
    assert_contains(refusal_of(WAR("{Rde: {}}"), NULL),
                    "test.yaml:7:12: unknown key 'Rde' in Ford; did you mean 'Red'?");
    assert_contains(refusal_of(WAR("{Red: {score: 5}}"), NULL),
                    "test.yaml:7:18: unknown key 'score'");
    assert_contains(refusal_of(WAR("{Red: {reinforcements: {Fot: 5}}}"), NULL),
                    "test.yaml:7:35: Red has no unit 'Fot'; did you mean 'Foot'?");
    assert_contains(refusal_of(WAR("{Red: {reinforcements: 5}}"), NULL), "say which unit");
    assert_contains(refusal_of(WAR("{Blue: {reinforcements: {Foot: 5}}}"), NULL),
                    "takes a single value");
    assert_contains(refusal_of(WAR("{Red: {traits: cannot-retreat}}"), CHANGES("Red.retreat_at=2")),
                    "cannot-retreat");
    assert_contains(refusal_of(WAR("{}"), CHANGES("war.battles={}")), "a war needs 'battles'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens_are_worked_out_again_from_the_survivors),
        cmocka_unit_test(reinforcements_join_for_good_and_are_scaled),
        cmocka_unit_test(a_battle_replaces_keys_for_itself_alone),
        cmocka_unit_test(a_null_in_the_file_is_no_value_and_one_from_a_path_removes_the_key),
        cmocka_unit_test(percentiles_of_huge_units_are_losses_that_happened),
        cmocka_unit_test(only_the_first_battle_starts_in_the_middle),
        cmocka_unit_test(rest_restores_hp_and_supplies_but_not_hero_points),
        cmocka_unit_test(a_wands_charges_stay_spent),
        cmocka_unit_test(a_war_can_be_picked_up_at_one_to_nil),
        cmocka_unit_test(the_fallen_stay_fallen_but_stop_weighing_on_morale),
        cmocka_unit_test(an_army_that_is_finished_loses_the_war_whatever_it_has_won),
        cmocka_unit_test(enough_wins_end_the_war),
        cmocka_unit_test(a_war_of_one_battle_is_that_battle),
        cmocka_unit_test(wars_side_by_side_are_the_wars_fought_step_by_step),
        cmocka_unit_test(so_are_wars_on_either_side_of_the_largest_that_fit_the_columns),
        cmocka_unit_test(so_are_wars_of_large_armies),
        cmocka_unit_test(the_table_of_battles_adds_up),
        cmocka_unit_test(a_change_that_names_nothing_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
