/* A battle's odds and its tables of losses, from its tally. */
#include "rules/war_machine/tell/tell.h"

#include <stdlib.h>

#include "rules/war_machine/contests.h"

/* ---- One force a side ---- */

/* An army that is routed or destroyed has no fatigue to speak of. */
enum { SCATTERED = WO_FATIGUES };

typedef struct {
    wo_losses losses[WO_ARMIES];
    uint64_t endings[WO_ARMIES][WO_MACHINE_ENDINGS];
    uint64_t movements[WO_ARMIES][WO_MOVEMENTS];
    uint64_t fatigue[WO_ARMIES][SCATTERED + 1];
    uint64_t wounded[WO_ARMIES][WO_LOSS_STEPS + 1][2]; /* by level, and whether they are saved */
    uint64_t winner_left;
} totals;

/* Losses come in whole percentages, unless both walls and mercy halve them. */
static int loss_steps(const wo_one_force_plan *plan, int army) {
    bool halved_twice = plan->matchup.garrison[army] && plan->table.orders[wo_foe(army)].mercy;
    return halved_twice ? WO_LOSS_STEPS : WO_LOSS_STEPS / 2;
}

static void add_combat(const wo_one_force_plan *plan, wo_combat combat, int army, uint64_t count,
                       totals *all) {
    wo_consequences own = wo_consequences_of(&combat, army, plan->matchup.garrison[army],
                                             plan->table.orders[wo_foe(army)].mercy);
    wo_result result = wo_result_of(combat.decision);
    int level = own.loss * all->losses[army].steps / WO_LOSS_STEPS;
    int fatigue_before = plan->opening.deployment.sides[army].forces[0].combatant.fatigue;
    int fatigue = own.ending >= WO_ROUTED ? SCATTERED : WO_MAX((int)own.fatigue, fatigue_before);
    all->losses[army].counts[result][level] += count;
    all->endings[army][own.ending] += count;
    all->movements[army][own.movement] += count;
    all->fatigue[army][fatigue] += count;
    all->wounded[army][level][own.saves_wounded] += count;
    all->winner_left += (int)result == army && own.ending != WO_HELD ? count : 0;
}

static wo_moments loss_with_the_starved(const wo_side *side, const wo_losses *losses,
                                        uint64_t total) {
    wo_u128 sum = 0;
    wo_u128 squares = 0;
    for (int level = 0; level <= losses->steps; level++) {
        wo_u128 loss = wo_share_lost_in_combat(side, level * WO_LOSS_STEPS / losses->steps);
        for (int result = 0; result < WO_RESULTS; result++) {
            sum += losses->counts[result][level] * loss;
            squares += losses->counts[result][level] * loss * loss;
        }
    }
    return wo_moments_of(sum, squares, WO_WHOLE_ARMY, total);
}

static void add_up(const wo_one_force_plan *plan, const wo_tally *tally, totals *all,
                   wo_odds *odds) {
    *all = (totals){.losses = {{.steps = loss_steps(plan, 0)}, {.steps = loss_steps(plan, 1)}}};
    for (int number = 0; number < WO_COMBATS; number++) {
        for (int army = 0; army < WO_ARMIES && tally->counts[number]; army++) {
            add_combat(plan, wo_numbered_combat(number), army, tally->counts[number], all);
        }
    }
    wo_odds_from_losses(all->losses, odds);
    for (int army = 0; army < WO_ARMIES; army++) {
        if (plan->opening.deployment.sides[army].starved) {
            odds->loss[army] = loss_with_the_starved(&plan->opening.deployment.sides[army],
                                                     &all->losses[army], odds->total);
        }
        for (int ending = 0; ending < WO_MACHINE_ENDINGS; ending++) {
            odds->endings[army][ending] = all->endings[army][ending];
        }
    }
}

void wo_read_one_force_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    totals all;
    add_up(plan, tally, &all, odds);
}

