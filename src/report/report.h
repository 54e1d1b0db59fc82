/* The answer to a question: tables for programs, and sentences and panels for people. Everything in
 * src/output is drawn from this alone. A report starts zeroed, and owns all that it points to. */
#ifndef WO_REPORT_REPORT_H
#define WO_REPORT_REPORT_H

#include "base/error.h"
#include "base/story.h"
#include "report/table.h"

typedef enum {
    WO_RUN,
    WO_CHECK,
    WO_REPLAY,
    WO_SWEEP,
    WO_BALANCE,
    WO_SENSITIVITY,
    WO_COMPARE,
    WO_VERIFY,
    WO_ADVISE,
    WO_PLAY,
} wo_question;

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
    wo_lines other_scenarios;  /* the names of any after the first */
    wo_lines input_paths;      /* every file that was read from disk */
    const char *variant;       /* NULL for the scenario as written */
    wo_lines sets;             /* each "PATH=VALUE", as typed */
    wo_lines varied;           /* each "PATH=VALUES" of a sweep or a balance */
    const char *target;        /* a balance's "ARMY=60%" */
    const char *advised;       /* the army that advice is for */
    const char *measure;       /* as in wo_options */
    wo_lines keeps;            /* the same */
    wo_options options;        /* as given; none of its pointers is used */

    /* What it is about. */
    const char *title;   /* the scenario's, or "A against B" */
    const char *contest; /* "battle" or "war" */
    const char *armies[WO_ARMIES];

    /* The answer for programs. */
    wo_table *tables;
    uint64_t battles;     /* behind each figure (the most, if they differ); 0 if solved exactly */
    uint64_t all_battles; /* fought in all, over every point or variant */
    bool interrupted;
    bool out_of_reach;       /* a target or a condition could not be met */
    bool expectation_missed; /* see wo_report_passed */
    wo_lines changes;        /* each "PATH=VALUE" that is recommended */
    wo_example typical;
    wo_example upset; /* one that goes the other way; it is called so only if it is unlikely */
    bool clear_underdog;

    /* The answer for people, in the order in which it is shown. Any of it may be missing. */
    const char *verdict;   /* the answer in one sentence */
    wo_lines warnings;     /* what the user probably did not mean, each with its place */
    wo_story introduction; /* how the armies stand: lines of depth 1, and their details */
    wo_story story;        /* what a check or a replay tells */
    struct wo_panel *panels;
    wo_lines notes;    /* sentences on what a reader may not expect: a draw, an overrun */
    const char *basis; /* what the figures rest on, if "From N battles with seed S" will not do */
    bool said_never, said_always; /* a sampled report then explains the word */
};

/* A copy that lasts as long as the report. NULL stays NULL. */
static inline const char *wo_report_keep(wo_report *report, const char *text) {
    return text ? wo_arena_string(&report->arena, text) : NULL;
}

/* Adds a line to one of the report's lists. */
void wo_report_say(wo_report *report, wo_lines *lines, const char *format, ...) WO_PRINTF(3, 4);

/* Whether no figure in it comes from dice. Set `battles` before wording any. */
static inline bool wo_report_is_exact(const wo_report *report) {
    return report->battles == 0;
}

/* The last step in making a report: draws its tables. False if memory ran out at any step. */
bool wo_report_finish(wo_report *report, wo_error *error);

#endif
