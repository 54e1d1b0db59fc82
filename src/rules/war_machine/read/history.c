/* Reads the battles of a war, and what each force brings from earlier battles. */
#include "rules/war_machine/read/read.h"

/* ---- Keys ----
 *
 * A row that fills in a figure of `record` is all that such a figure needs to be read, written by
 * `--next`, kept in a saved game, fingerprinted and given a column in the kernel. */

#define EARLIER .group = "From earlier battles"

const wo_key wo_side_history_keys[] = {
    {"rested", "Days rested", WO_KEY_WHOLE, WO_AT(wo_force, record.rested), .most = WO_MAX_DAYS,
     .typical = {1, 7}, .origin = WO_IMPOSED, EARLIER,
     .help =
         "Days of rest since it was last tired. Each step of fatigue takes d4 of them to shed."},
    {"mercy_days", "Days that mercy is remembered", WO_KEY_WHOLE,
     WO_AT(wo_force, record.mercy_days), .most = WO_MERCY_DAYS, .origin = WO_IMPOSED, EARLIER,
     .help = "The foe has shown it mercy, which costs it 20 for this many more days."},
    {"has_beaten", "Has beaten", WO_KEY_LIST, .offset = offsetof(wo_force, record.has_beaten),
     .limit = WO_MAX_FORCES, .absent = "Those that the war's results say", EARLIER,
     .help = "Enemy forces that it has beaten. It gains 10 in a battle that any of them is at.",
     WO_EACH("Force", WO_KEY_TEXT, .refers = WO_NAMES_FORCE, .of_foe = true)},
    {0},
};

static const wo_key ABSENTEE_KEYS[] = {
    {"troops", "Troops", WO_KEY_WHOLE, .most = WO_MAX_TROOPS, .typical = {0, 100},
     .one_of = "absentees", .show = WO_COMMON, .help = "How many, for a force without units."},
    {"units", "Units", WO_KEY_NAMED, .limit = WO_MAX_UNITS, .refers = WO_NAMES_UNIT,
     .one_of = "absentees", .show = WO_COMMON, .help = "How many of each unit.",
     WO_EACH("Troops", WO_KEY_WHOLE, .most = WO_MAX_TROOPS, .typical = {0, 100}, .example = "10")},
    {0},
};

#define DAYS_KEY                                                                                   \
    "days", "Days until they are back", WO_KEY_WHOLE, WO_AT(wo_absentees, days),                   \
        .least = 1, .most = WO_MAX_DAYS, .typical = {1, 120}, .show = WO_COMMON,                   \
        .help = "They join the first battle of the war that is fought on or after that day."

static const wo_key WOUNDED_KEYS[] = {{DAYS_KEY, .required = true}, {WO_PART(ABSENTEE_KEYS)}, {0}};

static const wo_key SCATTERED_KEYS[] = {
    {"days_ago", "Days since the rout", WO_KEY_WHOLE, WO_AT(wo_absentees, days_ago),
     .most = WO_MAX_DAYS, .typical = {0, 70}, .show = WO_COMMON,
     .help = "They are back d10 weeks after it. One roll serves the whole side."},
    {DAYS_KEY, .absent = "Not yet rolled"},
    {WO_PART(ABSENTEE_KEYS)},
    {0},
};

const char *const wo_absence_keys[WO_ABSENCES] = {"wounded", "scattered"};

const wo_key wo_own_history_keys[] = {
    {"fatigue", "Fatigue", WO_KEY_WORD, WO_AT(wo_force, record.fatigue), .words = wo_fatigue_names,
     .word_labels = WO_WORDS("None", "Moderate (-10)", "Serious (-30)"), .listing = WO_LISTED,
     .show = WO_COMMON, .help = "How tired the troops are from a march or an earlier battle."},
    {"wounded", "Wounded who are due back", WO_KEY_LIST, .limit = WO_MOST_ABSENT_GROUPS, EARLIER,
     .help = "Troops who were saved from an earlier battle, and are not among those counted.",
     WO_EACH("Group of wounded", WO_KEY_MAP, .keys = WOUNDED_KEYS, .example = "{days: 30}")},
    {"scattered", "Routed who are due back", WO_KEY_LIST, .limit = WO_MOST_ABSENT_GROUPS, EARLIER,
     .help = "Troops who fled in a rout, and are not among those counted.",
     WO_EACH("Group of routed", WO_KEY_MAP, .keys = SCATTERED_KEYS, .example = "{days_ago: 7}")},
    {0},
};

const wo_key wo_history_keys[] = {
    {WO_PART(wo_own_history_keys)}, {WO_PART(wo_side_history_keys)}, {0}};

