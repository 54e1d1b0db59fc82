/* Reads the `war` section: its battles, their days and conditions, and how it stands. */
#include "rules/war/private.h"

enum { MOST_FOUGHT = 10000, MOST_WORTH = 1000, MOST_POINTS = WO_MAX_WAR_BATTLES * MOST_WORTH };

#define UNDER_WAY .group = "A war under way"

const wo_key wo_war_keys[] = {
    {"wins_needed", "Points needed to win", WO_KEY_WHOLE, WO_AT(wo_schedule, wins_needed),
     .least = 1, .most = MOST_POINTS, .typical = {1, 3}, .absent = "Every battle is fought",
     .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The war ends as soon as an army has this many points. A battle is worth one, unless "
             "you say otherwise."},
    {"today", "Today's day of the war", WO_KEY_WHOLE, WO_AT(wo_schedule, today),
     .most = WO_MAX_DAYS, .typical = {0, 3}, .absent = "The day of the last battle fought",
     UNDER_WAY, .help = "Where the battles have days: the day on which the armies are as listed."},
    {"battles_fought", "Earlier battles", WO_KEY_WHOLE, WO_AT(wo_schedule, battles_fought),
     .most = MOST_FOUGHT, .typical = {0, 2}, UNDER_WAY,
     .help = "How many battles were fought before any that is listed. The first one listed then "
             "has its days of rest."},
    {"wins", "Points from earlier battles", WO_KEY_NAMED, .limit = WO_ARMIES,
     .refers = WO_NAMES_ARMY, UNDER_WAY,
     .help = "What each army has won in the battles that are not listed.",
     WO_EACH("Wins", WO_KEY_WHOLE, .most = MOST_FOUGHT, .typical = {0, 1}, .example = "1")},
    {0},
};

#define CONDITION                                                                                  \
    WO_KEY_NAMED, .limit = WO_MAX_WAR_BATTLES, .refers = WO_NAMES_BATTLE, .show = WO_COMMON,       \
                  WO_EACH("Results", WO_KEY_LIST, .example = "fought",                             \
                          WO_EACH("Result", WO_KEY_TEXT, .refers = WO_NAMES_ARMY,                  \
                                  .words = WO_WORDS("draw", "fought"),                             \
                                  .word_labels = WO_WORDS("A draw", "Any result")))

const wo_key wo_stage_keys[] = {
    {"day", "Day", WO_KEY_WHOLE, WO_AT(wo_stage, day), .most = WO_MAX_DAYS, .typical = {0, 100},
     .absent = "Counted from the last battle", .one_of = "when", .show = WO_COMMON,
     .help = "Its day of the war, from 0. Battles on the same day are on different fronts."},
    {"days_before", "Days since the last battle", WO_KEY_WHOLE, WO_AT(wo_stage, days_before),
     .most = WO_MAX_DAYS, .usual = 7, .typical = {0, 100}, .one_of = "when", .listing = WO_LISTED,
     .show = WO_COMMON,
     .help =
         "Time to rest and recover; 0 is no rest at all. A war's very first battle ignores it."},
    {"if", "Fought only if", CONDITION,
     .help = "Earlier battles, each with the results that it must have had."},
    {"unless", "Skipped if", CONDITION,
     .help = "Earlier battles with results. It is skipped if all of them came out so."},
    {"worth", "Points for the winner", WO_KEY_WHOLE, WO_AT(wo_stage, worth), .most = MOST_WORTH,
     .usual = 1, .typical = {0, 3}, .show = WO_COMMON,
     .help = "When no battle is left, the army with more points wins the war."},
    {"decides", "Decides the war", WO_KEY_FLAG, WO_AT(wo_stage, decides), .show = WO_COMMON,
     .help = "If this battle is fought, its result is the war's, even if that is a draw."},
    {"result", "Result", WO_KEY_TEXT, .refers = WO_NAMES_ARMY, .words = WO_WORDS("draw", "skipped"),
     .word_labels = WO_WORDS("A draw", "It was not fought"), .absent = "Still to come",
     .group = "Already fought",
     .help = "Who won, if this battle is over. List the armies as they are now."},
    {0},
};

