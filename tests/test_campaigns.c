/* Wars with branches, fronts and reserves: on loaded dice, and against hand calculation. */
#include <stdio.h>
#include <string.h>

#include "engine/survey.h"
#include "support/generate.h"
#include "support/scripted.h"

#define TOKENS                                                                                     \
    "rules: tokens\nrulings: {max_rounds: 1}\narmies:\n"                                           \
    "  Red:\n    general: {name: Rhea}\n"                                                          \
    "    units: {Foot: {count: 100, cr: 1}, Horse: {count: 50, cr: 2}}\n"                          \
    "  Blue: {units: {Orcs: {count: 200, cr: 1}, Ogres: {count: 0, cr: 4}}}\nwar:\n  battles:\n"
#define QUIET 1, 1
#define RED_WINS 15, 1, 1, 6
#define BLUE_WINS 1, 15, 1, 6

#define MACHINE                                                                                    \
    "rules: war-machine\narmies:\n"                                                                \
    "  Red: {forces: {Left: {troops: 100, br: 50}, Right: {troops: 100, br: 50}}}\n"               \
    "  Blue: {forces: {Orcs: {troops: 100, br: 50}, Imps: {troops: 100, br: 50}}}\n"               \
    "war:\n  battles:\n"
#define PAIR(red, blue) "Red: {with: " #red "}, Blue: {with: " #blue "}"

static const char *from(const char *story, const char *heading) {
    assert_contains(story, heading);
    return strstr(story, heading);
}

/* ---- Which battles are fought ---- */

#define FORK                                                                                       \
    TOKENS "    Ford: {}\n    Chase: {if: {Ford: Red}}\n    Stand: {if: {Ford: [Blue, draw]}}\n"

TEST(a_battle_is_fought_only_if_every_entry_holds) {
    const char *story = play(FORK, NULL, DICE(RED_WINS, QUIET));
    assert_contains(story, "Battle 2: Chase");
    assert_lacks(story, ": Stand");
    story = play(FORK, NULL, DICE(BLUE_WINS, QUIET));
    assert_contains(from(story, "\nChase is not fought."), "Battle 2: Stand");
    assert_contains(play(FORK, NULL, DICE(QUIET, QUIET)), "Battle 2: Stand"); /* a stalemate */
    const char *const *both = CHANGES("war.battles.Keep={if: {Ford: Red, Chase: Red}}");
    assert_lacks(play(FORK, both, DICE(RED_WINS, QUIET)), ": Keep");
    assert_contains(play(FORK, both, DICE(RED_WINS, RED_WINS, QUIET)), "Battle 3: Keep");
}

TEST(no_entry_holds_for_a_battle_that_was_skipped) {
    const char *const *keep = CHANGES("war.battles.Keep={if: {Chase: fought}}");
    assert_lacks(play(FORK, keep, DICE(QUIET, QUIET)), ": Keep");
    keep = CHANGES("war.battles.Keep={unless: {Chase: [Red, Blue, draw]}}");
    assert_contains(play(FORK, keep, DICE(QUIET, QUIET, QUIET)), "Battle 3: Keep");
    assert_lacks(play(FORK, keep, DICE(RED_WINS, QUIET)), ": Keep");
}

TEST(unless_skips_a_battle_only_if_every_entry_holds) {
    const char *const *keep = CHANGES("war.battles.Keep={unless: {Ford: Red, Chase: Red}}");
    assert_contains(play(FORK, keep, DICE(RED_WINS, QUIET, QUIET)), "Battle 3: Keep");
    assert_lacks(play(FORK, keep, DICE(RED_WINS, RED_WINS)), ": Keep");
}

TEST(a_skipped_battle_passes_no_days_and_brings_nobody) {
    const char *war = TOKENS "    Ford: {}\n"
                             "    Chase: {if: {Ford: Red}, days_before: 9, Red: {joins: Horse},\n"
                             "            Blue: {reinforcements: {Ogres: 10}}}\n"
                             "    Keep: {days_before: 0}\n";
    const char *story =
        play(war, CHANGES("Red.general={hp: 30, damage_taken: 9}"), DICE(QUIET, QUIET));
    assert_contains(from(story, "Battle 2: Keep"), "Red: score 100, 5 tokens.\n  Blue: score 200,");
    assert_contains(from(story, "The war is over"), "21 of 30 hp");
}

