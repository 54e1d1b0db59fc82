/* War Machine, against the published examples and the printed tables. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "report/report.h"
#include "rules/war_machine/rules/combat.h"
#include "support/generate.h"
#include "support/scripted.h"

#define EVEN                                                                                       \
    "rules: war-machine\narmies:\n  Red: {troops: 100, br: 50}\n  Blue: {troops: 100, br: 50}\n"
#define FORCE(edition, keys)                                                                       \
    "rules: war-machine\nedition: " edition "\narmies:\n  Red: {" keys                             \
    "}\n  Blue: {troops: 1000, br: 50}\n"

static double rating_of(const char *scenario, const char *const *changes, const char *column) {
    wo_report *report = ask_exact(scenario, changes);
    double rating = figure(report, "ratings", "", column);
    wo_report_free(report);
    return rating;
}

#define assert_rating(scenario, changes, column, expected)                                         \
    assert_near(rating_of(scenario, changes, column), expected, 0)

TEST(the_published_forces_have_their_published_ratings) {
    const char *story = check_of("garaunt-bugrun", NULL);
    assert_contains(
        story, "Leadership: level 14 + 2 Int + 3 Wis + 4 Cha + 2 x 2% at level 11 or more = 27");
    assert_contains(
        story, "Experience: 3 x 6 officers' level + 2 x 5 troops' level + 6 for victories = 34");
    assert_contains(story, "Special: 2 x 7% elite = 14");
    assert_contains(story, "BFR 27 leadership + 34 experience + 26 training + 15 equipment + 14 "
                           "special = 116, Excellent");
    assert_contains(
        story, "3 x 3 officers' level + 2 x 2 troops' level + 3 for victories - 1 for routs = 15");
    assert_contains(story, "Special: 2 x 13% elite = 26");
    assert_contains(
        story,
        "BFR 10 leadership + 15 experience + 28 training + 10 equipment + 26 special = 89, Good");
}

TEST(classes_change_at_the_printed_ratings) {
    static const int MOST[] = {20, 35, 55, 70, 80, 100, 125};
    static const char *const NAMES[] = {"Untrained", "Poor", "Below Average", "Fair",
                                        "Average",   "Good", "Excellent",     "Elite"};
    for (size_t i = 0; i < WO_COUNT(MOST); i++) {
        assert_string_equal(wo_class_names[wo_troop_class(MOST[i])], NAMES[i]);
        assert_string_equal(wo_class_names[wo_troop_class(MOST[i] + 1)], NAMES[i + 1]);
    }
}

TEST(numbers_change_at_the_printed_ratios) {
    static const int BONUSES[] = {0,   15,  30,  45,  60,  70,  80,  90, 100,
                                  110, 120, 130, 140, 150, 160, 170, 180};
    static const int UP_TO[] = {100,  150,  200,  300,  400,  500,  600,  700,
                                1000, 1500, 2000, 3000, 4000, 5000, 6000, 7000};
    static const int FROM[] = {150,  200,  300,  400,  500,  600,  700,  800,
                               1100, 1600, 2100, 3100, 4100, 5100, 6100, 7100};
    for (size_t i = 0; i < WO_COUNT(UP_TO); i++) {
        assert_int_equal(wo_numbers_bonus(UP_TO[i], 100, false), BONUSES[i]);
        assert_int_equal(wo_numbers_bonus(UP_TO[i] + 1, 100, false), BONUSES[i + 1]);
        assert_int_equal(wo_numbers_bonus(FROM[i] - 1, 100, true), BONUSES[i]);
        assert_int_equal(wo_numbers_bonus(FROM[i], 100, true), BONUSES[i + 1]);
    }
    assert_int_equal(wo_numbers_bonus(99, 100, false), 0);
    assert_int_equal(wo_numbers_bonus(INT64_C(1000000000000), 1, false), INT64_C(1000000000100));
}

/* The story of two equal forces, of which Blue wins by so much. */
static const char *blue_wins_by(int difference, const char *other_change) {
    static const int ROLLS[] = {50, 50, 1, 1}; /* and months of healing, for whoever needs them */
    char modifier[32];
    snprintf(modifier, sizeof modifier, "Blue.modifier=%d", difference);
    wo_dice_script dice = {ROLLS, WO_COUNT(ROLLS), 0};
    return play_before(plan_contest(EVEN, CHANGES(modifier, other_change)), loaded_dice(&dice));
}

