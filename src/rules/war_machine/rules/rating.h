/* From a force's troops to its Basic Force Rating, Troop Class and Battle Rating. */
#ifndef WO_RULES_WAR_MACHINE_RULES_RATING_H
#define WO_RULES_WAR_MACHINE_RULES_RATING_H

#include "rules/war_machine/rules/scenario.h"

/* ---- Arithmetic ----
 *
 * The sums of this file and of combat.h are inline functions without branches, so that a kernel can
 * apply them to a vector of battles. They count in `wo_troops`, which has 64 bits unless a kernel
 * defines WO_TROOPS_IN_LANES to get 32. No struct that passes between the two may hold one. */

#define WO_RULE WO_INLINE

#ifdef WO_TROOPS_IN_LANES
typedef int32_t wo_troops;
#else
typedef int64_t wo_troops;
#endif

/* All these divisions round down, and take no negative number. Vector units divide only floats, and
 * for WebAssembly the compiler takes even a constant divisor one lane at a time. */

WO_RULE wo_troops wo_halved(wo_troops amount) {
    return amount >> 1;
}

/* `amount` x `part` / `whole`, which is above 0. In lanes the result must be under 2^21: a float is
 * then within one of it, and the remainder, exact even though the products wrap, shows which way.
 */
WO_RULE wo_troops wo_proportion(wo_troops amount, wo_troops part, wo_troops whole) {
#ifdef WO_TROOPS_IN_LANES
    int32_t rough = (int32_t)((float)amount * (float)part / (float)whole);
    int32_t left = (int32_t)((uint32_t)amount * (uint32_t)part - (uint32_t)rough * (uint32_t)whole);
    return rough + (left >= whole) - (left < 0);
#else
    return (wo_troops)((wo_u128)amount * (wo_u128)part / (wo_u128)whole);
#endif
}

/* The same for larger results. Doubles are slower, but exact for any product under 2^53. */
WO_RULE wo_troops wo_large_proportion(wo_troops amount, wo_troops part, wo_troops whole) {
#ifdef WO_TROOPS_IN_LANES
    return (wo_troops)((double)amount * part / whole);
#else
    return wo_proportion(amount, part, whole);
#endif
}

/* A divisor of 0 counts as 1, so the mean of nobody is 0. */
WO_RULE wo_troops wo_quotient(wo_troops dividend, wo_troops divisor) {
#ifdef WO_TROOPS_IN_LANES
    return wo_proportion(dividend, 1, divisor + (divisor == 0));
#else
    return dividend / WO_MAX(divisor, 1);
#endif
}

/* The same for numbers that in lanes are under 2^24, for which floats are exact. */
WO_RULE wo_troops wo_small_quotient(wo_troops dividend, wo_troops divisor) {
#ifdef WO_TROOPS_IN_LANES
    return (wo_troops)((float)dividend / (float)(divisor + (divisor == 0)));
#else
    return wo_quotient(dividend, divisor);
#endif
}

/* Above, at or below 0 as the ratio of `a` to `b` is greater than, equal to or less than that of
 * `c` to `d`. */
WO_RULE int wo_compare_ratios(wo_troops a, wo_troops b, wo_troops c, wo_troops d) {
#ifdef WO_TROOPS_IN_LANES
    /* Floats give the sign of a large difference, and products that wrap give a small one exactly.
     */
    float rough = (float)a * (float)d - (float)c * (float)b;
    int32_t large = (int32_t)(rough * 0x1p-30F);
    return large ? large : (int32_t)((uint32_t)a * (uint32_t)d - (uint32_t)c * (uint32_t)b);
#else
    wo_i128 difference = (wo_i128)a * d - (wo_i128)c * b;
    return (difference > 0) - (difference < 0);
#endif
}

/* ---- The census: all that a rating needs to know of the troops ---- */

/* Sums over some of the troops. The first WO_TAGS count those with each tag. */
enum { WO_HEADS = WO_TAGS, WO_LEVELS, WO_HIGH_LEVEL, WO_CENSUS_SUMS };

typedef struct {
    wo_troops officers[WO_CENSUS_SUMS], others[WO_CENSUS_SUMS];
} wo_census;

WO_RULE int wo_high_level(bool classic) {
    return classic ? 9 : 11;
}

WO_RULE void wo_count_unit(wo_census *census, bool classic, wo_machine_unit unit,
                           wo_troops troops) {
    wo_troops *sums = unit.tags >> WO_OFFICER & 1 ? census->officers : census->others;
    sums[WO_HEADS] += troops;
    sums[WO_LEVELS] += troops * unit.level;
    sums[WO_HIGH_LEVEL] += unit.level >= wo_high_level(classic) ? troops : 0;
    for (unsigned tags = unit.tags; tags; tags &= tags - 1) {
        sums[__builtin_ctz(tags)] += troops;
    }
}

WO_RULE wo_troops wo_in_force(const wo_census *census, int sum) {
    return census->officers[sum] + census->others[sum];
}

/* ---- The five factors of the BFR ---- */

