/* Who may meet whom in a duel, worked out once for the vector kernel.
 *
 * All of a round's challenges are one fight, but those who are not linked by a challenge or by
 * defending cannot affect each other. So each linked group is fought by itself.
 */
#ifndef WO_RULES_TOKENS_FAST_FIGHTERS_H
#define WO_RULES_TOKENS_FAST_FIGHTERS_H

#include "rules/tokens/rules/rolls.h"

/* One whom a fighter may have for his opponent. Fighters go by their numbers in their group. */
typedef struct {
    int fighter;
    int against;        /* the other party to the challenge: the fighter himself, or his ward */
    int challengers[2]; /* either one's challenge will do; usually they are the same */
    int first_blow;     /* among the group's blows: the first of the fighter's attacks on him */
} wo_opponent;

/* A die of damage is drawn from this cup of its attack, after dice with this many ways. */
typedef struct {
    int16_t cup, ways_before, sides;
} wo_damage_die;

typedef struct {
    int who, hp_place;
    const wo_character *character;
    int target, ward;       /* whom he challenges and defends, or WO_NOBODY */
    wo_opponent *opponents; /* in the order that he would choose them */
    int opponent_count;
    uint64_t pursuers; /* a bit for each fighter who may deal him a parting blow */

    wo_attack_throw *throws; /* of one attack */
    int throw_count;
    wo_damage_die *dice; /* of all the rolls of a critical hit */
} wo_fighter;

typedef struct {
    wo_fighter *fighters; /* in listed order */
    int count;
    int blow_count;  /* one for each attack of a combat round, on each whom it may be aimed at */
    int most_throws; /* of any one attack */
} wo_duel_group;

typedef struct {
    wo_duel_group groups[WO_ALL_CHARACTERS / 2];
    int group_count;
} wo_fighters;

struct wo_token_forces;

/* Fills in `forces->fighters`, last of all. False if there is no memory. */
bool wo_tabulate_fighters(struct wo_token_forces *forces, wo_arena *arena);

#endif
