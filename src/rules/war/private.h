/* What the files of this folder share. */
#ifndef WO_RULES_WAR_PRIVATE_H
#define WO_RULES_WAR_PRIVATE_H

#include "base/dice.h"
#include "engine/tables.h"
#include "rules/war/war.h"

/* ---- members.c ---- */

typedef struct {
    wo_schedule *schedule;
    const wo_fields *armies;
    wo_index units[WO_ARMIES];
    wo_index troop_names[WO_ARMIES], character_names[WO_ARMIES]; /* of the members */
    int64_t troops[WO_ARMIES]; /* with the reinforcements so far */
} wo_member_reader;

/* Reads `with`, `joins`, `reinforcements` and `latecomers` from an army's map in a battle. */
void wo_read_members(wo_member_reader *reader, const wo_fields *army, int stage);

/* Warns of those in a battle who have fought that day already, or who cannot have arrived. */
void wo_warn_of_members(const wo_schedule *schedule, const wo_fields *battle, int stage);

/* ---- roads.c ---- */

/* Whether the condition holds on some road from the start of the war, whatever results a war under
 * way has had. A road ends at a battle that `decides` if `stops_when_decided`. True also if the
 * search is too long. */
bool wo_can_hold(const wo_schedule *schedule, wo_stage_condition condition,
                 bool stops_when_decided);

/* The condition that all of these stages are fought. */
wo_stage_condition wo_all_fought(wo_stage_set stages);

/* The roads that a run counts, as a tree. A *fork* is a stage whose result some condition asks
 * about; in a war with no conditions, every stage is one. The root is the road so far, and each
 * node has a branch for each result of the next fork that is fought. A war with too many roads has
 * its tree cut off evenly, so that the later forks are not told apart. */
typedef struct {
    int16_t parent;
    int16_t fork;         /* the next on this road, or the stage count */
    int16_t first_branch; /* of WO_WAR_RESULTS in a row; 0 if it has none */
} wo_road_node;

enum { WO_MOST_ROAD_NODES = 4096 };

typedef struct {
    wo_road_node *nodes;
    int count;
    wo_stage_set forks;
    wo_stage_set branching; /* the forks at which some node has branches */
    bool is_full;           /* no condition is to come, so node n's first branch is 3n + 1 */
} wo_road_tree;

/* False if there is no memory. */
bool wo_grow_road_tree(const wo_schedule *schedule, wo_arena *arena, wo_road_tree *tree);

wo_road wo_road_to(const wo_schedule *schedule, const wo_road_tree *tree, int node);

/* Lists, for `check`, each different series of battles that the war can have, up to a few dozen. */
void wo_tell_roads(const wo_schedule *schedule, wo_story *story);

/* ---- The plan, and the counters of a run ----
 *
 *   results   one for each
 *   losses    for each army: the sum of its shares lost, and of their squares
 *   battles   for each stage, one for each result
 *   campaign  the rule set's own; a tally of the odds alone ends before or after these
 *   stages    for each: the strengths brought to it, how its wars ended, and where they went next
 *   units     a histogram of each unit's losses
 *   roads     for each node of the tree, the results of the wars that stopped there */

enum {
    WO_WAR_LOSSES = WO_RESULTS,
    WO_WAR_BATTLES = WO_WAR_LOSSES + WO_ARMIES * 2 * WO_SUM_SIZE,
};

/* A stage's counters. An army's strength has 128 bits, so it takes two sums: of its low halves, and
 * of its high. The rest are in rows of WO_WAR_RESULTS, by the battle's result: a row for each
 * result of the war; the same of the wars that it ended; and a row for each stage that can be next.
 */
enum {
    WO_STAGE_STRENGTH = 0,
    WO_STAGE_WAR_RESULTS = WO_STAGE_STRENGTH + WO_ARMIES * 2 * WO_SUM_SIZE,
    WO_STAGE_ENDINGS = WO_STAGE_WAR_RESULTS + WO_WAR_RESULTS * WO_WAR_RESULTS,
    WO_STAGE_FOLLOWERS = WO_STAGE_ENDINGS + WO_WAR_RESULTS * WO_WAR_RESULTS,
};

