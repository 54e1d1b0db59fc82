/* The GM's deeds, saved games and next week's armies, in small games that are worked by hand. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/playing.h"

static const char KEEP[] =
    "rules: tokens\narmies:\n"
    "  Wardens:\n"
    "    units: {Foot: {count: 700, cr: 1}}\n"
    "    general: {name: Isolde, tactics: 3}\n"
    "    heroes:\n"
    "      Wren: {hp: 38, withdraw_at: 12, attacks: {kind: spell, bonus: 9, supply: 20}}\n"
    "      Hakon: {hp: 62, attacks: {kind: melee, bonus: 12}}\n"
    "  Horde:\n"
    "    scale: 1.5\n"
    "    units: {Grunts: {count: 667, cr: 1}}\n"
    "    general: {name: Skarn, hp: 20, tactics: 5}\n";

static const char ALLIES[] =
    "rules: war-machine\narmies:\n"
    "  Towns: {forces: {Guard: {troops: 400, br: 80}, Dwarves: {troops: 200, br: 80}}}\n"
    "  Horde: {forces: {Orcs: {troops: 400, br: 80}, Ogres: {troops: 200, br: 80}}}\n";

static const wo_character_state *character(table t, const char *name) {
    const wo_position *now = &t.game->now.position;
    size_t i = 0;
    while (strcmp(now->characters[i].name, name) != 0) {
        assert_true(++i < now->character_count);
    }
    return &now->characters[i];
}

/* ---- Wounds and healing ---- */

TEST(a_wound_in_mid_round_keeps_every_die) {
    table t = game_after(KEEP, CHANGES("3", "18", "7", "15", "wound wren 17"));
    assert_int_equal(character(t, "Wren")->hp, 38 - 18 - 17);
    assert_int_equal(character(t, "Wren")->supplies[0], 13);
    assert_string_equal(wo_game_prompt(t.game), "Hakon, damage taken: 3d6 after a hit");
    say(t, "heal Wren 500");
    assert_int_equal(character(t, "Wren")->hp, 38);
    assert_contains(refusal(t, "wound Wran 1"), "'Wren'");
    assert_contains(refusal(t, "wound Isolde 1"), "has any hp");
    assert_contains(refusal(t, "heal Wren"), "by how many");
    get_up(t);
}

TEST(one_who_is_raised_no_longer_counts_against_morale) {
    table t = game_after(KEEP, CHANGES("wound Wren 40", "rest", "1", "10"));
    assert_contains(wo_game_prompt(t.game), "Wardens, morale: d20 -3"); /* a token, and Wren */
    say(t, "heal Wren 1");
    assert_contains(wo_game_prompt(t.game), "d20 -3");
    say(t, "heal Wren 2");
    assert_contains(wo_game_prompt(t.game), "d20 -1");
    say(t, "wound Hakon 72");
    assert_contains(refusal(t, "heal Hakon 100"), "is dead");
    get_up(t);
}

TEST(one_who_is_healed_before_the_heroes_are_done_has_his_turn) {
    table t = game_after(KEEP, CHANGES("wound Wren 30"));
    assert_contains(wo_game_prompt(t.game), "Hakon");
    say(t, "heal Wren 30");
    assert_contains(wo_game_prompt(t.game), "Wren");
    get_up(t);
}

TEST(a_commander_who_is_struck_down_between_two_rolls_is_gone_at_once) {
    table t = game_after(KEEP, CHANGES("rest", "rest", "12", "wound Skarn 20"));
    assert_contains(wo_game_news(t.game), "Nobody is left to command Horde");
    assert_contains(wo_game_prompt(t.game), "Horde, recovery: 1d6");
    get_up(t);
}

/* ---- Troops who join ---- */

