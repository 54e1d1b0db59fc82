#include "rules/tokens/fast/battlefield.h"

#ifdef __x86_64__
#define WO_LANES 8
#include "rules/tokens/fast/kernel/kernel.h"

const wo_token_kernel wo_token_kernel_sse4 = {fight_batch, fight_given};
#endif
