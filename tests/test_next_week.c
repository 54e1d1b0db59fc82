/* The scenario that a game leaves for next week, against the same battle as the next of a war. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "support/generate.h"
#include "support/playing.h"
#include "support/scripted.h"

static const int DAYS[] = {0, 1, 3, 7, 20, 45, 100, 400};

typedef struct {
    wo_planned planned;
    void *state;
    wo_arena arena;
    wo_position position;
} fight;

static void look(fight *f) {
    const wo_contest *contest = &f->planned.contest;
    assert_true(contest->stepper.ops->describe(contest->plan, f->state, &f->arena, &f->position));
}

static void begin(fight *f, wo_scenario *scenario, uint64_t seed) {
    wo_error error;
    wo_error_clear(&error);
    *f = (fight){0};
    if (!wo_plan_scenario(scenario, NULL, 0, &f->planned, &error)) {
        fail_msg("%s\n%s", error.message, scenario->text);
    }
    f->state = wo_scratch_new(f->planned.contest.stepper.state_size);
    f->planned.contest.stepper.ops->begin(f->planned.contest.plan, f->state, seed, 0, NULL);
    look(f);
}

static void step(fight *f, wo_referee referee) {
    f->planned.contest.stepper.ops->step(f->planned.contest.plan, f->state, &referee);
    look(f);
}

static void finish_and_wait(fight *f, wo_referee referee, int days) {
    const wo_contest *contest = &f->planned.contest;
    while (f->position.next != WO_STEP_NONE) {
        step(f, referee);
    }
    assert_true(contest->stepper.ops->describe_after(contest->plan, f->state, days, &f->arena,
                                                     &f->position));
}

static void discard(fight *f) {
    wo_scratch_free(f->state);
    wo_arena_free(&f->arena);
    wo_planned_free(&f->planned);
}

/* A referee whose every roll depends on who makes it, what for, and how many such he has made. He
 * writes down their terms; but not those for rest, which a war rolls even if any will do. */
typedef struct {
    uint64_t seed;
    uint8_t rolls[4096];
    wo_text notes;
} witness;

static uint64_t next_number(witness *w, const wo_request *request) {
    uint64_t kind = w->seed;
    for (const char *c = request->who; *c; c++) {
        kind = wo_mix64(kind + (uint8_t)*c);
    }
    for (const char *c = request->purpose; *c; c++) {
        kind = wo_mix64(kind + (uint8_t)*c);
    }
    return wo_mix64(kind + w->rolls[kind % sizeof w->rolls]++);
}

static bool roll(void *context, const wo_request *request, int *values) {
    witness *w = context;
    int dice = request->kind == WO_REQUEST_EACH ? request->count : 1;
    int faces = request->kind == WO_REQUEST_EACH ? request->sides : 0;
    int least = request->kind == WO_REQUEST_SUM ? request->count : faces > 0;
    faces += request->kind == WO_REQUEST_SUM ? request->count * (request->sides - 1) + 1 : 0;
    while (request->kind == WO_REQUEST_CHOICE && request->choices[faces]) {
        faces++;
    }
    for (int die = 0; faces > 0 && die < dice; die++) {
        values[die] = least + (int)(next_number(w, request) % (uint64_t)faces);
    }
    if (strcmp(request->what, "rest") != 0) {
        wo_text_printf(&w->notes, "%s, %s: %s\n", request->who, request->what, request->terms);
    }
    return true;
}

/* All that is asked from here on, and who is left. */
static const char *rest_of(fight *f, uint64_t seed) {
    witness w = {.seed = seed};
    finish_and_wait(f, (wo_referee){.ask = roll, .context = &w}, 0);
    for (size_t i = 0; i < f->position.unit_count; i++) {
        wo_text_printf(&w.notes, "%" PRId64 " troops\n", f->position.units[i].after);
    }
    const char *notes = wo_arena_printf(&f->arena, "%s", wo_text_string(&w.notes));
    wo_text_free(&w.notes);
    return notes;
}

