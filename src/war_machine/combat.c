#include "war_machine/combat.h"

#include <stdlib.h>

const char *const wo_machine_ending_names[] = {"held", "retreated", "routed", "destroyed", NULL};

/* ---- Tactics ---- */

enum { WITHDRAW = WO_TACTICS - 1 };

typedef struct {
    int roll, casualties;
    bool no_combat;
} effect;

// clang-format off
#define R(points) {.roll = (points)}
#define C(points) {.casualties = (points)}
#define NC {.no_combat = true}

/* The effect on me of [my tactic][the foe's], in the order of wo_tactic_names. */
static const effect EFFECTS[WO_TACTICS][WO_TACTICS] = {
    {C(20),  C(20),  R(10),  C(20),  C(20),  R(20)},
    {R(-20), C(10),  C(10),  C(10),  R(0),   R(10)},
    {C(10),  R(-10), R(0),   C(-10), R(20),  R(10)},
    {R(20),  R(10),  R(-20), R(0),   R(-20), C(-10)},
    {R(-25), C(-10), C(20),  C(-10), NC,     NC},
    {C(30),  C(20),  C(-10), C(-10), NC,     NC},
};
// clang-format on

static effect effect_on(const wo_matchup *matchup, const int tactics[WO_ARMIES], int army) {
    return matchup->orders[army]->total_weight ? EFFECTS[tactics[army]][tactics[wo_foe(army)]]
                                               : (effect){0};
}

static int tactic_by_lot(const wo_orders *orders, uint32_t lot) {
    int tactic = 0;
    for (uint32_t passed = 0, i = 0; i + 1 < WO_TACTICS; i++) {
        passed += orders->tactic_weights[i];
        tactic += lot >= passed;
    }
    return tactic;
}

static void choose_tactics(const wo_matchup *matchup, wo_dice *dice, int tactics[WO_ARMIES],
                           wo_text *story) {
    const wo_orders *const *orders = matchup->orders;
    bool by_cups = wo_tactics_fit_cups(orders[0], orders[1]);
    wo_throw thrown = {0};
    if (by_cups && wo_tactics_are_mixed(orders[0], orders[1])) {
        thrown = wo_dice_throw(dice, (int)orders[0]->total_weight, (int)orders[1]->total_weight);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        uint32_t total = orders[army]->total_weight;
        uint32_t lot = by_cups ? (uint32_t)wo_cup_draw(&thrown.cups[army], (int)total)
                               : wo_dice_below(dice, total);
        tactics[army] = tactic_by_lot(orders[army], lot);
        WO_TELL(story, "  %s: the tactic is %s.\n", matchup->names[army],
                wo_tactic_names[tactics[army]]);
    }
}

/* ---- Results ---- */

enum {
    ADVANCES_5,
    ADVANCES_3,
    ADVANCES_1,
    HOLDS,
    RETREATS,
    RETREATS_1,
    RETREATS_2,
    RETREATS_3,
    ROUTED,
    DESTROYED
};

const char *const wo_position_names[] = {"advances 5", "advances 3", "advances 1", "holds",
                                         "retreats",   "retreats 1", "retreats 2", "retreats 3",
                                         "routed",     "destroyed",  NULL};

/* Each pair is for the winner and then the loser. The table is not monotonic; that is the rule. */
static const struct {
    int64_t up_to;
    int percent[2];
    wo_fatigue fatigue[2];
    int position[2];
} RESULTS[WO_RESULT_ROWS] = {
    {8, {0, 10}, {WO_RESTED, WO_RESTED}, {HOLDS, RETREATS}},
    {15, {0, 20}, {WO_RESTED, WO_RESTED}, {HOLDS, RETREATS}},
    {24, {10, 20}, {WO_RESTED, WO_MODERATE}, {HOLDS, RETREATS}},
    {30, {10, 30}, {WO_RESTED, WO_MODERATE}, {HOLDS, RETREATS_1}},
    {38, {20, 40}, {WO_MODERATE, WO_SERIOUS}, {RETREATS, RETREATS}},
    {50, {0, 30}, {WO_RESTED, WO_SERIOUS}, {HOLDS, RETREATS_2}},
    {63, {20, 50}, {WO_MODERATE, WO_SERIOUS}, {ADVANCES_1, RETREATS_3}},
    {80, {30, 60}, {WO_MODERATE, WO_SERIOUS}, {ADVANCES_1, RETREATS_3}},
    {90, {10, 50}, {WO_RESTED, WO_SERIOUS}, {ADVANCES_3, RETREATS_2}},
    {100, {0, 30}, {WO_RESTED, WO_RESTED}, {ADVANCES_3, ROUTED}},
    {120, {20, 70}, {WO_RESTED, WO_RESTED}, {ADVANCES_3, ROUTED}},
    {150, {10, 70}, {WO_RESTED, WO_RESTED}, {ADVANCES_3, ROUTED}},
    {INT64_MAX, {10, 100}, {WO_RESTED, WO_RESTED}, {ADVANCES_5, ROUTED}},
};

