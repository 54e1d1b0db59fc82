/* Checking a caller's options. The rest of their interface is in the public header. */
#ifndef WO_ENGINE_OPTIONS_H
#define WO_ENGINE_OPTIONS_H

#include "base/error.h"

/* Checks `given`, which may be NULL, and puts real values in place of its defaults: `battles` is
 * the most to fight, and `kernel` is one that this CPU has. */
bool wo_options_settle(const wo_options *given, wo_options *settled, wo_error *error);

#endif
