/* Who is at each battle: `with`, `joins` and reinforcements. */
#include <string.h>

#include "rules/war/private.h"

/* ---- Keys ---- */

#define WITH_KEY                                                                                   \
    "with", "Who takes part", WO_KEY_LIST, .limit = WO_MAX_UNITS, .absent = "Everyone",            \
                                           .show = WO_COMMON
#define JOINS_KEY(kind)                                                                            \
    "joins", "Who arrives", WO_KEY_LIST,                                                           \
        .limit = WO_MAX_UNITS, .show = WO_COMMON,                                                  \
        .help = "Those who arrive for this battle, and stay. Until then they are absent.",         \
        WO_EACH("Name", WO_KEY_TEXT, .refers = (kind))

enum { NO_TROOPS, NO_CHARACTERS };

const wo_key wo_unit_and_character_keys[] = {
    {WITH_KEY,
     .help = "The units and characters who fight; the others rest. If it names no character they "
             "are all there, and so are all the units if it names none of those.",
     WO_EACH("Name", WO_KEY_TEXT, .refers = WO_NAMES_MEMBER,
             .words = WO_WORDS("no-troops", "no-characters"))},
    {JOINS_KEY(WO_NAMES_MEMBER)},
    {0},
};

const wo_key wo_force_presence_keys[] = {
    {WITH_KEY, .help = "The forces that fight; the others rest.",
     WO_EACH("Name", WO_KEY_TEXT, .refers = WO_NAMES_FORCE, .words = WO_WORDS("no-troops"))},
    {JOINS_KEY(WO_NAMES_FORCE)},
    {0},
};

#define TROOPS_BY_UNIT                                                                             \
    WO_KEY_NAMED, .limit = WO_MAX_UNITS, .refers = WO_NAMES_UNIT, .bare = true,                    \
                  WO_EACH("Troops", WO_KEY_WHOLE, .most = WO_MAX_TROOPS, .typical = {0, 200},      \
                          .example = "100")

const wo_key wo_reinforcement_keys[] = {
    {"reinforcements", "Reinforcements", TROOPS_BY_UNIT, .show = WO_COMMON,
     .help = "Troops that join the army's units before this battle, and stay. To bring in a new "
             "unit, list it in the army with a count of 0."},
    {"latecomers", "Latecomers", TROOPS_BY_UNIT, .group = "Too late to fight",
     .help = "Troops that come too late for this battle, and join the army's units after it."},
    {0},
};

/* ---- Troops ---- */

void wo_reinforce(const wo_reinforcements *reinforcements, int64_t *troops) {
    for (size_t i = 0; i < reinforcements->count; i++) {
        troops[reinforcements->items[i].unit] += reinforcements->items[i].count;
    }
}

void wo_leave_out_absent(const wo_war_army *army, wo_stage_set fought, int stage, int64_t *troops) {
    for (size_t i = 0; i < army->member_count && army->is_ever_divided; i++) {
        const wo_member *member = &army->members[i];
        if (!wo_is_present(member, fought, stage)) {
            memset(troops + member->first_unit, 0, member->unit_count * sizeof *troops);
        }
    }
}

int64_t *wo_opening_troops(const wo_schedule *schedule, int army, wo_arena *arena) {
    const wo_war_army *own = &schedule->armies[army];
    int64_t *troops = WO_NEW(arena, int64_t, own->roster->unit_count);
    if (troops) {
        memcpy(troops, own->roster->counts, own->roster->unit_count * sizeof *troops);
        wo_reinforce(&schedule->stages[schedule->first_stage].reinforcements[army], troops);
        wo_leave_out_absent(own, wo_fought_at_opening(schedule), schedule->first_stage, troops);
    }
    return troops;
}

/* ---- Reinforcements ---- */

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
        wo_blame_memory(name->reader->error);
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

static int64_t read_count(wo_member_reader *r, const wo_fields *joining) {
    const wo_roster *roster = r->schedule->armies[joining->army].roster;
    int64_t count = 0;
    wo_read(joining, &count);
    count = wo_scale_count(joining, NULL, count, roster->scale);
    r->troops[joining->army] += count;
    if (count && r->troops[joining->army] > WO_MAX_TROOPS) {
        wo_fields_refuse(joining, NULL, "this takes %.80s past the limit of %s troops",
                         roster->name, wo_grouped(WO_MAX_TROOPS).text);
    }
    return count;
}

static wo_reinforcements read_reinforcements(wo_member_reader *r, const wo_fields *army,
                                             const char *key) {
    const wo_roster *roster = r->schedule->armies[army->army].roster;
    wo_items items = wo_items_open(army, key);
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
        list[i].unit = is_number ? 0 : wo_find_unit(&r->units[army->army], roster, &name);
        list[i].count = read_count(r, &joining);
    }
    return (wo_reinforcements){list, items.count};
}

