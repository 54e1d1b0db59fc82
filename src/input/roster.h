/* An army's units from a sheet. */
#ifndef WO_INPUT_ROSTER_H
#define WO_INPUT_ROSTER_H

#include "input/sheet.h"
#include "input/tree.h"

/* The tree that wo_files_roster describes. It keeps `file`, but nothing of `text`. */
const wo_node *wo_roster_tree(wo_arena *arena, const char *file, const char *text,
                              wo_remarks *remarks, wo_error *error);

#endif
