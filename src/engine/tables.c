#include "engine/tables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Drawing casualties ---- */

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

static void draw_casualties(wo_report *report, const wo_table *table) {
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

/* ---- Drawing units ---- */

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

static void draw_units(wo_report *report, const wo_table *table) {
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

/* ---- Tables ---- */

void wo_put_share(wo_table *table, uint64_t count, uint64_t total) {
    if (total == WO_CERTAINTY) {
        wo_put_empty(table);
    } else {
        wo_put_number(table, (double)count);
    }
    wo_put_number(table, wo_estimate_chance(count, total).value);
}

void wo_put_interval(wo_table *table, wo_estimate estimate) {
    wo_put_number(table, estimate.low);
    wo_put_number(table, estimate.high);
}

void wo_put_win_rate(wo_table *table, const wo_report *report, const wo_odds *odds, int result) {
    static const char *const RESULTS[] = {"win", "win", "draw", "stalemate"};
    wo_put_text(table, RESULTS[result]);
    if (result < WO_ARMIES) {
        wo_put_text(table, report->armies[result]);
    } else {
        wo_put_empty(table);
    }
    if (odds->total == 0) { /* a battle that no war reached */
        wo_put_number(table, 0);
        wo_put_number(table, NAN);
        wo_put_interval(table, (wo_estimate){NAN, NAN, NAN});
        return;
    }
    wo_put_share(table, odds->results[result], odds->total);
    wo_put_interval(table, wo_estimate_chance(odds->results[result], odds->total));
}

const wo_table_spec wo_win_rates_table = {
    .name = "win_rates",
    .caption = "Who wins",
    .columns = {WO_WIN_RATE_COLUMNS},
};

void wo_add_win_rates(wo_report *report, const wo_odds *odds) {
    wo_table *table = wo_add_table(report, &wo_win_rates_table);
    for (int result = 0; result < WO_RESULTS; result++) {
        wo_put_win_rate(table, report, odds, result);
    }
}

static const wo_table_spec ENDINGS = {
    .name = "endings",
    .caption = "How it ends for each army",
    .columns = {{"army", WO_TEXT}, {"ending", WO_TEXT}, WO_SHARE_COLUMNS, WO_INTERVAL_COLUMNS},
    .draw = wo_draw_outcomes,
};

void wo_add_endings(wo_report *report, const char *const *names, const uint64_t *counts,
                    uint64_t total) {
    wo_table *table = wo_add_table(report, &ENDINGS);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (const char *const *name = names; *name; name++, counts++) {
            wo_put_text(table, report->armies[army]);
            wo_put_text(table, *name);
            wo_put_share(table, *counts, total);
            wo_put_interval(table, wo_estimate_chance(*counts, total));
        }
    }
}

uint64_t wo_battles_at_level(const wo_losses *losses, int level) {
    uint64_t count = 0;
    for (int result = 0; result < WO_RESULTS; result++) {
        count += losses->counts[result][level];
    }
    return count;
}

void wo_odds_from_losses(const wo_losses *losses, wo_odds *odds) {
    for (int result = 0; result < WO_RESULTS; result++) {
        for (int level = 0; level <= losses[0].steps; level++) {
            odds->results[result] += losses[0].counts[result][level];
        }
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_u128 sum = 0;
        wo_u128 squares = 0;
        for (unsigned level = 0; level <= (unsigned)losses[army].steps; level++) {
            wo_u128 battles = wo_battles_at_level(&losses[army], (int)level);
            sum += battles * level;
            squares += battles * level * level;
        }
        odds->loss[army] = wo_moments_of(sum, squares, losses[army].steps, odds->total);
    }
}

static const wo_table_spec CASUALTIES = {
    .name = "casualties",
    .caption = "The share of each army that is lost",
    .columns = {{"army", WO_TEXT},
                {"result", WO_TEXT},
                {"loss_percent", WO_WHOLE},
                WO_SHARE_COLUMNS},
    .draw = draw_casualties,
};

void wo_add_casualties(wo_report *report, const wo_losses losses[WO_ARMIES], uint64_t total) {
    static const char *const NAMES[] = {"won", "lost", "draw", "stalemate"};
    bool whole = 100 % losses[0].steps == 0 && 100 % losses[1].steps == 0;
    wo_table_spec spec = CASUALTIES;
    spec.columns[2].type = whole ? WO_WHOLE : WO_MEAN;
    wo_table *table = wo_add_table(report, &spec);
    for (int army = 0; army < WO_ARMIES; army++) {
        const int results[] = {army, wo_foe(army), WO_DRAW, WO_STALEMATE};
        for (int way = 0; way < WO_RESULTS; way++) {
            const uint64_t *counts = losses[army].counts[results[way]];
            for (int level = 0; level <= losses[army].steps; level++) {
                if (counts[level]) {
                    wo_put_text(table, report->armies[army]);
                    wo_put_text(table, NAMES[way]);
                    wo_put_number(table, 100.0 * level / losses[army].steps);
                    wo_put_share(table, counts[level], total);
                }
            }
        }
    }
}

static const wo_table_spec UNITS = {
    .name = "units",
    .caption = "Troops lost by each unit",
    .columns = {{"army", WO_TEXT},
                {"unit", WO_TEXT},
                {"count", WO_WHOLE},
                {"mean_lost", WO_MEAN},
                {"p05", WO_WHOLE},
                {"p50", WO_WHOLE},
                {"p95", WO_WHOLE}},
    .draw = draw_units,
};

wo_table *wo_add_units_table(wo_report *report) {
    return wo_add_table(report, &UNITS);
}

/* One unit's mean and quantiles. Rounding can make it lose fewer at a higher level, so sort. */
static void put_unit_losses(wo_table *table, const wo_losses *losses, const int64_t *lost,
                            size_t stride) {
    int64_t troops[WO_MOST_LOSS_LEVELS];
    uint64_t weights[WO_MOST_LOSS_LEVELS];
    size_t count = 0;
    wo_u128 sum = 0;
    uint64_t total = 0;
    for (int level = 0; level <= losses->steps; level++, lost += stride) {
        size_t at = count++;
        for (; at > 0 && troops[at - 1] > *lost; at--) {
            troops[at] = troops[at - 1];
            weights[at] = weights[at - 1];
        }
        troops[at] = *lost;
        weights[at] = wo_battles_at_level(losses, level);
        sum += (wo_u128)weights[at] * (uint64_t)*lost;
        total += weights[at];
    }
    wo_put_number(table, (double)sum / (double)total);
    for (size_t i = 0; i < WO_COUNT(WO_UNIT_PERCENTILES) && count > 0; i++) {
        wo_put_number(table, (double)troops[wo_quantile(weights, count, WO_UNIT_PERCENTILES[i])]);
    }
}

bool wo_unit_losses_init(wo_unit_losses *units, const wo_roster *roster, wo_report *report) {
    *units = (wo_unit_losses){
        roster, calloc(roster->unit_count * (WO_MOST_LOSS_LEVELS + 1), sizeof(int64_t))};
    report->arena.failed |= !units->lost;
    return units->lost != NULL;
}

void wo_put_units(wo_table *table, const wo_unit_losses *units, const wo_losses *losses) {
    const wo_roster *roster = units->roster;
    for (size_t unit = 0; unit < roster->unit_count; unit++) {
        wo_put_text(table, roster->name);
        wo_put_text(table, roster->unit_names[unit]);
        wo_put_number(table, (double)roster->counts[unit]);
        put_unit_losses(table, losses, units->lost + unit, roster->unit_count);
    }
}

const wo_table_spec wo_sums_table = {
    .name = "sums",
    .caption = "What each army adds up to",
    .columns = {{"army", WO_TEXT},
                {"force", WO_TEXT},
                {"label", WO_TEXT},
                {"value", WO_MIXED},
                {"text", WO_TEXT}},
};

void wo_put_sum(wo_table *sums, const char *army, const char *force, const char *label,
                const char *value) {
    wo_put_text(sums, army);
    wo_put_text(sums, force);
    wo_put_text(sums, label);
    wo_fraction number;
    wo_numeral plain = {""};
    if (!wo_parse_fraction(value, &number)) {
        plain = wo_fixed(wo_fraction_value(number), number.denominator == 1 ? 0 : 6);
    }
    wo_put_text(sums, plain.text[0] ? plain.text : value);
    wo_put_text(sums, value);
}

void wo_tell_survivors(wo_story *story, const wo_roster *roster, const int64_t *survivors,
                       const int64_t *lost) {
    WO_TELL_HEADING(story, "Survivors of %s", roster->name);
    for (size_t unit = 0; story && unit < roster->unit_count; unit++) {
        WO_TELL_LINE(story, 1, "%s: %s", roster->unit_names[unit],
                     wo_grouped(survivors[unit]).text);
        if (lost) {
            WO_TELL_MORE(story, " of %s (%s lost)", wo_grouped(survivors[unit] + lost[unit]).text,
                         wo_grouped(lost[unit]).text);
        }
    }
}

void wo_tell_result(wo_story *story, const char *what, const char *const armies[WO_ARMIES],
                    int result) {
    if (result < WO_ARMIES) {
        WO_TELL_HEADING(story, "%s result: victory for %s", what, armies[result]);
    } else {
        WO_TELL_HEADING(story, "%s result: %s", what, result == WO_DRAW ? "draw" : "stalemate");
    }
}
