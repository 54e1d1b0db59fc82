/* What War Machine takes from a roster or a bestiary. */
#ifndef WO_WAR_MACHINE_COLUMNS_H
#define WO_WAR_MACHINE_COLUMNS_H

#include "sheets/columns.h"

extern const wo_columns wo_machine_columns;

#endif
