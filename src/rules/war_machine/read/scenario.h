/* A War Machine battle or war as the scenario describes it, checked. */
#ifndef WO_RULES_WAR_MACHINE_READ_SCENARIO_H
#define WO_RULES_WAR_MACHINE_READ_SCENARIO_H

#include "input/input.h"
#include "rules/war_machine/rules/situation.h"

enum {
    WO_MAX_FORCES = 32,
    WO_MAX_SIEGE_WEEKS = 1000000,
    WO_MOST_WOUNDED_GROUPS = 1000,
};

typedef enum { WO_FOURTH_EDITION, WO_CLASSIC } wo_edition;

typedef struct {
    wo_edition edition;
    bool ties_draw;          /* tie: draw */
    bool ratio_by_threshold; /* ratio: threshold */
    bool armour_from_15;     /* armour_ac: 15 */
} wo_machine_rulings;

typedef enum {
    WO_OFFICER,
    WO_ELITE,
    WO_MOUNTED,
    WO_MISSILE,
    WO_LONG_RANGE,
    WO_MAGIC,
    WO_SPELLS,
    WO_FLYING,
    WO_FAST,
    WO_ELF,
    WO_DWARF,
    WO_TAGS,
} wo_tag;

typedef struct {
    int level;
    unsigned tags; /* a bit for each wo_tag, with those that are implied */
} wo_machine_unit;

typedef enum { WO_RESTED, WO_MODERATE, WO_SERIOUS, WO_FATIGUES } wo_fatigue;

/* WO_OVERRUN_TACTIC is the book's Attack+. */
typedef enum {
    WO_OVERRUN_TACTIC,
    WO_ATTACK,
    WO_ENVELOP,
    WO_TRAP,
    WO_HOLD,
    WO_WITHDRAW,
    WO_TACTICS,
    WO_NO_TACTIC = WO_TACTICS,
} wo_tactic;

extern const char *const wo_tag_names[];
extern const char *const wo_fatigue_names[];
extern const char *const wo_tactic_names[];
extern const char *const wo_tactic_synonyms[]; /* as in wo_key */
extern const char *const wo_quick_ability_names[];

/* The part of an army that a war may change from battle to battle. */
typedef struct {
    wo_situation situation;
    int modifier;
    bool mercy;
    wo_fraction tactic[WO_TACTICS];      /* the weights as they were written */
    uint32_t tactic_weights[WO_TACTICS]; /* in lowest terms */
    uint32_t total_weight;               /* 0 if it has no tactic */
} wo_orders;

/* The figures of the book's short method of rating. */
typedef struct {
    bool given;
    int leader_level;
    int hit_dice;       /* whole ones: 0 for `1/2` or `1-1`, and 2 for `2+1` */
    unsigned abilities; /* a bit for each of wo_quick_ability_names */
    int damage;
} wo_quick_figures;

enum { WO_ANY_FOE = -1 };

typedef struct {
    wo_roster roster;  /* each unit's detail is a wo_machine_unit */
    size_t first_unit; /* where its units start among its army's */

    bool bfr_given, br_given; /* a quick rating gives the BR */
    int bfr, br;
    wo_quick_figures quick;

    bool has_leader;
    struct {
        const char *name;
        int level, intelligence, wisdom, charisma;
    } leader;
    int victories, routs;
    int weeks, weeks_with_leader, months_on_duty;
    int quality;
    bool quality_given, second_weapon, average_ac_given;
    wo_fraction average_ac, average_speed;
    bool well_armoured; /* by that AC */
    wo_fatigue fatigue;
    bool lists_wounded;

    int engages; /* one of the foe's forces, or WO_ANY_FOE */

    /* Its own, under `forces`; they add to its army's. */
    wo_situation situation;
    int modifier;
} wo_force;

/* Troops who were wounded before the scenario starts. */
typedef struct {
    int days; /* until they are back */
    size_t unit;
    int64_t count;
} wo_wounded;

typedef struct {
    wo_roster roster; /* the units of all its forces, in order */
    wo_force *forces;
    int force_count;
    bool lists_forces; /* otherwise the army's own keys are its one force */

    wo_orders orders;
    int mercy_days; /* for which it still remembers being shown mercy */
    wo_wounded *wounded;
    size_t wounded_count;
} wo_machine_army;

enum { WO_NEVER_STARVES = INT32_MAX };

typedef struct {
    bool given;
    int weeks, days; /* how long it has lasted */
    int food_weeks;
} wo_siege;

typedef struct {
    wo_machine_rulings rulings;
    wo_siege siege;
    wo_machine_army armies[WO_ARMIES];
} wo_machine_scenario;

/* Whether its BFR is worked out from its leader and its troops. */
static inline bool wo_is_rated_in_full(const wo_force *force) {
    return !force->bfr_given && !force->br_given;
}

static inline bool wo_has_several_forces(const wo_machine_scenario *scenario) {
    return scenario->armies[0].force_count > 1 || scenario->armies[1].force_count > 1;
}

/* The circumstances of any of an army's forces, under these orders. */
static inline wo_situation wo_army_situation(const wo_machine_army *army, const wo_orders *orders) {
    wo_situation situation = orders->situation;
    for (int force = 0; force < army->force_count; force++) {
        situation |= army->forces[force].situation;
    }
    return situation;
}

#endif
