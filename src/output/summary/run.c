#include "output/summary/run.h"

#include <math.h>
#include <string.h>

#include "output/summary/odds.h"

bool wo_is_outcome_table(const wo_table *table) {
    return table->column_count >= 4 && !strcmp(table->columns[0].heading, "army") &&
           wo_column_is_text(table->columns[1]) && !strcmp(table->columns[2].heading, "battles") &&
           !strcmp(table->columns[3].heading, "probability");
}

/* An army's rows, weighed by one of their columns. `table` may be NULL. */
static wo_ranking army_rows(wo_draft *draft, const wo_table *table, int army, const char *heading) {
    wo_ranking rows = {0};
    for (size_t row = 0; table && row < wo_table_rows(table); row++) {
        if (wo_row_is_of(draft, table, row, army)) {
            wo_ranking_add(draft, &rows, row, wo_table_number(table, row, heading));
        }
    }
    return rows;
}

wo_panel wo_outcome_panel(wo_draft *draft, const wo_table *table, int army) {
    wo_panel panel = {
        .title = draft->report->armies[army], .columns = 2, .labels = 1, .bars = WO_BARS_PLAIN};
    wo_ranking rows = army_rows(draft, table, army, "probability");
    wo_ranking_keep(&rows, SIZE_MAX);
    for (size_t i = 0; i < rows.count && wo_is_possible_of(draft, rows.items[i].weight); i++) {
        double chance = rows.items[i].weight;
        wo_panel_add(
            draft, &panel,
            (wo_row){.cells = {wo_cell_text(table, rows.items[i].row, table->columns[1].heading),
                               wo_chance_text_of(draft, chance, 1)},
                     .spans = {{0, chance, wo_army_tone(army)}}});
    }
    return panel;
}

wo_panel wo_character_panel(wo_draft *draft, int army) {
    const wo_table *table = wo_draft_table(draft, "characters");
    wo_panel panel = {.title = draft->report->armies[army],
                      .headings = {"", "falls", "withdraws", "hp", "damage"},
                      .columns = 5,
                      .labels = 1,
                      .bars = WO_BARS_PLAIN};
    wo_ranking rows = army_rows(draft, table, army, "fell");
    wo_ranking_keep(&rows, SIZE_MAX);
    for (size_t i = 0; i < rows.count; i++) {
        size_t row = rows.items[i].row;
        double fell = rows.items[i].weight;
        double withdrew = wo_table_number(table, row, "withdrew");
        const char *hp = wo_amount_text_of(draft, wo_table_number(table, row, "hp"));
        const char *damage = wo_amount_text_of(draft, wo_table_number(table, row, "mean_damage"));
        wo_panel_add(
            draft, &panel,
            (wo_row){.cells = {wo_cell_text(table, row, "name"), wo_chance_text_of(draft, fell, 1),
                               withdrew > 0 ? wo_chance_text_of(draft, withdrew, 1) : "", hp,
                               damage},
                     .spans = {{0, fell, wo_army_tone(army)},
                               {fell, fell + withdrew, WO_TONE_NEITHER}}});
    }
    return panel;
}

/* ---- Losses ---- */

/* Two figures of this length leave a terminal no room for the other columns. */
static const double LEAST_TOTAL_LEFT_OUT = 1e8;

/* The mean percentage lost in the battles with this result; NaN if there were none. */
static double mean_loss_when(const wo_draft *draft, int army, const char *result) {
    const wo_table *table = wo_draft_table(draft, "casualties");
    double chance = 0;
    double sum = 0;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        if (wo_row_is_of(draft, table, row, army) && wo_cell_is(table, row, "result", result)) {
            double probability = wo_table_number(table, row, "probability");
            chance += probability;
            sum += probability * wo_table_number(table, row, "loss_percent");
        }
    }
    return wo_is_possible_of(draft, chance) ? sum / chance : (double)NAN;
}

/* A war's `count` takes in reinforcements that may never arrive, so the percentage beside it would
 * not be of that total. */
