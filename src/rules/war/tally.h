/* A war made ready to fight, and the counters of a run of wars:
 *
 *   results   one for each
 *   losses    for each army: the sum of its shares lost, and of their squares
 *   campaign  the rule set's own
 *   stages    for each battle: its results, the wars that it ended, the strengths brought to it
 *   units     a histogram of each unit's losses
 *
 * A tally of the odds alone ends before the stages.
 */
#ifndef WO_RULES_WAR_TALLY_H
#define WO_RULES_WAR_TALLY_H

#include "engine/tables.h"
#include "rules/war/war.h"

enum {
    WO_WAR_LOSSES = WO_RESULTS,
    WO_WAR_CAMPAIGN = WO_WAR_LOSSES + WO_ARMIES * 2 * WO_SUM_SIZE,
};

/* An army's strength has 128 bits, so it takes two sums: of its low halves, and of its high. */
enum {
    WO_STAGE_ENDED = WO_RESULTS,
    WO_STAGE_STRENGTH,
    WO_STAGE_SIZE = WO_STAGE_STRENGTH + WO_ARMIES * 2 * WO_SUM_SIZE,
};

typedef struct {
    wo_campaign campaign;
    wo_histogram *units[WO_ARMIES]; /* each `most` is the unit with all its reinforcements */
    wo_u128 fielded[WO_MAX_WAR_BATTLES][WO_ARMIES]; /* the strength that has joined, by battle */
    int rows;            /* how many wars are fought side by side; 0 if they cannot be */
    bool has_large_army; /* as in rules/war/columns.h */
} wo_war_plan;

static inline size_t wo_unit_count(const wo_war_plan *plan, int army) {
    return plan->campaign.rosters[army]->unit_count;
}

static inline size_t wo_stage_counters(const wo_war_plan *plan, int stage) {
    return WO_WAR_CAMPAIGN + plan->campaign.tally_size + (size_t)stage * WO_STAGE_SIZE;
}

/* Within the whole tally, and within a stage's counters: the first of an army's two sums. */
static inline size_t wo_loss_sums(int army) {
    return WO_WAR_LOSSES + (size_t)army * 2 * WO_SUM_SIZE;
}

static inline size_t wo_strength_sums(int army) {
    return WO_STAGE_STRENGTH + (size_t)army * 2 * WO_SUM_SIZE;
}

static inline void wo_count_strength(uint64_t *sums, wo_u128 strength) {
    wo_sum_add(sums, (uint64_t)strength);
    wo_sum_add(sums + WO_SUM_SIZE, strength >> 64);
}

/* What one part of strength is of all that an army has `fielded`, in parts of WO_WHOLE_ARMY. */
static inline double wo_loss_scale(wo_u128 fielded) {
    return fielded ? WO_WHOLE_ARMY / (double)fielded : 0;
}

/* To the nearest part. One formula for one war and for columns of them, so that they agree. */
static inline int32_t wo_war_loss(double strength_lost, double scale) {
    return (int32_t)(strength_lost * scale + 0.5);
}

/* The result of a war after a battle, or WO_RESULTS if it goes on. It has no branches, so that it
 * serves columns too. `decisive` is the number of wins that ends it now: 0 after the last battle.
 */
static inline int wo_judge_war(int first_wins, int second_wins, int first_finished,
                               int second_finished, int decisive) {
    int any_finished = first_finished | second_finished;
    int lead = any_finished ? second_finished - first_finished : first_wins - second_wins;
    int result = lead == 0 ? WO_DRAW : lead < 0;
    int is_over = any_finished | (WO_MAX(first_wins, second_wins) >= decisive);
    return is_over ? result : WO_RESULTS;
}

static inline int wo_decisive_wins(const wo_schedule *schedule, int stage) {
    if (stage + 1 == schedule->stage_count) {
        return 0;
    }
    return schedule->wins_needed ? schedule->wins_needed : INT32_MAX;
}

wo_u128 wo_war_strength(const wo_campaign *campaign, int army, const int64_t *troops);

void wo_read_war_odds(const void *plan, const wo_tally *tally, wo_odds *odds);
void wo_tabulate_wars(const void *plan, const wo_tally *tally, wo_report *report);

#endif
