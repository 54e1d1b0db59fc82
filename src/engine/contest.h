/* The seam between the rule sets and everything above them.
 *
 * A *contest* is a battle or a war, checked and planned. A rule set makes one from a scenario; the
 * engine and the analyses use it through these operations, and know nothing else of the rules.
 */
#ifndef WO_ENGINE_CONTEST_H
#define WO_ENGINE_CONTEST_H

#include "engine/fingerprint.h"
#include "engine/outcome.h"
#include "engine/stepping.h"
#include "engine/tally.h"
#include "input/fields.h"
#include "report/report.h"

/* Battles `first` to `first + count - 1` of a seed, and memory that no other thread is using. */
typedef struct {
    wo_kernel kernel; /* available, and not WO_KERNEL_AUTO */
    uint64_t seed, first;
    size_t count;
    uint64_t *counts;     /* to add them to */
    bool odds_only;       /* `counts` has only the contest's first `odds_size` counters */
    wo_outcome *outcomes; /* if not NULL, gets one for each */
    void *scratch;        /* `scratch_size` bytes, aligned to WO_CACHE_LINE, holding anything */
} wo_batch;

enum { WO_CACHE_LINE = 64 };

/* Each takes the contest's `plan`, which never changes. */
typedef struct {
    /* Cannot fail, allocate, lock or do I/O. */
    void (*fight)(const void *plan, const wo_batch *batch);

    /* Fills zeroed counters with chances, as shares of WO_CERTAINTY. False if there is no memory.
     * Called only if the contest has no `unsolvable`. */
    bool (*solve)(const void *plan, uint64_t *counts);

    /* Fills in zeroed odds, whose `total` is set, from the first `odds_size` counters. */
    void (*read_odds)(const void *plan, const wo_tally *tally, wo_odds *odds);

    /* Adds the tables and notes of a run, after `win_rates`. */
    void (*tabulate)(const void *plan, const wo_tally *tally, wo_report *report);

    /* Tells the report's `introduction`. */
    void (*introduce)(const void *plan, wo_report *report);

    /* Shows every sum behind the plan. */
    void (*check)(const void *plan, wo_story *story);

    /* Puts the figures that a form shows as one types into the `sums` table. */
    void (*sum_up)(const void *plan, wo_table *sums);
} wo_contest_ops;

typedef struct {
    const wo_contest_ops *ops;
    const void *plan;
    const char *noun; /* "battle" or "war" */
    const char *armies[WO_ARMIES];
    const wo_character_name *characters; /* those who have hp, in the order of wo_outcome's bits */
    int character_count;
    int ending_count; /* it has the first so many wo_endings as measures; 0 for a war */
    bool has_rounds;
    wo_stepper stepper;
    size_t tally_size, odds_size; /* in counters */
    size_t scratch_size;
    size_t grain;               /* the fewest worth fighting in one batch */
    const char *unsolvable;     /* why there is no exact solution, or NULL */
    wo_fingerprint fingerprint; /* equal for contests that give equal odds from equal dice */
} wo_contest;

static inline int wo_characters_in(const wo_contest *contest, int army) {
    int count = 0;
    for (int i = 0; i < contest->character_count; i++) {
        count += contest->characters[i].army == army;
    }
    return count;
}

#endif
