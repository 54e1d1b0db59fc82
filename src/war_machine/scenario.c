#include "war_machine/scenario.h"

#include "base/limits.h"
#include "input/number.h"

enum { QUICK_SPEED = 100, CLASSIC_ARMOUR_AC = 5 };

const char *const wo_tag_names[] = {"officer",    "elite", "mounted", "missile",
                                    "long-range", "magic", "spells",  "flying",
                                    "fast",       "elf",   "dwarf",   NULL};
const char *const wo_fatigue_names[] = {"none", "moderate", "serious", NULL};

static void read_rulings(wo_fields *top, wo_machine_rulings *rulings) {
    static const char *const EDITIONS[] = {"4e", "classic", NULL};
    static const char *const TIE[] = {"reroll", "draw", NULL};
    static const char *const RATIO[] = {"round-up", "threshold", NULL};
    static const char *const ARMOUR_AC[] = {"18", "15", NULL};
    rulings->edition =
        (wo_edition)wo_value_word(top, "edition", wo_field(top, "edition"), EDITIONS);
    wo_fields fields = wo_fields_open(top, "rulings", NULL);
    rulings->ties_draw = wo_field_word(&fields, "tie", TIE);
    rulings->ratio_by_threshold = wo_field_word(&fields, "ratio", RATIO);
    rulings->armour_ac = wo_field_word(&fields, "armour_ac", ARMOUR_AC) ? 15 : 18;
    wo_fields_close(&fields);
}

static bool has_given_rating(const wo_fields *army) {
    return wo_node_get(army->map, "bfr") || wo_node_get(army->map, "br");
}

/* Levels count only towards the BFR, so a force whose rating is given need not have them. */
static void read_unit(wo_fields *fields, void *detail) {
    wo_machine_unit *unit = detail;
    const wo_fields *army = fields->parent->parent;
    const wo_node *level =
        has_given_rating(army) ? wo_field(fields, "level") : wo_unit_field(fields, "level", true);
    if (level && !(has_given_rating(army) && wo_is_from_roster(fields, level->place))) {
        unit->level = (int)wo_value_whole(fields, "level", level, 0, WO_MAX_LEVEL);
    }
    unit->tags = (unsigned)wo_value_words(fields, "tags", wo_unit_field(fields, "tags", false),
                                          wo_tag_names);
}

static const wo_unit_format UNITS = {"troops", sizeof(wo_machine_unit), read_unit};

static void imply_tags(wo_roster *roster, wo_edition edition) {
    wo_machine_unit *units = roster->details;
    for (size_t i = 0; i < roster->unit_count; i++) {
        units[i].tags |= (units[i].tags >> WO_LONG_RANGE & 1) << WO_MISSILE;
        if (edition == WO_FOURTH_EDITION) {
            units[i].tags |= (units[i].tags >> WO_SPELLS & 1) << WO_MAGIC;
        }
    }
}

static bool read_leader(wo_fields *army, wo_force *force) {
    wo_fields fields = wo_fields_open(army, "leader", NULL);
    if (fields.present) {
        force->leader.name = wo_field_text(&fields, "name", NULL);
        force->leader.level = wo_field_number(&fields, "level", 0, WO_MAX_LEVEL, 0);
        force->leader.intelligence = wo_field_modifier(&fields, "int");
        force->leader.wisdom = wo_field_modifier(&fields, "wis");
        force->leader.charisma = wo_field_modifier(&fields, "cha");
        wo_fields_close(&fields);
    }
    return fields.present;
}

static void read_training(wo_fields *army, wo_force *force) {
    wo_fields fields = wo_fields_open(army, "training", NULL);
    force->weeks = wo_field_number(&fields, "weeks", 0, WO_MAX_RATING, 0);
    force->weeks_with_leader = wo_field_number(&fields, "weeks_with_leader", 0, WO_MAX_RATING, 0);
    force->months_on_duty = wo_field_number(&fields, "months_on_duty", 0, WO_MAX_RATING, 0);
    wo_fields_close(&fields);
}