/* ---- Lists of names ---- */

bool wo_war_may_divide(const wo_fields *army) {
    const wo_node *battles = wo_node_get(wo_node_get(army->reader->root, "war"), "battles");
    for (size_t i = 0; battles && i < battles->count; i++) {
        const wo_node *own = wo_node_get(battles->entries[i].value, army->name);
        if (wo_node_get(own, "with") || wo_node_get(own, "joins")) {
            return true;
        }
    }
    return false;
}

static bool is_character(const wo_member *member) {
    return member->kind == WO_MEMBER_CHARACTER;
}

static void index_members(wo_member_reader *r, int army, wo_arena *arena) {
    const wo_war_army *own = &r->schedule->armies[army];
    r->troop_names[army].arena = r->character_names[army].arena = arena;
    for (size_t i = 0; i < own->member_count; i++) {
        const wo_member *member = &own->members[i];
        wo_index_add_name(is_character(member) ? &r->character_names[army] : &r->troop_names[army],
                          member->name, i);
    }
}

/* Whether a PATH took this name, or all its fellows, out of one of an army's maps. */
static bool was_removed(const wo_fields *army, const char *key, const char *name) {
    const wo_entry *all = wo_node_find(army->map, key);
    const wo_entry *one = all ? wo_node_find(all->value, name) : NULL;
    return all && wo_node_is_removal(one ? one->value : all->value);
}

static void refuse_name(const wo_schedule *schedule, const wo_fields *item, const char *name) {
    const wo_war_army *own = &schedule->armies[item->army];
    const wo_war_army *foe = &schedule->armies[wo_foe(item->army)];
    wo_nearest nearest = {.typed = name};
    for (size_t i = 0; i < own->member_count; i++) {
        wo_nearest_offer(&nearest, own->members[i].name);
    }
    const char *hint = strchr(name, ',') ? "; a list needs brackets, as in [A, B]" : "";
    for (size_t i = 0; i < foe->member_count; i++) {
        hint = wo_same_word(foe->members[i].name, name) ? "; that name is the other army's" : hint;
    }
    bool takes_forces = item->key->refers == WO_NAMES_FORCE;
    for (size_t unit = 0; takes_forces && unit < own->roster->unit_count; unit++) {
        if (wo_same_word(own->roster->unit_names[unit], name)) {
            hint = "; that is a unit, and only whole 'forces' can be sent to different battles";
        }
    }
    wo_fields_refuse(item, NULL, "%s: %.80s has no %s '%.80s'%s", item->name, own->roster->name,
                     takes_forces ? "force" : "unit or character", name,
                     *hint ? hint : wo_nearest_hint(&nearest).text);
}

/* What one item of a list names. A unit and a character may have the same name. */
typedef struct {
    wo_member *troops, *character;
    bool is_of_troops, is_of_characters; /* also for a word, or a name that a PATH removed */
} mention;

static mention read_mention(wo_member_reader *r, const wo_fields *item) {
    const wo_fields *army = &r->armies[item->army];
    wo_member *members = r->schedule->armies[item->army].members;
    const char *name = NULL;
    if (!wo_read(item, &name) || !name) {
        return (mention){0};
    }
    if (!r->troop_names[item->army].arena) {
        index_members(r, item->army, item->reader->arena);
    }
    size_t troops = wo_index_find_name(&r->troop_names[item->army], name);
    size_t character = wo_index_find_name(&r->character_names[item->army], name);
    mention m = {troops == WO_NOT_FOUND ? NULL : &members[troops],
                 character == WO_NOT_FOUND ? NULL : &members[character], troops != WO_NOT_FOUND,
                 character != WO_NOT_FOUND};
    if (!m.troops && !m.character) {
        int word = item->key->words ? wo_word_find(item->key->words, name) : -1;
        m.is_of_troops = word == NO_TROOPS || was_removed(army, "units", name) ||
                         was_removed(army, "forces", name);
        m.is_of_characters = word == NO_CHARACTERS || was_removed(army, "heroes", name) ||
                             (!m.is_of_troops && was_removed(army, "general", ""));
    }
    if (item->reader->arena->failed) {
        wo_blame_memory(item->reader->error);
    } else if (!m.is_of_troops && !m.is_of_characters) {
        refuse_name(r->schedule, item, name);
    }
    return m;
}