TEST(points_are_what_battles_are_worth) {
    const char *war = TOKENS "    Ford: {}\n    Pass: {}\n    Keep: {worth: 3}\n";
    const char *story = play(war, NULL, DICE(RED_WINS, RED_WINS, BLUE_WINS));
    assert_contains(story, "Red won 2 points.\n  Blue won 3 points.\nWar result: victory for Blue");
    assert_contains(
        play(war, CHANGES("war.battles.Keep.worth=2"), DICE(RED_WINS, RED_WINS, BLUE_WINS)),
        "War result: draw");
    assert_contains(
        play(war, CHANGES("war.battles.Ford.worth=2", "war.wins_needed=2"), DICE(RED_WINS)),
        "War result: victory for Red");
}

TEST(a_deciding_battle_outweighs_points_and_a_finished_army) {
    const char *war = TOKENS "    Ford: {worth: 5}\n    Pass: {decides: yes}\n    Keep: {}\n";
    assert_contains(play(war, NULL, DICE(RED_WINS, BLUE_WINS)), "War result: victory for Blue");
    assert_contains(play(war, NULL, DICE(RED_WINS, QUIET)), "War result: draw");
    const char *story = play("rules: war-machine\narmies:\n"
                             "  Red: {troops: 1, br: 50}\n  Blue: {troops: 100, br: -130}\n"
                             "war: {battles: {Ford: {decides: yes}}}",
                             NULL, DICE(41, 1, 1));
    assert_contains(story, "War result: victory for Red");
}

/* ---- Who is there ---- */

TEST(only_those_present_give_a_score_and_take_losses) {
    const char *story = play(TOKENS "    Ford: {Red: {with: Foot}}\n    Keep: {}\n", NULL,
                             DICE(1, 15, 1, 1, 1, QUIET));
    assert_contains(story, "Red: score 100, 5 tokens");
    assert_contains(from(story, "Battle 2:"), "Red: score 180, 9 tokens");
}

#define HEROES "Red.heroes={Cook: {can_lead: no}, Hal: {tactics: 2}}", "Red.general.tactics=7"

TEST(the_first_character_present_who_can_lead_commands_or_else_a_plain_general) {
    static const char *const CASES[][2] = {{"[Foot, Horse]", "d20 (1) + 7 tactics"},
                                           {"[Hal, Rhea]", "d20 (1) + 7 tactics"},
                                           {"[Cook, Hal]", "d20 (1) + 2 tactics"},
                                           {"[Cook]", "Red, battle roll: d20 (1) = 1 "},
                                           {"no-characters", "Red, battle roll: d20 (1) = 1 "}};
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        char with[80];
        snprintf(with, sizeof with, "war.battles.Ford.Red.with=%s", CASES[i][0]);
        const char *story = play(TOKENS "    Ford: {}\n", CHANGES(HEROES, with), DICE(QUIET));
        assert_contains(story, CASES[i][1]);
        assert_contains(story, "Red: score 200");
    }
}

TEST(one_who_joins_is_absent_until_then_even_from_a_with_and_then_stays) {
    const char *war = TOKENS "    Ford: {Red: {with: [Foot, Horse]}}\n"
                             "    Pass: {Red: {joins: [Horse, Rhea]}}\n    Keep: {}\n";
    const char *story = play(war, CHANGES("Red.general.tactics=1"), DICE(QUIET, QUIET, QUIET));
    assert_contains(story, "Red: score 100, 5 tokens");
    assert_true(strstr(story, "+ 1 tactics") > from(story, "Battle 2:"));
    assert_contains(from(story, "Battle 3:"), "Red: score 200");
}

TEST(an_army_with_nobody_there_loses_the_points_and_nothing_else) {
    const char *story = play(MACHINE "    Ford: {Red: {with: no-troops}}\n"
                                     "    Pass: {if: {Ford: Blue}, " PAIR(Left, Orcs) "}\n",
                             NULL, DICE(2, 1));
    assert_contains(story, "Battle result: victory for Blue");
    assert_contains(from(story, "Battle 2:"), "Orcs, with 100 troops: BR 50.");
    assert_contains(story, "War result: draw");
    assert_contains(
        play(TOKENS "    Ford: {Red: {with: no-troops}, Blue: {with: Ogres}}\n", NULL, NO_DICE),
        "Battle result: draw");
}

