/* The search for the best stretch, with more battles for those that are still in the running. */
#include "questions/balance/balance.h"

#include <math.h>
#include <stdlib.h>

/* The search goes through *levels*, each with four times the battles of the last. A level fights
 * again the stretches that could still be the best, and looks into the gaps that could hold a
 * better one. Nothing is dropped for good, so a later level can go back to any part of the range.
 */
enum {
    LEVEL_GROWTH = 4,
    USUAL_FIRST_LEVEL = 2000, /* the fewest battles in it, */
    LEAST_FIRST_LEVEL = 100,  /* unless few were asked for */
    FEWEST_RIVALS = 3,        /* stretches that one level may fight again */
    MOST_RIVALS = 256,
    ROUNDS_AT_FIRST = 64, /* enough to close any gap */
    ROUNDS_LATER = 10,
    GAPS_AT_ONCE = 2,
    CHEAP_LEVEL = 16, /* a level with this many times fewer battles than the last... */
    CHEAP_PIECES = 4, /* ...cuts a gap into so many pieces, and not just two */
    PROOF_OF_EQUALITY = 40000,
    WORK_EXPECTED = 10, /* times `battles`; it only paces the progress */
};

/* Below this chance, two contests may well be equal in PROOF_OF_EQUALITY battles by luck. */
static const double TOO_RARE_TO_COMPARE = 0.002;

static wo_inquiry *inquiry_of(const wo_search *s) {
    return s->stretches->grid->inquiry;
}

/* ---- Fighting ---- */

/* How much work is left is not known, so each survey takes a share of what remains of the bar. */
static wo_method method_for(wo_search *s, double work) {
    double from = s->done;
    s->done += (1 - from) * work / (work + WORK_EXPECTED * (double)s->battles);
    return wo_inquiry_method(inquiry_of(s), from, s->done);
}

typedef struct {
    const wo_search *search;
    wo_stretch *const *stretches;
} batch;

static bool plan_stretch(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                         wo_error *error) {
    const batch *b = context;
    return wo_grid_plan_contest(b->search->stretches->grid, b->stretches[index]->first, arena,
                                contest, error);
}

static void take_figures(void *context, size_t index, const wo_finding *finding,
                         const wo_tally *tally) {
    const batch *b = context;
    wo_inquiry *inquiry = inquiry_of(b->search);
    wo_stretch *stretch = b->stretches[index];
    const wo_goal *goal = b->search->goal;
    stretch->figures = WO_NEW(&inquiry->planned.arena, wo_estimate, wo_goal_figure_count(goal));
    if (!stretch->figures) {
        wo_fail_memory(inquiry->error);
        return;
    }
    wo_goal_read_figures(goal, finding, stretch->figures);
    stretch->battles = tally->total;
    inquiry->report->all_battles += wo_tally_is_exact(tally) ? 0 : tally->total;
}

/* Solves each stretch if it can, and otherwise fights so many battles. */
static bool fight(wo_search *s, wo_stretch *const *stretches, size_t count, uint64_t battles) {
    wo_inquiry *inquiry = inquiry_of(s);
    wo_method method = method_for(s, (double)count * (double)battles);
    method.options.battles = battles;
    method.options.precision = 0;
    method.solves_if_able = true;
    batch b = {s, stretches};
    wo_survey survey = {.count = count,
                        .context = &b,
                        .plan = plan_stretch,
                        .at_once = wo_inquiry_at_once(inquiry),
                        .take = take_figures};
    return count == 0 || wo_run_survey(&survey, &method, inquiry->error);
}

bool wo_search_confirm(wo_search *s, const wo_contest *const *contests, size_t count,
                       wo_finding *findings) {
    wo_inquiry *inquiry = inquiry_of(s);
    wo_method method = method_for(s, 10 * WORK_EXPECTED * (double)s->battles);
    method.first = s->battles + s->confirmed;
    wo_survey survey = {.count = count,
                        .contests = contests,
                        .findings = findings,
                        .watched = &s->goal->target.measure,
                        .watched_count = 1};
    if (!wo_run_survey(&survey, &method, inquiry->error)) {
        return false;
    }
    inquiry->report->battles = 0;
    for (size_t i = 0; i < count; i++) {
        wo_inquiry_count(inquiry, findings[i].odds.total);
    }
    s->confirmed += inquiry->report->battles;
    return true;
}

