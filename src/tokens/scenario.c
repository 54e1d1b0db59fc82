#include "tokens/scenario.h"

#include <string.h>

#include "input/number.h"

const char *const wo_trait_names[] = {"cowardly", "fearless", "fortified", "cannot-retreat", NULL};
const char *const wo_terrain_names[] = {"none", "slight", "minor", "major", NULL};

static void read_rulings(wo_fields *top, wo_token_rulings *rulings) {
    static const char *const LOSSES[] = {"battle", "round", NULL};
    static const char *const CHECK[] = {"token", "token-or-leader", NULL};
    static const char *const HERO_AC[] = {"foe-minus-own", "own-minus-foe", "absolute", NULL};
    static const char *const BOTH_BREAK[] = {"draw", "worse-loses", NULL};
    static const char *const SHARE[] = {"tenth", "starting-tokens", NULL};
    const int most = WO_MAX_MODIFIER;

    wo_fields fields = wo_fields_open(top, "rulings", NULL);
    rulings->morale_by_round = wo_field_word(&fields, "morale_losses", LOSSES);
    rulings->morale_for_leaders = wo_field_word(&fields, "morale_check", CHECK);
    rulings->hero_ac = (wo_hero_ac)wo_field_word(&fields, "hero_ac", HERO_AC);
    rulings->worse_loses = wo_field_word(&fields, "both_break", BOTH_BREAK);
    rulings->share_by_tokens = wo_field_word(&fields, "casualty_share", SHARE);
    rulings->minimum_tokens = wo_field_number(&fields, "minimum_tokens", 0, 1, 0);
    rulings->battle_dc = wo_field_number(&fields, "battle_dc", -most, most, 15);
    rulings->morale_dc = wo_field_number(&fields, "morale_dc", -most, most, 10);
    rulings->hero_base_ac = wo_field_number(&fields, "hero_base_ac", -most, most, 15);
    rulings->retreat_penalty = wo_field_number(&fields, "retreat_penalty", -most, most, 2);
    rulings->max_rounds = wo_field_number(&fields, "max_rounds", 1, WO_MAX_ROUNDS, 500);
    wo_fields_close(&fields);
}

void wo_read_stance(wo_fields *fields, wo_stance *stance) {
    stance->terrain = wo_field_word(fields, "terrain", wo_terrain_names);
    stance->plan = wo_field_modifiers(fields, "plan", WO_MAX_ROUNDS + 1);
    stance->traits = wo_field_words(fields, "traits", wo_trait_names);
    const wo_node *order = wo_field(fields, "retreat_at");
    if (order) {
        stance->retreat_at = wo_field_number(fields, "retreat_at", 0, WO_MOST_TOKENS, 0);
    }
    if (order && stance->traits >> WO_CANNOT_RETREAT & 1) {
        wo_fields_refuse(fields, order,
                         "%.80s has both 'retreat_at' and the trait cannot-retreat; remove one, or "
                         "write `retreat_at: null` for one battle of a war",
                         fields->name);
    }
}

static void read_cr(wo_fields *unit, void *detail) {
    wo_fraction *cr = detail;
    const wo_node *node = wo_unit_field(unit, "cr", true);
    const char *text = wo_value_text(unit, "cr", node);
    const char *cause = text ? wo_parse_cr(text, cr) : NULL;
    if (cause) {
        wo_fields_refuse(unit, node, "the CR of %.80s: '%.80s' %s", unit->name, text, cause);
    }
}

static const wo_unit_format UNITS = {"score", sizeof(wo_fraction), read_cr};

/* A bare score keeps its fraction for a battle. In a war it is so many troops of CR 1. */
static void read_bare_score(wo_fields *fields, const wo_node *node, wo_token_army *army) {
    const int64_t most = WO_MAX_TROOPS * WO_MAX_CR;
    wo_fraction score = wo_value_amount(fields, "score", node, most);
    const char *point = strchr(node->text, '.');
    if (point && point - node->text <= 3 && strlen(point) == 4 &&
        score.numerator >= score.denominator && point[3] == '0') {
        wo_fields_refuse(
            fields, node,
            "score: '%s' could have decimals or thousands; write thousands without the "
            "point, or use fewer decimals",
            node->text);
    }
    if (!wo_fraction_multiply(score, army->roster.scale, &army->bare_score) ||
        wo_fraction_compare(army->bare_score, wo_whole(most)) > 0) {
        wo_fields_refuse(fields, node, "at this scale the score is past the limit of %s",
                         wo_grouped(most).text);
        return;
    }
    army->roster.counts[0] = (int64_t)wo_fraction_of(1, army->bare_score);
    *(wo_fraction *)army->roster.details = wo_whole(1);
}

static void read_army(wo_fields *fields, wo_token_army *army) {
    army->bare_score = wo_whole(0);
    const wo_node *score = wo_read_roster(fields, &UNITS, &army->roster);
    if (score) {
        read_bare_score(fields, score, army);
    }
    wo_read_stance(fields, &army->stance);
    army->tokens_lost = wo_field_whole(fields, "tokens_lost", 0, WO_MOST_TOKENS, 0);
}

static bool count_in(int64_t *parts, wo_fraction fraction) {
    const int64_t most = WO_MAX_TROOPS * WO_MAX_CR; /* keeps each weight within 64 bits */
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
    }
    wo_read_cast(armies, &scenario->cast);
    for (int side = 0; side < WO_ARMIES; side++) {
        wo_fields_close(&armies[side]);
        wo_require_roster(&armies[side], &UNITS, &scenario->armies[side].roster);
    }
    read_rulings(top, &scenario->rulings);
    scenario->rounds_fought = wo_field_whole(top, "rounds_fought", 0, WO_MAX_ROUNDS, 0);
    if (scenario->rounds_fought >= scenario->rulings.max_rounds) {
        wo_fields_refuse(top, wo_field(top, "rounds_fought"),
                         "rounds_fought must be under max_rounds, which is %d",
                         scenario->rulings.max_rounds);
    }
    if (wo_reading_ok(top)) {
        weigh_units(armies, scenario);
    }
    return wo_reading_ok(top);
}

bool wo_check_token_start(wo_fields armies[WO_ARMIES], const wo_token_scenario *scenario,
                          const int tokens[WO_ARMIES]) {
    if (tokens[0] == 0 && tokens[1] == 0) {
        return wo_fields_refuse(armies, NULL,
                                "both armies have a score of 0, so there is no battle");
    }
    for (int side = 0; side < WO_ARMIES; side++) {
        int lost = scenario->armies[side].tokens_lost;
        if (lost > 0 && lost >= tokens[side]) {
            return wo_fields_refuse(&armies[side], wo_field(&armies[side], "tokens_lost"),
                                    "tokens_lost must be under the %d that %.80s starts with",
                                    tokens[side], armies[side].name);
        }
    }
    return true;
}
