#define WO_LANES 8
#include "rules/tokens/fast/kernel/kernel.h"

const wo_token_kernel wo_token_kernel_portable = {fight_batch, fight_given};
