/* The scenarios that are measured, and the signature of their results. */
#ifndef WO_BENCH_CASES_H
#define WO_BENCH_CASES_H

#include <warodds/warodds.h>

typedef struct {
    const char *part; /* of the benchmark */
    const char *name;
    const char *path;
} bench_case;

/* Ends with a NULL name. */
extern const bench_case CASES[];

/* These end the program if the library refuses. */
wo_scenario *load_scenario(const char *path);
void *or_exit(void *result, const wo_error *error);

/* A hash of every table of every case, which must be the same on every kernel and machine. The
 * examples are left out, so that they can be edited freely. */
uint64_t signature(wo_kernel kernel);

#endif
