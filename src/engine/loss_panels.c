#include "engine/tables.h"

#include <math.h>
#include <string.h>

#include "report/report.h"

/* ---- Casualties ---- */

enum { FINEST_STEP = 5, MOST_COLUMNS = 100 / FINEST_STEP + 1 };

/* In the order in which they are stacked. */
typedef enum { WON, NEITHER, LOST, FATES } fate;

typedef struct {
    double step; /* the percentage points from one column to the next */
    double chances[WO_ARMIES][FATES][MOST_COLUMNS];
    double totals[WO_ARMIES][FATES], loss_sums[WO_ARMIES][FATES];
} loss_histogram;

static fate fate_of(const wo_table *table, size_t row) {
    const char *result = wo_table_text(table, row, "result");
    if (!strcmp(result, "won")) {
        return WON;
    }
    return strcmp(result, "lost") != 0 ? NEITHER : LOST;
}

static loss_histogram count_losses(const wo_table *table) {
    loss_histogram losses = {.step = 2 * FINEST_STEP};
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        if (fmod(wo_table_number(table, row, "loss_percent"), 2 * FINEST_STEP) != 0) {
            losses.step = FINEST_STEP;
        }
    }
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        int army = wo_table_army(table, row);
        fate result = fate_of(table, row);
        double percent = fmin(wo_table_number(table, row, "loss_percent"), 100);
        double chance = wo_table_number(table, row, "probability");
        losses.chances[army][result][lround(percent / losses.step)] += chance;
        losses.totals[army][result] += chance;
        losses.loss_sums[army][result] += chance * percent / 100;
    }
    return losses;
}

static wo_chart loss_chart(wo_report *report, const loss_histogram *losses, int army) {
    const int winners[FATES] = {army, -1, wo_foe(army)};
    wo_chart chart = {.x = {"Share of the army lost", -losses->step / 200, 1 + losses->step / 200,
                            .percent = true},
                      .y = {"Chance", .percent = true}};
    double heights[MOST_COLUMNS] = {0};
    for (int result = 0; result < FATES; result++) {
        int winner = winners[result];
        wo_mark columns = {
            WO_MARK_COLUMNS, winner < 0 ? WO_TONE_NEITHER : wo_army_tone(winner),
            WO_PHRASE(report, "won by %s", winner < 0 ? "neither" : report->armies[winner]),
            .width = losses->step / 100};
        for (int column = 0; column < MOST_COLUMNS; column++) {
            double chance = losses->chances[army][result][column];
            if (wo_is_possible(chance)) {
                wo_add_point(report, &columns,
                             (wo_point){column * columns.width, heights[column],
                                        heights[column] + chance, wo_chance_text(report, chance)});
            }
            heights[column] += chance;
        }
        wo_add_mark(report, &chart, columns);
    }
    return chart;
}

void wo_draw_casualties(wo_report *report, const wo_table *table) {
    static const char *const WHEN[FATES] = {"in victory", "when neither wins", "in defeat"};
    loss_histogram losses = count_losses(table);
    wo_panel panel = {
        .name = table->name, .title = table->caption, .showing = WO_SHOW_IN_PAGE, .by_army = true};
    for (int army = 0; army < WO_ARMIES; army++) {
        panel.charts[army] = loss_chart(report, &losses, army);
        for (int result = 0; result < FATES; result++) {
            double chance = losses.totals[army][result];
            if (wo_is_possible(chance)) {
                wo_add_row(report, &panel,
                           (wo_row){.cells = {WO_PHRASE(report, "Mean loss %s", WHEN[result]),
                                              wo_share_text(report, losses.loss_sums[army][result] /
                                                                        chance)},
                                    .army = army});
            }
        }
    }
    wo_add_panel(report, &panel);
}

/* ---- Units ---- */

enum { MOST_UNITS = 30 };

const char *wo_loss_range_text(wo_report *report, const wo_table *table, size_t row) {
    const char *low = wo_amount_text(report, wo_table_number(table, row, "p05"));
    const char *high = wo_amount_text(report, wo_table_number(table, row, "p95"));
    return !strcmp(low, high) ? low : WO_PHRASE(report, "%s to %s", low, high);
}

static wo_row unit_row(wo_report *report, const wo_table *table, size_t row) {
    return (wo_row){.cells = {wo_table_text(table, row, "unit"),
                              wo_amount_text(report, wo_table_number(table, row, "count")),
                              wo_amount_text(report, wo_table_number(table, row, "mean_lost")),
                              wo_loss_range_text(report, table, row)},
                    .army = wo_table_army(table, row)};
}

void wo_draw_units(wo_report *report, const wo_table *table) {
    wo_panel panel = {.title = table->caption,
                      .footnote = "A unit's losses are within its range nine times in ten.",
                      .showing = WO_SHOW_IN_PAGE,
                      .headings = {"", "troops", "mean lost", "90% range"},
                      .by_army = true};
    size_t shown[WO_ARMIES] = {0};
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        if (shown[wo_table_army(table, row)]++ < MOST_UNITS) {
            wo_add_row(report, &panel, unit_row(report, table, row));
        }
    }
    if (panel.row_count < wo_table_rows(table)) {
        panel.footnote = WO_PHRASE(report, "%s The units table has all %s.", panel.footnote,
                                   wo_count_text(report, wo_table_rows(table), "unit"));
    }
    wo_add_panel(report, &panel);
}
