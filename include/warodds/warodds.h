/* libwarodds: the odds of tabletop mass combat.
 *
 * Load a scenario, change it, put a question to it, and read the report.
 *
 * The library never prints, exits or keeps global state, though OpenMP exits if it cannot start a
 * thread. An object may be used by one thread at a time; different objects are independent. All
 * text is UTF-8. A function that takes a wo_error fills it in and returns NULL or false when it
 * fails. A `const` pointer that a function returns belongs to the object that it came from and
 * lasts as long as that object does.
 */
#ifndef WARODDS_WARODDS_H
#define WARODDS_WARODDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WO_VERSION "0.3.0"
#define WO_API __attribute__((visibility("default")))

/* The version of the library in use, which may be later than the header's WO_VERSION. */
WO_API const char *wo_version(void);

/* ---- Errors ---- */

typedef enum {
    WO_OK,
    WO_BAD_INPUT,   /* the scenario, a roster or an option is wrong */
    WO_FAILED,      /* no memory, or a file could not be written */
    WO_INTERRUPTED, /* cancelled before there was anything to report */
    WO_SHARED,      /* a worker has done its share of a question; see wo_share */
} wo_status;

/* A way out of a mistake that each front end words for itself: as an option, or as a button. */
typedef enum {
    WO_REMEDY_NONE,
    WO_REMEDY_START_ANEW,   /* the text is no scenario; start from wo_starter */
    WO_REMEDY_SUPPLY_FILE,  /* a file that the scenario names is missing */
    WO_REMEDY_SAMPLE,       /* there is no exact solution; ask without `exact` */
    WO_REMEDY_HIDDEN_ROWS,  /* a roster has hidden rows; set `hidden_rows` to count or skip */
    WO_REMEDY_CHOOSE_SHEET, /* name a workbook's sheet, as in army.xlsx#Orcs */
} wo_remedy;

typedef struct {
    wo_status status;
    int line, column;   /* from 1; 0 when the mistake is not at a place in a file */
    char file[512];     /* the file or option that holds the mistake; may be empty */
    char cause[1024];   /* what is wrong */
    char message[1600]; /* all of the above as one line: "file:line:column: cause" */
    char path[512];     /* the PATH of the key at fault, in full; may be empty */
    wo_remedy remedy;
} wo_error;

/* ---- Scenarios ---- */

typedef struct wo_scenario wo_scenario;

/* Loading checks only that the text is YAML, so that wo_scenario_set can complete a scenario.
 * Everything else is checked when a question is put. The path "-" is standard input. */
WO_API wo_scenario *wo_scenario_load_file(const char *path, wo_error *error);

/* `name` stands for the file in messages. Such a scenario never reads the disk: give it its
 * rosters and bestiary with wo_scenario_attach. The text is copied. */
WO_API wo_scenario *wo_scenario_load_text(const char *name, const char *text, size_t size,
                                          wo_error *error);

/* Supplies the bytes of the file that the scenario calls `name`. They are copied. */
WO_API bool wo_scenario_attach(wo_scenario *scenario, const char *name, const void *bytes,
                               size_t size, wo_error *error);

/* Applies "PATH=VALUE", such as "Horde.units.Grunts.count=600". VALUE is YAML, and `null` removes
 * the key. After a failure the scenario is as it was. */
WO_API bool wo_scenario_set(wo_scenario *scenario, const char *change, wo_error *error);

/* Applies one of the scenario's `variants`, by name. After a failure the scenario is as it was. */
WO_API bool wo_scenario_use_variant(wo_scenario *scenario, const char *name, wo_error *error);

WO_API void wo_scenario_free(wo_scenario *scenario);

/* A commented scenario to start from, for a rule set such as "tokens". Never freed. */
WO_API const char *wo_starter(const char *rule_set, wo_error *error);

/* ---- Options ---- */

typedef enum {
    WO_KERNEL_AUTO,
    WO_KERNEL_REFERENCE,
    WO_KERNEL_PORTABLE,
    WO_KERNEL_AVX2,
    WO_KERNEL_AVX512,
} wo_kernel;

WO_API const char *wo_kernel_name(wo_kernel kernel);
WO_API bool wo_kernel_available(wo_kernel kernel);
WO_API wo_kernel wo_kernel_fastest(void); /* the one that WO_KERNEL_AUTO stands for here */

/* Called many times a second, on the thread that put the question, with the share of the work
 * that is done (0 to 1). Return false to cancel. */
