/* warodds-bench: how fast each kernel is, as a ratio to a baseline timed in the same run. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/work.h"
#include "measure.h"

static const char USAGE[] = "usage: warodds-bench [--csv] [CASE...]\n"
                            "       warodds-bench --signature\n";

typedef struct {
    bool csv;
    char cpu[128];
    uint64_t signature;
} bench;

static void name_cpu(char name[128]) {
    FILE *file = fopen("/proc/cpuinfo", "r");
    char line[256];
    snprintf(name, 128, "unknown CPU");
    while (file && fgets(line, sizeof line, file) &&
           sscanf(line, "model name : %127[^,\n]", name) != 1) {
    }
    if (file) {
        fclose(file);
    }
}

static void print_heading(const bench *b) {
    if (b->csv) {
        puts("case,kernel,threads,battles_per_second,ns,baseline,times_faster,times_floor,cpu,"
             "compiler,signature");
        return;
    }
    printf("%s; %s; signature %016" PRIx64 "\n\n", b->cpu, COMPILER, b->signature);
    printf("%-21s%-10s%7s%13s%10s%8s  %-9s%7s\n", "case", "kernel", "threads", "a second", "ns",
           "faster", "than", "x floor");
}

/* `floor` is 0 where none is measured. */
static void print_row(const bench *b, const bench_case *which, const char *kernel, int threads,
                      double time, double baseline_time, double floor) {
    static const char *const BASELINES[] = {"textbook", "line", "battles"};
    char distance[32] = "";
    if (floor > 0) {
        snprintf(distance, sizeof distance, "%.1f", time / floor);
    }
    if (b->csv) {
        printf("%s,%s,%d,%.0f,%.3f,%s,%.2f,%s,%s,%s,%016" PRIx64 "\n", which->name, kernel, threads,
               1e9 / time, time, BASELINES[which->baseline], baseline_time / time, distance, b->cpu,
               COMPILER, b->signature);
    } else {
        printf("%-21s%-10s%7d%13.0f%10.2f%8.2f  %-9s%7s\n", which->name, kernel, threads,
               1e9 / time, time, baseline_time / time, BASELINES[which->baseline], distance);
    }
    fflush(stdout);
}

static double mean_battles_in_war(wo_scenario *war) {
    wo_error error;
    wo_report *report = or_exit(wo_run(war, &(wo_options){.battles = 20000}, &error), &error);
    const wo_table *table = wo_report_table(report, "war_battles", NULL);
    double battles = 0;
    for (size_t row = 0; row < wo_table_rows(table); row++) {
        battles += wo_table_number(table, row, "battles");
    }
    battles /= (double)wo_report_battles(report);
    wo_report_free(report);
    return battles;
}

/* A case's timers: its baseline, a floor for each kernel, and then the runs. */
enum { BASELINE, FLOORS, RUNS = FLOORS + WO_KERNEL_AVX512 + 1, MOST_TIMERS = RUNS + 32 };

/* The fastest kernel is timed at 1, 2, 4... threads, and the others at one and at all. Returns how
 * many timers there now are. */
static size_t add_runs(timer *timers, wo_scenario *scenario) {
    int most = wo_thread_count(&(wo_options){0});
    size_t count = RUNS;
    for (wo_kernel kernel = WO_KERNEL_REFERENCE; wo_kernel_available(kernel); kernel++) {
        for (int threads = 1, last = 0; last < most;) {
            timers[count++] = run_timer(scenario, kernel, threads);
            last = threads;
            threads = kernel == wo_kernel_fastest() ? WO_MIN(2 * threads, most) : most;
        }
    }
    return count;
}

