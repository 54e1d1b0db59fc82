#include "engine/heat.h"

#include <stdlib.h>

#include "engine/sample.h"

enum {
    MOST_IN_A_BATCH = 1 << 24,
    MOST_KEPT = 1 << 15, /* of the base's battles, which every entrant then fights */
};

/* A worker counts into a tally of its own, and adds that to an entrant's when it moves on. */
struct wo_heat_worker {
    wo_tally tally;
    wo_entrant *counting;
    void *scratch;
    wo_outcome *outcomes; /* if there is a base */
};

/* The same battles for some entrants. Job j is battle j % count of entrant j / count. */
typedef struct {
    wo_heat *heat;
    bool is_the_bases;
    wo_entrant *entrants[WO_MOST_IN_A_HEAT];
    size_t entrant_count;
    uint64_t first, count;
} leg;

size_t wo_heat_tally_size(const wo_heat *heat, const wo_contest *contest, bool solved) {
    return heat->pair_counters +
           (heat->whole_tally || solved ? contest->tally_size : contest->odds_size);
}

static bool begin_worker(const wo_heat *heat, wo_heat_worker *worker, size_t tally_size,
                         size_t scratch_size) {
    worker->scratch = wo_scratch_new(scratch_size);
    worker->outcomes = heat->base ? calloc(WO_MOST_PAIRED_AT_ONCE, sizeof(wo_outcome)) : NULL;
    return wo_tally_init(&worker->tally, tally_size) && worker->scratch &&
           (worker->outcomes || !heat->base);
}

static bool begin_base(wo_heat *heat) {
    heat->spare.contest = heat->base;
    heat->base_outcomes = calloc(MOST_KEPT, sizeof *heat->base_outcomes);
    return wo_tally_init(&heat->spare.tally, wo_heat_tally_size(heat, heat->base, false)) &&
           heat->base_outcomes;
}

bool wo_heat_begin(wo_heat *heat) {
    wo_lock_init(&heat->lock);
    if (heat->base && !begin_base(heat)) {
        return false;
    }
    size_t tally_size = heat->spare.tally.size;
    size_t scratch_size = heat->base ? heat->base->scratch_size : 0;
    for (const wo_entrant *e = heat->entrants; e < heat->entrants + heat->count; e++) {
        if (e->fighting) {
            tally_size = WO_MAX(tally_size, e->tally.size);
            scratch_size = WO_MAX(scratch_size, e->contest->scratch_size);
        }
    }
    int threads = wo_thread_count(&heat->method->options);
    heat->workers = calloc((size_t)threads, sizeof *heat->workers);
    bool ok = heat->workers != NULL;
    while (ok && heat->worker_count < threads) {
        ok = begin_worker(heat, &heat->workers[heat->worker_count++], tally_size, scratch_size);
    }
    return ok;
}

void wo_heat_end(wo_heat *heat) {
    for (int i = 0; i < heat->worker_count; i++) {
        wo_tally_free(&heat->workers[i].tally);
        wo_scratch_free(heat->workers[i].scratch);
        free(heat->workers[i].outcomes);
    }
    free(heat->workers);
    free(heat->base_outcomes);
    wo_tally_free(&heat->spare.tally);
    wo_lock_free(&heat->lock);
}

static void count_for(wo_heat *heat, wo_heat_worker *worker, wo_entrant *entrant) {
    if (worker->counting && worker->counting != entrant) {
        wo_lock_take(&heat->lock);
        wo_tally_merge(&worker->counting->tally, &worker->tally);
        wo_lock_release(&heat->lock);
    }
    worker->counting = entrant;
}

static bool is_base(const wo_heat *heat, const wo_entrant *entrant) {
    return heat->base && entrant->contest->plan == heat->base->plan;
}

static void fight_batch(const leg *l, wo_heat_worker *worker, uint64_t offset, size_t count) {
    const wo_heat *heat = l->heat;
    const wo_entrant *entrant = worker->counting;
    wo_batch batch = {.kernel = heat->method->options.kernel,
                      .seed = heat->method->options.seed,
                      .first = l->first + offset,
                      .count = count,
                      .counts = worker->tally.counts + heat->pair_counters,
                      .odds_only = !heat->whole_tally,
                      .outcomes = l->is_the_bases ? heat->base_outcomes + offset : worker->outcomes,
                      .scratch = worker->scratch};
    entrant->contest->ops->fight(entrant->contest->plan, &batch);
    worker->tally.total += count;
    if (heat->base && !l->is_the_bases) {
        wo_count_pairs(&entrant->pairing, heat->base_outcomes + offset, batch.outcomes, count,
                       (wo_pairs *)worker->tally.counts);
    }
}

static void fight_jobs(void *context, int index, uint64_t job, uint64_t job_count) {
    const leg *l = context;
    wo_heat_worker *worker = &l->heat->workers[index];
    uint64_t most = l->heat->base ? WO_MOST_PAIRED_AT_ONCE : MOST_IN_A_BATCH;
    for (uint64_t end = job + job_count; job < end;) {
        uint64_t offset = job % l->count;
        uint64_t count = WO_MIN(WO_MIN(end - job, l->count - offset), most);
        count_for(l->heat, worker, l->entrants[job / l->count]);
        fight_batch(l, worker, offset, (size_t)count);
        job += count;
    }
}

static void fight_leg(leg *l, const wo_progress *progress) {
    wo_heat *heat = l->heat;
    wo_work work = {.count = l->entrant_count * l->count,
                    .grain = l->entrant_count ? l->entrants[0]->contest->grain : 1,
                    .threads = heat->worker_count,
                    .perform = fight_jobs,
                    .context = l};
    wo_share_out(&work, progress);
    for (int i = 0; i < heat->worker_count; i++) {
        count_for(heat, &heat->workers[i], NULL);
    }
}

/* The base fights a stretch of battles first, and then the others fight it against its outcomes. */
static void fight_paired(leg *base, leg *others, const wo_progress *progress) {
    uint64_t first = others->first;
    uint64_t count = others->count;
    double base_share = 1 / (double)(1 + others->entrant_count);
    for (uint64_t done = 0; done < count && !wo_cancelled(progress); done += others->count) {
        base->first = others->first = first + done;
        base->count = others->count = WO_MIN(count - done, MOST_KEPT);
        wo_progress stretch = wo_progress_part(progress, (double)done / (double)count,
                                               (double)(done + others->count) / (double)count);
        wo_progress leading = wo_progress_part(&stretch, 0, base_share);
        wo_progress comparing = wo_progress_part(&stretch, base_share, 1);
        fight_leg(base, &leading);
        fight_leg(others, &comparing);
    }
}

void wo_heat_fight(wo_heat *heat, uint64_t first, uint64_t count, const wo_progress *progress) {
    leg base = {.heat = heat, .is_the_bases = true, .entrants = {&heat->spare}, .entrant_count = 1};
    leg others = {.heat = heat, .first = first, .count = count};
    for (wo_entrant *e = heat->entrants; e < heat->entrants + heat->count; e++) {
        if (e->fighting && is_base(heat, e) && base.entrants[0] == &heat->spare) {
            base.entrants[0] = e;
        } else if (e->fighting) {
            others.entrants[others.entrant_count++] = e;
        }
    }
    if (heat->base) {
        fight_paired(&base, &others, progress);
    } else {
        fight_leg(&others, progress);
    }
}
