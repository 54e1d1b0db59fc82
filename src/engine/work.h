/* Sharing numbered jobs among threads, with progress and cancelling. */
#ifndef WO_ENGINE_WORK_H
#define WO_ENGINE_WORK_H

#include <stdatomic.h>
#include <warodds/warodds.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "base/error.h"

/* The caller's callback, and which part of the whole question the work in hand is. */
typedef struct {
    wo_progress_fn *callback; /* may be NULL */
    void *context;
    double from, to;
    atomic_bool *cancelled; /* shared by every part */
} wo_progress;

/* The stretch of `whole` between two shares of it. */
wo_progress wo_progress_part(const wo_progress *whole, double from, double to);

bool wo_cancelled(const wo_progress *progress);

/* Reports that this share of the part is done. False once the question is cancelled. */
bool wo_progress_report(const wo_progress *progress, double done);

bool wo_fail_interrupted(wo_error *error);

typedef struct {
    uint64_t count; /* of jobs */
    uint64_t grain; /* the fewest to hand out at once */
    int threads;

    /* Does a range of jobs. `worker` is under `threads`, and 0 is the calling thread. */
    void (*perform)(void *context, int worker, uint64_t first, uint64_t count);
    void *context;
} wo_work;

/* Returns how many jobs were done: all, or if cancelled, the first so many. */
uint64_t wo_share_out(const wo_work *work, const wo_progress *progress);

typedef bool wo_job_fn(void *context, size_t index, wo_error *error);

/* Does jobs that can fail. Returns how many were done before the first that failed, whose error it
 * gives, or before it was cancelled, which is no error. */
size_t wo_for_each(size_t count, wo_job_fn *job, void *context, const wo_options *options,
                   const wo_progress *progress, wo_error *error);

/* For the little that workers must do one at a time. */
#ifdef _OPENMP
typedef omp_lock_t wo_lock;
#define wo_lock_init omp_init_lock
#define wo_lock_take omp_set_lock
#define wo_lock_release omp_unset_lock
#define wo_lock_free omp_destroy_lock
#else
typedef char wo_lock;
#define wo_lock_init (void)
#define wo_lock_take (void)
#define wo_lock_release (void)
#define wo_lock_free (void)
#endif

/* How many threads `options` comes to. */
int wo_thread_count(const wo_options *options);

#endif
