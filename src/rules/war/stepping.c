#include "rules/war/stepping.h"

#include <inttypes.h>

#include "engine/position.h"
#include "engine/tables.h"

typedef struct {
    const wo_war_plan *plan;
    wo_war war;
    uint64_t seed;
    int64_t *joined[WO_ARMIES]; /* by unit: all who have joined so far */
    int64_t *lost;              /* room for one army's units */
    wo_result result;           /* of the war, once it is over */
    uint64_t *stage_counts;     /* the tally that counts each battle; usually NULL */
    int64_t numbers[];          /* the arrays by unit, and then the campaign's state */
} war_state;

static size_t all_units(const wo_war_plan *plan) {
    return wo_unit_count(plan, 0) + wo_unit_count(plan, 1);
}

wo_u128 wo_war_strength(const wo_campaign *campaign, int army, const int64_t *troops) {
    const int64_t *weights = campaign->weights[army];
    size_t units = campaign->rosters[army]->unit_count;
    return weights ? wo_weigh_troops(troops, weights, units)
                   : (uint64_t)wo_total_troops(troops, units);
}

/* ---- From battle to battle ---- */

void wo_tell_arrivals(const wo_stage *stage, const wo_roster *roster, int army, wo_story *story) {
    for (size_t i = 0; story && i < stage->reinforcement_counts[army]; i++) {
        wo_reinforcement joining = stage->reinforcements[army][i];
        WO_TELL_LINE(
            story, 1,
            joining.recovered ? "Wounded return to %s: %s +%s" : "Reinforcements for %s: %s +%s",
            roster->name, roster->unit_names[joining.unit], wo_grouped(joining.count).text);
    }
}

static void tell_end(const war_state *s, wo_story *story) {
    const wo_campaign *campaign = &s->plan->campaign;
    const char *names[WO_ARMIES] = {campaign->rosters[0]->name, campaign->rosters[1]->name};
    WO_TELL_CHAPTER(story, "The war is over");
    for (int army = 0; army < WO_ARMIES; army++) {
        WO_TELL_LINE(story, 1, "%s won %d battle%s%s.", names[army], s->war.wins[army],
                     wo_plural(s->war.wins[army]),
                     s->war.finished[army] ? ", and can fight no more" : "");
    }
    wo_tell_result(story, "War", names, (int)s->result);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (size_t unit = 0; unit < wo_unit_count(s->plan, army); unit++) {
            s->lost[unit] = s->joined[army][unit] - s->war.troops[army][unit];
        }
        wo_tell_survivors(story, campaign->rosters[army], s->war.troops[army], s->lost);
        if (campaign->rules->tell_characters) {
            campaign->rules->tell_characters(campaign->plan, &s->war, army, story);
        }
    }
}

static void count_battle(const war_state *s) {
    uint64_t *counts = s->stage_counts + wo_stage_counters(s->plan, s->war.stage);
    counts[s->war.result]++;
    counts[WO_STAGE_ENDED] += s->result != WO_RESULTS;
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_count_strength(counts + wo_strength_sums(army), s->war.strength[army]);
    }
}

/* Takes what the campaign says comes next. If the battle is over, the war goes on or ends. */
static wo_step go_on(war_state *s, wo_step next, wo_story *story) {
    wo_war *war = &s->war;
    if (next != WO_STEP_NONE) {
        return war->next = next;
    }
    s->war.recounted = true;
    war->wins[0] += war->result == WO_FIRST_WINS;
    war->wins[1] += war->result == WO_SECOND_WINS;
    s->result =
        (wo_result)wo_judge_war(war->wins[0], war->wins[1], war->finished[0], war->finished[1],
                                wo_decisive_wins(s->plan->campaign.schedule, war->stage));
    if (s->stage_counts) {
        count_battle(s);
    }
    if (s->result == WO_RESULTS) {
        war->stage++;
        return war->next = WO_STEP_REST;
    }
    if (story) {
        tell_end(s, story);
    }
    return war->next = WO_STEP_NONE;
}

static void turn_to_battle(war_state *s, wo_story *story) {
    const wo_schedule *schedule = s->plan->campaign.schedule;
    wo_war *war = &s->war;
    WO_TELL_CHAPTER(story, "Battle %d: %s", schedule->battles_fought + war->stage + 1,
                    schedule->stages[war->stage].name);
    war->key = wo_dice_key(s->seed, war->stage);
    war->dice = wo_dice_for(war->key, war->number);
}