/* Marks those who are named as resting, and then turns the marks of each kind named around. */
static void read_with(wo_member_reader *r, const wo_fields *army, int stage) {
    wo_war_army *own = &r->schedule->armies[army->army];
    wo_items names = wo_items_open(army, "with");
    mention all = {0};
    for (size_t i = 0; i < names.count && wo_reading_ok(army); i++) {
        wo_fields item = wo_item(&names, i);
        mention m = read_mention(r, &item);
        all.is_of_troops |= m.is_of_troops;
        all.is_of_characters |= m.is_of_characters;
        if (m.troops) {
            m.troops->rests_in |= wo_stage_bit(stage);
        }
        if (m.character) {
            m.character->rests_in |= wo_stage_bit(stage);
        }
    }
    for (size_t i = 0; names.count && i < own->member_count; i++) {
        wo_member *member = &own->members[i];
        if (is_character(member) ? all.is_of_characters : all.is_of_troops) {
            member->rests_in ^= wo_stage_bit(stage);
            own->is_ever_divided |= wo_has_stage(member->rests_in, stage);
        }
    }
}

static void read_joins(wo_member_reader *r, const wo_fields *army, int stage) {
    wo_items names = wo_items_open(army, "joins");
    for (size_t i = 0; i < names.count && wo_reading_ok(army); i++) {
        wo_fields item = wo_item(&names, i);
        mention m = read_mention(r, &item);
        if (m.troops) {
            m.troops->joins_in |= wo_stage_bit(stage);
        }
        if (m.character) {
            m.character->joins_in |= wo_stage_bit(stage);
        }
        r->schedule->armies[army->army].is_ever_divided |= m.troops || m.character;
    }
}

void wo_read_members(wo_member_reader *reader, const wo_fields *army, int stage) {
    read_with(reader, army, stage);
    read_joins(reader, army, stage);
    wo_reinforcements early = read_reinforcements(reader, army, "reinforcements");
    wo_reinforcements late = read_reinforcements(reader, army, "latecomers");
    if (stage >= reader->schedule->first_stage) { /* the others are in the counts already */
        reader->schedule->stages[stage].reinforcements[army->army] = early;
        reader->schedule->stages[stage].latecomers[army->army] = late;
    }
}

/* ---- Warnings ---- */

static wo_stage_set stages_up_to(int stage) {
    return wo_stage_bit(stage + 1) - 1;
}

static bool may_be_present(const wo_member *member, int stage) {
    return wo_is_present(member, stages_up_to(stage), stage);
}

/* False if nobody is in both battles. */
static bool warn_of_two_battles(const wo_schedule *schedule, const wo_fields *army, int earlier,
                                int stage) {
    const wo_war_army *own = &schedule->armies[army->army];
    const char *first = NULL;
    size_t count = 0;
    for (const wo_member *m = own->members; m < own->members + own->member_count; m++) {
        if (may_be_present(m, earlier) && may_be_present(m, stage) && count++ == 0) {
            first = m->name;
        }
    }
    if (count == 0 ||
        !wo_can_hold(schedule, wo_all_fought(wo_stage_bit(earlier) | wo_stage_bit(stage)), true)) {
        return false;
    }
    wo_arena *arena = army->reader->arena;
    wo_warn(army, "with", "%.80s%s twice on %s, with no rest: at %.80s and at %.80s", first,
            count == 1 ? " fights"
                       : wo_arena_printf(arena, " and %zu more of %.80s fight", count - 1,
                                         own->roster->name),
            schedule->is_dated ? wo_arena_printf(arena, "day %d", schedule->stages[stage].day)
                               : "one day",
            schedule->stages[earlier].name, schedule->stages[stage].name);
    return true;
}

/* In a war without days, `days_before: 0` for an army that is never divided says as much. */
static void warn_of_same_day(const wo_schedule *schedule, const wo_fields *army, int stage) {
    if (!schedule->is_dated && !schedule->armies[army->army].is_ever_divided) {
        return;
    }
    for (int earlier = stage - 1; earlier >= schedule->first_stage &&
                                  wo_days_listed_before(schedule, earlier + 1) == 0 &&
                                  !warn_of_two_battles(schedule, army, earlier, stage);) {
        earlier--;
    }
}

static void warn_of_late_arrivals(const wo_war_army *own, const wo_fields *army, int stage) {
    const wo_node *with = wo_field(army, "with");
    for (const wo_member *m = own->members; with && m < own->members + own->member_count; m++) {
        if (wo_has_stage(m->rests_in, stage) || wo_has_arrived(m, stages_up_to(stage))) {
            continue;
        }
        bool is_named = wo_same_word(with->text, m->name);
        for (size_t i = 0; i < with->count; i++) {
            is_named |= wo_same_word(with->entries[i].value->text, m->name);
        }
        if (is_named) {
            wo_warn(army, "with", "%.80s is not at %.80s, since a later battle's 'joins' names it",
                    m->name, army->parent->name);
            return;
        }
    }
}

void wo_warn_of_members(const wo_schedule *schedule, const wo_fields *battle, int stage) {
    for (int side = 0; side < WO_ARMIES; side++) {
        wo_fields army = wo_fields_open(battle, wo_army_name(schedule, side));
        army.army = side;
        warn_of_same_day(schedule, &army, stage);
        warn_of_late_arrivals(&schedule->armies[side], &army, stage);
    }
}
