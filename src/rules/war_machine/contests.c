/* A battle on its own as a contest: by the reference or a kernel, into a tally. */
#include "rules/war_machine/contests.h"

#include <stdlib.h>

#include "engine/survey.h"
#include "rules/war_machine/tell/tell.h"

enum { ONE_FORCE_GRAIN = 256 };

/* ---- Parts ---- */

int64_t wo_part_starved(const wo_side *side, size_t part) {
    const wo_machine_army *army = side->army;
    if (side->starved == 0) {
        return 0;
    }
    if (!army->lists_forces) {
        return army->roster.counts[part] - side->unit_troops[part];
    }
    const wo_roster *roster = &army->forces[part].roster;
    return wo_total_troops(roster->counts, roster->unit_count) - side->forces[part].troops;
}

static wo_parts list_parts(const wo_side *side, wo_arena *arena) {
    const wo_machine_army *army = side->army;
    if (!army->lists_forces) {
        return (wo_parts){army->roster.unit_names, army->roster.counts,
                          army->roster.bare ? 0 : army->roster.unit_count};
    }
    size_t count = (size_t)army->force_count;
    const char **names = WO_NEW(arena, const char *, count);
    int64_t *troops = WO_NEW(arena, int64_t, count);
    for (size_t force = 0; force < count && names && troops; force++) {
        names[force] = army->forces[force].roster.name;
        troops[force] = side->forces[force].troops + wo_part_starved(side, force);
    }
    return (wo_parts){names, troops, count};
}

/* Fills one army's places in a `row` of part losses, from its forces' `casualties`. */
static void note_army(const wo_side *side, int army, const wo_batch *batch,
                      const int64_t *casualties, int64_t *unit_losses, int64_t *row) {
    const int64_t *lost = side->army->lists_forces ? casualties : NULL;
    for (size_t i = 0; i < batch->part_count; i++) {
        if (batch->parts[i].army != army) {
            continue;
        }
        if (!lost) {
            wo_share_losses(side->unit_troops, side->army->roster.unit_count, casualties[0],
                            unit_losses);
            lost = unit_losses;
        }
        row[i] = wo_part_starved(side, batch->parts[i].index) + lost[batch->parts[i].index];
    }
}

void wo_note_part_losses(const wo_opening *opening, const wo_batch *batch, size_t row,
                         int64_t casualties[WO_ARMIES][WO_MAX_FORCES], int64_t *unit_losses) {
    for (int army = 0; army < WO_ARMIES; army++) {
        note_army(&opening->deployment.sides[army], army, batch, casualties[army], unit_losses,
                  batch->part_losses + row * batch->part_count);
    }
}

/* What both kinds of battle have. */
static wo_contest begin_contest(const wo_opening *opening, const wo_contest_ops *ops,
                                wo_arena *arena) {
    wo_contest contest = wo_machine_battle_contest(opening, ops);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &opening->deployment.sides[army];
        contest.lost_before[army] = side->starved;
        contest.parts[army] = list_parts(side, arena);
        contest.scratch_size =
            WO_MAX(contest.scratch_size, side->army->roster.unit_count * sizeof(int64_t));
    }
    return contest;
}

/* ---- One force a side ---- */

static wo_matchup match_armies(const wo_deployment *deployment) {
    wo_piece whole[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &deployment->sides[army];
        whole[army] = (wo_piece){.troops = side->troops,
                                 .fatigue = (uint8_t)side->forces[0].combatant.fatigue};
    }
    return wo_match_pieces(deployment, (const wo_piece *[]){&whole[0], &whole[1]}, NULL);
}

/* The reference goes through the whole procedure for each battle, from rating the forces on. */
static void fight_one_by_one(const wo_one_force_plan *plan, const wo_batch *batch) {
    const wo_calendar *calendar = &plan->opening.calendar;
    uint64_t key = wo_dice_key(batch->seed, 0);
    for (size_t i = 0; i < batch->count; i++) {
        wo_deployment deployment;
        wo_deploy(calendar, &plan->opening.war, &deployment);
        wo_matchup matchup = match_armies(&deployment);
        wo_dice dice = wo_dice_for(key, batch->first + i);
        wo_combat combat;
        wo_draw_tactics(plan->table.orders, dice, 1, combat.tactics);
        combat.decision = wo_roll_for_decision(&matchup, combat.tactics, dice);
        batch->counts[wo_combat_number(combat)]++;
        if (batch->outcomes) {
            batch->outcomes[i] = plan->table.outcomes[wo_combat_number(combat)];
        }
    }
}

