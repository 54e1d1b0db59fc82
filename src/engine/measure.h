/* Measures: the figures that a user can ask about by name, such as "Horde.wins" or "Mira.falls".
 * They are made from wo_odds and wo_outcome alone, so they know no rule set. */
#ifndef WO_ENGINE_MEASURE_H
#define WO_ENGINE_MEASURE_H

#include "engine/contest.h"
#include "engine/statistics.h"

typedef enum {
    WO_MEASURE_WINS,
    WO_MEASURE_DRAW,
    WO_MEASURE_STALEMATE,
    WO_MEASURE_HELD, /* these five are in the order of wo_ending */
    WO_MEASURE_RETREATED,
    WO_MEASURE_ROUTED,
    WO_MEASURE_DESTROYED,
    WO_MEASURE_OVERRUN,
    WO_MEASURE_LOSS,
    WO_MEASURE_ANY_FALLS,
    WO_MEASURE_ANY_DIES,
    WO_MEASURE_FALLS,
    WO_MEASURE_DIES,
    WO_MEASURE_WITHDRAWS,
    WO_MEASURE_ROUNDS,
    WO_MEASURE_KINDS,
} wo_measure_kind;

/* A chance and a share are from 0 to 1, and are shown as percentages. */
typedef enum { WO_UNIT_CHANCE, WO_UNIT_SHARE, WO_UNIT_ROUNDS } wo_unit;

/* A measure of one contest. wo_measure_in gives the same one in another. */
typedef struct {
    wo_measure_kind kind;
    int army;            /* whose it is (a character's too), or -1 */
    int character;       /* an index into the contest's `characters`, or -1 */
    const char *subject; /* the contest's name for that army or character, or NULL */
} wo_measure;

enum { WO_MOST_MEASURES = WO_ARMIES * (WO_MEASURE_KINDS + 3 * WO_MAX_CHARACTERS) };

typedef struct {
    wo_measure items[WO_MOST_MEASURES];
    size_t count;
} wo_measures;

/* All that apply, in the order of the `measures` table. The first four are the wo_results. */
void wo_list_measures(const wo_contest *contest, wo_measures *measures);

/* `army` is ignored for a draw, a stalemate and the rounds. */
wo_measure wo_army_measure(const wo_contest *contest, wo_measure_kind kind, int army);
wo_measure wo_character_measure(const wo_contest *contest, wo_measure_kind kind, int character);
wo_measure wo_result_measure(const wo_contest *contest, wo_result result);

/* Finds a measure by its name, spelt loosely; an army's name alone stands for its `wins`. Though
 * they are not listed, an army without characters has `any_falls` and `any_dies`, which are 0. */
bool wo_match_measure(const wo_contest *contest, const char *name, wo_measure *measure);

/* The same, but a name that does not match is a mistake at `place`. */
bool wo_find_measure(const wo_contest *contest, const char *name, wo_place place,
                     wo_measure *measure, wo_error *error);

/* The measure of the same name in another contest. False if it has none. */
bool wo_measure_in(const wo_contest *contest, wo_measure measure, wo_measure *same);

/* Whether two measures have the same name, though they may be of different contests. */
bool wo_same_measure(wo_measure a, wo_measure b);

/* Adds what decides a contest's list of measures. */
void wo_fingerprint_measures(wo_fingerprint *print, const wo_contest *contest);

const char *wo_measure_name(wo_measure measure, wo_arena *arena);  /* "Vale.any_falls" */
const char *wo_measure_label(wo_measure measure, wo_arena *arena); /* "Anyone of Vale falls" */
wo_unit wo_measure_unit(wo_measure measure);

/* 1 if more of it is good for this army, -1 if it is bad, and 0 if it is neither. */
int wo_measure_sign(wo_measure measure, int army);

/* Its value and 95% interval, in the odds of its own contest. Exact odds give no width. */
wo_estimate wo_measure_estimate(wo_measure measure, const wo_odds *odds);

/* The last part of the name of any measure of this kind: "routed". */
const char *wo_measure_word(wo_measure_kind kind);

#endif
