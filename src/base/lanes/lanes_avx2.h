/* The primitives of base/lanes/lanes.h for AVX2, whose shuffles work on each half of a vector
 * apart. */
#ifndef WO_BASE_LANES_LANES_AVX2_H
#define WO_BASE_LANES_LANES_AVX2_H

#include <immintrin.h>

typedef struct {
    __m256i order;
    ptrdiff_t in_low, in_high;
    int count;
} packing;

WO_INLINE lanes lanes_multiply_high(lanes a, lanes b) {
    return (lanes)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

WO_INLINE lanes lanes_min(lanes a, lanes b) {
    return (lanes)_mm256_min_epi16((__m256i)a, (__m256i)b);
}

WO_INLINE lanes lanes_max(lanes a, lanes b) {
    return (lanes)_mm256_max_epi16((__m256i)a, (__m256i)b);
}

WO_INLINE lanes lanes_excess(lanes a, lanes b) {
    return (lanes)_mm256_subs_epu16((__m256i)a, (__m256i)b);
}

WO_INLINE bool lanes_any(lanes value) {
    return !_mm256_testz_si256((__m256i)value, (__m256i)value);
}

WO_INLINE lanes lookup_eight(const int16_t *table, lanes bytes) {
    __m256i eight = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (lanes)_mm256_shuffle_epi8(eight, (__m256i)bytes);
}

WO_INLINE lanes lanes_lookup(const int16_t *table, int size, lanes index) {
    lanes bytes = (index & 7) * 0x0202 + 0x0100;
    lanes found = lookup_eight(table, bytes);
    for (int first = 8; first < size; first += 8) {
        found = lanes_select(index >= (int16_t)first, lookup_eight(table + first, bytes), found);
    }
    return found;
}

WO_INLINE packing lanes_packing(lanes mask) {
    uint32_t bits =
        (uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16((__m256i)mask, (__m256i)mask));
    size_t low = bits & 255;
    size_t high = bits >> 24;
    __m256i order = _mm256_loadu2_m128i((const __m128i *)wo_packing_shuffles[high],
                                        (const __m128i *)wo_packing_shuffles[low]);
    ptrdiff_t in_low = __builtin_popcountll(low);
    ptrdiff_t in_high = __builtin_popcountll(high);
    return (packing){order, in_low, in_high, (int)(in_low + in_high)};
}

typedef int16_t half_lanes __attribute__((vector_size(WO_LANES), aligned(2)));

WO_INLINE void lanes_pack(int16_t *to, lanes value, packing how) {
    __m256i packed = _mm256_shuffle_epi8((__m256i)value, how.order);
    *(half_lanes *)to = (half_lanes)_mm256_castsi256_si128(packed);
    *(half_lanes *)(to + how.in_low) = (half_lanes)_mm256_extracti128_si256(packed, 1);
}

WO_INLINE void lanes_pack_rest(int16_t *end, lanes value, packing how) {
    __m256i packed = _mm256_shuffle_epi8((__m256i)value, how.order);
    *(half_lanes *)(end - 8) = (half_lanes)_mm256_extracti128_si256(packed, 1);
    *(half_lanes *)(end - 16 + how.in_high) = (half_lanes)_mm256_castsi256_si128(packed);
}

WO_INLINE wide_lanes wide_shift_right(wide_lanes value, wide_lanes by) {
    return value >> by;
}

WO_INLINE words join_halves(lanes low, lanes high) {
    return (words){{(wide_lanes)_mm256_unpacklo_epi16((__m256i)low, (__m256i)high),
                    (wide_lanes)_mm256_unpackhi_epi16((__m256i)low, (__m256i)high)}};
}

WO_INLINE split_lanes split_words(words value) {
    __m256i order = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
    __m256i first = _mm256_shuffle_epi8((__m256i)value.part[0], order);
    __m256i second = _mm256_shuffle_epi8((__m256i)value.part[1], order);
    return (split_lanes){(lanes)_mm256_unpacklo_epi64(first, second),
                         (lanes)_mm256_unpackhi_epi64(first, second)};
}

WO_INLINE lanes lanes_narrow(words value) {
    return (lanes)_mm256_packs_epi32((__m256i)value.part[0], (__m256i)value.part[1]);
}

WO_INLINE byte_lanes bytes_min(byte_lanes a, byte_lanes b) {
    return (byte_lanes)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

WO_INLINE byte_lanes bytes_excess(byte_lanes a, byte_lanes b) {
    return (byte_lanes)_mm256_subs_epu8((__m256i)a, (__m256i)b);
}

WO_INLINE byte_lanes bytes_max(byte_lanes a, byte_lanes b) {
    return (byte_lanes)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

WO_INLINE byte_lanes bytes_narrow(lanes first, lanes second) {
    return (byte_lanes)_mm256_packus_epi16((__m256i)first, (__m256i)second);
}

WO_INLINE byte_lanes bytes_table(const uint8_t *sixteen) {
    return (byte_lanes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)sixteen));
}

WO_INLINE byte_lanes bytes_lookup(byte_lanes table, byte_lanes index) {
    return (byte_lanes)_mm256_shuffle_epi8((__m256i)table, (__m256i)index);
}

#endif