TEST(results_change_at_the_printed_differences) {
    static const struct {
        int differences[2];
        const char *winner, *loser;
    } ROWS[] = {
        {{1, 8}, "holds. Casualties: 0%.", "retreats. Casualties: 10%"},
        {{9, 15}, "holds. Casualties: 0%.", "retreats. Casualties: 20%"},
        {{16, 24}, "holds. Casualties: 10%", "retreats, with moderate fatigue. Casualties: 20%"},
        {{25, 30}, "holds. Casualties: 10%", "retreats 1, with moderate fatigue. Casualties: 30%"},
        {{31, 38},
         "retreats, with moderate fatigue. Casualties: 20%",
         "retreats, with serious fatigue. Casualties: 40%"},
        {{39, 50}, "holds. Casualties: 0%.", "retreats 2, with serious fatigue. Casualties: 30%"},
        {{51, 63},
         "advances 1, with moderate fatigue. Casualties: 20%",
         "retreats 3, with serious fatigue. Casualties: 50%"},
        {{64, 80},
         "advances 1, with moderate fatigue. Casualties: 30%",
         "retreats 3, with serious fatigue. Casualties: 60%"},
        {{81, 90},
         "advances 3. Casualties: 10%",
         "retreats 2, with serious fatigue. Casualties: 50%"},
        {{91, 100}, "advances 3. Casualties: 0%", "routed. Casualties: 30%"},
        {{101, 120}, "advances 3. Casualties: 20%", "routed. Casualties: 70%"},
        {{121, 150}, "advances 3. Casualties: 10%", "routed. Casualties: 70%"},
        {{151, 1000}, "advances 5. Casualties: 10%", "destroyed. Casualties: 100%"},
    };
    for (size_t i = 0; i < 2 * WO_COUNT(ROWS); i++) {
        const char *story = blue_wins_by(ROWS[i / 2].differences[i % 2], NULL);
        char line[96];
        snprintf(line, sizeof line, "Blue: %s", ROWS[i / 2].winner);
        assert_contains(story, line);
        snprintf(line, sizeof line, "Red: %s", ROWS[i / 2].loser);
        assert_contains(story, line);
        assert_contains(story, "victory for Blue");
    }
}

TEST(only_an_army_that_holds_the_field_saves_its_wounded) {
    const char *story = blue_wins_by(16, NULL);
    assert_contains(
        story,
        "troops: 80 of 100 (20 lost)\n  Of those lost: 10 dead, 10 wounded and left behind.");
    assert_contains(story,
                    "troops: 90 of 100 (10 lost)\n  Of those lost: 5 dead, 5 wounded and saved.");
    assert_lacks(blue_wins_by(31, NULL), "saved");
}

TEST(a_tie_is_rolled_again_or_ruled_a_draw) {
    assert_contains(play(EVEN, NULL, DICE(7, 7, 8, 7)), "victory for Red");
    assert_contains(play(EVEN, CHANGES("rulings.tie=draw"), DICE(7, 7)), "result: draw");
}

TEST(tactics_change_the_roll_or_the_casualties_or_prevent_combat) {
    const char *story = play(EVEN, CHANGES("Red.tactic=hold", "Blue.tactic=Attack+"), DICE(30, 1));
    assert_contains(story, "d100 (30) + 50 - 25 tactics = 55");
    assert_contains(story, "Blue: retreats. Casualties: 10% + 20 for tactics = 30%, or 30 of 100.");
    assert_contains(play(EVEN, CHANGES("Red.tactic=hold", "Blue.tactic=withdraw"), NO_DICE),
                    "result: draw");
    assert_contains(
        play(EVEN, CHANGES("Red.tactic=withdraw", "Blue.tactic=overrun"), DICE(1, 90, 1)),
        "Red: destroyed. Casualties: 70% + 30 for tactics = 100%");
}

TEST(an_army_that_withdraws_never_holds_the_field) {
    const char *story = play(EVEN, CHANGES("Red.tactic=withdraw", "Blue.tactic=trap"), DICE(60, 1));
    assert_contains(story, "victory for Red");
    assert_contains(story,
                    "Red: retreats, with moderate fatigue. Casualties: 20% - 10 for tactics = 10%");
    assert_contains(story, "5 wounded and left behind");
    story =
        play(EVEN, CHANGES("Red.tactic=withdraw", "Blue.tactic=hold", "Red.situation=stronghold"),
             NO_DICE);
    assert_contains(story, "Red: retreats.\n    Blue: holds.");
}