/* An army's loss is one of a few, so its parts' are worked out once for each and then copied. */
static void note_one_force(const wo_side *side, int army, const wo_batch *batch) {
    for (int level = 0; level <= WO_LOSS_STEPS; level++) {
        uint32_t loss = wo_share_lost_in_combat(side, level);
        const int64_t *known = NULL;
        for (size_t i = 0; i < batch->count; i++) {
            int64_t *row = batch->part_losses + i * batch->part_count;
            if (batch->outcomes[i].loss[army] != loss) {
                continue;
            }
            if (!known) {
                note_army(side, army, batch, &(int64_t){wo_troops_lost(side->troops, level)},
                          batch->scratch, row);
                known = row;
            }
            for (size_t part = 0; part < batch->part_count; part++) {
                row[part] = batch->parts[part].army == army ? known[part] : row[part];
            }
        }
    }
}

static void fight_one_force(const void *planned, const wo_batch *batch) {
    const wo_one_force_plan *plan = planned;
    if (batch->kernel == WO_KERNEL_REFERENCE) {
        fight_one_by_one(plan, batch);
    } else {
        WO_CHOOSE_KERNEL(wo_machine_kernel, batch->kernel)->fight_one_force(&plan->table, batch);
    }
    for (int army = 0; army < WO_ARMIES && batch->part_losses; army++) {
        note_one_force(&plan->opening.deployment.sides[army], army, batch);
    }
}

static bool solve(const void *planned, uint64_t *counts) {
    const wo_one_force_plan *plan = planned;
    wo_solve_combat(&plan->matchup, plan->table.orders, counts);
    return true;
}

static const wo_contest_ops ONE_FORCE_OPS = {.fight = fight_one_force,
                                             .solve = solve,
                                             .read_odds = wo_read_one_force_odds,
                                             .read_part_losses = wo_read_one_force_part_losses,
                                             .tabulate = wo_tabulate_one_force_battle,
                                             .introduce = wo_introduce_machine_battle,
                                             .check = wo_check_machine_battle,
                                             .write_sheet = wo_write_machine_sheet,
                                             .sum_up = wo_sum_up_machine_battle};

bool wo_plan_one_force_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {
    wo_one_force_plan *plan = WO_NEW(arena, wo_one_force_plan, 1);
    if (!plan) {
        return false;
    }
    plan->opening = *opening;
    plan->matchup = match_armies(&opening->deployment);
    wo_fill_decision_table(&opening->deployment, &plan->matchup, &plan->table);
    *contest = begin_contest(&plan->opening, &ONE_FORCE_OPS, arena);
    contest->tally_size = contest->odds_size = WO_COMBATS;
    contest->grain = ONE_FORCE_GRAIN;
    contest->fingerprint = wo_fingerprint_decisions(&plan->table);
    return !arena->failed;
}

/* ---- Allies ---- */

wo_force_counters wo_add_force_counters(size_t *tally_size, int64_t troops,
                                        size_t histogram_count) {
    wo_force_counters counters = {.troops = troops, .held = *tally_size, .routed = *tally_size + 1};
    *tally_size += 2;
    counters.lost = wo_add_histogram(tally_size, troops, histogram_count);
    return counters;
}

static void count_odds(const wo_outcome *outcome, wo_allied_counters *counts) {
    counts->results[outcome->result]++;
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t loss = outcome->loss[army];
        counts->endings[army][outcome->endings[army]]++;
        wo_sum_add(counts->loss[army], loss);
        wo_sum_add(counts->loss_squares[army], loss * loss);
    }
}

static void count_losses(const wo_allied_plan *plan, const wo_deployment *deployment,
                         const wo_battle_result *result, uint64_t *tally) {
    wo_allied_counters *counts = (wo_allied_counters *)tally;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side_result *side = &result->sides[army];
        const wo_side *deployed = &deployment->sides[army];
        int percent =
            wo_is_away(deployed) ? 0 : wo_percent_lost(side->casualties, deployed->troops);
        counts->percents[army][result->result][percent]++;
        counts->winner_left += (int)result->result == army && side->ending != WO_HELD;
        for (int force = 0; force < plan->opening.deployment.sides[army].army->force_count;
             force++) {
            const wo_force_result *own = &side->forces[force];
            wo_count_force(&plan->forces[army][force], tally, own->casualties, own->endings);
            wo_sum_add(counts->tended[army][force], (uint64_t)own->tended);
        }
    }
}

