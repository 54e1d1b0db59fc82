/* What the armies carry into a battle and out of it: troops, victories, fatigue, mercy and wounded.
 * A battle on its own is stepped as a war of one stage, so that it can give next week's armies. */
#ifndef WO_RULES_WAR_MACHINE_RULES_CARRY_OVER_H
#define WO_RULES_WAR_MACHINE_RULES_CARRY_OVER_H

#include "rules/war_machine/rules/calendar.h"
#include "rules/war_machine/rules/field.h"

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
void wo_line_up(const wo_calendar *calendar, const wo_war *war, wo_lineup *lineup);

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

#endif
