#include "engine/position.h"

#include <inttypes.h>

const char *wo_army_path(wo_arena *arena, const char *army) {
    return wo_arena_printf(arena, "armies.%s", army);
}

static void add_key(wo_arena *arena, wo_position *position, wo_state_key key) {
    WO_APPEND(arena, position->keys, position->key_count, key);
}

void wo_add_state_key(wo_arena *arena, wo_position *position, const char *parent, const char *key,
                      const char *value) {
    const char *path = parent ? wo_arena_printf(arena, "%s.%s", parent, key) : key;
    add_key(arena, position, (wo_state_key){.path = path, .value = value});
}

void wo_copy_state_key(wo_arena *arena, wo_position *position, const char *path, const char *from) {
    add_key(arena, position, (wo_state_key){.path = path, .from = from});
}

void wo_add_state_number(wo_arena *arena, wo_position *position, const char *parent,
                         const char *key, int64_t value, int64_t written) {
    if (value != written) {
        wo_add_state_key(arena, position, parent, key,
                         value ? wo_arena_printf(arena, "%" PRId64, value) : "null");
    }
}

void wo_remove_scale(wo_arena *arena, wo_position *position, const wo_roster *roster) {
    if (wo_is_scaled(roster)) {
        wo_add_state_key(arena, position, wo_army_path(arena, roster->name), "scale", "null");
    }
}

const char *wo_spelt_name(wo_arena *arena, const char *name) {
    return wo_spelt_inline(arena, &(wo_node){.kind = WO_NODE_TEXT, .text = name});
}

void wo_reserve_unit_states(wo_arena *arena, wo_position *position, size_t count) {
    position->units = WO_NEW(arena, wo_unit_state, count);
    position->unit_count = 0;
}

void wo_add_unit_states(wo_arena *arena, wo_position *position, int army, const wo_roster *roster,
                        const int64_t *before, const int64_t *after) {
    const char *path = wo_army_path(arena, roster->name);
    for (size_t unit = 0; position->units && unit < roster->unit_count; unit++) {
        wo_unit_state state = {.name = roster->unit_names[unit],
                               .label = roster->unit_names[unit],
                               .army_path = path,
                               .bare = roster->bare,
                               .army = army,
                               .before = before[unit],
                               .lost = before[unit] - after[unit],
                               .after = after[unit]};
        position->units[position->unit_count++] = state;
    }
    if (position->recounted) {
        wo_remove_scale(arena, position, roster);
    }
}

void wo_add_latecomers(const wo_roster *roster, size_t unit, int64_t *joining, int64_t *troops,
                       wo_story *story) {
    *joining = WO_MAX(*joining, -*troops);
    *troops += *joining;
    if (*joining) {
        WO_TELL_LINE(story, 1, "%s %s: %s %s%s, making %s.",
                     *joining > 0 ? "Latecomers for" : "Leaving", roster->name,
                     roster->unit_names[unit], *joining > 0 ? "+" : "", wo_grouped(*joining).text,
                     wo_grouped(*troops).text);
    }
}

const wo_table_spec wo_survivors_table = {
    .name = "survivors",
    .caption = "Survivors",
    .columns = {{"army", WO_TEXT},
                {"unit", WO_TEXT},
                {"before", WO_WHOLE},
                {"lost", WO_WHOLE},
                {"after", WO_WHOLE}},
};

void wo_add_survivors(wo_report *report, const wo_position *position) {
    wo_table *table = wo_add_table(report, &wo_survivors_table);
    for (size_t i = 0; i < position->unit_count; i++) {
        const wo_unit_state *unit = &position->units[i];
        wo_put_text(table, report->armies[unit->army]);
        wo_put_text(table, unit->label);
        wo_put_number(table, (double)unit->before);
        wo_put_number(table, (double)(unit->lost + unit->casualties));
        wo_put_number(table, (double)(unit->after - unit->casualties));
    }
}
