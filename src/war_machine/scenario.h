/* A War Machine battle as the scenario describes it, checked. */
#ifndef WO_WAR_MACHINE_SCENARIO_H
#define WO_WAR_MACHINE_SCENARIO_H

#include "input/armies.h"
#include "war_machine/situation.h"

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

enum { WO_TACTICS = 6 };

extern const char *const wo_tag_names[];
extern const char *const wo_fatigue_names[];
extern const char *const wo_tactic_names[];

/* The part of an army that a war may change from battle to battle. */
typedef struct {
    wo_situation situation;
    int modifier;
    bool mercy;
    wo_fraction tactic[WO_TACTICS];      /* the weights as they were written */
    uint32_t tactic_weights[WO_TACTICS]; /* in lowest terms */
    uint32_t total_weight;               /* 0 if it has no tactic */
} wo_orders;

typedef struct {
    wo_roster roster; /* each unit's detail is a wo_machine_unit */
    bool bfr_given, br_given;
    int bfr, br;

    bool has_leader;
    struct {
        const char *name;
        int level, intelligence, wisdom, charisma;
    } leader;
    int victories, routs;
    int weeks, weeks_with_leader, months_on_duty;
    int quality, quality_points;
    bool second_weapon, has_average_ac, well_armoured;
    wo_fraction average_ac, average_speed;
    bool quick; /* by its `average_speed` */

    wo_fatigue fatigue;
    wo_orders orders;
} wo_force;

typedef struct {
    wo_machine_rulings rulings;
    wo_force forces[WO_ARMIES];
} wo_machine_scenario;

/* Reads everything but `war`. */
bool wo_read_machine_scenario(wo_fields *top, wo_fields armies[WO_ARMIES],
                              wo_machine_scenario *scenario);

extern const wo_key wo_orders_keys[]; /* for a wo_orders */

/* Reads `orders[fields->army]`. For the second army, also checks it against the first. */
void wo_read_orders(const wo_fields *fields, wo_orders *const orders[WO_ARMIES]);

#endif
