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
    int fixed_tactics;                            /* the pair, unless they are mixed */
    uint16_t combats[WO_TACTIC_PAIRS * WO_LEADS]; /* the wo_combat_number, by pair and lead */
    int16_t tying_leads[WO_LOOKUP_SIZE]; /* by pair: the lead that is rolled again, or WO_LEADS */
    wo_outcome outcomes[WO_COMBATS];
} wo_decision_table;

void wo_fill_decision_table(const wo_deployment *deployment, const wo_matchup *matchup,
                            wo_decision_table *table);

/* ---- Combats whose forces differ from battle to battle: among allies, and in wars ---- */

/* The place of each part of one army's wo_consequences, when they are packed as its *outcome*. Each
 * ends where the next starts. The second army's follows the first's in the same number. */
enum {
    WO_OUTCOME_ENDING = 0, /* a bit for each wo_ending */
    WO_OUTCOME_FATIGUE = 4,
    WO_OUTCOME_WON = 6,
    WO_OUTCOME_SAVES_WOUNDED = 7,
    WO_OUTCOME_LOSS = 8,
    WO_OUTCOME_END = 14,
    WO_OUTCOME_BITS = 16,
};

enum { WO_ENDING_BITS = (1 << WO_MACHINE_ENDINGS) - 1 };

WO_RULE int32_t wo_outcome_for(int32_t both, int army) {
    return army ? both >> WO_OUTCOME_BITS : both;
}

WO_RULE int32_t wo_loss_in(int32_t outcome) {
    return outcome >> WO_OUTCOME_LOSS & ((1 << (WO_OUTCOME_END - WO_OUTCOME_LOSS)) - 1);
}

/* These two take *marks*: one army's outcomes, or'ed together. */

/* The best of the endings that have a bit, or WO_DESTROYED if none has. */
WO_RULE int32_t wo_best_ending(int32_t marks) {
    return ((marks & 1) == 0) + ((marks & 3) == 0) + ((marks & 7) == 0);
}

WO_RULE int32_t wo_worst_fatigue(int32_t marks) {
    return WO_MIN(marks >> WO_OUTCOME_FATIGUE & 3, WO_SERIOUS);
}

/* Any wider margin has the same row of the results. */
static inline int wo_widest_margin(void) {
    return WO_COMBAT_RESULTS[WO_PRINTED_ROWS - 1].from;
}

enum { WO_NEITHER_ATTACKS = 1000, WO_COARSE_RATIO_STEP = 10, WO_MOST_LISTED_RATIO = 160 };

/* What is the same in every battle. Only the pairs of tactics that can come up are filled in. */
typedef struct {
    const wo_machine_scenario *scenario;
    const wo_orders *orders; /* for each army */
    int fixed_tactics;       /* the pair, unless they are mixed */

    /* By pair: what they add to the first army's lead, or WO_NEITHER_ATTACKS; and the place of a
     * difference of 0 among their `outcomes`, which run to the widest margin on either side. */
    int16_t tactic_leads[WO_LOOKUP_SIZE], tactic_outcomes[WO_LOOKUP_SIZE];
    const int32_t *outcomes;
    int32_t at_walls; /* added to that place for a combat with a garrison */

    /* wo_ratio_bonus is the sum of two parts: one for each ratio from 1 to 16 halves, and one that
     * rises only at coarse steps. */
    uint8_t fine_ratios[16], coarse_ratios[16];
    int coarse_ratios_from;
} wo_combat_tables;

/* `walled` is the army that may have a garrison, or WO_NO_GARRISON. The orders are not copied. NULL
 * if there is no memory. */
const wo_combat_tables *wo_make_combat_tables(const wo_machine_scenario *scenario,
                                              const wo_orders orders[WO_ARMIES], int walled,
                                              wo_arena *arena);

/* ---- Blocks: a few hundred battles, which are fought while they are in the cache ---- */

enum { WO_BLOCK_ROWS = 256, WO_ALL_FORCES = WO_ARMIES * WO_MAX_FORCES };

/* The gap after a column keeps the same row of several out of each other's way in the cache. */
enum { WO_BLOCK_STRIDE = WO_BLOCK_ROWS + WO_CACHE_LINE / sizeof(int32_t) };

typedef wo_figure wo_block_column[WO_BLOCK_STRIDE] __attribute__((aligned(WO_CACHE_LINE)));

/* A force at a battle. It has no troops in a row where it does not fight. */
typedef struct {
    wo_block_column present; /* a mask; only in a war */
    wo_block_column troops, br, troop_class, flight, points, fatigue;
    wo_block_column casualties, tended, scattered; /* as in wo_force_result */
    wo_block_column marks;                         /* of its pieces: their endings and fatigue */
} wo_force_block;

/* A force's place among those that are `listed` for a battle, the first army's first. */
static inline int wo_place_of_force(const wo_force_set listed[WO_ARMIES], int army, int force) {
    return (army ? __builtin_popcount(listed[0]) : 0) +
           __builtin_popcount(listed[army] & wo_all_forces(force));
}

/* Each `force` of a wo_force_set. */
#define WO_EACH_FORCE(set)                                                                         \
    for (wo_force_set left_ = (set); left_; left_ &= left_ - 1)                                    \
        for (int force = __builtin_ctz(left_); force >= 0; force = -1)

/* The offsets (base/dice.h) of battles `first` onwards, which are all in one block of dice. */
static inline void wo_list_offsets(uint64_t first, int count, uint32_t *offsets) {
    offsets[0] = wo_dice_offset(first);
    for (int row = 1; row < WO_ROW_MULTIPLE; row++) {
        offsets[row] = wo_later_offset(offsets[row - 1], 1);
    }
    for (int row = WO_ROW_MULTIPLE; row < count; row++) {
        offsets[row] = wo_later_offset(offsets[row - WO_ROW_MULTIPLE], WO_ROW_MULTIPLE);
    }
}

/* ---- Several forces a side (pairing_kernel.c and allies_kernel.c) ----
 *
 * The kernel fights a battle in each row of a block, for a battle on its own or for a war. A force
 * must have fewer than 1 << WO_ALLIES_TROOP_BITS troops, its BR and its points must come to no more
 * than WO_ALLIES_MOST_RATING either way, and `split: halves` is not for it. */

enum { WO_ALLIES_TROOP_BITS = 21, WO_ALLIES_MOST_RATING = 15000 };

enum {
    WO_QUEUE_COLUMNS = 13 + 4 * WO_ALL_FORCES,
    WO_QUEUE_STRIDE = WO_BLOCK_ROWS + WO_MOST_LANES,
};

/* Room for the kernel to work in. */
typedef struct {
    _Alignas(WO_CACHE_LINE) int16_t columns[WO_QUEUE_COLUMNS * WO_QUEUE_STRIDE];
    int32_t verdicts[WO_BLOCK_ROWS + 1]; /* for one force a side, they have its whole outcome */
} wo_allies_queue;

typedef struct {
    const wo_combat_tables *tables;
    int rows;             /* a multiple of WO_ROW_MULTIPLE */
    bool all_begin_alike; /* so the forces are read from the first WO_LANES rows alone */
    uint64_t block_key;
    const uint32_t *offsets;
    wo_force_set listed[WO_ARMIES];
    wo_allies_queue *queue;

    /* By wo_place_of_force. */
    wo_force_block *forces;
    wo_awards awards[WO_ALL_FORCES]; /* but for their `points` */

    /* These mean nothing in a row where a side has no troops. */
    int32_t *result;
    int32_t *endings[WO_ARMIES], *spared[WO_ARMIES]; /* as in wo_side_result */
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
