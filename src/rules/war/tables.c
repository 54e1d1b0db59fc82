/* The odds and the tables of a run of wars, and how they are shown. */
#include <math.h>
#include <stdlib.h>

#include "rules/war/private.h"

enum { SUMMARY_BATTLES = 6, MOST_ROADS = 100, ROADS_SHOWN = 12 };

/* ---- The odds ---- */

static wo_tally campaign_tally(const wo_war_plan *plan, const wo_tally *tally) {
    return (wo_tally){tally->counts + plan->campaign_counters, plan->campaign.tally_size,
                      tally->total};
}

static void read_battles(const wo_schedule *schedule, const wo_tally *tally, wo_odds *odds) {
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        for (int result = 0; result < WO_RESULTS; result++) {
            odds->battles[stage][result] =
                wo_result_on(&schedule->past, stage) == result
                    ? tally->total
                    : tally->counts[wo_battle_counters(stage) + (size_t)result];
        }
    }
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
    read_battles(campaign->schedule, tally, odds);
    if (campaign->rules->read_odds) {
        wo_tally own = campaign_tally(plan, tally);
        campaign->rules->read_odds(campaign->plan, &own, odds);
    }
}

bool wo_read_war_part_losses(const void *data, const wo_tally *tally, int army, wo_moments *lost) {
    const wo_war_plan *plan = data;
    if (plan->schedule->armies[army].lists_forces) {
        wo_tally own = campaign_tally(plan, tally);
        plan->campaign.rules->read_force_losses(plan->campaign.plan, &own, army, lost);
        return true;
    }
    for (size_t unit = 0; unit < wo_unit_count(plan, army); unit++) {
        lost[unit] = wo_histogram_moments(&plan->units[army][unit], tally);
    }
    return true;
}

static uint64_t sum_of(const uint64_t *counts, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += counts[i];
    }
    return sum;
}

/* ---- Each battle ---- */

/* Each battle has a row for each wo_result, from row `first` on. */
static wo_row battle_row(wo_report *report, const wo_table *table, size_t first) {
    double fought = wo_table_number(table, first, "fought");
    double swing = wo_table_number(table, first, "swing");
    wo_row row = {.cells = {wo_table_text(table, first, "battle"), wo_chance_text(report, fought)},
                  .weight = isnan(swing) ? 0 : fought * fabs(swing)};
    if (fought > 0) {
        double wins[WO_ARMIES] = {wo_table_number(table, first, "probability"),
                                  wo_table_number(table, first + 1, "probability")};
        row.cells[2] = wo_chance_text(report, wo_table_number(table, first, "ends_war"));
        row.cells[3] = wo_points_text(report, swing);
        row.cells[4] = wo_chance_text(report, wins[0]);
        row.cells[5] = wo_chance_text(report, wins[1]);
        row.bar = wo_shared_bar(wins[0], wins[1]);
    }
    return row;
}

static void add_battles_panel(wo_report *report, const wo_table *table) {
    wo_panel panel = {
        .name = table->name,
        .title = "The battles, and who wins each if it is fought",
        .showing = WO_SHOW_FIRST,
        .headings = {"", "fought", "ends war", "swing"},
        .column_armies = {[4] = WO_TONE_FIRST, [5] = WO_TONE_SECOND},
        .column_key = WO_PHRASE(report, "Swing: what winning it adds to %s's chance in the war.",
                                report->armies[0]),
        .bars = WO_BARS_SHARED,
        .summary_rows = SUMMARY_BATTLES};
    for (size_t first = 0; first < wo_table_rows(table); first += WO_RESULTS) {
        wo_add_row(report, &panel, battle_row(report, table, first));
    }
    wo_add_panel(report, &panel);
}

static void add_strength_panel(wo_report *report, const wo_table *table) {
    wo_panel panel = {.name = "war_strength",
                      .title = "The strength that each army brings, on average",
                      .showing = WO_SHOW_IN_PAGE,
                      .column_armies = {[1] = WO_TONE_FIRST, [2] = WO_TONE_SECOND},
                      .bars = WO_BARS_CENTRED};
    double greatest = 1;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        greatest = fmax(greatest, wo_table_number(table, row, "mean_strength"));
    }
    for (size_t first = 0; first < wo_table_rows(table); first += WO_RESULTS) {
        double left = wo_table_number(table, first, "mean_strength");
        double right = wo_table_number(table, first + 1, "mean_strength");
        wo_row row = {.cells = {wo_table_text(table, first, "battle"), wo_amount_text(report, left),
                                wo_amount_text(report, right)},
                      .bar = {{{0.5 - left / greatest / 2, 0.5, WO_TONE_FIRST},
                               {0.5, 0.5 + right / greatest / 2, WO_TONE_SECOND}}}};
        if (wo_table_number(table, first, "fought") > 0) {
            wo_add_row(report, &panel, row);
        }
    }
    wo_add_panel(report, &panel);
}

static void draw_battles(wo_report *report, const wo_table *table) {
    add_battles_panel(report, table);
    add_strength_panel(report, table);
}

