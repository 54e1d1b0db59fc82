/* Each key gets a value of its type, in its typical range. Whatever the reader then refuses is
 * mended at the PATH that it blames, so the rules on how keys go together are not restated here. */
#include "support/generate.h"

#include <string.h>

#include "base/base.h"
#include "input/input.h"
#include "scenario/scenario.h"
#include "support/random.h"
#include "support/testing.h"

enum { MOST_MENDS = 400, MOST_TRIES = 50 };

static const struct {
    const char *key;
    int feature;
} FEATURES[] = {{"attacks", WITH_HEROES},     {"war", WITH_WAR},       {"rested", WITH_CAMPAIGN},
                {"scattered", WITH_CAMPAIGN}, {"forces", WITH_FORCES}, {"score", WITH_FORCES},
                {"troops", WITH_FORCES}};

static const char *const NOT_GENERATED[] = {"bestiary", "hidden_rows", "encoding",
                                            "variants", "events",      "happened",
                                            "expect",   "split",       NULL};

/* For keys with a notation of their own, or for which an even spread makes dull battles. */
static const struct {
    const char *key;
    const char *const *values;
} SAMPLES[] = {
    {"damage",
     WO_WORDS("1d8+3", "2d6", "1d4-3", "1d12+1d6+2", "5", "3d10+2d4+d20", "1d100", "1d7")},
    {"cr", WO_WORDS("1", "1", "1/3", "1/2", "1/8", "2", "5", "0")},
    {"scale", WO_WORDS("1", "0.9", "3/4", "1.15", "130%")},
    {"hit_dice", WO_WORDS("1/2", "1-1", "1", "2+1", "4", "5", "8+2", "12")},
    {"title", WO_WORDS("The ford", "Schlacht am Fluß")},
};

static const char *const WEIGHTS[] = {"1", "2", "1/3", "0.25", "7%", "999983", "700001", NULL};

static struct {
    wo_arena arena;
    wo_text text;
    random_source dice;
    int features;
    const char *rules;
    int characters[WO_ARMIES], forces[WO_ARMIES];
    bool is_dated, is_divided; /* the war's battles have days; and `with` and `joins` */
    int battle, day;           /* of the battle that is being made */
} g;

/* Where a value goes. */
typedef struct {
    int army;       /* or -1 */
    bool main_unit; /* the first of its army, which has most of the troops */
} spot;

static int between(int low, int high) {
    return low + (int)random_below(&g.dice, (uint32_t)(high - low + 1));
}

static bool one_in(int count) {
    return between(1, count) == 1;
}

static int count_words(const char *const *words) {
    int count = 0;
    while (words[count]) {
        count++;
    }
    return count;
}

static const char *any_of(const char *const *words) {
    return words[between(0, count_words(words) - 1)];
}

static const wo_node *text_node(const char *text) {
    return wo_node_text(&g.arena, text, strlen(text), WO_NOWHERE);
}

static const wo_node *number_node(int number) {
    return text_node(wo_arena_printf(&g.arena, "%d", number));
}

static void add(wo_node *parent, const char *name, const wo_node *value) {
    if (!name || !wo_node_find(parent, name)) {
        assert_true(wo_node_add(&g.arena, parent, name ? text_node(name) : NULL, value));
    }
}

static wo_node *new_node(wo_node_kind kind) {
    return wo_node_new(&g.arena, kind, WO_NOWHERE);
}

/* ---- Names ---- */

/* The names of a kind in an army, from 0. Character 0 is the general. */
static const char *name_of(wo_name_kind kind, int army, int index) {
    switch (kind) {
    case WO_NAMES_ARMY:
        return index ? "B" : "A";
    case WO_NAMES_CHARACTER:
        return wo_arena_printf(&g.arena, "%c%d", 'a' + army, index);
    case WO_NAMES_FORCE:
        return wo_arena_printf(&g.arena, "Force %c%d", 'A' + army, index + 1);
    case WO_NAMES_MEMBER:
        return one_in(2) ? name_of(WO_NAMES_UNIT, army, between(0, 2))
                         : name_of(WO_NAMES_CHARACTER, army, index % g.characters[army]);
    case WO_NAMES_ROUND:
        return wo_arena_printf(&g.arena, "%d", index + 2);
    default:
        return wo_arena_printf(&g.arena, "%s %d", kind == WO_NAMES_UNIT ? "Unit" : "Battle",
                               index + 1);
    }
}

