/* Wars: battles, each fought by the survivors of those before it.
 *
 * This folder keeps the days, the roads, the points and who is present, and knows no rule set. A
 * rule set supplies a *campaign*: how a battle is fought, and what else carries over.
 */
#ifndef WO_RULES_WAR_WAR_H
#define WO_RULES_WAR_WAR_H

#include "engine/position.h"
#include "rules/war/columns.h"

/* One war in progress. */
typedef struct {
    const wo_schedule *schedule;
    wo_road road;
    wo_stage_set fought; /* with the battle in hand, once the days before it have passed */
    int stage;           /* the battle in hand; before a rest, the one to come */
    int today;           /* counted from the start of the scenario */
    int points[WO_ARMIES];
    wo_step next;
    bool recounted; /* as in wo_position */

    /* By unit. */
    int64_t *troops[WO_ARMIES];                  /* in the ranks */
    int64_t *joined[WO_ARMIES];                  /* the roster, and all who have joined since */
    int64_t *joining[WO_ARMIES];                 /* when the battle in hand is over */
    int64_t *lost[WO_ARMIES], *spare[WO_ARMIES]; /* room to work in, within one step */

    void *state; /* the campaign's, of its `state_size` */

    uint64_t seed, number;
    wo_dice dice; /* of the battle in hand */

    wo_u128 strength[WO_ARMIES]; /* of those who are present at it */

    /* What the campaign makes of it. An army that is `broken` is finished if all of its troops were
     * there. */
    wo_result result;
    bool broken[WO_ARMIES];
} wo_war;

static inline wo_dice wo_dice_at(const wo_war *war, int stage) {
    return wo_dice_for(wo_dice_key(war->seed, stage), war->number);
}

/* The bytes for a war's arrays by unit, which the campaign's state follows. */
size_t wo_war_arrays_size(const wo_schedule *schedule);

/* Starts a war as its schedule has it, before the first stage. Only the campaign's state is left to
 * fill in. */
void wo_start_war(wo_war *war, const wo_schedule *schedule, int64_t *memory, uint64_t seed,
                  uint64_t number);

/* Points a war, or a copy of one, to its arrays and its campaign's state in `memory`. */
void wo_point_war_at(wo_war *war, int64_t *memory);

/* The same for a copy that is to go on with other dice. */
void wo_branch_war(wo_war *war, int64_t *memory, uint64_t seed, uint64_t number);

/* Once a battle is over, adds to the troops all who are `joining`. */
void wo_take_in_latecomers(wo_war *war, int army, wo_story *story);

static inline bool wo_is_at_battle(const wo_war *war, const wo_member *member) {
    return wo_is_present(member, war->fought, war->stage);
}

/* Adds both armies' units to a position. */
void wo_describe_war_units(const wo_war *war, wo_arena *arena, wo_position *position);

/* Each takes the campaign's `plan`. Those that take a war cannot fail, and only those that
 * describe it allocate. Those that return a step return WO_STEP_NONE once the battle is over: they
 * have then taken its losses from the troops, and set `result` and `broken`. */
