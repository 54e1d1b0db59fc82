/* What is quicker than the reference, and gives the same results: tables that are worked out
 * beforehand, exact solutions, kernels and fingerprints. */
#ifndef WO_RULES_WAR_MACHINE_FAST_FAST_H
#define WO_RULES_WAR_MACHINE_FAST_FAST_H

#include "base/lanes/lane_limits.h"
#include "engine/contest.h"
#include "rules/war_machine/rules/carry_over.h"

/* ---- One force a side ----
 *
 * Such a battle turns on nothing but the two tactics and the gap between two d100s, so its kernel
 * only has to roll and look up. */

enum { WO_WIDEST_LEAD = 99, WO_LEADS = 2 * WO_WIDEST_LEAD + 1 };

/* Only the pairs of tactics that can come up are filled in. */
typedef struct {
    wo_orders orders[WO_ARMIES];
    uint16_t combats[WO_TACTIC_PAIRS * WO_LEADS]; /* the wo_combat_number, by pair and lead */
    int16_t tying_leads[WO_LOOKUP_SIZE]; /* by pair: the lead that is rolled again, or WO_LEADS */
    wo_outcome outcomes[WO_COMBATS];
} wo_decision_table;

void wo_fill_decision_table(const wo_deployment *deployment, const wo_matchup *matchup,
                            wo_decision_table *table);

/* ---- Several forces a side (pairing_kernel.c and allies_kernel.c) ----
 *
 * The kernel fights a battle in each row of some columns, for a battle on its own or for a war. A
 * force must have fewer than 1 << WO_ALLIES_TROOP_BITS troops, and `split: halves` is not for it.
 */

enum { WO_ALLIES_TROOP_BITS = 21, WO_NEITHER_ATTACKS = 1000 };

/* The place of each part of one army's wo_consequences, when they are packed as its *outcome*. Each
 * ends where the next starts. */
enum {
    WO_OUTCOME_ENDING = 0, /* a bit for each wo_ending */
    WO_OUTCOME_FATIGUE = 5,
    WO_OUTCOME_LOSS = 7,
    WO_OUTCOME_SAVES_WOUNDED = 13,
    WO_OUTCOME_BITS = 16,
};

enum { WO_ENDING_BITS = (1 << WO_MACHINE_ENDINGS) - 1 };

WO_RULE int32_t wo_loss_in(int32_t outcome) {
    return outcome >> WO_OUTCOME_LOSS & ((1 << (WO_OUTCOME_SAVES_WOUNDED - WO_OUTCOME_LOSS)) - 1);
}

/* The best of the endings that have a bit, or WO_DESTROYED if none has. */
WO_RULE int32_t wo_best_ending(int32_t bits) {
    return ((bits & 1) == 0) + ((bits & 3) == 0) + ((bits & 7) == 0);
}

/* What is the same in every row. Only the pairs of tactics that can come up are filled in. */
typedef struct {
    const wo_machine_scenario *scenario;
    const wo_orders *orders; /* for each army */
    int32_t fixed_tactics;   /* the pair, unless they are mixed */
    int32_t
        tactic_leads[WO_TACTIC_PAIRS]; /* added to the first army's lead; or WO_NEITHER_ATTACKS */
    int32_t outcomes[2 * WO_COMBATS]; /* both armies', by wo_combat_number: in the open, and then at
                                         walls */
} wo_allies_tables;

/* `walled` is the army that may have a garrison, or WO_NO_GARRISON. The orders are not copied. */
void wo_prepare_allies(const wo_machine_scenario *scenario, const wo_orders orders[WO_ARMIES],
                       int walled, wo_allies_tables *tables);

typedef struct {
    wo_awards awards; /* but for their `points` */
    int engages;      /* one of the foe's forces in these columns, or WO_ANY_FOE */
    const int32_t *troops, *br, *troop_class, *flight, *points; /* no troops where it is absent */
    int32_t *fatigue; /* before the battle and, for a war, after it */
    int32_t *casualties, *tended, *scattered, *endings; /* as in wo_force_result */
} wo_force_columns;

/* Which of a force's columns are written. */
typedef enum {
    WO_FOR_A_WAR, /* all */
    WO_BY_FORCE,  /* all but `fatigue` and `scattered` */
    WO_BY_SIDE,   /* none */
} wo_allies_detail;

typedef struct {
    const wo_allies_tables *tables;
    int rows; /* a multiple of WO_LANES. Where a side has no troops, no die is rolled */
    wo_allies_detail detail;
    bool all_begin_alike; /* so the forces are read from the first WO_LANES rows alone */
    uint32_t *dice_state; /* moves on */
    const uint32_t *dice_increment;
    int force_counts[WO_ARMIES];
    wo_force_columns forces[WO_ARMIES][WO_MAX_FORCES];
    int32_t *result;
    int32_t *endings[WO_ARMIES], *spared[WO_ARMIES],
        *casualties[WO_ARMIES]; /* as in wo_side_result */
} wo_allies_columns;

/* For other kernels, which are built for the same instruction set. */
void WO_THIS_KERNEL(wo_fight_allies)(const wo_allies_columns *columns);

/* ---- Exact solutions ---- */

/* Fills in the chance of each wo_combat_number, as a share of WO_CERTAINTY. */
void wo_solve_combat(const wo_matchup *matchup, const wo_orders orders[WO_ARMIES],
                     uint64_t *counts);

typedef struct {
    double wins, troops_lost; /* the besieger's chance, and its mean */
} wo_assault_odds;

/* For an opening that has a garrison, or in which the besieged have nobody left. `wins` is NaN if
 * several pairs fight: they count by their troops, which have too many sums to weigh. */
wo_assault_odds wo_solve_assault(const wo_opening *opening, int besieger);

/* ---- Fingerprints ----
 *
 * Each hashes what bears on the odds, rather than how it was written: +10 for one army is the same
 * as -10 for the other, and a level counts for nothing beside a rating that is given. */

/* Equal for tables that give the same outcome for every roll. */
wo_fingerprint wo_fingerprint_decisions(const wo_decision_table *table);

wo_fingerprint wo_fingerprint_allied_battle(const wo_opening *opening);

/* Of a war: what is the same in every battle, apart from the troops; and what is not. */
wo_fingerprint wo_fingerprint_machine_forces(const wo_machine_scenario *scenario);
void wo_fingerprint_machine_stage(const wo_calendar *calendar, int stage, wo_fingerprint *print);

#endif
