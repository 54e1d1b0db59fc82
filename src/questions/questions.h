/* What the questions have in common. The code is in questions/common. */
#ifndef WO_QUESTIONS_QUESTIONS_H
#define WO_QUESTIONS_QUESTIONS_H

#include "engine/measure.h"
#include "engine/survey.h"
#include "scenario/scenario.h"

/* ---- Inquiries ----
 *
 * One question being answered: its scenario, options, progress and report. */

/* Holds pointers into itself, so it must not be copied. */
typedef struct {
    wo_scenario *scenario;         /* the first of `scenarios` */
    wo_scenario *const *scenarios; /* set by wo_ask */
    size_t scenario_count;
    wo_error *error;
    wo_planned planned;
    wo_method method;
    wo_watched_parts parts; /* the units and forces whose losses the question names */
    bool has_effort;        /* the caller gave `battles`, `precision` or `exact` */
    double eased_precision; /* where a very slow contest stopped, unasked; or 0 */
    wo_lines varied_paths;  /* in full; the `run` table leaves out rulings that are among them */
    wo_index warned;        /* the report's warnings */
    atomic_bool cancelled;
    wo_report *report;
} wo_inquiry;

/* Checks the options, and starts an empty report. Call wo_inquiry_end whatever happens. */
bool wo_inquiry_begin(wo_inquiry *inquiry, const char *question, wo_scenario *scenario,
                      const wo_options *options, wo_error *error);

/* Plans the scenario, with any changes, and says in the report what it is about. */
bool wo_inquiry_plan(wo_inquiry *inquiry, const wo_change *changes, size_t change_count);

/* The same for another tree, with the scenario's files. */
bool wo_inquiry_plan_root(wo_inquiry *inquiry, const wo_node *root);

/* As a survey's `plan`, on any thread: plans the inquiry's scenario with some changes. They are
 * made to the tree `root`, or if that is NULL to the scenario's own, before its events. */
bool wo_inquiry_plan_variant(const wo_inquiry *inquiry, const wo_node *root,
                             const wo_change *changes, size_t count, wo_arena *arena,
                             wo_contest *contest, wo_error *error);

/* Says in the report what it is about, for an inquiry that is planned already. */
void wo_inquiry_describe(wo_inquiry *inquiry);

/* Adds a plan's warnings to the report, and how its armies stand. */
void wo_inquiry_introduce(wo_inquiry *inquiry, const wo_planned *planned);

/* Adds the warnings that the report does not have yet. */
void wo_inquiry_warn(wo_inquiry *inquiry, const wo_warnings *warnings);

/* Every measure that a question names goes through here before any battle is fought. */
bool wo_inquiry_watch(wo_inquiry *inquiry, wo_measure measure, wo_place place);

/* Watches the first units or forces of each army, as many as there is room for. */
void wo_inquiry_watch_parts(wo_inquiry *inquiry);

/* Equal for contests that have the same measures, with the same values. */
wo_fingerprint wo_inquiry_fingerprint(const wo_inquiry *inquiry, const wo_contest *contest);

/* These read the options against the planned contest, or another. Without a `measure` in the
 * options, it is the first army's wins, and the report's `measure` is NULL. */
bool wo_inquiry_measure(wo_inquiry *inquiry, wo_measure *measure);
bool wo_inquiry_measure_in(wo_inquiry *inquiry, const wo_contest *contest, wo_measure *measure);

typedef struct {
    wo_condition *items;
    size_t count;
} wo_conditions;

bool wo_inquiry_keeps(wo_inquiry *inquiry, wo_conditions *keeps);

/* The place of a mistake in one of a question's arguments, such as "keep" and its text. */
wo_place wo_inquiry_place(wo_inquiry *inquiry, const char *argument, const char *text);

/* The `at_once` of a survey of this scenario's variants: fewer if its armies are very large. */
size_t wo_inquiry_at_once(const wo_inquiry *inquiry);

/* The inquiry's method for work from `from` to `to`. Unless the caller said how hard to work, what
 * can be solved is, and the rest is fought until it is known to 0.25 points, or to 0.5 if
 * the contest is very slow. */
