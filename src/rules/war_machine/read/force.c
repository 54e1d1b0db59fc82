/* Reads one force: its troops, and whatever it is rated by. */
#include "rules/war_machine/read/read.h"

#include <string.h>

enum { FAST_SPEED = 100, AVERAGE_QUALITY = 1 };

/* ---- Keys ---- */

static const wo_key LEVEL_KEYS[] = {
    {"level", "Level", WO_KEY_WHOLE, WO_AT(wo_machine_unit, level), .required = true,
     .in_bestiary = true, .parse_whole = wo_parse_level, .most = WO_MAX_LEVEL, .typical = {1, 12},
     .show = WO_COMMON,
     .help = "The level of these troops, or their Hit Dice: 4+1 counts as 4, and 1/2 as 1."},
    {0},
};

static const wo_key TAG_KEYS[] = {
    {"tags", "Tags", WO_KEY_WORDS, WO_AT(wo_machine_unit, tags), .in_bestiary = true,
     .words = wo_tag_names,
     .word_labels = WO_WORDS("Officers", "Elite", "Mounted", "Missile weapons", "Long range",
                             "Magic", "Spells", "Flying", "Fast", "Elves (classic)",
                             "Dwarves (classic)", "Warlords (elite officers)"),
     .show = WO_COMMON,
     .help = "What these troops are or have, where it counts towards the force's ratings."},
    {0},
};

#define BONUS(member)                                                                              \
    WO_KEY_MODIFIER, WO_AT(wo_force, leader.member),                                               \
        .typical = {-2, 3}, .listing = WO_LISTED, .show = WO_COMMON,                               \
        .help = "The bonus, such as +2; not the score."

