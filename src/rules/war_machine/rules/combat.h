/* A *combat* is the book's ordinary battle between two forces: the modifiers, the table of tactics,
 * the table of results, and the casualties. */
#ifndef WO_RULES_WAR_MACHINE_RULES_COMBAT_H
#define WO_RULES_WAR_MACHINE_RULES_COMBAT_H

#include "engine/tally.h"
#include "rules/war_machine/rules/rating.h"

/* ---- Awards ---- */

enum {
    WO_GARRISON_MULTIPLE = 4,
    WO_CLASS_GAP = 2,
    WO_CLASS_BONUS = 10,
    WO_SIEGE_BONUS_A_WEEK = 5,
};

/* What a force is awarded in one battle, whoever it meets. */
typedef struct {
    wo_situation situation;
    int modifier;
    int siege_bonus;
    int points;  /* the sum of those three... */
    int defence; /* ...and the part of it that fliers can cut */
    int garrison;
} wo_awards;

static inline wo_awards wo_awards_for(wo_situation situation, int modifier, int siege_bonus) {
    return (wo_awards){.situation = situation,
                       .modifier = modifier,
                       .siege_bonus = siege_bonus,
                       .points = wo_situation_points(situation) + modifier + siege_bonus,
                       .defence = wo_situation_points(situation & wo_circumstances_of(WO_DEFENCE)),
                       .garrison = wo_is_garrison(situation)};
}

/* Adds a circumstance other than a defence. One that is there already counts once. */
static inline void wo_award(wo_awards *awards, wo_circumstance circumstance, bool earned) {
    if (earned && !(awards->situation >> circumstance & 1)) {
        awards->situation |= (wo_situation)1 << circumstance;
        awards->points += wo_circumstance_points[circumstance];
    }
}

/* A force, or a piece of one, as it meets a foe. */
typedef struct {
    int br, troop_class, flight;
    int fatigue;
    wo_awards awards;
} wo_combatant;

/* ---- Numbers ---- */

enum { WO_RATIO_COLUMNS = 14, WO_FURTHER_HALVES = 20, WO_FURTHER_BONUS = 10 };

/* Ratios are in halves. By default a ratio is rounded up, and a column starts just past the one
 * before it; under the `threshold` ruling it is rounded down, and must reach the threshold. */
static const struct {
    int start, threshold, bonus;
} WO_RATIOS[WO_RATIO_COLUMNS] = {{3, 3, 15},    {4, 4, 30},     {5, 6, 45},    {7, 8, 60},
                                 {9, 10, 70},   {11, 12, 80},   {13, 14, 90},  {15, 16, 100},
                                 {21, 22, 110}, {31, 32, 120},  {41, 42, 130}, {61, 62, 140},
                                 {81, 82, 150}, {101, 102, 160}};

/* The larger force's troops to the smaller's. */
WO_RULE wo_troops wo_ratio_in_halves(wo_troops troops, wo_troops foe_troops, bool by_threshold) {
    wo_troops larger = WO_MAX(troops, foe_troops);
    wo_troops smaller = WO_MIN(troops, foe_troops);
    wo_troops rounds_up = !by_threshold;
    return wo_small_quotient(2 * larger - rounds_up, smaller) + rounds_up;
}

/* For the larger force. The ratio is in halves. */
WO_RULE wo_troops wo_ratio_bonus(wo_troops ratio, bool by_threshold) {
    /* Numbers of 16 bits let a kernel search the columns for twice as many battles at once. */
    int16_t listed = (int16_t)WO_MIN(ratio, INT16_MAX);
    int16_t bonus = 0;
    int start = 0;
#pragma GCC unroll 14
    for (int column = 0; column < WO_RATIO_COLUMNS; column++) {
        start = by_threshold ? WO_RATIOS[column].threshold : WO_RATIOS[column].start;
        int rise = WO_RATIOS[column].bonus - (column ? WO_RATIOS[column - 1].bonus : 0);
        bonus = (int16_t)(bonus + (rise & -(listed >= start)));
    }
    return bonus +
           WO_FURTHER_BONUS * wo_small_quotient(WO_MAX(ratio - start, 0), WO_FURTHER_HALVES);
}

