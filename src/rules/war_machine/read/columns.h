/* What War Machine takes from a roster or a bestiary. */
#ifndef WO_RULES_WAR_MACHINE_READ_COLUMNS_H
#define WO_RULES_WAR_MACHINE_READ_COLUMNS_H

#include "sheets/columns.h"

extern const wo_columns wo_machine_columns;

#endif
