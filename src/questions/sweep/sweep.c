/* `sweep`: the odds at every point of a grid. A sweep may have a million points, so points that
 * come to the same contest share their odds, and the rows of its tables are worked out as they are
 * read. */
#include "questions/sweep/sweep.h"

#include <math.h>
#include <string.h>

/* ---- Keeping the results ---- */

/* The measures that some contests have. Most sweeps have one such list. */
typedef struct {
    wo_contest contest; /* only what measures are made from */
    wo_measures measures;
    const char *names[WO_MOST_MEASURES];
} measure_list;

typedef struct {
    const measure_list *list;
    char *odds; /* the pieces of a wo_odds that its measures need */
} contest_odds;

typedef struct {
    wo_report *report;
    const wo_watched_parts *parts; /* only while the sweep is fought */
    wo_sweep_axis axes[WO_MAX_VARIED];
    const char *paths[WO_MAX_VARIED]; /* as typed */
    size_t axis_count;

    const uint32_t *contest_of;
    uint32_t *first_rows; /* of each point, in `sweep_measures` */
    size_t point_count;
    contest_odds *contests;
    size_t contest_count; /* so far */

    wo_index list_numbers; /* by wo_fingerprint_measures */
    const measure_list **lists;
    size_t list_count;
} sweep_results;

static wo_sweep_axis keep_axis(wo_report *report, const wo_vary *vary, const char *label) {
    const char **values = WO_NEW(&report->arena, const char *, (size_t)vary->count);
    for (uint64_t i = 0; values && i < vary->count; i++) {
        wo_numeral room;
        values[i] = wo_report_keep(report, wo_vary_value(vary, i, &room));
    }
    return (wo_sweep_axis){label, values, (size_t)vary->count};
}

/* `contest_of` gives each point's contest, and must last as long as the report. Contests are
 * numbered in the order in which they first appear. NULL if there is no memory. */
static sweep_results *new_results(const wo_grid *grid, const uint32_t *contest_of,
                                  size_t point_count, size_t contest_count) {
    wo_report *report = grid->inquiry->report;
    sweep_results *results = WO_NEW(&report->arena, sweep_results, 1);
    if (!results) {
        return NULL;
    }
    *results = (sweep_results){.report = report,
                               .parts = &grid->inquiry->parts,
                               .axis_count = grid->vary_count,
                               .contest_of = contest_of,
                               .first_rows = WO_NEW(&report->arena, uint32_t, point_count),
                               .point_count = point_count,
                               .contests = WO_NEW(&report->arena, contest_odds, contest_count),
                               .list_numbers = {.arena = &report->arena}};
    for (size_t i = 0; i < grid->vary_count; i++) {
        results->axes[i] = keep_axis(report, &grid->varies[i], grid->labels[i]);
        results->paths[i] = grid->varies[i].path;
    }
    return report->arena.failed ? NULL : results;
}

/* The watched parts that the contest has, as the only parts of its copy. */
static wo_parts keep_parts(const sweep_results *results, const wo_contest *contest, int army) {
    const char **names = WO_NEW(&results->report->arena, const char *, results->parts->count + 1);
    size_t count = 0;
    for (size_t i = 0; names && i < results->parts->count; i++) {
        wo_measure own;
        if (wo_measure_in(contest, results->parts->items[i], &own) && own.army == army) {
            names[count++] = wo_report_keep(results->report, own.detail);
        }
    }
    return (wo_parts){names, .count = count};
}

static const measure_list *new_list(const sweep_results *results, const wo_contest *contest) {
    wo_report *report = results->report;
    measure_list *list = WO_NEW(&report->arena, measure_list, 1);
    wo_character_name *characters =
        WO_NEW(&report->arena, wo_character_name, (size_t)contest->character_count + 1);
    const char **battles = WO_NEW(&report->arena, const char *, (size_t)contest->battle_count + 1);
    if (!list || !characters || !battles) {
        return NULL;
    }
    for (int i = 0; i < contest->character_count; i++) {
        characters[i] = contest->characters[i];
        characters[i].name = wo_report_keep(report, characters[i].name);
    }
    for (int i = 0; i < contest->battle_count; i++) {
        battles[i] = wo_report_keep(report, contest->battle_names[i]);
    }
    list->contest = (wo_contest){.characters = characters,
                                 .character_count = contest->character_count,
                                 .battle_names = battles,
                                 .battle_count = contest->battle_count,
                                 .ending_count = contest->ending_count,
                                 .has_rounds = contest->has_rounds};
    for (int army = 0; army < WO_ARMIES; army++) {
        list->contest.armies[army] = wo_report_keep(report, contest->armies[army]);
        list->contest.parts[army] = keep_parts(results, contest, army);
    }
    wo_list_measures(&list->contest, results->parts, &list->measures);
    for (size_t i = 0; i < list->measures.count; i++) {
        list->names[i] = wo_measure_name(list->measures.items[i], &report->arena);
    }
    return list;
}

