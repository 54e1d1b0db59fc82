/* The game as the rules' referee: it answers each request with the next move, rolls when it is told
 * to, and otherwise pauses the battle. It keeps the start of some rounds, to go back to. */
#include "game/game.h"

#include <stdlib.h>
#include <string.h>

/* The checkpoints of a game with huge armies take no more than this. */
enum { CHECKPOINT_BYTES = 8 << 20, FEWEST_CHECKPOINTS = 4 };

static size_t state_size(const wo_game_plan *plan) {
    return wo_contest_of(plan)->stepper.state_size;
}

bool wo_game_add_move(wo_game *game, wo_move move) {
    if (game->moves.count == WO_MAX_GAME_MOVES) {
        return wo_refuse(game->error, move.place, "this takes the game past the limit of %s rolls",
                         wo_grouped(WO_MAX_GAME_MOVES).text);
    }
    move.word = wo_arena_string(&game->arena, move.word);
    move.text = wo_clean_text(&game->arena, move.text, strlen(move.text));
    WO_APPEND(&game->arena, game->moves.items, game->moves.count, move);
    return !game->arena.failed || wo_blame_memory(game->error);
}

static void take_down_story(wo_game *game) {
    for (wo_story_line line = {0}; wo_story_read(&game->story, &line);) {
        wo_told_line told = {line.depth, wo_arena_copy(&game->arena, line.text, line.length)};
        WO_APPEND(&game->arena, game->lines, game->at.lines, told);
    }
    if (game->arena.failed || wo_story_failed(&game->story)) {
        wo_fail_memory(game->error);
    }
    wo_story_free(&game->story);
}

/* ---- Answering a request ---- */

static bool pause_at(wo_game *game, const wo_request *request) {
    wo_arena *arena = &game->request_arena;
    wo_arena_free(arena);
    *arena = (wo_arena){0};
    game->is_paused = true;
    game->request = *request;
    game->request.who = wo_arena_string(arena, request->who);
    game->request.what = wo_arena_string(arena, request->what);
    game->request.terms = wo_arena_string(arena, request->terms);
    if (request->orders) {
        game->orders = *request->orders;
        game->request.orders = &game->orders;
    }
    if (arena->failed) {
        wo_blame_memory(game->error);
    }
    return false;
}

static bool rolls_now(const wo_game *game) {
    return game->rolling > WO_ROLL_ONE || (game->rolling == WO_ROLL_ONE && !game->has_rolled);
}

/* Adds what the battle's own dice, or the scenario, would have. */
static void add_own_move(wo_game *game, const wo_request *request, const int *values) {
    wo_numeral text =
        request->kind == WO_REQUEST_ORDER ? (wo_numeral){""} : wo_values_text(request, values);
    wo_move move = {request->purpose, text.text, !request->is_unasked && game->opens_answer,
                    WO_NOWHERE};
    if (request->kind == WO_REQUEST_ORDER) {
        move.word = "order";
        move.text = wo_order_text(&request->orders->items[request->orders->given], &game->arena);
    }
    game->has_rolled |= !request->is_unasked;
    game->opens_answer &= request->is_unasked;
    wo_game_add_move(game, move);
}

static void find_another_move(wo_game *game, const wo_request *request, const int *values) {
    const wo_move *move = game->source ? game->source(game->source_context, request) : NULL;
    if (move) {
        wo_game_add_move(game, *move);
    } else if (request->is_unasked || rolls_now(game)) {
        add_own_move(game, request, values);
    }
}

static bool use_move(wo_game *game, const wo_request *request, wo_move *move, int *values) {
    if (request->orders && !strcmp(move->word, "order")) {
        return wo_read_order(request, move, game->error);
    }
    if (strcmp(move->word, request->purpose) != 0 || request->kind == WO_REQUEST_ORDER) {
        return wo_refuse(game->error, move->place,
                         "the saved game has '%.20s %.40s' here, but the rules ask %.80s for '%s'; "
                         "was its scenario changed?",
                         move->word, move->text, request->who, request->what);
    }
    move->opens_answer &= !request->is_unasked;
    return wo_read_values(request, move, values, game->error);
}

static bool ask(void *context, const wo_request *request, int *values) {
    wo_game *game = context;
    if (wo_ok(game->error) && game->at.moves == game->moves.count) {
        find_another_move(game, request, values);
    }
    bool has_move = wo_ok(game->error) && game->at.moves < game->moves.count;
    wo_move *move = has_move ? &game->moves.items[game->at.moves] : NULL;
    if (move && (request->is_unasked || !wo_is_deed(move->word)) &&
        use_move(game, request, move, values)) {
        game->at.moves++;
        return true;
    }
    return request->is_unasked || pause_at(game, request);
}

wo_referee wo_game_referee(wo_game *game) {
    game->is_paused = false;
    return game->is_replay ? (wo_referee){0} : (wo_referee){ask, game, &game->story};
}

/* ---- Checkpoints ---- */

static void drop_checkpoint(wo_game *game, size_t index) {
    wo_checkpoint **slot = &game->checkpoints[index];
    free((*slot)->state);
    free(*slot);
    memmove((void *)slot, (void *)(slot + 1), (--game->checkpoint_count - index) * sizeof *slot);
}

