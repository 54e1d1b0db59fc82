/* Opening a game, and taking its answers. */
#include "game/game.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "edit/edit.h"
#include "game/answers.h"
#include "game/saved.h"
#include "game/state_tree.h"

wo_playback wo_game_playback(wo_game *game, wo_arena *arena, wo_error *error) {
    return (wo_playback){.course = {.scenario = game->scenario, .arena = arena, .error = error},
                         .start = game->start,
                         .log = &game->log,
                         .seed = game->seed,
                         .number = game->number,
                         .rolling = game->rolling};
}

static void free_turn(wo_turn *turn) {
    if (turn) {
        wo_course_free(&turn->playback.course);
        wo_arena_free(&turn->arena);
        free(turn);
    }
}

void wo_game_free(wo_game *game) {
    if (game) {
        free_turn(game->turn);
        wo_arena_free(&game->log.arena);
        wo_arena_free(&game->arena);
        free(game);
    }
}

/* ---- What the player is told ---- */

static const char *prompt_for(const wo_request *request, wo_arena *arena) {
    bool can_go_either_way =
        request->kind == WO_REQUEST_SUM && request->needed > 1 && request->needed <= request->sides;
    return wo_arena_printf(
        arena, "%s, %s: %s%s", request->who, request->what, request->terms,
        can_go_either_way ? wo_arena_printf(arena, ", needing %d", request->needed) : "");
}

static const char *hint_for(const wo_playback *p) {
    const wo_log *log = p->log;
    bool is_in_a_duel = log->count && log->moves[log->count - 1].kind == WO_FOR_DUEL_RESULT;
    if (p->request.purpose == WO_FOR_DUEL_RESULT && !is_in_a_duel) {
        return " (an empty line has it fought for you)";
    }
    bool spends_point = p->request.orders && p->request.orders->spends_point;
    return spends_point ? " (an empty line agrees; 'roll' keeps the point)" : "";
}

/* The news starts where the story parts from what was told before; after `undo`, at its round. */
static size_t first_new_line(const wo_playback *now, const wo_playback *before, bool went_back) {
    size_t line = 0;
    if (!before || went_back) {
        return now->rounds ? now->step_line : 0;
    }
    while (line < WO_MIN(now->line_count, before->line_count) &&
           !strcmp(now->lines[line].text, before->lines[line].text)) {
        line++;
    }
    return line;
}

/* The odds are those from the start of a round, so an aftermath has none of its own. */
static bool odds_differ(const wo_playback *now, const wo_playback *before) {
    return now->course.next != WO_STEP_AFTERMATH &&
           (now->rounds != before->rounds || now->changes != before->changes ||
            now->course.next != before->course.next);
}

static void word_turn(wo_turn *turn, const wo_turn *before, bool went_back) {
    const wo_playback *p = &turn->playback;
    wo_report told = {.question = "play"};
    turn->news_line = first_new_line(p, before ? &before->playback : NULL, went_back);
    turn->odds_moved = !before || odds_differ(p, &before->playback);
    /* The heading of a round that has only begun is left to the report of its odds. */
    bool ends_in_heading = p->line_count && p->lines[p->line_count - 1].depth == WO_HEADING;
    size_t end = p->line_count - (turn->odds_moved && p->rounds && ends_in_heading);
    for (size_t line = turn->news_line; line < end; line++) {
        WO_TELL_LINE(&told.story, p->lines[line].depth, "%s", p->lines[line].text);
    }
    char *news = wo_story_is_empty(&told.story)
                     ? strdup("")
                     : wo_report_render(&told, WO_FORMAT_TEXT, &(wo_error){0});
    turn->arena.failed |= wo_story_failed(&told.story) || !news;
    turn->news = news ? wo_arena_copy(&turn->arena, news, strlen(news)) : "";
    turn->prompt = wo_playback_is_over(p) ? NULL : prompt_for(&p->request, &turn->arena);
    turn->typed_prompt =
        turn->prompt ? wo_arena_printf(&turn->arena, "%s%s", turn->prompt, hint_for(p)) : NULL;
    wo_story_free(&told.story);
    free(news);
}

