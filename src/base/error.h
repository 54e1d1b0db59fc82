/* One convention for errors: the first one sticks, and later ones are ignored. A reader can
 * therefore go on after a mistake with harmless values, and check once at the end. */
#ifndef WO_BASE_ERROR_H
#define WO_BASE_ERROR_H

#include <stdarg.h>
#include <warodds/warodds.h>

#include "base/basics.h"

/* Where something was written. `line` is 0 when `file` is an option, such as "--set a=b". */
typedef struct {
    const char *file;
    int line, column;
} wo_place;

#define WO_NOWHERE ((wo_place){0})

/* Every public function starts with this. */
void wo_error_clear(wo_error *error);

static inline bool wo_ok(const wo_error *error) {
    return error->status == WO_OK;
}

/* These return false, for `return wo_refuse(...)`. */
bool wo_refuse(wo_error *error, wo_place place, const char *format, ...) WO_PRINTF(3, 4);
bool wo_refuse_v(wo_error *error, wo_place place, const char *format, va_list arguments)
    WO_PRINTF(3, 0);
bool wo_fail(wo_error *error, wo_status status, const char *format, ...) WO_PRINTF(3, 4);
bool wo_fail_memory(wo_error *error);

/* Puts words in front of the cause of a mistake in the input. Leaves any other error as it is. */
bool wo_error_prefix(wo_error *error, const char *format, ...) WO_PRINTF(2, 3);

#endif