/* A mean may have a fraction, and a classic AC may be negative. */
static bool is_well_armoured(wo_fields *fields, const wo_machine_rulings *rulings) {
    const wo_node *node = wo_field(fields, "average_ac");
    const char *text = wo_value_text(fields, "average_ac", node);
    wo_fraction ac = wo_whole(0);
    const char *cause = text ? wo_parse_fraction(text, &ac) : NULL;
    if (cause) {
        wo_fields_refuse(fields, node, "average_ac: '%.80s' %s", text, cause);
    }
    if (!text || cause) {
        return false;
    }
    return rulings->edition == WO_CLASSIC
               ? wo_fraction_compare(ac, wo_whole(CLASSIC_ARMOUR_AC)) <= 0
               : wo_fraction_compare(ac, wo_whole(rulings->armour_ac)) >= 0;
}

static void read_equipment(wo_fields *army, const wo_machine_rulings *rulings, wo_force *force) {
    static const char *const QUALITIES[] = {"poor", "average", "good", "excellent", NULL};
    wo_fields fields = wo_fields_open(army, "equipment", NULL);
    force->quality_points = 5 * wo_field_word(&fields, "quality", QUALITIES);
    force->second_weapon = wo_field_switch(&fields, "second_weapon");
    force->well_armoured = is_well_armoured(&fields, rulings);
    wo_fields_close(&fields);
}

static bool read_rating(wo_fields *army, const char *key, int *rating) {
    bool given = wo_field(army, key) != NULL;
    *rating = given ? wo_field_number(army, key, -WO_MAX_RATING, WO_MAX_RATING, 0) : 0;
    return given;
}

static void check_sources(wo_fields *army, const wo_force *force, bool has_leader) {
    bool given = force->bfr_given || force->br_given;
    if (given && has_leader) {
        wo_fields_refuse(
            army, wo_node_find(army->map, "leader")->key,
            "a given 'bfr' or 'br' already counts the leader; remove one or the other");
    } else if (!given && force->roster.bare) {
        wo_fields_refuse(army, NULL,
                         "%.80s has only 'troops', and so needs 'bfr' or 'br'; or list its 'units'",
                         army->name);
    } else if (!given && !has_leader) {
        wo_fields_refuse(army, NULL, "%.80s needs a 'leader' to be rated, or else a 'bfr' or 'br'",
                         army->name);
    }
}

static void read_force(wo_fields *army, wo_machine_scenario *scenario) {
    wo_force *force = &scenario->forces[army->army];
    const wo_node *troops = wo_read_roster(army, &UNITS, &force->roster);
    if (troops) {
        force->roster.counts[0] = wo_read_count(army, "troops", troops, force->roster.scale);
    }
    imply_tags(&force->roster, scenario->rulings.edition);
    force->bfr_given = read_rating(army, "bfr", &force->bfr);
    force->br_given = read_rating(army, "br", &force->br);
    bool has_leader = read_leader(army, force);

    army->secondary = !has_leader; /* the makings of a BFR are no use beside a given one */
    force->victories = wo_field_number(army, "victories", 0, WO_MAX_RATING, 0);
    force->routs = wo_field_number(army, "routs", 0, WO_MAX_RATING, 0);
    read_training(army, force);
    read_equipment(army, &scenario->rulings, force);
    army->secondary = false;

    wo_fraction speed =
        wo_value_amount(army, "average_speed", wo_field(army, "average_speed"), WO_MAX_RATING);
    force->quick = scenario->rulings.edition == WO_CLASSIC &&
                   wo_fraction_compare(speed, wo_whole(QUICK_SPEED)) >= 0;
    force->fatigue = (wo_fatigue)wo_field_word(army, "fatigue", wo_fatigue_names);
    wo_read_orders(army, (wo_orders *[]){&scenario->forces[0].orders, &scenario->forces[1].orders});
    if (wo_fields_close(army) && wo_require_roster(army, &UNITS, &force->roster)) {
        check_sources(army, force, has_leader);
    }
}

bool wo_read_machine_scenario(wo_fields *top, wo_fields armies[WO_ARMIES],
                              wo_machine_scenario *scenario) {
    read_rulings(top, &scenario->rulings);
    for (int army = 0; army < WO_ARMIES; army++) {
        read_force(&armies[army], scenario);
    }
    return wo_reading_ok(top);
}
