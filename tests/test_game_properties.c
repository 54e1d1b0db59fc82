/* What holds for every game: generated scenarios of both rule sets, with allies, wars and
 * campaigns, played with random rolls and random deeds of the GM's. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/edit.h>

#include "front_ends.h"
#include "support/generate.h"
#include "support/playing.h"

enum { KINDS = WITH_EVERYTHING + 1 };

static const char *generated(uint64_t seed) {
    int features = (int)(seed / 2 % KINDS);
    return seed % 2 ? generate_machine_scenario(seed, features)
                    : generate_token_scenario(seed, features);
}

static table new_game(uint64_t seed) {
    return sit_down(load_scenario(generated(seed), NULL), seed);
}

static const wo_position *position_of(table t) {
    return &t.game->now.position;
}

/* ---- A GM who does things at random ---- */

typedef struct {
    uint64_t state;
} whims;

static int whim(whims *w, size_t ways) {
    w->state += WO_GOLDEN_GAMMA;
    return (int)(wo_mix64(w->state) % ways);
}

typedef struct {
    char text[300];
    enum { ROLL, DEED, JOINING, ENDING } kind;
    int64_t joined;
} answer;

static void think_of_change(whims *w, table t, answer *a) {
    static const char *const TOKEN_CHANGES[] = {"terrain=major",   "plan=add 3", "tokens_lost=1",
                                                "traits=fearless", "plan=-2",    "retreat_at=null"};
    static const char *const MACHINE_CHANGES[] = {"modifier=35", "modifier=add 20", "mercy=true",
                                                  "situation=add ambush"};
    const char *change = position_of(t)->gauges[0].name
                             ? TOKEN_CHANGES[whim(w, WO_COUNT(TOKEN_CHANGES))]
                             : MACHINE_CHANGES[whim(w, WO_COUNT(MACHINE_CHANGES))];
    snprintf(a->text, sizeof a->text, "%c.%s", 'A' + whim(w, 2), change);
}

static answer think_of_answer(whims *w, table t, int deeds_in_ten) {
    const wo_position *now = position_of(t);
    const wo_order_menu *orders = t.game->request.orders;
    answer a = {"", DEED, 0};
    int deed = whim(w, 10) < deeds_in_ten ? whim(w, 16) : -1;
    if (deed >= 0 && deed < 5 && now->character_count) {
        snprintf(a.text, sizeof a.text, "%s %s %d", deed < 3 ? "wound" : "heal",
                 now->characters[whim(w, now->character_count)].name, whim(w, 45));
    } else if (deed >= 0 && deed < 9) {
        const wo_unit_state *unit = &now->units[whim(w, now->unit_count)];
        a = (answer){"", JOINING, 1 + whim(w, (size_t)WO_MIN(unit->before, 100000) + 50)};
        snprintf(a.text, sizeof a.text, "join %c %s %lld", 'A' + unit->army, unit->label,
                 (long long)a.joined);
    } else if (deed >= 0 && deed < 15) {
        think_of_change(w, t, &a);
    } else if (deed >= 0) {
        a.kind = ENDING;
        snprintf(a.text, sizeof a.text, "end %c %s", 'A' + whim(w, 2),
                 whim(w, 2) ? "routed" : "retreated");
    } else if (orders && whim(w, 5) == 0) {
        const wo_order *order = &orders->items[whim(w, (size_t)orders->count)];
        a.kind = ROLL;
        snprintf(a.text, sizeof a.text, "%s %s", order->word, order->object);
    } else {
        a = (answer){"", ROLL, 0};
        snprintf(a.text, sizeof a.text, "%s", whim(w, 12) ? "" : "auto");
    }
    return a;
}

/* A deed may be refused, as healing the dead is. */
static bool try_answer(table t, const answer *a) {
    wo_error error;
    if (a->kind == ROLL || a->kind == JOINING) {
        say(t, a->text);
        return true;
    }
    bool is_taken = wo_game_answer(t.game, a->text, &error);
    assert_true(is_taken || error.status == WO_BAD_INPUT);
    return is_taken;
}

