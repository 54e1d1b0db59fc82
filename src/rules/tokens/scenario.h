/* A token battle as the scenario describes it, checked. read/ fills it in, and nothing changes it
 * afterwards. */
#ifndef WO_RULES_TOKENS_SCENARIO_H
#define WO_RULES_TOKENS_SCENARIO_H

#include "base/limits.h"
#include "engine/contest.h"
#include "input/input.h"

enum {
    WO_MOST_TOKENS = 10,
    WO_ALL_CHARACTERS = WO_ARMIES * WO_MAX_CHARACTERS,
    WO_NOBODY = -1,
    WO_UNLIMITED = -1,
};

/* ---- Rulings ---- */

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

/* ---- Stances: what can change from round to round, and from battle to battle in a war ---- */

typedef enum { WO_COWARDLY, WO_FEARLESS, WO_FORTIFIED, WO_CANNOT_RETREAT, WO_TRAITS } wo_trait;

extern const char *const wo_trait_names[];
extern const char *const wo_terrain_names[];

typedef struct wo_stance {
    int terrain; /* its advantage, which is also the foe's penalty: 0 to 3 */
    wo_modifiers plan;
    uint64_t traits;               /* a bit for each wo_trait */
    int retreat_at, retreat_after; /* 0: never */

    /* The first stance of a battle lists the later ones, whole and in order. */
    const struct wo_stance *changes;
    int change_count;
    int from_round; /* of a later one */
} wo_stance;

/* ---- Characters ---- */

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
    int challenges[WO_MAX_CHARACTERS]; /* enemies, by number, in the order that he seeks them */
    int challenge_count;
    uint64_t defends; /* a bit for each friend */
    bool has_duel;
    wo_duel_sheet duel;
} wo_character;

/* Both armies' characters, numbered in listed order. Each army's first is its general. */
typedef struct {
    wo_character *all; /* followed by a plain general, who has no modifiers and cannot fall */
    int first[WO_ARMIES + 1]; /* each army's general, and then the count */

    /* Each of these has a bit for each character. */
    uint64_t line_of_command[WO_ARMIES]; /* those who can lead */
    uint64_t may_command;  /* the part of those lines that the scenario's own orders can reach */
    uint64_t duel_targets; /* whom somebody may challenge */
    uint64_t may_duel;     /* challengers, their targets, and the defenders of those */
    uint64_t fell_earlier;
} wo_characters;

static inline uint64_t wo_bit(int number) {
    return UINT64_C(1) << number;
}

/* He can challenge only after his attack has hit, so he needs an attack. */
static inline bool wo_may_challenge(const wo_character *character) {
    return character->challenge_count > 0 && character->attack_count > 0;
}

/* A contest's `cost` for one battle. A duel takes far longer than an attack on the troops. */
static inline int wo_token_battle_cost(const wo_characters *characters) {
    int twelfths = 12;
    for (int i = 0; i < characters->first[WO_ARMIES]; i++) {
        twelfths += wo_may_challenge(&characters->all[i]) ? 12 : 1;
    }
    return twelfths / 12;
}

/* A bit for each enemy whom he may challenge. */
static inline uint64_t wo_targets_of(const wo_character *character) {
    uint64_t targets = 0;
    for (int i = 0; wo_may_challenge(character) && i < character->challenge_count; i++) {
        targets |= wo_bit(character->challenges[i]);
    }
    return targets;
}

/* For a character who has hp. It stops at -WO_MAX_HP, so that it fits 16 bits. */
static inline int wo_starting_hp(const wo_character *character) {
    int hp = WO_MAX(character->hp - character->damage_taken, -WO_MAX_HP);
    return character->fell_earlier ? WO_MIN(hp, 0) : hp;
}

/* A battle keeps all that characters can run out of in one array of resources: first everybody's
 * hp, then hero points and supplies. These are one character's slots in it, or WO_NO_SLOT. */
enum { WO_NO_SLOT = -1, WO_MOST_RESOURCES = WO_ALL_CHARACTERS * (2 + WO_MAX_ATTACKS) };

typedef struct {
    int hp, hero_points;
    int supply[WO_MAX_ATTACKS];
} wo_slots;

/* What one slot holds, and how it carries over from battle to battle. */
typedef struct {
    int owner;                 /* a character */
    int attack;                /* whose supply it is, from 0; or WO_NOBODY */
    const char *key;           /* that starts a scenario with less of it */
    bool key_has_what_is_left; /* rather than what is spent */
    int most_spent;            /* that the key takes */
    bool is_restored_by_rest;
} wo_resource;

/* ---- The whole ---- */

typedef struct {
    wo_roster roster; /* each unit's detail is its CR, a wo_fraction */
    wo_fraction bare_score;
    int64_t *weights;        /* each unit's CR, in parts of a point */
    int64_t *opening_troops; /* in a war: those who are present at the first battle */
    int tokens_lost;
    wo_stance stance;
} wo_token_army;

/* What all the battles of a scenario share. */
typedef struct {
    wo_token_rulings rulings;
    wo_token_army armies[WO_ARMIES];
    const char *names[WO_ARMIES];
    int rounds_fought;
    int64_t parts; /* in a point of score: the least that makes every CR whole */

    wo_characters characters;
    bool anyone_attacks;

    wo_slots *slots; /* for each character */
    int hp_count, resource_count;
    int hp_owners[WO_ALL_CHARACTERS];              /* by slot */
    wo_character_name hp_names[WO_ALL_CHARACTERS]; /* the same */
    uint64_t hp_slots[WO_ARMIES]; /* a bit for each slot that holds the hp of one of its own */
    wo_resource *resources;       /* by slot */
    int16_t *full_resources;      /* of characters who are fresh */
    int16_t *starting_resources;  /* the same, less what is already spent */
} wo_token_scenario;

/* One battle's ground, its starting round, and who is there. */
typedef struct {
    const wo_token_scenario *scenario;
    wo_stance stances[WO_ARMIES];
    int rounds_fought;
    uint64_t absent; /* a bit for each character who neither fights nor commands in it */
    bool plain_general[WO_ARMIES]; /* commands throughout */
} wo_token_setup;

#endif