/* ---- Those who are due back ---- */

static void add_absentees(const wo_fields *count, wo_absentees group, wo_machine_army *army) {
    wo_read(count, &group.count);
    group.count = wo_scale_count(count, NULL, group.count, army->roster.scale);
    WO_APPEND(count->reader->arena, army->away, army->away_count, group);
}

static void read_group(const wo_fields *fields, wo_absence absence, const wo_force *force,
                       wo_index *units, wo_machine_army *army) {
    wo_absentees group = {.absence = absence, .unit = force->first_unit};
    wo_read(fields, &group);
    if (group.days && wo_field(fields, "days_ago")) {
        wo_fields_refuse(fields, "days_ago",
                         "'days' says when they are back, so remove 'days_ago'");
    } else if (wo_field(fields, force->roster.bare ? "units" : "troops")) {
        wo_fields_refuse(fields, NULL, "%.80s lists its %s, so its %s need '%s' too",
                         force->roster.name, force->roster.bare ? "'troops'" : "'units'",
                         wo_absence_keys[absence], force->roster.bare ? "troops" : "units");
    } else if (force->roster.bare) {
        wo_fields troops = wo_fields_open(fields, "troops");
        add_absentees(&troops, group, army);
    }
    wo_items items = wo_items_open(fields, "units");
    for (size_t i = 0; i < items.count && wo_reading_ok(fields); i++) {
        wo_fields name = wo_item_name(&items, i);
        wo_fields count = wo_item(&items, i);
        group.unit = force->first_unit + wo_find_unit(units, &force->roster, &name);
        add_absentees(&count, group, army);
    }
}

static void read_absentees(const wo_fields *fields, wo_force *force, wo_machine_army *army) {
    wo_index units = {0};
    for (wo_absence absence = 0; absence < WO_ABSENCES; absence++) {
        wo_items groups = wo_items_open(fields, wo_absence_keys[absence]);
        force->lists_absentees[absence] = groups.fields.node != NULL;
        for (size_t i = 0; i < groups.count && wo_reading_ok(fields); i++) {
            wo_fields group = wo_item(&groups, i);
            read_group(&group, absence, force, &units, army);
        }
    }
}

/* ---- A force's record ---- */

int wo_find_force(const wo_fields *at, const char *name, const wo_machine_army *army) {
    wo_nearest nearest = {.typed = name};
    for (int force = 0; force < army->force_count; force++) {
        if (wo_same_word(name, army->forces[force].roster.name)) {
            return force;
        }
        wo_nearest_offer(&nearest, army->forces[force].roster.name);
    }
    bool is_foe = at->key->of_foe;
    wo_fields_refuse(at, NULL, "%s: %.80s has no force '%.80s'%s",
                     is_foe ? at->name : at->parent->name, is_foe ? "the foe" : army->roster.name,
                     name,
                     nearest.word || !is_foe ? wo_nearest_hint(&nearest).text
                                             : "; name one of the other side's forces");
    return WO_ANY_FOE;
}

static void read_beaten(const wo_fields *fields, const wo_machine_army *foe, wo_force *force) {
    wo_items names = wo_items_open(fields, "has_beaten");
    force->lists_beaten = names.fields.node != NULL;
    for (size_t i = 0; i < names.count; i++) {
        wo_fields item = wo_item(&names, i);
        const char *name = NULL;
        int beaten = wo_read(&item, &name) && name ? wo_find_force(&item, name, foe) : WO_ANY_FOE;
        force->record.has_beaten |= beaten == WO_ANY_FOE ? 0 : (wo_force_set)1 << beaten;
    }
}

static bool gives_any(const wo_fields *fields, const wo_key *keys) {
    bool any = false;
    for (const wo_key *key = keys; key->type; key++) {
        any |= wo_field(fields, key->name) != NULL;
    }
    return any;
}

/* `fields` is the force's own map, or its entry under `history`. */
static void read_record(const wo_fields *fields, wo_machine_scenario *scenario, wo_force *force) {
    wo_fields quiet = *fields;
    quiet.secondary = true; /* its fatigue is listed already */
    if (force->has_history) {
        wo_read_keys(&quiet, wo_own_history_keys, force);
    }
    wo_read_keys(&quiet, wo_side_history_keys, force);
    read_beaten(fields, &scenario->armies[wo_foe(fields->army)], force);
    read_absentees(fields, force, &scenario->armies[fields->army]);
}

