/* Numbers in cells, rewritten as a scenario would have them.
 *
 * 1.800 is a thousand and more in Germany, and under two in Britain. A file shows which it means by
 * the numbers in it that can be read only one way (0,33), or failing that by its separator. */
#ifndef WO_SHEETS_NUMBERS_H
#define WO_SHEETS_NUMBERS_H

#include "base/base.h"

/* What a file has shown of its decimal mark. */
typedef struct {
    bool point, comma;
    bool semicolons;
} wo_decimals;

/* Does it start as a number does? */
bool wo_is_number(const char *text);

/* The whole number that it is, from 0 to the most troops, or -1. */
int64_t wo_count_in(const char *text);

/* In place, takes off what keeps a spreadsheet from making a date of '1/2 or ="1/2". Notes the
 * decimal mark that the number shows. */
char *wo_unwrap_number(char *text, wo_decimals *decimals);

/* Once every number of the file has been unwrapped: rewrites one in place, as base/base.h reads
 * it. False if it is ambiguous. */
bool wo_settle_number(char *text, bool is_count, wo_decimals decimals);

#endif
