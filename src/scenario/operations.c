/* `add`, `subtract`, `times` and `remove`: working out a key's new value from the one it has. */
#include <string.h>

#include "scenario/scenario.h"

static const char *const VERBS[] = {"add", "subtract", "times", "remove", NULL};

/* ---- Reading one ---- */

static bool starts_with_number(const char *text) {
    return *text && strchr(WO_DIGITS "+-.", *text);
}

/* Free text, such as a title or a general's name, may start with one of the verbs. */
static bool takes_text(const wo_key *key) {
    const wo_key *meant = key->shorthand ? wo_key_find(key->keys, key->shorthand) : key;
    return meant->type == WO_KEY_TEXT || meant->type == WO_KEY_FILE;
}

bool wo_operation_parse(wo_arena *arena, const wo_key *key, const wo_node *value,
                        wo_operation *operation) {
    size_t length = strcspn(value->text, " ");
    if (!key || key->type == WO_KEY_ANY || !value->text[length]) {
        return false;
    }
    int verb = wo_word_find(VERBS, wo_arena_copy(arena, value->text, length));
    const char *operand = value->text + length + strspn(value->text + length, " ");
    *operation = (wo_operation){(wo_verb)verb, operand, value};
    return verb >= 0 && !wo_key_names_file(key, value) && !wo_key_names_sheet(key, value) &&
           (!takes_text(key) || starts_with_number(operand));
}

typedef struct {
    const wo_router *router;
    const wo_route *route;
    const wo_key *key;
    wo_operation operation;
} working;

static const wo_node *refuse(const working *w, const char *format, ...) WO_PRINTF(2, 3);

static const wo_node *refuse(const working *w, const char *format, ...) {
    const wo_router *r = w->router;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = wo_arena_vprintf(r->arena, format, arguments);
    va_end(arguments);
    wo_refuse(r->error, w->operation.written->place, "%.200s: '%.80s' %s",
              wo_route_short_text(r->arena, w->route), w->operation.written->text, cause);
    return NULL;
}

static const wo_node *text_node(const working *w, const char *text) {
    return wo_node_text(w->router->arena, text, strlen(text), w->operation.written->place);
}

static wo_node *list_node(const working *w) {
    wo_node *list = wo_node_new(w->router->arena, WO_NODE_LIST, w->operation.written->place);
    if (list) {
        list->in_brackets = true;
    }
    return list;
}

/* ---- Numbers ---- */

static const char *parse_number(const wo_key *key, const char *text, wo_fraction *number) {
    *number = wo_whole(0);
    return key->type == WO_KEY_WHOLE ? wo_key_parse_whole(key, text, &number->numerator)
                                     : wo_key_parse_amount(key, text, number);
}

static const char *parse_operand(const working *w, const wo_key *key, wo_fraction *number) {
    static const wo_key FACTOR = {.type = WO_KEY_AMOUNT, .percent = true};
    const char *text = w->operation.operand;
    if (w->operation.verb == WO_TIMES || key->percent) {
        return wo_key_parse_amount(&FACTOR, text, number);
    }
    return strchr(text, '%') ? "is a percentage; to add a tenth, write 'times 1.1'"
                             : wo_parse_large(text, number);
}

static bool calculate(wo_verb verb, wo_fraction a, wo_fraction b, wo_fraction *result) {
    if (verb == WO_TIMES) {
        return wo_fraction_multiply(a, b, result);
    }
    wo_i128 first = (wo_i128)a.numerator * b.denominator;
    wo_i128 second = (wo_i128)b.numerator * a.denominator;
    return wo_fraction_make(verb == WO_ADD ? first + second : first - second,
                            (wo_i128)a.denominator * b.denominator, result);
}

/* Halves go up, so -1.5 is -1. */
static wo_fraction nearest_whole(wo_fraction number) {
    wo_i128 doubled = (wo_i128)2 * number.numerator + number.denominator;
    wo_i128 divisor = (wo_i128)2 * number.denominator;
    return wo_whole((int64_t)(doubled / divisor - (doubled % divisor < 0)));
}

static bool counts_troops(const wo_key *key) {
    return key->type == WO_KEY_WHOLE && key->most == WO_MAX_TROOPS;
}

static bool is_in_range(const wo_key *key, wo_fraction number) {
    return wo_fraction_compare(number, wo_whole(key->least)) >= 0 &&
           wo_fraction_compare(number, wo_whole(key->most)) <= 0;
}

