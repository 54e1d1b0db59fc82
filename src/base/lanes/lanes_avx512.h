/* The primitives of base/lanes/lanes.h for AVX-512. They avoid VBMI2, which older Xeons lack. */
#ifndef WO_BASE_LANES_LANES_AVX512_H
#define WO_BASE_LANES_LANES_AVX512_H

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

WO_INLINE bool lanes_any(lanes value) {
    return _mm512_test_epi16_mask((__m512i)value, (__m512i)value) != 0;
}

WO_INLINE lanes lanes_lookup(const int16_t *table, int size, lanes index) {
    (void)size;
    return (lanes)_mm512_permutex2var_epi16((__m512i)lanes_load(table), (__m512i)index,
                                            (__m512i)lanes_load(table + WO_LANES));
}

/* Each of these has one binary digit of every lane's number, twice over. Extracting its bits for
 * the lanes that are set, and then for the rest, gives that digit of the new order. */
WO_INLINE packing lanes_packing(lanes mask) {
    static const uint64_t DIGITS[] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
                                      0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000};
    uint32_t bits = _mm512_movepi16_mask((__m512i)mask);
    __m512i order = _mm512_setzero_si512();
#pragma GCC unroll 5
    for (int i = 0; i < 5; i++) {
        __mmask32 digit = (__mmask32)_pext_u64(DIGITS[i], (uint64_t)~bits << 32 | bits);
        order = _mm512_mask_add_epi16(order, digit, order, (__m512i)lanes_of(1 << i));
    }
    return (packing){(lanes)order, __builtin_popcount(bits)};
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

WO_INLINE words join_halves(lanes low, lanes high) {
    return (words){{(wide_lanes)_mm512_unpacklo_epi16((__m512i)low, (__m512i)high),
                    (wide_lanes)_mm512_unpackhi_epi16((__m512i)low, (__m512i)high)}};
}

WO_INLINE split_lanes split_words(words value) {
    lanes lane = lanes_numbered();
    lanes low = (lane & 24) + 2 * (lane & 3) + 8 * (lane & 4);
    __m512i parts[] = {(__m512i)value.part[0], (__m512i)value.part[1]};
    return (split_lanes){(lanes)_mm512_permutex2var_epi16(parts[0], (__m512i)low, parts[1]),
                         (lanes)_mm512_permutex2var_epi16(parts[0], (__m512i)(low + 1), parts[1])};
}

WO_INLINE lanes lanes_narrow(words value) {
    return (lanes)_mm512_packs_epi32((__m512i)value.part[0], (__m512i)value.part[1]);
}

WO_INLINE byte_lanes bytes_min(byte_lanes a, byte_lanes b) {
    return (byte_lanes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

WO_INLINE byte_lanes bytes_excess(byte_lanes a, byte_lanes b) {
    return (byte_lanes)_mm512_subs_epu8((__m512i)a, (__m512i)b);
}

WO_INLINE byte_lanes bytes_max(byte_lanes a, byte_lanes b) {
    return (byte_lanes)_mm512_max_epu8((__m512i)a, (__m512i)b);
}

WO_INLINE byte_lanes bytes_narrow(lanes first, lanes second) {
    return (byte_lanes)_mm512_packus_epi16((__m512i)first, (__m512i)second);
}

WO_INLINE byte_lanes bytes_table(const uint8_t *sixteen) {
    return (byte_lanes)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)sixteen));
}

WO_INLINE byte_lanes bytes_lookup(byte_lanes table, byte_lanes index) {
    return (byte_lanes)_mm512_shuffle_epi8((__m512i)table, (__m512i)index);
}

#endif
