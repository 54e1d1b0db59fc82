/* Challenges and duels, with loaded dice. After the heroes' dice come the fighters' initiative in
 * listed order, and then each attack: the d20, the second d20 of a threat, and the damage. */
#include <string.h>

#include "support/scripted.h"

/* A hero point is a sure hit that takes no dice. */
#define CHAMPION "hp: 20, hero_points: 9, attacks: melee, challenge: Ogre"
#define SHEET "duel: {ac: 10, to_hit: 0, damage: 1d20}"
#define LISTS                                                                                      \
    "rules: tokens\nrulings: {max_rounds: 1}\narmies:\n"                                           \
    "  Red: {score: 100, heroes: {Hal: {" CHAMPION ", " SHEET "}}}\n"                              \
    "  Blue: {score: 100, heroes: {Ogre: {hp: 20, " SHEET "}}}\n"
#define IDA "Red.heroes.Ida={" CHAMPION ", " SHEET "}"
#define GUARD "Blue.heroes.Guard={hp: 20, defends: Ogre, " SHEET "}"
#define NO_TOKENS_LOST 1, 1

TEST(a_challenger_gives_up_his_bonus_and_his_target_keeps_his) {
    const char *story =
        play(LISTS, CHANGES("Blue.heroes.Ogre.attacks=melee", "Blue.heroes.Ogre.hero_points=1"),
             DICE(11, 10, 10, 20, NO_TOKENS_LOST));
    assert_contains(story, "Hal attacks Ogre: d20 (10) +0 = 10 against AC 10: a hit for 1d20 (20) "
                           "= 20; Ogre has 0 hp and falls");
    assert_contains(story, "Red, battle roll: d20 (1) = 1 ");
    assert_contains(story, "Blue, battle roll: d20 (1) + 5 for heroes");
}

TEST(a_challenge_needs_a_hit_and_both_still_active) {
    const char *const *mortal =
        CHANGES("Red.heroes.Hal.hero_points=0", "Red.heroes.Hal.withdraw_at=10");
    assert_lacks(play(LISTS, mortal, DICE(14, 1, 1, 1, 1, NO_TOKENS_LOST)), "challenge");
    assert_contains(play(LISTS, mortal, DICE(15, 4, 3, 3, NO_TOKENS_LOST)), "+ 2 for heroes");
    assert_contains(play(LISTS, CHANGES("Blue.heroes.Ogre.withdraw_at=20"), DICE(NO_TOKENS_LOST)),
                    "+ 5 for heroes");
}

TEST(initiative_ties_go_to_the_higher_modifier) {
    assert_contains(play(LISTS, CHANGES("Blue.heroes.Ogre.duel.initiative=2"),
                         DICE(12, 10, 10, 20, NO_TOKENS_LOST)),
                    "Hal has 0 hp");
    assert_contains(play(LISTS, CHANGES("Blue.heroes.Ogre.duel.initiative=2"),
                         DICE(13, 10, 10, 20, NO_TOKENS_LOST)),
                    "Ogre has 0 hp");
}

/* Whoever goes first kills the other, 19 times in 20; so a tie always broken one way would move
 * the odds by 2.3 points. */
TEST(other_ties_go_by_a_fair_lot) {
    wo_report *report = ask_run(LISTS,
                                CHANGES("Red.heroes.Hal.duel={ac: 0, to_hit: 9, damage: 99}",
                                        "Blue.heroes.Ogre.duel={ac: 0, to_hit: 9, damage: 99}"),
                                (wo_options){.battles = 200000});
    assert_near(figure(report, "characters", "name=Hal", "fell"), 0.5, 0.005);
    wo_report_free(report);
}

TEST(a_threat_that_hits_again_rolls_the_damage_over) {
    const char *const *axe = CHANGES(
        "Red.heroes.Hal.duel={ac: 10, to_hit: [0, 0], damage: 1d20-2, threat: 18, multiplier: 3}");
    assert_contains(play(LISTS, axe, DICE(11, 10, 18, 10, 1, 2, 20, NO_TOKENS_LOST)),
                    "a critical hit for 1d20-2 (1) and 1d20-2 (2) and 1d20-2 (20) = 20");
    assert_contains(play(LISTS, axe, DICE(11, 10, 18, 9, 12, 17, 12, NO_TOKENS_LOST)),
                    "again d20 (9): a hit for 1d20-2 (12) = 10");
}

TEST(a_threat_must_hit_and_naturals_override_armour) {
    assert_contains(play(LISTS, CHANGES("Red.heroes.Hal.duel.threat=2"),
                         DICE(11, 10, 9, 10, 20, NO_TOKENS_LOST)),
                    "Hal has 0 hp");
    assert_contains(play(LISTS, CHANGES("Red.heroes.Hal.duel.to_hit=50"),
                         DICE(11, 10, 1, 10, 20, NO_TOKENS_LOST)),
                    "Hal has 0 hp");
    assert_contains(play(LISTS, CHANGES("Blue.heroes.Ogre.duel.ac=50"),
                         DICE(11, 10, 20, 19, 20, NO_TOKENS_LOST)),
                    "Ogre has 0 hp");
}

TEST(damage_may_have_several_kinds_of_dice) {
    assert_contains(play(LISTS, CHANGES("Red.heroes.Hal.duel.damage=d8 + 2D6 + 3"),
                         DICE(11, 10, 10, 8, 4, 5, NO_TOKENS_LOST)),
                    "(17) = 20");
}

TEST(a_duel_stops_after_ten_combat_rounds) {
    const char *story = play(
        LISTS, NULL,
        DICE(11, 10, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, NO_TOKENS_LOST));
    assert_contains(story, "Combat round 10\n");
    assert_lacks(story, "Combat round 11");
}

