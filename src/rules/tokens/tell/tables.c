/* The tables of a run of token battles, each with its chart or its sentence. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rules/tokens/tell/tell.h"

enum { MOST_CURVE_POINTS = 200, MOST_LENGTH_COLUMNS = 30 };

/* Charts by round stop where this share of battles is over, since the rest can drag on. */
static const double NEARLY_ALL = 0.998;

/* ---- Odds ---- */

typedef struct {
    wo_losses losses[WO_ARMIES];
    uint64_t endings[WO_ARMIES][WO_ENDINGS];
} ends;

static ends read_ends(const wo_token_opening *opening, const wo_tally *tally) {
    ends all = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        all.losses[army].steps = wo_casualty_shares(&opening->setup.scenario->rulings,
                                                    opening->start.armies[army].starting_tokens);
    }
    for (int index = 0; index < WO_ENDS_SIZE; index++) {
        if (!tally->counts[index]) {
            continue;
        }
        wo_army_state armies[WO_ARMIES];
        wo_read_end_index(index, armies);
        wo_result result = wo_token_result(armies[0].ending, armies[1].ending);
        for (int army = 0; army < WO_ARMIES; army++) {
            all.losses[army].counts[result][armies[army].unrecovered] += tally->counts[index];
            all.endings[army][armies[army].ending] += tally->counts[index];
        }
    }
    return all;
}

void wo_read_token_odds(const void *data, const wo_tally *tally, wo_odds *odds) {
    const wo_token_opening *opening = data;
    ends all = read_ends(opening, tally);
    wo_odds_from_losses(all.losses, odds);
    memcpy(odds->endings, all.endings, sizeof odds->endings);
    odds->rounds = wo_moments_of(wo_sum_total(tally->counts + WO_ROUNDS_SUM),
                                 wo_sum_total(tally->counts + WO_ROUNDS_SQUARED), 1, tally->total);
    wo_read_character_odds(opening->setup.scenario, tally->counts + WO_FATES_START, odds);
}

bool wo_read_token_unit_losses(const void *data, const wo_tally *tally, int army,
                               wo_moments *lost) {
    const wo_token_opening *opening = data;
    const wo_token_army *own = &opening->setup.scenario->armies[army];
    wo_losses losses = read_ends(opening, tally).losses[army];
    int64_t *troops = calloc(own->roster.unit_count, sizeof *troops);
    for (int level = 0; troops && level <= losses.steps; level++) {
        double chance = (double)wo_battles_at_level(&losses, level) / (double)tally->total;
        wo_token_casualties(own, own->roster.counts, level, losses.steps, troops);
        for (size_t unit = 0; unit < own->roster.unit_count; unit++) {
            lost[unit].mean += chance * (double)troops[unit];
            lost[unit].mean_square += chance * (double)troops[unit] * (double)troops[unit];
        }
    }
    bool ok = troops != NULL;
    free(troops);
    return ok;
}

/* ---- The battle's length ---- */

/* The number of rounds within which this share of battles is over. */
static double rounds_quantile(const wo_table *table, double share) {
    size_t row = 0;
    double over = wo_table_number(table, row, "probability");
    while (over < share && row + 1 < wo_table_rows(table)) {
        over += wo_table_number(table, ++row, "probability");
    }
    return wo_table_number(table, row, "rounds");
}

/* NULL for an overrun, which has no rounds. */
static const char *length_sentence(wo_report *report, const wo_table *table) {
    double mean = 0;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        mean += wo_table_number(table, row, "rounds") * wo_table_number(table, row, "probability");
    }
    double low = rounds_quantile(table, 0.05);
    double high = rounds_quantile(table, 0.95);
    if (mean <= 0) {
        return NULL;
    }
    if (low == high) {
        return WO_PHRASE(report, "The battle %slasts %s.",
                         wo_table_rows(table) > 1 ? "nearly always " : "",
                         wo_count_text(report, (uint64_t)low, "round"));
    }
    return WO_PHRASE(
        report, "Battles last %s rounds on average, and nine in ten last from %s to %s.",
        wo_amount_text(report, mean), wo_amount_text(report, low), wo_amount_text(report, high));
}