/* Some keys read a decimal in a way of their own: 1.125 is no score, and a CR of 0.33 is 1/3. */
static const wo_node *number_node(const working *w, const wo_key *key, wo_fraction number) {
    wo_numeral decimal = wo_fraction_text(number);
    wo_fraction read;
    if (!parse_number(key, decimal.text, &read) && !wo_fraction_compare(read, number)) {
        return text_node(w, decimal.text);
    }
    return text_node(w, wo_arena_printf(w->router->arena, "%lld/%lld", (long long)number.numerator,
                                        (long long)number.denominator));
}

/* The default of a key that is left out. A rating or a score that is worked out has none. */
static bool has_default(const wo_key *key) {
    bool is_needed = (key->required || key->in_bestiary) && !counts_troops(key);
    return !is_needed && !key->given && !(key->one_of && key->absent) &&
           is_in_range(key, wo_whole(key->usual));
}

static const wo_node *change_number(const working *w, const wo_key *key, const wo_node *old) {
    wo_fraction number = wo_whole(key->usual);
    wo_fraction operand;
    if (w->operation.verb == WO_REMOVE) {
        return refuse(w, "is for a set of words; a number takes 'subtract'");
    }
    const char *cause = parse_operand(w, key, &operand);
    if (cause) {
        return refuse(w, "needs a number, and '%.80s' %s", w->operation.operand, cause);
    }
    if (!old && !has_default(key)) {
        return refuse(w, "has no number to start from, since this key is left out");
    }
    if (old && (old->kind != WO_NODE_TEXT || parse_number(key, old->text, &number))) {
        return old; /* the reader says what is wrong with it */
    }
    if (!calculate(w->operation.verb, number, operand, &number)) {
        return refuse(w, "gives a number with too many digits");
    }
    number = key->type == WO_KEY_WHOLE ? nearest_whole(number) : number;
    number = counts_troops(key) && number.numerator < 0 ? wo_whole(0) : number;
    if (!is_in_range(key, number)) {
        return refuse(w, "gives %s, which is outside the limits of %s to %s",
                      wo_fraction_text(number).text, wo_grouped(key->least).text,
                      wo_grouped(key->most).text);
    }
    return number_node(w, key, number);
}

static const wo_node *change_each_number(const working *w, const wo_node *old) {
    const wo_key *each = wo_key_each(w->key);
    const wo_node *numbers = wo_key_long_form(w->key, old, w->router->arena);
    if (!old && w->key->required) {
        return refuse(w, "has no number to start from, since this key is left out");
    }
    if (!numbers || numbers->count <= 1) {
        return change_number(w, each, numbers && numbers->count ? numbers->entries->value : NULL);
    }
    wo_node *list = list_node(w);
    for (size_t i = 0; list && i < numbers->count; i++) {
        const wo_node *number = change_number(w, each, numbers->entries[i].value);
        list = number && wo_node_add(w->router->arena, list, NULL, number) ? list : NULL;
    }
    return list;
}

/* ---- Words and names ---- */

static bool has_item(const wo_key *key, const wo_node *list, const char *text) {
    int word = key->words ? wo_key_word(key, text) : -1;
    for (size_t i = 0; list && i < list->count; i++) {
        const char *item = list->entries[i].value->text;
        if (word < 0 ? wo_same_word(item, text) : wo_key_word(key, item) == word) {
            return true;
        }
    }
    return false;
}

/* `old` with the `named` items added or removed. Each is a list, and `old` may be NULL. */
static const wo_node *change_items(const working *w, const wo_node *old, const wo_node *named) {
    bool adds = w->operation.verb == WO_ADD;
    wo_arena *arena = w->router->arena;
    wo_node *list = named ? list_node(w) : NULL;
    for (size_t i = 0; list && old && i < old->count; i++) {
        if (adds || !has_item(w->key, named, old->entries[i].value->text)) {
            wo_node_add(arena, list, NULL, old->entries[i].value);
        }
    }
    for (size_t i = 0; list && adds && i < named->count; i++) {
        if (!has_item(w->key, list, named->entries[i].value->text)) {
            wo_node_add(arena, list, NULL, named->entries[i].value);
        }
    }
    return list;
}

