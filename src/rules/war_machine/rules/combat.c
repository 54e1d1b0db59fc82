/* The book's words and its table of tactics, and the rolls of a combat, made by the dice or by a
 * referee. */
#include "rules/war_machine/rules/battle.h"

#include <stdio.h>

#include "rules/war_machine/tell/tell.h"

/* ---- The book's words ---- */

const char *const wo_tag_names[] = {"officer", "elite",   "mounted", "missile", "long-range",
                                    "magic",   "spells",  "flying",  "fast",    "elf",
                                    "dwarf",   "warlord", NULL};
const char *const wo_class_names[] = {"Untrained", "Poor",      "Below Average", "Fair", "Average",
                                      "Good",      "Excellent", "Elite",         NULL};
const char *const wo_fatigue_names[] = {"none", "moderate", "serious", NULL};

const char *const wo_quick_ability_names[] = {"missile", "spells", "magic", "flying", NULL};

const char *const wo_tactic_names[] = {"overrun", "attack",   "envelop", "trap",
                                       "hold",    "withdraw", NULL};
const char *const wo_tactic_synonyms[] = {"attack+", "overrun", NULL};

#define WORD_OF(name, word, points, kind, label) word,
#define LABEL_OF(name, word, points, kind, label) label " (" #points ")",
#define POINTS_OF(name, word, points, kind, label) points,

const char *const wo_circumstance_words[] = {WO_CIRCUMSTANCES(WORD_OF) NULL};
const char *const wo_circumstance_labels[] = {WO_CIRCUMSTANCES(LABEL_OF) NULL};
const int wo_circumstance_points[] = {WO_CIRCUMSTANCES(POINTS_OF)};

const char *const wo_machine_ending_names[] = {"held", "retreated", "routed", "destroyed", NULL};

const char *const wo_movement_names[] = {"advances 5", "advances 3", "advances 1", "holds",
                                         "retreats",   "retreats 1", "retreats 2", "retreats 3",
                                         "routed",     "destroyed",  NULL};

const wo_referee wo_no_referee = {0};

/* ---- Tactics ---- */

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
    wo_combat combat = wo_numbered_combat(pair * WO_DECISIONS);
    return (double)orders[0].tactic_weights[combat.tactics[0]] / orders[0].total_weight *
           orders[1].tactic_weights[combat.tactics[1]] / orders[1].total_weight;
}

static void draw_lots(const wo_orders orders[WO_ARMIES], wo_dice dice, int round,
                      uint32_t lots[WO_ARMIES]) {
    for (int army = 0; army < WO_ARMIES; army++) {
        uint32_t total = orders[army].total_weight;
        if (wo_tactics_fit_one_throw(orders)) {
            wo_half half = wo_dice_half(dice, wo_tactics_label(round, 0), army, (int)total);
            lots[army] = (uint32_t)wo_half_draw(&half, (int)total);
        } else {
            lots[army] = wo_dice_below(dice, wo_tactics_label(round, army), total);
        }
    }
}

void wo_draw_tactics(const wo_orders orders[WO_ARMIES], wo_dice dice, int round,
                     int tactics[WO_ARMIES]) {
    uint32_t lots[WO_ARMIES] = {0};
    if (orders[0].total_weight > 0 && wo_tactics_are_mixed(orders)) {
        draw_lots(orders, dice, round, lots);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        tactics[army] =
            orders[0].total_weight ? wo_tactic_by_lot(&orders[army], lots[army]) : WO_NO_TACTIC;
    }
}

/* ---- The two d100s ---- */

static int64_t difference_of(const wo_matchup *matchup, const int tactics[WO_ARMIES], int lead) {
    return lead + wo_roll_bonus(matchup, tactics, 0) - wo_roll_bonus(matchup, tactics, 1);
}

int wo_decide_by_lead(const wo_matchup *matchup, const int tactics[WO_ARMIES], int lead) {
    if (matchup->starved_out[0] || matchup->starved_out[1]) {
        return 2 * WO_UNOPPOSED + matchup->starved_out[0];
    }
    return wo_effect_on(tactics, 0).no_combat
               ? WO_NO_DECISION
               : wo_decide(difference_of(matchup, tactics, lead), matchup->ties_draw);
}

static bool ask_for_roll(const wo_matchup *matchup, const int tactics[WO_ARMIES], int army,
                         long long to_beat, const wo_referee *referee, int *roll) {
    long long bonus = wo_roll_bonus(matchup, tactics, army);
    char terms[96];
    if (army == 0) {
        snprintf(terms, sizeof terms, "d100 %+lld", bonus);
    } else {
        snprintf(terms, sizeof terms, "d100 %+lld against %lld", bonus, to_beat);
    }
    int64_t needed = WO_MIN(WO_MAX(to_beat + 1 - bonus, 1), WO_D100 + 1);
    wo_request request = {.purpose = "combat",
                          .kind = WO_REQUEST_SUM,
                          .army = army,
                          .who = matchup->names[army],
                          .what = "combat roll",
                          .terms = terms,
                          .count = 1,
                          .sides = WO_D100,
                          .needed = army == 0 ? 0 : (int)needed};
    return wo_ask_for_value(referee, &request, roll);
}

static bool roll_both(const wo_matchup *matchup, const int tactics[WO_ARMIES], wo_throw thrown,
                      const wo_referee *referee, wo_combat_rolls *rolls) {
    for (int army = rolls->has_first_total; army < WO_ARMIES; army++) {
        int roll = 1 + wo_half_draw(&thrown.halves[army], WO_D100);
        if (referee->ask &&
            !ask_for_roll(matchup, tactics, army, rolls->first_total, referee, &roll)) {
            return false;
        }
        if (referee->story) {
            wo_tell_combat_roll(referee->story, matchup, tactics, army, roll);
        }
        int64_t total = roll + wo_roll_bonus(matchup, tactics, army);
        rolls->first_total = army == 0 ? total : rolls->first_total;
        rolls->difference = rolls->first_total - total;
        rolls->has_first_total = army == 0;
    }
    return true;
}

bool wo_roll_combat(const wo_matchup *matchup, const int tactics[WO_ARMIES], wo_dice dice,
                    wo_label label, const wo_referee *referee, wo_combat_rolls *rolls) {
    bool is_unopposed = matchup->starved_out[0] || matchup->starved_out[1];
    if (is_unopposed || wo_effect_on(tactics, 0).no_combat) {
        if (!is_unopposed) {
            WO_TELL_LINE(referee->story, 2, "Neither attacks, so there is no combat.");
        }
        *rolls = (wo_combat_rolls){.decision = wo_decide_by_lead(matchup, tactics, 0)};
        return true;
    }
    label += (wo_label)rolls->ties * WO_AFTER_A_TIE;
    if (!roll_both(matchup, tactics, wo_dice_throw(dice, label, WO_D100, WO_D100), referee,
                   rolls)) {
        return false;
    }
    rolls->decision = wo_decide(rolls->difference, matchup->ties_draw);
    rolls->ties += rolls->decision == WO_ROLL_AGAIN;
    if (referee->story) {
        wo_tell_decision(referee->story, matchup, rolls->decision, rolls->difference);
    }
    return true;
}

int wo_roll_for_decision(const wo_matchup *matchup, const int tactics[WO_ARMIES], wo_dice dice) {
    wo_combat_rolls rolls = {0};
    do {
        wo_roll_combat(matchup, tactics, dice, wo_combat_label(1, 0), &wo_no_referee, &rolls);
    } while (rolls.decision == WO_ROLL_AGAIN);
    return rolls.decision;
}
