#include "war/plan.h"

#include "engine/tables.h"

static double mean_strength(const wo_war_plan *plan, const uint64_t *counts, int army,
                            uint64_t fought) {
    const uint64_t *sums = counts + WO_STAGE_STRENGTH + army * 2 * WO_SUM_SIZE;
    wo_u128 parts = (wo_u128)plan->campaign.parts;
    wo_u128 left_over = wo_sum_total(sums + WO_SUM_SIZE);
    wo_u128 points = wo_sum_total(sums) + left_over / parts;
    return ((double)points + (double)(left_over % parts) / (double)parts) / (double)fought;
}

static void put_stage(wo_table *table, const wo_war_plan *plan, const wo_tally *tally, int index,
                      const wo_report *report) {
    const uint64_t *counts = tally->counts + wo_stage_counters(index);
    wo_odds odds = {0};
    for (int result = 0; result < WO_RESULTS; result++) {
        odds.total += odds.results[result] = counts[result];
    }
    for (int result = 0; result < WO_RESULTS; result++) {
        wo_put_text(table, plan->campaign.schedule->stages[index].name);
        wo_put_number(table, (double)odds.total / (double)tally->total);
        wo_put_win_rate(table, report, &odds, result);
        if (result < WO_ARMIES && odds.total) {
            wo_put_number(table, mean_strength(plan, counts, result, odds.total));
        } else {
            wo_put_empty(table);
        }
        wo_put_number(table, (double)counts[WO_STAGE_ENDED] / (double)tally->total);
    }
}

static void put_unit(wo_table *table, const wo_war_unit *unit, const wo_tally *tally) {
    const uint64_t *counts = tally->counts + unit->counters;
    wo_put_number(table, (double)unit->total);
    wo_put_number(table, (double)wo_sum_total(counts) / (double)tally->total);
    for (size_t i = 0; i < WO_COUNT(WO_UNIT_PERCENTILES); i++) {
        size_t bin = wo_quantile(counts + WO_SUM_SIZE, wo_war_bin(unit, unit->total) + 1,
                                 WO_UNIT_PERCENTILES[i]);
        wo_u128 lost = unit->shift ? wo_sum_total(counts + wo_war_bin_sum(unit, bin)) /
                                         counts[WO_SUM_SIZE + bin]
                                   : bin;
        wo_put_number(table, (double)lost);
    }
}

void wo_tabulate_wars(const wo_war_plan *plan, const wo_tally *tally, wo_report *report) {
    const wo_campaign *campaign = &plan->campaign;
    wo_table *battles = WO_ADD_TABLE(
        report, "war_battles", "Each battle of the war", {"battle", WO_TEXT}, {"fought", WO_CHANCE},
        WO_WIN_RATE_COLUMNS, {"mean_strength", WO_MEAN}, {"ends_war", WO_CHANCE});
    for (int index = 0; index < campaign->schedule->stage_count; index++) {
        put_stage(battles, plan, tally, index, report);
    }
    wo_table *units = wo_add_units_table(report);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = campaign->rosters[army];
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            wo_put_text(units, roster->name);
            wo_put_text(units, roster->unit_names[unit]);
            put_unit(units, &plan->units[army][unit], tally);
        }
    }
    if (campaign->ops->tabulate) {
        campaign->ops->tabulate(campaign->plan, tally->counts + plan->campaign_counters,
                                tally->total, report);
    }
    if (wo_worth_explaining(tally->counts[WO_DRAW], tally->total)) {
        wo_report_say(report, &report->notes,
                      "In a drawn war the armies win equally many battles, or finish each other.");
    }
}
