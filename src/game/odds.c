/* The odds of a game from where it stands.
 *
 * Where keys can say all that has happened, they are those of the scenario with these keys, as
 * `run` would give them. In the middle of a round, the reference finishes the game many times. */
#include "game/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Unless the caller says how many, the game is finished as often as takes about this many rolls. */
enum { ROLLS_AFFORDED = 3000000, MOST_PLAYED_OUT = 100000, FEWEST_PLAYED_OUT = 400 };

/* ---- Finishing the game many times, as a contest ---- */

/* The tally. */
typedef struct {
    uint64_t results[WO_RESULTS];
    uint64_t endings[WO_ARMIES][WO_ENDINGS];
    uint64_t any_fell[WO_ARMIES], any_died[WO_ARMIES];
    struct {
        uint64_t sum[WO_SUM_SIZE], squares[WO_SUM_SIZE];
    } loss[WO_ARMIES], rounds;
    struct {
        uint64_t fell, died, withdrew;
    } characters[WO_ARMIES * WO_MAX_CHARACTERS];
} counters;

static wo_outcome play_out(const wo_game_plan *plan, void *state, uint64_t seed, uint64_t number,
                           const wo_referee *referee) {
    const wo_contest *contest = wo_contest_of(plan);
    const wo_stepper_ops *ops = contest->stepper.ops;
    ops->branch(contest->plan, state, plan->state, seed, number);
    while (ops->step(contest->plan, state, referee) != WO_STEP_NONE) {
    }
    return ops->outcome(contest->plan, state);
}

static void count_outcome(const wo_contest *contest, const wo_outcome *outcome, counters *counts) {
    bool any_fell[WO_ARMIES] = {false, false};
    bool any_died[WO_ARMIES] = {false, false};
    for (int who = 0; who < contest->character_count; who++) {
        counts->characters[who].fell += outcome->fell >> who & 1;
        counts->characters[who].died += outcome->died >> who & 1;
        counts->characters[who].withdrew += outcome->withdrew >> who & 1;
        any_fell[contest->characters[who].army] |= outcome->fell >> who & 1;
        any_died[contest->characters[who].army] |= outcome->died >> who & 1;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t loss = outcome->loss[army];
        counts->endings[army][outcome->endings[army]]++;
        counts->any_fell[army] += any_fell[army];
        counts->any_died[army] += any_died[army];
        wo_sum_add(counts->loss[army].sum, loss);
        wo_sum_add(counts->loss[army].squares, loss * loss);
    }
    counts->results[outcome->result]++;
    wo_sum_add(counts->rounds.sum, outcome->rounds);
    wo_sum_add(counts->rounds.squares, (uint64_t)outcome->rounds * outcome->rounds);
}

static void fight(const void *plan, const wo_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        wo_outcome outcome =
            play_out(plan, batch->scratch, batch->seed, batch->first + i, &(wo_referee){0});
        count_outcome(wo_contest_of(plan), &outcome, (counters *)batch->counts);
    }
}

static void read_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    const counters *counts = (const counters *)tally->counts;
    memcpy(odds->results, counts->results, sizeof odds->results);
    memcpy(odds->endings, counts->endings, sizeof odds->endings);
    for (int army = 0; army < WO_ARMIES; army++) {
        odds->any_fell[army] = counts->any_fell[army];
        odds->any_died[army] = counts->any_died[army];
        odds->loss[army] =
            wo_moments_of(wo_sum_total(counts->loss[army].sum),
                          wo_sum_total(counts->loss[army].squares), WO_WHOLE_ARMY, tally->total);
    }
    odds->rounds = wo_moments_of(wo_sum_total(counts->rounds.sum),
                                 wo_sum_total(counts->rounds.squares), 1, tally->total);
    for (int who = 0; who < wo_contest_of(plan)->character_count; who++) {
        odds->characters[who].fell = counts->characters[who].fell;
        odds->characters[who].died = counts->characters[who].died;
        odds->characters[who].withdrew = counts->characters[who].withdrew;
    }
}

wo_contest wo_contest_for_odds(const wo_contest *contest, const wo_game_odds *odds) {
    wo_contest copy = *contest;
    if (odds->is_played_out) {
        copy.battle_count = 0;
        memset(copy.parts, 0, sizeof copy.parts);
    }
    return copy;
}

static bool count_roll(void *context, const wo_request *request,
                       int *values) { // NOLINT(*-non-const-parameter)
    (void)request;
    (void)values;
    ++*(uint64_t *)context;
    return true;
}

/* Judged by counting the rolls of a few games, and not by the clock, so that it is always the same.
 * Going through a unit costs about half a roll in a battle, and a few in a war. */
