#include "timing.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "textbook.h"

extern char **environ;

static const double TURN_SECONDS = 0.02;

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double wall_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double cpu_seconds(void) {
    struct rusage programs;
    getrusage(RUSAGE_CHILDREN, &programs);
    return seconds_on(CLOCK_THREAD_CPUTIME_ID) +
           (double)(programs.ru_utime.tv_sec + programs.ru_stime.tv_sec) +
           (double)(programs.ru_utime.tv_usec + programs.ru_stime.tv_usec) * 1e-6;
}

int run_program(const char *const *arguments, const char *input) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, input ? input : "/dev/null", O_RDONLY,
                                     0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int status = 0;
    bool ran =
        !posix_spawnp(&child, arguments[0], &files, NULL, (char *const *)arguments, environ) &&
        waitpid(child, &status, 0) == child;
    posix_spawn_file_actions_destroy(&files);
    return ran && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* ---- Kinds of timer ---- */

static void perform_run(const timer *t) {
    wo_error error;
    wo_report_free(or_exit(wo_run(t->scenario, &t->options, &error), &error));
}

timer run_timer(wo_scenario *scenario, wo_kernel kernel, int threads) {
    return (timer){wo_kernel_name(kernel), perform_run, scenario,
                   .options = {.seed = 1, .kernel = kernel, .threads = threads}};
}

static void perform_textbook(const timer *t) {
    static textbook_tally tally;
    textbook_run(t->battle->plan, 1, t->options.battles, &tally);
}

timer textbook_timer(const wo_contest *battle) {
    return (timer){"textbook", perform_textbook, .battle = battle, .options.threads = 1};
}

static void perform_program(const timer *t) {
    char battles[32];
    snprintf(battles, sizeof battles, "%" PRIu64, t->options.battles);
    if (run_program((const char *[]){t->program, "run", t->path, "-n", battles, "--threads", "1",
                                     "--kernel", wo_kernel_name(t->options.kernel), NULL},
                    NULL)) {
        fprintf(stderr, "%s cannot run %s\n", t->program, t->path);
        exit(1);
    }
}

timer program_timer(const char *program, const char *path, wo_kernel kernel) {
    return (timer){"older", perform_program, .program = program, .path = path,
                   .options = {.kernel = kernel, .threads = 1}};
}

/* ---- Taking turns ---- */

static double time_once(timer t, uint64_t battles, double (*clock)(void)) {
    t.options.battles = battles;
    double start = clock();
    t.perform(&t);
    return clock() - start;
}

static uint64_t battles_in_a_turn(const timer *t, double (*clock)(void)) {
    uint64_t battles = 256;
    double taken;
    double start_up = t->program ? time_once(*t, 1, clock) : 0;
    while ((taken = time_once(*t, battles, clock) - start_up) < TURN_SECONDS / 2) {
        battles *= 2;
    }
    return (uint64_t)ceil((double)battles * TURN_SECONDS / taken);
}

static void time_turn(timer *t, double (*clock)(void)) {
    t->start_up = fmin(t->start_up, time_once(*t, 1, clock));
    t->seconds = fmin(t->seconds, time_once(*t, t->options.battles, clock));
    t->ns = t->seconds * 1e9 / (double)t->options.battles;
    t->net_ns = (t->seconds - t->start_up) * 1e9 / (double)t->options.battles;
}

void time_in_turns(timer *timers, size_t count, int turns, double (*clock)(void)) {
    for (timer *t = timers; t < timers + count; t++) {
        t->options.battles = battles_in_a_turn(t, clock);
        t->seconds = t->start_up = INFINITY;
    }
    for (int turn = 0; turn < turns; turn++) {
        for (timer *t = timers; t < timers + count; t++) {
            time_turn(t, clock);
        }
    }
}
