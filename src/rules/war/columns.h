/* Wars fought side by side: every war's first stage, then the second of those that go on.
 *
 * Each figure of a war is a column of numbers, with a row for each war that still goes on.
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
};

static inline int wo_round_up_rows(int rows) {
    return (rows + WO_ROW_MULTIPLE - 1) & -WO_ROW_MULTIPLE;
}

/* Figures have 32 bits. For the largest armies, cmake/Library.cmake builds each kernel for wars
 * once more as the set `wide`, with 64. No struct that passes between the two may hold one. */
typedef enum { WO_NARROW_COLUMNS, WO_WIDE_COLUMNS, WO_NO_COLUMNS } wo_column_width;

#ifdef WO_WIDE
typedef int64_t wo_figure;
typedef uint64_t wo_unsigned_figure;
#else
typedef int32_t wo_figure;
typedef uint32_t wo_unsigned_figure;
#endif

/* The most that an army's troops, its strength and each weight may be. Twenty times the first fits
 * a narrow column, and twenty times the second is exact as a double. */
#define WO_MOST_IF_NARROW INT64_C(100000000)
#define WO_MOST_IF_WIDE (INT64_C(1) << 48)

#define WO_DECLARE_WAR_KERNELS(type, name)                                                         \
    WO_DECLARE_KERNELS(type, name);                                                                \
    extern const type name##_wide
#define WO_CHOOSE_WAR_KERNEL(name, kernel, width)                                                  \
    ((width) == WO_WIDE_COLUMNS ? &name##_wide : WO_CHOOSE_KERNEL(name, kernel))

/* Tells the compiler that no row of the next loop depends on another. clang takes that as an order
 * to vectorise, which few targets can do for wide columns. */
#ifndef __clang__
#define WO_ROWS_ARE_INDEPENDENT _Pragma("GCC ivdep")
#elif defined WO_WIDE
#define WO_ROWS_ARE_INDEPENDENT
#else
#define WO_ROWS_ARE_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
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
     * under `wars`, and in order only until a war ends. The wars are all in one block of dice. */
    uint64_t seed, key, first;
    int wars;
    wo_figure *numbers;

    wo_figure *fights; /* a mask of the rows that fight this stage */
    wo_figure *today;  /* counted from the start of the scenario */
    wo_figure *days;   /* that have just passed; 0 in the rows that do not fight */

    wo_figure *troops[WO_ARMIES]; /* a column for each unit */
    wo_figure *arrived;           /* a mask for each arrival */
    wo_figure *added;             /* for each unit that grows: all who have joined it */
    wo_figure *own;               /* the campaign's `column_count` columns */

    wo_figure *strength[WO_ARMIES]; /* of those who are present */

    /* What the campaign makes of the battle, as in wo_war. `broken` is 1 or 0. */
    wo_figure *result, *broken[WO_ARMIES];

    void *scratch;        /* the campaign's `scratch_size` bytes, kept from `begin` to `finish` */
    uint64_t *counts;     /* the campaign's own counters; NULL if they are not wanted */
    wo_outcome *outcomes; /* by number; may be NULL */
} wo_war_columns;

static inline wo_figure *wo_unit_column(const wo_war_columns *columns, int army, size_t unit) {
    return columns->troops[army] + unit * columns->stride;
}

static inline wo_figure *wo_own_column(const wo_war_columns *columns, size_t column) {
    return columns->own + column * columns->stride;
}

/* A mask of the rows in which a member has arrived. */
static inline const wo_figure *wo_arrival_column(const wo_war_columns *columns, int army,
                                                 size_t member) {
    return columns->arrived + (size_t)columns->layout->arrivals[army][member] * columns->stride;
}

/* NULL for a unit that never grows. */
static inline wo_figure *wo_added_column(const wo_war_columns *columns, int army, size_t unit) {
    int growing = columns->layout->growing[army][unit];
    return growing == WO_NEVER_GROWS ? NULL : columns->added + (size_t)growing * columns->stride;
}

/* The troops that a member has lost in one row. */
static inline int64_t wo_lost_in_row(const wo_war_columns *columns, const wo_schedule *schedule,
                                     int army, const wo_member *member, int row) {
    int64_t lost = 0;
    for (size_t unit = member->first_unit; unit < member->first_unit + member->unit_count; unit++) {
        const wo_figure *added = wo_added_column(columns, army, unit);
        lost += schedule->armies[army].roster->counts[unit] + (added ? added[row] : 0) -
                wo_unit_column(columns, army, unit)[row];
    }
    return lost;
}

static inline void wo_fill_column(wo_figure *values, int room, wo_figure value) {
    WO_EACH_ROW(room) {
        values[row] = value;
    }
}

/* Troops join a unit that grows, in the rows of the mask. */
static inline void wo_join_in_columns(const wo_war_columns *columns, int army,
                                      wo_reinforcement joining, const wo_figure *mask) {
    wo_figure *troops = wo_unit_column(columns, army, joining.unit);
    wo_figure *added = wo_added_column(columns, army, joining.unit);
    wo_figure count = (wo_figure)joining.count;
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

    /* How many of its own columns, from the first, hold anything after a stage. NULL if all do. */
    size_t (*columns_in_use)(const void *plan, int stage);
} wo_column_rules;

#endif
