/* The search for a side's best plans. */
#include "questions/advise/advise.h"

#include <math.h>
#include <string.h>

/* ---- The pool ----
 *
 * The plans that one stage has tried, all against the same dice, and how they rank. */

/* Starts as {.problem = ..., .arena = ..., .battles = ...}. */
typedef struct {
    const wo_plan_problem *problem;
    wo_arena *arena;
    uint64_t battles; /* for each plan */
    int stage;        /* as for wo_search_method */
    bool is_cautious; /* a condition must hold over the whole interval */
    bool is_exact;
    wo_candidate **candidates;
    size_t count, fought;
    wo_index known;
} plan_pool;

/* The best chance of victory, less a price for the risk, among the plans that are allowed. */
typedef struct {
    bool has_keeps; /* only those that meet the problem's conditions are */
    double most_risk;
    double price_of_risk;
    double least_wins;
} plan_goal;

/* Each change has to earn this over the root of the battles: about the noise between two plans. */
static const double PRICE_OF_A_CHANGE = 0.15;
static const double LEAST_PRICE = 1e-6;

/* The candidate with these picks, which is added if it is new. NULL if there is no memory. */
static const wo_candidate *pool_add(plan_pool *pool, const wo_pick *picks) {
    const wo_choices *choices = pool->problem->choices;
    size_t size = (choices->count + 1) * sizeof *picks; /* never 0 */
    pool->known.arena = pool->arena;
    size_t number = wo_index_find(&pool->known, picks, size);
    if (pool->candidates && number != WO_NOT_FOUND) {
        return pool->candidates[number];
    }
    size_t figures = WO_FIGURE_KEEPS + pool->problem->keeps.count;
    wo_candidate **candidates =
        wo_arena_grow(pool->arena, pool->candidates, pool->count, sizeof *candidates);
    wo_candidate *candidate = WO_NEW(pool->arena, wo_candidate, 1);
    wo_pick *copy = WO_NEW(pool->arena, wo_pick, choices->count + 1);
    double *numbers = WO_NEW(pool->arena, double, 2 * figures);
    if (!candidates || !candidate || !copy || !numbers) {
        return NULL;
    }
    *candidate =
        (wo_candidate){memcpy(copy, picks, size), .figures = numbers, .margins = numbers + figures};
    for (size_t i = 0; i < choices->count; i++) {
        candidate->changes += picks[i] != choices->items[i].written;
    }
    wo_index_add(&pool->known, picks, size, pool->count);
    pool->candidates = candidates;
    return candidates[pool->count++] = candidate;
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
    return wo_inquiry_plan_variant(problem->inquiry, NULL, changes, count, arena, contest, error);
}

