/* A battle or a war between two steps: its keys, and what a referee may decide. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/survey.h"
#include "game/game.h"
#include "scenario/scenario.h"
#include "support/generate.h"
#include "support/scripted.h"

/* ---- A scenario that is being stepped ---- */

typedef struct {
    wo_scenario *scenario;
    wo_planned planned;
    void *state;
    wo_arena arena;
    wo_position position;
} game;

static void look(game *g) {
    const wo_contest *contest = &g->planned.contest;
    assert_true(contest->stepper.ops->describe(contest->plan, g->state, &g->arena, &g->position));
}

static void open_game(game *g, wo_scenario *scenario, uint64_t seed) {
    wo_error error;
    wo_error_clear(&error);
    *g = (game){.scenario = scenario};
    if (!wo_plan_scenario(scenario, NULL, 0, &g->planned, &error)) {
        fail_msg("%s", error.message);
    }
    const wo_contest *contest = &g->planned.contest;
    g->state = wo_scratch_new(contest->stepper.state_size);
    contest->stepper.ops->begin(contest->plan, g->state, seed, 0, NULL);
    look(g);
}

static void take_step(game *g, wo_referee referee) {
    g->planned.contest.stepper.ops->step(g->planned.contest.plan, g->state, &referee);
    look(g);
}

static void play_out(game *g, wo_referee referee) {
    while (g->position.next != WO_STEP_NONE) {
        take_step(g, referee);
    }
}

static void close_game(game *g) {
    wo_arena_free(&g->arena);
    wo_scratch_free(g->state);
    wo_planned_free(&g->planned);
    wo_scenario_free(g->scenario);
}

/* One "PATH=VALUE" to a line, or "PATH<PATH" for a copy. Lasts until the next call. */
static const char *keys_of(const wo_position *position) {
    static wo_text text;
    wo_text_free(&text);
    for (const wo_state_key *key = position->keys; key < position->keys + position->key_count;
         key++) {
        wo_text_printf(&text, "%s%c%s\n", key->path, key->from ? '<' : '=',
                       key->from ? key->from : key->value);
    }
    return wo_text_string(&text);
}

/* ---- Restarting from the keys ---- */

enum { MOST_REQUESTS = 20000 };

/* Every request of a game, with what was rolled. */
typedef struct {
    struct {
        char asked[128];
        int values[WO_MOST_REQUESTED];
    } requests[MOST_REQUESTS];
    size_t count, next;
} record;

static size_t value_count(const wo_request *request) {
    return request->kind == WO_REQUEST_EACH ? (size_t)request->count : 1;
}

static void word_request(const wo_request *request, char text[128]) {
    snprintf(text, 128, "%s, %s: %s", request->who, request->what, request->terms);
}

static bool write_down(void *context, const wo_request *request, int *values) {
    record *r = context;
    assert_true(r->count < MOST_REQUESTS);
    word_request(request, r->requests[r->count].asked);
    memcpy(r->requests[r->count++].values, values, value_count(request) * sizeof *values);
    return true;
}

static bool read_back(void *context, const wo_request *request, int *values) {
    record *r = context;
    char asked[128];
    word_request(request, asked);
    assert_true(r->next < r->count);
    assert_string_equal(asked, r->requests[r->next].asked);
    memcpy(values, r->requests[r->next++].values, value_count(request) * sizeof *values);
    return true;
}

static void set(wo_scenario *scenario, const char *change) {
    wo_error error;
    if (!wo_scenario_set(scenario, change, &error)) {
        fail_msg("%s", error.message);
    }
}

static wo_scenario *scenario_from(const char *text, game *g) {
    wo_scenario *scenario = load_scenario(text, NULL);
    const wo_position *at = &g->position;
    for (size_t i = 0; at->recounted && i < at->unit_count; i++) {
        const wo_unit_state *unit = &at->units[i];
        set(scenario, wo_arena_printf(&g->arena, "%s.%s%s=%" PRId64, unit->army_path,
                                      unit->bare ? "" : "units.", unit->name, unit->after));
    }
    for (size_t i = 0; i < at->key_count; i++) {
        set(scenario, wo_arena_printf(&g->arena, "%s=%s", at->keys[i].path, at->keys[i].value));
    }
    return scenario;
}

static void assert_same_end(const wo_position *found, const wo_position *expected) {
    assert_int_equal(found->outcome.result, expected->outcome.result);
    assert_int_equal(found->battle, expected->battle);
    assert_int_equal(found->round, expected->round);
    assert_memory_equal(found->wins, expected->wins, sizeof found->wins);
    for (size_t i = 0; i < expected->unit_count; i++) {
        assert_int_equal(found->units[i].after, expected->units[i].after);
    }
    for (size_t i = 0; i < expected->character_count; i++) {
        const wo_character_state *one = &found->characters[i];
        const wo_character_state *other = &expected->characters[i];
        assert_int_equal(one->hp, other->hp);
        assert_int_equal(one->hero_points, other->hero_points);
        assert_memory_equal(one->supplies, other->supplies, sizeof one->supplies);
    }
}

