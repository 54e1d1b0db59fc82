/* Wars fought side by side: every war's first stage, then the second of those that go on.
 *
 * Each figure of a war is a column of 32-bit numbers, with a row for each war that still goes on.
 * Every step is a plain loop down a column, which the compiler turns into vector code. A row that
 * skips a stage goes through its loops too, under a mask. The results are those of
 * rules/war/stepping.c, war for war. */
#ifndef WO_RULES_WAR_COLUMNS_H
#define WO_RULES_WAR_COLUMNS_H

#include "engine/contest.h"
#include "rules/war/schedule.h"

enum {
    WO_MOST_WAR_ROWS = 4096,
    WO_ROW_MULTIPLE = 64, /* a column has room up to the next multiple of this many rows */

    /* While an army's troops, its strength and each weight are at most this, twenty times any of
     * them fits a column. */
    WO_MOST_IN_COLUMNS = 100000000,
};

/* Tells the compiler that no row of the next loop depends on another. */
#ifdef __clang__
#define WO_ROWS_ARE_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define WO_ROWS_ARE_INDEPENDENT _Pragma("GCC ivdep")
#endif

/* Each of `count` rows, which is a multiple of WO_ROW_MULTIPLE. Rounding it again tells the
 * compiler that no rows are left over. */
#define WO_EACH_ROW(count)                                                                         \
    WO_ROWS_ARE_INDEPENDENT                                                                        \
    for (int row = 0, rows_ = (count) & -WO_ROW_MULTIPLE; row < rows_; row++)

enum { WO_NEVER_GROWS = -1 };

/* Which columns an army's members and units have. Members who join at the same stages share an
 * *arrival*; the first is of those who are there from the start. A unit *grows* if troops may join
 * it from outside the army. */
typedef struct {
    size_t arrival_count, growing_count;
    wo_stage_set *arrival_stages;
    int *arrivals[WO_ARMIES]; /* by member */
    int *growing[WO_ARMIES];  /* by unit: its number among those that grow, or WO_NEVER_GROWS */
} wo_column_layout;

/* A mask is -1 or 0. The rows past the last hold no war, but have valid figures and never fight. */
typedef struct {
    wo_kernel kernel;
    const wo_column_layout *layout;
    int stage;
    bool follows_rest; /* false only for a first stage that is fought at once */
    int rows, room;    /* the second is rounded up to WO_ROW_MULTIPLE */
    size_t stride;     /* from one column to the next */

    /* The dice of a row are those of battle `first` + its number, with this key. The numbers are
     * under `wars`, and in order only until a war ends. No multiple of 65,536 falls among the wars
     * after the first. */
    uint64_t seed, key, first;
    int wars;
    int32_t *numbers;

    int32_t *fights; /* a mask of the rows that fight this stage */
    int32_t *today;  /* counted from the start of the scenario */
    int32_t *days;   /* that have just passed; 0 in the rows that do not fight */

    int32_t *troops[WO_ARMIES]; /* a column for each unit */
    int32_t *arrived;           /* a mask for each arrival */
    int32_t *added;             /* for each unit that grows: all who have joined it */
    int32_t *own;               /* the campaign's `column_count` columns */

    int32_t *strength[WO_ARMIES]; /* of those who are present */

    /* What the campaign makes of the battle, as in wo_war. `broken` is 1 or 0. */
    int32_t *result, *broken[WO_ARMIES];

    void *scratch;        /* the campaign's `scratch_size` bytes, kept from `begin` to `finish` */
    uint64_t *counts;     /* the campaign's own counters; NULL if they are not wanted */
    wo_outcome *outcomes; /* by number; may be NULL */
} wo_war_columns;

static inline int32_t *wo_unit_column(const wo_war_columns *columns, int army, size_t unit) {
    return columns->troops[army] + unit * columns->stride;
}

static inline int32_t *wo_own_column(const wo_war_columns *columns, size_t column) {
    return columns->own + column * columns->stride;
}

/* A mask of the rows in which a member has arrived. */
static inline const int32_t *wo_arrival_column(const wo_war_columns *columns, int army,
                                               size_t member) {
    return columns->arrived + (size_t)columns->layout->arrivals[army][member] * columns->stride;
}

/* NULL for a unit that never grows. */
static inline int32_t *wo_added_column(const wo_war_columns *columns, int army, size_t unit) {
    int growing = columns->layout->growing[army][unit];
    return growing == WO_NEVER_GROWS ? NULL : columns->added + (size_t)growing * columns->stride;
}

/* The troops that a member has lost in one row. */
static inline int64_t wo_lost_in_row(const wo_war_columns *columns, const wo_schedule *schedule,
                                     int army, const wo_member *member, int row) {
    int64_t lost = 0;
    for (size_t unit = member->first_unit; unit < member->first_unit + member->unit_count; unit++) {
        const int32_t *added = wo_added_column(columns, army, unit);
        lost += schedule->armies[army].roster->counts[unit] + (added ? added[row] : 0) -
                wo_unit_column(columns, army, unit)[row];
    }
    return lost;
}

static inline void wo_fill_column(int32_t *values, int room, int32_t value) {
    WO_EACH_ROW(room) {
        values[row] = value;
    }
}

/* Troops join a unit that grows, in the rows of the mask. */
static inline void wo_join_in_columns(const wo_war_columns *columns, int army,
                                      wo_reinforcement joining, const int32_t *mask) {
    int32_t *troops = wo_unit_column(columns, army, joining.unit);
    int32_t *added = wo_added_column(columns, army, joining.unit);
    int32_t count = (int32_t)joining.count;
    WO_EACH_ROW(count ? columns->room : 0) {
        troops[row] += count & mask[row];
        added[row] += count & mask[row];
    }
}

/* A campaign's rules for columns, built for one instruction set. Each takes the campaign's `plan`,
 * and does for the rows that fight what wo_campaign_rules does for one war. */
typedef struct {
    void (*begin)(const void *plan, const wo_war_columns *columns);

    /* Called for each stage, even one that no war fights. May be NULL. */
    void (*open_stage)(const void *plan, const wo_war_columns *columns);

    /* `pass_days` and `recover`. */
    void (*pass_days)(const void *plan, const wo_war_columns *columns);

    /* The whole battle: takes the losses from the troops, and sets `result` and `broken`. */
    void (*fight)(const void *plan, const wo_war_columns *columns);

    /* These may be NULL. They add to the counters and the outcomes: the first for a list of rows
     * whose wars have just ended, and the second once all the wars are over. */
    void (*count_ended)(const void *plan, const wo_war_columns *columns, const int16_t *ended,
                        int count);
    void (*finish)(const void *plan, const wo_war_columns *columns);
} wo_column_rules;

#endif
