/* War Machine's quick ratings, Hit Dice, sieges, and several forces on a side. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "support/generate.h"
#include "support/scripted.h"

#define CLASSIC "rules: war-machine\nedition: classic\n"
#define AGAINST_BLUE(red) CLASSIC "armies:\n  Red: {" red "}\n  Blue: {troops: 100, br: 50}\n"

static double rating_of(const char *scenario, const char *change, const char *column) {
    wo_report *report = ask_exact(scenario, CHANGES(change));
    double rating = figure(report, "ratings", "", column);
    wo_report_free(report);
    return rating;
}

/* ---- Quick ratings and Hit Dice ---- */

#define QUICK                                                                                      \
    AGAINST_BLUE("troops: 100, quick: {leader_level: 4, hit_dice: 1, has: [missile], damage: 8}")

TEST(a_quick_rating_is_a_br_without_a_class) {
    assert_contains(check_of(QUICK, NULL),
                    "Quick BR: 4 leader's level + 30 for Hit Dice + 10 missile + 8 damage = 52");
    assert_true(isnan(rating_of(QUICK, NULL, "bfr")));
    assert_near(rating_of(QUICK, "Red.quick.has=missile, spells, magic, flying", "br"), 82, 0);
    assert_contains(check_of(QUICK, CHANGES("Red.quick.has=flying", "Blue.situation=defile")),
                    "BR 50 + 50 defile = 100");
    assert_contains(refusal_of(QUICK, CHANGES("Red.br=9")), "stands in place of");
}

TEST(the_factor_changes_at_each_boundary_of_hit_dice) {
    static const struct {
        const char *hit_dice;
        int factor;
    } CASES[] = {{"1/2", 20}, {"1-1", 20},   {"1\u22121", 20}, {"0.9", 20}, {"1", 30}, {"2+", 30},
                 {"2+2", 30}, {"2.9", 30},   {"3", 40},        {"4+1", 40}, {"5", 55}, {"6+3", 55},
                 {"7", 65},   {"8 + 8", 65}, {"9", 80},        {"9**", 80}, {"40", 80}};
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        char change[64];
        snprintf(change, sizeof change, "Red.quick.hit_dice=%s", CASES[i].hit_dice);
        assert_near(rating_of(QUICK, change, "br"), 22 + CASES[i].factor, 0);
    }
}

TEST(a_level_may_be_hit_dice) {
    const char *ogres = AGAINST_BLUE("leader: {level: 1}, units: {Ogres: {count: 10, level: 4+1}}");
    assert_near(rating_of(ogres, NULL, "experience"), 8, 0);
    assert_near(rating_of(ogres, "Red.leader.level=8+2", "leadership"), 8, 0);
    assert_near(rating_of(ogres, "Red.units.Ogres.level=1/2", "experience"), 2, 0);
    assert_near(rating_of(ogres, "Red.units.Ogres.level=1-1", "experience"), 2, 0);
    assert_near(rating_of(ogres, "Red.units.Ogres.level=0", "experience"), 0, 0);
    assert_near(rating_of(ogres, "Red.units.Ogres.level=6+3*", "special"), 0, 0);
    assert_near(rating_of(ogres, "Red.units.Ogres.level=6+3**", "special"), 200, 0);
    assert_contains(refusal_of(ogres, CHANGES("Red.units.Ogres.level=1-Jan")), "a date");
    assert_contains(refusal_of(ogres, CHANGES("Red.units.Ogres.level=3-8")), "a range");
    assert_contains(refusal_of(ogres, CHANGES("Red.units.Ogres.level=2.5")), "not a whole number");
}

/* ---- Other ways to give a rating ---- */