wo_method wo_inquiry_quick_method(wo_inquiry *inquiry, double from, double to);

/* As many battles of the planned contest as take about the time of `work` simple ones, to the
 * nearest 10,000, and from `least` to `most`. */
uint64_t wo_inquiry_affordable(const wo_inquiry *inquiry, uint64_t work, uint64_t least,
                               uint64_t most);

/* For a question that fights about so many `contests` in full. Unless the caller said how hard to
 * work, slow ones get fewer battles than usual, but enough for a margin of 0.25 points. */
enum { WO_SEVERAL_CONTESTS = 10 };
void wo_inquiry_limit_effort(wo_inquiry *inquiry, int contests);

/* After that: the slowest contests stop at that margin, which uneven odds reach sooner. */
void wo_inquiry_allow_early_stops(wo_inquiry *inquiry);

/* Adds "PATH=VALUE" to the changes that the report recommends. */
void wo_inquiry_recommend(wo_inquiry *inquiry, const char *path, const char *value);

/* Notes the `total` of one tally in the report's counts of battles. */
void wo_inquiry_count(wo_inquiry *inquiry, uint64_t total);

/* Adds the `run` table: all that it takes to get the same tables again. */
void wo_inquiry_record(wo_inquiry *inquiry);
extern const wo_table_spec wo_run_table;

/* Returns the report, or NULL if anything went wrong. */
wo_report *wo_inquiry_end(wo_inquiry *inquiry);

/* The inquiry's method, for work that takes its progress bar from `from` to `to` (0 to 1). */
wo_method wo_inquiry_method(const wo_inquiry *inquiry, double from, double to);

/* The players' choices for one army of a valid scenario, kept in the arena. */
bool wo_list_choices(wo_scenario *scenario, const wo_node *root, int army, wo_arena *arena,
                     wo_choices *choices, wo_error *error);

enum { WO_MOST_QUESTION_TABLES = 8 };

/* A question is one of these in a file or a folder of its own, and a line in questions/list.c. */
typedef struct {
    wo_question about;
    const wo_table_spec *tables[WO_MOST_QUESTION_TABLES]; /* all that its report can have */
    const char *const *more_tables; /* the names of those that a rule set adds; ends with NULL */

    /* Fills in the report of an inquiry that has been begun, or else sets its error. */
    void (*answer)(wo_inquiry *inquiry);
} wo_question_spec;

/* ---- Tables of measures ---- */

// clang-format off
#define WO_MEASURE_COLUMNS {"measure", WO_TEXT}, {"value", WO_CHANCE}, {"ci_low", WO_CHANCE}, {"ci_high", WO_CHANCE}
#define WO_CHANGE_COLUMNS {"change", WO_CHANCE}, {"change_low", WO_CHANCE}, {"change_high", WO_CHANCE}
// clang-format on

/* Fills three cells: the value and the ends of its interval. NaN leaves them empty. */
void wo_put_estimate(wo_table *table, wo_estimate estimate);

/* Adds `measures`: every measure of the contest. */
void wo_add_measures(const wo_inquiry *inquiry, const wo_contest *contest, const wo_odds *odds);
extern const wo_table_spec wo_measures_table;

/* ---- Wording ----
 *
 * Odds and measures in words and columns. An army's name may be singular or plural, so no sentence
 * makes one the subject of a verb in the present tense. */

/* "The odds favour Horde: 61.3%, against 30.1% for Alliance." */
const char *wo_odds_verdict(wo_report *report, const wo_contest *contest, const wo_odds *odds);

/* Adds the chance of each result, as the report's first panel. */
void wo_add_odds_panel(wo_report *report, const wo_contest *contest, const wo_odds *odds);

/* "the chance of victory for Horde", "the chance that Mira falls" */
const char *wo_measure_noun(wo_report *report, wo_measure measure);

/* "Vale.any_dies under 5% and Vale.loss under 30%", or the same in words with `name_by_label`. */
const char *wo_conditions_text(wo_report *report, const wo_condition *conditions, size_t count);

