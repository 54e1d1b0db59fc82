/* Reads the rulings, and each army's troops. */
#include "rules/tokens/read/read.h"
#include "rules/tokens/tokens.h"
#include "rules/war/schedule.h"

/* ---- Keys ---- */

#define RULING(member) WO_AT(wo_token_rulings, member), .listing = WO_LISTED, .origin = WO_IMPOSED
#define TARGET_NUMBER WO_KEY_WHOLE, .least = -WO_MAX_MODIFIER, .most = WO_MAX_MODIFIER

const wo_key wo_token_ruling_keys[] = {
    {"morale_losses", "Losses that count against morale", WO_KEY_WORD, RULING(morale_by_round),
     .words = WO_WORDS("battle", "round"),
     .word_labels = WO_WORDS("Those of the whole battle", "Only this round's"),
     .help = "Which lost tokens and fallen characters weigh on a morale roll."},
    {"morale_check", "Morale is rolled after losing", WO_KEY_WORD, RULING(morale_for_leaders),
     .words = WO_WORDS("token", "token-or-leader"),
     .word_labels = WO_WORDS("A token", "A token or a character"),
     .help = "Whether a character's fall calls for a morale roll by itself."},
    {"hero_ac", "Tokens change the heroes' target AC by", WO_KEY_WORD, RULING(hero_ac),
     .words = WO_WORDS("foe-minus-own", "own-minus-foe", "absolute"),
     .word_labels = WO_WORDS("The foe's less their own", "Their own less the foe's",
                             "The difference, either way"),
     .help = "How the difference in tokens is added to the AC that a hero attacks."},
    {"both_break", "If both armies break", WO_KEY_WORD, RULING(worse_loses),
     .words = WO_WORDS("draw", "worse-loses"),
     .word_labels = WO_WORDS("It is a draw", "The one that is worse off loses"),
     .help = "Worse off is routed rather than in retreat, or else having fewer tokens."},
    {"casualty_share", "Each token not recovered costs", WO_KEY_WORD, RULING(share_by_tokens),
     .words = WO_WORDS("tenth", "starting-tokens"),
     .word_labels = WO_WORDS("A tenth of the army", "Its share of the starting tokens"),
     .help = "How much of an army is lost for good with each token."},
    {"minimum_tokens", "Fewest starting tokens", WO_KEY_WHOLE, RULING(minimum_tokens), .most = 1,
     .help = "With 1, an army under a tenth of its foe still fights, and is not overrun."},
    {"battle_dc", "Battle roll DC", TARGET_NUMBER, RULING(battle_dc), .usual = 15,
     .typical = {8, 24}, .help = "The battle roll that costs the foe a token."},
    {"morale_dc", "Morale DC", TARGET_NUMBER, RULING(morale_dc), .usual = 10, .typical = {-2, 14},
     .help = "The morale roll that holds. Missing it by 5 or more is a rout."},
    {"hero_base_ac", "Heroes' target AC", TARGET_NUMBER, RULING(hero_base_ac), .usual = 15,
     .typical = {8, 22}, .help = "The AC that a hero attacks when the tokens are even."},
    {"retreat_penalty", "Retreat penalty", TARGET_NUMBER, RULING(retreat_penalty), .usual = 2,
     .typical = {0, 6}, .help = "Taken off the parting battle roll of an army in retreat."},
    {"max_rounds", "Most rounds", WO_KEY_WHOLE, RULING(max_rounds), .least = 1,
     .most = WO_MAX_ROUNDS, .usual = 500, .typical = {4, 30},
     .help = "A battle that lasts this long is a stalemate. A round is a minute."},
    {"dead_at", "Dead at hp", WO_KEY_WHOLE, RULING(dead_at), .least = -WO_MAX_HP, .usual = -10,
     .typical = {-20, 0},
     .help = "A character who has fallen to this many hit points or fewer is dead."},
    {0},
};

