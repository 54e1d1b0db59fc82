/* The `war` section of a scenario: which battles are fought, when, and who is there. */
#ifndef WO_RULES_WAR_SCHEDULE_H
#define WO_RULES_WAR_SCHEDULE_H

#include "engine/contest.h"

/* ---- Stages and roads ----
 *
 * A *stage* is a battle as it is listed, whether or not it comes to be fought. A *road* is the
 * results of the stages that have been fought. */

/* A bit for each stage. */
typedef wo_u128 wo_stage_set;

static inline wo_stage_set wo_stage_bit(int stage) {
    return (wo_stage_set)1 << stage;
}

static inline bool wo_has_stage(wo_stage_set set, int stage) {
    return (set >> stage & 1) != 0;
}

/* A war counts a stalemate as a draw, so it has the first three wo_results. */
enum { WO_WAR_RESULTS = WO_DRAW + 1 };

typedef struct {
    wo_stage_set by_result[WO_WAR_RESULTS];
} wo_road;

static inline wo_stage_set wo_stages_fought(const wo_road *road) {
    return road->by_result[WO_FIRST_WINS] | road->by_result[WO_SECOND_WINS] |
           road->by_result[WO_DRAW];
}

static inline void wo_add_result(wo_road *road, int stage, int result) {
    road->by_result[WO_MIN(result, WO_DRAW)] |= wo_stage_bit(stage);
}

/* One of the WO_WAR_RESULTS, or WO_NOT_FOUGHT. */
int wo_result_on(const wo_road *road, int stage);

/* An `if` or an `unless`. It holds if each stage that it names has a result that it accepts. */
typedef struct {
    wo_stage_set named;
    wo_road accepted;
    bool names_removed_battle; /* a PATH took it out of the scenario, so it is never fought */
} wo_stage_condition;

static inline bool wo_is_given(const wo_stage_condition *condition) {
    return condition->named || condition->names_removed_battle;
}

bool wo_holds_on(const wo_stage_condition *condition, const wo_road *road);

typedef struct {
    size_t unit;
    int64_t count;
} wo_reinforcement;

typedef struct {
    wo_reinforcement *items;
    size_t count;
} wo_reinforcements;

typedef struct {
    const char *name;
    int day, days_before; /* the first counts if the schedule `is_dated`, and else the second */
    int worth;
    bool decides;
    wo_stage_condition only_if, unless;
    wo_reinforcements reinforcements[WO_ARMIES], latecomers[WO_ARMIES];
} wo_stage;

/* Whether a war that comes to this stage by this road fights it. */
bool wo_is_fought_on(const wo_stage *stage, const wo_road *road);

static inline bool wo_is_conditional(const wo_stage *stage) {
    return wo_is_given(&stage->only_if) || wo_is_given(&stage->unless);
}

/* ---- Members ----
 *
 * Those whom `with` and `joins` can name. */

typedef enum { WO_MEMBER_UNIT, WO_MEMBER_FORCE, WO_MEMBER_CHARACTER } wo_member_kind;

typedef struct {
    wo_stage_set rests_in; /* the stages whose `with` leaves it out */
    wo_stage_set joins_in; /* if there are any, it is absent until one of them is fought */
    const char *name;
    wo_member_kind kind;
    int number;                    /* its rule set's own, for a force or a character */
    size_t first_unit, unit_count; /* in its army's roster */
} wo_member;

static inline bool wo_has_arrived(const wo_member *member, wo_stage_set fought) {
    return !member->joins_in || (member->joins_in & fought) != 0;
}

/* `fought` has this stage too. */
static inline bool wo_is_present(const wo_member *member, wo_stage_set fought, int stage) {
    return !wo_has_stage(member->rests_in, stage) && wo_has_arrived(member, fought);
}

typedef struct {
    const wo_roster *roster;
    wo_member *members; /* first those who have troops, in the roster's order */
    size_t member_count;
    bool lists_forces;    /* its members are forces that the scenario names */
    bool is_ever_divided; /* some member rests or joins */
} wo_war_army;

/* ---- The schedule ---- */

/* A battle on its own has a schedule of one stage that is not a war. */
typedef struct {
    bool is_war;
    wo_war_army armies[WO_ARMIES];
    wo_stage *stages;
    int stage_count;
    bool is_dated;
    int wins_needed; /* in points; 0 if no number of them ends the war */

    /* A war under way. */
    int today;
    int battles_fought, wins[WO_ARMIES]; /* before any that is listed */
    wo_road past;                        /* the stages that have a `result` */
    int points[WO_ARMIES];               /* from both of those */
    int first_stage;                     /* the one that is fought next */
} wo_schedule;

/* How many battles the war has had, once these stages have been fought. */
int wo_battles_so_far(const wo_schedule *schedule, wo_stage_set fought);