/* ---- Which stretches and gaps are promising ---- */

typedef wo_score score_fn(const wo_goal *goal, const wo_estimate *figures);

/* The first of those with the best score. */
static const wo_stretch *best_by(const wo_search *s, score_fn *score) {
    const wo_stretch *best = NULL;
    for (size_t i = 0; i < s->stretches->count; i++) {
        const wo_stretch *stretch = &s->stretches->items[i];
        if (stretch->figures && (!best || wo_is_better(score(s->goal, stretch->figures),
                                                       score(s->goal, best->figures)))) {
            best = stretch;
        }
    }
    return best;
}

/* One pass over the stretches, to choose what to fight next. */
typedef struct {
    const wo_search *search;
    uint64_t battles;         /* of the level */
    wo_score bar;             /* the best score that some stretch is sure to have */
    const wo_stretch *leader; /* the likeliest to be the best */
} choice;

static bool is_in_the_running(const choice *c, const wo_stretch *stretch) {
    return stretch->figures &&
           !wo_is_better(c->bar, wo_best_score(c->search->goal, stretch->figures));
}

static bool is_behind_the_level(const choice *c, const wo_stretch *stretch) {
    return stretch->battles < c->battles && is_in_the_running(c, stretch);
}

/* A condition may rule out the value nearest the aim, so stretches are ranked by how near they are
 * to the leader, and not to the aim. */
static double rank_of(const choice *c, const wo_stretch *stretch) {
    const wo_goal *goal = c->search->goal;
    return fabs(wo_likely_score(goal, stretch->figures).miss -
                wo_likely_score(goal, c->leader->figures).miss);
}

static bool is_cheap(const choice *c) {
    return c->battles * CHEAP_LEVEL <= c->search->battles || c->leader->battles == WO_CERTAINTY;
}

/* Whether the level's battles could tell one figure of two stretches apart. */
static bool differ(const choice *c, const wo_stretch *ends, size_t figure) {
    double margin = WO_ROUNDING;
    for (const wo_stretch *end = ends; end < ends + 2; end++) {
        double narrowing = sqrt((double)end->battles / (double)c->battles);
        margin = fmax(margin, wo_margin(end->figures[figure]) * narrowing);
    }
    return fabs(ends[0].figures[figure].value - ends[1].figures[figure].value) > margin;
}

static bool crosses_the_goal(const choice *c, const wo_stretch *ends) {
    const wo_goal *goal = c->search->goal;
    for (size_t i = 0; i < wo_goal_figure_count(goal); i++) {
        if (wo_goal_is_crossed(goal, i, ends[0].figures[i].value, ends[1].figures[i].value) &&
            differ(c, ends, i)) {
            return wo_is_better(wo_best_score_between(goal, ends[0].figures, ends[1].figures),
                                c->bar);
        }
    }
    return false;
}

/* A gap is worth opening if the aim or the end of a condition lies in it. While battles are cheap,
 * so is one beside the leader, where the odds may turn. */
static bool is_worth_opening(const choice *c, size_t index) {
    const wo_stretch *ends = &c->search->stretches->items[index];
    if (!wo_has_gap(c->search->stretches, index) || !ends[0].figures || !ends[1].figures) {
        return false;
    }
    bool is_beside_leader = c->leader == ends || c->leader == ends + 1;
    return crosses_the_goal(c, ends) || (is_beside_leader && is_cheap(c) && differ(c, ends, 0));
}

/* Lists the gaps to look into, and the stretches to fight again. False if there is nothing left to
 * decide at any level. */
