/* The three kinds of War Machine contest, with their plans and their tallies. Every plan starts
 * with a wo_opening. A function that plans returns false if there is no memory. */
#ifndef WO_RULES_WAR_MACHINE_CONTESTS_H
#define WO_RULES_WAR_MACHINE_CONTESTS_H

#include "engine/tables.h"
#include "rules/war_machine/fast/fast.h"

/* ---- Each force's counters in a tally ---- */

/* Where a force's counters are in a tally. */
typedef struct wo_force_counters {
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

/* ---- The parts of an army, whose losses are measures: its forces, or else its units ---- */

/* The troops that a part lost to hunger before the battle. */
int64_t wo_part_starved(const wo_side *side, size_t part);

bool wo_read_one_force_part_losses(const void *plan, const wo_tally *tally, int army,
                                   wo_moments *lost);
bool wo_read_allied_part_losses(const void *plan, const wo_tally *tally, int army,
                                wo_moments *lost);

/* ---- A battle of one force a side ----
 *
 * Its tally has a counter for each wo_combat_number. */

typedef struct {
    wo_opening opening;
    wo_matchup matchup;
    wo_decision_table table;
} wo_one_force_plan;

bool wo_plan_one_force_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest);

/* ---- A battle of allies: several forces on a side ---- */

enum { WO_PERCENTS = 100 };

/* A tally starts with these. Each force's wo_force_counters follow them. */
typedef struct {
    uint64_t results[WO_RESULTS];
    uint64_t endings[WO_ARMIES][WO_MACHINE_ENDINGS];
    uint64_t loss[WO_ARMIES][WO_SUM_SIZE], loss_squares[WO_ARMIES][WO_SUM_SIZE];

    /* The rest are not needed for the odds. */
    uint64_t winner_left;
    uint64_t percents[WO_ARMIES][WO_RESULTS][WO_PERCENTS + 1]; /* lost, to the nearest */
    uint64_t tended[WO_ARMIES][WO_MAX_FORCES][WO_SUM_SIZE];
} wo_allied_counters;

/* A force at the battle, by the weeks that its army's routed take to come back. */
typedef struct {
    int32_t troops[WO_D10 + 1], br[WO_D10 + 1], troop_class[WO_D10 + 1], flight[WO_D10 + 1];
} wo_force_by_weeks;

typedef struct {
    wo_opening opening;
    wo_force_counters forces[WO_ARMIES][WO_MAX_FORCES];

    /* For the kernel. */
    const wo_combat_tables *tables;    /* NULL if the battle is beyond it */
    const wo_force_by_weeks *by_weeks; /* by place; NULL unless the routed are to be rolled for */
} wo_allied_plan;

/* A side's casualties to the nearest percent, halves up. A side with no troops has lost them all.
 */
WO_RULE int wo_percent_lost(wo_troops casualties, wo_troops troops) {
    wo_troops had_none = troops == 0;
    return (int)wo_halved(wo_proportion(casualties + had_none, 2 * WO_PERCENTS, troops + had_none) +
                          1);
}

/* Fills a `row` of the batch's `part_losses`, from each force's casualties in that battle.
 * `unit_losses` is room for an army's units. */
void wo_note_part_losses(const wo_opening *opening, const wo_batch *batch, size_t row,
                         int64_t casualties[WO_ARMIES][WO_MAX_FORCES], int64_t *unit_losses);

bool wo_plan_allied_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest);

/* The besieger's chance in an assault of several pairs, from a sample that is always the same. */
double wo_sample_assault(const wo_opening *opening, int besieger, wo_arena *arena);

/* ---- The kernels for a battle on its own (fast/kernel.c) ---- */

/* The memory behind a wo_allies_columns. */
typedef struct {
    wo_allies_queue queue;
    wo_force_block forces[WO_ALL_FORCES];
    wo_block_column result, endings[WO_ARMIES], spared[WO_ARMIES], troops[WO_ARMIES],
        casualties[WO_ARMIES];
    uint32_t loss[WO_ARMIES][WO_BLOCK_ROWS];
    int64_t unit_losses[];
} wo_allied_scratch;

typedef struct {
    void (*fight_one_force)(const wo_decision_table *table, const wo_batch *batch);
    void (*fight_allies)(const wo_allied_plan *plan, const wo_batch *batch);
} wo_machine_kernel;

WO_DECLARE_KERNELS(wo_machine_kernel, wo_machine_kernel);

/* ---- A war (campaign.h) ---- */

bool wo_plan_machine_war(const wo_opening *opening, wo_arena *arena, wo_contest *contest);

#endif
