/* Keeps watch while the library works: the clock, a progress line, and Ctrl-C. */
#ifndef WO_CLI_WATCH_H
#define WO_CLI_WATCH_H

#include <warodds/warodds.h>

typedef struct {
    double started;    /* in seconds, like next_shown */
    double next_shown; /* since `started` */
    bool on_terminal;
    bool shown;
} wo_cli_watch;

/* Makes `options` report to the watch. From here on Ctrl-C cancels the question rather than ending
 * the program, so it cannot cut the writing of files short either. */
void wo_cli_watch_start(wo_cli_watch *watch, wo_options *options);

/* Wipes the progress line, and returns the seconds that have passed. */
double wo_cli_watch_stop(wo_cli_watch *watch);

/* Whether Ctrl-C has been pressed since this was last asked. */
bool wo_cli_take_interrupt(void);

/* Says how many battles were fought and how fast, if any were. */
void wo_cli_say_speed(const wo_report *report, double seconds);

#endif
