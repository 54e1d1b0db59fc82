#include "engine/survey.h"

#include <stdlib.h>

enum {
    MOST_IN_A_BATCH = 1 << 24,
    MOST_KEPT = 1 << 15, /* of the base's battles, which every entrant then fights */
};

/* A worker counts into a tally of its own, and adds that to an entrant's when it moves on. */
struct wo_survey_worker {
    wo_tally tally;
    wo_entrant *counting;
    void *scratch;
    wo_batch kept; /* room for the outcomes of one batch, if there is a base */
};

/* The same battles for some entrants. Job j is battle j % count of entrant j / count. */
typedef struct {
    wo_survey_group *group;
    bool is_for_base;
    wo_entrant *entrants[WO_MOST_IN_A_GROUP];
    size_t entrant_count;
    uint64_t first, count;
} pass;

size_t wo_survey_group_tally_size(const wo_survey_group *group, const wo_contest *contest,
                                  bool solved) {
    return group->pair_counters +
           (group->whole_tally || solved ? contest->tally_size : contest->odds_size);
}

/* Room for what is compared of so many battles. */
static bool make_room(const wo_survey_group *group, size_t count, wo_batch *kept) {
    size_t parts = group->method->parts ? group->method->parts->count : 0;
    size_t battles = (size_t)group->base->battle_count;
    for (const wo_entrant *e = group->entrants; e < group->entrants + group->count; e++) {
        battles = WO_MAX(battles, (size_t)e->contest->battle_count);
    }
    kept->outcomes = calloc(count, sizeof *kept->outcomes);
    kept->battle_results = calloc(count * battles + 1, sizeof *kept->battle_results);
    kept->battle_stride = count;
    kept->part_losses = calloc(count * parts + 1, sizeof *kept->part_losses);
    return kept->outcomes && kept->battle_results && kept->part_losses;
}

static void free_room(const wo_batch *kept) {
    free(kept->outcomes);
    free(kept->battle_results);
    free(kept->part_losses);
}

static bool begin_worker(const wo_survey_group *group, wo_survey_worker *worker, size_t tally_size,
                         size_t scratch_size) {
    worker->scratch = wo_scratch_new(scratch_size);
    return wo_tally_init(&worker->tally, tally_size) && worker->scratch &&
           (!group->base || make_room(group, WO_MOST_PAIRED_AT_ONCE, &worker->kept));
}

static bool begin_base(wo_survey_group *group) {
    group->spare.contest = group->base;
    group->spare.pairing = wo_pair_contests(group->base, group->base, group->method->parts);
    return wo_tally_init(&group->spare.tally,
                         wo_survey_group_tally_size(group, group->base, false)) &&
           make_room(group, MOST_KEPT, &group->kept);
}

bool wo_survey_group_begin(wo_survey_group *group) {
    wo_lock_init(&group->lock);
    if (group->base && !begin_base(group)) {
        return false;
    }
    size_t tally_size = group->spare.tally.size;
    size_t scratch_size = group->base ? group->base->scratch_size : 0;
    for (const wo_entrant *e = group->entrants; e < group->entrants + group->count; e++) {
        if (e->fighting) {
            tally_size = WO_MAX(tally_size, e->tally.size);
            scratch_size = WO_MAX(scratch_size, e->contest->scratch_size);
        }
    }
    int threads = wo_thread_count(&group->method->options);
    group->workers = calloc((size_t)threads, sizeof *group->workers);
    bool ok = group->workers != NULL;
    while (ok && group->worker_count < threads) {
        ok = begin_worker(group, &group->workers[group->worker_count++], tally_size, scratch_size);
    }
    return ok;
}

void wo_survey_group_end(wo_survey_group *group) {
    for (int i = 0; i < group->worker_count; i++) {
        wo_tally_free(&group->workers[i].tally);
        wo_scratch_free(group->workers[i].scratch);
        free_room(&group->workers[i].kept);
    }
    free(group->workers);
    free_room(&group->kept);
    wo_tally_free(&group->spare.tally);
    wo_lock_free(&group->lock);
}