static const wo_key LEADER_KEYS[] = {
    {"name", "Name", WO_KEY_TEXT, WO_AT(wo_force, leader.name), .show = WO_COMMON,
     .help = "What the results call the leader."},
    {"level", "Level", WO_KEY_WHOLE, WO_AT(wo_force, leader.level), .parse_whole = wo_parse_level,
     .most = WO_MAX_LEVEL, .typical = {1, 20}, .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The leader's own level, or Hit Dice."},
    {"int", "Intelligence bonus", BONUS(intelligence)},
    {"wis", "Wisdom bonus", BONUS(wisdom)},
    {"cha", "Charisma bonus", BONUS(charisma)},
    {"bonuses", "Or the sum of the three", WO_KEY_MODIFIER, WO_AT(wo_force, leader.bonuses),
     .typical = {-2, 9}, .listing = WO_LISTED_IF_GIVEN, .edition = "4e",
     .help = "The Intelligence, Wisdom and Charisma bonuses added up, in place of each."},
    {0},
};

#define COUNTED(member)                                                                            \
    WO_KEY_WHOLE, WO_AT(wo_force, member), .most = WO_MAX_RATING, .listing = WO_LISTED

static const wo_key TRAINING_KEYS[] = {
    {"weeks", "Weeks of training", COUNTED(weeks), .typical = {0, 25}, .show = WO_COMMON,
     .help = "Up to 20 count."},
    {"weeks_with_leader", "Weeks with the leader", COUNTED(weeks_with_leader), .typical = {0, 25},
     .show = WO_COMMON, .help = "Those of the weeks that the leader spent with the troops."},
    {"months_on_duty", "Months on duty", COUNTED(months_on_duty), .typical = {0, 15},
     .show = WO_COMMON, .help = "How long the troops have served. In classic, up to 12 count."},
    {0},
};

static const wo_key EQUIPMENT_KEYS[] = {
    {"quality", "Weapons", WO_KEY_WORD, WO_AT(wo_force, quality), WO_GIVEN(wo_force, quality_given),
     .words = WO_WORDS("poor", "average", "good", "excellent"),
     .word_labels = WO_WORDS("Poor (0)", "Average (5)", "Good (10)", "Excellent (15)"),
     .absent = "Poor in 4e, and average in classic", .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The quality of the troops' weapons."},
    {"second_weapon", "Second weapon", WO_KEY_FLAG, WO_AT(wo_force, second_weapon),
     .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The troops carry another weapon of the same quality, for 5 points."},
    {"average_ac", "Average AC", WO_KEY_AMOUNT, WO_AT(wo_force, average_ac),
     WO_GIVEN(wo_force, average_ac_given), .least = -WO_MAX_MODIFIER, .most = WO_MAX_MODIFIER,
     .typical = {2, 20}, .absent = "No bonus for armour", .show = WO_COMMON,
     .help = "Worth 5 points at 18 or more in 4e, and at 5 or less in classic."},
    {0},
};

/* What goes into a BFR, besides the leader and the units. */
static const wo_key MAKINGS_KEYS[] = {
    {"victories", "Victories", COUNTED(record.victories), .typical = {0, 12}, .group = "Experience",
     .help = "Battles that the force has won in the last ten years."},
    {"routs", "Routs", COUNTED(routs), .typical = {0, 12}, .group = "Experience",
     .help = "Times that the force was routed in the last ten years."},
    {"training", "Training", WO_KEY_MAP, WO_HERE, .keys = TRAINING_KEYS, .group = "Experience",
     .help = "A point for each week and each month."},
    {"equipment", "Equipment", WO_KEY_MAP, WO_HERE, .keys = EQUIPMENT_KEYS, .group = "Equipment",
     .help = "The troops' weapons and armour."},
    {0},
};

#define RATING(member)                                                                             \
    WO_KEY_WHOLE, WO_AT(wo_force, member), WO_GIVEN(wo_force, member##_given),                     \
        .least = -WO_MAX_RATING, .most = WO_MAX_RATING, .typical = {40, 110},                      \
        .absent = "Worked out", .listing = WO_LISTED_IF_GIVEN, .group = "Given or quick rating"

static const wo_key QUICK_KEYS[] = {
    {"leader_level", "Leader's level", WO_KEY_WHOLE, WO_AT(wo_force, quick.leader_level),
     .parse_whole = wo_parse_level, .most = WO_MAX_LEVEL, .typical = {1, 20}, .listing = WO_LISTED,
     .show = WO_COMMON, .help = "The level or the Hit Dice of whoever leads the force."},
    {"hit_dice", "Mean Hit Dice", WO_KEY_WHOLE, WO_AT(wo_force, quick.hit_dice), .required = true,
     .parse_whole = wo_parse_whole_hit_dice, .most = WO_MAX_LEVEL, .typical = {0, 9},
     .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The troops' mean Hit Dice, as the book prints them: 1/2, 1-1, 2 or 4+1."},
    {"has", "Some of the troops have", WO_KEY_WORDS, WO_AT(wo_force, quick.abilities),
     .words = wo_quick_ability_names, .synonyms = WO_WORDS("long-range", "missile"),
     .word_labels = WO_WORDS("Missile weapons", "Spells", "Magical abilities", "Flight"),
     .listing = WO_LISTED, .show = WO_COMMON,
     .help = "Each is worth 10, however few of the troops have it."},
    {"damage", "Most damage in a round", WO_KEY_WHOLE, WO_AT(wo_force, quick.damage),
     .most = WO_MAX_RATING, .typical = {4, 24}, .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The most that the commonest creature can do in one round, with all its attacks."},
    {0},
};

const wo_key wo_force_keys[] = {
    {WO_UNITS_KEY,
     WO_EACH("Unit", WO_KEY_MAP, .shorthand = "count", .example = "{count: 100, level: 1}",
             .keys =
                 WO_KEYS({WO_PART(wo_count_keys)}, {WO_PART(LEVEL_KEYS)}, {WO_PART(TAG_KEYS)}))},
    {WO_PART(wo_roster_keys)},
    {"troops", "Troops", WO_KEY_WHOLE, .most = WO_MAX_TROOPS, .one_of = "troops",
     .typical = {200, 800}, .absent = "Added up from the units",
     .help = "How many there are in all, for a force whose rating you already have."},
    {"bfr", "Basic Force Rating", RATING(bfr),
     .help = "A BFR that you already have, in place of the leader, experience and equipment."},
    {"br", "Battle Rating", RATING(br), .help = "A BR that you already have."},
    {"class", "Troop Class", WO_KEY_WORD, WO_AT(wo_force, troop_class),
     WO_GIVEN(wo_force, class_given), .words = wo_class_names,
     .absent = "From the BFR, if there is one", .listing = WO_LISTED_IF_GIVEN,
     .group = "Given or quick rating",
     .help = "For a force whose BR is given. A class two or more above the foe's is worth 10."},
    {"quick", "Quick rating", WO_KEY_MAP, WO_HERE, WO_GIVEN(wo_force, quick.given),
     .optional = true, .keys = QUICK_KEYS, .group = "Given or quick rating",
     .example = "{leader_level: 4, hit_dice: 1, damage: 8}",
     .help = "The book's short method, for monsters and mobs: it gives a BR without a leader."},
    {"leader", "Leader", WO_KEY_MAP, WO_HERE, WO_GIVEN(wo_force, has_leader), .optional = true,
     .keys = LEADER_KEYS, .example = "{level: 9}", .show = WO_COMMON,
     .help = "Who commands the force. The leader is not one of the troops."},
    {WO_PART(MAKINGS_KEYS)},
    {"average_speed", "Average speed", WO_KEY_AMOUNT, WO_AT(wo_force, average_speed),
     .most = WO_MAX_RATING, .typical = {60, 150}, .edition = "classic", .group = "Equipment",
     .help = "In feet a turn. At 100 or more the force counts as fast."},
    {"engages", "Engages", WO_KEY_TEXT, .refers = WO_NAMES_FORCE, .of_foe = true,
     .absent = "Paired off by size", .origin = WO_CHOSEN, .group = "Choice of foe",
     .help = "The foe's force that it seeks out in the first round. The highest BR chooses first."},
    {WO_PART(wo_own_history_keys), WO_HERE},
    {0},
};

/* ---- Troops ---- */

/* The book marks a monster's special abilities with asterisks, and two or more make it elite. */
static void read_unit(const wo_fields *fields, void *detail) {
    static const wo_key LEVEL_AS_TEXT[] = {
        {"level", "Level", WO_KEY_TEXT, .size = sizeof(char *), .in_bestiary = true}, {0}};
    wo_machine_unit *unit = detail;
    wo_read_keys(fields, LEVEL_KEYS, unit);
    wo_read_keys(fields, TAG_KEYS, unit);
    const char *level = NULL;
    if (wo_read_keys(fields, LEVEL_AS_TEXT, &level) && strstr(level, "**")) {
        unit->tags |= 1U << WO_ELITE;
    }
}

/* Levels count only towards the BFR, so a force whose rating is given need not have them. */
static void read_rated_unit(const wo_fields *fields, void *unit) {
    const wo_node *level = wo_field(fields, "level");
    if (level && !wo_is_from_roster(fields, level->place)) {
        wo_read_keys(fields, LEVEL_KEYS, unit);
    }
    wo_read_keys(fields, TAG_KEYS, unit);
}

static const wo_unit_format UNITS = {"troops", sizeof(wo_machine_unit), read_unit};
static const wo_unit_format RATED_UNITS = {"troops", sizeof(wo_machine_unit), read_rated_unit};

static void imply_tags(wo_force *force, wo_edition edition) {
    wo_machine_unit *units = force->roster.details;
    bool all_fast = wo_fraction_compare(force->average_speed, wo_whole(FAST_SPEED)) >= 0;
    for (size_t i = 0; i < force->roster.unit_count && !force->roster.bare; i++) {
        if (units[i].tags >> WO_WARLORD & 1) {
            units[i].tags = (units[i].tags ^ 1U << WO_WARLORD) | 1U << WO_OFFICER | 1U << WO_ELITE;
        }
        units[i].tags |= (units[i].tags >> WO_LONG_RANGE & 1) << WO_MISSILE;
        if (edition == WO_FOURTH_EDITION) {
            units[i].tags |= (units[i].tags >> WO_SPELLS & 1) << WO_MAGIC;
        } else {
            units[i].tags |= (unsigned)all_fast << WO_FAST;
        }
    }
}

static void read_troops(const wo_fields *fields, wo_roster *roster) {
    bool is_rated = wo_field(fields, "bfr") || wo_field(fields, "br") || wo_field(fields, "quick");
    if (wo_read_roster(fields, is_rated ? &RATED_UNITS : &UNITS, roster) && roster->bare) {
        wo_fields troops = wo_fields_open(fields, "troops");
        wo_read(&troops, roster->counts);
        roster->counts[0] = wo_scale_count(&troops, NULL, roster->counts[0], roster->scale);
    }
}

/* ---- What it is rated by ---- */

static bool is_well_armoured(const wo_force *force, const wo_machine_rulings *rulings) {
    if (!force->average_ac_given) {
        return false;
    }
    return rulings->edition == WO_CLASSIC
               ? wo_fraction_compare(force->average_ac, wo_whole(WO_CLASSIC_ARMOUR_AC)) <= 0
               : wo_fraction_compare(force->average_ac,
                                     wo_whole(rulings->armour_from_15 ? 15 : 18)) >= 0;
}

static void read_makings(const wo_fields *fields, const wo_machine_rulings *rulings,
                         wo_force *force) {
    bool classic = rulings->edition == WO_CLASSIC;
    wo_fields makings = *fields;
    makings.secondary |= !force->has_leader; /* they are no use beside a given BFR */
    wo_read_keys(&makings, MAKINGS_KEYS, force);
    if (classic && !force->quality_given) {
        force->quality = AVERAGE_QUALITY;
    }
    force->well_armoured = is_well_armoured(force, rulings);
}

static void check_sources(const wo_fields *fields, const wo_force *force) {
    bool given = force->bfr_given || force->br_given;
    if (force->quick.given && (given || force->has_leader)) {
        wo_fields_refuse(fields, "quick",
                         "a 'quick' rating stands in place of 'leader', 'bfr' and 'br'; remove one "
                         "or the other");
    } else if (given && force->has_leader) {
        wo_fields_refuse(
            fields, "leader",
            "a given 'bfr' or 'br' already counts the leader; remove one or the other");
    } else if (!given && !force->quick.given && force->roster.bare) {
        wo_fields_refuse(fields, "br",
                         "%.80s has only 'troops', and so needs 'bfr' or 'br', or a 'quick' "
                         "rating; or list its 'units'",
                         fields->name);
    } else if (!given && !force->quick.given && !force->has_leader) {
        wo_fields_refuse(fields, "leader",
                         "%.80s needs a 'leader' to be rated, or else a 'bfr' or 'br'",
                         fields->name);
    }
}

static void check_class(const wo_fields *fields, const wo_force *force) {
    if (!force->class_given) {
        return;
    }
    if (!force->br_given && !force->bfr_given) {
        wo_fields_refuse(
            fields, "class",
            "'class' goes beside a given 'br', and %.80s has its rating worked out; remove 'class'",
            fields->name);
    } else if (force->bfr_given && wo_troop_class(force->bfr) != force->troop_class) {
        wo_fields_refuse(fields, "class",
                         "class: a BFR of %d is %s, not %s; remove 'class' or 'bfr'", force->bfr,
                         wo_class_names[wo_troop_class(force->bfr)],
                         wo_class_names[force->troop_class]);
    }
}

void wo_read_force(const wo_fields *fields, const wo_machine_rulings *rulings, wo_force *force) {
    read_troops(fields, &force->roster);
    wo_read_keys(fields, wo_force_keys, force);
    read_makings(fields, rulings, force);
    check_sources(fields, force);
    check_class(fields, force);
    if (force->quick.given) {
        force->br = wo_quick_br(&force->quick);
        force->br_given = true;
    }
    if (wo_reading_ok(fields)) {
        imply_tags(force, rulings->edition);
        wo_look_for_slips(fields, rulings, force);
    }
}
