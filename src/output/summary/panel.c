#include "output/summary/panel.h"

#include <stdlib.h>

void wo_panel_add(wo_draft *draft, wo_panel *panel, wo_row row) {
    wo_row *rows = wo_arena_grow(&draft->scratch, panel->rows, panel->row_count, sizeof *rows);
    if (rows) {
        rows[panel->row_count++] = row;
        panel->rows = rows;
    }
}

bool wo_panel_has_headings(const wo_panel *panel) {
    return panel->headings[0] || panel->headings[1];
}

void wo_row_share(wo_row *row, double first, double second) {
    row->spans[0] = (wo_span){0, first, WO_TONE_FIRST};
    row->spans[1] = (wo_span){first, 1 - second, WO_TONE_NEITHER};
    row->spans[2] = (wo_span){1 - second, 1, WO_TONE_SECOND};
}

void wo_ranking_add(wo_draft *draft, wo_ranking *ranking, size_t row, double weight) {
    wo_ranked *items =
        wo_arena_grow(&draft->scratch, ranking->items, ranking->count, sizeof *items);
    if (items) {
        items[ranking->count++] = (wo_ranked){row, weight};
        ranking->items = items;
    }
}

static int by_row(const void *left, const void *right) {
    const wo_ranked *a = left;
    const wo_ranked *b = right;
    return (a->row > b->row) - (a->row < b->row);
}

static int by_weight(const void *left, const void *right) {
    const wo_ranked *a = left;
    const wo_ranked *b = right;
    int order = (a->weight < b->weight) - (a->weight > b->weight);
    return order ? order : by_row(left, right);
}

size_t wo_ranking_keep(wo_ranking *ranking, size_t most) {
    if (ranking->count) {
        qsort(ranking->items, ranking->count, sizeof *ranking->items, by_weight);
    }
    size_t dropped = ranking->count - WO_MIN(ranking->count, most);
    ranking->count -= dropped;
    return dropped;
}

void wo_ranking_restore(wo_ranking *ranking) {
    if (ranking->count) {
        qsort(ranking->items, ranking->count, sizeof *ranking->items, by_row);
    }
}

size_t wo_spread_of(size_t item, size_t shown, size_t count) {
    if (shown < 2) {
        return 0;
    }
    return (size_t)(((uint64_t)item * (count - 1) + (shown - 1) / 2) / (shown - 1));
}
