/* `events`: the odds for every combination of a scenario's events, and what each event is worth. A
 * combination is a number with a bit for each event that happened. */
#include "questions/questions.h"

#include <math.h>

enum {
    MOST_WITHOUT_FIRST_ANSWER = 128, /* distinct contests */
    FIRST_ANSWER_BATTLES = 1 << 21,  /* over all of them */
    MOST_LISTED = 64,                /* combinations, in the summary's page */
    MOST_DOTS = 256,
};

static const double PLANNING_SHARE = 0.03, FIRST_ANSWER_SHARE = 0.02; /* of the progress */
static const double EVEN_ODDS = 0.5;

/* An event that never moves the measure by as much as this is worth nothing. */
static const double LEAST_WORTH = 0.001;

/* Combinations that come to the same contest are fought once. */
typedef struct {
    uint32_t first_combination;
    wo_estimate value; /* of the measure; NaN if the contest has none such */
    double wins;       /* of the first army */
} distinct_contest;

typedef struct {
    wo_inquiry *inquiry;
    const wo_events *events;
    wo_measure measure, wins;
    uint32_t combinations;
    wo_fingerprint *prints; /* by combination */
    size_t *contest_of;     /* the same */
    distinct_contest *contests;
    size_t contest_count;
} weighing;

/* ---- Fighting ---- */

static bool plan_combination(const weighing *w, uint32_t happened, wo_arena *arena,
                             wo_contest *contest, wo_error *error) {
    wo_change change = wo_happened_change(arena, w->events, happened);
    return wo_inquiry_plan_variant(w->inquiry, NULL, &change, 1, arena, contest, error);
}

/* The measure may be about someone whom an event brings, or has taken away. */
static bool read_measure(weighing *w) {
    wo_inquiry *inquiry = w->inquiry;
    const char *name = inquiry->method.options.measure;
    const wo_contest *contest = &inquiry->planned.contest;
    w->wins = wo_result_measure(contest, WO_FIRST_WINS);
    wo_contest other;
    for (int event = -1;
         name && event < w->events->count && !wo_match_measure(contest, name, &w->measure);
         event++) {
        if (!plan_combination(w, event < 0 ? 0 : UINT32_C(1) << event, &inquiry->planned.arena,
                              &other, inquiry->error)) {
            return false;
        }
        contest = wo_match_measure(&other, name, &w->measure) ? &other : contest;
    }
    return wo_inquiry_measure_in(inquiry, contest, &w->measure);
}

static bool check_combination(void *context, size_t happened, wo_error *error) {
    weighing *w = context;
    wo_arena arena = {0};
    wo_contest contest;
    if (plan_combination(w, (uint32_t)happened, &arena, &contest, error) &&
        wo_check_method(&contest, &w->inquiry->method, error)) {
        w->prints[happened] = wo_inquiry_fingerprint(w->inquiry, &contest);
    }
    wo_arena_free(&arena);
    return wo_ok(error);
}

/* Every combination is checked before any is fought. */
static bool find_contests(weighing *w) {
    wo_inquiry *inquiry = w->inquiry;
    wo_arena *arena = &inquiry->planned.arena;
    w->combinations = UINT32_C(1) << w->events->count;
    w->prints = WO_NEW(arena, wo_fingerprint, w->combinations);
    w->contest_of = WO_NEW(arena, size_t, w->combinations);
    w->contests = WO_NEW(arena, distinct_contest, w->combinations);
    if (arena->failed) {
        return false;
    }
    wo_method method = wo_inquiry_method(inquiry, 0, PLANNING_SHARE);
    if (wo_for_each(w->combinations, check_combination, w, &method.options, &method.progress,
                    inquiry->error) < w->combinations) {
        return wo_fail_interrupted(inquiry->error); /* unless there is an error already */
    }
    wo_index numbers = {.arena = arena};
    for (uint32_t happened = 0; happened < w->combinations; happened++) {
        w->contest_of[happened] =
            wo_index_add(&numbers, &w->prints[happened], sizeof *w->prints, w->contest_count);
        if (w->contest_of[happened] == w->contest_count) {
            w->contests[w->contest_count++].first_combination = happened;
        }
    }
    return !arena->failed;
}

static bool plan_contest(void *context, size_t index, wo_arena *arena, wo_contest *contest,
                         wo_error *error) {
    const weighing *w = context;
    return plan_combination(w, w->contests[index].first_combination, arena, contest, error);
}