TEST(exactly_so_many_join_a_token_battle_whatever_the_scale) {
    table t = game_after(KEEP, CHANGES("rest", "rest", "17", "join Horde Grunts 100",
                                       "join horde 1", "join Wardens Riders 7 {cr: 3}"));
    assert_contains(wo_game_prompt(t.game), "Horde, battle roll: d20 +9"); /* 10 tokens against 6 */
    say(t, "end Horde routed");
    say(t, "1 1"); /* the Wardens' roll took two tokens: 20% of 1,001 */
    assert_string_equal(survivors_of(t), "army,unit,before,lost,after\nWardens,Foot,700,0,700\n"
                                         "Wardens,Riders,7,0,7\nHorde,Grunts,1102,200,902\n");
    get_up(t);
}

TEST(a_higher_count_is_troops_who_join) {
    table t = game_after(KEEP, CHANGES("Wardens.units.Foot.count=900", "Wardens.units.Foot=add 5",
                                       "Horde.scale=times 2", "end Horde routed"));
    assert_string_equal(survivors_of(t), "army,unit,before,lost,after\nWardens,Foot,905,0,905\n"
                                         "Horde,Grunts,2002,0,2002\n");
    get_up(t);
}

TEST(a_unit_that_cannot_be_found_is_refused_with_the_cure) {
    table t = game_after(KEEP, NULL);
    assert_contains(refusal(t, "join Horde Grunt 5"), "did you mean 'Grunts'");
    assert_contains(refusal(t, "join Horde Trolls 5"), "join Horde Trolls 5 {cr: 2}");
    assert_contains(refusal(t, "join Hord Grunts 5"), "'Horde'");
    assert_contains(refusal(t, "join Horde Grunts"), "how many");
    assert_contains(refusal(t, "join Horde Grunts 1000000000000"), "limit");
    get_up(t);
}

TEST(in_war_machine_they_fight_from_the_next_roll_that_has_not_begun) {
    table t = game_after(ALLIES, CHANGES("60", "join Horde Orcs 400", "join Horde Ogres 100"));
    assert_contains(wo_game_prompt(t.game), "Orcs, combat roll: d100 +80 against 140");
    say(t, "50"); /* by 10: the Orcs lose a fifth of the 400 who were there */
    say(t, "no");
    say(t, "50");
    assert_contains(wo_game_prompt(t.game), "Ogres, combat roll: d100 +95"); /* 300 against 200 */
    assert_contains(survivors_of(t), "Horde,Orcs,800,80,720\nHorde,Ogres,300,0,300\n");
    get_up(t);
}

TEST(a_new_force_joins_a_battle_of_allies) {
    table t =
        game_after(ALLIES, CHANGES("50", "60", "no", "join Towns Elves 900 {br: 99}", "50", "60"));
    assert_contains(wo_game_prompt(t.game), "Elves, combat roll");
    get_up(t);
}

TEST(the_odds_of_a_war_count_those_who_have_joined) {
    static const char WAR[] = "rules: tokens\narmies: {A: {score: 100}, B: {score: 100}}\n"
                              "war: {battles: {One: {}, Two: {}, Three: {}}}\n";
    table t = game_after(WAR, CHANGES("join A 10000"));
    assert_true(odds_shown(t, "A.wins", 2000) > 0.99); /* B is overrun in the second battle */
    say(t, "3");
    assert_true(odds_shown(t, "A.wins", 2000) > 0.99);
    get_up(t);
}

/* ---- Ending a battle ---- */

TEST(ending_a_battle_of_allies_keeps_its_casualties) {
    table t = game_after(ALLIES, CHANGES("50", "70", "no")); /* by 20: 10% against 20% */
    assert_contains(survivors_of(t), "Towns,Guard,400,80,320\n");
    say(t, "end Horde retreated\n5\nno"); /* by 5: a tenth of the losers who are on the field */
    assert_string_equal(survivors_of(t), "army,unit,before,lost,after\nTowns,Guard,400,80,320\n"
                                         "Towns,Dwarves,200,0,200\nHorde,Orcs,400,76,324\n"
                                         "Horde,Ogres,200,20,180\n");
    say(t, "undo");
    assert_contains(wo_game_prompt(t.game), "Dwarves, combat roll");
    get_up(t);
}

