/* The reference battle, for any number of forces. It goes in rounds, in each of which pieces of the
 * forces pair off for combats. With one force a side it is one round of one combat. */
#ifndef WO_RULES_WAR_MACHINE_RULES_BATTLE_H
#define WO_RULES_WAR_MACHINE_RULES_BATTLE_H

#include "engine/stepping.h"
#include "rules/war_machine/rolls.h"
#include "rules/war_machine/rules/combat.h"

/* ---- Deployment: every force counted, rated and given its awards ---- */

enum { WO_NO_GARRISON = -1 };

typedef struct {
    int64_t troops;
    int victories;
    wo_rating rating;
    wo_combatant combatant;
} wo_rated_force;

typedef struct {
    const wo_machine_army *army;
    const int64_t *unit_troops; /* for each unit of the army's roster */
    int64_t troops;
    int64_t starved; /* before a battle on its own, whose measures of loss count them; 0 in a war */
    wo_rated_force forces[WO_MAX_FORCES];
} wo_side;

/* A side's loss in parts of WO_WHOLE_ARMY: its casualties and the starved, out of all that it had.
 */
WO_RULE uint32_t wo_share_lost(wo_troops starved, wo_troops troops, wo_troops casualties) {
    wo_troops had_none = starved + troops == 0; /* which counts as losing all */
    return (uint32_t)wo_large_proportion(starved + casualties + had_none, WO_WHOLE_ARMY,
                                         starved + troops + had_none);
}

/* The same for one force a side. Unless some starved, it is the table's percentage, not rounded to
 * troops. */
static inline uint32_t wo_share_lost_in_combat(const wo_side *side, int loss) {
    return side->starved ? wo_share_lost((wo_troops)side->starved, (wo_troops)side->troops,
                                         wo_troops_lost((wo_troops)side->troops, loss))
                         : wo_loss_of(loss, WO_LOSS_STEPS);
}

typedef struct {
    const wo_machine_scenario *scenario;
    const wo_orders *orders; /* for each army */
    wo_side sides[WO_ARMIES];
    int garrison; /* the army that has troops behind walls, or WO_NO_GARRISON */
} wo_deployment;

/* ---- The rolls of one combat (combat.c) ---- */

/* Two forces, or pieces of forces, that are ready to roll. */
typedef struct {
    const char *names[WO_ARMIES];
    int piece_numbers[WO_ARMIES]; /* 0 for a force that is in one piece */
    int64_t modified_br[WO_ARMIES];
    bool garrison[WO_ARMIES];
    bool starved_out[WO_ARMIES];
    bool ties_draw;
} wo_matchup;

/* For battles that nobody watches or interferes with. */
extern const wo_referee wo_no_referee;

/* Lets the referee put another value in place of `*value`. False if he pauses the battle. */
static inline bool wo_ask_for_value(const wo_referee *referee, const wo_request *request,
                                    int *value) {
    return !referee->ask || referee->ask(referee->context, request, value);
}

/* Draws each army's tactic from its weights. */
void wo_draw_tactics(const wo_orders orders[WO_ARMIES], wo_dice dice, int round,
                     int tactics[WO_ARMIES]);

/* The decision when the first army's d100 is `lead` more than the second's, or WO_ROLL_AGAIN. */
int wo_decide_by_lead(const wo_matchup *matchup, const int tactics[WO_ARMIES], int lead);

/* What an army adds to its d100. */
static inline int64_t wo_roll_bonus(const wo_matchup *matchup, const int tactics[WO_ARMIES],
                                    int army) {
    return matchup->modified_br[army] + wo_effect_on(tactics, army).roll;
}

/* How far the two d100s of a combat have come. Starts as {0}. */
typedef struct {
    int ties; /* that have been rolled again */
    bool has_first_total;
    int64_t first_total;
    int64_t difference; /* the first army's total less the second's; 0 if no dice were rolled */
    int decision;       /* once both have rolled; it may be WO_ROLL_AGAIN */
} wo_combat_rolls;

/* Rolls the two d100s once, if there is any combat. False if the referee pauses them. */
bool wo_roll_combat(const wo_matchup *matchup, const int tactics[WO_ARMIES], wo_dice dice,
                    wo_label label, const wo_referee *referee, wo_combat_rolls *rolls);

/* Rolls those of the only pair of a battle until they give a decision, with nobody watching. */
int wo_roll_for_decision(const wo_matchup *matchup, const int tactics[WO_ARMIES], wo_dice dice);

/* ---- Pieces (pieces.c) ---- */

typedef struct {
    int64_t troops;
    int16_t number; /* among its force's pieces, from 1; 0 until the force divides */
    uint8_t force;
    uint8_t fatigue;
    uint8_t ending; /* of its latest combat */
} wo_piece;

/* One side's. A side divides only until it has as many as its foe, so there are never more than
 * there can be forces. */
