#include "support/scripted.h"

#include <string.h>

#include "engine/survey.h"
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

static int next_die(wo_dice_script *dice) {
    return dice->used++ < dice->count ? dice->rolls[dice->used - 1] : 1;
}

static bool load_dice(void *context, const wo_request *request, int *values) {
    bool is_sum = request->kind == WO_REQUEST_SUM;
    if ((!is_sum && request->kind != WO_REQUEST_EACH) || !strcmp(request->what, "lot")) {
        return true;
    }
    for (int i = 0; i < request->count; i++) {
        int die = next_die(context);
        assert_in_range(die, 1, request->sides);
        values[is_sum ? 0 : i] = die + (is_sum && i > 0 ? values[0] : 0);
    }
    return true;
}

wo_referee loaded_dice(wo_dice_script *dice) {
    return (wo_referee){.ask = load_dice, .context = dice};
}

const char *play_before(const wo_contest *contest, wo_referee referee) {
    static wo_text told;
    wo_story story = {0};
    referee.story = &story;
    void *state = wo_scratch_new(contest->stepper.state_size);
    contest->stepper.ops->begin(contest->plan, state, 1, 0, &story);
    while (contest->stepper.ops->step(contest->plan, state, &referee) != WO_STEP_NONE) {
    }
    wo_scratch_free(state);
    wo_text_free(&told);
    wo_story_print(&story, &told);
    wo_story_free(&story);
    return wo_text_string(&told);
}

const char *play(const char *scenario, const char *const *changes, wo_dice_script dice) {
    const char *story = play_before(plan_contest(scenario, changes), loaded_dice(&dice));
    if (dice.used != dice.count) {
        fail_msg("%zu dice were rolled, not %zu:\n%.3000s", dice.used, dice.count, story);
    }
    return story;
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

const wo_kernel *vector_kernels(void) {
    static wo_kernel kernels[WO_KERNEL_AVX512 + 1] = {WO_KERNEL_BASELINE};
    size_t count = 1;
    for (wo_kernel kernel = WO_KERNEL_PORTABLE; wo_kernel_available(kernel); kernel++) {
        kernels[count++] = kernel;
    }
    return kernels;
}

void assert_kernels_match_reference(const wo_contest *contest, uint64_t first, size_t count) {
    static wo_outcome expected[MOST_COMPARED];
    static wo_outcome found[MOST_COMPARED];
    assert_true(count <= MOST_COMPARED);
    wo_tally reference = fight_battles(contest, WO_KERNEL_REFERENCE, first, count, expected);
    for (const wo_kernel *kernel = vector_kernels(); *kernel != WO_KERNEL_AUTO; kernel++) {
        wo_tally tally = fight_battles(contest, *kernel, first, count, found);
        assert_memory_equal(found, expected, count * sizeof *found);
        assert_memory_equal(tally.counts, reference.counts, reference.size * sizeof(uint64_t));
        wo_tally_free(&tally);
    }
    wo_tally_free(&reference);
}