/* The text, with a capital letter. */
const char *wo_capitalized(wo_report *report, const char *text);

/* A measure's value ("61.3%", "3.4"), a change in it ("+4.2", in points or rounds) and its margin
 * of error ("±0.1"). */
const char *wo_measure_text(wo_report *report, wo_measure measure, double value);
const char *wo_move_text(wo_report *report, wo_measure measure, double change);
const char *wo_measure_margin_text(wo_report *report, wo_measure measure, double margin);

/* "raises the chance of victory for Vale by 4.2 points" */
const char *wo_effect_text(wo_report *report, wo_measure measure, double change);

/* A value in the middle of a sentence, where "0%" and "100%" read better than words. */
const char *wo_measure_figure(wo_report *report, wo_measure measure, double value);

/* Its army's colour, or none. */
wo_tone wo_measure_tone(wo_measure measure);

/* An axis of a chart for a measure: 0 to 100%, or fitted for rounds. */
wo_axis wo_measure_axis(wo_report *report, wo_measure measure);

/* A scenario's value, such as "1.25" or "1/3", as a number. NaN for a word. */
double wo_value_number(const char *value);

enum { WO_MOST_FIGURES = 10 };

/* The measures that a summary shows side by side, so that a gain is seen with what it costs. */
typedef struct {
    wo_measure items[WO_MOST_FIGURES];
    size_t count;
} wo_figures;

/* For each army in turn: its wins, its loss, and the risk to its characters if it has any. */
wo_figures wo_key_figures(const wo_contest *contest);

/* Adds a measure, unless it is there already or there is no room. */
void wo_include_figure(wo_figures *figures, wo_measure measure);

/* Gives a panel a column for each figure, from column `first` on, under its army's name. */
void wo_head_figures(wo_report *report, wo_panel *panel, size_t first, const wo_figures *figures);

/* Fills those columns of a row from one set of odds. */
void wo_fill_figures(wo_report *report, wo_row *row, size_t first, const wo_figures *figures,
                     const wo_odds *odds);

/* Adds the verdict and the panels of a run, once the report has its tables. */
void wo_summarize_run(wo_report *report, const wo_contest *contest, const wo_odds *odds);

/* ---- PATHs in a GM's words ---- */

/* Whose a known key is: "Horde, Grunts", "The pass, Horde", "Queen leader" or "Rulings". */
const char *wo_route_owner(const wo_route *route, wo_arena *arena);

/* The key's label as it goes in a sentence: "attack bonus". */
const char *wo_route_label(const wo_route *route, wo_arena *arena);

/* Both, as a noun: "the count of Grunts in Horde". */
const char *wo_route_words(const wo_route *route, wo_arena *arena);

/* ---- Lists of variants ----
 *
 * What `compare` and `verify` fight: several scenarios, or the variants of each, all planned. */

/* A scenario with one of its variants, or with none. */
typedef struct {
    wo_scenario *scenario;
    const char *variant; /* WO_AS_WRITTEN for none */
    const wo_node *root;
    wo_planned planned;
} wo_planned_variant;

typedef struct {
    wo_inquiry *inquiry;
    wo_arena arena;
    wo_planned_variant **members;
    size_t count;
    wo_finding *findings; /* for each, once they are fought */
} wo_variant_list;

/* Plans the inquiry's first scenario. If there are several, the report has no introduction. Free
 * the list whatever happens. */
bool wo_variant_list_begin(wo_variant_list *list, wo_inquiry *inquiry);
void wo_variant_list_free(wo_variant_list *list);

/* Adds the scenario as it stands. */
bool wo_add_scenario(wo_variant_list *list, wo_scenario *scenario);

/* Adds it as it stands and then each of its variants; or only the variant in use, if one is. */
bool wo_add_variants(wo_variant_list *list, wo_scenario *scenario);

/* Adds a scenario whose variant is in use as it would be without it. */
bool wo_add_without_variant(wo_variant_list *list, wo_scenario *scenario);