static const char *troops_lost_text(wo_draft *draft, int army) {
    const wo_table *table = wo_draft_table(draft, "units");
    double troops = 0;
    double lost = 0;
    for (size_t row = 0; table && row < wo_table_rows(table); row++) {
        if (wo_row_is_of(draft, table, row, army)) {
            troops += wo_table_number(table, row, "count");
            lost += wo_table_number(table, row, "mean_lost");
        }
    }
    if (troops <= 0) {
        return "";
    }
    if (wo_draft_table(draft, "war_battles") || troops >= LEAST_TOTAL_LEFT_OUT) {
        return wo_amount_text_of(draft, lost);
    }
    return WO_PHRASE(draft, "%s of %s", wo_amount_text_of(draft, lost),
                     wo_amount_text_of(draft, troops));
}

wo_panel wo_loss_panel(wo_draft *draft) {
    wo_panel panel = {.title = "Losses to expect",
                      .headings = {"", "on average", "troops", "in victory", "in defeat"},
                      .columns = 5,
                      .labels = 1};
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_row row = {.cells = {draft->report->armies[army],
                                wo_share_text_of(draft, draft->report->mean_loss_percent[army]),
                                troops_lost_text(draft, army)}};
        if (wo_draft_table(draft, "casualties")) {
            row.cells[3] = wo_share_text_of(draft, mean_loss_when(draft, army, "won"));
            row.cells[4] = wo_share_text_of(draft, mean_loss_when(draft, army, "lost"));
        }
        wo_panel_add(draft, &panel, row);
    }
    return panel;
}

wo_panel wo_unit_panel(wo_draft *draft, int army, size_t most) {
    const wo_table *table = wo_draft_table(draft, "units");
    wo_panel panel = {.title = draft->report->armies[army],
                      .headings = {"", "troops", "mean lost", "90% range"},
                      .columns = 4,
                      .labels = 1};
    wo_ranking rows = army_rows(draft, table, army, "mean_lost");
    size_t dropped = wo_ranking_keep(&rows, most);
    wo_ranking_restore(&rows);
    for (size_t i = 0; i < rows.count; i++) {
        size_t row = rows.items[i].row;
        const char *low = wo_amount_text_of(draft, wo_table_number(table, row, "p05"));
        const char *high = wo_amount_text_of(draft, wo_table_number(table, row, "p95"));
        wo_panel_add(
            draft, &panel,
            (wo_row){
                .cells = {wo_cell_text(table, row, "unit"),
                          wo_amount_text_of(draft, wo_table_number(table, row, "count")),
                          wo_amount_text_of(draft, rows.items[i].weight),
                          !strcmp(low, high) ? low : WO_PHRASE(draft, "%s to %s", low, high)}});
    }
    if (dropped) {
        panel.footnote = WO_PHRASE(draft, "And %s more with smaller losses, in the units table.",
                                   wo_grouped((int64_t)dropped).text);
    }
    return panel;
}

/* ---- Length ---- */

double wo_rounds_quantile(const wo_table *rounds, double share) {
    size_t row = 0;
    double over = wo_table_number(rounds, row, "probability");
    while (over < share && row + 1 < wo_table_rows(rounds)) {
        over += wo_table_number(rounds, ++row, "probability");
    }
    return wo_table_number(rounds, row, "rounds");
}

const char *wo_length_sentence(wo_draft *draft) {
    const wo_table *table = wo_draft_table(draft, "rounds");
    double mean = 0;
    for (size_t row = 0; table && row < wo_table_rows(table); row++) {
        mean += wo_table_number(table, row, "rounds") * wo_table_number(table, row, "probability");
    }
    if (mean <= 0) {
        return NULL;
    }
    int64_t low = (int64_t)wo_rounds_quantile(table, 0.05);
    int64_t high = (int64_t)wo_rounds_quantile(table, 0.95);
    if (low == high) {
        return WO_PHRASE(draft, "The battle %slasts %s round%s.",
                         wo_table_rows(table) > 1 ? "nearly always " : "", wo_grouped(low).text,
                         wo_plural(low));
    }
    return WO_PHRASE(draft,
                     "Battles last %s rounds on average, and nine in ten last from %s to %s.",
                     wo_amount_text_of(draft, mean), wo_grouped(low).text, wo_grouped(high).text);
}

/* ---- Wars ---- */

