#include "base/words.h"

#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

/* Lower case for the Latin, Greek and Cyrillic alphabets. towlower would make the meaning of a
 * scenario depend on the locale. */
static uint32_t fold_case(uint32_t letter) {
    static const struct {
        uint32_t first, last, stride, shift;
    } CAPITALS[] = {
        {'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},    {0xD8, 0xDE, 1, 32},
        {0x100, 0x136, 2, 1},  {0x139, 0x147, 2, 1},   {0x14A, 0x176, 2, 1},
        {0x179, 0x17D, 2, 1},  {0x386, 0x386, 1, 38},  {0x388, 0x38A, 1, 37},
        {0x38C, 0x38C, 1, 64}, {0x38E, 0x38F, 1, 63},  {0x391, 0x3AB, 1, 32},
        {0x3C2, 0x3C2, 1, 1},  {0x400, 0x40F, 1, 80},  {0x410, 0x42F, 1, 32},
        {0x48A, 0x4BE, 2, 1},  {0x1E00, 0x1E94, 2, 1}, {0x1EA0, 0x1EFE, 2, 1},
    };
    for (size_t i = 0; i < WO_COUNT(CAPITALS) && letter >= CAPITALS[i].first; i++) {
        if (letter <= CAPITALS[i].last && (letter - CAPITALS[i].first) % CAPITALS[i].stride == 0) {
            return letter + CAPITALS[i].shift;
        }
    }
    return letter;
}

static bool is_separator(uint32_t character) {
    return character == '-' || character == '_' || wo_utf8_is_space(character);
}

/* The next letter in its plain form. A run of separators is one space. */
static uint32_t next_letter(const char **word) {
    if (**word >= 'a' && **word <= 'z') {
        return (uint32_t) * (*word)++;
    }
    uint32_t letter = wo_utf8_next(word);
    if (!is_separator(letter)) {
        return letter == 0x2019 ? '\'' : fold_case(letter);
    }
    for (const char *ahead = *word; is_separator(wo_utf8_next(&ahead));) {
        *word = ahead;
    }
    return ' ';
}

bool wo_same_word(const char *a, const char *b) {
    for (;;) {
        uint32_t letter = next_letter(&a);
        if (letter != next_letter(&b)) {
            return false;
        }
        if (letter == 0) {
            return true;
        }
    }
}

uint64_t wo_word_hash(const char *word) {
    uint64_t hash = 0;
    while (*word) {
        hash = (hash + next_letter(&word)) * UINT64_C(0x9E3779B97F4A7C15);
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

enum { LETTERS_COMPARED = 48 };

typedef struct {
    uint32_t letters[LETTERS_COMPARED];
    int length;
} spelling;

static spelling spell(const char *word) {
    spelling result = {0};
    while (*word && result.length < LETTERS_COMPARED) {
        result.letters[result.length++] = next_letter(&word);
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
