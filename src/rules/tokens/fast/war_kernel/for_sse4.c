#include "rules/tokens/rules/campaign.h"

#ifdef __x86_64__
#include "rules/tokens/fast/war_kernel/kernel.h"

const wo_column_rules wo_token_column_rules_sse4 = {begin, rest, fight, finish};
#endif
