/* A War Machine battle or war as the scenario describes it: what read/ gives to the rules. */
#ifndef WO_RULES_WAR_MACHINE_RULES_SCENARIO_H
#define WO_RULES_WAR_MACHINE_RULES_SCENARIO_H

#include "engine/tally.h"
#include "input/input.h"

/* ---- Circumstances that a GM may award ---- */

/* An army may have only one of the circumstances of immunity, and one of information. A deed may
 * not be listed twice. */
typedef enum { WO_ORDINARY, WO_DEFENCE, WO_IMMUNITY, WO_INFORMATION, WO_DEED } wo_circumstance_kind;

/* X(name, word, points, kind, label) */
#define WO_CIRCUMSTANCES(X)                                                                        \
    X(WO_HOME_GROUND, "home-ground", +10, WO_ORDINARY, "On home ground")                           \
    X(WO_BEAT_FOE_BEFORE, "beat-foe-before", +10, WO_ORDINARY, "Has beaten this foe before")       \
    X(WO_FOE_ON_MARCH, "foe-on-march", +30, WO_ORDINARY, "Attacks a foe on the march")             \
    X(WO_ALLY_ROUTED, "ally-routed", -10, WO_ORDINARY, "An ally has routed")                       \
    X(WO_FAVOURABLE, "favourable", +25, WO_ORDINARY, "Favourable environment")                     \
    X(WO_UNFAVOURABLE, "unfavourable", -25, WO_ORDINARY, "Unfavourable environment")               \
    X(WO_NIGHT_VISION, "night-vision", +20, WO_ORDINARY, "Sees in the dark, at night")             \
    X(WO_HIGHER_GROUND, "higher-ground", +20, WO_ORDINARY, "Higher ground")                        \
    X(WO_HALFLINGS_IN_FIELDS, "halflings-in-fields", +20, WO_ORDINARY,                             \
      "Halflings in fields or woods")                                                              \
    X(WO_ELVES_IN_WOODS, "elves-in-woods", +10, WO_ORDINARY, "Elves in woods")                     \
    X(WO_DWARVES_IN_HILLS, "dwarves-in-hills", +20, WO_ORDINARY, "Dwarves in hills or mountains")  \
    X(WO_MOUNTS_HINDERED, "mounts-hindered", -20, WO_ORDINARY, "Mounts hindered")                  \
    X(WO_MARSH, "marsh", -20, WO_ORDINARY, "In a marsh")                                           \
    X(WO_SNOW_OR_SAND, "snow-or-sand", -10, WO_ORDINARY, "In snow or sand")                        \
    X(WO_HOLDING, "holding", +10, WO_DEFENCE, "Holds its ground")                                  \
    X(WO_DEFILE, "defile", +50, WO_DEFENCE, "Defends a defile or a bridge")                        \
    X(WO_DEEP_WATER, "deep-water", +40, WO_DEFENCE, "Behind deep water")                           \
    X(WO_ROUGH_GROUND, "rough-ground", +20, WO_DEFENCE, "Defends rough ground")                    \
    X(WO_WALLED_TOWN, "walled-town", +20, WO_DEFENCE, "In a walled town")                          \
    X(WO_STRONGHOLD, "stronghold", +50, WO_DEFENCE, "In a stronghold")                             \
    X(WO_IMMUNE, "immune", +150, WO_IMMUNITY, "Immune to the foe")                                 \
    X(WO_PARTLY_IMMUNE, "partly-immune", +50, WO_IMMUNITY, "Partly immune")                        \
    X(WO_KNOWS_PLANS, "knows-plans", +50, WO_INFORMATION, "Knows the foe's plans")                 \
    X(WO_GOOD_SCOUTING, "good-scouting", +20, WO_INFORMATION, "Good scouting")                     \
    X(WO_SOME_SCOUTING, "some-scouting", +10, WO_INFORMATION, "Some scouting")                     \
    X(WO_MISINFORMED, "misinformed", -25, WO_INFORMATION, "Misinformed")                           \
    X(WO_AMBUSH, "ambush", +40, WO_ORDINARY, "Springs an ambush")                                  \
    X(WO_CAMP_ATTACK, "camp-attack", +20, WO_ORDINARY, "Attacks a camp")                           \
    X(WO_FOE_LEADER_REMOVED, "foe-leader-removed", +30, WO_DEED, "Foe's leader removed")           \
    X(WO_FOE_OFFICER_REMOVED, "foe-officer-removed", +10, WO_DEED, "Foe's officer removed")        \
    X(WO_LEADER_HEROICS, "leader-heroics", +20, WO_DEED, "Leader's heroics")                       \
    X(WO_LEADER_FAILED, "leader-failed", -20, WO_DEED, "Leader's heroics failed")                  \
    X(WO_HEROICS, "heroics", +10, WO_DEED, "Other heroics")                                        \
    X(WO_HEROICS_FAILED, "heroics-failed", -10, WO_DEED, "Other heroics failed")                   \
    X(WO_SHOWN_MERCY, "shown-mercy", -20, WO_DEED, "Was shown mercy by this foe")

#define WO_NAME_OF(name, word, points, kind, label) name,
typedef enum { WO_CIRCUMSTANCES(WO_NAME_OF) WO_CIRCUMSTANCE_COUNT } wo_circumstance;
#undef WO_NAME_OF

/* A bit for each wo_circumstance. */
typedef uint64_t wo_situation;

extern const char *const wo_circumstance_words[];
extern const char *const wo_circumstance_labels[]; /* "Higher ground (+20)" */
extern const int wo_circumstance_points[];

