/* Reads the top of a scenario, and each army as a side of one force or several. */
#include "rules/war_machine/read/read.h"

#include <string.h>

#include "rules/war_machine/war_machine.h"

/* ---- Keys ---- */

#define RULING(member) WO_AT(wo_machine_rulings, member), .listing = WO_LISTED, .origin = WO_IMPOSED

static const wo_key RULING_KEYS[] = {
    {"tie", "On a tied roll", WO_KEY_WORD, RULING(ties_draw), .words = WO_WORDS("reroll", "draw"),
     .word_labels = WO_WORDS("Roll again", "It is a draw, with no losses"),
     .help = "The book has no rule for equal totals."},
    {"ratio", "Troop ratio", WO_KEY_WORD, RULING(ratio_by_threshold),
     .words = WO_WORDS("round-up", "threshold"),
     .word_labels = WO_WORDS("Rounds up to the next column", "Must reach the column"),
     .help = "Rounding up, 101 troops against 100 gain the bonus for 1.5 to 1."},
    {"routed", "The survivors of a rout", WO_KEY_WORD, WO_AT(wo_machine_rulings, routed_are_lost),
     .origin = WO_IMPOSED, .words = WO_WORDS("return", "lost"),
     .word_labels = WO_WORDS("Come back after d10 weeks", "Are lost for good"),
     .help = "What becomes of them after the battle, in a war and in next week's armies."},
    {"armour_ac", "Mean AC for the armour bonus", WO_KEY_WORD, RULING(armour_from_15),
     .words = WO_WORDS("18", "15"), .edition = "4e", .help = "The 4e text gives both numbers."},
    {"split", "Dividing a force among several foes", WO_KEY_WORD,
     WO_AT(wo_machine_rulings, split_in_halves), .origin = WO_IMPOSED,
     .words = WO_WORDS("proportion", "halves"),
     .word_labels = WO_WORDS("In proportion to their numbers", "In halves, as before version 0.3"),
     .help = "Halves is for games that were saved under that rule. Its odds hang on how the forces "
             "are listed."},
    {0},
};

static const wo_key SIEGE_KEYS[] = {
    {"weeks", "Weeks so far", WO_KEY_WHOLE, WO_AT(wo_siege, weeks), .most = WO_MAX_SIEGE_WEEKS,
     .typical = {0, 12}, .listing = WO_LISTED, .origin = WO_CHOSEN, .show = WO_COMMON,
     .help = "How long the siege has lasted. The besieger gains 5 for each week."},
    {"food_weeks", "Weeks of food", WO_KEY_WHOLE, WO_AT(wo_siege, food_weeks),
     .most = WO_MAX_SIEGE_WEEKS, .usual = WO_NEVER_STARVES, .absent = "It never starves",
     .typical = {0, 12}, .listing = WO_LISTED_IF_GIVEN, .show = WO_COMMON,
     .help = "What the garrison had at the start. In each week after that, a tenth of it is lost."},
    {"days", "Days into the next week", WO_KEY_WHOLE, WO_AT(wo_siege, days),
     .most = WO_DAYS_IN_A_WEEK - 1,
     .help = "In a war, they count with the days before the next battle towards a whole week."},
    {0},
};

const wo_key wo_allied_force_keys[] = {{WO_PART(wo_force_keys)},
                                       {WO_PART(wo_own_situation_keys)},
                                       {WO_PART(wo_side_history_keys)},
                                       {0}};

static const wo_key ARMY_KEYS[] = {
    {WO_PART(wo_force_keys), .not_with = "forces"},
    {"forces", "Allied forces", WO_KEY_NAMED, .limit = WO_MAX_FORCES, .defines = WO_NAMES_FORCE,
     .one_of = "troops", .group = "Allies", .columns = &wo_order_of_battle_columns,
     .help = "Several forces on this side, each with its own troops and rating. A spreadsheet may "
             "list them.",
     WO_EACH("Force", WO_KEY_MAP, .example = "{troops: 200, br: 80}",
             .keys = wo_allied_force_keys)},
    {WO_PART(wo_scale_keys)},
    {WO_PART(wo_orders_keys)},
    {WO_PART(wo_side_history_keys)},
    {"history", "Each force's history", WO_KEY_NAMED, .limit = WO_MAX_FORCES,
     .refers = WO_NAMES_FORCE, .group = "From earlier battles", .show = WO_HIDDEN,
     .help = "For forces that stand in a spreadsheet: what each brings from earlier battles.",
     WO_EACH("Force", WO_KEY_MAP, .keys = wo_history_keys, .example = "{}")},
    {0},
};