static bool choose(const choice *c, wo_shortlist *gaps, wo_shortlist *rivals) {
    const wo_stretches *list = c->search->stretches;
    size_t open_questions = 0;
    for (size_t i = 0; i < list->count; i++) {
        const wo_stretch *stretch = &list->items[i];
        open_questions += is_in_the_running(c, stretch);
        if (is_behind_the_level(c, stretch)) {
            wo_shortlist_offer(rivals, (wo_ranked){i, .first = rank_of(c, stretch)});
        }
        if (i + 1 < list->count && is_worth_opening(c, i)) {
            open_questions++;
            double rank = fmin(rank_of(c, stretch), rank_of(c, stretch + 1));
            wo_shortlist_offer(gaps, (wo_ranked){i, .first = rank});
        }
    }
    return open_questions > 1;
}

/* ---- Levels ---- */

/* Gives the points that cut a gap. Until its ends are known as well as the level can know them, it
 * gives none, and puts those ends among the stretches to fight again. */
static size_t cut_gap(const choice *c, size_t index, uint64_t *points, bool *again) {
    const wo_stretch *ends = &c->search->stretches->items[index];
    again[0] = is_behind_the_level(c, &ends[0]);
    again[1] = is_behind_the_level(c, &ends[1]);
    if (again[0] || again[1]) {
        return 0;
    }
    size_t pieces = (size_t)WO_MIN(ends[1].first - ends[0].last, is_cheap(c) ? CHEAP_PIECES : 2);
    for (size_t piece = 1; piece < pieces; piece++) {
        points[piece - 1] = wo_spread_point(ends[0].last, ends[1].first, piece, pieces + 1);
    }
    return pieces - 1;
}

/* Leaves without figures whatever is to be fought next. */
static bool prepare_round(wo_search *s, const choice *c, const wo_shortlist *gaps,
                          const wo_shortlist *rivals) {
    wo_stretch *items = s->stretches->items;
    uint64_t points[GAPS_AT_ONCE * CHEAP_PIECES];
    bool again[GAPS_AT_ONCE][2];
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i++) {
        count += cut_gap(c, gaps->items[i].index, points + count, again[i]);
    }
    for (size_t i = 0; i < 2 * gaps->count; i++) {
        if (again[i / 2][i % 2]) {
            items[gaps->items[i / 2].index + i % 2].figures = NULL;
        }
    }
    for (size_t i = 0; i < rivals->count; i++) {
        items[rivals->items[i].index].figures = NULL;
    }
    wo_method method = method_for(s, 0);
    return count == 0 || wo_stretches_add(s->stretches, points, count, &method.progress);
}

/* Fights every stretch that has no figures. */
static bool fight_new(wo_search *s, uint64_t battles) {
    wo_stretches *list = s->stretches;
    wo_stretch **chosen = (wo_stretch **)calloc(list->count, sizeof *chosen);
    if (!chosen) {
        return wo_fail_memory(inquiry_of(s)->error);
    }
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!list->items[i].refused && !list->items[i].figures) {
            chosen[count++] = &list->items[i];
        }
    }
    bool ok = fight(s, chosen, count, battles);
    free((void *)chosen);
    return ok;
}

/* A level may fight again about twice the battles that one point gets at the last level, and spends
 * half of what it has left in each round. Gaps do not count against that, and the leader is
 * fought in any case. */
static bool search_level(wo_search *s, uint64_t battles) {
    size_t allowance = (size_t)WO_MIN(WO_MAX(2 * s->battles / battles, FEWEST_RIVALS), MOST_RIVALS);
    int rounds = battles == s->first_level ? ROUNDS_AT_FIRST : ROUNDS_LATER;
    for (; rounds > 0; rounds--) {
        choice c = {s, battles, wo_worst_score(s->goal, best_by(s, wo_worst_score)->figures),
                    best_by(s, wo_likely_score)};
        wo_ranked best_gaps[GAPS_AT_ONCE];
        wo_ranked best_rivals[MOST_RIVALS];
        wo_shortlist gaps = {best_gaps, .most = GAPS_AT_ONCE};
        wo_shortlist rivals = {
            best_rivals, .most = WO_MAX((allowance + 1) / 2, is_behind_the_level(&c, c.leader))};
        if (!choose(&c, &gaps, &rivals) || gaps.count + rivals.count == 0) {
            break;
        }
        allowance -= WO_MIN(rivals.count, allowance);
        if (!prepare_round(s, &c, &gaps, &rivals) || !fight_new(s, battles)) {
            return false;
        }
    }
    return true;
}

