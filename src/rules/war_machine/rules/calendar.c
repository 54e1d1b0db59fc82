#include "rules/war_machine/rules/calendar.h"

static int find_besieged(const wo_machine_scenario *scenario, const wo_machine_stage *stage) {
    for (int army = 0; army < WO_ARMIES && scenario->siege.given; army++) {
        if (wo_is_garrison(wo_army_situation(&scenario->armies[army], &stage->orders[army]))) {
            return army;
        }
    }
    return WO_NO_GARRISON;
}

static int hungry_weeks_by(const wo_siege *siege, int day) {
    return WO_MAX(wo_siege_weeks(siege, day) - siege->food_weeks, 0);
}

void wo_mark_calendar(wo_calendar *calendar) {
    const wo_siege *siege = &calendar->scenario->siege;
    const wo_schedule *schedule = calendar->schedule;
    calendar->hungry_weeks = hungry_weeks_by(siege, 0);
    int day = 0;
    for (int index = 0; index < calendar->stage_count; index++) {
        wo_machine_stage *stage = &calendar->stages[index];
        bool rests = schedule && (index > 0 || schedule->battles_fought > 0);
        stage->day = day + (rests ? schedule->stages[index].days_before : 0);
        stage->besieged = find_besieged(calendar->scenario, stage);
        stage->hungry_weeks = hungry_weeks_by(siege, stage->day) - hungry_weeks_by(siege, day);
        day = stage->day;
    }
}

wo_awards wo_stage_awards(const wo_calendar *calendar, int stage, int army, int force) {
    const wo_machine_stage *at = &calendar->stages[stage];
    const wo_force *own = &calendar->scenario->armies[army].forces[force];
    int weeks =
        at->besieged == wo_foe(army) ? wo_siege_weeks(&calendar->scenario->siege, at->day) : 0;
    return wo_awards_for(at->orders[army].situation | own->situation,
                         at->orders[army].modifier + own->modifier, WO_SIEGE_BONUS_A_WEEK * weeks);
}
