/* Opening a game, and taking its answers. */
#include "game/game.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "front_ends.h"

/* ---- What the players are told ---- */

const char *wo_prompt_of(const wo_request *request, wo_arena *arena) {
    bool can_go_either_way =
        request->kind == WO_REQUEST_SUM && request->needed > 1 && request->needed <= request->sides;
    return wo_arena_printf(
        arena, "%s, %s: %s%s", request->who, request->what, request->terms,
        can_go_either_way ? wo_arena_printf(arena, ", needing %d", request->needed) : "");
}

static const char *typed_prompt(const wo_request *request, wo_arena *arena) {
    const char *prompt = wo_prompt_of(request, arena);
    return request->hint ? wo_arena_printf(arena, "%s (%s)", prompt, request->hint) : prompt;
}

/* The heading of a round that has only begun is left to the report of its odds. */
static const char *news_text(const wo_game *game, wo_arena *arena) {
    size_t end = game->at.lines;
    end -=
        game->now.odds_moved && game->at.rounds && end && game->lines[end - 1].depth == WO_HEADING;
    wo_report told = {.question = "play"};
    for (size_t line = game->now.first_line; line < end; line++) {
        WO_TELL_LINE(&told.story, game->lines[line].depth, "%s", game->lines[line].text);
    }
    bool is_empty = wo_story_is_empty(&told.story);
    char *news = is_empty ? NULL : wo_report_render(&told, WO_FORMAT_TEXT, &(wo_error){0});
    const char *kept = wo_arena_string(arena, news ? news : "");
    arena->failed |= wo_story_failed(&told.story) || (!news && !is_empty);
    wo_story_free(&told.story);
    free(news);
    return kept;
}

static size_t first_line_of_round(const wo_game *game) {
    return game->at.rounds && game->checkpoint_count ? wo_last_checkpoint(game)->point.lines : 0;
}

/* Describes where the game has come to. */
static bool look_around(wo_game *game, size_t first_line, bool odds_moved) {
    wo_arena *arena = &game->now.arena;
    wo_arena_free(arena);
    memset(&game->now, 0, sizeof game->now);
    game->now.first_line = first_line;
    game->now.odds_moved = odds_moved;
    game->now.news = news_text(game, arena);
    game->now.prompt = wo_game_is_over(game) ? NULL : typed_prompt(&game->request, arena);
    return wo_describe_plan(game->at.plan, arena, &game->now.position, game->error) &&
           (!arena->failed || wo_fail_memory(game->error));
}

const char *wo_game_prompt(const wo_game *game) {
    return game->now.prompt;
}

const char *wo_game_news(const wo_game *game) {
    return game->now.news;
}

bool wo_game_odds_moved(const wo_game *game) {
    return game->now.odds_moved;
}

/* ---- Opening ---- */

wo_game *wo_game_new(wo_scenario *scenario, uint64_t seed, wo_arena *trees, wo_error *error) {
    wo_game *game = calloc(1, sizeof *game);
    if (!game) {
        wo_fail_memory(error);
        return NULL;
    }
    game->scenario = scenario;
    game->start = scenario->root;
    game->variant = scenario->variant;
    game->seed = seed;
    game->saved = &game->saved_head;
    game->error = error;
    game->trees = trees ? trees : &game->arena;
    return game;
}

void wo_game_free(wo_game *game) {
    if (game) {
        wo_game_free_progress(game);
        wo_text_free(&game->saved->text);
        wo_arena_free(&game->now.arena);
        wo_arena_free(&game->arena);
        free(game);
    }
}

static wo_game *finish_opening(wo_game *game, bool ok) {
    if (ok && look_around(game, first_line_of_round(game), true)) {
        return game;
    }
    wo_game_free(game);
    return NULL;
}

wo_game *wo_game_open(wo_scenario *scenario, uint64_t seed, wo_error *error) {
    wo_error_clear(error);
    if (wo_scenario_is_game(scenario) && (scenario->sets.count || scenario->variant)) {
        wo_refuse(error, (wo_place){.file = scenario->name},
                  "a saved game goes on as it was; to change it, give PATH=VALUE as an answer");
        return NULL;
    }
    wo_game *game = wo_game_new(scenario, seed, NULL, error);
    return finish_opening(game, game && wo_game_take_up(game));
}

wo_game *wo_game_of_replay(wo_scenario *scenario, uint64_t seed, uint64_t battle, wo_error *error) {
    wo_error_clear(error);
    wo_game *game = wo_game_new(scenario, seed, NULL, error);
    if (game) {
        game->is_replay = true;
    }
    return finish_opening(game, game && wo_game_begin(game, battle) &&
                                    wo_game_go_on(game, WO_ROLL_NOTHING));
}

/* Takes back the moves from number `count` on after one was refused, and keeps the refusal. */
static void recover(wo_game *game, size_t count) {
    wo_error *error = game->error;
    wo_error ignored;
    wo_error_clear(&ignored);
    game->error = &ignored;
    game->arena.failed = false;
    wo_story_free(&game->story);
    wo_game_go_back(game, count);
    game->error = error;
}

