/* Running out of memory. Each job is done again and again with one allocation failing, and must end
 * with WO_FAILED or with its usual result, and leak nothing.
 *
 * Allocations that are reached by the same calls are alike, so only the first of each is failed,
 * unless WARODDS_EVERY_ALLOCATION is set. */
#include <cjson/cJSON.h>
#include <errno.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warodds/edit.h>
#include <warodds/play.h>
#include <warodds/sheets.h>

#include "base/dice.h"
#include "support/testing.h"

#define WO_LARGEST_BLOCK 0
#include "base/arena.c" // NOLINT(bugprone-suspicious-include)
#include "front_ends.h"

/* ---- The allocator, through the linker's --wrap ---- */

enum { CALLS_COMPARED = 7, MOST_PLACES = 1 << 16 };

static struct {
    bool is_on, is_mapping;
    long count, failing, live;
    uint64_t places[MOST_PLACES]; /* hashes of the calls that led to an allocation */
} heap;

static bool is_new_place(void) {
    void *calls[CALLS_COMPARED];
    uint64_t hash = 0;
    for (int i = backtrace(calls, CALLS_COMPARED); i-- > 0;) {
        hash = wo_mix64(hash + (uintptr_t)calls[i]);
    }
    uint64_t *place = &heap.places[hash % MOST_PLACES];
    bool is_new = *place != hash;
    *place = hash;
    return is_new;
}

static long worth_failing[MOST_PLACES];
static size_t worth_failing_count;

static bool may_allocate(void) {
    if (!heap.is_on) {
        return true;
    }
    if (heap.is_mapping && worth_failing_count < MOST_PLACES &&
        (is_new_place() || getenv("WARODDS_EVERY_ALLOCATION"))) {
        worth_failing[worth_failing_count++] = heap.count;
    }
    errno = heap.count == heap.failing ? ENOMEM : errno;
    return heap.count++ != heap.failing;
}

static void *counted(void *memory) {
    heap.live += memory != NULL;
    return memory;
}

#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

WRAP(void *, malloc, (size_t size)) {
    return may_allocate() ? counted(__real_malloc(size)) : NULL;
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    return may_allocate() ? counted(__real_calloc(count, size)) : NULL;
}

WRAP(void *, aligned_alloc, (size_t alignment, size_t size)) {
    return may_allocate() ? counted(__real_aligned_alloc(alignment, size)) : NULL;
}

WRAP(char *, strdup, (const char *text)) {
    return may_allocate() ? counted(__real_strdup(text)) : NULL;
}

WRAP(void *, realloc, (void *old, size_t size)) {
    bool allowed = may_allocate();
    heap.live += allowed && !old;
    return allowed ? __real_realloc(old, size) : NULL;
}

WRAP(void, free, (void *memory)) {
    heap.live -= memory != NULL;
    __real_free(memory);
}

/* ---- Jobs ---- */

static const char TOKENS[] =
    "# The ford\nrules: tokens\nbestiary: monsters.json\narmies:\n"
    "  A:\n    roster: army.csv\n    heroes: party.yaml\n    plan: [0, 1]\n    from_round: {2: "
    "{terrain: minor}}\n"
    "  B:\n    units: {Ogres: 200}\n"
    "    general: {name: Gor, hp: 30, duel: {ac: 14, to_hit: 5, damage: 1d8}}\n"
    "variants: {Larger: {B.scale: 1.2}}\nexpect: {A.wins: over 1%}\n";

static const char TOKEN_WAR[] = "rules: tokens\narmies: {A: {score: 900, general: {name: Ann, hp: "
                                "20, attacks: melee}}, B: {score: 800}}\n"
                                "war: {battles: {One: {}, Two: {B: {reinforcements: 50}}}}\n";

static const char MACHINE[] =
    "rules: war-machine\nbestiary: monsters.json\narmies:\n"
    "  A: {leader: {level: 9}, roster: army.csv, tactic: {attack: 1, trap: 2}}\n"
    "  B: {troops: 500, br: 60, tactic: attack}\n";

static const char MACHINE_WAR[] =
    "rules: war-machine\narmies:\n  A: {forces: {X: {troops: 200, br: 80}, Y: {troops: 90, br: "
    "70}}}\n"
    "  B: {troops: 300, br: 70}\nwar: {battles: {One: {}, Two: {}}}\n";

