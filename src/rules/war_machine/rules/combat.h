/* The book's two tables: what tactics do, and what the difference between the rolls does. */
#ifndef WO_RULES_WAR_MACHINE_RULES_COMBAT_H
#define WO_RULES_WAR_MACHINE_RULES_COMBAT_H

#include "engine/tally.h"
#include "rules/war_machine/read/scenario.h"
#include "rules/war_machine/rules/troops.h"

/* ---- Tactics ---- */

typedef struct {
    int roll;       /* added to the roll */
    int casualties; /* percentage points added to the casualties */
    bool no_combat;
} wo_tactic_effect;

/* The effect on me of [my tactic][the foe's]. WO_NO_TACTIC has none. */
extern const wo_tactic_effect wo_tactic_effects[WO_TACTICS + 1][WO_TACTICS + 1];

static inline wo_tactic_effect wo_effect_on(const int tactics[WO_ARMIES], int army) {
    return wo_tactic_effects[tactics[army]][tactics[wo_foe(army)]];
}

/* The tactic that a `lot`, from 0 to the total weight less 1, stands for. */
WO_RULE int wo_tactic_by_lot(const wo_orders *orders, uint32_t lot) {
    int tactic = 0;
    uint32_t passed = 0;
#pragma GCC unroll 5
    for (int i = 0; i < WO_TACTICS - 1; i++) {
        passed += orders->tactic_weights[i];
        tactic += lot >= passed;
    }
    return tactic;
}

static inline bool wo_tactics_are_mixed(const wo_orders orders[WO_ARMIES]) {
    return orders[0].total_weight > 1 || orders[1].total_weight > 1;
}

/* If so, one throw draws both armies' tactics. Finer weights take a whole word each. */
static inline bool wo_tactics_fit_cups(const wo_orders orders[WO_ARMIES]) {
    return orders[0].total_weight <= INT16_MAX && orders[1].total_weight <= INT16_MAX;
}

/* ---- Results ---- */

typedef enum {
    WO_ADVANCES_5,
    WO_ADVANCES_3,
    WO_ADVANCES_1,
    WO_HOLDS,
    WO_RETREATS,
    WO_RETREATS_1,
    WO_RETREATS_2,
    WO_RETREATS_3,
    WO_IS_ROUTED,
    WO_IS_DESTROYED,
    WO_MOVEMENTS,
} wo_movement;

extern const char *const wo_movement_names[];

/* War Machine has the first four wo_endings. */
enum { WO_MACHINE_ENDINGS = WO_DESTROYED + 1 };

extern const char *const wo_machine_ending_names[];

/* The book has 13 rows. The last one here is for a force that finds nobody left to fight. */
enum { WO_PRINTED_ROWS = 13, WO_UNOPPOSED = WO_PRINTED_ROWS, WO_RESULT_ROWS };

/* Each pair is for the winner and then the loser. The table is not monotonic; that is the rule. */
static const struct {
    int from; /* the least difference */
    int percent[2];
    wo_fatigue fatigue[2];
    wo_movement movement[2];
} WO_COMBAT_RESULTS[WO_RESULT_ROWS] = {
    {1, {0, 10}, {WO_RESTED, WO_RESTED}, {WO_HOLDS, WO_RETREATS}},
    {9, {0, 20}, {WO_RESTED, WO_RESTED}, {WO_HOLDS, WO_RETREATS}},
    {16, {10, 20}, {WO_RESTED, WO_MODERATE}, {WO_HOLDS, WO_RETREATS}},
    {25, {10, 30}, {WO_RESTED, WO_MODERATE}, {WO_HOLDS, WO_RETREATS_1}},
    {31, {20, 40}, {WO_MODERATE, WO_SERIOUS}, {WO_RETREATS, WO_RETREATS}},
    {39, {0, 30}, {WO_RESTED, WO_SERIOUS}, {WO_HOLDS, WO_RETREATS_2}},
    {51, {20, 50}, {WO_MODERATE, WO_SERIOUS}, {WO_ADVANCES_1, WO_RETREATS_3}},
    {64, {30, 60}, {WO_MODERATE, WO_SERIOUS}, {WO_ADVANCES_1, WO_RETREATS_3}},
    {81, {10, 50}, {WO_RESTED, WO_SERIOUS}, {WO_ADVANCES_3, WO_RETREATS_2}},
    {91, {0, 30}, {WO_RESTED, WO_RESTED}, {WO_ADVANCES_3, WO_IS_ROUTED}},
    {101, {20, 70}, {WO_RESTED, WO_RESTED}, {WO_ADVANCES_3, WO_IS_ROUTED}},
    {121, {10, 70}, {WO_RESTED, WO_RESTED}, {WO_ADVANCES_3, WO_IS_ROUTED}},
    {151, {10, 100}, {WO_RESTED, WO_RESTED}, {WO_ADVANCES_5, WO_IS_ROUTED}},
    [WO_UNOPPOSED] = {0, {0, 100}, {WO_RESTED, WO_RESTED}, {WO_HOLDS, WO_IS_DESTROYED}},
};

