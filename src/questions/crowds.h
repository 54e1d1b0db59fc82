/* Sensitivity for an army with many heroes or forces, or a war of many battles. Trying every number
 * of each would take minutes and fill the answer with small, equal rows. So heroes with the same
 * figures are tried once, and only those whose absence matters most are tried in detail. The same
 * change is tried in only a few battles or forces. */
#ifndef WO_QUESTIONS_CROWDS_H
#define WO_QUESTIONS_CROWDS_H

#include "questions/trials.h"

typedef struct {
    const char *name;
    int army;
    wo_fingerprint figures;
    size_t twins;    /* later heroes with the same figures, whom he stands for */
    bool is_twin;    /* of an earlier one */
    bool is_studied; /* in detail */
} wo_crowd_hero;

/* The heroes of armies that have too many. */
typedef struct {
    wo_crowd_hero heroes[WO_ARMIES * WO_MAX_CHARACTERS];
    size_t count;
} wo_crowd;

/* These mark the arena of the inquiry's plan as failed if memory runs out. */

/* Leaves out repeats of a change that many battles or forces share, with a note that says so. */
void wo_thin_repeats(wo_inquiry *inquiry, wo_variations *all);

/* A hero whom the watched measure is about has no twin. */
void wo_find_crowd(wo_crowd *crowd, wo_inquiry *inquiry, wo_measure watched);

/* All but the details of the crowd's heroes, and the absences of twins. */
wo_variations wo_crowd_first_variations(const wo_crowd *crowd, wo_inquiry *inquiry,
                                        wo_variations all);

/* Once those are tried: the details of the heroes who matter most. Adds a note that says so. */
wo_variations wo_crowd_details(wo_crowd *crowd, const wo_trials *trials, wo_variations all);

/* How many more heroes a variation stands for. */
size_t wo_crowd_twins(const wo_crowd *crowd, const wo_variation *variation);

#endif