TEST(several_lines_are_taken_whole_or_not_at_all) {
    table t = game_after(KEEP, NULL);
    assert_contains(refusal(t, "Horde.tokens_lost=3\nend Nobody routed"), "no army");
    assert_int_equal(t.game->now.position.gauges[1].left, 10);
    assert_contains(refusal(t, "undo"), "nothing to undo");
    get_up(t);
}

/* ---- PATH=VALUE ---- */

TEST(a_change_holds_from_this_roll_whatever_the_scenario_had_for_it) {
    table t = game_after("rules: tokens\narmies:\n  A: {score: 9}\n"
                         "  B: {score: 9, from_round: {1: {plan: 1}, 2: {plan: -9}}}\n",
                         CHANGES("10", "A.plan=5", "B.plan=add 2"));
    assert_contains(wo_game_prompt(t.game), "B, battle roll: d20 +3");
    assert_int_equal(t.game->now.position.gauges[1].left, 10); /* A's 10 stays a 10 */
    assert_contains(refusal(t, "A.plna=5"), "plan");
    say(t, "1");
    assert_contains(wo_game_prompt(t.game), "A, battle roll: d20 +5");
    get_up(t);
}

TEST(in_a_war_a_key_that_a_battle_may_replace_goes_back_and_others_stay) {
    table t = game_after("rules: war-machine\n"
                         "armies: {A: {troops: 90, br: 50, modifier: 1}, B: {troops: 90, br: 50}}\n"
                         "war: {battles: {One: {B: {modifier: 7}}, Two: {days_before: 99}}}\n",
                         CHANGES("A.modifier=40", "A.br=60", "B={modifier: null}"));
    assert_contains(wo_game_prompt(t.game), "d100 +100");
    say(t, "1");
    assert_contains(wo_game_prompt(t.game), "d100 +50 against 101");
    say(t, "50\nno");                                    /* by 1: A loses nobody, and B nine */
    assert_contains(wo_game_prompt(t.game), "d100 +86"); /* 60 + 1 + a victory + numbers */
    get_up(t);
}

TEST(an_event_happens_once) {
    static const char EVENTS[] = "rules: tokens\narmies: {A: {score: 100}, B: {score: 100}}\n"
                                 "events: {Help: {A.score: add 50}, Plan: {A.plan: add 2}, "
                                 "Rain: {B.plan: subtract 1}}\nhappened: [Help]\n";
    table t = game_after(EVENTS, CHANGES("happened=add Plan", "title=Again"));
    assert_contains(wo_game_prompt(t.game), "d20 +6"); /* 10 tokens against 6 */
    assert_contains(refusal(t, "happened=add Help"), "no event");
    say(t, "end B routed");
    const char *next = next_file(t, 7, 0)->bytes;
    assert_contains(next, "A: {score: 150, plan: 2}");
    assert_contains(next, "events: {Rain:");
    assert_null(strstr(next, "happened"));
    assert_contains(wo_game_next_note_at(t.game, 0), "'Help' is left out");
    get_up(t);
}

/* ---- A game is whole by itself ---- */

static wo_scenario *with_file(wo_scenario *scenario, const char *name, const char *bytes) {
    wo_error error;
    assert_true(wo_scenario_attach(scenario, name, bytes, strlen(bytes), &error));
    return scenario;
}

TEST(a_saved_game_holds_large_files_whole_and_no_other_takes_their_place) {
    wo_text monsters = {0};
    wo_text_puts(&monsters, "name,cr,notes\nOrc,1,\"a \\ \"\"quoted\"\" é 100%\"\nTroll,5,\n");
    for (int i = 0; monsters.length < WO_MAX_SCENARIO_BYTES + 1000; i++) {
        wo_text_printf(&monsters, "Beast %d,2,%0300d\n", i, i);
    }
    table t = sit_down(with_file(load_scenario("rules: tokens\nbestiary: all.csv\narmies:\n"
                                               "  A: {units: {Orc: 100}}\n  B: {score: 100}\n",
                                               NULL),
                                 "all.csv", monsters.bytes),
                       1);
    say(t, "3");
    table resumed = sit_down(with_file(saved_copy(t), "all.csv", "name,cr\nOrc,9\n"), 1);
    say(resumed, "join A Troll 4");
    table again = sit_down(saved_copy(resumed), 1);
    assert_contains(wo_game_prompt(again.game), "B, battle roll: d20 +0");
    say(again, "end B routed");
    assert_contains(next_file(again, 7, 0)->bytes, "Troll: {count: 4}");
    assert_true(!strcmp(next_file(again, 7, 1)->bytes, monsters.bytes));
    wo_text_free(&monsters);
    get_up(t);
    get_up(resumed);
    get_up(again);
}

