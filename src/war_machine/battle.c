#include "war_machine/battle.h"

#include <string.h>

#include "war_machine/casualties.h"
#include "war_machine/decisions.h"

enum { GRAIN = 256 };

/* The battle comes first, so that this serves wherever a wo_machine_battle is wanted. */
typedef struct {
    wo_machine_battle battle;
    wo_decision_table table;
} battle_plan;

void wo_size_up(wo_machine_battle *battle) {
    const wo_machine_scenario *scenario = battle->scenario;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_arrival *arrival = &battle->arrivals[army];
        wo_rate_force(&scenario->rulings, &scenario->forces[army], arrival->troops,
                      arrival->victories, &battle->ratings[army], NULL);
        battle->ratings[army].garrison = wo_is_garrison(arrival->footing.situation);
        battle->matchup.garrison[army] = battle->ratings[army].garrison;
    }
    battle->matchup.ties_draw = scenario->rulings.ties_draw;
    for (int army = 0; army < WO_ARMIES; army++) {
        battle->matchup.names[army] = scenario->forces[army].roster.name;
        battle->matchup.orders[army] = battle->arrivals[army].orders;
        battle->matchup.modified_br[army] =
            wo_modified_br(&scenario->rulings, &battle->ratings[army],
                           &battle->ratings[wo_foe(army)], battle->arrivals[army].footing, NULL);
    }
}

wo_clash wo_fight_machine_battle(const wo_machine_battle *battle, wo_dice *dice, wo_text *story) {
    for (int army = 0; army < WO_ARMIES && story; army++) {
        wo_text_printf(story, "  %s, with %s troops: ", battle->matchup.names[army],
                       wo_grouped(battle->ratings[army].troops).text);
        wo_modified_br(&battle->scenario->rulings, &battle->ratings[army],
                       &battle->ratings[wo_foe(army)], battle->arrivals[army].footing, story);
        wo_text_puts(story, ".\n");
    }
    wo_clash clash = wo_fight_clash(&battle->matchup, dice, story);
    if (story) {
        wo_tell_result(story, "Battle", battle->matchup.names, (int)wo_clash_result(clash));
    }
    return clash;
}

static void tell_toll(wo_text *story, wo_toll toll, const int64_t *lost, size_t unit_count) {
    int64_t wounded = 0;
    for (size_t unit = 0; unit < unit_count; unit++) {
        wounded += wo_wounded_among(lost[unit]);
    }
    wo_text_printf(story, "  Position: %s. Casualties: %s%%%s", wo_position_names[toll.position],
                   wo_fixed(100.0 * toll.loss / WO_LOSS_STEPS, toll.loss % 2).text,
                   toll.spared ? " with mercy" : "");
    if (wounded) {
        wo_text_printf(story, ", of whom %s are dead and %s wounded and %s",
                       wo_grouped(wo_total_troops(lost, unit_count) - wounded).text,
                       wo_grouped(wounded).text, wo_saves_wounded(toll) ? "saved" : "left behind");
    }
    if (toll.fatigue != WO_RESTED) {
        wo_text_printf(story, ". Fatigue: %s", wo_fatigue_names[toll.fatigue]);
    }
    wo_text_puts(story, ".\n");
}

void wo_take_machine_casualties(const wo_roster *roster, const wo_toll *toll, int64_t *troops,
                                int64_t *lost, wo_text *story) {
    wo_machine_casualties(troops, roster->unit_count, toll->loss, lost, lost + roster->unit_count);
    wo_take_losses(troops, lost, roster->unit_count);
    if (story) {
        wo_tell_survivors(story, roster, troops, lost);
        tell_toll(story, *toll, lost, roster->unit_count);
    }
}