/* A deed that made sense only after one of the round's rolls is left out. */
static bool repeat_deed(wo_game *game, const wo_move *deed) {
    size_t count = game->moves.count;
    if (wo_game_add_move(game, *deed) && wo_game_go_on(game, WO_ROLL_NOTHING) &&
        game->at.next == WO_STEP_ROUND) {
        return true;
    }
    if (game->error->status == WO_FAILED) {
        return false;
    }
    wo_error_clear(game->error);
    return wo_game_go_back(game, count);
}

wo_game *wo_game_at_start_of_round(const wo_game *game, wo_arena *trees) {
    wo_game *copy = wo_game_new(game->scenario, game->seed, trees, game->error);
    if (!copy) {
        return NULL;
    }
    copy->start = game->start;
    size_t first = wo_last_checkpoint(game)->point.moves;
    bool ok = wo_game_begin(copy, 0);
    for (size_t i = 0; ok && i < first; i++) {
        ok = wo_game_add_move(copy, game->moves.items[i]);
    }
    ok = ok && wo_game_go_on(copy, WO_ROLL_NOTHING);
    for (size_t i = first; ok && i < game->moves.count; i++) {
        const wo_move *move = &game->moves.items[i];
        ok = !wo_is_deed(move->word) || !strcmp(move->word, "end") || repeat_deed(copy, move);
    }
    return finish_opening(copy, ok);
}

bool wo_game_replace_moves(wo_game *game, size_t count, const wo_move_list *moves) {
    bool ok = count == game->moves.count || wo_game_go_back(game, count);
    for (size_t i = 0; ok && i < moves->count; i++) {
        ok = wo_game_add_move(game, moves->items[i]);
    }
    return ok && wo_game_go_on(game, WO_ROLL_NOTHING) &&
           look_around(game, first_line_of_round(game), true);
}

/* ---- Answers ---- */

static bool make_move(wo_game *game, const char *word, const char *text) {
    wo_move move = {word, text, game->opens_answer, WO_NOWHERE};
    game->opens_answer = false;
    return wo_game_add_move(game, move) && wo_game_go_on(game, WO_ROLL_NOTHING);
}

static bool take_line(wo_game *game, const char *line) {
    static const char *const ROLLINGS[] = {"auto", "finish", NULL};
    const wo_request *request = &game->request;
    wo_move deed = wo_deed_of(line);
    int rolling = wo_word_find(ROLLINGS, line);
    if (wo_game_is_over(game)) {
        return wo_refuse(game->error, WO_NOWHERE, "the game is over; 'undo' goes back into it");
    }
    if (!*line || rolling >= 0) {
        return wo_game_go_on(game, *line ? (wo_rolling)(WO_ROLL_ROUND + rolling) : WO_ROLL_ONE);
    }
    if (deed.word) {
        return make_move(game, deed.word, deed.text);
    }
    if (request->orders && !isdigit((unsigned char)*line)) {
        return make_move(game, "order", line);
    }
    if (request->kind ==
        WO_REQUEST_ORDER) { /* the scenario's order stands; this is the next roll */
        return wo_game_go_on(game, WO_ROLL_ONE) && take_line(game, line);
    }
    return make_move(game, request->purpose, line);
}

static bool take_lines(wo_game *game, const char *answer) {
    wo_arena arena = {0};
    bool ok = true;
    game->opens_answer = true;
    do {
        size_t length = strcspn(answer, "\n");
        const char *line = wo_clean_text(&arena, answer, length);
        ok = arena.failed ? wo_blame_memory(game->error) : take_line(game, line);
        answer += length + (answer[length] != '\0');
    } while (ok && *answer);
    game->opens_answer = false;
    wo_arena_free(&arena);
    return ok;
}

/* The number of the move that opened the last answer, or WO_NOT_FOUND. */
static size_t last_answer(const wo_game *game) {
    for (size_t move = game->moves.count; move-- > 0;) {
        if (game->moves.items[move].opens_answer) {
            return move;
        }
    }
    return WO_NOT_FOUND;
}

bool wo_game_can_undo(const wo_game *game) {
    return last_answer(game) != WO_NOT_FOUND;
}

static bool is_undo(const char *answer) {
    wo_arena arena = {0};
    bool is_word = wo_same_word(wo_clean_text(&arena, answer, strlen(answer)), "undo");
    wo_arena_free(&arena);
    return is_word;
}

bool wo_game_answer(wo_game *game, const char *answer, wo_error *error) {
    wo_error_clear(error);
    game->error = error;
    wo_game_point before = game->at;
    bool undoes = is_undo(answer);
    if (undoes && !wo_game_can_undo(game)) {
        return wo_refuse(error, WO_NOWHERE, "there is nothing to undo");
    }
    if (!undoes && wo_game_is_over(game)) {
        return wo_refuse(error, WO_NOWHERE, "the game is over; 'undo' goes back into it");
    }
    if (undoes ? wo_game_go_back(game, last_answer(game)) : take_lines(game, answer)) {
        const wo_game_point *at = &game->at;
        bool odds_moved =
            at->deeds != before.deeds || at->rounds != before.rounds || at->next != before.next;
        if (look_around(game, undoes ? first_line_of_round(game) : before.lines,
                        odds_moved && at->next != WO_STEP_AFTERMATH)) {
            return true;
        }
    }
    size_t first_line = WO_MIN(game->now.first_line, before.lines);
    recover(game, before.moves);
    game->error = &(wo_error){0};
    look_around(game, first_line, false);
    game->error = error;
    return false;
}
