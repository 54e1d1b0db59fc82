/* One war at a time, step by step: for a referee, and as the reference for a run. */
#include <string.h>

#include "rules/war/private.h"

/* ---- A war's memory ---- */

enum { ARRAYS_BY_UNIT = 5 };

size_t wo_war_arrays_size(const wo_schedule *schedule) {
    size_t units = schedule->armies[0].roster->unit_count + schedule->armies[1].roster->unit_count;
    return ARRAYS_BY_UNIT * units * sizeof(int64_t);
}

void wo_point_war_at(wo_war *war, int64_t *memory) {
    int64_t **arrays[ARRAYS_BY_UNIT] = {war->troops, war->joined, war->joining, war->lost,
                                        war->spare};
    for (int array = 0; array < ARRAYS_BY_UNIT; array++) {
        for (int army = 0; army < WO_ARMIES; army++) {
            arrays[array][army] = memory;
            memory += war->schedule->armies[army].roster->unit_count;
        }
    }
    war->state = memory;
}

void wo_branch_war(wo_war *war, int64_t *memory, uint64_t seed, uint64_t number) {
    wo_point_war_at(war, memory);
    war->seed = seed;
    war->number = number;
    war->dice = wo_dice_at(war, war->stage);
}

void wo_start_war(wo_war *war, const wo_schedule *schedule, int64_t *memory, uint64_t seed,
                  uint64_t number) {
    *war = (wo_war){.schedule = schedule,
                    .road = schedule->past,
                    .fought = wo_stages_fought(&schedule->past),
                    .stage = schedule->first_stage,
                    .points = {schedule->points[0], schedule->points[1]},
                    .next = WO_STEP_REST,
                    .seed = seed,
                    .number = number};
    wo_point_war_at(war, memory);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = schedule->armies[army].roster;
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            war->troops[army][unit] = war->joined[army][unit] = roster->counts[unit];
            war->joining[army][unit] = 0;
        }
    }
}

typedef struct {
    wo_war war;
    const wo_war_plan *plan;
    const wo_batch *batch; /* that counts each battle; NULL before a referee */
    int result;            /* of the war, once it is over */
    int64_t memory[];
} war_state;

static size_t state_size(const wo_war_plan *plan) {
    size_t size =
        sizeof(war_state) + wo_war_arrays_size(plan->schedule) + plan->campaign.state_size;
    return (size + WO_CACHE_LINE - 1) / WO_CACHE_LINE * WO_CACHE_LINE;
}

/* ---- Strength ---- */

static wo_u128 weigh_units(const war_state *s, int army, const int64_t *troops, size_t first,
                           size_t count) {
    const int64_t *weights = s->plan->campaign.weights[army];
    return weights ? wo_weigh_troops(troops + first, weights + first, count)
                   : (uint64_t)wo_total_troops(troops + first, count);
}

typedef enum { ARRIVED, PRESENT, RESTING } whereabouts;

static wo_u128 weigh(const war_state *s, int army, const int64_t *troops, whereabouts which) {
    const wo_war_army *own = &s->war.schedule->armies[army];
    if (!own->is_ever_divided) {
        return which == RESTING ? 0 : weigh_units(s, army, troops, 0, own->roster->unit_count);
    }
    wo_u128 strength = 0;
    for (const wo_member *m = own->members; m < own->members + own->member_count; m++) {
        if (wo_has_arrived(m, s->war.fought) &&
            (which == ARRIVED || wo_has_stage(m->rests_in, s->war.stage) == (which == RESTING))) {
            strength += weigh_units(s, army, troops, m->first_unit, m->unit_count);
        }
    }
    return strength;
}

/* ---- After a battle ---- */

void wo_take_in_latecomers(wo_war *war, int army, wo_story *story) {
    const wo_roster *roster = war->schedule->armies[army].roster;
    for (size_t unit = 0; unit < roster->unit_count; unit++) {
        int64_t *joining = &war->joining[army][unit];
        if (*joining) {
            wo_add_latecomers(roster, unit, joining, &war->troops[army][unit], story);
            war->joined[army][unit] += *joining;
            *joining = 0;
        }
    }
}

static bool is_finished(const war_state *s, int army) {
    const int64_t *troops = s->war.troops[army];
    return weigh(s, army, troops, ARRIVED) == 0 ||
           (s->war.broken[army] && weigh(s, army, troops, RESTING) == 0);
}