static const wo_key CR_KEYS[] = {
    {"cr", "CR", WO_KEY_AMOUNT, .size = sizeof(wo_fraction), .required = true, .in_bestiary = true,
     .most = WO_MAX_CR, .parse_amount = wo_parse_cr, .typical = {0, 5}, .example = "1/2",
     .show = WO_COMMON, .help = "The challenge rating of one of these troops, such as 3 or 1/2."},
    {0},
};

static const wo_key ARMY_KEYS[] = {
    {WO_UNITS_KEY,
     WO_EACH("Unit", WO_KEY_MAP, .shorthand = "count", .example = "{count: 100, cr: 1}",
             .keys = WO_KEYS({WO_PART(wo_count_keys)}, {WO_PART(CR_KEYS)}))},
    {WO_PART(wo_roster_keys)},
    {"score", "Score", WO_KEY_AMOUNT, WO_AT(wo_token_army, bare_score),
     .most = WO_MAX_TROOPS * WO_MAX_CR, .parse_amount = wo_parse_large, .one_of = "troops",
     .typical = {400, 1000}, .absent = "Added up from the units",
     .help = "The sum of count x CR for the whole army, in place of a list of units."},
    {WO_PART(wo_scale_keys)},
    {WO_PART(wo_stance_keys)},
    {WO_PART(wo_army_character_keys)},
    {"tokens_lost", "Tokens lost", WO_KEY_WHOLE, WO_AT(wo_token_army, tokens_lost),
     .most = WO_MOST_TOKENS, .typical = {0, 2}, .group = "Already under way",
     .help = "For odds from the middle of a battle: the tokens that it has lost so far."},
    {0},
};

const wo_key wo_token_keys[] = {
    {WO_ARMIES_KEY, WO_EACH("Army", WO_KEY_MAP, .keys = ARMY_KEYS, .example = "{score: 500}")},
    {"rounds_fought", "Rounds fought", WO_KEY_WHOLE, WO_AT(wo_token_scenario, rounds_fought),
     .most = WO_MAX_ROUNDS, .typical = {0, 3}, .group = "Already under way",
     .help = "For odds from the middle of a battle: the rounds that are already over."},
    {"rulings", "Rulings", WO_KEY_MAP, WO_AT(wo_token_scenario, rulings),
     .keys = wo_token_ruling_keys, .in_file = true, .group = "House rules",
     .help = "How your table settles the points that the rules leave open."},
    {WO_WAR_KEY(wo_stance_keys, wo_unit_and_character_keys)},
    {0},
};

/* ---- Spreadsheets ---- */

enum { HIGHEST_PUBLISHED_CR = 30 };

/* The last two are Open5e's. */
static const char *const CR_HEADINGS[] = {
    "cr", "challenge rating", "challenge", "challenge rating text", "challenge rating decimal",
    NULL};

static bool is_usual_cr(wo_fraction cr) {
    if (cr.denominator == 1) {
        return cr.numerator <= HIGHEST_PUBLISHED_CR;
    }
    return cr.numerator == 1 &&
           (cr.denominator <= 4 || (cr.denominator <= 10 && cr.denominator % 2 == 0));
}

const wo_columns wo_token_columns = {
    .rating = {"cr", "CR", .headings = CR_HEADINGS},
    .parse_rating = wo_parse_cr,
    .is_usual_rating = is_usual_cr,
};

/* ---- Reading ---- */

static void read_cr(const wo_fields *unit, void *cr) {
    wo_read_keys(unit, CR_KEYS, cr);
}

static const wo_unit_format UNITS = {"score", sizeof(wo_fraction), read_cr};

/* A bare score keeps its fraction for a battle. In a war it is so many troops of CR 1. */
static void scale_bare_score(const wo_fields *fields, wo_token_army *army) {
    const int64_t most = WO_MAX_TROOPS * WO_MAX_CR;
    if (!wo_fraction_multiply(army->bare_score, army->roster.scale, &army->bare_score) ||
        wo_fraction_compare(army->bare_score, wo_whole(most)) > 0) {
        wo_fields_refuse(fields, "score", "at this scale the score is past the limit of %s",
                         wo_grouped(most).text);
        return;
    }
    army->roster.counts[0] = (int64_t)wo_fraction_of(1, army->bare_score);
    *(wo_fraction *)army->roster.details = wo_whole(1);
}

