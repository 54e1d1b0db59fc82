/* Each rule of a token battle, with loaded dice and totals worked out by hand.
 *
 * A round takes its dice in this order: each hero's attack, second attack, damage and supply; both
 * battle rolls; each morale roll. Then come the d6s of the aftermath, army by army. */
#include "support/scripted.h"

#define EVEN                                                                                       \
    "rules: tokens\narmies:\n  Red: {score: 100, general: {name: Rhea}}\n  Blue: {score: 100, "    \
    "general: {name: Bors}}\n"
#define ONE_ROUND EVEN "rulings: {max_rounds: 1}\n"
#define HERO(keys) "Red.heroes.Hal={" keys "}"
#define SWORDSMAN HERO("hp: 50, attacks: {kind: melee, bonus: 5}")

TEST(a_battle_roll_takes_a_token_at_15_and_one_more_for_each_5) {
    assert_contains(play(ONE_ROUND, NULL, DICE(14, 1)), "0 tokens off Blue");
    assert_contains(play(ONE_ROUND, NULL, DICE(15, 1, 20, 6)), "1 token off Blue");
    assert_contains(play(ONE_ROUND, NULL, DICE(19, 1, 20, 6)), "1 token off Blue");
    assert_contains(play(ONE_ROUND, NULL, DICE(20, 1, 20, 6, 6)), "2 tokens off Blue");
    assert_contains(play(ONE_ROUND, CHANGES("rulings.battle_dc=10"), DICE(20, 1, 20, 6, 6, 6)),
                    "3 tokens off Blue");
}

TEST(a_battle_roll_adds_tactics_lead_and_plan_less_the_foes_terrain) {
    const char *story = play(ONE_ROUND,
                             CHANGES("Red.general.tactics=4", "Blue.score=79", "Red.plan=2",
                                     "Blue.terrain=major", "Red.terrain=slight"),
                             DICE(8, 15));
    assert_contains(story,
                    "d20 (8) + 4 tactics + 3 lead in tokens + 2 plan - 3 foe's terrain = 14 ");
    assert_contains(story, "Blue, battle roll: d20 (15) - 1 foe's terrain = 14 ");
}

TEST(the_last_plan_goes_on) {
    const char *story =
        play(EVEN, CHANGES("rulings.max_rounds=3", "Red.plan=[1, 3]"), DICE(1, 1, 2, 1, 3, 1));
    assert_contains(story, "(1) + 1 plan");
    assert_contains(story, "(2) + 3 plan");
    assert_contains(story, "(3) + 3 plan");
    assert_contains(story, "result: stalemate");
}

TEST(both_armies_roll_with_the_tokens_that_they_began_the_round_with) {
    assert_contains(play(ONE_ROUND, NULL, DICE(20, 14, 20, 6, 6)),
                    "Blue, battle roll: d20 (14) = 14 ");
}

TEST(an_army_at_no_tokens_is_destroyed_and_nobody_checks_morale) {
    const char *story = play(EVEN, CHANGES("Blue.score=10"), DICE(20, 15, 4, 4));
    assert_contains(story, "1 token off Blue, leaving 0");
    assert_contains(story, "victory for Red");
    assert_contains(play(EVEN, CHANGES("Red.tokens_lost=9", "Blue.tokens_lost=9"),
                         DICE(15, 15, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)),
                    "result: draw");
}

TEST(morale_holds_at_10_retreats_from_6_and_routs_at_5) {
    assert_contains(play(ONE_ROUND, NULL, DICE(15, 1, 11, 6)),
                    "= 10 against DC 10: the line holds");
    assert_contains(play(ONE_ROUND, NULL, DICE(15, 1, 10, 1, 1, 6)),
                    "= 9 against DC 10: a retreat");
    assert_contains(play(ONE_ROUND, NULL, DICE(15, 1, 7, 1, 1, 6)), "= 6 against DC 10: a retreat");
    assert_contains(play(ONE_ROUND, NULL, DICE(15, 1, 6, 6)), "= 5 against DC 10: a rout");
    assert_contains(play(ONE_ROUND, CHANGES("rulings.morale_dc=14"), DICE(15, 1, 10, 6)), "a rout");
}

