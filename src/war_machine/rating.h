/* From a force's troops to the number that it adds to its roll. Where a function takes a story, it
 * tells the terms of each sum. */
#ifndef WO_WAR_MACHINE_RATING_H
#define WO_WAR_MACHINE_RATING_H

#include "war_machine/scenario.h"

typedef enum {
    WO_LEADERSHIP,
    WO_EXPERIENCE,
    WO_TRAINING,
    WO_EQUIPMENT,
    WO_SPECIAL,
    WO_FACTORS
} wo_factor;

extern const char *const wo_factor_names[];

typedef enum { WO_FEW_FLY, WO_SOME_FLY, WO_ALL_FLY } wo_flight;

typedef struct {
    int64_t troops;
    bool has_factors, has_bfr; /* not where the scenario gives the number that they lead to */
    int factors[WO_FACTORS];
    int bfr, br;
    int step, statements; /* what took the BFR to the BR */
    bool garrison;
    wo_flight flight; /* as it bears on the foe's defences */
} wo_rating;

/* Rates a force with these `troops` in its units, of which there is at least one. */
void wo_rate_force(const wo_machine_rulings *rulings, const wo_force *force, const int64_t *troops,
                   int victories, wo_rating *rating, wo_text *story);

/* From 0, Untrained, to 7, Elite. */
int wo_troop_class(int bfr);
const char *wo_troop_class_name(int troop_class);

/* What a force gains for its numbers. */
int64_t wo_numbers_bonus(int64_t troops, int64_t foe_troops, bool by_threshold);

/* How an army comes to one battle, beyond its rating. */
typedef struct {
    wo_situation situation;
    int modifier;
    wo_fatigue fatigue;
} wo_footing;

/* The BR with every modifier but tactics. */
int64_t wo_modified_br(const wo_machine_rulings *rulings, const wo_rating *own,
                       const wo_rating *foe, wo_footing footing, wo_text *story);

#endif