TEST(an_army_is_finished_by_a_defeat_only_if_all_of_it_was_there) {
    const char *war = TOKENS "    Ford: {}\n    Keep: {}\n";
    const char *const overrun = "Blue.units.Orcs.count=3000";
    assert_contains(play(war, CHANGES(overrun), NO_DICE),
                    "Red won 0 battles, and can fight no more");
    assert_contains(play(war, CHANGES(overrun, "war.battles.Ford.Red.with=Foot"), NO_DICE),
                    "Battle 2");
    assert_lacks(play(war, CHANGES(overrun, "war.battles.Keep.Red.joins=Horse"), NO_DICE),
                 "Battle 2");
    const char *const falls = "Red.general={hp: 3, attacks: melee}";
    assert_lacks(play(war, CHANGES(falls), DICE(15, 1, 1, 1)), "Battle 2");
    const char *story =
        play(war, CHANGES(falls, "war.battles.Ford.Red.with=Foot"), DICE(20, 1, 1, 1, 1, QUIET));
    assert_contains(from(story, "Battle 2"), "Red, battle roll: d20 (1) = 1 ");
}

/* ---- Each keeps its own account ---- */

TEST(a_forces_rest_runs_from_its_own_last_battle_or_from_day_0) {
    const char *war = MACHINE "    Ford: {day: 1, " PAIR(
        Left, Orcs) "}\n"
                    "    Pass: {day: 3, " PAIR(Right, Imps) "}\n"
                                                            "    Keep: {day: 5, " PAIR(Left,
                                                                                       Orcs) "}\n";
    const char *story =
        play(war, CHANGES("Red.forces.Right.fatigue=moderate"), DICE(41, 1, 3, 2, 1, 2, 3, 1, 25));
    assert_contains(from(story, "Battle 2:"), "Right, with 100 troops: BR 50.");
    assert_contains(from(story, "Battle 3:"), "Orcs, with 70 troops: BR 50 - 10 fatigue");
}

TEST(a_hero_is_rested_by_any_day_since_his_own_last_battle) {
    const char *war = TOKENS "    Ford: {day: 0}\n    Pass: {day: 4, Red: {with: Rhea}}\n"
                             "    Keep: {day: 4}\n    Moat: {day: 4}\n";
    const char *story =
        play(war, CHANGES("Red.heroes.Hal={hp: 30, attacks: melee}"),
             DICE(15, 2, 2, 2, QUIET, QUIET, 15, 1, 1, 1, QUIET, 15, 1, 1, 1, QUIET));
    assert_contains(from(story, "Battle 3:"), "Hal has 27 hp");
    assert_contains(from(story, "Battle 4:"), "Hal has 24 hp");
}

TEST(victory_and_mercy_are_between_the_forces_that_met) {
    const char *war = MACHINE "    Ford: {Red: {with: Left, mercy: yes}, Blue: {with: Orcs}}\n"
                              "    Pass: {" PAIR(Left, Imps) "}\n    Keep: {" PAIR(
                                  Right, Orcs) "}\n"
                                               "    Moat: {" PAIR(Left, Orcs) "}\n";
    const char *story = play(war, NULL, DICE(2, 1, 4, 1, 2, 1, 40, 1, 1));
    assert_contains(from(story, "Battle 2:"),
                    "Left, with 100 troops: BR 50.\n    Imps, with 100 troops: BR 50.");
    assert_contains(from(story, "Battle 3:"), "Right, with 100 troops: BR 50 + 15 numbers = 65.");
    assert_contains(from(story, "Battle 3:"), "Orcs, with 95 troops: BR 50 - 20 shown-mercy");
    assert_contains(from(story, "Battle 4:"), "Left, with 90 troops: BR 50 + 10 beat-foe-before");
}

TEST(the_routed_come_back_after_their_weeks_unless_they_are_lost) {
    const char *war = MACHINE "    Ford: {day: 0, " PAIR(
        Left, Orcs) "}\n"
                    "    Pass: {day: 20, " PAIR(Left, Orcs) "}\n"
                                                            "    Keep: {day: 21, " PAIR(Right,
                                                                                        Orcs) "}\n";
    const char *story = play(war, NULL, DICE(92, 1, 3, 1, 20));
    assert_contains(from(story, "Battle 2:"), "Blue has no troops there");
    assert_contains(from(story, "Battle 3:"), "The routed return to Blue: 70.");
    assert_contains(from(story, "Battle 3:"), "Orcs, with 70 troops");
    story = play(war, CHANGES("rulings.routed=lost"), DICE(92, 1));
    assert_contains(from(story, "Battle 3:"), "Blue has no troops there");
}

