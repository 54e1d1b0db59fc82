/* The parts of `sensitivity`. docs/statistics.md has the method. */
#ifndef WO_QUESTIONS_SENSITIVITY_SENSITIVITY_H
#define WO_QUESTIONS_SENSITIVITY_SENSITIVITY_H

#include "questions/questions.h"

/* ---- Variations ----
 *
 * The small changes that are tried: the players' choices, the events, and a scenario's settings. */

/* Who could make a change. The answer lists them in this order. */
typedef enum { WO_BY_PLAYERS, WO_BY_EVENT, WO_BY_DESIGNER, WO_BY_CIRCUMSTANCE, WO_AGENTS } wo_agent;

typedef struct {
    wo_change change; /* to the scenario after its events, unless it changes which have happened */
    const char *from, *to;
    const char *description; /* "Mira: attack bonus +1" */
    wo_agent agent;
    const char *character; /* whose it is, or NULL */
    bool is_absence;       /* of that character */

    /* A key of one battle of a war, or of one of a side's forces, may be repeated in others. */
    wo_name_kind part;      /* WO_NAMES_BATTLE, WO_NAMES_FORCE or WO_NAMES_NOTHING */
    const char *repeat_key; /* equal for the same change in each of them, or NULL */
} wo_variation;

typedef struct {
    wo_variation *items;
    size_t count;
} wo_variations;

/* Some may make the scenario invalid. They live in the plan's arena, which is marked as failed if
 * memory runs out. The plan must list its settings. */
wo_variations wo_list_variations(wo_scenario *scenario, wo_planned *planned);

/* ---- Trials ----
 *
 * Trying variations of a scenario against it, with the same dice. */

/* One measure under a variation. Both are NaN if the variation takes the measure away. */
typedef struct {
    wo_estimate value, change;
} wo_effect;

typedef struct {
    const wo_variation *variation;
    const wo_effect *effects; /* one for each of the scenario's own measures */
} wo_trial;

/* Fill in the first three, and leave the rest zeroed. All of it lives in the inquiry's plan. */
typedef struct {
    wo_inquiry *inquiry;
    wo_measures measures;
    wo_measure watched; /* known as well as the wins are */

    wo_odds odds;    /* of the scenario as it stands */
    wo_trial *items; /* so far, in the order tried */
    size_t count;

    wo_index contest_numbers; /* by fingerprint; the scenario's own is 0 */
    struct wo_tried_contest *contests;
    size_t contest_count;
} wo_trials;

/* NaN if the scenario has no such measure. */
wo_effect wo_trial_effect(const wo_trials *trials, const wo_trial *trial, wo_measure measure);

/* ---- Thinning ----
 *
 * With many heroes, forces or battles, trying every number of each would take minutes and fill the
 * answer with small, equal rows. So heroes with the same figures are tried once, and only those
 * whose absence matters most are tried in detail. The same change is tried in only a few battles
 * or forces. */

typedef struct {
    const char *name;
    int army;
    wo_fingerprint figures;
    size_t copies;   /* how many later heroes have the same figures */
    bool is_copy;    /* of an earlier one */
    bool is_studied; /* in detail */
} wo_listed_hero;

/* The heroes of each army that has too many to try them all in detail. */
typedef struct {
    wo_listed_hero heroes[WO_ARMIES * WO_MAX_CHARACTERS];
    size_t count;
} wo_hero_list;

/* These mark the arena of the inquiry's plan as failed if memory runs out. */

/* Leaves out repeats of a change that many battles or forces share, with a note that says so. */
void wo_thin_repeats(wo_inquiry *inquiry, wo_variations *all);

/* A hero whom the watched measure is about is never a copy. */
void wo_list_many_heroes(wo_hero_list *listed, wo_inquiry *inquiry, wo_measure watched);

/* The variations to try first. A listed hero is only tried absent, and a copy is not tried. */
wo_variations wo_first_variations(const wo_hero_list *listed, wo_inquiry *inquiry,
                                  wo_variations all);

/* Once those are tried: the details of the heroes who matter most. Adds a note that says so. */
wo_variations wo_hero_details(wo_hero_list *listed, const wo_trials *trials, wo_variations all);

/* How many more heroes a variation stands for. */
size_t wo_copies_of_hero(const wo_hero_list *listed, const wo_variation *variation);

/* ---- The summary ---- */

typedef struct {
    const char *path;
    const char *description; /* "without Mira" */
    wo_agent agent;
    size_t alike; /* how many more changes, which do the same, it stands for */
} wo_sensitivity_change;

typedef struct {
    const wo_odds *odds; /* as things stand */
    wo_measure measure;  /* without the report's `measure`, either army's wins may rank a change */
    const wo_sensitivity_change *changes; /* most important first */
    size_t change_count;

    /* How far a change moves a measure, or NaN. It is asked for `measure`, and for each army's
     * wins, loss, any_falls and any_dies. */
    wo_estimate (*move)(const void *context, size_t change, wo_measure measure);
    const void *context;
} wo_sensitivity_answer;

/* Adds the verdict and the panels. Nothing that is passed in need outlast the call. */
void wo_summarize_sensitivity(wo_report *report, const wo_contest *contest,
                              const wo_sensitivity_answer *sensitivity);

#endif