/* The reference goes through the whole procedure for each battle, from rating the forces on. */
static void fight_one_by_one(const battle_plan *plan, const wo_batch *batch) {
    uint64_t key = wo_dice_key(batch->seed, 0);
    wo_machine_battle battle = plan->battle;
    for (size_t i = 0; i < batch->count; i++) {
        wo_dice dice = wo_dice_for(key, batch->first + i);
        if (batch->kernel == WO_KERNEL_REFERENCE) {
            wo_size_up(&battle);
        }
        wo_clash clash = wo_fight_machine_battle(&battle, &dice, NULL);
        batch->counts[wo_clash_index(clash)]++;
        if (batch->outcomes) {
            batch->outcomes[i] = wo_clash_outcome(&battle.matchup, clash);
        }
    }
}

static void fight(const void *planned, const wo_batch *batch) {
    const battle_plan *plan = planned;
    const wo_orders *orders = plan->table.orders;
    if (batch->kernel == WO_KERNEL_REFERENCE || !wo_tactics_fit_cups(&orders[0], &orders[1])) {
        fight_one_by_one(plan, batch);
    } else {
        WO_CHOOSE_KERNEL(wo_machine_kernel, batch->kernel)->fight(&plan->table, batch);
    }
}

static bool solve(const void *plan, uint64_t *counts) {
    wo_solve_by_table(&((const battle_plan *)plan)->table, counts);
    return true;
}

/* The scratch holds an army's losses, and then its troops. */
static void replay(const void *plan, const wo_batch *batch, wo_text *story) {
    const wo_machine_battle *battle = plan;
    wo_dice dice = wo_dice_for(wo_dice_key(batch->seed, 0), batch->first);
    dice.script = batch->script;
    wo_text_puts(story, "The battle\n");
    wo_clash clash = wo_fight_machine_battle(battle, &dice, story);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &battle->scenario->forces[army].roster;
        int64_t *troops = (int64_t *)((char *)batch->scratch + wo_losses_size(battle->scenario));
        memcpy(troops, roster->counts, roster->unit_count * sizeof *troops);
        wo_toll toll = wo_toll_of(&battle->matchup, clash, army);
        wo_take_machine_casualties(roster, &toll, troops, batch->scratch, story);
    }
}

static const wo_contest_ops BATTLE_OPS = {.fight = fight,
                                          .solve = solve,
                                          .read_odds = wo_read_machine_odds,
                                          .tabulate = wo_tabulate_machine_battles,
                                          .introduce = wo_introduce_machine_battle,
                                          .check = wo_check_machine_battle,
                                          .replay = replay};

void wo_fingerprint_orders(const wo_orders *orders, wo_fingerprint *print) {
    wo_fingerprint_add(print, orders->mercy);
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        wo_fingerprint_add(print, orders->tactic_weights[tactic]);
    }
}

/* Past this lead, every roll and tactic gives the last row of the results table. */
enum { DECISIVE_LEAD = 400 };

bool wo_plan_machine_battle(const wo_machine_battle *battle, wo_arena *arena, wo_contest *contest) {
    battle_plan *plan = WO_NEW(arena, battle_plan, 1);
    if (!plan) {
        return false;
    }
    const wo_matchup *matchup = &battle->matchup;
    plan->battle = *battle;
    wo_fill_decision_table(matchup, &plan->table);
    *contest = (wo_contest){.ops = &BATTLE_OPS,
                            .plan = plan,
                            .noun = "battle",
                            .armies = {matchup->names[0], matchup->names[1]},
                            .ending_count = WO_MACHINE_ENDINGS,
                            .tally_size = WO_CLASHES,
                            .odds_size = WO_CLASHES,
                            .scratch_size = 2 * wo_losses_size(battle->scenario),
                            .grain = GRAIN};
    int64_t lead = matchup->modified_br[0] - matchup->modified_br[1];
    WO_FINGERPRINT(&contest->fingerprint, WO_MIN(WO_MAX(lead, -DECISIVE_LEAD), DECISIVE_LEAD),
                   matchup->ties_draw, matchup->garrison[0], matchup->garrison[1]);
    wo_fingerprint_orders(matchup->orders[0], &contest->fingerprint);
    wo_fingerprint_orders(matchup->orders[1], &contest->fingerprint);
    return true;
}
