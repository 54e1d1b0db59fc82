/* One battle or war, fought a step at a time by the reference rules. `replay`, `play` and the
 * tests' loaded dice all go through this, and differ only in their referee. */
#ifndef WO_ENGINE_STEPPING_H
#define WO_ENGINE_STEPPING_H

#include "base/base.h"
#include "engine/tally.h"

/* ---- What the rules ask for ---- */

typedef enum {
    WO_REQUEST_SUM,    /* values[0] is the sum of `count` dice */
    WO_REQUEST_EACH,   /* values has each of `count` dice, up to WO_MOST_REQUESTED */
    WO_REQUEST_CHOICE, /* values[0] is an index into `choices` */
    WO_REQUEST_AMOUNT, /* values[0] is from 0 to WO_MAX_HP, or WO_LEFT_TO_THE_RULES */
    WO_REQUEST_ORDER,  /* no values: only one of its `orders` answers it */
} wo_request_kind;

enum {
    WO_MOST_REQUESTED = 10,
    WO_LEFT_TO_THE_RULES = -1,
    WO_MOST_ORDERS = 4 + WO_MAX_ATTACKS + WO_MAX_CHARACTERS,
    WO_NO_ORDER = -1,
};

/* Something that a player may say in place of a roll, such as "challenge Gorvak". */
typedef struct {
    const char *word, *object;   /* as it is typed; `object` may be "" */
    const char *label, *subject; /* the same for a button: "Attack with" and "spell" */
    bool is_in_force;
} wo_order;

typedef struct {
    wo_order items[WO_MOST_ORDERS];
    int count;
    int given; /* the referee's answer, which starts as the scenario's; or WO_NO_ORDER */
} wo_order_menu;

/* Its text lasts only for the call. */
typedef struct {
    const char *purpose; /* one word, such as "morale"; saved games hold it, so it never changes */
    wo_request_kind kind;
    bool is_unasked; /* warodds rolls it without troubling the players */
    int army;
    const char *who;   /* a character, a force or an army */
    const char *what;  /* "spell", "morale" */
    const char *terms; /* what he needs: "d20 +9 against AC 17" */
    const char *hint;  /* what else may be typed; may be NULL */
    int count, sides;
    int needed;                  /* the least that the die must show to succeed, or 0 */
    const char *const *choices;  /* ends with NULL; lasts as long as the plan */
    const char *const *synonyms; /* of the choices, as in wo_key; may be NULL */
    wo_order_menu *orders;       /* may be NULL; once one is given, the values are ignored */
} wo_request;

typedef struct {
    /* Called for each roll and decision, in the order of the rules. `values` comes filled in by the
     * battle's own dice or by the scenario, and may be replaced with legal ones. If it returns
     * false the step pauses, and the next call of `step` asks again; but a request that
     * `is_unasked` never pauses. May be NULL. */
    bool (*ask)(void *context, const wo_request *request, int *values);
    void *context;
    wo_story *story; /* may be NULL; has only whole lines at any request that can pause */
} wo_referee;

/* ---- How things stand ---- */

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
    int64_t casualties;          /* of the battle in hand, which come off `after` when it ends */
    int64_t joining;             /* troops who have come, and are not yet in `after` */
    bool absent; /* from the battle in hand or, between battles, from the war so far */
} wo_unit_state;

typedef struct {
    const char *name;
    const char *path;
    int army;
    int hp, full_hp, hero_points;
    int supplies[WO_MAX_ATTACKS]; /* -1 for no limit */
    const char *attack_kinds[WO_MAX_ATTACKS];
    int attack_count;
    bool is_general, fell, died, withdrew;
    bool absent; /* as for a unit */
} wo_character_state;

/* What an army loses as a battle goes on, where that is not its troops. */
typedef struct {
    const char *name; /* "tokens"; NULL if the rules have no such thing */
    int left, full;
    const char *lost_key; /* the army's key that says how many are lost */
} wo_gauge;