WO_RULE wo_troops wo_numbers_bonus(wo_troops troops, wo_troops foe_troops, bool by_threshold) {
    return (troops > foe_troops) *
           wo_ratio_bonus(wo_ratio_in_halves(troops, foe_troops, by_threshold), by_threshold);
}

/* What troops count for in a ratio. */
WO_RULE wo_troops wo_weight(int garrison, wo_troops troops) {
    return troops * (1 + (WO_GARRISON_MULTIPLE - 1) * garrison);
}

/* ---- Class, fatigue and fliers ---- */

WO_RULE int wo_class_bonus(const wo_combatant *own, const wo_combatant *foe) {
    return WO_CLASS_BONUS * ((foe->troop_class != WO_NO_CLASS) &
                             (own->troop_class >= foe->troop_class + WO_CLASS_GAP));
}

WO_RULE int wo_fatigue_penalty(int fatigue) {
    return 10 * (fatigue == WO_MODERATE) + 30 * (fatigue == WO_SERIOUS);
}

WO_RULE int wo_defence_lost_to_fliers(const wo_combatant *own, const wo_combatant *foe) {
    _Static_assert(WO_ALL_FLY == 2, "some fliers take half");
    return (int)wo_halved(own->awards.defence * foe->flight);
}

WO_RULE wo_troops wo_br_but_for_numbers(const wo_combatant *own, const wo_combatant *foe) {
    return (wo_troops)own->br + wo_class_bonus(own, foe) - wo_fatigue_penalty(own->fatigue) +
           own->awards.points - wo_defence_lost_to_fliers(own, foe);
}

