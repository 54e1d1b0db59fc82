/* The pieces that are on the field in a battle, and how they are split and paired for a round. The
 * book leaves these choices to the players; docs/war-machine.md says how we make them. */
#ifndef WO_RULES_WAR_MACHINE_RULES_PIECES_H
#define WO_RULES_WAR_MACHINE_RULES_PIECES_H

#include <string.h>

#include "base/base.h"
#include "engine/tally.h"
#include "rules/war_machine/rules/lineup.h"

typedef struct {
    int64_t troops;
    int16_t number; /* among its force's pieces, from 1; 0 until the force is split */
    uint8_t force;
    uint8_t fatigue;
    uint8_t ending; /* of its latest battle */
} wo_piece;

/* One side's. It never needs more than its foe has, so never more than there can be forces. */
typedef struct {
    wo_piece at[WO_MAX_FORCES];
    int count;
    int16_t numbers_used[WO_MAX_FORCES]; /* by force */
} wo_pieces;

/* Each pair has the place of a piece of each side. */
typedef struct {
    uint8_t at[WO_MAX_FORCES][WO_ARMIES];
    int count;
} wo_pairs;

/* Leaves out the places that are not in use. */
static inline void wo_copy_pieces(wo_pieces *to, const wo_pieces *from) {
    memcpy(to->at, from->at, (size_t)from->count * sizeof *to->at);
    memcpy(to->numbers_used, from->numbers_used, sizeof to->numbers_used);
    to->count = from->count;
}

/* At first each force that has troops is one piece. */
void wo_take_the_field(const wo_lineup *lineup, wo_pieces pieces[WO_ARMIES]);

/* Splits the pieces of the side that has fewer. */
void wo_split_pieces(const wo_lineup *lineup, wo_pieces pieces[WO_ARMIES], wo_story *story);

/* `engages` counts only in the first round. Those who are left over sit the round out. */
void wo_pair_pieces(const wo_lineup *lineup, const wo_pieces pieces[WO_ARMIES], bool first_round,
                    wo_pairs *pairs, wo_story *story);

/* Adds "Orcs (2)" to the line in hand. */
void wo_tell_piece(wo_story *story, const wo_side *side, const wo_piece *piece);

#endif