const wo_key wo_war_machine_keys[] = {
    {"edition", "Edition", WO_KEY_WORD, WO_AT(wo_machine_scenario, rulings.edition),
     .words = WO_WORDS("4e", "classic"),
     .word_labels = WO_WORDS("Fourth Edition", "Classic (Rules Cyclopedia)"), .show = WO_COMMON,
     .help = "Which game's levels, armour classes and rounding the ratings use."},
    {WO_ARMIES_KEY,
     WO_EACH("Army", WO_KEY_MAP, .keys = ARMY_KEYS, .example = "{troops: 500, br: 80}")},
    {"siege", "Siege", WO_KEY_MAP, WO_AT(wo_machine_scenario, siege),
     WO_GIVEN(wo_machine_scenario, siege.given), .optional = true, .keys = SIEGE_KEYS,
     .shorthand = "weeks", .example = "{weeks: 4}", .group = "Siege",
     .help = "The weeks before an assault on an army that is in a stronghold or a walled town."},
    {"rulings", "Rulings", WO_KEY_MAP, WO_AT(wo_machine_scenario, rulings), .keys = RULING_KEYS,
     .in_file = true, .group = "House rules",
     .help = "How your table settles the points that the rules leave open."},
    {WO_WAR_KEY(wo_orders_keys, wo_force_presence_keys)},
    {0},
};

/* ---- A side's forces ---- */

/* Where each of an army's forces is written. */
typedef struct {
    wo_items items;
    wo_fields forces[WO_MAX_FORCES];
} force_places;

static void refuse_keys_of_a_force(const wo_fields *army) {
    const wo_key *key;
    for (size_t i = 0; (key = wo_key_at(wo_force_keys, i)) != NULL; i++) {
        if (wo_field(army, key->name)) {
            wo_fields_refuse(
                army, key->name,
                "%.80s has 'forces', so '%s' belongs to one of those and not to the side",
                army->name, key->name);
        }
    }
}

static void read_forces(const wo_fields *fields, const wo_machine_rulings *rulings,
                        wo_machine_army *army, force_places *places) {
    places->items = wo_items_open(fields, "forces");
    army->lists_forces = places->items.count > 0;
    army->forces_in_file = army->lists_forces && wo_sheet_name_of(fields->map) != NULL;
    if (army->lists_forces) {
        refuse_keys_of_a_force(fields);
        /* Each force reads the side's `scale` again, but only this lists it among the settings. */
        wo_read_keys(fields, wo_scale_keys, &army->roster.scale);
    }
    size_t count = WO_MAX(places->items.count, 1);
    army->forces = WO_FIELDS_NEW(fields, wo_force, count);
    for (size_t i = 0; i < count && wo_reading_ok(fields); i++, army->force_count++) {
        wo_fields *force = &places->forces[i];
        *force = army->lists_forces ? wo_item(&places->items, i) : *fields;
        wo_read_force(force, rulings, &army->forces[i]);
        if (army->lists_forces) {
            wo_fields own = *force;
            own.secondary = true; /* the side's are listed already */
            wo_read_keys(&own, wo_own_situation_keys, &army->forces[i]);
            wo_check_deeds(&own);
        }
    }
}

static void read_engages(const wo_fields *fields, const wo_machine_scenario *scenario,
                         wo_force *force) {
    wo_fields engages = wo_fields_open(fields, "engages");
    const char *name = NULL;
    force->engages = wo_read(&engages, &name) && name
                         ? wo_find_force(&engages, name, &scenario->armies[wo_foe(fields->army)])
                         : WO_ANY_FOE;
    if (name && !wo_has_several_forces(scenario)) {
        wo_warn(fields, "engages", "'engages' has no effect with one force on each side");
    }
}

/* ---- A side's units, as one roster ---- */

/* A force without units goes by its own name. */
static const char *plain_name(const wo_force *force, size_t unit) {
    return force->roster.bare ? force->roster.name : force->roster.unit_names[unit];
}

