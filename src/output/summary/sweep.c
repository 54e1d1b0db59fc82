#include "output/summary/sweep.h"

#include <math.h>
#include <string.h>

#include "base/fraction.h"

size_t wo_sweep_path_count(const wo_table *table) {
    for (size_t column = table->column_count; !strcmp(table->name, "sweep") && column > 0;) {
        if (!strcmp(table->columns[--column].heading, "result")) {
            return column;
        }
    }
    return 0;
}

static const char *value_at(const wo_sweep_grid *grid, size_t point, size_t axis) {
    const char *value = wo_table_cell(grid->table, point * WO_ODDS_ROWS, axis).text;
    return value ? value : "";
}

const char *wo_sweep_value(const wo_sweep_grid *grid, size_t axis, size_t index) {
    return value_at(grid, index * grid->axes[axis].stride, axis);
}

/* A path changes only at multiples of its stride, and so do all the paths before it, whose stride
 * is `outer` (0 if they never change). A value given twice hides a change, hence the divisor. */
static size_t find_stride(const wo_sweep_grid *grid, size_t axis, size_t outer) {
    size_t stride = outer;
    for (size_t point = 1; point < grid->points && stride != 1; point++) {
        if (strcmp(value_at(grid, point, axis), value_at(grid, point - 1, axis)) != 0) {
            stride = (size_t)wo_gcd(stride, point);
        }
    }
    return stride;
}

static double widest_margin(const wo_sweep_grid *grid) {
    double margin = 0;
    for (size_t point = 0; point < grid->points; point++) {
        for (size_t army = 0; army < WO_ARMIES; army++) {
            size_t row = point * WO_ODDS_ROWS + army;
            margin = fmax(margin, wo_row_margin(grid->table, row, "probability"));
        }
    }
    return margin;
}

wo_sweep_grid wo_sweep_grid_of(wo_draft *draft) {
    const wo_table *table = wo_draft_table(draft, "sweep");
    size_t axis_count = table ? wo_sweep_path_count(table) : 0;
    wo_sweep_axis *axes = WO_NEW(&draft->scratch, wo_sweep_axis, axis_count);
    if (!table || !axes) {
        return (wo_sweep_grid){0};
    }
    wo_sweep_grid grid = {table, wo_table_rows(table) / WO_ODDS_ROWS, axes, axis_count, 0};
    grid.margin = widest_margin(&grid);
    size_t outer = 0;
    for (size_t axis = 0; axis < axis_count; axis++) {
        size_t stride = find_stride(&grid, axis, outer);
        size_t span = outer ? outer : grid.points;
        axes[axis] = (wo_sweep_axis){.path = table->columns[axis].heading,
                                     .count = stride ? (span + stride - 1) / stride : 1,
                                     .stride = stride ? stride : grid.points};
        outer = stride;
    }
    return grid;
}

static double chance_at(const wo_sweep_grid *grid, size_t point, int army) {
    return wo_table_number(grid->table, point * WO_ODDS_ROWS + (size_t)army, "probability");
}

/* "a = 1, b = 2" */
static const char *point_text(wo_draft *draft, const wo_sweep_grid *grid, size_t point) {
    const char *text = "";
    for (size_t axis = 0; axis < grid->axis_count; axis++) {
        text = WO_PHRASE(draft, "%s%s%s = %s", text, axis ? ", " : "", grid->axes[axis].path,
                         value_at(grid, point, axis));
    }
    return text;
}

/* Its values alone: "1" or "1 and 2". */
static const char *short_point_text(wo_draft *draft, const wo_sweep_grid *grid, size_t point) {
    const char *text = value_at(grid, point, 0);
    for (size_t axis = 1; axis < grid->axis_count; axis++) {
        text = WO_PHRASE(draft, "%s%s%s", text, axis + 1 < grid->axis_count ? ", " : " and ",
                         value_at(grid, point, axis));
    }
    return text;
}

const char *wo_sweep_verdict(wo_draft *draft, const wo_sweep_grid *grid) {
    if (!grid->axis_count) {
        return "No point of the sweep was finished.";
    }
    size_t best = 0;
    size_t worst = 0;
    double most = chance_at(grid, 0, 0);
    double least = most;
    for (size_t point = 1; point < grid->points; point++) {
        double chance = chance_at(grid, point, 0);
        best = chance > most ? point : best;
        worst = chance < least ? point : worst;
        most = fmax(most, chance);
        least = fmin(least, chance);
    }
    const char *army = draft->report->armies[0];
    if (best == worst) {
        return WO_PHRASE(draft, "Victory for %s is as likely at every point: %s.", army,
                         wo_chance_text_of(draft, most, 1));
    }
    return WO_PHRASE(draft, "Victory for %s is likeliest at %s (%s) and least likely at %s (%s).",
                     army, point_text(draft, grid, best), wo_chance_text_of(draft, most, 1),
                     short_point_text(draft, grid, worst), wo_chance_text_of(draft, least, 1));
}

