/* What numbers, class, fatigue and the situation add to a Battle Rating. */
#ifndef WO_RULES_WAR_MACHINE_RULES_MODIFIERS_H
#define WO_RULES_WAR_MACHINE_RULES_MODIFIERS_H

#include "rules/war_machine/rules/rating.h"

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

/* The larger force's troops to the smaller's. It is the same for both, so a compiler does it once.
 */
WO_RULE wo_troops wo_ratio_in_halves(wo_troops troops, wo_troops foe_troops, bool by_threshold) {
    wo_troops larger = WO_MAX(troops, foe_troops);
    wo_troops smaller = WO_MIN(troops, foe_troops);
    return wo_quotient(2 * larger + (by_threshold ? 0 : WO_MAX(smaller - 1, 0)), smaller);
}

/* For the larger force. The ratio is in halves. */
WO_RULE wo_troops wo_ratio_bonus(wo_troops ratio, bool by_threshold) {
    wo_troops bonus = 0;
    int start = 0;
#pragma GCC unroll 14
    for (int column = 0; column < WO_RATIO_COLUMNS; column++) {
        start = by_threshold ? WO_RATIOS[column].threshold : WO_RATIOS[column].start;
        bonus += (ratio >= start) *
                 (WO_RATIOS[column].bonus - (column ? WO_RATIOS[column - 1].bonus : 0));
    }
    return bonus + WO_FURTHER_BONUS * (WO_MAX(ratio - start, 0) / WO_FURTHER_HALVES);
}

WO_RULE wo_troops wo_numbers_bonus(wo_troops troops, wo_troops foe_troops, bool by_threshold) {
    return (troops > foe_troops) *
           wo_ratio_bonus(wo_ratio_in_halves(troops, foe_troops, by_threshold), by_threshold);
}

WO_RULE wo_troops wo_troops_for_ratio(const wo_combatant *combatant, wo_troops troops) {
    return troops * (1 + (WO_GARRISON_MULTIPLE - 1) * combatant->awards.garrison);
}

/* ---- The rest ---- */

WO_RULE int wo_class_bonus(const wo_combatant *own, const wo_combatant *foe) {
    return WO_CLASS_BONUS * ((foe->troop_class != WO_NO_CLASS) &
                             (own->troop_class >= foe->troop_class + WO_CLASS_GAP));
}

WO_RULE int wo_fatigue_penalty(int fatigue) {
    return 10 * (fatigue == WO_MODERATE) + 30 * (fatigue == WO_SERIOUS);
}

WO_RULE int wo_defence_lost_to_fliers(const wo_combatant *own, const wo_combatant *foe) {
    return own->awards.defence * foe->flight / WO_ALL_FLY;
}

WO_RULE wo_troops wo_br_but_for_numbers(const wo_combatant *own, const wo_combatant *foe) {
    return (wo_troops)own->br + wo_class_bonus(own, foe) - wo_fatigue_penalty(own->fatigue) +
           own->awards.points - wo_defence_lost_to_fliers(own, foe);
}

/* The BR with every modifier but tactics. */
WO_RULE wo_troops wo_modified_br(const wo_combatant *own, wo_troops troops, const wo_combatant *foe,
                                 wo_troops foe_troops, bool by_threshold) {
    wo_troops numbers = wo_numbers_bonus(wo_troops_for_ratio(own, troops),
                                         wo_troops_for_ratio(foe, foe_troops), by_threshold);
    return numbers + wo_br_but_for_numbers(own, foe);
}

#endif
