#include "input/values.h"

#include <string.h>

#include "base/limits.h"
#include "base/words.h"
#include "input/number.h"

const char *wo_value_text(const wo_fields *fields, const char *key, const wo_node *node) {
    if (node && node->kind != WO_NODE_TEXT) {
        bool is_empty = node->kind == WO_NODE_EMPTY || node->kind == WO_NODE_NULL;
        wo_fields_refuse(fields, node, "'%.80s' %s", key,
                         is_empty ? "has no value"
                                  : "takes a single value, with nothing inside it");
        return NULL;
    }
    return node ? node->text : NULL;
}

int64_t wo_value_whole(const wo_fields *fields, const char *key, const wo_node *node, int64_t least,
                       int64_t most) {
    const char *text = wo_value_text(fields, key, node);
    int64_t harmless = WO_MAX(least, 0);
    int64_t number = harmless;
    const char *cause = text ? wo_parse_whole(text, &number) : NULL;
    if (cause) {
        wo_fields_refuse(fields, node, "%.80s: '%.80s' %s", key, text, cause);
    } else if (number < least || number > most) {
        wo_fields_refuse(fields, node, "%.80s: %.80s is outside the limits of %s to %s", key, text,
                         wo_grouped(least).text, wo_grouped(most).text);
    } else {
        return number;
    }
    return harmless;
}

wo_fraction wo_value_amount(const wo_fields *fields, const char *key, const wo_node *node,
                            int64_t most) {
    const char *text = wo_value_text(fields, key, node);
    wo_fraction amount = wo_whole(0);
    bool percent = false;
    const char *cause = text ? wo_parse_percent(text, &amount, &percent) : NULL;
    if (!cause && percent && !wo_fraction_multiply(amount, (wo_fraction){1, 100}, &amount)) {
        cause = "has too many digits";
    }
    if (cause) {
        wo_fields_refuse(fields, node, "%.80s: '%.80s' %s", key, text, cause);
    } else if (amount.numerator < 0 || wo_fraction_compare(amount, wo_whole(most)) > 0) {
        wo_fields_refuse(fields, node, "%.80s: %.80s is outside the limits of 0 to %s", key, text,
                         wo_grouped(most).text);
    } else {
        return amount;
    }
    return wo_whole(0);
}

static int find_word(const wo_fields *fields, const char *key, const wo_node *node,
                     const char *text, const char *const *words) {
    int index = wo_word_find(words, text);
    if (index < 0) {
        wo_fields_refuse(fields, node, "%.80s: unknown word '%.80s'%s", key, text,
                         wo_words_hint(words, text).text);
    }
    return WO_MAX(index, 0);
}

int wo_value_word(const wo_fields *fields, const char *key, const wo_node *node,
                  const char *const *words) {
    const char *text = wo_value_text(fields, key, node);
    return text ? find_word(fields, key, node, text, words) : 0;
}

size_t wo_value_count(const wo_node *node) {
    if (!node || node->kind == WO_NODE_EMPTY) {
        return 0;
    }
    return node->kind == WO_NODE_LIST ? node->count : 1;
}

const wo_node *wo_value_item(const wo_node *node, size_t index) {
    return node->kind == WO_NODE_LIST ? node->entries[index].value : node;
}

/* The length of the longest of `words` that starts the text and ends at a gap, or 0. A word may
 * have spaces in it, so "long range elite" is two words. */
static size_t match_word(const char *text, const char *const *words, int *index) {
    char start[40];
    for (size_t length = WO_MIN(strcspn(text, ",;"), sizeof start - 1); length > 0; length--) {
        if (!text[length] || strchr(",; ", text[length])) {
            memcpy(start, text, length);
            start[length] = '\0';
            if ((*index = wo_word_find(words, start)) >= 0) {
                return length;
            }
        }
    }
    return 0;
}

static uint64_t words_in_text(const wo_fields *fields, const char *key, const wo_node *node,
                              const char *const *words) {
    const char *text = wo_value_text(fields, key, node);
    uint64_t chosen = 0;
    while (text && !wo_same_word(text, "none") && *(text += strspn(text, ",; "))) {
        int index = 0;
        size_t length = match_word(text, words, &index);
        if (!length) {
            const char *typed = wo_arena_copy(fields->reader->arena, text, strcspn(text, ",;"));
            find_word(fields, key, node, typed, words);
            break;
        }
        chosen |= UINT64_C(1) << index;
        text += length;
    }
    return chosen;
}

uint64_t wo_value_words(const wo_fields *fields, const char *key, const wo_node *node,
                        const char *const *words) {
    uint64_t chosen = 0;
    for (size_t i = 0; i < wo_value_count(node) && wo_reading_ok(fields); i++) {
        chosen |= words_in_text(fields, key, wo_value_item(node, i), words);
    }
    return chosen;
}

