/* What War Machine carries from battle to battle, and how that is written as keys. */
#include <inttypes.h>
#include <string.h>

#include "engine/survey.h"
#include "support/generate.h"
#include "support/scripted.h"

#define BATTLE                                                                                     \
    "rules: war-machine\narmies:\n  Red: {troops: 100, br: 50}\n  Blue: {troops: 100, br: 50}\n"
#define WAR BATTLE "war:\n  battles: {Ford: {}, Pass: {}}\n"

static const char *second_battle(const char *story) {
    assert_contains(story, "Battle 2:");
    return strstr(story, "Battle 2:");
}

TEST(a_win_and_mercy_outlast_a_battles_situation_and_count_once) {
    const char *story = play(
        WAR,
        CHANGES("Red.mercy=yes", "war.battles.Keep={Red: {situation: [beat-foe-before, marsh]}}"),
        DICE(2, 1, 4, 1, 41, 4, 50, 1, 4, 4));
    assert_contains(second_battle(story), "BR 50 + 15 numbers + 10 beat-foe-before = 75");
    assert_contains(second_battle(story), "BR 50 - 20 shown-mercy = 30");
    assert_contains(strstr(story, "Battle 3:"), "numbers + 10 beat-foe-before - 20 marsh = 55");
}

TEST(mercy_is_remembered_for_a_year) {
    assert_contains(play(WAR, CHANGES("Red.mercy=yes", "war.battles.Pass.days_before=364"),
                         DICE(2, 1, 4, 1, 50)),
                    "shown-mercy");
    assert_lacks(play(WAR, CHANGES("Red.mercy=yes", "war.battles.Pass.days_before=365"),
                      DICE(2, 1, 4, 1, 30)),
                 "shown-mercy");
}

TEST(a_win_adds_a_victory_to_a_rating_that_is_worked_out) {
    const char *story = play(WAR,
                             CHANGES("Red={troops: null, br: null, leader: {level: 48}, units: "
                                     "{Foot: {count: 100, level: 1}}}"),
                             DICE(2, 1, 1, 25));
    assert_contains(story, "100 troops: BR 50.");
    assert_contains(second_battle(story), "100 troops: BR 51 + 15");
}

TEST(each_step_of_fatigue_takes_its_own_days) {
    const char *const *changes = CHANGES("war.battles.Pass.days_before=5");
    assert_contains(second_battle(play(WAR, changes, DICE(41, 1, 2, 3, 1, 25))),
                    "70 troops: BR 50.");
    assert_contains(second_battle(play(WAR, changes, DICE(41, 1, 2, 4, 1, 30))),
                    "BR 50 - 10 fatigue = 40");
    changes = CHANGES("war.battles.Pass.days_before=0", "Red.fatigue=serious");
    assert_contains(second_battle(play(WAR, changes, DICE(32, 1, 2, 1))), "- 30 fatigue");
}

TEST(saved_wounded_return_after_their_months) {
    const char *const *changes =
        CHANGES("war.battles.Pass.days_before=59", "war.battles.Keep={days_before: 1}");
    const char *story = play(WAR, changes, DICE(21, 1, 2, 1, 1, 25, 1, 25));
    assert_contains(second_battle(story), "Red, with 90 troops");
    assert_contains(strstr(story, "Battle 3:"), "Wounded return to Red: 5.");
    assert_contains(strstr(story, "Battle 3:"), "Red, with 95 troops");
    assert_lacks(story, "return to Blue");
}

TEST(a_rout_finishes_an_army_of_one_force) {
    assert_contains(play(WAR, NULL, DICE(1, 92)), "Red won 0 battles, and can fight no more");
}

TEST(a_siege_runs_on_by_whole_weeks_in_all) {
    const char *story =
        play(WAR,
             CHANGES("siege={weeks: 1, food_weeks: 1}", "Red.situation=walled-town",
                     "Blue.troops=400", "war.battles.Pass.days_before=4",
                     "war.battles.Keep={days_before: 4, Red: {reinforcements: 50}}"),
             DICE(1, 15, 1, 40, 1, 100, 1));
    assert_contains(second_battle(story), "A siege of 1 week: +5 for Blue.");
    assert_contains(strstr(story, "Battle 3:"), "Red: 10 of 100 starved in 1 week without food.");
    assert_contains(strstr(story, "Battle 3:"), "A siege of 2 weeks: +10 for Blue.");
    assert_contains(strstr(story, "Battle 3:"), "Red, with 140 troops");
}

