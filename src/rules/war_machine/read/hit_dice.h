/* Hit Dice as the books print them: 3, 4+1, 2+, 1-1, 1/2 or 6**. Each function is as those of
 * base/base.h. */
#ifndef WO_RULES_WAR_MACHINE_READ_HIT_DICE_H
#define WO_RULES_WAR_MACHINE_READ_HIT_DICE_H

#include "base/base.h"

/* The number of dice, without any hit points that are added or taken off. */
const char *wo_parse_hit_dice(const char *text, wo_fraction *result);

/* A level, or Hit Dice as one: 4+1 is 4, and 1/2 and 1-1 are 1. */
const char *wo_parse_level(const char *text, int64_t *result);

/* The whole dice that a mean reaches: 2+1 and 2.5 reach 2, and 1/2 and 1-1 fall short of 1. */
const char *wo_parse_whole_hit_dice(const char *text, int64_t *result);

#endif