static void tell_end(const war_state *s, wo_story *story) {
    const wo_campaign *campaign = &s->plan->campaign;
    const wo_war *war = &s->war;
    const wo_stage *last = &war->schedule->stages[war->stage];
    const char *names[WO_ARMIES] = {wo_army_name(war->schedule, 0), wo_army_name(war->schedule, 1)};
    WO_TELL_CHAPTER(story, "The war is over");
    if (last->decides) {
        WO_TELL_LINE(story, 1, "%s decides it.", last->name);
    }
    for (int army = 0; army < WO_ARMIES && !last->decides; army++) {
        WO_TELL_LINE(story, 1, "%s won %d %s%s%s.", names[army], war->points[army],
                     wo_has_points(war->schedule) ? "point" : "battle",
                     wo_plural(war->points[army]),
                     is_finished(s, army) ? ", and can fight no more" : "");
    }
    wo_tell_result(story, "War", names, s->result);
    for (int army = 0; army < WO_ARMIES; army++) {
        for (size_t unit = 0; unit < wo_unit_count(s->plan, army); unit++) {
            war->lost[army][unit] = war->joined[army][unit] - war->troops[army][unit];
        }
        wo_tell_survivors(story, war->schedule->armies[army].roster, war->troops[army],
                          war->lost[army]);
        if (campaign->rules->tell_characters) {
            campaign->rules->tell_characters(campaign->plan, war, army, story);
        }
    }
}

/* The result of the war after the battle in hand, or WO_WAR_GOES_ON. */
static int judge(const war_state *s, bool is_any_battle_left) {
    const wo_war *war = &s->war;
    if (war->schedule->stages[war->stage].decides) {
        return WO_MIN((int)war->result, WO_DRAW);
    }
    return wo_judge_war(war->points[0], war->points[1], is_finished(s, 0), is_finished(s, 1),
                        is_any_battle_left ? wo_points_needed(war->schedule) : 0);
}

static wo_step close_battle(war_state *s, wo_story *story) {
    wo_war *war = &s->war;
    const wo_schedule *schedule = war->schedule;
    war->recounted = true;
    wo_add_result(&war->road, war->stage, (int)war->result);
    for (int army = 0; army < WO_ARMIES; army++) {
        war->points[army] += (int)war->result == army ? schedule->stages[war->stage].worth : 0;
        wo_take_in_latecomers(war, army, story);
    }
    if (s->batch) {
        s->batch->counts[wo_battle_counters(war->stage) + war->result]++;
    }
    int next = wo_next_stage(schedule, &war->road, war->stage + 1);
    s->result = judge(s, next < schedule->stage_count);
    if (s->result != WO_WAR_GOES_ON) {
        if (story) {
            tell_end(s, story);
        }
        return WO_STEP_NONE;
    }
    while (++war->stage < next) {
        WO_TELL_HEADING(story, "%s is not fought.", schedule->stages[war->stage].name);
    }
    return WO_STEP_REST;
}

/* Takes what the campaign says comes next. If the battle is over, the war goes on or ends. */
static wo_step go_on(war_state *s, wo_step next, wo_story *story) {
    return s->war.next = next == WO_STEP_NONE ? close_battle(s, story) : next;
}

/* ---- Before a battle ---- */

static void turn_to_battle(war_state *s, wo_story *story) {
    wo_war *war = &s->war;
    WO_TELL_CHAPTER(story, "Battle %d: %s", wo_battles_so_far(war->schedule, war->fought) + 1,
                    war->schedule->stages[war->stage].name);
    war->dice = wo_dice_at(war, war->stage);
}

static void pass_days(war_state *s, wo_story *story) {
    const wo_campaign *campaign = &s->plan->campaign;
    wo_war *war = &s->war;
    const wo_schedule *schedule = war->schedule;
    bool is_first = war->stage == schedule->first_stage;
    int days = is_first ? wo_days_listed_before(schedule, war->stage)
                        : wo_days_until(schedule, war->stage, schedule->today + war->today);
    if (schedule->is_dated) {
        WO_TELL_LINE(story, 1, "Day %d of the war.", schedule->stages[war->stage].day);
    } else if (wo_battles_so_far(schedule, war->fought) > 0) {
        WO_TELL_LINE(story, 1, "%d day%s since the last battle.", days, wo_plural(days));
    }
    war->today += days;
    war->recounted = true;
    campaign->rules->pass_days(campaign->plan, war, days, story);
}

static void take_in_arrivals(war_state *s, wo_story *story) {
    wo_war *war = &s->war;
    const wo_stage *stage = &war->schedule->stages[war->stage];
    war->fought |= wo_stage_bit(war->stage);
    war->next = WO_STEP_ROUND;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_war_army *own = &war->schedule->armies[army];
        wo_reinforce(&stage->reinforcements[army], war->troops[army]);
        wo_reinforce(&stage->reinforcements[army], war->joined[army]);
        wo_reinforce(&stage->latecomers[army], war->joining[army]);
        war->recounted |= stage->reinforcements[army].count + stage->latecomers[army].count > 0;
        if (story) {
            wo_tell_reinforcements("Reinforcements", &stage->reinforcements[army], own->roster,
                                   story);
            wo_tell_members(own, war->fought, war->stage, story);
        }
    }
}

