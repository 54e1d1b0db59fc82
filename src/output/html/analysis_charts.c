/* The sections of a sweep's, a balance's and a sensitivity's page. */
#include <math.h>
#include <string.h>

#include "output/html/html.h"
#include "output/html/plot.h"
#include "output/summary/summary.h"

enum {
    MOST_CURVE_POINTS = 400,
    MOST_DOTS = 25,
    MOST_VALUES = 25,
    MOST_HEAT_ROWS = 31,
    MOST_HEAT_COLUMNS = 25,
    MOST_CHANGES = 40,
    MOST_LOSS_CHANGES = 12,
};

/* What fits across a heat map: cells with figures on a phone, and characters of labels. */
enum { PHONE_CELLS = 11, PHONE_CHARACTERS = 36, PAGE_CHARACTERS = 100 };

static const wo_axis CHANCE_AXIS = {"Chance of victory", 0, 100, .percent = true};

/* ---- A sweep of one path ---- */

/* The points to draw, each weighed by minus its value and so in rising order. None if some value
 * is a word. */
static wo_ranking curve_points(wo_draft *draft, const wo_sweep_grid *grid) {
    wo_ranking points = {0};
    size_t count = grid->axes[0].count;
    size_t shown = WO_MIN(count, MOST_CURVE_POINTS);
    for (size_t i = 0; i < shown; i++) {
        size_t index = wo_spread_of(i, shown, count);
        double value = wo_value_number_of(wo_sweep_value(grid, 0, index));
        if (isnan(value)) {
            return (wo_ranking){0};
        }
        wo_ranking_add(draft, &points, index * grid->axes[0].stride, -value);
    }
    wo_ranking_keep(&points, SIZE_MAX);
    return points;
}

static void put_army_curve(const wo_plot *plot, const wo_table *table, wo_ranking points,
                           int army) {
    wo_series line = {0};
    wo_series band = {0};
    for (size_t i = 0; i < points.count; i++) {
        size_t row = points.items[i].row * WO_ODDS_ROWS + (size_t)army;
        double x = -points.items[i].weight;
        wo_series_add(plot->draft, &line,
                      (wo_point){.x = x, .y = 100 * wo_table_number(table, row, "probability")});
        wo_series_add(plot->draft, &band,
                      (wo_point){x, 100 * wo_table_number(table, row, "ci_low"),
                                 100 * wo_table_number(table, row, "ci_high")});
    }
    wo_plot_band(plot, band, wo_army_tone(army));
    wo_plot_line(plot, line, wo_army_tone(army), "");
    for (size_t i = 0; line.count <= MOST_DOTS && i < line.count; i++) {
        wo_plot_dot(plot, line.points[i], wo_army_tone(army),
                    wo_chance_text_of(plot->draft, line.points[i].y / 100, 1));
    }
}

static void put_sweep_curve(wo_draft *draft, const wo_sweep_grid *grid) {
    wo_ranking points = curve_points(draft, grid);
    if (points.count < 3) {
        return;
    }
    wo_axis x = {grid->axes[0].path, -points.items[0].weight,
                 -points.items[points.count - 1].weight, .whole = true};
    for (size_t i = 0; i < points.count; i++) {
        x.whole &= points.items[i].weight == floor(points.items[i].weight);
    }
    wo_html_open_section(draft, "How the odds move");
    wo_html_legend(draft, "", NULL);
    wo_plot plot = wo_plot_open(draft, x, CHANCE_AXIS);
    for (int army = 0; army < WO_ARMIES; army++) {
        put_army_curve(&plot, grid->table, points, army);
    }
    wo_plot_close(&plot);
    wo_html_close_section(draft);
}

/* ---- A sweep of two ---- */

/* The deeper the colour, the longer the lead. */
static void put_heat_cell(wo_draft *draft, wo_win_rates odds) {
    double lead = odds.chance[0] - odds.chance[1];
    const char *text = wo_heat_text(draft, &odds);
    WO_MARKUP(draft, "<td class=\"$$\" style=\"--lead:$\" title=\"$ against $\">$</td>",
              wo_tone_class(wo_army_tone(lead < 0)), strlen(text) > 3 ? " word" : "",
              wo_fixed(fabs(lead), 2).text, wo_chance_text_of(draft, odds.chance[0], 1),
              wo_chance_text_of(draft, odds.chance[1], 1), text);
}

/* Returns the number of points that it drew. */
static size_t put_heat_row(wo_draft *draft, const wo_sweep_grid *grid, size_t index,
                           size_t columns) {
    size_t shown = 0;
    WO_MARKUP(draft, "<tr><th scope=\"row\">$</th>", wo_sweep_value(grid, 0, index));
    for (wo_win_rates odds; wo_heat_cell(grid, index, shown, columns, &odds); shown++) {
        put_heat_cell(draft, odds);
    }
    wo_html_put(draft, "</tr>\n");
    return shown;
}

/* The class that turns the columns' labels on end where they would not fit side by side. */
static const char *label_class(const wo_sweep_grid *grid, size_t columns) {
    size_t longest = 0;
    for (size_t column = 0; column < columns; column++) {
        size_t index = wo_spread_of(column, columns, grid->axes[1].count);
        longest = WO_MAX(longest, strlen(wo_sweep_value(grid, 1, index)));
    }
    if (longest * columns > PAGE_CHARACTERS) {
        return " crowded";
    }
    return longest * columns > PHONE_CHARACTERS ? " snug" : "";
}

