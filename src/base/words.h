/* Keys, words and names as people spell them: in any letter case, with space, '-' and '_' alike,
 * and with an accent either part of its letter or a mark after it. A list of words ends with NULL.
 */
#ifndef WO_BASE_WORDS_H
#define WO_BASE_WORDS_H

#include "base/arena.h"

bool wo_same_word(const char *a, const char *b);

/* Equal for words that are the same. */
uint64_t wo_word_hash(const char *word);

/* The word's index in the list, or -1. */
int wo_word_find(const char *const *words, const char *word);

/* A key or a heading as words: "retreat at" for retreat_at. */
const char *wo_with_spaces(wo_arena *arena, const char *name);

/* Finds the word nearest to a misspelt one. Start with {.typed = ...} and offer each candidate. */
typedef struct {
    const char *typed;
    const char *word; /* the nearest so far; NULL while none is near enough to suggest */
    int distance;
} wo_nearest;

void wo_nearest_offer(wo_nearest *nearest, const char *candidate);

/* The end of a message, by value so that it can be an argument of printf. */
typedef struct {
    char text[640];
} wo_hint;

/* "; did you mean 'x'?", or nothing. */
wo_hint wo_nearest_hint(const wo_nearest *nearest);

/* "; did you mean 'x'?", or else "; use a, b or c". */
wo_hint wo_words_hint(const char *const *words, const char *typed);

#endif