TEST(a_class_beside_a_br_counts_for_the_class_modifier) {
    const char *red = AGAINST_BLUE("troops: 100, br: 50, class: good");
    assert_near(rating_of(red, NULL, "modified_br"), 50, 0);
    assert_near(rating_of(red, "Blue.class=Average", "modified_br"), 50, 0);
    assert_near(rating_of(red, "Blue.class=below-average", "modified_br"), 60, 0);
    assert_near(rating_of(red, "Blue.bfr=70", "modified_br"), 60, 0);
    assert_true(isnan(rating_of(red, NULL, "bfr")));
    assert_near(rating_of(red, "Red.bfr=100", "bfr"), 100, 0);
    assert_contains(refusal_of(red, CHANGES("Red.bfr=101")), "a BFR of 101 is Excellent, not Good");
    assert_contains(refusal_of(QUICK, CHANGES("Red.class=good")), "beside a given 'br'");
}

TEST(a_leader_may_give_the_sum_of_his_bonuses_and_a_warlord_is_an_elite_officer) {
    const char *red = AGAINST_BLUE("leader: {level: 6, bonuses: 4}, units: {Foot: {count: 98, "
                                   "level: 2}, Chiefs: {count: 2, level: 5, tags: warlord}}");
    assert_near(rating_of(red, "edition=4e", "leadership"), 10, 0);
    assert_near(rating_of(red, "edition=4e", "experience"), 3 * 5 + 2 * 2, 0);
    assert_near(rating_of(red, "edition=4e", "special"), 2 * 2, 0);
    assert_contains(refusal_of(red, CHANGES("Red.leader.cha=1")), "would count twice");
}

TEST(a_deed_may_not_be_listed_twice) {
    assert_contains(refusal_of(QUICK, CHANGES("Red.situation=[heroics, marsh, Heroics]")),
                    "`modifier: +10`");
    assert_contains(refusal_of(QUICK, CHANGES("Red.situation=leader-failed, leader-heroics")),
                    "'modifier'");
    assert_contains(
        refusal_of(
            QUICK,
            CHANGES("war={battles: {Ford: {Red: {situation: [heroics-failed, heroics-failed]}}}}")),
        "listed twice");
    assert_contains(
        refusal_of(AGAINST_BLUE("forces: {A: {troops: 9, br: 9, situation: [heroics, heroics]}}"),
                   NULL),
        "listed twice");
    assert_near(rating_of(QUICK, "Red.situation=[marsh, marsh]", "modified_br"), 32, 0);
}

TEST(an_ac_that_only_the_other_edition_has_is_refused) {
    const char *red = AGAINST_BLUE("leader: {level: 6}, units: {Foot: {count: 9, level: 2}}");
    assert_contains(refusal_of(red, CHANGES("Red.equipment.average_ac=18")), "descending AC");
    assert_contains(refusal_of(red, CHANGES("Red.equipment.average_ac=5", "edition=4e")),
                    "ascending AC");
    assert_near(rating_of(red, "Red.equipment.average_ac=10", "equipment"), 5, 0);
}

/* ---- Sieges ---- */

#define SIEGE                                                                                      \
    CLASSIC "siege: {weeks: 6, food_weeks: 4}\narmies:\n"                                          \
            "  Castle: {br: 96, units: {Guards: 301, Cooks: 199}, situation: stronghold}\n"        \
            "  Goblins: {troops: 4000, br: 55}\n"

TEST(a_siege_helps_the_besieger_and_starves_the_garrison) {
    const char *story = check_of(SIEGE, NULL);
    assert_contains(story, "A siege of 6 weeks: +30 for Goblins, and 95 of the garrison starved.");
    assert_contains(story, "Guards: 244\n  Cooks: 161\n");
    assert_contains(story, "BR 55 + 45 numbers + 30 siege = 130");
    assert_contains(check_of(SIEGE, CHANGES("siege=null", "siege=6")), "Troops: 500");
    assert_contains(refusal_of(SIEGE, CHANGES("Castle.situation=defile")), "needs a garrison");
}

