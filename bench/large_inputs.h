/* Scenarios far larger than the examples, which are too long to keep as files. */
#ifndef WO_BENCH_LARGE_INPUTS_H
#define WO_BENCH_LARGE_INPUTS_H

#include <stdio.h>

typedef struct {
    const char *name;
    void (*write)(FILE *file);
} large_input;

/* Ends with a NULL name. */
extern const large_input LARGE_INPUTS[];

#endif
