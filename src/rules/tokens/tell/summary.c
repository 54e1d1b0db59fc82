#include "rules/tokens/tell/summary.h"

#include <math.h>
#include <string.h>

#include "report/report.h"

enum { MOST_CURVE_POINTS = 200, MOST_LENGTH_COLUMNS = 30 };

/* Charts by round stop where this share of battles is over, since the rest can drag on. */
static const double NEARLY_ALL = 0.998;

/* ---- The battle's length ---- */

/* The number of rounds within which this share of battles is over. */
static double rounds_quantile(const wo_table *table, double share) {
    size_t row = 0;
    double over = wo_table_number(table, row, "probability");
    while (over < share && row + 1 < wo_table_rows(table)) {
        over += wo_table_number(table, ++row, "probability");
    }
    return wo_table_number(table, row, "rounds");
}

/* NULL for an overrun, which has no rounds. */
static const char *length_sentence(wo_report *report, const wo_table *table) {
    double mean = 0;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        mean += wo_table_number(table, row, "rounds") * wo_table_number(table, row, "probability");
    }
    double low = rounds_quantile(table, 0.05);
    double high = rounds_quantile(table, 0.95);
    if (mean <= 0) {
        return NULL;
    }
    if (low == high) {
        return WO_PHRASE(report, "The battle %slasts %s.",
                         wo_table_rows(table) > 1 ? "nearly always " : "",
                         wo_count_text(report, (uint64_t)low, "round"));
    }
    return WO_PHRASE(
        report, "Battles last %s rounds on average, and nine in ten last from %s to %s.",
        wo_amount_text(report, mean), wo_amount_text(report, low), wo_amount_text(report, high));
}

static wo_mark length_columns(wo_report *report, const wo_table *table) {
    double first = wo_table_number(table, 0, "rounds");
    double span = rounds_quantile(table, NEARLY_ALL) - first + 1;
    wo_mark columns = {WO_MARK_COLUMNS, .width = ceil(span / MOST_LENGTH_COLUMNS)};
    double chances[MOST_LENGTH_COLUMNS] = {0};
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        double later = wo_table_number(table, row, "rounds") - first;
        if (later < span) {
            chances[(int)(later / columns.width)] += wo_table_number(table, row, "probability");
        }
    }
    for (int i = 0; i < MOST_LENGTH_COLUMNS && span > 1; i++) {
        double middle = first - 0.5 + (i + 0.5) * columns.width;
        if (chances[i] > 0) {
            wo_add_point(report, &columns,
                         (wo_point){middle, 0, chances[i], wo_chance_text(report, chances[i])});
        }
    }
    return columns;
}

void wo_draw_rounds(wo_report *report, const wo_table *table) {
    wo_panel panel = {.title = table->caption,
                      .lead = length_sentence(report, table),
                      .showing = WO_SHOW_IN_SUMMARY};
    wo_add_panel(report, &panel);
    panel.name = table->name;
    panel.showing = WO_SHOW_IN_PAGE;
    panel.charts[0] = (wo_chart){.x = {.title = "Rounds fought"}, .y = {"Chance", .percent = true}};
    wo_add_mark(report, &panel.charts[0], length_columns(report, table));
    wo_add_panel(report, &panel);
}

/* ---- Tokens by round ---- */

/* The table has a row for each army in each round. */
static size_t rounds_charted(const wo_table *table) {
    size_t rounds = 1;
    while (rounds < wo_table_rows(table) / WO_ARMIES &&
           wo_table_number(table, (rounds - 1) * WO_ARMIES, "still_fighting") > 1 - NEARLY_ALL) {
        rounds++;
    }
    return rounds;
}

/* From column `low` up to column `high`, which a line does not use. */
static wo_mark token_mark(wo_report *report, const wo_table *table, wo_mark_kind kind, int army,
                          const char *low, const char *high) {
    wo_mark mark = {kind, .tone = wo_army_tone(army)};
    size_t rounds = rounds_charted(table);
    size_t shown = WO_MIN(rounds, MOST_CURVE_POINTS);
    for (size_t i = 0; i < shown; i++) {
        size_t row = wo_spread(i, shown, rounds) * WO_ARMIES + (size_t)army;
        wo_add_point(report, &mark,
                     (wo_point){wo_table_number(table, row, "round"),
                                wo_table_number(table, row, low),
                                .y_high = wo_table_number(table, row, high)});
    }
    return mark;
}

void wo_draw_token_curves(wo_report *report, const wo_table *table) {
    wo_panel panel = {.name = table->name,
                      .title = table->caption,
                      .footnote = "The solid line is the army's average, and the dashed line its "
                                  "foe's. Half of all battles lie within the darker band, and nine "
                                  "in ten within the lighter. A finished battle stays at its last "
                                  "count.",
                      .showing = WO_SHOW_IN_PAGE,
                      .by_army = true};
    for (int army = 0; army < WO_ARMIES && rounds_charted(table) > 1; army++) {
        wo_chart *chart = &panel.charts[army];
        *chart = (wo_chart){.x = {.title = "Round"}, .y = {.title = "Tokens left"}};
        wo_add_mark(report, chart, token_mark(report, table, WO_MARK_BAND, army, "p05", "p95"));
        wo_add_mark(report, chart, token_mark(report, table, WO_MARK_BAND, army, "p25", "p75"));
        wo_add_mark(report, chart,
                    token_mark(report, table, WO_MARK_DASHED_LINE, wo_foe(army), "mean", "mean"));
        wo_add_mark(report, chart, token_mark(report, table, WO_MARK_LINE, army, "mean", "mean"));
    }
    wo_add_panel(report, &panel);
}

/* ---- Damage ---- */

void wo_draw_damage(wo_report *report, const wo_table *table) {
    wo_panel panel = {.title = "The damage that characters take",
                      .footnote = "Damage past 0 hp counts.",
                      .showing = WO_SHOW_IN_PAGE,
                      .headings = {"", "hp", "mean damage"},
                      .by_army = true};
    if (!strcmp(report->contest, "war")) {
        panel.footnote = "Damage adds up over all of the war's battles, with rest to heal in "
                         "between, so it can come to more than a character's hp.";
    }
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {wo_table_text(table, row, "name"),
                               wo_amount_text(report, wo_table_number(table, row, "hp")),
                               wo_amount_text(report, wo_table_number(table, row, "mean_damage"))},
                     .army = wo_table_army(table, row)});
    }
    wo_add_panel(report, &panel);
}
