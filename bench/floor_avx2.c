#define WO_LANES 16
#include "floor.h"

uint32_t floor_avx2(uint64_t battles, double words_each) {
    return floor_in_lanes(battles, words_each);
}
