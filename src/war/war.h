/* Wars: battles in a row, each fought by the survivors of the last.
 *
 * This folder keeps the calendar, the reinforcements and the score of wins, and knows no rule set.
 * A rule set supplies a *campaign*: how a battle is fought, and what else carries over.
 */
#ifndef WO_WAR_WAR_H
#define WO_WAR_WAR_H

#include "base/limits.h"
#include "engine/contest.h"
#include "input/armies.h"

typedef struct {
    size_t unit;
    int64_t count;
} wo_reinforcement;

/* One of a war's battles, before it is fought. */
typedef struct {
    const char *name;
    int days_before;
    wo_reinforcement *reinforcements[WO_ARMIES];
    size_t reinforcement_counts[WO_ARMIES];
} wo_stage;

typedef struct {
    wo_stage *stages;
    int stage_count; /* 0 if the scenario has no war */
    int wins_needed; /* 0: every battle is fought */
} wo_schedule;

/* Reads a rule set's keys for one army in one battle. Those that the battle leaves out come from
 * the army itself. Called for army 0 and then army 1, battle by battle. */
typedef void wo_read_stage_fn(wo_fields *army, int stage, void *context);

/* How many battles `war` lists, for making room before it is read. */
size_t wo_count_stages(const wo_fields *top);

/* Reads `war`, if it is there. */
bool wo_read_schedule(wo_fields *top, const wo_fields armies[WO_ARMIES],
                      const wo_roster *const rosters[WO_ARMIES], wo_read_stage_fn *read_stage,
                      void *context, wo_schedule *schedule);

/* Adds a battle's reinforcements to an army's `troops`, by unit. */
void wo_reinforce(const wo_stage *stage, int army, int64_t *troops);

void wo_tell_reinforcements(wo_text *story, const wo_stage *stage, const wo_roster *roster,
                            int army);

/* The troops that an army brings to the first battle; NULL if there is no memory. */
int64_t *wo_opening_troops(const wo_schedule *schedule, const wo_roster *roster, int army,
                           wo_arena *arena);

/* One war in progress. */
typedef struct {
    uint64_t number;
    int64_t *troops[WO_ARMIES]; /* by unit */
    void *state;                /* the campaign's, of its `state_size` */
    int wins[WO_ARMIES];

    /* Given to the campaign for each battle. */
    wo_dice dice;
    wo_u128 strength[WO_ARMIES];

    /* What the campaign makes of it. */
    wo_result result;
    bool finished[WO_ARMIES];
} wo_war;

/* The same battle of many wars, so that a vector kernel can fight them together. */
enum { WO_MOST_WARS_AT_ONCE = 1024 };

typedef struct {
    int stage;
    wo_war *const *wars;
    int count;
    wo_kernel kernel;
    void *scratch;  /* of the campaign's `scratch_size` */
    wo_text *story; /* not NULL only for one war on the reference kernel */
} wo_front;

/* Each takes the campaign's `plan`. The first four cannot fail or allocate. */
typedef struct {
    void (*begin)(const void *plan, wo_war *war);

    /* Passes the days before a battle other than the first. */
    void (*rest)(const void *plan, int stage, wo_war *war, wo_text *story);

    /* Fights each war's battle, takes the losses from its troops, and gives its verdict. */
    void (*fight)(const void *plan, const wo_front *front);

    /* Counts a war that is over, and makes tables of those counts. Both may be NULL. */
    void (*count)(const void *plan, const wo_war *war, uint64_t *counts);
    void (*tabulate)(const void *plan, const uint64_t *counts, uint64_t total, wo_report *report);

    /* As in wo_contest_ops, for the first battle. */
    void (*introduce)(const void *plan, wo_report *report);
    void (*check)(const void *plan, wo_text *story);

    /* Adds indented lines on one battle's own ground, for `check`. */
    void (*check_stage)(const void *plan, int stage, wo_text *story);
} wo_campaign_ops;

typedef struct {
    const wo_campaign_ops *ops;
    const void *plan;
    const wo_schedule *schedule;
    const wo_roster *rosters[WO_ARMIES];

    /* An army's strength is the sum of count x weight, in `parts` of a point. */
    const int64_t *weights[WO_ARMIES]; /* by unit; NULL if every troop counts 1 */
    int64_t parts;

    size_t state_size, scratch_size, tally_size;
    wo_fingerprint fingerprint; /* of all that is not in this struct or the schedule */
} wo_campaign;

/* Makes a contest of the whole war. False if there is no memory. */
bool wo_plan_war(const wo_campaign *campaign, wo_arena *arena, wo_contest *contest);

#endif