/* Returns how many positions it restarted from. */
static int assert_restarts_anywhere(const char *text, uint64_t seed) {
    static record rolls;
    rolls.count = rolls.next = 0;
    game whole;
    game g;
    open_game(&whole, load_scenario(text, NULL), seed);
    play_out(&whole, (wo_referee){write_down, &rolls, NULL});
    int restarts = 0;
    wo_referee reader = {read_back, &rolls, NULL};
    for (open_game(&g, load_scenario(text, NULL), seed); g.position.next != WO_STEP_NONE;
         take_step(&g, reader)) {
        if (g.position.next == WO_STEP_AFTERMATH || g.position.round > 8) {
            continue;
        }
        size_t next = rolls.next;
        game restarted;
        open_game(&restarted, scenario_from(text, &g), seed + 1);
        play_out(&restarted, reader);
        assert_int_equal(rolls.next, rolls.count);
        assert_same_end(&restarted.position, &whole.position);
        close_game(&restarted);
        rolls.next = next;
        restarts++;
    }
    close_game(&g);
    close_game(&whole);
    return restarts;
}

TEST(a_scenario_restarted_from_any_position_goes_on_as_the_original) {
    int restarts = 0;
    for (uint64_t seed = 0; seed < 90; seed++) {
        int features = seed % 3 ? WITH_EVERYTHING : WITH_HEROES;
        restarts += assert_restarts_anywhere(generate_token_scenario(seed, features), seed);
    }
    for (uint64_t seed = 0; seed < 5; seed++) {
        restarts += assert_restarts_anywhere("war-heroes", seed);
        restarts += assert_restarts_anywhere("wall-falls", seed);
    }
    assert_true(restarts > 300);
}

/* ---- Next week's armies ---- */

#define SHEET "duel: {ac: 10, to_hit: 0, damage: 1d20}"
#define FIELD                                                                                      \
    "rules: tokens\nrulings: {max_rounds: 1}\narmies:\n"                                           \
    "  Red: {score: 100, general: {name: Rhea}}\n"                                                 \
    "  Blue: {score: 100, heroes: {Ogre: {hp: 20, " SHEET "}, Imp: {hp: 9, " SHEET "}}}\n"
#define HAL(keys) "Red.heroes.Hal={hp: 30, " SHEET ", " keys "}"
#define QUIET 1, 1

static const char *keys_after(const char *const *changes, wo_dice_script dice) {
    game g;
    open_game(&g, load_scenario(FIELD, changes), 1);
    play_out(&g, loaded_dice(&dice));
    assert_int_equal(dice.used, dice.count);
    assert_true(g.planned.contest.stepper.ops->describe_after(g.planned.contest.plan, g.state, 7,
                                                              &g.arena, &g.position));
    assert_true(g.position.recounted);
    const char *keys = keys_of(&g.position);
    close_game(&g);
    return keys;
}

TEST(next_week_wounds_and_spells_are_back_but_not_points_or_charges) {
    assert_string_equal(
        keys_after(
            CHANGES(HAL("damage_taken: 4, hero_points: 1, attacks: {kind: wand, supply: 20}"),
                    "Red.heroes.Ida={hp: 9, attacks: {kind: spell, supply: 9, supply_used: 2}}",
                    "Red.scale=1.01", "Blue.tokens_lost=1"),
            DICE(1, 2, 3, 20, 20, 1, 1, QUIET, 1)),
        "armies.Red.scale=null\n"
        "armies.Blue.tokens_lost=null\n"
        "armies.Red.heroes.Hal.damage_taken=null\n"
        "armies.Red.heroes.Hal.hero_points=0\n"
        "armies.Red.heroes.Hal.attacks.1.supply_used=6\n"
        "armies.Red.heroes.Ida.attacks.1.supply_used=null\n");
}

TEST(next_week_the_fallen_are_gone_and_the_heir_is_general) {
    assert_string_equal(keys_after(CHANGES(HAL("challenge: Ogre"), "Blue.heroes.Imp.defends=Ogre",
                                           "Blue.heroes.Ogre.damage_taken=20"),
                                   DICE(QUIET)),
                        "armies.Red.heroes.Hal.challenge=null\n"
                        "armies.Blue.heroes.Ogre=null\n"
                        "armies.Blue.heroes.Imp.defends=null\n");
    assert_string_equal(keys_after(CHANGES("Red.general={name: Rhea, hp: 1, damage_taken: 1}",
                                           "Red.heroes={Cook: {can_lead: no}, O'Hara: {}}"),
                                   DICE(QUIET)),
                        "armies.Red.general<armies.Red.heroes.O'Hara\n"
                        "armies.Red.general.name=O'Hara\n"
                        "armies.Red.heroes.O'Hara=null\n");
}