static uint64_t affordable_games(const wo_game_plan *plan, const wo_position *position) {
    enum { TRIALS = 4, SETTING_UP = 10 };
    void *state = wo_scratch_new(wo_contest_of(plan)->stepper.state_size);
    uint64_t rolls = 0;
    for (int trial = 0; state && trial < TRIALS; trial++) {
        play_out(plan, state, 0, (uint64_t)trial, &(wo_referee){count_roll, &rolls, NULL});
    }
    wo_scratch_free(state);
    uint64_t units = position->unit_count;
    uint64_t cost = SETTING_UP + rolls / TRIALS + (position->battle_name ? 4 * units : units / 2);
    uint64_t games = WO_MIN(WO_MAX(ROLLS_AFFORDED / cost, FEWEST_PLAYED_OUT), MOST_PLAYED_OUT);
    uint64_t step = games >= 10000 ? 10000 : 100;
    return games / step * step;
}

static bool find_by_playing_out(const wo_game_plan *plan, const wo_method *method,
                                wo_game_odds *found, wo_error *error) {
    static const wo_contest_ops OPS = {.fight = fight, .read_odds = read_odds};
    found->is_played_out = true;
    wo_contest contest = wo_contest_for_odds(wo_contest_of(plan), found);
    contest.ops = &OPS;
    contest.plan = plan;
    contest.tally_size = contest.odds_size = sizeof(counters) / sizeof(uint64_t);
    contest.scratch_size = contest.stepper.state_size;
    contest.grain = 16;
    contest.unsolvable = "the round is half fought";
    return wo_find_odds(&contest, method, &found->odds, error);
}

/* ---- Which way ---- */

/* A position that no scenario can start from, such as one with nobody left to command, is played
 * out under the game's own plan. Any other is planned anew, so that a war's losses always count
 * from the same point: the start of the battle in hand. */
static bool find_odds(wo_game *game, wo_game_plan *plan, wo_method method, bool has_effort,
                      wo_game_odds *found) {
    wo_arena arena = {0};
    wo_error unplannable = {0};
    wo_position position;
    wo_router router = wo_game_router(game, &arena, plan->root);
    router.error = &unplannable;
    bool ok = wo_describe_plan(plan, &arena, &position, game->error);
    wo_game_plan *fresh = ok ? wo_plan_from_here(game, router, plan, &position) : NULL;
    ok = ok && (unplannable.status != WO_FAILED || wo_fail_memory(game->error));
    if (ok && fresh && !position.is_mid_step) {
        ok = wo_find_odds(wo_contest_of(fresh), &method, &found->odds, game->error);
    } else if (ok) {
        plan = fresh ? fresh : plan;
        method.options.battles =
            has_effort ? method.options.battles
                       : WO_MIN(method.options.battles, affordable_games(plan, &position));
        method.options.exact = false;
        ok = find_by_playing_out(plan, &method, found, game->error);
    }
    if (ok) {
        snprintf(found->stage, sizeof found->stage, "%s", wo_stage_of(&position, &arena));
    }
    ok = arena.failed ? wo_blame_memory(game->error) : ok;
    wo_game_plan_free(fresh);
    wo_arena_free(&arena);
    return ok;
}

/* A state is good only where it was made, so the checkpoint's takes the place of its plan's. */
static bool find_odds_at(wo_game *game, wo_checkpoint *checkpoint, const wo_method *method) {
    wo_game_plan *plan = checkpoint->point.plan;
    size_t size = wo_contest_of(plan)->stepper.state_size;
    void *kept = malloc(size);
    if (!kept) {
        return wo_fail_memory(game->error);
    }
    memcpy(kept, plan->state, size);
    memcpy(plan->state, checkpoint->state, size);
    bool ok = find_odds(game, plan, *method, false, &checkpoint->odds);
    memcpy(plan->state, kept, size);
    free(kept);
    return ok;
}

const wo_game_odds *wo_find_game_odds(wo_game *game, wo_checkpoint *checkpoint,
                                      const wo_method *method, bool has_effort) {
    if (!checkpoint && !game->now.odds &&
        !(game->now.odds = WO_NEW(&game->now.arena, wo_game_odds, 1))) {
        wo_fail_memory(game->error);
        return NULL;
    }
    wo_game_odds *odds = checkpoint ? &checkpoint->odds : game->now.odds;
    wo_method own = *method;
    own.solves_if_able = true;
    own.options.share = NULL;
    bool will_do = own.parts ? odds->has_parts && odds->battles == own.options.battles
                             : odds->battles >= own.options.battles;
    if (odds->is_known && will_do && odds->seed == own.options.seed) {
        return odds;
    }
    *odds = (wo_game_odds){
        .battles = own.options.battles, .seed = own.options.seed, .has_parts = own.parts != NULL};
    odds->is_known = checkpoint ? find_odds_at(game, checkpoint, &own)
                                : find_odds(game, game->at.plan, own, has_effort, odds);
    return odds->is_known ? odds : NULL;
}