/* ---- What a schedule says ---- */

int wo_battles_so_far(const wo_schedule *schedule, wo_stage_set fought) {
    return schedule->battles_fought + __builtin_popcountll((uint64_t)fought) +
           __builtin_popcountll((uint64_t)(fought >> 64));
}

bool wo_has_points(const wo_schedule *schedule) {
    bool any = false;
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        any |= schedule->stages[stage].worth != 1;
    }
    return any;
}

bool wo_has_conditions(const wo_schedule *schedule) {
    bool any = false;
    for (int stage = schedule->first_stage; stage < schedule->stage_count; stage++) {
        any |= wo_is_conditional(&schedule->stages[stage]);
    }
    return any;
}

static bool is_under_way(const wo_schedule *schedule) {
    return wo_battles_so_far(schedule, wo_stages_fought(&schedule->past)) > 0;
}

int wo_days_listed_before(const wo_schedule *schedule, int stage) {
    if (stage > schedule->first_stage) {
        return wo_days_until(schedule, stage, schedule->stages[stage - 1].day);
    }
    return schedule->is_dated || is_under_way(schedule)
               ? wo_days_until(schedule, stage, schedule->today)
               : 0;
}

size_t wo_count_stages(const wo_fields *top) {
    const wo_node *battles = wo_node_get(wo_node_get(top->map, "war"), "battles");
    return battles && battles->count ? WO_MIN(battles->count, WO_MAX_WAR_BATTLES) : 1;
}

/* ---- Results and conditions ---- */

typedef struct {
    wo_schedule *schedule;
    const wo_fields *war;
    wo_items battles;
    wo_fields *maps; /* of each battle */
} war_reader;

enum { NO_RESULT = -1, THE_KEYS_OWN_WORD = WO_WAR_RESULTS };

/* An army's name, `draw`, or the last of the key's words. */
static int read_result(const wo_schedule *schedule, const wo_fields *at, const char *key) {
    const char *text = NULL;
    if (!wo_read(at, &text) || !text) {
        return NO_RESULT;
    }
    const char *const words[] = {wo_army_name(schedule, 0), wo_army_name(schedule, 1),
                                 at->key->words[0], at->key->words[1], NULL};
    int result = wo_word_find(words, text);
    if (result < 0 && wo_same_word(text, "stalemate")) {
        wo_fields_refuse(at, NULL, "%s: a stalemate counts as a draw, so write 'draw'", key);
    } else if (result < 0) {
        wo_fields_refuse(at, NULL, "%s: '%.80s' is not a result%s", key, text,
                         wo_words_hint(words, text).text);
    }
    return result;
}

enum { REMOVED_BATTLE = -1 };

static int find_earlier_stage(const war_reader *r, const wo_fields *name, const char *key,
                              int stage) {
    for (int other = 0; other < r->schedule->stage_count; other++) {
        if (wo_same_word(r->maps[other].name, name->name)) {
            if (other >= stage) {
                wo_fields_refuse(name, NULL, "'%s' can name only a battle that is listed above, %s",
                                 key, other == stage ? "not this one" : "and this one comes later");
            }
            return other;
        }
    }
    if (!wo_node_find(r->battles.fields.map, name->name)) {
        wo_nearest nearest = {.typed = name->name};
        for (int other = 0; other < r->schedule->stage_count; other++) {
            wo_nearest_offer(&nearest, r->maps[other].name);
        }
        wo_fields_refuse(name, NULL, "%s: the war has no battle '%.80s'%s", key, name->name,
                         wo_nearest_hint(&nearest).text);
    }
    return REMOVED_BATTLE;
}

