/* The scenarios that are measured, and the signature of their results. */
#ifndef WO_BENCH_CASES_H
#define WO_BENCH_CASES_H

#include <warodds/warodds.h>

/* What a case's speed is a ratio to. */
typedef enum {
    AGAINST_TEXTBOOK, /* the textbook simulator, on the same scenario */
    AGAINST_LINE,     /* `line` on the fastest kernel */
    AGAINST_BATTLES, /* the battles of the war, each costing what its first does on the reference */
} baseline;

typedef struct {
    const char *name, *folder;
    baseline baseline;
} bench_case;

/* Ends with a NULL name. The first is `line`. */
extern const bench_case CASES[];

/* These end the program if the library refuses. `change` may be NULL. */
wo_scenario *load_case(const bench_case *which, const char *change);
void *or_exit(void *result, const wo_error *error);

/* A hash of every table of every case, which must be the same on every kernel and machine. */
uint64_t signature(wo_kernel kernel);

#endif
