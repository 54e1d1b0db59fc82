/* The reference battle, for any number of forces. With one a side it is the book's ordinary battle:
 * one round of one pair. */
#ifndef WO_RULES_WAR_MACHINE_RULES_FIELD_H
#define WO_RULES_WAR_MACHINE_RULES_FIELD_H

#include "rules/war_machine/rules/clash.h"
#include "rules/war_machine/rules/pieces.h"

/* What a battle did to a force, over all its pieces. */
typedef struct {
    int64_t casualties;
    int64_t tended;    /* of the casualties, those whose wounded were saved */
    int64_t scattered; /* the troops that its routed pieces still had */
    wo_fatigue fatigue;
    unsigned endings; /* a bit for each wo_ending */
} wo_force_result;

typedef struct {
    wo_ending ending;
    bool spared; /* it lost, and was shown mercy */
    int64_t casualties;
    int loss; /* in WO_LOSS_STEPS; only with one force a side */
    wo_force_result forces[WO_MAX_FORCES];
} wo_side_result;

typedef struct {
    wo_result result;
    wo_side_result sides[WO_ARMIES];
} wo_battle_result;

/* No dice bear on how the first round is set up. */
typedef struct {
    wo_pieces pieces[WO_ARMIES];
    wo_pairs pairs;
    wo_matchup matchups[WO_MAX_FORCES]; /* by pair */
} wo_first_round;

/* The story gets each split, and the sum of each modified BR. */
void wo_set_up_first_round(const wo_lineup *lineup, wo_first_round *first, wo_story *story);

void wo_fight_machine_battle(const wo_lineup *lineup, wo_dice *dice, const wo_referee *referee,
                             wo_battle_result *result);

/* All that is the same each time that a lineup fights. */
typedef struct {
    const wo_lineup *lineup;
    const wo_first_round *first;
    wo_lookups lookups;
} wo_prepared_battle;

/* The same battle with no referee. The result has its `forces` only if `by_force`. */
void wo_fight_prepared_battle(const wo_prepared_battle *prepared, wo_dice dice, bool by_force,
                              wo_battle_result *result);

/* The GM's word in place of the rolls: `loser` leaves the field with this ending. The referee is
 * asked for the margin, and every force takes that row of the results table. */
void wo_end_machine_battle(const wo_lineup *lineup, int loser, wo_ending ending,
                           const wo_referee *referee, wo_battle_result *result);

wo_outcome wo_battle_outcome(const wo_lineup *lineup, const wo_battle_result *result);

/* Two pieces, ready to roll in the first round. */
wo_matchup wo_match_pieces(const wo_lineup *lineup, const wo_piece *const pair[WO_ARMIES]);

#endif
