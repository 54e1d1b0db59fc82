/* A war made ready to fight, and the counters of a run of wars:
 *
 *   odds      each result, and each army's summed share lost
 *   stages    for each battle: its results, the wars that it ended, the strengths brought to it
 *   campaign  the rule set's own
 *   units     for each unit: the sum of its losses, and a histogram of them
 */
#ifndef WO_WAR_PLAN_H
#define WO_WAR_PLAN_H

#include "war/war.h"

/* A war's share lost is counted in these steps. */
#define WO_WAR_LOSS_STEPS 0x1p36

enum { WO_WAR_LOSSES = WO_RESULTS, WO_WAR_ODDS_SIZE = WO_WAR_LOSSES + WO_ARMIES * WO_SUM_SIZE };

/* An army's strength takes two sums: of whole points, and of the parts left over. */
enum {
    WO_STAGE_ENDED = WO_RESULTS,
    WO_STAGE_STRENGTH,
    WO_STAGE_SIZE = WO_STAGE_STRENGTH + WO_ARMIES * 2 * WO_SUM_SIZE,
};

/* Bin n of a unit's histogram holds losses of up to n << shift, so bin 0 is no loss at all. The
 * shift is 0 unless the histograms would outgrow their budget. Then each bin also has the sum of
 * its losses, and stands for their mean, which is exact as long as they are all the same. */
typedef struct {
    int64_t total; /* with all its reinforcements */
    size_t counters;
    int shift;
} wo_war_unit;

typedef struct {
    wo_campaign campaign;
    wo_war_unit *units[WO_ARMIES];
    double fielded[WO_MAX_WAR_BATTLES][WO_ARMIES]; /* strength that has joined, by battle */
    size_t campaign_counters;
    size_t war_size; /* bytes of scratch for one war's troops and state */
    int wars_at_once;
} wo_war_plan;

static inline size_t wo_war_bin(const wo_war_unit *unit, int64_t lost) {
    return (size_t)((lost + (INT64_C(1) << unit->shift) - 1) >> unit->shift);
}

/* Where a bin's sum is, among the unit's counters. The bin after the last gives their size. */
static inline size_t wo_war_bin_sum(const wo_war_unit *unit, size_t bin) {
    return WO_SUM_SIZE + wo_war_bin(unit, unit->total) + 1 + (unit->shift ? bin * WO_SUM_SIZE : 0);
}

static inline size_t wo_stage_counters(int stage) {
    return WO_WAR_ODDS_SIZE + (size_t)stage * WO_STAGE_SIZE;
}

wo_u128 wo_war_strength(const wo_campaign *campaign, int army, const int64_t *troops);

size_t wo_war_scratch_size(const wo_war_plan *plan);

/* Fights a batch of wars. With a story, the batch is of one war and has no counters. */
void wo_fight_wars(const wo_war_plan *plan, const wo_batch *batch, wo_text *story);

void wo_tabulate_wars(const wo_war_plan *plan, const wo_tally *tally, wo_report *report);

#endif
