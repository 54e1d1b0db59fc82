#include "analysis/search.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SAMPLED_STEPS = 128,
    FIRST_HEAT = 4000, /* battles for each step before any is dropped */
    HEAT_GROWTH = 4,
    FINALISTS = 4,
    PROOF_OF_EQUALITY = 100000, /* battles in which two plans must win equally often */
};

static wo_estimate chance_at(const wo_search *s, size_t step) {
    return wo_odds_chance(&s->odds[step], s->army);
}

static double miss_at(const wo_search *s, size_t step) {
    return fabs(chance_at(s, step).value - s->target);
}

/* How much work is left is not known, so each survey takes a share of what remains of the bar. */
bool wo_search_survey(wo_search *s, wo_method method, const uint64_t *points, size_t count,
                      wo_odds *odds) {
    wo_inquiry *inquiry = s->grid->inquiry;
    double next = s->done + (1 - s->done) / 10;
    method.progress = wo_progress_part(&inquiry->method.progress, s->done, next);
    s->done = next;
    return (wo_grid_survey(s->grid, points, count, &method, odds) &&
            !wo_cancelled(&method.progress)) ||
           wo_fail_interrupted(inquiry->error);
}

static wo_method with_at_most(const wo_search *s, uint64_t battles) {
    wo_method method = s->method;
    method.options.battles = WO_MIN(battles, method.options.battles);
    return method;
}

/* ---- The nearest step ---- */

typedef struct {
    size_t steps[WO_MOST_STEPS];
    size_t count;
    uint64_t points[WO_MOST_STEPS];
    wo_odds odds[WO_MOST_STEPS];
} heat;

/* Leaves the heat's steps in order of how near they came. */
static bool run_heat(wo_search *s, heat *h, uint64_t battles) {
    for (size_t i = 0; i < h->count; i++) {
        h->points[i] = s->steps.stretches[h->steps[i]].first;
    }
    if (!wo_search_survey(s, with_at_most(s, battles), h->points, h->count, h->odds)) {
        return false;
    }
    for (size_t i = 0; i < h->count; i++) {
        size_t step = h->steps[i];
        size_t at = i;
        s->odds[step] = h->odds[i];
        for (; at > 0 && miss_at(s, h->steps[at - 1]) > miss_at(s, step); at--) {
            h->steps[at] = h->steps[at - 1];
        }
        h->steps[at] = step;
    }
    return true;
}

/* Keeps those that could still be the nearest: at most a third of them, or the finalists. Steps
 * that tie, as many do near 0% or 100%, are kept together until more battles part them. */
static void drop_the_rest(const wo_search *s, heat *h) {
    double best = miss_at(s, h->steps[0]);
    double bar = best + 2 * wo_margin(chance_at(s, h->steps[0]));
    size_t kept = 1;
    for (; kept < h->count; kept++) {
        double miss = miss_at(s, h->steps[kept]);
        bool has_room = kept < WO_MAX(h->count / 3, FINALISTS);
        bool in_reach = miss - 2 * wo_margin(chance_at(s, h->steps[kept])) <= bar;
        if (!(has_room && in_reach) &&
            (miss > best || s->odds[h->steps[kept]].total >= PROOF_OF_EQUALITY)) {
            break;
        }
    }
    h->count = kept;
}

/* Fights every step briefly, and the likeliest for longer and longer. */
static bool race(wo_search *s) {
    heat *h = calloc(1, sizeof *h);
    if (!h) {
        return wo_fail_memory(s->grid->inquiry->error);
    }
    for (; h->count < s->steps.count; h->count++) {
        h->steps[h->count] = h->count;
    }
    bool ok;
    for (uint64_t battles = FIRST_HEAT; (ok = run_heat(s, h, battles)); battles *= HEAT_GROWTH) {
        drop_the_rest(s, h);
        if (s->method.options.exact || h->count == 1 || battles >= s->method.options.battles) {
            break;
        }
    }
    s->nearest = h->steps[0];
    free(h);
    return ok;
}

