#include "war_machine/scenario.h"

#include "war/schedule.h"
#include "war_machine/war_machine.h"

enum { QUICK_SPEED = 100, CLASSIC_ARMOUR_AC = 5 };

const char *const wo_tag_names[] = {"officer",    "elite", "mounted", "missile",
                                    "long-range", "magic", "spells",  "flying",
                                    "fast",       "elf",   "dwarf",   NULL};
const char *const wo_fatigue_names[] = {"none", "moderate", "serious", NULL};

#define RULING(member) WO_AT(wo_machine_rulings, member), .listing = WO_LISTED, .origin = WO_IMPOSED

static const wo_key RULING_KEYS[] = {
    {"tie", "On a tied roll", WO_KEY_WORD, RULING(ties_draw), .words = WO_WORDS("reroll", "draw"),
     .word_labels = WO_WORDS("Roll again", "It is a draw, with no losses"),
     .help = "The book has no rule for equal totals."},
    {"ratio", "Troop ratio", WO_KEY_WORD, RULING(ratio_by_threshold),
     .words = WO_WORDS("round-up", "threshold"),
     .word_labels = WO_WORDS("Rounds up to the next column", "Must reach the column"),
     .help = "Rounding up, 101 troops against 100 gain the bonus for 1.5 to 1."},
    {"armour_ac", "Mean AC for the armour bonus", WO_KEY_WORD, RULING(armour_from_15),
     .words = WO_WORDS("18", "15"), .edition = "4e", .help = "The 4e text gives both numbers."},
    {0},
};

static const wo_key LEVEL_KEYS[] = {
    {"level", "Level", WO_KEY_WHOLE, WO_AT(wo_machine_unit, level), .required = true,
     .in_bestiary = true, .most = WO_MAX_LEVEL, .typical = {1, 12}, .show = WO_COMMON,
     .help = "The level or the Hit Dice of these troops."},
    {0},
};