const char *wo_field_text(wo_fields *fields, const char *key, const char *usual) {
    const wo_node *node = wo_field(fields, key);
    const char *text =
        node && node->kind != WO_NODE_EMPTY ? wo_value_text(fields, key, node) : NULL;
    return text ? text : usual;
}

int wo_field_whole(wo_fields *fields, const char *key, int least, int most, int usual) {
    const wo_node *node = wo_field(fields, key);
    return node ? (int)wo_value_whole(fields, key, node, least, most) : usual;
}

bool wo_field_flag(wo_fields *fields, const char *key, bool usual) {
    static const char *const NO_YES[] = {"no", "yes", "false", "true", "off", "on", NULL};
    const wo_node *node = wo_field(fields, key);
    return node ? wo_value_word(fields, key, node, NO_YES) % 2 : usual;
}

static void offer_numbers(const wo_fields *fields, const char *key, wo_setting_kind kind,
                          const int *numbers, int count) {
    wo_fields_offer(fields, key,
                    (wo_setting){.kind = kind, .numbers = numbers, .number_count = (size_t)count});
}

int wo_field_number(wo_fields *fields, const char *key, int least, int most, int usual) {
    int number = wo_field_whole(fields, key, least, most, usual);
    offer_numbers(fields, key, WO_SETTING_NUMBER, &number, 1);
    return number;
}

int wo_field_modifier(wo_fields *fields, const char *key) {
    int modifier = wo_field_whole(fields, key, -WO_MAX_MODIFIER, WO_MAX_MODIFIER, 0);
    offer_numbers(fields, key, WO_SETTING_MODIFIER, &modifier, 1);
    return modifier;
}

static void offer_word(const wo_fields *fields, const char *key, const char *const *words,
                       int index) {
    wo_fields_offer(
        fields, key,
        (wo_setting){.kind = WO_SETTING_WORD, .words = words, .chosen = UINT64_C(1) << index});
}

bool wo_field_switch(wo_fields *fields, const char *key) {
    static const char *const FALSE_TRUE[] = {"false", "true", NULL};
    bool on = wo_field_flag(fields, key, false);
    offer_word(fields, key, FALSE_TRUE, on);
    return on;
}

int wo_field_word(wo_fields *fields, const char *key, const char *const *words) {
    int index = wo_value_word(fields, key, wo_field(fields, key), words);
    offer_word(fields, key, words, index);
    return index;
}

uint64_t wo_field_words(wo_fields *fields, const char *key, const char *const *words) {
    uint64_t chosen = wo_value_words(fields, key, wo_field(fields, key), words);
    wo_fields_offer(fields, key,
                    (wo_setting){.kind = WO_SETTING_WORDS, .words = words, .chosen = chosen});
    return chosen;
}

/* The list that +11/+6 stands for, as a character sheet has it; any other node as it is. */
static const wo_node *split_at_slashes(const wo_fields *fields, const wo_node *node) {
    if (!node || node->kind != WO_NODE_TEXT || !strchr(node->text, '/')) {
        return node;
    }
    wo_arena *arena = fields->reader->arena;
    wo_node *list = wo_node_new(arena, WO_NODE_LIST, node->place);
    for (const char *text = node->text, *end = text; list && *end; text = end + 1) {
        end = text + strcspn(text, "/");
        const wo_node *item = wo_node_text(arena, text, (size_t)(end - text), node->place);
        list = item && wo_node_add(arena, list, NULL, item) ? list : NULL;
    }
    return list;
}

wo_modifiers wo_field_modifiers(wo_fields *fields, const char *key, int most) {
    static const int ZERO = 0;
    wo_modifiers modifiers = {&ZERO, 1};
    const wo_node *node = split_at_slashes(fields, wo_field(fields, key));
    size_t count = wo_value_count(node);
    if (count > (size_t)most) {
        wo_fields_refuse(fields, node, "'%s' is past the limit of %s numbers", key,
                         wo_grouped(most).text);
    } else if (node && node->kind == WO_NODE_TEXT && strchr(node->text, ',') &&
               wo_parse_whole(node->text, &(int64_t){0})) {
        wo_fields_refuse(fields, node, "%s: a list needs brackets, as in [%.80s]", key, node->text);
    }
    int *values = count && wo_reading_ok(fields) ? WO_FIELDS_NEW(fields, int, count) : NULL;
    for (size_t i = 0; values && i < count; i++) {
        values[i] = (int)wo_value_whole(fields, key, wo_value_item(node, i), -WO_MAX_MODIFIER,
                                        WO_MAX_MODIFIER);
        modifiers = (wo_modifiers){values, (int)count};
    }
    offer_numbers(fields, key, WO_SETTING_MODIFIER, modifiers.values, modifiers.count);
    return modifiers;
}
