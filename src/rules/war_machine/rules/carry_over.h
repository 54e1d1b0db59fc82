/* What the armies carry into a battle and out of it. A battle on its own is stepped as a war of one
 * stage, so that it can give next week's armies. Days count from the start of the scenario. */
#ifndef WO_RULES_WAR_MACHINE_RULES_CARRY_OVER_H
#define WO_RULES_WAR_MACHINE_RULES_CARRY_OVER_H

#include "rules/war/war.h"
#include "rules/war_machine/rules/battle.h"

enum {
    WO_DAYS_IN_A_WEEK = 7,
    WO_DAYS_IN_A_MONTH = 30,
    WO_MERCY_DAYS = 365,
    WO_LONGEST_REST = WO_SERIOUS * WO_D4,
};

/* ---- The calendar: each battle's orders, and a siege that runs on between them (calendar.c) ----
 */

typedef struct {
    wo_orders orders[WO_ARMIES];
    int day;      /* if every battle above it is fought */
    int besieged; /* the army that is a garrison under siege, or WO_NO_GARRISON */

    /* The forces that go hungry in the days before it: those whose next battle is behind walls. */
    wo_force_set hungry[WO_ARMIES];
} wo_machine_stage;

typedef struct {
    const wo_machine_scenario *scenario;
    const wo_schedule *schedule; /* each army's members are its forces */
    wo_machine_stage *stages;
} wo_calendar;

/* Fills in the days and the siege, once each stage has its orders. */
void wo_mark_calendar(wo_calendar *calendar);

static inline const wo_machine_stage *wo_first_stage(const wo_calendar *calendar) {
    return &calendar->stages[calendar->schedule->first_stage];
}

/* Those of an army's forces that are present at a stage, once these stages have been `fought`. */
wo_force_set wo_forces_present(const wo_schedule *schedule, int army, wo_stage_set fought,
                               int stage);

/* Those that can be: all that its `with` does not leave out. */
static inline wo_force_set wo_forces_listed(const wo_schedule *schedule, int army, int stage) {
    return wo_forces_present(schedule, army, ~(wo_stage_set)0, stage);
}

/* The enemy forces that a force has beaten, as far as the war's `wins` and this road tell. */
wo_force_set wo_beaten_on(const wo_schedule *schedule, const wo_road *road, int army, int force);

/* The whole weeks that the siege has lasted by this day, and those of them without food. */
WO_RULE int wo_siege_weeks(const wo_siege *siege, int day) {
    return siege->weeks + (siege->days + day) / WO_DAYS_IN_A_WEEK;
}

WO_RULE int wo_hungry_weeks(const wo_siege *siege, int day) {
    return WO_MAX(wo_siege_weeks(siege, day) - siege->food_weeks, 0);
}

/* What the scenario awards a force at a stage on this day. Its record may add to that. */
wo_awards wo_stage_awards(const wo_calendar *calendar, int stage, int day, int army, int force);

/* ---- A force's record from battle to battle. These serve the kernel too. ---- */

WO_RULE wo_force_record wo_record_after_days(wo_force_record record, int days) {
    record.rested = record.fatigue ? WO_MIN(record.rested + days, WO_LONGEST_REST) : 0;
    record.mercy_days = WO_MAX(record.mercy_days - days, 0);
    return record;
}

/* Rest counts only for a force that is tired. */
static inline wo_force_record wo_starting_record(const wo_force *force) {
    return wo_record_after_days(force->record, 0);
}

/* The fatigue that is left after `days`, where the steps take `first` and `second` days to shed. */
WO_RULE int wo_fatigue_after(int fatigue, int days, int first, int second) {
    return WO_MAX(fatigue - (days >= first) - (days >= first + second), WO_RESTED);
}

/* The circumstances that its record gives a force against these `foes`. */
WO_RULE bool wo_beat_foe_before(wo_force_record record, wo_force_set foes) {
    return (record.has_beaten & foes) != 0;
}

WO_RULE bool wo_was_shown_mercy(wo_force_record record) {
    return record.mercy_days > 0;
}

/* What a battle came to for a force that was present. */
typedef struct {
    int won, spared; /* 1 or 0, for its side */
    wo_force_set foes;
    int fatigue;
    unsigned endings;
} wo_experience;

WO_RULE wo_force_record wo_record_after_battle(wo_force_record record, wo_experience battle) {
    record.victories += battle.won;
    record.has_beaten |= battle.foes & -(wo_force_set)battle.won;
    record.mercy_days = WO_MAX(record.mercy_days, battle.spared * WO_MERCY_DAYS);
    record.fatigue = battle.fatigue;
    record.rested = 0;
    record.endings = battle.endings | (record.endings & WO_EVER_ROUTED) |
                     (battle.endings >> WO_ROUTED & 1) * WO_EVER_ROUTED;
    return record;
}

/* ---- A war's state (carry_over.c) ---- */

/* When those who left the ranks at a stage are back, if that is not a day. */
enum { WO_NOBODY_AWAY = 0, WO_NOT_YET_ROLLED = -1, WO_GONE_FOR_GOOD = -2 };

typedef struct {
    wo_force_record forces[WO_MAX_FORCES];
    int back[WO_MAX_WAR_BATTLES][WO_ABSENCES]; /* by stage */
    int listed_weeks; /* the roll for the scenario's own routed; 0 until it is made */
    int64_t starved;
} wo_army_record;

typedef struct {
    wo_army_record armies[WO_ARMIES];
    wo_battle_state battle; /* in hand */
    int last_stage,
        last_day;   /* of the latest battle in which dice were rolled; at first -1 and 0 */
    int64_t away[]; /* by stage, absence and unit */
} wo_machine_state;

