/* The sections of a run's page. Each is left out if the report lacks its table. */
#include <math.h>
#include <string.h>

#include "output/html/html.h"
#include "output/html/plot.h"
#include "output/summary/summary.h"

enum { MOST_UNITS = 30, MOST_CURVE_POINTS = 200, MOST_LENGTH_COLUMNS = 30 };

/* Charts by round stop where this share of battles is over, since the rest can drag on. */
static const double NEARLY_ALL = 0.998;

/* Draws one army's half of a section. */
typedef void half_fn(wo_draft *draft, const wo_table *table, int army);

static bool has_army(const wo_draft *draft, const wo_table *table, int army) {
    size_t row = 0;
    while (row < wo_table_rows(table) && !wo_row_is_of(draft, table, row, army)) {
        row++;
    }
    return row < wo_table_rows(table);
}

static void put_halves(wo_draft *draft, const wo_table *table, half_fn *half) {
    wo_html_put(draft, "<div class=\"halves\">\n");
    for (int army = 0; army < WO_ARMIES; army++) {
        if (has_army(draft, table, army)) {
            wo_html_put(draft, "<div>");
            wo_html_army_heading(draft, army);
            half(draft, table, army);
            wo_html_put(draft, "</div>\n");
        }
    }
    wo_html_put(draft, "</div>\n");
}

static void put_halved_section(wo_draft *draft, const wo_table *table, const char *title,
                               half_fn *half, const char *footnote) {
    if (table) {
        wo_html_open_section(draft, title);
        put_halves(draft, table, half);
        wo_html_paragraph(draft, "small", footnote);
        wo_html_close_section(draft);
    }
}

/* ---- Odds ---- */

static void put_big_chance(wo_draft *draft, const wo_row *row, int army) {
    const char *chance = row->cells[1];
    const char *aside = row->remark ? row->remark : row->cells[2];
    if (!chance) {
        chance = "never";
        aside = WO_PHRASE(draft, "in %s", wo_battles_text_of(draft));
    }
    WO_MARKUP(draft,
              "<div><div class=\"key $\"><bdi>$</bdi></div>"
              "<div><strong>$</strong> <span class=\"small\">$</span></div></div>\n",
              wo_tone_class(wo_army_tone(army)), draft->report->armies[army], chance, aside);
}

void wo_html_odds(wo_draft *draft) {
    wo_panel panel = wo_odds_panel(draft);
    if (panel.row_count < WO_ARMIES) {
        return;
    }
    wo_html_put(draft, "<div class=\"odds\"><div class=\"chances\">\n");
    put_big_chance(draft, &panel.rows[0], 0);
    put_big_chance(draft, &panel.rows[1], 1);
    wo_html_put(draft, "</div>\n");
    wo_row shares = {0};
    wo_row_share(&shares, panel.rows[0].spans[0].to, panel.rows[1].spans[0].to);
    wo_html_bar(draft, &shares, WO_BARS_SHARED);
    wo_html_put(draft, "<p class=\"legend\">");
    for (size_t i = WO_ARMIES; i < panel.row_count; i++) {
        const wo_row *row = &panel.rows[i];
        WO_MARKUP(draft, "<span class=\"key neither\">$: <b>$</b> $</span> ", row->cells[0],
                  row->cells[1], row->remark ? row->remark : row->cells[2]);
    }
    wo_html_put(draft, "</p></div>\n");
}

/* ---- Panels ---- */

static void put_outcomes(wo_draft *draft, const wo_table *table, int army) {
    wo_panel panel = wo_outcome_panel(draft, table, army);
    wo_html_panel(draft, &panel);
}

static void put_characters(wo_draft *draft, const wo_table *table, int army) {
    (void)table;
    wo_panel panel = wo_character_panel(draft, army);
    wo_html_panel(draft, &panel);
}

static void put_units(wo_draft *draft, const wo_table *table, int army) {
    (void)table;
    wo_panel panel = wo_unit_panel(draft, army, MOST_UNITS);
    wo_html_panel(draft, &panel);
}

static void put_war(wo_draft *draft) {
    wo_panel panel = wo_war_panel(draft, SIZE_MAX);
    panel.footnote = wo_war_sentence(draft);
    wo_html_panel_section(draft, &panel);
    panel = wo_war_strength_panel(draft);
    wo_html_panel_section(draft, &panel);
}

/* ---- Round by round ---- */