static const char *const FILES[][2] = {
    {"army.csv", "Red "
                 "Hand\narmy,unit,count,tags\nA,Ogres,100,\"elite\"\nA,Wolves,300\nA,ogres,9,"
                 "elite\n,Total,409\n"},
    {"monsters.json", "[{\"name\": \"Ogres\", \"cr\": 3, \"level\": 4}, {\"name\": \"Wolves\", "
                      "\"cr\": \"1\", \"level\": 2, \"tags\": [\"fast\"]}]"},
    {"party.yaml",
     "Mira: {hp: 9, attacks: spell, challenge: Gor, duel: {ac: 14, to_hit: 5, damage: 1d8}}"},
};

typedef struct {
    const char *text;
    wo_scenario *scenario;
    wo_options options;
    wo_error error;
    uint64_t result; /* a hash of all that came of it */
} job;

static bool is_going(const job *j) {
    return j->error.status == WO_OK;
}

static void note(job *j, const char *text) {
    for (; text && *text; text++) {
        j->result = wo_mix64(j->result + (unsigned char)*text);
    }
}

static void take_string(job *j, char *text) {
    assert_true((text != NULL) == is_going(j));
    note(j, text);
    wo_string_free(text);
}

static void take_report(job *j, wo_report *report) {
    static const wo_format FORMATS[] = {WO_FORMAT_TEXT, WO_FORMAT_HTML, WO_FORMAT_JSON,
                                        WO_FORMAT_MARKDOWN};
    assert_true((report != NULL) == is_going(j));
    for (size_t i = 0; i < WO_COUNT(FORMATS) && is_going(j); i++) {
        take_string(j, wo_report_render(report, FORMATS[i], &j->error));
    }
    if (is_going(j) && wo_report_table_at(report, 0)) {
        take_string(j, wo_table_csv(wo_report_table_at(report, 0), &j->error));
    }
    if (is_going(j) && wo_report_chart_at(report, 0)) {
        take_string(j, wo_report_svg(report, wo_report_chart_at(report, 0), &j->error));
    }
    if (is_going(j) && wo_report_change_at(report, 0)) {
        take_string(j, wo_scenario_text(j->scenario, report, NULL, &j->error));
    }
    wo_report_free(report);
}

static void run(job *j) {
    take_report(j, wo_run(j->scenario, &j->options, &j->error));
}

static void check(job *j) {
    take_report(j, wo_check(j->scenario, &j->error));
}

static void replay(job *j) {
    take_report(j, wo_replay(j->scenario, 1, 0, &j->error));
}

static void sweep(job *j) {
    take_report(j, wo_sweep(j->scenario, (const char *[]){"A.scale=1,1.1", "B.scale=1:2"}, 2,
                            &j->options, &j->error));
}

static void balance(job *j) {
    take_report(j, wo_balance(j->scenario, "B.scale=0.8,1,1.2", "A=50%", &j->options, &j->error));
}

static void sensitivity(job *j) {
    take_report(j, wo_sensitivity(j->scenario, &j->options, &j->error));
}

static void compare(job *j) {
    take_report(j, wo_compare(&j->scenario, 1, &j->options, &j->error));
}

static void verify(job *j) {
    take_report(j, wo_verify(&j->scenario, 1, &j->options, &j->error));
}

static void advise(job *j) {
    take_report(j, wo_advise(j->scenario, "A", &j->options, &j->error));
}

static void edit(job *j) {
    static const struct {
        wo_edit_kind kind;
        const char *path, *argument;
    } EDITS[] = {{WO_EDIT_SET, "B.units.Ogres.cr", "2"},
                 {WO_EDIT_ADD, "B.units", "Rats: 9"},
                 {WO_EDIT_RENAME, "B", "Horde"},
                 {WO_EDIT_REMOVE, "A.plan", ""},
                 {WO_EDIT_MOVE, "B", "1"}};
    for (size_t i = 0; i < WO_COUNT(EDITS) && is_going(j); i++) {
        take_string(j,
                    wo_edit(j->text, EDITS[i].kind, EDITS[i].path, EDITS[i].argument, &j->error));
    }
    if (is_going(j) && wo_scenario_use_variant(j->scenario, "Larger", &j->error) &&
        wo_scenario_set(j->scenario, "A.units.Wolves=7", &j->error)) {
        take_string(j, wo_scenario_text(j->scenario, NULL, NULL, &j->error));
    }
}

static void describe(job *j) {
    static const char CELLS[] = "Ogres\t20\nTotal\t20";
    char *(*const describers[])(wo_scenario *, wo_error *) = {wo_scenario_json, wo_bestiary_json,
                                                              wo_bestiary_in_use};
    take_string(j, wo_roster_json(j->scenario, "A", CELLS, strlen(CELLS), &j->error));
    for (size_t i = 0; i < WO_COUNT(describers) && is_going(j); i++) {
        take_string(j, describers[i](j->scenario, &j->error));
    }
}

