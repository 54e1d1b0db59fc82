#include "rules/war/side_by_side.h"

#ifdef __x86_64__
#define WO_LANES 32
#include "rules/war/kernel/kernel.h"

const wo_war_kernel wo_war_kernel_avx512 = {fight};
#endif