static void take_figures(void *context, size_t index, const wo_finding *finding,
                         const wo_tally *tally) {
    weighing *w = context;
    w->contests[index].value = wo_finding_value(finding, w->measure);
    w->contests[index].wins = wo_finding_value(finding, w->wins).value;
    wo_inquiry_count(w->inquiry, tally->total);
}

static bool fight(weighing *w, wo_method method) {
    wo_survey survey = {.count = w->contest_count,
                        .context = w,
                        .plan = plan_contest,
                        .at_once = wo_inquiry_at_once(w->inquiry),
                        .take = take_figures,
                        .watched = &w->measure,
                        .watched_count = 1};
    w->inquiry->report->battles = 0; /* those of a first answer are not behind any figure */
    return wo_run_survey(&survey, &method, w->inquiry->error);
}

/* ---- Adding up ---- */

static const distinct_contest *figures_of(const weighing *w, uint32_t happened) {
    return &w->contests[w->contest_of[happened]];
}

/* Of some figures. All three are NaN if there are none. */
typedef struct {
    double mean, least, most;
    size_t count;
} spread;

static const spread NO_FIGURES = {NAN, NAN, NAN, 0};

static void take_in(spread *s, double figure) {
    if (!isnan(figure)) {
        s->mean = s->count++ ? s->mean + (figure - s->mean) / (double)s->count : figure;
        s->least = fmin(s->least, figure);
        s->most = fmax(s->most, figure);
    }
}

/* What the event adds to each combination of the others. */
static spread worth_of(const weighing *w, int event) {
    uint32_t bit = UINT32_C(1) << event;
    spread worth = NO_FIGURES;
    for (uint32_t others = 0; others < w->combinations; others++) {
        if (!(others & bit)) {
            double change =
                figures_of(w, others | bit)->value.value - figures_of(w, others)->value.value;
            take_in(&worth, fabs(change) < WO_ROUNDING ? 0 : change);
        }
    }
    return worth;
}

static spread with_so_many(const weighing *w, int count) {
    spread values = NO_FIGURES;
    for (uint32_t happened = 0; happened < w->combinations; happened++) {
        if (__builtin_popcount(happened) == count) {
            take_in(&values, figures_of(w, happened)->value.value);
        }
    }
    return values;
}

static double widest_margin(const weighing *w) {
    double widest = 0;
    for (size_t i = 0; i < w->contest_count; i++) {
        widest = fmax(widest, wo_margin(w->contests[i].value));
    }
    return widest;
}

/* The order of the tables: by the number of events, and then by the combination's own number. */
static uint32_t next_combination(const weighing *w, uint32_t happened) {
    int count = __builtin_popcount(happened);
    for (happened++; happened < w->combinations; happened++) {
        if (__builtin_popcount(happened) == count) {
            return happened;
        }
    }
    return (UINT32_C(2) << count) - 1;
}

/* Returns how many there are. */
static size_t list_names(const weighing *w, uint32_t happened, const char **names) {
    size_t count = 0;
    for (int event = 0; event < w->events->count; event++) {
        if (happened >> event & 1) {
            names[count++] = w->events->names[event];
        }
    }
    return count;
}

/* "A; B", and "" for none. */
static const char *joined_names(const weighing *w, uint32_t happened) {
    const char *names[WO_MAX_EVENTS];
    size_t count = list_names(w, happened, names);
    wo_text text = {0};
    for (size_t i = 0; i < count; i++) {
        wo_text_printf(&text, "%s%s", i ? "; " : "", names[i]);
    }
    return wo_arena_take(&w->inquiry->planned.arena, &text);
}

/* ---- Tables ---- */

static const wo_table_spec COMBINATIONS = {
    .name = "events",
    .caption = "Every combination of events",
    .columns = {{"happened", WO_TEXT}, WO_MEASURE_COLUMNS},
};

static const wo_table_spec WORTH = {
    .name = "event_worth",
    .caption = "What each event adds",
    .columns = {{"event", WO_TEXT},
                {"measure", WO_TEXT},
                {"change", WO_CHANCE},
                {"least", WO_CHANCE},
                {"most", WO_CHANCE}},
};

static const wo_table_spec COUNTS = {
    .name = "event_counts",
    .caption = "By the number of events",
    .columns = {{"count", WO_WHOLE},
                {"measure", WO_TEXT},
                {"mean", WO_CHANCE},
                {"least", WO_CHANCE},
                {"most", WO_CHANCE}},
};

static void put_spread(wo_table *table, const char *measure, spread s) {
    wo_put_text(table, measure);
    wo_put_number(table, s.mean);
    wo_put_number(table, s.least);
    wo_put_number(table, s.most);
}

