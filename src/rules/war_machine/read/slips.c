/* Looks for keys of a force that are valid, but that the writer cannot have meant. */
#include "rules/war_machine/read/read.h"

/* ---- Ability scores in place of bonuses ---- */

/* Classic bonuses stop at +3 and 4e's at about +10, while few leaders have a score under 8. */
enum { MOST_CLASSIC_BONUS = 5, MOST_4E_BONUS = 10, LEAST_USUAL_SCORE = 8 };

static const char *const ABILITIES[] = {"int", "wis", "cha"};

/* The first ability that looks like a score, or -1. One that has a plus sign is a bonus. */
static int find_score(const wo_fields *leader, const int values[], bool classic) {
    int given = 0;
    int usual_scores = 0;
    int first = -1;
    for (int i = 0; i < (int)WO_COUNT(ABILITIES); i++) {
        const wo_node *node = wo_field(leader, ABILITIES[i]);
        given += node != NULL;
        if (!node || node->text[0] == '+' || values[i] <= MOST_CLASSIC_BONUS) {
            continue;
        }
        if (classic || values[i] > MOST_4E_BONUS) {
            return i;
        }
        usual_scores += values[i] >= LEAST_USUAL_SCORE;
        first = first < 0 ? i : first;
    }
    return given > 1 && usual_scores == given ? first : -1;
}

static int bonus_for_score(int score, bool classic) {
    return classic ? (score >= 9) + (score >= 13) + (score >= 16) + (score >= 18) - 1
                   : score / 2 - 5;
}

#define LOOKS_LIKE_A_SCORE                                                                         \
    "%s: %d looks like an ability score, and this takes the bonus, which would be %+d; if the "    \
    "bonus really is so high, write +%d"

/* A value that is not in the file may be one point of a sweep, which has to be fought. */
static void check_abilities(const wo_fields *fields, const wo_force *force, bool classic) {
    const int values[] = {force->leader.intelligence, force->leader.wisdom, force->leader.charisma};
    wo_fields leader = wo_fields_open(fields, "leader");
    int found = find_score(&leader, values, classic);
    if (found < 0) {
        return;
    }
    const char *name = ABILITIES[found];
    int score = values[found];
    if (wo_field(&leader, name)->place.line == 0) {
        wo_warn(&leader, name, LOOKS_LIKE_A_SCORE, name, score, bonus_for_score(score, classic),
                score);
    } else {
        wo_fields_refuse(&leader, name, LOOKS_LIKE_A_SCORE, name, score,
                         bonus_for_score(score, classic), score);
    }
}

static void check_sum_of_bonuses(const wo_fields *fields) {
    wo_fields leader = wo_fields_open(fields, "leader");
    for (size_t i = 0; i < WO_COUNT(ABILITIES) && wo_field(&leader, "bonuses"); i++) {
        if (wo_field(&leader, ABILITIES[i])) {
            wo_fields_refuse(&leader, "bonuses",
                             "'bonuses' is the sum of 'int', 'wis' and 'cha', so '%s' would count "
                             "twice; give the sum or the three",
                             ABILITIES[i]);
        }
    }
}

/* ---- The other edition ---- */

/* An unarmoured man has AC 9 in classic and AC 10 in 4e, where speeds are a few squares. */
enum { WORST_CLASSIC_AC = 9, MOST_CLASSIC_PENALTY = 3, LEAST_SPEED_IN_FEET = 30 };

static bool has_classic_ac(const wo_force *force) {
    return wo_fraction_compare(force->average_ac, wo_whole(WORST_CLASSIC_AC + 1)) < 0;
}

static bool has_statements(const wo_force *force) {
    return !force->br_given && !force->roster.bare;
}

static int64_t elves_and_dwarves(const wo_census *census) {
    return wo_in_force(census, WO_ELF) + wo_in_force(census, WO_DWARF);
}

static void refuse_without_edition(const wo_fields *fields, const char *key, const char *sign) {
    wo_fields_refuse(fields, key,
                     "%s belongs to the classic rules, but no edition is named and the default is "
                     "4e; add `edition: classic` at the top, or `edition: 4e` if that is right",
                     sign);
}