typedef bool wo_progress_fn(void *context, double done);

typedef struct wo_share wo_share;

/* None of `threads`, `kernel` and `share` changes any result. */
typedef struct {
    uint64_t battles; /* 0: a million, or as many as `precision` takes; else the most to fight */
    uint64_t seed;
    double precision; /* above 0: fight until every 95% interval is this near, e.g. 0.0005 */
    bool exact;       /* solve instead of sampling */
    int threads;      /* 0: OpenMP's default */
    wo_kernel kernel;
    wo_progress_fn *progress; /* may be NULL */
    void *progress_context;

    /* A question with very many contests tells this its rough answer, in a sentence, before it
     * works out the real one. It gets the `progress_context`, and may be NULL. */
    void (*first_answer)(void *context, const char *verdict);

    const char *measure; /* what a sweep draws or a sensitivity ranks by, e.g. "Mira.falls" */

    /* Conditions on a balance or on advice, such as "Wardens.any_dies under 5%". */
    const char *const *keep;
    size_t keep_count;

    /* For advice on a war: those to place, each a name or several with commas between. */
    const char *const *send;
    size_t send_count;

    /* For wo_ask: the arguments that the functions for each question take. */
    const char *const *vary;
    size_t vary_count;
    const char *target, *army;
    uint64_t battle;

    /* Summaries say "the scale of Horde", and not the PATH as it was typed. No table changes. */
    bool name_by_label;

    wo_share *share; /* may be NULL */
} wo_options;

/* Seed 1, and everything else as its 0 describes. */
WO_API wo_options wo_options_default(void);

/* Sets "battles", "seed", "precision", "threads" or "kernel" from text as people type it, such as
 * "10M" or "0.05%". */
WO_API bool wo_options_set(wo_options *options, const char *name, const char *value,
                           wo_error *error);

/* ---- Questions ----
 *
 * Each returns a report that the caller frees. `options` may be NULL for the defaults. A
 * cancelled run or sweep reports what it finished; any other cancelled question fails with
 * WO_INTERRUPTED. */

typedef struct wo_report wo_report;

/* Puts any question by its name, such as "run". Only some take more than one scenario. The
 * functions after wo_question_at are shorthands for this one. */
WO_API wo_report *wo_ask(const char *question, wo_scenario *const *scenarios, size_t count,
                         const wo_options *options, wo_error *error);

/* What a front end needs to offer a question. */
typedef struct {
    const char *name;
    const char *summary, *details, *example; /* for help; the example follows "warodds NAME" */

    /* Its own options by their names on the command line, with spaces between, or NULL: those that
     * it allows, those that it requires, and those that it takes several times. */
    const char *takes, *needs, *repeats;
    bool fights;      /* it takes `battles`, `precision`, `exact` and `seed` too */
    bool takes_many;  /* scenarios */
    bool tables_vary; /* which of its tables a report has depends on the scenario */
    bool prints_html; /* unless another format is asked for: its answer is for paper */
} wo_question;

/* The questions in order; NULL past the last. */
WO_API const wo_question *wo_question_at(size_t index);

/* Who wins, how fast, at what cost? */
WO_API wo_report *wo_run(wo_scenario *scenario, const wo_options *options, wo_error *error);

/* Is the scenario right, and what does it add up to? Its `settings` and `measures` tables list what
 * a front end can offer as sliders and menus. */
WO_API wo_report *wo_check(wo_scenario *scenario, wo_error *error);

/* What happened in this battle or war (from 0) of the run with this seed? */
WO_API wo_report *wo_replay(wo_scenario *scenario, uint64_t seed, uint64_t battle, wo_error *error);

/* How do the odds move? Each of `vary` is "PATH=low:high[:step]" or "PATH=a,b,c". */
WO_API wo_report *wo_sweep(wo_scenario *scenario, const char *const *vary, size_t vary_count,
                           const wo_options *options, wo_error *error);

/* What value gives these odds? `vary` is as for wo_sweep. `target` is a measure with a value or a
 * band, such as "Horde=60%" or "Mira.falls=5-10%". */
WO_API wo_report *wo_balance(wo_scenario *scenario, const char *vary, const char *target,
                             const wo_options *options, wo_error *error);

/* Which inputs and rulings matter most? */
WO_API wo_report *wo_sensitivity(wo_scenario *scenario, const wo_options *options, wo_error *error);