static wo_mark length_columns(wo_report *report, const wo_table *table) {
    double first = wo_table_number(table, 0, "rounds");
    double span = rounds_quantile(table, NEARLY_ALL) - first + 1;
    wo_mark columns = {WO_MARK_COLUMNS, .width = ceil(span / MOST_LENGTH_COLUMNS)};
    double chances[MOST_LENGTH_COLUMNS] = {0};
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        double later = wo_table_number(table, row, "rounds") - first;
        if (later < span) {
            chances[(int)(later / columns.width)] += wo_table_number(table, row, "probability");
        }
    }
    for (int i = 0; i < MOST_LENGTH_COLUMNS && span > 1; i++) {
        double middle = first - 0.5 + (i + 0.5) * columns.width;
        if (chances[i] > 0) {
            wo_add_point(report, &columns,
                         (wo_point){middle, 0, chances[i], wo_chance_text(report, chances[i])});
        }
    }
    return columns;
}

static void draw_rounds(wo_report *report, const wo_table *table) {
    wo_panel panel = {.title = table->caption,
                      .lead = length_sentence(report, table),
                      .showing = WO_SHOW_IN_SUMMARY};
    wo_add_panel(report, &panel);
    panel.name = table->name;
    panel.showing = WO_SHOW_IN_PAGE;
    panel.charts[0] = (wo_chart){.x = {.title = "Rounds fought"}, .y = {"Chance", .percent = true}};
    wo_add_mark(report, &panel.charts[0], length_columns(report, table));
    wo_add_panel(report, &panel);
}

static uint64_t sum_of(const uint64_t *by_tokens) {
    uint64_t sum = 0;
    for (int tokens = 0; tokens < WO_TOKEN_COUNTS; tokens++) {
        sum += by_tokens[tokens];
    }
    return sum;
}

/* How many battles were over, or went on, after a round. */
static uint64_t battles_after(const wo_token_setup *setup, const uint64_t *curves, int round,
                              bool over) {
    return round > wo_last_possible_round(setup)
               ? 0
               : sum_of(curves + wo_curve_index(setup, round, over, 0));
}

static int longest_battle(const wo_token_setup *setup, const uint64_t *curves) {
    int round = setup->rounds_fought;
    while (battles_after(setup, curves, round + 1, true) ||
           battles_after(setup, curves, round + 1, false)) {
        round++;
    }
    return round;
}

static const wo_table_spec ROUNDS = {
    .name = "rounds",
    .caption = "How long the battle lasts",
    .columns = {{"rounds", WO_WHOLE}, WO_SHARE_COLUMNS},
    .draw = draw_rounds,
};

static void add_rounds(const wo_token_setup *setup, const uint64_t *curves, uint64_t total,
                       wo_report *report) {
    wo_table *table = wo_add_table(report, &ROUNDS);
    int longest = longest_battle(setup, curves);
    if (longest == setup->rounds_fought) { /* an overrun */
        wo_put_number(table, longest);
        wo_put_share(table, total, total);
    }
    for (int round = setup->rounds_fought + 1; round <= longest; round++) {
        uint64_t ended = battles_after(setup, curves, round, true);
        if (ended) {
            wo_put_number(table, round);
            wo_put_share(table, ended, total);
        }
    }
}

/* ---- Tokens by round ---- */

/* The table has a row for each army in each round. */
static size_t rounds_charted(const wo_table *table) {
    size_t rounds = 1;
    while (rounds < wo_table_rows(table) / WO_ARMIES &&
           wo_table_number(table, (rounds - 1) * WO_ARMIES, "still_fighting") > 1 - NEARLY_ALL) {
        rounds++;
    }
    return rounds;
}

/* From column `low` up to column `high`, which a line does not use. */
static wo_mark token_mark(wo_report *report, const wo_table *table, wo_mark_kind kind, int army,
                          const char *low, const char *high) {
    wo_mark mark = {kind, .tone = wo_army_tone(army)};
    size_t rounds = rounds_charted(table);
    size_t shown = WO_MIN(rounds, MOST_CURVE_POINTS);
    for (size_t i = 0; i < shown; i++) {
        size_t row = wo_spread(i, shown, rounds) * WO_ARMIES + (size_t)army;
        wo_add_point(report, &mark,
                     (wo_point){wo_table_number(table, row, "round"),
                                wo_table_number(table, row, low),
                                .y_high = wo_table_number(table, row, high)});
    }
    return mark;
}

