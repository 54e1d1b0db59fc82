#include <stdio.h>
#include <string.h>

#include "engine/survey.h"
#include "parts.h"
#include "scenario/scenario.h"
#include "timing.h"

enum { TURNS = 12, BRIEF_TURNS = 3, MOST_TIMERS = 16 };

void print_speed_heading(const bench_options *options) {
    if (options->csv) {
        puts("case,kernel,threads,per_second,ns,times_faster,baseline,times_older");
    } else {
        printf("\n%-22s%-10s%7s%12s%11s%8s  %-10s%s\n", "case", "kernel", "threads", "a second",
               "ns", "faster", "than", options->older ? "than older" : "");
    }
}

/* The one of these that times the same kernel, or NULL. */
static const timer *same_kernel_as(const timer *t, const timer *others, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (others[i].options.kernel == t->options.kernel) {
            return &others[i];
        }
    }
    return NULL;
}

/* The first timer is the baseline. Those of an older program follow the others. */
static void print_rows(const bench_options *options, const char *name, const timer *timers,
                       size_t count, size_t older_count) {
    for (const timer *t = timers; t < timers + count; t++) {
        const timer *older = same_kernel_as(t, timers + count, older_count);
        char gain[32] = "";
        if (older) {
            snprintf(gain, sizeof gain, "%.2f", older->net_ns / t->net_ns);
        }
        printf(options->csv ? "%s,%s,%d,%.0f,%.3f,%.2f,%s,%s\n"
                            : "%-22s%-10s%7d%12.0f%11.2f%8.2f  %-10s%10s\n",
               name, t->name, t->options.threads, 1e9 / t->ns, t->ns, timers->ns / t->ns,
               timers->name, gain);
    }
    fflush(stdout);
}

static bool program_reads(const char *program, const char *path) {
    return program && run_program((const char *[]){program, "check", path, NULL}, NULL) == 0;
}

/* A token battle's baseline is the textbook simulator, and any other's is its reference kernel. */
void measure_kernels(const bench_options *options, const bench_case *which) {
    wo_scenario *scenario = load_scenario(which->path);
    wo_error error;
    wo_error_clear(&error);
    wo_planned planned = {0};
    or_exit(wo_plan_scenario(scenario, NULL, 0, &planned, &error) ? &planned : NULL, &error);

    timer timers[MOST_TIMERS];
    size_t count = 0;
    bool has_textbook = !strcmp(which->part, "tokens") || !strcmp(which->part, "duels");
    timers[count++] = has_textbook ? textbook_timer(&planned.contest)
                                   : run_timer(scenario, WO_KERNEL_REFERENCE, 1);
    for (wo_kernel kernel = WO_KERNEL_PORTABLE; wo_kernel_available(kernel); kernel++) {
        timers[count++] = run_timer(scenario, kernel, 1);
    }
    size_t older_count = program_reads(options->older, which->path) ? count - 1 : 0;
    for (size_t i = 0; i < older_count; i++) {
        timers[count + i] =
            program_timer(options->older, which->path, timers[1 + i].options.kernel);
    }
    time_in_turns(timers, count + older_count, options->brief ? BRIEF_TURNS : TURNS, cpu_seconds);
    print_rows(options, which->name, timers, count, older_count);
    wo_planned_free(&planned);
    wo_scenario_free(scenario);
}

/* The fastest kernel on 1, 2, 4... threads, and on as many as there are cores. */
void measure_threads(const bench_options *options, const bench_case *which) {
    wo_scenario *scenario = load_scenario(which->path);
    int cores = wo_thread_count(&(wo_options){0});
    timer timers[MOST_TIMERS];
    size_t count = 0;
    for (int threads = 1; threads < 2 * cores; threads *= 2) {
        timers[count++] = run_timer(scenario, wo_kernel_fastest(), WO_MIN(threads, cores));
    }
    time_in_turns(timers, count, options->brief ? BRIEF_TURNS : TURNS, wall_seconds);
    print_rows(options, which->name, timers, count, 0);
    wo_scenario_free(scenario);
}
