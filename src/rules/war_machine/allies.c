/* A battle with several forces on a side, as a contest. */
#include "rules/war_machine/contests.h"

#include "rules/war_machine/fast/fingerprint.h"
#include "rules/war_machine/fast/siege.h"
#include "rules/war_machine/rules/casualties.h"
#include "rules/war_machine/rules/stepping.h"
#include "rules/war_machine/tell/check.h"
#include "rules/war_machine/tell/tables.h"

enum { GRAIN = 64, PERCENTS = 100 };

/* A tally starts with these. Each force's wo_force_counters follow them. */
typedef struct {
    uint64_t results[WO_RESULTS];
    uint64_t endings[WO_ARMIES][WO_MACHINE_ENDINGS];
    uint64_t loss[WO_ARMIES][WO_SUM_SIZE], loss_squares[WO_ARMIES][WO_SUM_SIZE];

    /* The rest are not needed for the odds. */
    uint64_t winner_left;
    uint64_t percents[WO_ARMIES][WO_RESULTS][PERCENTS + 1]; /* lost, to the nearest */
    uint64_t tended[WO_ARMIES][WO_MAX_FORCES][WO_SUM_SIZE];
} counters;

typedef struct {
    wo_opening opening;
    wo_prepared_battle prepared;
    wo_force_counters forces[WO_ARMIES][WO_MAX_FORCES];
} allied_plan;

/* ---- Fighting ---- */

static void count_odds(const wo_outcome *outcome, counters *counts) {
    counts->results[outcome->result]++;
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t loss = outcome->loss[army];
        counts->endings[army][outcome->endings[army]]++;
        wo_sum_add(counts->loss[army], loss);
        wo_sum_add(counts->loss_squares[army], loss * loss);
    }
}

static void count_losses(const allied_plan *plan, const wo_battle_result *result,
                         const wo_outcome *outcome, uint64_t *tally) {
    counters *counts = (counters *)tally;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side_result *side = &result->sides[army];
        uint32_t percent = (outcome->loss[army] * PERCENTS + WO_WHOLE_ARMY / 2) / WO_WHOLE_ARMY;
        counts->percents[army][outcome->result][percent]++;
        counts->winner_left += outcome->result == army && side->ending != WO_HELD;
        for (int force = 0; force < plan->opening.lineup.sides[army].army->force_count; force++) {
            const wo_force_result *own = &side->forces[force];
            wo_count_force(&plan->forces[army][force], tally, own->casualties, own->endings);
            wo_sum_add(counts->tended[army][force], (uint64_t)own->tended);
        }
    }
}

static void fight(const void *planned, const wo_batch *batch) {
    const allied_plan *plan = planned;
    const wo_lineup *lineup = &plan->opening.lineup;
    uint64_t key = wo_dice_key(batch->seed, 0);
    for (size_t i = 0; i < batch->count; i++) {
        wo_dice dice = wo_dice_for(key, batch->first + i);
        wo_battle_result result;
        if (batch->kernel == WO_KERNEL_REFERENCE) {
            wo_fight_machine_battle(lineup, &dice, &wo_no_referee, &result);
        } else {
            wo_fight_prepared_battle(&plan->prepared, dice, !batch->odds_only, &result);
        }
        wo_outcome outcome = wo_battle_outcome(lineup, &result);
        count_odds(&outcome, (counters *)batch->counts);
        if (!batch->odds_only) {
            count_losses(plan, &result, &outcome, batch->counts);
        }
        if (batch->outcomes) {
            batch->outcomes[i] = outcome;
        }
    }
}

static void read_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    (void)plan;
    const counters *counts = (const counters *)tally->counts;
    for (int result = 0; result < WO_RESULTS; result++) {
        odds->results[result] = counts->results[result];
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int ending = 0; ending < WO_MACHINE_ENDINGS; ending++) {
            odds->endings[army][ending] = counts->endings[army][ending];
        }
        odds->loss[army] =
            wo_moments_of(wo_sum_total(counts->loss[army]),
                          wo_sum_total(counts->loss_squares[army]), WO_WHOLE_ARMY, tally->total);
    }
}

/* ---- Units ----
 *
 * A force's losses settle those of its units, so they are shared out for each bin of its
 * histogram, and not in each battle. */

enum { PERCENTILES = WO_COUNT(WO_UNIT_PERCENTILES) };

/* The arrays are by unit. */
typedef struct {
    size_t count;
    const int64_t *troops;
    int64_t *percentiles[PERCENTILES];
    double *lost, *wounded; /* summed over all battles */
    int64_t *shares, *fractions;
} unit_totals;

static bool make_room(unit_totals *units, wo_arena *arena) {
    for (int i = 0; i < PERCENTILES; i++) {
        units->percentiles[i] = WO_NEW(arena, int64_t, units->count);
    }
    units->lost = WO_NEW(arena, double, units->count);
    units->wounded = WO_NEW(arena, double, units->count);
    units->shares = WO_NEW(arena, int64_t, units->count);
    units->fractions = WO_NEW(arena, int64_t, units->count);
    return !arena->failed;
}

/* Where a wide bin's mean is not whole, the units bear the remainder by their size. */
static void share_bin(unit_totals *units, int64_t troops, wo_u128 sum, uint64_t battles) {
    double remainder = (double)(sum % battles) / (double)WO_MAX(troops, 1);
    wo_share_losses(units->troops, units->count, (int64_t)(sum / battles), units->shares,
                    units->fractions);
    for (size_t unit = 0; unit < units->count; unit++) {
        double extra = remainder * (double)units->troops[unit];
        units->lost[unit] += (double)battles * (double)units->shares[unit] + extra;
        units->wounded[unit] +=
            (double)battles * (double)wo_wounded_among(units->shares[unit]) + extra / 2;
    }
}