TEST(morale_counts_the_commander_the_losses_and_the_traits) {
    const char *changes[] = {"Blue.general={name: Bors, charisma: 3, leadership: yes}",
                             "Blue.tokens_lost=2",
                             "Blue.heroes.Ghost={hp: 5, damage_taken: 5}",
                             "Blue.traits=[cowardly, fearless, fortified, cannot-retreat]",
                             NULL,
                             NULL};
    assert_contains(play(ONE_ROUND, changes, DICE(13, 1, 10, 6, 6, 6)),
                    "d20 (10) + 3 charisma + 1 leadership - 3 tokens lost - 2 for the fallen - 2 "
                    "cowardly + 2 fearless + 2 fortified + 2 cannot-retreat = 13");
    changes[4] = "rulings.morale_losses=round";
    assert_contains(play(ONE_ROUND, changes, DICE(13, 1, 10, 6, 6, 6)),
                    "- 1 token lost - 2 cowardly");
}

TEST(a_retreat_brings_a_parting_roll_even_past_the_last_round) {
    const char *story = play(ONE_ROUND, CHANGES("Blue.plan=[0, 3]"), DICE(15, 1, 8, 1, 14, 4, 5));
    assert_contains(story, "Round 2: the parting roll");
    assert_contains(story, "d20 (14) + 3 plan - 2 in retreat = 15");
    assert_contains(story, "Red (held) lost 1 token");
    assert_contains(story, "victory for Red");
}

TEST(the_parting_roll_has_no_heroes_and_can_destroy_the_holder) {
    const char *story = play(EVEN, CHANGES("Red.score=10", SWORDSMAN, "Blue.plan=[-20, 0]"),
                             DICE(19, 1, 1, 1, 13, 1, 8, 1, 20, 5, 5));
    assert_contains(story, "parting roll\n  Red, battle roll: d20 (1) = 1 ");
    assert_contains(story, "Red: destroyed");
    assert_contains(story, "result: draw");
}

TEST(a_rout_ends_the_battle_without_a_parting_roll) {
    assert_contains(play(EVEN, NULL, DICE(15, 15, 8, 1, 5, 5)), "result: draw");
}

TEST(an_army_is_ordered_to_retreat_whether_or_not_it_lost_a_token) {
    assert_contains(play(EVEN, CHANGES("Blue.retreat_at=9"), DICE(15, 1, 20, 1, 1, 5)),
                    "Blue (retreated)");
    assert_contains(play(EVEN, CHANGES("Blue.retreat_at=10"), DICE(1, 1, 1, 1)), "victory for Red");
}

TEST(an_army_is_ordered_to_retreat_once_its_round_is_fought) {
    const char *story = play(EVEN, CHANGES("Blue.retreat_after=2"), DICE(1, 1, 1, 1, 1, 1));
    assert_contains(story, "A retreat is ordered for Blue, after round 2.\nRound 3: the parting");
    assert_contains(story, "victory for Red");
    assert_contains(
        play(EVEN, CHANGES("Blue.retreat_after=2", "rounds_fought=5"), DICE(1, 1, 1, 1)),
        "Round 7: the parting");
}

TEST(each_change_in_mid_battle_builds_on_those_before_it) {
    const char *story = play(
        EVEN,
        CHANGES("Blue={score: 100, terrain: major, traits: fortified, plan: 1, from_round: {3: "
                "{plan: 4, retreat_at: 9}, 2: {terrain: slight, traits: []}, 4: {plan: 7}}}"),
        DICE(18, 2, 20, 15, 3, 19, 1, 4, 1, 5, 6, 6));
    assert_contains(story, "(18) - 3 foe's terrain = 15");
    assert_contains(story, "(20) - 1 token lost + 2 fortified = 21");
    assert_contains(story, "(15) + 1 lead in tokens - 1 foe's terrain = 15");
    assert_contains(story, "(3) + 1 plan = 4");
    assert_contains(story, "(19) - 2 tokens lost = 17");
    assert_contains(story, "(1) + 2 lead in tokens - 1 foe's terrain = 2");
    assert_contains(story, "(4) + 4 plan = 8");
    assert_contains(story, "A retreat is ordered for Blue, at 8 tokens.\nRound 4");
    assert_contains(story, "(5) + 7 plan - 2 in retreat");
}