static const wo_node *change_words(const working *w, const wo_node *old) {
    wo_arena *arena = w->router->arena;
    const wo_node *named = wo_key_long_form(w->key, text_node(w, w->operation.operand), arena);
    for (size_t i = 0; named && i < named->count; i++) {
        const char *word = named->entries[i].value->text;
        if (wo_key_word(w->key, word) < 0) {
            return refuse(w, "has the unknown word '%.80s'%s", word,
                          wo_words_hint(w->key->words, word).text);
        }
    }
    return change_items(w, wo_key_long_form(w->key, old, arena), named);
}

/* The length of the longest known name that starts the text and ends at a gap, or else of all up to
 * a comma. */
static size_t first_name_length(wo_arena *arena, const char *text, const wo_index *known) {
    enum { LONGEST_NAME = 200 };
    for (size_t length = strnlen(text, LONGEST_NAME); length > 0; length--) {
        if (strchr(",; ", text[length]) &&
            wo_index_find_name(known, wo_arena_copy(arena, text, length)) != WO_NOT_FOUND) {
            return length;
        }
    }
    return strcspn(text, ",;");
}

const wo_node *wo_split_names(wo_arena *arena, const char *text, wo_place place,
                              const wo_index *known) {
    wo_node *list = wo_node_new(arena, WO_NODE_LIST, place);
    while (list && *(text += strspn(text, ",; "))) {
        size_t length = first_name_length(arena, text, known);
        const wo_node *name = wo_node_text(arena, text, length, place);
        list = name && wo_node_add(arena, list, NULL, name) ? list : NULL;
        text += length;
    }
    return list;
}

static const wo_node *change_names(const working *w, const wo_node *old) {
    const wo_router *r = w->router;
    const wo_node *events = wo_node_get(r->root, "events");
    bool of_events = w->key->each->refers == WO_NAMES_EVENT;
    wo_index known = wo_names_in(r->arena, of_events ? events : NULL);
    const wo_node *named =
        wo_split_names(r->arena, w->operation.operand, w->operation.written->place, &known);
    for (size_t i = 0; of_events && named && i < named->count; i++) {
        if (wo_find_event(events, named->entries[i].value, r->error) < 0) {
            return NULL;
        }
    }
    if (old && old->kind == WO_NODE_TEXT) {
        old = wo_split_names(r->arena, old->text, old->place, &known);
    }
    return change_items(w, old, named);
}

/* ---- Who is at a battle ----
 *
 * A `with` that names none of an army's troops, or none of its characters, has them all. So adding
 * one of those changes nothing, and removing one spells out the rest. */

enum { TROOPS, CHARACTERS, KINDS_OF_MEMBER };

typedef struct {
    wo_node *names[KINDS_OF_MEMBER]; /* lists */
    wo_index kinds;                  /* of each name, with those that a PATH has removed */
} members;

static void note_member(members *m, int kind, const wo_node *name, bool is_removed) {
    wo_index_add_name(&m->kinds, name->text, (size_t)kind);
    if (!is_removed && m->names[kind]) {
        wo_node_add(m->kinds.arena, m->names[kind], NULL, name);
    }
}

/* Notes each name that one of an army's keys defines, in the scenario or in a file. */
static void note_members(const working *w, const wo_key *key, members *m) {
    const wo_router *r = w->router;
    const wo_key *naming = key->shorthand ? wo_key_find(key->keys, key->shorthand) : key;
    wo_name_kind wanted = w->key->each->refers;
    bool of_troops = naming->defines == (wanted == WO_NAMES_FORCE ? wanted : WO_NAMES_UNIT);
    wo_route route;
    if ((!of_troops && naming->defines != WO_NAMES_CHARACTER) ||
        !wo_route_find(r,
                       wo_arena_printf(r->arena, "armies.%s.%s.%s", wo_route_end(w->route)[-1].name,
                                       key->name, naming->name),
                       &route)) {
        return;
    }
    const wo_route_step *end = wo_route_end(&route);
    if (naming != key && end->node) {
        note_member(m, CHARACTERS, end->node, wo_node_is_removal(end->node));
    }
    for (size_t i = 0; naming == key && end->within && i < end->within->count; i++) {
        const wo_entry *entry = &end->within->entries[i];
        note_member(m, of_troops ? TROOPS : CHARACTERS, entry->key,
                    wo_node_is_removal(entry->value));
    }
}

static members members_of_army(const working *w) {
    const wo_router *r = w->router;
    members m = {{list_node(w), list_node(w)}, {.arena = r->arena}};
    const wo_key *army = wo_key_find(wo_rule_set_of(r->root)->top.keys, "armies")->each;
    const wo_key *key;
    for (size_t i = 0; (key = wo_key_at(army->keys, i)); i++) {
        note_members(w, key, &m);
    }
    return m;
}