/* ---- A war under way ---- */

TEST(results_so_far_give_points_roads_arrivals_and_victories) {
    const char *war = MACHINE "    Ford: {day: 2, worth: 2, result: Red, " PAIR(
        Left, Orcs) "}\n"
                    "    Pass: {day: 3, if: {Ford: Blue}, Blue: {joins: Imps}}\n"
                    "    Keep: {day: 4, Red: {with: Left}}\n";
    const char *story = play(war, CHANGES("Blue.forces.Orcs.fatigue=moderate"), DICE(3, 1, 30));
    assert_contains(story, "Battle 2: Keep");
    assert_contains(story, "Left, with 100 troops: BR 50 + 10 beat-foe-before");
    assert_contains(story, "Orcs, with 100 troops: BR 50 - 10 fatigue");
    assert_contains(story, "Red won 2 points.\n  Blue won 1 point.");
}

/* ---- Mistakes ---- */

TEST(each_mistake_is_refused_at_its_place) {
    static const char *const CASES[][2] = {
        {"A: {if: {B: Red}}\n    B: {}", "10:14: 'if' can name only a battle that is listed above"},
        {"A: {unless: {A: Red}}", "10:18: 'unless' can name only a battle that is listed above"},
        {"Ford: {}\n    B: {if: {Frod: Red}}", "11:14: if: the war has no battle 'Frod'; did you"},
        {"A: {}\n    B: {if: {A: Rde}}", "11:17: if: 'Rde' is not a result; did you mean 'Red'?"},
        {"A: {}\n    B: {if: {A: []}}", "11:14: if: A needs a result"},
        {"A: {}\n    B: {if: A}", "11:9: 'if' takes battles with their results, as in {A: Red}"},
        {"A: {}\n    B: {if: {A: Red}}\n    C: {if: {A: Blue, B: fought}}",
         "12:9: this 'if' can never hold"},
        {"A: {}\n    B: {if: {A: Red}}\n    C: {unless: {A: Blue, B: draw}}",
         "12:9: this 'unless' can never hold"},
        {"A: {decides: yes}\n    B: {if: {A: Red}}",
         "11:9: this 'if' can never hold, since A decides"},
        {"A: {}\n    B: {if: {A: Red}, unless: {A: fought}}", "11:23: B can never be fought"},
        {"A: {day: 3}\n    B: {day: 2}", "11:14: day 2 is before day 3 of A"},
        {"A: {day: 3}\n    B: {}", "11:5: A has a 'day' and B has none"},
        {"A: {day: 3, days_before: 1}", "10:30: A has a 'day'"},
        {"A: {Red: {with: [Foot, Hrose]}}",
         "10:28: with: Red has no unit or character 'Hrose'; did"},
        {"A: {Red: {joins: Orcs}}",
         "10:22: joins: Red has no unit or character 'Orcs'; that name is"},
        {"A: {}\n    B: {result: Red}\n    C: {}", "11:17: A comes before this battle"},
        {"A: {result: Red}", "10:17: this war is already over"},
    };
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        char scenario[600];
        snprintf(scenario, sizeof scenario, "%s    %s\n", TOKENS, CASES[i][0]);
        assert_contains(refusal_of(scenario, NULL), CASES[i][1]);
    }
}

TEST(check_lists_the_roads_and_points_out_two_battles_on_a_day) {
    assert_contains(check_of(FORK, NULL),
                    "  1. Ford (Red), Chase\n  2. Ford (Blue or draw), Stand\n");
    const char *fronts = MACHINE "    Ford: {day: 0, " PAIR(
        Left, Orcs) "}\n"
                    "    Pass: {day: 0, " PAIR(Right,
                                               Imps) "}\n"
                                                     "    Chase: {day: 1, if: {Ford: Red}}\n"
                                                     "    Stand: {day: 1, unless: {Ford: Red}}\n";
    assert_string_equal(warnings_of(fronts, NULL), "");
    assert_contains(warnings_of(fronts, CHANGES("war.battles.Pass.Red.with=[Left, Right]")),
                    "Left fights twice on day 0, with no rest: at Ford and at Pass");
}