static size_t put_heat_map(wo_draft *draft, const wo_sweep_grid *grid) {
    wo_sweep_axis down = grid->axes[0];
    wo_sweep_axis across = grid->axes[1];
    size_t rows = WO_MIN(down.count, MOST_HEAT_ROWS);
    size_t columns = WO_MIN(across.count, MOST_HEAT_COLUMNS);
    wo_html_open_section(draft, wo_heat_title(draft));
    wo_html_legend(draft, "favours ", NULL);
    WO_MARKUP(draft,
              "<figure><div class=\"y-title\">$</div>\n"
              "<table class=\"heat$$\" style=\"--columns:$\">\n",
              down.path, columns > PHONE_CELLS ? " dense" : "", label_class(grid, columns),
              wo_grouped((int64_t)columns).text);
    size_t shown = 0;
    for (size_t row = 0; row < rows; row++) {
        shown += put_heat_row(draft, grid, wo_spread_of(row, rows, down.count), columns);
    }
    wo_html_put(draft, "<tr><th scope=\"row\"></th>");
    for (size_t column = 0; column < columns; column++) {
        WO_MARKUP(draft, "<th scope=\"col\">$</th>",
                  wo_sweep_value(grid, 1, wo_spread_of(column, columns, across.count)));
    }
    WO_MARKUP(draft, "</tr></table><div class=\"x-title\">$</div></figure>\n", across.path);
    wo_html_close_section(draft);
    return shown;
}

void wo_html_sweep(wo_draft *draft) {
    wo_sweep_grid grid = wo_sweep_grid_of(draft);
    size_t shown = grid.points;
    if (grid.axis_count == 1) {
        put_sweep_curve(draft, &grid);
    }
    if (grid.axis_count == 2) {
        shown = put_heat_map(draft, &grid);
    } else {
        for (size_t axis = 0; axis < grid.axis_count; axis++) {
            wo_panel panel = wo_sweep_panel(draft, &grid, axis, MOST_VALUES);
            wo_html_panel_section(draft, &panel);
        }
    }
    wo_html_paragraph(draft, "small", wo_sweep_footnote(draft, &grid, shown));
}

/* ---- Balance and sensitivity ---- */

/* Both ends of every step. None if some value is a word. */
static wo_series balance_steps(wo_draft *draft, const wo_table *table) {
    static const char *const ENDS[] = {"from", "to"};
    wo_series line = {0};
    size_t count = table ? wo_table_rows(table) : 0;
    size_t shown = WO_MIN(count, MOST_CURVE_POINTS);
    for (size_t i = 0; i < shown * WO_COUNT(ENDS); i++) {
        size_t row = wo_spread_of(i / WO_COUNT(ENDS), shown, count);
        double x = wo_value_number_of(wo_cell_text(table, row, ENDS[i % WO_COUNT(ENDS)]));
        if (isnan(x)) {
            return (wo_series){0};
        }
        wo_series_add(draft, &line,
                      (wo_point){.x = x, .y = 100 * wo_table_number(table, row, "probability")});
    }
    return line;
}

static void put_balance_curve(wo_draft *draft) {
    const wo_table *answer = wo_draft_table(draft, "balance");
    wo_series line = balance_steps(draft, wo_draft_table(draft, "balance_curve"));
    if (!line.count) {
        return;
    }
    wo_point best = {.x = wo_value_number_of(wo_cell_text(answer, 0, "value")),
                     .y = 100 * wo_table_number(answer, 0, "probability")};
    wo_axis x = {wo_cell_text(answer, 0, "path"), best.x, best.x, .whole = true};
    for (size_t i = 0; i < line.count; i++) {
        x.low = fmin(x.low, line.points[i].x);
        x.high = fmax(x.high, line.points[i].x);
        x.whole &= line.points[i].x == floor(line.points[i].x);
    }
    int army = wo_balance_army(draft);
    wo_axis y = CHANCE_AXIS;
    y.title = WO_PHRASE(draft, "%s for %s", y.title, draft->report->armies[army]);
    double target = 100 * draft->report->target_chance;
    wo_html_open_section(draft, "The search");
    wo_plot plot = wo_plot_open(draft, x, y);
    wo_plot_line(&plot, line, wo_army_tone(army), "");
    wo_plot_level(&plot, target);
    wo_plot_dot(&plot, best, wo_army_tone(army), wo_cell_text(answer, 0, "value"));
    wo_plot_close(&plot);
    WO_MARKUP(
        draft,
        "<p class=\"small\">The dashed line is the target of $%, and the dot is the answer.$</p>\n",
        wo_number_text_of(draft, target),
        draft->report->options.exact
            ? ""
            : " The search's odds are rough; the answer's come from fresh dice.");
    wo_html_close_section(draft);
}

void wo_html_balance(wo_draft *draft) {
    wo_panel panel = wo_balance_panel(draft);
    wo_html_panel_section(draft, &panel);
    put_balance_curve(draft);
}

void wo_html_sensitivity(wo_draft *draft) {
    wo_panel panel = wo_sensitivity_odds_panel(draft, MOST_CHANGES);
    wo_html_panel_section(draft, &panel);
    panel = wo_sensitivity_loss_panel(draft, MOST_LOSS_CHANGES);
    wo_html_panel_section(draft, &panel);
}