static const wo_table_spec WAR_BATTLES = {
    .name = "war_battles",
    .caption = "Each battle of the war",
    .columns = {{"battle", WO_TEXT},
                {"fought", WO_CHANCE},
                WO_WIN_RATE_COLUMNS,
                {"mean_strength", WO_MEAN},
                {"ends_war", WO_CHANCE},
                {"swing", WO_CHANCE}},
    .draw = draw_battles,
};

static double mean_strength(const wo_war_plan *plan, const uint64_t *sums, uint64_t fought) {
    double parts = (double)wo_sum_total(sums) + 0x1p64 * (double)wo_sum_total(sums + WO_SUM_SIZE);
    return parts / (double)plan->campaign.parts / (double)fought;
}

/* Among the wars in which the battle was fought. NaN if the army always won it, or never did. */
static double swing_of(const uint64_t *stage_counts, const wo_odds *battle, int army) {
    const uint64_t *won_war = stage_counts + wo_result_row(WO_STAGE_WAR_RESULTS, army);
    uint64_t won = battle->results[army];
    if (won == 0 || won == battle->total) {
        return NAN;
    }
    return (double)won_war[army] / (double)won -
           (double)(sum_of(won_war, WO_WAR_RESULTS) - won_war[army]) /
               (double)(battle->total - won);
}

static void put_stage(wo_table *table, const wo_war_plan *plan, const wo_tally *tally, int stage,
                      const wo_report *report) {
    const uint64_t *counts = tally->counts + plan->stage_counters[stage];
    uint64_t ended = sum_of(counts + WO_STAGE_ENDINGS, WO_STAGE_FOLLOWERS - WO_STAGE_ENDINGS);
    wo_odds odds = {0};
    for (size_t result = 0; result < WO_RESULTS; result++) {
        odds.total += odds.results[result] = tally->counts[wo_battle_counters(stage) + result];
    }
    for (int result = 0; result < WO_RESULTS; result++) {
        bool has_army = result < WO_ARMIES && odds.total;
        wo_put_text(table, plan->schedule->stages[stage].name);
        wo_put_number(table, (double)odds.total / (double)tally->total);
        wo_put_win_rate(table, report, &odds, result);
        wo_put_number(table,
                      has_army ? mean_strength(plan, counts + wo_strength_sums(result), odds.total)
                               : NAN);
        wo_put_number(table, (double)ended / (double)tally->total);
        wo_put_number(table, has_army ? swing_of(counts, &odds, result) : NAN);
    }
}

/* ---- From battle to battle ---- */

static const wo_table_spec WAR_FLOW = {
    .name = "war_flow",
    .caption = "Where each result of each battle leads",
    .columns = {{"battle", WO_TEXT},
                {"result", WO_TEXT},
                {"next", WO_TEXT},
                {"war_result", WO_TEXT},
                WO_SHARE_COLUMNS},
    .draw = wo_draw_war_flow,
};

static void put_path(wo_table *table, const char *const words[4], uint64_t count, uint64_t total) {
    for (int i = 0; i < 4 && count; i++) {
        wo_put_text(table, words[i]);
    }
    if (count) {
        wo_put_share(table, count, total);
    }
}

static void put_paths(wo_table *table, const wo_war_plan *plan, const wo_tally *tally, int stage) {
    const wo_schedule *schedule = plan->schedule;
    const char *battle = schedule->stages[stage].name;
    for (int result = 0; result < WO_WAR_RESULTS; result++) {
        const uint64_t *counts = tally->counts + plan->stage_counters[stage] + result;
        const char *name = wo_result_name(schedule, result);
        for (int next = stage + 1; next <= plan->last_follower[stage]; next++) {
            put_path(table, (const char *[]){battle, name, schedule->stages[next].name, NULL},
                     counts[wo_follower_row(stage, next)], tally->total);
        }
        for (int end = 0; end < WO_WAR_RESULTS; end++) {
            put_path(table, (const char *[]){battle, name, NULL, wo_result_name(schedule, end)},
                     counts[wo_result_row(WO_STAGE_ENDINGS, end)], tally->total);
        }
    }
}

/* ---- Roads ---- */

/* Each road has a row for each army. */
static void draw_roads(wo_report *report, const wo_table *table) {
    wo_panel panel = {.name = table->name,
                      .title = "The commonest roads, and who wins the war on each",
                      .showing = WO_SHOW_IN_PAGE,
                      .headings = {"", "chance"},
                      .column_armies = {[2] = WO_TONE_FIRST, [3] = WO_TONE_SECOND},
                      .bars = WO_BARS_SHARED};
    for (size_t row = 0; row < wo_table_rows(table) && panel.row_count < ROADS_SHOWN;
         row += WO_ARMIES) {
        double first = wo_table_number(table, row, "wins");
        double second = wo_table_number(table, row + 1, "wins");
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {wo_table_text(table, row, "road"),
                               wo_chance_text(report, wo_table_number(table, row, "probability")),
                               wo_chance_text(report, first), wo_chance_text(report, second)},
                     .bar = wo_shared_bar(first, second)});
    }
    wo_add_panel(report, &panel);
}

