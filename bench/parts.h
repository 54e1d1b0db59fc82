/* The parts of the benchmark. Each prints a table. */
#ifndef WO_BENCH_PARTS_H
#define WO_BENCH_PARTS_H

#include "cases.h"

typedef struct {
    bool csv;
    bool brief;        /* fewer turns, and commands only as a program */
    const char *older; /* another build of the program to compare with, or NULL */
} bench_options;

/* How long a battle or a war takes, against a baseline that is timed in the same run. */
void print_speed_heading(const bench_options *options);
void measure_kernels(const bench_options *options, const bench_case *which);
void measure_threads(const bench_options *options, const bench_case *which);

/* How long each command takes, through the library and as a program. */
void measure_examples(const bench_options *options);
void measure_large_inputs(const bench_options *options);

#endif
