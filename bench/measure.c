#include "measure.h"

#include <math.h>
#include <time.h>

#include "floor.h"
#include "textbook.h"
#include "tokens/reference.h"

enum { TURNS = 25, SWEEP_TURNS = 5, COUNTED_BATTLES = 2000 };

static const double TURN_SECONDS = 0.03;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double time_once(timer *t) {
    double start = now();
    t->perform(t);
    return now() - start;
}

/* Finds how many battles fill a turn. */
static void size_turn(timer *t) {
    double taken;
    for (t->options.battles = 256; (taken = time_once(t)) < TURN_SECONDS / 4;) {
        t->options.battles *= 4;
    }
    t->options.battles = (uint64_t)ceil((double)t->options.battles * TURN_SECONDS / taken);
    t->ns = INFINITY;
}

void time_in_turns(timer *timers, size_t count) {
    for (int turn = 0; turn < TURNS; turn++) {
        for (timer *t = timers; t < timers + count; t++) {
            if (!t->perform) {
                continue;
            }
            if (turn == 0) {
                size_turn(t);
            }
            t->ns = fmin(t->ns, time_once(t) * 1e9 / (double)t->options.battles);
        }
    }
}

static void run(timer *t) {
    wo_error error;
    wo_report_free(or_exit(wo_run(t->scenario, &t->options, &error), &error));
}

timer run_timer(wo_scenario *scenario, wo_kernel kernel, int threads) {
    return (timer){run, scenario, .options = {.seed = 1, .kernel = kernel, .threads = threads}};
}

static void run_textbook(timer *t) {
    static textbook_tally tally;
    textbook_run(t->battle->plan, 1, t->options.battles, &tally);
}

timer textbook_timer(const wo_contest *battle) {
    return (timer){run_textbook, .battle = battle};
}

/* Counts them by stepping a battle's generator until it is where the battle left it. */
double mean_words(const wo_contest *contest) {
    const wo_token_opening *opening = contest->plan;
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

static void run_floor(timer *t) {
    static uint32_t (*const FLOORS[])(uint64_t, double) = {
        [WO_KERNEL_REFERENCE] = floor_reference,
        [WO_KERNEL_PORTABLE] = floor_portable,
#ifdef __x86_64__
        [WO_KERNEL_AVX2] = floor_avx2,
        [WO_KERNEL_AVX512] = floor_avx512,
#endif
    };
    t->options.seed += FLOORS[t->options.kernel](t->options.battles, t->words);
}

timer floor_timer(double words, wo_kernel kernel) {
    return (timer){run_floor, .options = {.kernel = kernel}, .words = words};
}

/* Limits that no battle reaches make different points that all cost the same. */
static void sweep(timer *t) {
    const char *vary = "rulings.max_rounds=501:1500";
    wo_error error;
    wo_report_free(or_exit(wo_sweep(t->scenario, &vary, 1, &t->options, &error), &error));
}

double sweep_overhead(void) {
    wo_scenario *line = load_case(&CASES[0], NULL);
    double swept = INFINITY;
    double whole = INFINITY;
    for (int turn = 0; turn < SWEEP_TURNS; turn++) {
        swept = fmin(swept, time_once(&(timer){sweep, line, .options = {.battles = 100000}}));
        whole = fmin(whole, time_once(&(timer){run, line, .options = {.battles = 100000000}}));
    }
    wo_scenario_free(line);
    return swept / whole;
}
