/* Typed values from the maps of a scenario. Each wo_field_* function returns `usual` for a key
 * that is absent. Those marked so also list the key as a setting (input/settings.h). */
#ifndef WO_INPUT_VALUES_H
#define WO_INPUT_VALUES_H

#include "input/fields.h"

/* From a node, which may be NULL; `key` names it in messages. */
const char *wo_value_text(const wo_fields *fields, const char *key, const wo_node *node);
int64_t wo_value_whole(const wo_fields *fields, const char *key, const wo_node *node, int64_t least,
                       int64_t most);
wo_fraction wo_value_amount(const wo_fields *fields, const char *key, const wo_node *node,
                            int64_t most); /* not negative; a '%' divides by 100 */
int wo_value_word(const wo_fields *fields, const char *key, const wo_node *node,
                  const char *const *words);
uint64_t wo_value_words(const wo_fields *fields, const char *key, const wo_node *node,
                        const char *const *words); /* a bit for each */

/* The items of a list; anything else is a list of one. */
size_t wo_value_count(const wo_node *node);
const wo_node *wo_value_item(const wo_node *node, size_t index);

const char *wo_field_text(wo_fields *fields, const char *key, const char *usual);
int wo_field_whole(wo_fields *fields, const char *key, int least, int most, int usual);
bool wo_field_flag(wo_fields *fields, const char *key, bool usual);

/* Settings. */
int wo_field_number(wo_fields *fields, const char *key, int least, int most, int usual);
int wo_field_modifier(wo_fields *fields, const char *key);
bool wo_field_switch(wo_fields *fields, const char *key); /* a flag that is usually false */
int wo_field_word(wo_fields *fields, const char *key, const char *const *words); /* usually 0 */
uint64_t wo_field_words(wo_fields *fields, const char *key, const char *const *words);

/* A setting too: a list of up to `most` modifiers, or just one. Absent, it is a single 0. */
typedef struct {
    const int *values;
    int count; /* at least 1 */
} wo_modifiers;

wo_modifiers wo_field_modifiers(wo_fields *fields, const char *key, int most);

#endif
