/* A whole war as a contest. */
#include "rules/war/side_by_side.h"
#include "rules/war/stepping.h"

enum {
    COLUMNS_BUDGET = 1 << 20, /* bytes for the columns... */
    FEWEST_ROWS = 256,        /* ...unless that leaves fewer rows than this */
    MOST_COLUMNS = 8192,
    GRAIN_IN_TURN = 64,
    GRAIN_IN_COLUMNS = 1024,
};

static void fight(const void *plan, const wo_batch *batch) {
    const wo_war_plan *war = plan;
    if (batch->kernel == WO_KERNEL_REFERENCE || war->rows == 0) {
        wo_fight_wars_in_turn(war, batch);
    } else {
        WO_CHOOSE_KERNEL(wo_war_kernel, batch->kernel)->fight(war, batch);
    }
}

/* Such as "A war of up to 4 battles; the first to win 3 takes it". */
static void tell_terms(const wo_campaign *campaign, wo_story *story) {
    const wo_schedule *schedule = campaign->schedule;
    int fought = schedule->battles_fought;
    WO_TELL_LINE(story, 1, "A war of %s%d %sbattle%s", schedule->stage_count > 1 ? "up to " : "",
                 schedule->stage_count, fought ? "more " : "", wo_plural(schedule->stage_count));
    if (schedule->wins_needed) {
        WO_TELL_MORE(story, "; the first to win %d takes it", schedule->wins_needed);
    }
    if (fought) {
        WO_TELL_LINE(story, 2, "After %d battle%s it stands at %s %d, %s %d", fought,
                     wo_plural(fought), campaign->rosters[0]->name, schedule->wins[0],
                     campaign->rosters[1]->name, schedule->wins[1]);
    }
}

static void introduce(const void *plan, wo_report *report) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    campaign->rules->introduce(campaign->plan, report);
    tell_terms(campaign, &report->introduction);
}

static void sum_up(const void *plan, wo_table *sums) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    campaign->rules->sum_up(campaign->plan, sums);
}

static void check_stage(const wo_campaign *campaign, int index, wo_story *story) {
    const wo_stage *stage = &campaign->schedule->stages[index];
    WO_TELL_HEADING(story, "Battle %d: %s", campaign->schedule->battles_fought + index + 1,
                    stage->name);
    if (index > 0 || wo_starts_with_rest(campaign)) {
        WO_TELL_LINE(story, 1, "Rest before it: %d day%s", stage->days_before,
                     wo_plural(stage->days_before));
    }
    campaign->rules->check_stage(campaign->plan, index, story);
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_arrivals(stage, campaign->rosters[army], army, story);
    }
}

static void check(const void *plan, wo_story *story) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    const wo_schedule *schedule = campaign->schedule;
    campaign->rules->check(campaign->plan, story);
    WO_TELL_HEADING(story, "The war");
    tell_terms(campaign, story);
    WO_TELL_LINE(
        story, 1,
        "An army that is finished loses at once. After the last battle, more wins take the war.");
    for (int index = 0; index < schedule->stage_count; index++) {
        check_stage(campaign, index, story);
    }
}

static const wo_contest_ops WAR_OPS = {.fight = fight,
                                       .read_odds = wo_read_war_odds,
                                       .tabulate = wo_tabulate_wars,
                                       .introduce = introduce,
                                       .check = check,
                                       .sum_up = sum_up};

/* Works out what each unit comes to with its reinforcements, and gives it counters. */
static bool plan_units(wo_war_plan *plan, int army, wo_arena *arena, wo_contest *contest) {
    const wo_campaign *campaign = &plan->campaign;
    const wo_schedule *schedule = campaign->schedule;
    size_t count = wo_unit_count(plan, army);
    wo_histogram *units = plan->units[army] = WO_NEW(arena, wo_histogram, count);
    int64_t *troops = wo_opening_troops(schedule, campaign->rosters[army], army, arena);
    if (!units || !troops) {
        return false;
    }
    for (int index = 0; index < schedule->stage_count; index++) {
        if (index > 0) {
            wo_reinforce(&schedule->stages[index], army, troops);
        }
        plan->fielded[index][army] = wo_war_strength(campaign, army, troops);
    }
    for (size_t unit = 0; unit < count; unit++) {
        units[unit] = wo_add_histogram(&contest->tally_size, troops[unit], WO_ARMIES * count);
    }
    return true;
}

