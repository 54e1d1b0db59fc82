/* The rule set: reads a scenario, and plans the kind of contest that it describes. */
#include "rules/war_machine/war_machine.h"

#include "rules/war_machine/contests.h"
#include "rules/war_machine/read/read.h"

static const char STARTER[] = {
#include "rules/war_machine/starter.yaml.inc"
};

static const char SMALL_STARTER[] = {
#include "rules/war_machine/small_starter.yaml.inc"
};

/* An army may have nobody there if it is divided, has starved or comes from an earlier battle. */
static bool check_troops(const wo_fields *army, const wo_opening *opening) {
    const wo_calendar *calendar = &opening->calendar;
    const wo_machine_stage *first = wo_first_stage(calendar);
    const wo_machine_army *own = &calendar->scenario->armies[army->army];
    const wo_siege *siege = &calendar->scenario->siege;
    bool is_explained =
        calendar->schedule->armies[army->army].is_ever_divided || own->away_count ||
        own->forces[0].lists_absentees[WO_WOUNDED] ||
        (first->besieged == army->army && wo_siege_weeks(siege, first->day) >= siege->food_weeks);
    return opening->deployment.sides[army->army].troops > 0 || is_explained ||
           wo_fields_refuse(army, NULL, "%.80s has no troops to bring to the battle", army->name);
}

static bool plan_contest(const wo_opening *opening, wo_arena *arena, wo_contest *contest) {
    if (opening->calendar.schedule->is_war) {
        return wo_plan_machine_war(opening, arena, contest);
    }
    const wo_side *sides = opening->deployment.sides;
    /* The plan for one force a side needs to know both armies beforehand, and to have them there.
     */
    return wo_has_several_forces(opening->calendar.scenario) || opening->follows_rest ||
                   wo_is_away(&sides[0]) || wo_is_away(&sides[1])
               ? wo_plan_allied_battle(opening, arena, contest)
               : wo_plan_one_force_battle(opening, arena, contest);
}

static bool read_contest(wo_fields *top, wo_contest *contest) {
    wo_arena *arena = top->reader->arena;
    wo_machine_scenario *scenario = WO_FIELDS_NEW(top, wo_machine_scenario, 1);
    wo_opening opening = {0};
    wo_items names;
    wo_fields armies[WO_ARMIES];
    if (!wo_reading_ok(top) || !wo_open_armies(top, &names, armies) ||
        !wo_read_machine_scenario(top, armies, scenario) ||
        !wo_read_machine_calendar(top, armies, scenario, &opening.calendar)) {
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
