#include "support/pcg_oracle.h"

#include <pcg_random.hpp>

void pcg_oracle(uint32_t seed, uint32_t stream, uint32_t *words, int count) {
    pcg32_once_insecure generator(seed, stream);
    for (int i = 0; i < count; i++) {
        words[i] = generator();
    }
}
