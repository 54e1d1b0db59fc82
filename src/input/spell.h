/* A tree as YAML text, the reverse of input/yaml.h. */
#ifndef WO_INPUT_SPELL_H
#define WO_INPUT_SPELL_H

#include "base/text.h"
#include "base/tree.h"

enum { WO_INDENT = 2 };

/* Whether an entry is there at all, rather than the trace of a PATH that removed it. */
bool wo_entry_stands(const wo_entry *entry);

/* Text, in quotes if it needs them. */
void wo_spell_text(wo_text *out, const char *text);

/* A value on one line. */
void wo_spell_inline(wo_text *out, const wo_node *node);
const char *wo_spelt_inline(wo_arena *arena, const wo_node *node);

/* A value that follows the ':' or '-' of an entry that starts in `column`: on that line if it is
 * short and simple, and otherwise on indented lines, each after `line_break`. */
void wo_spell_value(wo_text *out, const wo_node *node, int column, const char *line_break);

/* A whole entry of a map or a list without brackets, where the line is indented already. */
void wo_spell_entry(wo_text *out, const wo_entry *entry, int column, const char *line_break);

#endif