static wo_step muster(war_state *s, wo_story *story) {
    const wo_campaign *campaign = &s->plan->campaign;
    const wo_stage *stage = &campaign->schedule->stages[s->war.stage];
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_arrivals(stage, campaign->rosters[army], army, story);
        wo_reinforce(stage, army, s->war.troops[army]);
        wo_reinforce(stage, army, s->joined[army]);
        s->war.recounted |= stage->reinforcement_counts[army] > 0;
        s->war.strength[army] = wo_war_strength(campaign, army, s->war.troops[army]);
    }
    return go_on(s, campaign->rules->muster(campaign->plan, &s->war, story), story);
}

static wo_step rest(war_state *s, const wo_referee *referee) {
    const wo_campaign *campaign = &s->plan->campaign;
    int days = campaign->schedule->stages[s->war.stage].days_before;
    turn_to_battle(s, referee->story);
    WO_TELL_LINE(referee->story, 1, "%d day%s since the last battle.", days, wo_plural(days));
    campaign->rules->rest(campaign->plan, &s->war, referee);
    s->war.recounted = true;
    return muster(s, referee->story);
}

/* ---- The stepper ---- */

static void lay_out(const wo_war_plan *plan, war_state *s, uint64_t seed, uint64_t number) {
    const wo_campaign *campaign = &plan->campaign;
    *s = (war_state){.plan = plan, .war = {.number = number, .next = WO_STEP_REST}, .seed = seed};
    int64_t *free_room = s->numbers;
    for (int army = 0; army < WO_ARMIES; army++) {
        size_t units = wo_unit_count(plan, army);
        s->war.wins[army] = campaign->schedule->wins[army];
        s->war.troops[army] = free_room;
        s->joined[army] = free_room + units;
        free_room += 2 * units;
        for (size_t unit = 0; unit < units; unit++) {
            s->war.troops[army][unit] = s->joined[army][unit] =
                campaign->rosters[army]->counts[unit];
        }
    }
    s->lost = free_room;
    s->war.state = free_room + all_units(plan);
}

static void open_war(war_state *s, wo_story *story) {
    const wo_campaign *campaign = &s->plan->campaign;
    campaign->rules->begin(campaign->plan, &s->war);
    if (!wo_starts_with_rest(campaign)) {
        turn_to_battle(s, story);
        muster(s, story);
    }
}

static void begin(const void *plan, void *state, uint64_t seed, uint64_t number, wo_story *story) {
    lay_out(plan, state, seed, number);
    open_war(state, story);
}

static wo_step step(const void *plan, void *state, const wo_referee *referee) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    war_state *s = state;
    if (s->war.next == WO_STEP_NONE) {
        return WO_STEP_NONE;
    }
    if (s->war.next == WO_STEP_REST) {
        return rest(s, referee);
    }
    return go_on(s, campaign->rules->step(campaign->plan, &s->war, referee), referee->story);
}

static wo_step end(const void *plan, void *state, int army, wo_ending ending,
                   const wo_referee *referee) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    war_state *s = state;
    return go_on(s, campaign->rules->end(campaign->plan, &s->war, army, ending, referee),
                 referee->story);
}

/* Counts the campaign's own counters too, unless `campaign_counts` is NULL. */
static wo_outcome outcome_of(const war_state *s, uint64_t *campaign_counts) {
    const wo_campaign *campaign = &s->plan->campaign;
    wo_outcome outcome = {.result = (uint8_t)s->result};
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_u128 fielded = s->plan->fielded[s->war.stage][army];
        wo_u128 lost = fielded - wo_war_strength(campaign, army, s->war.troops[army]);
        outcome.loss[army] = (uint32_t)wo_war_loss((double)lost, wo_loss_scale(fielded));
    }
    if (campaign->rules->count) {
        campaign->rules->count(campaign->plan, &s->war, &outcome, campaign_counts);
    }
    return outcome;
}

/* ---- The state as keys ---- */

static const char *battle_path(wo_arena *arena, const wo_stage *stage) {
    return wo_arena_printf(arena, "war.battles.%s", stage->name);
}

static const char *reinforcements_path(wo_arena *arena, const wo_stage *stage,
                                       const wo_roster *roster) {
    return wo_arena_printf(arena, "%s.%s.reinforcements", battle_path(arena, stage), roster->name);
}

/* The army's `scale` goes, so its reinforcements are written out at that scale. */
static void scale_reinforcements(const wo_stage *stage, const wo_roster *roster, int army,
                                 wo_arena *arena, wo_position *position) {
    for (size_t i = 0; i < stage->reinforcement_counts[army]; i++) {
        wo_reinforcement joining = stage->reinforcements[army][i];
        const char *path = reinforcements_path(arena, stage, roster);
        if (!joining.recovered) {
            wo_add_state_key(arena, position, roster->bare ? NULL : path,
                             roster->bare ? path : roster->unit_names[joining.unit],
                             wo_arena_printf(arena, "%" PRId64, joining.count));
        }
    }
}

