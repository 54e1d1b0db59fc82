/* Advice on the players' choices. What the search finds is fought again with fresh dice, and only
 * what holds up there is shown. */
#include "questions/advise/advise.h"

#include <math.h>

typedef struct {
    const char *name;
    const char *changes;      /* "PATH=VALUE; ...", or NULL for the scenario as written */
    const char *const *words; /* each of them in words */
    size_t change_count;
    wo_odds odds;
    wo_estimate win_change, risk_change; /* from the scenario as written */
    bool meets_keeps;
} advised_plan;

typedef struct {
    int army;
    wo_measure wins, risk;
    const wo_condition *keeps;
    size_t keep_count;
    bool has_choices;

    advised_plan *written;
    advised_plan *best;                      /* may have no changes */
    advised_plan *strongest;                 /* of those that meet the conditions */
    advised_plan *trade[WO_MOST_TRADED + 3]; /* safest first; those three are among them */
    size_t trade_count;
    const advised_plan *for_victory, *for_safety; /* single changes; NULL if none helps */
} plan_answer;

/* ---- The summary ---- */

static double figure(wo_measure measure, const advised_plan *plan) {
    return wo_measure_estimate(measure, &plan->odds).value;
}

static const char *percent(wo_report *report, wo_measure measure, const advised_plan *plan) {
    return wo_share_figure(report, figure(measure, plan));
}

/* "Mira withdraws at 15 hp; the army retreats at 2 tokens" */
static const char *changes_text(wo_report *report, const advised_plan *plan) {
    const char *text = "";
    for (size_t i = 0; i < plan->change_count; i++) {
        text = WO_PHRASE(report, "%s%s%s", text, i ? "; " : "", plan->words[i]);
    }
    return text;
}

static const char *verdict(wo_report *report, const plan_answer *answer) {
    const advised_plan *best = answer->best;
    const char *army = report->advised;
    const char *wins = percent(report, answer->wins, best);
    const char *risk_noun = wo_measure_noun(report, answer->risk);
    const char *risk = percent(report, answer->risk, best);
    const char *keeping =
        answer->keep_count
            ? WO_PHRASE(report, " that keeps %s",
                        wo_conditions_text(report, answer->keeps, answer->keep_count))
            : "";
    if (!answer->has_choices) {
        return WO_PHRASE(report,
                         "There is nothing for %s to choose here: the chance of victory is %s.",
                         army, wins);
    }
    if (!best->meets_keeps) {
        return WO_PHRASE(
            report, "No plan was found%s; under the nearest, the chance of victory for %s is %s.",
            keeping, army, wins);
    }
    if (best == answer->written) {
        return WO_PHRASE(
            report,
            "No plan%s is clearly better for %s than the one written: it wins %s, and %s is %s.",
            keeping, army, wins, risk_noun, risk);
    }
    return WO_PHRASE(report, "The best plan for %s%s wins %s (as written, %s), and %s is %s (%s).",
                     army, keeping, wins, percent(report, answer->wins, answer->written), risk_noun,
                     risk, percent(report, answer->risk, answer->written));
}

/* The army's own: its wins, its loss and its risks. */
static wo_figures figures_shown(const wo_contest *contest, const plan_answer *answer) {
    wo_figures figures = {0};
    wo_include_figure(&figures, answer->wins);
    wo_include_figure(&figures, wo_army_measure(contest, WO_MEASURE_LOSS, answer->army));
    wo_include_figure(&figures, answer->risk);
    if (answer->risk.kind == WO_MEASURE_ANY_FALLS) {
        wo_include_figure(&figures, wo_army_measure(contest, WO_MEASURE_ANY_DIES, answer->army));
    }
    for (size_t i = 0; i < answer->keep_count; i++) {
        wo_include_figure(&figures, answer->keeps[i].measure);
    }
    return figures;
}

static wo_row plan_row(wo_report *report, const plan_answer *answer, const wo_figures *figures,
                       const advised_plan *plan, const char *label) {
    wo_row row = {.cells = {wo_report_keep(report, wo_capitalized(report, label))},
                  .bar = wo_plain_bar(figure(answer->wins, plan), wo_army_tone(answer->army))};
    wo_fill_figures(report, &row, 1, figures, &plan->odds);
    return row;
}