/* ---- The tables ---- */

/* Battles between fresh, equal forces are fair coins. Red takes the war by winning the ford, or
 * else both of the others. */
#define COINS                                                                                      \
    "rules: war-machine\narmies:\n"                                                                \
    "  Red: {forces: {A: {troops: 99, br: 5}, B: {troops: 99, br: 5}, C: {troops: 99, br: 5}}}\n"  \
    "  Blue: {forces: {X: {troops: 99, br: 5}, Y: {troops: 99, br: 5}, Z: {troops: 99, br: 5}}}\n" \
    "war:\n  battles:\n    Ford: {" PAIR(                                                          \
        A, X) "}\n"                                                                                \
              "    Pass: {if: {Ford: Blue}, " PAIR(                                                \
                  B, Y) "}\n"                                                                      \
                        "    Keep: {if: {Pass: Red}, decides: yes, " PAIR(C, Z) "}\n"

TEST(swing_flow_and_roads_are_those_worked_out_by_hand) {
    const double error = 0.01;
    wo_report *report = ask_run(COINS, NULL, (wo_options){.battles = 100000});
    assert_near(win_rate(report, "Red"), 0.625, error);
    assert_near(figure(report, "war_battles", "battle=Ford,army=Red", "swing"), 0.75, error);
    assert_near(figure(report, "war_battles", "battle=Pass,army=Red", "swing"), 0.5, error);
    assert_near(figure(report, "war_battles", "battle=Keep,army=Blue", "swing"), 1, 0);
    assert_near(figure(report, "measures", "measure=Keep.fought", "value"), 0.25, error);
    assert_near(figure(report, "measures", "measure=Keep.Red.wins", "value"), 0.5, error);
    assert_near(figure(report, "war_flow", "battle=Pass,next=Keep", "probability"), 0.25, error);
    assert_near(figure(report, "war_flow", "battle=Ford,war_result=Red", "probability"), 0.5,
                error);
    assert_string_equal(wo_table_text(table_of(report, "war_roads"), 0, "road"), "Ford: Red");
    const char *comeback = "road=Ford: Blue; Pass: Red,army=Red";
    assert_near(figure(report, "war_roads", comeback, "probability"), 0.25, error);
    assert_near(figure(report, "war_roads", comeback, "wins"), 0.5, error);
    assert_int_equal(wo_table_rows(table_of(report, "war_roads")), 3 * WO_ARMIES);
    wo_report_free(report);
}

TEST(a_war_of_countless_roads_has_bounded_tables) {
    wo_text war = {0};
    wo_text_puts(&war, TOKENS "    B0: {}\n    B1: {}\n    B2: {}\n");
    for (int i = 3; i < WO_MAX_WAR_BATTLES; i++) {
        wo_text_printf(&war, "    B%d: {unless: {B%d: Blue, B%d: Red}}\n", i, i - 1, i / 2);
    }
    const char *const *changes = CHANGES("rulings.battle_dc=19", "rulings.morale_dc=20");
    assert_contains(check_of(wo_text_string(&war), changes), "There are more roads than these 40.");
    wo_report *report = ask_run(wo_text_string(&war), changes, (wo_options){.battles = 500});
    assert_contains(wo_table_text(table_of(report, "war_roads"), 0, "road"), "B1: draw; B2: draw;");
    assert_contains(wo_table_text(table_of(report, "war_roads"), 0, "road"), "; ...");
    assert_true(plan_contest(wo_text_string(&war), changes)->tally_size < 50000);
    wo_report_free(report);
    wo_text_free(&war);
}

/* ---- In lanes ---- */