TEST(mercy_halves_the_losers_casualties_after_tactics_and_saves_its_wounded) {
    const char *story =
        play(EVEN, CHANGES("Red.mercy=yes", "Red.tactic=attack", "Blue.tactic=attack"),
             DICE(12, 1, 1, 1));
    assert_contains(story, "Casualties: 20% + 10 for tactics, halved for mercy = 15%");
    assert_contains(story, "7 dead, 8 wounded and saved");
    assert_contains(blue_wins_by(200, "Blue.mercy=yes"),
                    "Red: routed. Casualties: 100%, halved for mercy = 50%");
    assert_contains(blue_wins_by(12, "Red.mercy=yes"), "Red: retreats. Casualties: 20%, or");
}

TEST(a_garrison_counts_four_times_loses_half_and_keeps_its_walls) {
    assert_rating(EVEN, CHANGES("Red.situation=walled-town"), "modified_br", 50 + 60 + 20);
    assert_rating(EVEN, CHANGES("Red.situation=stronghold", "Blue.troops=400"), "modified_br", 100);
    assert_rating(EVEN, CHANGES("Blue.situation=stronghold", "Red.troops=401"), "modified_br", 65);
    const char *story = blue_wins_by(110 + 151, "Red.situation=stronghold");
    assert_contains(
        story, "Red: holds, with serious fatigue. Casualties: 100%, halved behind walls = 50%");
    assert_contains(story, "wins the assault, not the place");
    story = play(EVEN, CHANGES("Red.situation=stronghold", "Blue.mercy=yes", "Blue.modifier=111"),
                 DICE(1, 1, 1));
    assert_contains(story, "10%, halved for mercy, halved behind walls = 2.5%, or 3 of 100");
    assert_contains(play(EVEN, CHANGES("Red.situation=stronghold"), DICE(1, 1, 1)),
                    "Red: holds. Casualties: 20%, halved behind walls = 10%");
}

TEST(shares_round_by_edition_and_all_means_all) {
    const char *mounted = FORCE("4e", "bfr: 59, units: {Foot: 805, Horse: {count: 195, tags: "
                                      "mounted}, Staff: {count: 500, tags: officer}}");
    assert_rating(mounted, NULL, "br", 64);
    assert_rating(mounted, CHANGES("Red.units.Foot=806"), "br", 59);
    assert_rating(mounted, CHANGES("edition=classic"), "br", 59);
    assert_rating(mounted, CHANGES("edition=classic", "Red.units.Staff.count=26"), "br", 65);
    assert_rating(mounted, CHANGES("edition=classic", "Red.units.Staff.count=27"), "br", 59);

    const char *mages =
        FORCE("4e", "bfr: 50, units: {Mages: {count: 999, tags: [spells, fast]}, Cook: 0}");
    assert_rating(mages, NULL, "br", 70);
    assert_rating(mages, CHANGES("Red.units.Cook=1"), "br", 60);
    assert_rating(mages, CHANGES("edition=classic"), "br", 65);
    assert_rating(mages, CHANGES("edition=classic", "Red.units.Cook=1", "Red.average_speed=100"),
                  "br", 65);
    assert_rating(FORCE("4e", "bfr: 50, units: {Staff: {count: 9, tags: officer long range}}"),
                  NULL, "br", 60);
    assert_rating(FORCE("classic", "bfr: 50, troops: 9, average_speed: 120"), NULL, "br", 50);
}

TEST(classic_factors_have_their_own_caps_and_rounding) {
    const char *force =
        FORCE("classic",
              "leader: {level: 5}, victories: 12, routs: 11, training: {weeks: 30, "
              "weeks_with_leader: 25, months_on_duty: 15},"
              "equipment: {average_ac: 5}, units: {Staff: {count: 10, level: 9, tags: officer}, "
              "Foot: {count: 399, level: 1}, Troll: {count: 1, level: 6, tags: elite}}");
    assert_rating(force, NULL, "leadership", 5 + 2 * 3);
    assert_rating(force, NULL, "experience", 27 + 4 + 10 - 10);
    assert_rating(force, CHANGES("Red.units.Foot.count=400"), "experience", 4);
    assert_rating(force, NULL, "training", 52);
    assert_rating(force, NULL, "equipment", 5 + 5);
    assert_rating(force, CHANGES("Red.equipment.average_ac=5.5"), "equipment", 5);
    assert_rating(force, CHANGES("Red.equipment=null"), "equipment", 5);
    assert_rating(force, CHANGES("Red.equipment={quality: poor, average_ac: null}"), "equipment",
                  0);
    assert_rating(force, NULL, "special", 2);
    const char *const *fourth = CHANGES("edition=4e", "Red.equipment.average_ac=15");
    assert_rating(force, fourth, "bfr", 5 + (27 + 2 + 1) + 55 + 0 + 0);
    assert_rating(force,
                  CHANGES("edition=4e", "Red.equipment.average_ac=15", "rulings.armour_ac=15"),
                  "equipment", 5);
}