/* Plays the log back, and makes that the game's turn. */
static bool take_turn(wo_game *game, wo_rolling rolling, bool went_back, wo_error *error) {
    wo_turn *turn = calloc(1, sizeof *turn);
    if (!turn) {
        return wo_fail_memory(error);
    }
    turn->playback = wo_game_playback(game, &turn->arena, error);
    turn->playback.rolling = WO_MAX(rolling, game->rolling);
    if (wo_play_back(&turn->playback)) {
        word_turn(turn, game->turn, went_back);
    }
    if (turn->arena.failed || !wo_ok(error)) {
        free_turn(turn);
        return wo_fail_memory(error);
    }
    free_turn(game->turn);
    game->turn = turn;
    return true;
}

/* ---- Opening ---- */

bool wo_scenario_is_game(const wo_scenario *scenario) {
    return wo_node_get(scenario->written, "game") != NULL;
}

static bool read_saved_game(wo_game *game, wo_error *error) {
    const wo_scenario *scenario = game->scenario;
    game->start = scenario->written;
    if (scenario->sets.count || scenario->variant) {
        return wo_refuse(
            error, (wo_place){.file = scenario->name},
            "a saved game goes on as it was; to change it, give PATH=VALUE as an answer");
    }
    return wo_read_saved_moves(wo_node_get(scenario->written, "game"), &game->log, error);
}

static wo_game *open_game(wo_game settings, wo_error *error) {
    wo_error_clear(error);
    wo_game *game = malloc(sizeof *game);
    if (!game) {
        wo_fail_memory(error);
        return NULL;
    }
    *game = settings;
    game->start = game->scenario->root;
    bool goes_on = game->rolling != WO_ROLL_ALL && wo_scenario_is_game(game->scenario);
    if ((goes_on && !read_saved_game(game, error)) ||
        !take_turn(game, WO_ROLL_NOTHING, false, error)) {
        wo_game_free(game);
        return NULL;
    }
    return game;
}

wo_game *wo_game_open(wo_scenario *scenario, uint64_t seed, wo_error *error) {
    return open_game((wo_game){.scenario = scenario, .seed = seed}, error);
}

wo_game *wo_game_of_replay(wo_scenario *scenario, uint64_t seed, uint64_t battle, wo_error *error) {
    return open_game(
        (wo_game){.scenario = scenario, .seed = seed, .number = battle, .rolling = WO_ROLL_ALL},
        error);
}

const char *wo_game_prompt(const wo_game *game) {
    return game->turn->typed_prompt;
}

const char *wo_game_news(const wo_game *game) {
    return game->turn->news;
}

bool wo_game_odds_moved(const wo_game *game) {
    return game->turn->odds_moved;
}

/* ---- Answers ---- */

static bool add_move(wo_game *game, int kind, const char *text, bool opens, wo_error *error) {
    return wo_log_add(&game->log, (wo_move){kind, text, opens, WO_NOWHERE}, error);
}

/* What follows `name` and a dot at the start of a PATH, or NULL. */
static const char *after_name(const char *path, const char *name, wo_arena *arena) {
    for (const char *dot = path; (dot = strpbrk(dot, ".=")) && *dot == '.'; dot++) {
        const char *start = wo_arena_copy(arena, path, (size_t)(dot - path));
        if (start && wo_same_word(start, name)) {
            return dot + 1;
        }
    }
    return NULL;
}

static const char *path_to(const wo_course *course, const wo_character_state *who,
                           wo_arena *arena) {
    const char *army = wo_course_contest(course)->armies[who->army];
    const char *hero = wo_arena_printf(arena, "armies.%s.heroes.%s", army, who->name);
    wo_error error = {0};
    wo_router router = {arena, &course->scenario->files, course->leg->root, WO_NOWHERE, &error};
    return wo_tree_value(router, hero) ? hero : wo_arena_printf(arena, "armies.%s.general", army);
}

/* At the table a change may start at a character's name: Mira.hp=30. The log gets the full PATH. */
static const char *spell_out_change(const wo_playback *p, const char *change, wo_arena *arena) {
    const char *const *armies = wo_course_contest(&p->course)->armies;
    if (after_name(change, armies[0], arena) || after_name(change, armies[1], arena)) {
        return change;
    }
    for (size_t i = 0; i < p->now.character_count; i++) {
        const wo_character_state *who = &p->now.characters[i];
        const char *rest = after_name(change, who->name, arena);
        if (rest) {
            return wo_arena_printf(arena, "%s.%s", path_to(&p->course, who, arena), rest);
        }
    }
    return change;
}

