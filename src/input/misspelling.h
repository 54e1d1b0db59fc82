/* Refusing a key or a name that is not known, with a guess at what was meant. */
#ifndef WO_INPUT_MISSPELLING_H
#define WO_INPUT_MISSPELLING_H

#include "input/fields.h"

/* Each takes an entry of the open map. */
void wo_refuse_unknown_key(const wo_fields *fields, const wo_entry *entry);
void wo_refuse_unknown_name(const wo_fields *fields, const wo_entry *entry);

#endif
