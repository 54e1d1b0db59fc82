#include "input/input.h"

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

/* One map of units, as it was read. Nodes never change, so a later reader that meets the same ones
 * need not read them again. */
struct wo_units_read {
    wo_units_read *next;

    /* What was read, and how. */
    const char *owner; /* the army's or the force's name */
    const wo_unit_format *format;
    const wo_node *node, *bestiary, *encoding;
    wo_fraction scale;

    /* For each unit. */
    size_t count;
    const wo_entry *entries;
    const char **names;
    int64_t *written_counts, *counts; /* before and after `scale` */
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

/* What an earlier reader made of the same owner's units in the same way, or NULL. */
static const wo_units_read *find_earlier(const wo_reader *reader, const wo_units_read *now) {
    const wo_units_read *read = reader->earlier_units;
    while (read && (read->owner != now->owner || read->format != now->format ||
                    read->bestiary != now->bestiary || read->encoding != now->encoding)) {
        read = read->next;
    }
    return read;
}

static void read_unit(const wo_items *units, size_t i, const wo_units_read *earlier,
                      wo_units_read *read) {
    size_t size = read->format->detail_size;
    read->names[i] = read->entries[i].key->text;
    if (earlier && i < earlier->count && earlier->entries[i].key == read->entries[i].key &&
        earlier->entries[i].value == read->entries[i].value) {
        read->written_counts[i] = earlier->written_counts[i];
        memcpy(read->details + i * size, earlier->details + i * size, size);
        return;
    }
    wo_fields unit = wo_item(units, i);
    wo_read_keys(&unit, wo_count_keys, &read->written_counts[i]);
    read->format->read_detail(&unit, read->details + i * size);
}

static void scale_units(const wo_items *units, wo_units_read *read) {
    bool is_scaled = wo_fraction_compare(read->scale, wo_whole(1)) != 0;
    wo_i128 troops = 0;
    for (size_t i = 0; i < read->count; i++) {
        int64_t written = read->written_counts[i];
        wo_i128 count = is_scaled ? wo_fraction_of(written, read->scale) : written;
        if ((troops += count) > WO_MAX_TROOPS) {
            wo_fields unit = wo_item(units, i);
            wo_scale_count(&unit, "count", written, read->scale);
            wo_fields_refuse(&unit, "count", "this takes %.80s past the limit of %s troops",
                             read->owner, wo_grouped(WO_MAX_TROOPS).text);
            return;
        }
        read->counts[i] = (int64_t)count;
    }
}

static void read_units(const wo_fields *troops, const wo_units_read *earlier, wo_units_read *read) {
    wo_items units = wo_items_of(troops, "units", read->node);
    read->count = units.count;
    read->entries = units.entries;
    read->names = WO_FIELDS_NEW(troops, const char *, units.count);
    read->written_counts = WO_FIELDS_NEW(troops, int64_t, units.count);
    read->counts = WO_FIELDS_NEW(troops, int64_t, units.count);
    read->details = wo_fields_alloc(troops, units.count, read->format->detail_size);
    for (size_t i = 0; i < units.count && wo_reading_ok(troops); i++) {
        read_unit(&units, i, earlier, read);
    }
    if (wo_reading_ok(troops)) {
        scale_units(&units, read);
    }
}

/* The roster shares the names and the counts, and has details of its own to change. */
static void fill_roster(const wo_fields *troops, wo_units_read now, wo_roster *roster) {
    wo_reader *reader = troops->reader;
    const wo_units_read *earlier = find_earlier(reader, &now);
    if (earlier && earlier->node == now.node && !wo_fraction_compare(earlier->scale, now.scale)) {
        now = *earlier;
    } else {
        read_units(troops, earlier, &now);
    }
    wo_units_read *kept = WO_FIELDS_NEW(troops, wo_units_read, 1);
    roster->details = wo_fields_alloc(troops, now.count, now.format->detail_size);
    if (wo_reading_ok(troops)) {
        memcpy(roster->details, now.details, now.count * now.format->detail_size);
        roster->unit_count = now.count;
        roster->unit_names = now.names;
        roster->counts = now.counts;
        now.next = reader->units;
        *kept = now;
        reader->units = kept;
    }
}

static void make_bare_unit(const wo_fields *troops, const wo_unit_format *format,
                           wo_roster *roster) {
    roster->unit_names = WO_FIELDS_NEW(troops, const char *, 1);
    roster->counts = WO_FIELDS_NEW(troops, int64_t, 1);
    roster->details = wo_fields_alloc(troops, 1, format->detail_size);
    if (wo_reading_ok(troops)) {
        roster->unit_count = 1;
        roster->unit_names[0] = format->bare_key;
    }
}

static const wo_node *open_roster(const wo_fields *troops, const wo_node *name) {
    const wo_fields *army = army_of(troops);
    wo_fields at = wo_fields_at(troops, wo_roster_keys);
    return wo_open_rows(&at, name, army->name, troops == army ? NULL : troops->name);
}

static const wo_node *find_units(const wo_fields *troops) {
    const wo_node *units = wo_field(troops, "units");
    if (units && units->source) { /* a roster whose rows a PATH has changed */
        open_roster(troops, units->source);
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
    if (roster->bare) {
        make_bare_unit(troops, format, roster);
    } else {
        const wo_node *root = troops->reader->root;
        wo_units_read now = {.owner = troops->name,
                             .format = format,
                             .node = find_units(troops),
                             .bestiary = wo_node_get(root, "bestiary"),
                             .encoding = wo_node_get(root, "encoding"),
                             .scale = roster->scale};
        fill_roster(troops, now, roster);
    }
    troops->reader->unit_count += roster->unit_count;
    if (roster->unit_count == 0) {
        wo_fields_refuse(troops, NULL, "%.80s has no troops; give it 'units', a 'roster' or '%s'",
                         troops->name, bare);
    }
    return wo_reading_ok(troops);
}
