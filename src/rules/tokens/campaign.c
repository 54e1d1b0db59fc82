/* Token battles in a war. */
#include <string.h>

#include "rules/tokens/campaign.h"

typedef struct {
    wo_token_state state;
    int32_t healed[WO_ALL_CHARACTERS]; /* damage that rest has undone, by slot */
    int64_t lost[];                    /* room for one army's units */
} war_state;

static void begin(const void *plan, wo_war *war) {
    const wo_token_campaign *c = plan;
    war_state *s = war->state;
    wo_start_token_state(c->opening, &s->state);
    s->state.next = WO_STEP_REST;
    memset(s->healed, 0, (size_t)c->scenario->hp_count * sizeof *s->healed);
}

static void rest(const void *plan, wo_war *war, const wo_referee *referee) {
    const wo_token_campaign *c = plan;
    war_state *s = war->state;
    int16_t *resources = s->state.resources;
    s->state.fell_earlier = wo_fallen(c->scenario, resources);
    if (c->schedule->stages[war->stage].days_before == 0 || c->scenario->hp_count == 0) {
        return;
    }
    WO_TELL_LINE(referee->story, 1,
                 "Rest restores the hp, spells and ammunition of those who have not fallen.");
    for (int slot = 0; slot < c->scenario->hp_count; slot++) {
        s->healed[slot] +=
            resources[slot] > 0 ? c->scenario->full_resources[slot] - resources[slot] : 0;
    }
    wo_rest_characters(c->scenario, resources);
}

static bool is_finished(const wo_token_campaign *c, const wo_war *war, int side) {
    const wo_token_state *state = &((const war_state *)war->state)->state;
    const wo_token_army *army = &c->scenario->armies[side];
    return state->battle.armies[side].ending == WO_OVERRUN ||
           wo_weigh_troops(war->troops[side], army->weights, army->roster.unit_count) == 0 ||
           wo_leader(c->scenario, state->resources, side) == WO_NOBODY;
}

static wo_step go_on(const wo_token_campaign *c, wo_war *war, wo_step next, wo_story *story) {
    war_state *s = war->state;
    if (next == WO_STEP_NONE) {
        const wo_army_state *armies = s->state.battle.armies;
        wo_take_token_casualties(&s->state, war->troops, s->lost, story);
        war->result = wo_token_result(armies[0].ending, armies[1].ending);
        for (int side = 0; side < WO_ARMIES; side++) {
            war->finished[side] = is_finished(c, war, side);
        }
    }
    return s->state.next = next;
}

static wo_step muster(const void *plan, wo_war *war, wo_story *story) {
    const wo_token_campaign *c = plan;
    wo_token_state *state = &((war_state *)war->state)->state;
    state->setup = &c->setups[war->stage];
    state->dice = wo_token_dice_for(war->key, war->number);
    if (war->stage > 0) {
        int tokens[WO_ARMIES];
        wo_starting_tokens(&c->scenario->rulings, war->strength, tokens);
        wo_token_muster(state->setup, tokens, (int[]){0, 0}, &state->battle);
    }
    wo_excuse_fallen(c->scenario, state->fell_earlier, &state->battle);
    wo_tell_muster(story, c->scenario, war->strength, &state->battle);
    wo_token_fight fight = wo_fight_in(state, &(wo_referee){.story = story});
    return go_on(c, war, wo_first_token_step(&fight), story);
}

static wo_step step(const void *plan, wo_war *war, const wo_referee *referee) {
    wo_token_state *state = &((war_state *)war->state)->state;
    wo_token_fight fight = wo_fight_in(state, referee);
    return go_on(plan, war, wo_take_token_step(&fight, state->next), referee->story);
}

static wo_step end(const void *plan, wo_war *war, int army, wo_ending ending,
                   const wo_referee *referee) {
    wo_token_fight fight = wo_fight_in(&((war_state *)war->state)->state, referee);
    return go_on(plan, war, wo_end_token_battle(&fight, army, ending), referee->story);
}

static void describe(const void *plan, const wo_war *war, wo_arena *arena, wo_position *position) {
    (void)plan;
    const wo_token_state *state = &((const war_state *)war->state)->state;
    wo_describe_token_state(state, arena, position);
    wo_add_token_keys(state, arena, position);
}