static void tabulate(const weighing *w) {
    wo_report *report = w->inquiry->report;
    const char *measure = wo_measure_name(w->measure, &report->arena);
    wo_table *table = wo_add_table(report, &COMBINATIONS);
    for (uint32_t happened = 0; happened < w->combinations;
         happened = next_combination(w, happened)) {
        wo_put_text(table, happened ? joined_names(w, happened) : NULL);
        wo_put_text(table, measure);
        wo_put_estimate(table, figures_of(w, happened)->value);
    }
    table = wo_add_table(report, &WORTH);
    for (int event = 0; event < w->events->count; event++) {
        wo_put_text(table, w->events->names[event]);
        put_spread(table, measure, worth_of(w, event));
    }
    table = wo_add_table(report, &COUNTS);
    for (int count = 0; count <= w->events->count; count++) {
        wo_put_number(table, count);
        put_spread(table, measure, with_so_many(w, count));
    }
}

/* ---- The summary ---- */

/* "A", "B" and "C", each in quotes. */
static const char *quoted_names(const weighing *w, uint32_t happened) {
    wo_report *report = w->inquiry->report;
    const char *names[WO_MAX_EVENTS];
    size_t count = list_names(w, happened, names);
    for (size_t i = 0; i < count; i++) {
        names[i] = WO_PHRASE(report, "\"%s\"", names[i]);
    }
    return wo_list_text(report, names, count);
}

/* Two sampled figures may differ by a margin or so through the dice alone, but not on average. */
static bool is_worth_nothing(const weighing *w, spread worth) {
    double margin = widest_margin(w);
    return fabs(worth.mean) < fmax(LEAST_WORTH, margin / 2) &&
           fmax(worth.most, -worth.least) < fmax(LEAST_WORTH, 2 * margin);
}

static const char *verdict(const weighing *w) {
    wo_report *report = w->inquiry->report;
    int greatest = -1;
    double change = 0;
    for (int event = 0; event < w->events->count; event++) {
        spread worth = worth_of(w, event);
        if (!is_worth_nothing(w, worth) && fabs(worth.mean) > fabs(change)) {
            greatest = event;
            change = worth.mean;
        }
    }
    if (greatest < 0) {
        return WO_PHRASE(report, "No event clearly moves %s.", wo_measure_noun(report, w->measure));
    }
    return WO_PHRASE(report, "The event that matters most, \"%s\", %s on average.",
                     w->events->names[greatest], wo_effect_text(report, w->measure, change));
}

static const char *worthless_text(const weighing *w) {
    uint32_t worthless = 0;
    for (int event = 0; event < w->events->count; event++) {
        worthless |= (uint32_t)is_worth_nothing(w, worth_of(w, event)) << event;
    }
    if (worthless == 0 || worthless == w->combinations - 1) {
        return worthless ? NULL : "Every event is worth something.";
    }
    return WO_PHRASE(w->inquiry->report, "%s %s worth nothing, whatever else happens.",
                     quoted_names(w, worthless), __builtin_popcount(worthless) > 1 ? "are" : "is");
}

/* The strongest of the smallest combinations that give the first army even odds; or if none does,
 * the strongest of all. */
static uint32_t fewest_for_even_odds(const weighing *w) {
    wo_ranked best = {0};
    wo_shortlist list = {&best, .most = 1};
    for (uint32_t happened = 0; happened < w->combinations;
         happened = next_combination(w, happened)) {
        double wins = figures_of(w, happened)->wins;
        int needed =
            wins >= EVEN_ODDS - WO_ROUNDING ? __builtin_popcount(happened) : WO_MAX_EVENTS + 1;
        wo_shortlist_offer(&list, (wo_ranked){happened, needed, -wins});
    }
    return (uint32_t)best.index;
}

static const char *even_odds_text(const weighing *w) {
    wo_report *report = w->inquiry->report;
    uint32_t fewest = fewest_for_even_odds(w);
    double wins = figures_of(w, fewest)->wins;
    const char *chance = wo_measure_figure(report, w->wins, wins);
    if (wins < EVEN_ODDS - WO_ROUNDING) {
        return WO_PHRASE(report,
                         "No combination gives %s even odds of victory: the best is %s, with %s.",
                         w->wins.subject, chance, fewest ? quoted_names(w, fewest) : "no event");
    }
    if (fewest == 0) {
        return WO_PHRASE(
            report,
            "No event is needed to give %s even odds of victory: with none, the chance is %s.",
            w->wins.subject, chance);
    }
    return WO_PHRASE(report, "It takes %s to give %s even odds of victory, at best %s, with %s.",
                     wo_count_text(report, (uint64_t)__builtin_popcount(fewest), "event"),
                     w->wins.subject, chance, quoted_names(w, fewest));
}

