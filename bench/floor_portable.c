#define WO_LANES 8
#include "floor.h"

uint32_t floor_portable(uint64_t battles, double words_each) {
    return floor_in_lanes(battles, words_each);
}

uint32_t floor_reference(uint64_t battles, double words_each) {
    uint32_t sum = 0;
    uint64_t drawn = 0;
    for (uint64_t battle = 0; battle < battles; battle++) {
        wo_dice dice = wo_dice_for(1, battle);
        for (uint64_t due = (uint64_t)((double)(battle + 1) * words_each); drawn < due; drawn++) {
            sum ^= wo_dice_word(&dice);
        }
    }
    return sum;
}