TEST(a_scenario_in_json_makes_a_saved_game) {
    table t = game_after("{\"rules\": \"tokens\",\n\"armies\": {\"A\": {\"score\": 5}, \"B\": "
                         "{\"score\": 5}}}",
                         CHANGES("3"));
    table resumed = sit_down(saved_copy(t), 1);
    assert_string_equal(wo_game_prompt(resumed.game), wo_game_prompt(t.game));
    get_up(t);
    get_up(resumed);
}

/* Each NAME.txt has the prompt and the `survivors` table that release 0.2.0 gives for that game. */
static void check_old_game(const char *path) {
    wo_error error = {0};
    wo_text expected = {0};
    char beside[300];
    snprintf(beside, sizeof beside, "%.*s.txt", (int)(strlen(path) - strlen(".game.yaml")), path);
    assert_true(wo_read_file(beside, 1 << 20, WO_NOWHERE, &expected, &error));
    char *losses = strchr(expected.bytes, '\n');
    *losses++ = '\0';
    table t = sit_down(wo_scenario_load_file(path, &error), 1);
    for (int opening = 0; opening < 2; opening++) {
        const char *prompt = wo_game_prompt(t.game);
        assert_contains(expected.bytes, prompt ? prompt : "The game is over");
        if (!strstr(path, "allies-under-way")) { /* that release showed no losses until the end */
            assert_string_equal(survivors_of(t), losses);
        }
        table resumed = sit_down(saved_copy(t), 1);
        assert_contains(resumed.scenario->text, "version: 2");
        get_up(t);
        t = resumed;
    }
    assert_true(!strstr(path, "wound-in-mid-round") || character(t, "Wren")->hp == 11);
    say(t, "undo");
    finish(t);
    get_up(t);
    wo_text_free(&expected);
}

TEST(games_that_release_0_2_0_saved_open_at_the_same_position) {
    static const char FOLDER[] = "tests/games/saved-by-0.2.0";
    DIR *folder = opendir(FOLDER);
    int count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        char path[300];
        if (strstr(entry->d_name, ".game.yaml")) {
            snprintf(path, sizeof path, "%s/%.200s", FOLDER, entry->d_name);
            check_old_game(path);
            count++;
        }
    }
    assert_true(folder && closedir(folder) == 0 && count >= 17);
}

TEST(a_long_game_keeps_few_checkpoints_and_can_be_undone_to_its_start) {
    table t = game_after("rules: tokens\nrulings: {max_rounds: 300}\n"
                         "armies: {A: {score: 5}, B: {score: 5}}\n",
                         NULL);
    for (int roll = 0; roll < 2 * 299; roll++) {
        say(t, "1");
    }
    assert_int_equal(t.game->checkpoint_count, WO_MOST_CHECKPOINTS);
    for (int round = 299; round > 0; round--) {
        say(t, "undo");
        say(t, "undo");
        assert_int_equal(t.game->now.position.round, round - 1);
    }
    assert_contains(refusal(t, "undo"), "nothing to undo");
    get_up(t);
}

/* ---- Next week's armies ---- */

