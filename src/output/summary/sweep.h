/* What a sweep says. */
#ifndef WO_OUTPUT_SUMMARY_SWEEP_H
#define WO_OUTPUT_SUMMARY_SWEEP_H

#include "output/summary/odds.h"

/* One path of a sweep. Its values are `stride` points apart. */
typedef struct {
    const char *path;
    size_t count, stride;
} wo_sweep_axis;

/* The `sweep` table as a grid. If it was interrupted, the grid has cells past its last point. */
typedef struct {
    const wo_table *table;
    size_t points;
    wo_sweep_axis *axes;
    size_t axis_count; /* 0 if there are no points */
    double margin;     /* the widest of any army's chance */
} wo_sweep_grid;

/* How many columns of paths a table starts with: 0 unless it is a sweep's. */
size_t wo_sweep_path_count(const wo_table *table);

wo_sweep_grid wo_sweep_grid_of(wo_draft *draft);

/* The value of this index along an axis. */
const char *wo_sweep_value(const wo_sweep_grid *grid, size_t axis, size_t index);

const char *wo_sweep_verdict(wo_draft *draft, const wo_sweep_grid *grid);

/* The odds at up to `most` values of a path, averaged over the other paths if there are any. */
wo_panel wo_sweep_panel(wo_draft *draft, const wo_sweep_grid *grid, size_t axis, size_t most);

/* Says how exact the figures are, and whether points were left out. NULL if there is no need. */
const char *wo_sweep_footnote(wo_draft *draft, const wo_sweep_grid *grid, size_t points_shown);

/* The odds in one of `columns` spread across a two-path sweep, at this index of its first path.
 * False past the last column, and past the last point that was finished. */
bool wo_heat_cell(const wo_sweep_grid *grid, size_t index, size_t column, size_t columns,
                  wo_win_rates *odds);

/* What the cells of a two-path sweep's heat map hold, and one of them: "62", "<1" or "never". */
const char *wo_heat_title(wo_draft *draft);
const char *wo_heat_text(wo_draft *draft, const wo_win_rates *odds);

#endif