TEST(pieces_rejoin_their_force_but_the_routed_may_be_lost) {
    const char *story =
        play(WAR,
             CHANGES("Red={troops: null, br: null, forces: {Left: {leader: {level: 48}, units: "
                     "{Foot: {count: 50, level: 1}}}, "
                     "Right: {br: 50, units: {Foot: 50}}}}",
                     "war.battles.Pass={days_before: 0, Red: {reinforcements: {Right.Foot: 7}}}",
                     "rulings.routed=lost"),
             DICE(92, 1, 41, 1, 1, 1, 1, 1, 1));
    assert_contains(story, "Blue: 35 fled in the rout");
    assert_contains(second_battle(story),
                    "Left, with 50 troops: BR 51 + 45 numbers + 10 beat-foe-before");
    assert_contains(second_battle(story), "Right, with 57 troops");
    assert_contains(second_battle(story), "Blue (1), with 18 troops: BR 50 - 30 fatigue");
}

/* ---- Positions ---- */

typedef struct {
    const wo_contest *contest;
    void *state;
    wo_arena *arena;
    wo_position position;
} game;

static void look(game *g) {
    assert_true(
        g->contest->stepper.ops->describe(g->contest->plan, g->state, g->arena, &g->position));
}

static game begin_game(const char *scenario, const char *const *changes, wo_arena *arena) {
    game g = {.contest = plan_contest(scenario, changes), .arena = arena};
    g.state = wo_scratch_new(g.contest->stepper.state_size);
    g.contest->stepper.ops->begin(g.contest->plan, g.state, 1, 0, NULL);
    look(&g);
    return g;
}

static void step(game *g, wo_referee referee) {
    g->contest->stepper.ops->step(g->contest->plan, g->state, &referee);
    look(g);
}

/* The changes that make the scenario start from where the game stands. */
static const char *const *changes_for(const game *g) {
    const wo_position *at = &g->position;
    const char **changes = WO_NEW(g->arena, const char *, at->unit_count + at->key_count + 1);
    size_t count = 0;
    for (const wo_unit_state *u = at->units; at->recounted && u < at->units + at->unit_count; u++) {
        changes[count++] =
            wo_arena_printf(g->arena, u->bare ? "%s.%s=%" PRId64 : "%s.units.%s.count=%" PRId64,
                            u->army_path, u->name, u->after);
    }
    for (const wo_state_key *key = at->keys; key < at->keys + at->key_count; key++) {
        changes[count++] = wo_arena_printf(g->arena, "%s=%s", key->path, key->value);
    }
    return changes;
}

static const char *joined(const char *const *changes, wo_arena *arena) {
    const char *all = "";
    for (; *changes; changes++) {
        all = wo_arena_printf(arena, "%s%s\n", all, *changes);
    }
    return all;
}

TEST(a_battle_leaves_next_weeks_armies) {
    wo_arena arena = {0};
    game g = begin_game(
        BATTLE,
        CHANGES(
            "Red={troops: null, br: null, leader: {level: 48}, victories: 1, mercy: yes, units: "
            "{Foot: "
            "{count: 100, level: 1}}}",
            "Blue={troops: null, br: null, leader: {level: 48}, units: {'Mob, armed': {count: 100, "
            "level: 1}}, fatigue: moderate}"),
        &arena);
    wo_dice_script dice = DICE(95, 1, 2, 3);
    step(&g, loaded_dice(&dice));
    assert_true(
        g.contest->stepper.ops->describe_after(g.contest->plan, g.state, 3, &arena, &g.position));
    assert_string_equal(joined(changes_for(&g), &arena),
                        "armies.Red.units.Foot.count=80\n"
                        "armies.Blue.units.Mob, armed.count=0\n"
                        "armies.Blue.routs=1\n"
                        "armies.Red.victories=2\n"
                        "armies.Red.has_beaten=[Blue]\n"
                        "armies.Red.wounded=[{days: 57, units: {Foot: 10}}]\n"
                        "armies.Blue.rested=3\n"
                        "armies.Blue.mercy_days=362\n"
                        "armies.Blue.wounded=[{days: 87, units: {\"Mob, armed\": 18}}]\n"
                        "armies.Blue.scattered=[{days_ago: 3, units: {\"Mob, armed\": 65}}]\n");
    wo_scratch_free(g.state);
    wo_arena_free(&arena);
}

static bool give_margin_and_mercy(void *margin, const wo_request *request, int *values) {
    values[0] = request->kind == WO_REQUEST_AMOUNT ? *(int *)margin : 1;
    return true;
}