static const wo_table_spec WAR_ROADS = {
    .name = "war_roads",
    .caption = "The commonest roads through the war",
    .columns = {{"road", WO_TEXT}, WO_SHARE_COLUMNS, {"army", WO_TEXT}, {"wins", WO_CHANCE}},
    .draw = draw_roads,
};

typedef struct {
    uint64_t wars;
    int node;
} taken_road;

static int commonest_first(const void *a, const void *b) {
    const taken_road *first = a;
    const taken_road *second = b;
    if (first->wars != second->wars) {
        return first->wars > second->wars ? -1 : 1;
    }
    return first->node - second->node;
}

/* Such as "The pass: Horde; The mines: League". One that the tree cuts short ends in dots. */
static const char *road_name(const wo_war_plan *plan, int node, wo_arena *arena) {
    const wo_schedule *schedule = plan->schedule;
    const wo_road_node *at = &plan->roads.nodes[node];
    wo_road road = wo_road_to(schedule, &plan->roads, node);
    wo_text name = {0};
    for (int stage = schedule->first_stage; stage < schedule->stage_count; stage++) {
        int result = wo_result_on(&road, stage);
        if (result != WO_NOT_FOUGHT) {
            wo_text_printf(&name, "%s%s: %s", name.length ? "; " : "", schedule->stages[stage].name,
                           wo_result_name(schedule, result));
        }
    }
    if (node == 0) {
        wo_text_puts(&name, "Over before any branch");
    } else if (at->fork < schedule->stage_count && !at->first_branch) {
        wo_text_puts(&name, "; ...");
    }
    return wo_arena_take(arena, &name);
}

static void add_roads(const wo_war_plan *plan, const wo_tally *tally, wo_report *report) {
    const uint64_t *counts = tally->counts + plan->road_counters;
    wo_table *table = wo_add_table(report, &WAR_ROADS);
    taken_road *roads = WO_NEW(&report->arena, taken_road, (size_t)plan->roads.count);
    if (!roads) {
        return;
    }
    for (int node = 0; node < plan->roads.count; node++) {
        roads[node] = (taken_road){sum_of(counts + wo_result_row(0, node), WO_WAR_RESULTS), node};
    }
    qsort(roads, (size_t)plan->roads.count, sizeof *roads, commonest_first);
    for (int i = 0; i < WO_MIN(plan->roads.count, MOST_ROADS) && roads[i].wars; i++) {
        const char *name = road_name(plan, roads[i].node, &report->arena);
        const uint64_t *results = counts + wo_result_row(0, roads[i].node);
        for (int army = 0; army < WO_ARMIES; army++) {
            wo_put_text(table, name);
            wo_put_share(table, roads[i].wars, tally->total);
            wo_put_text(table, wo_army_name(plan->schedule, army));
            wo_put_number(table, (double)results[army] / (double)roads[i].wars);
        }
    }
}

/* ---- All of them ---- */

static void add_units(const wo_war_plan *plan, const wo_tally *tally, wo_report *report) {
    wo_table *table = wo_add_units_table(report);
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = plan->schedule->armies[army].roster;
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            wo_put_text(table, roster->name);
            wo_put_text(table, roster->unit_names[unit]);
            wo_put_number(table, (double)plan->units[army][unit].most);
            wo_put_histogram(table, &plan->units[army][unit], tally);
        }
    }
}

static const char *meaning_of_a_draw(const wo_schedule *schedule) {
    for (int stage = schedule->first_stage; stage < schedule->stage_count; stage++) {
        if (schedule->stages[stage].decides) {
            return "A war is drawn if its deciding battle is, or if neither army comes out ahead.";
        }
    }
    return wo_has_points(schedule)
               ? "In a drawn war the armies have equal points, or finish each other."
               : "In a drawn war the armies win equally many battles, or finish each other.";
}

void wo_tabulate_wars(const void *plan, const wo_tally *tally, wo_report *report) {
    const wo_campaign *campaign = &((const wo_war_plan *)plan)->campaign;
    const wo_schedule *schedule = campaign->schedule;
    wo_table *battles = wo_add_table(report, &WAR_BATTLES);
    wo_table *flow = wo_add_table(report, &WAR_FLOW);
    for (int stage = schedule->first_stage; stage < schedule->stage_count; stage++) {
        put_stage(battles, plan, tally, stage, report);
        put_paths(flow, plan, tally, stage);
    }
    add_roads(plan, tally, report);
    add_units(plan, tally, report);
    if (campaign->rules->tabulate) {
        wo_tally own = campaign_tally(plan, tally);
        campaign->rules->tabulate(campaign->plan, &own, report);
    }
    if (wo_worth_explaining(tally->counts[WO_DRAW], tally->total)) {
        wo_report_say(report, &report->notes, "%s", meaning_of_a_draw(schedule));
    }
}