/* Where to look more closely: between two neighbours on opposite sides of the target, if there are
 * any, since a nearer step may lie between them; or else around the nearest. */
static wo_stretch narrow(const wo_search *s) {
    size_t low = s->nearest - (s->nearest > 0);
    size_t high = WO_MIN(s->nearest + 1, s->steps.count - 1);
    double least = INFINITY;
    for (size_t i = 1; i < s->steps.count; i++) {
        bool crosses =
            (chance_at(s, i - 1).value - s->target) * (chance_at(s, i).value - s->target) < 0;
        if (crosses && fmin(miss_at(s, i - 1), miss_at(s, i)) < least) {
            least = fmin(miss_at(s, i - 1), miss_at(s, i));
            low = i - 1;
            high = i;
        }
    }
    return (wo_stretch){s->steps.stretches[low].first, s->steps.stretches[high].last};
}

static bool search_in(wo_search *s, wo_stretch window) {
    size_t most = s->method.options.exact ? WO_MOST_STEPS : MOST_SAMPLED_STEPS;
    return wo_find_steps(s->grid, window, most, &s->steps) && race(s);
}

bool wo_search_begin(wo_search *s) {
    const wo_inquiry *inquiry = s->grid->inquiry;
    wo_options *options = &s->method.options;
    s->method = inquiry->method;
    /* A list of values may give a hero his attacks at some points only. */
    options->exact |= !inquiry->planned.contest.unsolvable && !s->grid->varies[0].items;
    if (options->precision > 0) { /* enough for that precision at even odds */
        double needed = ceil(1 / (options->precision * options->precision));
        options->battles = (uint64_t)fmin(needed, (double)options->battles);
        options->precision = 0;
    }
    return search_in(s, (wo_stretch){0, s->grid->varies[0].count - 1});
}

/* ---- Every point with those odds ---- */

wo_stretch wo_search_step_at(const wo_search *s, uint64_t point) {
    for (size_t i = 0; i < s->steps.count; i++) {
        if (s->steps.stretches[i].first <= point && point <= s->steps.stretches[i].last) {
            return s->steps.stretches[i];
        }
    }
    return (wo_stretch){point, point};
}

/* Different plans can have the same odds, most often because one army cannot lose. */
static bool has_odds(wo_search *s, uint64_t point, const wo_odds *wanted, bool *same) {
    wo_odds odds;
    bool ok = wo_search_survey(s, with_at_most(s, PROOF_OF_EQUALITY), &point, 1, &odds);
    *same = ok && fabs(wo_odds_chance(&odds, s->army).value -
                       wo_odds_chance(wanted, s->army).value) <= WO_SAME_ODDS;
    return ok;
}

/* Moves `*edge` out by longer and longer strides while the odds hold, and then by shorter ones. A
 * list is in no order, so there every value is tried. */
static bool push_edge(wo_search *s, const wo_odds *wanted, uint64_t *edge, bool upwards) {
    const wo_vary *vary = &s->grid->varies[0];
    bool growing = !vary->items;
    for (uint64_t stride = 1; stride > 0;) {
        uint64_t room = upwards ? vary->count - 1 - *edge : *edge;
        uint64_t point = upwards ? *edge + stride : *edge - stride;
        bool same = false;
        if (stride <= room && !has_odds(s, point, wanted, &same)) {
            return false;
        }
        if (same) {
            wo_stretch step = wo_search_step_at(s, point);
            *edge = upwards ? step.last : step.first;
        }
        growing &= same;
        stride = growing ? 2 * stride : stride / (same && stride == 1 ? 1 : 2);
    }
    return true;
}

bool wo_search_finish(wo_search *s, wo_stretch *range) {
    while (!s->steps.complete) {
        if (!search_in(s, narrow(s))) {
            return false;
        }
    }
    *range = s->steps.stretches[s->nearest];
    wo_odds wanted;
    return wo_search_survey(s, with_at_most(s, PROOF_OF_EQUALITY), &range->first, 1, &wanted) &&
           push_edge(s, &wanted, &range->first, false) && push_edge(s, &wanted, &range->last, true);
}
