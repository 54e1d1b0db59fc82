/* The memory for wars in columns, and the code that fights them. */
#ifndef WO_RULES_WAR_SIDE_BY_SIDE_H
#define WO_RULES_WAR_SIDE_BY_SIDE_H

#include "engine/contest.h"
#include "rules/war/tally.h"

/* The columns that last for one battle. Those that close up as wars end follow them: the numbers,
 * the wins, the campaign's own, and the troops. */
enum {
    WO_COLUMN_RESULT,
    WO_COLUMN_FINISHED,
    WO_COLUMN_STRENGTH = WO_COLUMN_FINISHED + WO_ARMIES,
    WO_COLUMN_VERDICT = WO_COLUMN_STRENGTH + WO_ARMIES, /* from wo_judge_war */
    WO_COLUMN_LOSS,
    WO_COLUMN_IS_OVER, /* of 16-bit numbers, like the next two, which are lists of rows */
    WO_COLUMN_ENDED,
    WO_COLUMN_GOING_ON,
    WO_COLUMN_NUMBER,
    WO_COLUMN_WINS,
    WO_COLUMN_OWN = WO_COLUMN_WINS + WO_ARMIES,
};

static inline size_t wo_war_column_count(const wo_war_plan *plan) {
    return WO_COLUMN_OWN + plan->campaign.column_count + wo_unit_count(plan, 0) +
           wo_unit_count(plan, 1);
}

/* The gap keeps the columns out of each other's cache sets. */
static inline size_t wo_war_stride(const wo_war_plan *plan) {
    return (size_t)plan->rows + WO_CACHE_LINE / sizeof(int32_t);
}

/* The scratch holds the campaign's own, then the columns, and then three counts for each unit. */
static inline size_t wo_war_columns_start(const wo_war_plan *plan) {
    return (plan->campaign.scratch_size + WO_CACHE_LINE - 1) / WO_CACHE_LINE * WO_CACHE_LINE;
}

static inline size_t wo_war_columns_size(const wo_war_plan *plan) {
    return wo_war_columns_start(plan) +
           wo_war_column_count(plan) *
               (wo_war_stride(plan) * sizeof(int32_t) + 3 * sizeof(int64_t));
}

/* For one instruction set. The plan's `rows` is not 0. */
typedef struct {
    void (*fight)(const wo_war_plan *plan, const wo_batch *batch);
} wo_war_kernel;

WO_DECLARE_KERNELS(wo_war_kernel, wo_war_kernel);

#endif
