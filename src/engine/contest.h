/* The interface between the rule sets and everything above them.
 *
 * A *contest* is a battle or a war, checked and planned. A rule set makes one from a scenario; the
 * engine and the questions use it through its operations, and know nothing else of the rules. */
#ifndef WO_ENGINE_CONTEST_H
#define WO_ENGINE_CONTEST_H

#include "base/dice.h"
#include "engine/stepping.h"
#include "engine/tally.h"
#include "input/input.h"
#include "report/report.h"

/* ---- Fingerprints ----
 *
 * A 128-bit hash of a plan, so that a million plans can be compared without keeping them. */

/* Starts as {0}. */
typedef struct {
    uint64_t low, high;
} wo_fingerprint;

static inline void wo_fingerprint_add(wo_fingerprint *print, int64_t value) {
    print->low = wo_mix64(print->low + (uint64_t)value + WO_GOLDEN_GAMMA);
    print->high = wo_mix64(print->high ^ print->low) + (uint64_t)value;
}

static inline void wo_fingerprint_add_all(wo_fingerprint *print, const int64_t *values,
                                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        wo_fingerprint_add(print, values[i]);
    }
}

#define WO_FINGERPRINT(print, ...)                                                                 \
    wo_fingerprint_add_all(print, (const int64_t[]){__VA_ARGS__},                                  \
                           sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

static inline bool wo_same_fingerprint(wo_fingerprint a, wo_fingerprint b) {
    return a.low == b.low && a.high == b.high;
}

/* ---- Contests ---- */

/* The *parts* of an army are its forces or, if it has none, its units. An army that is only a
 * number has no parts. */
typedef struct {
    const char *const *names;
    const int64_t *troops; /* that each has; in a war, with all of its reinforcements */
    size_t count;
} wo_parts;

typedef struct {
    int army;
    size_t index;
} wo_part;

/* Battles `first` to `first + count - 1` of a seed, and memory that no other thread is using. */
typedef struct {
    wo_kernel kernel; /* available, and not WO_KERNEL_AUTO */
    uint64_t seed, first;
    size_t count;
    uint64_t *counts;     /* to add them to */
    bool odds_only;       /* `counts` has only the contest's first `odds_size` counters */
    wo_outcome *outcomes; /* if not NULL, gets one for each */
    void *scratch;        /* `scratch_size` bytes, aligned to WO_CACHE_LINE, holding anything */

    /* More about each of the `outcomes`. Either may be NULL. */
    uint8_t *battle_results; /* a column for each of a war's battles; WO_NOT_FOUGHT if skipped */
    size_t battle_stride;    /* from one column to the next */
    int64_t *part_losses;    /* a row for each: the troops lost by each of `parts` */
    const wo_part *parts;
    size_t part_count;
} wo_batch;

enum { WO_NOT_FOUGHT = WO_RESULTS };

enum { WO_CACHE_LINE = 64 };

/* Multiplies the `cost` of a contest that no kernel can take. */
enum { WO_COST_OF_REFERENCE = 20 };

/* One battle's page of a battle sheet. */
typedef struct {
    int battle;              /* of a war */
    bool is_first;           /* so the scenario gives the armies as they come to it */
    bool figures_may_change; /* by events or earlier battles, so it needs the rules behind them */

    /* In a war, for each of an army's units: 0 if it is not at this battle. */
    const int64_t *present[WO_ARMIES];
} wo_battle_page;

static inline bool wo_is_on_page(const wo_battle_page *page, int army, size_t unit) {
    return !page->present[army] || page->present[army][unit];
}

/* Each takes the contest's `plan`, which never changes. */
typedef struct {
    /* Cannot fail, allocate, lock or do I/O. */
    void (*fight)(const void *plan, const wo_batch *batch);

    /* Fills zeroed counters with chances, as shares of WO_CERTAINTY. False if there is no memory.
     * Called only if the contest has no `unsolvable`. */
    bool (*solve)(const void *plan, uint64_t *counts);

    /* Fills in zeroed odds, whose `total` is set, from the first `odds_size` counters. */
    void (*read_odds)(const void *plan, const wo_tally *tally, wo_odds *odds);

    /* Fills zeroed `lost` with the troops lost by each of an army's parts, from a whole tally.
     * False if there is no memory. Called only if the army has parts. */
    bool (*read_part_losses)(const void *plan, const wo_tally *tally, int army, wo_moments *lost);

    /* Adds the tables and notes of a run, after `win_rates`. */
    void (*tabulate)(const void *plan, const wo_tally *tally, wo_report *report);

    /* Tells the report's `introduction`. */
    void (*introduce)(const void *plan, wo_report *report);

    /* Shows every sum behind the plan. */
    void (*check)(const void *plan, wo_story *story);

    /* Puts the figures that a form shows as one types into the `sums` table. */
    void (*sum_up)(const void *plan, wo_table *sums);

    /* Adds the panels of the page: the figures, the rules, and room to keep score. */
    void (*write_sheet)(const void *plan, wo_battle_page page, wo_report *report);
} wo_contest_ops;

typedef struct {
    const wo_contest_ops *ops;
    const void *plan;
    const char *noun; /* "battle" or "war" */
    const char *armies[WO_ARMIES];
    const wo_character_name *characters; /* those who have hp, in the order of wo_outcome's bits */
    int character_count;
    wo_parts parts[WO_ARMIES];
    int64_t lost_before[WO_ARMIES]; /* troops that its measures of loss count, but its `units` table
                                       does not */
    const char *const *battle_names; /* of a war */
    int battle_count, first_battle;  /* those before the first are over */
    int ending_count; /* it has the first so many wo_endings as measures; 0 for a war */
    bool has_rounds;
    wo_stepper stepper;
    size_t tally_size, odds_size; /* in counters */
    size_t scratch_size;
    size_t grain; /* the fewest worth fighting in one batch */
    int cost; /* roughly how many of the simplest battles take as long as one of these; 0 counts as
                 1 */
    const char *unsolvable;     /* why there is no exact solution, or NULL */
    wo_fingerprint fingerprint; /* equal for contests that give equal odds from equal dice */
} wo_contest;

static inline int wo_characters_in(const wo_contest *contest, int army) {
    int count = 0;
    for (int i = 0; i < contest->character_count; i++) {
        count += contest->characters[i].army == army;
    }
    return count;
}

/* ---- Kernels ----
 *
 * cmake/Library.cmake compiles each source whose name ends in kernel.c once for each instruction
 * set. The source defines WO_THIS_KERNEL(NAME), which becomes NAME_portable, NAME_avx2 and so on.
 * On x86-64 the `portable` kernel is the SSE4 build wherever that runs, since SSE2 has no byte
 * shuffle. */

#ifndef WO_INSTRUCTION_SET
#define WO_INSTRUCTION_SET portable
#endif
#define WO_PASTE(name, set) name##_##set
#define WO_KERNEL_FOR(name, set) WO_PASTE(name, set)
#define WO_THIS_KERNEL(name) WO_KERNEL_FOR(name, WO_INSTRUCTION_SET)

#define WO_DECLARE_KERNELS(type, name)                                                             \
    extern const type name##_portable, name##_sse4, name##_avx2, name##_avx512

/* For tests, in a wo_batch: the portable build itself, even on a CPU that has SSE4. */
#define WO_KERNEL_BASELINE ((wo_kernel)(WO_KERNEL_AVX512 + 1))

#if defined(__x86_64__) && !defined(WO_PORTABLE_ONLY)
#define WO_CHOOSE_KERNEL(name, kernel)                                                             \
    ((kernel) == WO_KERNEL_AVX512                                         ? &name##_avx512         \
     : (kernel) == WO_KERNEL_AVX2                                         ? &name##_avx2           \
     : (kernel) == WO_KERNEL_PORTABLE && __builtin_cpu_supports("sse4.1") ? &name##_sse4           \
                                                                          : &name##_portable)
#else
#define WO_CHOOSE_KERNEL(name, kernel) ((void)(kernel), &name##_portable)
#endif

/* ---- Choices ----
 *
 * The choices that are a side's players' to make. A rule set lists them, and `advise` and
 * `sensitivity` try them as changes to the scenario, knowing nothing of what they mean. */

typedef enum {
    WO_CHOICE_OF_NUMBER, /* its alternatives ascend, and neighbours do much the same */
    WO_CHOICE_OF_WAY,    /* they have no order */
    WO_CHOICE_IN_SECRET, /* both armies make it at once, and may draw it by weights */
} wo_choice_kind;

typedef struct {
    const wo_node *node; /* the key's value */
    const char *words;   /* "Mira withdraws at 15 hp" */
    const char *value;   /* the node as YAML; wo_list_choices fills it in */
} wo_alternative;

typedef struct {
    wo_choice_kind kind;
    const char *path;
    const char *character; /* whose it is, or NULL */
    const wo_key *key;
    wo_alternative *alternatives; /* some may make the scenario invalid */
    size_t count;
    size_t written; /* the one in force; means nothing for a choice in secret */
    bool is_given;  /* the scenario has the key */
} wo_choice;

typedef struct {
    wo_choice *items;
    size_t count;
} wo_choices;

/* A rule set lists its choices with the functions below. Running out of memory marks the reader's
 * arena as failed. */

/* Starts a choice for a key of this map. */
wo_choice wo_choice_start(const wo_fields *map, const char *key, wo_choice_kind kind);

/* `node` NULL stands for leaving the key out. */
void wo_choice_offer(const wo_fields *map, wo_choice *choice, const wo_node *node, bool is_written,
                     const char *words);

/* The same for a value that is a word, a name or a number, or NULL. */
void wo_choice_offer_text(const wo_fields *map, wo_choice *choice, const char *text,
                          bool is_written, const char *words);

/* Adds the choice, unless there is only one way to make it. */
void wo_choices_add(const wo_fields *map, wo_choices *choices, const wo_choice *choice);

/* ---- What a rule set gives to the list in scenario/rule_sets.c ---- */

typedef struct {
    const char *name;          /* the value of `rules:` */
    const char *starter;       /* a commented scenario */
    const char *small_starter; /* the least that is worth running */
    const wo_columns *columns; /* those that it takes from spreadsheets */

    /* Reads the rule set's own keys from the top of a scenario, and plans the contest. */
    bool (*read)(wo_fields *top, wo_contest *contest);

    /* Lists what an army's players can choose. */
    void (*list_choices)(wo_fields *top, int army, wo_choices *choices);
} wo_rule_set;

#endif
