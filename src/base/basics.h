/* The few things that every file needs. */
#ifndef WO_BASE_BASICS_H
#define WO_BASE_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 wo_u128;
__extension__ typedef __int128 wo_i128;

/* A battle has two armies, numbered in file order. */
enum { WO_ARMIES = 2 };

static inline int wo_foe(int army) {
    return 1 - army;
}

#define WO_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define WO_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WO_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WO_PRINTF(string, first) __attribute__((format(printf, string, first)))

#endif
