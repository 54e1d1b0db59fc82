#include "input/armies.h"

#include <string.h>

const wo_key wo_count_keys[] = {
    {"count", "Count", WO_KEY_WHOLE, .size = sizeof(int64_t), .required = true,
     .most = WO_MAX_TROOPS, .typical = {0, 600}, .show = WO_COMMON,
     .help = "How many troops the unit has."},
    {0},
};

const wo_key wo_roster_keys[] = {
    {"roster", "Roster", WO_KEY_FILE, .one_of = "troops", .example = "army.csv",
     .help = "A spreadsheet with a row for each unit, in place of a list of units."},
    {0},
};

const wo_key wo_scale_keys[] = {
    {"scale", "Scale", WO_KEY_AMOUNT, .size = sizeof(wo_fraction), .most = WO_MAX_TROOPS,
     .usual = 1, .percent = true, .typical = {0, 3}, .listing = WO_LISTED,
     .help = "Multiplies the whole army: 1.5 is half as many troops again."},
    {0},
};

/* One map of units, as it was read. */
struct wo_units_read {
    wo_units_read *next;
    const char *owner; /* the army's or the force's name */
    const wo_unit_format *format;
    const wo_node *bestiary, *encoding;
    const wo_entry *entries;
    size_t count;
    int64_t *counts; /* before `scale` */
    char *details;
};

bool wo_open_armies(const wo_fields *top, wo_items *names, wo_fields armies[WO_ARMIES]) {
    *names = wo_items_open(top, "armies");
    if (names->count != WO_ARMIES) {
        wo_fields at = names->fields;
        at.place = names->count > WO_ARMIES ? names->entries[WO_ARMIES].key->place : at.place;
        return wo_fields_refuse(&at, NULL,
                                "a battle needs exactly two armies, and this has %zu; check that "
                                "their names line up, and that their keys are indented further",
                                names->count);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        armies[army] = wo_item(names, (size_t)army);
        armies[army].army = army;
    }
    return wo_reading_ok(top);
}

int64_t wo_scale_count(const wo_fields *fields, const char *name, int64_t count,
                       wo_fraction scale) {
    wo_i128 scaled = wo_fraction_of(count, scale);
    if (scaled > WO_MAX_TROOPS) {
        wo_fields_refuse(fields, name, "at a scale of %s this is past the limit of %s troops",
                         wo_fraction_text(scale).text, wo_grouped(WO_MAX_TROOPS).text);
        return 0;
    }
    return (int64_t)scaled;
}

static const wo_fields *army_of(const wo_fields *fields) {
    return fields->parent->key->defines == WO_NAMES_ARMY ? fields : army_of(fields->parent);
}

static bool make_room(const wo_fields *troops, const wo_unit_format *format, size_t count,
                      wo_roster *roster) {
    roster->unit_names = WO_FIELDS_NEW(troops, const char *, count);
    roster->counts = WO_FIELDS_NEW(troops, int64_t, count);
    roster->details = wo_fields_alloc(troops, count, format->detail_size);
    roster->unit_count = wo_reading_ok(troops) ? count : 0;
    troops->reader->unit_count += count;
    return wo_reading_ok(troops);
}

/* What an earlier reader made of the same owner's units in the same way, or NULL. */
static const wo_units_read *find_earlier(const wo_reader *reader, const wo_units_read *now) {
    const wo_units_read *read = reader->earlier_units;
    while (read && (read->owner != now->owner || read->format != now->format ||
                    read->bestiary != now->bestiary || read->encoding != now->encoding)) {
        read = read->next;
    }
    return read;
}

/* Nodes never change, so a unit with the same nodes as before need not be read again. */
static void read_unit(const wo_items *units, size_t i, const wo_units_read *earlier,
                      wo_units_read *read) {
    size_t size = read->format->detail_size;
    if (earlier && i < earlier->count && earlier->entries[i].key == read->entries[i].key &&
        earlier->entries[i].value == read->entries[i].value) {
        read->counts[i] = earlier->counts[i];
        memcpy(read->details + i * size, earlier->details + i * size, size);
        return;
    }
    wo_fields unit = wo_item(units, i);
    wo_read_keys(&unit, wo_count_keys, &read->counts[i]);
    read->format->read_detail(&unit, read->details + i * size);
}

