#include "questions/sweep_results.h"

#include <math.h>
#include <string.h>

#include "base/base.h"
#include "engine/tables.h"
#include "questions/measure_tables.h"
#include "questions/summary/summary.h"

/* The measures that some plans have. Most sweeps have one such list. */
typedef struct {
    wo_contest contest; /* only what measures are made from */
    wo_measures measures;
    const char *names[WO_MOST_MEASURES];
} measure_list;

typedef struct {
    const measure_list *list;
    const void *odds; /* the start of a wo_odds, as far as its last character */
} plan_odds;

struct wo_sweep_results {
    wo_report *report;
    wo_sweep_axis axes[WO_MAX_VARIED];
    const char *paths[WO_MAX_VARIED]; /* as typed */
    size_t axis_count;

    const uint32_t *plan_of;
    uint32_t *first_rows; /* of each point, in `sweep_measures` */
    size_t point_count;
    plan_odds *plans;
    size_t plan_count; /* so far */

    wo_index list_numbers; /* by wo_fingerprint_measures */
    const measure_list **lists;
    size_t list_count;
};

/* ---- Keeping ---- */

static wo_sweep_axis keep_axis(wo_report *report, const wo_vary *vary, const char *label) {
    const char **values = WO_NEW(&report->arena, const char *, (size_t)vary->count);
    for (uint64_t i = 0; values && i < vary->count; i++) {
        wo_numeral room;
        values[i] = wo_report_keep(report, wo_vary_value(vary, i, &room));
    }
    return (wo_sweep_axis){label, values, (size_t)vary->count};
}

wo_sweep_results *wo_sweep_results_new(const wo_grid *grid, const uint32_t *plan_of,
                                       size_t point_count, size_t plan_count) {
    wo_report *report = grid->inquiry->report;
    wo_sweep_results *results = WO_NEW(&report->arena, wo_sweep_results, 1);
    if (!results) {
        return NULL;
    }
    *results = (wo_sweep_results){.report = report,
                                  .axis_count = grid->vary_count,
                                  .plan_of = plan_of,
                                  .first_rows = WO_NEW(&report->arena, uint32_t, point_count),
                                  .point_count = point_count,
                                  .plans = WO_NEW(&report->arena, plan_odds, plan_count),
                                  .list_numbers = {.arena = &report->arena}};
    for (size_t i = 0; i < grid->vary_count; i++) {
        results->axes[i] = keep_axis(report, &grid->varies[i], grid->labels[i]);
        results->paths[i] = grid->varies[i].path;
    }
    return report->arena.failed ? NULL : results;
}

static const measure_list *new_list(wo_report *report, const wo_contest *contest) {
    measure_list *list = WO_NEW(&report->arena, measure_list, 1);
    wo_character_name *characters =
        WO_NEW(&report->arena, wo_character_name, (size_t)contest->character_count + 1);
    if (!list || !characters) {
        return NULL;
    }
    for (int i = 0; i < contest->character_count; i++) {
        characters[i] = contest->characters[i];
        characters[i].name = wo_report_keep(report, characters[i].name);
    }
    list->contest = (wo_contest){.armies = {wo_report_keep(report, contest->armies[0]),
                                            wo_report_keep(report, contest->armies[1])},
                                 .characters = characters,
                                 .character_count = contest->character_count,
                                 .ending_count = contest->ending_count,
                                 .has_rounds = contest->has_rounds};
    wo_list_measures(&list->contest, &list->measures);
    for (size_t i = 0; i < list->measures.count; i++) {
        list->names[i] = wo_measure_name(list->measures.items[i], &report->arena);
    }
    return list;
}

static const measure_list *list_for(wo_sweep_results *results, const wo_contest *contest) {
    wo_fingerprint print = {0};
    wo_fingerprint_measures(&print, contest);
    size_t number = wo_index_add(&results->list_numbers, &print, sizeof print, results->list_count);
    if (number == results->list_count) {
        const measure_list **lists = (const measure_list **)wo_arena_grow(
            &results->report->arena, (void *)results->lists, number, sizeof(measure_list *));
        if (!lists) {
            return NULL;
        }
        lists[results->list_count++] = new_list(results->report, contest);
        results->lists = lists;
    }
    return results->lists[number];
}

static size_t odds_size(const wo_contest *contest) {
    const wo_odds *odds = NULL;
    return offsetof(wo_odds, characters) +
           (size_t)contest->character_count * sizeof odds->characters[0];
}

