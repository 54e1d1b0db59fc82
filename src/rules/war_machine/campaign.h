/* A War Machine war, planned for the reference and for the kernel in fast/. */
#ifndef WO_RULES_WAR_MACHINE_CAMPAIGN_H
#define WO_RULES_WAR_MACHINE_CAMPAIGN_H

#include "rules/war_machine/contests.h"

/* ---- What the kernel for wars needs to have worked out beforehand ---- */

enum {
    /* Within these, every sum of the rules fits in 32 bits, and so does troops x units. */
    WO_MOST_TROOPS_IN_COLUMNS = 1 << 21,
    WO_MOST_UNITS_IN_COLUMNS = 1 << 9,

    WO_BLOCK_ROWS = 256,          /* that the kernel takes through a whole battle at a time */
    WO_WEEKS_TO_STARVE_ALL = 160, /* a tenth a week leaves nobody of that many troops */
    WO_NO_SLOT = -1,
    WO_NO_COMBAT = 1000, /* among `tactic_leads` */
};

/* One army's wo_consequences in 16 bits, so that one load fetches both armies'. */
enum {
    WO_PACKED_LOSS = 63,
    WO_PACKED_FATIGUE_SHIFT = 6,
    WO_PACKED_SPARED = 1 << 8,
    WO_PACKED_SAVES_WOUNDED = 1 << 9,
    WO_PACKED_ROUTED = 1 << 10,
    WO_PACKED_BITS = 16,
};

/* The wounded who will be back for a stage wait in a *slot*, which is a column for each unit. A
 * slot is used again once they have left it. */
typedef struct {
    wo_awards awards[WO_ARMIES];
    int for_a_win[WO_ARMIES], for_mercy[WO_ARMIES]; /* what each adds to the points, once earned */
    const int32_t *consequences;                    /* packed, by wo_combat_number */
    int slot;                                       /* of those who are back for it */
    int slot_after[WO_D4]; /* of those who take 1, 2, 3 or 4 months to heal after it */
} wo_war_kernel_stage;

/* The campaign's own columns: these for each army, and then the slots. */
enum {
    WO_FATIGUE_COLUMN = 0,
    WO_MERCY_COLUMN = WO_FATIGUE_COLUMN + WO_ARMIES, /* the day on which it is forgotten */
    WO_FIRST_SLOT_COLUMN = WO_MERCY_COLUMN + WO_ARMIES,
};

typedef struct {
    wo_war_kernel_stage *stages;
    int32_t tactic_leads[WO_TACTIC_PAIRS]; /* what each pair adds to the first army's lead */
    int slot_count;
    bool rating_varies[WO_ARMIES]; /* with the troops or the victories */
} wo_war_kernel_plan;

/* Offers the war its columns, if it fits them. False if there is no memory. */
bool wo_plan_machine_war_kernel(const wo_opening *opening, wo_arena *arena,
                                wo_war_kernel_plan *plan, wo_campaign *war);

WO_DECLARE_KERNELS(wo_column_rules, wo_machine_column_rules);

/* ---- The plan ---- */

typedef int64_t wo_troops_by_force[WO_ARMIES][WO_MAX_FORCES];

typedef struct {
    wo_opening opening;
    wo_war_kernel_plan kernel; /* only if the wars can be fought in columns */

    /* Only if an army lists its forces. */
    wo_troops_by_force *joined; /* by stage: all who have joined by then */
    wo_force_counters forces[WO_ARMIES][WO_MAX_FORCES];
} wo_machine_campaign;

#endif