/* The BR with every modifier but tactics. */
WO_RULE wo_troops wo_modified_br(const wo_combatant *own, wo_troops troops, const wo_combatant *foe,
                                 wo_troops foe_troops, bool by_threshold) {
    wo_troops numbers = wo_numbers_bonus(wo_weight(own->awards.garrison, troops),
                                         wo_weight(foe->awards.garrison, foe_troops), by_threshold);
    return numbers + wo_br_but_for_numbers(own, foe);
}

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
static inline bool wo_tactics_fit_one_throw(const wo_orders orders[WO_ARMIES]) {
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
    wo_troops size = WO_MAX(difference, -difference);
    int16_t margin = (int16_t)WO_MIN(size, INT16_MAX);
    int16_t row = 0;
#pragma GCC unroll 12
    for (int i = 1; i < WO_PRINTED_ROWS; i++) {
        row = (int16_t)(row + (margin >= WO_COMBAT_RESULTS[i].from));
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
} wo_combat;

/* Combats are numbered by their pair of tactics and their decision. The last pair is for none. */
enum {
    WO_WITHOUT_TACTICS = WO_TACTICS * WO_TACTICS,
    WO_TACTIC_PAIRS,
    WO_COMBATS = WO_TACTIC_PAIRS * WO_DECISIONS,
};

static inline int wo_combat_number(wo_combat combat) {
    int pair = WO_MIN(combat.tactics[0] * WO_TACTICS + combat.tactics[1], WO_WITHOUT_TACTICS);
    return pair * WO_DECISIONS + combat.decision;
}

static inline wo_combat wo_numbered_combat(int number) {
    int pair = number / WO_DECISIONS;
    int second = pair == WO_WITHOUT_TACTICS ? WO_NO_TACTIC : pair % WO_TACTICS;
    return (wo_combat){{pair / WO_TACTICS, second}, number % WO_DECISIONS};
}

/* The chance that the armies choose this pair of tactics. */
double wo_chance_of_tactics(const wo_orders orders[WO_ARMIES], int pair);

/* Casualties go in steps of 2.5%: a tenth, halved for walls and again for mercy. */
enum { WO_LOSS_STEPS = 40 };

/* What a combat does to one of its two forces. */
typedef struct {
    int loss; /* in WO_LOSS_STEPS */
    wo_movement movement;
    wo_ending ending;
    wo_fatigue fatigue; /* from this combat alone */
    bool spared;        /* it lost, and was shown mercy */
    bool saves_wounded;
} wo_consequences;

static inline wo_consequences wo_by_the_table(const wo_combat *combat, int army,
                                              bool foe_shows_mercy) {
    if (combat->decision == WO_NO_DECISION) {
        return (wo_consequences){.movement = WO_HOLDS};
    }
    int row = combat->decision / 2;
    bool lost = (int)wo_result_of(combat->decision) != army;
    int percent =
        WO_COMBAT_RESULTS[row].percent[lost] + wo_effect_on(combat->tactics, army).casualties;
    int loss = WO_MIN(WO_MAX(percent, 0), 100) * WO_LOSS_STEPS / 100;
    bool spared = lost & foe_shows_mercy;
    return (wo_consequences){.loss = loss >> spared,
                             .movement = WO_COMBAT_RESULTS[row].movement[lost],
                             .fatigue = WO_COMBAT_RESULTS[row].fatigue[lost],
                             .spared = spared};
}

static inline wo_consequences wo_consequences_of(const wo_combat *combat, int army, bool garrison,
                                                 bool foe_shows_mercy) {
    bool opposed = combat->decision / 2 != WO_UNOPPOSED;
    wo_consequences own = wo_by_the_table(combat, army, opposed && foe_shows_mercy);
    if (opposed && garrison) {
        own.loss /= 2;
        own.fatigue = own.movement == WO_IS_ROUTED ? WO_SERIOUS : own.fatigue;
        own.movement = WO_HOLDS;
    }
    if (combat->tactics[army] == WO_WITHDRAW) {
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

/* ---- Casualties ---- */

/* What a garrison loses in each week without food: 10%. */
enum { WO_STARVATION_LOSS = WO_LOSS_STEPS / 10 };

/* A `loss`, in WO_LOSS_STEPS, of so many troops, rounded up. */
WO_RULE wo_troops wo_troops_lost(wo_troops troops, int loss) {
    _Static_assert(WO_LOSS_STEPS == 8 * 5, "taking eighths first keeps the quotient small");
    return wo_small_quotient((troops * loss + WO_LOSS_STEPS - 1) >> 3, 5);
}

/* Of a unit's losses. The rest are dead. */
WO_RULE wo_troops wo_wounded_among(wo_troops lost) {
    return lost - wo_halved(lost);
}

/* Shares `losses` among units of these `troops`: each has its proportion, rounded down, and the
 * rest go one each to the largest dropped fractions, ties in order. */
static inline void wo_share_losses(const int64_t *troops, size_t unit_count, int64_t losses,
                                   int64_t *lost) {
    if (unit_count == 1) {
        lost[0] = losses;
        return;
    }
    wo_apportion(troops, NULL, unit_count, losses, WO_MAX(wo_total_troops(troops, unit_count), 1),
                 lost);
}

/* ---- Several forces: the sums behind the steps of pieces.c and battle.c ---- */

enum { WO_LEAST_PART = 10 };

/* Whether a piece has the troops to make a part for so many opponents. */
WO_RULE bool wo_can_face(wo_troops troops, int opponents) {
    return troops >= (wo_troops)WO_LEAST_PART * opponents;
}

/* The part that a piece of so many `troops` makes for an opponent of this `weight`. */
WO_RULE wo_troops wo_part_against(wo_troops troops, int opponents, wo_troops weight,
                                  wo_troops weight_of_all) {
    wo_troops spare = troops - (wo_troops)WO_LEAST_PART * opponents;
    return WO_LEAST_PART + wo_proportion(spare, weight, weight_of_all);
}

/* A side leaves the field once it has under a tenth of its troops there. */
WO_RULE bool wo_is_remnant(wo_troops on_the_field, wo_troops at_the_start) {
    return 10 * on_the_field < at_the_start;
}

/* The army that is ahead, when the first leads by so much. */
WO_RULE wo_result wo_leader(wo_troops lead) {
    return lead == 0 ? WO_DRAW : (wo_result)(lead < 0);
}

/* The troops in the pairs that each side won decide, and then the sum of the rolls' differences. */
WO_RULE wo_result wo_winner_by_score(wo_troops lead_in_troops, wo_troops differences) {
    return wo_leader(lead_in_troops ? lead_in_troops : differences);
}

#endif
