#define WO_LANES 8
#include "rules/war/kernel/kernel.h"

const wo_war_kernel wo_war_kernel_portable = {fight};
