/* The arithmetic of the rules that the reference shares with the kernel for wars.
 *
 * Those rules are inline functions without branches, written in terms of `wo_troops`. The reference
 * counts in 64 bits. The kernel defines WO_TROOPS_IN_LANES and gets 32 bits, so that the compiler
 * can apply the same functions to a vector of wars. No struct that passes between the two may hold
 * a wo_troops. */
#ifndef WO_RULES_WAR_MACHINE_RULES_TROOPS_H
#define WO_RULES_WAR_MACHINE_RULES_TROOPS_H

#include "base/base.h"

#define WO_RULE static inline __attribute__((always_inline))

#ifdef WO_TROOPS_IN_LANES
typedef int32_t wo_troops;
#else
typedef int64_t wo_troops;
#endif

/* Rounds down. Neither is negative; a divisor of 0 counts as 1, so the mean of nobody is 0. */
WO_RULE wo_troops wo_quotient(wo_troops dividend, wo_troops divisor) {
#ifdef WO_TROOPS_IN_LANES
    /* Vector units divide only floating-point numbers. Doubles are exact for any 32-bit pair. */
    return (wo_troops)((double)dividend / (double)(divisor + (divisor == 0)));
#else
    return dividend / WO_MAX(divisor, 1);
#endif
}

#endif
