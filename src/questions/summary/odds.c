/* Who wins, as a sentence and as a panel. */
#include <math.h>

#include "questions/summary/wording.h"

/* The differences between the armies' chances at which the verdict changes its words. */
static const double EVEN_WITHIN = 0.03, SLIGHT_WITHIN = 0.15, HEAVY_FROM = 0.6;

static const double RARE = 0.001;

typedef struct {
    double chance[WO_RESULTS], margin[WO_RESULTS];
    double widest_margin;
} chances;

static chances read_chances(const wo_contest *contest, const wo_odds *odds) {
    chances all = {0};
    for (int result = 0; result < WO_RESULTS; result++) {
        wo_estimate estimate =
            wo_measure_estimate(wo_result_measure(contest, (wo_result)result), odds);
        /* Beside an exact chance of 1e-18, a double cannot keep the rest from coming to 1. */
        bool certain = odds->results[result] == odds->total;
        all.chance[result] = certain ? 1 : fmin(estimate.value, 1 - WO_ROUNDING);
        all.margin[result] = wo_margin(estimate);
        all.widest_margin = fmax(all.widest_margin, all.margin[result]);
    }
    return all;
}

static const char *result_name(wo_report *report, int result) {
    if (result < WO_ARMIES) {
        return WO_PHRASE(report, "Victory for %s", report->armies[result]);
    }
    return result == WO_DRAW ? "A draw" : "A stalemate";
}

static const char *certain_verdict(wo_report *report, int result) {
    if (wo_report_is_exact(report)) {
        return WO_PHRASE(report, "%s is certain.", result_name(report, result));
    }
    return WO_PHRASE(report, "%s every time in %s.", result_name(report, result),
                     wo_battles_text(report));
}

static const char *contest_verdict(wo_report *report, const chances *all) {
    int ahead = all->chance[1] > all->chance[0];
    int behind = wo_foe(ahead);
    double lead = all->chance[ahead] - all->chance[behind];
    const char *const *armies = report->armies;
    const char *high = wo_chance_text(report, all->chance[ahead]);
    if (all->chance[behind] <= 0) {
        return WO_PHRASE(report, "The odds favour %s, at %s, with no win for %s.", armies[ahead],
                         high, armies[behind]);
    }
    const char *low = wo_chance_text(report, all->chance[behind]);
    if (lead < EVEN_WITHIN || lead < all->margin[0] + all->margin[1]) {
        return WO_PHRASE(report, "%s: %s for %s, %s for %s.",
                         all->widest_margin < EVEN_WITHIN ? "An even match" : "Too close to call",
                         high, armies[ahead], low, armies[behind]);
    }
    const char *degree = lead < SLIGHT_WITHIN ? "slightly " : "";
    return WO_PHRASE(report, "The odds %sfavour %s: %s, against %s for %s.",
                     lead >= HEAVY_FROM ? "heavily " : degree, armies[ahead], high, low,
                     armies[behind]);
}

const char *wo_odds_verdict(wo_report *report, const wo_contest *contest, const wo_odds *odds) {
    chances all = read_chances(contest, odds);
    int likeliest = 0;
    for (int result = 1; result < WO_RESULTS; result++) {
        likeliest = all.chance[result] > all.chance[likeliest] ? result : likeliest;
    }
    if (all.chance[likeliest] >= 1) {
        return certain_verdict(report, likeliest);
    }
    if (likeliest >= WO_ARMIES) {
        return WO_PHRASE(report, "%s is the likeliest result, at %s.",
                         result_name(report, likeliest),
                         wo_chance_text(report, all.chance[likeliest]));
    }
    return contest_verdict(report, &all);
}

/* "about 1 in 33,000", to two figures. */
static const char *rarity(wo_report *report, double chance) {
    if (!wo_is_possible(chance)) {
        return "under 1 in a trillion";
    }
    double one_in = 1 / chance;
    int64_t unit = 1;
    while (one_in >= 100 * (double)unit) {
        unit *= 10;
    }
    return WO_PHRASE(report, "about 1 in %s",
                     wo_grouped(llround(one_in / (double)unit) * unit).text);
}

static wo_row result_row(wo_report *report, const chances *all, int result) {
    double chance = all->chance[result];
    wo_row row = {
        .cells = {result_name(report, result)},
        .bar = wo_plain_bar(chance, result < WO_ARMIES ? wo_army_tone(result) : WO_TONE_NEITHER)};
    if (!wo_report_is_exact(report) && (chance <= 0 || chance >= 1)) {
        row.cells[1] = chance > 0 ? "always" : "never";
        row.remark = WO_PHRASE(report, "in %s", wo_battles_text(report));
        return row;
    }
    row.cells[1] = wo_fine_chance_text(report, chance, all->widest_margin);
    if (chance > 0 && chance < RARE) {
        row.remark = rarity(report, chance);
    } else if (chance <= 1 - RARE) {
        row.cells[2] = wo_fine_margin_text(report, all->margin[result], all->widest_margin);
    }
    return row;
}

void wo_add_odds_panel(wo_report *report, const wo_contest *contest, const wo_odds *odds) {
    chances all = read_chances(contest, odds);
    wo_panel panel = {
        .name = "odds", .title = "The odds", .showing = WO_SHOW_FIRST, .bars = WO_BARS_ODDS};
    for (int result = 0; result < WO_RESULTS; result++) {
        if (result < WO_ARMIES || wo_is_possible(all.chance[result])) {
            wo_add_row(report, &panel, result_row(report, &all, result));
        }
    }
    wo_add_panel(report, &panel);
}
