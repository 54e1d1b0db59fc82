/* A token battle made ready to fight, and the state of one that is being fought. */
#ifndef WO_RULES_TOKENS_RULES_FORCES_H
#define WO_RULES_TOKENS_RULES_FORCES_H

#include "engine/contest.h"
#include "rules/tokens/fast/fighters.h"
#include "rules/tokens/rules/rolls.h"

extern const char *const wo_ending_names[];

/* What characters can run out of is kept in one array of *stocks*: first everybody's hp, then hero
 * points and supplies. These are one character's places in it, or WO_NO_STOCK. */
enum { WO_NO_STOCK = -1, WO_MOST_STOCKS = WO_ALL_CHARACTERS * (2 + WO_MAX_ATTACKS) };

typedef struct {
    int hp, hero_points;
    int supply[WO_MAX_ATTACKS];
} wo_places;

/* What all the battles of a scenario share. */
typedef struct wo_token_forces {
    wo_token_scenario scenario;
    const char *names[WO_ARMIES];
    wo_places *places; /* for each character */
    int hp_count, stock_count;
    int hp_owners[WO_ALL_CHARACTERS];              /* by place */
    wo_character_name hp_names[WO_ALL_CHARACTERS]; /* the same */
    uint64_t hp_places[WO_ARMIES]; /* a bit for each place that holds the hp of one of its own */
    int16_t *full_stocks;          /* of characters who are fresh */
    int16_t *starting_stocks;      /* the same, less what is already spent */
    bool anyone_attacks;
    wo_fighters *fighters; /* the kernel's tables; NULL if there can be no duel */
} wo_token_forces;

/* One battle's ground and starting round. */
typedef struct {
    const wo_token_forces *forces;
    wo_stance stances[WO_ARMIES];
    int rounds_fought;
} wo_token_setup;

typedef struct {
    int starting_tokens, tokens;
    int excused; /* characters who fell in an earlier battle, and no longer weigh on morale */
    wo_ending ending;
    int unrecovered;
} wo_army_state;

typedef struct {
    int round; /* the last that was fought */
    wo_army_state armies[WO_ARMIES];
    int16_t *stocks; /* the caller's */
} wo_token_battle;

/* A setup, and how the armies stand before its first round. */
typedef struct {
    wo_token_setup setup;
    wo_u128 scores[WO_ARMIES];
    wo_token_battle start; /* its stocks are not to be changed */
} wo_token_opening;

/* Lays out the stocks and the fighters of `forces->scenario`. False if there is no memory. */
bool wo_plan_forces(wo_token_forces *forces, wo_arena *arena);

#endif
