#include "rules/tokens/fast/war_kernel/kernel.h"

const wo_column_rules wo_token_column_rules_portable = {begin, rest, fight, finish};