TEST(when_both_break_the_worse_may_be_ruled_to_lose) {
    const char *const *ruling = CHANGES("rulings.both_break=worse-loses");
    assert_contains(play(EVEN, ruling, DICE(15, 20, 9, 1, 5, 5, 5)),
                    "victory for Red"); /* against a rout */
    assert_contains(play(EVEN, ruling, DICE(15, 20, 1, 1, 5, 5, 5)),
                    "victory for Blue"); /* by tokens */
    assert_contains(play(EVEN, ruling, DICE(15, 15, 1, 1, 5, 5)), "result: draw");
    const char *story = play(EVEN, ruling, DICE(20, 15, 9, 9, 1, 2, 5, 5, 5));
    assert_contains(story, "Red, battle roll: d20 (1) + 1 lead in tokens = 2 ");
    assert_contains(story, "victory for Red");
}

TEST(a_heros_roll_sets_his_bonus_and_his_damage) {
    const char *const *hero = CHANGES(SWORDSMAN);
    assert_contains(play(ONE_ROUND, hero, DICE(1, 1, 2, 3, 4, 5, 6, 1, 1)),
                    "worth +0.\n    Damage: 6d6 (21); Hal has 29 hp");
    assert_contains(play(ONE_ROUND, hero, DICE(9, 2, 2, 2, 2, 1, 1)), "a miss, worth +0");
    assert_contains(play(ONE_ROUND, hero, DICE(10, 2, 2, 2, 1, 1)), "d20 (1) + 2 for heroes = 3 ");
    assert_contains(play(ONE_ROUND, hero, DICE(20, 9, 2, 2, 2, 1, 1)), "a hit, worth +2");
    assert_contains(play(ONE_ROUND, hero, DICE(20, 10, 2, 2, 1, 1)), "a critical hit, worth +5");
    assert_contains(play(ONE_ROUND, hero, DICE(20, 20, 1, 1)), "d20 (1) + 5 for heroes = 6 ");
}

TEST(a_natural_20_always_hits_and_a_natural_1_never_does) {
    assert_contains(play(ONE_ROUND, CHANGES(SWORDSMAN, "Red.heroes.Hal.attacks.bonus=-30"),
                         DICE(20, 19, 1, 1, 1, 1, 1)),
                    "a hit");
    const char *const *master = CHANGES(SWORDSMAN, "Red.heroes.Hal.attacks.bonus=30");
    assert_contains(play(ONE_ROUND, master, DICE(1, 1, 1, 1, 1, 1, 1, 1, 1)), "a natural 1");
    assert_contains(play(ONE_ROUND, master, DICE(20, 1, 1, 1, 1, 1, 1)), "a hit, worth +2");
}

TEST(a_heros_ac_follows_the_tokens_as_ruled) {
    const char *changes[] = {SWORDSMAN, "Blue.score=70", NULL, NULL};
    assert_contains(play(ONE_ROUND, changes, DICE(20, 20, 1, 1)), "AC 12");
    changes[2] = "rulings.hero_ac=own-minus-foe";
    assert_contains(play(ONE_ROUND, changes, DICE(20, 20, 1, 1)), "AC 18");
    changes[2] = "rulings.hero_ac=absolute";
    assert_contains(play(ONE_ROUND, changes, DICE(20, 20, 1, 1)), "AC 18");
    changes[1] = "Red.score=70";
    assert_contains(play(ONE_ROUND, changes, DICE(20, 20, 1, 1)), "AC 18");
    changes[2] = "rulings.hero_base_ac=10";
    assert_contains(play(ONE_ROUND, changes, DICE(20, 20, 1, 1)), "AC 13");
}

TEST(supply_runs_out_attack_by_attack) {
    const char *story =
        play(EVEN,
             CHANGES("rulings.max_rounds=4",
                     HERO("hp: 9, attacks: [{kind: spell, supply: 8}, {kind: wand, supply: 3}]")),
             DICE(20, 20, 3, 4, 1, 1, 20, 20, 1, 1, 1, 1, 20, 20, 1, 1, 1, 1, 1, 1, 1));
    assert_contains(story, "2d6 (7), to 1.");
    assert_contains(story, "Round 2\n  Hal, spell");
    assert_contains(story, "Round 3\n  Hal, wand");
    assert_contains(story, "3d6 (3), to 0.");
    assert_contains(story, "Round 4\n  Hal has no supply left");
}

