/* A whole war as a contest: its counters, its columns and its fingerprint. */
#include <string.h>

#include "rules/war/private.h"

enum {
    ROWS_BUDGET = 1 << 20, /* bytes for the wars that are fought at once... */
    FEWEST_ROWS = 256,     /* ...unless that leaves fewer rows than this */
    MOST_COLUMNS = 8192,
    GRAIN_IN_TURN = 64,
    GRAIN_IN_ROWS = 1024,
};

static void fight(const void *data, const wo_batch *batch) {
    const wo_war_plan *plan = data;
    if (batch->kernel == WO_KERNEL_REFERENCE || plan->width == WO_NO_COLUMNS) {
        wo_fight_wars_in_turn(plan, batch);
    } else {
        WO_CHOOSE_WAR_KERNEL(wo_war_kernel, batch->kernel, plan->width)->fight(plan, batch);
    }
}

static const wo_contest_ops WAR_OPS = {.fight = fight,
                                       .read_odds = wo_read_war_odds,
                                       .read_part_losses = wo_read_war_part_losses,
                                       .tabulate = wo_tabulate_wars,
                                       .introduce = wo_introduce_war,
                                       .check = wo_check_war,
                                       .write_sheet = wo_write_war_sheet,
                                       .sum_up = wo_sum_up_war};

/* ---- Counters ---- */

static void plan_stage_counters(wo_war_plan *plan, wo_contest *contest) {
    const wo_schedule *schedule = plan->schedule;
    plan->campaign_counters = wo_battle_counters(schedule->stage_count);
    contest->tally_size = plan->campaign_counters + plan->campaign.tally_size;
    contest->odds_size =
        plan->campaign.rules->read_odds ? contest->tally_size : plan->campaign_counters;
    for (int stage = schedule->first_stage; stage < schedule->stage_count; stage++) {
        int last = WO_MIN(stage + 1, schedule->stage_count - 1);
        while (last + 1 < schedule->stage_count && wo_is_conditional(&schedule->stages[last])) {
            last++;
        }
        plan->last_follower[stage] = last;
        plan->stage_counters[stage] = contest->tally_size;
        contest->tally_size += wo_follower_row(stage, last + 1);
    }
}

int64_t *wo_most_troops(const wo_campaign *campaign, int army, wo_arena *arena) {
    const wo_schedule *schedule = campaign->schedule;
    const wo_roster *roster = schedule->armies[army].roster;
    int64_t *troops = WO_NEW(arena, int64_t, roster->unit_count);
    if (!troops) {
        return NULL;
    }
    memcpy(troops, roster->counts, roster->unit_count * sizeof *troops);
    wo_reinforce(&campaign->expected[army], troops);
    for (int stage = schedule->first_stage; stage < schedule->stage_count; stage++) {
        wo_reinforce(&schedule->stages[stage].reinforcements[army], troops);
        wo_reinforce(&schedule->stages[stage].latecomers[army], troops);
    }
    return troops;
}

/* `troops` is by unit. */
static bool name_parts(const wo_war_army *army, const int64_t *troops, wo_arena *arena,
                       wo_parts *parts) {
    if (!army->lists_forces) {
        *parts = (wo_parts){army->roster->unit_names, troops,
                            army->roster->bare ? 0 : army->roster->unit_count};
        return true;
    }
    const char **names = WO_NEW(arena, const char *, army->member_count);
    int64_t *sums = WO_NEW(arena, int64_t, army->member_count);
    for (size_t i = 0; names && sums && i < army->member_count; i++) {
        const wo_member *force = &army->members[i];
        names[i] = force->name;
        sums[i] = wo_total_troops(troops + force->first_unit, force->unit_count);
    }
    *parts = (wo_parts){names, sums, army->member_count};
    return names && sums;
}

static bool plan_units(wo_war_plan *plan, int army, wo_arena *arena, wo_contest *contest) {
    size_t count = wo_unit_count(plan, army);
    wo_histogram *units = plan->units[army] = WO_NEW(arena, wo_histogram, count);
    const int64_t *troops = wo_most_troops(&plan->campaign, army, arena);
    if (!units || !troops) {
        return false;
    }
    for (size_t unit = 0; unit < count; unit++) {
        units[unit] = wo_add_histogram(&contest->tally_size, troops[unit], WO_ARMIES * count);
    }
    return name_parts(&plan->schedule->armies[army], troops, arena, &contest->parts[army]);
}