static void add_single_changes(wo_report *report, wo_panel *panel, const plan_answer *answer,
                               const wo_figures *figures) {
    const advised_plan *bolder = answer->for_victory;
    const advised_plan *safer = answer->for_safety;
    if (bolder) {
        wo_row row = plan_row(report, answer, figures, bolder, bolder->words[0]);
        row.section = safer == bolder ? "The one change that buys most"
                                      : "The one change that buys most victory";
        wo_add_row(report, panel, row);
    }
    if (safer && safer != bolder) {
        wo_row row = plan_row(report, answer, figures, safer, safer->words[0]);
        row.section = "The one change that buys most safety";
        wo_add_row(report, panel, row);
    }
}

/* Says why the advice is not the plan that wins most, if the difference would show. */
static const char *reason(wo_report *report, const plan_answer *answer) {
    double cost = figure(answer->wins, answer->strongest) - figure(answer->wins, answer->best);
    if (!answer->strongest->name || cost < 0.0005 || cost > WO_AS_STRONG) {
        return NULL;
    }
    return WO_PHRASE(report,
                     "The best plan is the safest of those within half a point of the highest "
                     "chance of victory, %s.",
                     percent(report, answer->wins, answer->strongest));
}

static void add_trade_panel(wo_report *report, const wo_contest *contest,
                            const plan_answer *answer) {
    wo_figures figures = figures_shown(contest, answer);
    const char *margin =
        wo_margin_text(report, wo_margin(wo_measure_estimate(answer->wins, &answer->best->odds)));
    wo_panel panel = {.name = "advice",
                      .title =
                          answer->trade_count > 1 ? "From safest to boldest" : "As things stand",
                      .lead = reason(report, answer),
                      .bars = WO_BARS_PLAIN,
                      .footnote = *margin ? WO_PHRASE(report, "The margin is %s.", margin) : NULL};
    wo_head_figures(report, &panel, 1, &figures);
    for (size_t i = 0; i < answer->trade_count; i++) {
        const advised_plan *plan = answer->trade[i];
        wo_row row = plan_row(report, answer, &figures, plan, plan->name);
        row.stressed = plan == answer->best;
        wo_add_row(report, &panel, row);
    }
    add_single_changes(report, &panel, answer, &figures);
    wo_add_panel(report, &panel);
}

static void add_best_panel(wo_report *report, const advised_plan *best) {
    wo_panel panel = {.title = "What to change", .showing = WO_SHOW_FIRST};
    for (size_t i = 0; i < best->change_count; i++) {
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {wo_report_keep(report, wo_capitalized(report, best->words[i]))}});
    }
    wo_add_panel(report, &panel);
}

static void add_others_panel(wo_report *report, const plan_answer *answer) {
    wo_panel panel = {.title = "What the other plans change", .labels = 2};
    for (size_t i = 0; i < answer->trade_count; i++) {
        const advised_plan *plan = answer->trade[i];
        if (plan != answer->written && plan != answer->best) {
            wo_add_row(report, &panel,
                       (wo_row){.cells = {wo_capitalized(report, plan->name),
                                          changes_text(report, plan)}});
        }
    }
    wo_add_panel(report, &panel);
}

static void add_chart(wo_report *report, const plan_answer *answer) {
    wo_tone tone = wo_army_tone(answer->army);
    const double steps = 20; /* the axis ends at multiples of 5% */
    wo_axis wins = {wo_measure_axis(report, answer->wins).title, 1 - 1 / steps, 0, true};
    wo_mark line = {WO_MARK_LINE, .tone = tone};
    wo_mark dots = {WO_MARK_NAMED_DOTS, .tone = tone};
    for (size_t i = 0; i < answer->trade_count; i++) {
        const advised_plan *plan = answer->trade[i];
        wo_point point = {figure(answer->risk, plan), figure(answer->wins, plan),
                          .tip = plan->name};
        wo_add_point(report, &dots, point);
        wins.low = fmin(wins.low, floor(point.y * steps) / steps);
        wins.high = fmax(wins.high, fmin(floor(point.y * steps + 1) / steps, 1));
        if (line.count == 0 || point.y > line.points[line.count - 1].y) {
            wo_add_point(report, &line, point);
        }
    }
    const char *risk = wo_capitalized(report, wo_measure_noun(report, answer->risk));
    wo_panel panel = {.name = "advice_trade",
                      .title = "What safety costs",
                      .showing = WO_SHOW_IN_PAGE,
                      .charts = {{.x = {risk, .percent = true}, .y = wins}}};
    wo_add_mark(report, &panel.charts[0], line);
    wo_add_mark(report, &panel.charts[0], dots);
    wo_add_panel(report, &panel);
}