/* Their order does not count, since a hero who becomes the general acts before the others. */
static uint64_t sum_of_lines(const char *text) {
    uint64_t sum = 0;
    for (uint64_t line = 0; *text; text++) {
        line = *text == '\n' ? 0 : wo_mix64(line + (uint8_t)*text);
        sum += line;
    }
    return sum;
}

/* False if the first battle ends the war. */
static bool goes_on_as_a_war(const char *scenario, uint64_t seed, int days) {
    char battles[80];
    snprintf(battles, sizeof battles, "war={battles: {One: {}, Two: {days_before: %d}}}", days);
    wo_scenario *as_war = load_scenario(scenario, CHANGES(battles));
    fight war;
    begin(&war, as_war, seed);
    do {
        step(&war, (wo_referee){0});
    } while (war.position.next != WO_STEP_NONE &&
             (war.position.next != WO_STEP_REST || war.position.battle < 0));
    bool goes_on = war.position.next == WO_STEP_REST;
    if (goes_on) {
        table t = sit_down(load_scenario(scenario, NULL), seed);
        finish(t);
        wo_scenario *next = next_scenario(t, days);
        fight alone;
        begin(&alone, next, seed);
        const char *notes[] = {rest_of(&alone, seed), rest_of(&war, seed)};
        if (sum_of_lines(notes[0]) != sum_of_lines(notes[1])) {
            printf("%s\n%d days later is\n%s\nwhich went\n%s\nand not\n%s\n", scenario, days,
                   next->text, notes[0], notes[1]);
            fail();
        }
        discard(&alone);
        wo_scenario_free(next);
        get_up(t);
    }
    discard(&war);
    wo_scenario_free(as_war);
    return goes_on;
}

static void compare_many(const char *(*generate)(uint64_t seed, int features)) {
    int compared = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        compared += goes_on_as_a_war(generate(seed, WITH_HEROES | WITH_FORCES | WITH_CAMPAIGN),
                                     seed, DAYS[seed % WO_COUNT(DAYS)]);
    }
    assert_in_range(compared, 100, 400);
}

TEST(next_weeks_token_battle_is_the_next_of_a_war) {
    compare_many(generate_token_scenario);
}

TEST(next_weeks_war_machine_battle_is_the_next_of_a_war) {
    compare_many(generate_machine_scenario);
}

/* The first army's troops, so many days after the GM ends the battle thus; -1 if none is fought. */
static int64_t troops_after(const char *text, uint64_t seed, wo_ending ending, int days) {
    wo_scenario *scenario = load_scenario(text, NULL);
    witness w = {.seed = seed};
    wo_referee referee = {.ask = roll, .context = &w};
    fight f;
    begin(&f, scenario, seed);
    int64_t troops = -1;
    if (f.position.next == WO_STEP_ROUND) {
        f.planned.contest.stepper.ops->end(f.planned.contest.plan, f.state, 0, ending, &referee);
        look(&f);
        finish_and_wait(&f, referee, days);
        troops = 0;
        for (size_t i = 0; i < f.position.unit_count; i++) {
            troops += f.position.units[i].army == 0 ? f.position.units[i].after : 0;
        }
    }
    wo_text_free(&w.notes);
    discard(&f);
    wo_scenario_free(scenario);
    return troops;
}

TEST(a_rout_never_leaves_more_troops_than_a_retreat) {
    int worse = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        const char *scenario =
            (seed % 3 ? generate_machine_scenario : generate_token_scenario)(seed, WITH_FORCES);
        int days = DAYS[seed % WO_COUNT(DAYS)];
        int64_t routed = troops_after(scenario, seed, WO_ROUTED, days);
        int64_t retreated = troops_after(scenario, seed, WO_RETREATED, days);
        if (routed > retreated && !strstr(scenario, "siege")) { /* those away do not starve */
            fail_msg("%s\nhas more after a rout and %d days", scenario, days);
        }
        worse += routed < retreated;
    }
    assert_in_range(worse, 100, 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(next_weeks_token_battle_is_the_next_of_a_war),
        cmocka_unit_test(next_weeks_war_machine_battle_is_the_next_of_a_war),
        cmocka_unit_test(a_rout_never_leaves_more_troops_than_a_retreat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
