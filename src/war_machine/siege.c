#include "war_machine/siege.h"

#include "report/panel.h"
#include "war_machine/casualties.h"
#include "war_machine/decisions.h"

enum { WEEKS_AHEAD = 8, WEEKS_IN_SUMMARY = 3 };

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

static const char *worth_of_a_week(wo_report *report, const wo_table *table) {
    const char *besieger = wo_table_text(table, 0, "army");
    double now = wo_table_number(table, 0, "probability");
    if (wo_table_rows(table) < 2) {
        return NULL;
    }
    double later = wo_table_number(table, 1, "probability");
    double starving = wo_table_number(table, 1, "starved") - wo_table_number(table, 0, "starved");
    return WO_PHRASE(report, "Another week is worth %s points to %s%s.",
                     wo_points_text(report, later - now), besieger,
                     starving > 0 ? WO_PHRASE(report, ", and starves %s more of the garrison",
                                              wo_amount_text(report, starving))
                                  : "");
}

static void add_siege_panel(wo_report *report, const wo_table *table, wo_showing showing,
                            size_t rows) {
    wo_panel panel = {.name = showing == WO_SHOW_IN_PAGE ? table->name : NULL,
                      .title = table->caption,
                      .lead = worth_of_a_week(report, table),
                      .showing = showing,
                      .headings = {"", "defenders", "attackers lost", "assault won"},
                      .bars = WO_BARS_PLAIN};
    for (size_t row = 0; row < rows && row < wo_table_rows(table); row++) {
        double chance = wo_table_number(table, row, "probability");
        uint64_t weeks = (uint64_t)wo_table_number(table, row, "weeks");
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {WO_PHRASE(report, "After %s", wo_count_text(report, weeks, "week")),
                               wo_amount_text(report, wo_table_number(table, row, "defenders")),
                               wo_amount_text(report, wo_table_number(table, row, "mean_lost")),
                               wo_chance_text(report, chance)},
                     .bar = wo_plain_bar(chance, wo_army_tone(wo_table_army(table, row))),
                     .stressed = row == 0});
    }
    wo_add_panel(report, &panel);
}

static void draw_siege(wo_report *report, const wo_table *table) {
    add_siege_panel(report, table, WO_SHOW_IN_SUMMARY, WEEKS_IN_SUMMARY);
    add_siege_panel(report, table, WO_SHOW_IN_PAGE, WEEKS_AHEAD + 1);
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
    if (opening->calendar.stages[0].besieged == WO_NO_GARRISON) {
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