static void draw_token_curves(wo_report *report, const wo_table *table) {
    wo_panel panel = {.name = table->name,
                      .title = table->caption,
                      .footnote = "The solid line is the army's average, and the dashed line its "
                                  "foe's. Half of all battles lie within the darker band, and nine "
                                  "in ten within the lighter. A finished battle stays at its last "
                                  "count.",
                      .showing = WO_SHOW_IN_PAGE,
                      .by_army = true};
    for (int army = 0; army < WO_ARMIES && rounds_charted(table) > 1; army++) {
        wo_chart *chart = &panel.charts[army];
        *chart = (wo_chart){.x = {.title = "Round"}, .y = {.title = "Tokens left"}};
        wo_add_mark(report, chart, token_mark(report, table, WO_MARK_BAND, army, "p05", "p95"));
        wo_add_mark(report, chart, token_mark(report, table, WO_MARK_BAND, army, "p25", "p75"));
        wo_add_mark(report, chart,
                    token_mark(report, table, WO_MARK_DASHED_LINE, wo_foe(army), "mean", "mean"));
        wo_add_mark(report, chart, token_mark(report, table, WO_MARK_LINE, army, "mean", "mean"));
    }
    wo_add_panel(report, &panel);
}

static const wo_table_spec TOKEN_CURVES = {
    .name = "token_curves",
    .caption = "Tokens after each round",
    .columns = {{"round", WO_WHOLE},
                {"army", WO_TEXT},
                {"still_fighting", WO_CHANCE},
                {"mean", WO_MEAN},
                {"p05", WO_WHOLE},
                {"p25", WO_WHOLE},
                {"p50", WO_WHOLE},
                {"p75", WO_WHOLE},
                {"p95", WO_WHOLE}},
    .draw = draw_token_curves,
};

static void put_curve_point(wo_table *table, int round, const char *army, const uint64_t *fighting,
                            const uint64_t *finished) {
    static const int PERCENTILES[] = {5, 25, 50, 75, 95};
    uint64_t by_tokens[WO_TOKEN_COUNTS];
    wo_u128 sum = 0;
    for (unsigned tokens = 0; tokens < WO_TOKEN_COUNTS; tokens++) {
        by_tokens[tokens] = fighting[tokens] + finished[tokens];
        sum += (wo_u128)by_tokens[tokens] * tokens;
    }
    double total = (double)sum_of(by_tokens);
    wo_put_number(table, round);
    wo_put_text(table, army);
    wo_put_number(table, (double)sum_of(fighting) / total);
    wo_put_number(table, (double)sum / total);
    for (size_t i = 0; i < WO_COUNT(PERCENTILES); i++) {
        wo_put_number(table, (double)wo_quantile(by_tokens, WO_TOKEN_COUNTS, PERCENTILES[i]));
    }
}

static void add_token_curves(const wo_token_opening *opening, const uint64_t *curves,
                             wo_report *report) {
    const wo_token_setup *setup = &opening->setup;
    wo_table *table = wo_add_table(report, &TOKEN_CURVES);
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t start[2][WO_TOKEN_COUNTS] = {0};
        start[wo_is_overrun(&opening->start)][opening->start.armies[army].tokens] = 1;
        put_curve_point(table, setup->rounds_fought, report->armies[army], start[false],
                        start[true]);
    }
    uint64_t finished[WO_ARMIES][WO_TOKEN_COUNTS] = {0};
    int longest = longest_battle(setup, curves);
    for (int round = setup->rounds_fought + 1; round <= longest; round++) {
        for (int army = 0; army < WO_ARMIES; army++) {
            for (size_t tokens = 0; tokens < WO_TOKEN_COUNTS; tokens++) {
                finished[army][tokens] += curves[wo_curve_index(setup, round, true, army) + tokens];
            }
            put_curve_point(table, round, report->armies[army],
                            curves + wo_curve_index(setup, round, false, army), finished[army]);
        }
    }
}

/* ---- Characters ---- */

static void draw_damage(wo_report *report, const wo_table *table) {
    wo_panel panel = {.title = "The damage that characters take",
                      .footnote = "Damage past 0 hp counts.",
                      .showing = WO_SHOW_IN_PAGE,
                      .headings = {"", "hp", "mean damage"},
                      .by_army = true};
    if (!strcmp(report->contest, "war")) {
        panel.footnote = "Damage adds up over all of the war's battles, with rest to heal in "
                         "between, so it can come to more than a character's hp.";
    }
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {wo_table_text(table, row, "name"),
                               wo_amount_text(report, wo_table_number(table, row, "hp")),
                               wo_amount_text(report, wo_table_number(table, row, "mean_damage"))},
                     .army = wo_table_army(table, row)});
    }
    wo_add_panel(report, &panel);
}