TEST(a_target_turns_to_the_next_challenger_between_attacks) {
    const char *story = play(LISTS, CHANGES(IDA, "Blue.heroes.Ogre.duel.to_hit=[0, 0]"),
                             DICE(1, 2, 20, 10, 20, 10, 20, NO_TOKENS_LOST));
    assert_contains(story, "Hal has 0 hp and falls.\n      Ogre attacks Ida");
}

TEST(a_defender_fights_the_challenger_only_while_the_challenge_is_live) {
    const char *story = play(LISTS, CHANGES(GUARD), DICE(15, 1, 20, 10, 3, 10, 20, NO_TOKENS_LOST));
    assert_contains(story, "Guard attacks Hal");
    assert_contains(story, "Ogre has 0 hp and falls.\n  Red, battle roll");
    assert_lacks(play(LISTS, CHANGES(GUARD, "Blue.heroes.Guard.withdraw_at=20"),
                      DICE(15, 1, 10, 20, NO_TOKENS_LOST)),
                 "Guard, initiative");
}

#define IMP "Blue.heroes.Imp={hp: 20, " SHEET "}"
#define SEEKS_BOTH "Red.heroes.Hal.challenge=[Ogre, Imp]"

TEST(a_champion_whose_foe_has_fallen_seeks_the_next_in_the_next_round) {
    const char *story = play(LISTS, CHANGES(IMP, SEEKS_BOTH, "rulings.max_rounds=2"),
                             DICE(15, 1, 10, 20, NO_TOKENS_LOST, 15, 1, 10, 20, NO_TOKENS_LOST));
    assert_contains(story, "Ogre has 0 hp and falls.\n  Red, battle roll");
    assert_contains(strstr(story, "Round 2"), "Hal gives up the +5 to challenge Imp.");
}

TEST(he_passes_over_a_foe_who_withdraws_in_this_very_round) {
    const char *story = play(LISTS,
                             CHANGES((IMP), SEEKS_BOTH, "Blue.heroes.Ogre.attacks=melee",
                                     "Blue.heroes.Ogre.withdraw_at=16"),
                             DICE(2, 1, 1, 1, 1, 15, 1, 10, 20, NO_TOKENS_LOST));
    assert_contains(story, "to challenge Imp.");
}

TEST(a_defender_of_several_fights_the_first_listed_of_their_challengers) {
    const char *story = play(LISTS,
                             CHANGES(IDA, IMP, GUARD, "Red.heroes.Hal.challenge=Imp",
                                     "Blue.heroes.Guard.defends=[Ogre, Imp]",
                                     "Blue.heroes.Guard.duel.to_hit=[0, 0]"),
                             DICE(1, 2, 3, 4, 20, 10, 20, 10, 20, NO_TOKENS_LOST));
    assert_contains(story, "Hal has 0 hp and falls.\n      Guard attacks Ida");
}

TEST(one_who_has_withdrawn_flees_under_parting_attacks) {
    const char *changes[] = {(GUARD), "Red.heroes.Hal.withdraw_at=15",
                             "Blue.heroes.Ogre.duel.to_hit=[3, -9]", NULL, NULL};
    const char *story = play(LISTS, changes, DICE(10, 5, 20, 10, 5, 7, 2, 10, 1, NO_TOKENS_LOST));
    assert_contains(story, "Hal flees.\n      Ogre attacks Hal: d20 (7) +3 = 10");
    assert_contains(story, "Hal has 12 hp and withdraws.\n  Red, battle roll");
    assert_contains(play(LISTS, changes, DICE(10, 5, 20, 10, 5, 7, 15, NO_TOKENS_LOST)),
                    "Hal has 0 hp and falls.\n  Red");
    changes[3] = "Blue.heroes.Ogre.duel.ranged=yes";
    assert_contains(play(LISTS, changes, DICE(10, 5, 20, 10, 5, 2, NO_TOKENS_LOST)),
                    "Hal flees.\n      Guard attacks");
}

TEST(killing_the_only_commander_routs_the_army) {
    const char *story =
        play(LISTS, CHANGES("Blue.heroes=null", "Blue.general={name: Ogre, hp: 20, " SHEET "}"),
             DICE(11, 10, 10, 20));
    assert_contains(story, "Nobody is left to command Blue");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_challenger_gives_up_his_bonus_and_his_target_keeps_his),
        cmocka_unit_test(a_challenge_needs_a_hit_and_both_still_active),
        cmocka_unit_test(initiative_ties_go_to_the_higher_modifier),
        cmocka_unit_test(other_ties_go_by_a_fair_lot),
        cmocka_unit_test(a_threat_that_hits_again_rolls_the_damage_over),
        cmocka_unit_test(a_threat_must_hit_and_naturals_override_armour),
        cmocka_unit_test(damage_may_have_several_kinds_of_dice),
        cmocka_unit_test(a_duel_stops_after_ten_combat_rounds),
        cmocka_unit_test(a_target_turns_to_the_next_challenger_between_attacks),
        cmocka_unit_test(a_defender_fights_the_challenger_only_while_the_challenge_is_live),
        cmocka_unit_test(a_champion_whose_foe_has_fallen_seeks_the_next_in_the_next_round),
        cmocka_unit_test(he_passes_over_a_foe_who_withdraws_in_this_very_round),
        cmocka_unit_test(a_defender_of_several_fights_the_first_listed_of_their_challengers),
        cmocka_unit_test(one_who_has_withdrawn_flees_under_parting_attacks),
        cmocka_unit_test(killing_the_only_commander_routs_the_army),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