static bool is_small(const wo_war_plan *plan, int army) {
    const int64_t *weights = plan->campaign.weights[army];
    int64_t troops = 0;
    int64_t heaviest = 1;
    for (size_t unit = 0; unit < wo_unit_count(plan, army); unit++) {
        troops += plan->units[army][unit].most;
        heaviest = WO_MAX(heaviest, weights ? weights[unit] : 1);
    }
    return WO_MAX(troops, heaviest) <= WO_MOST_IN_COLUMNS &&
           plan->fielded[plan->campaign.schedule->stage_count - 1][army] <= WO_MOST_IN_COLUMNS;
}

static bool fits_columns(const wo_war_plan *plan, int army) {
    bool fits = plan->campaign.takes_large_armies;
    for (size_t unit = 0; unit < wo_unit_count(plan, army); unit++) {
        fits &= plan->units[army][unit].most <= INT32_MAX;
    }
    return fits || is_small(plan, army);
}

static void plan_columns(wo_war_plan *plan, wo_contest *contest) {
    size_t columns = wo_war_column_count(plan);
    if (!plan->campaign.column_rules || columns > MOST_COLUMNS || !fits_columns(plan, 0) ||
        !fits_columns(plan, 1)) {
        return;
    }
    plan->has_large_army = !is_small(plan, 0) || !is_small(plan, 1);
    plan->rows = WO_MOST_WAR_ROWS;
    while (plan->rows > FEWEST_ROWS &&
           columns * sizeof(int32_t) * (size_t)plan->rows > COLUMNS_BUDGET) {
        plan->rows /= 2;
    }
    contest->scratch_size = WO_MAX(contest->scratch_size, wo_war_columns_size(plan));
    contest->grain = (size_t)WO_MIN(plan->rows, GRAIN_IN_COLUMNS);
}

static void fingerprint_stage(const wo_campaign *campaign, int index, wo_fingerprint *print) {
    const wo_stage *stage = &campaign->schedule->stages[index];
    for (int army = 0; army < WO_ARMIES; army++) {
        for (size_t i = 0; i < stage->reinforcement_counts[army]; i++) {
            wo_reinforcement joining = stage->reinforcements[army][i];
            WO_FINGERPRINT(print, index, army, (int64_t)joining.unit, joining.count);
        }
    }
    campaign->rules->fingerprint_stage(campaign->plan, index, print);
}

static wo_fingerprint fingerprint(const wo_campaign *campaign) {
    const wo_schedule *schedule = campaign->schedule;
    wo_fingerprint print = campaign->fingerprint;
    int most_wins = WO_MAX(schedule->wins[0], schedule->wins[1]) + schedule->stage_count;
    WO_FINGERPRINT(&print, schedule->wins_needed < most_wins ? schedule->wins_needed : 0,
                   schedule->stage_count, schedule->wins[0], schedule->wins[1],
                   wo_starts_with_rest(campaign));
    for (int army = 0; army < WO_ARMIES; army++) {
        size_t units = campaign->rosters[army]->unit_count;
        wo_fingerprint_add(&print, (int64_t)units);
        wo_fingerprint_add_all(&print, campaign->rosters[army]->counts, units);
        wo_fingerprint_add_all(&print, campaign->weights[army],
                               campaign->weights[army] ? units : 0);
    }
    for (int index = 0; index < (campaign->ends_with_first_battle ? 1 : schedule->stage_count);
         index++) {
        fingerprint_stage(campaign, index, &print);
    }
    return print;
}

bool wo_plan_war(const wo_campaign *campaign, wo_arena *arena, wo_contest *contest) {
    wo_war_plan *plan = WO_NEW(arena, wo_war_plan, 1);
    if (!plan) {
        return false;
    }
    plan->campaign = *campaign;
    *contest = (wo_contest){
        .ops = &WAR_OPS,
        .plan = plan,
        .noun = "war",
        .armies = {campaign->rosters[0]->name, campaign->rosters[1]->name},
        .characters = campaign->characters,
        .character_count = campaign->character_count,
        .stepper = wo_war_stepper(plan),
        .tally_size = wo_stage_counters(plan, campaign->schedule->stage_count),
        .odds_size = wo_stage_counters(plan, 0),
        .scratch_size = wo_war_stepper(plan).state_size,
        .grain = GRAIN_IN_TURN,
        .unsolvable = "each battle multiplies the states that the armies can be in",
        .fingerprint = fingerprint(&plan->campaign),
    };
    if (!plan_units(plan, 0, arena, contest) || !plan_units(plan, 1, arena, contest)) {
        return false;
    }
    plan_columns(plan, contest);
    return true;
}
