/* Leaving out variations where there are many heroes, forces or battles. */
#include "questions/sensitivity/sensitivity.h"

#include <math.h>
#include <string.h>

enum {
    LARGEST_PARTY = 8, /* the heroes of a larger army are thinned */
    STUDIED_IN_DETAIL = 2,
    MOST_BATTLES_ALIKE = 6, /* with more, a change is tried in the first, the middle and the last */
    MOST_FORCES_ALIKE = 8,
};

/* ---- Battles and forces ---- */

/* One change, and the battles or the forces that have it. */
typedef struct {
    size_t count, seen;
} repeats;

static bool is_tried(repeats *r, wo_name_kind part) {
    size_t place = r->seen++;
    size_t most = part == WO_NAMES_FORCE ? MOST_FORCES_ALIKE : MOST_BATTLES_ALIKE;
    return r->count <= most || place == 0 || place == r->count / 2 || place == r->count - 1;
}

static void note_thinning(wo_report *report, bool battles, bool forces) {
    static const char WHERE[] = "was tried only in the first, the middle and the last of them";
    if (battles) {
        wo_report_say(report, &report->notes,
                      "A change that is the same in more than %d battles %s.", MOST_BATTLES_ALIKE,
                      WHERE);
    }
    if (forces) {
        wo_report_say(report, &report->notes,
                      "A change that is the same in more than %d forces of a side %s.",
                      MOST_FORCES_ALIKE, WHERE);
    }
}

void wo_thin_repeats(wo_inquiry *inquiry, wo_variations *all) {
    wo_arena *arena = &inquiry->planned.arena;
    wo_index changes = {.arena = arena};
    repeats *groups = WO_NEW(arena, repeats, all->count + 1);
    size_t *group_of = WO_NEW(arena, size_t, all->count + 1);
    if (!groups || !group_of) {
        return;
    }
    for (size_t i = 0; i < all->count; i++) {
        const char *change = all->items[i].repeat_key;
        group_of[i] = change ? wo_index_add(&changes, change, strlen(change) + 1, i) : i;
        groups[group_of[i]].count++;
    }
    size_t kept = 0;
    bool thinned_battles = false;
    bool thinned_forces = false;
    for (size_t i = 0; i < all->count; i++) {
        wo_name_kind part = all->items[i].part;
        if (is_tried(&groups[group_of[i]], part)) {
            all->items[kept++] = all->items[i];
        } else {
            thinned_battles |= part == WO_NAMES_BATTLE;
            thinned_forces |= part == WO_NAMES_FORCE;
        }
    }
    note_thinning(inquiry->report, thinned_battles, thinned_forces);
    all->count = kept;
}

/* ---- Heroes: who is like whom ---- */

static size_t index_of(const wo_hero_list *listed, const char *name) {
    size_t i = 0;
    while (i < listed->count && (!name || strcmp(listed->heroes[i].name, name) != 0)) {
        i++;
    }
    return i;
}

/* Whom a hero challenges or defends does not set him apart, so every hero's name counts the same.
 * Being named does, and `mentions` counts that. */
typedef struct {
    wo_index names;
    int64_t mentions[WO_ARMIES * WO_MAX_CHARACTERS];
} reading;

static void add_node(reading *r, const wo_node *node, wo_fingerprint *print) {
    size_t hero =
        node->kind == WO_NODE_TEXT ? wo_index_find_name(&r->names, node->text) : WO_NOT_FOUND;
    if (hero != WO_NOT_FOUND) {
        r->mentions[hero]++;
    }
    WO_FINGERPRINT(print, node->kind, (int64_t)node->count);
    for (const char *letter = node->text; hero == WO_NOT_FOUND && *letter; letter++) {
        wo_fingerprint_add(print, (unsigned char)*letter);
    }
    for (const wo_entry *entry = node->entries; entry < node->entries + node->count; entry++) {
        wo_fingerprint_add(print, entry->key ? (int64_t)wo_word_hash(entry->key->text) : 0);
        add_node(r, entry->value, print);
    }
}

static const wo_node *node_at(wo_inquiry *inquiry, const char *path) {
    wo_error error;
    wo_error_clear(&error);
    wo_arena *arena = &inquiry->planned.arena;
    wo_router router = {arena, &inquiry->scenario->files, inquiry->planned.root, WO_NOWHERE,
                        &error};
    wo_route route;
    arena->failed |= !wo_route_find(&router, path, &route);
    return arena->failed ? NULL : route.steps[route.count - 1].node;
}

static bool is_a_hero(const wo_setting *setting) {
    return setting->kind == WO_SETTING_PRESENCE && setting->character;
}

