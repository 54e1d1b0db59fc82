#include "war_machine/war_machine.h"

#include "war_machine/battle.h"
#include "war_machine/columns.h"

static const char STARTER[] = {
#include "war_machine/starter.yaml.inc"
};

static const char SMALL_STARTER[] = {
#include "war_machine/small_starter.yaml.inc"
};

static void read_stage(wo_fields *army, int stage, void *all_orders) {
    wo_orders *orders = (wo_orders *)all_orders + stage * WO_ARMIES;
    wo_read_orders(army, (wo_orders *[]){&orders[0], &orders[1]});
}

/* Brings an army to the first battle, or the only one. */
static bool arrive(const wo_fields *fields, const wo_schedule *schedule,
                   const wo_orders *war_orders, wo_machine_battle *battle) {
    const wo_force *force = &battle->scenario->forces[fields->army];
    const wo_orders *orders = schedule->stage_count ? &war_orders[fields->army] : &force->orders;
    const int64_t *troops =
        wo_opening_troops(schedule, &force->roster, fields->army, fields->reader->arena);
    if (!troops) {
        return wo_fail_memory(fields->reader->error);
    }
    wo_footing footing = {orders->situation, orders->modifier, force->fatigue};
    battle->arrivals[fields->army] = (wo_arrival){troops, force->victories, footing, orders};
    return wo_total_troops(troops, force->roster.unit_count) > 0 ||
           wo_fields_refuse(fields, NULL, "%.80s has no troops to bring to the battle",
                            fields->name);
}

static bool read_contest(wo_fields *top, wo_contest *contest) {
    wo_machine_scenario *scenario = WO_FIELDS_NEW(top, wo_machine_scenario, 1);
    wo_machine_battle *battle = WO_FIELDS_NEW(top, wo_machine_battle, 1);
    wo_orders *orders = WO_FIELDS_NEW(top, wo_orders, wo_count_stages(top) * WO_ARMIES);
    wo_schedule *schedule = WO_FIELDS_NEW(top, wo_schedule, 1);
    wo_items names;
    wo_fields armies[WO_ARMIES];
    if (!wo_reading_ok(top) || !wo_open_armies(top, &names, armies) ||
        !wo_read_machine_scenario(top, armies, scenario)) {
        return false;
    }
    const wo_roster *rosters[WO_ARMIES] = {&scenario->forces[0].roster,
                                           &scenario->forces[1].roster};
    battle->scenario = scenario;
    if (!wo_read_schedule(top, armies, rosters, read_stage, orders, schedule) ||
        !arrive(&armies[0], schedule, orders, battle) ||
        !arrive(&armies[1], schedule, orders, battle)) {
        return false;
    }
    wo_size_up(battle);
    wo_arena *arena = top->reader->arena;
    bool planned = schedule->stage_count
                       ? wo_plan_machine_war(battle, orders, schedule, arena, contest)
                       : wo_plan_machine_battle(battle, arena, contest);
    return planned || wo_fail_memory(top->reader->error);
}

const wo_rulebook wo_war_machine_rules = {"war-machine", STARTER, SMALL_STARTER,
                                          &wo_machine_columns, read_contest};