/* ---- Columns ---- */

static wo_column_width width_for(const wo_war_plan *plan, int army) {
    const int64_t *weights = plan->campaign.weights[army];
    wo_u128 strength = 0;
    int64_t troops = 0;
    int64_t heaviest = 1;
    for (size_t unit = 0; unit < wo_unit_count(plan, army); unit++) {
        int64_t weight = weights ? weights[unit] : 1;
        troops += plan->units[army][unit].most;
        strength += wo_weigh_troops(&plan->units[army][unit].most, &weight, 1);
        heaviest = WO_MAX(heaviest, weight);
    }
    wo_u128 most = WO_MAX(strength, (wo_u128)WO_MAX(troops, heaviest));
    return most <= WO_MOST_IF_NARROW ? WO_NARROW_COLUMNS
           : most <= WO_MOST_IF_WIDE ? WO_WIDE_COLUMNS
                                     : WO_NO_COLUMNS;
}

static int find_arrival(wo_column_layout *layout, wo_stage_set stages, wo_arena *arena) {
    size_t arrival = 0;
    while (arrival < layout->arrival_count && layout->arrival_stages[arrival] != stages) {
        arrival++;
    }
    if (arrival == layout->arrival_count) {
        WO_APPEND(arena, layout->arrival_stages, layout->arrival_count, stages);
    }
    return (int)arrival;
}

static bool lay_out_army(wo_war_plan *plan, int army, wo_arena *arena) {
    const wo_war_army *own = &plan->schedule->armies[army];
    wo_column_layout *layout = &plan->layout;
    int *arrivals = layout->arrivals[army] = WO_NEW(arena, int, own->member_count);
    int *growing = layout->growing[army] = WO_NEW(arena, int, own->roster->unit_count);
    if (!arrivals || !growing) {
        return false;
    }
    for (size_t member = 0; member < own->member_count; member++) {
        arrivals[member] = find_arrival(layout, own->members[member].joins_in, arena);
    }
    for (size_t unit = 0; unit < own->roster->unit_count; unit++) {
        bool grows = plan->units[army][unit].most > own->roster->counts[unit];
        growing[unit] = grows ? (int)layout->growing_count++ : WO_NEVER_GROWS;
    }
    return !arena->failed;
}

static int rows_for(size_t bytes_a_row) {
    int rows = WO_MOST_WAR_ROWS;
    while (rows > FEWEST_ROWS && bytes_a_row * (size_t)rows > ROWS_BUDGET) {
        rows /= 2;
    }
    return rows;
}

static bool plan_rows(wo_war_plan *plan, wo_arena *arena, wo_contest *contest) {
    wo_column_width widths[WO_ARMIES] = {width_for(plan, 0), width_for(plan, 1)};
    plan->width = WO_MAX(plan->campaign.width, WO_MAX(widths[0], widths[1]));
    if (plan->width == WO_NO_COLUMNS || wo_war_column_count(plan) > MOST_COLUMNS) {
        plan->width = WO_NO_COLUMNS;
        contest->grain = GRAIN_IN_TURN;
        contest->cost *= WO_COST_OF_REFERENCE;
        return true;
    }
    find_arrival(&plan->layout, 0, arena);
    if (!lay_out_army(plan, 0, arena) || !lay_out_army(plan, 1, arena)) {
        return false;
    }
    plan->rows = rows_for(wo_war_column_count(plan) * wo_war_figure_size(plan));
    contest->scratch_size = WO_MAX(contest->scratch_size, wo_war_columns_size(plan));
    contest->grain = (size_t)WO_MIN(plan->rows, GRAIN_IN_ROWS);
    return true;
}

/* ---- The fingerprint ---- */

static void add_set(wo_fingerprint *print, wo_stage_set set) {
    WO_FINGERPRINT(print, (int64_t)(uint64_t)set, (int64_t)(uint64_t)(set >> 64));
}

static void add_road(wo_fingerprint *print, const wo_road *road) {
    for (int result = 0; result < WO_WAR_RESULTS; result++) {
        add_set(print, road->by_result[result]);
    }
}

static void add_reinforcements(wo_fingerprint *print, const wo_reinforcements *list) {
    wo_fingerprint_add(print, (int64_t)list->count);
    for (size_t i = 0; i < list->count; i++) {
        WO_FINGERPRINT(print, (int64_t)list->items[i].unit, list->items[i].count);
    }
}

