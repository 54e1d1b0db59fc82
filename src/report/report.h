/* The answer to a question: tables, and the few words that only a rule set can supply. Everything
 * in src/output is drawn from this alone. A report owns all that it points to. */
#ifndef WO_REPORT_REPORT_H
#define WO_REPORT_REPORT_H

#include "base/error.h"
#include "base/text.h"
#include "report/table.h"

typedef enum { WO_RUN, WO_CHECK, WO_REPLAY, WO_SWEEP, WO_BALANCE, WO_SENSITIVITY } wo_question;

typedef struct {
    const char **items;
    size_t count;
} wo_lines;

/* A battle worth replaying. */
typedef struct {
    bool found;
    uint64_t number;
} wo_example;

struct wo_report {
    wo_arena arena;
    wo_question question;

    /* What was asked: enough to ask it again. */
    const char *scenario_name; /* as given: a path, or "-" */
    const char *scenario_text; /* as written, so not sanitized */
    wo_lines input_paths;      /* every file that was read from disk */
    wo_lines sets;             /* each "PATH=VALUE" */
    wo_lines varied;           /* each "PATH=VALUES" of a sweep or a balance */
    const char *target;        /* a balance's "ARMY=60%" */
    wo_options options;        /* as given, without the progress callback */

    /* What it is about. */
    const char *title;   /* the scenario's, or "A against B" */
    const char *contest; /* "battle" or "war" */
    const char *armies[WO_ARMIES];

    /* The answer. */
    wo_table *tables;
    uint64_t battles;     /* behind each figure (the most, if they differ); 0 if solved exactly */
    uint64_t all_battles; /* fought in all, over every point or variant */
    bool interrupted;
    wo_text story; /* the whole answer to a check or a replay */
    wo_lines
        setup; /* how the armies stand; a line that starts with a space goes on from the last */
    wo_lines notes; /* sentences on what a reader may not expect: a draw, an overrun */

    /* Of a run, and of the unchanged scenario in a sensitivity. */
    double mean_loss_percent[WO_ARMIES];

    /* Of a run. */
    wo_example typical, upset;

    /* Of a balance. */
    double target_chance;
    bool out_of_reach;
};

/* Adds an empty table; NULL if there is no memory. `name` and `caption` are not copied. */
wo_table *wo_report_add_table(wo_report *report, const char *name, const char *caption,
                              const wo_column *columns, size_t column_count);

#define WO_ADD_TABLE(report, name, caption, ...)                                                   \
    wo_report_add_table(report, name, caption, (const wo_column[]){__VA_ARGS__},                   \
                        sizeof((const wo_column[]){__VA_ARGS__}) / sizeof(wo_column))

/* Adds a line to one of the report's lists. */
void wo_report_say(wo_report *report, wo_lines *lines, const char *format, ...) WO_PRINTF(3, 4);

#endif
