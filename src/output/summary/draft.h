/* A report on its way to becoming text, and its figures as people read them. */
#ifndef WO_OUTPUT_SUMMARY_DRAFT_H
#define WO_OUTPUT_SUMMARY_DRAFT_H

#include "report/report.h"

/* Running out of memory is recorded in `out` or `scratch`, and checked once at the end. */
typedef struct {
    const wo_report *report;
    wo_text out;
    wo_arena scratch; /* holds every phrase and panel until the text is finished */
    bool colour;
    bool said_never, said_always; /* if so, a sampled report has to explain the word */
} wo_draft;

#define WO_PHRASE(draft, ...) wo_arena_printf(&(draft)->scratch, __VA_ARGS__)

/* The table of this name, or NULL if there is none or it has no rows. */
const wo_table *wo_draft_table(const wo_draft *draft, const char *name);

/* What a table holds, as a heading. */
const char *wo_caption(wo_draft *draft, const wo_table *table);

/* A copy of the line that `*text` starts with. Moves `*text` to the next. */
const char *wo_next_line(wo_draft *draft, const char **text);

/* A cell of text; "" if it is empty. */
const char *wo_cell_text(const wo_table *table, size_t row, const char *heading);

/* Whether a cell holds just this text. */
bool wo_cell_is(const wo_table *table, size_t row, const char *heading, const char *text);

/* Whether the row's `army` is this one. */
bool wo_row_is_of(const wo_draft *draft, const wo_table *table, size_t row, int army);

/* A value of a scenario, such as "1.25" or "1/3", as a number. NaN for a word. */
double wo_value_number_of(const char *value);

/* Whether a chance is large enough to show in a table. The solver finds far smaller ones. */
bool wo_is_possible_of(const wo_draft *draft, double chance);

/* "61.3%". Never rounded to 0% or 100%: those are "<0.1%" and ">99.9%", and 0 and 1 themselves are
 * "never" and "always". NaN is "". */
const char *wo_chance_text_of(wo_draft *draft, double chance, int decimals);

/* The same for a share of something, from 0 to 100, with "none" and "all" at the ends. */
const char *wo_share_text_of(wo_draft *draft, double percent);

/* The decimals that a percentage deserves, given its margin of error as a chance. */
int wo_decimals_for(double margin);

/* "±0.1", in percentage points; "" for no margin. */
const char *wo_margin_text_of(wo_draft *draft, double margin, int decimals);

/* The longer side of the interval around `heading` in a row with `ci_low` and `ci_high`. */
double wo_row_margin(const wo_table *table, size_t row, const char *heading);

/* A mean count: "0.4", "12" or "4,478". */
const char *wo_amount_text_of(wo_draft *draft, double amount);

/* With up to 6 decimals and no trailing zeros: "60", "0.25" or "12,000". */
const char *wo_number_text_of(wo_draft *draft, double number);

/* "1,000,000 battles" or "1 war": those behind each figure. */
const char *wo_battles_text_of(wo_draft *draft);

#endif
