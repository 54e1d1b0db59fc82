#include "rules/war_machine/fast/decisions.h"

#ifdef __x86_64__
#define WO_LANES 32
#include "rules/war_machine/fast/kernel/kernel.h"

const wo_machine_kernel wo_machine_kernel_avx512 = {fight};
#endif
