#include "rules/war_machine/fast/siege.h"

#include <math.h>

#include "report/report.h"
#include "rules/war_machine/fast/decisions.h"
#include "rules/war_machine/rules/casualties.h"

enum { WEEKS_AHEAD = 8, WEEKS_IN_SUMMARY = 4 };

/* ---- Solving an assault ----
 *
 * A battle with a garrison in it has one round. Once the tactics are chosen its pairs are
 * independent, and the side that wins more of them wins. */

typedef struct {
    double wins, troops_lost; /* the besieger's chance, and its mean */
} assault;

/* The chance of each lead in pairs won, from the besieger's side; EVEN is no lead. */
enum { EVEN = WO_MAX_FORCES + 1, LEADS = 2 * EVEN + 1 };

typedef struct {
    double chances[LEADS];
} leads;

/* Adds one pair to the leads, and returns the besieger's mean loss in it. */
static double weigh_pair(const wo_opening *opening, int pair, int besieger, wo_clash clash,
                         leads *so_far) {
    wo_matchup matchup = opening->first_round.matchups[pair];
    int64_t troops = opening->first_round.pieces[besieger]
                         .at[opening->first_round.pairs.at[pair][besieger]]
                         .troops;
    bool foe_shows_mercy = opening->lineup.orders[wo_foe(besieger)].mercy;
    double chances[WO_DECISIONS];
    double results[WO_RESULTS] = {0};
    double lost = 0;
    wo_weigh_decisions(&matchup, clash.tactics, chances);
    for (clash.decision = 0; clash.decision < WO_DECISIONS; clash.decision++) {
        int loss = wo_consequences_of(&clash, besieger, false, foe_shows_mercy).loss;
        results[wo_result_of(clash.decision)] += chances[clash.decision];
        lost += chances[clash.decision] * (double)wo_troops_lost(troops, loss);
    }
    const leads before = *so_far;
    for (int lead = 1; lead < LEADS - 1; lead++) {
        so_far->chances[lead] = before.chances[lead - 1] * results[besieger] +
                                before.chances[lead] * results[WO_DRAW] +
                                before.chances[lead + 1] * results[wo_foe(besieger)];
    }
    return lost;
}

static assault solve_assault(const wo_opening *opening, int besieger) {
    if (opening->first_round.pairs.count == 0) {
        return (assault){.wins = 1};
    }
    assault total = {0};
    for (int tactics = 0; tactics < WO_TACTIC_PAIRS; tactics++) {
        double chance = wo_chance_of_tactics(opening->lineup.orders, tactics);
        leads all = {.chances[EVEN] = 1};
        for (int pair = 0; pair < opening->first_round.pairs.count && chance > 0; pair++) {
            total.troops_lost +=
                chance * weigh_pair(opening, pair, besieger,
                                    wo_numbered_clash(tactics * WO_DECISIONS), &all);
        }
        for (int lead = EVEN + 1; lead < LEADS; lead++) {
            total.wins += chance * all.chances[lead];
        }
    }
    return total;
}

/* ---- The table ---- */

/* What the week that ends in this row adds to the besieger's chance. */
static double gain_of(const wo_table *table, size_t row) {
    return wo_table_number(table, row, "probability") -
           wo_table_number(table, row - 1, "probability");
}

static const char *worth_of_a_week(wo_report *report, const wo_table *table) {
    double starving = wo_table_number(table, 1, "starved") - wo_table_number(table, 0, "starved");
    return WO_PHRASE(report, "Another week is worth %s points to %s%s.",
                     wo_points_text(report, gain_of(table, 1)), wo_table_text(table, 0, "army"),
                     starving > 0 ? WO_PHRASE(report, ", and starves %s more of the garrison",
                                              wo_amount_text(report, starving))
                                  : "");
}

/* Hunger can tip the ratio, so that one later week is worth several. NULL if none is. */
static const char *week_to_wait_for(wo_report *report, const wo_table *table) {
    const double least_gain = 0.05;
    size_t best = 1;
    for (size_t row = 2; row < wo_table_rows(table); row++) {
        best = gain_of(table, row) > gain_of(table, best) ? row : best;
    }
    if (gain_of(table, best) < fmax(2 * gain_of(table, 1), least_gain)) {
        return NULL;
    }
    return WO_PHRASE(report, "Week %.0f is worth %s.", wo_table_number(table, best, "weeks"),
                     wo_points_text(report, gain_of(table, best)));
}