static void read_accepted(const war_reader *r, const wo_fields *entry, const char *key, int named,
                          wo_stage_condition *condition) {
    wo_items results = wo_items_open(entry, NULL);
    bool any = false;
    for (size_t i = 0; i < results.count; i++) {
        wo_fields item = wo_item(&results, i);
        int given = read_result(r->schedule, &item, key);
        any |= given != NO_RESULT;
        for (int result = 0; result < WO_WAR_RESULTS && named != REMOVED_BATTLE; result++) {
            if (given == result || given == THE_KEYS_OWN_WORD) {
                wo_add_result(&condition->accepted, named, result);
            }
        }
    }
    if (!any) {
        wo_fields_refuse(entry, NULL, "%s: %.80s needs a result: an army's name, draw or fought",
                         key, entry->name);
    }
}

static void read_condition(const war_reader *r, int stage, const char *key,
                           wo_stage_condition *condition) {
    const wo_fields *battle = &r->maps[stage];
    const wo_node *written = wo_field(battle, key);
    if (written && written->kind == WO_NODE_TEXT) {
        wo_fields_refuse(battle, key, "'%s' takes battles with their results, as in {%.80s: %.80s}",
                         key, r->maps[0].name, wo_army_name(r->schedule, 0));
    }
    wo_items entries = wo_items_open(battle, key);
    for (size_t i = 0; i < entries.count && wo_reading_ok(battle); i++) {
        wo_fields name = wo_item_name(&entries, i);
        wo_fields entry = wo_item(&entries, i);
        int named = find_earlier_stage(r, &name, key, stage);
        condition->names_removed_battle |= named == REMOVED_BATTLE;
        condition->named |= named == REMOVED_BATTLE ? 0 : wo_stage_bit(named);
        read_accepted(r, &entry, key, named, condition);
    }
}

static void check_condition(const war_reader *r, int stage, const char *key,
                            const wo_stage_condition *condition) {
    if (wo_reading_ok(r->war) && condition->named && !wo_can_hold(r->schedule, *condition, false)) {
        wo_fields_refuse(&r->maps[stage], key,
                         "this '%s' can never hold, since no road through the war gives all of "
                         "these results; look at the conditions of the battles that it names",
                         key);
    }
}

static void check_conditions(const war_reader *r, int index) {
    const wo_schedule *schedule = r->schedule;
    const wo_stage *stage = &schedule->stages[index];
    check_condition(r, index, "if", &stage->only_if);
    check_condition(r, index, "unless", &stage->unless);
    for (int earlier = 0; earlier < index; earlier++) {
        if (schedule->stages[earlier].decides && wo_has_stage(stage->only_if.named, earlier)) {
            wo_fields_refuse(
                &r->maps[index], "if",
                "this 'if' can never hold, since %.80s decides the war if it is fought",
                schedule->stages[earlier].name);
        }
    }
    wo_stage_condition fought = wo_all_fought(wo_stage_bit(index));
    if (wo_reading_ok(r->war) && wo_is_given(&stage->only_if) &&
        !wo_can_hold(schedule, fought, false)) {
        wo_fields_refuse(
            &r->maps[index], "unless",
            "%.80s can never be fought, since its 'unless' holds whenever its 'if' does",
            stage->name);
    }
    if (wo_reading_ok(r->war) && r->war->reader->warnings && !wo_can_hold(schedule, fought, true)) {
        wo_warn(&r->maps[index], NULL, "%.80s is never fought, since %s", stage->name,
                wo_can_hold(schedule, fought, false) ? "a battle above it decides the war first"
                                                     : "its 'unless' always holds");
    }
}

/* ---- Days ---- */

static void check_day(const war_reader *r, int index) {
    const wo_fields *battle = &r->maps[index];
    const wo_stage *stage = &r->schedule->stages[index];
    bool has_day = wo_field(battle, "day") != NULL;
    if (has_day != r->schedule->is_dated) {
        wo_fields_refuse(
            battle, "day",
            "%.80s has a 'day' and %.80s has none; give one to every battle or to none",
            r->maps[has_day ? index : 0].name, r->maps[has_day ? 0 : index].name);
    } else if (has_day && wo_field(battle, "days_before")) {
        wo_fields_refuse(battle, "days_before",
                         "%.80s has a 'day', which stands in place of 'days_before'", stage->name);
    } else if (has_day && index > 0 && stage->day < stage[-1].day) {
        wo_fields_refuse(battle, "day",
                         "day %d is before day %d of %.80s, the battle above; list the battles in "
                         "the order of their days",
                         stage->day, stage[-1].day, stage[-1].name);
    }
}

