/* Brings a scenario's text into line with a changed tree.
 *
 * A changed tree shares its untouched nodes with the tree that was read, and a copied node keeps
 * its place in the text. So whatever is the same is copied byte for byte, and only what is new is
 * spelt out. The comments of what is gone are kept, on lines of their own. */
#ifndef WO_EDIT_REWRITE_H
#define WO_EDIT_REWRITE_H

#include "base/tree.h"

/* `written` is the tree that was read from `text`. Returns a string for wo_string_free that reads
 * as `changed`, or fails. */
char *wo_rewrite(const char *text, const wo_node *written, const wo_node *changed, wo_error *error);

/* Whether two trees say the same. */
bool wo_same_tree(const wo_node *a, const wo_node *b);

#endif