/* After 20 weeks, 89 of the 500 are left. */
TEST(measures_of_loss_count_the_starved) {
    const char *const *armies[] = {
        CHANGES("siege.weeks=20"),
        CHANGES("siege.weeks=20", "Goblins={forces: {A: {troops: 3000, br: 55}, B: {troops: 1000, "
                                  "br: 55}}, troops: null, br: null}")};
    for (size_t i = 0; i < WO_COUNT(armies); i++) {
        wo_report *report = ask_run(SIEGE, armies[i], (wo_options){.battles = 2000});
        double left = figure(report, "siege", "", "defenders");
        double casualties = figure(report, "units", "unit=Guards", "mean_lost") +
                            figure(report, "units", "unit=Cooks", "mean_lost");
        assert_near(left, 89, 0);
        assert_near(figure(report, "measures", "measure=Castle.loss", "value"),
                    (500 - left + casualties) / 500, 1e-6);
        assert_near(expectation(report, "casualties", "army=Castle", "loss_percent"),
                    100 * casualties / left, 1);
        wo_report_free(report);
    }
}

TEST(with_nobody_left_the_besieger_wins_without_a_roll) {
    const char *const *changes =
        CHANGES("siege.weeks=99", "Castle.tactic=hold", "Goblins.tactic=hold");
    assert_contains(play(SIEGE, changes, NO_DICE), "victory for Goblins");
    wo_report *report = ask_exact(SIEGE, changes);
    assert_near(win_rate(report, "Goblins"), 1, 0);
    assert_near(figure(report, "units", "army=Goblins", "mean_lost"), 0, 0);
    assert_near(figure(report, "endings", "army=Castle,ending=destroyed", "probability"), 1, 0);
    wo_report_free(report);
}

TEST(the_siege_table_has_the_odds_of_waiting) {
    wo_report *now = ask_exact(SIEGE, NULL);
    wo_report *later = ask_exact(SIEGE, CHANGES("siege.weeks=9"));
    const wo_table *weeks = table_of(now, "siege");
    assert_near(wo_table_number(weeks, 0, "probability"), win_rate(now, "Goblins"), 1e-12);
    assert_near(wo_table_number(weeks, 3, "probability"), win_rate(later, "Goblins"), 1e-12);
    assert_near(wo_table_number(weeks, 3, "mean_lost"),
                figure(later, "units", "army=Goblins", "mean_lost"), 1e-6);
    wo_report_free(now);
    wo_report_free(later);
}

static char *summary_of(wo_report *report) {
    char *text = wo_report_render(report, WO_FORMAT_TEXT, &(wo_error){0});
    wo_report_free(report);
    return text;
}

/* 1,100 troops outnumber a garrison of 300, counted four times, once a tenth of it has starved. */
TEST(the_summary_names_the_week_in_which_hunger_tips_the_ratio) {
    char *text = summary_of(ask_exact(SIEGE, CHANGES("siege.weeks=0", "Castle.units={Guards: 300}",
                                                     "Goblins.troops=1100", "Goblins.br=120")));
    assert_contains(text, "Week 5 is worth");
    assert_contains(text, "After 5 weeks");
    wo_string_free(text);
}

TEST(no_assault_is_solved_with_fatigue_that_rest_may_shed) {
    char *text = summary_of(ask_run(
        SIEGE, CHANGES("Castle.fatigue=serious", "war={battles_fought: 1, battles: {Again: {}}}"),
        (wo_options){.battles = 10}));
    assert_contains(text, "fatigue that is shed in the days before this");
    assert_lacks(text, "assault won");
    wo_string_free(text);
}

TEST(the_siege_table_of_several_forces_agrees_with_the_run) {
    wo_report *report = ask_run(
        SIEGE,
        CHANGES("Castle={br: null, units: null, situation: null, tactic: {hold: 2, trap: 1}, "
                "mercy: yes, forces: {Keep: {troops: 300, br: 60, "
                "situation: stronghold}, Town: {troops: 400, br: 70, situation: walled-town}, "
                "Riders: {troops: 900, br: 90}}}",
                "Goblins.tactic={attack: 1, withdraw: 1}"),
        (wo_options){.battles = 40000});
    assert_near(figure(report, "siege", "", "probability"), win_rate(report, "Goblins"), 0.01);
    assert_near(figure(report, "siege", "", "mean_lost"),
                figure(report, "forces", "army=Goblins", "mean_lost"), 12);
    assert_near(figure(report, "forces", "force=Keep", "troops"), 243, 0);
    assert_near(figure(report, "forces", "force=Riders", "troops"), 900, 0);
    wo_report_free(report);
}