/* The first row of each battle, weighed by its chance of ending the war. */
static wo_ranking battle_rows(wo_draft *draft, const wo_table *table) {
    wo_ranking rows = {0};
    for (size_t row = 0; table && row < wo_table_rows(table); row += WO_ODDS_ROWS) {
        wo_ranking_add(draft, &rows, row, wo_table_number(table, row, "ends_war"));
    }
    return rows;
}

static wo_row battle_row(wo_draft *draft, const wo_table *table, size_t first) {
    double fought = wo_table_number(table, first, "fought");
    /* The first battle needs no caveat on its "always". */
    wo_row row = {.cells = {wo_cell_text(table, first, "battle"),
                            first ? wo_chance_text_of(draft, fought, 1) : "always"}};
    if (fought > 0) {
        wo_win_rates odds = wo_odds_at(table, first / WO_ODDS_ROWS);
        row.cells[2] = wo_chance_text_of(draft, wo_table_number(table, first, "ends_war"), 1);
        row.cells[3] = wo_chance_text_of(draft, odds.chance[0], 1);
        row.cells[4] = wo_chance_text_of(draft, odds.chance[1], 1);
        wo_row_share(&row, odds.chance[0], odds.chance[1]);
    }
    return row;
}

wo_panel wo_war_panel(wo_draft *draft, size_t most) {
    const wo_table *table = wo_draft_table(draft, "war_battles");
    const char *const *armies = draft->report->armies;
    wo_panel panel = {.title = "The battles, and who wins each if it is fought",
                      .headings = {"", "fought", "ends war", armies[0], armies[1]},
                      .columns = 5,
                      .army_column = 3,
                      .labels = 1,
                      .bars = WO_BARS_SHARED};
    wo_ranking rows = battle_rows(draft, table);
    size_t dropped = wo_ranking_keep(&rows, most);
    wo_ranking_restore(&rows);
    for (size_t i = 0; i < rows.count; i++) {
        wo_panel_add(draft, &panel, battle_row(draft, table, rows.items[i].row));
    }
    if (dropped) {
        panel.footnote = WO_PHRASE(
            draft, "And %zu more, less likely to end the war, in the war_battles table.", dropped);
    }
    return panel;
}

wo_panel wo_war_strength_panel(wo_draft *draft) {
    const wo_table *table = wo_draft_table(draft, "war_battles");
    const char *const *armies = draft->report->armies;
    wo_panel panel = {.title = "The strength that each army brings, on average",
                      .headings = {"", armies[0], armies[1]},
                      .columns = 3,
                      .labels = 1,
                      .army_column = 1,
                      .bars = WO_BARS_SHARED};
    double greatest = 0;
    for (size_t row = 0; table && row < wo_table_rows(table); row++) {
        greatest = fmax(greatest, wo_table_number(table, row, "mean_strength"));
    }
    for (size_t first = 0; table && first < wo_table_rows(table); first += WO_ODDS_ROWS) {
        double ours = wo_table_number(table, first, "mean_strength");
        double theirs = wo_table_number(table, first + 1, "mean_strength");
        wo_row row = {.cells = {wo_cell_text(table, first, "battle"),
                                wo_amount_text_of(draft, ours), wo_amount_text_of(draft, theirs)},
                      .spans = {{0.5 - ours / greatest / 2, 0.5, WO_TONE_FIRST},
                                {0.5, 0.5 + theirs / greatest / 2, WO_TONE_SECOND}}};
        if (wo_table_number(table, first, "fought") > 0) {
            wo_panel_add(draft, &panel, row);
        }
    }
    return panel;
}

const char *wo_war_sentence(wo_draft *draft) {
    const wo_table *table = wo_draft_table(draft, "war_battles");
    wo_ranking rows = battle_rows(draft, table);
    if (!wo_ranking_keep(&rows, 1)) {
        return NULL;
    }
    const char *battle = wo_cell_text(table, rows.items[0].row, "battle");
    if (!wo_is_possible_of(draft, 1 - rows.items[0].weight)) {
        return WO_PHRASE(draft, "The war is %s decided at %s.", wo_chance_text_of(draft, 1, 1),
                         battle);
    }
    return WO_PHRASE(draft, "The war is most often decided at %s (%s).", battle,
                     wo_chance_text_of(draft, rows.items[0].weight, 1));
}
