/* A few hundred rows of wars, which go through a battle together while they are in the cache. */
#ifndef WO_RULES_WAR_MACHINE_FAST_WAR_KERNEL_BLOCK_H
#define WO_RULES_WAR_MACHINE_FAST_WAR_KERNEL_BLOCK_H

#include "rules/war_machine/rules/campaign.h"

typedef int32_t block_column[WO_BLOCK_ROWS];

typedef struct {
    const wo_machine_campaign *campaign;
    const wo_machine_scenario *scenario;
    const wo_machine_stage *stage;
    const wo_column_stage *planned;
    const wo_war_columns *columns;
    int first, rows; /* the last block takes in some rows that hold no war, but are valid */
} block;

/* Each row of a block, in a loop for the compiler to vectorise. Rounding the count again tells it
 * that no rows are left over. */
#define EACH_ROW(b)                                                                                \
    WO_ROWS_ARE_INDEPENDENT                                                                        \
    for (int row = 0, rows = (b)->rows & -WO_ROW_MULTIPLE; row < rows; row++)

static block block_at(const wo_machine_campaign *campaign, const wo_war_columns *columns,
                      int first) {
    int room = (columns->rows + WO_ROW_MULTIPLE - 1) & -WO_ROW_MULTIPLE;
    return (block){.campaign = campaign,
                   .scenario = campaign->opening.calendar.scenario,
                   .stage = &campaign->opening.calendar.stages[columns->stage],
                   .planned = &campaign->columns.stages[columns->stage],
                   .columns = columns,
                   .first = first,
                   .rows = WO_MIN(room - first, WO_BLOCK_ROWS)};
}

static size_t unit_count(const block *b, int army) {
    return b->scenario->armies[army].roster.unit_count;
}

static int32_t *troops_of(const block *b, int army, size_t unit) {
    return wo_unit_column(b->columns, army, unit) + b->first;
}

static int32_t *own_column(const block *b, int column) {
    return wo_own_column(b->columns, (size_t)column) + b->first;
}

static int32_t *wounded_in(const block *b, int slot, int army, size_t unit) {
    size_t units = unit_count(b, 0) + unit_count(b, 1);
    size_t column = (size_t)slot * units + (army ? unit_count(b, 0) : 0) + unit;
    return own_column(b, WO_FIRST_SLOT_COLUMN + (int)column);
}

static void fill(const block *b, int32_t *values, int32_t value) {
    EACH_ROW(b) {
        values[row] = value;
    }
}

static void add_multiple(const block *b, int32_t *sums, const int32_t *values, int32_t factor) {
    EACH_ROW(b) {
        sums[row] += values[row] * factor;
    }
}

static void count_troops(const block *b, int army, int32_t *sums) {
    fill(b, sums, 0);
    for (size_t unit = 0; unit < unit_count(b, army); unit++) {
        add_multiple(b, sums, troops_of(b, army, unit), 1);
    }
}

#endif