static int64_t bonus_of(const wo_matchup *matchup, const int tactics[WO_ARMIES], int army) {
    return matchup->modified_br[army] + effect_on(matchup, tactics, army).roll;
}

int wo_decide(const wo_matchup *matchup, const int tactics[WO_ARMIES], int lead) {
    int64_t difference = lead + bonus_of(matchup, tactics, 0) - bonus_of(matchup, tactics, 1);
    if (effect_on(matchup, tactics, 0).no_combat) {
        return WO_NO_DECISION;
    }
    if (difference == 0) {
        return matchup->ties_draw ? WO_NO_DECISION : WO_ROLL_AGAIN;
    }
    int row = 0;
    for (int i = 0; i < WO_RESULT_ROWS; i++) {
        row += WO_MAX(difference, -difference) > RESULTS[i].up_to;
    }
    return 2 * row + (difference < 0);
}

static int roll_for(const wo_matchup *matchup, const wo_clash *clash, int army, wo_dice *dice,
                    wo_cup cup, wo_text *story) {
    int die = wo_roll(dice, &cup, 100);
    if (story) {
        wo_text_printf(story, "  %s: d100 (%d) + %s", matchup->names[army], die,
                       wo_grouped(matchup->modified_br[army]).text);
        wo_term(story, effect_on(matchup, clash->tactics, army).roll, "tactics");
        wo_text_printf(story, " = %s.\n",
                       wo_grouped(die + bonus_of(matchup, clash->tactics, army)).text);
    }
    return die;
}

wo_clash wo_fight_clash(const wo_matchup *matchup, wo_dice *dice, wo_text *story) {
    wo_clash clash = {.decision = WO_NO_DECISION};
    if (matchup->orders[0]->total_weight) {
        choose_tactics(matchup, dice, clash.tactics, story);
    }
    if (effect_on(matchup, clash.tactics, 0).no_combat) {
        WO_TELL(story, "  Neither army attacks, so there is no combat.\n");
        return clash;
    }
    do {
        wo_throw thrown = wo_dice_throw(dice, 100, 100);
        int lead = roll_for(matchup, &clash, 0, dice, thrown.cups[0], story);
        lead -= roll_for(matchup, &clash, 1, dice, thrown.cups[1], story);
        clash.decision = wo_decide(matchup, clash.tactics, lead);
        WO_TELL(story, "  The difference is %s%s.\n",
                wo_grouped(llabs(lead + bonus_of(matchup, clash.tactics, 0) -
                                 bonus_of(matchup, clash.tactics, 1)))
                    .text,
                clash.decision == WO_ROLL_AGAIN ? ", so both roll again" : "");
    } while (clash.decision == WO_ROLL_AGAIN);
    return clash;
}

static wo_toll toll_by_the_table(const wo_matchup *matchup, wo_clash clash, int army) {
    int row = clash.decision / 2;
    bool lost = (int)wo_clash_result(clash) != army;
    int percent = RESULTS[row].percent[lost] + effect_on(matchup, clash.tactics, army).casualties;
    wo_toll toll = {.loss = WO_MIN(WO_MAX(percent, 0), 100) * WO_LOSS_STEPS / 100,
                    .position = RESULTS[row].position[lost],
                    .fatigue = RESULTS[row].fatigue[lost],
                    .spared = lost && matchup->orders[wo_foe(army)]->mercy};
    toll.loss /= toll.spared ? 2 : 1;
    if (matchup->garrison[army]) {
        toll.loss /= 2;
        toll.fatigue = toll.position == ROUTED ? WO_SERIOUS : toll.fatigue;
        toll.position = HOLDS;
    }
    return toll;
}

wo_toll wo_toll_of(const wo_matchup *matchup, wo_clash clash, int army) {
    wo_toll toll = clash.decision == WO_NO_DECISION ? (wo_toll){.position = HOLDS}
                                                    : toll_by_the_table(matchup, clash, army);
    if (clash.tactics[army] == WITHDRAW) {
        toll.position = WO_MAX(toll.position, RETREATS);
    }
    toll.position = toll.loss == WO_LOSS_STEPS ? DESTROYED : toll.position;
    toll.ending = (wo_ending)((toll.position > HOLDS) + (toll.position >= ROUTED) +
                              (toll.position == DESTROYED));
    return toll;
}
