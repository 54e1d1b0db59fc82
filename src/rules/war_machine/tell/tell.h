/* War Machine in words and tables. Each `plan` starts with a wo_opening. */
#ifndef WO_RULES_WAR_MACHINE_TELL_TELL_H
#define WO_RULES_WAR_MACHINE_TELL_TELL_H

#include "engine/tables.h"
#include "rules/war_machine/rules/carry_over.h"

/* ---- Before the dice: `check`, the opening of a summary, and the sums on a form (check.c) ---- */

void wo_introduce_machine_battle(const void *plan, wo_report *report);
void wo_check_machine_battle(const void *plan, wo_story *story);
void wo_sum_up_machine_battle(const void *plan, wo_table *sums);

/* A line on an army's situation, modifier, tactic and mercy. */
void wo_tell_orders(wo_story *story, const char *label, const wo_orders *orders);

/* A line on the siege at a stage that has one, on that day, with the number who `starved` unless it
 * is 0. */
void wo_tell_siege(wo_story *story, const wo_calendar *calendar, const wo_machine_stage *at,
                   int day, int64_t starved);

/* ---- On paper (sheet.c) ---- */

void wo_write_machine_sheet(const void *plan, wo_battle_page page, wo_report *report);

/* ---- The story of a battle, for `check`, `replay` and `play` (story.c) ---- */

/* A line on a piece that has just divided into so many `parts`. */
void wo_tell_division(wo_story *story, const wo_side *side, const wo_piece *parts, int count);
void wo_tell_sitting_out(wo_story *story, const wo_side *side, const wo_piece *piece);

/* Adds "BR 83 + 15 numbers = 98" to the line in hand, or just "BR 83". */
void wo_tell_modified_br(wo_story *story, const wo_combatant combatants[WO_ARMIES],
                         const int64_t troops[WO_ARMIES], int army, bool by_threshold);

/* A line that names the pair, and under it one for each modified BR. */
void wo_tell_matchup(wo_story *story, const wo_matchup *matchup,
                     const wo_combatant combatants[WO_ARMIES], const int64_t troops[WO_ARMIES],
                     bool by_threshold);

void wo_tell_combat_roll(wo_story *story, const wo_matchup *matchup, const int tactics[WO_ARMIES],
                         int army, int roll);
void wo_tell_decision(wo_story *story, const wo_matchup *matchup, int decision, int64_t difference);

/* A line on what a combat is about to do to a piece. */
void wo_tell_consequences(wo_story *story, const wo_side *side, const wo_piece *piece,
                          const wo_combat *combat, int army, const wo_consequences *consequences);

void wo_tell_score(wo_story *story, const wo_deployment *deployment, const wo_battle_score *score);

void wo_tell_battle_result(wo_story *story, const wo_deployment *deployment, wo_result result);

/* ---- Tables and notes that the kinds of contest share (tables.c) ---- */

/* For the first battle. */
void wo_add_ratings(const wo_opening *opening, wo_report *report);

/* The notes of a battle. `winner_left` counts those in which the winner did not hold the field. */
void wo_add_battle_notes(const wo_opening *opening, const wo_odds *odds, uint64_t winner_left,
                         wo_report *report);

/* An empty `dead_and_wounded`, and one of its rows: a unit's mean losses by their kind. */
wo_table *wo_add_dead_and_wounded(wo_report *report);
void wo_put_dead_and_wounded(wo_table *table, const wo_roster *roster, size_t unit, double dead,
                             double saved, double left_behind);

/* An empty `forces`. */
wo_table *wo_add_forces_table(wo_report *report);

/* The whole table, from the counters that contests.h lays out. */
struct wo_force_counters;
void wo_add_forces(const wo_machine_scenario *scenario,
                   const struct wo_force_counters *const counters[WO_ARMIES], const wo_tally *tally,
                   wo_report *report);

/* If the first battle has a siege, adds the `siege` table: that assault, solved for this week and
 * for some that follow. */
void wo_add_siege_table(const wo_opening *opening, wo_report *report);

/* ---- A battle's odds and tables, from its tally (losses.c) ---- */

void wo_read_one_force_odds(const void *plan, const wo_tally *tally, wo_odds *odds);
void wo_tabulate_one_force_battle(const void *plan, const wo_tally *tally, wo_report *report);
void wo_read_allied_odds(const void *plan, const wo_tally *tally, wo_odds *odds);
void wo_tabulate_allied_battle(const void *plan, const wo_tally *tally, wo_report *report);

#endif