static void play_a_while(table t, whims *w, int answers) {
    for (int i = 0; i < answers && wo_game_prompt(t.game); i++) {
        answer a = think_of_answer(w, t, 3);
        try_answer(t, &a);
    }
}

/* ---- Undoing, saving and refusing ---- */

/* All that can be seen of a game, for `free`. */
static char *picture_of(table t) {
    wo_error error;
    char *json = wo_game_json(t.game, &error);
    char *saved = wo_game_text(t.game, &error);
    assert_true(json && saved);
    *strstr(json, "\"story\"") = '\0';
    wo_text text = {0};
    wo_text_printf(&text, "%s\n%s", json, saved);
    for (size_t line = 0; line < t.game->at.lines; line++) {
        wo_text_printf(&text, "%s\n", t.game->lines[line].text);
    }
    free(json);
    free(saved);
    return text.bytes;
}

static void assert_looks_like(table t, const char *expected) {
    char *picture = picture_of(t);
    assert_string_equal(picture, expected);
    free(picture);
}

TEST(undo_gives_the_game_before_and_a_refusal_changes_nothing) {
    for (uint64_t seed = 0; seed < 4 * KINDS; seed++) {
        whims w = {seed};
        table t = new_game(seed);
        for (int i = 0; i < 25 && wo_game_prompt(t.game); i++) {
            char *before = picture_of(t);
            answer a = think_of_answer(&w, t, 4);
            if (try_answer(t, &a)) {
                char *after = picture_of(t);
                say(t, "undo");
                assert_looks_like(t, before);
                say(t, a.text);
                assert_looks_like(t, after);
                free(after);
            } else {
                assert_looks_like(t, before);
            }
            free(before);
        }
        get_up(t);
    }
}

TEST(a_game_that_is_saved_and_opened_at_every_roll_is_the_unbroken_one) {
    for (uint64_t seed = 100; seed < 100 + 4 * KINDS; seed++) {
        whims w = {seed};
        table unbroken = new_game(seed);
        table resumed = new_game(seed);
        for (int i = 0; i < 20 && wo_game_prompt(unbroken.game); i++) {
            answer a = think_of_answer(&w, unbroken, 3);
            assert_int_equal(try_answer(unbroken, &a), try_answer(resumed, &a));
            table opened = sit_down(saved_copy(resumed), seed);
            get_up(resumed);
            resumed = opened;
            char *picture = picture_of(unbroken);
            assert_looks_like(resumed, picture);
            free(picture);
        }
        finish(unbroken);
        finish(resumed);
        wo_scenario *next[] = {next_scenario(unbroken, 7), next_scenario(resumed, 7)};
        assert_true(wo_same_tree(next[0]->root, next[1]->root));
        wo_scenario_free(next[0]);
        wo_scenario_free(next[1]);
        get_up(unbroken);
        get_up(resumed);
    }
}

/* ---- What has happened stays ---- */

typedef struct {
    int64_t all, lost; /* who have ever come, and who are lost */
    int hp;            /* of all the characters */
} head_count;

static head_count count_heads(table t) {
    const wo_position *now = position_of(t);
    head_count count = {0};
    for (const wo_unit_state *unit = now->units; unit < now->units + now->unit_count; unit++) {
        assert_true(wo_troops_now(unit) >= 0);
        assert_int_equal(unit->before, unit->lost + unit->after);
        count.all += unit->before + unit->joining;
        count.lost += unit->lost + unit->casualties;
    }
    for (size_t i = 0; i < now->character_count; i++) {
        count.hp += now->characters[i].hp;
    }
    return count;
}