static void summarize(wo_report *report, const wo_contest *contest, const plan_answer *answer) {
    report->verdict = verdict(report, answer);
    add_best_panel(report, answer->best);
    add_trade_panel(report, contest, answer);
    add_others_panel(report, answer);
    if (answer->trade_count > 1) {
        add_chart(report, answer);
    }
}

/* ---- The adviser ---- */

enum {
    MOST_FINALISTS = WO_MOST_TRADED + 6,
    USUAL_WORK = 2000000, /* for each finalist, in simple battles */
    FEWEST_USUAL_BATTLES = 60000,
    MOST_USUAL_BATTLES = 1000000,
};

static const double SEARCH_SHARE = 0.8; /* of the progress */

/* A step of the trade has to buy this much victory, and to cost this much safety. */
static const double LEAST_STEP = 0.002;

/* A gain in safety too small to show in a summary is no reason to change the written plan. */
static const double LEAST_GAIN = 0.0005;

typedef struct {
    const wo_candidate *candidate;
    advised_plan plan;
    wo_estimate changes[WO_MOST_MEASURES];
} finalist;

typedef struct {
    wo_plan_problem problem;
    wo_report *report;
    wo_arena arena;
    wo_found_plans found;
    wo_measures measures;
    finalist *finalists; /* the scenario as written first */
    size_t count;
    plan_answer answer;
} adviser;

/* ---- The finalists ---- */

static void describe(adviser *a, finalist *f) {
    const wo_choices *choices = a->problem.choices;
    const char **words = WO_NEW(&a->arena, const char *, choices->count);
    const char *text = NULL;
    for (size_t i = 0; words && i < choices->count; i++) {
        const wo_choice *choice = &choices->items[i];
        const wo_alternative *pick = &choice->alternatives[f->candidate->picks[i]];
        if (f->candidate->picks[i] != choice->written) {
            text = wo_arena_printf(&a->arena, "%s%s%s", text ? text : "", text ? "; " : "",
                                   wo_change_text(&a->arena, choice->path, pick->value));
            words[f->plan.change_count++] = pick->words;
        }
    }
    f->plan.changes = text;
    f->plan.words = words;
}

/* Enters a candidate, unless it is entered already. */
static finalist *finalist_of(adviser *a, const wo_candidate *candidate) {
    for (size_t i = 0; i < a->count; i++) {
        if (a->finalists[i].candidate == candidate) {
            return &a->finalists[i];
        }
    }
    finalist *added = &a->finalists[a->count++];
    added->candidate = candidate;
    describe(a, added);
    return added;
}

static bool plan_finalist(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                          wo_error *error) {
    const adviser *a = context;
    return wo_plan_picks(&a->problem, a->finalists[index].candidate->picks, arena, contest, error);
}

static void take_finalist(void *context, size_t index, const wo_finding *finding,
                          const wo_tally *tally) {
    (void)tally;
    adviser *a = context;
    finalist *f = &a->finalists[index];
    wo_inquiry_count(a->problem.inquiry, finding->odds.total);
    f->plan.odds = finding->odds;
    f->plan.win_change = wo_finding_change(finding, a->problem.wins);
    f->plan.risk_change = wo_finding_change(finding, a->problem.risk);
    f->plan.meets_keeps = true;
    for (size_t i = 0; i < a->problem.keeps.count; i++) {
        const wo_condition *keep = &a->problem.keeps.items[i];
        f->plan.meets_keeps &=
            wo_band_holds(keep->band, wo_finding_value(finding, keep->measure).value);
    }
    for (size_t i = 0; i < a->measures.count; i++) {
        f->changes[i] = wo_finding_change(finding, a->measures.items[i]);
    }
}

