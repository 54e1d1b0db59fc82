/* Wars fought side by side: every war's first battle, then the second of those that go on.
 *
 * Each figure of a war is a column of 32-bit numbers, with a row for each war that still goes on.
 * Every step is a plain loop down a column, which the compiler turns into vector code. The results
 * are those of rules/war/stepping.c, war for war. */
#ifndef WO_RULES_WAR_COLUMNS_H
#define WO_RULES_WAR_COLUMNS_H

#include "engine/contest.h"

enum {
    WO_MOST_WAR_ROWS = 4096,
    WO_ROW_MULTIPLE = 64, /* a column has room up to the next multiple of this many rows */

    /* While an army's troops, its strength and each weight are at most this, twenty times any of
     * them fits a column. An army past it is *large*. */
    WO_MOST_IN_COLUMNS = 100000000,
};

/* Tells the compiler that no row of the next loop depends on another. */
#ifdef __clang__
#define WO_ROWS_ARE_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define WO_ROWS_ARE_INDEPENDENT _Pragma("GCC ivdep")
#endif

typedef struct {
    wo_kernel kernel;
    int stage;
    int rows;
    size_t stride; /* from one column to the next */

    /* The dice of a row are those of battle `first` + its number, with this key. The numbers are
     * under `wars`, and in order only until a war ends. No multiple of 65,536 falls among the wars
     * after the first. */
    uint64_t key, first;
    int wars;
    int32_t *numbers;

    int32_t *troops[WO_ARMIES]; /* a column for each unit */
    int32_t *wins[WO_ARMIES];
    int32_t *own; /* the campaign's `column_count` columns, which close up with the rest */

    /* With a large army there is no `strength` column, and sums are worked out row by row. */
    bool has_large_army;
    int32_t *strength[WO_ARMIES];     /* that each army brings to the battle */
    int64_t *row_troops, *row_losses; /* room for one row of either army's units */

    /* What the campaign makes of the battle: a wo_result, and 1 or 0. */
    int32_t *result, *finished[WO_ARMIES];

    void *scratch;        /* the campaign's `scratch_size` bytes, kept from `begin` to `finish` */
    uint64_t *counts;     /* the campaign's own counters */
    wo_outcome *outcomes; /* by number; may be NULL */
} wo_war_columns;

static inline int32_t *wo_unit_column(const wo_war_columns *columns, int army, size_t unit) {
    return columns->troops[army] + unit * columns->stride;
}

/* Copies one row of an army's units to `row_troops`, and returns that. */
static inline const int64_t *wo_row_troops(const wo_war_columns *columns, int army, size_t units,
                                           int row) {
    for (size_t unit = 0; unit < units; unit++) {
        columns->row_troops[unit] = wo_unit_column(columns, army, unit)[row];
    }
    return columns->row_troops;
}

static inline int32_t *wo_own_column(const wo_war_columns *columns, size_t column) {
    return columns->own + column * columns->stride;
}

/* A campaign's rules for columns, built for one instruction set. Each takes the campaign's `plan`,
 * and does for every row what wo_campaign_rules does for one war. */
typedef struct {
    void (*begin)(const void *plan, const wo_war_columns *columns);
    void (*rest)(const void *plan, const wo_war_columns *columns);

    /* The whole battle: takes the losses from the troops, and sets `result` and `finished`. */
    void (*fight)(const void *plan, const wo_war_columns *columns);

    /* Once all the wars are over: adds to the counters and the outcomes. May be NULL. */
    void (*finish)(const void *plan, const wo_war_columns *columns);
} wo_column_rules;

#endif