typedef enum {
    WO_LEADERSHIP,
    WO_EXPERIENCE,
    WO_TRAINING,
    WO_EQUIPMENT,
    WO_SPECIAL,
    WO_FACTORS
} wo_factor;

enum {
    WO_MOST_WEEKS = 20,
    WO_CLASSIC_MOST_MONTHS = 12,
    WO_CLASSIC_MOST_BATTLES = 10,
    WO_TROOPS_TO_AN_OFFICER = 40,
    WO_EQUIPMENT_BONUS = 5,   /* for each grade of quality, a second weapon, and armour */
    WO_CLASSIC_ARMOUR_AC = 5, /* the worst that earns it */
    WO_ONE_RACE_BONUS = 15,
};

/* What goes into the factors, after rounding and caps. */
typedef struct {
    int high_level_percent, elite_percent;
    int officers_level, others_level;
    int victories, routs;
    int weeks, weeks_with_leader, months_on_duty;
    bool too_few_officers, all_one_race; /* classic only */
} wo_terms;

WO_RULE int wo_percent_of_force(const wo_census *census, bool classic, int sum) {
    wo_troops troops = wo_in_force(census, WO_HEADS);
    wo_troops rounding = classic * WO_MAX(troops - 1, 0);
    return (int)wo_quotient(100 * wo_in_force(census, sum) + rounding, troops);
}

WO_RULE int wo_mean_level(wo_troops levels, wo_troops heads, bool classic) {
    wo_troops rounding = classic ? WO_MAX(heads - 1, 0) : wo_halved(heads);
    return (int)wo_quotient(levels + rounding, heads);
}

WO_RULE wo_terms wo_terms_of(const wo_force *force, const wo_census *census, bool classic,
                             int victories) {
    wo_troops troops = wo_in_force(census, WO_HEADS);
    int most_battles = classic ? WO_CLASSIC_MOST_BATTLES : INT32_MAX;
    int most_months = classic ? WO_CLASSIC_MOST_MONTHS : INT32_MAX;
    int weeks = WO_MIN(force->weeks, WO_MOST_WEEKS);
    bool too_few_officers =
        classic && census->officers[WO_HEADS] * WO_TROOPS_TO_AN_OFFICER < census->others[WO_HEADS];
    wo_troops officers_levels = too_few_officers ? 0 : census->officers[WO_LEVELS];
    wo_troops largest_race = WO_MAX(wo_in_force(census, WO_ELF), wo_in_force(census, WO_DWARF));
    return (wo_terms){
        .high_level_percent = wo_percent_of_force(census, classic, WO_HIGH_LEVEL),
        .elite_percent = wo_percent_of_force(census, classic, WO_ELITE),
        .officers_level = wo_mean_level(officers_levels, census->officers[WO_HEADS], classic),
        .others_level = wo_mean_level(census->others[WO_LEVELS], census->others[WO_HEADS], classic),
        .victories = WO_MIN(victories, most_battles),
        .routs = WO_MIN(force->routs, most_battles),
        .weeks = weeks,
        .weeks_with_leader = WO_MIN(force->weeks_with_leader, weeks),
        .months_on_duty = WO_MIN(force->months_on_duty, most_months),
        .too_few_officers = too_few_officers,
        .all_one_race = classic && largest_race == WO_MAX(troops, 1),
    };
}

/* Fills in the factors, and returns their sum. */
WO_RULE int wo_basic_force_rating(const wo_force *force, const wo_terms *terms,
                                  int factors[WO_FACTORS]) {
    factors[WO_LEADERSHIP] = force->leader.level + force->leader.intelligence +
                             force->leader.wisdom + force->leader.charisma + force->leader.bonuses +
                             2 * terms->high_level_percent;
    factors[WO_EXPERIENCE] =
        3 * terms->officers_level + 2 * terms->others_level + terms->victories - terms->routs;
    factors[WO_TRAINING] = terms->weeks + terms->weeks_with_leader + terms->months_on_duty;
    factors[WO_EQUIPMENT] =
        WO_EQUIPMENT_BONUS * (force->quality + force->second_weapon + force->well_armoured);
    factors[WO_SPECIAL] =
        WO_ONE_RACE_BONUS * terms->all_one_race + 2 * terms->elite_percent * !terms->all_one_race;
    return factors[WO_LEADERSHIP] + factors[WO_EXPERIENCE] + factors[WO_TRAINING] +
           factors[WO_EQUIPMENT] + factors[WO_SPECIAL];
}

/* ---- Troop Class ---- */

enum { WO_TROOP_CLASSES = 8, WO_NO_CLASS = -1 };

/* The highest BFR of each of wo_class_names. */
static const int WO_CLASS_LIMITS[WO_TROOP_CLASSES] = {20, 35, 55, 70, 80, 100, 125, INT32_MAX};

WO_RULE int wo_troop_class(int bfr) {
    int troop_class = 0;
#pragma GCC unroll 8
    for (int i = 0; i < WO_TROOP_CLASSES; i++) {
        troop_class += bfr > WO_CLASS_LIMITS[i];
    }
    return troop_class;
}