/* Over all the points at which an axis has the value of this index. */
static void mean_chances(const wo_sweep_grid *grid, size_t axis, size_t index,
                         double chances[WO_ARMIES]) {
    wo_sweep_axis along = grid->axes[axis];
    double sums[WO_ARMIES] = {0};
    double count = 0;
    for (size_t start = index * along.stride; start < grid->points;
         start += along.count * along.stride) {
        for (size_t point = start; point < WO_MIN(start + along.stride, grid->points); point++) {
            sums[0] += chance_at(grid, point, 0);
            sums[1] += chance_at(grid, point, 1);
            count++;
        }
    }
    chances[0] = sums[0] / count;
    chances[1] = sums[1] / count;
}

wo_panel wo_sweep_panel(wo_draft *draft, const wo_sweep_grid *grid, size_t axis, size_t most) {
    wo_sweep_axis along = grid->axes[axis];
    const char *const *armies = draft->report->armies;
    wo_panel panel = {.title =
                          WO_PHRASE(draft, "Who wins, by %s%s", along.path,
                                    grid->axis_count > 1 ? ", averaged over the other paths" : ""),
                      .headings = {"value", armies[0], armies[1], "neither"},
                      .columns = 4,
                      .labels = 1,
                      .army_column = 1,
                      .bars = WO_BARS_SHARED};
    size_t shown = WO_MIN(along.count, most);
    bool undecided = false;
    for (size_t i = 0; i < shown; i++) {
        size_t index = wo_spread_of(i, shown, along.count);
        double chances[WO_ARMIES];
        mean_chances(grid, axis, index, chances);
        double neither = 1 - chances[0] - chances[1];
        wo_row row = {.cells = {wo_sweep_value(grid, axis, index),
                                wo_chance_text_of(draft, chances[0], 1),
                                wo_chance_text_of(draft, chances[1], 1)}};
        /* Less than this is what rounding leaves of the subtraction. */
        row.cells[3] = neither > 1e-12 ? wo_chance_text_of(draft, neither, 1) : "";
        undecided |= row.cells[3][0] != '\0';
        wo_row_share(&row, chances[0], chances[1]);
        wo_panel_add(draft, &panel, row);
    }
    panel.columns -= !undecided;
    if (shown < along.count) {
        panel.footnote = WO_PHRASE(draft, "These are %zu of %s values; the sweep table has all.",
                                   shown, wo_grouped((int64_t)along.count).text);
    }
    return panel;
}

const char *wo_sweep_footnote(wo_draft *draft, const wo_sweep_grid *grid, size_t points_shown) {
    const char *left_out = "";
    if (points_shown < grid->points) {
        left_out = WO_PHRASE(draft, "These are %zu of %s points; the sweep table has all.",
                             points_shown, wo_grouped((int64_t)grid->points).text);
    }
    if (grid->margin <= 0) {
        return *left_out ? left_out : NULL;
    }
    return WO_PHRASE(draft, "%s%sThe margin is at most %s.", left_out, *left_out ? " " : "",
                     wo_margin_text_of(draft, grid->margin, wo_decimals_for(grid->margin)));
}

bool wo_heat_cell(const wo_sweep_grid *grid, size_t index, size_t column, size_t columns,
                  wo_win_rates *odds) {
    size_t point = index * grid->axes[0].stride +
                   wo_spread_of(column, columns, grid->axes[1].count) * grid->axes[1].stride;
    if (column >= columns || point >= grid->points) {
        return false;
    }
    *odds = wo_odds_at(grid->table, point);
    return true;
}

const char *wo_heat_title(wo_draft *draft) {
    return WO_PHRASE(draft, "The chance of victory for %s, in percent", draft->report->armies[0]);
}

const char *wo_heat_text(wo_draft *draft, const wo_win_rates *odds) {
    const char *text = wo_chance_text_of(draft, odds->chance[0], 0);
    return wo_arena_copy(&draft->scratch, text, strcspn(text, "%"));
}
