/* Measures: the figures that a user can ask about by name, such as "Horde.wins" or "Mira.falls".
 * They are made from wo_odds and wo_outcome alone, so they know no rule set. */
#ifndef WO_ENGINE_MEASURE_H
#define WO_ENGINE_MEASURE_H

#include "engine/contest.h"
#include "engine/tables.h"

/* ---- Naming, listing and estimating them (measure.c) ---- */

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
    WO_MEASURE_FOUGHT,
    WO_MEASURE_BATTLE_WINS, /* given that the battle is fought */
    WO_MEASURE_PART_LOSS,   /* of a unit or a force */
    WO_MEASURE_KINDS,
} wo_measure_kind;

/* A chance and a share are from 0 to 1, and are shown as percentages. */
typedef enum { WO_UNIT_CHANCE, WO_UNIT_SHARE, WO_UNIT_ROUNDS } wo_unit_of_measure;

/* A measure of one contest. wo_measure_in gives the same one in another. */
typedef struct {
    wo_measure_kind kind;
    int army;            /* whose it is (a character's too), or -1 */
    int character;       /* an index into the contest's `characters`, or -1 */
    const char *subject; /* the contest's name for that army or character, or NULL */
    const char *detail; /* its name for the battle of a war, or for the part of the army; or NULL */
    size_t index;       /* of that battle or part */
} wo_measure;

enum {
    WO_MOST_MEASURES = WO_ARMIES * (WO_MEASURE_KINDS + 3 * WO_MAX_CHARACTERS) +
                       3 * WO_MAX_WAR_BATTLES + WO_MOST_WATCHED_PARTS
};

typedef struct {
    wo_measure items[WO_MOST_MEASURES];
    size_t count;
} wo_measures;

/* An army may have 100,000 units, so only the losses of these are worked out. */
typedef struct {
    wo_measure items[WO_MOST_WATCHED_PARTS];
    size_t count;
} wo_watched_parts;

/* All that apply, in the order of the `measures` table: the four wo_results first, and those of the
 * watched parts that the contest has last. `parts` may be NULL. */
void wo_list_measures(const wo_contest *contest, const wo_watched_parts *parts,
                      wo_measures *measures);

/* `army` is ignored for a draw, a stalemate and the rounds. */
wo_measure wo_army_measure(const wo_contest *contest, wo_measure_kind kind, int army);
wo_measure wo_character_measure(const wo_contest *contest, wo_measure_kind kind, int character);
wo_measure wo_result_measure(const wo_contest *contest, wo_result result);
wo_measure wo_part_measure(const wo_contest *contest, wo_part part);

/* That a war's battle is won by this army, or for an `army` of -1, that it is fought. */
wo_measure wo_battle_measure(const wo_contest *contest, int battle, int army);

/* Finds a measure by its name, spelt loosely; an army's name alone stands for its `wins`. For an
 * army without characters, `any_falls` and `any_dies` are not listed, but match and are 0. */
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
wo_unit_of_measure wo_measure_unit(wo_measure measure);

/* 1 if more of it is good for this army, -1 if it is bad, and 0 if it is neither. */
int wo_measure_sign(wo_measure measure, int army);

/* Adds the loss of a part to the odds, from the troops that it lost. */
void wo_add_part_loss(wo_odds *odds, const wo_contest *contest, wo_measure part, wo_moments lost);

/* Its value and 95% interval, in the odds of its own contest. Exact odds give no width. It is NaN
 * for the wins of a battle that is never fought, and for a part that was not watched. */
wo_estimate wo_measure_estimate(wo_measure measure, const wo_odds *odds);

/* The last part of the name of any measure of this kind: "routed". */
const char *wo_measure_word(wo_measure_kind kind);

/* ---- Bands, such as "under 10%", and conditions that put one on a measure (band.c) ---- */

/* A single value is a band whose ends are equal. A band with one end reaches to 0, or else to 1 or,
 * for rounds, to INFINITY. */
typedef struct {
    double low, high;
    bool over, under; /* that end itself is left out */
} wo_band;

/* Returns NULL, or why the text will not do, in words that follow the quoted text. */
const char *wo_parse_band(const char *text, wo_unit_of_measure unit, wo_band *band);

/* "55% to 70%", "under 10%", "at least 4" or "60%". */
const char *wo_band_text(wo_band band, wo_unit_of_measure unit, wo_arena *arena);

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