static int count_of(wo_name_kind kind, int army) {
    switch (kind) {
    case WO_NAMES_ARMY:
        return WO_ARMIES;
    case WO_NAMES_CHARACTER:
        return g.characters[army];
    case WO_NAMES_FORCE:
        return g.forces[army];
    default:
        return between(1, 5);
    }
}

/* ---- Values ---- */

static const wo_node *make(const wo_key *key, spot at);

static int typical_number(const wo_key *key) {
    if (key->typical[0] < key->typical[1]) {
        return between(key->typical[0], key->typical[1]);
    }
    int low = (int)WO_MAX(key->least, key->usual - 5);
    return between(low, (int)WO_MIN(key->most, low + 10));
}

static const wo_node *make_number(const wo_key *key, spot at) {
    if (key->name && !strcmp(key->name, "count")) {
        return number_node(at.main_unit ? between(400, 900) : between(0, 100));
    }
    if (key->name && !strcmp(key->name, "day")) {
        return number_node(g.day += one_in(3) ? 0 : between(1, one_in(2) ? 6 : 60));
    }
    return number_node(typical_number(key));
}

static const wo_node *make_text(const wo_key *key, spot at) {
    if (key->words && one_in(key->refers == WO_NAMES_ARMY ? 4 : 20)) {
        return text_node(any_of(key->words));
    }
    if (key->refers) {
        int army = key->of_foe ? wo_foe(at.army) : at.army;
        return text_node(name_of(key->refers, army, between(0, count_of(key->refers, army) - 1)));
    }
    if (key->defines) {
        return text_node(name_of(key->defines, at.army, 0));
    }
    return text_node(key->example ? key->example : "Somebody");
}

static const wo_node *make_words(const wo_key *key) {
    wo_node *list = new_node(WO_NODE_LIST);
    int count = count_words(key->words);
    for (int i = 0; i < count; i++) {
        if (one_in(WO_MAX(count / 2, 3))) {
            add(list, NULL, text_node(key->words[i]));
        }
    }
    return list;
}

static const wo_node *make_weights(const wo_key *key) {
    if (one_in(2)) {
        return text_node(any_of(key->words));
    }
    wo_node *map = new_node(WO_NODE_MAP);
    for (int count = between(2, 4); count > 0; count--) {
        const char *word = any_of(key->words);
        add(map, word, text_node(any_of(WEIGHTS)));
    }
    return map;
}

static const wo_node *make_list(const wo_key *key, spot at) {
    wo_node *list = new_node(WO_NODE_LIST);
    for (int count = between(1, 3); count > 0; count--) {
        add(list, NULL, key->each ? make(key->each, at) : number_node(typical_number(key)));
    }
    return list->count == 1 && one_in(2) ? list->entries[0].value : list;
}

static const wo_node *make_named(const wo_key *key, spot at) {
    wo_node *map = new_node(WO_NODE_MAP);
    wo_name_kind kind = key->defines ? key->defines : key->refers;
    int count = count_of(kind, at.army);
    if (key->refers == WO_NAMES_BATTLE) { /* a condition */
        for (count = g.battle ? between(1, 2) : 0; count > 0; count--) {
            add(map, name_of(kind, at.army, between(0, g.battle - 1)), make(key->each, at));
        }
        return map;
    }
    for (int i = kind == WO_NAMES_CHARACTER; i < count; i++) {
        spot inside = {kind == WO_NAMES_ARMY ? i : at.army, kind == WO_NAMES_UNIT && i == 0};
        g.battle = kind == WO_NAMES_BATTLE ? i : g.battle;
        if (key->defines || i == 0 || one_in(2)) {
            add(map, name_of(kind, at.army, i), make(key->each, inside));
        }
    }
    return map;
}

bool is_generated(const wo_key *key) {
    return key->show != WO_HIDDEN && key->type != WO_KEY_FILE &&
           (!key->name || wo_word_find(NOT_GENERATED, key->name) < 0);
}

static int feature_of(const wo_key *key) {
    for (size_t i = 0; key->name && i < WO_COUNT(FEATURES); i++) {
        if (!strcmp(FEATURES[i].key, key->name)) {
            return FEATURES[i].feature;
        }
    }
    return PLAIN;
}