TEST(class_fatigue_and_flyers_modify_the_rating) {
    assert_rating(EVEN, CHANGES("Red.bfr=56", "Blue.bfr=35"), "modified_br", 60);
    assert_rating(EVEN, CHANGES("Red.bfr=55", "Blue.bfr=35"), "modified_br", 50);
    assert_rating(EVEN, CHANGES("Red.bfr=200"), "modified_br", 50);
    assert_rating(
        EVEN, CHANGES("Red.fatigue=serious", "Red.modifier=3", "Red.situation=marsh, Home Ground"),
        "modified_br", 13);
    const char *changes[] = {"Red.situation=[holding, defile, ambush]", "Blue.troops=null", NULL,
                             NULL};
    changes[2] = "Blue.units={Foot: 96, Bats: {count: 4, tags: flying}}";
    assert_rating(EVEN, changes, "modified_br", 150);
    changes[2] = "Blue.units={Foot: 95, Bats: {count: 5, tags: flying}}";
    assert_rating(EVEN, changes, "modified_br", 120);
    changes[2] = "Blue.units={Bats: {count: 100, tags: flying}}";
    assert_rating(EVEN, changes, "modified_br", 90);
}

TEST(losses_round_up_and_go_to_the_largest_fractions) {
    int64_t lost[40];
    wo_share_losses((int64_t[]){5, 13, 13}, 3, wo_troops_lost(31, 4),
                    lost); /* 4 in all: 0.65, 1.68, 1.68 */
    assert_memory_equal(lost, ((int64_t[]){0, 2, 2}), 3 * sizeof *lost);
    int64_t troops[40];
    for (int unit = 0; unit < 40; unit++) {
        troops[unit] = unit == 39 ? 3 : 1;
    }
    wo_share_losses(troops, 40, wo_troops_lost(42, 12),
                    lost); /* 13 in all: 0.93 for the last, 0.31 for the rest */
    for (int unit = 0; unit < 40; unit++) {
        assert_int_equal(lost[unit], unit < 12 || unit == 39);
    }
    wo_share_losses((int64_t[]){INT64_C(999999999999), 1}, 2, INT64_C(950000000000), lost);
    assert_memory_equal(lost, ((int64_t[]){INT64_C(949999999999), 1}), 2 * sizeof *lost);
}

TEST(dead_and_wounded_add_up_to_the_losses) {
    wo_report *report = ask_exact("guards-orcs", NULL);
    double sum = 0;
    for (size_t column = 2; column < 5; column++) {
        sum += figure(report, "dead_and_wounded", "unit=Riders",
                      wo_table_heading(table_of(report, "dead_and_wounded"), column));
    }
    assert_near(sum, figure(report, "units", "unit=Riders", "mean_lost"), 1e-9);
    assert_near(figure(report, "ground", "army=Orcs,position=routed", "probability"), 0.01254818314,
                1e-10);
    assert_true(isnan(figure(report, "fatigue", "army=Guards,fatigue=none", "probability")));
    wo_report_free(report);
}

TEST(swapping_the_armies_swaps_the_odds) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        const char *scenario = generate_machine_scenario(seed, PLAIN);
        const char *first = strstr(scenario, "\nA: {");
        const char *second = strstr(scenario, "\nB: {");
        const char *end = strstr(scenario, "\n},\n}\n");
        wo_text swapped = {0};
        wo_text_printf(&swapped, "%.*s%.*s%.*s%s", (int)(first - scenario), scenario,
                       (int)(end - second), second, (int)(second - first), first, end);
        wo_report *one = ask_exact(scenario, NULL);
        wo_report *other = ask_exact(swapped.bytes, NULL);
        assert_string_equal(other->armies[0], "B");
        assert_near(win_rate(other, "A"), win_rate(one, "A"), 1e-12);
        assert_near(win_rate(other, "B"), win_rate(one, "B"), 1e-12);
        assert_near(expectation(other, "casualties", "army=B", "loss_percent"),
                    expectation(one, "casualties", "army=B", "loss_percent"), 1e-9);
        wo_report_free(one);
        wo_report_free(other);
        wo_text_free(&swapped);
    }
}

