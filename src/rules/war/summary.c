#include "rules/war/summary.h"

#include <math.h>

#include "engine/tally.h"
#include "report/report.h"

enum { SUMMARY_BATTLES = 6 };

/* Each battle has a row for each wo_result, from row `first` on. */
static wo_row battle_row(wo_report *report, const wo_table *table, size_t first) {
    double fought = wo_table_number(table, first, "fought");
    wo_row row = {.cells = {wo_table_text(table, first, "battle"),
                            first ? wo_chance_text(report, fought) : "always"},
                  .weight = wo_table_number(table, first, "ends_war")};
    if (fought > 0) {
        double wins[WO_ARMIES] = {wo_table_number(table, first, "probability"),
                                  wo_table_number(table, first + 1, "probability")};
        row.cells[2] = wo_chance_text(report, row.weight);
        row.cells[3] = wo_chance_text(report, wins[0]);
        row.cells[4] = wo_chance_text(report, wins[1]);
        row.bar = wo_shared_bar(wins[0], wins[1]);
    }
    return row;
}

static void add_battles_panel(wo_report *report, const wo_table *table) {
    wo_panel panel = {.name = table->name,
                      .title = "The battles, and who wins each if it is fought",
                      .showing = WO_SHOW_FIRST,
                      .headings = {"", "fought", "ends war"},
                      .column_armies = {[3] = WO_TONE_FIRST, [4] = WO_TONE_SECOND},
                      .bars = WO_BARS_SHARED,
                      .summary_rows = SUMMARY_BATTLES};
    for (size_t first = 0; first < wo_table_rows(table); first += WO_RESULTS) {
        wo_add_row(report, &panel, battle_row(report, table, first));
    }
    wo_add_panel(report, &panel);
}

static void add_strength_panel(wo_report *report, const wo_table *table) {
    wo_panel panel = {.name = "war_strength",
                      .title = "The strength that each army brings, on average",
                      .showing = WO_SHOW_IN_PAGE,
                      .column_armies = {[1] = WO_TONE_FIRST, [2] = WO_TONE_SECOND},
                      .bars = WO_BARS_CENTRED};
    double greatest = 1;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        greatest = fmax(greatest, wo_table_number(table, row, "mean_strength"));
    }
    for (size_t first = 0; first < wo_table_rows(table); first += WO_RESULTS) {
        double left = wo_table_number(table, first, "mean_strength");
        double right = wo_table_number(table, first + 1, "mean_strength");
        wo_row row = {.cells = {wo_table_text(table, first, "battle"), wo_amount_text(report, left),
                                wo_amount_text(report, right)},
                      .bar = {{{0.5 - left / greatest / 2, 0.5, WO_TONE_FIRST},
                               {0.5, 0.5 + right / greatest / 2, WO_TONE_SECOND}}}};
        if (wo_table_number(table, first, "fought") > 0) {
            wo_add_row(report, &panel, row);
        }
    }
    wo_add_panel(report, &panel);
}

void wo_draw_war_battles(wo_report *report, const wo_table *table) {
    add_battles_panel(report, table);
    add_strength_panel(report, table);
}
