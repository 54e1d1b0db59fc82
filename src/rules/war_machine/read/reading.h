/* The readers of a War Machine scenario, and the tables of keys that they share. */
#ifndef WO_RULES_WAR_MACHINE_READ_READING_H
#define WO_RULES_WAR_MACHINE_READ_READING_H

#include "rules/war_machine/read/scenario.h"

extern const wo_key wo_force_keys[];         /* for a wo_force, whether or not under `forces` */
extern const wo_key wo_own_situation_keys[]; /* for a wo_force under `forces` */
extern const wo_key wo_orders_keys[];        /* for a wo_orders */

/* Reads everything but `war`. */
bool wo_read_machine_scenario(const wo_fields *top, const wo_fields armies[WO_ARMIES],
                              wo_machine_scenario *scenario);

/* Reads wo_force_keys, but for `engages` and `wounded`. */
void wo_read_force(const wo_fields *fields, const wo_machine_rulings *rulings, wo_force *force);

/* Refuses a force that was plainly written for other rules, and warns of keys with no effect. */
void wo_look_for_slips(const wo_fields *fields, const wo_machine_rulings *rulings,
                       const wo_force *force);

/* Reads `orders[fields->army]`. For the second army, also checks it against the first. */
void wo_read_orders(const wo_fields *fields, const wo_machine_army armies[WO_ARMIES],
                    wo_orders *const orders[WO_ARMIES]);

#endif
