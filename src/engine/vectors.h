/* Choosing among the builds of a vector kernel. A rule set compiles its one kernel source in
 * for_portable.c, for_sse4.c, for_avx2.c and for_avx512.c, as NAME_portable and so on. The
 * `portable` kernel is the SSE4 build wherever that runs, since plain x86-64 has no byte shuffle.
 */
#ifndef WO_ENGINE_VECTORS_H
#define WO_ENGINE_VECTORS_H

#include <warodds/warodds.h>

#define WO_DECLARE_KERNELS(type, name)                                                             \
    extern const type name##_portable, name##_sse4, name##_avx2, name##_avx512

#ifdef __x86_64__
#define WO_CHOOSE_KERNEL(name, kernel)                                                             \
    ((kernel) == WO_KERNEL_AVX512       ? &name##_avx512                                           \
     : (kernel) == WO_KERNEL_AVX2       ? &name##_avx2                                             \
     : __builtin_cpu_supports("sse4.1") ? &name##_sse4                                             \
                                        : &name##_portable)
#else
#define WO_CHOOSE_KERNEL(name, kernel) ((void)(kernel), &name##_portable)
#endif

#endif
