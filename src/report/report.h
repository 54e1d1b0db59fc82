/* The answer to a question: tables for programs, and phrases and panels for people. */
#ifndef WO_REPORT_REPORT_H
#define WO_REPORT_REPORT_H

#include <string.h>
#include <warodds/warodds.h>

#include "base/base.h"

/* ---- Tables (table.c) ----
 *
 * A table of results. Whoever makes one describes it once, and fills it cell by cell:
 *
 *     static const wo_table_spec FATIGUE = {
 *         .name = "fatigue",
 *         .caption = "Fatigue after the battle",
 *         .columns = {{"army", WO_TEXT}, {"fatigue", WO_TEXT}, {"probability", WO_CHANCE}},
 *         .draw = wo_draw_outcomes,
 *     };
 *     wo_table *table = wo_add_table(report, &FATIGUE);
 *
 * That puts it in CSV, in JSON, under --out and in the report's page. */

typedef enum {
    WO_TEXT,
    WO_VALUE,  /* a scenario's value, as text; JSON gives numbers if the whole column is numbers */
    WO_MIXED,  /* the same, but JSON gives each cell that is a number as one */
    WO_WHOLE,  /* a whole number */
    WO_MEAN,   /* any other number */
    WO_CHANCE, /* a number with as many decimals as give back the count */
} wo_column_type;

typedef struct {
    const char *heading;
    wo_column_type type;
} wo_column;

enum { WO_TABLE_COLUMNS = 16 };

/* Adds the panels that show a finished table, which has at least one row. */
typedef void wo_draw_fn(wo_report *report, const wo_table *table);

typedef struct {
    const char *name;
    const char *caption; /* what it holds, as a heading */
    wo_column columns[WO_TABLE_COLUMNS];
    wo_draw_fn *draw; /* one of those below, or its maker's own; NULL if nothing need show it */
} wo_table_spec;

/* These show in the page and not in the summary. */
wo_draw_fn wo_draw_table;        /* as it stands */
wo_draw_fn wo_draw_folded_table; /* the same, folded away at the end */
wo_draw_fn wo_draw_outcomes;     /* bars for each `army`: its second column by `probability` */

/* The same bars, and a list of them all in the summary, likeliest first. */
wo_draw_fn wo_draw_outcomes_in_summary;

/* Empty is NULL in a column of text, and NaN in any other. */
typedef union {
    const char *text;
    double number;
} wo_cell;

/* Puts the cells of one row. Its text is not copied, so it must last as long as the report. */
typedef void wo_row_fn(wo_table *table, const void *context, size_t row);

typedef struct {
    wo_row_fn *put; /* if not NULL, the table's `cells` has only the `last` row that was read */
    const void *context;
    size_t count, last;
} wo_computed_rows;

struct wo_table {
    const char *name, *caption;
    wo_draw_fn *draw;
    wo_column *columns;
    size_t column_count;
    wo_cell *cells;
    size_t cell_count, capacity;
    wo_computed_rows computed;
    bool lost_a_cell;  /* for want of memory; it then has no rows */
    wo_report *report; /* its arena holds the text */
    wo_table *next;
};

/* Adds an empty table; NULL if there is no memory. The spec's strings are not copied. */
wo_table *wo_add_table(wo_report *report, const wo_table_spec *spec);

/* The same, with a WO_VALUE column in front for each of `paths`, which are copied. */
wo_table *wo_add_table_by_paths(wo_report *report, const wo_table_spec *spec,
                                const char *const *paths, size_t path_count);

/* Each adds the next cell. They do nothing to a NULL table, so that running out of memory needs
 * checking only once, when the report is finished. Text is copied; NULL and NaN are empty. */
void wo_put_text(wo_table *table, const char *text);
void wo_put_number(wo_table *table, double number);
void wo_put_empty(wo_table *table);

/* For a table too large to hold: gives it rows that are worked out whenever they are read.
 * `context` must last as long as the report. */
void wo_compute_rows(wo_table *table, size_t count, wo_row_fn *put_row, const void *context);

wo_cell wo_table_cell(const wo_table *table, size_t row, size_t column);

static inline bool wo_column_is_text(wo_column column) {
    return column.type == WO_TEXT || column.type == WO_VALUE || column.type == WO_MIXED;
}

