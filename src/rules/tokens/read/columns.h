/* What token battles take from a roster or a bestiary. */
#ifndef WO_RULES_TOKENS_READ_COLUMNS_H
#define WO_RULES_TOKENS_READ_COLUMNS_H

#include "sheets/columns.h"

extern const wo_columns wo_token_columns;

#endif