static void assert_details_match(const wo_contest *contest) {
    enum { WARS = 150, MOST_BATTLES = 8 };
    static const wo_part PARTS[] = {{1, 0}, {0, 0}};
    static struct {
        wo_outcome outcomes[WARS];
        uint8_t results[WARS * MOST_BATTLES];
        int64_t losses[WARS * WO_COUNT(PARTS)];
    } found[2];
    memset(found, 0, sizeof found);
    for (int i = 0; i < 2; i++) {
        wo_tally tally;
        assert_true(wo_tally_init(&tally, contest->odds_size));
        wo_batch batch = {.kernel = i ? wo_kernel_fastest() : WO_KERNEL_REFERENCE,
                          .first = 65500,
                          .count = WARS,
                          .counts = tally.counts,
                          .odds_only = true,
                          .outcomes = found[i].outcomes,
                          .scratch = wo_scratch_new(contest->scratch_size),
                          .battle_results = found[i].results,
                          .battle_stride = WARS,
                          .part_losses = found[i].losses,
                          .parts = PARTS,
                          .part_count = WO_COUNT(PARTS)};
        contest->ops->fight(contest->plan, &batch);
        wo_scratch_free(batch.scratch);
        wo_tally_free(&tally);
    }
    assert_memory_equal(found[0].results, found[1].results, sizeof found->results);
    assert_memory_equal(found[0].losses, found[1].losses, sizeof found->losses);
}

static void assert_lanes_match(const char *scenario, const char *const *changes, size_t wars) {
    const wo_contest *contest = plan_contest(scenario, changes);
    assert_kernels_match_reference(contest, 65536 - 100, wars);
    assert_details_match(contest);
}

TEST(campaigns_in_lanes_are_the_references) {
    static const char *const CAMPAIGNS[][3] = {
        {"two-roads", "Vale.scale=1e8", "Raiders.scale=1e8"},
        {"three-fronts", "League.scale=1e5", "Horde.scale=1e5"}};
    for (size_t i = 0; i < WO_COUNT(CAMPAIGNS); i++) {
        assert_lanes_match(CAMPAIGNS[i][0], NULL, 700);
        assert_lanes_match(CAMPAIGNS[i][0], CHANGES(CAMPAIGNS[i][1], CAMPAIGNS[i][2]), 300);
    }
    assert_lanes_match(COINS, CHANGES("Red.scale=1e9", "Blue.scale=1e9"), 300);
    for (uint64_t seed = 200; seed < 260; seed++) {
        const char *const *vast = CHANGES("A.scale=9876543", "B.scale=9876543");
        assert_lanes_match(generate_token_scenario(seed, WITH_EVERYTHING), vast, 100);
        assert_lanes_match(generate_machine_scenario(seed, WITH_EVERYTHING - WITH_FORCES), vast,
                           100);
    }
    for (uint64_t seed = 100; seed < 160; seed++) {
        assert_lanes_match(generate_token_scenario(seed, WITH_EVERYTHING), NULL, 150);
        assert_lanes_match(generate_machine_scenario(seed, WITH_EVERYTHING), NULL, 150);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_battle_is_fought_only_if_every_entry_holds),
        cmocka_unit_test(no_entry_holds_for_a_battle_that_was_skipped),
        cmocka_unit_test(unless_skips_a_battle_only_if_every_entry_holds),
        cmocka_unit_test(a_skipped_battle_passes_no_days_and_brings_nobody),
        cmocka_unit_test(points_are_what_battles_are_worth),
        cmocka_unit_test(a_deciding_battle_outweighs_points_and_a_finished_army),
        cmocka_unit_test(only_those_present_give_a_score_and_take_losses),
        cmocka_unit_test(the_first_character_present_who_can_lead_commands_or_else_a_plain_general),
        cmocka_unit_test(one_who_joins_is_absent_until_then_even_from_a_with_and_then_stays),
        cmocka_unit_test(an_army_with_nobody_there_loses_the_points_and_nothing_else),
        cmocka_unit_test(an_army_is_finished_by_a_defeat_only_if_all_of_it_was_there),
        cmocka_unit_test(a_forces_rest_runs_from_its_own_last_battle_or_from_day_0),
        cmocka_unit_test(a_hero_is_rested_by_any_day_since_his_own_last_battle),
        cmocka_unit_test(victory_and_mercy_are_between_the_forces_that_met),
        cmocka_unit_test(the_routed_come_back_after_their_weeks_unless_they_are_lost),
        cmocka_unit_test(results_so_far_give_points_roads_arrivals_and_victories),
        cmocka_unit_test(each_mistake_is_refused_at_its_place),
        cmocka_unit_test(check_lists_the_roads_and_points_out_two_battles_on_a_day),
        cmocka_unit_test(swing_flow_and_roads_are_those_worked_out_by_hand),
        cmocka_unit_test(a_war_of_countless_roads_has_bounded_tables),
        cmocka_unit_test(campaigns_in_lanes_are_the_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