TEST(a_hero_point_is_spent_when_allowed_and_still_uses_supply) {
    const char *story = play(
        EVEN,
        CHANGES("rulings.max_rounds=3",
                HERO("hp: 30, hero_points: 1, spend_at: 27, attacks: {kind: spell, supply: 99}")),
        DICE(15, 1, 1, 1, 1, 1, 1, 1, 2, 2, 1, 1, 20, 20, 1, 1, 1, 1));
    assert_contains(story, "Round 2\n  Hal, spell: spends a hero point: a heroic feat, worth +5.\n "
                           "   Supply drops by 2d6 (4)");
    assert_contains(story, "Round 3\n  Hal, spell: d20");
}

TEST(a_hero_who_withdraws_stops_fighting_but_can_command) {
    const char *story = play(
        EVEN,
        CHANGES("rulings.max_rounds=2",
                "Red.general={name: Rhea, tactics: 1, hp: 13, withdraw_at: 10, attacks: melee}"),
        DICE(15, 1, 1, 1, 1, 1, 2, 1));
    assert_contains(story, "Rhea has 10 hp and withdraws");
    assert_contains(story, "Round 2\n  Red, battle roll: d20 (2) + 1 tactics");
}

TEST(command_passes_at_once_and_the_fallen_keep_their_bonus) {
    const char *story = play(
        ONE_ROUND,
        CHANGES(
            "Red.general={name: Rhea, tactics: 9, hp: 3, attacks: melee}",
            "Red.heroes={Cook: {can_lead: no, tactics: 7}, Hal: {tactics: 1}, Ida: {tactics: 5}}"),
        DICE(15, 1, 1, 1, 4, 1));
    assert_contains(story, "Rhea has 0 hp and falls.\n  Hal takes command");
    assert_contains(story, "d20 (4) + 1 tactics + 2 for heroes = 7 ");
}

TEST(with_nobody_to_command_an_army_is_routed_before_the_battle_roll) {
    const char *story =
        play(EVEN, CHANGES("Red.general={name: Rhea, hp: 3, attacks: melee}"), DICE(15, 1, 1, 1));
    assert_contains(story, "Red (routed) lost 0 tokens");
    assert_contains(story, "victory for Blue");
}

TEST(a_fall_calls_for_morale_only_if_so_ruled) {
    const char *changes[] = {HERO("hp: 3, attacks: melee"), NULL, NULL};
    assert_lacks(play(ONE_ROUND, changes, DICE(15, 1, 1, 1, 1, 1)), "morale");
    changes[1] = "rulings.morale_check=token-or-leader";
    assert_contains(play(ONE_ROUND, changes, DICE(15, 1, 1, 1, 1, 1, 12)),
                    "d20 (12) - 2 for the fallen = 10");
}

TEST(one_who_falls_to_dead_at_is_dead) {
    const char *changes[] = {HERO("hp: 3, attacks: melee"), NULL, NULL};
    assert_contains(play(ONE_ROUND, changes, DICE(15, 4, 4, 4, 1, 1)), "Hal: -9 of 3 hp, fallen");
    assert_contains(play(ONE_ROUND, changes, DICE(15, 4, 4, 5, 1, 1)), "Hal: -10 of 3 hp, dead");
    changes[1] = "rulings.dead_at=0";
    assert_contains(play(ONE_ROUND, changes, DICE(15, 1, 1, 1, 1, 1)), "Hal: 0 of 3 hp, dead");
}

TEST(one_who_fell_earlier_neither_commands_nor_weighs_on_morale) {
    const char *story =
        play(ONE_ROUND,
             CHANGES("Blue.general={name: Bors, charisma: 5, hp: 9, fell_earlier: yes}",
                     "Blue.heroes.Heir={charisma: 1}"),
             DICE(15, 1, 12, 6));
    assert_contains(story, "d20 (12) + 1 charisma - 1 token lost = 12");
}

TEST(tokens_are_recovered_on_4_by_a_winner_6_after_a_rout_and_else_5) {
    const char *story = play(EVEN, NULL, DICE(20, 20, 20, 1, 3, 4, 5, 6));
    assert_contains(story, "d6 (3 4), needing 4, recovers 1");
    assert_contains(story, "d6 (5 6), needing 6, recovers 1");
    assert_contains(story, "lost 10% of the army");
    assert_contains(play(ONE_ROUND, NULL, DICE(20, 1, 20, 4, 5)),
                    "d6 (4 5), needing 5, recovers 1");
    assert_contains(play(ONE_ROUND,
                         CHANGES("Blue.score=40", "rulings.casualty_share=starting-tokens"),
                         DICE(9, 1, 20, 1)),
                    "lost 25% of the army");
}

