/* Keeping the names in a scenario in step with what they name. */
#ifndef WO_EDIT_REFERENCES_H
#define WO_EDIT_REFERENCES_H

#include "edit/walk.h"

typedef struct {
    wo_name_kind kind;
    const char *army; /* that it belongs to, or NULL */
    const char *from, *to;
} wo_renaming;

/* Each returns the router's root, changed. */

/* Changes all that refers to the name, but not the name itself. */
const wo_node *wo_follow_renaming(const wo_router *router, wo_renaming renaming);

/* Takes out whatever names a character who is in `before` and is now gone. */
const wo_node *wo_forget_removed_characters(const wo_router *router, const wo_node *before);

/* Puts `folder` in front of each file name that is not absolute. */
const wo_node *wo_move_file_names(const wo_router *router, const char *folder);

bool wo_has_character(const wo_router *router, const char *name);

#endif
