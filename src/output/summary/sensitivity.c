#include "output/summary/sensitivity.h"

#include <math.h>
#include <string.h>

/* Something that a change moves, and the column that says how far. */
typedef struct {
    const char *name, *heading;
    double points; /* percentage points to one of the column's units */
    bool welcome;  /* an army wants more of it */
} measure;

/* A path with many choices, such as an army's situation, would crowd out all the others. */
enum { MOST_OF_ONE_PATH = 2 };

static const measure ODDS = {"the chance of victory", "change", 100, true};
static const measure LOSSES = {"the losses", "loss_change", 1, false};

static bool same_change(const wo_table *table, size_t a, size_t b) {
    return !strcmp(wo_cell_text(table, a, "description"), wo_cell_text(table, b, "description"));
}

/* In percentage points. `first` is a change's row for the first army. Rows are in order of their
 * own size, so the second army's may be anywhere. */
static double move_of(const wo_draft *draft, const measure *what, size_t first, int army) {
    const wo_table *table = wo_draft_table(draft, "sensitivity");
    size_t row = army ? 0 : first;
    while (army && row + 1 < wo_table_rows(table) &&
           (row == first || !same_change(table, row, first))) {
        row++;
    }
    return what->points * wo_table_number(table, row, what->heading);
}

/* The changes that move anything, by the further that they move either army. */
static wo_ranking rank_changes(wo_draft *draft, const measure *what, size_t *idle) {
    const wo_table *table = wo_draft_table(draft, "sensitivity");
    wo_ranking changes = {0};
    *idle = 0;
    for (size_t first = 0; table && first < wo_table_rows(table); first++) {
        if (!wo_row_is_of(draft, table, first, 0)) {
            continue;
        }
        double size =
            fmax(fabs(move_of(draft, what, first, 0)), fabs(move_of(draft, what, first, 1)));
        if (wo_is_possible_of(draft, size / 100)) {
            wo_ranking_add(draft, &changes, first, size);
        } else {
            ++*idle;
        }
    }
    return changes;
}

static const char *move_text(wo_draft *draft, double points) {
    wo_numeral numeral = wo_fixed(points, 1);
    return WO_PHRASE(draft, "%s%s", points >= 0.05 ? "+" : "", numeral.text);
}

const char *wo_sensitivity_verdict(wo_draft *draft) {
    size_t idle;
    wo_ranking changes = rank_changes(draft, &ODDS, &idle);
    wo_ranking_keep(&changes, 1);
    if (!changes.count) {
        return "No single change that was tried moved the odds.";
    }
    size_t first = changes.items[0].row;
    int army = fabs(move_of(draft, &ODDS, first, 1)) > fabs(move_of(draft, &ODDS, first, 0));
    double move = move_of(draft, &ODDS, first, army);
    return WO_PHRASE(
        draft,
        "The change that matters most, \"%s\", %s the chance of victory for %s by %s points.",
        wo_cell_text(wo_draft_table(draft, "sensitivity"), first, "description"),
        move > 0 ? "raises" : "lowers", draft->report->armies[army],
        fabs(move) < 0.05 ? "under 0.1" : wo_fixed(fabs(move), 1).text);
}

static wo_row change_row(wo_draft *draft, const measure *what, wo_ranked change, double largest) {
    const wo_table *table = wo_draft_table(draft, "sensitivity");
    double first = move_of(draft, what, change.row, 0);
    double second = move_of(draft, what, change.row, 1);
    double length = change.weight / largest / 2;
    wo_row row = {.cells = {wo_cell_text(table, change.row, "description"), move_text(draft, first),
                            move_text(draft, second)}};
    row.spans[0] = (first > second) == what->welcome ? (wo_span){0.5 - length, 0.5, WO_TONE_FIRST}
                                                     : (wo_span){0.5, 0.5 + length, WO_TONE_SECOND};
    return row;
}

/* Leaves the `most` largest changes, in order, with only a few of any one path. */
static void keep_varied(const wo_table *table, wo_ranking *changes, size_t most) {
    wo_ranking_keep(changes, SIZE_MAX);
    size_t kept = 0;
    for (size_t i = 0; i < changes->count && kept < most; i++) {
        const char *path = wo_cell_text(table, changes->items[i].row, "path");
        size_t alike = 0;
        for (size_t earlier = 0; earlier < kept; earlier++) {
            alike += wo_cell_is(table, changes->items[earlier].row, "path", path);
        }
        if (alike < MOST_OF_ONE_PATH) {
            changes->items[kept++] = changes->items[i];
        }
    }
    changes->count = kept;
}

static const char *left_out_text(wo_draft *draft, size_t dropped, size_t idle) {
    const char *others = dropped ? WO_PHRASE(draft, "%zu more", dropped) : "";
    const char *none = idle ? WO_PHRASE(draft, "%zu with no effect", idle) : "";
    const char *limit =
        dropped ? WO_PHRASE(draft, "No setting gets more than %d rows. ", MOST_OF_ONE_PATH) : "";
    return WO_PHRASE(draft, "%sLeft out: %s%s%s; to see them all, add --csv sensitivity.", limit,
                     others, dropped && idle ? " and " : "", none);
}

static wo_panel change_panel(wo_draft *draft, const measure *what, size_t most) {
    const char *const *armies = draft->report->armies;
    wo_panel panel = {.title = WO_PHRASE(draft, "What moves %s, in percentage points", what->name),
                      .headings = {"", armies[0], armies[1]},
                      .columns = 3,
                      .labels = 1,
                      .army_column = 1,
                      .bars = WO_BARS_CENTRED};
    size_t idle;
    wo_ranking changes = rank_changes(draft, what, &idle);
    size_t moving = changes.count;
    keep_varied(wo_draft_table(draft, "sensitivity"), &changes, most);
    size_t dropped = moving - changes.count;
    for (size_t i = 0; i < changes.count; i++) {
        wo_panel_add(draft, &panel,
                     change_row(draft, what, changes.items[i], changes.items[0].weight));
    }
    if (dropped || idle) {
        panel.footnote = left_out_text(draft, dropped, idle);
    }
    return panel;
}

wo_panel wo_sensitivity_odds_panel(wo_draft *draft, size_t most) {
    wo_panel panel = change_panel(draft, &ODDS, most);
    const wo_table *table = wo_draft_table(draft, "sensitivity");
    double margin = 0;
    for (size_t row = 0; table && row < wo_table_rows(table); row++) {
        margin = fmax(margin, wo_row_margin(table, row, ODDS.heading));
    }
    if (margin > 0) {
        panel.footnote = WO_PHRASE(draft, "The margin is at most %s.%s%s",
                                   wo_margin_text_of(draft, margin, wo_decimals_for(margin)),
                                   panel.footnote ? " " : "", panel.footnote ? panel.footnote : "");
    }
    return panel;
}

wo_panel wo_sensitivity_loss_panel(wo_draft *draft, size_t most) {
    wo_panel panel = change_panel(draft, &LOSSES, most);
    panel.footnote = NULL;
    return panel;
}