/* An army with no troops present loses without a roll or a loss. */
static wo_step forfeit(const wo_campaign *campaign, wo_war *war, wo_story *story) {
    const char *names[WO_ARMIES] = {wo_army_name(war->schedule, 0), wo_army_name(war->schedule, 1)};
    war->result = (wo_result)wo_result_by_lead((war->strength[0] > 0) - (war->strength[1] > 0));
    for (int army = 0; army < WO_ARMIES; army++) {
        if (war->strength[army] == 0) {
            WO_TELL_LINE(story, 1, "%s has no troops there, so no dice are rolled.", names[army]);
        }
    }
    wo_tell_result(story, "Battle", names, (int)war->result);
    if (campaign->rules->forfeit) {
        campaign->rules->forfeit(war);
    }
    return WO_STEP_NONE;
}

static void count_strength(uint64_t *sums, wo_u128 strength) {
    wo_sum_add(sums, (uint64_t)strength);
    wo_sum_add(sums + WO_SUM_SIZE, strength >> 64);
}

static wo_step muster(war_state *s, const wo_referee *referee) {
    const wo_campaign *campaign = &s->plan->campaign;
    wo_war *war = &s->war;
    for (int army = 0; army < WO_ARMIES; army++) {
        war->strength[army] = weigh(s, army, war->troops[army], PRESENT);
        war->broken[army] = false;
        if (s->batch && !s->batch->odds_only) {
            count_strength(s->batch->counts + s->plan->stage_counters[war->stage] +
                               wo_strength_sums(army),
                           war->strength[army]);
        }
    }
    wo_step next = war->strength[0] && war->strength[1]
                       ? campaign->rules->muster(campaign->plan, war, referee)
                       : forfeit(campaign, war, referee->story);
    return go_on(s, next, referee->story);
}

static wo_step rest(war_state *s, const wo_referee *referee) {
    const wo_campaign *campaign = &s->plan->campaign;
    turn_to_battle(s, referee->story);
    pass_days(s, referee->story);
    take_in_arrivals(s, referee->story);
    if (campaign->rules->recover) {
        campaign->rules->recover(campaign->plan, &s->war, referee);
    }
    return muster(s, referee);
}

/* ---- The stepper ---- */

static void open_war(war_state *s, uint64_t seed, uint64_t number, wo_story *story) {
    const wo_campaign *campaign = &s->plan->campaign;
    wo_start_war(&s->war, campaign->schedule, s->memory, seed, number);
    campaign->rules->begin(campaign->plan, &s->war);
    if (!s->plan->starts_with_rest) {
        s->war.today = wo_days_at_once(campaign->schedule);
        turn_to_battle(s, story);
        take_in_arrivals(s, story);
        muster(s, &(wo_referee){.story = story});
    }
}

static void begin(const void *plan, void *state, uint64_t seed, uint64_t number, wo_story *story) {
    war_state *s = state;
    s->plan = plan;
    s->batch = NULL;
    open_war(s, seed, number, story);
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

static void wound(const void *plan, void *state, int character, int damage, wo_story *story) {
    ((const wo_war_plan *)plan)
        ->campaign.rules->wound(&((war_state *)state)->war, character, damage, story);
}

static void join(const void *plan, void *state, int army, size_t unit, int64_t count,
                 wo_story *story) {
    wo_war *war = &((war_state *)state)->war;
    war->joining[army][unit] += count;
    war->recounted = true;
    ((const wo_war_plan *)plan)->campaign.rules->join(war, count, story);
}

static const char *resume(const void *plan, void *state, const void *earlier) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    return campaign->rules->resume(campaign->plan, &((war_state *)state)->war,
                                   &((const war_state *)earlier)->war);
}

static void branch(const void *plan, void *state, const void *from, uint64_t seed,
                   uint64_t number) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    war_state *s = memcpy(state, from, state_size(plan));
    wo_branch_war(&s->war, s->memory, seed, number);
    if (campaign->rules->branch) {
        campaign->rules->branch(&s->war);
    }
}

/* Counts the campaign's own counters too, unless `campaign_counts` is NULL. */
static wo_outcome outcome_of(const war_state *s, uint64_t *campaign_counts) {
    const wo_campaign *campaign = &s->plan->campaign;
    wo_outcome outcome = {.result = (uint8_t)s->result};
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_u128 fielded = weigh(s, army, s->war.joined[army], ARRIVED);
        wo_u128 lost = fielded - weigh(s, army, s->war.troops[army], ARRIVED);
        outcome.loss[army] = (uint32_t)wo_war_loss((double)lost, (double)fielded);
    }
    if (campaign->rules->count) {
        campaign->rules->count(campaign->plan, &s->war, &outcome, campaign_counts);
    }
    return outcome;
}

