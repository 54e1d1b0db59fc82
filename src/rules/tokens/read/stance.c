/* Reads an army's ground, plan and orders, and how they change from round to round. */
#include <stdlib.h>
#include <string.h>

#include "rules/tokens/read/read.h"

const char *const wo_trait_names[] = {"cowardly", "fearless", "fortified", "cannot-retreat", NULL};
const char *const wo_terrain_names[] = {"none", "slight", "minor", "major", NULL};

/* Those that `from_round` can change. */
static const wo_key ROUND_KEYS[] = {
    {"terrain", "Terrain advantage", WO_KEY_WORD, WO_AT(wo_stance, terrain),
     .words = wo_terrain_names,
     .word_labels = WO_WORDS("None", "Slight: bunkers, rolling hills",
                             "Minor: high hills, earthworks, trenches", "Major: cliffs, a castle"),
     .listing = WO_LISTED, .show = WO_COMMON,
     .help = "The ground that this army holds, which takes 1, 2 or 3 off the foe's battle rolls: "
             "slight is bunkers or rolling hills, minor is high hills, earthworks or trenches, and "
             "major is cliffs or a castle."},
    {"plan", "Battle plan", WO_KEY_MODIFIERS, WO_AT(wo_stance, plan), .item = "Round",
     .limit = WO_MAX_ROUNDS + 1, .typical = {-6, 6}, .listing = WO_LISTED, .show = WO_COMMON,
     .help = "Your modifier to its battle roll, for round 1, round 2 and so on; the last one goes "
             "on. A flank "
             "attack or fresh reserves add, and tired or hungry troops subtract."},
    {"traits", "Traits", WO_KEY_WORDS, WO_AT(wo_stance, traits), .words = wo_trait_names,
     .word_labels =
         WO_WORDS("Cowardly (-2)", "Fearless (+2)", "Fortified (+2)", "Cannot retreat (+2)"),
     .listing = WO_LISTED, .show = WO_COMMON,
     .help = "These change morale. Cowardly includes conscripts; fearless needs three quarters of "
             "the army to be so, like undead; fortified is a fortress or a prepared position."},
    {"retreat_at", "Retreat at tokens", WO_KEY_WHOLE, WO_AT(wo_stance, retreat_at),
     .most = WO_MOST_TOKENS, .typical = {1, 5}, .absent = "Never", .listing = WO_LISTED_IF_GIVEN,
     .origin = WO_CHOSEN, .group = "Retreat",
     .help = "The general orders a retreat with this many tokens left, or fewer."},
    {0},
};

const wo_key wo_stance_keys[] = {
    {WO_PART(ROUND_KEYS), WO_HERE},
    {"retreat_after", "Retreat after round", WO_KEY_WHOLE, WO_AT(wo_stance, retreat_after),
     .least = 1, .most = WO_MAX_ROUNDS, .typical = {1, 8}, .absent = "Never",
     .listing = WO_LISTED_IF_GIVEN, .origin = WO_CHOSEN, .group = "Retreat",
     .help = "The general orders a retreat once this round has been fought."},
    {"from_round", "Changes in mid-battle", WO_KEY_NAMED, .limit = WO_MAX_ROUNDS + 1,
     .refers = WO_NAMES_ROUND, .group = "Changes in mid-battle", .example = "{3: {terrain: none}}",
     .help = "The wall falls, or the reserves come up: by round number, what is different from "
             "then on. Each change builds on those before it.",
     WO_EACH("From this round", WO_KEY_MAP, .keys = ROUND_KEYS, .inherits = true,
             .example = "{terrain: none}")},
    {0},
};

/* ---- Reading ---- */

/* One entry of `from_round`. */
typedef struct {
    int round;
    size_t item;
} numbered_item;

static int by_round(const void *a, const void *b) {
    const numbered_item *first = a;
    const numbered_item *second = b;
    return first->round != second->round
               ? first->round - second->round
               : (first->item > second->item) - (first->item < second->item);
}

static int read_round_number(const wo_items *items, size_t index) {
    wo_fields name = wo_item_name(items, index);
    int64_t round = 0;
    if (wo_parse_whole(name.name, &round) || round < 1 || round > WO_MAX_ROUNDS + 1) {
        wo_fields_refuse(&name, NULL,
                         "'%.80s' is not a round from 1 to 10,001; write the number alone, as in "
                         "`3: {terrain: none}`",
                         name.name);
        return 0;
    }
    return (int)round;
}

