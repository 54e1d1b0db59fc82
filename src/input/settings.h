/* The values of a scenario that are worth varying. Reading a scenario lists them as a side effect,
 * so `sensitivity`, the `run` table and a front end's sliders need to know no key of any rule set.
 */
#ifndef WO_INPUT_SETTINGS_H
#define WO_INPUT_SETTINGS_H

#include "input/keys.h"

typedef enum {
    WO_SETTING_SIZE,     /* an army's `scale` */
    WO_SETTING_MODIFIER, /* one, or a list of them */
    WO_SETTING_NUMBER,
    WO_SETTING_WORD,     /* one of `words` */
    WO_SETTING_WORDS,    /* any of `words` */
    WO_SETTING_PRESENCE, /* something that could be left out */
} wo_setting_kind;

typedef struct {
    wo_setting_kind kind;
    const char *path;
    const char *name;      /* the last key of the path */
    int army;              /* whose it is, or -1 */
    const char *character; /* whose it is, or NULL */
    const wo_key *key;

    wo_fraction size;
    const int *numbers; /* of a modifier or a number */
    size_t number_count;
    const char *const *words;
    uint64_t chosen; /* a bit for each of `words` in force */
} wo_setting;

typedef struct {
    wo_setting *items;
    size_t count;
} wo_settings;

bool wo_is_ruling(const wo_setting *setting);

/* The setting's value as YAML. */
const char *wo_setting_text(const wo_setting *setting, wo_arena *arena);

/* Appends the `chosen` words, with `separator` between them. */
void wo_join_words(const char *const *words, uint64_t chosen, const char *separator, wo_text *text);

#endif
