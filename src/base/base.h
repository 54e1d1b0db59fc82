/* What every part of the library uses: text, memory, errors, words, numbers, the tree of a scenario
 * and stories. */
#ifndef WO_BASE_BASE_H
#define WO_BASE_BASE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <warodds/warodds.h>

__extension__ typedef unsigned __int128 wo_u128;
__extension__ typedef __int128 wo_i128;

/* A battle has two armies, numbered in file order. */
enum { WO_ARMIES = 2 };

static inline int wo_foe(int army) {
    return 1 - army;
}

#define WO_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define WO_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WO_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WO_PRINTF(string, first) __attribute__((format(printf, string, first)))

/* Kernels rely on inlining for their speed. Under a sanitizer it only makes the build slow. */
#ifdef WO_SANITIZED
#define WO_INLINE static inline
#else
#define WO_INLINE static inline __attribute__((always_inline))
#endif

/* On Windows a path may also start with a drive or a backslash. */
static inline bool wo_is_absolute_path(const char *path) {
#ifdef _WIN32
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
#else
    return path[0] == '/';
#endif
}

/* ---- Text (text.c) ----
 *
 * Text that grows, and numbers as text. Nothing here depends on the locale, which printf's %f
 * does: use wo_fixed instead. */

#define WO_DIGITS "0123456789"

/* Starts as {0}. Once memory has run out, `failed` is set and further writes do nothing. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    bool failed;
} wo_text;

void wo_text_append(wo_text *text, const char *bytes, size_t length);
void wo_text_puts(wo_text *text, const char *string);
void wo_text_printf(wo_text *text, const char *format, ...) WO_PRINTF(2, 3);
const char *wo_text_string(const wo_text *text); /* never NULL */
void wo_text_free(wo_text *text);

/* A number as text, by value so that it can be an argument of printf: wo_grouped(n).text */
typedef struct {
    char text[64];
} wo_numeral;

/* 1,234,567 */
wo_numeral wo_grouped(int64_t number);

/* 1234.50, with 0 to 18 decimals, for magnitudes under 10^18. Never "-0.00". */
wo_numeral wo_fixed(double number, int decimals);

/* "" for 1, and "s" for any other count. */
const char *wo_plural(int64_t count);

/* ---- Arenas (arena.c) ----
 *
 * Memory that is handed out piece by piece and freed all at once. */

typedef struct wo_arena_block wo_arena_block;

/* Starts as {0}. */
typedef struct {
    wo_arena_block *blocks;
    bool failed; /* some request was refused */
} wo_arena;

/* Zeroed room for `count` items, or NULL. */
void *wo_arena_alloc(wo_arena *arena, size_t count, size_t size);
#define WO_NEW(arena, type, count) ((type *)wo_arena_alloc(arena, count, sizeof(type)))

/* Returns `items`, or a larger copy of it, with room for one more after the first `count`; NULL
 * if there is no memory. The array must have grown from NULL by this function alone. */
void *wo_arena_grow(wo_arena *arena, void *items, size_t count, size_t size);

/* Adds an item to such an array, and counts it. Without memory it only sets `failed`. */
#define WO_APPEND(arena, items, count, ...)                                                        \
    do {                                                                                           \
        void *grown_ = wo_arena_grow(arena, items, count, sizeof *(items));                        \
        if (grown_) {                                                                              \
            (items) = grown_;                                                                      \
            (items)[count] = __VA_ARGS__;                                                          \
            (count)++;                                                                             \
        }                                                                                          \
    } while (0)

/* These never return NULL: without memory they give "", which is read-only, and set `failed`. */
char *wo_arena_string(wo_arena *arena, const char *text);
const char *wo_arena_copy(wo_arena *arena, const char *text, size_t length);
const char *wo_arena_printf(wo_arena *arena, const char *format, ...) WO_PRINTF(2, 3);
const char *wo_arena_vprintf(wo_arena *arena, const char *format, va_list arguments)
    WO_PRINTF(2, 0);
const char *wo_arena_take(wo_arena *arena, wo_text *text); /* and frees the text */
const char *wo_arena_sanitized(wo_arena *arena, const char *text, size_t length);

/* Starts as {0}. */
typedef struct {
    const char **items;
    size_t count;
} wo_lines;

/* The line is not copied. */
void wo_lines_add(wo_arena *arena, wo_lines *lines, const char *line);

void wo_arena_free(wo_arena *arena);

