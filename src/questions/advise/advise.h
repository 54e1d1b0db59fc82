/* The parts of `advise`. docs/statistics.md has the methods. */
#ifndef WO_QUESTIONS_ADVISE_ADVISE_H
#define WO_QUESTIONS_ADVISE_ADVISE_H

#include "questions/questions.h"

/* ---- The kinds of advice ----
 *
 * Each fills in the report of an inquiry that has been planned. */

/* For a choice that both armies make in secret: each one's best mix. */
bool wo_advise_mix(wo_inquiry *inquiry, int army, const wo_choice *const choices[WO_ARMIES]);

/* For any other choices: the best plan, and the trade between victory and risk. */
bool wo_advise_plan(wo_inquiry *inquiry, int army, const wo_choices *choices);

/* Where to send those whom the options' `send` names. */
bool wo_advise_sending(wo_inquiry *inquiry, int army);

/* The figure of a chance or a share for the middle of a sentence, where "never" would not do. */
const char *wo_share_figure(wo_report *report, double share);

/* The battles that the caller asked for, or else `usual`. Searches fight shares of this. */
uint64_t wo_advice_effort(const wo_inquiry *inquiry, uint64_t usual);

/* The method for a stage of a search, from 1, whose battles no other stage and no final figure
 * uses. It solves what can be solved. */
wo_method wo_search_method(const wo_inquiry *inquiry, int stage, uint64_t battles, double from,
                           double to);

#define WO_ADVICE_TABLE "advice" /* each kind has one of this name, with columns of its own */

/* Adds a row to `advice_changes`: one change of a plan that can be applied. */
void wo_put_advised_change(wo_table *table, const char *plan, const char *path, const char *value);

extern const wo_table_spec wo_advice_changes_table, wo_outlooks_table, wo_plans_table,
    wo_single_changes_table, wo_tactic_scores_table;

/* ---- Matrix games ----
 *
 * Two players choose at once, and what one gains the other loses. */

enum { WO_MOST_TACTICS = 6 };

typedef struct {
    size_t tactics;                                  /* that each player has */
    double scores[WO_MOST_TACTICS][WO_MOST_TACTICS]; /* the row's player's, from -1 to 1 */
} wo_matrix_game;

typedef struct {
    double weights[WO_MOST_TACTICS]; /* they add up to 1 */
} wo_mix;

/* The mix of rows whose worst score, over the columns, is highest. */
wo_mix wo_best_mix(const wo_matrix_game *game);

/* ---- The search for plans ----
 *
 * A *plan* is one alternative for each of the players' choices, and a *candidate* is a plan that
 * the search has tried. */

/* A plan's figures: these two, and then one for each condition. */
enum { WO_FIGURE_WINS, WO_FIGURE_RISK, WO_FIGURE_KEEPS };

typedef struct {
    wo_inquiry *inquiry;
    const wo_choices *choices;
    wo_measure wins, risk;
    wo_conditions keeps;
    uint64_t battles; /* behind each final figure; the search fights shares of this */
} wo_plan_problem;

typedef uint16_t wo_pick; /* the index of an alternative */

typedef struct {
    wo_pick *picks; /* one for each choice */
    int changes;    /* from the scenario as written */
    bool is_valid;  /* it has been fought; false for good if the scenario refuses it */
    double *figures, *margins;
} wo_candidate;

/* Plans the scenario with these picks, as a survey's `plan` does. */
bool wo_plan_picks(const wo_plan_problem *problem, const wo_pick *picks, wo_arena *arena,
                   wo_contest *contest, wo_error *error);

enum { WO_MOST_TRADED = 5 }; /* plans along the trade between victory and safety */

/* Of the plans whose chance of victory is this near the best, the safest is advised. */
#define WO_AS_STRONG 0.005

/* The same plan may stand in several places, and is then the same candidate. */
typedef struct {
    const wo_candidate *written;
    const wo_candidate *best; /* under the conditions, or else the nearest to meeting them */
    const wo_candidate
        *nearly_best[2]; /* the safest that give up little victory, and very little */
    const wo_candidate *trade[WO_MOST_TRADED];    /* safest first */
    const wo_candidate *for_victory, *for_safety; /* with one change at most */
} wo_found_plans;

/* Takes this share of the question's progress. What it finds is in the arena. */
bool wo_search_plans(const wo_plan_problem *problem, double share, wo_arena *arena,
                     wo_found_plans *found);

#endif