TEST(what_the_rules_forbid_is_refused) {
    assert_contains(refusal_of(EVEN, CHANGES("Red.leader={level: 3}")),
                    "already counts the leader");
    assert_contains(refusal_of(EVEN, CHANGES("Red.br=null")), "needs 'bfr' or 'br'");
    assert_contains(refusal_of(EVEN, CHANGES("Red.troops=0")), "no troops");
    assert_contains(refusal_of(EVEN, CHANGES("Red.tactic=trap")), "both armies need a 'tactic'");
    assert_contains(refusal_of(EVEN, CHANGES("Red.tactic={trap: 0}", "Blue.tactic=hold")),
                    "above 0");
    assert_contains(refusal_of(EVEN, CHANGES("Red.situation=holding", "Blue.situation=defile")),
                    "only one army may defend");
    assert_contains(refusal_of(EVEN, CHANGES("Red.situation=[immune, partly-immune]")),
                    "only one of 'immune' and 'partly-immune'");
    assert_contains(refusal_of(EVEN, CHANGES("Red.situation=[knows-plans, misinformed]")),
                    "only one of");
    assert_contains(refusal_of(EVEN, CHANGES("Red.situation=[favorable]")),
                    "did you mean 'favourable'?");
    assert_contains(
        refusal_of(FORCE("4e", "bfr: 9, units: {Foot: {count: 5, level: banana}}"), NULL),
        "not a number");
    assert_contains(refusal_of(FORCE("4e", "leader: {level: 1}, units: {Foot: 5}"), NULL),
                    "Foot needs 'level'");
}

#define LED_BY(edition, leader)                                                                    \
    FORCE(edition, "units: {Foot: {count: 9, level: 1}}, leader: {level: 9, " leader "}")

TEST(ability_scores_are_not_taken_for_bonuses) {
    assert_contains(
        refusal_of(LED_BY("classic", "int: 13, wis: 12, cha: 16"), NULL),
        "int: 13 looks like an ability score, and this takes the bonus, which would be +1");
    assert_contains(refusal_of(LED_BY("classic", "cha: 8"), NULL), "would be -1");
    assert_contains(refusal_of(LED_BY("4e", "int: 2, cha: 18"), NULL), "would be +4");
    assert_contains(refusal_of(LED_BY("4e", "int: 10, wis: 8, cha: 10"), NULL), "would be +0");
    assert_rating(LED_BY("classic", "int: 3, wis: -3, cha: 4"), NULL, "leadership", 13);
    assert_rating(LED_BY("4e", "int: 2, wis: 8, cha: 10"), NULL, "leadership", 29);
    assert_rating(LED_BY("classic", "cha: +12"), NULL, "leadership", 21);
}

#define NO_EDITION(keys)                                                                           \
    "rules: war-machine\narmies:\n  Red: {" keys "}\n  Blue: {troops: 9, br: 9}\n"
#define FOOT(tags) "units: {Foot: {count: 9, level: 1, tags: [" tags "]}}, "

TEST(a_classic_force_needs_its_edition_where_that_changes_its_rating) {
    assert_contains(
        refusal_of(NO_EDITION(FOOT("") "leader: {level: 9}, equipment: {average_ac: 4}"), NULL),
        "edition: classic");
    assert_contains(refusal_of(NO_EDITION(FOOT("") "bfr: 50, average_speed: 120"), NULL),
                    "edition: classic");
    assert_contains(refusal_of(NO_EDITION(FOOT("dwarf") "leader: {level: 9}"), NULL),
                    "edition: classic");
    assert_rating(NO_EDITION(FOOT("") "leader: {level: 9}, equipment: {average_ac: 18}"), NULL,
                  "equipment", 5);
    assert_rating(NO_EDITION(FOOT("dwarf") "br: 70, equipment: {average_ac: 4}"), NULL, "br", 70);
    assert_rating(NO_EDITION(FOOT("dwarf") "leader: {level: 9}"), CHANGES("edition=4e"), "special",
                  0);
}