/* The decimals that CSV and JSON give to a column of numbers. */
int wo_table_decimals(const wo_table *table, size_t column);

/* The number of the army that a row's `army` column names, or -1. */
int wo_table_army(const wo_table *table, size_t row);

/* ---- The report (report.c) ----
 *
 * Everything in src/output is drawn from this alone. A report starts zeroed, and owns all that it
 * points to. */

/* A battle worth replaying. */
typedef struct {
    bool found;
    uint64_t number;
} wo_example;

struct wo_report {
    wo_arena arena;
    const char *question; /* its name, such as "run" or "play" */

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
    wo_lines keeps, sent;      /* the same */
    wo_options options;        /* as given; none of its pointers is used */

    /* What it is about. */
    const char *title;   /* the scenario's, or "A against B" */
    const char *contest; /* "battle" or "war" */
    const char *armies[WO_ARMIES];

    /* The answer for programs. */
    wo_table *tables;
    uint64_t battles;     /* behind each figure (the most, if they differ); 0 if solved exactly */
    uint64_t all_battles; /* fought in all, over every point or variant */
    bool battles_vary;    /* some figures may have fewer behind them than `battles` */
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
    bool is_battle_sheet; /* the panels are pages to print, and nothing else is shown */
    wo_lines notes;       /* sentences on what a reader may not expect: a draw, an overrun */
    const char *basis; /* what the figures rest on, if "From N battles with seed S" will not do */
    bool said_never, said_always; /* a sampled report then explains the word */
};

static inline bool wo_answers(const wo_report *report, const char *question) {
    return !strcmp(report->question, question);
}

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

/* ---- Figures as people read them (phrase.c) ----
 *
 * Each phrase lasts as long as the report, and is never NULL. Chances,
 * shares and margins run from 0 to 1, and NaN gives "". */

/* Takes printf's arguments. */
#define WO_PHRASE(report, ...) wo_arena_printf(&(report)->arena, __VA_ARGS__)

/* Whether a chance is large enough to show in a table. The solver finds far smaller ones. */
bool wo_is_possible(double chance);

/* "61.3%". It is never rounded to 0% or 100%: those are "<0.1%" and ">99.9%", and 0 and 1
 * themselves are "never" and "always". */
const char *wo_chance_text(wo_report *report, double chance);

/* The same with the decimals that this margin of error deserves: from one to three. */
const char *wo_fine_chance_text(wo_report *report, double chance, double margin);

/* A share of something, such as an army: "24.1%", with "none" and "all" at the ends. */
const char *wo_share_text(wo_report *report, double share);

/* A target or the end of a band, with only the decimals that it has: "60%" or "0.25%". */
const char *wo_percent_text(wo_report *report, double share);

/* "±0.1", in percentage points; "" for no margin. */
const char *wo_margin_text(wo_report *report, double margin);

/* The same with the decimals of a wider margin, so that a column of them lines up. */
const char *wo_fine_margin_text(wo_report *report, double margin, double widest);

/* A change in a chance or a share, in percentage points: "+4.2", "-0.3" or "0.0". */
const char *wo_points_text(wo_report *report, double change);

/* A mean count: "0.4", "12" or "4,478". */
const char *wo_amount_text(wo_report *report, double amount);

/* With up to 6 decimals and no trailing zeros: "60", "0.25" or "12,000". */
const char *wo_number_text(wo_report *report, double number);

/* "1 point" or "12,000 points", for a noun whose plural takes an s. */
const char *wo_count_text(wo_report *report, uint64_t count, const char *noun);

/* "1,000,000 battles" or "1 war": those behind each figure. */
const char *wo_battles_text(wo_report *report);

/* "a", "a and b" or "a, b and c". */
const char *wo_list_text(wo_report *report, const char *const *items, size_t count);

/* Two sentences as one text. Either may be NULL, and so is the result if both are. */
const char *wo_join_sentences(wo_report *report, const char *first, const char *second);

/* What wo_number_text gives, for a caller with no report to add to. */
wo_numeral wo_short_number(double number);

