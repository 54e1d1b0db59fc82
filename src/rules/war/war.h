/* Wars: battles in a row, each fought by the survivors of the last.
 *
 * This folder keeps the calendar, the reinforcements and the score of wins, and knows no rule set.
 * A rule set supplies a *campaign*: how a battle is fought, and what else carries over.
 */
#ifndef WO_RULES_WAR_WAR_H
#define WO_RULES_WAR_WAR_H

#include "engine/contest.h"
#include "rules/war/columns.h"
#include "rules/war/schedule.h"

/* One war in progress. */
typedef struct {
    int64_t *troops[WO_ARMIES]; /* by unit */
    void *state;                /* the campaign's, of its `state_size` */
    int stage;                  /* the battle in hand; before a rest, the one to come */
    wo_step next;
    bool recounted;      /* as in wo_position */
    int wins[WO_ARMIES]; /* with those of battles that are not listed */

    /* The dice of this battle: wo_dice_for(key, number). */
    uint64_t key, number;
    wo_dice dice;

    wo_u128 strength[WO_ARMIES]; /* that each army brings to it */

    /* What the campaign makes of it. */
    wo_result result;
    bool finished[WO_ARMIES];
} wo_war;

/* Each takes the campaign's `plan`. Those that take a war cannot fail, and only `describe`
 * allocates. Those that return a step return WO_STEP_NONE once the battle is over: they have then
 * taken its losses from the troops, and set `result` and `finished`. */
typedef struct {
    void (*begin)(const void *plan, wo_war *war);

    /* Passes the days before a battle, up to the arrival of its reinforcements. */
    void (*rest)(const void *plan, wo_war *war, const wo_referee *referee);

    /* Readies the armies for the battle, once the reinforcements have joined. */
    wo_step (*muster)(const void *plan, wo_war *war, wo_story *story);

    /* As in wo_stepper_ops, within the battle. */
    wo_step (*step)(const void *plan, wo_war *war, const wo_referee *referee);
    wo_step (*end)(const void *plan, wo_war *war, int army, wo_ending ending,
                   const wo_referee *referee);

    /* Adds the rule set's part to a position that has its units: all but the `war` keys. */
    void (*describe)(const void *plan, const wo_war *war, wo_arena *arena, wo_position *position);

    /* These four may be NULL. Of a war that is over: marks the characters' fates in its outcome,
     * and counts it unless `counts` is NULL; and tells what became of an army's characters. */
    void (*count)(const void *plan, const wo_war *war, wo_outcome *outcome, uint64_t *counts);
    void (*tell_characters)(const void *plan, const wo_war *war, int army, wo_story *story);

    /* As in wo_contest_ops, from a tally of the campaign's own counters. */
    void (*read_odds)(const void *plan, const wo_tally *tally, wo_odds *odds);
    void (*tabulate)(const void *plan, const wo_tally *tally, wo_report *report);

    /* As in wo_contest_ops, for the first battle. */
    void (*introduce)(const void *plan, wo_report *report);
    void (*check)(const void *plan, wo_story *story);
    void (*sum_up)(const void *plan, wo_table *sums);

    /* Adds lines on one battle's own ground, for `check`. */
    void (*check_stage)(const void *plan, int stage, wo_story *story);

    /* Adds all that bears on the odds of one battle and not on others. */
    void (*fingerprint_stage)(const void *plan, int stage, wo_fingerprint *print);
} wo_campaign_rules;

typedef struct {
    const wo_campaign_rules *rules;
    const void *plan;
    const wo_schedule *schedule;
    bool starts_in_mid_battle;
    bool ends_with_first_battle; /* whatever the dice: an army is overrun */
    const wo_roster *rosters[WO_ARMIES];
    const wo_character_name *characters; /* as in wo_contest */
    int character_count;

    /* An army's strength is the sum of count x weight, in `parts` of a point. */
    const int64_t *weights[WO_ARMIES]; /* by unit; NULL if every troop counts 1 */
    int64_t parts;

    /* For wars in columns. Without `column_rules`, they are fought one at a time. */
    const wo_column_rules *(*column_rules)(wo_kernel kernel);
    size_t column_count, scratch_size;
    bool takes_large_armies; /* as in rules/war/columns.h, if each unit's count fits a column */

    size_t state_size;
    size_t tally_size;          /* its counters, which are kept even for the odds alone */
    wo_fingerprint fingerprint; /* of all that is not in this struct, the schedule or one battle */
} wo_campaign;

/* Whether the first battle that is listed has its `days_before`. */
static inline bool wo_starts_with_rest(const wo_campaign *campaign) {
    return campaign->schedule->battles_fought > 0 && !campaign->starts_in_mid_battle;
}

/* Makes a contest of the whole war. False if there is no memory. */
bool wo_plan_war(const wo_campaign *campaign, wo_arena *arena, wo_contest *contest);

#endif
