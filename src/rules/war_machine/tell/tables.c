/* The tables and notes that the kinds of War Machine contest have in common. */
#include "rules/war_machine/tell/tell.h"

#include <math.h>

#include "rules/war_machine/contests.h"

/* ---- Ratings ---- */

static const char *rating_text(wo_report *report, const wo_table *table, size_t row,
                               const char *heading) {
    return wo_number_text(report, wo_table_number(table, row, heading));
}

static void draw_ratings(wo_report *report, const wo_table *table) {
    static const char *const FIGURES[] = {"troops",   "leadership", "experience",
                                          "training", "equipment",  "special",
                                          "bfr",      "br",         "modified_br"};
    wo_panel panel = {.title = table->caption,
                      .footnote = "The BFR is the sum of the five factors. The modified BR is what "
                                  "a force adds to its first roll, before tactics.",
                      .showing = WO_SHOW_IN_PAGE,
                      .headings = {"", "class", "troops", "leadership", "experience", "training",
                                   "equipment", "special", "BFR", "BR", "modified BR"},
                      .labels = 2};
    for (size_t index = 0; index < wo_table_rows(table); index++) {
        wo_row row = {
            .cells = {wo_table_text(table, index, "force"), wo_table_text(table, index, "class")},
            .tones = {wo_army_tone(wo_table_army(table, index))}};
        for (size_t i = 0; i < WO_COUNT(FIGURES); i++) {
            row.cells[panel.labels + i] = rating_text(report, table, index, FIGURES[i]);
        }
        wo_add_row(report, &panel, row);
    }
    wo_add_panel(report, &panel);
}

static const wo_table_spec RATINGS = {
    .name = "ratings",
    .caption = "Each force's ratings",
    .columns = {{"army", WO_TEXT},
                {"troops", WO_WHOLE},
                {"leadership", WO_WHOLE},
                {"experience", WO_WHOLE},
                {"training", WO_WHOLE},
                {"equipment", WO_WHOLE},
                {"special", WO_WHOLE},
                {"bfr", WO_WHOLE},
                {"class", WO_TEXT},
                {"br", WO_WHOLE},
                {"modified_br", WO_WHOLE},
                {"force", WO_TEXT}},
    .draw = draw_ratings,
};

/* That of the force's first pair; NaN if it has none. */
static double first_modified_br(const wo_opening *opening, int army, int force) {
    for (int pair = 0; pair < opening->first_round.pairs.count; pair++) {
        if (opening->first_round.pieces[army].at[opening->first_round.pairs.at[pair][army]].force ==
            force) {
            return (double)opening->first_round.matchups[pair].modified_br[army];
        }
    }
    return NAN;
}

static void put_ratings(wo_table *table, const wo_opening *opening, int army, int index) {
    const wo_side *side = &opening->deployment.sides[army];
    const wo_force *force = &side->army->forces[index];
    const wo_rating *rating = &side->forces[index].rating;

    wo_put_text(table, side->army->roster.name);
    wo_put_number(table, (double)wo_troops_in_ranks(side, index));
    for (int factor = 0; factor < WO_FACTORS; factor++) {
        wo_put_number(table, wo_is_rated_in_full(force) ? (double)rating->factors[factor] : NAN);
    }
    wo_put_number(table, wo_has_bfr(force) ? (double)rating->bfr : NAN);
    wo_put_text(table,
                rating->troop_class != WO_NO_CLASS ? wo_class_names[rating->troop_class] : NULL);
    wo_put_number(table, rating->br);
    wo_put_number(table, first_modified_br(opening, army, index));
    wo_put_text(table, force->roster.name);
}

void wo_add_ratings(const wo_opening *opening, wo_report *report) {
    wo_table *table = wo_add_table(report, &RATINGS);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < opening->deployment.sides[army].army->force_count; force++) {
            put_ratings(table, opening, army, force);
        }
    }
}

/* ---- Notes ---- */

static const char *meaning_of_a_draw(const wo_machine_scenario *scenario) {
    if (wo_has_several_forces(scenario)) {
        return "In a draw neither side has the field to itself, and neither did better in the "
               "pairs that fought.";
    }
    return scenario->rulings.ties_draw
               ? "In a draw the rolls tie or neither army attacks, and nobody is lost."
               : "In a draw neither army attacks, and nobody is lost.";
}

void wo_add_battle_notes(const wo_opening *opening, const wo_odds *odds, uint64_t winner_left,
                         wo_report *report) {
    int garrison = opening->deployment.garrison;
    if (garrison != WO_NO_GARRISON) {
        wo_report_say(report, &report->notes,
                      "A victory for %s wins the assault, not the place: a garrison keeps its "
                      "walls unless it withdraws.",
                      report->armies[wo_foe(garrison)]);
    }
    if (wo_worth_explaining(winner_left, odds->total)) {
        wo_report_say(report, &report->notes,
                      "A winner can retreat too, as happens in %s of battles here.",
                      wo_chance_text(report, (double)winner_left / (double)odds->total));
    }
    if (wo_worth_explaining(odds->results[WO_DRAW], odds->total)) {
        wo_report_say(report, &report->notes, "%s", meaning_of_a_draw(opening->calendar.scenario));
    }
    if (opening->starved) {
        wo_report_say(report, &report->notes,
                      "The mean loss of %s counts the %s who starved. The tables of casualties "
                      "count only those who were left to fight.",
                      report->armies[wo_first_stage(&opening->calendar)->besieged],
                      wo_grouped(opening->starved).text);
    }
}

/* ---- Dead and wounded ---- */

