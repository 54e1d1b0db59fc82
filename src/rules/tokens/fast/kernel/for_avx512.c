#include "rules/tokens/fast/battlefield.h"

#ifdef __x86_64__
#define WO_LANES 32
#include "rules/tokens/fast/kernel/kernel.h"

const wo_token_kernel wo_token_kernel_avx512 = {fight_batch, fight_given};
#endif