static const wo_table_spec FATIGUE = {
    .name = "fatigue",
    .caption = "Fatigue after the battle",
    .columns = {{"army", WO_TEXT}, {"fatigue", WO_TEXT}, WO_SHARE_COLUMNS},
    .draw = wo_draw_outcomes,
};

static const wo_table_spec GROUND = {
    .name = "ground",
    .caption = "Ground gained or lost",
    .columns = {{"army", WO_TEXT}, {"position", WO_TEXT}, WO_SHARE_COLUMNS},
    .draw = wo_draw_outcomes,
};

static void put_if_seen(wo_table *table, const char *army, const char *state, uint64_t count,
                        uint64_t total) {
    if (count) {
        wo_put_text(table, army);
        wo_put_text(table, state);
        wo_put_share(table, count, total);
    }
}

/* A summary shows these for a battle in the open, and has no room for them in an assault. */
static wo_table *add_outcomes(const wo_one_force_plan *plan, wo_table_spec spec,
                              wo_report *report) {
    if (!plan->matchup.garrison[0] && !plan->matchup.garrison[1]) {
        spec.draw = wo_draw_outcomes_in_summary;
    }
    return wo_add_table(report, &spec);
}

static void add_fatigue_and_ground(const wo_one_force_plan *plan, const totals *all, uint64_t total,
                                   wo_report *report) {
    wo_table *fatigue = add_outcomes(plan, FATIGUE, report);
    wo_table *ground = add_outcomes(plan, GROUND, report);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int i = 0; i <= SCATTERED; i++) {
            put_if_seen(fatigue, report->armies[army],
                        i == SCATTERED ? "scattered" : wo_fatigue_names[i], all->fatigue[army][i],
                        total);
        }
        for (int i = 0; i < WO_MOVEMENTS; i++) {
            put_if_seen(ground, report->armies[army], wo_movement_names[i], all->movements[army][i],
                        total);
        }
    }
}

/* False, with the report marked as failed, if there is no memory. */
static bool share_each_level(const wo_roster *roster, int steps, wo_unit_losses *units,
                             wo_report *report) {
    if (!wo_unit_losses_init(units, roster, report)) {
        return false;
    }
    int64_t troops = wo_total_troops(roster->counts, roster->unit_count);
    for (int level = 0; level <= steps; level++) {
        wo_share_losses(roster->counts, roster->unit_count,
                        wo_troops_lost(troops, level * WO_LOSS_STEPS / steps),
                        wo_losses_at(units, level));
    }
    return true;
}

static void put_wounded(wo_table *table, const wo_unit_losses *units, size_t unit,
                        const totals *all, int army, double total) {
    wo_u128 dead = 0;
    wo_u128 wounded[2] = {0};
    for (int level = 0; level <= all->losses[army].steps; level++) {
        int64_t lost = wo_losses_at(units, level)[unit];
        for (int saved = 0; saved < 2; saved++) {
            wo_u128 battles = all->wounded[army][level][saved];
            dead += battles * (uint64_t)(lost - wo_wounded_among(lost));
            wounded[saved] += battles * (uint64_t)wo_wounded_among(lost);
        }
    }
    wo_put_dead_and_wounded(table, units->roster, unit, (double)dead / total,
                            (double)wounded[true] / total, (double)wounded[false] / total);
}

static void add_units(const wo_one_force_plan *plan, const totals *all, uint64_t total,
                      wo_report *report) {
    wo_table *table = wo_add_units_table(report);
    wo_table *wounded = wo_add_dead_and_wounded(report);
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_roster roster = wo_opening_roster(&plan->opening, army);
        wo_unit_losses units;
        if (!share_each_level(&roster, all->losses[army].steps, &units, report)) {
            return;
        }
        wo_put_units(table, &units, &all->losses[army]);
        for (size_t unit = 0; unit < roster.unit_count; unit++) {
            put_wounded(wounded, &units, unit, all, army, (double)total);
        }
        free(units.lost);
    }
}

