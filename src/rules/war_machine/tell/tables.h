/* The tables and notes that the three kinds of War Machine contest have in common. */
#ifndef WO_RULES_WAR_MACHINE_TELL_TABLES_H
#define WO_RULES_WAR_MACHINE_TELL_TABLES_H

#include "engine/tables.h"
#include "rules/war_machine/rules/opening.h"

/* For the first battle. */
void wo_add_ratings(const wo_opening *opening, wo_report *report);

/* The notes of a battle. `winner_left` counts those in which the winner did not hold the field. */
void wo_add_battle_notes(const wo_opening *opening, const wo_odds *odds, uint64_t winner_left,
                         wo_report *report);

/* An empty `dead_and_wounded`, and one of its rows: a unit's mean losses by their kind. */
wo_table *wo_add_dead_and_wounded(wo_report *report);
void wo_put_dead_and_wounded(wo_table *table, const wo_roster *roster, size_t unit, double dead,
                             double saved, double left_behind);

/* ---- Each force's losses ---- */

/* Where a force's counters are in a tally. */
typedef struct {
    int64_t troops;
    wo_histogram lost;
    size_t held, routed;
} wo_force_counters;

/* Makes room at the end of a tally. The tally's histograms are to be `histogram_count` in all. */
wo_force_counters wo_add_force_counters(size_t *tally_size, int64_t troops, size_t histogram_count);

/* `endings` has a bit for each wo_ending that any of its pieces met. */
static inline void wo_count_force(const wo_force_counters *counters, uint64_t *counts, int64_t lost,
                                  unsigned endings) {
    wo_histogram_count(&counters->lost, counts, lost);
    counts[counters->held] += endings >> WO_HELD & 1;
    counts[counters->routed] += endings >> WO_ROUTED & 1;
}

/* An empty `forces`, and the whole table. */
wo_table *wo_add_forces_table(wo_report *report);
void wo_add_forces(const wo_machine_scenario *scenario,
                   const wo_force_counters counters[WO_ARMIES][WO_MAX_FORCES],
                   const wo_tally *tally, wo_report *report);

static inline bool wo_lists_forces(const wo_machine_scenario *scenario) {
    return scenario->armies[0].lists_forces || scenario->armies[1].lists_forces;
}

#endif
