#include "rules/war_machine/war_machine.h"

#include "rules/war_machine/contests.h"
#include "rules/war_machine/read/choices.h"
#include "rules/war_machine/read/columns.h"
#include "rules/war_machine/read/reading.h"

static const char STARTER[] = {
#include "rules/war_machine/starter.yaml.inc"
};

static const char SMALL_STARTER[] = {
#include "rules/war_machine/small_starter.yaml.inc"
};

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

static bool read_calendar(wo_fields *top, const wo_fields armies[WO_ARMIES],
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
    return wo_reading_ok(top);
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

/* Only a garrison whose food has run out may have nobody left. */
static bool check_troops(const wo_fields *army, const wo_opening *opening) {
    const wo_calendar *calendar = &opening->calendar;
    const wo_siege *siege = &calendar->scenario->siege;
    bool starving = calendar->stages[0].besieged == army->army &&
                    wo_siege_weeks(siege, calendar->stages[0].day) >= siege->food_weeks;
    return opening->lineup.sides[army->army].troops > 0 || starving ||
           wo_fields_refuse(army, NULL, "%.80s has no troops to bring to the battle", army->name);
}

static bool plan_contest(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {
    if (opening->calendar.schedule) {
        return wo_plan_machine_war(opening, arena, contest);
    }
    return wo_has_several_forces(opening->calendar.scenario)
               ? wo_plan_allied_battle(opening, arena, contest)
               : wo_plan_machine_battle(opening, arena, contest);
}

static bool read_contest(wo_fields *top, wo_contest *contest) {
    wo_arena *arena = top->reader->arena;
    wo_machine_scenario *scenario = WO_FIELDS_NEW(top, wo_machine_scenario, 1);
    wo_opening opening = {0};
    wo_items names;
    wo_fields armies[WO_ARMIES];
    if (!wo_reading_ok(top) || !wo_open_armies(top, &names, armies) ||
        !wo_read_machine_scenario(top, armies, scenario) ||
        !read_calendar(top, armies, scenario, &opening.calendar) ||
        !check_siege(top, &opening.calendar)) {
        return false;
    }
    if (!wo_work_out_opening(&opening, arena)) {
        return wo_fail_memory(top->reader->error);
    }
    return check_troops(&armies[0], &opening) && check_troops(&armies[1], &opening) &&
           (plan_contest(&opening, arena, contest) || wo_fail_memory(top->reader->error));
}

const wo_rule_set wo_war_machine_rules = {"war-machine", STARTER,
                                          SMALL_STARTER, &wo_machine_columns,
                                          read_contest,  wo_list_machine_choices};