TEST(a_deed_keeps_the_story_the_losses_and_the_troops) {
    int deeds = 0;
    for (uint64_t seed = 200; seed < 200 + 12 * KINDS; seed++) {
        whims w = {seed};
        table t = new_game(seed);
        bool is_war = position_of(t)->battle_name != NULL;
        for (int i = 0; i < 60 && wo_game_prompt(t.game); i++) {
            head_count before = count_heads(t);
            wo_game_point point = t.game->at;
            const char *last_line = t.game->lines[point.lines - 1].text;
            answer a = think_of_answer(&w, t, 3);
            if (!try_answer(t, &a)) {
                continue;
            }
            head_count after = count_heads(t);
            bool is_same_battle = t.game->at.battles == point.battles;
            assert_true(t.game->at.lines >= point.lines);
            assert_string_equal(t.game->lines[point.lines - 1].text, last_line);
            if (is_same_battle || !is_war) {
                assert_int_equal(after.all, before.all + a.joined);
                assert_true(after.lost >= before.lost);
            }
            if (is_same_battle && (a.kind == DEED || a.kind == JOINING)) {
                assert_int_equal(after.lost, before.lost);
                assert_true(after.hp == before.hp || strstr(a.text, "wound ") ||
                            strstr(a.text, "heal "));
                deeds++;
            }
        }
        get_up(t);
    }
    assert_true(deeds > 200);
}

typedef struct {
    wo_text answers;
    const char *unit; /* one of B's */
    int requests;
} transcript;

static bool write_down(void *context, const wo_request *request,
                       int *values) { // NOLINT(*-non-const-parameter)
    transcript *notes = context;
    int turn = request->is_unasked || notes->requests > 100 ? 0 : ++notes->requests % 5;
    if (turn == 1 || turn == 3) {
        wo_text_puts(&notes->answers, "- change title=Changed\n");
    } else if (turn == 2) {
        wo_text_printf(&notes->answers, "- join B %s 0\n", notes->unit);
    }
    if (request->kind == WO_REQUEST_ORDER) {
        wo_text_puts(&notes->answers, "- order point\n");
    } else {
        wo_text_printf(&notes->answers, "- %s %s\n", request->purpose,
                       wo_values_text(request, values).text);
    }
    return true;
}

/* Each die must go to the roll that it was made for, or the saved game would not open; and since a
 * change plans the battle anew, this also shows that the keys and `resume` say all there is. */
TEST(the_dice_of_a_replay_give_its_survivors_whatever_idle_deeds_come_between) {
    for (uint64_t seed = 0; seed < 20 * KINDS; seed++) {
        wo_error error;
        table plain = new_game(seed);
        const wo_contest *contest = wo_contest_of(plain.game->at.plan);
        const wo_position *start = position_of(plain);
        transcript notes = {.unit = start->units[start->unit_count - 1].label,
                            .requests = (int)seed % 5};
        void *battle = wo_scratch_new(contest->stepper.state_size);
        contest->stepper.ops->begin(contest->plan, battle, 7, seed, NULL);
        while (contest->stepper.ops->step(contest->plan, battle,
                                          &(wo_referee){write_down, &notes, NULL}) !=
               WO_STEP_NONE) {
        }
        wo_scratch_free(battle);

        char *empty = wo_edit(generated(seed), WO_EDIT_SET, "game", "{version: 2}", &error);
        char *saved = wo_edit(empty, WO_EDIT_SET, "game.answers",
                              notes.answers.length ? notes.answers.bytes : "[]", &error);
        table t = sit_down(load_scenario(saved, NULL), 99);
        assert_null(wo_game_prompt(t.game));
        assert_string_equal(
            survivors_of(t),
            csv_of(answered(wo_replay(plain.scenario, 7, seed, &error), &error), "survivors"));
        free(empty);
        free(saved);
        wo_text_free(&notes.answers);
        get_up(plain);
        get_up(t);
    }
}

/* ---- The odds ---- */

/* Each is finished as a user would, by opening the saved game with other dice. */
static double share_won(table t, int games) {
    wo_scenario *saved = saved_copy(t);
    int won = 0;
    for (int seed = 0; seed < games; seed++) {
        table again = sit_down(saved, 1000 + (uint64_t)seed);
        finish(again);
        won += position_of(again)->outcome.result == WO_FIRST_WINS;
        wo_game_free(again.game);
    }
    wo_scenario_free(saved);
    return (double)won / games;
}