static void read_army(const wo_fields *fields, wo_token_army *army) {
    wo_read(fields, army);
    if (wo_read_roster(fields, &UNITS, &army->roster) && army->roster.bare) {
        scale_bare_score(fields, army);
    }
}

static bool count_in(int64_t *parts, wo_fraction fraction) {
    const wo_u128 most = (wo_u128)WO_MAX_TROOPS * WO_MAX_CR; /* keeps each weight within 64 bits */
    wo_u128 common = *parts % fraction.denominator
                         ? wo_lcm((uint64_t)*parts, (uint64_t)fraction.denominator)
                         : (wo_u128)*parts;
    *parts = common <= most ? (int64_t)common : 1;
    return common <= most;
}

/* Puts every CR over one denominator, so that scores are whole numbers. */
static void weigh_units(const wo_fields armies[WO_ARMIES], wo_token_scenario *scenario) {
    scenario->parts = 1;
    for (int side = 0; side < WO_ARMIES; side++) {
        const wo_token_army *army = &scenario->armies[side];
        const wo_fraction *crs = army->roster.details;
        bool fits = count_in(&scenario->parts, army->bare_score);
        for (size_t i = 0; fits && i < army->roster.unit_count; i++) {
            fits = count_in(&scenario->parts, crs[i]);
        }
        if (!fits) {
            wo_fields_refuse(&armies[side], NULL,
                             "the CRs or the score of %.80s have too many different fractions to "
                             "add up exactly; round them to a few decimals",
                             armies[side].name);
        }
    }
    for (int side = 0; side < WO_ARMIES && wo_reading_ok(armies); side++) {
        wo_token_army *army = &scenario->armies[side];
        const wo_fraction *crs = army->roster.details;
        army->weights = WO_FIELDS_NEW(armies, int64_t, army->roster.unit_count);
        for (size_t i = 0; army->weights && i < army->roster.unit_count; i++) {
            army->weights[i] = crs[i].numerator * (scenario->parts / crs[i].denominator);
        }
    }
}

bool wo_read_token_scenario(wo_fields *top, wo_fields armies[WO_ARMIES],
                            wo_token_scenario *scenario) {
    for (int side = 0; side < WO_ARMIES; side++) {
        read_army(&armies[side], &scenario->armies[side]);
        scenario->names[side] = scenario->armies[side].roster.name;
    }
    wo_read_characters(armies, &scenario->characters);
    wo_read_keys(top, wo_token_keys, scenario);
    if (scenario->rounds_fought >= scenario->rulings.max_rounds) {
        wo_fields_refuse(top, "rounds_fought",
                         "rounds_fought must be under max_rounds, which is %d",
                         scenario->rulings.max_rounds);
    }
    for (int side = 0; side < WO_ARMIES && wo_reading_ok(top); side++) {
        wo_read_stance(&armies[side], wo_rounds_of(scenario, true), &scenario->armies[side].stance);
    }
    if (wo_reading_ok(top)) {
        weigh_units(armies, scenario);
    }
    return wo_reading_ok(top);
}

bool wo_check_token_start(wo_fields armies[WO_ARMIES], const wo_token_scenario *scenario,
                          const int tokens[WO_ARMIES]) {
    if (tokens[0] == 0 && tokens[1] == 0 && !wo_war_may_divide(&armies[0]) &&
        !wo_war_may_divide(&armies[1])) {
        return wo_fields_refuse(armies, NULL,
                                "both armies have a score of 0, so there is no battle");
    }
    for (int side = 0; side < WO_ARMIES; side++) {
        int lost = scenario->armies[side].tokens_lost;
        if (lost > 0 && lost >= tokens[side]) {
            return wo_fields_refuse(&armies[side], "tokens_lost",
                                    "tokens_lost must be under the %d that %.80s starts with",
                                    tokens[side], armies[side].name);
        }
    }
    return true;
}
