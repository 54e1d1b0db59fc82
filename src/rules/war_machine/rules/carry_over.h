/* What the armies carry into a battle and out of it. A battle on its own is stepped as a war of one
 * stage, so that it can give next week's armies. */
#ifndef WO_RULES_WAR_MACHINE_RULES_CARRY_OVER_H
#define WO_RULES_WAR_MACHINE_RULES_CARRY_OVER_H

#include "rules/war/war.h"
#include "rules/war_machine/rules/battle.h"

/* ---- The calendar (calendar.c) ----
 *
 * When each battle is fought and under what orders, and how a siege runs on between them. Days
 * count from the moment that the scenario describes. */

enum { WO_DAYS_IN_A_WEEK = 7, WO_DAYS_IN_A_MONTH = 30, WO_MERCY_DAYS = 365 };

typedef struct {
    wo_orders orders[WO_ARMIES];
    int day;
    int besieged;     /* the army that is a garrison under siege, or WO_NO_GARRISON */
    int hungry_weeks; /* that end in the days before it */
} wo_machine_stage;

typedef struct {
    const wo_machine_scenario *scenario;
    const wo_schedule *schedule; /* NULL for a battle on its own */
    wo_machine_stage *stages;
    int stage_count;
    int hungry_weeks; /* that had passed by day 0 */
} wo_calendar;

/* Fills in the days and the siege, once each stage has its orders. */
void wo_mark_calendar(wo_calendar *calendar);

/* The whole weeks that the siege has lasted by this day. */
static inline int wo_siege_weeks(const wo_siege *siege, int day) {
    return siege->weeks + (siege->days + day) / WO_DAYS_IN_A_WEEK;
}

/* What the scenario awards a force at this stage. A war adds what its army has earned. */
wo_awards wo_stage_awards(const wo_calendar *calendar, int stage, int army, int force);

/* ---- Troops, victories, fatigue, mercy and wounded (carry_over.c) ---- */

/* A step of fatigue takes a d4 of days to shed, and wounds take a d4 of months to heal. */
enum { WO_D4 = 4, WO_TWO_D4 = WO_D4 * WO_D4 };

typedef struct {
    int victories;
    wo_fatigue fatigue;
    unsigned endings; /* of its pieces in the latest battle: a bit for each wo_ending */
    bool ever_routed;
} wo_force_record;

typedef struct {
    wo_force_record forces[WO_MAX_FORCES];
    int mercy_ends;                       /* the day on which mercy is forgotten */
    int wounded_back[WO_MAX_WAR_BATTLES]; /* the day for those saved at each stage; 0 for none */
} wo_army_record;

/* A war's `state`. */
typedef struct {
    wo_army_record armies[WO_ARMIES];
    int today;
    int stages_fought;
    int64_t numbers[]; /* the wounded saved at each stage, by unit; then room for sharing losses */
} wo_machine_state;

size_t wo_machine_state_size(const wo_calendar *calendar);

/* The wounded that each unit of an army saved at a stage. */
int64_t *wo_wounded_of(const wo_calendar *calendar, const wo_war *war, int stage, int army);

/* Takes the scenario's armies, whose troops are in the war already, to day 0. */
void wo_begin_records(const wo_calendar *calendar, wo_war *war);

/* Passes the days before the war's stage: hunger, rest, and the return of the wounded. */
void wo_pass_days(const wo_calendar *calendar, wo_war *war, const wo_referee *referee);

/* Just the hunger of that. */
void wo_starve_garrison(const wo_calendar *calendar, wo_war *war, int weeks, wo_story *story);

/* Counts and rates the forces for the war's stage. */
void wo_deploy(const wo_calendar *calendar, const wo_war *war, wo_deployment *deployment);

/* Takes a battle's losses from the troops, brings the records up to date, and gives the war its
 * `result` and who is `finished`. */
void wo_record_battle(const wo_calendar *calendar, wo_war *war, const wo_battle_result *result,
                      const wo_referee *referee);

/* What a war's events add to the awards of a stage. */
static inline wo_awards wo_awards_in_war(wo_awards awards, bool has_won, bool remembers_mercy) {
    wo_award(&awards, WO_BEAT_FOE_BEFORE, has_won);
    wo_award(&awards, WO_SHOWN_MERCY, remembers_mercy);
    return awards;
}

/* The fatigue that is left after `days`, where the steps take `first` and `second` days to shed. */
WO_RULE int wo_fatigue_after(int fatigue, int days, int first, int second) {
    return WO_MAX(fatigue - (days >= first) - (days >= first + second), WO_RESTED);
}

/* ---- The opening: how things stand before the first die (calendar.c) ---- */

typedef struct {
    wo_calendar calendar;
    wo_war war;                 /* at the first battle, with no fatigue shed on the way to it */
    wo_deployment deployment;   /* for that battle */
    int64_t starved_by_day_0;   /* of the garrison */
    int64_t starved;            /* by that battle */
    wo_first_round first_round; /* of that battle */
} wo_opening;

/* Fills in the rest from the calendar. False if there is no memory. */
bool wo_work_out_opening(wo_opening *opening, wo_arena *arena);

/* Whether rest before the first battle may make its rolls better than the deployment's. */
bool wo_may_shed_fatigue(const wo_opening *opening);

/* An army's roster with the counts that it brings to the first battle. */
wo_roster wo_opening_roster(const wo_opening *opening, int army);

/* Room in bytes for a wo_war's troops and state. */
size_t wo_war_memory_size(const wo_calendar *calendar);

/* Starts a war in that `memory`, with the scenario's armies on day 0. */
void wo_start_war(const wo_calendar *calendar, int64_t *memory, wo_war *war);

/* ---- The state, as the keys of a scenario that starts from it (state_keys.c) ---- */

/* The position has its units already, as those of each army's roster; they get their forces. */
void wo_describe_machine_state(const wo_calendar *calendar, const wo_war *war, wo_arena *arena,
                               wo_position *position);

/* ---- A battle as a step of a war or of a game (stepping.c) ---- */

/* These are as in wo_campaign_rules, and `plan` starts with a wo_opening. */
wo_step wo_muster_for_machine_battle(const void *plan, wo_war *war, wo_story *story);
wo_step wo_step_machine_battle(const void *plan, wo_war *war, const wo_referee *referee);
wo_step wo_end_machine_step(const void *plan, wo_war *war, int army, wo_ending ending,
                            const wo_referee *referee);

/* The start of the contest of a battle on its own: its names and its stepper. `opening` is the
 * start of its plan. */
wo_contest wo_machine_battle_contest(const wo_opening *opening, const wo_contest_ops *ops);

#endif