static double last_round_shown(const wo_draft *draft) {
    const wo_table *rounds = wo_draft_table(draft, "rounds");
    return rounds ? wo_rounds_quantile(rounds, NEARLY_ALL) : 0;
}

static wo_series token_series(wo_draft *draft, const wo_table *table, int army, const char *low,
                              const char *high) {
    double last = last_round_shown(draft);
    wo_ranking rows = {0};
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        if (wo_row_is_of(draft, table, row, army) && wo_table_number(table, row, "round") <= last) {
            wo_ranking_add(draft, &rows, row, 0);
        }
    }
    wo_series series = {0};
    size_t shown = WO_MIN(rows.count, MOST_CURVE_POINTS);
    for (size_t i = 0; i < shown; i++) {
        size_t row = rows.items[wo_spread_of(i, shown, rows.count)].row;
        wo_series_add(draft, &series,
                      (wo_point){wo_table_number(table, row, "round"),
                                 wo_table_number(table, row, low),
                                 wo_table_number(table, row, high)});
    }
    return series;
}

static void put_token_curve(wo_draft *draft, const wo_table *table, int army) {
    double most = 0;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        most = fmax(most, wo_table_number(table, row, "mean"));
    }
    wo_axis x = {"Round", wo_table_number(table, 0, "round"), last_round_shown(draft),
                 .whole = true};
    wo_axis y = {"Tokens left", 0, wo_plot_ceiling(most), .whole = true};
    wo_plot plot = wo_plot_open(draft, x, y);
    wo_tone tone = wo_army_tone(army);
    wo_plot_band(&plot, token_series(draft, table, army, "p05", "p95"), tone);
    wo_plot_band(&plot, token_series(draft, table, army, "p25", "p75"), tone);
    wo_plot_line(&plot, token_series(draft, table, wo_foe(army), "mean", "mean"),
                 wo_army_tone(wo_foe(army)), "dashed");
    wo_plot_line(&plot, token_series(draft, table, army, "mean", "mean"), tone, "");
    wo_plot_close(&plot);
}

static void put_length_chart(wo_draft *draft, const wo_table *table) {
    double first = wo_table_number(table, 0, "rounds");
    double span = last_round_shown(draft) - first + 1;
    double width = ceil(span / MOST_LENGTH_COLUMNS);
    size_t columns = (size_t)ceil(span / width);
    double chances[MOST_LENGTH_COLUMNS] = {0};
    double tallest = 0;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        size_t column = (size_t)((wo_table_number(table, row, "rounds") - first) / width);
        if (column < columns) {
            chances[column] += wo_table_number(table, row, "probability");
            tallest = fmax(tallest, chances[column]);
        }
    }
    wo_axis x = {"Rounds fought", first - 0.5, first - 0.5 + (double)columns * width,
                 .whole = true};
    wo_axis y = {"Chance", 0, wo_plot_ceiling(100 * tallest), .percent = true};
    wo_plot plot = wo_plot_open(draft, x, y);
    for (size_t column = 0; column < columns; column++) {
        wo_point at = {x.low + ((double)column + 0.5) * width, 0, 100 * chances[column]};
        if (chances[column] > 0) {
            wo_plot_column(&plot, at, width, WO_TONE_NONE,
                           wo_chance_text_of(draft, chances[column], 1));
        }
    }
    wo_plot_close(&plot);
}

static void put_rounds(wo_draft *draft) {
    const char *sentence = wo_length_sentence(draft);
    if (!sentence) {
        return;
    }
    put_halved_section(draft, wo_draft_table(draft, "token_curves"), "Tokens, round by round",
                       put_token_curve,
                       "The solid line is the army's average, and the dashed line its foe's. Half "
                       "of all battles lie within the darker band, and nine in ten within the "
                       "lighter. A finished battle stays at its last count.");
    const wo_table *rounds = wo_draft_table(draft, "rounds");
    wo_html_open_section(draft, "How long it lasts");
    wo_html_paragraph(draft, "lead", sentence);
    if (last_round_shown(draft) > wo_table_number(rounds, 0, "rounds")) {
        put_length_chart(draft, rounds);
    }
    wo_html_close_section(draft);
}

/* ---- Losses ---- */

enum { FINEST_STEP = 5, MOST_LOSS_COLUMNS = 100 / FINEST_STEP + 1 };