static void describe_reinforcements(const war_state *s, int army, wo_arena *arena,
                                    wo_position *position) {
    const wo_schedule *schedule = s->plan->campaign.schedule;
    const wo_roster *roster = s->plan->campaign.rosters[army];
    const wo_stage *stage = &schedule->stages[s->war.stage];
    if (s->war.next != WO_STEP_REST) { /* they have joined */
        if (stage->reinforcement_counts[army]) {
            wo_add_state_key(arena, position, NULL, reinforcements_path(arena, stage, roster),
                             "null");
        }
        stage++;
    }
    for (; s->war.recounted && wo_is_scaled(roster) &&
           stage < schedule->stages + schedule->stage_count;
         stage++) {
        scale_reinforcements(stage, roster, army, arena, position);
    }
}

static void describe_calendar(const war_state *s, wo_arena *arena, wo_position *position) {
    const wo_campaign *campaign = &s->plan->campaign;
    const wo_schedule *schedule = campaign->schedule;
    const wo_stage *stage = &schedule->stages[s->war.stage];
    int fought = schedule->battles_fought + s->war.stage;
    for (const wo_stage *past = schedule->stages; past < stage; past++) {
        wo_add_state_key(arena, position, NULL, battle_path(arena, past), "null");
    }
    wo_add_state_number(arena, position, "war", "battles_fought", fought, schedule->battles_fought);
    if (fought > 0 && s->war.next == WO_STEP_ROUND && position->round == 0) { /* they have rested */
        wo_add_state_key(arena, position, battle_path(arena, stage), "days_before", "0");
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_add_state_number(arena, position, "war.wins", campaign->rosters[army]->name,
                            s->war.wins[army], schedule->wins[army]);
        describe_reinforcements(s, army, arena, position);
    }
}

static bool describe(const void *plan, const void *state, wo_arena *arena, wo_position *position) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    const war_state *s = state;
    const wo_war *war = &s->war;
    int stage = war->stage - (war->next == WO_STEP_REST);
    *position = (wo_position){.next = war->next,
                              .battle = campaign->schedule->battles_fought + stage,
                              .battle_name = campaign->schedule->stages[WO_MAX(stage, 0)].name,
                              .wins = {war->wins[0], war->wins[1]},
                              .recounted = s->war.recounted};
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_add_unit_states(arena, position, army, campaign->rosters[army], s->joined[army],
                           war->troops[army]);
    }
    if (arena->failed) {
        return false;
    }
    campaign->rules->describe(campaign->plan, war, arena, position);
    if (war->next == WO_STEP_NONE) {
        position->outcome = outcome_of(s, NULL);
        wo_add_state_key(arena, position, NULL, "war", "null");
    } else if (war->next == WO_STEP_AFTERMATH) {
        position->key_count = 0;
    } else {
        describe_calendar(s, arena, position);
    }
    return !arena->failed;
}

wo_stepper wo_war_stepper(const wo_war_plan *plan) {
    static const wo_stepper_ops OPS = {begin, step, end, describe};
    return (wo_stepper){&OPS, sizeof(war_state) + 3 * all_units(plan) * sizeof(int64_t) +
                                  plan->campaign.state_size};
}

/* ---- A run ---- */

static void count_war(const war_state *s, const wo_batch *batch) {
    wo_outcome outcome = outcome_of(s, batch->counts + WO_WAR_CAMPAIGN);
    batch->counts[outcome.result]++;
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t loss = outcome.loss[army];
        wo_sum_add(batch->counts + wo_loss_sums(army), loss);
        wo_sum_add(batch->counts + wo_loss_sums(army) + WO_SUM_SIZE, loss * loss);
        for (size_t unit = 0; !batch->odds_only && unit < wo_unit_count(s->plan, army); unit++) {
            wo_histogram_count(&s->plan->units[army][unit], batch->counts,
                               s->joined[army][unit] - s->war.troops[army][unit]);
        }
    }
    if (batch->outcomes) {
        batch->outcomes[s->war.number - batch->first] = outcome;
    }
}

void wo_fight_wars_in_turn(const wo_war_plan *plan, const wo_batch *batch) {
    const wo_referee nobody = {0};
    war_state *s = batch->scratch;
    for (size_t i = 0; i < batch->count; i++) {
        lay_out(plan, s, batch->seed, batch->first + i);
        s->stage_counts = batch->odds_only ? NULL : batch->counts;
        open_war(s, NULL);
        while (s->war.next != WO_STEP_NONE) {
            step(plan, s, &nobody);
        }
        count_war(s, batch);
    }
}
