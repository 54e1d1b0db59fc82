/* A War Machine war, planned for the reference and for the kernel in fast/. */
#ifndef WO_RULES_WAR_MACHINE_CAMPAIGN_H
#define WO_RULES_WAR_MACHINE_CAMPAIGN_H

#include "rules/war_machine/contests.h"

/* ---- What the kernel for wars needs to have worked out beforehand ---- */

enum {
    /* Within these, every sum of the rules fits a narrow column. The first is for an army's troops,
       and the second for those x a force's units. */
    WO_MOST_TROOPS_IN_COLUMNS = (1 << WO_ALLIES_TROOP_BITS) - 1,
    WO_MOST_CLAIMS_IN_COLUMNS = 1 << 30,

    WO_WEEKS_TO_STARVE_ALL = 300, /* a tenth a week leaves nobody of any army */
};

/* Those who leave the ranks at a stage wait in a *slot*: a column of days back for each army, and
 * then one for each unit. A slot is used again once they are sure to have left it. */
typedef struct {
    int slot;                    /* WO_NEVER_BACK if the war is over too soon */
    int first_stage, last_stage; /* for which they can be back */
} wo_waiting;

enum { WO_NEVER_BACK = -1 };

typedef struct {
    wo_force_set listed[WO_ARMIES];
    uint8_t places[WO_ARMIES][WO_MAX_FORCES]; /* wo_place_of_force */
    bool is_one_pair;                         /* it lists one force a side, or none */
    int walled; /* the army that lists a garrison, or WO_NO_GARRISON */
    const wo_combat_tables *tables;
    wo_waiting waiting[WO_ABSENCES];
} wo_war_kernel_stage;

/* The campaign's own columns are these, then each figure of each force's record, and the slots. */
enum {
    WO_OFFSET_COLUMN, /* of the war's dice */
    WO_LISTED_WEEKS_COLUMN,
    WO_FIRST_RECORD_COLUMN = WO_LISTED_WEEKS_COLUMN + WO_ARMIES,
};

typedef struct {
    wo_war_kernel_stage *stages;
    size_t first_slot_column, slot_columns;
    wo_force_set rating_varies[WO_ARMIES]; /* with the troops or the victories */
    size_t most_units;                     /* in a force */
} wo_war_kernel_plan;

/* The kernel's scratch has a wo_allies_queue, a wo_force_block for each force, and then these for
 * each unit of a force. */
enum { WO_COLUMNS_A_UNIT = 3 };

/* Offers the war its columns, if it fits them. False if there is no memory. */
bool wo_plan_machine_war_kernel(const wo_opening *opening, wo_arena *arena,
                                wo_war_kernel_plan *plan, wo_campaign *war);

WO_DECLARE_WAR_KERNELS(wo_column_rules, wo_machine_column_rules);

/* ---- The plan ---- */

typedef struct {
    wo_opening opening;
    wo_war_kernel_plan kernel;                          /* only if the wars fit columns */
    wo_force_counters forces[WO_ARMIES][WO_MAX_FORCES]; /* only if an army lists its forces */
} wo_machine_campaign;

/* A force counts as having held in its last battle, and as routed in any. */
static inline unsigned wo_endings_in_war(unsigned endings) {
    return endings | (endings & WO_EVER_ROUTED ? 1U << WO_ROUTED : 0);
}

#endif
