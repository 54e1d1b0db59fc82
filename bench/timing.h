/* Timers. Those that are to be compared take turns, and each keeps its best time, so that a busy
 * spell on the machine cannot fall on one side of a ratio. */
#ifndef WO_BENCH_TIMING_H
#define WO_BENCH_TIMING_H

#include "cases.h"
#include "engine/contest.h"

double wall_seconds(void);

/* Runs a program to its end, with `input` (which may be NULL) as the path of its standard input,
 * and throws its output away. Returns its exit status, or -1 if it did not exit. */
int run_program(const char *const *arguments, const char *input);

typedef struct timer timer;

struct timer {
    const char *name;
    void (*perform)(const timer *);
    wo_scenario *scenario;
    const wo_contest *battle;
    const char *program, *path;
    wo_options options;
    double seconds, start_up; /* the best so far */
    double ns;                /* the best time for one battle or war */
    double net_ns; /* the same, less what a run of one battle takes, to compare with a program */
};

/* All of wo_run, from checking the scenario to filling every table. */
timer run_timer(wo_scenario *scenario, wo_kernel kernel, int threads);

/* The textbook simulator, on a token battle. */
timer textbook_timer(const wo_contest *battle);

/* Another build's `run` of a file, on one thread. */
timer program_timer(const char *program, const char *path, wo_kernel kernel);

/* `clock` gives seconds. */
void time_in_turns(timer *timers, size_t count, int turns, double (*clock)(void));

/* The CPU time of this thread and of the programs that it has run. Other work on the machine
 * disturbs it less than wall time, but it suits only timers of one thread. */
double cpu_seconds(void);

#endif
