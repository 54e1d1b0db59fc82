/* Reading each row of a table of keys into a struct, checking it, and listing it as a setting. */
#include "input/input.h"

#include <string.h>

const char *wo_key_parse_whole(const wo_key *key, const char *text, int64_t *result) {
    return (key->parse_whole ? key->parse_whole : wo_parse_whole)(text, result);
}

const char *wo_key_parse_amount(const wo_key *key, const char *text, wo_fraction *result) {
    if (key->parse_amount) {
        return key->parse_amount(text, result);
    }
    bool percent = false;
    const char *cause = wo_parse_small(text, result, &percent);
    if (cause || !percent) {
        return cause;
    }
    if (!key->percent) {
        return "is a percentage, and a plain number is needed";
    }
    return wo_fraction_multiply(*result, (wo_fraction){1, 100}, result) ? NULL
                                                                        : "has too many digits";
}

const char *wo_parse_flag(const char *text, bool *result) {
    int index = wo_word_find(WO_WORDS("no", "yes", "false", "true", "off", "on"), text);
    *result = index > 0 && index % 2;
    return index < 0 ? "is neither yes nor no" : NULL;
}

/* ---- Single values. Each takes the place of the value, and gives the usual one if it is absent
 * or wrong. ---- */

/* What to call the value in a message. A unit's is named with its unit, since it may stand in a
 * spreadsheet's row. */
static const char *subject(const wo_fields *at) {
    const wo_fields *owner = at->parent;
    bool of_unit = owner->parent && owner->parent->key->defines == WO_NAMES_UNIT;
    return of_unit ? wo_arena_printf(at->reader->arena, "the %s of %.80s",
                                     strcmp(at->name, "cr") ? at->name : "CR", owner->name)
                   : at->name;
}

static const char *text_at(const wo_fields *at) {
    if (at->node && at->node->kind != WO_NODE_TEXT) {
        bool is_empty = at->node->kind == WO_NODE_EMPTY || at->node->kind == WO_NODE_NULL;
        wo_fields_refuse(at, NULL, "'%.80s' %s", at->name,
                         is_empty ? "has no value"
                                  : "takes a single value, with nothing inside it");
        return NULL;
    }
    return at->node ? at->node->text : NULL;
}

static bool accept(const wo_fields *at, const char *cause) {
    return !cause ||
           wo_fields_refuse(at, NULL, "%.200s: '%.80s' %s", subject(at), at->node->text, cause);
}

static bool check_range(const wo_fields *at, bool below, bool above) {
    return !(below || above) ||
           wo_fields_refuse(at, NULL, "%.200s: %.80s is outside the limits of %s to %s",
                            subject(at), at->node->text, wo_grouped(at->key->least).text,
                            wo_grouped(at->key->most).text);
}

static int64_t read_whole(const wo_fields *at) {
    const wo_key *key = at->key;
    const char *text = text_at(at);
    int64_t number = 0;
    bool ok = text && accept(at, wo_key_parse_whole(key, text, &number)) &&
              check_range(at, number<key->least, number> key->most);
    return ok ? number : key->usual;
}

static wo_fraction read_amount(const wo_fields *at) {
    const wo_key *key = at->key;
    const char *text = text_at(at);
    wo_fraction amount = wo_whole(0);
    bool ok = text && accept(at, wo_key_parse_amount(key, text, &amount)) &&
              check_range(
                  at, amount.numerator<(wo_i128)key->least * amount.denominator, amount.numerator>(
                                wo_i128) key->most *
                          amount.denominator);
    return ok ? amount : wo_whole(key->usual);
}

static bool read_flag(const wo_fields *at) {
    const char *text = text_at(at);
    bool flag = false;
    return text && accept(at, wo_parse_flag(text, &flag)) ? flag : at->key->usual;
}

/* The index of `node` among the words of the key `at`. */
static int find_word(const wo_fields *at, const wo_node *node) {
    wo_fields word = *at;
    word.node = node;
    word.place = node ? node->place : at->place;
    const char *text = text_at(&word);
    int index = text ? wo_key_word(at->key, text) : (int)at->key->usual;
    if (text && index < 0) {
        wo_fields_refuse(&word, NULL, "%.200s: unknown word '%.80s'%s", subject(at), text,
                         wo_words_hint(at->key->words, text).text);
    }
    return WO_MAX(index, 0);
}