/* A force's row starts as that of an army whose one unit is the whole force. */
static void add_forces(const wo_one_force_plan *plan, const totals *all, uint64_t total,
                       wo_report *report) {
    wo_table *table = wo_add_forces_table(report);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &plan->opening.deployment.sides[army];
        wo_roster whole = {.name = side->army->roster.name,
                           .unit_count = 1,
                           .unit_names = (const char *[]){side->army->forces[0].roster.name},
                           .counts = (int64_t[]){side->troops}};
        wo_unit_losses units;
        if (!share_each_level(&whole, all->losses[army].steps, &units, report)) {
            return;
        }
        wo_put_units(table, &units, &all->losses[army]);
        wo_put_number(table, (double)all->endings[army][WO_HELD] / (double)total);
        wo_put_number(table, (double)all->endings[army][WO_ROUTED] / (double)total);
        free(units.lost);
    }
}

void wo_tabulate_one_force_battle(const void *planned, const wo_tally *tally, wo_report *report) {
    const wo_one_force_plan *plan = planned;
    totals all;
    wo_odds odds = {.total = tally->total};
    add_up(plan, tally, &all, &odds);
    wo_add_siege_table(&plan->opening, report);
    wo_add_endings(report, wo_machine_ending_names, (const uint64_t *)all.endings, tally->total);
    wo_add_casualties(report, all.losses, tally->total);
    if (wo_lists_forces(plan->opening.calendar.scenario)) {
        add_forces(plan, &all, tally->total, report);
    }
    add_units(plan, &all, tally->total, report);
    wo_add_ratings(&plan->opening, report);
    add_fatigue_and_ground(plan, &all, tally->total, report);
    wo_add_battle_notes(&plan->opening, &odds, all.winner_left, report);
}

/* ---- Allies ---- */

void wo_read_allied_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    (void)plan;
    const wo_allied_counters *counts = (const wo_allied_counters *)tally->counts;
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

/* ---- Allies' units ----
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
    int64_t *shares;
} unit_totals;

static bool make_room(unit_totals *units, wo_arena *arena) {
    for (int i = 0; i < PERCENTILES; i++) {
        units->percentiles[i] = WO_NEW(arena, int64_t, units->count);
    }
    units->lost = WO_NEW(arena, double, units->count);
    units->wounded = WO_NEW(arena, double, units->count);
    units->shares = WO_NEW(arena, int64_t, units->count);
    return !arena->failed;
}

/* Where a wide bin's mean is not whole, the units bear the remainder by their size. */
static void share_bin(unit_totals *units, int64_t troops, wo_u128 sum, uint64_t battles) {
    double remainder = (double)(sum % battles) / (double)WO_MAX(troops, 1);
    wo_share_losses(units->troops, units->count, (int64_t)(sum / battles), units->shares);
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
                        units->percentiles[i]);
    }
    return (double)all;
}

typedef struct {
    wo_table *units, *wounded;
} unit_tables;

/* Each unit's wounded are saved in the same proportion as its force's. */
static void put_force_units(const wo_allied_plan *plan, const wo_tally *tally, int army, int force,
                            unit_totals *units, unit_tables tables) {
    const wo_machine_army *own = plan->opening.deployment.sides[army].army;
    double total = (double)tally->total;
    double lost = share_histogram(units, &plan->forces[army][force], tally->counts);
    double tended =
        (double)wo_sum_total(((const wo_allied_counters *)tally->counts)->tended[army][force]);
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

static void add_allied_units(const wo_allied_plan *plan, const wo_tally *tally, wo_report *report) {
    unit_tables tables = {.units = wo_add_units_table(report)};
    tables.wounded = wo_add_dead_and_wounded(report);
    wo_arena arena = {0};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &plan->opening.deployment.sides[army];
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

static void add_casualties(const wo_allied_counters *counts, uint64_t total, wo_report *report) {
    wo_losses losses[WO_ARMIES] = {{.steps = WO_PERCENTS}, {.steps = WO_PERCENTS}};
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int result = 0; result < WO_RESULTS; result++) {
            for (int percent = 0; percent <= WO_PERCENTS; percent++) {
                losses[army].counts[result][percent] = counts->percents[army][result][percent];
            }
        }
    }
    wo_add_casualties(report, losses, total);
}