static void count(const void *plan, const wo_war *war, wo_outcome *outcome, uint64_t *counts) {
    const wo_token_scenario *scenario = ((const wo_token_campaign *)plan)->scenario;
    const war_state *s = war->state;
    wo_mark_fates(scenario, s->state.resources, outcome);
    if (counts) {
        wo_count_characters(scenario, s->state.resources, s->healed, 1, counts);
    }
}

static void tell_characters(const void *plan, const wo_war *war, int army, wo_story *story) {
    (void)plan;
    wo_tell_characters(&((const war_state *)war->state)->state, army, story);
}

static void read_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    wo_read_character_odds(((const wo_token_campaign *)plan)->scenario, tally->counts, odds);
}

static void tabulate(const void *plan, const wo_tally *tally, wo_report *report) {
    const wo_token_campaign *c = plan;
    wo_add_characters_table(c->scenario, tally->counts, tally->total, report);
    wo_explain_overrun(c->opening, report);
}

static void introduce(const void *plan, wo_report *report) {
    wo_introduce_token_battle(((const wo_token_campaign *)plan)->opening, report);
}

static void check(const void *plan, wo_story *story) {
    wo_check_token_battle(((const wo_token_campaign *)plan)->opening, story);
}

static void sum_up(const void *plan, wo_table *sums) {
    wo_sum_up_token_battle(((const wo_token_campaign *)plan)->opening, sums);
}

static void check_stage(const void *plan, int stage, wo_story *story) {
    const wo_token_campaign *c = plan;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_stance(story, c->scenario->names[army], &c->setups[stage].stances[army]);
    }
}

/* One day of rest is as good as any number. */
static void fingerprint_stage(const void *plan, int stage, wo_fingerprint *print) {
    const wo_token_campaign *c = plan;
    bool rests = (stage > 0 || c->starts_with_rest) && c->schedule->stages[stage].days_before > 0;
    wo_fingerprint_add(print, rests && c->scenario->hp_count > 0);
    wo_fingerprint_token_setup(&c->setups[stage], print);
}

static const wo_campaign_rules RULES = {.begin = begin,
                                        .rest = rest,
                                        .muster = muster,
                                        .step = step,
                                        .end = end,
                                        .describe = describe,
                                        .count = count,
                                        .tell_characters = tell_characters,
                                        .read_odds = read_odds,
                                        .tabulate = tabulate,
                                        .introduce = introduce,
                                        .check = check,
                                        .sum_up = sum_up,
                                        .check_stage = check_stage,
                                        .fingerprint_stage = fingerprint_stage};

static const wo_column_rules *column_rules(wo_kernel kernel) {
    return WO_CHOOSE_KERNEL(wo_token_column_rules, kernel);
}

bool wo_make_token_war(const wo_token_opening *opening, const wo_token_setup *setups,
                       const wo_schedule *schedule, wo_arena *arena, wo_contest *contest) {
    const wo_token_scenario *scenario = opening->setup.scenario;
    wo_token_campaign *c = WO_NEW(arena, wo_token_campaign, 1);
    const wo_token_tables *tables = wo_make_token_tables(scenario, arena);
    if (!c || !tables) {
        return false;
    }
    wo_campaign war = {
        .rules = &RULES,
        .plan = c,
        .schedule = schedule,
        .starts_in_mid_battle = scenario->rounds_fought > 0,
        .ends_with_first_battle = wo_is_overrun(&opening->start),
        .rosters = {&scenario->armies[0].roster, &scenario->armies[1].roster},
        .characters = scenario->hp_names,
        .character_count = scenario->hp_count,
        .weights = {scenario->armies[0].weights, scenario->armies[1].weights},
        .parts = scenario->parts,
        .column_rules = column_rules,
        .takes_large_armies = true,
        .scratch_size = wo_battlefield_size(tables) + sizeof(wo_token_war_notes) +
                        wo_most_units(scenario) * WO_ROW_MULTIPLE * sizeof(int32_t),
        .state_size = sizeof(war_state) + wo_most_units(scenario) * sizeof(int64_t),
        .tally_size = wo_character_counters(scenario->hp_count),
    };
    *c =
        (wo_token_campaign){opening, scenario, tables, setups, schedule, wo_starts_with_rest(&war)};
    WO_FINGERPRINT(&war.fingerprint, scenario->rulings.minimum_tokens,
                   scenario->rulings.share_by_tokens);
    wo_fingerprint_token_scenario(scenario, &war.fingerprint);
    return wo_plan_war(&war, arena, contest);
}
