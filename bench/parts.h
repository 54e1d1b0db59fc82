/* The parts of the benchmark. Each prints a table. */
#ifndef WO_BENCH_PARTS_H
#define WO_BENCH_PARTS_H

#include "cases.h"

typedef struct {
    bool csv;
    bool brief;        /* fewer turns and smaller inputs, for a rough answer at once */
    const char *older; /* another build of the program to compare with, or NULL */
} bench_options;

/* How long a battle or a war takes, against a baseline that is timed in the same run. */
void print_speed_heading(const bench_options *options);
void measure_kernels(const bench_options *options, const bench_case *which);
void measure_threads(const bench_options *options, const bench_case *which);

#endif