/* A *decision* is how the rolls came out: the row of that table, times two, plus the winner. */
enum { WO_NO_DECISION = 2 * WO_RESULT_ROWS, WO_DECISIONS, WO_ROLL_AGAIN = WO_DECISIONS };

/* The decision when the first army's total is `difference` above the second's, or WO_ROLL_AGAIN. */
WO_RULE int wo_decide(wo_troops difference, bool ties_draw) {
    wo_troops margin = WO_MAX(difference, -difference);
    int row = 0;
#pragma GCC unroll 12
    for (int i = 1; i < WO_PRINTED_ROWS; i++) {
        row += margin >= WO_COMBAT_RESULTS[i].from;
    }
    int tie = ties_draw ? WO_NO_DECISION : WO_ROLL_AGAIN;
    return difference == 0 ? tie : 2 * row + (difference < 0);
}

WO_RULE wo_result wo_result_of(int decision) {
    return decision == WO_NO_DECISION ? WO_DRAW : (wo_result)(decision & 1);
}

/* All that the dice decide between two forces. */
typedef struct {
    int tactics[WO_ARMIES];
    int decision;
} wo_clash;

/* Clashes are numbered by their pair of tactics, the last pair being none, and their decision. */
enum {
    WO_WITHOUT_TACTICS = WO_TACTICS * WO_TACTICS,
    WO_TACTIC_PAIRS,
    WO_CLASHES = WO_TACTIC_PAIRS * WO_DECISIONS,
};

static inline int wo_clash_number(wo_clash clash) {
    int pair = WO_MIN(clash.tactics[0] * WO_TACTICS + clash.tactics[1], WO_WITHOUT_TACTICS);
    return pair * WO_DECISIONS + clash.decision;
}

static inline wo_clash wo_numbered_clash(int number) {
    int pair = number / WO_DECISIONS;
    int second = pair == WO_WITHOUT_TACTICS ? WO_NO_TACTIC : pair % WO_TACTICS;
    return (wo_clash){{pair / WO_TACTICS, second}, number % WO_DECISIONS};
}

/* The chance that the armies choose this pair of tactics. */
double wo_chance_of_tactics(const wo_orders orders[WO_ARMIES], int pair);

/* Casualties go in steps of 2.5%: a tenth, halved for walls and again for mercy. */
enum { WO_LOSS_STEPS = 40 };

/* What a clash does to one of its two forces. */
typedef struct {
    int loss; /* in WO_LOSS_STEPS */
    wo_movement movement;
    wo_ending ending;
    wo_fatigue fatigue; /* from this clash alone */
    bool spared;        /* it lost, and was shown mercy */
    bool saves_wounded;
} wo_consequences;

static inline wo_consequences wo_by_the_table(const wo_clash *clash, int army,
                                              bool foe_shows_mercy) {
    if (clash->decision == WO_NO_DECISION) {
        return (wo_consequences){.movement = WO_HOLDS};
    }
    int row = clash->decision / 2;
    bool lost = (int)wo_result_of(clash->decision) != army;
    int percent =
        WO_COMBAT_RESULTS[row].percent[lost] + wo_effect_on(clash->tactics, army).casualties;
    int loss = WO_MIN(WO_MAX(percent, 0), 100) * WO_LOSS_STEPS / 100;
    bool spared = lost & foe_shows_mercy;
    return (wo_consequences){.loss = loss >> spared,
                             .movement = WO_COMBAT_RESULTS[row].movement[lost],
                             .fatigue = WO_COMBAT_RESULTS[row].fatigue[lost],
                             .spared = spared};
}

static inline wo_consequences wo_consequences_of(const wo_clash *clash, int army, bool garrison,
                                                 bool foe_shows_mercy) {
    bool opposed = clash->decision / 2 != WO_UNOPPOSED;
    wo_consequences own = wo_by_the_table(clash, army, opposed && foe_shows_mercy);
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
    own.saves_wounded = (own.ending == WO_HELD) | own.spared;
    return own;
}

#endif
