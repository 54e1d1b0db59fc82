#define WO_LANES 8
#include "rules/war_machine/fast/kernel/kernel.h"

const wo_machine_kernel wo_machine_kernel_portable = {fight};
