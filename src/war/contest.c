/* A whole war as a contest. */
#include "war/plan.h"

enum {
    HISTOGRAM_BUDGET = 1 << 18, /* bins for all units together... */
    FEWEST_BINS = 16,           /* ...unless that leaves a unit fewer than this */
    WARS_BUDGET = 1 << 19,      /* bytes for the wars that are fought side by side */
    GRAIN = 64,
};

static void fight(const void *plan, const wo_batch *batch) {
    wo_fight_wars(plan, batch, NULL);
}

static void replay(const void *plan, const wo_batch *batch, wo_text *story) {
    wo_fight_wars(plan, batch, story);
}

static void read_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    (void)plan;
    for (int result = 0; result < WO_RESULTS; result++) {
        odds->results[result] = tally->counts[result];
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        double lost = (double)wo_sum_total(tally->counts + WO_WAR_LOSSES + army * WO_SUM_SIZE);
        odds->mean_loss_percent[army] = 100 * lost / WO_WAR_LOSS_STEPS / (double)tally->total;
    }
}

static void tabulate(const void *plan, const wo_tally *tally, wo_report *report) {
    wo_tabulate_wars(plan, tally, report);
}

static void introduce(const void *plan, wo_report *report) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    campaign->ops->introduce(campaign->plan, report);
}

static void check_stage(const wo_campaign *campaign, int index, wo_text *story) {
    const wo_stage *stage = &campaign->schedule->stages[index];
    wo_text_printf(story, "Battle %d: %s\n", index + 1, stage->name);
    if (index > 0) {
        wo_text_printf(story, "  Rest before it: %d day%s\n", stage->days_before,
                       wo_plural(stage->days_before));
    }
    campaign->ops->check_stage(campaign->plan, index, story);
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_reinforcements(story, stage, campaign->rosters[army], army);
    }
}

static void check(const void *plan, wo_text *story) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    const wo_schedule *schedule = campaign->schedule;
    campaign->ops->check(campaign->plan, story);
    wo_text_printf(story, "The war\n  Up to %d battle%s; ", schedule->stage_count,
                   wo_plural(schedule->stage_count));
    if (schedule->wins_needed) {
        wo_text_printf(story, "the first army to win %d takes it, or else ", schedule->wins_needed);
    }
    wo_text_puts(story, "whoever wins more takes it. An army that is finished loses at once.\n");
    for (int index = 0; index < schedule->stage_count; index++) {
        check_stage(campaign, index, story);
    }
}

static const wo_contest_ops WAR_OPS = {.fight = fight,
                                       .read_odds = read_odds,
                                       .tabulate = tabulate,
                                       .introduce = introduce,
                                       .check = check,
                                       .replay = replay};

/* Works out what each unit comes to with its reinforcements, and gives it counters. */
static bool plan_units(wo_war_plan *plan, int army, wo_arena *arena, wo_contest *contest) {
    const wo_campaign *campaign = &plan->campaign;
    const wo_schedule *schedule = campaign->schedule;
    size_t count = campaign->rosters[army]->unit_count;
    wo_war_unit *units = plan->units[army] = WO_NEW(arena, wo_war_unit, count);
    int64_t *troops = wo_opening_troops(schedule, campaign->rosters[army], army, arena);
    if (!units || !troops) {
        return false;
    }
    for (int index = 0; index < schedule->stage_count; index++) {
        if (index > 0) {
            wo_reinforce(&schedule->stages[index], army, troops);
        }
        plan->fielded[index][army] = (double)wo_war_strength(campaign, army, troops);
        wo_fingerprint_add_all(&contest->fingerprint, troops, count);
    }
    size_t most_bins = WO_MAX(HISTOGRAM_BUDGET / WO_ARMIES / count, FEWEST_BINS);
    for (size_t i = 0; i < count; i++) {
        units[i] = (wo_war_unit){.total = troops[i], .counters = contest->tally_size};
        while (troops[i] >> units[i].shift >= (int64_t)most_bins) {
            units[i].shift++;
        }
        contest->tally_size += wo_war_bin_sum(&units[i], wo_war_bin(&units[i], troops[i]) + 1);
    }
    return true;
}

static void fingerprint_terms(const wo_campaign *campaign, wo_fingerprint *print) {
    WO_FINGERPRINT(print, campaign->schedule->wins_needed, campaign->schedule->stage_count);
    for (int index = 1; index < campaign->schedule->stage_count; index++) {
        wo_fingerprint_add(print, campaign->schedule->stages[index].days_before);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        size_t units = campaign->rosters[army]->unit_count;
        wo_fingerprint_add(print, (int64_t)units);
        wo_fingerprint_add_all(print, campaign->weights[army], campaign->weights[army] ? units : 0);
    }
}

bool wo_plan_war(const wo_campaign *campaign, wo_arena *arena, wo_contest *contest) {
    wo_war_plan *plan = WO_NEW(arena, wo_war_plan, 1);
    if (!plan) {
        return false;
    }
    size_t units = campaign->rosters[0]->unit_count + campaign->rosters[1]->unit_count;
    plan->campaign = *campaign;
    plan->campaign_counters = wo_stage_counters(campaign->schedule->stage_count);
    plan->war_size = (units + campaign->state_size / sizeof(int64_t) + 1) * sizeof(int64_t);
    plan->wars_at_once = (int)WO_MIN(WARS_BUDGET / plan->war_size + 1, WO_MOST_WARS_AT_ONCE);
    *contest = (wo_contest){
        .ops = &WAR_OPS,
        .plan = plan,
        .noun = "war",
        .armies = {campaign->rosters[0]->name, campaign->rosters[1]->name},
        .tally_size = plan->campaign_counters + campaign->tally_size,
        .odds_size = WO_WAR_ODDS_SIZE,
        .scratch_size = wo_war_scratch_size(plan),
        .grain = (size_t)WO_MIN(plan->wars_at_once, GRAIN),
        .unsolvable = "each battle multiplies the states that the armies can be in",
        .fingerprint = campaign->fingerprint,
    };
    fingerprint_terms(campaign, &contest->fingerprint);
    return plan_units(plan, 0, arena, contest) && plan_units(plan, 1, arena, contest);
}
