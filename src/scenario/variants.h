/* A scenario's `variants`, each a name and some changes; and what it says to `expect`. */
#ifndef WO_SCENARIO_VARIANTS_H
#define WO_SCENARIO_VARIANTS_H

#include "scenario/scenario.h"

/* The name of the scenario without any variant. */
#define WO_AS_WRITTEN "as written"

/* Opens `variants`, and refuses any that is not a map of changes. */
wo_items wo_open_variants(const wo_fields *top);

/* `root` with the changes of one entry of its `variants`. */
const wo_node *wo_variant_apply(wo_arena *arena, wo_files *files, const wo_node *root,
                                const wo_entry *variant, wo_error *error);

/* Says in a mistake which variant it belongs to. Returns false. */
bool wo_blame_variant(const char *name, wo_error *error);

#endif
