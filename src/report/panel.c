/* Panels: their bars, marks and rows, and their order in a report. */
#include <math.h>
#include <string.h>

#include "report/report.h"

wo_bar wo_plain_bar(double share, wo_tone tone) {
    return (wo_bar){{{0, share, tone}}};
}

wo_bar wo_shared_bar(double first, double second) {
    return (wo_bar){{{0, first, WO_TONE_FIRST},
                     {first, 1 - second, WO_TONE_NEITHER},
                     {1 - second, 1, WO_TONE_SECOND}}};
}

wo_bar wo_centred_bar(double reach, wo_tone tone) {
    double end = (1 + reach) / 2;
    return (wo_bar){{{fmin(end, 0.5), fmax(end, 0.5), tone}}};
}

void wo_add_point(wo_report *report, wo_mark *mark, wo_point point) {
    WO_APPEND(&report->arena, mark->points, mark->count, point);
}

void wo_add_mark(wo_report *report, wo_chart *chart, wo_mark mark) {
    if (mark.count) {
        WO_APPEND(&report->arena, chart->marks, chart->mark_count, mark);
    }
}

static void keep_cells(wo_report *report, const char **cells) {
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        cells[column] = cells[column] ? wo_report_keep(report, cells[column]) : "";
    }
}

void wo_add_row(wo_report *report, wo_panel *panel, wo_row row) {
    keep_cells(report, row.cells);
    WO_APPEND(&report->arena, panel->rows, panel->row_count, row);
}

/* Panels for the summary alone take their turn among those that are shown everywhere. */
static wo_showing turn_of(const wo_panel *panel) {
    return panel->showing == WO_SHOW_IN_SUMMARY ? WO_SHOW_EVERYWHERE : panel->showing;
}

/* NULL if a panel that is shown with this one already has it. */
static const char *new_column_key(const wo_report *report, const wo_panel *panel) {
    for (const wo_panel *other = report->panels; other; other = other->next) {
        if (other->column_key == panel->column_key && other->showing == panel->showing) {
            return NULL;
        }
    }
    return panel->column_key;
}

void wo_add_step(wo_report *report, wo_panel *panel, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wo_step_text step = {name, wo_arena_vprintf(&report->arena, format, arguments)};
    va_end(arguments);
    WO_APPEND(&report->arena, panel->steps, panel->step_count, step);
}

void wo_add_panel(wo_report *report, const wo_panel *panel) {
    bool charted = wo_has_charts(panel) || panel->heat_map || panel->flow;
    bool empty = !charted && !panel->row_count && !panel->lead && !panel->step_count;
    wo_panel *copy = empty ? NULL : WO_NEW(&report->arena, wo_panel, 1);
    if (!copy) {
        return;
    }
    *copy = *panel;
    copy->labels = WO_MAX(panel->labels, 1);
    copy->name = charted || (panel->row_count && panel->bars) ? panel->name : NULL;
    copy->footnote = wo_join_sentences(report, new_column_key(report, panel), panel->footnote);
    keep_cells(report, copy->headings);
    for (size_t column = 0; column < WO_TABLE_COLUMNS; column++) {
        copy->grouped |= copy->column_armies[column] && *copy->headings[column];
    }
    wo_panel **place = &report->panels;
    while (*place && turn_of(*place) <= turn_of(copy)) {
        place = &(*place)->next;
    }
    copy->next = *place;
    *place = copy;
}

/* The last of the lightest. */
static size_t lightest_row(const wo_row *rows, size_t count) {
    size_t lightest = 0;
    for (size_t row = 1; row < count; row++) {
        lightest = rows[row].weight <= rows[lightest].weight ? row : lightest;
    }
    return lightest;
}

size_t wo_keep_heaviest(wo_row *rows, size_t *count, size_t most) {
    size_t all = *count;
    for (size_t row = most; row < all; row++) {
        size_t lightest = lightest_row(rows, most);
        if (rows[row].weight > rows[lightest].weight) {
            memmove(rows + lightest, rows + lightest + 1, (most - lightest - 1) * sizeof *rows);
            rows[most - 1] = rows[row];
        }
    }
    *count = WO_MIN(all, most);
    return all - *count;
}

/* An insertion sort, since qsort may reorder equals. */
void wo_sort_rows(wo_panel *panel) {
    for (size_t sorted = 1; sorted < panel->row_count; sorted++) {
        wo_row row = panel->rows[sorted];
        size_t at = sorted;
        for (; at > 0 && panel->rows[at - 1].weight < row.weight; at--) {
            panel->rows[at] = panel->rows[at - 1];
        }
        panel->rows[at] = row;
    }
}

size_t wo_spread(size_t item, size_t shown, size_t count) {
    if (shown < 2) {
        return 0;
    }
    return (size_t)(((uint64_t)item * (count - 1) + (shown - 1) / 2) / (shown - 1));
}
