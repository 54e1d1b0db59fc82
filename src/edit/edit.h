/* The editor, for the rest of the library. */
#ifndef WO_EDIT_EDIT_H
#define WO_EDIT_EDIT_H

#include "scenario/scenario.h"

/* The scenario's text, rewritten to read as `root`, which was made from its tree by PATHs. */
char *wo_text_of_root(const wo_scenario *scenario, const wo_node *root, wo_error *error);

#endif