/* ---- Several forces ---- */

#define ALLIES                                                                                     \
    CLASSIC "armies:\n  Allies:\n    forces:\n      Dwarves: {troops: 140, br: 88}\n"              \
            "      Elves: {troops: 200, br: 83}\n      Men: {troops: 400, br: 70}\n"               \
            "  Orcs: {troops: 1001, br: 72}\n"

TEST(the_books_orcs_pair_as_printed) {
    const char *story = check_of(
        ALLIES, CHANGES("Orcs={troops: null, br: null, forces: {Left: {troops: 100, br: 72}, "
                        "Right: {troops: 100, br: 72}, "
                        "Main: {troops: 800, br: 72}}}",
                        "Allies.forces.Dwarves.engages=Left", "Allies.forces.Elves.engages=right"));
    assert_contains(
        story, "Dwarves against Left\n    Dwarves, with 140 troops: BR 88 + 15 numbers = 103.\n"
               "    Left, with 100 troops: BR 72.\n  Elves against Right\n");
    assert_contains(story, "Men against Main\n    Men, with 400 troops: BR 70.\n"
                           "    Main, with 800 troops: BR 72 + 30 numbers = 102.");
}

/* The spare is 971: the Elves get 10 + 971 x 200 / 740, and the Dwarves 10 + 971 x 140 / 740. */
TEST(a_piece_divides_in_proportion_to_its_opponents) {
    const char *story = check_of(ALLIES, NULL);
    assert_contains(story, "Split of 1,001 troops: Orcs (1) with 536, Orcs (2) with 272, and Orcs "
                           "(3) with 193.\n  Men against Orcs (1)");
    assert_contains(story, "Elves against Orcs (2)");
    assert_contains(story, "Dwarves against Orcs (3)");
    story = check_of(ALLIES, CHANGES("Orcs.troops=29"));
    assert_contains(
        story, "Orcs (1) with 16, and Orcs (2) with 13.\n  Without a foe this round: Dwarves.");
    assert_lacks(check_of(ALLIES, CHANGES("Orcs.troops=19")), "Split");
}

#define TWO_HOSTS                                                                                  \
    "Orcs={forces: {Big: {troops: 600, br: 72}, Small: {troops: 400, br: 72}}, troops: null, br: " \
    "null}"

/* With the Dwarves, Big would have 600 to 540, and Small 400 to 340. */
TEST(a_piece_left_over_falls_on_the_foe_that_is_least_pressed) {
    assert_contains(check_of(ALLIES, CHANGES(TWO_HOSTS)), "Dwarves against Small (2)");
    assert_contains(check_of(ALLIES, CHANGES(TWO_HOSTS, "Orcs.forces.Small.troops=377")),
                    "Dwarves against Big (2)");
    assert_contains(check_of(ALLIES, CHANGES(TWO_HOSTS, "Orcs.forces.Small.troops=100",
                                             "Orcs.forces.Small.situation=stronghold")),
                    "Dwarves against Small (2)");
    const char *const *first_listed =
        CHANGES(TWO_HOSTS, "Orcs.forces.Big.troops=340", "Orcs.forces.Small.troops=540");
    assert_contains(check_of(ALLIES, first_listed), "Dwarves against Big (2)");
}

TEST(the_highest_br_chooses_its_foe_first_and_the_next_falls_on_it) {
    const char *story =
        check_of(ALLIES, CHANGES("Allies.forces.Men.engages=Orcs",
                                 "Allies.forces.Dwarves.engages=Orcs", "Orcs.engages=Elves"));
    assert_contains(
        story,
        "Orcs (1) with 195, Orcs (2) with 534, and Orcs (3) with 272.\n  Dwarves against Orcs (1)");
    story = check_of(ALLIES,
                     CHANGES((TWO_HOSTS), "Allies.forces.Dwarves.engages=Big",
                             "Allies.forces.Men.engages=Small", "Allies.forces.Elves.engages=Big"));
    assert_contains(story, "Dwarves against Big (1)");
    assert_contains(story, "Elves against Big (2)");
    assert_contains(refusal_of(ALLIES, CHANGES("Orcs.engages=Elfs")), "did you mean 'Elves'?");
}

