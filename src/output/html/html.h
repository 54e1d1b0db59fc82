/* A report as one page that needs no other file and runs no script. */
#ifndef WO_OUTPUT_HTML_HTML_H
#define WO_OUTPUT_HTML_HTML_H

#include "output/summary/draft.h"

/* On the first line of every page, so that an earlier one can be told from a user's own. */
#define WO_HTML_MARK "<meta name=\"generator\" content=\"warodds"

void wo_html_report(wo_draft *draft);

/* The parts of the page that have files of their own. */
void wo_html_style(wo_draft *draft);
void wo_html_odds(wo_draft *draft);
void wo_html_run(wo_draft *draft);
void wo_html_sweep(wo_draft *draft);
void wo_html_balance(wo_draft *draft);
void wo_html_sensitivity(wo_draft *draft);

#endif