/* Drops the one whose neighbours are nearest each other. The first and the last two stay. */
static void thin_out_checkpoints(wo_game *game) {
    size_t best = 1;
    size_t narrowest = SIZE_MAX;
    for (size_t i = 1; i + 2 < game->checkpoint_count; i++) {
        size_t gap =
            game->checkpoints[i + 1]->point.rounds - game->checkpoints[i - 1]->point.rounds;
        best = gap < narrowest ? i : best;
        narrowest = WO_MIN(gap, narrowest);
    }
    drop_checkpoint(game, best);
}

static void keep_checkpoint(wo_game *game) {
    const wo_checkpoint *last = wo_last_checkpoint(game);
    if (last && last->point.rounds == game->at.rounds) {
        return;
    }
    size_t size = state_size(game->at.plan);
    wo_checkpoint *checkpoint = calloc(1, sizeof *checkpoint);
    void *state = checkpoint ? malloc(size) : NULL;
    if (!state) {
        free(checkpoint);
        wo_fail_memory(game->error);
        return;
    }
    checkpoint->point = game->at;
    checkpoint->state = memcpy(state, game->at.plan->state, size);
    game->checkpoints[game->checkpoint_count++] = checkpoint;
    size_t most = WO_MAX(CHECKPOINT_BYTES / size, FEWEST_CHECKPOINTS);
    if (game->checkpoint_count > WO_MIN(most, WO_MOST_CHECKPOINTS)) {
        thin_out_checkpoints(game);
    }
}

static void drop_plans_after(wo_game *game, const wo_game_plan *kept) {
    while (game->at.plan != kept) {
        wo_game_plan *earlier = game->at.plan->earlier;
        wo_game_plan_free(game->at.plan);
        game->at.plan = earlier;
    }
}

void wo_game_free_progress(wo_game *game) {
    while (game->checkpoint_count) {
        drop_checkpoint(game, game->checkpoint_count - 1);
    }
    drop_plans_after(game, NULL);
    wo_story_free(&game->story);
    wo_arena_free(&game->request_arena);
}

/* ---- Going on, and going back ---- */

void wo_game_after_step(wo_game *game, wo_step next) {
    if (game->is_paused) {
        return;
    }
    bool ends_battle = game->at.next != WO_STEP_REST && next >= WO_STEP_REST;
    game->at.rounds += game->at.next == WO_STEP_ROUND;
    game->at.battles += ends_battle;
    game->at.next = next;
    if (game->has_rolled && (game->rolling != WO_ROLL_BATTLE || ends_battle)) {
        game->rolling = WO_ROLL_NOTHING;
    }
}

bool wo_game_begin(wo_game *game, uint64_t number) {
    game->at.plan = wo_game_plan_new(game, wo_game_router(game, game->trees, game->start), NULL,
                                     number, game->is_replay ? NULL : &game->story);
    wo_arena scratch = {0};
    wo_position position;
    if (game->at.plan && wo_describe_plan(game->at.plan, &scratch, &position, game->error)) {
        game->at.next = position.next;
        game->at.battles = position.next == WO_STEP_NONE;
        take_down_story(game);
    }
    wo_arena_free(&scratch);
    return wo_ok(game->error);
}

static void take_step(wo_game *game) {
    const wo_contest *contest = wo_contest_of(game->at.plan);
    if (game->at.next == WO_STEP_ROUND) {
        keep_checkpoint(game);
    }
    if (wo_ok(game->error)) {
        wo_referee referee = wo_game_referee(game);
        wo_game_after_step(
            game, contest->stepper.ops->step(contest->plan, game->at.plan->state, &referee));
        take_down_story(game);
    }
}

bool wo_game_go_on(wo_game *game, wo_rolling rolling) {
    game->rolling = rolling;
    game->has_rolled = false;
    while (wo_ok(game->error) && !wo_game_is_over(game)) {
        take_step(game);
        if (!game->is_paused || !wo_ok(game->error)) {
            continue;
        }
        if (game->at.moves == game->moves.count) {
            break;
        }
        wo_move deed = game->moves.items[game->at.moves++];
        game->at.deeds++;
        wo_do_deed(game, &deed);
        take_down_story(game);
    }
    if (wo_ok(game->error) && game->at.moves < game->moves.count) {
        wo_refuse(game->error, game->moves.items[game->at.moves].place,
                  "the game is over before this; was its scenario changed?");
    }
    return wo_ok(game->error);
}

bool wo_game_go_back(wo_game *game, size_t count) {
    while (game->checkpoint_count > 1 && wo_last_checkpoint(game)->point.moves > count) {
        drop_checkpoint(game, game->checkpoint_count - 1);
    }
    const wo_checkpoint *checkpoint = wo_last_checkpoint(game);
    game->moves.count = count;
    if (checkpoint) {
        drop_plans_after(game, checkpoint->point.plan);
        game->at = checkpoint->point;
        memcpy(game->at.plan->state, checkpoint->state, state_size(game->at.plan));
        game->moves.count = WO_MAX(count, game->at.moves);
    }
    return wo_game_go_on(game, WO_ROLL_NOTHING);
}