void wo_tabulate_allied_battle(const void *planned, const wo_tally *tally, wo_report *report) {
    const wo_allied_plan *plan = planned;
    const wo_allied_counters *counts = (const wo_allied_counters *)tally->counts;
    wo_odds odds = {.total = tally->total};
    wo_read_allied_odds(plan, tally, &odds);
    wo_add_siege_table(&plan->opening, report);
    wo_add_endings(report, wo_machine_ending_names, (const uint64_t *)counts->endings,
                   tally->total);
    add_casualties(counts, tally->total, report);
    wo_add_forces(plan->opening.calendar.scenario,
                  (const wo_force_counters *[]){plan->forces[0], plan->forces[1]}, tally, report);
    add_allied_units(plan, tally, report);
    wo_add_ratings(&plan->opening, report);
    wo_add_battle_notes(&plan->opening, &odds, counts->winner_left, report);
}

/* ---- The losses of an army's forces or units, for its measures ---- */

static void add_moments(wo_moments *moments, double lost, double chance) {
    moments->mean += chance * lost;
    moments->mean_square += chance * lost * lost;
}

/* For a side of one force, which has so many `casualties` with this chance. */
static void add_to_parts(const wo_side *side, int64_t casualties, double chance, int64_t *shares,
                         wo_moments *lost) {
    size_t parts = side->army->lists_forces ? 1 : side->army->roster.unit_count;
    wo_share_losses(side->unit_troops, parts, casualties, shares);
    for (size_t part = 0; part < parts; part++) {
        add_moments(&lost[part], (double)(wo_part_starved(side, part) + shares[part]), chance);
    }
}

bool wo_read_one_force_part_losses(const void *planned, const wo_tally *tally, int army,
                                   wo_moments *lost) {
    const wo_one_force_plan *plan = planned;
    const wo_side *side = &plan->opening.deployment.sides[army];
    int64_t *shares = calloc(side->army->roster.unit_count, sizeof *shares);
    totals all;
    add_up(plan, tally, &all, &(wo_odds){.total = tally->total});
    for (int level = 0, steps = all.losses[army].steps; level <= steps && shares; level++) {
        uint64_t battles = all.wounded[army][level][false] + all.wounded[army][level][true];
        add_to_parts(side, wo_troops_lost(side->troops, level * WO_LOSS_STEPS / steps),
                     (double)battles / (double)tally->total, shares, lost);
    }
    bool had_memory = shares != NULL;
    free(shares);
    return had_memory;
}

static bool read_unit_losses(const wo_side *side, const wo_histogram *histogram,
                             const wo_tally *tally, wo_moments *lost) {
    int64_t *shares = calloc(side->army->roster.unit_count, sizeof *shares);
    if (!shares) {
        return false;
    }
    for (size_t bin = 0; bin < wo_bin_count(histogram); bin++) {
        uint64_t battles = tally->counts[histogram->bins + bin];
        if (battles) {
            wo_u128 mean = (wo_sum_in_bin(histogram, tally->counts, bin) + battles / 2) / battles;
            add_to_parts(side, (int64_t)mean, (double)battles / (double)tally->total, shares, lost);
        }
    }
    free(shares);
    return true;
}

bool wo_read_allied_part_losses(const void *planned, const wo_tally *tally, int army,
                                wo_moments *lost) {
    const wo_allied_plan *plan = planned;
    const wo_side *side = &plan->opening.deployment.sides[army];
    if (!side->army->lists_forces) {
        return read_unit_losses(side, &plan->forces[army][0].lost, tally, lost);
    }
    for (int force = 0; force < side->army->force_count; force++) {
        wo_moments fought = wo_histogram_moments(&plan->forces[army][force].lost, tally);
        double starved = (double)wo_part_starved(side, (size_t)force);
        lost[force] = (wo_moments){starved + fought.mean,
                                   starved * (starved + 2 * fought.mean) + fought.mean_square};
    }
    return true;
}