static wo_outcome ended_by_the_gm(wo_ending ending, int margin) {
    wo_arena arena = {0};
    game g = begin_game(BATTLE, NULL, &arena);
    g.contest->stepper.ops->end(g.contest->plan, g.state, 0, ending,
                                &(wo_referee){.ask = give_margin_and_mercy, .context = &margin});
    look(&g);
    assert_int_equal(g.position.outcome.result, WO_SECOND_WINS);
    assert_int_equal(g.position.outcome.endings[0], ending);
    wo_scratch_free(g.state);
    wo_arena_free(&arena);
    return g.position.outcome;
}

TEST(the_gm_can_end_a_battle_with_or_without_a_margin) {
    assert_int_equal(ended_by_the_gm(WO_RETREATED, WO_LEFT_TO_THE_RULES).loss[0],
                     wo_loss_of(5, 100));
    assert_int_equal(ended_by_the_gm(WO_ROUTED, WO_LEFT_TO_THE_RULES).loss[0], wo_loss_of(15, 100));
    assert_int_equal(ended_by_the_gm(WO_ROUTED, 70).loss[1], wo_loss_of(30, 100));
}

/* A referee whose every answer depends on how many he has given. He writes down what he is asked.
 */
typedef struct {
    uint64_t answers;
    wo_text asked;
} table;

static bool answer(void *context, const wo_request *request, int *values) {
    table *at = context;
    int choices = request->sides;
    while (request->choices && request->choices[choices]) {
        choices++;
    }
    values[0] = (int)(wo_mix64(at->answers++) % (uint64_t)choices) + (request->sides > 0);
    wo_text_printf(&at->asked, "%s, %s: %s\n", request->who, request->what, request->terms);
    return true;
}

static void note_the_end(const game *g, table *at) {
    wo_text_printf(&at->asked, "result %d", g->position.outcome.result);
    for (size_t unit = 0; unit < g->position.unit_count; unit++) {
        wo_text_printf(&at->asked, ", %" PRId64, g->position.units[unit].after);
    }
}

typedef struct {
    const char *const *changes;
    uint64_t answers;
    size_t asked;
} restart;

static void assert_goes_on_alike(const char *scenario, restart from, const table *original,
                                 wo_arena *arena) {
    table at = {.answers = from.answers};
    game g = begin_game(scenario, from.changes, arena);
    while (g.position.next != WO_STEP_NONE) {
        step(&g, (wo_referee){.ask = answer, .context = &at});
    }
    note_the_end(&g, &at);
    if (strcmp(wo_text_string(&at.asked), wo_text_string(&original->asked) + from.asked) != 0) {
        fail_msg("%s\nwith\n%s\nwent on\n%s\nand not\n%s", scenario, joined(from.changes, arena),
                 wo_text_string(&at.asked), wo_text_string(&original->asked) + from.asked);
    }
    wo_text_free(&at.asked);
    wo_scratch_free(g.state);
}

static size_t restart_at_each_step(const char *scenario, uint64_t seed) {
    wo_arena arena = {0};
    table at = {.answers = seed << 32};
    restart restarts[2 * WO_MAX_WAR_BATTLES];
    size_t count = 0;
    game g = begin_game(scenario, NULL, &arena);
    while (g.position.next != WO_STEP_NONE) {
        restarts[count++] = (restart){changes_for(&g), at.answers, at.asked.length};
        step(&g, (wo_referee){.ask = answer, .context = &at});
    }
    note_the_end(&g, &at);
    for (size_t i = 0; i < count; i++) {
        assert_goes_on_alike(scenario, restarts[i], &at, &arena);
    }
    wo_scratch_free(g.state);
    wo_text_free(&at.asked);
    wo_arena_free(&arena);
    return count;
}

#define LONG_SIEGE                                                                                 \
    "rules: war-machine\nedition: classic\nsiege: {weeks: 3, food_weeks: 2, days: 2}\narmies:\n"   \
    "  Town: {scale: 1.5, situation: walled-town, mercy_days: 40, leader: {level: 9}, victories: " \
    "8,\n"                                                                                         \
    "         units: {Foot: {count: 333, level: 2}, Bows: {count: 71, level: 3, tags: "            \
    "missile}},\n"                                                                                 \
    "         wounded: [{days: 9, units: {Foot: 11, Bows: 3}}, {days: 70, units: {Bows: 5}}]}\n"   \
    "  Host: {troops: 2900, br: 5, mercy: yes, wounded: {days: 30, troops: 50}}\n"                 \
    "war:\n  battles:\n    A: {}\n    B: {days_before: 3}\n    C: {days_before: 31, Town: "        \
    "{situation: []}}\n"                                                                           \
    "    D: {days_before: 12, Town: {reinforcements: {Foot: 100}}}\n    E: {days_before: 100}\n"   \
    "    F: {days_before: 300}\n"

