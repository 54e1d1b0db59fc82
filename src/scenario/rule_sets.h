/* The list of rule sets, and the keys that a scenario has under any of them. */
#ifndef WO_SCENARIO_RULE_SETS_H
#define WO_SCENARIO_RULE_SETS_H

#include "engine/rule_set.h"

/* A rule set, and the row for the whole of one of its scenarios. */
typedef struct {
    const wo_rule_set *rules;
    wo_key top;
} wo_rule_set_entry;

/* The rule sets in order; NULL past the last. */
const wo_rule_set_entry *wo_rule_set_at(size_t index);

/* The one that a scenario's `rules` names, or else the first. */
const wo_rule_set_entry *wo_rule_set_of(const wo_node *root);

extern const char *const wo_rule_set_names[];

/* These go before and after a rule set's own keys. The first and the last fill in the struct. */
extern const wo_key wo_first_keys[], wo_variant_keys[], wo_last_keys[];

typedef struct {
    const char *title, *bestiary, *encoding;
} wo_shared_values;

#endif
