/* Small games at the table, worked by hand: rolls, orders, odds and next week's armies. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "front_ends.h"
#include "support/playing.h"

static void check_next(table t, size_t index, const char *name, const char *expected) {
    assert_string_equal(next_file(t, WO_USUAL_DAYS, index)->name, name);
    assert_string_equal(next_file(t, WO_USUAL_DAYS, index)->bytes, expected);
}

#define SKIRMISH(vale_troops, mira, horde_troops)                                                  \
    "rules: tokens\narmies:\n  Vale:\n    units:\n      Pikes: {count: " vale_troops               \
    ", cr: 1}  # ours\n    heroes:\n      Mira:\n        hp: 40\n" mira                            \
    "  Horde:\n    score: " horde_troops                                                           \
    "\n    general: {name: Gor, hp: 30, duel: {ac: 12, to_hit: 1, damage: 1d4}}\n"
#define MIRA                                                                                       \
    "        hero_points: 1\n        spend_at: 5\n"                                                \
    "        attacks: [{kind: spell, bonus: 9, supply: 20}, {kind: melee, bonus: 1}]\n"            \
    "        duel: {ac: 15, to_hit: 5, damage: 1d8}\n"

static const char BATTLE[] = SKIRMISH("800", MIRA, "1000");

TEST(it_asks_for_each_roll_in_the_order_of_the_rules) {
    table t = game_after(BATTLE, NULL);
    assert_string_equal(wo_game_prompt(t.game), "Mira, spell: d20 +9 against AC 17, needing 8");
    assert_contains(refusal(t, "21"), "from 1 to 20");
    say(t, "8");
    assert_contains(wo_game_news(t.game), "a hit");
    assert_contains(refusal(t, "2"), "from 3 to 18");
    assert_contains(refusal(t, "point"), "3d6 cannot show");
    say(t, "3 4 4");
    assert_contains(wo_game_news(t.game), "29 hp");
    say(t, "7");
    assert_contains(wo_game_prompt(t.game), "Vale, battle roll");
    say(t, "18"); /* and 2 for Mira: two tokens */
    say(t, "1");
    assert_contains(wo_game_prompt(t.game), "Horde, morale");
    assert_false(wo_game_odds_moved(t.game));
    say(t, "7"); /* less 2: a rout */
    assert_contains(refusal(t, "6"), "2 numbers");
    say(t, "6 5");
    assert_null(wo_game_prompt(t.game));
    assert_string_equal(
        csv_of(report_of(t, 100), "survivors"),
        "army,unit,before,lost,after\nVale,Pikes,800,0,800\nHorde,score,1000,100,900\n");
    get_up(t);
}

TEST(a_hero_takes_orders) {
    table t = game_after(BATTLE, CHANGES("attack 2", "attack 2"));
    assert_contains(wo_game_prompt(t.game), "Mira, melee: d20 +1");
    assert_contains(refusal(t, "attack 3"), "cannot take the order 'attack 3'");
    assert_contains(refusal(t, "challenge Goor"), "'challenge Gor'");
    say(t, "challenge gor");
    say(t, "point");
    assert_contains(wo_game_news(t.game), "challenge Gor");
    say(t, "4");
    say(t, "31");
    assert_contains(wo_game_news(t.game), "Nobody is left to command Horde");
    get_up(t);

    t = game_after(BATTLE, CHANGES("rest"));
    assert_contains(wo_game_prompt(t.game), "Vale, battle roll");
    get_up(t);
}

TEST(a_number_does_not_cancel_a_point_that_the_scenario_spends) {
    table t = game_after(BATTLE, CHANGES("Mira.spend_at=99"));
    assert_contains(refusal(t, "13"), "2d6 cannot show");
    assert_contains(wo_game_prompt(t.game), "spends a hero point");
    say(t, "7");
    assert_contains(wo_game_news(t.game), "a heroic feat");
    assert_contains(wo_game_news(t.game), "2d6 (7)");
    say(t, "undo");
    assert_contains(wo_game_prompt(t.game), "spends a hero point");
    say(t, "roll");
    assert_contains(wo_game_prompt(t.game), "Mira, spell: d20");
    get_up(t);
}

TEST(the_odds_are_those_of_the_same_state_given_by_keys) {
    table t = game_after(BATTLE, CHANGES("8", "11", "7", "13", "13", "20", "20", "Vale.plan=3"));
    wo_report *run = ask_run(BATTLE,
                             CHANGES("rounds_fought=1", "Vale.tokens_lost=1", "Horde.tokens_lost=1",
                                     "Vale.plan=3", "Vale.heroes.Mira.damage_taken=11",
                                     "Vale.heroes.Mira.attacks.1.supply=13"),
                             (wo_options){.battles = 20000, .seed = 1});
    assert_string_equal(csv_of(report_of(t, 20000), "measures"), csv_of(run, "measures"));
    get_up(t);
}

TEST(a_battle_on_paper_and_troops_that_join_make_next_weeks_armies) {
    table t =
        game_after(BATTLE, CHANGES("Vale.tokens_lost=3", "Vale.units.Pikes.count=5000",
                                   "Horde.tokens_lost=4", "end horde routed", "1 4 6", "6 5 5 6"));
    assert_string_equal(
        csv_of(report_of(t, 100), "survivors"),
        "army,unit,before,lost,after\nVale,Pikes,5000,80,4920\nHorde,score,1000,200,800\n");
    check_next(
        t, 0, "next.yaml",
        "rules: tokens\narmies:\n  Vale:\n    units:\n      Pikes: {count: 4920, cr: 1} # ours\n"
        "    heroes:\n      Mira:\n        hp: 40\n" MIRA "  Horde:\n    score: 800\n"
        "    general: {name: Gor, hp: 30, duel: {ac: 12, to_hit: 1, damage: 1d4}}\n");
    get_up(t);
}

TEST(a_game_of_version_1_opens_with_its_roster) {
    wo_error error;
    table t = sit_down(wo_scenario_load_file("tests/games/version-1.yaml", &error), 1);
    assert_contains(wo_game_prompt(t.game), "4d6");
    say(t, "undo");
    assert_contains(wo_game_prompt(t.game), "against AC 16"); /* 7 tokens against 8 */
    say(t, "end Vale retreated");
    say(t, "1");
    say(t, "6 6");
    check_next(t, 1, "vale.csv", "unit,count,cr\r\nFées,720,1\r\n");
    wo_scenario *over = saved_copy(t);
    assert_null(wo_run(over, NULL, &error));
    assert_contains(error.cause, "is over");
    wo_scenario_free(over);
    get_up(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_asks_for_each_roll_in_the_order_of_the_rules),
        cmocka_unit_test(a_hero_takes_orders),
        cmocka_unit_test(a_number_does_not_cancel_a_point_that_the_scenario_spends),
        cmocka_unit_test(the_odds_are_those_of_the_same_state_given_by_keys),
        cmocka_unit_test(a_battle_on_paper_and_troops_that_join_make_next_weeks_armies),
        cmocka_unit_test(a_game_of_version_1_opens_with_its_roster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
