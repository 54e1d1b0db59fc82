/* The keys of a token battle as people write them, the warnings they get, and their fingerprints.
 */
#include <stdio.h>
#include <string.h>

#include "support/scripted.h"

#define SHEET "duel: {ac: 15, to_hit: 5, damage: 1d8}"
#define FIELD                                                                                      \
    "rules: tokens\narmies:\n"                                                                     \
    "  Red: {score: 100, general: {name: Rhea}, heroes: {Hal: {hp: 30, attacks: melee, " SHEET     \
    "}}}\n  Blue: {score: 100, general: {name: Bors, hp: 40, " SHEET "}}\n"
#define HAL "Red.heroes.Hal."
#define WAR "war={battles: {Ford: {}, Pass: {}}}"

static wo_fingerprint fingerprint_of(const char *const *changes) {
    return plan_contest(FIELD, changes)->fingerprint;
}

static bool same_contest(const char *const *one, const char *const *other) {
    wo_fingerprint first = fingerprint_of(one);
    return wo_same_fingerprint(first, fingerprint_of(other));
}

/* ---- Stat blocks ---- */

TEST(a_stat_block_reads_as_its_plain_spelling) {
    static const char *const SPELLINGS[][2] = {
        {"damage: 1d8+-2", "damage: 1d8-2"},
        {"damage: 1D8 + −2", "damage: 1d8-2"},
        {"damage: 7 (1d8 + 3) slashing damage", "damage: 1d8+3"},
        {"damage: 7 (1d8+3) piercing plus 3 (1d6) fire", "damage: 1d8+1d6+3"},
        {"damage: 1d6+1d6+1d6+1d6+1d6", "damage: 5d6"},
        {"damage: d%", "damage: 1d100"},
        {"damage: 5 damage", "damage: 5"},
        {"damage: 1d8, threat: 19-20, multiplier: x3", "damage: 1d8, threat: 19, multiplier: 3"},
        {"damage: 1d8, threat: 18–20, multiplier: ×4", "damage: 1d8, threat: 18, multiplier: 4"},
        {"damage: 1d8+3/19-20/x3", "damage: 1d8+3, threat: 19, multiplier: 3"},
        {"damage: 1d8, initiative: +2 (Dex)", "damage: 1d8, initiative: 2"},
    };
    for (size_t i = 0; i < WO_COUNT(SPELLINGS); i++) {
        char duels[2][128];
        for (int plain = 0; plain < 2; plain++) {
            snprintf(duels[plain], sizeof duels[plain], HAL "duel={ac: 15, %s}",
                     SPELLINGS[i][plain]);
        }
        if (!same_contest(CHANGES(HAL "challenge=Bors", duels[0]),
                          CHANGES(HAL "challenge=Bors", duels[1]))) {
            fail_msg("%s", SPELLINGS[i][0]);
        }
    }
    assert_contains(check_of(FIELD, CHANGES(HAL "hp=38 (7d8+7)")), "38 of 38 hp");
}

TEST(any_dice_within_the_limits_are_rolled) {
    const char *story = play(FIELD,
                             CHANGES("rulings.max_rounds=1", HAL "hero_points=1",
                                     HAL "challenge=Bors", HAL "duel.damage=1d1000+1d999+d2+d3+d7"),
                             DICE(20, 1, 10, 1000, 999, 2, 3, 7));
    assert_contains(story, "(2011) = 2011");
    assert_contains(refusal_of(FIELD, CHANGES(HAL "duel.damage=100d6+d4")), "limit of 100 dice");
}

TEST(what_a_stat_block_cannot_mean_is_refused) {
    assert_contains(refusal_of(FIELD, CHANGES(HAL "duel.threat=17-19")), "threat range");
    assert_contains(refusal_of(FIELD, CHANGES(HAL "duel.multiplier=double")), "3 or x3");
    assert_contains(refusal_of(FIELD, CHANGES(HAL "duel.damage=1d8/2")),
                    "not followed by a critical");
    assert_contains(refusal_of(FIELD, CHANGES(HAL "duel.damage=1d8 twice")), "is not dice");
    assert_contains(refusal_of(FIELD, CHANGES(HAL "duel.damage=1d8-1d4")), "is not dice");
    assert_contains(refusal_of(FIELD, CHANGES(HAL "duel.damage=1d8/x3", HAL "duel.multiplier=2")),
                    "keep one of them");
}

#define LED_BY(charisma)                                                                           \
    "rules: tokens\narmies:\n  Red: {score: 1, general: {charisma: " charisma                      \
    "}}\n  Blue: {score: 1}"

TEST(an_ability_score_is_not_taken_for_a_bonus) {
    assert_contains(refusal_of(LED_BY("16"), NULL),
                    "takes the bonus, and 16 looks like the score; write +3");
    assert_contains(check_of(LED_BY("+16"), NULL), "charisma +16");
    assert_contains(check_of(LED_BY("3"), CHANGES("Red.general.charisma=16")), "charisma +16");
}

/* ---- Rounds and wars under way ---- */

