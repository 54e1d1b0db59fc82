#include "base/lanes/lane_limits.h"

/* The position of set bit number k of a mask: the count of its low ends with k bits or fewer. */
#define SHORT(mask, end, k) (__builtin_popcount((mask) & (end)) <= (k))
#define POSITION(m, k)                                                                             \
    (SHORT(m, 1, k) + SHORT(m, 3, k) + SHORT(m, 7, k) + SHORT(m, 15, k) + SHORT(m, 31, k) +        \
     SHORT(m, 63, k) + SHORT(m, 127, k))
#define SOURCE(m, k) ((k) < __builtin_popcount(m) ? POSITION(m, k) : POSITION(~(m), 7 - (k)))
#define BYTES(m, k) (SOURCE(m, k) * 0x0202 + 0x0100)
#define SHUFFLE(m)                                                                                 \
    {                                                                                              \
        BYTES(m, 0), BYTES(m, 1), BYTES(m, 2), BYTES(m, 3), BYTES(m, 4), BYTES(m, 5), BYTES(m, 6), \
            BYTES(m, 7)                                                                            \
    }

#define FOUR(F, m) F(m), F((m) + 1), F((m) + 2), F((m) + 3)
#define SIXTEEN(F, m) FOUR(F, m), FOUR(F, (m) + 4), FOUR(F, (m) + 8), FOUR(F, (m) + 12)
#define SIXTY_FOUR(F, m)                                                                           \
    SIXTEEN(F, m), SIXTEEN(F, (m) + 16), SIXTEEN(F, (m) + 32), SIXTEEN(F, (m) + 48)
#define EVERY_MASK(F) SIXTY_FOUR(F, 0), SIXTY_FOUR(F, 64), SIXTY_FOUR(F, 128), SIXTY_FOUR(F, 192)

const uint16_t wo_packing_shuffles[256][8] = {EVERY_MASK(SHUFFLE)};
const uint8_t wo_packing_counts[256] = {EVERY_MASK(__builtin_popcount)};

#define SET(lane) (-1)
const int16_t wo_leading_lanes[2 * WO_MOST_LANES] = {SIXTEEN(SET, 0), SIXTEEN(SET, 16)};
