#include "rules/war/schedule.h"

#include <string.h>

#include "base/base.h"

enum { MOST_FOUGHT = 10000 };

const wo_key wo_war_keys[] = {
    {"wins_needed", "Wins needed", WO_KEY_WHOLE, WO_AT(wo_schedule, wins_needed), .least = 1,
     .most = WO_MAX_WAR_BATTLES, .typical = {1, 3}, .absent = "Every battle is fought",
     .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The war ends as soon as an army has won this many battles."},
    {"battles_fought", "Battles already fought", WO_KEY_WHOLE, WO_AT(wo_schedule, battles_fought),
     .most = MOST_FOUGHT, .typical = {0, 2}, .group = "A war under way",
     .help = "To pick up a war in the middle. The battles listed are then those still to come, and "
             "the first of them has its days of rest."},
    {"wins", "Battles won so far", WO_KEY_NAMED, .limit = WO_ARMIES, .refers = WO_NAMES_ARMY,
     .group = "A war under way",
     .help = "How many of the battles already fought each army has won.",
     WO_EACH("Wins", WO_KEY_WHOLE, .most = MOST_FOUGHT, .typical = {0, 1}, .example = "1")},
    {0},
};

const wo_key wo_stage_keys[] = {
    {"days_before", "Days since the last battle", WO_KEY_WHOLE, WO_AT(wo_stage, days_before),
     .most = WO_MAX_DAYS, .usual = 7, .typical = {0, 100}, .listing = WO_LISTED, .show = WO_COMMON,
     .help =
         "Time to rest and recover; 0 is no rest at all. A war's very first battle ignores it."},
    {0},
};

const wo_key wo_reinforcement_keys[] = {
    {"reinforcements", "Reinforcements", WO_KEY_NAMED, .limit = WO_MAX_UNITS,
     .refers = WO_NAMES_UNIT, .bare = true, .show = WO_COMMON,
     .help = "Troops that join the army's units before this battle, and stay. To bring in a new "
             "unit, list it in the army with a count of 0.",
     WO_EACH("Troops", WO_KEY_WHOLE, .most = WO_MAX_TROOPS, .typical = {0, 200}, .example = "100")},
    {0},
};

typedef struct {
    const wo_fields *armies;
    const wo_roster *const *rosters;
    wo_read_stage_fn *read_stage;
    void *context;
    wo_index units[WO_ARMIES];
    int64_t troops[WO_ARMIES]; /* with the reinforcements so far */
} schedule_reader;

size_t wo_count_stages(const wo_fields *top) {
    const wo_node *battles = wo_node_get(wo_node_get(top->map, "war"), "battles");
    return battles ? WO_MIN(battles->count, WO_MAX_WAR_BATTLES) : 0;
}

size_t wo_find_unit(wo_index *units, const wo_roster *roster, const wo_fields *name) {
    if (!units->arena) {
        units->arena = name->reader->arena;
        for (size_t unit = 0; unit < roster->unit_count; unit++) {
            wo_index_add_name(units, roster->unit_names[unit], unit);
        }
    }
    size_t found = wo_index_find_name(units, name->name);
    if (found != WO_NOT_FOUND) {
        return found;
    }
    if (name->reader->arena->failed) {
        wo_fail_memory(name->reader->error);
    }
    wo_nearest nearest = {.typed = name->name};
    for (size_t unit = 0; unit < roster->unit_count; unit++) {
        wo_nearest_offer(&nearest, roster->unit_names[unit]);
    }
    wo_fields_refuse(name, NULL, "%.80s has no unit '%.80s'%s", roster->name, name->name,
                     nearest.word ? wo_nearest_hint(&nearest).text
                                  : "; to bring in a new one, list it with a count of 0");
    return 0;
}

static wo_reinforcement read_reinforcement(schedule_reader *r, const wo_fields *joining,
                                           size_t unit) {
    const wo_roster *roster = r->rosters[joining->army];
    int64_t count = 0;
    wo_read(joining, &count);
    count = wo_scale_count(joining, NULL, count, roster->scale);
    r->troops[joining->army] += count;
    if (count && r->troops[joining->army] > WO_MAX_TROOPS) {
        wo_fields_refuse(joining, NULL, "this takes %.80s past the limit of %s troops",
                         roster->name, wo_grouped(WO_MAX_TROOPS).text);
    }
    return (wo_reinforcement){.unit = unit, .count = count};
}

static void read_reinforcements(schedule_reader *r, const wo_fields *army, wo_stage *stage) {
    const wo_roster *roster = r->rosters[army->army];
    wo_items items = wo_items_open(army, "reinforcements");
    bool is_number = items.count > 0 && !items.entries[0].key;
    if (is_number && !roster->bare) {
        wo_fields_refuse(&items.fields, NULL, "say which unit these join, as in {%.80s: %.40s}",
                         roster->unit_names[0], items.fields.node->text);
    } else if (items.count > 0 && !is_number && roster->bare) {
        wo_fields_refuse(&items.fields, NULL,
                         "%.80s has no units, so this takes a single value: the troops that join",
                         roster->name);
    }
    wo_reinforcement *list = WO_FIELDS_NEW(army, wo_reinforcement, items.count);
    for (size_t i = 0; i < items.count && wo_reading_ok(army); i++) {
        wo_fields joining = wo_item(&items, i);
        wo_fields name = wo_item_name(&items, i);
        list[i] = read_reinforcement(
            r, &joining, is_number ? 0 : wo_find_unit(&r->units[army->army], roster, &name));
    }
    stage->reinforcements[army->army] = list;
    stage->reinforcement_counts[army->army] = items.count;
}

static void read_stage(schedule_reader *r, const wo_fields *battle, int index, wo_stage *stage) {
    stage->name = battle->name;
    wo_read_keys(battle, wo_stage_keys, stage);
    for (int side = 0; side < WO_ARMIES && wo_reading_ok(battle); side++) {
        wo_fields army = wo_fields_open(battle, r->armies[side].name);
        army.army = side;
        read_reinforcements(r, &army, stage);
        army.fallback = &r->armies[side];
        r->read_stage(&army, index, r->context);
    }
}

static void read_wins(const wo_fields *war, const wo_fields armies[WO_ARMIES],
                      wo_schedule *schedule) {
    const char *const names[] = {armies[0].name, armies[1].name, NULL};
    wo_items items = wo_items_open(war, "wins");
    for (size_t i = 0; i < items.count; i++) {
        wo_fields name = wo_item_name(&items, i);
        wo_fields value = wo_item(&items, i);
        int army = wo_word_find(names, name.name);
        int64_t wins = 0;
        if (army < 0) {
            wo_fields_refuse(&name, NULL, "no army is called '%.80s'%s", name.name,
                             wo_words_hint(names, name.name).text);
        } else if (wo_read(&value, &wins)) {
            schedule->wins[army] = (int)wins;
        }
    }
}

/* Without `battles_fought`, the wins say how many there were. */
static void check_score(const wo_fields *war, wo_schedule *schedule) {
    int won = schedule->wins[0] + schedule->wins[1];
    int best = WO_MAX(schedule->wins[0], schedule->wins[1]);
    if (!wo_field(war, "battles_fought")) {
        schedule->battles_fought = won;
    }
    if (won > schedule->battles_fought) {
        wo_fields_refuse(war, "wins", "these wins come to %d, but battles_fought is %d", won,
                         schedule->battles_fought);
    } else if (schedule->wins_needed && best >= schedule->wins_needed) {
        wo_fields_refuse(war, "wins", "this war is already over, since wins_needed is %d",
                         schedule->wins_needed);
    } else if (schedule->wins_needed > best + schedule->stage_count) {
        wo_warn(war, "wins_needed",
                "'wins_needed' has no effect, since no army can win more than %d",
                best + schedule->stage_count);
    }
}

bool wo_read_schedule(wo_fields *top, const wo_fields armies[WO_ARMIES],
                      const wo_roster *const rosters[WO_ARMIES], wo_read_stage_fn *read_own_keys,
                      void *context, wo_schedule *schedule) {
    wo_fields war = wo_fields_open(top, "war");
    if (!war.node) {
        return wo_reading_ok(top);
    }
    schedule_reader r = {
        .armies = armies, .rosters = rosters, .read_stage = read_own_keys, .context = context};
    for (int army = 0; army < WO_ARMIES; army++) {
        r.troops[army] = wo_total_troops(rosters[army]->counts, rosters[army]->unit_count);
    }
    war.secondary = true;
    wo_read_keys(&war, wo_war_keys, schedule);
    wo_items battles = wo_items_open(&war, "battles");
    if (battles.count == 0) {
        return wo_fields_refuse(&battles.fields, NULL,
                                "a war needs 'battles', with one such as `The ford: {}`");
    }
    schedule->stages = WO_FIELDS_NEW(top, wo_stage, battles.count);
    schedule->stage_count = (int)battles.count;
    read_wins(&war, armies, schedule);
    check_score(&war, schedule);
    for (size_t i = 0; i < battles.count && wo_reading_ok(top); i++) {
        wo_fields battle = wo_item(&battles, i);
        read_stage(&r, &battle, (int)i, &schedule->stages[i]);
        if (i == 0 && !schedule->battles_fought && wo_field(&battle, "days_before") &&
            schedule->stages[0].days_before) {
            wo_warn(&battle, "days_before",
                    "'days_before' has no effect, since no battle comes before this one");
        }
    }
    return wo_reading_ok(top);
}

void wo_reinforce(const wo_stage *stage, int army, int64_t *troops) {
    for (size_t i = 0; i < stage->reinforcement_counts[army]; i++) {
        troops[stage->reinforcements[army][i].unit] += stage->reinforcements[army][i].count;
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
