#include "engine/paired.h"

#include <math.h>
#include <stdlib.h>

enum { SIDES = WO_MOST_COMPARED + 1, BATTLES_AT_ONCE = 4096 };

/* Each side's tally is its contest's odds counters, and then one for each pair of the base's result
 * and its own. The base is side 0. */
enum { PAIRS = WO_RESULTS * WO_RESULTS };

typedef struct {
    wo_tally tallies[SIDES];
    void *scratch;
    wo_outcome outcomes[2][BATTLES_AT_ONCE]; /* the base's, and a variant's */
} worker;

typedef struct {
    const wo_contest *sides[SIDES];
    size_t side_count;
    const wo_method *method;
    worker *workers;
    int threads;
} comparison;

static bool hire(comparison *c) {
    size_t scratch_size = 0;
    for (size_t side = 0; side < c->side_count; side++) {
        scratch_size = WO_MAX(scratch_size, c->sides[side]->scratch_size);
    }
    c->workers = calloc((size_t)c->threads, sizeof *c->workers);
    bool ok = c->workers != NULL;
    for (int i = 0; ok && i < c->threads; i++) {
        ok = (c->workers[i].scratch = wo_scratch_new(scratch_size)) != NULL;
        for (size_t side = 0; ok && side < c->side_count; side++) {
            ok = wo_tally_init(&c->workers[i].tallies[side], c->sides[side]->odds_size + PAIRS);
        }
    }
    return ok;
}

static void dismiss(comparison *c) {
    for (int i = 0; c->workers && i < c->threads; i++) {
        for (size_t side = 0; side < c->side_count; side++) {
            wo_tally_free(&c->workers[i].tallies[side]);
        }
        wo_scratch_free(c->workers[i].scratch);
    }
    free(c->workers);
}

static void fight_range(void *context, int index, uint64_t first, uint64_t count) {
    const comparison *c = context;
    worker *w = &c->workers[index];
    for (size_t side = 0; side < c->side_count; side++) {
        const wo_contest *contest = c->sides[side];
        wo_batch batch = wo_batch_for(c->method, first, count, &w->tallies[side], w->scratch);
        batch.odds_only = true;
        batch.outcomes = w->outcomes[side > 0];
        contest->ops->fight(contest->plan, &batch);
        w->tallies[side].total += count;
        for (size_t i = 0; side > 0 && i < count; i++) {
            batch.counts[contest->odds_size + w->outcomes[0][i].result * (size_t)WO_RESULTS +
                         w->outcomes[1][i].result]++;
        }
    }
}

static wo_estimate win_change(const uint64_t *pairs, int army, uint64_t total) {
    uint64_t gained = 0;
    uint64_t lost = 0;
    for (int other = 0; other < WO_RESULTS; other++) {
        gained += other == army ? 0 : pairs[other * WO_RESULTS + army];
        lost += other == army ? 0 : pairs[army * WO_RESULTS + other];
    }
    return wo_estimate_change(gained, lost, total);
}

/* Merges the workers' tallies into the first's. Returns the widest margin. */
static double take_stock(comparison *c, wo_difference *differences) {
    wo_tally *tallies = c->workers[0].tallies;
    for (int i = 1; i < c->threads; i++) {
        for (size_t side = 0; side < c->side_count; side++) {
            wo_tally_merge(&tallies[side], &c->workers[i].tallies[side]);
        }
    }
    wo_odds base = wo_odds_of(c->sides[0], &tallies[0]);
    double widest = 0;
    for (size_t side = 1; side < c->side_count; side++) {
        wo_odds odds = wo_odds_of(c->sides[side], &tallies[side]);
        wo_difference *difference = &differences[side - 1];
        for (int army = 0; army < WO_ARMIES; army++) {
            difference->win_change[army] =
                win_change(tallies[side].counts + c->sides[side]->odds_size, army, odds.total);
            difference->loss_change[army] =
                odds.mean_loss_percent[army] - base.mean_loss_percent[army];
            widest = fmax(widest, wo_margin(difference->win_change[army]));
        }
    }
    return widest;
}

static bool sample(comparison *c, wo_difference *differences, uint64_t *battles, wo_error *error) {
    wo_work work = {.grain = c->sides[0]->grain,
                    .most = BATTLES_AT_ONCE,
                    .threads = c->threads,
                    .perform = fight_range,
                    .context = c};
    for (double margin = 1; wo_fight_to_checkpoint(c->method, &work, battles, margin);) {
        margin = take_stock(c, differences);
    }
    return !wo_cancelled(&c->method->progress) || wo_fail_interrupted(error);
}

static bool solve(const comparison *c, wo_difference *differences, wo_error *error) {
    wo_odds odds[SIDES];
    for (size_t side = 0; side < c->side_count; side++) {
        if (!wo_find_odds(c->sides[side], c->method, &odds[side], error)) {
            return false;
        }
        for (int army = 0; army < WO_ARMIES && side > 0; army++) {
            double change =
                wo_odds_chance(&odds[side], army).value - wo_odds_chance(&odds[0], army).value;
            differences[side - 1].win_change[army] = (wo_estimate){change, change, change};
            differences[side - 1].loss_change[army] =
                odds[side].mean_loss_percent[army] - odds[0].mean_loss_percent[army];
        }
    }
    return true;
}

bool wo_compare_contests(const wo_contest *base, const wo_contest *const *variants, size_t count,
                         const wo_method *method, wo_difference *differences, uint64_t *battles,
                         wo_error *error) {
    comparison c = {.sides = {base},
                    .side_count = count + 1,
                    .method = method,
                    .threads = wo_thread_count(&method->options)};
    for (size_t i = 0; i < count; i++) {
        c.sides[i + 1] = variants[i];
    }
    *battles = 0;
    if (method->options.exact) {
        return solve(&c, differences, error);
    }
    bool ok = hire(&c) ? sample(&c, differences, battles, error) : wo_fail_memory(error);
    dismiss(&c);
    return ok;
}