/* Frees an arena that served one step of the owner's work. If it failed, so has the owner. */
void wo_arena_free_within(wo_arena *scratch, wo_arena *owner);

/* ---- Errors (error.c) ----
 *
 * One convention for errors: the first one sticks, and later ones are ignored. A reader can
 * therefore go on after a mistake with harmless values, and check once at the end. */

/* Where something was written. `line` is 0 when `file` is an option, such as "--set a=b". */
typedef struct {
    const char *file;
    int line, column;
} wo_place;

#define WO_NOWHERE ((wo_place){0})

/* Every public function starts with this. */
void wo_error_clear(wo_error *error);

static inline bool wo_ok(const wo_error *error) {
    return error->status == WO_OK;
}

/* These return false, for `return wo_refuse(...)`. */
bool wo_refuse(wo_error *error, wo_place place, const char *format, ...) WO_PRINTF(3, 4);
bool wo_refuse_v(wo_error *error, wo_place place, const char *format, va_list arguments)
    WO_PRINTF(3, 0);
bool wo_fail(wo_error *error, wo_status status, const char *format, ...) WO_PRINTF(3, 4);
bool wo_fail_memory(wo_error *error);

/* The same, when memory is known to have run out. It replaces a refusal, since the empty values
 * that stand in for lost ones may have caused that. */
bool wo_blame_memory(wo_error *error);

/* Puts words in front of the cause of a mistake in the input. Leaves any other error as it is. */
bool wo_error_prefix(wo_error *error, const char *format, ...) WO_PRINTF(2, 3);

/* ---- UTF-8 (utf8.c) ----
 *
 * Characters in UTF-8 text, from utf8proc, so that nothing depends on the locale. */

enum { WO_UTF8_INVALID = 0x110000 };

/* Reads one character and moves `*text` past it. A byte that starts no character is passed over
 * as WO_UTF8_INVALID. At the end of the string it returns 0 and stays there. */
uint32_t wo_utf8_next(const char **text);

bool wo_utf8_is_space(uint32_t character);

/* Cuts the spaces and invisible marks off both ends, and returns where the rest starts. */
char *wo_utf8_trim(char *text);

#define WO_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The text after its byte-order mark, if it has one. */
const char *wo_after_mark(const char *text);

/* Makes text safe to show, in place: tabs and line breaks become spaces, and other control codes,
 * direction overrides and invalid bytes become '?'. `text[length]` must be 0. All of a user's
 * text passes through here on its way in, so no writer has to think about terminals. */
void wo_utf8_sanitize(char *text, size_t length);

/* How many columns of a terminal the text takes, or its first `length` bytes. */
size_t wo_utf8_width(const char *text);
size_t wo_utf8_width_of(const char *text, size_t length);

/* The length in bytes of the longest start of the text that fits in `width` columns. Combining
 * marks stay with their letter. */
size_t wo_utf8_prefix(const char *text, size_t width);

/* ---- Words (words.c) ----
 *
 * Keys, words and names as people spell them: in any letter case, with space, '-' and '_' alike,
 * and with an accent either part of its letter or a mark after it. A list of words ends with NULL.
 */

bool wo_same_spelling(const char *a, const char *b);

static inline bool wo_is_ascii_letter(char byte) {
    return (unsigned)((byte | ' ') - 'a') < 26;
}

static inline bool wo_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool wo_is_ascii_letter_or_digit(char byte) {
    return wo_is_ascii_letter(byte) || wo_is_digit(byte);
}

/* Every key of every point of a sweep comes here, and most differ in their first letter. */
static inline bool wo_same_word(const char *a, const char *b) {
    bool differ = ((*a ^ *b) & ~' ') && wo_is_ascii_letter(*a) && wo_is_ascii_letter(*b);
    return !differ && wo_same_spelling(a, b);
}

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

/* ---- Fractions (fraction.c, apportion.c) ----
 *
 * Exact fractions, so that 180 troops of CR 1/3 score 60 and not 59.99. */

/* In lowest terms, with `denominator` above 0. */
typedef struct {
    int64_t numerator, denominator;
} wo_fraction;

static inline wo_fraction wo_whole(int64_t number) {
    return (wo_fraction){number, 1};
}

/* Reduces numerator / denominator, where `denominator` is above 0. False if the result does not
 * fit. */
bool wo_fraction_make(wo_i128 numerator, wo_i128 denominator, wo_fraction *result);

bool wo_fraction_multiply(wo_fraction a, wo_fraction b, wo_fraction *result);