TEST(by_the_older_ruling_the_largest_piece_is_halved) {
    const char *story = check_of(ALLIES, CHANGES("rulings.split=halves"));
    assert_contains(story, "Split of 1,001 troops: Orcs (1) with 501, and Orcs (2) with 500.\n"
                           "  Split of 501 troops: Orcs (1) with 251, and Orcs (3) with 250.\n"
                           "  Men against Orcs (2)");
}

/* The counts are those of version 0.2.0, in ten million battles. */
TEST(the_older_ruling_gives_the_same_odds_as_it_did) {
    static const struct {
        const char *scenario, *army;
        double wins;
    } CASES[] = {{"three-allies", "army=Alliance", 5762021},
                 {"keep-and-levy", "army=Duke", 2294617},
                 {"host-and-scouts", "army=Crown", 4920752}};
    for (size_t i = 0; i < WO_COUNT(CASES); i++) {
        wo_report *report = ask_run(CASES[i].scenario, CHANGES("rulings.split=halves"),
                                    (wo_options){.battles = 100000, .seed = 1});
        assert_near(figure(report, "win_rates", CASES[i].army, "probability"), CASES[i].wins / 1e7,
                    0.006);
        wo_report_free(report);
    }
}

#define TWO_A_SIDE                                                                                 \
    CLASSIC "armies:\n  Red: {forces: {A: {troops: 100, br: 50}, B: {troops: 100, br: 50}}}\n"     \
            "  Blue: {forces: {C: {troops: 100, br: 50}, D: {troops: 100, br: 50}}}\n"

TEST(those_who_hold_fight_on_with_their_losses_fatigue_and_routs) {
    const char *story = play(TWO_A_SIDE, NULL, DICE(52, 1, 1, 92, 90, 1, 1));
    const char *second = strstr(story, "Round 2");
    assert_contains(second, "A, with 80 troops: BR 50 - 10 fatigue - 10 ally-routed = 30.");
    assert_contains(second, "D, with 100 troops: BR 50 + 15 numbers = 65.");
    assert_contains(second, "The field is left to Red.\nBattle result: victory for Red");
    assert_contains(second, "A: 64 of 100 (36 lost)\n  B: 70 of 100 (30 lost)");
}

/* A difference of 31 to 38 takes both pieces off the field. */
TEST(without_a_side_alone_on_the_field_the_troops_in_the_pairs_decide) {
    const char *story =
        play(TWO_A_SIDE, CHANGES("Red.forces.B.troops=99", "Blue.forces.D.troops=99"),
             DICE(32, 1, 1, 39));
    assert_contains(story, "200 for Red, and 198 for Blue.\nBattle result: victory for Red");
    assert_contains(play(TWO_A_SIDE, NULL, DICE(32, 1, 1, 33)),
                    "add up to 1 in favour of Blue.\nBattle result: victory for Blue");
    assert_contains(play(TWO_A_SIDE, NULL, DICE(32, 1, 1, 32)), "result: draw");
    assert_contains(play(TWO_A_SIDE, CHANGES("Red.tactic=withdraw", "Blue.tactic=hold"), NO_DICE),
                    "result: draw");
    story =
        play(TWO_A_SIDE, CHANGES("Red.forces.A.situation=walled-town"), DICE(1, 100, 30, 1, 1, 1));
    assert_lacks(story, "Round 2");
    assert_contains(story, "victory for Red");
}

