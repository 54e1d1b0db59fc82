/* What code outside a vector kernel must know in order to lay out data for one. */
#ifndef WO_BASE_LANES_LANE_LIMITS_H
#define WO_BASE_LANES_LANE_LIMITS_H

#include "base/base.h"

enum {
    WO_MOST_LANES = 32,
    WO_LOOKUP_SIZE = 64, /* entries in every table that is given to lanes_lookup */
};

/* For each mask of 8 lanes: the byte shuffle that brings its lanes to the front and the rest to the
 * back, and the count of its lanes. */
extern const uint16_t wo_packing_shuffles[256][8];
extern const uint8_t wo_packing_counts[256];

/* WO_MOST_LANES lanes that are set, and then as many that are not. */
extern const int16_t wo_leading_lanes[2 * WO_MOST_LANES];

#endif
