#include "input/armies.h"

#include "base/limits.h"

bool wo_open_armies(wo_fields *top, wo_names *names, wo_fields armies[WO_ARMIES]) {
    *names = wo_names_open(top, "armies", wo_field_required(top, "armies"), WO_MAX_UNITS);
    if (names->count != WO_ARMIES) {
        const wo_node *third = names->count > WO_ARMIES ? names->entries[WO_ARMIES].key : NULL;
        return wo_fields_refuse(&names->fields, third,
                                "a battle needs exactly two armies, and this has %zu; check that "
                                "their names line up, and that their keys are indented further",
                                names->count);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        armies[army] = wo_fields_open_entry(&names->fields, &names->entries[army], NULL);
        armies[army].army = army;
    }
    return wo_reading_ok(top);
}

int64_t wo_read_count(const wo_fields *fields, const char *key, const wo_node *node,
                      wo_fraction scale) {
    wo_i128 count = wo_fraction_of(wo_value_whole(fields, key, node, 0, WO_MAX_TROOPS), scale);
    if (count > WO_MAX_TROOPS) {
        wo_fields_refuse(fields, node, "at a scale of %s this is past the limit of %s troops",
                         wo_fraction_text(scale).text, wo_grouped(WO_MAX_TROOPS).text);
        return 0;
    }
    return (int64_t)count;
}

const wo_node *wo_unit_field(wo_fields *unit, const char *key, bool required) {
    wo_reader *reader = unit->reader;
    const wo_node *node = wo_field(unit, key);
    if (!node && wo_reading_ok(unit)) {
        wo_node name = {.kind = WO_NODE_TEXT, .place = unit->place, .text = unit->name};
        node = wo_files_bestiary(reader->files, reader->root, &name, key, reader->error);
    }
    if (!node && required) {
        wo_fields_refuse_misspelling(unit, key);
        wo_fields_refuse(unit, NULL, "%.80s needs '%s'; %s, or name a `bestiary:` that lists it",
                         unit->name, key,
                         wo_is_from_roster(unit, unit->place)
                             ? "fill in its cell under that heading"
                             : "write it beside the count");
    }
    return node;
}

static bool make_room(const wo_fields *army, const wo_unit_format *format, size_t count,
                      wo_roster *roster) {
    roster->unit_names = WO_FIELDS_NEW(army, const char *, count);
    roster->counts = WO_FIELDS_NEW(army, int64_t, count);
    roster->details = wo_fields_alloc(army, count, format->detail_size);
    roster->unit_count = wo_reading_ok(army) ? count : 0;
    army->reader->unit_count += count;
    return wo_reading_ok(army);
}

static void read_units(wo_fields *army, const wo_node *node, const wo_unit_format *format,
                       wo_roster *roster) {
    wo_names units = wo_names_open(army, "units", node, WO_MAX_UNITS);
    int64_t troops = 0;
    make_room(army, format, units.count, roster);
    for (size_t i = 0; i < roster->unit_count && wo_reading_ok(army); i++) {
        wo_fields unit = wo_fields_open_entry(&units.fields, &units.entries[i], "count");
        const wo_node *count = wo_field_required(&unit, "count");
        roster->unit_names[i] = unit.name;
        roster->counts[i] = wo_read_count(&unit, unit.name, count, roster->scale);
        format->read_detail(&unit, (char *)roster->details + i * format->detail_size);
        wo_fields_close(&unit);
        if ((troops += roster->counts[i]) > WO_MAX_TROOPS) {
            wo_fields_refuse(&unit, count, "this takes %.80s past the limit of %s troops",
                             army->name, wo_grouped(WO_MAX_TROOPS).text);
        }
    }
}

const wo_node *wo_read_roster(wo_fields *army, const wo_unit_format *format, wo_roster *roster) {
    wo_reader *reader = army->reader;
    const wo_node *units = wo_field(army, "units");
    const wo_node *file = wo_field(army, "roster");
    const wo_node *bare = wo_field(army, format->bare_key);
    const wo_node *scale = wo_field(army, "scale");
    *roster = (wo_roster){.name = army->name, .scale = wo_whole(1), .bare = bare != NULL};
    if (scale) {
        roster->scale = wo_value_amount(army, "scale", scale, WO_MAX_TROOPS);
    }
    wo_fields_offer(army, "scale", (wo_setting){.kind = WO_SETTING_SIZE, .size = roster->scale});

    if ((units != NULL) + (file != NULL) + (bare != NULL) > 1) {
        wo_fields_refuse(army, bare ? bare : file,
                         "%.80s takes only one of 'units', 'roster' and '%s'", army->name,
                         format->bare_key);
    } else if (bare && make_room(army, format, 1, roster)) {
        roster->unit_names[0] = format->bare_key;
        return bare;
    } else if (file && wo_value_text(army, "roster", file) && wo_reading_ok(army)) {
        units = wo_files_roster(reader->files, reader->root, file, reader->error);
    }
    if (units && wo_reading_ok(army)) {
        read_units(army, units, format, roster);
    }
    return NULL;
}

bool wo_require_roster(const wo_fields *army, const wo_unit_format *format,
                       const wo_roster *roster) {
    return roster->unit_count > 0 ||
           wo_fields_refuse(army, NULL, "%.80s has no troops; give it 'units', a 'roster' or '%s'",
                            army->name, format->bare_key);
}