typedef struct {
    wo_campaign campaign;
    const wo_schedule *schedule;
    bool starts_with_rest;
    wo_road_tree roads;

    /* Where the counters are. */
    size_t campaign_counters, road_counters;
    size_t stage_counters[WO_MAX_WAR_BATTLES];
    int last_follower[WO_MAX_WAR_BATTLES]; /* the last stage that can be fought next */
    wo_histogram *units[WO_ARMIES];        /* each `most` is the unit with all who may join it */

    /* Wars are fought in columns, `rows` at a time, unless they have WO_NO_COLUMNS. */
    wo_column_width width;
    int rows;
    wo_column_layout layout;
} wo_war_plan;

static inline size_t wo_unit_count(const wo_war_plan *plan, int army) {
    return plan->schedule->armies[army].roster->unit_count;
}

static inline const char *wo_army_name(const wo_schedule *schedule, int army) {
    return schedule->armies[army].roster->name;
}

static inline size_t wo_battle_counters(int stage) {
    return WO_WAR_BATTLES + (size_t)stage * WO_RESULTS;
}

/* NULL if a batch does not have them. */
static inline uint64_t *wo_campaign_counts(const wo_war_plan *plan, const wo_batch *batch) {
    return batch->odds_only && !plan->campaign.rules->read_odds
               ? NULL
               : batch->counts + plan->campaign_counters;
}

/* The units of one of the contest's `parts`. */
static inline wo_member wo_units_of_part(const wo_schedule *schedule, wo_part part) {
    const wo_war_army *army = &schedule->armies[part.army];
    return army->lists_forces ? army->members[part.index]
                              : (wo_member){.first_unit = part.index, .unit_count = 1};
}

/* Within the whole tally, and within a stage's counters: the first of an army's two sums. */
static inline size_t wo_loss_sums(int army) {
    return WO_WAR_LOSSES + (size_t)army * 2 * WO_SUM_SIZE;
}

static inline size_t wo_strength_sums(int army) {
    return WO_STAGE_STRENGTH + (size_t)army * 2 * WO_SUM_SIZE;
}

/* Where a row starts, among rows of WO_WAR_RESULTS counters that start at `first`. */
static inline size_t wo_result_row(size_t first, int row) {
    return first + (size_t)row * WO_WAR_RESULTS;
}

/* Within a stage's counters: the row for the stage that is fought next. */
static inline size_t wo_follower_row(int stage, int next) {
    return WO_STAGE_FOLLOWERS + (size_t)(next - stage - 1) * WO_WAR_RESULTS;
}

/* The share of all that an army has `fielded` that it has `lost`, in parts of WO_WHOLE_ARMY. One
 * formula serves one war and columns of them, so that they agree. */
static inline int32_t wo_war_loss(double lost, double fielded) {
    return (int32_t)(lost * (WO_WHOLE_ARMY / (fielded + (fielded == 0))) + 0.5);
}

/* How many of a batch's wars to take next: they must be in one block of dice. */
static inline int wo_wars_at_once(const wo_war_plan *plan, const wo_batch *batch, size_t done) {
    return (int)wo_battles_in_block(batch->first + done,
                                    WO_MIN(batch->count - done, (size_t)plan->rows));
}

/* The days that are counted before a first stage that has no rest: it is under way on its day. */
static inline int wo_days_at_once(const wo_schedule *schedule) {
    return schedule->is_dated ? wo_days_listed_before(schedule, schedule->first_stage) : 0;
}

/* ---- Who wins. These have no branches, so that they serve columns too. ---- */

enum { WO_WAR_GOES_ON = WO_RESULTS };

static inline int wo_result_by_lead(int lead) {
    return lead == 0 ? WO_DRAW : lead < 0;
}

/* The result of a war after a battle that does not decide it, or WO_WAR_GOES_ON. */
static inline int wo_judge_war(int first_points, int second_points, int first_finished,
                               int second_finished, int points_needed) {
    int any_finished = first_finished | second_finished;
    int lead = any_finished ? second_finished - first_finished : first_points - second_points;
    int is_over = any_finished | (WO_MAX(first_points, second_points) >= points_needed);
    return is_over ? wo_result_by_lead(lead) : WO_WAR_GOES_ON;
}

static inline int wo_points_needed(const wo_schedule *schedule) {
    return schedule->wins_needed ? schedule->wins_needed : INT32_MAX;
}

/* ---- stepping.c ---- */

wo_stepper wo_war_stepper(const wo_war_plan *plan);

/* The scratch must hold the stepper's state. */
void wo_fight_wars_in_turn(const wo_war_plan *plan, const wo_batch *batch);

/* ---- state_keys.c ---- */

/* As in wo_stepper_ops, but for the outcome. The second takes the position that the first gave. */
void wo_describe_war(const wo_campaign *campaign, const wo_war *war, wo_arena *arena,
                     wo_position *position);
