/* `run`: the tables of one contest, and two battles of it that are worth replaying. */
#include "questions/inquiry.h"

#include <math.h>
#include <stdlib.h>

#include "engine/tables.h"
#include "questions/measure_tables.h"
#include "questions/summary/summary.h"

/* Examples come from the start of the run, fought again. That may cost a twentieth of the run. */
enum { SAMPLE = 256, SEARCH_SHARE = 20, MOST_SEARCHED = 1 << 22 };

enum { UPSET_ODDS = 2 };

/* Of the battles with this result, the one whose losses are nearest to their mean. */
static wo_example most_ordinary(const wo_outcome *outcomes, size_t count, int result) {
    double sums[WO_ARMIES] = {0};
    double matches = 0;
    for (size_t i = 0; i < count; i++) {
        for (int army = 0; army < WO_ARMIES && outcomes[i].result == result; army++) {
            sums[army] += outcomes[i].loss[army];
        }
        matches += outcomes[i].result == result;
    }
    wo_example best = {0};
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double distance = fabs(outcomes[i].loss[0] * matches - sums[0]) +
                          fabs(outcomes[i].loss[1] * matches - sums[1]);
        if (outcomes[i].result == result && distance < least) {
            least = distance;
            best = (wo_example){true, i};
        }
    }
    return best;
}

static int commonest_result(const wo_odds *odds) {
    int commonest = 0;
    for (int result = 1; result < WO_RESULTS; result++) {
        commonest = odds->results[result] > odds->results[commonest] ? result : commonest;
    }
    return commonest;
}

/* The army that wins less often is an underdog if the other is clearly twice as likely to. */
static bool is_underdog(const wo_odds *odds, int army) {
    return wo_estimate_chance(odds->results[wo_foe(army)], odds->total).low >=
           UPSET_ODDS * wo_estimate_chance(odds->results[army], odds->total).high;
}

static void search(wo_inquiry *inquiry, const wo_odds *odds, wo_batch batch) {
    const wo_contest *contest = &inquiry->planned.contest;
    wo_report *report = inquiry->report;
    int underdog = odds->results[1] <= odds->results[0];
    report->clear_underdog = is_underdog(odds, underdog);
    uint64_t limit =
        WO_MIN(odds->total, WO_MAX(WO_MIN(odds->total / SEARCH_SHARE, MOST_SEARCHED), SAMPLE));
    do {
        batch.count = (size_t)WO_MIN(limit - batch.first, SAMPLE);
        contest->ops->fight(contest->plan, &batch);
        if (batch.first == 0) {
            report->typical = most_ordinary(batch.outcomes, batch.count, commonest_result(odds));
        }
        report->upset = most_ordinary(batch.outcomes, batch.count, underdog);
        report->upset.number += batch.first;
        batch.first += batch.count;
    } while (!report->upset.found && odds->results[underdog] && batch.first < limit &&
             wo_progress_report(&inquiry->method.progress, 1));
}

static void find_examples(wo_inquiry *inquiry, const wo_odds *odds) {
    const wo_contest *contest = &inquiry->planned.contest;
    wo_outcome outcomes[SAMPLE];
    wo_batch batch = {.kernel = inquiry->method.options.kernel,
                      .seed = inquiry->method.options.seed,
                      .counts = calloc(contest->odds_size, sizeof(uint64_t)),
                      .odds_only = true,
                      .outcomes = outcomes,
                      .scratch = wo_scratch_new(contest->scratch_size)};
    if (batch.counts && batch.scratch) {
        search(inquiry, odds, batch);
    } else {
        wo_fail_memory(inquiry->error);
    }
    free(batch.counts);
    wo_scratch_free(batch.scratch);
}

static void report_run(void *context, size_t index, const wo_finding *finding,
                       const wo_tally *tally) {
    (void)index;
    wo_inquiry *inquiry = context;
    const wo_contest *contest = finding->contest;
    const wo_options *options = &inquiry->method.options;
    wo_report *report = inquiry->report;
    wo_inquiry_count(inquiry, tally->total);
    report->interrupted = finding->unfinished;
    wo_add_win_rates(report, &finding->odds);
    wo_add_measures(report, contest, &finding->odds);
    contest->ops->tabulate(contest->plan, tally, report);
    if (options->precision > 0 && !report->interrupted &&
        wo_finding_margin(finding, NULL, 0) > options->precision) {
        wo_report_say(report, &report->notes,
                      "This stopped at the number of %ss given, short of the precision asked for.",
                      contest->noun);
    }
    wo_inquiry_record(inquiry);
    wo_summarize_run(report, contest, &finding->odds);
    if (!options->exact && !report->interrupted) {
        find_examples(inquiry, &finding->odds);
    }
}

wo_report *wo_run(wo_scenario *scenario, const wo_options *options, wo_error *error) {
    wo_inquiry inquiry;
    const wo_contest *contest = &inquiry.planned.contest;
    wo_survey survey = {.count = 1,
                        .contests = &contest,
                        .take = report_run,
                        .context = &inquiry,
                        .whole_tally = true,
                        .reports_cancelled = true};
    if (wo_inquiry_begin(&inquiry, WO_RUN, scenario, options, error) &&
        wo_inquiry_plan(&inquiry, NULL, 0) && wo_run_survey(&survey, &inquiry.method, error) &&
        !inquiry.report->tables) {
        wo_fail_interrupted(error);
    }
    return wo_inquiry_end(&inquiry);
}