/* Whether any battle that is to come has an `if` or an `unless`. */
bool wo_has_conditions(const wo_schedule *schedule);

/* Whether any battle is worth other than one point. */
bool wo_has_points(const wo_schedule *schedule);

/* The first stage from `from` on that is fought on this road, or the stage count. */
int wo_next_stage(const wo_schedule *schedule, const wo_road *road, int from);

/* The days that pass before a stage, when the last battle was fought `today`. */
static inline int wo_days_until(const wo_schedule *schedule, int stage, int today) {
    const wo_stage *next = &schedule->stages[stage];
    return schedule->is_dated ? next->day - today : next->days_before;
}

/* The days between a stage that is to come and the one listed above it, or the start. The first
 * battle of a war without days is fought at once. */
int wo_days_listed_before(const wo_schedule *schedule, int stage);

/* ---- Keys ---- */

extern const wo_key wo_war_keys[], wo_stage_keys[], wo_reinforcement_keys[];
extern const wo_key wo_unit_and_character_keys[], wo_force_presence_keys[];

/* The row for `war`. `army_keys` are those of an army's keys that one battle may replace, and
 * `member_keys` is one of the two tables of `with` and `joins`. */
#define WO_WAR_KEY(army_keys, member_keys)                                                         \
    "war", "War", WO_KEY_MAP,                                                                      \
        .optional = true, .group = "War",                                                          \
        .example = "{battles: {First battle: {}, Second battle: {}}}",                             \
        .help = "Several battles, each fought by the survivors of those before it.",               \
        .keys = WO_KEYS({WO_BATTLES_KEY(army_keys, member_keys)}, {WO_PART(wo_war_keys)})

#define WO_BATTLES_KEY(army_keys, member_keys)                                                     \
    "battles", "Battles", WO_KEY_NAMED,                                                            \
        .required = true, .limit = WO_MAX_WAR_BATTLES, .defines = WO_NAMES_BATTLE,                 \
        .show = WO_COMMON, .help = "Each battle by name, in the order that they are fought.",      \
        WO_EACH("Battle", WO_KEY_MAP, .example = "{}",                                             \
                .keys = WO_KEYS({WO_PART(wo_stage_keys)},                                          \
                                {WO_STAGE_ARMY_KEY(army_keys, member_keys)}))

#define WO_STAGE_ARMY_KEY(army_keys, member_keys)                                                  \
    NULL, "Army", WO_KEY_MAP, .refers = WO_NAMES_ARMY, .inherits = true,                           \
                              .help = "What is different for this army in this battle.",           \
                              .keys = WO_KEYS({WO_PART(member_keys)}, {WO_PART(army_keys)},        \
                                              {WO_PART(wo_reinforcement_keys)})

/* ---- Reading ---- */

/* Reads a rule set's keys for one army in one battle. Those that the battle leaves out come from
 * the army itself. Called for army 0 and then army 1, battle by battle, once the schedule knows who
 * rests in that battle and which stage is the first. */
typedef void wo_read_stage_fn(wo_fields *army, int stage, void *context);

/* How many stages the schedule will have at most, for making room before it is read. */
size_t wo_count_stages(const wo_fields *top);

/* Whether any battle has a `with` or a `joins` for this army, before the schedule is read. */
bool wo_war_may_divide(const wo_fields *army);

/* Fills in a schedule whose armies have their rosters and their members. */
bool wo_read_schedule(wo_fields *top, const wo_fields armies[WO_ARMIES],
                      wo_read_stage_fn *read_stage, void *context, wo_schedule *schedule);

/* The unit that a name in a map refers to; refuses one that the roster lacks. `units` starts as
 * {0}, and is filled at the first call. */
size_t wo_find_unit(wo_index *units, const wo_roster *roster, const wo_fields *name);

/* Adds reinforcements to an army's `troops`, by unit. */
void wo_reinforce(const wo_reinforcements *reinforcements, int64_t *troops);

/* Sets to 0 the troops of those who are not present. */
void wo_leave_out_absent(const wo_war_army *army, wo_stage_set fought, int stage, int64_t *troops);

/* The troops that an army brings to the first stage; NULL if there is no memory. */
int64_t *wo_opening_troops(const wo_schedule *schedule, int army, wo_arena *arena);

/* The stages that have been fought once this one has begun, if none on the way was skipped. */
static inline wo_stage_set wo_stages_at_most(const wo_schedule *schedule, int stage) {
    return wo_stages_fought(&schedule->past) |
           (wo_stage_bit(stage + 1) - wo_stage_bit(schedule->first_stage));
}

/* The stages that have been fought once the first stage has begun. */
static inline wo_stage_set wo_fought_at_opening(const wo_schedule *schedule) {
    return wo_stages_fought(&schedule->past) | wo_stage_bit(schedule->first_stage);
}

#endif
