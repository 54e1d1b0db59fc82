/* The keys of a scenario, as data.
 *
 * Each kind of map has one table, with a row for each key. The reader, PATHs, the schema, the
 * page's form and the tests' random scenarios all work from these tables, so a new key is one row
 * and its rule. If it changes the odds it must change the contest's fingerprint, which
 * tests/test_keys.c checks. A row starts with its name, label and type:
 *
 *     {"hp", "Hit points", WO_KEY_WHOLE, WO_AT(wo_character, hp), .least = 1, .most = 30000,
 *      .help = "..."},
 *
 * and a table ends with {0}.
 */
#ifndef WO_INPUT_KEYS_H
#define WO_INPUT_KEYS_H

#include "base/base.h"
#include "base/limits.h"
#include "sheets/columns.h"

/* The comments say what the value is stored as. An integer may be a bool, an enum, an int or an
 * int64_t. */
typedef enum {
    WO_END_OF_KEYS,   /* the {0} that ends a table */
    WO_KEY_TEXT,      /* const char *, NULL if absent */
    WO_KEY_FILE,      /* a file's name, as text */
    WO_KEY_FLAG,      /* an integer: yes or no */
    WO_KEY_WHOLE,     /* an integer from `least` to `most` */
    WO_KEY_AMOUNT,    /* a wo_fraction from `least` to `most` */
    WO_KEY_MODIFIERS, /* wo_modifiers: up to `limit` of them */
    WO_KEY_WORD,      /* an integer: the index of one of `words` */
    WO_KEY_WORDS,     /* an integer with a bit for each of `words` */
    WO_KEY_WEIGHTS,   /* a wo_fraction for each of `words`; a word alone has a weight of 1 */
    WO_KEY_MAP,       /* a struct, filled in by the table `keys` */
    WO_KEY_LIST,      /* up to `limit` of `each`, for wo_items_open; one alone needs no list */
    WO_KEY_NAMED,     /* up to `limit` of `each` by name, for wo_items_open */
    WO_KEY_ANY,       /* any YAML */
    WO_KEY_PART,      /* not a key: the rows of `keys` count as rows of this table */
} wo_key_type;

#define WO_KEY_MODIFIER                                                                            \
    WO_KEY_WHOLE, .least = -WO_MAX_MODIFIER, .most = WO_MAX_MODIFIER, .is_modifier = true

typedef struct {
    const int *values;
    int count; /* at least 1: an absent key is a single 0 */
} wo_modifiers;

/* What a name in a scenario is the name of. */
typedef enum {
    WO_NAMES_NOTHING,
    WO_NAMES_ARMY,
    WO_NAMES_UNIT,
    WO_NAMES_CHARACTER,
    WO_NAMES_FORCE,
    WO_NAMES_MEMBER, /* a unit or a character */
    WO_NAMES_BATTLE,
    WO_NAMES_VARIANT,
    WO_NAMES_EVENT,
    WO_NAMES_ROUND,
    WO_NAMES_MEASURE,
    WO_NAMES_PATH,
} wo_name_kind;

/* Whether the key is listed as a setting. */
typedef enum { WO_NOT_LISTED, WO_LISTED, WO_LISTED_IF_GIVEN } wo_listing;

/* Who settles a value: a designer, the players, or the circumstances and the rules. */
typedef enum { WO_BUILT, WO_CHOSEN, WO_IMPOSED } wo_origin;

/* How a form shows the key. */
typedef enum { WO_FOLDED, WO_COMMON, WO_HIDDEN } wo_prominence;

struct wo_fields;