static numbered_item *sort_by_round(const wo_items *items) {
    numbered_item *sorted = WO_FIELDS_NEW(&items->fields, numbered_item, items->count);
    if (!sorted) {
        return NULL;
    }
    for (size_t i = 0; i < items->count; i++) {
        sorted[i] = (numbered_item){read_round_number(items, i), i};
    }
    qsort(sorted, items->count, sizeof *sorted, by_round);
    for (size_t i = 1; i < items->count; i++) {
        if (sorted[i].round == sorted[i - 1].round) {
            wo_fields name = wo_item_name(items, sorted[i].item);
            wo_fields_refuse(&name, NULL, "round %d is listed twice", sorted[i].round);
        }
    }
    return sorted;
}

/* Replaces the keys that the map has. A `null` in the file gives a key its usual value again. */
static void apply_change(const wo_fields *change, wo_stance *stance) {
    wo_stance written = {0};
    wo_read_keys(change, ROUND_KEYS, &written);
    for (const wo_key *key = ROUND_KEYS; key->name; key++) {
        const wo_entry *entry = wo_node_find(change->map, key->name);
        if (entry && !wo_node_is_removal(entry->value)) {
            memcpy((char *)stance + key->offset, (char *)&written + key->offset, key->size);
        }
    }
}

static void refuse_retreat(const wo_fields *fields, const char *army, const char *order) {
    wo_fields_refuse(fields, wo_field(fields, order) ? order : "traits",
                     "%.80s has both '%s' and the trait cannot-retreat; remove one, or write `%s: "
                     "null` where the trait begins",
                     army, order, order);
}

static bool cannot_retreat(const wo_stance *stance) {
    return stance->traits >> WO_CANNOT_RETREAT & 1;
}

/* A plan is a list from round 1, and only the rounds from `first` to `last` use this one. */
static void check_plan(const wo_fields *fields, wo_modifiers plan, int first, int last) {
    bool misplaced = plan.count < first;
    for (int round = 1; round < WO_MIN(first, plan.count); round++) {
        misplaced |= plan.values[round - 1] != 0;
    }
    if (plan.count > 1 && misplaced) {
        wo_warn(fields, "plan",
                "a plan lists its modifiers from round 1, and this one is first used in round %d, "
                "with %+d; those before have no effect",
                first, plan.values[WO_MIN(first, plan.count) - 1]);
    } else if (plan.count > last) {
        wo_warn(fields, "plan", "this plan lists %d rounds, but the battle is over by round %d",
                plan.count, last);
    }
}

static void read_changes(const wo_fields *army, wo_rounds rounds, wo_stance *stance) {
    wo_items items = wo_items_open(army, "from_round");
    items.fields.secondary = true;
    numbered_item *sorted = items.count ? sort_by_round(&items) : NULL;
    wo_stance *changes = items.count ? WO_FIELDS_NEW(army, wo_stance, items.count) : NULL;
    for (size_t i = 0; sorted && changes && i < items.count && wo_reading_ok(army); i++) {
        wo_fields change = wo_item(&items, sorted[i].item);
        changes[i] = i ? changes[i - 1] : *stance;
        changes[i].from_round = sorted[i].round;
        apply_change(&change, &changes[i]);
        if (changes[i].retreat_at && cannot_retreat(&changes[i])) {
            refuse_retreat(&change, army->name, "retreat_at");
        }
        if (sorted[i].round > rounds.last) {
            wo_warn(&change, NULL,
                    "the change from round %d never comes, since the battle is over by round %d",
                    sorted[i].round, rounds.last);
        } else if (wo_field(&change, "plan")) {
            check_plan(&change, changes[i].plan, WO_MAX(rounds.first, sorted[i].round),
                       rounds.last);
        }
    }
    stance->changes = changes;
    stance->change_count = wo_reading_ok(army) ? (int)items.count : 0;
}

void wo_read_stance(const wo_fields *army, wo_rounds rounds, wo_stance *stance) {
    if (!wo_read_keys(army, wo_stance_keys, stance)) {
        return;
    }
    if (stance->retreat_at && cannot_retreat(stance)) {
        refuse_retreat(army, army->name, "retreat_at");
    }
    if (stance->retreat_after >= rounds.last) {
        wo_warn(army, "retreat_after", "'retreat_after' has no effect, since max_rounds is %d",
                rounds.last - 1);
    } else if (stance->retreat_after) {
        rounds.last = WO_MAX(stance->retreat_after, rounds.first) + 1;
    }
    check_plan(army, stance->plan, rounds.first, rounds.last);
    read_changes(army, rounds, stance);
    if (stance->retreat_after && cannot_retreat(wo_stance_at(stance, stance->retreat_after))) {
        refuse_retreat(army, army->name, "retreat_after");
    }
}