static void gather(wo_hero_list *listed, const wo_settings *settings, const char **paths) {
    size_t heroes[WO_ARMIES] = {0};
    for (size_t i = 0; i < settings->count; i++) {
        if (is_a_hero(&settings->items[i])) {
            heroes[settings->items[i].army]++;
        }
    }
    for (size_t k = 0; k < settings->count; k++) {
        const wo_setting *s = &settings->items[k];
        if (is_a_hero(s) && heroes[s->army] > LARGEST_PARTY) {
            paths[listed->count] = s->path;
            listed->heroes[listed->count++] =
                (wo_listed_hero){.name = s->character, .army = s->army};
        }
    }
}

static void match_copies(wo_hero_list *listed) {
    for (size_t i = 0; i < listed->count; i++) {
        wo_listed_hero *hero = &listed->heroes[i];
        for (wo_listed_hero *earlier = listed->heroes; earlier < hero && !hero->is_copy;
             earlier++) {
            hero->is_copy = wo_same_fingerprint(earlier->figures, hero->figures);
            earlier->copies += hero->is_copy;
        }
    }
}

void wo_list_many_heroes(wo_hero_list *listed, wo_inquiry *inquiry, wo_measure watched) {
    const char *paths[WO_ARMIES * WO_MAX_CHARACTERS] = {0};
    *listed = (wo_hero_list){0};
    gather(listed, &inquiry->planned.settings, paths);
    reading r = {.names = {.arena = &inquiry->planned.arena}};
    for (size_t i = 0; i < listed->count; i++) {
        wo_index_add_name(&r.names, listed->heroes[i].name, i);
    }
    for (size_t i = 0; i < listed->count; i++) {
        const wo_node *node = node_at(inquiry, paths[i]);
        if (node) {
            add_node(&r, node, &listed->heroes[i].figures);
        }
    }
    for (size_t i = 0; i < listed->count; i++) {
        wo_listed_hero *hero = &listed->heroes[i];
        bool is_watched = watched.character >= 0 && !strcmp(watched.subject, hero->name);
        WO_FINGERPRINT(&hero->figures, hero->army, r.mentions[i], is_watched);
    }
    match_copies(listed);
}

size_t wo_copies_of_hero(const wo_hero_list *listed, const wo_variation *variation) {
    size_t hero = index_of(listed, variation->character);
    return hero < listed->count ? listed->heroes[hero].copies : 0;
}

/* ---- Heroes: what to try ---- */

static wo_variations select_variations(const wo_hero_list *listed, wo_arena *arena,
                                       wo_variations all, bool details) {
    wo_variations chosen = {WO_NEW(arena, wo_variation, all.count + 1), 0};
    for (size_t i = 0; chosen.items && i < all.count; i++) {
        const wo_variation *variation = &all.items[i];
        size_t at = index_of(listed, variation->character);
        const wo_listed_hero *hero = at < listed->count ? &listed->heroes[at] : NULL;
        bool is_first = !hero || (variation->is_absence && !hero->is_copy);
        bool is_detail = hero && hero->is_studied && !variation->is_absence;
        if (details ? is_detail : is_first) {
            chosen.items[chosen.count++] = *variation;
        }
    }
    return chosen;
}

wo_variations wo_first_variations(const wo_hero_list *listed, wo_inquiry *inquiry,
                                  wo_variations all) {
    return select_variations(listed, &inquiry->planned.arena, all, false);
}

/* The hero of an army who is not yet studied, and whose absence moves the watched measure most. One
 * whose absence takes the measure away is the one whom it is about. */
static wo_listed_hero *most_missed(wo_hero_list *listed, const wo_trials *trials, int army) {
    wo_listed_hero *best = NULL;
    double most = -1;
    for (size_t i = 0; i < trials->count; i++) {
        const wo_trial *trial = &trials->items[i];
        size_t at = index_of(listed, trial->variation->character);
        double move = fabs(wo_trial_effect(trials, trial, trials->watched).change.value);
        move = isnan(move) ? INFINITY : move;
        if (at < listed->count && listed->heroes[at].army == army &&
            !listed->heroes[at].is_studied && move > most) {
            best = &listed->heroes[at];
            most = move;
        }
    }
    return best;
}

wo_variations wo_hero_details(wo_hero_list *listed, const wo_trials *trials, wo_variations all) {
    wo_inquiry *inquiry = trials->inquiry;
    for (int turn = 0; turn < WO_ARMIES * STUDIED_IN_DETAIL; turn++) {
        wo_listed_hero *hero = most_missed(listed, trials, turn % WO_ARMIES);
        if (hero) {
            hero->is_studied = true;
        }
    }
    wo_report_say(inquiry->report, &inquiry->report->notes,
                  "In an army of more than %d heroes, those with the same figures were tried once, "
                  "and only the %d whose absence matters most were tried in detail.",
                  LARGEST_PARTY, STUDIED_IN_DETAIL);
    return select_variations(listed, &inquiry->planned.arena, all, true);
}
