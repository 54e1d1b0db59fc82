#include "questions/plan_search.h"

#include <math.h>
#include <string.h>

enum {
    ROUGH_SHARE = 50, /* of those, for each plan of the first stage */
    FINE_SHARE = 4,
    FEWEST_BATTLES = 1024,
    USUAL_BREADTH = 36, /* changes to try in a round; with more, each plan gets fewer battles */
    NEAR_NUMBERS = 6,   /* about how many of them a number has */
    MOST_REPEATS = 6,
    CROWDED_BREADTH = 300, /* with more, the search is a shorter one */
    MOST_PAIRED = 600,     /* neighbours; with more, guesses move one choice at a time */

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
} course;

static const course USUAL_COURSE = {
    .rough = {{10, 10, .goals = GOALS},
              {6, 2, .goals = GOALS},
              {12, 2, .goals = GOALS},
              {24, 2, .goals = GOALS},
              {16, 3, .goals = 1, .repeats = true}},
    .fine = {{16, 1, .goals = 1, .repeats = true}, {64, 1, .goals = 1}},
};

/* Thirty duellists can challenge and defend in two thousand ways, so after the first round those
 * are tried only for the first goal. */
static const course CROWDED_COURSE = {
    .rough = {{5, 5, .goals = GOALS},
              {6, 2, .goals = GOALS, .numbers_only = true},
              {12, 2, .goals = GOALS, .numbers_only = true},
              {16, 1, .goals = 1, .repeats = true}},
    .fine = {{16, 1, .goals = 1, .repeats = true, .numbers_only = true}},
};

/* A plan with one choice made otherwise. */
typedef struct {
    size_t choice;
    const wo_trial *trial;
} neighbour;

typedef struct {
    wo_plan_goal goal;
    const wo_trial *centre;
    neighbour *neighbours;
    size_t count;
} neighbourhood;

typedef struct {
    wo_plan_pool *pool;
    size_t choice_count, figure_count;
    wo_pick *picks; /* room for one plan */
    double *figures;
    double done, step; /* of the progress, and what each survey adds */
} searcher;

static bool fight(searcher *s) {
    s->done += s->step;
    return wo_pool_fight(s->pool, s->done - s->step, s->done);
}

static const wo_trial *best_for(const wo_plan_pool *pool, wo_plan_goal goal) {
    const wo_trial *best = pool->trials[0];
    wo_pool_best(pool, goal, &best, 1);
    return best;
}

/* The first has the conditions, and the rest go from safest to boldest. */
static wo_plan_goal goal_at(size_t number) {
    static const double PRICES_OF_RISK[GOALS] = {0, 30, 1.5, 0.4, 0.1, 0};
    return (wo_plan_goal){number == 0, INFINITY, PRICES_OF_RISK[number]};
}

/* Where two prices of risk lead to one plan, the second gives way to the best plan that has at most
 * half the further risk of the next. */