void wo_describe_after_war(const wo_campaign *campaign, const wo_war *war, int days,
                           wo_arena *arena, wo_position *position);

/* ---- kernel.c, for one instruction set ---- */

typedef struct {
    void (*fight)(const wo_war_plan *plan, const wo_batch *batch);
} wo_war_kernel;

WO_DECLARE_WAR_KERNELS(wo_war_kernel, wo_war_kernel);

/* The columns that last for one battle. Those that close up as wars end follow them: these, the
 * arrivals, the troops added to units, the campaign's own, and the troops. */
enum {
    WO_COLUMN_FIGHTS,
    WO_COLUMN_COMES, /* a mask like the last, but with the rows in which an army does not appear */
    WO_COLUMN_DAYS,
    WO_COLUMN_RESULT,
    WO_COLUMN_BROKEN,
    WO_COLUMN_STRENGTH = WO_COLUMN_BROKEN + WO_ARMIES,
    WO_COLUMN_VERDICT = WO_COLUMN_STRENGTH + WO_ARMIES,
    WO_COLUMN_FIELDED,
    WO_COLUMN_LOSS,
    WO_COLUMN_IS_OVER, /* of 16-bit numbers, like the next two, which are lists of rows */
    WO_COLUMN_ENDED,
    WO_COLUMN_GOING_ON,
    WO_COLUMN_NUMBER,
    WO_COLUMN_TODAY,
    WO_COLUMN_POINTS,
    WO_COLUMN_ARRIVALS = WO_COLUMN_POINTS + WO_ARMIES,
};

static inline size_t wo_war_column_count(const wo_war_plan *plan) {
    return WO_COLUMN_ARRIVALS + plan->layout.arrival_count + plan->layout.growing_count +
           plan->campaign.column_count + wo_unit_count(plan, 0) + wo_unit_count(plan, 1);
}

/* The gap keeps the columns out of each other's cache sets. */
static inline size_t wo_war_stride(const wo_war_plan *plan) {
    return (size_t)plan->rows + WO_CACHE_LINE / sizeof(int32_t);
}

/* The scratch holds the campaign's own, then the columns, and then rows of bytes with a byte for
 * each war: these, and each stage's result. */
enum { WO_BYTES_VERDICT, WO_BYTES_IF, WO_BYTES_UNLESS, WO_BYTES_RESULTS };

static inline size_t wo_war_figure_size(const wo_war_plan *plan) {
    return plan->width == WO_WIDE_COLUMNS ? sizeof(int64_t) : sizeof(int32_t);
}

static inline size_t wo_war_columns_start(const wo_war_plan *plan) {
    size_t size = plan->campaign.scratch_size * (wo_war_figure_size(plan) / sizeof(int32_t));
    return (size + WO_CACHE_LINE - 1) / WO_CACHE_LINE * WO_CACHE_LINE;
}

static inline size_t wo_war_columns_size(const wo_war_plan *plan) {
    return wo_war_columns_start(plan) +
           wo_war_column_count(plan) * wo_war_stride(plan) * wo_war_figure_size(plan) +
           (size_t)(WO_BYTES_RESULTS + plan->schedule->stage_count) * (size_t)plan->rows;
}

/* ---- tables.c and check.c, as in wo_contest_ops ---- */

void wo_read_war_odds(const void *plan, const wo_tally *tally, wo_odds *odds);
bool wo_read_war_part_losses(const void *plan, const wo_tally *tally, int army, wo_moments *lost);
void wo_tabulate_wars(const void *plan, const wo_tally *tally, wo_report *report);
void wo_introduce_war(const void *plan, wo_report *report);
void wo_write_war_sheet(const void *plan, wo_battle_page page, wo_report *report);
void wo_check_war(const void *plan, wo_story *story);
void wo_sum_up_war(const void *plan, wo_table *sums);

/* A line for each of an army's units that these troops join, under a word such as "Reinforcements".
 */
void wo_tell_reinforcements(const char *what, const wo_reinforcements *reinforcements,
                            const wo_roster *roster, wo_story *story);

/* Lines on who joins an army at a stage, and who is there if not all are. */
void wo_tell_members(const wo_war_army *army, wo_stage_set fought, int stage, wo_story *story);

/* An army's name, or "draw". */
static inline const char *wo_result_name(const wo_schedule *schedule, int result) {
    return result < WO_ARMIES ? wo_army_name(schedule, result) : "draw";
}

#endif