TEST(a_battle_can_start_in_the_middle) {
    const char *story =
        play(EVEN,
             CHANGES("rounds_fought=3", "rulings.max_rounds=4", "Red.plan=[0, 0, 0, 4]",
                     "Blue.tokens_lost=2", (SWORDSMAN), "Red.heroes.Hal.damage_taken=40"),
             DICE(10, 1, 1, 1, 1, 1, 1, 6));
    assert_contains(story, "Round 4\n");
    assert_contains(story, "Hal has 7 hp");
    assert_contains(story, "+ 2 lead in tokens + 4 plan");
    assert_contains(story, "Blue (held) lost 2 tokens");
}

TEST(an_army_with_no_tokens_is_overrun_unless_ruled_otherwise) {
    const char *story = play(EVEN, CHANGES("Blue.score=9"), NO_DICE);
    assert_contains(story, "Blue: no tokens, and so overrun");
    assert_contains(story, "score: 9 of 9 (0 lost)");
    assert_contains(
        play(ONE_ROUND, CHANGES("Blue.score=9", "rulings.minimum_tokens=1"), DICE(1, 1)),
        "score 9, 1 token.");
    assert_contains(play(EVEN, CHANGES("Blue.score=0", "rulings.minimum_tokens=1"), NO_DICE),
                    "overrun");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_battle_roll_takes_a_token_at_15_and_one_more_for_each_5),
        cmocka_unit_test(a_battle_roll_adds_tactics_lead_and_plan_less_the_foes_terrain),
        cmocka_unit_test(the_last_plan_goes_on),
        cmocka_unit_test(both_armies_roll_with_the_tokens_that_they_began_the_round_with),
        cmocka_unit_test(an_army_at_no_tokens_is_destroyed_and_nobody_checks_morale),
        cmocka_unit_test(morale_holds_at_10_retreats_from_6_and_routs_at_5),
        cmocka_unit_test(morale_counts_the_commander_the_losses_and_the_traits),
        cmocka_unit_test(a_retreat_brings_a_parting_roll_even_past_the_last_round),
        cmocka_unit_test(the_parting_roll_has_no_heroes_and_can_destroy_the_holder),
        cmocka_unit_test(a_rout_ends_the_battle_without_a_parting_roll),
        cmocka_unit_test(an_army_is_ordered_to_retreat_whether_or_not_it_lost_a_token),
        cmocka_unit_test(an_army_is_ordered_to_retreat_once_its_round_is_fought),
        cmocka_unit_test(each_change_in_mid_battle_builds_on_those_before_it),
        cmocka_unit_test(when_both_break_the_worse_may_be_ruled_to_lose),
        cmocka_unit_test(a_heros_roll_sets_his_bonus_and_his_damage),
        cmocka_unit_test(a_natural_20_always_hits_and_a_natural_1_never_does),
        cmocka_unit_test(a_heros_ac_follows_the_tokens_as_ruled),
        cmocka_unit_test(supply_runs_out_attack_by_attack),
        cmocka_unit_test(a_hero_point_is_spent_when_allowed_and_still_uses_supply),
        cmocka_unit_test(a_hero_who_withdraws_stops_fighting_but_can_command),
        cmocka_unit_test(command_passes_at_once_and_the_fallen_keep_their_bonus),
        cmocka_unit_test(with_nobody_to_command_an_army_is_routed_before_the_battle_roll),
        cmocka_unit_test(a_fall_calls_for_morale_only_if_so_ruled),
        cmocka_unit_test(one_who_falls_to_dead_at_is_dead),
        cmocka_unit_test(one_who_fell_earlier_neither_commands_nor_weighs_on_morale),
        cmocka_unit_test(tokens_are_recovered_on_4_by_a_winner_6_after_a_rout_and_else_5),
        cmocka_unit_test(a_battle_can_start_in_the_middle),
        cmocka_unit_test(an_army_with_no_tokens_is_overrun_unless_ruled_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