size_t wo_machine_state_size(const wo_calendar *calendar);

/* The troops of each of an army's units who left the ranks at a stage. */
int64_t *wo_troops_away(const wo_war *war, int stage, wo_absence absence, int army);

/* The day on which some of the scenario's own absentees are back, or INT32_MAX while that is not
 * yet rolled. */
WO_RULE int wo_day_back(const wo_absentees *group, int listed_weeks) {
    return group->days    ? group->days
           : listed_weeks ? listed_weeks * WO_DAYS_IN_A_WEEK - group->days_ago
                          : INT32_MAX;
}

/* Whether the routed are taken from the troops at once. Otherwise a rout ends the fighting, and the
 * losses are the battle's. */
static inline bool wo_routed_leave_the_ranks(const wo_calendar *calendar) {
    return calendar->schedule->is_war && wo_has_several_forces(calendar->scenario);
}

/* Whether a scenario leaves the return of the routed to be rolled before its first battle; and
 * whether it leaves that or rest. */
bool wo_awaits_the_routed(const wo_machine_scenario *scenario);
bool wo_has_rolls_pending(const wo_machine_scenario *scenario);

/* These are as in wo_campaign_rules. */
void wo_begin_records(const wo_calendar *calendar, wo_war *war);
void wo_pass_days(const wo_calendar *calendar, wo_war *war, int days, wo_story *story);
void wo_rally_the_routed(const wo_calendar *calendar, wo_war *war, const wo_referee *referee);

/* Brings back those of the scenario's own routed who would be back on a roll of so many weeks. */
void wo_assume_rally(const wo_calendar *calendar, wo_war *war, int weeks);

/* The forces that are present roll to shed fatigue, in the days that each has rested. */
void wo_shed_fatigue(const wo_calendar *calendar, wo_war *war, const wo_referee *referee);

/* A force's troops, whether or not it is at the battle. */
static inline int64_t wo_troops_in_ranks(const wo_side *side, int force) {
    const wo_force *own = &side->army->forces[force];
    return wo_total_troops(side->unit_troops + own->first_unit, own->roster.unit_count);
}

/* Counts and rates the forces for the war's stage. One that is absent has no troops. */
void wo_deploy(const wo_calendar *calendar, const wo_war *war, wo_deployment *deployment);

/* Takes a battle's losses from the troops, brings the records up to date, and gives the war its
 * `result` and who is `broken`. */
void wo_record_battle(const wo_calendar *calendar, wo_war *war, const wo_battle_result *result,
                      const wo_referee *referee);

/* For next week's armies, once all is over: the routed are away, and some days pass without dice.
 */
void wo_pass_days_after(const wo_calendar *calendar, wo_war *war, int days);

/* ---- The opening: how things stand before the first die (calendar.c) ---- */

typedef struct {
    wo_calendar calendar;
    wo_war war; /* at the first battle: with no fatigue shed, and all who can be back */
    wo_deployment deployment;   /* for that battle */
    int64_t starved_by_day_0;   /* of the garrison */
    int64_t starved;            /* by that battle */
    bool follows_rest;          /* days or rolls come before that battle */
    wo_first_round first_round; /* of that battle */
} wo_opening;

/* Fills in the rest from the calendar. False if there is no memory. */
bool wo_work_out_opening(wo_opening *opening, wo_arena *arena);

/* Whether rolls before the first battle may make it other than the deployment has it. */
bool wo_is_opening_uncertain(const wo_opening *opening);

/* Whether an army has nobody at a battle on its own, though nobody starved. It loses no more. */
static inline bool wo_is_away(const wo_side *side) {
    return side->troops == 0 && side->starved == 0;
}

/* An army's roster with the counts that it brings to the first battle. */
wo_roster wo_opening_roster(const wo_opening *opening, int army);

/* Room in bytes for a wo_war's arrays and state. */
size_t wo_war_memory_size(const wo_calendar *calendar);

/* Starts a battle on its own in that `memory`, with the dice of this battle of a run. */
void wo_start_machine_battle(const wo_calendar *calendar, int64_t *memory, uint64_t seed,
                             uint64_t number, wo_war *war);

/* Makes whatever rolls come before such a battle. */
void wo_make_pending_rolls(const wo_opening *opening, wo_war *war, const wo_referee *referee);

/* ---- The state, as the keys of a scenario that starts from it (state_keys.c) ---- */

/* These are as in wo_campaign_rules, and `plan` starts with a wo_opening. */
void wo_describe_machine_state(const void *plan, const wo_war *war, wo_arena *arena,
                               wo_position *position);
void wo_describe_next_machine_armies(const void *plan, const wo_war *war, int days, wo_arena *arena,
                                     wo_position *position);

/* ---- A battle as a step of a war or of a game (stepping.c) ---- */

/* These too are as in wo_campaign_rules. */
wo_step wo_muster_for_machine_battle(const void *plan, wo_war *war, const wo_referee *referee);
wo_step wo_step_machine_battle(const void *plan, wo_war *war, const wo_referee *referee);
wo_step wo_end_machine_step(const void *plan, wo_war *war, int army, wo_ending ending,
                            const wo_referee *referee);
void wo_join_machine_battle(wo_war *war, int64_t count, wo_story *story);
const char *wo_resume_machine_step(const void *plan, wo_war *war, const wo_war *earlier);

/* The start of the contest of a battle on its own: its names and its stepper. `opening` is the
 * start of its plan. */
wo_contest wo_machine_battle_contest(const wo_opening *opening, const wo_contest_ops *ops);

#endif