static void schema(job *j) {
    take_string(j, wo_schema(&j->error));
}

static void play(job *j) {
    static const char *const ANSWERS[] = {"", "undo", "B.scale=1.1", "", "finish"};
    wo_game *game = wo_game_open(j->scenario, 1, &j->error);
    for (size_t i = 0; i < WO_COUNT(ANSWERS) && is_going(j); i++) {
        wo_game_answer(game, ANSWERS[i], &j->error);
        note(j, wo_game_prompt(game));
        note(j, wo_game_news(game));
    }
    while (is_going(j) && wo_game_prompt(game)) {
        wo_game_answer(game, "finish", &j->error);
    }
    char *(*const writers[])(const wo_game *, wo_error *) = {wo_game_json, wo_game_text};
    for (size_t i = 0; i < WO_COUNT(writers) && is_going(j); i++) {
        take_string(j, writers[i](game, &j->error));
    }
    size_t count = 0;
    const wo_file *files = is_going(j) ? wo_game_next(game, "next.yaml", &count, &j->error) : NULL;
    for (size_t i = 0; files && i < count; i++) {
        j->result = wo_mix64(j->result + files[i].size);
    }
    if (is_going(j)) {
        take_report(j, wo_game_report(game, &j->options, &j->error));
    }
    wo_game_free(game);
}

/* ---- Failing each allocation ---- */

typedef struct {
    const char *name;
    void (*work)(job *);
    const char *text;
} task;

static job attempt(const task *t, long failing) {
    job j = {t->text, .options = wo_options_default()};
    j.options.battles = 32;
    j.options.threads = 1;
    heap.count = heap.live = 0;
    heap.failing = failing;
    heap.is_on = true;
    j.scenario = wo_scenario_load_text("s.yaml", t->text, strlen(t->text), &j.error);
    for (size_t i = 0; i < WO_COUNT(FILES) && is_going(&j); i++) {
        wo_scenario_attach(j.scenario, FILES[i][0], FILES[i][1], strlen(FILES[i][1]), &j.error);
    }
    if (is_going(&j)) {
        t->work(&j);
    }
    wo_scenario_free(j.scenario);
    heap.is_on = false;
    return j;
}

/* Does the task once, and lists the allocations at places that no task has yet reached. */
static uint64_t map_allocations(const task *t) {
    worth_failing_count = 0;
    heap.is_mapping = true;
    job usual = attempt(t, -1);
    heap.is_mapping = false;
    assert_string_equal(usual.error.message, "");
    assert_true(worth_failing_count > 0);
    return usual.result;
}

/* What is wrong with the way that it ends, or NULL. */
static const char *fault_of(const task *t, long failing, uint64_t usual) {
    static job j;
    j = attempt(t, failing);
    if (j.error.status != WO_OK && j.error.status != WO_FAILED) {
        return j.error.message;
    }
    if (j.error.status == WO_OK && j.result != usual) {
        return "the result is not the usual one";
    }
    return heap.live ? "memory leaks" : NULL;
}

#define TASK(work, text)                                                                           \
    { #work " of " #text, work, text }

static const task TASKS[] = {
    TASK(check, TOKENS),       TASK(check, MACHINE),   TASK(check, TOKEN_WAR),
    TASK(check, MACHINE_WAR),  TASK(run, TOKENS),      TASK(run, MACHINE),
    TASK(run, TOKEN_WAR),      TASK(run, MACHINE_WAR), TASK(replay, TOKENS),
    TASK(replay, MACHINE_WAR), TASK(sweep, TOKENS),    TASK(balance, TOKENS),
    TASK(compare, TOKENS),     TASK(verify, TOKENS),   TASK(sensitivity, TOKEN_WAR),
    TASK(advise, TOKEN_WAR),   TASK(advise, MACHINE),  TASK(edit, TOKENS),
    TASK(describe, TOKENS),    TASK(schema, TOKENS),   TASK(play, TOKENS),
    TASK(play, MACHINE_WAR),
};

TEST(any_allocation_may_fail) {
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, __wrap_free});
    int faults = 0;
    for (const task *t = TASKS; t < TASKS + WO_COUNT(TASKS); t++) {
        uint64_t usual = map_allocations(t);
        for (size_t i = 0; i < worth_failing_count; i++) {
            const char *fault = fault_of(t, worth_failing[i], usual);
            if (fault) {
                print_error("%s, without allocation %ld: %s\n", t->name, worth_failing[i], fault);
                faults++;
            }
        }
    }
    assert_int_equal(faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