/* How the GM gives an army a kind of troops that it does not have yet. */
typedef struct {
    const char *list;       /* the army's key that lists them; NULL if it can have no more */
    const char *count_key;  /* each one's key for how many there are */
    const char *rating_key; /* and its key for how good they are */
} wo_new_troops;

typedef struct {
    wo_step next;
    bool has_rounds;
    int round;  /* the last that was finished in this battle */
    int battle; /* of a war, from 0 with `battles_fought`: the one in hand, or the last before a
                   rest */
    const char *battle_name; /* NULL outside a war */
    int wins[WO_ARMIES];
    wo_outcome outcome; /* once it is over */
    wo_gauge gauges[WO_ARMIES];
    const char *broke[WO_ARMIES]; /* such as "routed"; NULL while it holds */
    wo_new_troops new_troops[WO_ARMIES];

    wo_unit_state *units; /* the first army's, and then the second's */
    size_t unit_count;
    bool recounted; /* some unit's `after` may differ from the scenario's count at its scale */
    wo_character_state *characters; /* in the order of the contest's `characters` */
    size_t character_count;

    /* The keys that make the scenario start from here, once each unit's count is its `after` (if
     * they are `recounted`). It then has the odds of this very state, unless that `is_mid_step`:
     * `resume` supplies the rest. Once it is over there are none, but from `describe_after`. */
    wo_state_key *keys;
    size_t key_count;
    bool is_mid_step; /* a roll or a decision has been made that no key can say */
} wo_position;

/* ---- The stepper ---- */

/* Each takes the contest's `plan`, and a state: memory of `state_size` bytes that the caller owns
 * and aligns to a cache line. Only those that describe it allocate or can fail. A step changes the
 * state in place, so a copy of its bytes that is put back takes the battle back. */
typedef struct {
    /* Its own dice are those of this battle of a run with this seed. */
    void (*begin)(const void *plan, void *state, uint64_t seed, uint64_t number, wo_story *story);

    /* Returns what comes next, which is the same step if the referee paused it. */
    wo_step (*step)(const void *plan, void *state, const wo_referee *referee);

    /* False if there is no memory. */
    bool (*describe)(const void *plan, const void *state, wo_arena *arena, wo_position *position);

    /* The same; but if all is over, each unit's `after` and the keys are those of next week's
     * armies, this many days later. Whatever is not yet rolled is left to that scenario's dice. */
    bool (*describe_after)(const void *plan, const void *state, int days, wo_arena *arena,
                           wo_position *position);

    /* The GM's deeds, while a step is paused. Each adds to the story's line in hand. */

    /* Changes the hp of one of the contest's `characters`. Healing is a negative `damage`. NULL if
     * there are none. */
    void (*wound)(const void *plan, void *state, int character, int damage, wo_story *story);

    /* Adds troops to one of an army's units, or takes some away. The state is then `recounted`. */
    void (*join)(const void *plan, void *state, int army, size_t unit, int64_t count,
                 wo_story *story);

    /* Ends the battle in a WO_STEP_ROUND, with this army leaving it so. Goes on as `step` does. */
    wo_step (*end)(const void *plan, void *state, int army, wo_ending ending,
                   const wo_referee *referee);

    /* Takes up the step that is paused in `earlier`, the state of another plan. This plan was made
     * from that state's keys and perhaps a change, and `state` is at the start of its battle.
     * Returns NULL, or why the battle cannot go on under this plan. */
    const char *(*resume)(const void *plan, void *state, const void *earlier);

    /* Makes `state` a copy of `from` that goes on with other dice. The copy is good only for `step`
     * without a story, and for `outcome` once it is over. */
    void (*branch)(const void *plan, void *state, const void *from, uint64_t seed, uint64_t number);
    wo_outcome (*outcome)(const void *plan, const void *state);
} wo_stepper_ops;

typedef struct {
    const wo_stepper_ops *ops;
    size_t state_size;
} wo_stepper;

#endif
