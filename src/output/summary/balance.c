#include "output/summary/balance.h"

#include <string.h>

int wo_balance_army(const wo_draft *draft) {
    return wo_row_is_of(draft, wo_draft_table(draft, "balance"), 0, 1);
}

/* How often the army wins, to follow "victory comes". */
static const char *how_often(wo_draft *draft, double chance) {
    const char *text = wo_chance_text_of(draft, chance, 1);
    if (strchr(text, '%')) {
        return WO_PHRASE(draft, "%s of the time", text);
    }
    return draft->report->options.exact
               ? text
               : WO_PHRASE(draft, "%s in %s", text, wo_battles_text_of(draft));
}

const char *wo_balance_verdict(wo_draft *draft) {
    const wo_table *table = wo_draft_table(draft, "balance");
    const char *target = wo_number_text_of(draft, 100 * draft->report->target_chance);
    const char *army = wo_cell_text(table, 0, "army");
    const char *path = wo_cell_text(table, 0, "path");
    const char *value = wo_cell_text(table, 0, "value");
    const char *often = how_often(draft, wo_table_number(table, 0, "probability"));
    if (draft->report->out_of_reach) {
        return WO_PHRASE(draft,
                         "The target of %s%% is out of reach. The nearest is at %s = %s, where "
                         "victory for %s comes %s.",
                         target, path, value, army, often);
    }
    return WO_PHRASE(draft,
                     "Set %s to %s. Victory for %s then comes %s, the nearest there is to %s%%.",
                     path, value, army, often, target);
}

static const char *step_name(const char *step) {
    if (!strcmp(step, "nearest")) {
        return "Nearest";
    }
    return strcmp(step, "below") != 0 ? "A step above" : "A step below";
}

wo_panel wo_balance_panel(wo_draft *draft) {
    const wo_table *table = wo_draft_table(draft, "balance_steps");
    int army = wo_balance_army(draft);
    wo_panel panel = {.title = WO_PHRASE(draft, "The chance of victory for %s, step by step",
                                         draft->report->armies[army]),
                      .headings = {"", "values", "chance"},
                      .columns = 4,
                      .labels = 2,
                      .bars = WO_BARS_PLAIN};
    for (size_t row = 0; table && row < wo_table_rows(table); row++) {
        const char *from = wo_cell_text(table, row, "from");
        const char *to = wo_cell_text(table, row, "to");
        bool single = !strcmp(from, to);
        double chance = wo_table_number(table, row, "probability");
        double margin = wo_row_margin(table, row, "probability");
        wo_panel_add(draft, &panel,
                     (wo_row){.cells = {step_name(wo_cell_text(table, row, "step")),
                                        single ? from : WO_PHRASE(draft, "%s to %s", from, to),
                                        wo_chance_text_of(draft, chance, 1),
                                        wo_margin_text_of(draft, margin, 1)},
                              .spans = {{0, chance, wo_army_tone(army)}},
                              .stressed = wo_cell_is(table, row, "step", "nearest")});
        if (!single) {
            panel.footnote = "The odds move in steps: every value in a range gives the same.";
        }
    }
    return panel;
}