/* Both armies' losses, on the same scales. */
typedef struct {
    double step; /* the percentage points from one column to the next */
    size_t columns;
    double tallest;
    double chances[WO_ARMIES][MOST_LOSS_COLUMNS][WO_TONE_NEITHER + 1]; /* by the winner's tone */
} loss_histogram;

static wo_tone winner_of(const wo_table *table, size_t row, int army) {
    if (wo_cell_is(table, row, "result", "won")) {
        return wo_army_tone(army);
    }
    return wo_cell_is(table, row, "result", "lost") ? wo_army_tone(wo_foe(army)) : WO_TONE_NEITHER;
}

static void count_losses(const wo_draft *draft, const wo_table *table, loss_histogram *losses) {
    *losses = (loss_histogram){.step = 2 * FINEST_STEP};
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        if (fmod(wo_table_number(table, row, "loss_percent"), 2 * FINEST_STEP) != 0) {
            losses->step = FINEST_STEP;
        }
    }
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        int army = wo_row_is_of(draft, table, row, 1);
        double percent = fmin(wo_table_number(table, row, "loss_percent"), 100);
        size_t column = (size_t)lround(percent / losses->step);
        double *chances = losses->chances[army][column];
        chances[winner_of(table, row, army)] += wo_table_number(table, row, "probability");
        losses->tallest = fmax(losses->tallest, chances[WO_TONE_FIRST] + chances[WO_TONE_SECOND] +
                                                    chances[WO_TONE_NEITHER]);
    }
    losses->columns = (size_t)(100 / losses->step) + 1;
}

static void put_loss_chart(wo_draft *draft, const wo_table *table, int army) {
    loss_histogram losses;
    count_losses(draft, table, &losses);
    wo_axis x = {"Share of the army lost", -losses.step / 2, 100 + losses.step / 2, true, true};
    wo_axis y = {"Chance", 0, wo_plot_ceiling(100 * losses.tallest), .percent = true};
    wo_plot plot = wo_plot_open(draft, x, y);
    const wo_tone stack[] = {wo_army_tone(army), WO_TONE_NEITHER, wo_army_tone(wo_foe(army))};
    for (size_t column = 0; column < losses.columns; column++) {
        wo_point at = {.x = (double)column * losses.step};
        for (size_t i = 0; i < WO_COUNT(stack); i++) {
            double chance = losses.chances[army][column][stack[i]];
            at.y = at.y_high;
            at.y_high += 100 * chance;
            if (wo_is_possible_of(draft, chance)) {
                wo_plot_column(&plot, at, losses.step, stack[i],
                               wo_chance_text_of(draft, chance, 1));
            }
        }
    }
    wo_plot_close(&plot);
}

static void put_losses(wo_draft *draft) {
    wo_panel panel = wo_loss_panel(draft);
    wo_html_open_section(draft, panel.title);
    wo_html_panel(draft, &panel);
    const wo_table *table = wo_draft_table(draft, "casualties");
    if (table && draft->report->mean_loss_percent[0] + draft->report->mean_loss_percent[1] > 0) {
        put_halves(draft, table, put_loss_chart);
        wo_win_rates odds = wo_odds_at(wo_draft_table(draft, "win_rates"), 0);
        bool undecided = odds.chance[WO_DRAW_ROW] + odds.chance[WO_STALEMATE_ROW] > 0;
        wo_html_legend(draft, "won by ", undecided ? "by neither" : NULL);
    }
    wo_html_close_section(draft);
    put_halved_section(draft, wo_draft_table(draft, "units"), "Losses by unit", put_units,
                       "A unit's losses are within its range nine times in ten.");
}

static void put_outcome_sections(wo_draft *draft, bool endings) {
    for (const wo_table *table = draft->report->tables; table; table = table->next) {
        if (wo_is_outcome_table(table) && wo_table_rows(table) &&
            endings == !strcmp(table->name, "endings")) {
            put_halved_section(draft, table, wo_caption(draft, table), put_outcomes, NULL);
        }
    }
}

void wo_html_run(wo_draft *draft) {
    put_war(draft);
    put_outcome_sections(draft, true);
    put_halved_section(draft, wo_draft_table(draft, "characters"), "The characters' risks",
                       put_characters,
                       "Each bar shows the chance to fall and then, in grey, to withdraw. The "
                       "damage is an average.");
    put_rounds(draft);
    put_losses(draft);
    put_outcome_sections(draft, false);
}
