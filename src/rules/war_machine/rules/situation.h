/* The circumstances that a GM may award, and what each is worth. */
#ifndef WO_RULES_WAR_MACHINE_RULES_SITUATION_H
#define WO_RULES_WAR_MACHINE_RULES_SITUATION_H

#include "base/base.h"

/* An army may have only one of the circumstances of immunity, and one of information. */
typedef enum { WO_ORDINARY, WO_DEFENCE, WO_IMMUNITY, WO_INFORMATION } wo_circumstance_kind;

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
    X(WO_FOE_LEADER_REMOVED, "foe-leader-removed", +30, WO_ORDINARY, "Foe's leader removed")       \
    X(WO_FOE_OFFICER_REMOVED, "foe-officer-removed", +10, WO_ORDINARY, "Foe's officer removed")    \
    X(WO_LEADER_HEROICS, "leader-heroics", +20, WO_ORDINARY, "Leader's heroics")                   \
    X(WO_LEADER_FAILED, "leader-failed", -20, WO_ORDINARY, "Leader's heroics failed")              \
    X(WO_HEROICS, "heroics", +10, WO_ORDINARY, "Other heroics")                                    \
    X(WO_HEROICS_FAILED, "heroics-failed", -10, WO_ORDINARY, "Other heroics failed")               \
    X(WO_SHOWN_MERCY, "shown-mercy", -20, WO_ORDINARY, "Was shown mercy by this foe")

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

#endif
