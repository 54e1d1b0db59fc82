/* Timers. Those that are to be compared take turns, and each keeps its best time, so that a busy
 * spell on the machine cannot fall on one side of a ratio. */
#ifndef WO_BENCH_MEASURE_H
#define WO_BENCH_MEASURE_H

#include "cases.h"
#include "scenario/scenario.h"

typedef struct timer timer;

struct timer {
    void (*perform)(timer *); /* NULL for a timer that is not in use */
    wo_scenario *scenario;
    const wo_contest *battle;
    wo_options options;
    double words; /* that a battle draws from its generator */
    double ns;    /* the best time for one battle or war */
};

/* All of wo_run, from checking the scenario to filling every table. */
timer run_timer(wo_scenario *scenario, wo_kernel kernel, int threads);

/* These take a token battle. */
timer textbook_timer(const wo_contest *battle);
double mean_words(const wo_contest *contest);

/* The generator alone, drawing that many words for each battle. */
timer floor_timer(double words, wo_kernel kernel);

void time_in_turns(timer *timers, size_t count);

/* The time of a sweep of 1,000 different points of 100,000 battles, over that of one run of as many
 * battles in all, on `line`. */
double sweep_overhead(void);

#endif
