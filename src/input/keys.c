#include "input/keys.h"

#include <string.h>
#include <strings.h>

static const wo_key *count_down(const wo_key *keys, size_t *index) {
    for (const wo_key *key = keys; key && key->type; key++) {
        const wo_key *found = key->type == WO_KEY_PART ? count_down(key->keys, index) : NULL;
        if (found) {
            return found;
        }
        if (key->type != WO_KEY_PART && (*index)-- == 0) {
            return key;
        }
    }
    return NULL;
}

const wo_key *wo_key_at(const wo_key *keys, size_t index) {
    return count_down(keys, &index);
}

const wo_key *wo_key_find(const wo_key *keys, const char *name) {
    for (const wo_key *key = keys; key && key->type; key++) {
        const wo_key *found = key->type == WO_KEY_PART ? wo_key_find(key->keys, name) : NULL;
        if (found || (key->name && wo_same_word(key->name, name))) {
            return found ? found : key;
        }
    }
    return NULL;
}

const wo_key *wo_key_for_army(const wo_key *keys) {
    for (const wo_key *key = keys; key && key->type; key++) {
        if (!key->name && key->refers == WO_NAMES_ARMY) {
            return key;
        }
    }
    return NULL;
}

const wo_key *wo_key_each(const wo_key *key) {
    static const wo_key MODIFIER = {NULL, "Modifier", WO_KEY_MODIFIER, .size = sizeof(int)};
    static const wo_key WORD = {NULL, "Word", .type = WO_KEY_TEXT};
    static const wo_key WEIGHT = {NULL,
                                  "Weight",
                                  WO_KEY_AMOUNT,
                                  .size = sizeof(wo_fraction),
                                  .most = WO_MAX_TACTIC_WEIGHT,
                                  .percent = true};
    switch (key->type) {
    case WO_KEY_MODIFIERS:
        return &MODIFIER;
    case WO_KEY_WORDS:
        return &WORD;
    case WO_KEY_WEIGHTS:
        return &WEIGHT;
    default:
        return key->each;
    }
}

bool wo_key_is_list(const wo_key *key) {
    return key->type == WO_KEY_LIST || key->type == WO_KEY_MODIFIERS || key->type == WO_KEY_WORDS;
}

int wo_key_word(const wo_key *key, const char *text) {
    for (const char *const *pair = key->synonyms; pair && *pair; pair += 2) {
        text = wo_same_word(pair[0], text) ? pair[1] : text;
    }
    return wo_word_find(key->words, text);
}

bool wo_key_names_file(const wo_key *key, const wo_node *node) {
    const char *ending = key->in_file && node ? strrchr(node->text, '.') : NULL;
    return ending && (!strcasecmp(ending, ".yaml") || !strcasecmp(ending, ".yml"));
}

bool wo_key_names_sheet(const wo_key *key, const wo_node *node) {
    return key->columns && node && strchr(node->text, '.');
}

/* ---- Short forms ---- */

static const wo_node *map_of_one(wo_arena *arena, const char *name, const wo_node *value) {
    wo_node *map = value ? wo_node_new(arena, WO_NODE_MAP, value->place) : NULL;
    const wo_node *key = map ? wo_node_text(arena, name, strlen(name), value->place) : NULL;
    return key && wo_node_add(arena, map, key, value) ? map : NULL;
}

/* A bare name or word with a number or a colon in it was surely meant for several keys. */
static bool stands_for_shorthand(const wo_key *key, const wo_node *node) {
    const wo_key *meant = key->shorthand ? wo_key_find(key->keys, key->shorthand) : NULL;
    return meant && !wo_key_names_file(key, node) &&
           (meant->type == WO_KEY_WHOLE || !strpbrk(node->text, ":0123456789"));
}

/* The length of the longest of the key's words that starts the text and ends at a gap, or else of
 * all up to a comma. A word may have spaces in it, so "long range elite" is two words. */
static size_t first_word_length(const wo_key *key, const char *text) {
    char start[40];
    size_t to_comma = strcspn(text, ",;");
    for (size_t length = WO_MIN(to_comma, sizeof start - 1); length > 0; length--) {
        if (!text[length] || strchr(",; ", text[length])) {
            memcpy(start, text, length);
            start[length] = '\0';
            if (wo_key_word(key, start) >= 0) {
                return length;
            }
        }
    }
    return to_comma;
}

static void add_piece(wo_arena *arena, wo_node *list, const wo_node *whole, const char *text,
                      size_t length) {
    const wo_node *piece = wo_node_text(arena, text, length, whole->place);
    if (piece) {
        wo_node_add(arena, list, NULL, piece);
    }
}

static void add_words(wo_arena *arena, wo_node *list, const wo_key *key, const wo_node *node) {
    if (node->kind != WO_NODE_TEXT || wo_word_find(key->words, node->text) >= 0) {
        wo_node_add(arena, list, NULL, node);
        return;
    }
    for (const char *text = node->text; !wo_same_word(text, "none");) {
        text += strspn(text, ",; ");
        size_t length = first_word_length(key, text);
        if (length == 0) {
            break;
        }
        add_piece(arena, list, node, text, length);
        text += length;
    }
}

/* +11/+6 is a list, as on a character sheet, but 1/2 may be a half. */
static bool is_slashed_list(const wo_key *key, const wo_node *node) {
    wo_fraction fraction;
    if (key->type != WO_KEY_MODIFIERS || !strchr(node->text, '/')) {
        return false;
    }
    return wo_parse_fraction(node->text, &fraction) ||
           (key->slashes &&
            (fraction.numerator <= 0 || fraction.numerator >= fraction.denominator));
}

static void add_slashed(wo_arena *arena, wo_node *list, const wo_node *node) {
    for (const char *text = node->text, *end = text; *end; text = end + 1) {
        end = text + strcspn(text, "/");
        add_piece(arena, list, node, text, (size_t)(end - text));
    }
}

static const wo_node *long_list(const wo_key *key, const wo_node *node, wo_arena *arena) {
    if (node->kind == WO_NODE_LIST && key->type != WO_KEY_WORDS) {
        return node;
    }
    wo_node *list = wo_node_new(arena, WO_NODE_LIST, node->place);
    if (!list || node->kind == WO_NODE_EMPTY) {
        return list;
    }
    if (node->kind == WO_NODE_LIST) {
        for (size_t i = 0; i < node->count; i++) {
            add_words(arena, list, key, node->entries[i].value);
        }
    } else if (key->type == WO_KEY_WORDS) {
        add_words(arena, list, key, node);
    } else if (is_slashed_list(key, node)) {
        add_slashed(arena, list, node);
    } else {
        wo_node_add(arena, list, NULL, node);
    }
    return list;
}

const wo_node *wo_key_long_form(const wo_key *key, const wo_node *node, wo_arena *arena) {
    const wo_node *longer = NULL;
    if (!key || !node || node->kind == WO_NODE_NULL) {
        return node;
    }
    if (wo_key_is_list(key)) {
        longer = long_list(key, node, arena);
    } else if (node->kind == WO_NODE_TEXT && key->type == WO_KEY_WEIGHTS) {
        longer = map_of_one(arena, node->text, wo_node_text(arena, "1", 1, node->place));
    } else if (node->kind == WO_NODE_TEXT && stands_for_shorthand(key, node)) {
        longer = map_of_one(arena, key->shorthand, node);
    }
    return longer ? longer : node;
}
