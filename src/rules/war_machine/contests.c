/* A battle on its own as a contest: by the reference or a kernel, into a tally. */
#include "rules/war_machine/contests.h"

#include "rules/war_machine/tell/tell.h"

enum { ONE_FORCE_GRAIN = 256, ALLIED_GRAIN = 64 };

static wo_contest begin_contest(const wo_opening *opening, const wo_contest_ops *ops) {
    wo_contest contest = wo_machine_battle_contest(opening, ops);
    for (int army = 0; army < WO_ARMIES; army++) {
        contest.lost_before[army] = opening->deployment.sides[army].starved;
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
    wo_matchup matchup = plan->matchup;
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->kernel == WO_KERNEL_REFERENCE) {
            wo_deployment deployment;
            wo_deploy(calendar, &plan->opening.war, &deployment);
            matchup = match_armies(&deployment);
        }
        wo_dice dice = wo_dice_for(key, batch->first + i);
        wo_combat combat;
        wo_choose_tactics(calendar->scenario, plan->table.orders, &dice, &wo_no_referee,
                          combat.tactics);
        combat.decision = wo_roll_for_decision(&matchup, combat.tactics, &dice, &wo_no_referee);
        batch->counts[wo_combat_number(combat)]++;
        if (batch->outcomes) {
            batch->outcomes[i] = plan->table.outcomes[wo_combat_number(combat)];
        }
    }
}

static void fight_one_force(const void *planned, const wo_batch *batch) {
    const wo_one_force_plan *plan = planned;
    if (batch->kernel == WO_KERNEL_REFERENCE || !wo_tactics_fit_cups(plan->table.orders)) {
        fight_one_by_one(plan, batch);
    } else {
        WO_CHOOSE_KERNEL(wo_machine_kernel, batch->kernel)->fight(&plan->table, batch);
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
                                             .tabulate = wo_tabulate_one_force_battle,
                                             .introduce = wo_introduce_machine_battle,
                                             .check = wo_check_machine_battle,
                                             .sum_up = wo_sum_up_machine_battle};

bool wo_plan_one_force_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {

    wo_one_force_plan *plan = WO_NEW(arena, wo_one_force_plan, 1);
    if (!plan) {
        return false;
    }
    plan->opening = *opening;
    plan->matchup = match_armies(&opening->deployment);
    wo_fill_decision_table(&opening->deployment, &plan->matchup, &plan->table);
    *contest = begin_contest(&plan->opening, &ONE_FORCE_OPS);
    contest->tally_size = contest->odds_size = WO_COMBATS;
    contest->grain = ONE_FORCE_GRAIN;
    contest->fingerprint = wo_fingerprint_decisions(&plan->table);
    return true;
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

static void count_losses(const wo_allied_plan *plan, const wo_battle_result *result,
                         const wo_outcome *outcome, uint64_t *tally) {
    wo_allied_counters *counts = (wo_allied_counters *)tally;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side_result *side = &result->sides[army];
        int64_t troops = plan->opening.deployment.sides[army].troops;
        int64_t percent =
            troops ? (2 * WO_PERCENTS * side->casualties + troops) / (2 * troops) : WO_PERCENTS;
        counts->percents[army][outcome->result][percent]++;
        counts->winner_left += outcome->result == army && side->ending != WO_HELD;
        for (int force = 0; force < plan->opening.deployment.sides[army].army->force_count;
             force++) {
            const wo_force_result *own = &side->forces[force];
            wo_count_force(&plan->forces[army][force], tally, own->casualties, own->endings);
            wo_sum_add(counts->tended[army][force], (uint64_t)own->tended);
        }
    }
}

static void fight_allies(const void *planned, const wo_batch *batch) {
    const wo_allied_plan *plan = planned;
    const wo_deployment *deployment = &plan->opening.deployment;
    uint64_t key = wo_dice_key(batch->seed, 0);
    for (size_t i = 0; i < batch->count; i++) {
        wo_dice dice = wo_dice_for(key, batch->first + i);
        wo_battle_result result;
        wo_fight_machine_battle(deployment, &dice, &wo_no_referee, &result);
        wo_outcome outcome = wo_battle_outcome(deployment, &result);
        count_odds(&outcome, (wo_allied_counters *)batch->counts);
        if (!batch->odds_only) {
            count_losses(plan, &result, &outcome, batch->counts);
        }
        if (batch->outcomes) {
            batch->outcomes[i] = outcome;
        }
    }
}

static const wo_contest_ops ALLIED_OPS = {.fight = fight_allies,
                                          .read_odds = wo_read_allied_odds,
                                          .tabulate = wo_tabulate_allied_battle,
                                          .introduce = wo_introduce_machine_battle,
                                          .check = wo_check_machine_battle,
                                          .sum_up = wo_sum_up_machine_battle};

bool wo_plan_allied_battle(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {
    wo_allied_plan *plan = WO_NEW(arena, wo_allied_plan, 1);
    if (!plan) {
        return false;
    }
    plan->opening = *opening;
    *contest = begin_contest(&plan->opening, &ALLIED_OPS);
    contest->odds_size = offsetof(wo_allied_counters, winner_left) / sizeof(uint64_t);
    contest->tally_size = sizeof(wo_allied_counters) / sizeof(uint64_t);
    contest->grain = ALLIED_GRAIN;
    contest->unsolvable = "each round of several forces multiplies the states that they can be in";
    contest->fingerprint = wo_fingerprint_allied_battle(opening);

    /* Every bin is shared among the units, so more units get fewer bins. */
    const wo_side *sides = opening->deployment.sides;
    size_t units = sides[0].army->roster.unit_count + sides[1].army->roster.unit_count;
    for (int army = 0; army < WO_ARMIES; army++) {
        for (int force = 0; force < sides[army].army->force_count; force++) {
            plan->forces[army][force] = wo_add_force_counters(
                &contest->tally_size, sides[army].forces[force].troops, units);
        }
    }
    return true;
}

double wo_sample_assault(const wo_opening *opening, int besieger, wo_arena *arena) {
    enum { COMBATS = 1 << 19, FEWEST_BATTLES = 1 << 15 };
    wo_contest contest;
    wo_allied_counters *counts = WO_NEW(arena, wo_allied_counters, 1);
    if (!counts || !wo_plan_allied_battle(opening, arena, &contest)) {
        return 0;
    }
    wo_batch batch = {
        .kernel = wo_kernel_fastest(),
        .count = (size_t)WO_MAX(COMBATS / opening->first_round.pairs.count, FEWEST_BATTLES),
        .counts = (uint64_t *)counts,
        .odds_only = true};
    fight_allies(contest.plan, &batch);
    return (double)counts->results[besieger] / (double)batch.count;
}