static void count_for(wo_survey_group *group, wo_survey_worker *worker, wo_entrant *entrant) {
    if (worker->counting && worker->counting != entrant) {
        wo_lock_take(&group->lock);
        wo_tally_merge(&worker->counting->tally, &worker->tally);
        wo_lock_release(&group->lock);
    }
    worker->counting = entrant;
}

static bool is_base(const wo_survey_group *group, const wo_entrant *entrant) {
    return group->base && entrant->contest->plan == group->base->plan;
}

/* A batch whose outcomes go into the kept ones, from row `offset` on. */
static wo_batch kept_from(const wo_batch *kept, const wo_pairing *pairing, size_t offset) {
    size_t parts = pairing->part_count;
    return (wo_batch){.outcomes = kept->outcomes + offset,
                      .battle_results = pairing->battles ? kept->battle_results + offset : NULL,
                      .battle_stride = kept->battle_stride,
                      .part_losses = parts ? kept->part_losses + offset * parts : NULL,
                      .parts = pairing->parts,
                      .part_count = parts};
}

static void fight_batch(const pass *p, wo_survey_worker *worker, uint64_t offset, size_t count) {
    const wo_survey_group *group = p->group;
    const wo_entrant *entrant = worker->counting;
    bool is_compared = group->base && !p->is_for_base;
    wo_batch base = group->base ? kept_from(&group->kept, &group->spare.pairing, (size_t)offset)
                                : (wo_batch){0};
    wo_batch batch = is_compared ? kept_from(&worker->kept, &entrant->pairing, 0) : base;
    batch.kernel = group->method->options.kernel;
    batch.seed = group->method->options.seed;
    batch.first = p->first + offset;
    batch.count = count;
    batch.counts = worker->tally.counts + group->pair_counters;
    batch.odds_only = !group->whole_tally;
    batch.scratch = worker->scratch;
    entrant->contest->ops->fight(entrant->contest->plan, &batch);
    worker->tally.total += count;
    if (is_compared) {
        wo_count_pairs(&entrant->pairing, &base, &batch, (wo_paired_counts *)worker->tally.counts);
    }
}

static void fight_jobs(void *context, int index, uint64_t job, uint64_t job_count) {
    const pass *p = context;
    wo_survey_worker *worker = &p->group->workers[index];
    uint64_t most = p->group->base ? WO_MOST_PAIRED_AT_ONCE : MOST_IN_A_BATCH;
    for (uint64_t end = job + job_count; job < end;) {
        uint64_t offset = job % p->count;
        uint64_t count = WO_MIN(WO_MIN(end - job, p->count - offset), most);
        count_for(p->group, worker, p->entrants[job / p->count]);
        fight_batch(p, worker, offset, (size_t)count);
        job += count;
    }
}

static void fight_pass(pass *p, const wo_progress *progress) {
    wo_survey_group *group = p->group;
    wo_work work = {.count = p->entrant_count * p->count,
                    .grain = p->entrant_count ? p->entrants[0]->contest->grain : 1,
                    .threads = group->worker_count,
                    .perform = fight_jobs,
                    .context = p};
    wo_share_out(&work, progress);
    for (int i = 0; i < group->worker_count; i++) {
        count_for(group, &group->workers[i], NULL);
    }
}

/* The base fights a stretch of battles first, and then the others fight it against its outcomes. */
static void fight_paired(pass *base, pass *others, const wo_progress *progress) {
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
        fight_pass(base, &leading);
        fight_pass(others, &comparing);
    }
}

void wo_survey_group_fight(wo_survey_group *group, uint64_t first, uint64_t count,
                           const wo_progress *progress) {
    pass base = {
        .group = group, .is_for_base = true, .entrants = {&group->spare}, .entrant_count = 1};
    pass others = {.group = group, .first = first, .count = count};
    for (wo_entrant *e = group->entrants; e < group->entrants + group->count; e++) {
        if (e->fighting && is_base(group, e) && base.entrants[0] == &group->spare) {
            base.entrants[0] = e;
        } else if (e->fighting) {
            others.entrants[others.entrant_count++] = e;
        }
    }
    if (group->base) {
        fight_paired(&base, &others, progress);
    } else {
        fight_pass(&others, progress);
    }
}