typedef struct {
    void (*begin)(const void *plan, wo_war *war);

    /* Does all that needs no dice in the days before a battle, which `today` counts already. Its
     * reinforcements have not yet come. */
    void (*pass_days)(const void *plan, wo_war *war, int days, wo_story *story);

    /* Rolls for whoever may be back in the ranks by now. May be NULL. */
    void (*recover)(const void *plan, wo_war *war, const wo_referee *referee);

    /* Readies those who are present for the battle. Both armies have troops there. */
    wo_step (*muster)(const void *plan, wo_war *war, const wo_referee *referee);

    /* In place of `muster`, when an army has no troops there. May be NULL. */
    void (*forfeit)(wo_war *war);

    /* As in wo_stepper_ops, within the battle. */
    wo_step (*step)(const void *plan, wo_war *war, const wo_referee *referee);
    wo_step (*end)(const void *plan, wo_war *war, int army, wo_ending ending,
                   const wo_referee *referee);

    /* So are these. `wound` is NULL without characters. The war has added those who `join` to its
     * `joining`, and has mended its own part of a `branch`, which may be NULL. */
    void (*wound)(wo_war *war, int character, int damage, wo_story *story);
    void (*join)(wo_war *war, int64_t count, wo_story *story);
    const char *(*resume)(const void *plan, wo_war *war, const wo_war *earlier);
    void (*branch)(wo_war *war);

    /* Adds the rule set's part to a position that has its units: all but the `war` keys. */
    void (*describe)(const void *plan, const wo_war *war, wo_arena *arena, wo_position *position);

    /* Makes the position of a war that is over into next week's armies, that many days later. */
    void (*describe_after)(const void *plan, const wo_war *war, int days, wo_arena *arena,
                           wo_position *position);

    /* These five may be NULL. Of a war that is over: marks the characters' fates in its outcome,
     * and counts it unless `counts` is NULL; and tells what became of an army's characters. */
    void (*count)(const void *plan, const wo_war *war, wo_outcome *outcome, uint64_t *counts);
    void (*tell_characters)(const void *plan, const wo_war *war, int army, wo_story *story);

    /* As in wo_contest_ops, from a tally of the campaign's own counters. Those are kept for the
     * odds alone only if it has `read_odds`. The second is for an army that lists its forces. */
    void (*read_odds)(const void *plan, const wo_tally *tally, wo_odds *odds);
    void (*read_force_losses)(const void *plan, const wo_tally *tally, int army, wo_moments *lost);
    void (*tabulate)(const void *plan, const wo_tally *tally, wo_report *report);

    /* As in wo_contest_ops, for the first battle. */
    void (*introduce)(const void *plan, wo_report *report);
    void (*check)(const void *plan, wo_story *story);
    void (*sum_up)(const void *plan, wo_table *sums);

    /* As in wo_contest_ops. */
    void (*write_sheet)(const void *plan, wo_battle_page page, wo_report *report);

    /* Adds lines on one battle's own ground, for `check`. */
    void (*check_stage)(const void *plan, int stage, wo_story *story);

    /* Adds all that bears on the odds of one battle and not on others, its days included. */
    void (*fingerprint_stage)(const void *plan, int stage, wo_fingerprint *print);

    /* The rules for wars in columns. */
    const wo_column_rules *(*column_rules)(wo_kernel kernel, wo_column_width width);
} wo_campaign_rules;

typedef struct {
    const wo_campaign_rules *rules;
    const void *plan;
    const wo_schedule *schedule;
    bool starts_in_mid_battle;
    bool starts_with_rolls;              /* for rest or recovery, even if no days pass first */
    bool ends_with_first_battle;         /* whatever the dice: an army is overrun */
    const wo_character_name *characters; /* as in wo_contest */
    int character_count;

    /* An army's strength is the sum of count x weight, in `parts` of a point. */
    const int64_t *weights[WO_ARMIES]; /* by unit; NULL if every troop counts 1 */
    int64_t parts;

    /* Those who are not in the roster's counts, but whom the campaign may bring back. */
    wo_reinforcements expected[WO_ARMIES];

    wo_column_width
        width; /* the least that the rule set needs; `scratch_size` is for narrow columns */
    size_t column_count, scratch_size;

    int battle_cost; /* as a contest's `cost` */
    size_t state_size;
    size_t tally_size;          /* its own counters */
    wo_fingerprint fingerprint; /* of all that is not in this struct, the schedule or one battle */
} wo_campaign;

/* Whether days or rolls come before the first stage. */
static inline bool wo_starts_with_rest(const wo_campaign *campaign) {
    const wo_schedule *schedule = campaign->schedule;
    return !campaign->starts_in_mid_battle &&
           (campaign->starts_with_rolls ||
            wo_battles_so_far(schedule, wo_stages_fought(&schedule->past)) > 0 ||
            wo_days_listed_before(schedule, schedule->first_stage) > 0);
}

/* What each of an army's units comes to with all who may join it; NULL if there is no memory. */
int64_t *wo_most_troops(const wo_campaign *campaign, int army, wo_arena *arena);

/* The schedule of a contest that is a war, whose plan starts with its campaign; else NULL. */
static inline const wo_schedule *wo_schedule_of(const wo_contest *contest) {
    return contest->battle_count ? ((const wo_campaign *)contest->plan)->schedule : NULL;
}

/* Makes a contest of the whole war. False if there is no memory. */
bool wo_plan_war(const wo_campaign *campaign, wo_arena *arena, wo_contest *contest);

#endif
