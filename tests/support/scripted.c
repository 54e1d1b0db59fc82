#include "support/scripted.h"

#include <stdlib.h>

#include "engine/sample.h"
#include "scenario/scenario.h"

const wo_contest *plan_contest(const char *scenario, const char *const *changes) {
    static wo_scenario *loaded;
    static wo_planned planned;
    wo_planned_free(&planned);
    wo_scenario_free(loaded);
    loaded = load_scenario(scenario, changes);
    wo_error error;
    wo_error_clear(&error);
    if (!wo_plan_scenario(loaded, NULL, 0, &planned, &error)) {
        fail_msg("%s\n%s", error.message, scenario);
    }
    return &planned.contest;
}

const char *play(const char *scenario, const char *const *changes, wo_dice_script dice) {
    static wo_text story;
    wo_text_free(&story);
    const wo_contest *contest = plan_contest(scenario, changes);
    wo_batch batch = {.kernel = WO_KERNEL_REFERENCE,
                      .count = 1,
                      .script = &dice,
                      .scratch = wo_scratch_new(contest->scratch_size)};
    contest->ops->replay(contest->plan, &batch, &story);
    wo_scratch_free(batch.scratch);
    if (dice.used != dice.count) {
        fail_msg("%zu dice were rolled, not %zu:\n%.3000s", dice.used, dice.count,
                 wo_text_string(&story));
    }
    return wo_text_string(&story);
}

wo_tally fight_battles(const wo_contest *contest, wo_kernel kernel, uint64_t first, size_t count,
                       wo_outcome *outcomes) {
    wo_tally tally;
    assert_true(wo_tally_init(&tally, contest->tally_size));
    wo_batch batch = {.kernel = kernel,
                      .seed = 1,
                      .first = first,
                      .count = count,
                      .counts = tally.counts,
                      .outcomes = outcomes,
                      .scratch = wo_scratch_new(contest->scratch_size)};
    contest->ops->fight(contest->plan, &batch);
    wo_scratch_free(batch.scratch);
    tally.total = count;
    return tally;
}
