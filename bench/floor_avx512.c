#define WO_LANES 32
#include "floor.h"

uint32_t floor_avx512(uint64_t battles, double words_each) {
    return floor_in_lanes(battles, words_each);
}
