#include "tokens/battle.h"

#include <string.h>

#include "tokens/by_kernel.h"
#include "tokens/reference.h"
#include "tokens/strength.h"

wo_token_battle wo_begin_token_battle(const wo_token_opening *opening, uint64_t key,
                                      uint64_t number, int16_t *stocks) {
    wo_token_battle battle = opening->start;
    battle.dice = wo_dice_for(key, number);
    battle.stocks =
        memcpy(stocks, battle.stocks, (size_t)opening->setup.forces->stock_count * sizeof *stocks);
    return battle;
}

static void fight_by_reference(const wo_token_opening *opening, const wo_batch *batch) {
    const wo_token_forces *forces = opening->setup.forces;
    uint64_t key = wo_dice_key(batch->seed, 0);
    uint64_t *curves = batch->odds_only ? NULL : batch->counts + wo_curves_start(forces);
    for (size_t i = 0; i < batch->count; i++) {
        wo_token_battle battle =
            wo_begin_token_battle(opening, key, batch->first + i, batch->scratch);
        wo_token_dice dice = {.generator = battle.dice};
        wo_fight_to_the_end(&(wo_token_fight){&opening->setup, &battle, &dice, .curves = curves});
        wo_count_battles(forces, &battle, 1, batch->counts);
        if (batch->outcomes) {
            batch->outcomes[i] = wo_token_outcome(opening, &battle);
        }
    }
}

/* With no dice to roll, every battle is the same. */
static void count_overruns(const wo_token_opening *opening, const wo_batch *batch) {
    wo_count_battles(opening->setup.forces, &opening->start, batch->count, batch->counts);
    for (size_t i = 0; batch->outcomes && i < batch->count; i++) {
        batch->outcomes[i] = wo_token_outcome(opening, &opening->start);
    }
}

static void fight(const void *plan, const wo_batch *batch) {
    const wo_token_opening *opening = plan;
    if (batch->kernel == WO_KERNEL_REFERENCE) {
        fight_by_reference(opening, batch);
    } else if (wo_is_overrun(&opening->start)) {
        count_overruns(opening, batch);
    } else {
        wo_fight_by_kernel(opening, batch);
    }
}

void wo_take_token_casualties(const wo_token_forces *forces, const wo_token_battle *battle,
                              int64_t *const troops[WO_ARMIES], int64_t *lost, wo_text *story) {
    const wo_army_state *states = battle->armies;
    if (story) {
        wo_tell_result(story, "Battle", forces->names,
                       (int)wo_token_result(states[0].ending, states[1].ending));
    }
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_token_army *army = &forces->scenario.armies[side];
        int shares = wo_casualty_shares(&forces->scenario.rulings, states[side].starting_tokens);
        wo_token_casualties(army, troops[side], states[side].unrecovered, shares, lost);
        wo_take_losses(troops[side], lost, army->roster.unit_count);
        if (story) {
            wo_tell_survivors(story, &army->roster, troops[side], lost);
            wo_text_printf(
                story, "  With %d token%s not recovered, it loses %s%% of its score.\n",
                states[side].unrecovered, wo_plural(states[side].unrecovered),
                wo_fixed(100.0 * states[side].unrecovered / shares, 100 % shares ? 1 : 0).text);
        }
    }
}

/* The scratch holds the stocks, and afterwards both armies' troops and one army's losses. */
static void replay(const void *plan, const wo_batch *batch, wo_text *story) {
    const wo_token_opening *opening = plan;
    const wo_token_forces *forces = opening->setup.forces;
    wo_token_battle battle =
        wo_begin_token_battle(opening, wo_dice_key(batch->seed, 0), batch->first, batch->scratch);
    battle.dice.script = batch->script;
    wo_text_puts(story, "Before the battle\n");
    wo_tell_muster(story, forces, opening->scores, &battle);
    wo_token_dice dice = {.generator = battle.dice};
    wo_fight_to_the_end(&(wo_token_fight){&opening->setup, &battle, &dice, .referee.story = story});

    int64_t *lost = batch->scratch;
    int64_t *troops[WO_ARMIES] = {lost + wo_most_units(forces), lost + 2 * wo_most_units(forces)};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = &forces->scenario.armies[army].roster;
        memcpy(troops[army], roster->counts, roster->unit_count * sizeof *lost);
    }
    wo_take_token_casualties(forces, &battle, troops, lost, story);
}

static const wo_contest_ops BATTLE_OPS = {.fight = fight,
                                          .solve = wo_solve_token_battle,
                                          .read_odds = wo_read_token_odds,
                                          .tabulate = wo_tabulate_token_battles,
                                          .introduce = wo_introduce_token_battle,
                                          .check = wo_check_token_battle,
                                          .replay = replay};

void wo_plan_token_battle(const wo_token_opening *opening, wo_contest *contest) {
    const wo_token_forces *forces = opening->setup.forces;
    const wo_army_state *armies = opening->start.armies;
    *contest = (wo_contest){
        .ops = &BATTLE_OPS,
        .plan = opening,
        .noun = "battle",
        .armies = {forces->names[0], forces->names[1]},
        .tally_size = wo_token_tally_size(&opening->setup),
        .odds_size = wo_curves_start(forces),
        .scratch_size =
            WO_MAX(wo_kernel_scratch_size(forces), 3 * wo_most_units(forces) * sizeof(int64_t)),
        .grain = WO_KERNEL_GRAIN,
        .unsolvable = forces->anyone_attacks
                          ? "characters with 'attacks' have too many states of hp and supply"
                          : NULL,
    };
    WO_FINGERPRINT(&contest->fingerprint, armies[0].starting_tokens, armies[1].starting_tokens);
    wo_fingerprint_forces(forces, &contest->fingerprint);
    wo_fingerprint_token_plan(&opening->setup, &contest->fingerprint);
}
