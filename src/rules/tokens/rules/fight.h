/* What every step of the reference battle works with. */
#ifndef WO_RULES_TOKENS_RULES_FIGHT_H
#define WO_RULES_TOKENS_RULES_FIGHT_H

#include "rules/tokens/rules/rules.h"

typedef struct {
    const wo_token_setup *setup;
    wo_token_battle *battle;
    wo_token_dice *dice;
    wo_referee referee; /* {0} if there is none */
    uint64_t *curves;   /* counts each round (rules/tokens/fast/tally.h); may be NULL */
} wo_token_fight;

/* What step 1 leaves each character with, for the rest of the round. */
typedef struct {
    int bonus;     /* to his army's battle roll */
    int challenge; /* whom he challenges if he has hit, or WO_NOBODY */
} wo_hero_round;

/* Puts a request to the referee, if there is one. Its terms are formatted as by printf. */
#define WO_ASK(fight, request, values, ...)                                                        \
    ((fight)->referee.ask ? wo_ask_referee(&(fight)->referee, request, values, __VA_ARGS__)        \
                          : (void)0)

void wo_ask_referee(const wo_referee *referee, wo_request request, int *values, const char *terms,
                    ...) WO_PRINTF(4, 5);

/* A request for the sum of a character's dice. */
static inline wo_request wo_request_of(const wo_character *character, wo_purpose purpose,
                                       const char *what, int count, int sides) {
    return (wo_request){.purpose = purpose,
                        .army = character->army,
                        .who = character->name,
                        .what = what,
                        .count = count,
                        .sides = sides};
}

/* Deals damage to a character, and ends the story's line with what became of him. */
void wo_wound(const wo_token_fight *fight, int who, int damage);

#endif
