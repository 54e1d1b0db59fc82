/* Times, in nanoseconds for one battle or war. Each is the best of several tries. */
#ifndef WO_BENCH_MEASURE_H
#define WO_BENCH_MEASURE_H

#include "cases.h"

/* All of wo_run, from checking the scenario to filling every table. */
double time_run(wo_scenario *scenario, wo_kernel kernel, int threads);

/* These take a token battle. */
double time_textbook(wo_scenario *scenario);
double time_floor(wo_scenario *scenario, wo_kernel kernel);

/* The time of a sweep of 1,000 different points of 100,000 battles, over that of one run of as many
 * battles in all, on `line`. */
double sweep_overhead(int threads);

#endif