/* A mixed force may have been left with only its elves, which says nothing of the edition. */
static bool has_empty_unit(const wo_roster *roster) {
    for (size_t unit = 0; unit < roster->unit_count; unit++) {
        if (roster->counts[unit] == 0) {
            return true;
        }
    }
    return false;
}

static void require_edition(const wo_fields *fields, const wo_force *force,
                            const wo_census *census) {
    if (wo_is_rated_in_full(force) && force->average_ac_given && has_classic_ac(force)) {
        wo_fields equipment = wo_fields_open(fields, "equipment");
        refuse_without_edition(&equipment, "average_ac", "an AC under 10");
    }
    if (has_statements(force) &&
        wo_fraction_compare(force->average_speed, wo_whole(LEAST_SPEED_IN_FEET)) >= 0) {
        refuse_without_edition(fields, "average_speed", "an 'average_speed' in feet");
    }
    if (wo_is_rated_in_full(force) && wo_terms_of(force, census, true, 0).all_one_race &&
        !has_empty_unit(&force->roster)) {
        refuse_without_edition(fields, NULL, "a force that is all tagged 'elf' or 'dwarf'");
    }
}

/* No classic AC is past 12, and a 4e AC low enough for classic's bonus was meant for that. */
static void check_armour_scale(const wo_fields *fields, const wo_force *force, bool classic) {
    if (!wo_is_rated_in_full(force) || !force->average_ac_given ||
        has_classic_ac(force) == classic) {
        return;
    }
    wo_fields equipment = wo_fields_open(fields, "equipment");
    wo_numeral ac = wo_fraction_text(force->average_ac);
    const char *scale = classic ? "the classic edition, where lower is better and 9 is no armour"
                                : "4e, where higher is better and 10 is no armour";
    bool impossible =
        classic ? wo_fraction_compare(force->average_ac,
                                      wo_whole(WORST_CLASSIC_AC + MOST_CLASSIC_PENALTY)) > 0
                : wo_fraction_compare(force->average_ac, wo_whole(WO_CLASSIC_ARMOUR_AC)) <= 0;
    if (impossible) {
        wo_fields_refuse(
            &equipment, "average_ac", "average_ac: no AC is %s in %s; %s", ac.text, scale,
            classic ? "give the descending AC (chain mail is 5), or write `edition: 4e`"
                    : "give the ascending AC (plate is 18), or write `edition: classic`");
    } else {
        wo_warn(&equipment, "average_ac", "an AC of %s earns nothing in %s", ac.text, scale);
    }
}

static void warn_of_other_edition(const wo_fields *fields, const wo_census *census, bool classic) {

    if (!classic && wo_field(fields, "average_speed")) {
        wo_warn(fields, "average_speed", "'average_speed' has no effect in 4e; tag units 'fast'");
    }
    if (!classic && elves_and_dwarves(census) > 0) {
        wo_warn(fields, NULL, "the tags 'elf' and 'dwarf' have no effect in 4e");
    }
}

/* ---- Keys beside a rating that is given ---- */

static void warn_of_unused_makings(const wo_fields *fields, const wo_force *force) {
    static const char *const MAKINGS[] = {"victories", "routs", "training", "equipment"};
    const char *rating = force->quick.given ? "quick" : force->br_given ? "br" : "bfr";
    for (size_t i = 0; i < WO_COUNT(MAKINGS) && !wo_is_rated_in_full(force); i++) {
        if (wo_field(fields, MAKINGS[i])) {
            wo_warn(fields, MAKINGS[i], "'%s' has no effect, since '%s' gives the rating",
                    MAKINGS[i], rating);
        }
    }
    if (wo_field(fields, "average_speed") && !has_statements(force)) {
        wo_warn(fields, "average_speed",
                "'average_speed' has no effect, since '%s' gives the rating", rating);
    }
}

void wo_look_for_slips(const wo_fields *fields, const wo_machine_rulings *rulings,
                       const wo_force *force) {
    bool classic = rulings->edition == WO_CLASSIC;
    wo_census census = wo_take_census(force, classic, force->roster.counts);
    if (!wo_node_get(fields->reader->root, "edition")) {
        require_edition(fields, force, &census);
    }
    check_abilities(fields, force, classic);
    check_sum_of_bonuses(fields);
    check_armour_scale(fields, force, classic);
    warn_of_other_edition(fields, &census, classic);
    warn_of_unused_makings(fields, force);
}