/* How do a scenario's variants, or several scenarios, differ from the first? */
WO_API wo_report *wo_compare(wo_scenario *const *scenarios, size_t count, const wo_options *options,
                             wo_error *error);

/* Does every variant of every scenario meet its `expect`? See wo_report_passed. */
WO_API wo_report *wo_verify(wo_scenario *const *scenarios, size_t count, const wo_options *options,
                            wo_error *error);

/* What should this army do? */
WO_API wo_report *wo_advise(wo_scenario *scenario, const char *army, const wo_options *options,
                            wo_error *error);

/* ---- Sharing a question ----
 *
 * For workers that have no memory in common, such as a web page's. Put the same question to each of
 * `count` workers, each with a new wo_share in its options. Either all of them give the report, or
 * all fail with WO_SHARED. Then add every worker's bytes to `known`, in any order, and ask again.
 * A `count` of 1 always gives the report. The bytes suit only the same question and version. */

/* For one call of a question. `index` is from 0, and `known` is copied. */
WO_API wo_share *wo_share_new(int index, int count, const void *known, size_t known_size,
                              wo_error *error);
WO_API const void *wo_share_bytes(const wo_share *share, size_t *size);
WO_API void wo_share_free(wo_share *share);

/* ---- Reports ---- */

typedef struct wo_table wo_table;

WO_API void wo_report_free(wo_report *report);
WO_API bool wo_report_interrupted(const wo_report *report);

/* False if an expectation was not met. */
WO_API bool wo_report_passed(const wo_report *report);

/* Whether a balance could not reach its target, or it or advice could not meet a condition. */
WO_API bool wo_report_out_of_reach(const wo_report *report);

/* The "PATH=VALUE" changes that a balance or advice recommends, in order; NULL past the last. */
WO_API const char *wo_report_change_at(const wo_report *report, size_t index);

/* What the scenario probably did not mean, each a line with its place; NULL past the last. */
WO_API const char *wo_report_warning_at(const wo_report *report, size_t index);

/* How many were fought for it in all: battles, or wars. */
WO_API uint64_t wo_report_battles(const wo_report *report);

/* The tables in order; NULL past the last. */
WO_API const wo_table *wo_report_table_at(const wo_report *report, size_t index);

/* The table of this name. `error` may be NULL; its message lists the tables that there are. */
WO_API const wo_table *wo_report_table(const wo_report *report, const char *name, wo_error *error);

WO_API const char *wo_table_name(const wo_table *table);
WO_API size_t wo_table_rows(const wo_table *table);
WO_API size_t wo_table_columns(const wo_table *table);
WO_API const char *wo_table_heading(const wo_table *table, size_t column);

/* A cell by row and heading. Text is NULL, and a number is NaN, where the cell is empty, is of the
 * other kind or does not exist. */
WO_API const char *wo_table_text(const wo_table *table, size_t row, const char *heading);
WO_API double wo_table_number(const wo_table *table, size_t row, const char *heading);

/* ---- Output ---- */

typedef enum {
    WO_FORMAT_TEXT,        /* the summary, for a terminal */
    WO_FORMAT_COLOUR_TEXT, /* the same with ANSI colours */
    WO_FORMAT_HTML,        /* one page that needs no other file */
    WO_FORMAT_JSON,        /* every table */
    WO_FORMAT_MARKDOWN,    /* the summary, for a chat or a wiki */
    WO_FORMAT_HTML_EMBED,  /* the page without its title or commands, to show inside another */
} wo_format;

/* These two return a string that the caller gives to wo_string_free. */
WO_API char *wo_report_render(const wo_report *report, wo_format format, wo_error *error);
WO_API char *wo_table_csv(const wo_table *table, wo_error *error);
WO_API void wo_string_free(char *string);

/* Writes every table as DIRECTORY/NAME.csv, and report.html, making the directory if need be. Each
 * chart goes in NAME.svg. The files appear whole or not at all, and those of an earlier report are
 * removed. A file in the way that warodds did not write, or that was changed since, is renamed. */
WO_API bool wo_report_write(const wo_report *report, const char *directory, wo_error *error);

/* The names of the report's charts, in order; NULL past the last. */
WO_API const char *wo_report_chart_at(const wo_report *report, size_t index);

/* A chart as an SVG document, for wo_string_free. */
WO_API char *wo_report_svg(const wo_report *report, const char *chart, wo_error *error);

#ifdef __cplusplus
}
#endif

#endif