static const wo_table_spec DEAD_AND_WOUNDED = {
    .name = "dead_and_wounded",
    .caption = "Dead and wounded in each unit",
    .columns = {{"army", WO_TEXT},
                {"unit", WO_TEXT},
                {"mean_dead", WO_MEAN},
                {"mean_wounded_saved", WO_MEAN},
                {"mean_wounded_lost", WO_MEAN}},
    .draw = wo_draw_folded_table,
};

wo_table *wo_add_dead_and_wounded(wo_report *report) {
    return wo_add_table(report, &DEAD_AND_WOUNDED);
}

void wo_put_dead_and_wounded(wo_table *table, const wo_roster *roster, size_t unit, double dead,
                             double saved, double left_behind) {
    wo_put_text(table, roster->name);
    wo_put_text(table, roster->unit_names[unit]);
    wo_put_number(table, dead);
    wo_put_number(table, saved);
    wo_put_number(table, left_behind);
}

/* ---- Forces ---- */

static wo_row force_row(wo_report *report, const wo_table *table, size_t row) {
    double troops = wo_table_number(table, row, "troops");
    wo_tone tone = wo_army_tone(wo_table_army(table, row));
    return (wo_row){.cells = {wo_table_text(table, row, "force"), wo_amount_text(report, troops),
                              wo_amount_text(report, wo_table_number(table, row, "mean_lost")),
                              wo_loss_range_text(report, table, row),
                              wo_chance_text(report, wo_table_number(table, row, "held")),
                              wo_chance_text(report, wo_table_number(table, row, "routed"))},
                    .tones = {tone},
                    .bar = wo_plain_bar(
                        troops > 0 ? wo_table_number(table, row, "mean_lost") / troops : 0, tone)};
}

static void draw_forces(wo_report *report, const wo_table *table) {
    wo_panel panel = {.name = table->name,
                      .title = table->caption,
                      .footnote =
                          "Bars are shares lost. Held and routed count any piece of the force.",
                      .headings = {"", "troops", "mean lost", "90% range", "held", "routed"},
                      .bars = WO_BARS_PLAIN};
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        wo_add_row(report, &panel, force_row(report, table, row));
    }
    wo_add_panel(report, &panel);
}

static const wo_table_spec FORCES = {
    .name = "forces",
    .caption = "Each force's losses",
    .columns = {{"army", WO_TEXT},
                {"force", WO_TEXT},
                {"troops", WO_WHOLE},
                {"mean_lost", WO_MEAN},
                {"p05", WO_WHOLE},
                {"p50", WO_WHOLE},
                {"p95", WO_WHOLE},
                {"held", WO_CHANCE},
                {"routed", WO_CHANCE}},
    .draw = draw_forces,
};

wo_table *wo_add_forces_table(wo_report *report) {
    return wo_add_table(report, &FORCES);
}

void wo_add_forces(const wo_machine_scenario *scenario,
                   const wo_force_counters *const counters[WO_ARMIES], const wo_tally *tally,
                   wo_report *report) {
    wo_table *table = wo_add_forces_table(report);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < scenario->armies[army].force_count; force++) {
            const wo_force_counters *own = &counters[army][force];
            wo_put_text(table, scenario->armies[army].roster.name);
            wo_put_text(table, scenario->armies[army].forces[force].roster.name);
            wo_put_number(table, (double)own->troops);
            wo_put_histogram(table, &own->lost, tally);
            wo_put_number(table, (double)tally->counts[own->held] / (double)tally->total);
            wo_put_number(table, (double)tally->counts[own->routed] / (double)tally->total);
        }
    }
}

/* ---- The siege: how much is another week worth? ---- */

enum { WEEKS_AHEAD = 8, WEEKS_IN_SUMMARY = 4 };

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
static bool put_week(wo_table *table, const wo_opening *opening, wo_arena *arena) {
    const wo_machine_stage *stage = wo_first_stage(&opening->calendar);
    const wo_side *sides = opening->deployment.sides;
    int besieger = wo_foe(stage->besieged);
    if (opening->deployment.garrison == WO_NO_GARRISON && sides[stage->besieged].troops > 0) {
        return false;
    }
    wo_assault_odds odds = wo_solve_assault(opening, besieger);
    if (isnan(odds.wins)) {
        odds.wins = wo_sample_assault(opening, besieger, arena);
    }
    wo_put_number(table, wo_siege_weeks(&opening->calendar.scenario->siege, stage->day));
    wo_put_number(table, (double)sides[stage->besieged].troops);
    wo_put_number(table, (double)opening->starved);
    wo_put_text(table, sides[besieger].army->roster.name);
    wo_put_number(table, odds.wins);
    wo_put_number(table, odds.troops_lost);
    return sides[stage->besieged].troops > 0;
}

void wo_add_siege_table(const wo_opening *opening, wo_report *report) {
    if (wo_first_stage(&opening->calendar)->besieged == WO_NO_GARRISON ||
        wo_is_opening_uncertain(opening)) {
        return;
    }
    wo_table *table = wo_add_table(report, &SIEGE);
    wo_machine_scenario scenario = *opening->calendar.scenario;
    wo_opening later = {.calendar = opening->calendar};
    later.calendar.scenario = &scenario;
    bool goes_on = true;
    for (int ahead = 0; ahead <= WEEKS_AHEAD && goes_on; ahead++, scenario.siege.weeks++) {
        wo_arena arena = {0};
        goes_on = wo_work_out_opening(&later, &arena) && put_week(table, &later, &arena);
        report->arena.failed |= arena.failed;
        wo_arena_free(&arena);
    }
}