/* ---- Changes between two contests (finding.c) ----
 *
 * Comparing two contests battle by battle, with the same dice. Most battles go the same way in
 * both, so the change in a measure is known far better than the measure itself. */

enum { WO_MOST_PAIRED_CHARACTERS = WO_ARMIES * WO_MAX_CHARACTERS };

/* The battles in which something happened only in the base, and only in the variant. */
typedef struct {
    uint64_t lost, gained;
} wo_flips;

/* Sums of how far an amount fell, how far it rose, and the squares of both. */
typedef struct {
    uint64_t falls[WO_SUM_SIZE], rises[WO_SUM_SIZE], squares[WO_SUM_SIZE];
} wo_shifts;

/* A battle of a war is won by one army or the other, or else: */
enum { WO_BATTLE_UNDECIDED = WO_ARMIES, WO_BATTLE_SKIPPED, WO_BATTLE_STATES };

/* Nothing but counters, so that it can be part of a tally. Armies and characters have the variant's
 * numbers. */
typedef struct {
    uint64_t results[WO_RESULTS][WO_RESULTS]; /* the base's, and then the variant's */
    uint64_t endings[WO_ARMIES][WO_ENDINGS][WO_ENDINGS];
    wo_flips any_fell[WO_ARMIES], any_died[WO_ARMIES];
    wo_flips fell[WO_MOST_PAIRED_CHARACTERS], died[WO_MOST_PAIRED_CHARACTERS],
        withdrew[WO_MOST_PAIRED_CHARACTERS];
    wo_shifts loss[WO_ARMIES], rounds;

    /* A tally has only as much of these two as its survey needs. */
    wo_shifts parts[WO_MOST_WATCHED_PARTS];
    uint64_t battles[WO_MAX_WAR_BATTLES][WO_BATTLE_STATES]
                    [WO_BATTLE_STATES]; /* by the base's number */
} wo_paired_counts;

size_t wo_count_of_pair_counters(const wo_contest *base, size_t part_count);

/* Which of the base's armies, characters and battles is which of the variant's. */
typedef struct {
    int base_army[WO_ARMIES];            /* by the variant's number */
    uint64_t base_characters[WO_ARMIES]; /* likewise: a bit for each in that army */
    uint64_t characters[WO_ARMIES];      /* the same of the variant */
    int8_t
        character_at[WO_MOST_PAIRED_CHARACTERS]; /* by the base's number; -1 if he is not there */
    bool has_characters, characters_moved;
    int8_t battle_at[WO_MAX_WAR_BATTLES]; /* by the base's number; -1 if it is not there */
    int base_battles, battles;

    /* The variant's watched parts. For each, `troop_shares` is WO_WHOLE_ARMY divided by its troops,
     * in the base and then in the variant. */
    wo_part parts[WO_MOST_WATCHED_PARTS];
    double troop_shares[WO_MOST_WATCHED_PARTS][2];
    size_t part_count;
} wo_pairing;

wo_pairing wo_pair_contests(const wo_contest *base, const wo_contest *variant,
                            const wo_watched_parts *parts);

enum { WO_MOST_PAIRED_AT_ONCE = 4096 }; /* so that a sum of squares fits 64 bits */

/* Adds the differences between the same battles of the base and of the variant. */
void wo_count_pairs(const wo_pairing *pairing, const wo_batch *base, const wo_batch *variant,
                    wo_paired_counts *pairs);

/* ---- What a survey found for one contest (finding.c) ---- */

/* Its measures, and how they differ from a base's. The contests must outlive it. */
typedef struct {
    const wo_contest *contest;
    wo_odds odds;    /* `total` is the battles fought, or WO_CERTAINTY */
    bool unfinished; /* cancelled part way; see `reports_cancelled` */

    const wo_contest *base;        /* NULL unless the survey has one */
    wo_paired_counts pairs;        /* if it was sampled */
    wo_odds base_odds;             /* if it was solved */
    const wo_watched_parts *parts; /* of the survey */
} wo_finding;

/* These take a measure of any contest, and go by its name. They give NaN if the finding's contest
 * has no such measure or, for a change, if the base has none. */
wo_estimate wo_finding_value(const wo_finding *finding, wo_measure measure);
wo_estimate wo_finding_change(const wo_finding *finding, wo_measure measure);

/* The margin that `precision` is held against: the widest of the results' chances and of some more
 * measures. Against a base it is that of their changes, and only wins count among the results. */
double wo_finding_margin(const wo_finding *finding, const wo_measure *more, size_t more_count);

#endif
