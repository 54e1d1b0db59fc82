/* `run`: the odds of one contest, what it costs, who is at risk, and two battles to replay. */
#include "questions/questions.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_AT_RISK = 6 };

/* Two figures of this length leave a terminal no room for the other columns. */
static const double LEAST_TOTAL_LEFT_OUT = 1e8;

typedef struct {
    wo_report *report;
    const wo_contest *contest;
    const wo_odds *odds;
} run;

static double army_figure(const run *of, wo_measure_kind kind, int army) {
    return wo_measure_estimate(wo_army_measure(of->contest, kind, army), of->odds).value;
}

static double character_figure(const run *of, wo_measure_kind kind, int character) {
    return wo_measure_estimate(wo_character_measure(of->contest, kind, character), of->odds).value;
}

/* ---- Losses and endings ---- */

/* A war's `count` takes in reinforcements that may never arrive, so the
 * percentage lost would not be of that total. */
static const char *troops_lost_text(const run *of, int army) {
    const wo_table *units = wo_report_table(of->report, "units", NULL);
    double troops = (double)of->contest->lost_before[army];
    double lost = troops;
    for (size_t row = 0; units && row < wo_table_rows(units); row++) {
        if (wo_table_army(units, row) == army) {
            troops += wo_table_number(units, row, "count");
            lost += wo_table_number(units, row, "mean_lost");
        }
    }
    const char *text = troops > 0 ? wo_amount_text(of->report, lost) : "";
    if (troops <= 0 || of->contest->ending_count == 0 || troops >= LEAST_TOTAL_LEFT_OUT) {
        return text;
    }
    return WO_PHRASE(of->report, "%s of %s", text, wo_amount_text(of->report, troops));
}

static wo_panel loss_panel(const run *of, wo_showing showing) {
    wo_panel panel = {
        .title = "What to expect", .showing = showing, .headings = {"", "mean loss", "in troops"}};
    for (int army = 0; army < WO_ARMIES; army++) {
        double loss = army_figure(of, WO_MEASURE_LOSS, army);
        wo_add_row(of->report, &panel,
                   (wo_row){.cells = {of->report->armies[army], wo_share_text(of->report, loss),
                                      troops_lost_text(of, army)},
                            .bar = wo_plain_bar(loss, wo_army_tone(army))});
    }
    return panel;
}

/* An ending that neither army can meet gets no column. */
static void add_ending_column(const run *of, wo_panel *panel, wo_ending ending) {
    size_t column = 3 + (size_t)ending;
    wo_measure_kind kind = (wo_measure_kind)(WO_MEASURE_HELD + (int)ending);
    double chances[WO_ARMIES] = {army_figure(of, kind, 0), army_figure(of, kind, 1)};
    panel->headings[column] = wo_measure_word(kind);
    if (!wo_is_possible(chances[0] + chances[1])) {
        return;
    }
    for (size_t army = 0; army < WO_MIN(panel->row_count, (size_t)WO_ARMIES); army++) {
        panel->rows[army].cells[column] = wo_chance_text(of->report, chances[army]);
    }
}

/* The page has bars for the endings, so only the summary lists them here. */
static void add_costs(const run *of) {
    wo_panel brief = loss_panel(of, WO_SHOW_IN_SUMMARY);
    for (int ending = 0; ending < of->contest->ending_count; ending++) {
        add_ending_column(of, &brief, (wo_ending)ending);
    }
    wo_add_panel(of->report, &brief);
    wo_panel full = loss_panel(of, WO_SHOW_IN_PAGE);
    full.name = "losses";
    full.title = "Losses to expect";
    full.bars = WO_BARS_PLAIN;
    wo_add_panel(of->report, &full);
}

/* ---- Characters ---- */

typedef struct {
    const char *name;
    int army;
    double falls, dies, withdraws;
} risk;

typedef struct {
    wo_panel brief, full;
    bool anyone_dies;
} risk_panels;