/* Negative, 0 or positive as `a` is less than, equal to or more than `b`. */
int wo_fraction_compare(wo_fraction a, wo_fraction b);

/* count x fraction to the nearest whole number, halves up. Neither is negative. */
wo_i128 wo_fraction_of(int64_t count, wo_fraction fraction);

double wo_fraction_value(wo_fraction fraction);

/* "3", "1.25" or "1/3": a decimal if a short one is exact. Reads back as the same fraction. */
wo_numeral wo_fraction_text(wo_fraction fraction);

/* Gives each of `size` counts its share of `numerator` / `denominator`, which is from 0 to 1. Every
 * share is rounded down. Then, largest dropped fraction first and ties in order, a share gains 1
 * if that brings the shares' total weight strictly closer to the exact one. With `weights` NULL,
 * each weighs 1. */
void wo_apportion(const int64_t *counts, const int64_t *weights, size_t size, int64_t numerator,
                  int64_t denominator, int64_t *shares);

wo_u128 wo_gcd(wo_u128 a, wo_u128 b);
wo_u128 wo_lcm(uint64_t a, uint64_t b);

/* ---- Numbers (number.c) ----
 *
 * Numbers as people write them. Each function returns NULL, or else why the text will not do, in
 * words that follow the quoted text: "'1.5' is not a whole number". */

/* +3, 30,000, 30 000, 0.5, .5, 0,5, 1e9, 1/2, 1 1/2 and ½. A comma groups thousands wherever it
 * can (1,500), and is otherwise a decimal comma. */
const char *wo_parse_fraction(const char *text, wo_fraction *result);

/* The same, but whole. 1.000 is refused, since it is a thousand in half of the world, and so is
 * 10,00, which is more likely a slip than ten. */
const char *wo_parse_whole(const char *text, int64_t *result);

/* A challenge rating, from 0 to WO_MAX_CR. Text in brackets after it is ignored, and the roundings
 * found in published lists (0.33, 0.17, 0.13) stand for their fractions. */
const char *wo_parse_cr(const char *text, wo_fraction *result);

/* As wo_parse_percent, for a number that is seldom over a thousand, such as a scale. There 1,125
 * is refused, since in half of the world it is a little over one. */
const char *wo_parse_small(const char *text, wo_fraction *result, bool *percent);

/* A fraction that is often over a thousand, such as a score. There 1.200 is refused. */
const char *wo_parse_large(const char *text, wo_fraction *result);

/* A fraction with an optional '%' after it, which `*percent` reports and does not apply. Past
 * twelve decimals it is taken for a simple fraction if it is one, and otherwise rounded. */
const char *wo_parse_percent(const char *text, wo_fraction *result, bool *percent);

/* ---- Indexes (index.c) ----
 *
 * A hash table from keys to numbers, such as places in an array. */

#define WO_NOT_FOUND SIZE_MAX

typedef struct wo_index_item wo_index_item;

/* Starts as {.arena = ...}, and is freed with that arena. Threads may share it for finding. */
typedef struct {
    wo_arena *arena;
    wo_index_item *items;
} wo_index;

/* Gives the key this number, unless it has one, and returns the number that it then has. The key
 * is copied, and `size` is above 0. Without memory it returns `number` and sets the arena's
 * `failed`. */
size_t wo_index_add(wo_index *index, const void *key, size_t size, size_t number);

/* The key's number, or WO_NOT_FOUND. */
size_t wo_index_find(const wo_index *index, const void *key, size_t size);

/* The same for names, spelt as loosely as wo_same_word allows. A name is not copied. */
size_t wo_index_add_name(wo_index *index, const char *name, size_t number);
size_t wo_index_find_name(const wo_index *index, const char *name);

/* ---- Trees (tree.c) ----
 *
 * A scenario as it was written: maps, lists and text, each with its place. Nodes never change once
 * built, so a changed scenario shares all that it can with the original. */

typedef enum {
    WO_NODE_EMPTY, /* a key with nothing after it */
    WO_NODE_NULL,  /* `null` or `~` */
    WO_NODE_TEXT,
    WO_NODE_LIST,
    WO_NODE_MAP,
} wo_node_kind;

typedef struct wo_node wo_node;

typedef struct {
    const wo_node *key; /* text; NULL in a list */
    const wo_node *value;
    bool presumed; /* a PATH spoke of this key as if it were there, and it was not */
} wo_entry;

