/* The choices that are a side's players' to make. A rule set lists them, and `advise` and
 * `sensitivity` try them as changes to the scenario, knowing nothing of what they mean. */
#ifndef WO_ENGINE_CHOICES_H
#define WO_ENGINE_CHOICES_H

#include "input/fields.h"

typedef enum {
    WO_CHOICE_OF_NUMBER, /* its alternatives ascend, and neighbours do much the same */
    WO_CHOICE_OF_WAY,    /* they have no order */
    WO_CHOICE_IN_SECRET, /* both armies make it at once, and may draw it by weights */
} wo_choice_kind;

typedef struct {
    const wo_node *node; /* the key's value */
    const char *words;   /* "Mira withdraws at 15 hp" */
    const char *value;   /* the node as YAML; wo_list_choices fills it in */
} wo_alternative;

typedef struct {
    wo_choice_kind kind;
    const char *path;
    const char *character; /* whose it is, or NULL */
    const wo_key *key;
    wo_alternative *alternatives; /* some may make the scenario invalid */
    size_t count;
    size_t written; /* the one in force; means nothing for a choice in secret */
    bool is_given;  /* the scenario has the key */
} wo_choice;

typedef struct {
    wo_choice *items;
    size_t count;
} wo_choices;

/* ---- For rule sets. Running out of memory marks the reader's arena as failed. ---- */

/* Starts a choice for a key of this map. */
wo_choice wo_choice_start(const wo_fields *map, const char *key, wo_choice_kind kind);

/* `node` NULL stands for leaving the key out. */
void wo_choice_offer(const wo_fields *map, wo_choice *choice, const wo_node *node, bool is_written,
                     const char *words);

/* The same for a value that is a word, a name or a number, or NULL. */
void wo_choice_offer_text(const wo_fields *map, wo_choice *choice, const char *text,
                          bool is_written, const char *words);

/* Adds the choice, unless there is only one way to make it. */
void wo_choices_add(const wo_fields *map, wo_choices *choices, const wo_choice *choice);

#endif
