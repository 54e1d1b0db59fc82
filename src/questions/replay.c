/* `replay`: one battle or war of a run, told by the reference engine. */
#include "engine/position.h"
#include "questions/questions.h"

#include <inttypes.h>
#include <math.h>

/* ---- The story as typed steps, for programs ---- */

enum { MOST_STEPS = 100000 };

static const wo_table_spec STEPS = {
    .name = "steps",
    .caption = "Each roll and decision, among the lines of the story",
    .columns = {{"type", WO_TEXT},
                {"depth", WO_WHOLE},
                {"army", WO_TEXT},
                {"who", WO_TEXT},
                {"purpose", WO_TEXT},
                {"dice", WO_WHOLE},
                {"sides", WO_WHOLE},
                {"value", WO_MIXED},
                {"needed", WO_WHOLE},
                {"text", WO_TEXT}},
};

typedef struct {
    wo_report *report;
    wo_table *table;
    wo_story_line line; /* the last that is in the table */
} recorder;

static bool is_full(const recorder *r) {
    return !r->table || wo_table_rows(r->table) >= MOST_STEPS || r->report->story.left_out;
}

static void record_lines(recorder *r) {
    enum { EMPTY_COLUMNS = 7 };
    while (!is_full(r) && wo_story_read(&r->report->story, &r->line)) {
        int depth = r->line.depth;
        wo_put_text(r->table, depth == WO_CHAPTER   ? "battle"
                              : depth == WO_HEADING ? "heading"
                                                    : "line");
        wo_put_number(r->table, depth);
        for (int i = 0; i < EMPTY_COLUMNS; i++) {
            wo_put_empty(r->table);
        }
        wo_put_text(r->table, r->line.text);
    }
}

static void put_unless_zero(wo_table *table, int number) {
    wo_put_number(table, number ? number : (double)NAN);
}

static void record_value(const recorder *r, const wo_request *request, int dice,
                         const char *value) {
    wo_put_text(r->table, dice ? "roll" : "decision");
    wo_put_empty(r->table);
    wo_put_text(r->table, r->report->armies[request->army]);
    wo_put_text(r->table, request->who);
    wo_put_text(r->table, request->purpose);
    put_unless_zero(r->table, dice);
    put_unless_zero(r->table, dice ? request->sides : 0);
    wo_put_text(r->table, value);
    put_unless_zero(r->table, request->needed);
    wo_put_text(r->table, WO_PHRASE(r->report, "%s: %s", request->what, request->terms));
}

static bool record_request(void *context, const wo_request *request,
                           int *values) { // NOLINT(*-non-const-parameter)
    recorder *r = context;
    record_lines(r);
    if (is_full(r)) {
        return true;
    }
    if (request->kind == WO_REQUEST_SUM) {
        record_value(r, request, request->count, wo_fixed(values[0], 0).text);
    } else if (request->kind == WO_REQUEST_CHOICE) {
        record_value(r, request, 0, request->choices[values[0]]);
    } else if (request->kind == WO_REQUEST_ORDER) {
        record_value(r, request, 0, request->orders->items[request->orders->given].word);
    }
    for (int i = 0; request->kind == WO_REQUEST_EACH && i < request->count; i++) {
        record_value(r, request, 1, wo_fixed(values[i], 0).text);
    }
    return true;
}

/* ---- The question ---- */

static void tell(wo_inquiry *inquiry, uint64_t seed, uint64_t number, void *state) {
    const wo_contest *contest = &inquiry->planned.contest;
    const wo_stepper_ops *stepper = contest->stepper.ops;
    wo_report *report = inquiry->report;
    recorder r = {report, wo_add_table(report, &STEPS), {0}};
    wo_referee listener = {record_request, &r, &report->story};
    WO_TELL_LINE(listener.story, 1, "This is %s %" PRIu64 " of seed %" PRIu64 ".", contest->noun,
                 number, seed);
    stepper->begin(contest->plan, state, seed, number, listener.story);
    while (stepper->step(contest->plan, state, &listener) != WO_STEP_NONE) {
        listener.ask = is_full(&r) ? NULL : record_request;
    }
    record_lines(&r);
    if (is_full(&r)) {
        wo_report_say(report, &report->notes, "The table 'steps' has only the start of the story.");
    }
    wo_position position;
    if (stepper->describe(contest->plan, state, &report->arena, &position)) {
        wo_add_survivors(report, &position);
    }
}

static void replay(wo_inquiry *inquiry, uint64_t seed, uint64_t number) {
    void *state = wo_scratch_new(inquiry->planned.contest.stepper.state_size);
    if (!state) {
        wo_fail_memory(inquiry->error);
        return;
    }
    tell(inquiry, seed, number, state);
    wo_scratch_free(state);
}

static void answer(wo_inquiry *inquiry) {
    const wo_options *options = &inquiry->method.options;
    if (options->battle >= WO_MAX_BATTLES) {
        wo_refuse(inquiry->error, WO_NOWHERE,
                  "battles are numbered from 0 to just under the limit of 10^15");
    } else if (wo_inquiry_plan(inquiry, NULL, 0)) {
        replay(inquiry, options->seed, options->battle);
    }
}

const wo_question_spec wo_replay_question = {
    .about = {.name = "replay",
              .summary = "What happened in one battle, die by die?",
              .details =
                  "Tells the very battle or war that a run with the same seed counted under that\n"
                  "number. With --seed random it settles a battle at the table.",
              .example = "battle.yaml --battle 17",
              .takes = "battle seed next days"},
    .tables = {&STEPS, &wo_survivors_table},
    .answer = answer,
};
