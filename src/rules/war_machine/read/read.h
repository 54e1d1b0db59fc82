/* The readers of a War Machine scenario, and the tables of keys that they share. */
#ifndef WO_RULES_WAR_MACHINE_READ_READ_H
#define WO_RULES_WAR_MACHINE_READ_READ_H

#include "engine/contest.h"
#include "rules/war_machine/rules/carry_over.h"

extern const wo_columns wo_order_of_battle_columns;

extern const wo_key wo_force_keys[];         /* for a wo_force, whether or not under `forces` */
extern const wo_key wo_own_situation_keys[]; /* for a wo_force under `forces` */
extern const wo_key wo_orders_keys[];        /* for a wo_orders */

extern const wo_key wo_allied_force_keys[]; /* all of a force's under `forces` */

/* What a wo_force brings from earlier battles: keys that are only its own, those that its side may
 * give for all its forces, and both together. */
extern const wo_key wo_own_history_keys[], wo_side_history_keys[], wo_history_keys[];
extern const char *const wo_absence_keys[WO_ABSENCES];

/* The figure of a wo_force's record that a row stands for, or else a number past the last. */
static inline size_t wo_figure_of_key(const wo_key *key) {
    return (key->offset - offsetof(wo_force, record)) / sizeof(int);
}

/* Reads the rest of an army's records, once both armies' forces are known. `forces` are their maps.
 */
void wo_read_history(const wo_fields *fields, const wo_fields *forces,
                     wo_machine_scenario *scenario);

/* The force of an army that a name at this place means; refuses any other, and gives WO_ANY_FOE. */
int wo_find_force(const wo_fields *at, const char *name, const wo_machine_army *army);

/* Reads everything but `war`. */
bool wo_read_machine_scenario(const wo_fields *top, const wo_fields armies[WO_ARMIES],
                              wo_machine_scenario *scenario);

/* Reads `war`, or makes the one stage of a battle on its own. */
bool wo_read_machine_calendar(wo_fields *top, const wo_fields armies[WO_ARMIES],
                              wo_machine_scenario *scenario, wo_calendar *calendar);

/* Reads wo_force_keys, but for `engages` and those who are due back. */
void wo_read_force(const wo_fields *fields, const wo_machine_rulings *rulings, wo_force *force);

/* Refuses a force that was plainly written for other rules, and warns of keys with no effect. */
void wo_look_for_slips(const wo_fields *fields, const wo_machine_rulings *rulings,
                       const wo_force *force);

/* Refuses a `situation` that lists a deed twice, or both outcomes of the leader's heroics. */
void wo_check_deeds(const wo_fields *fields);

/* Reads `orders[fields->army]`. For the second army, also checks it against the first, with these
 * forces `present`. */
void wo_read_orders(const wo_fields *fields, const wo_machine_army armies[WO_ARMIES],
                    const wo_force_set present[WO_ARMIES], wo_orders *const orders[WO_ARMIES]);

/* What a side's players choose: its tactic, in secret. */
void wo_list_machine_choices(wo_fields *top, int army, wo_choices *choices);

/* ---- Levels and Hit Dice, as the books print them: 3, 4+1, 2+, 1-1, 1/2 or 6** ----
 *
 * Each function returns NULL, or else why the text will not do. */

/* A level, or Hit Dice as one: 4+1 is 4, and 1/2 and 1-1 are 1. */
const char *wo_parse_level(const char *text, int64_t *result);

/* The whole dice that a mean reaches: 2+1 and 2.5 reach 2, and 1/2 and 1-1 fall short of 1. */
const char *wo_parse_whole_hit_dice(const char *text, int64_t *result);

#endif
