#include "measure.h"

#include <math.h>
#include <time.h>

#include "floor.h"
#include "scenario/scenario.h"
#include "textbook.h"
#include "tokens/reference.h"

enum { TRIES = 5, COUNTED_BATTLES = 2000 };

static const double TRY_SECONDS = 0.05;

typedef struct {
    wo_scenario *scenario;
    wo_options options;
    const wo_token_opening *opening;
    textbook_tally *tally;
    double words;
} job;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double time_once(void (*perform)(job *), job *j) {
    double start = now();
    perform(j);
    return now() - start;
}

/* Finds a count of battles that takes long enough to time, and then times it. */
static double best_time(void (*perform)(job *), job *j) {
    double taken;
    for (j->options.battles = 1024; (taken = time_once(perform, j)) < TRY_SECONDS;) {
        j->options.battles *= taken < TRY_SECONDS / 8 ? 8 : 2;
    }
    for (int i = 1; i < TRIES; i++) {
        taken = fmin(taken, time_once(perform, j));
    }
    return taken * 1e9 / (double)j->options.battles;
}

static void run(job *j) {
    wo_error error;
    wo_report_free(or_exit(wo_run(j->scenario, &j->options, &error), &error));
}

double time_run(wo_scenario *scenario, wo_kernel kernel, int threads) {
    return best_time(
        run, &(job){scenario, .options = {.seed = 1, .kernel = kernel, .threads = threads}});
}

static const wo_token_opening *open_battle(wo_scenario *scenario, wo_planned *planned) {
    wo_error error;
    wo_error_clear(&error);
    or_exit(wo_plan_scenario(scenario, NULL, 0, planned, &error) ? planned : NULL, &error);
    return planned->contest.plan;
}

static void run_textbook(job *j) {
    textbook_run(j->opening, 1, j->options.battles, j->tally);
}

double time_textbook(wo_scenario *scenario) {
    static textbook_tally tally;
    wo_planned planned = {0};
    double time = best_time(run_textbook,
                            &(job){.opening = open_battle(scenario, &planned), .tally = &tally});
    wo_planned_free(&planned);
    return time;
}

/* Counts them by stepping a battle's generator until it is where the battle left it. */
static double mean_words(const wo_token_opening *opening) {
    double words = 0;
    for (uint64_t number = 0; number < COUNTED_BATTLES; number++) {
        int16_t stocks[WO_MOST_STOCKS];
        wo_token_battle battle = wo_begin_token_battle(opening, 1, number, stocks);
        wo_dice dice = battle.dice;
        wo_fight_token_battle(&opening->plan, &battle, NULL, NULL);
        for (; dice.state != battle.dice.state; words++) {
            wo_dice_word(&dice);
        }
    }
    return words / COUNTED_BATTLES;
}

static void run_floor(job *j) {
    static uint32_t (*const FLOORS[])(uint64_t, double) = {
        [WO_KERNEL_REFERENCE] = floor_reference,
        [WO_KERNEL_PORTABLE] = floor_portable,
#ifdef __x86_64__
        [WO_KERNEL_AVX2] = floor_avx2,
        [WO_KERNEL_AVX512] = floor_avx512,
#endif
    };
    j->options.seed += FLOORS[j->options.kernel](j->options.battles, j->words);
}

double time_floor(wo_scenario *scenario, wo_kernel kernel) {
    wo_planned planned = {0};
    double words = mean_words(open_battle(scenario, &planned));
    wo_planned_free(&planned);
    return best_time(run_floor, &(job){.options = {.kernel = kernel}, .words = words});
}

/* Limits that no battle reaches make different points that all cost the same. */
static void sweep(job *j) {
    const char *vary = "rulings.max_rounds=501:1500";
    wo_error error;
    wo_report_free(or_exit(wo_sweep(j->scenario, &vary, 1, &j->options, &error), &error));
}

double sweep_overhead(int threads) {
    wo_scenario *line = load_case(&CASES[0], NULL);
    double swept = INFINITY;
    double whole = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        swept = fmin(swept, time_once(sweep, &(job){line, .options = {.battles = 100000,
                                                                      .threads = threads}}));
        whole = fmin(whole, time_once(run, &(job){line, .options = {.battles = 100000000,
                                                                    .threads = threads}}));
    }
    wo_scenario_free(line);
    return swept / whole;
}