/* Every circumstance of a kind. */
static inline wo_situation wo_circumstances_of(wo_circumstance_kind wanted) {
#define WO_BIT_IF_WANTED(name, word, points, kind, label)                                          \
    | (wo_situation)((kind) == wanted) << (name)
    return 0 WO_CIRCUMSTANCES(WO_BIT_IF_WANTED);
#undef WO_BIT_IF_WANTED
}

static inline int wo_situation_points(wo_situation situation) {
    int points = 0;
    for (; situation; situation &= situation - 1) {
        points += wo_circumstance_points[__builtin_ctzll(situation)];
    }
    return points;
}

/* An army behind walls is a garrison. */
static inline bool wo_is_garrison(wo_situation situation) {
    return (situation >> WO_STRONGHOLD | situation >> WO_WALLED_TOWN) & 1;
}

/* ---- Forces, armies and rulings ---- */

enum {
    WO_MAX_FORCES = 32,
    WO_MAX_SIEGE_WEEKS = 1000000,
    WO_MOST_ABSENT_GROUPS = 1000,
};

typedef enum { WO_FOURTH_EDITION, WO_CLASSIC } wo_edition;

typedef struct {
    wo_edition edition;
    bool ties_draw;          /* tie: draw */
    bool ratio_by_threshold; /* ratio: threshold */
    bool armour_from_15;     /* armour_ac: 15 */
    bool split_in_halves;    /* split: halves, which only the reference knows */
    bool routed_are_lost;    /* routed: lost */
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
    WO_WARLORD = WO_TAGS, /* read as WO_OFFICER and WO_ELITE */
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
extern const char *const wo_class_names[];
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

/* A bit for each of an army's forces. */
typedef uint32_t wo_force_set;

#define WO_EVERY_FORCE UINT32_MAX

static inline wo_force_set wo_all_forces(int count) {
    return (wo_force_set)((UINT64_C(1) << count) - 1);
}

enum { WO_RECORD_FIGURES = 6, WO_EVER_ROUTED = 1 << WO_ENDINGS };

/* All that a force carries from battle to battle, but for its troops. Each figure is read and
 * written by its row among the keys (read/history.c), and changed by rules/carry_over.h. */
typedef union {
    struct {
        int victories;
        int fatigue; /* a wo_fatigue */
        int rested;  /* the days that it has had towards shedding that */
        int mercy_days;
        wo_force_set has_beaten;
        unsigned endings; /* a bit for each of its last battle's, and WO_EVER_ROUTED; has no key */
    };
    int figures[WO_RECORD_FIGURES];
} wo_force_record;

_Static_assert(sizeof(wo_force_record) == WO_RECORD_FIGURES * sizeof(int), "count every figure");

/* Why troops are away from the ranks. */
typedef enum { WO_WOUNDED, WO_SCATTERED, WO_ABSENCES } wo_absence;

typedef struct {
    wo_roster roster;  /* each unit's detail is a wo_machine_unit */
    size_t first_unit; /* where its units start among its army's */

    bool bfr_given, br_given; /* a quick rating gives the BR */
    int bfr, br;
    bool class_given;
    int troop_class;
    wo_quick_figures quick;

    bool has_leader;
    struct {
        const char *name;
        int level, intelligence, wisdom, charisma;
        int bonuses; /* in place of those three */
    } leader;
    int routs;
    int weeks, weeks_with_leader, months_on_duty;
    int quality;
    bool quality_given, second_weapon, average_ac_given;
    wo_fraction average_ac, average_speed;
    bool well_armoured; /* by that AC */

    wo_force_record record; /* as it is written */

    /* How that is written. */
    bool lists_absentees[WO_ABSENCES], lists_beaten;
    bool has_history;     /* it has an entry under its army's `history` */
    bool inherits_record; /* a key that is left out there may have a value from elsewhere */
    bool fatigue_in_file;

    int engages; /* one of the foe's forces, or WO_ANY_FOE */

    /* Its own, under `forces`; they add to its army's. */
    wo_situation situation;
    int modifier;
} wo_force;

/* Troops who left the ranks before the scenario starts. */
typedef struct {
    wo_absence absence;
    int days;     /* until they are back; 0 for the routed, while that is not yet rolled */
    int days_ago; /* of those */
    size_t unit;
    int64_t count;
} wo_absentees;

typedef struct {
    wo_roster roster; /* the units of all its forces, in order */
    wo_force *forces;
    int force_count;
    bool lists_forces;   /* otherwise the army's own keys are its one force */
    bool forces_in_file; /* a spreadsheet lists them */

    wo_orders orders;
    wo_absentees *away;
    size_t away_count;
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

static inline bool wo_has_bfr(const wo_force *force) {
    return force->bfr_given || !force->br_given;
}

static inline bool wo_has_several_forces(const wo_machine_scenario *scenario) {
    return scenario->armies[0].force_count > 1 || scenario->armies[1].force_count > 1;
}

static inline bool wo_lists_forces(const wo_machine_scenario *scenario) {
    return scenario->armies[0].lists_forces || scenario->armies[1].lists_forces;
}

/* The circumstances of any of these of an army's forces, under these orders. */
static inline wo_situation wo_army_situation(const wo_machine_army *army, const wo_orders *orders,
                                             wo_force_set forces) {
    wo_situation situation = orders->situation;
    for (int force = 0; force < army->force_count; force++) {
        situation |= forces >> force & 1 ? army->forces[force].situation : 0;
    }
    return situation;
}

#endif