/* ---- Panels (panel.c) ----
 *
 * A panel is one part of what people read: a title over rows of finished phrases, bars or a chart.
 * A rule set or a question says what is in it, once. The terminal, Markdown, HTML and SVG each
 * decide how it looks.
 *
 *     wo_panel panel = {.title = "The siege", .headings = {"", "chance"}, .bars = WO_BARS_PLAIN};
 *     wo_add_row(report, &panel, (wo_row){.cells = {"Week 1", wo_chance_text(report, chance)},
 *                                         .bar = wo_plain_bar(chance, wo_army_tone(army))});
 *     wo_add_panel(report, &panel);
 *
 * Adding a row or a panel copies its cells and headings. Any other text must last as long as the
 * report, as literals and phrases do. */

/* Whose colour something has. */
typedef enum {
    WO_TONE_NONE,
    WO_TONE_FIRST,
    WO_TONE_SECOND,
    WO_TONE_NEITHER,
    WO_TONE_ALARM, /* a failure */
} wo_tone;

static inline wo_tone wo_army_tone(int army) {
    return army ? WO_TONE_SECOND : WO_TONE_FIRST;
}

/* ---- Rows and bars ---- */

/* A stretch of a bar, whose whole length is 0 to 1. */
typedef struct {
    double from, to;
    wo_tone tone;
} wo_span;

typedef struct {
    wo_span spans[3];
} wo_bar;

typedef enum {
    WO_BARS_NONE,
    WO_BARS_PLAIN,   /* each from the left */
    WO_BARS_SHARED,  /* a part for each army, and maybe one for neither in between */
    WO_BARS_CENTRED, /* from the middle */
    WO_BARS_ODDS,    /* plain, for each army's victory and then any other results: shown large */
} wo_bars;

wo_bar wo_plain_bar(double share, wo_tone tone);
wo_bar wo_shared_bar(double first, double second);

/* `reach` is from -1, the whole left half, to 1. */
wo_bar wo_centred_bar(double reach, wo_tone tone);

typedef struct {
    const char *cells[WO_TABLE_COLUMNS]; /* NULL is as good as "" */
    wo_tone tones[WO_TABLE_COLUMNS];     /* of the cells; colour must add nothing to their words */
    wo_bar bar;
    const char *remark;  /* shown in place of the bar */
    const char *section; /* a heading for this row and those after it; may be NULL */
    bool stressed;
    int army;      /* in a panel that is `by_army` */
    double weight; /* where not all rows are shown, the heaviest are, still in their order */
} wo_row;

/* ---- Charts: drawn in HTML and SVG only ---- */

/* If `low` and `high` are equal, the axis is fitted to the marks; a `y` axis then takes in 0. */
typedef struct {
    const char *title;
    double low, high;
    bool percent; /* its values are shares, shown as percentages */
} wo_axis;

typedef struct {
    double x, y;
    double y_high;   /* the top of a band or a column, whose bottom is `y` */
    const char *tip; /* what a dot or a column says when pointed at; may be NULL */
} wo_point;

typedef enum {
    WO_MARK_LINE,
    WO_MARK_DASHED_LINE,
    WO_MARK_BAND,
    WO_MARK_DOTS,
    WO_MARK_NAMED_DOTS, /* each with its tip written beside it */
    WO_MARK_COLUMNS,
    WO_MARK_LEVEL, /* a dashed line across the chart at each `y` */
} wo_mark_kind;

typedef struct {
    wo_mark_kind kind;
    wo_tone tone;
    const char *label; /* for the legend; may be NULL */
    double width;      /* of each column, along `x` */
    wo_point *points;
    size_t count;
} wo_mark;

typedef struct {
    wo_axis x, y;
    wo_mark *marks; /* later ones are drawn over earlier ones */
    size_t mark_count;
} wo_chart;

void wo_add_point(wo_report *report, wo_mark *mark, wo_point point);
void wo_add_mark(wo_report *report, wo_chart *chart, wo_mark mark);

/* ---- Heat maps ---- */

typedef struct {
    const char *text; /* up to three characters; NULL for an empty cell */
    const char *tip;
    double level; /* from 0 to 1: how much of the figure there is */
    wo_tone tone;
    double depth; /* from 0 to 1: how deep its colour is */
} wo_heat_cell;

enum { WO_MOST_HEAT = 25 }; /* rows, and columns */

typedef struct {
    const char *title;
    const char *labels[WO_MOST_HEAT];
    size_t count;
} wo_heat_axis;

typedef struct {
    wo_heat_axis down, across;
    wo_heat_cell cells[WO_MOST_HEAT][WO_MOST_HEAT];
    const char *legend[WO_ARMIES]; /* what each army's colour means; may be NULL */
} wo_heat_map;

