/* The odds and the tables of a run of wars. */
#include "rules/war/tally.h"

#include "engine/tables.h"
#include "rules/war/summary.h"

static wo_tally campaign_tally(const wo_campaign *campaign, const wo_tally *tally) {
    return (wo_tally){tally->counts + WO_WAR_CAMPAIGN, campaign->tally_size, tally->total};
}

void wo_read_war_odds(const void *plan, const wo_tally *tally, wo_odds *odds) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    for (int result = 0; result < WO_RESULTS; result++) {
        odds->results[result] = tally->counts[result];
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        const uint64_t *sums = tally->counts + wo_loss_sums(army);
        odds->loss[army] = wo_moments_of(wo_sum_total(sums), wo_sum_total(sums + WO_SUM_SIZE),
                                         WO_WHOLE_ARMY, tally->total);
    }
    if (campaign->rules->read_odds) {
        wo_tally own = campaign_tally(campaign, tally);
        campaign->rules->read_odds(campaign->plan, &own, odds);
    }
}

static double mean_strength(const wo_war_plan *plan, const uint64_t *sums, uint64_t fought) {
    double parts = (double)wo_sum_total(sums) + 0x1p64 * (double)wo_sum_total(sums + WO_SUM_SIZE);
    return parts / (double)plan->campaign.parts / (double)fought;
}

static void put_stage(wo_table *table, const wo_war_plan *plan, const wo_tally *tally, int index,
                      const wo_report *report) {
    const uint64_t *counts = tally->counts + wo_stage_counters(plan, index);
    wo_odds odds = {0};
    for (int result = 0; result < WO_RESULTS; result++) {
        odds.total += odds.results[result] = counts[result];
    }
    for (int result = 0; result < WO_RESULTS; result++) {
        wo_put_text(table, plan->campaign.schedule->stages[index].name);
        wo_put_number(table, (double)odds.total / (double)tally->total);
        wo_put_win_rate(table, report, &odds, result);
        if (result < WO_ARMIES && odds.total) {
            wo_put_number(table,
                          mean_strength(plan, counts + wo_strength_sums(result), odds.total));
        } else {
            wo_put_empty(table);
        }
        wo_put_number(table, (double)counts[WO_STAGE_ENDED] / (double)tally->total);
    }
}

static const wo_table_spec WAR_BATTLES = {
    .name = "war_battles",
    .caption = "Each battle of the war",
    .columns = {{"battle", WO_TEXT},
                {"fought", WO_CHANCE},
                WO_WIN_RATE_COLUMNS,
                {"mean_strength", WO_MEAN},
                {"ends_war", WO_CHANCE}},
    .draw = wo_draw_war_battles,
};

static void add_units(const wo_war_plan *plan, const wo_tally *tally, wo_report *report) {
    wo_table *table = wo_add_units_table(report);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = plan->campaign.rosters[army];
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            wo_put_text(table, roster->name);
            wo_put_text(table, roster->unit_names[unit]);
            wo_put_number(table, (double)plan->units[army][unit].most);
            wo_put_histogram(table, &plan->units[army][unit], tally);
        }
    }
}

void wo_tabulate_wars(const void *plan, const wo_tally *tally, wo_report *report) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    wo_table *battles = wo_add_table(report, &WAR_BATTLES);
    for (int index = 0; index < campaign->schedule->stage_count; index++) {
        put_stage(battles, plan, tally, index, report);
    }
    add_units(plan, tally, report);
    if (campaign->rules->tabulate) {
        wo_tally own = campaign_tally(campaign, tally);
        campaign->rules->tabulate(campaign->plan, &own, report);
    }
    if (wo_worth_explaining(tally->counts[WO_DRAW], tally->total)) {
        wo_report_say(report, &report->notes,
                      "In a drawn war the armies win equally many battles, or finish each other.");
    }
}