static void add_stage(wo_fingerprint *print, const wo_campaign *campaign, int index) {
    const wo_stage *stage = &campaign->schedule->stages[index];
    WO_FINGERPRINT(print, stage->worth, stage->decides, stage->only_if.names_removed_battle,
                   stage->unless.names_removed_battle);
    add_road(print, &stage->only_if.accepted);
    add_road(print, &stage->unless.accepted);
    for (int army = 0; army < WO_ARMIES; army++) {
        add_reinforcements(print, &stage->reinforcements[army]);
        add_reinforcements(print, &stage->latecomers[army]);
    }
    campaign->rules->fingerprint_stage(campaign->plan, index, print);
}

static void add_army(wo_fingerprint *print, const wo_campaign *campaign, int army) {
    const wo_war_army *own = &campaign->schedule->armies[army];
    size_t units = own->roster->unit_count;
    WO_FINGERPRINT(print, (int64_t)units, campaign->schedule->points[army]);
    wo_fingerprint_add_all(print, own->roster->counts, units);
    wo_fingerprint_add_all(print, campaign->weights[army], campaign->weights[army] ? units : 0);
    for (size_t member = 0; member < own->member_count && own->is_ever_divided; member++) {
        add_set(print, own->members[member].rests_in);
        add_set(print, own->members[member].joins_in);
    }
}

/* Whether an army could have `wins_needed` before the last battle. */
static bool can_end_early(const wo_schedule *schedule) {
    int most = WO_MAX(schedule->points[0], schedule->points[1]);
    for (int stage = schedule->first_stage; stage + 1 < schedule->stage_count; stage++) {
        most += schedule->stages[stage].worth;
    }
    return most >= wo_points_needed(schedule);
}

static wo_fingerprint fingerprint(const wo_war_plan *plan) {
    const wo_campaign *campaign = &plan->campaign;
    const wo_schedule *schedule = plan->schedule;
    wo_fingerprint print = campaign->fingerprint;
    WO_FINGERPRINT(&print, can_end_early(schedule) ? schedule->wins_needed : 0,
                   schedule->first_stage, schedule->stage_count, schedule->is_dated,
                   plan->starts_with_rest);
    add_road(&print, &schedule->past);
    add_army(&print, campaign, 0);
    add_army(&print, campaign, 1);
    int end = campaign->ends_with_first_battle ? schedule->first_stage + 1 : schedule->stage_count;
    for (int stage = schedule->first_stage; stage < end; stage++) {
        add_stage(&print, campaign, stage);
    }
    return print;
}

/* ---- The contest ---- */

bool wo_plan_war(const wo_campaign *campaign, wo_arena *arena, wo_contest *contest) {
    const wo_schedule *schedule = campaign->schedule;
    wo_war_plan *plan = WO_NEW(arena, wo_war_plan, 1);
    const char **names = WO_NEW(arena, const char *, (size_t)schedule->stage_count);
    if (!plan || !names || !wo_grow_road_tree(schedule, arena, &plan->roads)) {
        return false;
    }
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        names[stage] = schedule->stages[stage].name;
    }
    plan->campaign = *campaign;
    plan->schedule = schedule;
    plan->starts_with_rest = wo_starts_with_rest(campaign);
    *contest = (wo_contest){
        .ops = &WAR_OPS,
        .plan = plan,
        .noun = "war",
        .armies = {wo_army_name(schedule, 0), wo_army_name(schedule, 1)},
        .characters = campaign->characters,
        .character_count = campaign->character_count,
        .battle_names = names,
        .first_battle = campaign->schedule->first_stage,
        .battle_count = schedule->stage_count,
        .cost = schedule->stage_count * campaign->battle_cost,
        .stepper = wo_war_stepper(plan),
        .scratch_size = wo_war_stepper(plan).state_size,
        .unsolvable = "each battle multiplies the states that the armies can be in",
        .fingerprint = fingerprint(plan),
    };
    plan_stage_counters(plan, contest);
    plan->road_counters = contest->tally_size;
    contest->tally_size += wo_result_row(0, plan->roads.count);
    return plan_units(plan, 0, arena, contest) && plan_units(plan, 1, arena, contest) &&
           plan_rows(plan, arena, contest);
}
