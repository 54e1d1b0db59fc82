/* What advice says. As in questions/summary/summary.h, each function adds the verdict and the
 * panels. */
#ifndef WO_QUESTIONS_SUMMARY_ADVICE_H
#define WO_QUESTIONS_SUMMARY_ADVICE_H

#include "engine/contest.h"
#include "engine/measure.h"

/* A chance or a share for the middle of a sentence, where "never" and "always" would not do. */
const char *wo_figure_text(wo_report *report, double share);

/* ---- A mix of tactics ---- */

enum { WO_MOST_TACTICS = 6 };

/* How a tactic or a mix fares against one of the foe's. The score is the chance to win less the
 * chance to lose. */
typedef struct {
    wo_estimate score;
    double wins, defeats, loss;
} wo_meeting;

typedef struct {
    double weights[WO_MOST_TACTICS];
    wo_meeting mix[WO_MOST_TACTICS + 1]; /* against each of the foe's tactics, and then his mix */
    wo_meeting single[WO_MOST_TACTICS][WO_MOST_TACTICS]; /* its own first */
} wo_side_tactics;

typedef struct {
    int army;
    const wo_choice *choice; /* its alternatives are the tactics */
    wo_side_tactics sides[WO_ARMIES];
    bool foe_has_tactic;                 /* in the scenario */
    wo_meeting replies[WO_MOST_TACTICS]; /* to that, if so */
    bool drawn_often;                    /* a contest may draw from the mix more than once */
} wo_mix_answer;

/* The index of the meeting with the lowest score, or the highest; the first of equals. */
size_t wo_worst_meeting(const wo_meeting *meetings, size_t count);

/* The tactic whose worst meeting is best. */
size_t wo_safest_tactic(const wo_side_tactics *side, size_t count);

void wo_summarize_mix(wo_report *report, const wo_mix_answer *answer);

/* ---- Plans ---- */

typedef struct {
    const char *name;
    const char *changes;      /* "PATH=VALUE; ...", or NULL for the scenario as written */
    const char *const *words; /* each of them in words */
    size_t change_count;
    wo_odds odds;
    wo_estimate win_change, risk_change; /* from the scenario as written */
    bool meets_keeps;
} wo_advised_plan;

enum { WO_MOST_TRADED = 5 };

typedef struct {
    int army;
    wo_measure wins, risk;
    const wo_condition *keeps;
    size_t keep_count;
    bool has_choices;

    wo_advised_plan *written;
    wo_advised_plan *best;                      /* may have no changes */
    wo_advised_plan *trade[WO_MOST_TRADED + 2]; /* safest first; those two are among them */
    size_t trade_count;
    const wo_advised_plan *for_victory, *for_safety; /* single changes; NULL if none helps */
} wo_plan_answer;

void wo_summarize_plans(wo_report *report, const wo_contest *contest, const wo_plan_answer *answer);

#endif