static const wo_units_read *read_units(const wo_items *units, const wo_unit_format *format) {
    const wo_fields *fields = &units->fields;
    wo_reader *reader = fields->reader;
    wo_units_read *read = WO_FIELDS_NEW(fields, wo_units_read, 1);
    int64_t *counts = WO_FIELDS_NEW(fields, int64_t, units->count);
    char *details = wo_fields_alloc(fields, units->count, format->detail_size);
    if (!wo_reading_ok(fields)) {
        return NULL;
    }
    *read = (wo_units_read){.next = reader->units,
                            .owner = fields->parent->name,
                            .format = format,
                            .bestiary = wo_node_get(reader->root, "bestiary"),
                            .encoding = wo_node_get(reader->root, "encoding"),
                            .entries = units->entries,
                            .count = units->count,
                            .counts = counts,
                            .details = details};
    const wo_units_read *earlier = find_earlier(reader, read);
    for (size_t i = 0; i < units->count && wo_reading_ok(fields); i++) {
        read_unit(units, i, earlier, read);
    }
    return wo_reading_ok(fields) ? reader->units = read : NULL;
}

static void refuse_too_many(const wo_items *units, size_t index, const wo_roster *roster) {
    wo_fields unit = wo_item(units, index);
    bool is_scaled = wo_fraction_compare(roster->scale, wo_whole(1)) != 0;
    wo_fields_refuse(&unit, "count", "%s%s%sthis takes %.80s past the limit of %s troops",
                     is_scaled ? "at a scale of " : "",
                     is_scaled ? wo_fraction_text(roster->scale).text : "", is_scaled ? " " : "",
                     roster->name, wo_grouped(WO_MAX_TROOPS).text);
}

static void fill_roster(const wo_items *units, const wo_unit_format *format, wo_roster *roster) {
    const wo_units_read *read = read_units(units, format);
    if (!read || !make_room(&units->fields, format, read->count, roster)) {
        return;
    }
    memcpy(roster->details, read->details, read->count * format->detail_size);
    bool is_scaled = wo_fraction_compare(roster->scale, wo_whole(1)) != 0;
    wo_i128 troops = 0;
    for (size_t i = 0; i < read->count; i++) {
        wo_i128 count =
            is_scaled ? wo_fraction_of(read->counts[i], roster->scale) : read->counts[i];
        if ((troops += count) > WO_MAX_TROOPS) {
            refuse_too_many(units, i, roster);
            return;
        }
        roster->unit_names[i] = read->entries[i].key->text;
        roster->counts[i] = (int64_t)count;
    }
}

/* The units in a roster. Its notes on rows that were passed over become warnings. */
static const wo_node *open_roster(const wo_fields *troops, const wo_node *name) {
    const wo_fields *army = army_of(troops);
    wo_sheet_context sheets = wo_reader_sheets(troops->reader);
    wo_fields at = wo_fields_at(troops, wo_roster_keys);
    wo_roster_units found =
        wo_files_units(&sheets, name, army->name, troops == army ? NULL : troops->name);
    wo_fields_blame(&at);
    for (size_t i = 0; found.notes && i < found.notes->count; i++) {
        at.place = found.notes->entries[i].value->place;
        wo_warn(&at, NULL, "%s", found.notes->entries[i].value->text);
    }
    return found.units;
}

static const wo_node *find_units(const wo_fields *troops) {
    const wo_node *units = wo_field(troops, "units");
    if (units && units->shorthand) { /* a roster whose rows a PATH has changed */
        open_roster(troops, units->shorthand);
    }
    wo_fields roster = wo_fields_at(troops, wo_roster_keys);
    const char *name = NULL;
    return wo_read(&roster, &name) && name ? open_roster(troops, roster.node) : units;
}

bool wo_read_roster(const wo_fields *troops, const wo_unit_format *format, wo_roster *roster) {
    const char *bare = format->bare_key;
    *roster = (wo_roster){.name = troops->name, .bare = wo_field(troops, bare) != NULL};
    wo_fields army = *army_of(troops);
    army.inherited = troops != army_of(troops); /* so that its `scale` is listed only once */
    if (!wo_read_keys(&army, wo_scale_keys, &roster->scale)) {
        return false;
    }
    if (!!wo_field(troops, "units") + !!wo_field(troops, "roster") + roster->bare > 1) {
        return wo_fields_refuse(troops, roster->bare ? bare : "roster",
                                "%.80s takes only one of 'units', 'roster' and '%s'", troops->name,
                                bare);
    }
    if (!roster->bare) {
        wo_items units = wo_items_of(troops, "units", find_units(troops));
        fill_roster(&units, format, roster);
    } else if (make_room(troops, format, 1, roster)) {
        roster->unit_names[0] = bare;
    }
    if (roster->unit_count == 0) {
        wo_fields_refuse(troops, NULL, "%.80s has no troops; give it 'units', a 'roster' or '%s'",
                         troops->name, bare);
    }
    return wo_reading_ok(troops);
}