/* ---- Several values ---- */

static uint64_t read_words(const wo_fields *at) {
    const wo_node *list = wo_key_long_form(at->key, at->node, at->reader->arena);
    uint64_t chosen = 0;
    for (size_t i = 0; list && i < list->count && wo_reading_ok(at); i++) {
        chosen |= UINT64_C(1) << find_word(at, list->entries[i].value);
    }
    return chosen;
}

static void check_one_modifier(const wo_fields *at) {
    const char *text = at->node->text;
    if (strchr(text, ',') && wo_parse_whole(text, &(int64_t){0})) {
        wo_fields_refuse(at, NULL, "%s: a list needs brackets, as in [%.80s]", at->name, text);
    } else if (strchr(text, '/')) {
        wo_fields_refuse(at, NULL,
                         "%s: '%.80s' could be a fraction or a list; a modifier is a whole number, "
                         "and a list is written like [1, 2]",
                         at->name, text);
    }
}

static wo_modifiers read_modifiers(const wo_fields *at) {
    static const int ZERO = 0;
    wo_items items = wo_items_open(at, NULL);
    if (items.count == 1 && at->node && at->node->kind == WO_NODE_TEXT) {
        check_one_modifier(at);
    }
    int *values = items.count ? WO_FIELDS_NEW(at, int, items.count) : NULL;
    for (size_t i = 0; values && i < items.count; i++) {
        wo_fields item = wo_item(&items, i);
        values[i] = (int)read_whole(&item);
    }
    return values ? (wo_modifiers){values, (int)items.count} : (wo_modifiers){&ZERO, 1};
}

/* Returns a bit for each word that has some weight. */
static uint64_t read_weights(const wo_fields *at, wo_fraction *weights) {
    for (size_t i = 0; at->key->words[i]; i++) {
        weights[i] = wo_whole(0);
    }
    wo_items items = wo_items_open(at, NULL);
    uint64_t seen = 0;
    uint64_t used = 0;
    for (size_t i = 0; i < items.count; i++) {
        wo_fields item = wo_item(&items, i);
        int word = find_word(at, items.entries[i].key);
        if (seen >> word & 1) {
            wo_fields_refuse(&item, NULL, "'%.80s' is the same as '%s'; keep one", item.name,
                             at->key->words[word]);
        }
        weights[word] = item.node->kind == WO_NODE_NULL ? wo_whole(0) : read_amount(&item);
        seen |= UINT64_C(1) << word;
        used |= (uint64_t)(weights[word].numerator > 0) << word;
    }
    if (at->node && !used) {
        wo_fields_refuse(at, NULL, "%s: some weight must be above 0", at->name);
    }
    return used;
}

/* ---- Rows ---- */

static void offer(const wo_fields *at, wo_setting setting) {
    if (at->key->listing == WO_LISTED || (at->key->listing == WO_LISTED_IF_GIVEN && at->node)) {
        wo_fields_offer(at, setting);
    }
}

static void offer_words(const wo_fields *at, wo_setting_kind kind, uint64_t chosen) {
    static const char *const FALSE_TRUE[] = {"false", "true", NULL};
    const char *const *words = at->key->type == WO_KEY_FLAG ? FALSE_TRUE : at->key->words;
    offer(at, (wo_setting){.kind = kind, .words = words, .chosen = chosen});
}

static void offer_numbers(const wo_fields *at, wo_modifiers numbers) {
    bool modifies = at->key->is_modifier || at->key->type == WO_KEY_MODIFIERS;
    offer(at, (wo_setting){.kind = modifies ? WO_SETTING_MODIFIER : WO_SETTING_NUMBER,
                           .numbers = numbers.values,
                           .number_count = (size_t)numbers.count});
}