static void note_allies(const wo_allied_plan *plan, const wo_battle_result *result,
                        const wo_batch *batch, size_t row) {
    int64_t casualties[WO_ARMIES][WO_MAX_FORCES] = {{0}};
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < plan->opening.deployment.sides[army].army->force_count;
             force++) {
            casualties[army][force] = result->sides[army].forces[force].casualties;
        }
    }
    wo_note_part_losses(&plan->opening, batch, row, casualties, batch->scratch);
}

static void fight_and_count(const wo_allied_plan *plan, const wo_deployment *deployment,
                            wo_dice dice, const wo_batch *batch, size_t row) {
    wo_battle_result result;
    wo_fight_machine_battle(deployment, dice, &wo_no_referee, &result);
    wo_outcome outcome = wo_battle_outcome(deployment, &result);
    for (int army = 0; army < WO_ARMIES; army++) {
        outcome.loss[army] *= !wo_is_away(&deployment->sides[army]);
    }
    count_odds(&outcome, (wo_allied_counters *)batch->counts);
    if (!batch->odds_only) {
        count_losses(plan, deployment, &result, batch->counts);
    }
    if (batch->outcomes) {
        batch->outcomes[row] = outcome;
    }
    if (batch->part_losses) {
        note_allies(plan, &result, batch, row);
    }
}

static void fight_allies_one_by_one(const wo_allied_plan *plan, const wo_batch *batch) {
    uint64_t key = wo_dice_key(batch->seed, 0);
    for (size_t i = 0; i < batch->count; i++) {
        fight_and_count(plan, &plan->opening.deployment, wo_dice_for(key, batch->first + i), batch,
                        i);
    }
}

/* Each battle starts with the rolls for rest and for the routed, and is deployed after them. */
static void fight_after_rolls(const wo_allied_plan *plan, const wo_batch *batch) {
    const wo_calendar *calendar = &plan->opening.calendar;
    for (size_t i = 0; i < batch->count; i++) {
        wo_war war;
        wo_deployment deployment;
        wo_start_machine_battle(calendar, batch->scratch, batch->seed, batch->first + i, &war);
        wo_make_pending_rolls(&plan->opening, &war, &wo_no_referee);
        wo_deploy(calendar, &war, &deployment);
        fight_and_count(plan, &deployment, war.dice, batch, i);
    }
}

static void fight_allies(const void *planned, const wo_batch *batch) {
    const wo_allied_plan *plan = planned;
    if (batch->kernel != WO_KERNEL_REFERENCE && plan->tables) {
        WO_CHOOSE_KERNEL(wo_machine_kernel, batch->kernel)->fight_allies(plan, batch);
    } else if (plan->opening.follows_rest) {
        fight_after_rolls(plan, batch);
    } else {
        fight_allies_one_by_one(plan, batch);
    }
}

static bool fits_kernel(const wo_deployment *deployment) {
    bool fits = !deployment->scenario->rulings.split_in_halves;
    for (const wo_side *side = deployment->sides; side < deployment->sides + WO_ARMIES; side++) {
        for (int force = 0; force < side->army->force_count; force++) {
            const wo_rated_force *own = &side->forces[force];
            fits = fits && WO_MAX(own->troops, side->starved) < 1 << WO_ALLIES_TROOP_BITS &&
                   abs(own->combatant.br + own->combatant.awards.points) <= WO_ALLIES_MOST_RATING;
        }
    }
    return fits;
}

static void note_forces(const wo_deployment *deployment, int weeks, wo_force_by_weeks *next) {
    for (const wo_side *side = deployment->sides; side < deployment->sides + WO_ARMIES; side++) {
        for (int force = 0; force < side->army->force_count; force++, next++) {
            const wo_rated_force *own = &side->forces[force];
            next->troops[weeks] = (int32_t)own->troops;
            next->br[weeks] = own->combatant.br;
            next->troop_class[weeks] = own->combatant.troop_class;
            next->flight[weeks] = own->combatant.flight;
        }
    }
}