static wo_node *of_kind(const working *w, const members *m, const wo_node *list, int kind) {
    wo_node *some = list_node(w);
    for (size_t i = 0; some && list && i < list->count; i++) {
        size_t found = wo_index_find_name(&m->kinds, list->entries[i].value->text);
        if (found == (size_t)kind) {
            wo_node_add(w->router->arena, some, NULL, list->entries[i].value);
        }
    }
    return some;
}

/* Adds to `list` those of one kind who are there after the change, or the word for nobody. */
static void change_kind(const working *w, const members *m, int kind, const wo_node *const lists[2],
                        wo_node *list) {
    const char *nobody = w->key->each->words[kind];
    const wo_node *old = of_kind(w, m, lists[0], kind);
    const wo_node *named = of_kind(w, m, lists[1], kind);
    if (!old || !named) {
        return;
    }
    bool has_all = old->count == 0 && !has_item(w->key, lists[0], nobody);
    if (has_all && (w->operation.verb == WO_ADD || named->count == 0)) {
        return;
    }
    const wo_node *now = change_items(w, has_all ? m->names[kind] : old, named);
    for (size_t i = 0; now && i < WO_MAX(now->count, 1); i++) {
        wo_node_add(w->router->arena, list, NULL,
                    now->count ? now->entries[i].value : text_node(w, nobody));
    }
}

static const wo_node *change_members(const working *w, const wo_node *old) {
    wo_arena *arena = w->router->arena;
    members m = members_of_army(w);
    const wo_node *lists[] = {
        wo_key_long_form(w->key, old, arena),
        wo_split_names(arena, w->operation.operand, w->operation.written->place, &m.kinds)};
    wo_node *list = lists[1] ? list_node(w) : NULL;
    for (size_t i = 0; list && i < lists[1]->count; i++) {
        const char *name = lists[1]->entries[i].value->text;
        if (wo_index_find_name(&m.kinds, name) == WO_NOT_FOUND) {
            return refuse(w, "names '%.80s', who is not in this army", name);
        }
    }
    for (size_t i = 0; list && lists[0] && i < lists[0]->count; i++) {
        const wo_node *item = lists[0]->entries[i].value;
        if (wo_index_find_name(&m.kinds, item->text) == WO_NOT_FOUND &&
            wo_word_find(w->key->each->words, item->text) < 0) {
            wo_node_add(arena, list, NULL, item); /* the reader says what is wrong with it */
        }
    }
    for (int kind = 0; list && w->key->each->words[kind]; kind++) {
        change_kind(w, &m, kind, lists, list);
    }
    return arena->failed ? NULL : list;
}

/* ---- Any key ---- */

static bool lists_members(const wo_key *key) {
    return key->each->words &&
           (key->each->refers == WO_NAMES_MEMBER || key->each->refers == WO_NAMES_FORCE);
}

static bool lists_names(const wo_key *key) {
    return key->type == WO_KEY_LIST &&
           (key->each->type == WO_KEY_TEXT || key->each->type == WO_KEY_FILE);
}

const wo_node *wo_operate(const wo_router *router, const wo_route *route, wo_operation operation,
                          const wo_node *old) {
    const wo_key *key = wo_route_end(route)->key;
    if (key->shorthand || (key->bare && (!old || old->kind == WO_NODE_TEXT))) {
        key = key->bare ? key->each : wo_key_find(key->keys, key->shorthand);
    }
    working w = {router, route, key, operation};
    if (key->type == WO_KEY_WHOLE || key->type == WO_KEY_AMOUNT) {
        return change_number(&w, key, old);
    }
    if (key->type == WO_KEY_MODIFIERS) {
        return change_each_number(&w, old);
    }
    if (key->type != WO_KEY_WORDS && !lists_names(key)) {
        return refuse(&w, "is for a number or a set of words, and this key is neither; give it a "
                          "plain value");
    }
    if (operation.verb != WO_ADD && operation.verb != WO_REMOVE) {
        return refuse(&w, "is for a number; a set of words takes 'add' or 'remove'");
    }
    if (key->type == WO_KEY_WORDS) {
        return change_words(&w, old);
    }
    return lists_members(key) ? change_members(&w, old) : change_names(&w, old);
}
