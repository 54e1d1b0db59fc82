#include "war_machine/war_machine.h"

#include "war_machine/battle.h"

static const char STARTER[] =
    "# A War Machine battle. Save this as battle.yaml, change it, and then: warodds run "
    "battle.yaml\n"
    "title: The border tower\n"
    "rules: war-machine\n"
    "edition: 4e                      # or classic\n"
    "\n"
    "armies:                          # exactly two\n"
    "  Garrison:\n"
    "    leader: {name: Isolde, level: 8, int: 1, wis: 2, cha: 3}    # ability bonuses\n"
    "    victories: 2                 # in the last ten years\n"
    "    routs: 0\n"
    "    training: {weeks: 12, weeks_with_leader: 8, months_on_duty: 6}\n"
    "    equipment: {quality: good, second_weapon: yes, average_ac: 16}\n"
    "    units:                       # or `roster: army.csv`\n"
    "      # Tags: officer, elite, mounted, missile, long-range, magic, spells, flying, fast\n"
    "      Sergeants: {count: 10, level: 4, tags: [officer]}\n"
    "      Spearmen: {count: 220, level: 2}\n"
    "      Archers: {count: 90, level: 2, tags: [long-range]}\n"
    "    situation: [home-ground, holding]\n"
    "    modifier: 0                  # anything else that you award\n"
    "    tactic: trap                 # overrun, attack, envelop, trap, hold, withdraw\n"
    "    mercy: yes\n"
    "\n"
    "  Raiders:\n"
    "    troops: 600                  # if you have the rating already, give just bfr or br\n"
    "    br: 96\n"
    "    fatigue: moderate            # none, moderate or serious\n"
    "    tactic: {attack: 2, envelop: 1}    # drawn anew each battle, with these weights\n"
    "\n"
    "# For a whole war, take the # off these lines.\n"
    "# war:\n"
    "#   battles:\n"
    "#     The tower: {}\n"
    "#     The pursuit: {days_before: 1, Garrison: {situation: [], tactic: attack}}\n"
    "#     The ford: {days_before: 40, Raiders: {reinforcements: 200}}\n";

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
    wo_names names;
    wo_fields armies[WO_ARMIES];
    if (!wo_reading_ok(top) || !wo_open_armies(top, &names, armies) ||
        !wo_read_machine_scenario(top, armies, scenario)) {
        return false;
    }
    const wo_roster *rosters[WO_ARMIES] = {&scenario->forces[0].roster,
                                           &scenario->forces[1].roster};
    battle->scenario = scenario;
    if (!wo_read_schedule(top, armies, rosters, read_stage, orders, schedule) ||
        !wo_fields_close(top) || !arrive(&armies[0], schedule, orders, battle) ||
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

const wo_rule_set wo_war_machine_rules = {"war-machine", STARTER, read_contest};
