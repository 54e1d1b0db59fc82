#include "tokens/tokens.h"

#include "tokens/battle.h"
#include "tokens/strength.h"

static const char STARTER[] =
    "# A token battle. Save this as battle.yaml, change it, and then: warodds run battle.yaml\n"
    "title: The old bridge\n"
    "rules: tokens\n"
    "\n"
    "armies:                          # exactly two\n"
    "  Wardens:\n"
    "    units:                       # or `roster: army.csv`, or just `score: 600`\n"
    "      Spearmen: {count: 400, cr: 1}\n"
    "      Levies: {count: 300, cr: 1/2}\n"
    "    terrain: minor               # its own advantage: none, slight, minor or major\n"
    "    plan: [0, 2, 0]              # your modifier, round by round; the last one goes on\n"
    "    traits: [fortified]          # cowardly, fearless, fortified, cannot-retreat\n"
    "    retreat_at: 2                # leaves the field at this many tokens\n"
    "    general: {name: Isolde, tactics: 5, charisma: 3, leadership: yes}\n"
    "    heroes:\n"
    "      Wren:\n"
    "        hp: 40\n"
    "        withdraw_at: 10          # leave this out to fight until she falls\n"
    "        hero_points: 1\n"
    "        attacks:                 # in order of preference: spell, ranged, wand, melee, touch\n"
    "          - {kind: spell, bonus: 8, supply: 20}\n"
    "          - {kind: melee, bonus: 3}\n"
    "      Hakon:\n"
    "        hp: 65\n"
    "        attacks: {kind: melee, bonus: 11}\n"
    "        challenge: Skarn         # after a hit, he goes for the enemy general\n"
    "        duel: {ac: 20, initiative: 1, to_hit: [11, 6], damage: 1d10+5, threat: 19}\n"
    "\n"
    "  Raiders:\n"
    "    units:\n"
    "      Orcs: {count: 600, cr: 1}\n"
    "      Trolls: {count: 20, cr: 5}\n"
    "    scale: 1                     # multiplies every count\n"
    "    general:\n"
    "      name: Skarn\n"
    "      tactics: 5\n"
    "      charisma: 4\n"
    "      hp: 90\n"
    "      duel: {ac: 19, to_hit: [13, 8], damage: 1d12+6, multiplier: 3}\n"
    "\n"
    "# For a whole war, take the # off these lines.\n"
    "# war:\n"
    "#   wins_needed: 2\n"
    "#   battles:\n"
    "#     The bridge: {}\n"
    "#     The road: {days_before: 0, Wardens: {terrain: none, traits: []}}\n"
    "#     The town: {days_before: 5, Wardens: {terrain: major, reinforcements: {Levies: 200}}}\n";

static void read_stage(wo_fields *army, int stage, void *plans) {
    wo_read_stance(army, &((wo_token_plan *)plans)[stage].stances[army->army]);
}

/* Gives each battle its plan: the war's, or else the scenario's own as the only one. */
static bool read_plans(wo_fields *top, wo_fields armies[WO_ARMIES], wo_token_forces *forces,
                       wo_token_plan *plans, wo_schedule *schedule) {
    wo_token_army *own = forces->scenario.armies;
    const wo_roster *rosters[WO_ARMIES] = {&own[0].roster, &own[1].roster};
    if (!wo_read_schedule(top, armies, rosters, read_stage, plans, schedule)) {
        return false;
    }
    for (int stage = 0; stage < WO_MAX(schedule->stage_count, 1); stage++) {
        plans[stage].forces = forces;
    }
    plans[0].rounds_fought = forces->scenario.rounds_fought;
    for (int army = 0; army < WO_ARMIES; army++) {
        if (schedule->stage_count == 0) {
            plans[0].stances[army] = own[army].stance;
        } else if (!(own[army].opening_troops =
                         wo_opening_troops(schedule, rosters[army], army, top->reader->arena))) {
            return wo_fail_memory(top->reader->error);
        }
    }
    return true;
}

static bool open_battle(wo_fields armies[WO_ARMIES], const wo_token_plan *plan,
                        wo_token_opening *opening) {
    const wo_token_scenario *scenario = &plan->forces->scenario;
    int tokens[WO_ARMIES];
    int tokens_lost[WO_ARMIES];
    opening->plan = *plan;
    for (int army = 0; army < WO_ARMIES; army++) {
        opening->scores[army] = wo_score(scenario, army);
        tokens_lost[army] = scenario->armies[army].tokens_lost;
    }
    wo_starting_tokens(&scenario->rulings, opening->scores, tokens);
    wo_token_muster(plan, tokens, tokens_lost, &opening->start);
    opening->start.stocks = plan->forces->starting_stocks;
    return wo_check_token_start(armies, scenario, tokens);
}

static bool read_contest(wo_fields *top, wo_contest *contest) {
    wo_reader *reader = top->reader;
    wo_token_forces *forces = WO_FIELDS_NEW(top, wo_token_forces, 1);
    wo_token_opening *opening = WO_FIELDS_NEW(top, wo_token_opening, 1);
    wo_token_plan *plans = WO_FIELDS_NEW(top, wo_token_plan, wo_count_stages(top) + 1);
    wo_schedule *schedule = WO_FIELDS_NEW(top, wo_schedule, 1);
    wo_names names;
    wo_fields armies[WO_ARMIES];
    if (!wo_reading_ok(top) || !wo_open_armies(top, &names, armies) ||
        !wo_read_token_scenario(top, armies, &forces->scenario) ||
        !read_plans(top, armies, forces, plans, schedule) || !wo_fields_close(top)) {
        return false;
    }
    if (!wo_plan_forces(forces, reader->arena)) {
        return wo_fail_memory(reader->error);
    }
    if (!open_battle(armies, &plans[0], opening)) {
        return false;
    }
    if (schedule->stage_count == 0) {
        wo_plan_token_battle(opening, contest);
        return true;
    }
    return wo_plan_token_war(opening, plans, schedule, reader->arena, contest) ||
           wo_fail_memory(reader->error);
}

const wo_rule_set wo_token_rules = {"tokens", STARTER, read_contest};