static const char *verdict_in_full(const weighing *w) {
    wo_report *report = w->inquiry->report;
    return wo_join_sentences(report, wo_join_sentences(report, verdict(w), worthless_text(w)),
                             even_odds_text(w));
}

static void add_worth_panel(const weighing *w) {
    wo_report *report = w->inquiry->report;
    bool in_rounds = wo_measure_unit(w->measure) == WO_UNIT_ROUNDS;
    wo_panel panel = {
        .name = WORTH.name,
        .title = WO_PHRASE(report, "What each event adds%s", in_rounds ? "" : ", in points"),
        .headings = {"", "on average", "least", "most"},
        .bars = WO_BARS_CENTRED,
        .sides = {WO_PHRASE(report, "lowers %s", wo_measure_noun(report, w->measure)),
                  "raises it"}};
    spread worths[WO_MAX_EVENTS];
    double largest = WO_ROUNDING;
    for (int event = 0; event < w->events->count; event++) {
        worths[event] = worth_of(w, event);
        largest = fmax(largest, fabs(worths[event].mean));
    }
    for (int event = 0; event < w->events->count; event++) {
        spread worth = worths[event];
        wo_row row = {.cells = {w->events->names[event],
                                wo_move_text(report, w->measure, worth.mean),
                                wo_move_text(report, w->measure, worth.least),
                                wo_move_text(report, w->measure, worth.most)}};
        row.remark = worth.count ? NULL : "no such figure with it, or without";
        row.weight = worth.count ? fabs(worth.mean) : 0;
        row.bar =
            wo_centred_bar(worth.count ? worth.mean / largest : 0, wo_measure_tone(w->measure));
        wo_add_row(report, &panel, row);
    }
    wo_sort_rows(&panel);
    wo_add_panel(report, &panel);
}

static wo_bar value_bar(const weighing *w, double value) {
    bool has_scale = wo_measure_unit(w->measure) != WO_UNIT_ROUNDS && !isnan(value);
    return wo_plain_bar(has_scale ? value : 0, wo_measure_tone(w->measure));
}

static void add_counts_panel(const weighing *w) {
    wo_report *report = w->inquiry->report;
    const char *margin = wo_measure_margin_text(report, w->measure, widest_margin(w));
    wo_panel panel = {
        .name = COUNTS.name,
        .title = WO_PHRASE(report, "%s, by the number of events",
                           wo_capitalized(report, wo_measure_noun(report, w->measure))),
        .headings = {"", "on average", "least", "most"},
        .bars = WO_BARS_PLAIN,
        .footnote = *margin ? WO_PHRASE(report, "The margin is at most %s.", margin) : NULL};
    for (int count = 0; count <= w->events->count; count++) {
        spread values = with_so_many(w, count);
        wo_add_row(
            report, &panel,
            (wo_row){.cells = {count ? wo_count_text(report, (uint64_t)count, "event") : "none",
                               wo_measure_text(report, w->measure, values.mean),
                               wo_measure_text(report, w->measure, values.least),
                               wo_measure_text(report, w->measure, values.most)},
                     .bar = value_bar(w, values.mean)});
    }
    wo_add_panel(report, &panel);
}

static const char *combination_label(const weighing *w, uint32_t happened) {
    return happened ? wo_report_keep(w->inquiry->report, joined_names(w, happened)) : "No event";
}

static wo_mark combination_dots(const weighing *w) {
    wo_report *report = w->inquiry->report;
    wo_mark dots = {WO_MARK_DOTS, .tone = wo_measure_tone(w->measure)};
    for (uint32_t happened = 0; w->combinations <= MOST_DOTS && happened < w->combinations;
         happened++) {
        double value = figures_of(w, happened)->value.value;
        const char *tip = WO_PHRASE(report, "%s: %s", combination_label(w, happened),
                                    wo_measure_text(report, w->measure, value));
        if (!isnan(value)) {
            wo_add_point(report, &dots,
                         (wo_point){__builtin_popcount(happened), value, .tip = tip});
        }
    }
    return dots;
}