TEST(keys_that_contradict_each_other_are_refused) {
    static const struct {
        const char *changes[4], *cause;
    } MISTAKES[] = {
        {{"Red.from_round={third: {}}"}, "'third' is not a round"},
        {{"Red.from_round={0: {}}"}, "'0' is not a round"},
        {{"Red.from_round={3: {}, +3: {}}"}, "round 3 is listed twice"},
        {{"Red.from_round={3: {retreat_after: 4}}"}, "unknown key 'retreat_after'"},
        {{"Red.retreat_after=2", "Red.traits=cannot-retreat"}, "both 'retreat_after'"},
        {{"Red.retreat_at=2", "Red.from_round.3.traits=cannot-retreat"}, "both 'retreat_at'"},
        {{HAL "attacks={kind: wand, supply: 5, supply_used: 6}"}, "'supply' of at least 6"},
        {{"Red.general.fell_earlier=yes"}, "needs 'hp'"},
        {{WAR, "war.wins={Rde: 1}"}, "did you mean 'Red'?"},
        {{WAR, "war.wins={Red: 1, Blue: 1}", "war.battles_fought=1"}, "come to 2"},
        {{WAR, "war.wins={Red: 2}", "war.wins_needed=2"}, "already over"},
    };
    for (size_t i = 0; i < WO_COUNT(MISTAKES); i++) {
        assert_contains(refusal_of(FIELD, MISTAKES[i].changes), MISTAKES[i].cause);
    }
}

TEST(a_setting_that_can_have_no_effect_gets_a_warning) {
    static const struct {
        const char *changes[4], *warning;
    } IDLE[] = {
        {{"rounds_fought=2", "Red.plan=[4, 0]"},
         "Red.plan: a plan lists its modifiers from round 1"},
        {{"Red.from_round.3.plan=[4, 2]"}, "first used in round 3, with +2"},
        {{"rulings.max_rounds=1", "Red.plan=[1, 2, 3]"}, "over by round 2"},
        {{"Red.retreat_after=2", "Red.from_round.4.terrain=major"}, "never comes"},
        {{"Red.retreat_after=501"}, "max_rounds is 500"},
        {{HAL "hero_points=1", HAL "withdraw_at=10", HAL "spend_at=10"},
         "Hal.spend_at: Hal withdraws at 10"},
        {{HAL "spend_at=10"}, "no 'hero_points'"},
        {{"Blue.general.hero_points=1"}, "Bors never spends"},
        {{"Blue.general.challenge=Hal"}, "Bors never challenges"},
        {{HAL "withdraw_at=30"}, "Hal never fights"},
        {{HAL "attacks=[melee, spell]"}, "never uses attack 2"},
        {{HAL "charisma=3"}, "Hal never takes, since nothing can fell Rhea"},
        {{HAL "can_lead=no", HAL "tactics=3"}, "cannot take command"},
        {{"Red.general={name: Rhea, hp: 9, defends: Hal, " SHEET "}"}, "nobody challenges Hal"},
        {{WAR, "war.battles.Ford.days_before=3"}, "no battle comes before"},
        {{WAR, "war.wins_needed=3"}, "no army can win more than 2"},
    };
    for (size_t i = 0; i < WO_COUNT(IDLE); i++) {
        assert_contains(warnings_of(FIELD, IDLE[i].changes), IDLE[i].warning);
    }
    assert_contains(warnings_of(LED_BY("12"), NULL), "write +1 for that score");
    assert_string_equal(warnings_of(FIELD, CHANGES("rounds_fought=2", "Red.plan=[0, 0, 3]")), "");
    assert_string_equal(warnings_of("wall-falls", NULL), "");
}

/* ---- Fingerprints ---- */

TEST(a_change_that_cannot_matter_leaves_the_fingerprint_alone) {
    assert_true(same_contest(NULL, CHANGES(HAL "tactics=5", HAL "leadership=yes")));
    assert_true(same_contest(NULL, CHANGES(HAL "duel.ac=30", "Blue.general.duel.to_hit=9")));
    assert_true(same_contest(NULL, CHANGES(HAL "attacks=[melee, {kind: spell, bonus: 9}]")));
    assert_true(same_contest(NULL, CHANGES("rulings.casualty_share=starting-tokens")));
    assert_true(same_contest(CHANGES(WAR), CHANGES(WAR, "war.battles.Pass.days_before=1")));
    assert_true(same_contest(CHANGES(WAR, "Red.score=1"),
                             CHANGES(WAR, "Red.score=1", "war.battles.Pass.Red.plan=5")));
    assert_false(same_contest(CHANGES(WAR), CHANGES(WAR, "war.battles.Pass.days_before=0")));
    assert_false(same_contest(CHANGES("Red.general={hp: 9, attacks: melee}"),
                              CHANGES("Red.general={hp: 9, attacks: melee}", HAL "tactics=5")));
}

TEST(changes_that_come_to_the_same_have_the_same_fingerprint) {
    assert_true(same_contest(CHANGES("Red.general.tactics=-1"), CHANGES("Blue.terrain=slight")));
    assert_true(same_contest(CHANGES("Red.traits=fearless"), CHANGES("Red.general.charisma=2")));
    assert_true(same_contest(CHANGES("Red.plan=[0, 0, 4]"), CHANGES("Red.from_round.3.plan=4")));
    assert_false(same_contest(CHANGES("Red.plan=[0, 4]"), CHANGES("Red.from_round.3.plan=4")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stat_block_reads_as_its_plain_spelling),
        cmocka_unit_test(any_dice_within_the_limits_are_rolled),
        cmocka_unit_test(what_a_stat_block_cannot_mean_is_refused),
        cmocka_unit_test(an_ability_score_is_not_taken_for_a_bonus),
        cmocka_unit_test(keys_that_contradict_each_other_are_refused),
        cmocka_unit_test(a_setting_that_can_have_no_effect_gets_a_warning),
        cmocka_unit_test(a_change_that_cannot_matter_leaves_the_fingerprint_alone),
        cmocka_unit_test(changes_that_come_to_the_same_have_the_same_fingerprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
