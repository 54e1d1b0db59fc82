/* A token battle made ready to fight, and the state of one that is being fought. */
#ifndef WO_TOKENS_PLAN_H
#define WO_TOKENS_PLAN_H

#include "base/dice.h"
#include "base/lane_limits.h"
#include "engine/contest.h"
#include "tokens/scenario.h"

extern const char *const wo_ending_names[];

/* What characters can run out of is kept in one array of *stocks*: first everybody's hp, then hero
 * points and supplies. These are one character's places in it, or WO_NO_STOCK. */
enum { WO_NO_STOCK = -1, WO_MOST_STOCKS = WO_ALL_CHARACTERS * (2 + WO_MAX_ATTACKS) };

typedef struct {
    int hp, hero_points;
    int supply[WO_MAX_ATTACKS];
    int fighter; /* his number among those who may be in a duel, or WO_NOBODY */
} wo_places;

/* A number for each fighter, for lanes_lookup. */
typedef int16_t wo_by_fighter[WO_LOOKUP_SIZE];

/* Everybody who may be in a duel, in listed order. The tables repeat their duel sheets in the form
 * that the vector kernel needs. */
typedef struct {
    int count;
    int characters[WO_ALL_CHARACTERS];
    int challenger_count;
    int challengers[WO_ALL_CHARACTERS]; /* their numbers as fighters */
    int most_dice_kinds;
    wo_by_fighter target, ward; /* whom he challenges and defends, as a fighter, or WO_NOBODY */
    wo_by_fighter ac, initiative, ranged, withdraw_at, attacks, to_hit[WO_MAX_ATTACKS], threat,
        multiplier;
    wo_by_fighter dice, bonus, ways, threshold;
    wo_by_fighter first_die[WO_MOST_DICE_KINDS], sides[WO_MOST_DICE_KINDS];
} wo_fighters;

/* What all the battles of a scenario share. */
typedef struct {
    wo_token_scenario scenario;
    const char *names[WO_ARMIES];
    wo_places *places; /* for each character */
    int hp_count, stock_count;
    int16_t *full_stocks;     /* of characters who are fresh */
    int16_t *starting_stocks; /* the same, less `damage_taken` */
    bool anyone_attacks;
    wo_fighters *fighters; /* NULL if there can be no duel */
} wo_token_forces;

/* One battle's ground and starting round. */
typedef struct {
    const wo_token_forces *forces;
    wo_stance stances[WO_ARMIES];
    int rounds_fought;
} wo_token_plan;

typedef struct {
    int starting_tokens, tokens;
    int excused; /* characters who fell in an earlier battle, and no longer weigh on morale */
    wo_ending ending;
    int unrecovered;
} wo_army_state;

typedef struct {
    wo_dice dice;
    int round; /* the last that was fought */
    wo_army_state armies[WO_ARMIES];
    int16_t *stocks; /* the caller's */
} wo_token_battle;

/* Lays out the stocks and the fighters of `forces->scenario`. False if there is no memory. */
bool wo_plan_forces(wo_token_forces *forces, wo_arena *arena);

/* Adds all that bears on a battle's odds, except its tokens. */
void wo_fingerprint_forces(const wo_token_forces *forces, wo_fingerprint *print);
void wo_fingerprint_token_plan(const wo_token_plan *plan, wo_fingerprint *print);

#endif