static const measure_list *list_for(sweep_results *results, const wo_contest *contest) {
    wo_fingerprint print = {0};
    wo_fingerprint_measures(&print, contest);
    for (size_t i = 0; i < results->parts->count; i++) {
        wo_fingerprint_add(&print,
                           wo_measure_in(contest, results->parts->items[i], &(wo_measure){0}));
    }
    size_t number = wo_index_add(&results->list_numbers, &print, sizeof print, results->list_count);
    if (number == results->list_count) {
        const measure_list **lists = (const measure_list **)wo_arena_grow(
            &results->report->arena, (void *)results->lists, number, sizeof(measure_list *));
        if (!lists) {
            return NULL;
        }
        lists[results->list_count++] = new_list(results, contest);
        results->lists = lists;
    }
    return results->lists[number];
}

/* Most of a wo_odds is room that a contest does not use. This copies the rest to or from `packed`,
 * unless that is NULL, and returns its size. */
static size_t copy_odds(const wo_contest *contest, wo_odds *odds, char *packed, bool unpack) {
    size_t parts = contest->parts[0].count + contest->parts[1].count;
    const struct {
        void *at;
        size_t size;
    } pieces[] = {
        {odds, offsetof(wo_odds, characters)},
        {odds->characters, (size_t)contest->character_count * sizeof *odds->characters},
        {odds->battles, (size_t)contest->battle_count * sizeof *odds->battles},
        {odds->parts, parts * sizeof *odds->parts},
    };
    size_t size = 0;
    for (size_t i = 0; i < WO_COUNT(pieces); size += pieces[i++].size) {
        if (packed) {
            memcpy(unpack ? pieces[i].at : packed + size, unpack ? packed + size : pieces[i].at,
                   pieces[i].size);
        }
    }
    odds->part_count = parts;
    return size;
}

/* Keeps the odds of the next contest. False if there is no memory. */
static bool add_odds(sweep_results *results, const wo_finding *finding) {
    const measure_list *list = list_for(results, finding->contest);
    wo_odds whole = finding->odds;
    char *odds =
        list ? WO_NEW(&results->report->arena, char, copy_odds(&list->contest, &whole, NULL, false))
             : NULL;
    if (!odds) {
        return false;
    }
    copy_odds(&list->contest, &whole, odds, false);
    results->contests[results->contest_count++] = (contest_odds){list, odds};
    return true;
}

/* ---- Reading the results ---- */

/* Fills in as much of `odds` as the point's measures need. */
static const measure_list *read_point(const sweep_results *results, size_t point, wo_odds *odds) {
    const contest_odds *kept = &results->contests[results->contest_of[point]];
    copy_odds(&kept->list->contest, odds, kept->odds, true);
    return kept->list;
}

static wo_estimate estimate_at(const void *results, size_t point, wo_measure measure) {
    wo_odds odds;
    const measure_list *list = read_point(results, point, &odds);
    return wo_measure_in(&list->contest, measure, &measure) ? wo_measure_estimate(measure, &odds)
                                                            : WO_UNKNOWN;
}

static void put_values(wo_table *table, const sweep_results *results, size_t point) {
    const char *values[WO_MAX_VARIED];
    for (size_t i = results->axis_count; i-- > 0; point /= results->axes[i].count) {
        values[i] = results->axes[i].values[point % results->axes[i].count];
    }
    for (size_t i = 0; i < results->axis_count; i++) {
        wo_put_text(table, values[i]);
    }
}

static void put_result_row(wo_table *table, const void *context, size_t row) {
    const sweep_results *results = context;
    int result = (int)(row % WO_RESULTS);
    wo_odds odds;
    read_point(results, row / WO_RESULTS, &odds);
    put_values(table, results, row / WO_RESULTS);
    wo_put_win_rate(table, results->report, &odds, result);
    wo_put_number(table, result < WO_ARMIES ? 100 * odds.loss[result].mean : NAN);
}

static size_t point_of_row(const sweep_results *results, size_t row) {
    size_t low = 0;
    for (size_t high = results->point_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(results->first_rows[middle] <= row ? &low : &high) = middle;
    }
    return low;
}

static void put_measure_row(wo_table *table, const void *context, size_t row) {
    const sweep_results *results = context;
    size_t point = point_of_row(results, row);
    size_t which = row - results->first_rows[point];
    wo_odds odds;
    const measure_list *list = read_point(results, point, &odds);
    put_values(table, results, point);
    wo_put_text(table, list->names[which]);
    wo_put_estimate(table, wo_measure_estimate(list->measures.items[which], &odds));
}