static void check_today(const war_reader *r, int last_fought) {
    wo_schedule *schedule = r->schedule;
    const wo_stage *next = &schedule->stages[schedule->first_stage];
    int last_day = last_fought >= 0 ? schedule->stages[last_fought].day : 0;
    if (!wo_field(r->war, "today")) {
        schedule->today = last_day;
    } else if (!schedule->is_dated) {
        wo_fields_refuse(r->war, "today", "'today' is for a war whose battles each have a 'day'");
    } else if (schedule->today < last_day || schedule->today > next->day) {
        wo_fields_refuse(r->war, "today", "'today' must be from %d to %d, the day of %.80s",
                         last_day, next->day, next->name);
    }
    const wo_fields *first = &r->maps[schedule->first_stage];
    if (!is_under_way(schedule) && wo_field(first, "days_before") && next->days_before) {
        wo_warn(first, "days_before",
                "'days_before' has no effect, since no battle comes before this one");
    }
}

/* ---- A war under way ---- */

static void read_wins(const war_reader *r) {
    wo_schedule *schedule = r->schedule;
    const char *const names[] = {wo_army_name(schedule, 0), wo_army_name(schedule, 1), NULL};
    wo_items items = wo_items_open(r->war, "wins");
    for (size_t i = 0; i < items.count; i++) {
        wo_fields name = wo_item_name(&items, i);
        wo_fields value = wo_item(&items, i);
        int army = wo_word_find(names, name.name);
        int64_t wins = 0;
        if (army < 0) {
            wo_fields_refuse(&name, NULL, "no army is called '%.80s'%s", name.name,
                             wo_words_hint(names, name.name).text);
        } else if (wo_read(&value, &wins)) {
            schedule->points[army] = schedule->wins[army] = (int)wins;
        }
    }
    if (!wo_field(r->war, "battles_fought")) {
        schedule->battles_fought = schedule->wins[0] + schedule->wins[1];
    }
}

/* The war goes on after the last battle that has a `result`. Returns the last that was fought. */
static int read_results(const war_reader *r) {
    wo_schedule *schedule = r->schedule;
    int last_fought = -1;
    int resumes_at = 0;
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        wo_fields at = wo_fields_open(&r->maps[stage], "result");
        int result = read_result(schedule, &at, "result");
        if (result == NO_RESULT) {
            continue;
        }
        int missed = wo_next_stage(schedule, &schedule->past, resumes_at);
        if (missed < stage) {
            wo_fields_refuse(&at, NULL,
                             "%.80s comes before this battle, and so needs a 'result' too, even if "
                             "that is 'skipped'",
                             schedule->stages[missed].name);
        }
        resumes_at = stage + 1;
        if (result != THE_KEYS_OWN_WORD) {
            wo_add_result(&schedule->past, last_fought = stage, result);
        }
        if (result < WO_ARMIES) {
            schedule->points[result] += schedule->stages[stage].worth;
        }
        if (result != THE_KEYS_OWN_WORD && schedule->stages[stage].decides) {
            wo_fields_refuse(&at, NULL, "this war is already over, since this battle decides it");
        }
    }
    schedule->first_stage = wo_next_stage(schedule, &schedule->past, resumes_at);
    if (schedule->first_stage == schedule->stage_count) {
        wo_fields_refuse(&r->maps[WO_MAX(resumes_at - 1, 0)], "result",
                         "this war is already over, since no battle is left to fight");
    }
    return last_fought;
}

