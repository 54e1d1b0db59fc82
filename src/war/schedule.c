/* Reads the `war` section of a scenario. */
#include "war/war.h"

#include <string.h>

#include "base/name_index.h"
#include "base/words.h"

enum { USUAL_DAYS = 7 };

typedef struct {
    const wo_fields *armies;
    const wo_roster *const *rosters;
    wo_read_stage_fn *read_stage;
    void *context;
    wo_name_index units[WO_ARMIES];
    int64_t troops[WO_ARMIES]; /* with the reinforcements so far */
} schedule_reader;

size_t wo_count_stages(const wo_fields *top) {
    const wo_node *battles = wo_node_get(wo_node_get(top->map, "war"), "battles");
    return battles ? WO_MIN(battles->count, WO_MAX_WAR_BATTLES) : 0;
}

static bool index_units(schedule_reader *r, int army) {
    const wo_roster *roster = r->rosters[army];
    if (!wo_name_index_init(&r->units[army], r->armies->reader->arena, roster->unit_count)) {
        return wo_fail_memory(r->armies->reader->error);
    }
    for (size_t unit = 0; unit < roster->unit_count; unit++) {
        const char *name = roster->unit_names[unit];
        *wo_name_index_slot(&r->units[army], name) = (wo_name_slot){name, unit};
    }
    r->troops[army] = wo_total_troops(roster->counts, roster->unit_count);
    return true;
}

static size_t find_unit(const schedule_reader *r, const wo_fields *army, const wo_node *name) {
    const wo_name_slot *slot = wo_name_index_slot(&r->units[army->army], name->text);
    if (!slot->name) {
        const wo_roster *roster = r->rosters[army->army];
        wo_nearest nearest = {.typed = name->text};
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            wo_nearest_offer(&nearest, roster->unit_names[unit]);
        }
        wo_fields_refuse(army, name, "%.80s has no unit '%.80s'%s", roster->name, name->text,
                         nearest.word ? wo_nearest_hint(&nearest).text
                                      : "; to bring in a new one, list it with a count of 0");
    }
    return slot->value;
}

static wo_reinforcement read_reinforcement(schedule_reader *r, const wo_fields *army, size_t unit,
                                           const wo_node *node) {
    const wo_roster *roster = r->rosters[army->army];
    int64_t count = wo_read_count(army, "reinforcements", node, roster->scale);
    r->troops[army->army] += count;
    if (count && r->troops[army->army] > WO_MAX_TROOPS) {
        wo_fields_refuse(army, node, "this takes %.80s past the limit of %s troops", roster->name,
                         wo_grouped(WO_MAX_TROOPS).text);
    }
    return (wo_reinforcement){unit, count};
}

static void read_reinforcements(schedule_reader *r, wo_fields *army, wo_stage *stage) {
    const wo_node *node = wo_field(army, "reinforcements");
    bool bare = r->rosters[army->army]->bare;
    if (!node) {
        return;
    }
    if (!bare && node->kind == WO_NODE_TEXT) {
        wo_fields_refuse(army, node, "say which unit these join, as in {%.80s: %.40s}",
                         r->rosters[army->army]->unit_names[0], node->text);
    }
    wo_names names = wo_names_open(army, "reinforcements", bare ? NULL : node, WO_MAX_UNITS);
    size_t count = bare ? 1 : names.count;
    wo_reinforcement *list = WO_FIELDS_NEW(army, wo_reinforcement, count);
    for (size_t i = 0; i < count && wo_reading_ok(army); i++) {
        list[i] = bare ? read_reinforcement(r, army, 0, node)
                       : read_reinforcement(r, army, find_unit(r, army, names.entries[i].key),
                                            names.entries[i].value);
    }
    stage->reinforcements[army->army] = list;
    stage->reinforcement_counts[army->army] = count;
}

static void read_stage(schedule_reader *r, wo_fields *battle, int index, wo_stage *stage) {
    battle->secondary = true;
    stage->name = battle->name;
    stage->days_before = wo_field_number(battle, "days_before", 0, WO_MAX_DAYS, USUAL_DAYS);
    wo_fields armies[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        armies[army] = wo_fields_open(battle, r->armies[army].name, NULL);
    }
    wo_fields_close(battle);
    for (int army = 0; army < WO_ARMIES && wo_reading_ok(battle); army++) {
        armies[army].army = army;
        read_reinforcements(r, &armies[army], stage);
        armies[army].fallback = r->armies[army].map;
        r->read_stage(&armies[army], index, r->context);
        wo_fields_close(&armies[army]);
    }
}

bool wo_read_schedule(wo_fields *top, const wo_fields armies[WO_ARMIES],
                      const wo_roster *const rosters[WO_ARMIES], wo_read_stage_fn *read_own_keys,
                      void *context, wo_schedule *schedule) {
    wo_fields war = wo_fields_open(top, "war", NULL);
    schedule_reader r = {
        .armies = armies, .rosters = rosters, .read_stage = read_own_keys, .context = context};
    if (!war.present || !index_units(&r, 0) || !index_units(&r, 1)) {
        return wo_reading_ok(top);
    }
    war.secondary = true;
    schedule->wins_needed = wo_field_number(&war, "wins_needed", 1, WO_MAX_WAR_BATTLES, 0);
    wo_names battles =
        wo_names_open(&war, "battles", wo_field_required(&war, "battles"), WO_MAX_WAR_BATTLES);
    if (wo_fields_close(&war) && battles.count == 0) {
        return wo_fields_refuse(&battles.fields, NULL,
                                "a war needs a battle, such as `The ford: {}`");
    }
    schedule->stages = WO_FIELDS_NEW(top, wo_stage, battles.count);
    schedule->stage_count = (int)battles.count;
    for (int i = 0; i < schedule->stage_count && wo_reading_ok(top); i++) {
        wo_fields battle = wo_fields_open_entry(&battles.fields, &battles.entries[i], NULL);
        read_stage(&r, &battle, i, &schedule->stages[i]);
    }
    return wo_reading_ok(top);
}

void wo_reinforce(const wo_stage *stage, int army, int64_t *troops) {
    for (size_t i = 0; i < stage->reinforcement_counts[army]; i++) {
        troops[stage->reinforcements[army][i].unit] += stage->reinforcements[army][i].count;
    }
}

void wo_tell_reinforcements(wo_text *story, const wo_stage *stage, const wo_roster *roster,
                            int army) {
    for (size_t i = 0; i < stage->reinforcement_counts[army]; i++) {
        wo_reinforcement joining = stage->reinforcements[army][i];
        wo_text_printf(story, "  %s is reinforced: %s +%s\n", roster->name,
                       roster->unit_names[joining.unit], wo_grouped(joining.count).text);
    }
}

int64_t *wo_opening_troops(const wo_schedule *schedule, const wo_roster *roster, int army,
                           wo_arena *arena) {
    int64_t *troops = WO_NEW(arena, int64_t, roster->unit_count);
    if (troops) {
        memcpy(troops, roster->counts, roster->unit_count * sizeof *troops);
    }
    if (troops && schedule->stage_count) {
        wo_reinforce(&schedule->stages[0], army, troops);
    }
    return troops;
}