static bool add_change(wo_game *game, const char *answer, wo_error *error) {
    wo_arena arena = {0};
    const char *change = spell_out_change(&game->turn->playback, answer, &arena);
    bool ok =
        arena.failed ? wo_fail_memory(error) : add_move(game, WO_MOVE_CHANGE, change, true, error);
    wo_arena_free(&arena);
    return ok;
}

/* A hero who is to spend a point rolls nothing, so a number given at his turn is for the next roll.
 */
static bool add_roll(wo_game *game, const wo_playback *p, const char *answer, bool opens,
                     wo_error *error) {
    if (wo_playback_is_over(p)) {
        return wo_refuse(error, WO_NOWHERE, "no roll is left for '%.40s'", answer);
    }
    if (!p->request.orders || !p->request.orders->spends_point) {
        return add_move(game, (int)p->request.purpose, answer, opens, error);
    }
    wo_arena arena = {0};
    wo_playback after = wo_game_playback(game, &arena, error);
    bool ok = add_move(game, WO_MOVE_ORDER, "point", opens, error) && wo_play_back(&after) &&
              add_roll(game, &after, answer, false, error);
    wo_course_free(&after.course);
    wo_arena_free(&arena);
    return ok;
}

/* Adds the moves that an answer stands for. */
static bool add_answer(wo_game *game, const char *answer, wo_error *error) {
    const wo_request *request = &game->turn->playback.request;
    const char *ending = wo_after_word(answer, "end");
    if (strchr(answer, '=')) {
        return add_change(game, answer, error);
    }
    if (ending) {
        return add_move(game, WO_MOVE_END, ending, true, error);
    }
    if (request->kind != WO_REQUEST_CHOICE && wo_is_order(answer)) {
        return request->orders
                   ? add_move(game, WO_MOVE_ORDER, answer, true, error)
                   : wo_refuse(error, WO_NOWHERE, "'%.40s' is for a hero's attack", answer);
    }
    return add_roll(game, &game->turn->playback, answer, true, error);
}

static bool undo(wo_game *game, wo_error *error) {
    size_t count = wo_log_before_last_answer(&game->log);
    if (count == WO_NOTHING_TO_UNDO) {
        return wo_refuse(error, WO_NOWHERE, "there is nothing to undo");
    }
    game->log.count = count;
    return take_turn(game, WO_ROLL_NOTHING, true, error);
}

static bool take_answer(wo_game *game, const char *answer, wo_error *error) {
    static const char *const ROLLINGS[] = {"auto", "finish", NULL};
    int rolling = wo_word_find(ROLLINGS, answer);
    if (wo_same_word(answer, "undo")) {
        return undo(game, error);
    }
    if (!game->turn->prompt) {
        return wo_refuse(error, WO_NOWHERE, "the game is over; 'undo' goes back into it");
    }
    if (!*answer || rolling >= 0) {
        return take_turn(game, *answer ? (wo_rolling)(WO_ROLL_ROUND + rolling) : WO_ROLL_ONE, false,
                         error);
    }
    return add_answer(game, answer, error) && take_turn(game, WO_ROLL_NOTHING, false, error);
}

bool wo_game_answer(wo_game *game, const char *answer, wo_error *error) {
    wo_error_clear(error);
    wo_arena arena = {0};
    size_t count = game->log.count;
    const wo_node *typed = wo_node_text(&arena, answer, strlen(answer), WO_NOWHERE);
    bool ok = typed ? take_answer(game, typed->text, error) : wo_fail_memory(error);
    game->log.count = ok ? game->log.count : count;
    wo_arena_free(&arena);
    return ok;
}

/* ---- Saving ---- */

char *wo_game_text(const wo_game *game, wo_error *error) {
    wo_error_clear(error);
    wo_arena arena = {0};
    wo_router router = {&arena, NULL, game->start, WO_NOWHERE, error};
    const wo_node *saved = wo_saved_game_tree(game->scenario, &game->log, &arena);
    const wo_node *root = saved ? wo_tree_with(router, "game", saved) : NULL;
    char *text = root ? wo_text_of_root(game->scenario, root, error) : NULL;
    if (!text) {
        wo_fail_memory(error);
    } else if (strlen(text) > WO_MAX_SCENARIO_BYTES) {
        wo_refuse(error, WO_NOWHERE, "the saved game would be past the limit of %d MB",
                  WO_MAX_SCENARIO_BYTES >> 20);
        free(text);
        text = NULL;
    }
    wo_arena_free(&arena);
    return text;
}
