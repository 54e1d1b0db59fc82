/* A token battle as the scenario describes it, checked. */
#ifndef WO_RULES_TOKENS_READ_SCENARIO_H
#define WO_RULES_TOKENS_READ_SCENARIO_H

#include "base/limits.h"
#include "input/input.h"
#include "rules/tokens/read/stance.h"

enum {
    WO_ALL_CHARACTERS = WO_ARMIES * WO_MAX_CHARACTERS,
    WO_NOBODY = -1,
    WO_UNLIMITED = -1,
};

typedef enum { WO_FOE_MINUS_OWN, WO_OWN_MINUS_FOE, WO_ABSOLUTE_LEAD } wo_hero_ac;

typedef struct {
    bool morale_by_round;    /* morale_losses: round */
    bool morale_for_leaders; /* morale_check: token-or-leader */
    wo_hero_ac hero_ac;
    bool worse_loses;     /* both_break: worse-loses */
    bool share_by_tokens; /* casualty_share: starting-tokens */
    int minimum_tokens;
    int battle_dc, morale_dc, hero_base_ac, retreat_penalty, max_rounds, dead_at;
} wo_token_rulings;

typedef enum { WO_MELEE, WO_TOUCH, WO_SPELL, WO_RANGED, WO_WAND } wo_attack_kind;

typedef struct {
    wo_attack_kind type;
    const char *kind; /* the word for its type */
    int bonus;
    int supply; /* or WO_UNLIMITED */
    int supply_used;
    int supply_dice; /* the d6s that a round uses up */
} wo_attack;

/* Such as 1d8+2d6+3. A flat number is one die of one side, and a bonus. */
typedef struct {
    struct {
        int count, sides;
    } kinds[WO_MAX_DAMAGE_DICE];
    int kind_count;
    int dice; /* of all kinds */
    int bonus;
    const char *text;
} wo_damage;

typedef struct {
    int ac, initiative;
    wo_modifiers to_hit;
    wo_damage damage;
    int threat, multiplier;
    bool ranged;
} wo_duel_sheet;

typedef struct {
    const char *name;
    int army;
    int tactics, charisma;
    bool leadership, can_lead;
    bool is_stand_in; /* for the general of an army that has none */
    int hp;           /* 0 for one who has none, and so cannot fall */
    int damage_taken, withdraw_at, hero_points, spend_at;
    bool fell_earlier;
    wo_attack attacks[WO_MAX_ATTACKS];
    int attack_count;
    int challenge, defends; /* a character's number, or WO_NOBODY */
    bool has_duel;
    wo_duel_sheet duel;
} wo_character;

/* Both armies' characters, numbered in listed order. Each army's first is its general. */
typedef struct {
    wo_character *characters;
    int first[WO_ARMIES + 1]; /* each army's general, and then the count */

    /* Each has a bit for each character. */
    uint64_t fell_earlier;
    uint64_t duel_targets;
    uint64_t may_duel;    /* challengers, their targets, and the defenders of those */
    uint64_t may_command; /* at some time: all who come before him can fall */
} wo_cast;

static inline uint64_t wo_bit(int number) {
    return UINT64_C(1) << number;
}

/* A challenge takes a hit, so it needs an attack. */
static inline bool wo_may_challenge(const wo_character *character) {
    return character->challenge != WO_NOBODY && character->attack_count > 0;
}

/* Of one who has hp. Far enough under 0 is as good as any less, and fits 16 bits. */
static inline int wo_starting_hp(const wo_character *character) {
    int hp = WO_MAX(character->hp - character->damage_taken, -WO_MAX_HP);
    return character->fell_earlier ? WO_MIN(hp, 0) : hp;
}

typedef struct {
    wo_roster roster; /* each unit's detail is its CR, a wo_fraction */
    wo_fraction bare_score;
    int64_t *weights;        /* each unit's CR, in parts of a point */
    int64_t *opening_troops; /* in a war: the roster with the first reinforcements */
    int tokens_lost;
    wo_stance stance;
} wo_token_army;

typedef struct {
    wo_token_rulings rulings;
    wo_token_army armies[WO_ARMIES];
    wo_cast cast;
    int rounds_fought;
    int64_t parts; /* in a point of score: the least that makes every CR whole */
} wo_token_scenario;

/* Of a war's battle. Only the first can start in the middle. */
static inline wo_rounds wo_rounds_of(const wo_token_scenario *scenario, int stage) {
    return (wo_rounds){stage ? 1 : scenario->rounds_fought + 1, scenario->rulings.max_rounds + 1};
}

/* Reads everything but `war`. */
bool wo_read_token_scenario(wo_fields *top, wo_fields armies[WO_ARMIES],
                            wo_token_scenario *scenario);

/* Reads the general and the heroes of both armies. */
void wo_read_cast(wo_fields armies[WO_ARMIES], wo_cast *cast);

/* Fills in the cast's masks. */
void wo_find_roles(wo_cast *cast);

/* `fields` is the character's map. */
void wo_warn_of_idle_keys(const wo_fields *fields, const wo_cast *cast, int who);

/* Checks the start of the first battle, given the tokens that the armies have for it. */
bool wo_check_token_start(wo_fields armies[WO_ARMIES], const wo_token_scenario *scenario,
                          const int tokens[WO_ARMIES]);

#endif