/* A scenario's name for people: without the folders that all of the list's names start with. */
const char *wo_scenario_label(const wo_variant_list *list, const wo_scenario *scenario);

/* Runs the survey on every member. Fills in its `count`, `contests` and `findings`. */
bool wo_fight_variants(wo_variant_list *list, wo_survey survey, const wo_method *method);

/* What a member's `expect` asks for. None, after a mistake. */
wo_conditions wo_read_expectations(wo_variant_list *list, wo_planned_variant *member);

/* ---- Grids ----
 *
 * A scenario at every combination of some PATHs' values, for `sweep` and `balance`. The points are
 * numbered from 0, with the last PATH changing fastest. */

/* The values that one PATH is to take: "PATH=low:high[:step]" or "PATH=a,b,c". */
typedef struct {
    const char *path;
    wo_place place; /* the option, for messages */
    uint64_t count;

    const char **items; /* of a list; NULL for a range */

    wo_fraction low, high;
    bool has_step;
    int64_t first, step, denominator; /* value n is (first + n x step) / denominator */
} wo_vary;

/* Gives a range another step. */
bool wo_vary_set_step(wo_vary *vary, wo_fraction step, wo_error *error);

/* As YAML. It is in `room` or belongs to `vary`. */
const char *wo_vary_value(const wo_vary *vary, uint64_t index, wo_numeral *room);

typedef struct {
    wo_inquiry *inquiry;
    wo_vary varies[WO_MAX_VARIED];
    const wo_key *keys[WO_MAX_VARIED]; /* that they set; NULL for an unknown one */
    const char *labels[WO_MAX_VARIED]; /* what the summary calls them */
    size_t vary_count;

    /* The scenario without the changes, if it can be planned so. The points take their units from
     * it. */
    wo_planned written;
    bool has_written;
} wo_grid;

/* Reads each "PATH=VALUES". Free the grid whatever happens. */
bool wo_grid_read(wo_grid *grid, wo_inquiry *inquiry, const char *const *varies, size_t vary_count);
void wo_grid_free(wo_grid *grid);

/* The value that one PATH has at a point; see wo_vary_value. */
const char *wo_grid_value(const wo_grid *grid, uint64_t point, size_t which, wo_numeral *room);

/* These plan a point. A mistake is blamed on the point's values. The first plans the inquiry there,
 * and the others may be called on any thread. */
bool wo_grid_plan_inquiry(const wo_grid *grid, uint64_t point, wo_error *error);
bool wo_grid_plan(const wo_grid *grid, uint64_t point, wo_planned *planned, wo_error *error);
bool wo_grid_plan_contest(const wo_grid *grid, uint64_t point, wo_arena *arena, wo_contest *contest,
                          wo_error *error);

/* Points with the same fingerprint have the same measures, with the same values. */
bool wo_grid_fingerprint(const wo_grid *grid, uint64_t point, wo_fingerprint *print,
                         wo_error *error);

/* Why a point cannot be planned. It lasts as long as the report. */
const char *wo_grid_refusal(const wo_grid *grid, uint64_t point);

/* ---- The best few of a list ---- */

/* Lower is better, and `second` only breaks ties. */
typedef struct {
    size_t index;
    double first, second;
} wo_ranked;

/* The best `most` items of those offered, best first. Start with room for so many in `items`. */
typedef struct {
    wo_ranked *items;
    size_t most, count;
} wo_shortlist;

static inline bool wo_ranks_before(wo_ranked a, wo_ranked b) {
    return a.first != b.first ? a.first < b.first : a.second < b.second;
}

/* Of equal items, the one that was offered first stays ahead. */
static inline void wo_shortlist_offer(wo_shortlist *list, wo_ranked item) {
    size_t at = list->count;
    for (; at > 0 && wo_ranks_before(item, list->items[at - 1]); at--) {
        if (at < list->most) {
            list->items[at] = list->items[at - 1];
        }
    }
    if (at < list->most) {
        list->items[at] = item;
    }
    list->count = WO_MIN(list->count + 1, list->most);
}

#endif