static bool is_allowed(const wo_key *key) {
    return is_generated(key) && (!feature_of(key) || g.features & feature_of(key));
}

/* One of the keys of which only one may be given, and most often the first. */
static const wo_key *choose_one_of(const wo_key *keys) {
    const wo_key *chosen = NULL;
    const wo_key *key;
    for (size_t i = 0; (key = wo_key_at(keys, i)); i++) {
        if (key->one_of && is_allowed(key) && (!chosen || one_in(3))) {
            chosen = key;
        }
    }
    return chosen;
}

/* One in how many maps has a key of a war that would otherwise crowd out the plainer wars; 0 for
 * none, and -1 for any other key. */
static int rarity_of(const char *name) {
    const struct {
        const char *key;
        int rarity;
    } rarities[] = {{"day", g.is_dated},
                    {"days_before", !g.is_dated},
                    {"today", g.is_dated * 4},
                    {"if", 4},
                    {"unless", 4},
                    {"decides", 5},
                    {"result", g.battle ? 0 : 5},
                    {"latecomers", 8},
                    {"with", g.is_divided * 2},
                    {"joins", g.is_divided * 5}};
    for (size_t i = 0; i < WO_COUNT(rarities); i++) {
        if (!strcmp(rarities[i].key, name)) {
            return g.features & WITH_CAMPAIGN || !strcmp(name, "days_before") ? rarities[i].rarity
                                                                              : 0;
        }
    }
    return -1;
}

static bool is_wanted(const wo_key *key, const wo_key *chosen) {
    int rarity = rarity_of(key->name);
    if (rarity >= 0) {
        return rarity > 0 && one_in(rarity);
    }
    if (!is_allowed(key) || key->one_of) {
        return key == chosen;
    }
    if (key->required || key->defines || key->keys || (feature_of(key) & ~WITH_CAMPAIGN)) {
        return !key->optional || feature_of(key) || !one_in(3);
    }
    return key->show == WO_COMMON ? !one_in(3) : one_in(key->refers ? 2 : 3);
}

static const wo_node *make_map(const wo_key *keys, spot at) {
    wo_node *map = new_node(WO_NODE_MAP);
    const wo_key *chosen = choose_one_of(keys);
    const wo_key *key;
    for (size_t i = 0; (key = wo_key_at(keys, i)); i++) {
        for (int army = 0; !key->name && army < WO_ARMIES; army++) {
            add(map, name_of(WO_NAMES_ARMY, army, army), make(key, (spot){.army = army}));
        }
        if (key->name && is_wanted(key, chosen)) {
            add(map, key->name, make(key, at));
        }
    }
    return map;
}

static const wo_node *make_sample(const wo_key *key, spot at) {
    for (size_t i = 0; key->name && i < WO_COUNT(SAMPLES); i++) {
        if (!strcmp(SAMPLES[i].key, key->name) && (key->type != WO_KEY_WHOLE || key->parse_whole)) {
            return text_node(at.main_unit ? SAMPLES[i].values[0] : any_of(SAMPLES[i].values));
        }
    }
    return key->name && !strcmp(key->name, "rules") ? text_node(g.rules) : NULL;
}

static const wo_node *make(const wo_key *key, spot at) {
    const wo_node *sample = make_sample(key, at);
    if (sample) {
        return sample;
    }
    switch (key->type) {
    case WO_KEY_FLAG:
        return text_node(one_in(2) ? "yes" : "no");
    case WO_KEY_WHOLE:
    case WO_KEY_AMOUNT:
        return make_number(key, at);
    case WO_KEY_WORD:
        return text_node(any_of(key->words));
    case WO_KEY_WORDS:
        return make_words(key);
    case WO_KEY_WEIGHTS:
        return make_weights(key);
    case WO_KEY_MODIFIERS:
    case WO_KEY_LIST:
        return make_list(key, at);
    case WO_KEY_NAMED:
        return make_named(key, at);
    case WO_KEY_MAP:
        return make_map(key->keys, at);
    default:
        return make_text(key, at);
    }
}

/* ---- Mending ---- */

static int army_on(const wo_route *route) {
    int army = -1;
    for (size_t i = 0; i < route->count; i++) {
        const char *name = route->steps[i].name;
        army = !strcmp(name, "A") || !strcmp(name, "B") ? *name - 'A' : army;
    }
    return army;
}