static bool fight_finalists(adviser *a) {
    wo_inquiry *inquiry = a->problem.inquiry;
    a->finalists = WO_NEW(&a->arena, finalist, MOST_FINALISTS);
    if (!a->finalists) {
        return wo_fail_memory(inquiry->error);
    }
    wo_list_measures(&inquiry->planned.contest, &inquiry->parts, &a->measures);
    finalist_of(a, a->found.written);
    finalist_of(a, a->found.best);
    finalist_of(a, a->found.nearly_best[0]);
    finalist_of(a, a->found.nearly_best[1]);
    finalist_of(a, a->found.for_victory);
    finalist_of(a, a->found.for_safety);
    for (size_t i = 0; i < WO_MOST_TRADED; i++) {
        finalist_of(a, a->found.trade[i]);
    }
    wo_survey survey = {.count = a->count,
                        .context = a,
                        .plan = plan_finalist,
                        .at_once = wo_inquiry_at_once(inquiry),
                        .take = take_finalist,
                        .base = &inquiry->planned.contest,
                        .watched = &a->problem.risk,
                        .watched_count = 1};
    wo_method method = wo_inquiry_method(inquiry, SEARCH_SHARE, 1);
    method.solves_if_able = !inquiry->has_effort;
    method.options.battles = inquiry->has_effort ? method.options.battles : a->problem.battles;
    a->report->battles = 0; /* the search's are not behind any figure */
    return a->arena.failed ? wo_blame_memory(inquiry->error)
                           : wo_run_survey(&survey, &method, inquiry->error);
}

/* ---- What is shown ---- */

static double wins_of(const adviser *a, const advised_plan *plan) {
    return wo_measure_estimate(a->problem.wins, &plan->odds).value;
}

static double risk_of(const adviser *a, const advised_plan *plan) {
    return wo_measure_estimate(a->problem.risk, &plan->odds).value;
}

/* By more than the margin of the change, and than that of the chance itself. */
static bool is_clear_gain(const adviser *a, const advised_plan *plan) {
    double margin = wo_margin(wo_measure_estimate(a->problem.wins, &plan->odds));
    return plan->win_change.low > WO_ROUNDING && plan->win_change.value > margin;
}

/* Of the finalists that meet the conditions; or if none does, the search's own choice. */
static finalist *strongest_allowed(adviser *a) {
    finalist *best = finalist_of(a, a->found.best);
    for (finalist *f = a->finalists; f < a->finalists + a->count; f++) {
        if (f->plan.meets_keeps &&
            (!best->plan.meets_keeps || wins_of(a, &f->plan) > wins_of(a, &best->plan))) {
            best = f;
        }
    }
    return best;
}

static bool is_clearly_safer(const adviser *a, const advised_plan *plan) {
    double margin = wo_margin(wo_measure_estimate(a->problem.risk, &a->finalists[0].plan.odds));
    return plan->risk_change.high < -WO_ROUNDING &&
           -plan->risk_change.value > fmax(margin, LEAST_GAIN);
}

/* The safest of the plans within half a point of the strongest. The written plan gives way only to
 * one that is clearly stronger or clearly safer. */
static finalist *choose_best(adviser *a, finalist *strongest) {
    finalist *written = &a->finalists[0];
    double as_strong = wins_of(a, &strongest->plan) - WO_AS_STRONG;
    finalist *best = NULL;
    for (finalist *f = written; f < written + a->count; f++) {
        const advised_plan *plan = &f->plan;
        bool is_worth_it = f == written || !written->plan.meets_keeps || is_clear_gain(a, plan) ||
                           is_clearly_safer(a, plan);
        if (plan->meets_keeps && is_worth_it && wins_of(a, plan) >= as_strong &&
            (!best ||
             wo_ranks_before((wo_ranked){0, risk_of(a, plan), -wins_of(a, plan)},
                             (wo_ranked){0, risk_of(a, &best->plan), -wins_of(a, &best->plan)}))) {
            best = f;
        }
    }
    if (best) {
        return best;
    }
    return written->plan.meets_keeps && !is_clear_gain(a, &strongest->plan) ? written : strongest;
}

