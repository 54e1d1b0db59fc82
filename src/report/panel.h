/* A panel is one part of what people read: a title over rows of finished phrases, bars or a chart.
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
#ifndef WO_REPORT_PANEL_H
#define WO_REPORT_PANEL_H

#include "report/phrase.h"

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

/* ---- Panels ---- */

/* The summary is what a terminal and Markdown show; it should fit in 24 lines. The page is HTML.
 * Panels are shown in this order, and otherwise as they were added. */
typedef enum {
    WO_SHOW_FIRST = -1,
    WO_SHOW_EVERYWHERE,
    WO_SHOW_IN_SUMMARY, /* only: the page has a fuller panel in its place */
    WO_SHOW_IN_PAGE,    /* only */
    WO_SHOW_FOLDED,     /* in the page only, folded away at its end */
} wo_showing;

typedef struct wo_panel {
    const char *name; /* if not NULL, its bars, chart or heat map also stand alone as NAME.svg */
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

    /* Set when it is added. */
    bool grouped; /* an army's columns have headings of their own, so its name goes above them */
    struct wo_panel *next;
} wo_panel;

static inline bool wo_has_charts(const wo_panel *panel) {
    return panel->charts[0].mark_count || panel->charts[1].mark_count;
}

void wo_add_row(wo_report *report, wo_panel *panel, wo_row row);

/* Adds a copy of the panel, unless it has nothing to show. One with only a `lead` is a sentence. */
void wo_add_panel(wo_report *report, const wo_panel *panel);

/* Keeps the `most` heaviest rows, in their order. Returns how many it dropped. */
size_t wo_keep_heaviest(wo_row *rows, size_t *count, size_t most);

/* Puts the heaviest first; equals keep their order. For short panels. */
void wo_sort_rows(wo_panel *panel);

/* Of `shown` items spread evenly over `count`, first and last included, the index of this one. */
size_t wo_spread(size_t item, size_t shown, size_t count);

#endif