/* ---- The statements of the Battle Rating ---- */

enum { WO_ALL = 100, WO_STATEMENT_COUNT = 12 };

static const struct {
    wo_tag tag;
    int percent;
} WO_STATEMENTS[WO_STATEMENT_COUNT] = {{WO_MOUNTED, 20},    {WO_MOUNTED, 50}, {WO_MISSILE, 20},
                                       {WO_LONG_RANGE, 20}, {WO_MAGIC, 1},    {WO_MAGIC, 20},
                                       {WO_MAGIC, WO_ALL},  {WO_SPELLS, 5},   {WO_SPELLS, 30},
                                       {WO_FLYING, 1},      {WO_FLYING, 20},  {WO_FAST, WO_ALL}};

/* Whether a tag's share comes to `percent` once it is rounded. WO_ALL is never rounded. */
WO_RULE bool wo_share_reaches(const wo_census *census, bool classic, wo_tag tag, int percent) {
    bool officers_count = classic || census->others[WO_HEADS] == 0;
    wo_troops whole = census->others[WO_HEADS] + (officers_count ? census->officers[WO_HEADS] : 0);
    wo_troops part = census->others[tag] + (officers_count ? census->officers[tag] : 0);
    /* In half per cents: classic rounds up from above percent - 1, and 4e from percent - 1/2. */
    wo_troops least =
        percent == WO_ALL ? 200 * whole : (2 * percent - 1 - classic) * whole + classic;
    return 200 * part >= WO_MAX(least, 1);
}

WO_RULE bool wo_statement_is_true(const wo_census *census, bool classic, int statement) {
    wo_tag tag = WO_STATEMENTS[statement].tag;
    return (classic || tag != WO_SPELLS) &&
           wo_share_reaches(census, classic, tag, WO_STATEMENTS[statement].percent);
}

/* A tenth of the BFR, which may be negative: rounded up in classic, and down in 4e. */
WO_RULE int wo_rating_step(int bfr, bool classic) {
    enum { BELOW_ANY_BFR = -1000000 };
    return (int)wo_small_quotient(bfr + 9 * classic - BELOW_ANY_BFR, 10) + BELOW_ANY_BFR / 10;
}

/* ---- The whole rating ---- */

/* How much of a force flies, as it bears on the foe's defences. */
typedef enum { WO_FEW_FLY, WO_SOME_FLY, WO_ALL_FLY } wo_flight;

enum { WO_FLIERS_OVER_DEFENCES = 5 };

typedef struct {
    int factors[WO_FACTORS]; /* if the force is rated in full */
    int bfr;                 /* if wo_has_bfr */
    int troop_class;         /* or WO_NO_CLASS */
    int statements, step;    /* unless the BR is given */
    int br;
    int flight;
} wo_rating;

WO_RULE wo_rating wo_rate(const wo_force *force, const wo_census *census, bool classic,
                          int victories) {
    wo_rating rating = {.bfr = force->bfr, .troop_class = WO_NO_CLASS, .br = force->br};
    if (wo_is_rated_in_full(force)) {
        wo_terms terms = wo_terms_of(force, census, classic, victories);
        rating.bfr = wo_basic_force_rating(force, &terms, rating.factors);
    }
    if (wo_has_bfr(force)) {
        rating.troop_class = wo_troop_class(rating.bfr);
    } else if (force->class_given) {
        rating.troop_class = force->troop_class;
    }
    if (!force->br_given) {
#pragma GCC unroll 12
        for (int statement = 0; statement < WO_STATEMENT_COUNT; statement++) {
            rating.statements += wo_statement_is_true(census, classic, statement);
        }
        rating.step = wo_rating_step(rating.bfr, classic);
        rating.br = rating.bfr + rating.statements * rating.step;
    }
    rating.flight = wo_share_reaches(census, classic, WO_FLYING, WO_FLIERS_OVER_DEFENCES) +
                    wo_share_reaches(census, classic, WO_FLYING, WO_ALL);
    return rating;
}

/* The census of a force with these `troops` in its units. */
static inline wo_census wo_take_census(const wo_force *force, bool classic, const int64_t *troops) {
    const wo_machine_unit *units = force->roster.details;
    wo_census census = {0};
    for (size_t unit = 0; unit < force->roster.unit_count; unit++) {
        wo_count_unit(&census, classic, units[unit], (wo_troops)troops[unit]);
    }
    return census;
}

/* ---- Quick ratings ---- */

enum { WO_QUICK_ABILITY_BONUS = 10 };

static inline int wo_hit_dice_factor(int hit_dice) {
    static const int FACTORS[] = {20, 30, 30, 40, 40, 55, 55, 65, 65, 80};
    return FACTORS[WO_MIN(hit_dice, (int)WO_COUNT(FACTORS) - 1)];
}

static inline int wo_quick_br(const wo_quick_figures *quick) {
    return quick->leader_level + wo_hit_dice_factor(quick->hit_dice) +
           WO_QUICK_ABILITY_BONUS * __builtin_popcount(quick->abilities) + quick->damage;
}

#endif
