/* The battle itself: tactics, two rolls of d100, and the table of results. */
#ifndef WO_WAR_MACHINE_COMBAT_H
#define WO_WAR_MACHINE_COMBAT_H

#include "base/dice.h"
#include "engine/contest.h"
#include "war_machine/scenario.h"

/* Two armies that are ready to roll. */
typedef struct {
    const char *names[WO_ARMIES];
    const wo_orders *orders[WO_ARMIES];
    int64_t modified_br[WO_ARMIES];
    bool garrison[WO_ARMIES];
    bool ties_draw;
} wo_matchup;

/* How the rolls came out: the row of the results table, times two, plus the winner. */
enum { WO_RESULT_ROWS = 13, WO_NO_DECISION = 2 * WO_RESULT_ROWS, WO_DECISIONS };

/* All that the dice decide. Without tactics, both are 0. */
typedef struct {
    int tactics[WO_ARMIES];
    int decision;
} wo_clash;

/* War Machine has the first four wo_endings. */
enum { WO_MACHINE_ENDINGS = WO_DESTROYED + 1 };

/* Casualties go in steps of 2.5%: a tenth, halved for walls and again for mercy. */
enum { WO_LOSS_STEPS = 40 };

extern const char *const wo_machine_ending_names[];

enum { WO_POSITIONS = 10 };

/* "advances 5" down to "destroyed". */
extern const char *const wo_position_names[];

/* What a clash does to one army. */
typedef struct {
    int loss; /* in WO_LOSS_STEPS */
    int position;
    wo_ending ending;
    wo_fatigue fatigue; /* from this battle alone */
    bool spared;        /* it lost, and was shown mercy */
} wo_toll;

static inline wo_result wo_clash_result(wo_clash clash) {
    return clash.decision == WO_NO_DECISION ? WO_DRAW : (wo_result)(clash.decision % 2);
}

/* An army that leaves the field loses its wounded too, unless it was shown mercy. */
static inline bool wo_saves_wounded(wo_toll toll) {
    return toll.ending == WO_HELD || toll.spared;
}

static inline bool wo_tactics_are_mixed(const wo_orders *first, const wo_orders *second) {
    return first->total_weight > 1 || second->total_weight > 1;
}

/* If so, one throw draws both armies' tactics. Finer weights take a whole word each. */
static inline bool wo_tactics_fit_cups(const wo_orders *first, const wo_orders *second) {
    return first->total_weight <= INT16_MAX && second->total_weight <= INT16_MAX;
}

enum { WO_ROLL_AGAIN = WO_DECISIONS };

/* The decision when the first army's d100 is `lead` more than the second's; or WO_ROLL_AGAIN. */
int wo_decide(const wo_matchup *matchup, const int tactics[WO_ARMIES], int lead);

/* The reference battle. */
wo_clash wo_fight_clash(const wo_matchup *matchup, wo_dice *dice, wo_text *story);

wo_toll wo_toll_of(const wo_matchup *matchup, wo_clash clash, int army);

#endif