TEST(what_is_no_longer_true_of_the_survivors_is_left_out) {
    static const char VARIED[] =
        "rules: tokens\narmies:\n"
        "  Vale: {score: 600, heroes: {Mira: {hp: 9}, Brom: {hp: 9}}}\n"
        "  Orcs: {units: {Grunts: {count: 400, cr: 1}}}\n"
        "variants:\n"
        "  Hard: {Orcs.scale: 1.5}\n  Easy: {Orcs.scale: 0.5}\n  Harder: {Orcs.scale: times 2}\n"
        "  Counted: {Orcs.units.Grunts.count: 500}\n  Tough: {Vale.heroes.Mira.hp: 50}\n"
        "  Party: {Vale.heroes: {Mira: {hp: 30}}}\n  Walls: {Vale.terrain: major}\n"
        "expect: {Mira.falls: under 5%, Brom.falls: under 5%}\n";
    wo_error error;
    wo_scenario *scenario = load_scenario(VARIED, NULL);
    assert_true(wo_scenario_use_variant(scenario, "Hard", &error));
    table played = sit_down(scenario, 1);
    say(played, "wound Mira 9\nOrcs.tokens_lost=3\nend Orcs routed\n1 1 1");
    table t = sit_down(saved_copy(played), 1);
    wo_scenario *next = next_scenario(t, 7);
    assert_contains(next->text,
                    "{count: 420, cr: 1}}}\nvariants:\n  Harder: {Orcs.scale: times 2}\n"
                    "  Walls: {Vale.terrain: major}\nexpect: {Brom.falls: under 5%}\n");
    assert_contains(wo_game_next_note_at(t.game, 0), "'Hard' is left out, since it is worked into");
    assert_contains(wo_game_next_note_at(t.game, 2), "'Counted' is left out, since it would bring");
    assert_contains(wo_game_next_note_at(t.game, 5), "'Mira.falls' is left out");
    wo_report_free(answered(wo_check(next, &error), &error));
    wo_scenario_free(next);
    get_up(played);
    get_up(t);
}

TEST(days_pass_before_next_weeks_battle) {
    table t = game_after(KEEP, CHANGES("wound Hakon 5", "end Horde routed"));
    assert_contains(next_file(t, 0, 0)->bytes, "damage_taken: 5");
    assert_null(strstr(next_file(t, 1, 0)->bytes, "damage_taken"));
    get_up(t);
}

/* The dice for rest have been rolled by the time that the next battle asks for its first roll. */
TEST(a_war_that_goes_on_keeps_every_roll_that_was_made) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        wo_error error;
        table t =
            sit_down(load_scenario("rules: war-machine\n"
                                   "armies: {A: {troops: 900, br: 50}, B: {troops: 900, br: 50}}\n"
                                   "war: {battles: {One: {}, Two: {days_before: 3, worth: 2}}}\n",
                                   NULL),
                     seed);
        say(t, "60\n5\nno");
        wo_scenario *next = next_scenario(t, 7);
        wo_report *run =
            answered(wo_run(next, &(wo_options){.battles = 2000, .seed = 1}, &error), &error);
        assert_near(win_rate(run, "A"), odds_shown(t, "A.wins", 2000), 1e-9);
        wo_report_free(run);
        wo_scenario_free(next);
        get_up(t);
    }
}

TEST(reinforcements_that_have_come_leave_no_empty_map) {
    table t = game_after("rules: tokens\narmies: {Vale: {score: 900}, Horde: {score: 900}}\n"
                         "war:\n  battles:\n    One: {}\n    Two:\n      worth: 2\n"
                         "      Horde: {reinforcements: 100}\n",
                         CHANGES("end Horde retreated"));
    const char *next = next_file(t, WO_USUAL_DAYS, 0)->bytes;
    assert_contains(next, "Horde: {score: 1000}");
    assert_null(strstr(next, "Horde: {}"));
    get_up(t);
}

TEST(a_name_may_be_in_quotes) {
    table t =
        game_after(KEEP, CHANGES("wound \"Wren\" 9", "heal ‘Wren’ 2", "join Wardens \"Foot\" 10",
                                 "join 'Wardens' “Long Bows” 5 {cr: 1}", "join Wardens long bows 1",
                                 "end \"Horde\" retreated"));
    assert_int_equal(character(t, "Wren")->hp, 31);
    assert_contains(survivors_of(t), "Wardens,Foot,710,0,710\nWardens,Long Bows,6,0,6\n");
    get_up(t);
}