TEST(a_war_restarted_from_its_keys_goes_on_as_it_would_have) {
    size_t restarts = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        restarts += restart_at_each_step(LONG_SIEGE, seed);
        restarts += restart_at_each_step("war-machine-campaign", seed);
    }
    for (uint64_t seed = 0; seed < 150; seed++) {
        restarts += restart_at_each_step(generate_machine_scenario(seed, WITH_EVERYTHING), seed);
    }
    assert_in_range(restarts, 500, 10000);
}

/* ---- Wars in columns ---- */

static void assert_kernels_agree(const char *scenario, const char *const *changes, size_t wars) {
    const wo_contest *contest = plan_contest(scenario, changes);
    wo_tally expected = fight_battles(contest, WO_KERNEL_REFERENCE, 65500, wars, NULL);
    for (const wo_kernel *kernel = vector_kernels(); *kernel != WO_KERNEL_AUTO; kernel++) {
        wo_tally actual = fight_battles(contest, *kernel, 65500, wars, NULL);
        if (memcmp(actual.counts, expected.counts, expected.size * sizeof *expected.counts) != 0) {
            fail_msg("%s differs from the reference on\n%s", wo_kernel_name(*kernel), scenario);
        }
        wo_tally_free(&actual);
    }
    wo_tally_free(&expected);
}

/* Two well-matched armies with so many units of about this size, which fight on for months. */
static void write_long_war(wo_text *text, int units, int size) {
    static const char *const TAGS[] = {"", "officer", "flying", "mounted", "magic", "", "elite"};
    wo_text_puts(text, "rules: war-machine\nedition: classic\narmies:\n");
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_text_printf(text, "  %c:\n    leader: {level: 9}\n    mercy: yes\n    units:\n",
                       'A' + army);
        for (int unit = 0; unit < units; unit++) {
            wo_text_printf(text, "      U%d: {count: %d, level: %d, tags: [%s]}\n", unit,
                           size - unit % 3 * (army + 1), 1 + unit % 9, TAGS[unit % 7]);
        }
    }
    wo_text_puts(text, "war:\n  battles:\n");
    for (int battle = 0; battle < 20; battle++) {
        wo_text_printf(text, "    B%d: {days_before: %d}\n", battle, battle * 17 % 41);
    }
}

TEST(wars_in_columns_are_the_references_wars) {
    static const int SIZES[][2] = {{1, 9},  {2, 1 << 20}, {7, 299593},
                                   {20, 5}, {21, 4},      {60, 34952}};
    for (size_t i = 0; i < WO_COUNT(SIZES); i++) {
        wo_text text = {0};
        write_long_war(&text, SIZES[i][0], SIZES[i][1]);
        assert_kernels_agree(wo_text_string(&text), NULL, 300);
        wo_text_free(&text);
    }
    assert_kernels_agree(LONG_SIEGE, NULL, 500);
    assert_kernels_agree(
        LONG_SIEGE,
        CHANGES("siege.weeks=28", "Town.tactic=withdraw", "Host.tactic={hold: 1, attack: 2}"), 500);
    assert_kernels_agree(
        LONG_SIEGE,
        CHANGES("war.wins={Host: 1}", "Host.fatigue=serious", "war.battles.A.days_before=3"), 500);
    assert_kernels_agree(WAR, CHANGES("Red.tactic={trap: 40001, hold: 9999}", "Blue.tactic=hold"),
                         500);
    for (uint64_t seed = 0; seed < 60; seed++) {
        assert_kernels_agree(generate_machine_scenario(seed, seed % 3 ? WITH_EVERYTHING : WITH_WAR),
                             NULL, 200);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_and_mercy_outlast_a_battles_situation_and_count_once),
        cmocka_unit_test(mercy_is_remembered_for_a_year),
        cmocka_unit_test(a_win_adds_a_victory_to_a_rating_that_is_worked_out),
        cmocka_unit_test(each_step_of_fatigue_takes_its_own_days),
        cmocka_unit_test(saved_wounded_return_after_their_months),
        cmocka_unit_test(a_rout_finishes_an_army_of_one_force),
        cmocka_unit_test(a_siege_runs_on_by_whole_weeks_in_all),
        cmocka_unit_test(pieces_rejoin_their_force_but_the_routed_may_be_lost),
        cmocka_unit_test(a_battle_leaves_next_weeks_armies),
        cmocka_unit_test(the_gm_can_end_a_battle_with_or_without_a_margin),
        cmocka_unit_test(a_war_restarted_from_its_keys_goes_on_as_it_would_have),
        cmocka_unit_test(wars_in_columns_are_the_references_wars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
