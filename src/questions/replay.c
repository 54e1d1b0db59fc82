/* `replay`: one battle or war of a run, told by the reference engine. */
#include "engine/position.h"
#include "questions/questions.h"

#include <inttypes.h>

static void tell(wo_inquiry *inquiry, uint64_t seed, uint64_t number, void *state) {
    const wo_contest *contest = &inquiry->planned.contest;
    const wo_stepper_ops *stepper = contest->stepper.ops;
    wo_report *report = inquiry->report;
    wo_referee listener = {.story = &report->story};
    WO_TELL_LINE(listener.story, 1, "This is %s %" PRIu64 " of seed %" PRIu64 ".", contest->noun,
                 number, seed);
    stepper->begin(contest->plan, state, seed, number, listener.story);
    while (stepper->step(contest->plan, state, &listener) != WO_STEP_NONE) {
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
    .tables = {&wo_survivors_table},
    .answer = answer,
};
