/* Putting questions to the library, and failing the test if it refuses. A scenario is given as its
 * text, or as the name of a file in tests/cases such as "line". A list of changes is NULL, or ends
 * with NULL. */
#ifndef WO_TESTS_ASKING_H
#define WO_TESTS_ASKING_H

#include <warodds/warodds.h>

#include "support/testing.h"

#define CHANGES(...) ((const char *const[]){__VA_ARGS__, NULL})

wo_scenario *load_scenario(const char *scenario, const char *const *changes);

/* Returns `report`, or fails the test with the error's message. */
wo_report *answered(wo_report *report, const wo_error *error);

wo_report *ask_run(const char *scenario, const char *const *changes, wo_options options);
wo_report *ask_exact(const char *scenario, const char *const *changes);

/* The message with which the scenario is refused. Lasts until the next call. */
const char *refusal_of(const char *scenario, const char *const *changes);

/* What `check` says. Lasts until the next call. */
const char *check_of(const char *scenario, const char *const *changes);

/* Its warnings, a line each, as "PATH: TEXT". Lasts until the next call. */
const char *warnings_of(const char *scenario, const char *const *changes);

const wo_table *table_of(const wo_report *report, const char *name);

/* A column's number in a table's first row that matches `where`, such as "army=Horde,ending=held".
 * NaN if there is no such row. */
double figure(const wo_report *report, const char *name, const char *where, const char *column);

/* The sum of column x probability over the rows that match. */
double expectation(const wo_report *report, const char *name, const char *where,
                   const char *column);

double win_rate(const wo_report *report, const char *army);

/* An army's exact chance to win, with one PATH set to a value. */
double exact_win_rate(const char *scenario, const char *path, const char *value, const char *army);

/* A progress function that cancels after a hundredth of the work. */
bool cancel_early(void *context, double done);

/* Every table as CSV, in one string that the caller frees. */
char *all_tables(const wo_report *report);

#endif