/* ---- The referee's decisions ---- */

/* Gives his orders at the first attack, enters a duel's damage, and otherwise rolls loaded dice. */
typedef struct {
    const char *order;
    wo_dice_script damage, dice;
} table;

static bool ask_table(void *context, const wo_request *request, int *values) {
    table *t = context;
    if (request->orders && t->order) {
        assert_true(wo_read_order(request, &(wo_move){.text = t->order}, &(wo_error){0}));
        t->order = NULL;
    } else if (!strcmp(request->purpose, "duel") && t->damage.used < t->damage.count) {
        values[0] = t->damage.rolls[t->damage.used++];
    } else {
        loaded_dice(&t->dice).ask(&t->dice, request, values);
    }
    return true;
}

static const char *play_at(const char *hero, table t) {
    const char *story =
        play_before(plan_contest(FIELD, CHANGES(hero)), (wo_referee){ask_table, &t, NULL});
    assert_int_equal(t.dice.used, t.dice.count);
    assert_int_equal(t.damage.used, t.damage.count);
    return story;
}

TEST(a_hero_follows_the_tables_orders_over_the_files) {
    assert_contains(play_at(HAL("attacks: melee"), (table){"rest", .dice = DICE(QUIET)}),
                    "Hal sits the round out.\n  Red, battle roll: d20 (1) = 1 ");
    assert_contains(play_at(HAL("attacks: melee, hero_points: 2, spend_at: 5"),
                            (table){"point", .dice = DICE(QUIET)}),
                    "Hal: 30 of 30 hp; 1 hero point\n");
    assert_contains(play_at(HAL("attacks: melee, hero_points: 2"),
                            (table){"roll", .dice = DICE(15, 1, 1, 1, QUIET)}),
                    "Hal: 27 of 30 hp; 2 hero points\n");
    assert_contains(
        play_at(HAL("attacks: [{kind: spell, supply: 5}, {kind: wand, supply: 0}, {kind: ranged, "
                    "bonus: 7, supply: 9}]"),
                (table){"attack 3", .dice = DICE(8, 1, 1, 1, 2, 2, 2, QUIET)}),
        "Hal: 27 of 30 hp; spell supply 5; wand supply 0; ranged supply 3\n");
}

TEST(the_table_may_challenge_anybody_and_play_the_duel_itself) {
    const char *hero = HAL("attacks: melee, challenge: Ogre");
    const char *story =
        play_at(hero, (table){"challenge Imp", DICE(4, 19), DICE(15, 1, 1, 1, QUIET)});
    assert_contains(story, "Hal gives up the +2 to challenge Imp.\n"
                           "    Damage in the duel: 4; Hal has 23 hp.\n"
                           "    Damage in the duel: 19; Imp has -10 hp and falls dead.\n  Red,");
    story = play_at(hero, (table){"challenge Imp", DICE(WO_LEFT_TO_THE_RULES),
                                  DICE(15, 1, 1, 1, 11, 10, 10, 9, QUIET)});
    assert_contains(story, "Hal attacks Imp");
}

TEST(the_gm_may_end_a_battle_and_the_war_goes_on) {
    game g;
    open_game(
        &g,
        load_scenario(FIELD "war: {battles: {Ford: {}, Pass: {}}}", CHANGES("Blue.tokens_lost=3")),
        1);
    wo_dice_script dice = DICE(5, 5, 6);
    wo_referee referee = loaded_dice(&dice);
    const wo_contest *contest = &g.planned.contest;
    assert_int_equal(contest->stepper.ops->end(contest->plan, g.state, 1, WO_ROUTED, &referee),
                     WO_STEP_AFTERMATH);
    take_step(&g, referee);
    assert_int_equal(g.position.next, WO_STEP_REST);
    assert_int_equal(g.position.units[1].after, 80);
    assert_string_equal(keys_of(&g.position), "armies.Blue.tokens_lost=null\n"
                                              "war.battles.Ford.result=Red\n");
    close_game(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenario_restarted_from_any_position_goes_on_as_the_original),
        cmocka_unit_test(next_week_wounds_and_spells_are_back_but_not_points_or_charges),
        cmocka_unit_test(next_week_the_fallen_are_gone_and_the_heir_is_general),
        cmocka_unit_test(a_hero_follows_the_tables_orders_over_the_files),
        cmocka_unit_test(the_table_may_challenge_anybody_and_play_the_duel_itself),
        cmocka_unit_test(the_gm_may_end_a_battle_and_the_war_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