static void assert_warning(const char *scenario, const char *const *changes, const char *text) {
    wo_report *report = ask_exact(scenario, changes);
    assert_int_equal(report->warnings.count, 1);
    assert_contains(report->warnings.items[0], text);
    wo_report_free(report);
}

TEST(keys_that_can_have_no_effect_are_pointed_out) {
    assert_warning(EVEN, CHANGES("Red.victories=3"), "'victories' has no effect, since 'br' gives");
    assert_warning(EVEN, CHANGES("Red.engages=Blue"), "no effect with one force on each side");
    assert_warning(EVEN, CHANGES("edition=classic", "rulings.armour_ac=15"),
                   "no effect in the classic");
    assert_warning(LED_BY("4e", "int: 1"), CHANGES("Red.average_speed=120"), "no effect in 4e");
    assert_warning(LED_BY("4e", "int: 1"), CHANGES("Red.units.Foot.tags=elf"), "no effect in 4e");
    assert_warning(LED_BY("classic", "int: 1"), CHANGES("Red.equipment.average_ac=11"),
                   "lower is better");
}

static bool same_odds(const char *scenario, const char *const *one, const char *const *other) {
    wo_fingerprint first = plan_contest(scenario, one)->fingerprint;
    return wo_same_fingerprint(first, plan_contest(scenario, other)->fingerprint);
}

TEST(changes_that_come_to_the_same_are_fought_once) {
    const char *const scenarios[] = {EVEN, EVEN "war: {battles: {Ford: {}, Pass: {}}}\n",
                                     ("rules: war-machine\narmies:\n  Red: {forces: {Foot: "
                                      "{troops: 50, br: 50}, Horse: {troops: "
                                      "50, br: 60}}}\n  Blue: {troops: 100, br: 50}\n")};
    for (size_t i = 0; i < WO_COUNT(scenarios); i++) {
        assert_true(
            same_odds(scenarios[i], CHANGES("Red.modifier=20"), CHANGES("Blue.situation=marsh")));
        assert_true(same_odds(scenarios[i], NULL, CHANGES("Blue.victories=3")));
        assert_false(same_odds(scenarios[i], NULL, CHANGES("Red.modifier=1")));
    }
    assert_true(same_odds(EVEN, CHANGES("Red.modifier=500"),
                          CHANGES("Red.modifier=300", "Blue.mercy=yes")));
    assert_false(same_odds(scenarios[1], CHANGES("Red.modifier=10"),
                           CHANGES("Red.situation=beat-foe-before")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_forces_have_their_published_ratings),
        cmocka_unit_test(classes_change_at_the_printed_ratings),
        cmocka_unit_test(numbers_change_at_the_printed_ratios),
        cmocka_unit_test(results_change_at_the_printed_differences),
        cmocka_unit_test(only_an_army_that_holds_the_field_saves_its_wounded),
        cmocka_unit_test(a_tie_is_rolled_again_or_ruled_a_draw),
        cmocka_unit_test(tactics_change_the_roll_or_the_casualties_or_prevent_combat),
        cmocka_unit_test(an_army_that_withdraws_never_holds_the_field),
        cmocka_unit_test(mercy_halves_the_losers_casualties_after_tactics_and_saves_its_wounded),
        cmocka_unit_test(a_garrison_counts_four_times_loses_half_and_keeps_its_walls),
        cmocka_unit_test(shares_round_by_edition_and_all_means_all),
        cmocka_unit_test(classic_factors_have_their_own_caps_and_rounding),
        cmocka_unit_test(class_fatigue_and_flyers_modify_the_rating),
        cmocka_unit_test(losses_round_up_and_go_to_the_largest_fractions),
        cmocka_unit_test(dead_and_wounded_add_up_to_the_losses),
        cmocka_unit_test(swapping_the_armies_swaps_the_odds),
        cmocka_unit_test(what_the_rules_forbid_is_refused),
        cmocka_unit_test(ability_scores_are_not_taken_for_bonuses),
        cmocka_unit_test(a_classic_force_needs_its_edition_where_that_changes_its_rating),
        cmocka_unit_test(keys_that_can_have_no_effect_are_pointed_out),
        cmocka_unit_test(changes_that_come_to_the_same_are_fought_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
