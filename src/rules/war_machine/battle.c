/* A battle of one force a side, as a contest. Its tally has a counter for each clash. */
#include "rules/war_machine/contests.h"

#include <stdlib.h>

#include "rules/war_machine/fast/decisions.h"
#include "rules/war_machine/fast/siege.h"
#include "rules/war_machine/rules/casualties.h"
#include "rules/war_machine/rules/stepping.h"
#include "rules/war_machine/tell/check.h"
#include "rules/war_machine/tell/tables.h"

enum { GRAIN = 256 };

typedef struct {
    wo_opening opening;
    wo_matchup matchup;
    wo_decision_table table;
} battle_plan;

/* ---- Fighting and solving ---- */

static wo_matchup match_armies(const wo_lineup *lineup) {
    wo_piece whole[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &lineup->sides[army];
        whole[army] = (wo_piece){.troops = side->troops,
                                 .fatigue = (uint8_t)side->forces[0].combatant.fatigue};
    }
    return wo_match_pieces(lineup, (const wo_piece *[]){&whole[0], &whole[1]});
}

/* The reference goes through the whole procedure for each battle, from rating the forces on. */
static void fight_one_by_one(const battle_plan *plan, const wo_batch *batch) {
    const wo_calendar *calendar = &plan->opening.calendar;
    uint64_t key = wo_dice_key(batch->seed, 0);
    wo_matchup matchup = plan->matchup;
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->kernel == WO_KERNEL_REFERENCE) {
            wo_lineup lineup;
            wo_line_up(calendar, &plan->opening.war, &lineup);
            matchup = match_armies(&lineup);
        }
        wo_dice dice = wo_dice_for(key, batch->first + i);
        wo_clash clash;
        wo_choose_tactics(calendar->scenario, plan->table.orders, &dice, &wo_no_referee,
                          clash.tactics);
        clash.decision = wo_roll_for_decision(&matchup, clash.tactics, &dice, &wo_no_referee, NULL);
        batch->counts[wo_clash_number(clash)]++;
        if (batch->outcomes) {
            batch->outcomes[i] = plan->table.outcomes[wo_clash_number(clash)];
        }
    }
}

static void fight(const void *planned, const wo_batch *batch) {
    const battle_plan *plan = planned;
    if (batch->kernel == WO_KERNEL_REFERENCE || !wo_tactics_fit_cups(plan->table.orders)) {
        fight_one_by_one(plan, batch);
    } else {
        WO_CHOOSE_KERNEL(wo_machine_kernel, batch->kernel)->fight(&plan->table, batch);
    }
}

static bool solve(const void *planned, uint64_t *counts) {
    const battle_plan *plan = planned;
    for (int pair = 0; pair < WO_TACTIC_PAIRS; pair++) {
        double chance = wo_chance_of_tactics(plan->table.orders, pair);
        if (chance == 0) {
            continue;
        }
        double chances[WO_DECISIONS];
        wo_weigh_decisions(&plan->matchup, wo_numbered_clash(pair * WO_DECISIONS).tactics, chances);
        for (int decision = 0; decision < WO_DECISIONS; decision++) {
            counts[pair * WO_DECISIONS + decision] = wo_count_of_chance(chance * chances[decision]);
        }
    }
    return true;
}

/* ---- Reading a tally ---- */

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
static int loss_steps(const battle_plan *plan, int army) {
    bool halved_twice = plan->matchup.garrison[army] && plan->table.orders[wo_foe(army)].mercy;
    return halved_twice ? WO_LOSS_STEPS : WO_LOSS_STEPS / 2;
}

static void add_clash(const battle_plan *plan, wo_clash clash, int army, uint64_t count,
                      totals *all) {
    wo_consequences own = wo_consequences_of(&clash, army, plan->matchup.garrison[army],
                                             plan->table.orders[wo_foe(army)].mercy);
    wo_result result = wo_result_of(clash.decision);
    int level = own.loss * all->losses[army].steps / WO_LOSS_STEPS;
    int fatigue_before = plan->opening.lineup.sides[army].forces[0].combatant.fatigue;
    int fatigue = own.ending >= WO_ROUTED ? SCATTERED : WO_MAX((int)own.fatigue, fatigue_before);
    all->losses[army].counts[result][level] += count;
    all->endings[army][own.ending] += count;
    all->movements[army][own.movement] += count;
    all->fatigue[army][fatigue] += count;
    all->wounded[army][level][own.saves_wounded] += count;
    all->winner_left += (int)result == army && own.ending != WO_HELD ? count : 0;
}

static void add_up(const battle_plan *plan, const wo_tally *tally, totals *all, wo_odds *odds) {
    *all = (totals){.losses = {{.steps = loss_steps(plan, 0)}, {.steps = loss_steps(plan, 1)}}};
    for (int number = 0; number < WO_CLASHES; number++) {
        for (int army = 0; army < WO_ARMIES && tally->counts[number]; army++) {
            add_clash(plan, wo_numbered_clash(number), army, tally->counts[number], all);
        }
    }
    wo_odds_from_losses(all->losses, odds);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int ending = 0; ending < WO_MACHINE_ENDINGS; ending++) {
            odds->endings[army][ending] = all->endings[army][ending];
        }
    }
}

static void read_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    totals all;
    add_up(plan, tally, &all, odds);
}

/* ---- Tables ---- */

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
static wo_table *add_outcomes(const battle_plan *plan, wo_table_spec spec, wo_report *report) {
    if (!plan->matchup.garrison[0] && !plan->matchup.garrison[1]) {
        spec.draw = wo_draw_outcomes_in_summary;
    }
    return wo_add_table(report, &spec);
}

static void add_fatigue_and_ground(const battle_plan *plan, const totals *all, uint64_t total,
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
                        wo_losses_at(units, level), wo_losses_at(units, level + 1));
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

static void add_units(const battle_plan *plan, const totals *all, uint64_t total,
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
static void add_forces(const battle_plan *plan, const totals *all, uint64_t total,
                       wo_report *report) {
    wo_table *table = wo_add_forces_table(report);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &plan->opening.lineup.sides[army];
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

static void tabulate(const void *planned, const wo_tally *tally, wo_report *report) {
    const battle_plan *plan = planned;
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

/* ---- The contest ---- */

static const wo_contest_ops BATTLE_OPS = {.fight = fight,
                                          .solve = solve,
                                          .read_odds = read_odds,
                                          .tabulate = tabulate,
                                          .introduce = wo_introduce_machine_battle,
                                          .check = wo_check_machine_battle,
                                          .sum_up = wo_sum_up_machine_battle};

bool wo_plan_machine_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {
    static const wo_orders NO_ORDERS[WO_ARMIES] = {0}; /* for when nobody is left to fight */
    battle_plan *plan = WO_NEW(arena, battle_plan, 1);
    if (!plan) {
        return false;
    }
    plan->opening = *opening;
    plan->matchup = match_armies(&opening->lineup);
    wo_fill_decision_table(&plan->matchup,
                           opening->first_round.pairs.count ? opening->lineup.orders : NO_ORDERS,
                           &plan->table);
    *contest = wo_machine_battle_contest(&plan->opening, &BATTLE_OPS);
    contest->tally_size = contest->odds_size = WO_CLASHES;
    contest->grain = GRAIN;
    contest->fingerprint = wo_fingerprint_decisions(&plan->table);
    return true;
}