static void add_risk(wo_report *report, risk_panels *panels, risk at, bool whole_army) {
    const char *falls = wo_chance_text(report, at.falls);
    const char *dies = panels->anyone_dies ? wo_chance_text(report, at.dies) : "";
    const char *withdraws = at.withdraws > 0 ? wo_chance_text(report, at.withdraws) : "";
    wo_row row = {.cells = {at.name, falls, dies, withdraws},
                  .bar = {{{0, at.falls, wo_army_tone(at.army)},
                           {at.falls, at.falls + at.withdraws, WO_TONE_NEITHER}}},
                  .stressed = whole_army,
                  .army = at.army,
                  .weight = at.falls};
    wo_add_row(report, &panels->full, row);
    if (wo_is_possible(at.falls)) {
        bool with_deaths = whole_army && wo_is_possible(at.dies);
        const char *both = with_deaths ? WO_PHRASE(report, "%s (dies %s)", falls, dies) : falls;
        wo_add_row(report, &panels->brief,
                   (wo_row){.cells = {at.name, both}, .army = at.army, .weight = at.falls});
    }
}

static void add_army_risks(const run *of, risk_panels *panels, int army) {
    int count = wo_characters_in(of->contest, army);
    if (count > 1) {
        risk any = {"Anyone", army, army_figure(of, WO_MEASURE_ANY_FALLS, army),
                    army_figure(of, WO_MEASURE_ANY_DIES, army), 0};
        add_risk(of->report, panels, any, true);
    }
    for (int i = 0; i < of->contest->character_count; i++) {
        if (of->contest->characters[i].army == army) {
            risk own = {of->contest->characters[i].name, army,
                        character_figure(of, WO_MEASURE_FALLS, i),
                        character_figure(of, WO_MEASURE_DIES, i),
                        character_figure(of, WO_MEASURE_WITHDRAWS, i)};
            add_risk(of->report, panels, own, count == 1);
        }
    }
}

static void add_risks(const run *of) {

    risk_panels panels = {
        .brief = {.title = "The chance to fall",
                  .showing = WO_SHOW_IN_SUMMARY,
                  .by_army = true,
                  .summary_rows = MOST_AT_RISK},
        .full = {.name = "risks",
                 .title = "The characters' risks",
                 .footnote = "Each bar is the chance to fall and then, in grey, to withdraw. The "
                             "dead are among the fallen.",
                 .showing = WO_SHOW_IN_PAGE,
                 .headings = {"", "falls", "dies", "withdraws"},
                 .bars = WO_BARS_PLAIN,
                 .by_army = true},
        .anyone_dies = of->odds->any_died[0] || of->odds->any_died[1]};
    for (int army = 0; army < WO_ARMIES; army++) {
        add_army_risks(of, &panels, army);
    }
    wo_sort_rows(&panels.brief);
    wo_sort_rows(&panels.full);
    wo_add_panel(of->report, &panels.brief);
    wo_add_panel(of->report, &panels.full);
}

void wo_summarize_run(wo_report *report, const wo_contest *contest, const wo_odds *odds) {
    run of = {report, contest, odds};
    report->verdict = wo_odds_verdict(report, contest, odds);
    wo_add_odds_panel(report, contest, odds);
    add_costs(&of);
    add_risks(&of);
}

/* ---- Battles worth replaying ---- */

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

/* ---- The question ---- */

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
    wo_add_measures(inquiry, contest, &finding->odds);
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

static void answer(wo_inquiry *inquiry) {
    const wo_contest *contest = &inquiry->planned.contest;
    wo_survey survey = {.count = 1,
                        .contests = &contest,
                        .take = report_run,
                        .context = inquiry,
                        .whole_tally = true,
                        .reports_cancelled = true};
    if (!wo_inquiry_plan(inquiry, NULL, 0)) {
        return;
    }
    wo_inquiry_watch_parts(inquiry);
    if (wo_run_survey(&survey, &inquiry->method, inquiry->error) && !inquiry->report->tables) {
        wo_fail_interrupted(inquiry->error);
    }
}

static const char *const RULE_SET_TABLES[] = {
    "units",      "endings",     "casualties",       "rounds",   "token_curves",
    "characters", "war_battles", "ratings",          "forces",   "siege",
    "fatigue",    "ground",      "dead_and_wounded", "war_flow", "war_roads",
    NULL};

const wo_question_spec wo_run_question = {
    .about = {.name = "run",
              .summary = "Who wins, how fast, and at what cost?",
              .details =
                  "Fights the battle or war in FILE many times, and shows the odds, how it tends\n"
                  "to end, the losses to expect and each character's chance to fall.",
              .example = "battle.yaml --set Horde.terrain=major --out results",
              .fights = true,
              .tables_vary = true},
    .tables = {&wo_win_rates_table, &wo_measures_table, &wo_run_table},
    .more_tables = RULE_SET_TABLES,
    .answer = answer,
};
