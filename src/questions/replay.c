/* `replay`: one battle or war of a run, told by the reference engine. */
#include "questions/inquiry.h"

#include <inttypes.h>

#include "base/limits.h"
#include "engine/position.h"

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

wo_report *wo_replay(wo_scenario *scenario, uint64_t seed, uint64_t battle, wo_error *error) {
    wo_inquiry inquiry;
    if (wo_inquiry_begin(&inquiry, WO_REPLAY, scenario, &(wo_options){.seed = seed}, error) &&
        wo_inquiry_plan(&inquiry, NULL, 0)) {
        if (battle < WO_MAX_BATTLES) {
            replay(&inquiry, seed, battle);
        } else {
            wo_refuse(error, WO_NOWHERE,
                      "battles are numbered from 0 to just under the limit of 10^15");
        }
    }
    return wo_inquiry_end(&inquiry);
}
