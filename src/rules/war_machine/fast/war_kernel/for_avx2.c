#define WO_TROOPS_IN_LANES
#include "rules/war_machine/rules/campaign.h"

#ifdef __x86_64__
#include "rules/war_machine/fast/war_kernel/kernel.h"

const wo_column_rules wo_machine_column_rules_avx2 = {.begin = begin, .rest = rest, .fight = fight};
#endif