TEST(the_odds_shown_are_those_of_finishing_the_game_many_times) {
    enum { GAMES = 120, BATTLES = 3000 };
    double chi_square = 0;
    int compared = 0;
    for (uint64_t seed = 300; compared < 2 * KINDS; seed++) {
        whims w = {seed};
        table t = new_game(seed);
        play_a_while(t, &w, 1 + whim(&w, 8));
        double shown = wo_game_prompt(t.game) ? odds_shown(t, "A.wins", BATTLES) : 0;
        if (shown > 0.15 && shown < 0.85 && t.game->at.deeds) {
            double found = share_won(t, GAMES);
            double variance = shown * (1 - shown) * (1.0 / GAMES + 1.0 / BATTLES);
            assert_near(found, shown, 4 * sqrt(variance));
            chi_square += (found - shown) * (found - shown) / variance;
            compared++;
        }
        get_up(t);
    }
    assert_true(chi_square < compared + 4 * sqrt(2 * compared));
}

TEST(a_saved_game_has_the_odds_of_its_round_in_every_command) {
    int compared = 0;
    for (uint64_t seed = 0; seed < 8 * KINDS; seed++) {
        wo_error error;
        whims w = {seed};
        table t = new_game(seed);
        play_a_while(t, &w, 6);
        if (wo_game_prompt(t.game)) {
            say(t, "auto");
        }
        answer a = wo_game_prompt(t.game) ? think_of_answer(&w, t, 10) : (answer){.kind = ENDING};
        if (a.kind != ENDING) {
            try_answer(t, &a);
        }
        wo_scenario *saved = saved_copy(t);
        wo_options options = {.battles = 500, .seed = 1, .exact = true, .threads = 1};
        wo_report *run = wo_run(saved, &options, &error);
        options.exact = false;
        run = run ? run : wo_run(saved, &options, &error);
        if (run && !position_of(t)->is_mid_step) {
            assert_near(odds_shown(t, "A.wins", 500), win_rate(run, "A"), 1e-9);
            compared++;
        } else if (!run && t.game->at.next == WO_STEP_ROUND) {
            fail_msg("%s\n%s", error.message, saved->text);
        }
        wo_report_free(run);
        wo_scenario_free(saved);
        get_up(t);
    }
    assert_true(compared > KINDS);
}

/* ---- Next week ---- */

static bool has_troops(table t, int army) {
    const wo_position *now = position_of(t);
    bool any = false;
    for (const wo_unit_state *unit = now->units; unit < now->units + now->unit_count; unit++) {
        any |= unit->army == army && unit->after > 0 && !unit->absent;
    }
    return any;
}

/* From the end of any game, and from any battle of a war. Only an army that is gone is refused. */
TEST(next_weeks_scenario_passes_check) {
    int passed = 0;
    for (uint64_t seed = 400; seed < 400 + 12 * KINDS; seed++) {
        wo_error error;
        whims w = {seed};
        table t = new_game(seed);
        play_a_while(t, &w, 10);
        for (bool goes_on = true; goes_on;) {
            if (wo_game_prompt(t.game)) {
                say(t, "finish");
            }
            goes_on = wo_game_prompt(t.game) != NULL;
            if (!has_troops(t, 0) && !has_troops(t, 1) &&
                !wo_game_next(t.game, "next.yaml", &(size_t){0}, &error)) {
                assert_contains(error.cause, "cannot fight again");
                continue;
            }
            wo_scenario *next = next_scenario(t, goes_on || whim(&w, 3) ? 7 : whim(&w, 100));
            wo_report *report = wo_check(next, &error);
            if (!report) {
                fail_msg("%s\n%s", error.message, next->text);
            }
            passed += report != NULL;
            wo_report_free(report);
            wo_scenario_free(next);
        }
        get_up(t);
    }
    assert_true(passed > 8 * KINDS);
}

