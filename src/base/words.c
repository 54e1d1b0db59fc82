#include "base/base.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>
#include <warodds/text.h>

enum { ASCII = 0x80, MOST_MARKS = 6, MOST_DECOMPOSED = 32, RIGHT_QUOTE = 0x2019 };

/* Gives a word's letters in their plain form: case folded, with accents as separate marks in
 * Unicode's order, without invisible characters, and with a run of separators as one space. */
typedef struct {
    const char *rest;
    int taken, count; /* of `pending` */
    utf8proc_int32_t pending[MOST_DECOMPOSED];
} speller;

static void start_spelling(speller *s, const char *word) {
    s->rest = word;
    s->taken = s->count = 0;
}

static bool is_separator(uint32_t character) {
    return character == '-' || character == '_' || wo_utf8_is_space(character);
}

static const char *after_marks(const char *text) {
    const char *next = text;
    for (int marks = 0; marks < MOST_MARKS; marks++, text = next) {
        if (!utf8proc_get_property((utf8proc_int32_t)wo_utf8_next(&next))->combining_class) {
            break;
        }
    }
    return text;
}

/* Fills `pending` from the next character and the marks on it. */
static void decompose_next(speller *s) {
    const char *start = s->rest;
    uint32_t character = wo_utf8_next(&s->rest);
    s->taken = 0;
    s->count = 1;
    if (is_separator(character)) {
        for (const char *ahead = s->rest; is_separator(wo_utf8_next(&ahead));) {
            s->rest = ahead;
        }
        s->pending[0] = ' ';
    } else if (character == RIGHT_QUOTE || character == WO_UTF8_INVALID) {
        s->pending[0] = character == RIGHT_QUOTE ? '\'' : WO_UTF8_INVALID;
    } else {
        s->rest = after_marks(s->rest);
        utf8proc_ssize_t count = utf8proc_decompose(
            (const utf8proc_uint8_t *)start, s->rest - start, s->pending, MOST_DECOMPOSED,
            UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
        s->count = (int)WO_MIN(count, MOST_DECOMPOSED);
    }
}

/* 0 at the end. ASCII, which is nearly all that a scenario has, takes no look-up. */
static inline uint32_t next_letter(speller *s) {
    while (s->taken >= s->count) {
        unsigned char byte = (unsigned char)*s->rest;
        if (byte == 0) {
            return 0;
        }
        if (byte > ' ' && byte < ASCII && byte != '-' && byte != '_') {
            s->rest++;
            return byte >= 'A' && byte <= 'Z' ? byte + (unsigned)('a' - 'A') : byte;
        }
        decompose_next(s);
    }
    return (uint32_t)s->pending[s->taken++];
}

/* Most words are told apart by the first bytes that differ in more than their case. */
bool wo_same_spelling(const char *a, const char *b) {
    size_t at = 0;
    while (a[at] && (a[at] == b[at] || (wo_is_ascii_letter(a[at]) && (a[at] ^ ' ') == b[at]))) {
        at++;
    }
    if (!a[at] && !b[at]) {
        return true;
    }
    if ((wo_is_ascii_letter_or_digit(a[at]) || !a[at]) &&
        (wo_is_ascii_letter_or_digit(b[at]) || !b[at])) {
        return false;
    }
    speller first;
    speller second;
    start_spelling(&first, a);
    start_spelling(&second, b);
    for (;;) {
        uint32_t letter = next_letter(&first);
        if (letter != next_letter(&second)) {
            return false;
        }
        if (letter == 0) {
            return true;
        }
    }
}

uint64_t wo_word_hash(const char *word) {
    speller s;
    start_spelling(&s, word);
    uint64_t hash = 0;
    for (uint32_t letter; (letter = next_letter(&s)) != 0;) {
        hash = (hash + letter) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return hash;
}

int wo_word_find(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++) {
        if (wo_same_word(words[i], word)) {
            return i;
        }
    }
    return -1;
}

const char *wo_with_spaces(wo_arena *arena, const char *name) {
    char *plain = WO_NEW(arena, char, strlen(name) + 1);
    for (size_t i = 0; plain && name[i]; i++) {
        plain[i] = (char)(name[i] == '_' ? ' ' : name[i]);
    }
    return plain ? plain : "";
}

enum { LETTERS_COMPARED = 48 };

typedef struct {
    uint32_t letters[LETTERS_COMPARED];
    int length;
} spelling;

static spelling spell(const char *word) {
    spelling result = {0};
    speller s;
    start_spelling(&s, word);
    for (uint32_t letter; result.length < LETTERS_COMPARED && (letter = next_letter(&s)) != 0;) {
        result.letters[result.length++] = letter;
    }
    return result;
}

/* The fewest insertions, deletions, changes and swaps of neighbours from one to the other. */
static int edit_distance(const spelling *a, const spelling *b) {
    int cost[LETTERS_COMPARED + 1][LETTERS_COMPARED + 1];
    for (int i = 0; i <= LETTERS_COMPARED; i++) {
        cost[i][0] = cost[0][i] = i;
    }
    for (int i = 1; i <= a->length; i++) {
        for (int j = 1; j <= b->length; j++) {
            int best = WO_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = WO_MIN(best, cost[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]));
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1]) {
                best = WO_MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a->length][b->length];
}

void wo_nearest_offer(wo_nearest *nearest, const char *candidate) {
    spelling typed = spell(nearest->typed);
    spelling offered = spell(candidate);
    int shorter = WO_MIN(typed.length, offered.length);
    int distance = edit_distance(&typed, &offered);
    bool abbreviated =
        shorter >= 3 && !memcmp(typed.letters, offered.letters, (size_t)shorter * sizeof(uint32_t));
    bool near = abbreviated || distance <= (WO_MAX(typed.length, offered.length) + 1) / 3;
    if (near && (!nearest->word || distance < nearest->distance)) {
        nearest->word = candidate;
        nearest->distance = distance;
    }
}

const char *wo_nearest_word(const char *typed, const char *const *words, size_t count) {
    wo_nearest nearest = {.typed = typed};
    for (size_t i = 0; i < count; i++) {
        wo_nearest_offer(&nearest, words[i]);
    }
    return nearest.word;
}

wo_hint wo_nearest_hint(const wo_nearest *nearest) {
    wo_hint hint = {""};
    if (nearest->word) {
        snprintf(hint.text, sizeof hint.text, "; did you mean '%.200s'?", nearest->word);
    }
    return hint;
}

wo_hint wo_words_hint(const char *const *words, const char *typed) {
    wo_nearest nearest = {.typed = typed};
    for (int i = 0; words[i]; i++) {
        wo_nearest_offer(&nearest, words[i]);
    }
    wo_hint hint = wo_nearest_hint(&nearest);
    for (int i = 0; words[i] && !nearest.word; i++) {
        const char *before = words[i + 1] ? ", " : " or ";
        size_t used = strlen(hint.text);
        snprintf(hint.text + used, sizeof hint.text - used, "%s%s", i ? before : "; use ",
                 words[i]);
    }
    return hint;
}
