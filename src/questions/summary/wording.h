/* Odds and measures in words and columns, the same for every question. An army's name may be
 * singular or plural, so no sentence makes one the subject of a verb in the present tense. */
#ifndef WO_QUESTIONS_SUMMARY_WORDING_H
#define WO_QUESTIONS_SUMMARY_WORDING_H

#include "engine/measure.h"
#include "report/report.h"

/* "The odds favour Horde: 61.3%, against 30.1% for Alliance." */
const char *wo_odds_verdict(wo_report *report, const wo_contest *contest, const wo_odds *odds);

/* Adds the chance of each result, as the report's first panel. */
void wo_add_odds_panel(wo_report *report, const wo_contest *contest, const wo_odds *odds);

/* "the chance of victory for Horde", "the chance that Mira falls" */
const char *wo_measure_noun(wo_report *report, wo_measure measure);

/* The text, with a capital letter. */
const char *wo_capitalized(wo_report *report, const char *text);

/* A measure's value ("61.3%", "3.4"), a change in it ("+4.2", in points or rounds) and its margin
 * of error ("±0.1"). */
const char *wo_measure_text(wo_report *report, wo_measure measure, double value);
const char *wo_move_text(wo_report *report, wo_measure measure, double change);
const char *wo_measure_margin_text(wo_report *report, wo_measure measure, double margin);

/* A value in the middle of a sentence, where "0%" and "100%" read better than words. */
const char *wo_measure_figure(wo_report *report, wo_measure measure, double value);

/* Its army's colour, or none. */
wo_tone wo_measure_tone(wo_measure measure);

/* An axis of a chart for a measure: 0 to 100%, or fitted for rounds. */
wo_axis wo_measure_axis(wo_report *report, wo_measure measure);

/* A scenario's value, such as "1.25" or "1/3", as a number. NaN for a word. */
double wo_value_number(const char *value);

/* ---- The figures that go together, so that nothing looks free ---- */

enum { WO_MOST_FIGURES = 10 };

typedef struct {
    wo_measure items[WO_MOST_FIGURES];
    size_t count;
} wo_figures;

/* For each army in turn: its wins, its loss, and the risk to its characters if it has any. */
wo_figures wo_key_figures(const wo_contest *contest);

/* Adds a measure, unless it is there already or there is no room. */
void wo_include_figure(wo_figures *figures, wo_measure measure);

/* Gives a panel a column for each figure, from column `first` on, under its army's name. */
void wo_head_figures(wo_report *report, wo_panel *panel, size_t first, const wo_figures *figures);

/* Fills those columns of a row from one set of odds. */
void wo_fill_figures(wo_report *report, wo_row *row, size_t first, const wo_figures *figures,
                     const wo_odds *odds);

#endif