/* Units of the same name in two forces become "Dwarves.Archers" and "Elves.Archers". */
static void name_units(wo_machine_army *army, wo_arena *arena) {
    const char **names = army->roster.unit_names;
    wo_index seen = {.arena = arena};
    for (const wo_force *force = army->forces; force < army->forces + army->force_count; force++) {
        for (size_t i = 0, unit = force->first_unit; i < force->roster.unit_count; i++, unit++) {
            size_t first = wo_index_add_name(&seen, plain_name(force, i), unit);
            names[unit] = names[first] = first == unit ? plain_name(force, i) : NULL;
        }
    }
    for (const wo_force *force = army->forces; force < army->forces + army->force_count; force++) {
        for (size_t i = 0, unit = force->first_unit; i < force->roster.unit_count; i++, unit++) {
            if (!names[unit]) {
                names[unit] = wo_arena_printf(arena, "%s.%s", force->roster.name,
                                              force->roster.unit_names[i]);
            }
        }
    }
}

static void join_rosters(const wo_fields *fields, wo_machine_army *army) {
    wo_roster *roster = &army->roster;
    *roster = army->forces[0].roster;
    roster->name = fields->name;
    if (army->force_count == 1) {
        return;
    }
    *roster = (wo_roster){.name = fields->name, .scale = roster->scale};
    for (int force = 0; force < army->force_count; force++) {
        army->forces[force].first_unit = roster->unit_count;
        roster->unit_count += army->forces[force].roster.unit_count;
    }
    roster->unit_names = WO_FIELDS_NEW(fields, const char *, roster->unit_count);
    roster->counts = WO_FIELDS_NEW(fields, int64_t, roster->unit_count);
    if (!wo_reading_ok(fields)) {
        return;
    }
    for (const wo_force *force = army->forces; force < army->forces + army->force_count; force++) {
        memcpy(roster->counts + force->first_unit, force->roster.counts,
               force->roster.unit_count * sizeof *roster->counts);
    }
    name_units(army, fields->reader->arena);
}

static void check_size(const wo_fields *fields, const wo_machine_army *army) {
    int64_t troops = wo_total_troops(army->roster.counts, army->roster.unit_count);
    for (size_t i = 0; i < army->away_count && troops <= WO_MAX_TROOPS; i++) {
        troops += army->away[i].count;
    }
    if (troops > WO_MAX_TROOPS || army->roster.unit_count > WO_MAX_UNITS) {
        wo_fields_refuse(fields, NULL, "in all, %.80s is past the limit of %s troops or %s units",
                         fields->name, wo_grouped(WO_MAX_TROOPS).text,
                         wo_grouped(WO_MAX_UNITS).text);
    }
}

/* ---- The whole ---- */

static void read_army(const wo_fields *fields, const wo_fields *foe, wo_machine_scenario *scenario,
                      force_places *places) {
    wo_machine_army *army = &scenario->armies[fields->army];
    read_forces(fields, &scenario->rulings, army, places);
    if (!wo_reading_ok(fields)) {
        return;
    }
    join_rosters(fields, army);
    /* In a war that divides the armies, only each battle knows which forces meet. */
    wo_force_set all = wo_war_may_divide(fields) || wo_war_may_divide(foe) ? 0 : WO_EVERY_FORCE;
    wo_read_orders(fields, scenario->armies, (wo_force_set[]){all, all},
                   (wo_orders *[]){&scenario->armies[0].orders, &scenario->armies[1].orders});
}

bool wo_read_machine_scenario(const wo_fields *top, const wo_fields armies[WO_ARMIES],
                              wo_machine_scenario *scenario) {
    force_places places[WO_ARMIES];
    wo_read_keys(top, wo_war_machine_keys, scenario);
    for (int army = 0; army < WO_ARMIES; army++) {
        read_army(&armies[army], &armies[wo_foe(army)], scenario, &places[army]);
    }
    for (int army = 0; army < WO_ARMIES && wo_reading_ok(top); army++) {
        wo_read_history(&armies[army], places[army].forces, scenario);
        check_size(&armies[army], &scenario->armies[army]);
        for (int force = 0; force < scenario->armies[army].force_count; force++) {
            read_engages(&places[army].forces[force], scenario,
                         &scenario->armies[army].forces[force]);
        }
    }
    if (scenario->rulings.edition == WO_CLASSIC && scenario->rulings.armour_from_15) {
        wo_fields rulings = wo_fields_open(top, "rulings");
        wo_warn(&rulings, "armour_ac", "'armour_ac' has no effect in the classic edition");
    }
    if (top->reader->arena->failed) {
        wo_blame_memory(top->reader->error);
    }
    return wo_reading_ok(top);
}