/* ---- The tables ---- */

/* Leaves out the points that were not finished. Returns the rows of `sweep_measures`. */
static size_t number_rows(sweep_results *results) {
    size_t rows = 0;
    size_t point = 0;
    for (; point < results->point_count && results->contest_of[point] < results->contest_count;
         point++) {
        results->first_rows[point] = (uint32_t)rows;
        rows += results->contests[results->contest_of[point]].list->measures.count;
    }
    results->point_count = point;
    return rows;
}

static const wo_table_spec SWEEP = {
    .name = "sweep",
    .caption = "The odds at each point",
    .columns = {WO_WIN_RATE_COLUMNS, {"mean_loss_percent", WO_MEAN}}};

static const wo_table_spec MEASURES = {.name = "sweep_measures",
                                       .caption = "Every measure at each point",
                                       .columns = {WO_MEASURE_COLUMNS}};

static void add_tables(sweep_results *results, size_t measure_rows) {
    const char *const *paths = results->paths;
    wo_compute_rows(wo_add_table_by_paths(results->report, &SWEEP, paths, results->axis_count),
                    results->point_count * WO_RESULTS, put_result_row, results);
    wo_compute_rows(wo_add_table_by_paths(results->report, &MEASURES, paths, results->axis_count),
                    measure_rows, put_measure_row, results);
}

/* Adds the tables and the summary, for the points that were finished. Returns how many they are. */
static size_t report_results(sweep_results *results, const wo_contest *contest,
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

/* ---- The points ---- */

/* Checking a point takes about as long as this many quick battles. It only paces the progress. */
static const double BATTLES_IN_A_CHECK = 2000;

enum { CHECKED_AT_ONCE = 2048 };

typedef struct {
    wo_grid grid;
    wo_arena arena; /* for what the report does not keep */
    size_t point_count;
    uint32_t *contest_of;   /* by point */
    uint32_t *first_points; /* by contest */
    size_t contest_count;
    sweep_results *results;

    /* The points that are being checked. */
    size_t first_checked;
    wo_fingerprint *prints;
} sweep;

static bool make_room(sweep *s) {
    wo_inquiry *inquiry = s->grid.inquiry;
    wo_u128 points = 1;
    for (size_t i = 0; i < s->grid.vary_count; i++) {
        if ((points *= s->grid.varies[i].count) > WO_MAX_SWEEP_POINTS) {
            return wo_refuse(inquiry->error, s->grid.varies[i].place,
                             "this takes the sweep past the limit of %s points; use a larger step, "
                             "as in low:high:step",
                             wo_grouped(WO_MAX_SWEEP_POINTS).text);
        }
    }
    s->point_count = (size_t)points;
    s->contest_of = WO_NEW(&inquiry->report->arena, uint32_t, s->point_count);
    s->first_points = WO_NEW(&s->arena, uint32_t, s->point_count);
    s->prints = WO_NEW(&s->arena, wo_fingerprint, CHECKED_AT_ONCE);
    return (s->contest_of && !s->arena.failed) || wo_fail_memory(inquiry->error);
}

/* ---- Every point is checked before any is fought ---- */

static bool check_point(void *context, size_t index, wo_error *error) {
    const sweep *s = context;
    return wo_grid_fingerprint(&s->grid, s->first_checked + index, &s->prints[index], error);
}

static void number_contests(sweep *s, wo_index *contests, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t point = s->first_checked + i;
        size_t number =
            wo_index_add(contests, &s->prints[i], sizeof s->prints[i], s->contest_count);
        s->contest_of[point] = (uint32_t)number;
        if (number == s->contest_count) {
            s->first_points[s->contest_count++] = (uint32_t)point;
        }
    }
}

static bool check_points(sweep *s, const wo_method *method) {
    wo_error *error = s->grid.inquiry->error;
    wo_arena arena = {0};
    wo_index contests = {.arena = &arena};
    double all = (double)s->point_count;
    for (; wo_ok(error) && s->first_checked < s->point_count; s->first_checked += CHECKED_AT_ONCE) {
        size_t count = WO_MIN(s->point_count - s->first_checked, CHECKED_AT_ONCE);
        wo_progress part = wo_progress_part(&method->progress, (double)s->first_checked / all,
                                            (double)(s->first_checked + count) / all);
        if (wo_for_each(count, check_point, s, &method->options, &part, error) == count) {
            number_contests(s, &contests, count);
        } else {
            wo_fail_interrupted(error); /* unless there is an error already */
        }
    }
    if (arena.failed) {
        wo_blame_memory(error);
    }
    wo_arena_free(&arena);
    return wo_ok(error);
}

/* ---- Each distinct contest is fought once ---- */

