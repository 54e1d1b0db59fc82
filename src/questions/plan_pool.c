#include "questions/plan_pool.h"

#include <math.h>
#include <string.h>

/* Each change has to earn this over the root of the battles: about the noise between two plans. */
static const double PRICE_OF_A_CHANGE = 0.15;
static const double LEAST_PRICE = 1e-6;

const wo_trial *wo_pool_add(wo_plan_pool *pool, const wo_pick *picks) {
    const wo_choices *choices = pool->problem->choices;
    size_t size = (choices->count + 1) * sizeof *picks; /* never 0 */
    pool->known.arena = pool->arena;
    size_t number = wo_index_find(&pool->known, picks, size);
    if (number != WO_NOT_FOUND) {
        return pool->trials[number];
    }
    size_t figures = WO_FIGURE_KEEPS + pool->problem->keeps.count;
    wo_trial **trials = wo_arena_grow(pool->arena, pool->trials, pool->count, sizeof *trials);
    wo_trial *trial = WO_NEW(pool->arena, wo_trial, 1);
    wo_pick *copy = WO_NEW(pool->arena, wo_pick, choices->count + 1);
    double *numbers = WO_NEW(pool->arena, double, 2 * figures);
    if (!trials || !trial || !copy || !numbers) {
        return NULL;
    }
    *trial =
        (wo_trial){memcpy(copy, picks, size), .figures = numbers, .margins = numbers + figures};
    for (size_t i = 0; i < choices->count; i++) {
        trial->changes += picks[i] != choices->items[i].written;
    }
    wo_index_add(&pool->known, picks, size, pool->count);
    pool->trials = trials;
    return trials[pool->count++] = trial;
}

bool wo_plan_picks(const wo_plan_problem *problem, const wo_pick *picks, wo_arena *arena,
                   wo_contest *contest, wo_error *error) {
    const wo_choices *choices = problem->choices;
    wo_change *changes = WO_NEW(arena, wo_change, choices->count);
    if (!changes) {
        return wo_fail_memory(error);
    }
    size_t count = 0;
    for (size_t i = 0; i < choices->count; i++) {
        const wo_choice *choice = &choices->items[i];
        if (picks[i] != choice->written) {
            changes[count++] =
                (wo_change){choice->path, choice->path, choice->alternatives[picks[i]].value};
        }
    }
    return wo_inquiry_plan_variant(problem->inquiry, changes, count, arena, contest, error);
}

/* A survey stops at a mistake, so the scenario as written stands in for a plan that is refused. */
static bool plan_trial(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                       wo_error *error) {
    const wo_plan_pool *pool = context;
    wo_trial *trial = pool->trials[pool->fought + index];
    wo_error mistake;
    wo_error_clear(&mistake);
    trial->is_valid = wo_plan_picks(pool->problem, trial->picks, arena, contest, &mistake);
    if (!trial->is_valid) {
        *contest = pool->problem->inquiry->planned.contest;
    }
    return mistake.status != WO_FAILED || wo_fail_memory(error);
}

static wo_measure measure_of(const wo_plan_problem *problem, size_t figure) {
    if (figure >= WO_FIGURE_KEEPS) {
        return problem->keeps.items[figure - WO_FIGURE_KEEPS].measure;
    }
    return figure == WO_FIGURE_WINS ? problem->wins : problem->risk;
}

static void take_trial(void *context, size_t index, const wo_finding *finding,
                       const wo_tally *tally) {
    (void)tally;
    wo_plan_pool *pool = context;
    wo_trial *trial = pool->trials[pool->fought + index];
    wo_inquiry_count(pool->problem->inquiry, finding->odds.total);
    pool->is_exact = finding->odds.total == WO_CERTAINTY;
    for (size_t i = 0; i < WO_FIGURE_KEEPS + pool->problem->keeps.count; i++) {
        wo_estimate estimate = wo_finding_value(finding, measure_of(pool->problem, i));
        trial->figures[i] = estimate.value;
        trial->margins[i] = wo_margin(estimate);
    }
}

bool wo_pool_fight(wo_plan_pool *pool, double from, double to) {
    wo_inquiry *inquiry = pool->problem->inquiry;
    if (pool->arena->failed) {
        return wo_fail_memory(inquiry->error);
    }
    wo_survey survey = {.count = pool->count - pool->fought,
                        .context = pool,
                        .plan = plan_trial,
                        .at_once = wo_inquiry_at_once(inquiry),
                        .take = take_trial};
    wo_method method = wo_search_method(inquiry, pool->stage, pool->battles, from, to);
    bool ok = survey.count == 0 || wo_run_survey(&survey, &method, inquiry->error);
    pool->fought = pool->count;
    return ok;
}

/* An end of the band that no figure can pass needs no margin. */
static double shortfall(wo_band band, double figure, double margin) {
    double under = band.low > 0 ? band.low - (figure - margin) : 0;
    double over = band.high != 1 ? figure + margin - band.high : 0;
    double distance = fmax(fmax(under, over), 0);
    return distance == 0 && figure >= 0 && figure <= 1 && !wo_band_holds(band, figure) ? WO_ROUNDING
                                                                                       : distance;
}

wo_plan_rank wo_rank_trial(const wo_plan_pool *pool, wo_plan_goal goal, const wo_trial *trial) {
    const wo_conditions *keeps = &pool->problem->keeps;
    double price = pool->is_exact ? LEAST_PRICE : PRICE_OF_A_CHANGE / sqrt((double)pool->battles);
    double risk = trial->figures[WO_FIGURE_RISK];
    wo_plan_rank rank = {fmax(risk - goal.most_risk, 0), trial->figures[WO_FIGURE_WINS] -
                                                             goal.price_of_risk * risk -
                                                             price * trial->changes};
    for (size_t i = 0; goal.has_keeps && i < keeps->count; i++) {
        size_t figure = WO_FIGURE_KEEPS + i;
        rank.shortfall += shortfall(keeps->items[i].band, trial->figures[figure],
                                    pool->is_cautious ? trial->margins[figure] : 0);
    }
    return rank;
}

size_t wo_pool_best(const wo_plan_pool *pool, wo_plan_goal goal, const wo_trial **best,
                    size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < pool->fought; i++) {
        const wo_trial *trial = pool->trials[i];
        if (!trial->is_valid) {
            continue;
        }
        wo_plan_rank rank = wo_rank_trial(pool, goal, trial);
        size_t place = count;
        count += count < most;
        for (; place > 0 && wo_ranks_higher(rank, wo_rank_trial(pool, goal, best[place - 1]));
             place--) {
            if (place < most) {
                best[place] = best[place - 1];
            }
        }
        if (place < most) {
            best[place] = trial;
        }
    }
    return count;
}