bool wo_sweep_results_add(wo_sweep_results *results, const wo_finding *finding) {
    const measure_list *list = list_for(results, finding->contest);
    void *odds = wo_arena_alloc(&results->report->arena, 1, odds_size(finding->contest));
    if (!list || !odds) {
        return false;
    }
    memcpy(odds, &finding->odds, odds_size(finding->contest));
    results->plans[results->plan_count++] = (plan_odds){list, odds};
    return true;
}

/* ---- Reading ---- */

/* Fills in as much of `odds` as the point's measures need. */
static const measure_list *read_point(const wo_sweep_results *results, size_t point,
                                      wo_odds *odds) {
    const plan_odds *plan = &results->plans[results->plan_of[point]];
    memcpy(odds, plan->odds, odds_size(&plan->list->contest));
    return plan->list;
}

static wo_estimate estimate_at(const void *results, size_t point, wo_measure measure) {
    wo_odds odds;
    const measure_list *list = read_point(results, point, &odds);
    return wo_measure_in(&list->contest, measure, &measure) ? wo_measure_estimate(measure, &odds)
                                                            : (wo_estimate){NAN, NAN, NAN};
}

static void put_values(wo_table *table, const wo_sweep_results *results, size_t point) {
    const char *values[WO_MAX_VARIED];
    for (size_t i = results->axis_count; i-- > 0; point /= results->axes[i].count) {
        values[i] = results->axes[i].values[point % results->axes[i].count];
    }
    for (size_t i = 0; i < results->axis_count; i++) {
        wo_put_text(table, values[i]);
    }
}

static void put_result_row(wo_table *table, const void *context, size_t row) {
    const wo_sweep_results *results = context;
    int result = (int)(row % WO_RESULTS);
    wo_odds odds;
    read_point(results, row / WO_RESULTS, &odds);
    put_values(table, results, row / WO_RESULTS);
    wo_put_win_rate(table, results->report, &odds, result);
    wo_put_number(table, result < WO_ARMIES ? 100 * odds.loss[result].mean : NAN);
}

static size_t point_of_row(const wo_sweep_results *results, size_t row) {
    size_t low = 0;
    for (size_t high = results->point_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(results->first_rows[middle] <= row ? &low : &high) = middle;
    }
    return low;
}

static void put_measure_row(wo_table *table, const void *context, size_t row) {
    const wo_sweep_results *results = context;
    size_t point = point_of_row(results, row);
    size_t which = row - results->first_rows[point];
    wo_odds odds;
    const measure_list *list = read_point(results, point, &odds);
    put_values(table, results, point);
    wo_put_text(table, list->names[which]);
    wo_put_estimate(table, wo_measure_estimate(list->measures.items[which], &odds));
}

/* ---- The report ---- */

/* Leaves out the points that were not finished. Returns the rows of `sweep_measures`. */
static size_t number_rows(wo_sweep_results *results) {
    size_t rows = 0;
    size_t point = 0;
    for (; point < results->point_count && results->plan_of[point] < results->plan_count; point++) {
        results->first_rows[point] = (uint32_t)rows;
        rows += results->plans[results->plan_of[point]].list->measures.count;
    }
    results->point_count = point;
    return rows;
}

static void add_tables(wo_sweep_results *results, size_t measure_rows) {
    static const wo_table_spec SWEEP = {
        .name = "sweep",
        .caption = "The odds at each point",
        .columns = {WO_WIN_RATE_COLUMNS, {"mean_loss_percent", WO_MEAN}}};
    static const wo_table_spec MEASURES = {.name = "sweep_measures",
                                           .caption = "Every measure at each point",
                                           .columns = {WO_MEASURE_COLUMNS}};
    const char *const *paths = results->paths;
    wo_compute_rows(wo_add_table_by_paths(results->report, &SWEEP, paths, results->axis_count),
                    results->point_count * WO_RESULTS, put_result_row, results);
    wo_compute_rows(wo_add_table_by_paths(results->report, &MEASURES, paths, results->axis_count),
                    measure_rows, put_measure_row, results);
}

size_t wo_sweep_results_report(wo_sweep_results *results, const wo_contest *contest,
                               wo_measure measure) {
    size_t asked = results->point_count;
    size_t measure_rows = number_rows(results);
    results->report->interrupted = results->point_count < asked;
    if (results->point_count > 0) {
        add_tables(results, measure_rows);
        wo_sweep_answer answer = {results->axes, results->axis_count, results->point_count,
                                  measure,       estimate_at,         results};
        wo_summarize_sweep(results->report, contest, &answer);
    }
    return results->point_count;
}