static void refuse_in_both(const wo_fields *own, const wo_fields *entry) {
    const wo_key *key;
    for (size_t i = 0; (key = wo_key_at(wo_history_keys, i)) != NULL; i++) {
        if (key->type == WO_KEY_LIST && wo_node_get(own->map, key->name)) {
            wo_fields_refuse(entry, NULL, "%.80s has '%s' under its own name; move that here",
                             entry->name, key->name);
        }
    }
}

void wo_read_history(const wo_fields *fields, const wo_fields *forces,
                     wo_machine_scenario *scenario) {
    wo_machine_army *army = &scenario->armies[fields->army];
    wo_items history = wo_items_open(fields, "history");
    size_t entries[WO_MAX_FORCES] = {0};
    for (size_t i = 0; i < history.count && wo_reading_ok(fields); i++) {
        wo_fields name = wo_item_name(&history, i);
        int force = wo_find_force(&name, name.name, army);
        if (force != WO_ANY_FOE) {
            army->forces[force].has_history = true;
            entries[force] = i;
        }
    }
    for (int index = 0; index < army->force_count && wo_reading_ok(fields); index++) {
        wo_force *force = &army->forces[index];
        wo_fields own = forces[index];
        own.fallback = army->lists_forces ? fields : NULL;
        force->fatigue_in_file =
            army->forces_in_file && wo_node_get(own.map, "fatigue") && !force->has_history;
        force->inherits_record =
            force->has_history || (army->lists_forces && gives_any(fields, wo_side_history_keys));
        if (force->has_history) {
            wo_fields entry = wo_item(&history, entries[index]);
            refuse_in_both(&own, &entry);
            entry.fallback = &own;
            read_record(&entry, scenario, force);
        } else {
            read_record(&own, scenario, force);
        }
    }
}

/* ---- The war ---- */

static bool list_members(const wo_fields *top, const wo_machine_army *army, wo_war_army *listed) {
    wo_member *members = WO_FIELDS_NEW(top, wo_member, (size_t)army->force_count);
    for (int index = 0; members && index < army->force_count; index++) {
        const wo_force *force = &army->forces[index];
        members[index] = (wo_member){.name = force->roster.name,
                                     .kind = WO_MEMBER_FORCE,
                                     .number = index,
                                     .first_unit = force->first_unit,
                                     .unit_count = force->roster.unit_count};
    }
    *listed = (wo_war_army){&army->roster, members, (size_t)army->force_count,
                            .lists_forces = army->lists_forces};
    return members != NULL;
}

static void read_stage(wo_fields *army, int stage, void *context) {
    wo_calendar *calendar = context;
    wo_orders *orders = calendar->stages[stage].orders;
    wo_force_set listed[WO_ARMIES] = {wo_forces_listed(calendar->schedule, 0, stage),
                                      wo_forces_listed(calendar->schedule, 1, stage)};
    wo_read_orders(army, calendar->scenario->armies, listed,
                   (wo_orders *[]){&orders[0], &orders[1]});
}

static void infer_beaten(const wo_schedule *schedule, int side, wo_machine_army *army) {
    for (int index = 0; index < army->force_count; index++) {
        wo_force *force = &army->forces[index];
        if (!force->lists_beaten) {
            force->record.has_beaten = wo_beaten_on(schedule, &schedule->past, side, index);
        }
    }
}

static bool check_siege(const wo_fields *top, const wo_calendar *calendar) {
    bool has_garrison = false;
    for (int stage = 0; stage < calendar->schedule->stage_count; stage++) {
        has_garrison |= calendar->stages[stage].besieged != WO_NO_GARRISON;
    }
    return has_garrison || !calendar->scenario->siege.given ||
           wo_fields_refuse(top, "siege",
                            "a siege needs a garrison; put 'stronghold' or 'walled-town' in the "
                            "situation of the army that is besieged");
}

bool wo_read_machine_calendar(wo_fields *top, const wo_fields armies[WO_ARMIES],
                              wo_machine_scenario *scenario, wo_calendar *calendar) {
    wo_schedule *schedule = WO_FIELDS_NEW(top, wo_schedule, 1);
    *calendar = (wo_calendar){scenario, schedule,
                              WO_FIELDS_NEW(top, wo_machine_stage, wo_count_stages(top))};
    if (!wo_reading_ok(top) || !list_members(top, &scenario->armies[0], &schedule->armies[0]) ||
        !list_members(top, &scenario->armies[1], &schedule->armies[1]) ||
        !wo_read_schedule(top, armies, read_stage, calendar, schedule)) {
        return false;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (!schedule->is_war) {
            calendar->stages[0].orders[army] = scenario->armies[army].orders;
        }
        infer_beaten(schedule, army, &scenario->armies[army]);
    }
    wo_mark_calendar(calendar);
    return check_siege(top, calendar);
}