static void pick_trade(const wo_plan_pool *pool, const wo_trial *trade[WO_MOST_TRADED]) {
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
            trade[i] = best_for(pool, (wo_plan_goal){.most_risk = risk});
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

static void add_neighbours(searcher *s, neighbourhood *n, reach r) {
    wo_plan_pool *pool = s->pool;
    for (size_t i = 0; i < s->choice_count; i++) {
        const wo_choice *choice = &pool->problem->choices->items[i];
        memcpy(s->picks, n->centre->picks, s->choice_count * sizeof *s->picks);
        for (size_t pick = 0; pick < choice->count; pick++) {
            if (pick == n->centre->picks[i] ||
                !is_within_reach(choice, n->centre->picks[i], pick, r)) {
                continue;
            }
            s->picks[i] = (wo_pick)pick;
            const wo_trial *trial = wo_pool_add(pool, s->picks);
            neighbour *all = wo_arena_grow(pool->arena, n->neighbours, n->count, sizeof *all);
            if (trial && all) {
                all[n->count++] = (neighbour){i, trial};
                n->neighbours = all;
            }
        }
    }
}

/* ---- Several changes at once ----
 *
 * These are guessed by adding up what each does alone, and only the best guesses are fought. A
 * guess has, for each choice, the neighbour that it follows or else the centre. */

typedef struct {
    neighbour first, second;
    wo_plan_rank rank;
} move;

static void shift(const searcher *s, wo_trial *sum, const wo_trial *from, const wo_trial *to) {
    sum->changes += to->changes - from->changes;
    for (size_t i = 0; i < s->figure_count; i++) {
        sum->figures[i] += to->figures[i] - from->figures[i];
    }
}

static wo_plan_rank rank_move(const searcher *s, const neighbourhood *n, const wo_trial *sum,
                              const wo_trial *const *guess, move m) {
    wo_trial moved = {
        .changes = sum->changes, .figures = s->figures, .margins = n->centre->margins};
    memcpy(moved.figures, sum->figures, s->figure_count * sizeof *s->figures);
    shift(s, &moved, guess[m.first.choice], m.first.trial);
    if (m.second.choice != m.first.choice) {
        shift(s, &moved, guess[m.second.choice], m.second.trial);
    }
    return wo_rank_trial(s->pool, n->goal, &moved);
}

/* The best moves of one choice or two, best first. Those that are no gain have no trial. */
static void find_moves(const searcher *s, const neighbourhood *n, const wo_trial *sum,
                       const wo_trial *const *guess, move best[PAIRS_TRIED]) {
    for (size_t i = 0; i < PAIRS_TRIED; i++) {
        best[i] = (move){.rank = wo_rank_trial(s->pool, n->goal, sum)};
    }
    for (size_t i = 0; i < n->count; i++) {
        size_t end = n->count <= MOST_PAIRED ? n->count : i + 1;
        for (size_t j = i; j < end && n->neighbours[i].trial->is_valid; j++) {
            move m = {n->neighbours[i], n->neighbours[j], {0, 0}};
            if (!m.second.trial->is_valid || (j > i && m.first.choice == m.second.choice)) {
                continue;
            }
            m.rank = rank_move(s, n, sum, guess, m);
            for (size_t place = 0; place < PAIRS_TRIED; place++) {
                if (wo_ranks_higher(m.rank, best[place].rank)) {
                    memmove(best + place + 1, best + place, (PAIRS_TRIED - 1 - place) * sizeof m);
                    best[place] = m;
                    break;
                }
            }
        }
    }
}

static void add_guess(searcher *s, const wo_trial *const *guess, move m) {
    for (size_t i = 0; i < s->choice_count; i++) {
        s->picks[i] = guess[i]->picks[i];
    }
    s->picks[m.first.choice] = m.first.trial->picks[m.first.choice];
    s->picks[m.second.choice] = m.second.trial->picks[m.second.choice];
    wo_pool_add(s->pool, s->picks);
}

/* Climbs from the centre by the best move each time, and adds each plan on the way. The first step
 * has runners-up as well, in case the best guess is wrong. */
static void add_guesses(searcher *s, const neighbourhood *n) {
    const wo_trial **guess = WO_NEW(s->pool->arena, const wo_trial *, s->choice_count);
    wo_trial sum = *n->centre;
    sum.figures = WO_NEW(s->pool->arena, double, s->figure_count);
    if (!guess || !sum.figures) {
        return;
    }
    memcpy(sum.figures, n->centre->figures, s->figure_count * sizeof *sum.figures);
    for (size_t i = 0; i < s->choice_count; i++) {
        guess[i] = n->centre;
    }
    for (size_t step = 0; step < WO_MAX(LONGEST_CLIMB, s->choice_count); step++) {
        move best[PAIRS_TRIED];
        find_moves(s, n, &sum, guess, best);
        for (size_t i = 0; i < (step ? 1 : PAIRS_TRIED) && best[i].first.trial; i++) {
            add_guess(s, guess, best[i]);
        }
        if (!best->first.trial) {
            return;
        }
        for (const neighbour *to = &best->first; to;
             to = to == &best->first ? &best->second : NULL) {
            shift(s, &sum, guess[to->choice], to->trial);
            guess[to->choice] = to->trial;
        }
    }
}

/* ---- The stages ---- */

static bool search_round(searcher *s, reach r) {
    neighbourhood around[GOALS];
    const size_t goals = r.goals;
    for (size_t i = 0; i < goals; i++) {
        around[i] = (neighbourhood){goal_at(i), best_for(s->pool, goal_at(i)), NULL, 0};
        add_neighbours(s, &around[i], r);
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
    const wo_trial *before = NULL;
    for (int i = 0; i < MOST_REPEATS && before != best_for(s->pool, goal_at(0)); i++) {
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
static const wo_trial *best_single(const wo_plan_pool *pool, double weight_of_risk) {
    const wo_trial *best = pool->trials[0];
    for (size_t i = 1; i < pool->fought; i++) {
        const wo_trial *trial = pool->trials[i];
        double gain = trial->figures[WO_FIGURE_WINS] - best->figures[WO_FIGURE_WINS];
        double risk = trial->figures[WO_FIGURE_RISK] - best->figures[WO_FIGURE_RISK];
        bool is_safer = trial->figures[WO_FIGURE_RISK] < pool->trials[0]->figures[WO_FIGURE_RISK];
        if (trial->is_valid && trial->changes == 1 && gain > weight_of_risk * risk + WO_ROUNDING &&
            (is_safer || weight_of_risk == 0)) {
            best = trial;
        }
    }
    return best;
}

static void shortlist(const wo_plan_pool *rough, wo_plan_pool *fine) {
    wo_pool_add(fine, rough->trials[0]->picks);
    wo_pool_add(fine, best_single(rough, 0)->picks);
    wo_pool_add(fine, best_single(rough, 1)->picks);
    const wo_trial *trade[WO_MOST_TRADED];
    pick_trade(rough, trade);
    for (size_t i = 0; i < WO_MOST_TRADED; i++) {
        wo_pool_add(fine, trade[i]->picks);
    }
    for (size_t goal = 0; goal < GOALS; goal++) {
        const wo_trial *best[SHORTLIST];
        size_t count = wo_pool_best(rough, goal_at(goal), best, goal ? 2 : SHORTLIST);
        for (size_t i = 0; i < count; i++) {
            wo_pool_add(fine, best[i]->picks);
        }
    }
}

static uint64_t breadth_of(const wo_plan_problem *problem) {
    uint64_t breadth = 0;
    for (size_t i = 0; i < problem->choices->count; i++) {
        const wo_choice *choice = &problem->choices->items[i];
        breadth += choice->kind == WO_CHOICE_OF_NUMBER ? NEAR_NUMBERS : choice->count - 1;
    }
    return breadth;
}

static wo_plan_pool start_pool(const wo_plan_problem *problem, wo_arena *arena, int stage,
                               uint64_t share) {
    uint64_t battles =
        problem->battles / share * USUAL_BREADTH / WO_MAX(breadth_of(problem), USUAL_BREADTH);
    return (wo_plan_pool){problem, arena, WO_MAX(battles, FEWEST_BATTLES), stage,
                          .is_cautious = stage > 1};
}

bool wo_search_plans(const wo_plan_problem *problem, double share, wo_arena *arena,
                     wo_found_plans *found) {
    const course *rounds = breadth_of(problem) > CROWDED_BREADTH ? &CROWDED_COURSE : &USUAL_COURSE;
    wo_plan_pool rough = start_pool(problem, arena, 1, ROUGH_SHARE);
    wo_plan_pool fine = start_pool(problem, arena, 2, FINE_SHARE);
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
    wo_pool_add(&rough, s.picks);
    if (!search_stage(&s, rounds->rough, share / 3)) {
        return false;
    }
    shortlist(&rough, &fine);
    s.pool = &fine;
    if (!search_stage(&s, rounds->fine, share)) {
        return false;
    }
    *found =
        (wo_found_plans){fine.trials[0], best_for(&fine, goal_at(0)),
                         .for_victory = best_single(&fine, 0), .for_safety = best_single(&fine, 1)};
    pick_trade(&fine, found->trade);
    return true;
}
