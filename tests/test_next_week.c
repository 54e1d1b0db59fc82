/* The scenario that a game leaves for next week, against the same battle as the next of a war. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "support/generate.h"
#include "support/playing.h"
#include "support/scripted.h"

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

static void discard(fight *f) {
    wo_scratch_free(f->state);
    wo_arena_free(&f->arena);
    wo_planned_free(&f->planned);
}

/* A referee whose every roll depends on how many he has made. He writes down their terms. */
typedef struct {
    uint64_t rolls;
    wo_text notes;
} witness;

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
        values[die] = least + (int)(wo_mix64(w->rolls++) % (uint64_t)faces);
    }
    wo_text_printf(&w->notes, "%s, %s: %s\n", request->who, request->what, request->terms);
    return true;
}

/* All that is asked from here on, and who is left. */
static const char *rest_of(fight *f, uint64_t seed) {
    witness w = {.rolls = seed << 32};
    while (f->position.next != WO_STEP_NONE) {
        step(f, (wo_referee){.ask = roll, .context = &w});
    }
    for (size_t i = 0; i < f->position.unit_count; i++) {
        wo_text_printf(&w.notes, "%" PRId64 " troops\n", f->position.units[i].after);
    }
    const char *notes = wo_arena_printf(&f->arena, "%s", wo_text_string(&w.notes));
    wo_text_free(&w.notes);
    return notes;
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
        if (strcmp(notes[0], notes[1]) != 0) {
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
    static const int DAYS[] = {0, 1, 3, 7, 20, 45, 100, 400};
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(next_weeks_token_battle_is_the_next_of_a_war),
        cmocka_unit_test(next_weeks_war_machine_battle_is_the_next_of_a_war),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
