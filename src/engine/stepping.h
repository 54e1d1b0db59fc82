/* One battle or war, fought a step at a time by the reference rules. `replay` and `play` both go
 * through this, and differ only in their referee. */
#ifndef WO_ENGINE_STEPPING_H
#define WO_ENGINE_STEPPING_H

#include "base/base.h"
#include "engine/tally.h"

/* What a roll or a decision is for. */
typedef enum {
    WO_FOR_HERO_ATTACK, /* its request has `orders` */
    WO_FOR_CONFIRMATION,
    WO_FOR_WOUNDS,
    WO_FOR_SUPPLY,
    WO_FOR_DUEL_RESULT, /* the damage that one fighter took, if the table plays the duel itself */
    WO_FOR_DUEL_DIE,    /* any die inside a duel that warodds fights */
    WO_FOR_BATTLE_ROLL,
    WO_FOR_MORALE,
    WO_FOR_RECOVERY,
    WO_FOR_TACTIC,
    WO_FOR_COMBAT_ROLL,
    WO_FOR_MERCY,
    WO_FOR_REST,    /* days to shed fatigue */
    WO_FOR_HEALING, /* months until the wounded return */
    WO_FOR_RALLY,   /* weeks until the routed return */
} wo_purpose;

typedef enum {
    WO_REQUEST_SUM,    /* values[0] is the sum of `count` dice */
    WO_REQUEST_EACH,   /* values has each of `count` dice, up to WO_MOST_REQUESTED */
    WO_REQUEST_CHOICE, /* values[0] is an index into `choices` */
    WO_REQUEST_AMOUNT, /* values[0] is from 0 to WO_MAX_HP, or WO_LEFT_TO_THE_RULES */
} wo_request_kind;

enum { WO_MOST_REQUESTED = 10, WO_LEFT_TO_THE_RULES = -1, WO_NO_CHALLENGE = -1 };

/* What a hero does this round. It starts as the scenario would have it. */
typedef struct {
    bool rests, spends_point;
    int attack;    /* from 0 */
    int challenge; /* an index into the contest's `characters`, or WO_NO_CHALLENGE */

    /* What he could choose. */
    bool has_point;
    uint32_t usable_attacks; /* a bit for each that has supply */
    uint64_t challengeable;  /* a bit for each of the contest's `characters` */
} wo_hero_orders;

typedef struct {
    wo_purpose purpose;
    wo_request_kind kind;
    int army;
    const char *who;   /* a character, a force or an army */
    const char *what;  /* "spell", "morale" */
    const char *terms; /* what he needs: "d20 +9 against AC 17"; lasts only for the call */
    int count, sides;
    int needed;                  /* the least that the die must show to succeed, or 0 */
    const char *const *choices;  /* ends with NULL */
    const char *const *synonyms; /* of the choices, as in wo_key; may be NULL */

    /* If the referee changes these, his values are ignored and the rules go on from the new orders:
     * they ask again unless the hero now rolls nothing. */
    wo_hero_orders *orders;
} wo_request;

typedef struct {
    /* Called for each roll and decision, in the order of the rules. `values` comes filled in by the
     * battle's own dice or by the scenario, and he may replace them with legal ones. May be NULL.
     */
    void (*ask)(void *context, const wo_request *request, int *values);
    void *context;
    wo_story *story; /* may be NULL; has only whole lines whenever he is asked */
} wo_referee;

/* What the next step is. */
typedef enum {
    WO_STEP_ROUND,     /* with any parting roll; for War Machine, the whole battle */
    WO_STEP_AFTERMATH, /* recovery and casualties, where a rule set takes them apart */
    WO_STEP_REST,      /* the days before a war's next battle, and its reinforcements */
    WO_STEP_NONE,      /* it is over */
} wo_step;

typedef struct {
    const char *path;  /* a PATH */
    const char *value; /* YAML; "null" removes the key */
    const char *from;  /* if not NULL, in place of `value`: the PATH whose value is copied */
} wo_state_key;

typedef struct {
    const char *name;
    const char *label;     /* for people: unlike the name, it tells apart the units of two forces */
    const char *army_path; /* the PATH of the army or force that lists it */
    bool bare;             /* `name` is then the key that gives the army as one number */
    int army;
    int64_t before, lost, after; /* `before` has the reinforcements so far, and the scale */
    int64_t joining;             /* once the battle in hand is over */
    bool absent; /* from the battle in hand or, between battles, from the war so far */
} wo_unit_state;

typedef struct {
    const char *name;
    int army;
    int hp, full_hp, hero_points;
    int supplies[WO_MAX_ATTACKS]; /* -1 for no limit */
    const char *attack_kinds[WO_MAX_ATTACKS];
    int attack_count;
    bool is_general, fell, died, withdrew;
    bool absent; /* as for a unit */
} wo_character_state;

/* How things stand between two steps. */
typedef struct {
    wo_step next;
    int round;  /* the last that was fought in this battle */
    int battle; /* of a war, from 0 with `battles_fought`: the one in hand, or the last before a
                   rest */
    const char *battle_name; /* NULL outside a war */
    int wins[WO_ARMIES];
    wo_outcome outcome;                                /* once it is over */
    int tokens[WO_ARMIES], starting_tokens[WO_ARMIES]; /* 0 in a rule set without them */
    const char *broke[WO_ARMIES]; /* such as "routed", in a token battle; NULL while it holds */

    wo_unit_state *units;
    size_t unit_count;
    bool recounted; /* some unit's `after` may differ from the scenario's count at its scale */
    wo_character_state *characters; /* in the order of the contest's `characters` */
    size_t character_count;

    /* The keys that make the scenario start from here, once each unit's count is its `after` (if
     * they are `recounted`). Before WO_STEP_ROUND or WO_STEP_REST it then has the odds of this very
     * state. Before WO_STEP_AFTERMATH there are none, nor when it is over but from
     * `describe_after`.
     */
    wo_state_key *keys;
    size_t key_count;
} wo_position;

/* Each takes the contest's `plan`, and a state: memory of `state_size` bytes that the caller owns
 * and aligns to a cache line. Only those that describe it allocate or can fail. A step changes the
 * state in place, so a copy of its bytes that is put back takes the battle back. In a token battle,
 * a copy made while the referee is being asked can be described or ended. */
typedef struct {
    /* Its own dice are those of this battle of a run with this seed. */
    void (*begin)(const void *plan, void *state, uint64_t seed, uint64_t number, wo_story *story);

    /* Returns what comes next. */
    wo_step (*step)(const void *plan, void *state, const wo_referee *referee);

    /* In place of a WO_STEP_ROUND: the GM ends the battle, which this army leaves so. The referee
     * is asked whatever else the rules need to know. Returns what comes next. */
    wo_step (*end)(const void *plan, void *state, int army, wo_ending ending,
                   const wo_referee *referee);

    /* False if there is no memory. */
    bool (*describe)(const void *plan, const void *state, wo_arena *arena, wo_position *position);

    /* The same; but if all is over, each unit's `after` and the keys are those of next week's
     * armies, this many days later. Whatever is not yet rolled is left to that scenario's dice. */
    bool (*describe_after)(const void *plan, const void *state, int days, wo_arena *arena,
                           wo_position *position);
} wo_stepper_ops;

typedef struct {
    const wo_stepper_ops *ops;
    size_t state_size;
} wo_stepper;

#endif
