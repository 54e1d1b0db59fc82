/* A small table of finished phrases, with a bar for each row if it helps. The summary decides what
 * a panel says; the terminal and the page each decide how it looks. */
#ifndef WO_OUTPUT_SUMMARY_PANEL_H
#define WO_OUTPUT_SUMMARY_PANEL_H

#include "output/summary/draft.h"

enum { WO_PANEL_COLUMNS = 8, WO_PANEL_SPANS = 3 };

/* Whose colour something has. */
typedef enum { WO_TONE_NONE, WO_TONE_FIRST, WO_TONE_SECOND, WO_TONE_NEITHER } wo_tone;

static inline wo_tone wo_army_tone(int army) {
    return army ? WO_TONE_SECOND : WO_TONE_FIRST;
}

/* A stretch of a bar, whose whole length is 0 to 1. Unused while its tone is WO_TONE_NONE. */
typedef struct {
    double from, to;
    wo_tone tone;
} wo_span;

typedef struct {
    const char *cells[WO_PANEL_COLUMNS]; /* NULL is as good as "" */
    wo_span spans[WO_PANEL_SPANS];
    const char *remark; /* shown in place of the bar */
    bool stressed;
} wo_row;

typedef enum {
    WO_BARS_NONE,
    WO_BARS_PLAIN,   /* chances, each from the left */
    WO_BARS_SHARED,  /* a part for each army, and maybe one for neither in between */
    WO_BARS_CENTRED, /* from the middle, towards the army that gains */
} wo_bars;

typedef struct {
    const char *title;
    const char *headings[WO_PANEL_COLUMNS]; /* all NULL for a panel without them */
    size_t columns;
    size_t labels; /* the first few columns hold words, which can be long; the rest hold figures */
    size_t army_column; /* the first of the two that the armies head, if both are in the bars */
    wo_bars bars;
    wo_row *rows;
    size_t row_count;
    const char *footnote; /* may be NULL */
} wo_panel;

void wo_panel_add(wo_draft *draft, wo_panel *panel, wo_row row);

bool wo_panel_has_headings(const wo_panel *panel);

/* Gives a row the bar of a WO_BARS_SHARED panel. */
void wo_row_share(wo_row *row, double first, double second);

/* A row of a table, and how much it matters. */
typedef struct {
    size_t row;
    double weight;
} wo_ranked;

typedef struct {
    wo_ranked *items;
    size_t count;
} wo_ranking;

void wo_ranking_add(wo_draft *draft, wo_ranking *ranking, size_t row, double weight);

/* Puts the heaviest first, equals in the table's order, and keeps no more than `most`. Returns how
 * many it dropped. */
size_t wo_ranking_keep(wo_ranking *ranking, size_t most);

/* Puts those that are left back in the table's order. */
void wo_ranking_restore(wo_ranking *ranking);

/* Of `shown` items spread evenly over `count`, first and last included, the index of this one. */
size_t wo_spread_of(size_t item, size_t shown, size_t count);

#endif