TEST(a_new_force_fights_in_a_battle_that_lists_who_is_there) {
    table t = sit_down(
        load_scenario(ALLIES, CHANGES("war={battles: {One: {Towns: {with: Guard}}, Two: {}}}")), 1);
    double before = odds_shown(t, "One.Towns.wins", 2000);
    say(t, "join Towns Elves 3000 {br: 190}");
    assert_true(before < 0.5 && odds_shown(t, "One.Towns.wins", 2000) > 0.9);
    get_up(t);
}

TEST(of_very_many_units_the_report_shows_those_that_lost_most) {
    wo_text text = {0};
    wo_text_puts(&text, "rules: tokens\narmies:\n  B: {score: 20000}\n  A:\n    units:\n");
    for (int unit = 0; unit < 1200; unit++) {
        wo_text_printf(&text, "      U%d: {count: %d, cr: 1}\n", unit, unit == 1199 ? 9000 : 10);
    }
    table t = game_after(text.bytes, CHANGES("A.tokens_lost=1", "end A routed", "1"));
    wo_report *report = report_of(t, 1);
    char *shown = wo_report_render(report, WO_FORMAT_TEXT, &(wo_error){0});
    assert_contains(shown, "U1199");
    assert_contains(shown, "16 of 1000");
    assert_int_equal(wo_table_rows(table_of(report, "survivors")), 1201);
    wo_string_free(shown);
    wo_report_free(report);
    wo_text_free(&text);
    get_up(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wound_in_mid_round_keeps_every_die),
        cmocka_unit_test(one_who_is_raised_no_longer_counts_against_morale),
        cmocka_unit_test(one_who_is_healed_before_the_heroes_are_done_has_his_turn),
        cmocka_unit_test(a_commander_who_is_struck_down_between_two_rolls_is_gone_at_once),
        cmocka_unit_test(exactly_so_many_join_a_token_battle_whatever_the_scale),
        cmocka_unit_test(a_higher_count_is_troops_who_join),
        cmocka_unit_test(a_unit_that_cannot_be_found_is_refused_with_the_cure),
        cmocka_unit_test(in_war_machine_they_fight_from_the_next_roll_that_has_not_begun),
        cmocka_unit_test(a_new_force_joins_a_battle_of_allies),
        cmocka_unit_test(the_odds_of_a_war_count_those_who_have_joined),
        cmocka_unit_test(ending_a_battle_of_allies_keeps_its_casualties),
        cmocka_unit_test(several_lines_are_taken_whole_or_not_at_all),
        cmocka_unit_test(a_change_holds_from_this_roll_whatever_the_scenario_had_for_it),
        cmocka_unit_test(in_a_war_a_key_that_a_battle_may_replace_goes_back_and_others_stay),
        cmocka_unit_test(an_event_happens_once),
        cmocka_unit_test(a_saved_game_holds_large_files_whole_and_no_other_takes_their_place),
        cmocka_unit_test(a_scenario_in_json_makes_a_saved_game),
        cmocka_unit_test(games_that_release_0_2_0_saved_open_at_the_same_position),
        cmocka_unit_test(a_long_game_keeps_few_checkpoints_and_can_be_undone_to_its_start),
        cmocka_unit_test(what_is_no_longer_true_of_the_survivors_is_left_out),
        cmocka_unit_test(days_pass_before_next_weeks_battle),
        cmocka_unit_test(a_war_that_goes_on_keeps_every_roll_that_was_made),
        cmocka_unit_test(reinforcements_that_have_come_leave_no_empty_map),
        cmocka_unit_test(a_name_may_be_in_quotes),
        cmocka_unit_test(a_new_force_fights_in_a_battle_that_lists_who_is_there),
        cmocka_unit_test(of_very_many_units_the_report_shows_those_that_lost_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
