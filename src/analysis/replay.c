/* `replay`: one battle or war of a run, told by the reference engine. */
#include "analysis/inquiry.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/limits.h"

static void tell(wo_inquiry *inquiry, uint64_t seed, uint64_t number) {
    const wo_contest *contest = &inquiry->planned.contest;
    wo_batch batch = {.kernel = WO_KERNEL_REFERENCE,
                      .seed = seed,
                      .first = number,
                      .count = 1,
                      .scratch = wo_scratch_new(contest->scratch_size)};
    if (!batch.scratch) {
        wo_fail_memory(inquiry->error);
        return;
    }
    wo_text *story = &inquiry->report->story;
    wo_text_printf(story, "  This is %s %" PRIu64 " of seed %" PRIu64 ".\n", contest->noun, number,
                   seed);
    contest->ops->replay(contest->plan, &batch, story);
    wo_scratch_free(batch.scratch);
}

wo_report *wo_replay(wo_scenario *scenario, uint64_t seed, uint64_t battle, wo_error *error) {
    wo_inquiry inquiry;
    if (wo_inquiry_begin(&inquiry, WO_REPLAY, scenario, &(wo_options){.seed = seed}, error) &&
        wo_inquiry_plan(&inquiry, NULL, 0)) {
        if (battle < WO_MAX_BATTLES) {
            tell(&inquiry, seed, battle);
        } else {
            wo_refuse(error, WO_NOWHERE,
                      "battles are numbered from 0 to just under the limit of 10^15");
        }
    }
    return wo_inquiry_end(&inquiry);
}