TEST(a_side_with_under_a_tenth_on_the_field_leaves_it) {
    const char *story = play(
        TWO_A_SIDE, CHANGES("Red.forces.B.troops=11", "Blue.forces.D.troops=11"), DICE(1, 2, 2, 1));
    assert_contains(story, "Red has under a tenth of its troops on the field (11 of 111)");
    assert_contains(story, "The field is left to Blue.");
    assert_contains(story, "B: 11 of 11");
    const char *const *a_tenth = CHANGES("Red.forces.A.troops=99", "Red.forces.B.troops=11",
                                         "Blue.forces.C.troops=99", "Blue.forces.D.troops=11");
    assert_contains(play(TWO_A_SIDE, a_tenth, DICE(1, 2, 2, 1, 1, 1)), "Round 2");
}

TEST(a_side_that_withdraws_leaves_the_field_to_a_foe_that_held) {
    const char *story =
        play(TWO_A_SIDE, CHANGES("Red.tactic=withdraw", "Blue.tactic=trap"), DICE(2, 1, 1, 2));
    assert_contains(story, "The field is left to Blue.");
}

TEST(a_forces_situation_and_modifier_add_to_its_sides) {
    const char *story = check_of(
        TWO_A_SIDE, CHANGES("Red.situation=[home-ground, marsh]", "Red.modifier=1",
                            "Red.forces.B.situation=[marsh, ambush]", "Red.forces.B.modifier=2"));
    assert_contains(story,
                    "A, with 100 troops: BR 50 + 10 home-ground - 20 marsh + 1 modifier = 41");
    assert_contains(
        story,
        "B, with 100 troops: BR 50 + 10 home-ground - 20 marsh + 40 ambush + 3 modifier = 83");
    assert_contains(refusal_of(TWO_A_SIDE, CHANGES("Red.situation=immune",
                                                   "Red.forces.B.situation=partly-immune")),
                    "only one of");
    assert_contains(
        refusal_of(TWO_A_SIDE, CHANGES("Red.situation=holding", "Blue.forces.D.situation=defile")),
        "only one army may defend");
    assert_contains(refusal_of(TWO_A_SIDE, CHANGES("Red.fatigue=moderate")),
                    "belongs to one of those");
}

TEST(one_force_under_forces_is_the_plain_battle) {
    const char *plain =
        AGAINST_BLUE("br: 60, units: {Foot: 77, Horse: 30}, situation: marsh, mercy: yes");
    const char *listed = AGAINST_BLUE(
        "mercy: yes, forces: {Red: {br: 60, units: {Foot: 77, Horse: 30}, situation: marsh}}");
    wo_report *one = ask_run(plain, NULL, (wo_options){.battles = 5000});
    wo_report *other = ask_run(listed, NULL, (wo_options){.battles = 5000});
    const wo_table *table;
    for (size_t i = 0; (table = wo_report_table_at(one, i)) != NULL; i++) {
        if (!strcmp(wo_table_name(table), "measures")) {
            continue; /* one has a loss for each unit, and the other for its force */
        }
        wo_error error;
        char *expected = wo_table_csv(table, &error);
        char *actual = wo_table_csv(table_of(other, wo_table_name(table)), &error);
        assert_string_equal(actual, expected);
        wo_string_free(expected);
        wo_string_free(actual);
    }
    assert_near(figure(other, "forces", "force=Red", "mean_lost"),
                figure(one, "units", "unit=Foot", "mean_lost") +
                    figure(one, "units", "unit=Horse", "mean_lost"),
                1e-9);
    wo_report_free(one);
    wo_report_free(other);
}

/* Adds each unit's losses in one battle of seed 1 to `lost`, and returns its outcome. */
static wo_outcome step_through(const wo_contest *contest, uint64_t battle, double *lost) {
    void *state = aligned_alloc(WO_CACHE_LINE,
                                (contest->stepper.state_size / WO_CACHE_LINE + 1) * WO_CACHE_LINE);
    wo_arena arena = {0};
    wo_position position;
    contest->stepper.ops->begin(contest->plan, state, 1, battle, NULL);
    assert_int_equal(contest->stepper.ops->step(contest->plan, state, &(wo_referee){0}),
                     WO_STEP_NONE);
    assert_true(contest->stepper.ops->describe(contest->plan, state, &arena, &position));
    for (size_t unit = 0; unit < position.unit_count; unit++) {
        lost[unit] += (double)position.units[unit].lost;
    }
    wo_arena_free(&arena);
    free(state);
    return position.outcome;
}