struct wo_node {
    wo_node_kind kind;
    bool in_brackets;   /* a map or a list that is written with { } or [ ] */
    bool given_by_path; /* a plain value that an option, a variant or an event put here */
    wo_place place;
    uint32_t start, end; /* the bytes of the text that it was read from */
    const char *text;    /* trimmed and sanitized; never NULL */
    wo_entry *entries;
    size_t count;
    const wo_node *source; /* the name of the file that held it, until a PATH went inside it */
};

/* A `null` from a PATH takes its key right out of the scenario. One in the file gives the key no
 * value, which differs for a name, and where a battle of a war would inherit the key. */
static inline bool wo_node_is_removal(const wo_node *node) {
    return node->kind == WO_NODE_NULL && node->place.line == 0;
}

/* A copy of the text as a node would have it: trimmed and sanitized. As wo_arena_copy. */
const char *wo_clean_text(wo_arena *arena, const char *text, size_t length);

/* These return NULL or false only when there is no memory. */
wo_node *wo_node_new(wo_arena *arena, wo_node_kind kind, wo_place place);
wo_node *wo_node_text(wo_arena *arena, const char *text, size_t length, wo_place place);
wo_node *wo_node_copy(wo_arena *arena, const wo_node *node); /* shares the children */
bool wo_node_add(wo_arena *arena, wo_node *parent, const wo_node *key, const wo_node *value);

/* The entry of a map with this key, spelt loosely, or NULL. */
const wo_entry *wo_node_find(const wo_node *map, const char *key);

/* The value of that entry; NULL also if it is `null`. */
const wo_node *wo_node_get(const wo_node *map, const char *key);

/* ---- Stories (story.c) ----
 *
 * An account in lines, under headings: what `check`, `replay` and `play` tell.
 *
 * A line has no indent and no line break of its own: it ends where the next one starts. A very long
 * story keeps only its start and its end, with a line between them that says how much is missing.
 */

/* Starts as {0}. Use it only through the functions and macros below. */
typedef struct {
    wo_text lines;
    size_t gap; /* where in `lines` the others were left out */
    int64_t left_out;
    char gap_text[128];
} wo_story;

/* The bytes that are always kept of a story's start, and of its end. It never holds much more than
 * three times as many. */
enum { WO_STORY_KEPT = 4 << 20 };

/* A line's depth. Those from 1 to WO_DEEPEST are plain lines, each a detail of the last above it
 * that is less deep. A chapter, such as one battle of a war, has headings under it. */
enum { WO_CHAPTER = -1, WO_HEADING = 0, WO_DEEPEST = 6 };

void wo_story_start_line(wo_story *story, int depth);

/* The line in hand, for a function that adds to a wo_text. NULL for a NULL story. */
wo_text *wo_story_text(wo_story *story);

/* These take printf's arguments. If the story is NULL, the arguments are not even evaluated. */
#define WO_TELL_CHAPTER(story, ...) WO_TELL_LINE(story, WO_CHAPTER, __VA_ARGS__)
#define WO_TELL_HEADING(story, ...) WO_TELL_LINE(story, WO_HEADING, __VA_ARGS__)
#define WO_TELL_LINE(story, depth, ...)                                                            \
    ((story) != NULL                                                                               \
         ? (wo_story_start_line(story, depth), wo_text_printf(wo_story_text(story), __VA_ARGS__))  \
         : (void)0)
#define WO_TELL_MORE(story, ...)                                                                   \
    ((story) != NULL ? wo_text_printf(wo_story_text(story), __VA_ARGS__) : (void)0)

/* Returns `value`, as one term of a sum. If it is not 0, the line in hand gets " + 2 what". */
static inline int wo_tell_term(wo_story *story, int value, const char *what) {
    if (value) {
        WO_TELL_MORE(story, " %c %d %s", value < 0 ? '-' : '+', value < 0 ? -value : value, what);
    }
    return value;
}

/* A line as it is read back. `text` lasts until the story is added to. */
typedef struct {
    int depth;
    const char *text;
    size_t length;
    size_t next; /* where the following line starts */
} wo_story_line;

/* Moves `line`, which starts as {0}, to the next line. False past the last. */
bool wo_story_read(const wo_story *story, wo_story_line *line);

/* Adds the whole story to `text`, with two spaces of indent for each level of depth. */
void wo_story_print(const wo_story *story, wo_text *text);

bool wo_story_is_empty(const wo_story *story);
bool wo_story_failed(const wo_story *story); /* memory ran out */
void wo_story_free(wo_story *story);         /* leaves it empty, and fit for use */

#endif