/* Does `other` do all that this plan does, give or take a step too small to matter? */
static bool is_covered(const adviser *a, const advised_plan *plan, const advised_plan *other) {
    return wins_of(a, other) > wins_of(a, plan) - LEAST_STEP &&
           risk_of(a, other) < risk_of(a, plan) + LEAST_STEP;
}

static void add_to_trade(adviser *a, advised_plan *plan) {
    plan_answer *answer = &a->answer;
    size_t place = answer->trade_count++;
    for (; place > 0 && risk_of(a, answer->trade[place - 1]) > risk_of(a, plan); place--) {
        answer->trade[place] = answer->trade[place - 1];
    }
    answer->trade[place] = plan;
}

static bool adds_to_trade(adviser *a, const advised_plan *plan) {
    for (size_t i = 0; i < a->answer.trade_count; i++) {
        if (is_covered(a, plan, a->answer.trade[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < WO_MOST_TRADED; i++) {
        const advised_plan *other = &finalist_of(a, a->found.trade[i])->plan;
        if (wins_of(a, other) >= wins_of(a, plan) && risk_of(a, other) < risk_of(a, plan)) {
            return false;
        }
    }
    return true;
}

/* The plans that have no name yet get one from their place. */
static void name_trade(const plan_answer *answer) {
    static const char *const BETWEEN[WO_MOST_TRADED + 1] = {"careful", "cautious", "balanced",
                                                            "bold",    "daring",   "reckless"};
    size_t last = answer->trade_count - 1;
    size_t between = 0;
    for (size_t i = 1; i < last; i++) {
        between += !answer->trade[i]->name;
    }
    for (size_t i = 0, next = (WO_MOST_TRADED - WO_MIN(between, WO_MOST_TRADED)) / 2; i <= last;
         i++) {
        if (!answer->trade[i]->name) {
            answer->trade[i]->name = i == 0 ? "safest" : i == last ? "boldest" : BETWEEN[next++];
        }
    }
}

static void choose_trade(adviser *a) {
    plan_answer *answer = &a->answer;
    add_to_trade(a, answer->written);
    if (answer->best != answer->written) {
        add_to_trade(a, answer->best);
    }
    if (adds_to_trade(a, answer->strongest)) {
        add_to_trade(a, answer->strongest);
    }
    for (size_t i = 0; i < WO_MOST_TRADED; i++) {
        advised_plan *plan = &finalist_of(a, a->found.trade[i])->plan;
        if (adds_to_trade(a, plan)) {
            add_to_trade(a, plan);
        }
    }
    name_trade(answer);
}

static void choose(adviser *a) {
    plan_answer *answer = &a->answer;
    finalist *strongest = strongest_allowed(a);
    finalist *best = choose_best(a, strongest);
    answer->strongest = &strongest->plan;
    best->plan.name = "best";
    a->finalists[0].plan.name = "as written";
    answer->written = &a->finalists[0].plan;
    answer->best = &best->plan;
    choose_trade(a);
    const advised_plan *bolder = &finalist_of(a, a->found.for_victory)->plan;
    const advised_plan *safer = &finalist_of(a, a->found.for_safety)->plan;
    answer->for_victory = is_clear_gain(a, bolder) ? bolder : NULL;
    answer->for_safety = safer->risk_change.high < -WO_ROUNDING ? safer : NULL;

    a->report->out_of_reach = !best->plan.meets_keeps;
    for (size_t i = 0; best->plan.meets_keeps && i < a->problem.choices->count; i++) {
        const wo_choice *choice = &a->problem.choices->items[i];
        if (best->candidate->picks[i] != choice->written) {
            wo_inquiry_recommend(a->problem.inquiry, choice->path,
                                 choice->alternatives[best->candidate->picks[i]].value);
        }
    }
}

/* ---- Tables ---- */

const wo_table_spec wo_plans_table = {
    .name = WO_ADVICE_TABLE,
    .caption = "The plans",
    .columns = {{"plan", WO_TEXT}, {"changes", WO_TEXT}, WO_MEASURE_COLUMNS, WO_CHANGE_COLUMNS},
};

const wo_table_spec wo_single_changes_table = {
    .name = "single_changes",
    .caption = "The single changes that buy most",
    .columns = {{"for", WO_TEXT}, {"changes", WO_TEXT}, WO_MEASURE_COLUMNS, WO_CHANGE_COLUMNS},
};

static void put_plan(adviser *a, wo_table *table, const char *name, const advised_plan *plan) {
    for (const finalist *f = a->finalists; plan && f < a->finalists + a->count; f++) {
        for (size_t i = 0; &f->plan == plan && i < a->measures.count; i++) {
            wo_put_text(table, name);
            wo_put_text(table, plan->changes);
            wo_put_text(table, wo_measure_name(a->measures.items[i], &a->arena));
            wo_put_estimate(table, wo_measure_estimate(a->measures.items[i], &plan->odds));
            wo_put_estimate(table, plan->changes ? f->changes[i] : (wo_estimate){0});
        }
    }
}

static void add_changes_table(adviser *a) {
    wo_table *table = wo_add_table(a->report, &wo_advice_changes_table);
    for (const finalist *f = a->finalists; f < a->finalists + a->count; f++) {
        for (size_t i = 0; f->plan.name && i < a->problem.choices->count; i++) {
            const wo_choice *choice = &a->problem.choices->items[i];
            wo_pick pick = f->candidate->picks[i];
            if (pick != choice->written) {
                wo_put_advised_change(table, f->plan.name, choice->path,
                                      choice->alternatives[pick].value);
            }
        }
    }
}

static void tabulate(adviser *a) {
    const plan_answer *answer = &a->answer;
    wo_table *table = wo_add_table(a->report, &wo_plans_table);
    put_plan(a, table, "as written", answer->written);
    put_plan(a, table, "best", answer->best);
    for (size_t i = 0; i < answer->trade_count; i++) {
        const advised_plan *plan = answer->trade[i];
        if (plan != answer->written && plan != answer->best) {
            put_plan(a, table, plan->name, plan);
        }
    }
    table = wo_add_table(a->report, &wo_single_changes_table);
    put_plan(a, table, "victory", answer->for_victory);
    put_plan(a, table, "safety", answer->for_safety);
    add_changes_table(a);
}

/* ---- The question ---- */

/* That any of its characters falls, if their players have a say in that; or else its losses. */
static bool choose_risk(wo_plan_problem *problem, int army) {
    wo_inquiry *inquiry = problem->inquiry;
    const char *named = inquiry->method.options.measure;
    bool has_characters = problem->choices->count > 0 && problem->choices->items[0].character;
    if (!named) {
        problem->risk =
            wo_army_measure(&inquiry->planned.contest,
                            has_characters ? WO_MEASURE_ANY_FALLS : WO_MEASURE_LOSS, army);
        return true;
    }
    return wo_inquiry_measure(inquiry, &problem->risk) &&
           (wo_measure_sign(problem->risk, army) < 0 ||
            wo_refuse(inquiry->error, wo_inquiry_place(inquiry, "measure", named),
                      "advice weighs victory against a risk to %.80s, such as its loss or the "
                      "chance that one of its characters falls",
                      inquiry->report->advised));
}

bool wo_advise_plan(wo_inquiry *inquiry, int army, const wo_choices *choices) {
    const wo_contest *contest = &inquiry->planned.contest;
    adviser a = {{inquiry, choices, .wins = wo_army_measure(contest, WO_MEASURE_WINS, army),
                  .battles = wo_advice_effort(inquiry, wo_inquiry_affordable(inquiry, USUAL_WORK,
                                                                             FEWEST_USUAL_BATTLES,
                                                                             MOST_USUAL_BATTLES))},
                 .report = inquiry->report};
    wo_plan_problem *problem = &a.problem;

    if (wo_inquiry_keeps(inquiry, &problem->keeps) && choose_risk(problem, army) &&
        wo_search_plans(problem, SEARCH_SHARE, &a.arena, &a.found) && fight_finalists(&a)) {
        a.answer = (plan_answer){army,
                                 problem->wins,
                                 problem->risk,
                                 problem->keeps.items,
                                 problem->keeps.count,
                                 .has_choices = choices->count > 0};
        choose(&a);
        tabulate(&a);
        summarize(a.report, contest, &a.answer);
    }
    if (a.arena.failed) {
        wo_blame_memory(inquiry->error);
    }
    wo_arena_free(&a.arena);
    return wo_ok(inquiry->error);
}