static int64_t read_integer(const wo_fields *at) {
    int64_t number;
    if (at->key->type == WO_KEY_WHOLE) {
        number = read_whole(at);
        offer_numbers(at, (wo_modifiers){&(int){(int)number}, 1});
    } else if (at->key->type == WO_KEY_WORDS) {
        number = (int64_t)read_words(at);
        offer_words(at, WO_SETTING_WORDS, (uint64_t)number);
    } else {
        number = at->key->type == WO_KEY_FLAG ? read_flag(at) : find_word(at, at->node);
        offer_words(at, WO_SETTING_WORD, UINT64_C(1) << number);
    }
    return number;
}

static void store_integer(void *value, size_t size, int64_t number) {
    if (size == sizeof(bool)) {
        *(bool *)value = number;
    } else if (size == sizeof(int)) {
        *(int *)value = (int)number;
    } else {
        *(int64_t *)value = number;
    }
}

static void run_check(const wo_key *key, const wo_fields *fields, void *value) {
    if (key->check && wo_reading_ok(fields)) {
        key->check(fields, value);
    }
}

bool wo_read(const wo_fields *at, void *value) {
    const wo_key *key = at->key;
    switch (key->type) {
    case WO_KEY_MAP:
        wo_read_keys(at, key->keys, value);
        run_check(key, at, value);
        break;
    case WO_KEY_TEXT:
    case WO_KEY_FILE:
        *(const char **)value =
            at->node && at->node->kind == WO_NODE_EMPTY && !key->required ? NULL : text_at(at);
        break;
    case WO_KEY_AMOUNT:
        *(wo_fraction *)value = read_amount(at);
        offer(at, (wo_setting){.kind = WO_SETTING_SIZE, .size = *(wo_fraction *)value});
        break;
    case WO_KEY_MODIFIERS:
        *(wo_modifiers *)value = read_modifiers(at);
        offer_numbers(at, *(wo_modifiers *)value);
        break;
    case WO_KEY_WEIGHTS:
        offer_words(at, WO_SETTING_WORD, read_weights(at, value));
        break;
    default:
        store_integer(value, key->size, read_integer(at));
    }
    return wo_reading_ok(at);
}

static void look_in_bestiary(const wo_fields *unit, wo_fields *at) {
    wo_sheet_context sheets = wo_reader_sheets(unit->reader);
    wo_node name = {.kind = WO_NODE_TEXT, .place = unit->place, .text = unit->name};
    const char *disagreement;
    at->node = wo_files_monster(&sheets, &name, at->name, &disagreement);
    if (disagreement) {
        wo_warn(unit, NULL, "%s", disagreement);
    }
    at->place = at->node ? at->node->place : at->place;
    wo_fields_blame(at);
}

static void refuse_missing(const wo_fields *fields, const wo_fields *at) {
    if (at->key->in_bestiary) {
        wo_fields_refuse(at, NULL, "%.80s needs '%s'; %s, or name a `bestiary:` that lists it",
                         fields->name, at->name,
                         wo_is_from_roster(fields, fields->place)
                             ? "fill in its cell under that heading"
                             : "write it beside the count");
    }
    wo_fields_refuse(at, NULL, "%s%.80s needs '%s'", fields->number ? "this item of " : "",
                     fields->name, at->name);
}

static void read_row(const wo_fields *fields, const wo_key *key, void *owner) {
    wo_fields at = wo_fields_at(fields, key);
    if (!at.node && key->in_bestiary && wo_reading_ok(fields)) {
        look_in_bestiary(fields, &at);
    }
    if (!at.node && key->required) {
        refuse_missing(fields, &at);
    }
    if (key->given) {
        *(bool *)((char *)owner + key->given - 1) = at.node != NULL;
    }
    if (key->size && (at.node || !key->optional)) {
        if (key->type == WO_KEY_MAP) {
            wo_fields_enter(&at);
        }
        wo_read(&at, (char *)owner + key->offset);
    }
}

bool wo_read_keys(const wo_fields *fields, const wo_key *keys, void *owner) {
    for (const wo_key *key = keys; key->type; key++) {
        if (key->type == WO_KEY_PART && key->size) {
            wo_read_keys(fields, key->keys, (char *)owner + key->offset);
            run_check(key, fields, (char *)owner + key->offset);
        } else if (key->name && (key->size || key->required || key->given)) {
            read_row(fields, key, owner);
        }
    }
    return wo_reading_ok(fields);
}