TEST(a_run_counts_the_battles_that_are_stepped) {
    enum { BATTLES = 20, MOST_UNITS = 1024 };
    for (uint64_t seed = 0; seed < 60; seed++) {
        const char *scenario = generate_machine_scenario(seed, WITH_FORCES);
        const wo_contest *contest = plan_contest(scenario, CHANGES("siege=null"));
        wo_outcome outcomes[BATTLES];
        wo_tally tally = fight_battles(contest, wo_kernel_fastest(), 0, BATTLES, outcomes);
        wo_report *report =
            ask_run(scenario, CHANGES("siege=null"), (wo_options){.battles = BATTLES, .seed = 1});
        const wo_table *units = table_of(report, "units");
        assert_in_range(wo_table_rows(units), 2, MOST_UNITS);
        double lost[MOST_UNITS] = {0};
        for (uint64_t battle = 0; battle < BATTLES; battle++) {
            wo_outcome stepped = step_through(contest, battle, lost);
            assert_int_equal(stepped.result, outcomes[battle].result);
            assert_memory_equal(stepped.endings, outcomes[battle].endings, sizeof stepped.endings);
            assert_memory_equal(stepped.loss, outcomes[battle].loss, sizeof stepped.loss);
        }
        for (size_t unit = 0; unit < wo_table_rows(units); unit++) {
            assert_near(wo_table_number(units, unit, "mean_lost"), lost[unit] / BATTLES, 1e-3);
        }
        wo_report_free(report);
        wo_tally_free(&tally);
    }
}
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quick_rating_is_a_br_without_a_class),
        cmocka_unit_test(the_factor_changes_at_each_boundary_of_hit_dice),
        cmocka_unit_test(a_level_may_be_hit_dice),
        cmocka_unit_test(a_class_beside_a_br_counts_for_the_class_modifier),
        cmocka_unit_test(
            a_leader_may_give_the_sum_of_his_bonuses_and_a_warlord_is_an_elite_officer),
        cmocka_unit_test(a_deed_may_not_be_listed_twice),
        cmocka_unit_test(an_ac_that_only_the_other_edition_has_is_refused),
        cmocka_unit_test(a_siege_helps_the_besieger_and_starves_the_garrison),
        cmocka_unit_test(measures_of_loss_count_the_starved),
        cmocka_unit_test(with_nobody_left_the_besieger_wins_without_a_roll),
        cmocka_unit_test(the_siege_table_has_the_odds_of_waiting),
        cmocka_unit_test(the_summary_names_the_week_in_which_hunger_tips_the_ratio),
        cmocka_unit_test(no_assault_is_solved_with_fatigue_that_rest_may_shed),
        cmocka_unit_test(the_siege_table_of_several_forces_agrees_with_the_run),
        cmocka_unit_test(the_books_orcs_pair_as_printed),
        cmocka_unit_test(a_piece_divides_in_proportion_to_its_opponents),
        cmocka_unit_test(a_piece_left_over_falls_on_the_foe_that_is_least_pressed),
        cmocka_unit_test(the_highest_br_chooses_its_foe_first_and_the_next_falls_on_it),
        cmocka_unit_test(by_the_older_ruling_the_largest_piece_is_halved),
        cmocka_unit_test(the_older_ruling_gives_the_same_odds_as_it_did),
        cmocka_unit_test(those_who_hold_fight_on_with_their_losses_fatigue_and_routs),
        cmocka_unit_test(without_a_side_alone_on_the_field_the_troops_in_the_pairs_decide),
        cmocka_unit_test(a_side_with_under_a_tenth_on_the_field_leaves_it),
        cmocka_unit_test(a_side_that_withdraws_leaves_the_field_to_a_foe_that_held),
        cmocka_unit_test(a_forces_situation_and_modifier_add_to_its_sides),
        cmocka_unit_test(one_force_under_forces_is_the_plain_battle),
        cmocka_unit_test(a_run_counts_the_battles_that_are_stepped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