/* A survey stops at a mistake, so the scenario as written stands in for a plan that is refused. */
static bool plan_candidate(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                           wo_error *error) {
    const plan_pool *pool = context;
    wo_candidate *candidate = pool->candidates[pool->fought + index];
    wo_error mistake;
    wo_error_clear(&mistake);
    candidate->is_valid = wo_plan_picks(pool->problem, candidate->picks, arena, contest, &mistake);
    if (!candidate->is_valid) {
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

static void take_candidate(void *context, size_t index, const wo_finding *finding,
                           const wo_tally *tally) {
    (void)tally;
    plan_pool *pool = context;
    wo_candidate *candidate = pool->candidates[pool->fought + index];
    wo_inquiry_count(pool->problem->inquiry, finding->odds.total);
    pool->is_exact = finding->odds.total == WO_CERTAINTY;
    for (size_t i = 0; i < WO_FIGURE_KEEPS + pool->problem->keeps.count; i++) {
        wo_estimate estimate = wo_finding_value(finding, measure_of(pool->problem, i));
        candidate->figures[i] = estimate.value;
        candidate->margins[i] = wo_margin(estimate);
    }
}

/* Fights the candidates that are new. */
static bool pool_fight(plan_pool *pool, double from, double to) {
    wo_inquiry *inquiry = pool->problem->inquiry;
    if (pool->arena->failed) {
        return wo_blame_memory(inquiry->error);
    }
    wo_survey survey = {.count = pool->count - pool->fought,
                        .context = pool,
                        .plan = plan_candidate,
                        .at_once = wo_inquiry_at_once(inquiry),
                        .take = take_candidate};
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

/* First by how far the plan is from being allowed, and then by its score. */
static wo_ranked rank_of(const plan_pool *pool, plan_goal goal, const wo_candidate *candidate,
                         size_t index) {
    const wo_conditions *keeps = &pool->problem->keeps;
    double price = pool->is_exact ? LEAST_PRICE : PRICE_OF_A_CHANGE / sqrt((double)pool->battles);
    double risk = candidate->figures[WO_FIGURE_RISK];
    double score =
        candidate->figures[WO_FIGURE_WINS] - goal.price_of_risk * risk - price * candidate->changes;
    double unmet =
        fmax(risk - goal.most_risk, 0) +
        (goal.least_wins > 0 ? fmax(goal.least_wins - candidate->figures[WO_FIGURE_WINS], 0) : 0);
    for (size_t i = 0; goal.has_keeps && i < keeps->count; i++) {
        size_t figure = WO_FIGURE_KEEPS + i;
        unmet += shortfall(keeps->items[i].band, candidate->figures[figure],
                           pool->is_cautious ? candidate->margins[figure] : 0);
    }
    return (wo_ranked){index, unmet, -score};
}

/* Offers every candidate that has been fought. */
static void rank_pool(const plan_pool *pool, plan_goal goal, wo_shortlist *best) {
    for (size_t i = 0; i < pool->fought; i++) {
        if (pool->candidates[i]->is_valid) {
            wo_shortlist_offer(best, rank_of(pool, goal, pool->candidates[i], i));
        }
    }
}

/* ---- The schedule ---- */

enum {
    ROUGH_SHARE = 50, /* of those, for each plan of the first stage */
    FINE_SHARE = 4,
    FEWEST_BATTLES = 1024,
    USUAL_BREADTH = 36, /* changes to try in a round; with more, each plan gets fewer battles */
    NEAR_NUMBERS = 6,   /* about how many of them a number has */
    MOST_REPEATS = 6,
    MANY_CHOICES = 40,        /* with more, a round is repeated only once */
    MOST_USUAL_BREADTH = 300, /* with more, the search is a shorter one */
    MOST_PAIRED = 600,        /* neighbours; with more, guesses move one choice at a time */

    MOST_WAYS = 8, /* of a choice with more, a round tries only about */
    SOME_WAYS = 3, /* so many */

    /* A round that would pass this much work, in simple battles for each battle behind a final
     * figure, tries only some of its changes. */
    WORK_OF_A_ROUND = 400,
    FEWEST_CHANGES = 120,

    SHORTLIST = 10,
    LONGEST_CLIMB = 12,
    PAIRS_TRIED = 6,
    GOALS = WO_MOST_TRADED + 1, /* the first is the one with the conditions */
};

/* How far a round looks along a number: so many steps each way, of one such part of its range. */
typedef struct {
    size_t parts, steps;
    size_t goals; /* how many it follows */
    bool repeats;
    bool numbers_only; /* and for any other choice, only the way that is written */
} reach;

/* The rounds of a stage end with one of no goals. */
typedef struct {
    reach rough[6], fine[3];
} schedule;

static const schedule USUAL_SCHEDULE = {
    .rough = {{10, 10, .goals = GOALS},
              {6, 2, .goals = GOALS},
              {12, 2, .goals = GOALS},
              {24, 2, .goals = GOALS},
              {16, 3, .goals = 1, .repeats = true}},
    .fine = {{16, 1, .goals = 1, .repeats = true}, {64, 1, .goals = 1}},
};

/* For a side with very many choices. After the first round, only the first goal tries other ways.
 */
static const schedule SHORT_SCHEDULE = {
    .rough = {{5, 5, .goals = GOALS},
              {6, 2, .goals = GOALS, .numbers_only = true},
              {12, 2, .goals = GOALS, .numbers_only = true},
              {16, 1, .goals = 1, .repeats = true}},
    .fine = {{16, 1, .goals = 1, .repeats = true, .numbers_only = true}},
};

/* A plan with one choice made otherwise. */
typedef struct {
    size_t choice;
    const wo_candidate *candidate;
} neighbour;

typedef struct {
    plan_goal goal;
    const wo_candidate *centre;
    neighbour *neighbours;
    size_t count;
} neighbourhood;

typedef struct {
    plan_pool *pool;
    size_t choice_count, figure_count;
    wo_pick *picks; /* room for one plan */
    double *figures;
    uint64_t draws;    /* so far, of which changes to try */
    double done, step; /* of the progress, and what each survey adds */
} searcher;

static bool fight(searcher *s) {
    s->done += s->step;
    return pool_fight(s->pool, s->done - s->step, s->done);
}

static const wo_candidate *best_for(const plan_pool *pool, plan_goal goal) {
    wo_ranked best = {0};
    rank_pool(pool, goal, &(wo_shortlist){&best, .most = 1});
    return pool->candidates[best.index];
}

/* The first has the conditions, and the rest go from safest to boldest. */
static plan_goal goal_at(size_t number) {
    static const double PRICES_OF_RISK[GOALS] = {0, 30, 1.5, 0.4, 0.1, 0};
    return (plan_goal){number == 0, INFINITY, .price_of_risk = PRICES_OF_RISK[number]};
}

/* The safest plan that meets the conditions, and gives up at most this much of the best one's wins.
 */
static const wo_candidate *safest_within(const plan_pool *pool, double cost) {
    const double price_of_risk = 30;
    double best = best_for(pool, goal_at(0))->figures[WO_FIGURE_WINS];
    return best_for(pool, (plan_goal){true, INFINITY, price_of_risk, best - cost});
}

/* Where two prices of risk lead to one plan, the second gives way to the best plan that has at most
 * half the further risk of the next. */
static void pick_trade(const plan_pool *pool, const wo_candidate *trade[WO_MOST_TRADED]) {
    for (size_t i = 0; i < WO_MOST_TRADED; i++) {
        trade[i] = best_for(pool, goal_at(i + 1));
    }
    for (size_t i = WO_MOST_TRADED - 2; i > 0; i--) {
        size_t safer = i - 1;
        while (safer > 0 && trade[safer] == trade[i + 1]) {
            safer--;
        }
        if (trade[i] == trade[i + 1] || trade[i] == trade[i - 1]) {
            double risk =
                (trade[safer]->figures[WO_FIGURE_RISK] + trade[i + 1]->figures[WO_FIGURE_RISK]) / 2;
            trade[i] = best_for(pool, (plan_goal){.most_risk = risk});
        }
    }
}

/* ---- One change at a time ---- */

static bool is_within_reach(const wo_choice *choice, size_t from, size_t to, reach r) {
    size_t step = WO_MAX(choice->count / r.parts, 1);
    size_t distance = WO_MAX(from, to) - WO_MIN(from, to);
    bool is_end = to == 0 || to == choice->count - 1;
    if (choice->kind != WO_CHOICE_OF_NUMBER) {
        return !r.numbers_only || to == choice->written;
    }
    return to == choice->written || (is_end && r.steps > 1) ||
           (distance % step == 0 && distance / step <= r.steps);
}

/* True for about this share of the calls, and the same in every run. */
static bool is_drawn(searcher *s, double share) {
    return share >= 1 || (double)(wo_mix64(++s->draws) >> 32) < share * 0x1p32;
}

/* Thirty duellists can challenge and defend in two thousand ways. The first, which is to do
 * neither, is always tried. */
static double share_tried(const wo_choice *choice, size_t from, size_t to, reach r) {
    if (to == from || !is_within_reach(choice, from, to, r)) {
        return 0;
    }
    bool is_one_of_many = choice->kind != WO_CHOICE_OF_NUMBER && choice->count > MOST_WAYS &&
                          to > 0 && to != choice->written;
    return is_one_of_many ? (double)SOME_WAYS / (double)choice->count : 1;
}

/* The share of the changes within reach that one goal of a round can afford to try. */
static double share_affordable(const searcher *s, const wo_candidate *centre, reach r) {
    const wo_plan_problem *problem = s->pool->problem;
    double changes = 0;
    for (size_t i = 0; i < s->choice_count; i++) {
        for (size_t pick = 0; pick < problem->choices->items[i].count; pick++) {
            changes += share_tried(&problem->choices->items[i], centre->picks[i], pick, r);
        }
    }
    double work = (double)s->pool->battles * WO_MAX(problem->inquiry->planned.contest.cost, 1);
    double most =
        fmax(WORK_OF_A_ROUND * (double)WO_MAX(problem->battles, 60000) / work, FEWEST_CHANGES);
    return most / (double)(s->pool->fought > 1 ? r.goals : 1) / fmax(changes, 1);
}

static void add_neighbours(searcher *s, neighbourhood *n, reach r) {
    plan_pool *pool = s->pool;
    double affordable = fmin(share_affordable(s, n->centre, r), 1);
    for (size_t i = 0; i < s->choice_count; i++) {
        const wo_choice *choice = &pool->problem->choices->items[i];
        memcpy(s->picks, n->centre->picks, s->choice_count * sizeof *s->picks);
        for (size_t pick = 0; pick < choice->count; pick++) {
            if (!is_drawn(s, affordable * share_tried(choice, n->centre->picks[i], pick, r))) {
                continue;
            }
            s->picks[i] = (wo_pick)pick;
            const wo_candidate *candidate = pool_add(pool, s->picks);
            if (candidate) {
                WO_APPEND(pool->arena, n->neighbours, n->count, (neighbour){i, candidate});
            }
        }
    }
}

/* ---- The same change for everyone ----
 *
 * Among many characters, what one of them does is lost in the noise, so these plans are tried too.
 */

/* Gives every choice of the same key as choice `model` the alternative this far along its list. */
static void add_uniform(searcher *s, const wo_candidate *centre, size_t model, double along) {
    const wo_choice *choices = s->pool->problem->choices->items;
    for (size_t i = 0; i < s->choice_count; i++) {
        bool is_alike = choices[i].key == choices[model].key;
        s->picks[i] =
            is_alike ? (wo_pick)lround(along * (double)(choices[i].count - 1)) : centre->picks[i];
    }
    pool_add(s->pool, s->picks);
}

static void add_uniform_plans(searcher *s, const wo_candidate *centre) {
    enum { FEWEST_ALIKE = 6, STEPS = 8 };
    const wo_choice *choices = s->pool->problem->choices->items;
    for (size_t model = 0; model < s->choice_count; model++) {
        size_t earlier = 0;
        for (size_t i = 0; i < model; i++) {
            earlier += choices[i].key == choices[model].key;
        }
        int last = choices[model].kind == WO_CHOICE_OF_NUMBER ? STEPS : 0;
        for (int step = 0; earlier + 1 == FEWEST_ALIKE && step <= last; step++) {
            add_uniform(s, centre, model, (double)step / STEPS);
        }
    }
}

/* ---- Several changes at once ----
 *
 * These are guessed by adding up what each does alone, and only the best guesses are fought. A
 * guess has, for each choice, the neighbour that it follows or else the centre. */

/* A change of one choice, if the two are the same, or of two. */
typedef struct {
    neighbour first, second;
} move;

static move move_at(const neighbourhood *n, size_t index) {
    return (move){n->neighbours[index / n->count], n->neighbours[index % n->count]};
}

static void shift(const searcher *s, wo_candidate *sum, const wo_candidate *from,
                  const wo_candidate *to) {
    sum->changes += to->changes - from->changes;
    for (size_t i = 0; i < s->figure_count; i++) {
        sum->figures[i] += to->figures[i] - from->figures[i];
    }
}

static wo_ranked rank_move(const searcher *s, const neighbourhood *n, const wo_candidate *sum,
                           const wo_candidate *const *guess, size_t index) {
    move m = move_at(n, index);
    wo_candidate moved = {
        .changes = sum->changes, .figures = s->figures, .margins = n->centre->margins};
    memcpy(moved.figures, sum->figures, s->figure_count * sizeof *s->figures);
    shift(s, &moved, guess[m.first.choice], m.first.candidate);
    if (m.second.choice != m.first.choice) {
        shift(s, &moved, guess[m.second.choice], m.second.candidate);
    }
    return rank_of(s->pool, n->goal, &moved, index);
}

/* Offers each move that is a gain on the guess so far. If that is allowed, a move has to raise its
 * score, to which each change adds by itself; so most pairs need not be ranked. */
static void find_moves(const searcher *s, const neighbourhood *n, const wo_candidate *sum,
                       const wo_candidate *const *guess, wo_shortlist *best) {
    wo_ranked standing = rank_of(s->pool, n->goal, sum, 0);
    bool has_pairs = n->count <= MOST_PAIRED;
    double gains[MOST_PAIRED] = {0};
    for (size_t i = 0; has_pairs && standing.first == 0 && i < n->count; i++) {
        gains[i] = standing.second - rank_move(s, n, sum, guess, i * n->count + i).second;
    }
    for (size_t i = 0; i < n->count; i++) {
        size_t end = has_pairs ? n->count : i + 1;
        for (size_t j = i; j < end && n->neighbours[i].candidate->is_valid; j++) {
            if ((has_pairs && gains[i] + gains[j] < -WO_ROUNDING) ||
                !n->neighbours[j].candidate->is_valid ||
                (j > i && n->neighbours[i].choice == n->neighbours[j].choice)) {
                continue;
            }
            wo_ranked rank = rank_move(s, n, sum, guess, i * n->count + j);
            if (wo_ranks_before(rank, standing)) {
                wo_shortlist_offer(best, rank);
            }
        }
    }
}

static void add_guess(searcher *s, const wo_candidate *const *guess, move m) {
    for (size_t i = 0; i < s->choice_count; i++) {
        s->picks[i] = guess[i]->picks[i];
    }
    s->picks[m.first.choice] = m.first.candidate->picks[m.first.choice];
    s->picks[m.second.choice] = m.second.candidate->picks[m.second.choice];
    pool_add(s->pool, s->picks);
}

static void follow(const searcher *s, wo_candidate *sum, const wo_candidate **guess, neighbour to) {
    shift(s, sum, guess[to.choice], to.candidate);
    guess[to.choice] = to.candidate;
}

/* Climbs from the centre by the best move each time, and adds each plan on the way. The first step
 * has runners-up as well, in case the best guess is wrong. */
static void add_guesses(searcher *s, const neighbourhood *n) {
    const wo_candidate **guess = WO_NEW(s->pool->arena, const wo_candidate *, s->choice_count);
    wo_candidate sum = *n->centre;
    sum.figures = WO_NEW(s->pool->arena, double, s->figure_count);
    if (!guess || !sum.figures || n->count == 0) {
        return;
    }
    memcpy(sum.figures, n->centre->figures, s->figure_count * sizeof *sum.figures);
    for (size_t i = 0; i < s->choice_count; i++) {
        guess[i] = n->centre;
    }
    for (size_t step = 0; step < WO_MAX(LONGEST_CLIMB, s->choice_count); step++) {
        wo_ranked items[PAIRS_TRIED];
        wo_shortlist best = {items, .most = step ? 1 : PAIRS_TRIED};
        find_moves(s, n, &sum, guess, &best);
        for (size_t i = 0; i < best.count; i++) {
            add_guess(s, guess, move_at(n, items[i].index));
        }
        if (best.count == 0) {
            return;
        }
        move m = move_at(n, items[0].index);
        follow(s, &sum, guess, m.first);
        follow(s, &sum, guess, m.second);
    }
}

/* ---- The stages ---- */

static bool search_round(searcher *s, reach r) {
    neighbourhood around[GOALS];
    const size_t goals = r.goals;
    for (size_t i = 0; i < goals; i++) {
        around[i] = (neighbourhood){goal_at(i), best_for(s->pool, goal_at(i)), NULL, 0};
        add_neighbours(s, &around[i], r);
        if (s->pool->stage == 1) {
            add_uniform_plans(s, around[i].centre);
        }
    }
    if (!fight(s)) {
        return false;
    }
    for (size_t i = 0; i < goals; i++) {
        add_guesses(s, &around[i]);
    }
    return fight(s);
}

/* A round for the conditions alone is repeated for as long as it finds a better plan. */
static bool repeat_round(searcher *s, reach r) {
    double step = s->step;
    const wo_candidate *before = NULL;
    int most = s->choice_count > MANY_CHOICES ? 2 : MOST_REPEATS;
    for (int i = 0; i < most && before != best_for(s->pool, goal_at(0)); i++) {
        before = best_for(s->pool, goal_at(0));
        if (!search_round(s, r)) {
            return false;
        }
        s->step = 0;
    }
    s->step = step;
    return true;
}

/* Fights what the pool has been given, and then goes round. */
static bool search_stage(searcher *s, const reach *rounds, double until) {
    size_t count = 0;
    while (rounds[count].goals) {
        count++;
    }
    s->step = (until - s->done) / (double)(2 * count + 1);
    bool ok = fight(s);
    for (const reach *r = rounds; ok && r < rounds + count; r++) {
        ok = r->repeats ? repeat_round(s, *r) : search_round(s, *r);
    }
    return ok;
}

/* The best plan of one change, where a point of risk weighs so many of victory. */
static const wo_candidate *best_single(const plan_pool *pool, double weight_of_risk) {
    const wo_candidate *best = pool->candidates[0];
    for (size_t i = 1; i < pool->fought; i++) {
        const wo_candidate *candidate = pool->candidates[i];
        double gain = candidate->figures[WO_FIGURE_WINS] - best->figures[WO_FIGURE_WINS];
        double risk = candidate->figures[WO_FIGURE_RISK] - best->figures[WO_FIGURE_RISK];
        bool is_safer =
            candidate->figures[WO_FIGURE_RISK] < pool->candidates[0]->figures[WO_FIGURE_RISK];
        if (candidate->is_valid && candidate->changes == 1 &&
            gain > weight_of_risk * risk + WO_ROUNDING && (is_safer || weight_of_risk == 0)) {
            best = candidate;
        }
    }
    return best;
}

static void shortlist(const plan_pool *rough, plan_pool *fine) {
    pool_add(fine, rough->candidates[0]->picks);
    pool_add(fine, best_single(rough, 0)->picks);
    pool_add(fine, best_single(rough, 1)->picks);
    for (int halves = 1; halves <= 3; halves++) {
        pool_add(fine, safest_within(rough, WO_AS_STRONG * halves / 2)->picks);
    }
    const wo_candidate *trade[WO_MOST_TRADED];
    pick_trade(rough, trade);
    for (size_t i = 0; i < WO_MOST_TRADED; i++) {
        pool_add(fine, trade[i]->picks);
    }
    for (size_t goal = 0; goal < GOALS; goal++) {
        wo_ranked items[SHORTLIST];
        wo_shortlist best = {items, .most = goal ? 2 : SHORTLIST};
        rank_pool(rough, goal_at(goal), &best);
        for (size_t i = 0; i < best.count; i++) {
            pool_add(fine, rough->candidates[items[i].index]->picks);
        }
    }
}

static uint64_t breadth_of(const wo_plan_problem *problem) {
    uint64_t breadth = 0;
    for (size_t i = 0; i < problem->choices->count; i++) {
        const wo_choice *choice = &problem->choices->items[i];
        breadth += choice->kind == WO_CHOICE_OF_NUMBER ? NEAR_NUMBERS
                                                       : WO_MIN(choice->count, MOST_WAYS) - 1;
    }
    return breadth;
}

static plan_pool start_pool(const wo_plan_problem *problem, wo_arena *arena, int stage,
                            uint64_t share) {
    uint64_t battles =
        problem->battles / share * USUAL_BREADTH / WO_MAX(breadth_of(problem), USUAL_BREADTH);
    return (plan_pool){problem, arena, WO_MAX(battles, FEWEST_BATTLES), stage,
                       .is_cautious = stage > 1};
}

bool wo_search_plans(const wo_plan_problem *problem, double share, wo_arena *arena,
                     wo_found_plans *found) {
    const schedule *rounds =
        breadth_of(problem) > MOST_USUAL_BREADTH ? &SHORT_SCHEDULE : &USUAL_SCHEDULE;
    plan_pool rough = start_pool(problem, arena, 1, ROUGH_SHARE);
    plan_pool fine = start_pool(problem, arena, 2, FINE_SHARE);
    searcher s = {&rough, problem->choices->count,
                  .figure_count = WO_FIGURE_KEEPS + problem->keeps.count};
    s.picks = WO_NEW(arena, wo_pick, s.choice_count + 1);
    s.figures = WO_NEW(arena, double, s.figure_count);
    if (!s.picks || !s.figures) {
        return wo_fail_memory(problem->inquiry->error);
    }
    for (size_t i = 0; i < s.choice_count; i++) {
        s.picks[i] = (wo_pick)problem->choices->items[i].written;
    }
    pool_add(&rough, s.picks);
    if (!search_stage(&s, rounds->rough, share / 3)) {
        return false;
    }
    shortlist(&rough, &fine);
    s.pool = &fine;
    if (!search_stage(&s, rounds->fine, share)) {
        return false;
    }
    *found =
        (wo_found_plans){fine.candidates[0], best_for(&fine, goal_at(0)),
                         .nearly_best = {safest_within(&fine, 0.9 * WO_AS_STRONG),
                                         safest_within(&fine, 0.5 * WO_AS_STRONG)},
                         .for_victory = best_single(&fine, 0), .for_safety = best_single(&fine, 1)};
    pick_trade(&fine, found->trade);
    return true;
}