/* The tree without the route's last step, and without the trace that a PATH's `null` leaves. */
static const wo_node *without(const wo_router *router, wo_route *route) {
    const wo_route_step *last = &route->steps[--route->count];
    wo_node *rest = new_node(last->within->kind);
    for (size_t i = 0; i < last->within->count; i++) {
        const wo_entry *entry = &last->within->entries[i];
        if (entry != last->entry) {
            assert_true(wo_node_add(&g.arena, rest, entry->key, entry->value));
        }
    }
    return route->count ? wo_route_put(router, route, rest) : rest;
}

/* Takes out the key at fault, or supplies it if it is missing. NULL if neither can help. */
static const wo_node *mend(const wo_node *root, const char *path) {
    wo_error error;
    wo_error_clear(&error);
    wo_router router = {&g.arena, NULL, root, WO_NOWHERE, &error};
    wo_route route;
    if (!*path || !wo_route_find(&router, path, &route)) {
        return NULL;
    }
    const wo_route_step *last = &route.steps[route.count - 1];
    if (last->entry) {
        return route.count == 2 && army_on(&route) >= 0 ? NULL : without(&router, &route);
    }
    bool can_supply = last->key && last->within && is_allowed(last->key);
    return can_supply
               ? wo_route_put(&router, &route, make(last->key, (spot){.army = army_on(&route)}))
               : NULL;
}

static const wo_node *make_valid(const wo_node *root, wo_error *error) {
    wo_scenario *scenario = wo_scenario_load_text("generated", "", 0, error);
    bool is_valid = false;
    for (int mends = 0; root && !is_valid && mends < MOST_MENDS; mends++) {
        wo_planned planned = {0};
        wo_error_clear(error);
        is_valid = wo_plan_root(scenario, root, &planned, error);
        wo_planned_free(&planned);
        root = is_valid ? root : mend(root, error->path);
    }
    wo_scenario_free(scenario);
    return is_valid ? root : NULL;
}

/* ---- Scenarios ---- */

static void spell_entries(const wo_node *map, const char *except) {
    for (const wo_entry *entry = map->entries; entry < map->entries + map->count; entry++) {
        if (strcmp(entry->key->text, except) != 0) {
            wo_text_printf(&g.text, "%s: ", entry->key->text);
            wo_spell_inline(&g.text, entry->value);
            wo_text_puts(&g.text, ",\n");
        }
    }
}

static const char *spell_scenario(const wo_node *root) {
    wo_text_free(&g.text);
    wo_text_puts(&g.text, "{");
    spell_entries(root, "armies");
    wo_text_puts(&g.text, "armies: {\n");
    spell_entries(wo_node_get(root, "armies"), "");
    wo_text_puts(&g.text, "},\n}\n");
    return wo_text_string(&g.text);
}

static const char *generate(size_t rule_set, uint64_t seed, int features) {
    wo_arena_free(&g.arena);
    g.dice = random_for(wo_dice_key(2026, 0), seed);
    g.features = features;
    g.rules = wo_rule_set_at(rule_set)->rules->name;
    wo_error error;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        bool is_large = one_in(8);
        g.is_dated = features & WITH_CAMPAIGN && one_in(2);
        g.is_divided = features & WITH_CAMPAIGN && one_in(2);
        g.battle = g.day = 0;
        for (int army = 0; army < WO_ARMIES; army++) {
            g.characters[army] = between(1, is_large ? WO_MAX_CHARACTERS : 4);
            g.forces[army] = between(1, is_large ? 10 : 4);
        }
        const wo_node *root = make(&wo_rule_set_at(rule_set)->top, (spot){.army = -1});
        if ((root = make_valid(root, &error))) {
            return spell_scenario(root);
        }
    }
    fail_msg("no valid scenario could be made: %s (at %s)", error.cause, error.path);
    return NULL;
}

const char *generate_token_scenario(uint64_t seed, int features) {
    return generate(0, seed, features);
}

const char *generate_machine_scenario(uint64_t seed, int features) {
    return generate(1, seed, features);
}

const char *generate_value(const wo_key *key, int army) {
    wo_text text = {0};
    wo_spell_inline(&text, make(key, (spot){.army = army}));
    const char *value = wo_arena_copy(&g.arena, wo_text_string(&text), text.length);
    wo_text_free(&text);
    return value;
}