static void check_points(const war_reader *r) {
    const wo_schedule *schedule = r->schedule;
    int won = schedule->wins[0] + schedule->wins[1];
    int best = WO_MAX(schedule->points[0], schedule->points[1]);
    int most = best;
    int greatest_worth = 1;
    for (int stage = schedule->first_stage; stage < schedule->stage_count; stage++) {
        most += schedule->stages[stage].worth;
        greatest_worth = WO_MAX(greatest_worth, schedule->stages[stage].worth);
    }
    if (won > schedule->battles_fought * greatest_worth) {
        wo_fields_refuse(r->war, "wins", "these wins come to %d, but battles_fought is %d", won,
                         schedule->battles_fought);
    } else if (best >= wo_points_needed(schedule)) {
        wo_fields_refuse(r->war, won ? "wins" : "wins_needed",
                         "this war is already over, since wins_needed is %d",
                         schedule->wins_needed);
    } else if (schedule->wins_needed > most) {
        wo_warn(r->war, "wins_needed",
                "'wins_needed' has no effect, since no army can win more than %d", most);
    }
}

/* ---- The whole ---- */

static bool read_stages(war_reader *r) {
    wo_schedule *schedule = r->schedule;
    for (int index = 0; index < schedule->stage_count; index++) {
        r->maps[index] = wo_item(&r->battles, (size_t)index);
    }
    schedule->is_dated = wo_field(&r->maps[0], "day") != NULL;
    for (int index = 0; index < schedule->stage_count && wo_reading_ok(r->war); index++) {
        wo_stage *stage = &schedule->stages[index];
        stage->name = r->maps[index].name;
        wo_read_keys(&r->maps[index], wo_stage_keys, stage);
        check_day(r, index);
        read_condition(r, index, "if", &stage->only_if);
        read_condition(r, index, "unless", &stage->unless);
        check_conditions(r, index);
    }
    return wo_reading_ok(r->war);
}

static void read_armies(const war_reader *r, const wo_fields armies[WO_ARMIES],
                        wo_read_stage_fn *read_stage, void *context) {
    wo_member_reader members = {.schedule = r->schedule, .armies = armies};
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_roster *roster = r->schedule->armies[army].roster;
        members.troops[army] = wo_total_troops(roster->counts, roster->unit_count);
    }
    for (int stage = 0; stage < r->schedule->stage_count; stage++) {
        for (int side = 0; side < WO_ARMIES && wo_reading_ok(r->war); side++) {
            wo_fields army = wo_fields_open(&r->maps[stage], armies[side].name);
            army.army = side;
            wo_read_members(&members, &army, stage);
            army.fallback = &armies[side];
            read_stage(&army, stage, context);
        }
    }
    for (int stage = r->schedule->first_stage;
         stage < r->schedule->stage_count && wo_reading_ok(r->war) && r->war->reader->warnings;
         stage++) {
        wo_warn_of_members(r->schedule, &r->maps[stage], stage);
    }
}

bool wo_read_schedule(wo_fields *top, const wo_fields armies[WO_ARMIES],
                      wo_read_stage_fn *read_stage, void *context, wo_schedule *schedule) {
    wo_fields war = wo_fields_open(top, "war");
    war.secondary = true;
    schedule->is_war = war.node != NULL;
    schedule->stages = WO_FIELDS_NEW(top, wo_stage, wo_count_stages(top));
    schedule->stage_count = 1;
    if (!schedule->is_war || !wo_read_keys(&war, wo_war_keys, schedule)) {
        return wo_reading_ok(top);
    }
    war_reader r = {schedule, &war, wo_items_open(&war, "battles"),
                    WO_FIELDS_NEW(top, wo_fields, wo_count_stages(top))};
    if (r.battles.count == 0) {
        wo_fields_refuse(&r.battles.fields, NULL,
                         "a war needs 'battles', with one such as `The ford: {}`");
    }
    schedule->stage_count = (int)r.battles.count;
    if (!wo_reading_ok(top) || !read_stages(&r)) {
        return false;
    }
    read_wins(&r);
    int last_fought = read_results(&r);
    if (wo_reading_ok(top)) {
        check_today(&r, last_fought);
        check_points(&r);
        read_armies(&r, armies, read_stage, context);
    }
    return wo_reading_ok(top);
}