/* Returns the force's losses, summed over all battles. */
static double share_histogram(unit_totals *units, const wo_force_counters *force,
                              const uint64_t *counts) {
    const wo_histogram *histogram = &force->lost;
    wo_u128 all = 0;
    for (size_t bin = 0; bin < wo_bin_count(histogram); bin++) {
        if (counts[histogram->bins + bin]) {
            wo_u128 sum = wo_sum_in_bin(histogram, counts, bin);
            share_bin(units, force->troops, sum, counts[histogram->bins + bin]);
            all += sum;
        }
    }
    for (int i = 0; i < PERCENTILES; i++) {
        wo_share_losses(units->troops, units->count,
                        wo_histogram_percentile(histogram, counts, WO_UNIT_PERCENTILES[i]),
                        units->percentiles[i], units->fractions);
    }
    return (double)all;
}

typedef struct {
    wo_table *units, *wounded;
} unit_tables;

/* Each unit's wounded are saved in the same proportion as its force's. */
static void put_force_units(const allied_plan *plan, const wo_tally *tally, int army, int force,
                            unit_totals *units, unit_tables tables) {
    const wo_machine_army *own = plan->opening.lineup.sides[army].army;
    double total = (double)tally->total;
    double lost = share_histogram(units, &plan->forces[army][force], tally->counts);
    double tended = (double)wo_sum_total(((const counters *)tally->counts)->tended[army][force]);
    double share_saved = lost > 0 ? tended / lost : 0;
    for (size_t i = 0, unit = own->forces[force].first_unit; i < units->count; i++, unit++) {
        wo_put_text(tables.units, own->roster.name);
        wo_put_text(tables.units, own->roster.unit_names[unit]);
        wo_put_number(tables.units, (double)units->troops[i]);
        wo_put_number(tables.units, units->lost[i] / total);
        for (int percentile = 0; percentile < PERCENTILES; percentile++) {
            wo_put_number(tables.units, (double)units->percentiles[percentile][i]);
        }
        double wounded = units->wounded[i] / total;
        wo_put_dead_and_wounded(tables.wounded, &own->roster, unit,
                                units->lost[i] / total - wounded, wounded * share_saved,
                                wounded * (1 - share_saved));
    }
}

static void add_units(const allied_plan *plan, const wo_tally *tally, wo_report *report) {
    unit_tables tables = {.units = wo_add_units_table(report)};
    tables.wounded = wo_add_dead_and_wounded(report);
    wo_arena arena = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &plan->opening.lineup.sides[army];
        for (int force = 0; force < side->army->force_count; force++) {
            const wo_force *own = &side->army->forces[force];
            unit_totals units = {.count = own->roster.unit_count,
                                 .troops = side->unit_troops + own->first_unit};
            if (make_room(&units, &arena)) {
                put_force_units(plan, tally, army, force, &units, tables);
            }
        }
    }
    wo_arena_free_within(&arena, &report->arena);
}

/* ---- The contest ---- */

static void add_casualties(const counters *counts, uint64_t total, wo_report *report) {
    wo_losses losses[WO_ARMIES] = {{.steps = PERCENTS}, {.steps = PERCENTS}};
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int result = 0; result < WO_RESULTS; result++) {
            for (int percent = 0; percent <= PERCENTS; percent++) {
                losses[army].counts[result][percent] = counts->percents[army][result][percent];
            }
        }
    }
    wo_add_casualties(report, losses, total);
}

static void tabulate(const void *planned, const wo_tally *tally, wo_report *report) {
    const allied_plan *plan = planned;
    const counters *counts = (const counters *)tally->counts;
    wo_odds odds = {.total = tally->total};
    read_odds(plan, tally, &odds);
    wo_add_siege_table(&plan->opening, report);
    wo_add_endings(report, wo_machine_ending_names, (const uint64_t *)counts->endings,
                   tally->total);
    add_casualties(counts, tally->total, report);
    wo_add_forces(plan->opening.calendar.scenario, plan->forces, tally, report);
    add_units(plan, tally, report);
    wo_add_ratings(&plan->opening, report);
    wo_add_battle_notes(&plan->opening, &odds, counts->winner_left, report);
}

static const wo_contest_ops ALLIED_OPS = {.fight = fight,
                                          .read_odds = read_odds,
                                          .tabulate = tabulate,
                                          .introduce = wo_introduce_machine_battle,
                                          .check = wo_check_machine_battle,
                                          .sum_up = wo_sum_up_machine_battle};

bool wo_plan_allied_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {
    allied_plan *plan = WO_NEW(arena, allied_plan, 1);
    if (!plan) {
        return false;
    }
    plan->opening = *opening;
    plan->prepared.lineup = &plan->opening.lineup;
    plan->prepared.first = &plan->opening.first_round;
    wo_fill_lookups(&opening->lineup, &plan->prepared.lookups);
    *contest = wo_machine_battle_contest(&plan->opening, &ALLIED_OPS);
    contest->odds_size = offsetof(counters, winner_left) / sizeof(uint64_t);
    contest->tally_size = sizeof(counters) / sizeof(uint64_t);
    contest->grain = GRAIN;
    contest->unsolvable = "each round of several forces multiplies the states that they can be in";
    contest->fingerprint = wo_fingerprint_allied_battle(opening);

    /* Every bin is shared among the units, so more units get fewer bins. */
    const wo_side *sides = opening->lineup.sides;
    size_t units = sides[0].army->roster.unit_count + sides[1].army->roster.unit_count;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < sides[army].army->force_count; force++) {
            plan->forces[army][force] = wo_add_force_counters(
                &contest->tally_size, sides[army].forces[force].troops, units);
        }
    }
    return true;
}
