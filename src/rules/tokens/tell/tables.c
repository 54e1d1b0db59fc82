/* The tables of a run of token battles. */
#include "rules/tokens/battle.h"

#include <stdlib.h>
#include <string.h>

#include "rules/tokens/rules/strength.h"
#include "rules/tokens/tell/summary.h"

typedef struct {
    wo_losses losses[WO_ARMIES];
    uint64_t endings[WO_ARMIES][WO_ENDINGS];
} ends;

static ends read_ends(const wo_token_opening *opening, const wo_tally *tally) {
    ends all = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        all.losses[army].steps = wo_casualty_shares(&opening->setup.forces->scenario.rulings,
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

void wo_read_token_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    const wo_token_opening *opening = plan;
    ends all = read_ends(opening, tally);
    wo_odds_from_losses(all.losses, odds);
    memcpy(odds->endings, all.endings, sizeof odds->endings);
    odds->rounds = wo_moments_of(wo_sum_total(tally->counts + WO_ROUNDS_SUM),
                                 wo_sum_total(tally->counts + WO_ROUNDS_SQUARED), 1, tally->total);
    wo_read_character_odds(opening->setup.forces, tally->counts + WO_CAST_START, odds);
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
    .draw = wo_draw_rounds,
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
    .draw = wo_draw_token_curves,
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
        int limit = opening->setup.forces->scenario.rulings.max_rounds;
        wo_report_say(report, &report->notes,
                      "In a stalemate both armies still hold after %s round%s (max_rounds).",
                      wo_grouped(limit).text, wo_plural(limit));
    }
    wo_explain_overrun(opening, report);
}

void wo_tabulate_token_battles(const void *plan, const wo_tally *tally, wo_report *report) {
    const wo_token_opening *opening = plan;
    const wo_token_forces *forces = opening->setup.forces;
    const uint64_t *curves = tally->counts + wo_curves_start(forces);
    ends all = read_ends(opening, tally);
    wo_add_endings(report, wo_ending_names, (const uint64_t *)all.endings, tally->total);
    add_rounds(&opening->setup, curves, tally->total, report);
    add_token_curves(opening, curves, report);
    wo_add_casualties(report, all.losses, tally->total);
    wo_table *units = wo_add_units_table(report);
    for (int army = 0; army < WO_ARMIES; army++) {
        put_units(units, &forces->scenario.armies[army], &all.losses[army], report);
    }
    wo_add_characters_table(forces, tally->counts + WO_CAST_START, tally->total, report);
    add_notes(opening, tally, report);
}
