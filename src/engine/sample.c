#include "engine/sample.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_IN_A_BATCH = 1 << 24 };

typedef struct {
    wo_tally tally;
    void *scratch;
} worker;

typedef struct {
    const wo_contest *contest;
    const wo_method *method;
    worker *workers;
    int threads;
} crew;

/* Lanes past the last battle are computed and then masked, so the memory is zeroed, lest checkers
 * take that for a fault. calloc does it without touching pages that are never used. The byte before
 * the aligned start holds its distance from the real one. */
void *wo_scratch_new(size_t size) {
    unsigned char *memory = calloc(size + 2 * WO_CACHE_LINE, 1);
    if (!memory) {
        return NULL;
    }
    size_t gap = WO_CACHE_LINE - (uintptr_t)memory % WO_CACHE_LINE;
    memory[gap - 1] = (unsigned char)gap;
    return memory + gap;
}

void wo_scratch_free(void *scratch) {
    unsigned char *start = scratch;
    free(start ? start - start[-1] : NULL);
}

bool wo_fail_interrupted(wo_error *error) {
    return wo_fail(error, WO_INTERRUPTED, "interrupted before there was anything to report");
}

wo_odds wo_odds_of(const wo_contest *contest, const wo_tally *tally) {
    wo_odds odds = {.total = tally->total};
    contest->ops->read_odds(contest->plan, tally, &odds);
    return odds;
}

static uint64_t next_checkpoint(const wo_options *options, uint64_t fought) {
    if (options->precision == 0) {
        return options->battles;
    }
    uint64_t next = fought ? fought + fought / 10 + 1 : wo_fewest_battles(options->precision);
    return WO_MIN(next, options->battles);
}

/* The part of the progress up to the next checkpoint, judging by the margin so far. */
static wo_progress checkpoint_progress(const wo_method *method, uint64_t fought, double margin) {
    const wo_options *options = &method->options;
    double next = (double)next_checkpoint(options, fought);
    double needed = (double)options->battles;
    if (options->precision > 0 && fought > 0) {
        double shortfall = margin / options->precision;
        needed = fmax(fmin((double)fought * shortfall * shortfall, needed), next);
    }
    return wo_progress_part(&method->progress, (double)fought / needed, next / needed);
}

bool wo_fight_to_checkpoint(const wo_method *method, wo_work *work, uint64_t *fought,
                            double margin) {
    const wo_options *options = &method->options;
    if (*fought >= options->battles || (options->precision > 0 && margin <= options->precision)) {
        return false;
    }
    wo_progress progress = checkpoint_progress(method, *fought, margin);
    work->first = method->first + *fought;
    work->count = next_checkpoint(options, *fought) - *fought;
    uint64_t done = wo_share_out(work, &progress);
    *fought += done;
    return done > 0;
}

wo_batch wo_batch_for(const wo_method *method, uint64_t first, uint64_t count, wo_tally *tally,
                      void *scratch) {
    return (wo_batch){.kernel = method->options.kernel,
                      .seed = method->options.seed,
                      .first = first,
                      .count = (size_t)count,
                      .counts = tally->counts,
                      .odds_only = method->odds_only,
                      .scratch = scratch};
}

static bool crew_init(crew *c) {
    const wo_contest *contest = c->contest;
    size_t size = c->method->odds_only ? contest->odds_size : contest->tally_size;
    c->workers = calloc((size_t)c->threads, sizeof *c->workers);
    bool ok = c->workers != NULL;
    for (int i = 0; ok && i < c->threads; i++) {
        c->workers[i].scratch = wo_scratch_new(contest->scratch_size);
        ok = c->workers[i].scratch && wo_tally_init(&c->workers[i].tally, size);
    }
    return ok;
}

static void crew_free(crew *c) {
    for (int i = 0; c->workers && i < c->threads; i++) {
        wo_tally_free(&c->workers[i].tally);
        wo_scratch_free(c->workers[i].scratch);
    }
    free(c->workers);
}

static void fight_range(void *context, int index, uint64_t first, uint64_t count) {
    const crew *c = context;
    worker *w = &c->workers[index];
    wo_batch batch = wo_batch_for(c->method, first, count, &w->tally, w->scratch);
    c->contest->ops->fight(c->contest->plan, &batch);
    w->tally.total += count;
}

double wo_widest_margin(const wo_odds *odds) {
    double widest = 0;
    for (int result = 0; result < WO_RESULTS; result++) {
        widest = fmax(widest, wo_margin(wo_odds_chance(odds, result)));
    }
    return widest;
}

/* Leaves the whole tally with the first worker. */
static void fight_to_the_end(crew *c) {
    wo_tally *all = &c->workers[0].tally;
    wo_work work = {.grain = c->contest->grain,
                    .most = MOST_IN_A_BATCH,
                    .threads = c->threads,
                    .perform = fight_range,
                    .context = c};
    uint64_t fought = 0;
    for (double margin = 1; wo_fight_to_checkpoint(c->method, &work, &fought, margin);) {
        for (int i = 1; i < c->threads; i++) {
            wo_tally_merge(all, &c->workers[i].tally);
        }
        if (c->method->options.precision > 0) {
            wo_odds odds = wo_odds_of(c->contest, all);
            margin = wo_widest_margin(&odds);
        }
    }
}

static bool sample(const wo_contest *contest, const wo_method *method, wo_tally *tally,
                   wo_error *error) {
    crew c = {.contest = contest, .method = method, .threads = wo_thread_count(&method->options)};
    if (crew_init(&c)) {
        fight_to_the_end(&c);
        *tally = c.workers[0].tally;
        c.workers[0].tally = (wo_tally){0};
    } else {
        wo_fail_memory(error);
    }
    crew_free(&c);
    return tally->total > 0 || wo_fail_interrupted(error);
}

bool wo_check_method(const wo_contest *contest, const wo_method *method, wo_error *error) {
    return !method->options.exact || !contest->unsolvable ||
           wo_refuse(error, WO_NOWHERE,
                     "this %s cannot be solved exactly, because %s; use --precision 0.05%% "
                     "instead of --exact for odds that are as near as you like",
                     contest->noun, contest->unsolvable);
}

static bool solve(const wo_contest *contest, const wo_method *method, wo_tally *tally,
                  wo_error *error) {
    if (!wo_check_method(contest, method, error)) {
        return false;
    }
    if (!wo_tally_init(tally, contest->tally_size) ||
        !contest->ops->solve(contest->plan, tally->counts)) {
        return wo_fail_memory(error);
    }
    tally->total = WO_CERTAINTY;
    wo_progress_report(&method->progress, 1);
    return true;
}

bool wo_tally_contest(const wo_contest *contest, const wo_method *method, wo_tally *tally,
                      wo_error *error) {
    *tally = (wo_tally){0};
    return (method->options.exact ? solve : sample)(contest, method, tally, error);
}

bool wo_find_odds(const wo_contest *contest, const wo_method *method, wo_odds *odds,
                  wo_error *error) {
    wo_method for_odds = *method;
    for_odds.odds_only = true;
    wo_tally tally;
    bool ok = wo_tally_contest(contest, &for_odds, &tally, error) &&
              (!wo_cancelled(&method->progress) || wo_fail_interrupted(error));
    if (ok) {
        *odds = wo_odds_of(contest, &tally);
    }
    wo_tally_free(&tally);
    return ok;
}