/* A summary has now, next week, the last week, and whichever other gains most. */
static wo_row week_row(wo_report *report, const wo_table *table, size_t row) {
    bool is_always_shown = row <= 1 || row + 1 == wo_table_rows(table);
    double chance = wo_table_number(table, row, "probability");
    uint64_t weeks = (uint64_t)wo_table_number(table, row, "weeks");
    return (wo_row){.cells = {WO_PHRASE(report, "After %s", wo_count_text(report, weeks, "week")),
                              wo_amount_text(report, wo_table_number(table, row, "defenders")),
                              wo_amount_text(report, wo_table_number(table, row, "mean_lost")),
                              wo_chance_text(report, chance)},
                    .bar = wo_plain_bar(chance, wo_army_tone(wo_table_army(table, row))),
                    .stressed = row == 0,
                    .weight = is_always_shown ? 2 : gain_of(table, row)};
}

static void draw_siege(wo_report *report, const wo_table *table) {
    wo_panel panel = {.name = table->name,
                      .title = table->caption,
                      .headings = {"", "defenders", "attackers lost", "assault won"},
                      .bars = WO_BARS_PLAIN,
                      .summary_rows = WEEKS_IN_SUMMARY};
    if (wo_table_rows(table) > 1) {
        panel.lead = wo_join_sentences(report, worth_of_a_week(report, table),
                                       week_to_wait_for(report, table));
    }
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        wo_add_row(report, &panel, week_row(report, table, row));
    }
    wo_add_panel(report, &panel);
}

static const wo_table_spec SIEGE = {
    .name = "siege",
    .caption = "The first assault, now or later",
    .columns = {{"weeks", WO_WHOLE},
                {"defenders", WO_WHOLE},
                {"starved", WO_WHOLE},
                {"army", WO_TEXT},
                {"probability", WO_CHANCE},
                {"mean_lost", WO_MEAN}},
    .draw = draw_siege,
};

/* Returns whether a later week can differ. Once only forces outside the walls are left, the battle
 * is no assault, and has no row. */
static bool put_week(wo_table *table, const wo_opening *opening) {
    const wo_machine_stage *stage = &opening->calendar.stages[0];
    const wo_side *sides = opening->lineup.sides;
    int besieger = wo_foe(stage->besieged);
    if (opening->lineup.garrison == WO_NO_GARRISON && sides[stage->besieged].troops > 0) {
        return false;
    }
    assault odds = solve_assault(opening, besieger);
    wo_put_number(table, wo_siege_weeks(&opening->calendar.scenario->siege, stage->day));
    wo_put_number(table, (double)sides[stage->besieged].troops);
    wo_put_number(table, (double)opening->starved);
    wo_put_text(table, sides[besieger].army->roster.name);
    wo_put_number(table, odds.wins);
    wo_put_number(table, odds.troops_lost);
    return sides[stage->besieged].troops > 0;
}

void wo_add_siege_table(const wo_opening *opening, wo_report *report) {
    if (opening->calendar.stages[0].besieged == WO_NO_GARRISON || wo_may_shed_fatigue(opening)) {
        return;
    }
    wo_table *table = wo_add_table(report, &SIEGE);
    wo_machine_scenario scenario = *opening->calendar.scenario;
    wo_machine_stage stage = opening->calendar.stages[0];
    wo_opening later = {.calendar = {.scenario = &scenario,
                                     .schedule = opening->calendar.schedule,
                                     .stages = &stage,
                                     .stage_count = 1}};
    bool goes_on = true;
    for (int ahead = 0; ahead <= WEEKS_AHEAD && goes_on; ahead++, scenario.siege.weeks++) {
        wo_arena arena = {0};
        wo_mark_calendar(&later.calendar);
        goes_on = wo_work_out_opening(&later, &arena) && put_week(table, &later);
        report->arena.failed |= arena.failed;
        wo_arena_free(&arena);
    }
}
