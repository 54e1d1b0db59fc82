/* The vector kernel: the rolls of rules/combat.c for a vector of battles, with the same dice. */
#include "base/lanes/lane_dice.h"
#include "rules/war_machine/fast/fast.h"

enum { ROWS = 1024 };

/* An army's tactics, spread across the lanes once. */
typedef struct {
    cup_shape cup;
    lanes last_lots[WO_TACTICS - 1]; /* of each tactic */
} tactic_weights;

WO_INLINE tactic_weights weights_of(const wo_orders *orders) {
    tactic_weights r = {.cup = cup_for(WO_MAX((int)orders->total_weight, 1))};
    for (int tactic = 0, passed = 0; tactic + 1 < WO_TACTICS && orders->total_weight; tactic++) {
        passed += (int)orders->tactic_weights[tactic];
        r.last_lots[tactic] = lanes_of(passed - 1);
    }
    return r;
}

WO_INLINE lanes choose_tactic(const tactic_weights *r, lanes cup) {
    lanes lot = lanes_multiply_high(cup, r->cup.ways);
    lanes tactic = {0};
    for (int i = 0; i + 1 < WO_TACTICS; i++) {
        tactic -= lot > r->last_lots[i];
    }
    return tactic;
}

/* Returns each battle's place in the table's `combats`. */
WO_INLINE lanes roll(const wo_decision_table *table, const tactic_weights tactics[WO_ARMIES],
                     lane_dice dice) {
    lane_throw lots = {0};
    if (wo_tactics_are_mixed(table->orders)) {
        lots = lanes_throw(&dice, lanes_of(-1), tactics[0].cup, tactics[1].cup);
    }
    lanes pair = table->orders[0].total_weight == 0
                     ? lanes_of(WO_WITHOUT_TACTICS)
                     : choose_tactic(&tactics[0], lots.cups[0]) * WO_TACTICS +
                           choose_tactic(&tactics[1], lots.cups[1]);
    lanes tying_lead = lanes_lookup(table->tying_leads, WO_TACTIC_PAIRS, pair);
    lanes lead = {0};
    lanes rolling = lanes_of(-1);
    do {
        lanes unfair = rolling;
        lane_throw thrown = lanes_try_throw(&dice, &unfair, cup_for(100), cup_for(100));
        lead = lanes_select(
            rolling, lanes_roll(&thrown.cups[0], 100) - lanes_roll(&thrown.cups[1], 100), lead);
        rolling = unfair | (lead == tying_lead);
    } while (lanes_any(rolling));
    return lanes_multiply_low(pair, lanes_of(WO_LEADS)) + lead + WO_WIDEST_LEAD;
}

static void fight(const wo_decision_table *table, const wo_batch *batch) {
    const tactic_weights tactics[WO_ARMIES] = {weights_of(&table->orders[0]),
                                               weights_of(&table->orders[1])};
    uint64_t key = wo_dice_key(batch->seed, 0);
    uint64_t *counts = batch->counts;
    for (size_t done = 0; done < batch->count; done += ROWS) {
        size_t rows = WO_MIN(batch->count - done, ROWS);
        int16_t places[ROWS];
        for (size_t at = 0; at < rows; at += WO_LANES) {
            lanes_store(places + at,
                        roll(table, tactics, lane_dice_for(key, batch->first + done + at)));
        }
#pragma GCC unroll 8
        for (size_t row = 0; row < rows; row++) {
            counts[table->combats[places[row]]]++;
        }
        for (size_t row = 0; batch->outcomes && row < rows; row++) {
            batch->outcomes[done + row] = table->outcomes[table->combats[places[row]]];
        }
    }
}

const wo_machine_kernel WO_THIS_KERNEL(wo_machine_kernel) = {fight};
