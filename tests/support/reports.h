/* Reports made by hand, so that a test of the output chooses every figure. */
#ifndef WO_TESTS_REPORTS_H
#define WO_TESTS_REPORTS_H

#include "engine/contest.h"

/* Elves against Orcs in keep.yaml, with nothing in it yet. 0 battles means solved exactly. */
wo_report *made_report(const char *question, uint64_t battles);

/* Adds a table from lines of cells, each of which ends with '|' or a line break. */
wo_table *made_table(wo_report *report, const wo_table_spec *spec, const char *cells);

/* A battle of those two armies. Mira and Brom, if they are there, fight for the Elves. */
wo_contest made_contest(bool with_party);

/* Whatever the two wins leave is a draw. */
wo_odds made_odds(const wo_report *report, double first, double second);

/* A run that has its summary and nothing else. */
wo_report *made_run(uint64_t battles, double first, double second);

/* Each finishes, renders and frees the report. The text lasts until the next call of either. */
const char *rendered(wo_report *report, wo_format format);

/* The terminal's text with every run of spaces and line breaks as one space, and without bars. */
const char *words_of(wo_report *report);

/* The whole story of any report, with its lines unwrapped. It lasts until the next call. */
const char *story_of(const wo_report *report);

#endif