/* Deploys the armies for each roll for their routed. False if one is beyond the kernel. */
static bool foresee_rallies(wo_allied_plan *plan, wo_arena *arena) {
    const wo_calendar *calendar = &plan->opening.calendar;
    int64_t *memory = wo_arena_alloc(arena, 1, wo_war_memory_size(calendar));
    wo_force_by_weeks *by_weeks = WO_NEW(arena, wo_force_by_weeks, WO_ALL_FORCES);
    bool fits = memory && by_weeks;
    for (int weeks = 1; fits && weeks <= WO_D10; weeks++) {
        wo_war war;
        wo_deployment deployment;
        wo_start_machine_battle(calendar, memory, 0, 0, &war);
        wo_assume_rally(calendar, &war, weeks);
        wo_deploy(calendar, &war, &deployment);
        note_forces(&deployment, weeks, by_weeks);
        fits = fits_kernel(&deployment);
    }
    plan->by_weeks = by_weeks;
    return fits;
}

static void prepare_kernel(wo_allied_plan *plan, wo_arena *arena) {
    const wo_deployment *deployment = &plan->opening.deployment;
    if (fits_kernel(deployment) &&
        (!wo_awaits_the_routed(deployment->scenario) || foresee_rallies(plan, arena))) {
        plan->tables = wo_make_combat_tables(deployment->scenario, deployment->orders,
                                             deployment->garrison, arena);
    }
}

static const wo_contest_ops ALLIED_OPS = {.fight = fight_allies,
                                          .read_odds = wo_read_allied_odds,
                                          .read_part_losses = wo_read_allied_part_losses,
                                          .tabulate = wo_tabulate_allied_battle,
                                          .introduce = wo_introduce_machine_battle,
                                          .check = wo_check_machine_battle,
                                          .write_sheet = wo_write_machine_sheet,
                                          .sum_up = wo_sum_up_machine_battle};

bool wo_plan_allied_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {
    wo_allied_plan *plan = WO_NEW(arena, wo_allied_plan, 1);
    if (!plan) {
        return false;
    }
    plan->opening = *opening;
    *contest = begin_contest(&plan->opening, &ALLIED_OPS, arena);
    prepare_kernel(plan, arena);
    contest->odds_size = offsetof(wo_allied_counters, winner_left) / sizeof(uint64_t);
    contest->tally_size = sizeof(wo_allied_counters) / sizeof(uint64_t);
    contest->grain = WO_BLOCK_ROWS;
    contest->cost = (opening->deployment.sides[0].army->force_count +
                     opening->deployment.sides[1].army->force_count) *
                    (plan->tables ? 1 : WO_COST_OF_REFERENCE);
    contest->scratch_size += sizeof(wo_allied_scratch);
    contest->unsolvable = "each round of several forces multiplies the states that they can be in";
    contest->fingerprint = wo_fingerprint_allied_battle(opening);
    if (opening->follows_rest) {
        contest->scratch_size += wo_war_memory_size(&opening->calendar);
        contest->unsolvable = "the dice for rest or for the routed are still to be rolled";
    }

    /* Every bin is shared among the units, so more units get fewer bins. */
    const wo_side *sides = opening->deployment.sides;
    size_t units = sides[0].army->roster.unit_count + sides[1].army->roster.unit_count;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < sides[army].army->force_count; force++) {
            plan->forces[army][force] = wo_add_force_counters(
                &contest->tally_size, sides[army].forces[force].troops, units);
        }
    }
    return !arena->failed;
}

double wo_sample_assault(const wo_opening *opening, int besieger, wo_arena *arena) {
    enum { COMBATS = 1 << 19, FEWEST_BATTLES = 1 << 15 };
    wo_contest contest;
    wo_allied_counters counts = {0};
    if (!wo_plan_allied_battle(opening, arena, &contest)) {
        return 0;
    }
    wo_batch batch = {
        .kernel = wo_kernel_fastest(),
        .count = (size_t)WO_MAX(COMBATS / opening->first_round.pairs.count, FEWEST_BATTLES),
        .counts = (uint64_t *)&counts,
        .odds_only = true,
        .scratch = wo_scratch_new(contest.scratch_size)};
    arena->failed |= !batch.scratch;
    if (batch.scratch) {
        fight_allies(contest.plan, &batch);
    }
    wo_scratch_free(batch.scratch);
    return (double)counts.results[besieger] / (double)batch.count;
}
