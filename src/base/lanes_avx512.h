/* The primitives of base/lanes.h for AVX-512. They avoid VBMI2, which older Xeons lack. */
#ifndef WO_BASE_LANES_AVX512_H
#define WO_BASE_LANES_AVX512_H

#include <immintrin.h>

typedef struct {
    lanes order;
    int count;
} packing;

WO_INLINE lanes lanes_multiply_high(lanes a, lanes b) {
    return (lanes)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
}

WO_INLINE lanes lanes_min(lanes a, lanes b) {
    return (lanes)_mm512_min_epi16((__m512i)a, (__m512i)b);
}

WO_INLINE lanes lanes_max(lanes a, lanes b) {
    return (lanes)_mm512_max_epi16((__m512i)a, (__m512i)b);
}

WO_INLINE bool lanes_any(lanes mask) {
    return _mm512_movepi16_mask((__m512i)mask) != 0;
}

WO_INLINE lanes lanes_lookup(const int16_t *table, int size, lanes index) {
    (void)size;
    return (lanes)_mm512_permutex2var_epi16((__m512i)lanes_load(table), (__m512i)index,
                                            (__m512i)lanes_load(table + WO_LANES));
}

/* Compresses the lane numbers of each half as 32-bit values, then closes the gap between them. */
WO_INLINE packing lanes_packing(lanes mask) {
    uint32_t bits = _mm512_movepi16_mask((__m512i)mask);
    wide_lanes numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    __m512i low = _mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)numbers);
    __m512i high = _mm512_maskz_compress_epi32((__mmask16)(bits >> 16), (__m512i)(numbers + 16));
    int16_t in_low = (int16_t)__builtin_popcount(bits & 0xFFFF);
    lanes lane = lanes_numbered();
    lanes source = 2 * (lane + ((lane >= in_low) & (int16_t)(16 - in_low)));
    return (packing){(lanes)_mm512_permutex2var_epi16(low, (__m512i)source, high),
                     __builtin_popcount(bits)};
}

WO_INLINE void lanes_pack(int16_t *to, lanes value, packing plan) {
    lanes_store(to, (lanes)_mm512_permutexvar_epi16((__m512i)plan.order, (__m512i)value));
}

WO_INLINE wide_lanes wide_shift_right(wide_lanes value, wide_lanes by) {
    return value >> by;
}

#endif