static const wo_table_spec CHARACTERS = {
    .name = "characters",
    .caption = "What becomes of each character",
    .columns = {{"army", WO_TEXT},
                {"name", WO_TEXT},
                {"fell", WO_CHANCE},
                {"withdrew", WO_CHANCE},
                {"mean_damage", WO_MEAN},
                {"hp", WO_WHOLE},
                {"died", WO_CHANCE}},
    .draw = draw_damage,
};

void wo_add_characters_table(const wo_token_scenario *scenario, const uint64_t *fate_counts,
                             uint64_t total, wo_report *report) {
    wo_table *table = wo_add_table(report, &CHARACTERS);
    const wo_characters *characters = &scenario->characters;
    for (int who = 0; who < characters->first[WO_ARMIES]; who++) {
        if (scenario->slots[who].hp == WO_NO_SLOT) {
            continue;
        }
        const uint64_t *counts = fate_counts + wo_character_counters(scenario->slots[who].hp);
        wo_put_text(table, scenario->names[characters->all[who].army]);
        wo_put_text(table, characters->all[who].name);
        wo_put_number(table, (double)counts[WO_FELL] / (double)total);
        wo_put_number(table, (double)counts[WO_WITHDREW] / (double)total);
        wo_put_number(table, (double)wo_sum_total(&counts[WO_DAMAGE]) / (double)total);
        wo_put_number(table, characters->all[who].hp);
        wo_put_number(table, (double)counts[WO_DIED] / (double)total);
    }
}

/* ---- The rest ---- */

/* A bare score has no troops to count. */
static void put_units(wo_table *table, const wo_token_army *army, const wo_losses *losses,
                      wo_report *report) {
    wo_unit_losses units;
    if (army->roster.bare || !wo_unit_losses_init(&units, &army->roster, report)) {
        return;
    }
    for (int level = 0; level <= losses->steps; level++) {
        wo_token_casualties(army, army->roster.counts, level, losses->steps,
                            wo_losses_at(&units, level));
    }
    wo_put_units(table, &units, losses);
    free(units.lost);
}

void wo_explain_overrun(const wo_token_opening *opening, wo_report *report) {
    for (int army = 0; army < WO_ARMIES; army++) {
        if (opening->start.armies[army].ending == WO_OVERRUN) {
            wo_report_say(
                report, &report->notes,
                "%s: overrun. An army with under a tenth of the foe's score has no tokens, so "
                "it loses without a fight. The ruling on the fewest starting tokens "
                "(minimum_tokens) can give it one.",
                report->armies[army]);
        }
    }
}

static void add_notes(const wo_token_opening *opening, const wo_tally *tally, wo_report *report) {
    wo_odds odds = {.total = tally->total};
    wo_read_token_odds(opening, tally, &odds);
    if (wo_worth_explaining(odds.results[WO_DRAW], odds.total)) {
        wo_report_say(report, &report->notes,
                      "In a draw neither army holds the field: both break, or are destroyed.");
    }
    if (wo_worth_explaining(odds.results[WO_STALEMATE], odds.total)) {
        int limit = opening->setup.scenario->rulings.max_rounds;
        wo_report_say(report, &report->notes,
                      "In a stalemate both armies still hold after %s round%s (max_rounds).",
                      wo_grouped(limit).text, wo_plural(limit));
    }
    wo_explain_overrun(opening, report);
}

void wo_tabulate_token_battles(const void *data, const wo_tally *tally, wo_report *report) {
    const wo_token_opening *opening = data;
    const wo_token_scenario *scenario = opening->setup.scenario;
    const uint64_t *curves = tally->counts + wo_curves_start(scenario);
    ends all = read_ends(opening, tally);
    wo_add_endings(report, wo_ending_names, (const uint64_t *)all.endings, tally->total);
    add_rounds(&opening->setup, curves, tally->total, report);
    add_token_curves(opening, curves, report);
    wo_add_casualties(report, all.losses, tally->total);
    wo_table *units = wo_add_units_table(report);
    for (int army = 0; army < WO_ARMIES; army++) {
        put_units(units, &scenario->armies[army], &all.losses[army], report);
    }
    wo_add_characters_table(scenario, tally->counts + WO_FATES_START, tally->total, report);
    add_notes(opening, tally, report);
}
