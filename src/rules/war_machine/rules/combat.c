#include "rules/war_machine/rules/combat.h"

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