static void add_chart(const weighing *w) {
    wo_report *report = w->inquiry->report;
    wo_mark band = {WO_MARK_BAND, .tone = wo_measure_tone(w->measure)};
    wo_mark line = {WO_MARK_LINE, .tone = band.tone};
    wo_mark level = {.kind = WO_MARK_LEVEL};
    for (int count = 0; count <= w->events->count; count++) {
        spread values = with_so_many(w, count);
        if (values.count) {
            wo_add_point(report, &band, (wo_point){count, values.least, .y_high = values.most});
            wo_add_point(report, &line, (wo_point){count, .y = values.mean});
        }
    }
    if (w->measure.kind == WO_MEASURE_WINS) {
        wo_add_point(report, &level, (wo_point){.y = EVEN_ODDS});
    }
    wo_panel panel = {.name = COMBINATIONS.name,
                      .title = "How the events add up",
                      .showing = WO_SHOW_IN_PAGE,
                      .footnote = "The line is the average, and the shading runs from the lowest "
                                  "combination to the highest.",
                      .charts = {{.x = {"Events that happened", .high = w->events->count},
                                  .y = wo_measure_axis(report, w->measure)}}};
    const wo_mark marks[] = {band, level, line, combination_dots(w)};
    for (size_t i = 0; i < WO_COUNT(marks); i++) {
        if (marks[i].count) {
            wo_add_mark(report, &panel.charts[0], marks[i]);
        }
    }
    wo_add_panel(report, &panel);
}

static void add_combinations_panel(const weighing *w) {
    wo_report *report = w->inquiry->report;
    wo_panel panel = {
        .title = "Every combination", .showing = WO_SHOW_FOLDED, .bars = WO_BARS_PLAIN};
    for (uint32_t happened = 0; w->combinations <= MOST_LISTED && happened < w->combinations;
         happened = next_combination(w, happened)) {
        double value = figures_of(w, happened)->value.value;
        wo_add_row(report, &panel,
                   (wo_row){.cells = {combination_label(w, happened),
                                      wo_measure_text(report, w->measure, value)},
                            .bar = value_bar(w, value),
                            .stressed = happened == w->events->happened});
    }
    wo_add_panel(report, &panel);
}

/* ---- The question ---- */

static bool give_first_answer(weighing *w) {
    wo_method method =
        wo_inquiry_quick_method(w->inquiry, PLANNING_SHARE, PLANNING_SHARE + FIRST_ANSWER_SHARE);
    wo_options *options = &method.options;
    uint64_t battles = FIRST_ANSWER_BATTLES / w->contest_count;
    bool is_solved =
        options->exact || (method.solves_if_able && !w->inquiry->planned.contest.unsolvable);
    if (!options->first_answer || w->contest_count <= MOST_WITHOUT_FIRST_ANSWER || is_solved ||
        options->battles < 10 * battles) {
        return true;
    }
    options->battles = battles;
    options->precision = 0;
    if (!fight(w, method)) {
        return false;
    }
    options->first_answer(options->progress_context,
                          wo_join_sentences(w->inquiry->report, verdict(w), even_odds_text(w)));
    return true;
}

static void answer(wo_inquiry *inquiry) {
    weighing w = {inquiry, .events = &inquiry->planned.events};
    if (!wo_inquiry_plan(inquiry, NULL, 0)) {
        return;
    }
    if (w.events->count == 0) {
        wo_refuse(inquiry->error, (wo_place){.file = inquiry->scenario->name},
                  "there are no events to weigh; give this 'events', such as `events: {Allies "
                  "come: {%.80s.scale: times 1.2}}`",
                  inquiry->report->armies[0]);
        return;
    }
    if (read_measure(&w) && find_contests(&w) && give_first_answer(&w) &&
        fight(&w, wo_inquiry_quick_method(inquiry, PLANNING_SHARE + FIRST_ANSWER_SHARE, 1))) {
        tabulate(&w);
        wo_inquiry_record(inquiry);
        inquiry->report->verdict = verdict_in_full(&w);
        add_worth_panel(&w);
        add_counts_panel(&w);
        add_chart(&w);
        add_combinations_panel(&w);
    }
}

const wo_question_spec wo_events_question = {
    .about =
        {.name = "events",
         .summary = "What is each of the party's deeds worth?",
         .details =
             "Finds the odds for every combination of the 'events' in FILE, all with the same\n"
             "dice. Without -n, each is solved, or else fought until it is known to within\n"
             "0.25 points (0.5 in a very slow scenario).",
         .example = "battle.yaml --measure Alliance.loss",
         .takes = "measure",
         .fights = true},
    .tables = {&COMBINATIONS, &WORTH, &COUNTS, &wo_run_table},
    .answer = answer,
};
