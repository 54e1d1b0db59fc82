/* A War Machine battle on its own, as a contest; and the parts that a war borrows from it. */
#ifndef WO_WAR_MACHINE_BATTLE_H
#define WO_WAR_MACHINE_BATTLE_H

#include "engine/tables.h"
#include "war/war.h"
#include "war_machine/combat.h"
#include "war_machine/rating.h"

/* An army as it comes to a battle. */
typedef struct {
    const int64_t *troops; /* by unit */
    int victories;
    wo_footing footing;
    const wo_orders *orders;
} wo_arrival;

/* Both armies, rated and ready to roll. */
typedef struct {
    const wo_machine_scenario *scenario;
    wo_arrival arrivals[WO_ARMIES];
    wo_rating ratings[WO_ARMIES];
    wo_matchup matchup;
} wo_machine_battle;

/* Fills in the ratings and the matchup from the scenario and the arrivals. */
void wo_size_up(wo_machine_battle *battle);

/* Tells both armies' modified BR, and fights the reference battle. */
wo_clash wo_fight_machine_battle(const wo_machine_battle *battle, wo_dice *dice, wo_text *story);

/* Takes an army's losses from its `troops`, and leaves them in `lost`, which has room for twice
 * its units. `toll` is a pointer because copying one that was just written stalls the CPU. */
void wo_take_machine_casualties(const wo_roster *roster, const wo_toll *toll, int64_t *troops,
                                int64_t *lost, wo_text *story);

/* Room in bytes for `lost`, for either army. */
static inline size_t wo_losses_size(const wo_machine_scenario *scenario) {
    const wo_force *forces = scenario->forces;
    return 2 * WO_MAX(forces[0].roster.unit_count, forces[1].roster.unit_count) * sizeof(int64_t);
}

void wo_fingerprint_orders(const wo_orders *orders, wo_fingerprint *print);

/* These two return false if there is no memory. `orders` is [battle][army]. */
bool wo_plan_machine_battle(const wo_machine_battle *battle, wo_arena *arena, wo_contest *contest);
bool wo_plan_machine_war(const wo_machine_battle *first, const wo_orders *orders,
                         const wo_schedule *schedule, wo_arena *arena, wo_contest *contest);

/* A run's tally has a counter for each clash. */
enum { WO_TACTIC_PAIRS = WO_TACTICS * WO_TACTICS, WO_CLASHES = WO_TACTIC_PAIRS * WO_DECISIONS };

static inline int wo_clash_index(wo_clash clash) {
    return (clash.tactics[0] * WO_TACTICS + clash.tactics[1]) * WO_DECISIONS + clash.decision;
}

static inline wo_clash wo_clash_at(int index) {
    int pair = index / WO_DECISIONS;
    return (wo_clash){{pair / WO_TACTICS, pair % WO_TACTICS}, index % WO_DECISIONS};
}

/* The parts of wo_contest_ops that have files of their own. `plan` is a wo_machine_battle. */
void wo_read_machine_odds(const void *plan, const wo_tally *tally, wo_odds *odds);
void wo_tabulate_machine_battles(const void *plan, const wo_tally *tally, wo_report *report);
void wo_introduce_machine_battle(const void *plan, wo_report *report);
void wo_check_machine_battle(const void *plan, wo_text *story);

/* Adds the `ratings` table. */
void wo_add_ratings(const wo_machine_battle *battle, wo_report *report);

/* A line on an army's situation, modifier, tactic and mercy. */
void wo_tell_orders(wo_text *story, const char *army, const wo_orders *orders);

#endif
