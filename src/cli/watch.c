#include "cli.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double QUIET_SECONDS = 1;
static const double SECONDS_BETWEEN_LINES = 0.1;
enum { BAR_WIDTH = 20, LINE_WIDTH = 70 };

/* Atomic, since the signal may arrive on any of the library's threads. */
static atomic_bool interrupted;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

bool wo_cli_take_interrupt(void) {
    return atomic_exchange(&interrupted, false);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* ---- Rough amounts ---- */

/* A list of units rises in size and ends with one that has no name. */
typedef struct {
    double size;
    const char *name;
} unit;

static const unit DURATIONS[] = {
    {1, " s"}, {60, " min"}, {3600, " h"}, {86400, " days"}, {0, NULL}};
static const unit COUNTS[] = {
    {1, ""}, {1e3, " thousand"}, {1e6, " million"}, {1e9, " billion"}, {0, NULL}};

typedef struct {
    char text[40];
} phrase;

/* "42 s", "1.5 million". The factor keeps 999,999 from becoming "1000 thousand". */
static phrase roughly(double amount, const unit *units) {
    const unit *best = units;
    while (best[1].name && amount >= best[1].size * 0.9995) {
        best++;
    }
    double count = amount / best->size;
    phrase result;
    if (best == units || count >= 100) {
        snprintf(result.text, sizeof result.text, "%.0f%s", count, best->name);
    } else {
        snprintf(result.text, sizeof result.text, "%.*g%s", count < 10 ? 2 : 3, count, best->name);
    }
    return result;
}

void wo_cli_say_speed(const wo_report *report, double seconds) {
    uint64_t battles = wo_report_battles(report);
    if (battles > 1 && seconds > 0) {
        wo_cli_say("Fought %s %ss in %.3f s (%s a second).", roughly((double)battles, COUNTS).text,
                   wo_report_contest(report), seconds,
                   roughly((double)battles / seconds, COUNTS).text);
    }
}

/* ---- Progress ---- */

/* Padding wipes the line before, so that this needs no escape codes. */
static void show_progress(double done, double seconds) {
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i + 1 <= done * BAR_WIDTH ? '#' : '.';
    }
    char left[64] = "";
    if (done > 0) {
        snprintf(left, sizeof left, ", about %s left",
                 roughly(seconds * (1 - done) / done + 0.5, DURATIONS).text);
    }
    char line[128];
    snprintf(line, sizeof line, "[%s] %d%%%s (Ctrl-C stops)", bar, (int)(done * 100), left);
    fprintf(stderr, "\r%-*s", LINE_WIDTH, line);
}

static bool on_progress(void *context, double done) {
    wo_cli_watch *watch = context;
    double seconds = now() - watch->started;
    if (watch->on_terminal && seconds >= watch->next_shown) {
        show_progress(done, seconds);
        watch->shown = true;
        watch->next_shown = seconds + SECONDS_BETWEEN_LINES;
    }
    return !interrupted;
}

static void on_first_answer(void *context, const char *verdict) {
    wo_cli_watch *watch = context;
    if (watch->shown) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    }
    wo_cli_say("A first, rough answer: %s", verdict);
}

void wo_cli_watch_start(wo_cli_watch *watch, wo_options *options) {
    *watch = (wo_cli_watch){
        .started = now(), .next_shown = QUIET_SECONDS, .on_terminal = isatty(STDERR_FILENO)};
    options->progress = on_progress;
    options->first_answer = on_first_answer;
    options->progress_context = watch;

    /* Without SA_RESTART, so that Ctrl-C also ends a wait on a pipe. */
    struct sigaction action = {.sa_handler = note_interrupt};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
}

double wo_cli_watch_stop(wo_cli_watch *watch) {
    /* The terminal's own "^C" is wiped along with the line. */
    if (watch->shown || (interrupted && watch->on_terminal)) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH + 2, "");
    }
    return now() - watch->started;
}
