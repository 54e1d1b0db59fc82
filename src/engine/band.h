/* Bands, such as "55% to 70%" or "under 10%", and conditions that put one on a measure. */
#ifndef WO_ENGINE_BAND_H
#define WO_ENGINE_BAND_H

#include "engine/measure.h"

/* A single value is a band whose ends are equal. A band with one end reaches to 0, or else to 1 or,
 * for rounds, to INFINITY. */
typedef struct {
    double low, high;
    bool over, under; /* that end itself is left out */
} wo_band;

/* Returns NULL, or why the text will not do, in words that follow the quoted text. */
const char *wo_parse_band(const char *text, wo_unit unit, wo_band *band);

/* "55% to 70%", "under 10%", "at least 4" or "60%". */
const char *wo_band_text(wo_band band, wo_unit unit, wo_arena *arena);

bool wo_band_holds(wo_band band, double value);

/* How far outside the band a value is; 0 if it is inside or at an end. */
double wo_band_distance(wo_band band, double value);

/* Whether the whole interval is inside the band, or the whole of it outside. */
bool wo_band_is_clear(wo_band band, wo_estimate estimate);

typedef struct {
    wo_measure measure;
    wo_band band;
} wo_condition;

/* Reads a measure and then a value or a band: "Vale.any_dies under 5%", "Vale=55-70%". A mistake is
 * reported at `place`. */
bool wo_parse_condition(const wo_contest *contest, const char *text, wo_place place,
                        wo_condition *condition, wo_error *error);

/* "Vale.any_dies under 5%" */
const char *wo_condition_text(wo_condition condition, wo_arena *arena);

#endif
