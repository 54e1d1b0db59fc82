/* Vectors of 16-bit lanes, one battle to a lane.
 *
 * A vector has WO_LANES lanes: 8, or 16 and 32 in the builds for AVX2 and AVX-512. Arithmetic and
 * comparisons are the compiler's vector operators; a comparison gives a *mask*, with -1 in the
 * lanes where it holds and 0 in the rest. These primitives are written for each instruction set, in
 * the headers beside this one:
 *
 *   lanes_multiply_high(a, b)         the top half of each unsigned 32-bit product
 *   lanes_min(a, b), lanes_max(a, b)
 *   lanes_excess(a, b)                a - b as unsigned numbers, or 0 if b is the greater
 *   lanes_any(value)                  whether any lane is not 0
 *   lanes_lookup(table, n, index)     table[index] for each lane, from a table of n
 *   lanes_packing(mask)               for the next two; its `count` is the lanes that are set
 *   lanes_pack(to, value, how)        stores those lanes side by side, in order
 *   lanes_pack_rest(end, value, how)  stores the others just before `end`, in any order
 *   wide_shift_right(value, by)       shifts each 32-bit lane by its own count, from 2 to 31
 *   join_halves(low, high)            makes words of them, and split_words undoes that
 *   lanes_narrow(words)               signed words as lanes, each the nearest number that fits
 *   bytes_min(a, b), bytes_max(a, b), bytes_excess(a, b)
 *   bytes_narrow(first, second)       a lane for each of two vectors' words, whose halves fit bytes
 *   bytes_table(sixteen)              for the next
 *   bytes_lookup(table, index)        table[index] for each byte under 16, and 0 for 255
 *
 * A packed store may overwrite the rest of a vector's width.
 */
#ifndef WO_BASE_LANES_LANES_H
#define WO_BASE_LANES_LANES_H

#include <string.h>
#ifdef __SSE2__
#include <immintrin.h>
#endif

#include "base/base.h"
#include "base/lanes/lane_limits.h"

#ifndef WO_LANES
#define WO_LANES 8
#endif

#define WO_RARELY(condition) __builtin_expect(condition, 0)

typedef int16_t lanes __attribute__((vector_size(2 * WO_LANES)));
typedef uint16_t unsigned_lanes __attribute__((vector_size(2 * WO_LANES)));
typedef uint32_t wide_lanes __attribute__((vector_size(2 * WO_LANES))); /* half as many */
typedef uint8_t byte_lanes __attribute__((vector_size(2 * WO_LANES)));  /* two to a lane */

typedef int8_t signed_bytes __attribute__((vector_size(2 * WO_LANES)));

/* A 32-bit value for each lane. Of each eight lanes, [0] has the first four and [1] the rest, as
 * the instructions that interleave two vectors leave them. */
typedef struct {
    wide_lanes part[2];
} words;

typedef struct {
    lanes low, high;
} split_lanes;

/* Unlike memcpy, a store through this type tells the compiler that only 16-bit numbers change. */
typedef int16_t unaligned_lanes __attribute__((vector_size(2 * WO_LANES), aligned(2)));

WO_INLINE lanes lanes_load(const int16_t *from) {
    return *(const unaligned_lanes *)from;
}

WO_INLINE void lanes_store(int16_t *to, lanes value) {
    *(unaligned_lanes *)to = value;
}

WO_INLINE lanes lanes_of(int value) {
    return (lanes){0} + (int16_t)value;
}

/* 0, 1, 2, ... */
WO_INLINE lanes lanes_numbered(void) {
    static const int16_t NUMBERS[WO_MOST_LANES] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                   11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                   22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return lanes_load(NUMBERS);
}

/* A mask of the first `count` lanes, or of all if there are fewer. `count` is not negative. */
WO_INLINE lanes lanes_first(int count) {
    return lanes_load(wo_leading_lanes + WO_MOST_LANES - WO_MIN(count, WO_LANES));
}

WO_INLINE byte_lanes bytes_of(int value) {
    return (byte_lanes){0} + (uint8_t)value;
}

WO_INLINE lanes lanes_select(lanes mask, lanes chosen, lanes otherwise) {
#if WO_LANES == 16
    return (lanes)_mm256_blendv_epi8((__m256i)otherwise, (__m256i)chosen, (__m256i)mask);
#else
    return (mask & chosen) | (~mask & otherwise);
#endif
}

/* The value, or 0 in the lanes of the mask. Given this as plain C, gcc picks a slower instruction.
 */
WO_INLINE lanes lanes_unless(lanes mask, lanes value) {
#if WO_LANES == 16
    return (lanes)_mm256_andnot_si256((__m256i)mask, (__m256i)value);
#elif WO_LANES == 8 && defined(__SSE2__)
    return (lanes)_mm_andnot_si128((__m128i)mask, (__m128i)value);
#else
    return ~mask & value;
#endif
}

/* The low half of each product. On x86, gcc would turn a constant factor into shifts and additions
 * that take three times as long, so the factor is hidden from it. */
WO_INLINE lanes lanes_multiply_low(lanes a, lanes factor) {
#ifdef __x86_64__
    __asm__("" : "+v"(factor));
#endif
    return (lanes)((unsigned_lanes)a * (unsigned_lanes)factor);
}

/* The sum of the lanes, taken as unsigned. */
WO_INLINE uint32_t lanes_sum(unsigned_lanes value) {
    uint32_t sum = 0;
    for (int i = 0; i < WO_LANES; i++) {
        sum += value[i];
    }
    return sum;
}

WO_INLINE uint32_t wide_sum(wide_lanes value) {
    uint32_t sum = 0;
    for (int i = 0; i < WO_LANES / 2; i++) {
        sum += value[i];
    }
    return sum;
}

#if WO_LANES == 32
#include "base/lanes/lanes_avx512.h"
#elif WO_LANES == 16
#include "base/lanes/lanes_avx2.h"
#else
#include "base/lanes/lanes_portable.h"
#endif

WO_INLINE lanes lanes_swap_bytes(lanes value) {
    static const uint8_t SWAPPED[] = {1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14};
    return (lanes)bytes_lookup((byte_lanes)value, bytes_table(SWAPPED));
}

/* Each byte divided by 5 and rounded down. The low byte cannot upset the high one's quotient. */
WO_INLINE byte_lanes bytes_fifth(byte_lanes value) {
#ifdef __wasm_simd128__
    unsigned_lanes both = (unsigned_lanes)value;
    return (byte_lanes)((both & 255) * 205 >> 10 | ((both >> 8) * 205 >> 2 & 0xFF00));
#else
    lanes fifth = lanes_of(65536 / 5 + 1);
    return (byte_lanes)(lanes_multiply_high((lanes)value & 255, fifth) |
                        (lanes_multiply_high((lanes)value, fifth) & -256));
#endif
}

#endif