/* ---- Flows (flow.c): drawn in HTML and SVG only ---- */

/* A band from one step down to the next. Its ends are stretches of the whole width. */
typedef struct {
    wo_span top, bottom; /* it has the tone of its top */
    bool starts_here;    /* below the step's bar; any other passes beside that */
    bool is_over;        /* it holds wars that have ended */
    const char *tip;
} wo_flow_band;

/* One battle. */
typedef struct {
    const char *name;
    const char *odds, *swing; /* phrases; the second may be NULL */
    bool is_turning_point;
    wo_bar bar; /* as wide as it is likely to be fought, and divided by its results */
    wo_flow_band *bands;
    size_t band_count;
} wo_flow_step;

typedef struct {
    wo_flow_step *steps;
    size_t step_count;
    wo_bar result; /* of the war */
    const char *odds;
} wo_flow;

/* For the table war_flow, in a report that also has war_battles. */
wo_draw_fn wo_draw_war_flow;

/* ---- A whole panel ---- */

/* The summary is what a terminal and Markdown show; it should fit in 24 lines. The page is HTML.
 * Panels are shown in this order, and otherwise as they were added. */
typedef enum {
    WO_SHOW_FIRST = -1,
    WO_SHOW_EVERYWHERE,
    WO_SHOW_IN_SUMMARY, /* only: the page has a fuller panel in its place */
    WO_SHOW_IN_PAGE,    /* only */
    WO_SHOW_FOLDED,     /* in the page only, folded away at its end */
} wo_showing;

/* A rule on a battle sheet: "Morale", and what to do. */
typedef struct {
    const char *name, *text;
} wo_step_text;

/* On a battle sheet, a cell to write in. */
#define WO_BOX "\u00a0"

typedef struct wo_panel {
    const char *name; /* if not NULL, its bars or its picture also stand alone as NAME.svg */
    const char *title;
    const char *lead, *footnote; /* sentences above and below; may be NULL */
    wo_showing showing;

    /* A column with no text in any row is left out, heading and all. */
    const char *headings[WO_TABLE_COLUMNS]; /* all NULL for none */
    size_t labels; /* how many of the first columns hold words and not figures; 0 is 1 */
    wo_tone column_armies[WO_TABLE_COLUMNS]; /* neighbours of one army go under its name */
    const char *column_key; /* a sentence that explains a heading; it goes before the footnote */
    wo_bars bars;
    const char *bar_key;  /* a sentence on what the bars show, for where they are drawn */
    const char *sides[2]; /* what WO_BARS_CENTRED's left and right mean: "helps Horde" */
    bool by_army;         /* the page has a half for each; a terminal lists two cells a row */
    size_t summary_rows;  /* the most that a summary shows (of each army); 0 for all */
    wo_row *rows;
    size_t row_count;

    wo_chart charts[WO_ARMIES]; /* one for each army if `by_army`, or else only the first */
    wo_heat_map *heat_map;
    wo_flow *flow;

    /* On a battle sheet. Steps come between the lead and the rows. */
    wo_step_text *steps;
    size_t step_count;
    bool starts_page, is_wide;

    /* Set when it is added. */
    bool grouped; /* an army's columns have headings of their own, so its name goes above them */
    struct wo_panel *next;
} wo_panel;

static inline bool wo_has_charts(const wo_panel *panel) {
    return panel->charts[0].mark_count || panel->charts[1].mark_count;
}

void wo_add_row(wo_report *report, wo_panel *panel, wo_row row);

void wo_add_step(wo_report *report, wo_panel *panel, const char *name, const char *format, ...)
    WO_PRINTF(4, 5);

/* Adds a copy of the panel, unless it has nothing to show. One with only a `lead` is a sentence. */
void wo_add_panel(wo_report *report, const wo_panel *panel);

/* Keeps the `most` heaviest rows, in their order. Returns how many it dropped. */
size_t wo_keep_heaviest(wo_row *rows, size_t *count, size_t most);

/* Puts the heaviest first; equals keep their order. For short panels. */
void wo_sort_rows(wo_panel *panel);

/* Of `shown` items spread evenly over `count`, first and last included, the index of this one. */
size_t wo_spread(size_t item, size_t shown, size_t count);

#endif
