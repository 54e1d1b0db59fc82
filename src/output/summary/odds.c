#include "output/summary/odds.h"

#include <math.h>

/* The differences between the armies' chances at which the verdict changes its words. */
static const double EVEN_WITHIN = 0.03, SLIGHT_WITHIN = 0.15, HEAVY_FROM = 0.6;

wo_win_rates wo_odds_at(const wo_table *table, size_t group) {
    wo_win_rates odds;
    for (size_t i = 0; i < WO_ODDS_ROWS; i++) {
        odds.chance[i] = wo_table_number(table, group * WO_ODDS_ROWS + i, "probability");
        odds.margin[i] = wo_row_margin(table, group * WO_ODDS_ROWS + i, "probability");
    }
    /* Beside a chance of 1e-30, a double cannot keep the rest from coming to 1. */
    int results = 0;
    for (size_t i = 0; i < WO_ODDS_ROWS; i++) {
        results += odds.chance[i] > 0;
    }
    for (size_t i = 0; results > 1 && i < WO_ODDS_ROWS; i++) {
        odds.chance[i] = fmin(odds.chance[i], 1 - 1e-12);
    }
    return odds;
}

double wo_odds_margin(const wo_win_rates *odds) {
    return fmax(odds->margin[0], odds->margin[1]);
}

static const char *result_name(wo_draft *draft, int result) {
    if (result < WO_ARMIES) {
        return WO_PHRASE(draft, "Victory for %s", draft->report->armies[result]);
    }
    return result == WO_DRAW_ROW ? "A draw" : "A stalemate";
}

/* Names may be singular or plural, so no sentence makes one the subject of a verb in the present
 * tense. */
static const char *certain_verdict(wo_draft *draft, int result) {
    if (draft->report->options.exact) {
        return WO_PHRASE(draft, "%s is certain.", result_name(draft, result));
    }
    return WO_PHRASE(draft, "%s every time in %s.", result_name(draft, result),
                     wo_battles_text_of(draft));
}

static const char *contest_verdict(wo_draft *draft, const wo_win_rates *odds) {
    int ahead = odds->chance[1] > odds->chance[0];
    int behind = wo_foe(ahead);
    double lead = odds->chance[ahead] - odds->chance[behind];
    const char *const *armies = draft->report->armies;
    const char *high = wo_chance_text_of(draft, odds->chance[ahead], 1);
    if (odds->chance[behind] <= 0) {
        return WO_PHRASE(draft, "The odds favour %s, at %s, with no win for %s.", armies[ahead],
                         high, armies[behind]);
    }
    const char *low = wo_chance_text_of(draft, odds->chance[behind], 1);
    if (lead < EVEN_WITHIN || lead < odds->margin[0] + odds->margin[1]) {
        return WO_PHRASE(draft, "%s: %s for %s, %s for %s.",
                         wo_odds_margin(odds) < EVEN_WITHIN ? "An even match" : "Too close to call",
                         high, armies[ahead], low, armies[behind]);
    }
    const char *degree = lead < SLIGHT_WITHIN ? "slightly " : "";
    return WO_PHRASE(draft, "The odds %sfavour %s: %s, against %s for %s.",
                     lead >= HEAVY_FROM ? "heavily " : degree, armies[ahead], high, low,
                     armies[behind]);
}

const char *wo_odds_verdict_of(wo_draft *draft) {
    wo_win_rates odds = wo_odds_at(wo_draft_table(draft, "win_rates"), 0);
    int likeliest = 0;
    for (int result = 1; result < WO_ODDS_ROWS; result++) {
        likeliest = odds.chance[result] > odds.chance[likeliest] ? result : likeliest;
    }
    if (!wo_is_possible_of(draft, 1 - odds.chance[likeliest])) {
        return certain_verdict(draft, likeliest);
    }
    if (likeliest >= WO_ARMIES) {
        return WO_PHRASE(draft, "%s is the likeliest result, at %s.", result_name(draft, likeliest),
                         wo_chance_text_of(draft, odds.chance[likeliest], 1));
    }
    return contest_verdict(draft, &odds);
}

/* "about 1 in 33,000", to two figures. */
static const char *rarity(wo_draft *draft, double chance) {
    if (!wo_is_possible_of(draft, chance)) {
        return "under 1 in a trillion";
    }
    double one_in = 1 / chance;
    int64_t unit = 1;
    while (one_in >= 100 * (double)unit) {
        unit *= 10;
    }
    return WO_PHRASE(draft, "about 1 in %s",
                     wo_grouped(llround(one_in / (double)unit) * unit).text);
}

static wo_row result_row(wo_draft *draft, const wo_win_rates *odds, int result) {
    double chance = odds->chance[result];
    bool sampled = !draft->report->options.exact;
    wo_row row = {
        .cells = {result_name(draft, result)},
        .spans = {{0, chance, result < WO_ARMIES ? wo_army_tone(result) : WO_TONE_NEITHER}},
    };
    if (sampled && chance <= 0) {
        row.remark = WO_PHRASE(draft, "never in %s", wo_battles_text_of(draft));
        return row;
    }
    int decimals = wo_decimals_for(fmax(wo_odds_margin(odds), odds->margin[WO_DRAW_ROW]));
    if (sampled && chance >= 1) {
        row.cells[1] = "every time";
        return row;
    }
    row.cells[1] = wo_chance_text_of(draft, chance, decimals);
    if (chance > 0 && chance < 0.001) {
        row.remark = rarity(draft, chance);
    }
    if (row.cells[1][0] != '<' && row.cells[1][0] != '>') {
        row.cells[2] = wo_margin_text_of(draft, odds->margin[result], decimals);
    }
    return row;
}

wo_panel wo_odds_panel(wo_draft *draft) {
    wo_win_rates odds = wo_odds_at(wo_draft_table(draft, "win_rates"), 0);
    wo_panel panel = {.title = "The odds", .columns = 3, .labels = 1, .bars = WO_BARS_PLAIN};
    for (int result = 0; result < WO_ODDS_ROWS; result++) {
        if (result < WO_ARMIES || wo_is_possible_of(draft, odds.chance[result])) {
            wo_panel_add(draft, &panel, result_row(draft, &odds, result));
        }
    }
    return panel;
}
