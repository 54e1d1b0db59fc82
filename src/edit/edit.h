/* The editor, for the rest of the library. */
#ifndef WO_EDIT_EDIT_H
#define WO_EDIT_EDIT_H

#include "scenario/route.h"
#include "scenario/scenario.h"

/* The router's root, with the short forms that PATHs wrote out made short again. */
const wo_node *wo_with_short_forms(wo_router router);

/* The scenario's text, rewritten to read as `root`, which was made from its tree by PATHs. */
char *wo_text_of_root(const wo_scenario *scenario, const wo_node *root, wo_error *error);

#endif