static bool plan_point(void *context, size_t number, wo_arena *arena, wo_contest *contest,
                       wo_error *error) {
    const sweep *s = context;
    return wo_grid_plan_contest(&s->grid, s->first_points[number], arena, contest, error);
}

static void keep_odds(void *context, size_t number, const wo_finding *finding,
                      const wo_tally *tally) {
    (void)number;
    sweep *s = context;
    if (finding->unfinished) {
        return;
    }
    wo_inquiry_count(s->grid.inquiry, tally->total);
    if (!add_odds(s->results, finding)) {
        wo_fail_memory(s->grid.inquiry->error);
    }
}

static bool fight_contests(sweep *s, const wo_method *method, wo_measure measure) {
    wo_inquiry *inquiry = s->grid.inquiry;
    s->results = new_results(&s->grid, s->contest_of, s->point_count, s->contest_count);
    wo_figures shown = wo_sweep_figures(&inquiry->planned.contest, measure);
    wo_survey survey = {.count = s->contest_count,
                        .context = s,
                        .plan = plan_point,
                        .at_once = wo_inquiry_at_once(inquiry),
                        .take = keep_odds,
                        .watched = shown.items,
                        .watched_count = shown.count,
                        .reports_cancelled = true};
    return s->results ? wo_run_survey(&survey, method, inquiry->error)
                      : wo_fail_memory(inquiry->error);
}

/* ---- The report ---- */

/* A warning that a varied key cures at one end of the sweep is left out. */
static void warn(sweep *s) {
    wo_inquiry *inquiry = s->grid.inquiry;
    const wo_warnings *first = &inquiry->planned.warnings;
    wo_planned last = {.lists_settings = true};
    wo_index paths = {.arena = &s->arena};
    wo_grid_plan(&s->grid, s->point_count - 1, &last, inquiry->error);
    for (size_t i = 0; i < last.warnings.count; i++) {
        const char *path = last.warnings.items[i].path;
        wo_index_add(&paths, path, strlen(path) + 1, i);
    }
    for (size_t k = 0; k < first->count; k++) {
        wo_warning *w = &first->items[k];
        if (wo_index_find(&paths, w->path, strlen(w->path) + 1) != WO_NOT_FOUND) {
            wo_inquiry_warn(inquiry, &(wo_warnings){w, 1});
        }
    }
    inquiry->report->arena.failed |= s->arena.failed;
    wo_planned_free(&last);
}

/* The armies are given as they are written, where they can be fought so. */
static void introduce(sweep *s) {
    wo_inquiry *inquiry = s->grid.inquiry;
    const wo_contest *contest =
        s->grid.has_written ? &s->grid.written.contest : &inquiry->planned.contest;
    contest->ops->introduce(contest->plan, inquiry->report);
    if (inquiry->planned.warnings.count > 0) {
        warn(s);
    }
}

static void sweep_grid(sweep *s, wo_measure measure) {
    wo_inquiry *inquiry = s->grid.inquiry;
    double battles = (double)inquiry->method.options.battles;
    double share = BATTLES_IN_A_CHECK / (BATTLES_IN_A_CHECK + battles);
    wo_method checking = wo_inquiry_method(inquiry, 0, share);
    wo_method fighting = wo_inquiry_method(inquiry, share, 1);
    if (!check_points(s, &checking) || !fight_contests(s, &fighting, measure)) {
        return;
    }
    introduce(s);
    if (report_results(s->results, &inquiry->planned.contest, measure) == 0) {
        wo_fail_interrupted(inquiry->error);
    }
    wo_inquiry_record(inquiry);
}

static void answer(wo_inquiry *inquiry) {
    const wo_options *options = &inquiry->method.options;
    sweep s = {0};
    wo_measure measure;
    if (wo_grid_read(&s.grid, inquiry, options->vary, options->vary_count) &&
        wo_grid_plan_inquiry(&s.grid, 0, inquiry->error) && wo_inquiry_measure(inquiry, &measure) &&
        make_room(&s)) {
        wo_inquiry_limit_effort(inquiry, WO_SEVERAL_CONTESTS);
        wo_inquiry_allow_early_stops(inquiry);
        sweep_grid(&s, measure);
    }
    wo_grid_free(&s.grid);
    wo_arena_free(&s.arena);
}

const wo_question_spec wo_sweep_question = {
    .about = {.name = "sweep",
              .summary = "How do the odds move as a value changes?",
              .details =
                  "Finds the odds for each value, all with the same dice. Repeat --vary to try\n"
                  "every combination; two of them make a heat map.",
              .example = "battle.yaml --vary Horde.units.Grunts.count=200:1000:100",
              .takes = "vary measure",
              .needs = "vary",
              .repeats = "vary",
              .fights = true},
    .tables = {&SWEEP, &MEASURES, &wo_run_table},
    .answer = answer,
};