typedef struct {
    wo_piece at[WO_MAX_FORCES];
    int count;
    int16_t numbers_used[WO_MAX_FORCES]; /* by force */
} wo_pieces;

/* Each pair has the place of a piece of each side. */
typedef struct {
    uint8_t at[WO_MAX_FORCES][WO_ARMIES];
    int count;
} wo_piece_pairs;

/* At first each force that has troops is one piece. */
void wo_take_the_field(const wo_deployment *deployment, wo_pieces pieces[WO_ARMIES]);

/* Pairs the pieces for a round, and divides those that face several. Any that are in no pair sit
 * the round out. */
void wo_pair_pieces(const wo_deployment *deployment, wo_pieces pieces[WO_ARMIES], bool first_round,
                    wo_piece_pairs *pairs, wo_story *story);

/* ---- The battle (battle.c) ---- */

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

/* What decides a battle that leaves no side alone on the field. */
typedef struct {
    int pairs_won[WO_ARMIES];
    int64_t troops_won[WO_ARMIES]; /* those that both sides began each of these pairs with */
    int64_t differences;           /* the sum of the first army's totals less the second's */
} wo_battle_score;

/* A battle under way, which the referee may pause at any roll. It has no pointers, so it can be
 * copied. */
typedef struct {
    enum { WO_TO_BEGIN, WO_TO_PAIR_OFF, WO_TO_CHOOSE_TACTICS, WO_TO_FIGHT_PAIRS } next;
    bool has_heading;   /* in the story */
    bool has_begun;     /* the referee has given a roll or a decision */
    bool has_newcomers; /* troops have come, and wait for a roll that has not begun */

    /* Each force as it was deployed, to tell what the GM has changed since. */
    int force_counts[WO_ARMIES];
    int64_t troops[WO_ARMIES][WO_MAX_FORCES];
    uint8_t fatigue[WO_ARMIES][WO_MAX_FORCES];
    bool mercy_ordered[WO_ARMIES];

    int round;                   /* from 1; 0 before the first */
    wo_pieces pieces[WO_ARMIES]; /* those on the field */
    bool ally_routed[WO_ARMIES];
    bool mercy[WO_ARMIES]; /* as ordered, unless the referee changes it at the side's first win */
    wo_battle_score score;
    wo_battle_result result; /* so far */

    /* In this round. */
    wo_piece_pairs pairs;
    int tactics[WO_ARMIES];
    bool is_tactic_given[WO_ARMIES];
    bool round_had_a_winner;
    int pair; /* that is fighting */
    struct {
        bool is_told, is_decided;
        wo_combat_rolls rolls;
    } combat;

    /* If the GM ends it. */
    struct {
        bool is_given;
        int loser;
        wo_ending ending;
        int margin; /* 0 until the referee has given it */
    } word;
} wo_battle_state;

/* No dice bear on how the first round is set up. */
typedef struct {
    wo_pieces pieces[WO_ARMIES];
    wo_piece_pairs pairs;
    wo_matchup matchups[WO_MAX_FORCES]; /* by pair */
} wo_first_round;

/* The story gets each division, and the sum of each modified BR. */
void wo_set_up_first_round(const wo_deployment *deployment, wo_first_round *first, wo_story *story);

void wo_fight_machine_battle(const wo_deployment *deployment, wo_dice dice,
                             const wo_referee *referee, wo_battle_result *result);

/* The same before a referee who may pause it. The second returns true once `state->result` is
 * final. It stops short also while the battle wo_awaits_newcomers. */
void wo_begin_machine_battle(wo_battle_state *state);
bool wo_go_on_with_battle(const wo_deployment *deployment, wo_dice dice, const wo_referee *referee,
                          wo_battle_state *state);

static inline bool wo_awaits_newcomers(const wo_battle_state *state) {
    return state->has_newcomers && !state->word.is_given && !state->combat.rolls.has_first_total &&
           !state->combat.is_decided;
}

/* Puts troops who join a force on the field, or takes some off it. Returns how many it could. */
int64_t wo_field_newcomers(wo_battle_state *state, int army, int force, int64_t count);

/* The GM's word in place of the rolls that are left: `loser` leaves the field with this ending. As
 * the battle goes on, the referee is asked for the margin, and every piece that is still on the
 * field takes that row of the results table. */
void wo_end_machine_battle(wo_battle_state *state, int loser, wo_ending ending);

/* Fits a paused battle to a changed scenario. Returns NULL, or why that cannot be done. */
const char *wo_resume_machine_battle(const wo_deployment *deployment, wo_battle_state *state);

wo_outcome wo_battle_outcome(const wo_deployment *deployment, const wo_battle_result *result);

/* Two pieces, ready to roll in the first round. The story gets the sum of each modified BR. */
wo_matchup wo_match_pieces(const wo_deployment *deployment, const wo_piece *const pair[WO_ARMIES],
                           wo_story *story);

#endif