static bool search_levels(wo_search *s) {
    uint64_t least = WO_MIN(WO_MAX(s->battles / CHEAP_LEVEL / LEVEL_GROWTH, LEAST_FIRST_LEVEL),
                            USUAL_FIRST_LEVEL);
    uint64_t divisor = 1;
    while (s->battles / divisor / LEVEL_GROWTH >= least) {
        divisor *= LEVEL_GROWTH;
    }
    s->first_level = s->battles / divisor;
    bool ok = fight_new(s, s->first_level);
    for (; ok && divisor > 0; divisor /= LEVEL_GROWTH) {
        ok = search_level(s, s->battles / divisor);
    }
    return ok;
}

/* ---- Every point with the same odds ---- */

/* A point that cannot be fought gets no figures. */
static bool try_point(wo_search *s, uint64_t point, wo_stretch *tried) {
    const wo_grid *grid = s->stretches->grid;
    wo_error error;
    wo_error_clear(&error);
    *tried = (wo_stretch){.first = point, .last = point};
    if (!wo_grid_fingerprint(grid, point, &tried->print, &error)) {
        return error.status == WO_BAD_INPUT || wo_fail_memory(grid->inquiry->error);
    }
    return fight(s, &tried, 1, WO_MIN(s->battles, PROOF_OF_EQUALITY));
}

static bool is_as_good(const wo_goal *goal, const wo_stretch *tried, const wo_stretch *best) {
    return tried->figures &&
           fabs(tried->figures[0].value - best->figures[0].value) <= WO_ROUNDING &&
           !wo_is_better(wo_worst_score(goal, best->figures), wo_worst_score(goal, tried->figures));
}

/* Moves `*edge` out by longer and longer strides while the odds hold, and then by shorter ones. A
 * list is in no order, so there every value is tried. */
static bool push_edge(wo_search *s, const wo_stretch *best, uint64_t *edge, bool upwards) {
    const wo_vary *vary = &s->stretches->grid->varies[0];
    bool growing = !vary->items;
    for (uint64_t stride = 1; stride > 0;) {
        uint64_t room = upwards ? vary->count - 1 - *edge : *edge;
        wo_stretch tried = {0};
        if (stride <= room && !try_point(s, upwards ? *edge + stride : *edge - stride, &tried)) {
            return false;
        }
        bool same = is_as_good(s->goal, &tried, best);
        if (same) {
            wo_stretch known = wo_stretch_at(s->stretches, tried.first);
            *edge = upwards ? known.last : known.first;
        }
        growing &= same;
        stride = growing ? 2 * stride : stride / (same && stride == 1 ? 1 : 2);
    }
    return true;
}

/* Different contests can have the same odds, most often because one army cannot lose. */
static bool widen(wo_search *s, wo_stretch *best) {
    double value = best->figures[0].value;
    double rarity = fmin(fabs(value), fabs(1 - value));
    if (best->battles != WO_CERTAINTY && rarity > 0 && rarity < TOO_RARE_TO_COMPARE) {
        return true;
    }
    wo_stretch sample;
    return try_point(s, best->first, &sample) && push_edge(s, &sample, &best->first, false) &&
           push_edge(s, &sample, &best->last, true);
}

/* Neighbours face the same dice, so half of the battles that the answer gets are enough to tell
 * them apart. With `precision`, that is half of what it takes at even odds. */
bool wo_search_best(wo_search *s, wo_stretch *best) {
    wo_inquiry_limit_effort(inquiry_of(s), WO_SEVERAL_CONTESTS);
    const wo_options *options = &inquiry_of(s)->method.options;
    double needed =
        options->precision > 0 ? ceil(1 / (options->precision * options->precision)) : INFINITY;
    s->battles = ((uint64_t)fmin(needed, (double)options->battles) + 1) / 2;
    if (!search_levels(s)) {
        return false;
    }
    *best = *best_by(s, wo_worst_score);
    return widen(s, best);
}