static wo_outcome final_outcome(const void *plan, const void *state) {
    (void)plan;
    return outcome_of(state, NULL);
}

static bool describe(const void *plan, const void *state, wo_arena *arena, wo_position *position) {
    const war_state *s = state;
    wo_describe_war(&((const wo_war_plan *)plan)->campaign, &s->war, arena, position);
    if (s->war.next == WO_STEP_NONE) {
        position->outcome = outcome_of(s, NULL);
    }
    return !arena->failed;
}

static bool describe_after(const void *plan, const void *state, int days, wo_arena *arena,
                           wo_position *position) {
    const war_state *s = state;
    if (describe(plan, state, arena, position) && s->war.next == WO_STEP_NONE) {
        wo_describe_after_war(&s->plan->campaign, &s->war, days, arena, position);
    }
    return !arena->failed;
}

wo_stepper wo_war_stepper(const wo_war_plan *plan) {
    static const wo_stepper_ops OPS = {begin, step, describe, describe_after, wound,
                                       join,  end,  resume,   branch,         final_outcome};
    return (wo_stepper){&OPS, state_size(plan)};
}

/* ---- A run ---- */

static void count_paths(const war_state *s) {
    const wo_war *war = &s->war;
    int next = -1;
    for (int stage = war->stage; stage >= war->schedule->first_stage; stage--) {
        int result = wo_result_on(&war->road, stage);
        if (result != WO_NOT_FOUGHT) {
            uint64_t *counts = s->batch->counts + s->plan->stage_counters[stage] + result;
            counts[wo_result_row(WO_STAGE_WAR_RESULTS, s->result)]++;
            counts[next < 0 ? wo_result_row(WO_STAGE_ENDINGS, s->result)
                            : wo_follower_row(stage, next)]++;
            next = stage;
        }
    }
}

static void count_road(const war_state *s) {
    const wo_road_node *nodes = s->plan->roads.nodes;
    int node = 0;
    while (nodes[node].first_branch && nodes[node].fork <= s->war.stage) {
        node = nodes[node].first_branch + wo_result_on(&s->war.road, nodes[node].fork);
    }
    s->batch->counts[s->plan->road_counters + (size_t)(node * WO_WAR_RESULTS + s->result)]++;
}

static void note_details(const war_state *s) {
    const wo_batch *batch = s->batch;
    const wo_war *war = &s->war;
    size_t row = (size_t)(war->number - batch->first);
    size_t stages = (size_t)war->schedule->stage_count;
    for (size_t stage = 0; batch->battle_results && stage < stages; stage++) {
        batch->battle_results[stage * batch->battle_stride + row] =
            (uint8_t)wo_result_on(&war->road, (int)stage);
    }
    for (size_t i = 0; batch->part_losses && i < batch->part_count; i++) {
        wo_member part = wo_units_of_part(war->schedule, batch->parts[i]);
        int army = batch->parts[i].army;
        batch->part_losses[row * batch->part_count + i] =
            wo_total_troops(war->joined[army] + part.first_unit, part.unit_count) -
            wo_total_troops(war->troops[army] + part.first_unit, part.unit_count);
    }
}

static void count_war(const war_state *s) {
    const wo_batch *batch = s->batch;
    wo_outcome outcome = outcome_of(s, wo_campaign_counts(s->plan, batch));
    batch->counts[outcome.result]++;
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t loss = outcome.loss[army];
        wo_sum_add(batch->counts + wo_loss_sums(army), loss);
        wo_sum_add(batch->counts + wo_loss_sums(army) + WO_SUM_SIZE, loss * loss);
        for (size_t unit = 0; !batch->odds_only && unit < wo_unit_count(s->plan, army); unit++) {
            wo_histogram_count(&s->plan->units[army][unit], batch->counts,
                               s->war.joined[army][unit] - s->war.troops[army][unit]);
        }
    }
    if (!batch->odds_only) {
        count_paths(s);
        count_road(s);
    }
    if (batch->outcomes) {
        batch->outcomes[s->war.number - batch->first] = outcome;
        note_details(s);
    }
}

static void open_counted_war(war_state *s, const wo_war_plan *plan, const wo_batch *batch,
                             size_t index) {
    s->plan = plan;
    s->batch = batch;
    open_war(s, batch->seed, batch->first + index, NULL);
}

static const wo_referee NOBODY = {0};

void wo_fight_wars_in_turn(const wo_war_plan *plan, const wo_batch *batch) {
    war_state *s = batch->scratch;
    for (size_t i = 0; i < batch->count; i++) {
        open_counted_war(s, plan, batch, i);
        while (s->war.next != WO_STEP_NONE) {
            step(plan, s, &NOBODY);
        }
        count_war(s);
    }
}