/* The baseline is `multiple` times what its timer measures. */
static void compare_runs(const bench *b, const bench_case *which, wo_scenario *scenario,
                         timer *timers, double multiple) {
    size_t count = add_runs(timers, scenario);
    time_in_turns(timers, count);
    double baseline_time = multiple * timers[BASELINE].ns;
    if (which->baseline == AGAINST_TEXTBOOK) {
        print_row(b, which, "textbook", 1, baseline_time, baseline_time, 0);
    }
    for (const timer *run = timers + RUNS; run < timers + count; run++) {
        const wo_options *options = &run->options;
        print_row(b, which, wo_kernel_name(options->kernel), options->threads, run->ns,
                  baseline_time, options->threads == 1 ? timers[FLOORS + options->kernel].ns : 0);
    }
}

static void compare_with_textbook(const bench *b, const bench_case *which, wo_scenario *scenario) {
    wo_error error;
    wo_error_clear(&error);
    wo_planned planned = {0};
    or_exit(wo_plan_scenario(scenario, NULL, 0, &planned, &error) ? &planned : NULL, &error);
    timer timers[MOST_TIMERS] = {textbook_timer(&planned.contest)};
    double words = mean_words(&planned.contest);
    for (wo_kernel kernel = WO_KERNEL_REFERENCE; wo_kernel_available(kernel); kernel++) {
        timers[FLOORS + kernel] = floor_timer(words, kernel);
    }
    compare_runs(b, which, scenario, timers, 1);
    wo_planned_free(&planned);
}

static void compare_with_run(const bench *b, const bench_case *which, wo_scenario *scenario) {
    bool is_war = which->baseline == AGAINST_BATTLES;
    wo_scenario *other = is_war ? load_case(which, "war=null") : load_case(&CASES[0], NULL);
    timer timers[MOST_TIMERS] = {
        run_timer(other, is_war ? WO_KERNEL_REFERENCE : WO_KERNEL_AUTO, 1)};
    compare_runs(b, which, scenario, timers, is_war ? mean_battles_in_war(scenario) : 1);
    wo_scenario_free(other);
}

static void measure_case(const bench *b, const bench_case *which) {
    wo_scenario *scenario = load_case(which, NULL);
    if (which->baseline == AGAINST_TEXTBOOK) {
        compare_with_textbook(b, which, scenario);
    } else {
        compare_with_run(b, which, scenario);
    }
    wo_scenario_free(scenario);
}

static bool sign(bench *b) {
    b->signature = signature(WO_KERNEL_REFERENCE);
    for (wo_kernel kernel = WO_KERNEL_PORTABLE; wo_kernel_available(kernel); kernel++) {
        if (signature(kernel) != b->signature) {
            fprintf(stderr, "the %s kernel disagrees with the reference\n", wo_kernel_name(kernel));
            return false;
        }
    }
    return true;
}

static const bench_case *find_case(const char *name) {
    for (const bench_case *which = CASES; which->name; which++) {
        if (!strcmp(which->name, name)) {
            return which;
        }
    }
    return NULL;
}

static void measure_everything(const bench *b) {
    for (const bench_case *which = CASES; which->name; which++) {
        measure_case(b, which);
    }
    if (!b->csv) {
        printf("\nA sweep of 1,000 points of 100,000 battles takes %.2f times one run of 100 "
               "million.\n",
               sweep_overhead());
    }
}

int main(int count, char **arguments) {
    bench b = {.csv = count > 1 && !strcmp(arguments[1], "--csv")};
    bool signature_only = count == 2 && !strcmp(arguments[1], "--signature");
    int first_name = 1 + (b.csv || signature_only);
    for (int i = first_name; i < count; i++) {
        if (!find_case(arguments[i])) {
            fputs(USAGE, stderr);
            return 2;
        }
    }
    if (!sign(&b)) {
        return 1;
    }
    if (signature_only) {
        printf("%016" PRIx64 "\n", b.signature);
        return 0;
    }
    name_cpu(b.cpu);
    print_heading(&b);
    for (int i = first_name; i < count; i++) {
        measure_case(&b, find_case(arguments[i]));
    }
    if (first_name == count) {
        measure_everything(&b);
    }
    return 0;
}
