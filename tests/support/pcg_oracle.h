/* The PCG authors' own C++ generator, to hold ours against. */
#ifndef WO_TESTS_PCG_ORACLE_H
#define WO_TESTS_PCG_ORACLE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C"
#endif
    void
    pcg_oracle(uint32_t seed, uint32_t stream, uint32_t *words, int count);

#endif
