/* The tables, and parts of tables, that more than one kind of contest has. */
#ifndef WO_ENGINE_TABLES_H
#define WO_ENGINE_TABLES_H

#include "engine/contest.h"
#include "engine/statistics.h"
#include "input/armies.h"

// clang-format off
#define WO_SHARE_COLUMNS {"battles", WO_WHOLE}, {"probability", WO_CHANCE}
#define WO_INTERVAL_COLUMNS {"ci_low", WO_CHANCE}, {"ci_high", WO_CHANCE}
#define WO_WIN_RATE_COLUMNS {"result", WO_TEXT}, {"army", WO_TEXT}, WO_SHARE_COLUMNS, WO_INTERVAL_COLUMNS
// clang-format on

/* Each fills the columns of the same name. `total` is WO_CERTAINTY if the count is exact. */
void wo_put_share(wo_table *table, uint64_t count, uint64_t total);
void wo_put_interval(wo_table *table, wo_estimate estimate);
void wo_put_win_rate(wo_table *table, const wo_report *report, const wo_odds *odds, int result);

void wo_add_win_rates(wo_report *report, const wo_odds *odds);

/* `counts` is [army][ending], for the endings in `names`. */
void wo_add_endings(wo_report *report, const char *const *names, const uint64_t *counts,
                    uint64_t total);

/* An army's losses as a few levels, each a share of the army. */
enum { WO_MOST_LOSS_LEVELS = 101 };

typedef struct {
    int steps; /* level n is a loss of n / steps */
    uint64_t counts[WO_RESULTS][WO_MOST_LOSS_LEVELS];
} wo_losses;

void wo_odds_from_losses(const wo_losses *losses, wo_odds *odds);
void wo_add_casualties(wo_report *report, const wo_losses losses[WO_ARMIES], uint64_t total);

/* The whole troops that each unit of an army loses at each level. The rule set fills the rows. */
typedef struct {
    const wo_roster *roster;
    int64_t *lost; /* to be given to free; has a spare row after the last level */
} wo_unit_losses;

/* False, with the report marked as failed, if there is no memory. */
bool wo_unit_losses_init(wo_unit_losses *units, const wo_roster *roster, wo_report *report);

static inline int64_t *wo_losses_at(const wo_unit_losses *units, int level) {
    return units->lost + (size_t)level * units->roster->unit_count;
}

static const int WO_UNIT_PERCENTILES[] = {5, 50, 95};

wo_table *wo_add_units_table(wo_report *report);

/* Adds a row to that table for each unit of an army. */
void wo_put_units(wo_table *table, const wo_unit_losses *units, const wo_losses *losses);

/* The table that a contest's `sum_up` fills. `force` may be NULL. */
wo_table *wo_add_sums_table(wo_report *report);
void wo_put_sum(wo_table *sums, const char *army, const char *force, const char *label,
                const char *value);

/* Whether something happens often enough that a note should say what it means. */
static inline bool wo_worth_explaining(uint64_t count, uint64_t total) {
    return count > total / 200;
}

/* Tells each unit's `survivors`, and what it has just `lost` unless that is NULL. */
void wo_tell_survivors(wo_story *story, const wo_roster *roster, const int64_t *survivors,
                       const int64_t *lost);

/* A heading such as "Battle result: victory for Horde", where `what` is "Battle". */
void wo_tell_result(wo_story *story, const char *what, const char *const armies[WO_ARMIES],
                    int result);

/* Takes `lost` from `troops`, unit by unit. */
static inline void wo_take_losses(int64_t *troops, const int64_t *lost, size_t unit_count) {
    for (size_t unit = 0; unit < unit_count; unit++) {
        troops[unit] -= lost[unit];
    }
}

#endif
