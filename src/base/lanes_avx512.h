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

WO_INLINE lanes lanes_excess(lanes a, lanes b) {
    return (lanes)_mm512_subs_epu16((__m512i)a, (__m512i)b);
}

WO_INLINE lanes lanes_alternate(lanes even, lanes odd) {
    return (lanes)_mm512_mask_blend_epi16(0xAAAAAAAA, (__m512i)even, (__m512i)odd);
}

WO_INLINE bool lanes_any(lanes value) {
    return _mm512_test_epi16_mask((__m512i)value, (__m512i)value) != 0;
}

WO_INLINE lanes lanes_lookup(const int16_t *table, int size, lanes index) {
    (void)size;
    return (lanes)_mm512_permutex2var_epi16((__m512i)lanes_load(table), (__m512i)index,
                                            (__m512i)lanes_load(table + WO_LANES));
}

/* The numbers of sixteen lanes, as 32-bit values: those whose bits are set, and then the rest. */
WO_INLINE __m512i order_of_half(__mmask16 bits, unsigned first) {
    wide_lanes numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    __m512i rest = _mm512_maskz_compress_epi32(_knot_mask16(bits), (__m512i)(numbers + first));
    return _mm512_mask_compress_epi32(_mm512_permutexvar_epi32((__m512i)(15 - numbers), rest), bits,
                                      (__m512i)(numbers + first));
}

/* Puts the order of the high half between the set lanes of the low half and the rest of them. */
WO_INLINE packing lanes_packing(lanes mask) {
    uint32_t bits = _mm512_movepi16_mask((__m512i)mask);
    lanes lane = lanes_numbered();
    lanes in_high = lane - (int16_t)__builtin_popcount(bits & 0xFFFF);
    lanes source = (unsigned_lanes)in_high < 16;
    source = lanes_select(source, in_high + 16, lane & 15);
    return (packing){(lanes)_mm512_permutex2var_epi16(order_of_half((__mmask16)bits, 0),
                                                      (__m512i)(2 * source),
                                                      order_of_half((__mmask16)(bits >> 16), 16)),
                     __builtin_popcount(bits)};
}

WO_INLINE void lanes_pack(int16_t *to, lanes value, packing how) {
    lanes_store(to, (lanes)_mm512_permutexvar_epi16((__m512i)how.order, (__m512i)value));
}

WO_INLINE void lanes_pack_rest(int16_t *end, lanes value, packing how) {
    lanes_pack(end - WO_LANES, value, how);
}

WO_INLINE wide_lanes wide_shift_right(wide_lanes value, wide_lanes by) {
    return value >> by;
}

#endif
