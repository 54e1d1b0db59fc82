#include "rules/tokens/fast/battlefield.h"

#ifdef __x86_64__
#define WO_LANES 16
#include "rules/tokens/fast/kernel/kernel.h"

const wo_token_kernel wo_token_kernel_avx2 = {fight_batch, fight_given};
#endif