static const wo_key TAG_KEYS[] = {
    {"tags", "Tags", WO_KEY_WORDS, WO_AT(wo_machine_unit, tags), .in_bestiary = true,
     .words = wo_tag_names, .show = WO_COMMON,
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
    {"level", "Level", WO_KEY_WHOLE, WO_AT(wo_force, leader.level), .most = WO_MAX_LEVEL,
     .typical = {1, 20}, .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The leader's own level."},
    {"int", "Intelligence bonus", BONUS(intelligence)},
    {"wis", "Wisdom bonus", BONUS(wisdom)},
    {"cha", "Charisma bonus", BONUS(charisma)},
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
    {"quality", "Weapons", WO_KEY_WORD, WO_AT(wo_force, quality),
     .words = WO_WORDS("poor", "average", "good", "excellent"), .listing = WO_LISTED,
     .show = WO_COMMON, .help = "The quality of the troops' weapons: 0, 5, 10 or 15 points."},
    {"second_weapon", "Second weapon", WO_KEY_FLAG, WO_AT(wo_force, second_weapon),
     .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The troops carry another weapon of the same quality, for 5 points."},
    {"average_ac", "Average AC", WO_KEY_AMOUNT, WO_AT(wo_force, average_ac),
     WO_GIVEN(wo_force, has_average_ac), .least = -WO_MAX_MODIFIER, .most = WO_MAX_MODIFIER,
     .typical = {2, 20}, .absent = "No bonus for armour", .show = WO_COMMON,
     .help = "Worth 5 points at 18 or more in 4e, and at 5 or less in classic."},
    {0},
};

/* What goes into a BFR, besides the leader and the units. */
static const wo_key MAKINGS_KEYS[] = {
    {"victories", "Victories", COUNTED(victories), .typical = {0, 12}, .group = "Experience",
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
        .absent = "Worked out", .listing = WO_LISTED_IF_GIVEN, .group = "Rated by hand"

static const wo_key FORCE_KEYS[] = {
    {WO_UNITS_KEY,
     WO_EACH("Unit", WO_KEY_MAP, .shorthand = "count", .example = "{count: 100, level: 1}",
             .keys =
                 WO_KEYS({WO_PART(wo_count_keys)}, {WO_PART(LEVEL_KEYS)}, {WO_PART(TAG_KEYS)}))},
    {WO_PART(wo_roster_keys)},
    {"troops", "Troops", WO_KEY_WHOLE, .most = WO_MAX_TROOPS, .one_of = "troops",
     .typical = {200, 800}, .absent = "Added up from the units",
     .help = "How many there are in all, for a force whose rating you already have."},
    {WO_PART(wo_scale_keys)},
    {"bfr", "Basic Force Rating", RATING(bfr),
     .help = "A BFR that you already have, in place of the leader, experience and equipment."},
    {"br", "Battle Rating", RATING(br), .help = "A BR that you already have."},
    {"leader", "Leader", WO_KEY_MAP, WO_HERE, WO_GIVEN(wo_force, has_leader), .optional = true,
     .keys = LEADER_KEYS, .example = "{level: 9}", .show = WO_COMMON,
     .help = "Who commands the force. The leader is not one of the troops."},
    {WO_PART(MAKINGS_KEYS)},
    {"average_speed", "Average speed", WO_KEY_AMOUNT, WO_AT(wo_force, average_speed),
     .most = WO_MAX_RATING, .typical = {60, 150}, .edition = "classic", .group = "Equipment",
     .help = "In feet a turn. At 100 or more the force counts as fast."},
    {"fatigue", "Fatigue", WO_KEY_WORD, WO_AT(wo_force, fatigue), .words = wo_fatigue_names,
     .word_labels = WO_WORDS("None", "Moderate (-10)", "Serious (-30)"), .listing = WO_LISTED,
     .show = WO_COMMON, .help = "How tired the troops are from a march or an earlier battle."},
    {WO_PART(wo_orders_keys)},
    {0},
};

const wo_key wo_war_machine_keys[] = {
    {"edition", "Edition", WO_KEY_WORD, WO_AT(wo_machine_rulings, edition),
     .words = WO_WORDS("4e", "classic"),
     .word_labels = WO_WORDS("Fourth Edition", "Classic (Rules Cyclopedia)"), .show = WO_COMMON,
     .help = "Which game's levels, armour classes and rounding the ratings use."},
    {WO_ARMIES_KEY,
     WO_EACH("Army", WO_KEY_MAP, .keys = FORCE_KEYS, .example = "{troops: 500, br: 80}")},
    {"rulings", "Rulings", WO_KEY_MAP, WO_HERE, .keys = RULING_KEYS, .in_file = true,
     .group = "House rules",
     .help = "How your table settles the points that the rules leave open."},
    {WO_WAR_KEY(wo_orders_keys)},
    {0},
};

static void read_unit(const wo_fields *fields, void *unit) {
    wo_read_keys(fields, LEVEL_KEYS, unit);
    wo_read_keys(fields, TAG_KEYS, unit);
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

static void imply_tags(wo_roster *roster, wo_edition edition) {
    wo_machine_unit *units = roster->details;
    for (size_t i = 0; i < roster->unit_count; i++) {
        units[i].tags |= (units[i].tags >> WO_LONG_RANGE & 1) << WO_MISSILE;
        if (edition == WO_FOURTH_EDITION) {
            units[i].tags |= (units[i].tags >> WO_SPELLS & 1) << WO_MAGIC;
        }
    }
}

static bool is_well_armoured(const wo_force *force, const wo_machine_rulings *rulings) {
    if (!force->has_average_ac) {
        return false;
    }
    return rulings->edition == WO_CLASSIC
               ? wo_fraction_compare(force->average_ac, wo_whole(CLASSIC_ARMOUR_AC)) <= 0
               : wo_fraction_compare(force->average_ac,
                                     wo_whole(rulings->armour_from_15 ? 15 : 18)) >= 0;
}

static void check_sources(const wo_fields *army, const wo_force *force) {
    bool given = force->bfr_given || force->br_given;
    if (given && force->has_leader) {
        wo_fields_refuse(
            army, "leader",
            "a given 'bfr' or 'br' already counts the leader; remove one or the other");
    } else if (!given && force->roster.bare) {
        wo_fields_refuse(army, "br",
                         "%.80s has only 'troops', and so needs 'bfr' or 'br'; or list its 'units'",
                         army->name);
    } else if (!given && !force->has_leader) {
        wo_fields_refuse(army, "leader",
                         "%.80s needs a 'leader' to be rated, or else a 'bfr' or 'br'", army->name);
    }
}

static void read_troops(const wo_fields *army, wo_edition edition, wo_roster *roster) {
    bool is_rated = wo_field(army, "bfr") || wo_field(army, "br");
    if (wo_read_roster(army, is_rated ? &RATED_UNITS : &UNITS, roster) && roster->bare) {
        wo_fields troops = wo_fields_open(army, "troops");
        wo_read(&troops, roster->counts);
        roster->counts[0] = wo_scale_count(&troops, NULL, roster->counts[0], roster->scale);
    }
    imply_tags(roster, edition);
}

static void read_makings(const wo_fields *army, const wo_machine_rulings *rulings,
                         wo_force *force) {
    wo_fields makings = *army;
    makings.secondary = !force->has_leader; /* they are no use beside a given BFR */
    wo_read_keys(&makings, MAKINGS_KEYS, force);
    force->quality_points = 5 * force->quality;
    force->well_armoured = is_well_armoured(force, rulings);
    force->quick = rulings->edition == WO_CLASSIC &&
                   wo_fraction_compare(force->average_speed, wo_whole(QUICK_SPEED)) >= 0;
}

static void read_force(const wo_fields *army, wo_machine_scenario *scenario) {
    wo_force *force = &scenario->forces[army->army];
    read_troops(army, scenario->rulings.edition, &force->roster);
    wo_read(army, force);
    read_makings(army, &scenario->rulings, force);
    wo_read_orders(army, (wo_orders *[]){&scenario->forces[0].orders, &scenario->forces[1].orders});
    check_sources(army, force);
}

bool wo_read_machine_scenario(wo_fields *top, wo_fields armies[WO_ARMIES],
                              wo_machine_scenario *scenario) {
    wo_read_keys(top, wo_war_machine_keys, &scenario->rulings);
    for (int army = 0; army < WO_ARMIES; army++) {
        read_force(&armies[army], scenario);
    }
    return wo_reading_ok(top);
}