typedef struct wo_key {
    const char *name; /* NULL for an `each`, and for a map under either army's name */
    const char *label;
    wo_key_type type;

    /* Where the value goes: WO_AT or WO_HERE. wo_read_keys passes over a row with neither, and
     * leaves it to the rule set. */
    size_t offset, size;
    size_t given; /* WO_GIVEN */

    /* What may be written. */
    int64_t least, most;
    int64_t usual; /* the value of an absent key; it may lie outside the range */
    bool required;
    bool is_modifier;
    bool percent;     /* an amount may be written as 150% */
    bool slashes;     /* modifiers may be written as 11/6, as on a character sheet */
    bool in_bestiary; /* a unit that leaves it out takes it from the bestiary */
    bool in_file;     /* the name of a .yaml file may stand in place of the map */
    bool bare;        /* one value of `each` may stand in place of the names */
    bool of_foe;      /* the name that it `refers` to is in the other army */

    /* For a notation of its own, in place of the usual one. As wo_parse_whole. */
    const char *(*parse_whole)(const char *text, int64_t *result);
    const char *(*parse_amount)(const char *text, wo_fraction *result);

    const char *const *words;
    const char *const *word_labels; /* in the same order; NULL if the words will do */
    const char *const *synonyms;    /* pairs: another spelling, and then the word that it means */

    const struct wo_key *keys;
    const char *shorthand; /* the key that a bare value stands for, as in `Goblin: 400` */
    const struct wo_key *each;
    const wo_columns *columns; /* of a spreadsheet whose name may stand in place of the names */
    size_t limit;              /* 0: none */

    /* Checks how the keys of a map or a part go together, once they have all been read. */
    void (*check)(const struct wo_fields *fields, void *value);

    /* Of a text's value, or of the names in a map. */
    wo_name_kind defines, refers;

    wo_listing listing;
    wo_origin origin;

    /* For forms and editors. */
    const char *help;     /* a line in a GM's words */
    const char *item;     /* the label of each of its modifiers, such as "Round" */
    const char *absent;   /* what leaving it out means, where `usual` does not say */
    const char *example;  /* as YAML; for a map, one that runs as it is */
    int typical[2];       /* the range of ordinary values, if it is narrower than the limits */
    const char *group;    /* the heading that it goes under */
    const char *edition;  /* the only one in which it counts */
    const char *one_of;   /* shared by keys of which only one may be given */
    const char *not_with; /* a key beside which this one, or this part, may not be given */
    bool optional;        /* a map that means something by being there, like `duel` */
    bool inherits;        /* a map whose absent keys keep an earlier value */
    wo_prominence show;
} wo_key;

// NOLINTBEGIN(bugprone-macro-parentheses): these are designators, not expressions
#define WO_AT(type, member) .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)

/* For a map or a part whose rows fill in the same struct as this table's. */
#define WO_HERE .size = 1

/* A bool that says whether the key has a value. */
#define WO_GIVEN(type, member) .given = offsetof(type, member) + 1

#define WO_PART(table) .type = WO_KEY_PART, .keys = (table)
#define WO_KEYS(...) ((const wo_key[]){__VA_ARGS__, {0}})
#define WO_EACH(...)                                                                               \
    .each = &(const wo_key) {                                                                      \
        NULL, __VA_ARGS__                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define WO_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A table's keys in order, with those of its parts; NULL past the last. */
const wo_key *wo_key_at(const wo_key *keys, size_t index);

/* The row of this name, spelt loosely, or NULL. */
const wo_key *wo_key_find(const wo_key *keys, const char *name);

/* The row for a map under either army's name, as in a battle of a war, or NULL. */
const wo_key *wo_key_for_army(const wo_key *keys);

/* The row for each item of a list, a map by name, modifiers, words or weights; else NULL. */
const wo_key *wo_key_each(const wo_key *key);

/* Whether its value is a list in the plain spelling. */
bool wo_key_is_list(const wo_key *key);

/* The index of one of its words, by any spelling or synonym, or -1. */
int wo_key_word(const wo_key *key, const char *text);

/* Whether `node` is the name of a .yaml file that stands in place of the key's map. */
bool wo_key_names_file(const wo_key *key, const wo_node *node);

/* Whether it is the name of a spreadsheet that does so. */
bool wo_key_names_sheet(const wo_key *key, const wo_node *node);

/* The map or the list that a short form stands for, such as {count: 400} for `Goblin: 400` or
 * [a, b] for `traits: a, b`. Any other node, or NULL, comes back as it is. */
const wo_node *wo_key_long_form(const wo_key *key, const wo_node *node, wo_arena *arena);

#endif
