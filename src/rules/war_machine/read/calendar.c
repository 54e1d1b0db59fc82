/* Reads the battles of a war, and checks that a siege has a garrison. */
#include "rules/war_machine/read/read.h"

static void read_stage(wo_fields *army, int stage, void *context) {
    wo_calendar *calendar = context;
    wo_orders *orders = calendar->stages[stage].orders;
    wo_read_orders(army, calendar->scenario->armies, (wo_orders *[]){&orders[0], &orders[1]});
}

/* The wounded who are due back on a known day join a battle as its reinforcements do. */
static void schedule_wounded(const wo_fields *fields, const wo_calendar *calendar, int index,
                             wo_stage *stage) {
    const wo_machine_army *army = &calendar->scenario->armies[fields->army];
    int after = index ? calendar->stages[index - 1].day : 0;
    size_t *count = &stage->reinforcement_counts[fields->army];
    size_t due = 0;
    for (size_t i = 0; i < army->wounded_count; i++) {
        due +=
            army->wounded[i].days > after && army->wounded[i].days <= calendar->stages[index].day;
    }
    wo_reinforcement *list = due ? WO_FIELDS_NEW(fields, wo_reinforcement, *count + due) : NULL;
    if (!list) {
        return;
    }
    for (size_t i = 0; i < *count; i++) {
        list[i] = stage->reinforcements[fields->army][i];
    }
    for (const wo_wounded *w = army->wounded; w < army->wounded + army->wounded_count; w++) {
        if (w->days > after && w->days <= calendar->stages[index].day) {
            list[(*count)++] = (wo_reinforcement){w->unit, w->count, .recovered = true};
        }
    }
    stage->reinforcements[fields->army] = list;
}

static bool check_siege(const wo_fields *top, const wo_calendar *calendar) {
    bool has_garrison = false;
    for (int stage = 0; stage < calendar->stage_count; stage++) {
        has_garrison |= calendar->stages[stage].besieged != WO_NO_GARRISON;
    }
    return has_garrison || !calendar->scenario->siege.given ||
           wo_fields_refuse(top, "siege",
                            "a siege needs a garrison; put 'stronghold' or 'walled-town' in the "
                            "situation of the army that is besieged");
}

bool wo_read_machine_calendar(wo_fields *top, const wo_fields armies[WO_ARMIES],
                              const wo_machine_scenario *scenario, wo_calendar *calendar) {
    const wo_roster *rosters[WO_ARMIES] = {&scenario->armies[0].roster,
                                           &scenario->armies[1].roster};
    wo_schedule *schedule = WO_FIELDS_NEW(top, wo_schedule, 1);
    calendar->scenario = scenario;
    calendar->stage_count = (int)WO_MAX(wo_count_stages(top), 1);
    calendar->stages = WO_FIELDS_NEW(top, wo_machine_stage, (size_t)calendar->stage_count);
    if (!wo_reading_ok(top) ||
        !wo_read_schedule(top, armies, rosters, read_stage, calendar, schedule)) {
        return false;
    }
    calendar->schedule = schedule->stage_count ? schedule : NULL;
    calendar->stage_count = WO_MAX(schedule->stage_count, 1);
    for (int army = 0; army < WO_ARMIES && !calendar->schedule; army++) {
        calendar->stages[0].orders[army] = scenario->armies[army].orders;
    }
    wo_mark_calendar(calendar);
    for (int index = 0; index < schedule->stage_count; index++) {
        schedule_wounded(&armies[0], calendar, index, &schedule->stages[index]);
        schedule_wounded(&armies[1], calendar, index, &schedule->stages[index]);
    }
    return wo_reading_ok(top) && check_siege(top, calendar);
}
