#define WO_TROOPS_IN_LANES
#include "war_machine/campaign.h"

#ifdef __x86_64__
#include "war_machine/war_kernel/kernel.h"

const wo_column_rules wo_machine_column_rules_avx2 = {.begin = begin, .rest = rest, .fight = fight};
#endif