static void assert_same_result(table one, table other) {
    const wo_position *ends[] = {position_of(one), position_of(other)};
    assert_int_equal(ends[0]->outcome.result, ends[1]->outcome.result);
    assert_memory_equal(ends[0]->wins, ends[1]->wins, sizeof ends[0]->wins);
    for (size_t i = 0; i < ends[0]->unit_count; i++) {
        assert_int_equal(ends[0]->units[i].after, ends[1]->units[i].after);
    }
}

/* The rest of the war's moves, unasked rolls included, are made in the scenario that was written.
 */
TEST(between_two_battles_the_war_goes_on_from_next_weeks_scenario_roll_for_roll) {
    int compared = 0;
    for (uint64_t seed = 700; seed < 700 + 24 * KINDS; seed++) {
        wo_error error;
        whims w = {seed};
        table t = new_game(seed);
        play_a_while(t, &w, 2);
        if (wo_game_prompt(t.game)) {
            say(t, "finish");
        }
        if (wo_game_prompt(t.game)) {
            table next = sit_down(next_scenario(t, WO_USUAL_DAYS), seed + 1);
            assert_string_equal(wo_game_prompt(next.game), wo_game_prompt(t.game));
            size_t made = t.game->moves.count;
            finish(t);
            next.game->error = &error;
            wo_error_clear(&error);
            for (size_t i = made; i < t.game->moves.count; i++) {
                wo_game_add_move(next.game, t.game->moves.items[i]);
            }
            if (!wo_game_go_on(next.game, WO_ROLL_NOTHING)) {
                fail_msg("%s\n%s", error.message, next.scenario->text);
            }
            table ended = sit_down(saved_copy(next), seed);
            assert_null(wo_game_prompt(ended.game));
            assert_same_result(t, ended);
            get_up(ended);
            get_up(next);
            compared++;
        }
        get_up(t);
    }
    assert_true(compared > 2 * KINDS);
}

/* ---- A second copy, as the page's worker keeps for the odds ---- */

TEST(a_copy_that_catches_up_is_the_saved_game_opened_anew) {
    for (uint64_t seed = 0; seed < 2 * KINDS; seed++) {
        whims w = {seed};
        table t = new_game(seed);
        table copy = sit_down(saved_copy(t), 0);
        for (int i = 0; i < 6; i++) {
            for (int undone = whim(&w, 4); undone > 0 && wo_game_can_undo(t.game); undone--) {
                say(t, "undo");
            }
            play_a_while(t, &w, whim(&w, 6));
            table anew = sit_down(saved_copy(t), 0);
            assert_true(wo_game_catch_up(copy.game, anew.scenario->text));
            char *picture = picture_of(anew);
            assert_looks_like(copy, picture);
            assert_string_equal(csv_of(report_of(copy, 16), "odds_by_round"),
                                csv_of(report_of(anew, 16), "odds_by_round"));
            free(picture);
            get_up(anew);
        }
        table other = new_game(seed + 1);
        wo_scenario *stranger = saved_copy(other);
        assert_false(wo_game_catch_up(copy.game, stranger->text));
        wo_scenario_free(stranger);
        get_up(other);
        get_up(copy);
        get_up(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_gives_the_game_before_and_a_refusal_changes_nothing),
        cmocka_unit_test(a_game_that_is_saved_and_opened_at_every_roll_is_the_unbroken_one),
        cmocka_unit_test(a_deed_keeps_the_story_the_losses_and_the_troops),
        cmocka_unit_test(the_dice_of_a_replay_give_its_survivors_whatever_idle_deeds_come_between),
        cmocka_unit_test(the_odds_shown_are_those_of_finishing_the_game_many_times),
        cmocka_unit_test(a_saved_game_has_the_odds_of_its_round_in_every_command),
        cmocka_unit_test(next_weeks_scenario_passes_check),
        cmocka_unit_test(
            between_two_battles_the_war_goes_on_from_next_weeks_scenario_roll_for_roll),
        cmocka_unit_test(a_copy_that_catches_up_is_the_saved_game_opened_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
