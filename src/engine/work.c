#include "engine/survey.h"

#include <time.h>

/* A range of jobs grows until it takes about this long: enough to make claiming it free, and
 * short enough for Ctrl-C. Timing cannot change a result, because dice belong to the battle. */
static const double RANGE_SECONDS = 0.02;

wo_progress wo_progress_part(const wo_progress *whole, double from, double to) {
    wo_progress part = *whole;
    part.from = whole->from + (whole->to - whole->from) * from;
    part.to = whole->from + (whole->to - whole->from) * to;
    return part;
}

bool wo_cancelled(const wo_progress *progress) {
    return atomic_load_explicit(progress->cancelled, memory_order_relaxed);
}

bool wo_progress_report(const wo_progress *progress, double done) {
    double overall = progress->from + (progress->to - progress->from) * done;
    if (progress->callback && !wo_cancelled(progress) &&
        !progress->callback(progress->context, overall)) {
        atomic_store(progress->cancelled, true);
    }
    return !wo_cancelled(progress);
}

bool wo_fail_interrupted(wo_error *error) {
    return wo_fail(error, WO_INTERRUPTED, "interrupted before there was anything to report");
}

static double seconds_now(void) {
    struct timespec now = {0}; /* stays so where there is no clock */
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Every range that is claimed is also done, so the finished jobs have no gaps. */
static void take_turns(const wo_work *work, const wo_progress *progress, int worker,
                       _Atomic uint64_t *claimed) {
    uint64_t size = work->grain;
    while (!wo_cancelled(progress)) {
        uint64_t first = atomic_fetch_add(claimed, size);
        if (first >= work->count) {
            return;
        }
        uint64_t count = WO_MIN(size, work->count - first);
        double start = seconds_now();
        work->perform(work->context, worker, first, count);
        double taken = seconds_now() - start;
        uint64_t done = WO_MIN(atomic_load(claimed), work->count);
        if (worker == 0) {
            wo_progress_report(progress, (double)(first + count) / (double)work->count);
        }
        size *= taken < RANGE_SECONDS / 32 ? 16U : 1U + (taken < RANGE_SECONDS / 2);
        if (work->threads > 1) { /* smaller towards the end, so that all finish together */
            uint64_t fair_share = (work->count - done) / (2 * (uint64_t)work->threads);
            size = WO_MIN(size, WO_MAX(fair_share / work->grain, 1) * work->grain);
        }
        size = WO_MIN(size, work->count);
    }
}

uint64_t wo_share_out(const wo_work *work, const wo_progress *progress) {
    _Atomic uint64_t claimed = 0;
    if (work->threads == 1 || work->count <= work->grain) {
        take_turns(work, progress, 0, &claimed);
    } else {
#ifdef _OPENMP
#pragma omp parallel num_threads(work->threads)
        take_turns(work, progress, omp_get_thread_num(), &claimed);
#endif
    }
    return WO_MIN(atomic_load(&claimed), work->count);
}

typedef struct {
    wo_job_fn *job;
    void *context;
    atomic_size_t first_failure;
    wo_error *error;
    wo_lock lock; /* over those two */
} job_list;

static void do_jobs(void *context, int worker, uint64_t first, uint64_t count) {
    (void)worker;
    job_list *list = context;
    wo_error error;
    wo_error_clear(&error);
    for (size_t index = (size_t)first; index < first + count && index < list->first_failure;
         index++) {
        if (!list->job(list->context, index, &error)) {
            wo_lock_take(&list->lock);
            if (index < list->first_failure) {
                list->first_failure = index;
                *list->error = error;
            }
            wo_lock_release(&list->lock);
        }
    }
}

size_t wo_for_each(size_t count, wo_job_fn *job, void *context, const wo_options *options,
                   const wo_progress *progress, wo_error *error) {
    job_list list = {.job = job, .context = context, .first_failure = count, .error = error};
    wo_work work = {count, 1, wo_thread_count(options), do_jobs, &list};
    wo_lock_init(&list.lock);
    size_t done = (size_t)wo_share_out(&work, progress);
    wo_lock_free(&list.lock);
    return WO_MIN(done, list.first_failure);
}

int wo_thread_count(const wo_options *options) {
#ifdef _OPENMP
    return WO_MIN(options->threads > 0 ? options->threads : omp_get_max_threads(), WO_MAX_THREADS);
#else
    (void)options;
    return 1;
#endif
}
