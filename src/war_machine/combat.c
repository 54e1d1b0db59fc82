#include "war_machine/combat.h"

const char *const wo_machine_ending_names[] = {"held", "retreated", "routed", "destroyed", NULL};

const char *const wo_movement_names[] = {"advances 5", "advances 3", "advances 1", "holds",
                                         "retreats",   "retreats 1", "retreats 2", "retreats 3",
                                         "routed",     "destroyed",  NULL};

// clang-format off
#define R(points) {.roll = (points)}
#define C(points) {.casualties = (points)}
#define NC {.no_combat = true}

const wo_tactic_effect wo_tactic_effects[WO_TACTICS + 1][WO_TACTICS + 1] = {
    /*                     overrun attack  envelop trap    hold    withdraw */
    [WO_OVERRUN_TACTIC] = {C(20),  C(20),  R(10),  C(20),  C(20),  R(20)},
    [WO_ATTACK]         = {R(-20), C(10),  C(10),  C(10),  R(0),   R(10)},
    [WO_ENVELOP]        = {C(10),  R(-10), R(0),   C(-10), R(20),  R(10)},
    [WO_TRAP]           = {R(20),  R(10),  R(-20), R(0),   R(-20), C(-10)},
    [WO_HOLD]           = {R(-25), C(-10), C(20),  C(-10), NC,     NC},
    [WO_WITHDRAW]       = {C(30),  C(20),  C(-10), C(-10), NC,     NC},
};
// clang-format on

double wo_chance_of_tactics(const wo_orders orders[WO_ARMIES], int pair) {
    if (orders[0].total_weight == 0 || pair == WO_WITHOUT_TACTICS) {
        return orders[0].total_weight == 0 && pair == WO_WITHOUT_TACTICS;
    }
    wo_clash clash = wo_numbered_clash(pair * WO_DECISIONS);
    return (double)orders[0].tactic_weights[clash.tactics[0]] / orders[0].total_weight *
           orders[1].tactic_weights[clash.tactics[1]] / orders[1].total_weight;
}

static wo_consequences by_the_table(const wo_clash *clash, int army, bool foe_shows_mercy) {
    if (clash->decision == WO_NO_DECISION) {
        return (wo_consequences){.movement = WO_HOLDS};
    }
    int row = clash->decision / 2;
    bool lost = (int)wo_result_of(clash->decision) != army;
    int percent =
        WO_COMBAT_RESULTS[row].percent[lost] + wo_effect_on(clash->tactics, army).casualties;
    int loss = WO_MIN(WO_MAX(percent, 0), 100) * WO_LOSS_STEPS / 100;
    bool spared = lost && foe_shows_mercy;
    return (wo_consequences){.loss = spared ? loss / 2 : loss,
                             .movement = WO_COMBAT_RESULTS[row].movement[lost],
                             .fatigue = WO_COMBAT_RESULTS[row].fatigue[lost],
                             .spared = spared};
}

wo_consequences wo_consequences_of(const wo_clash *clash, int army, bool garrison,
                                   bool foe_shows_mercy) {
    bool opposed = clash->decision / 2 != WO_UNOPPOSED;
    wo_consequences own = by_the_table(clash, army, opposed && foe_shows_mercy);
    if (opposed && garrison) {
        own.loss /= 2;
        own.fatigue = own.movement == WO_IS_ROUTED ? WO_SERIOUS : own.fatigue;
        own.movement = WO_HOLDS;
    }
    if (clash->tactics[army] == WO_WITHDRAW) {
        own.movement = WO_MAX(own.movement, WO_RETREATS);
    }
    if (own.loss == WO_LOSS_STEPS) {
        own.movement = WO_IS_DESTROYED;
    }
    own.ending = (wo_ending)((own.movement >= WO_RETREATS) + (own.movement >= WO_IS_ROUTED) +
                             (own.movement == WO_IS_DESTROYED));
    own.saves_wounded = own.ending == WO_HELD || own.spared;
    return own;
}
