/* The rule set: reads a scenario, and makes a battle or a war of it. */
#include "rules/tokens/tokens.h"

#include "rules/tokens/campaign.h"
#include "rules/tokens/read/read.h"

static const char STARTER[] = {
#include "rules/tokens/starter.yaml.inc"
};

static const char SMALL_STARTER[] = {
#include "rules/tokens/small_starter.yaml.inc"
};

typedef struct {
    const wo_schedule *schedule;
    wo_token_setup *setups;
} stage_reader;

static void read_stage(wo_fields *army, int stage, void *context) {
    const stage_reader *r = context;
    wo_token_setup *setup = &r->setups[stage];
    wo_read_stance(army, wo_rounds_of(setup->scenario, stage == r->schedule->first_stage),
                   &setup->stances[army->army]);
}

/* Gives each battle its setup: the war's, or else the scenario's own as the only one. */
static bool read_setups(wo_fields *top, wo_fields armies[WO_ARMIES], wo_token_scenario *scenario,
                        wo_token_setup *setups, wo_schedule *schedule) {
    wo_arena *arena = top->reader->arena;
    for (size_t stage = 0; stage < wo_count_stages(top); stage++) {
        setups[stage].scenario = scenario;
    }
    if (!wo_declare_resources(scenario, arena) ||
        (wo_field(top, "war") && !wo_list_token_members(scenario, arena, schedule->armies))) {
        return wo_fail_memory(top->reader->error);
    }
    if (!wo_read_schedule(top, armies, read_stage, &(stage_reader){schedule, setups}, schedule)) {
        return false;
    }
    wo_token_setup *first = &setups[schedule->first_stage];
    first->rounds_fought = scenario->rounds_fought;
    for (int army = 0; army < WO_ARMIES; army++) {
        if (schedule->is_war) {
            scenario->armies[army].opening_troops = wo_opening_troops(schedule, army, arena);
        } else {
            first->stances[army] = scenario->armies[army].stance;
        }
    }
    return !arena->failed || wo_blame_memory(top->reader->error);
}

static bool open_battle(wo_fields armies[WO_ARMIES], const wo_token_setup *setup,
                        wo_token_opening *opening) {
    const wo_token_scenario *scenario = setup->scenario;
    int tokens[WO_ARMIES];
    int tokens_lost[WO_ARMIES];
    opening->setup = *setup;
    for (int army = 0; army < WO_ARMIES; army++) {
        opening->scores[army] = wo_score(scenario, army);
        tokens_lost[army] = scenario->armies[army].tokens_lost;
    }
    wo_starting_tokens(&scenario->rulings, opening->scores, tokens);
    wo_token_muster(setup, tokens, tokens_lost, &opening->start);
    opening->start.resources = setup->scenario->starting_resources;
    return wo_check_token_start(armies, scenario, tokens);
}

static bool read_contest(wo_fields *top, wo_contest *contest) {
    wo_reader *reader = top->reader;
    wo_token_scenario *scenario = WO_FIELDS_NEW(top, wo_token_scenario, 1);
    wo_token_opening *opening = WO_FIELDS_NEW(top, wo_token_opening, 1);
    wo_token_setup *setups = WO_FIELDS_NEW(top, wo_token_setup, wo_count_stages(top));
    wo_schedule *schedule = WO_FIELDS_NEW(top, wo_schedule, 1);
    wo_items names;
    wo_fields armies[WO_ARMIES];
    if (!wo_reading_ok(top) || !wo_open_armies(top, &names, armies) ||
        !wo_read_token_scenario(top, armies, scenario) ||
        !read_setups(top, armies, scenario, setups, schedule)) {
        return false;
    }
    wo_token_setup first = setups[schedule->first_stage];
    if (schedule->is_war) {
        wo_call_the_roll(schedule, wo_fought_at_opening(schedule), schedule->first_stage,
                         scenario->characters.fell_earlier, &first);
    }
    if (!open_battle(armies, &first, opening)) {
        return false;
    }
    bool made = schedule->is_war
                    ? wo_make_token_war(opening, setups, schedule, reader->arena, contest)
                    : wo_make_token_battle(opening, reader->arena, contest);
    return made || wo_fail_memory(reader->error);
}

const wo_rule_set wo_token_rules = {"tokens",          STARTER,      SMALL_STARTER,
                                    &wo_token_columns, read_contest, wo_list_token_choices};
