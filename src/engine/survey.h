/* Fighting many battles: threads, progress, stopping, and sharing among workers. */
#ifndef WO_ENGINE_SURVEY_H
#define WO_ENGINE_SURVEY_H

#ifdef _OPENMP
#include <omp.h>
#endif
#include <stdatomic.h>

#include "engine/measure.h"

/* ---- Sharing numbered jobs among threads, with progress and cancelling (work.c) ---- */

/* The caller's callback, and which part of the whole question the work in hand is. */
typedef struct {
    wo_progress_fn *callback; /* may be NULL */
    void *context;
    double from, to;
    atomic_bool *cancelled; /* shared by every part */
} wo_progress;

/* The part of `whole` from `from` to `to`, each from 0 to 1. */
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

/* A mutex, which does nothing in a build without threads. */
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

/* ---- How a question comes by its odds: the caller's options, and what it adds to them ---- */

/* Checks `given`, which may be NULL, and puts real values in place of its defaults: `battles` is
 * the most to fight, and `kernel` is one that this CPU has. */
bool wo_options_settle(const wo_options *given, wo_options *settled, wo_error *error);

typedef struct {
    wo_options options; /* after wo_options_settle */
    wo_progress progress;
    uint64_t first;      /* the number of the first battle; a later one gives fresh battles */
    bool solves_if_able; /* without `exact`: solve what can be solved, and sample the rest */
    const wo_watched_parts *parts; /* whose losses are wanted; may be NULL */
} wo_method;

/* Refuses `exact` for a contest that cannot be solved. */
bool wo_check_method(const wo_contest *contest, const wo_method *method, wo_error *error);

/* ---- Fighting directly ----
 *
 * What it takes to call a contest's `fight` and read its tally without a survey. */

/* Memory for `wo_batch.scratch` or a stepper's state, or NULL. */
void *wo_scratch_new(size_t size);
void wo_scratch_free(void *scratch);

wo_odds wo_odds_of(const wo_contest *contest, const wo_tally *tally);

/* ---- Surveys (survey.c) ----
 *
 * A survey finds the odds of many contests at once, all with the same dice. Each is solved, or is
 * fought until it is settled by itself, so what is found for one never depends on the others. Every
 * question fights its battles through here, which gives it threads, progress, cancelling and
 * wo_share. */

/* Fields that are left 0 or NULL are not used. */
typedef struct {
    size_t count;
    void *context; /* for the functions below */

    /* The contests: either these, */
    const wo_contest *const *contests;
    /* or planned as they are needed, on any thread, into an arena that the survey frees. No more
     * than `at_once` are then in memory. */
    bool (*plan)(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                 wo_error *error);
    size_t at_once;

    /* What is found: either put here, */
    wo_finding *findings;
    /* or handed over in order, on the calling thread. It and its tally last only for the call. */
    void (*take)(void *context, size_t index, const wo_finding *finding, const wo_tally *tally);
    bool whole_tally; /* not just the first `odds_size` counters */

    /* Compare each with this one, battle by battle. It may be among them too, at no more cost. A
     * contest is then solved only if the base can be as well. */
    const wo_contest *base;

    /* With `precision`, each contest stops when its wo_finding_margin with these is that narrow. */
    const wo_measure *watched;
    size_t watched_count;

    /* A contest also stops once this is true. It is asked after 16,384 battles and then at four
     * times as many, on the calling thread. */
    bool (*settled)(void *context, size_t index, const wo_finding *finding);

    /* Being cancelled is no error. What was finished is handed over, and then what there is of the
     * next contest, if anything. */
    bool reports_cancelled;
} wo_survey;

/* False after an error. That includes WO_SHARED, so a question must stop as it would for any. */
bool wo_run_survey(const wo_survey *survey, const wo_method *method, wo_error *error);

/* A survey of one contest. */
bool wo_find_odds(const wo_contest *contest, const wo_method *method, wo_odds *odds,
                  wo_error *error);

/* ---- Inside a survey: shares (share.c) ----
 *
 * The inside of wo_share. A question is a fixed series of surveys, so they are numbered as they
 * come. The first whose tallies are not known yet is split among the workers, and ends the call. */

/* Moves on to the next survey, and says whether every worker's part of it is known. */
bool wo_share_next_survey(wo_share *share);

/* Adds what is known of one of its contests to a tally. Ask for the contests in order. False if
 * the bytes do not fit. */
bool wo_share_recall(wo_share *share, size_t contest, wo_tally *tally, wo_error *error);

/* Which worker this is, and of how many. */
size_t wo_share_index(const wo_share *share);
size_t wo_share_count(const wo_share *share);

/* Keeps this worker's tally of a contest. Give the contests in order. */
void wo_share_record(wo_share *share, size_t contest, const wo_tally *tally);

/* Finishes this worker's bytes, and fails with WO_SHARED. */
bool wo_share_hand_back(wo_share *share, wo_error *error);

/* ---- Inside a survey: groups (survey_group.c) ----
 *
 * A group is the part of a survey that is in memory at one time: some contests and their tallies,
 * and the workers that fight them. */

typedef struct {
    size_t index; /* in the survey */
    const wo_contest *contest;
    wo_contest planned; /* what `contest` points to, if the survey planned it in `arena` */
    wo_arena arena;

    bool solved;        /* or is to be */
    bool fighting;      /* it needs more battles */
    wo_pairing pairing; /* if there is a base */
    wo_tally tally;     /* the group's `pair_counters`, and then the contest's own */
} wo_entrant;

typedef struct wo_survey_worker wo_survey_worker;

/* Fill in the first part, and leave the rest zeroed. */
typedef struct {
    const wo_method *method;
    const wo_contest *base;
    size_t pair_counters; /* 0 unless there is a base */
    bool whole_tally;
    wo_entrant *entrants;
    size_t count;

    wo_survey_worker *workers;
    int worker_count;
    wo_lock lock;     /* over the entrants' tallies */
    wo_batch kept;    /* the outcomes of the base's latest battles */
    wo_entrant spare; /* the base, for when it is not one of those who are fighting */
} wo_survey_group;

/* How many counters an entrant's tally needs for this contest. */
size_t wo_survey_group_tally_size(const wo_survey_group *group, const wo_contest *contest,
                                  bool solved);

/* Makes the workers for the entrants who are fighting. False if there is no memory. */
bool wo_survey_group_begin(wo_survey_group *group);

/* Adds these battles to the tally of every entrant who is fighting. If it is cancelled, each tally
 * has the first so many of them. */
void wo_survey_group_fight(wo_survey_group *group, uint64_t first, uint64_t count,
                           const wo_progress *progress);

/* Frees what wo_survey_group_begin made, whether or not it succeeded. */
void wo_survey_group_end(wo_survey_group *group);

enum { WO_MOST_IN_A_GROUP = 256 };

#endif
