/* The primitives of base/lanes/lanes.h for 128-bit vectors: NEON on 64-bit ARM, SIMD in
 * WebAssembly, SSE on x86-64, and plain C anywhere else. */
#ifndef WO_BASE_LANES_LANES_PORTABLE_H
#define WO_BASE_LANES_LANES_PORTABLE_H

#if defined(__aarch64__) && defined(__AARCH64EL__)

#include <arm_neon.h>
#define WO_LEAST(a, b) vminq_s16((int16x8_t)(a), (int16x8_t)(b))
#define WO_GREATEST(a, b) vmaxq_s16((int16x8_t)(a), (int16x8_t)(b))
#define WO_EXCESS(a, b) vqsubq_u16((uint16x8_t)(a), (uint16x8_t)(b))
#define WO_LEAST_BYTES(a, b) vminq_u8((uint8x16_t)(a), (uint8x16_t)(b))
#define WO_EXCESS_BYTES(a, b) vqsubq_u8((uint8x16_t)(a), (uint8x16_t)(b))
#define WO_NARROW(a, b) vuzp1q_u8((uint8x16_t)(a), (uint8x16_t)(b))
#define WO_NARROW_WORDS(a, b) vqmovn_high_s32(vqmovn_s32((int32x4_t)(a)), (int32x4_t)(b))
#define WO_ANY(value) (vmaxvq_u16((uint16x8_t)(value)) != 0)
#define WO_SHUFFLE_BYTES(value, order) ((lanes)vqtbl1q_u8((uint8x16_t)(value), (uint8x16_t)(order)))

WO_INLINE lanes lanes_multiply_high(lanes a, lanes b) {
    uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    uint32x4_t high = vmull_high_u16((uint16x8_t)a, (uint16x8_t)b);
    return (lanes)vuzp2q_u16((uint16x8_t)low, (uint16x8_t)high);
}

WO_INLINE unsigned lanes_bits(lanes mask) {
    return vaddvq_u16((uint16x8_t)(mask & (lanes){1, 2, 4, 8, 16, 32, 64, 128}));
}

#elif defined(__wasm_simd128__)

#include <wasm_simd128.h>
#define WO_LEAST(a, b) wasm_i16x8_min((v128_t)(a), (v128_t)(b))
#define WO_GREATEST(a, b) wasm_i16x8_max((v128_t)(a), (v128_t)(b))
#define WO_EXCESS(a, b) wasm_u16x8_sub_sat((v128_t)(a), (v128_t)(b))
#define WO_LEAST_BYTES(a, b) wasm_u8x16_min((v128_t)(a), (v128_t)(b))
#define WO_EXCESS_BYTES(a, b) wasm_u8x16_sub_sat((v128_t)(a), (v128_t)(b))
#define WO_NARROW(a, b) wasm_u8x16_narrow_i16x8((v128_t)(a), (v128_t)(b))
#define WO_NARROW_WORDS(a, b) wasm_i16x8_narrow_i32x4((v128_t)(a), (v128_t)(b))
#define WO_ANY(value) wasm_v128_any_true((v128_t)(value))
#define WO_SHUFFLE_BYTES(value, order) ((lanes)wasm_i8x16_swizzle((v128_t)(value), (v128_t)(order)))

WO_INLINE lanes lanes_multiply_high(lanes a, lanes b) {
    v128_t low = wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b);
    v128_t high = wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b);
    return (lanes)wasm_i16x8_shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
}

WO_INLINE unsigned lanes_bits(lanes mask) {
    return (unsigned)wasm_i16x8_bitmask((v128_t)mask);
}

#elif defined(__SSE2__)

#include <immintrin.h>
#define WO_LEAST(a, b) _mm_min_epi16((__m128i)(a), (__m128i)(b))
#define WO_GREATEST(a, b) _mm_max_epi16((__m128i)(a), (__m128i)(b))
#define WO_EXCESS(a, b) _mm_subs_epu16((__m128i)(a), (__m128i)(b))
#define WO_LEAST_BYTES(a, b) _mm_min_epu8((__m128i)(a), (__m128i)(b))
#define WO_EXCESS_BYTES(a, b) _mm_subs_epu8((__m128i)(a), (__m128i)(b))
#define WO_NARROW(a, b) _mm_packus_epi16((__m128i)(a), (__m128i)(b))
#define WO_NARROW_WORDS(a, b) _mm_packs_epi32((__m128i)(a), (__m128i)(b))
#ifdef __SSE4_1__
#define WO_ANY(value) (!_mm_testz_si128((__m128i)(value), (__m128i)(value)))
#else
#define WO_ANY(value) (_mm_movemask_epi8((__m128i)((value) == 0)) != 0xFFFF)
#endif
#ifdef __SSSE3__
#define WO_SHUFFLE_BYTES(value, order) ((lanes)_mm_shuffle_epi8((__m128i)(value), (__m128i)(order)))
#endif

WO_INLINE lanes lanes_multiply_high(lanes a, lanes b) {
    return (lanes)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
}

WO_INLINE unsigned lanes_bits(lanes mask) {
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16((__m128i)mask, _mm_setzero_si128()));
}

#else

#define WO_LEAST(a, b) lanes_select((a) < (b), a, b)
#define WO_GREATEST(a, b) lanes_select((a) > (b), a, b)
#define WO_EXCESS(a, b) (((unsigned_lanes)(a) > (unsigned_lanes)(b)) & ((a) - (b)))
#define WO_LEAST_BYTES(a, b) ((a)-WO_EXCESS_BYTES(a, b))
#define WO_EXCESS_BYTES(a, b) ((byte_lanes)((a) > (b)) & ((a) - (b)))
#define WO_NARROW(a, b)                                                                            \
    (split_words((words){{(wide_lanes)(a), (wide_lanes)(b)}}).low |                                \
     split_words((words){{(wide_lanes)(a), (wide_lanes)(b)}}).high << 8)
#define WO_ANY(value) (lanes_sum((unsigned_lanes)(value)) != 0)

WO_INLINE lanes lanes_multiply_high(lanes a, lanes b) {
    for (int i = 0; i < WO_LANES; i++) {
        a[i] = (int16_t)((uint32_t)(uint16_t)a[i] * (uint16_t)b[i] >> 16);
    }
    return a;
}

WO_INLINE unsigned lanes_bits(lanes mask) {
    return lanes_sum((unsigned_lanes)(mask & (lanes){1, 2, 4, 8, 16, 32, 64, 128}));
}

#endif

typedef struct {
    const uint16_t *order;
    int count;
} packing;

WO_INLINE lanes lanes_min(lanes a, lanes b) {
    return (lanes)WO_LEAST(a, b);
}

WO_INLINE lanes lanes_max(lanes a, lanes b) {
    return (lanes)WO_GREATEST(a, b);
}

WO_INLINE lanes lanes_excess(lanes a, lanes b) {
    return (lanes)WO_EXCESS(a, b);
}

WO_INLINE bool lanes_any(lanes value) {
    return WO_ANY(value);
}

WO_INLINE packing lanes_packing(lanes mask) {
    unsigned bits = lanes_bits(mask);
    return (packing){wo_packing_shuffles[bits], wo_packing_counts[bits]};
}

WO_INLINE void lanes_pack(int16_t *to, lanes value, packing how) {
#ifdef WO_SHUFFLE_BYTES
    lanes_store(to, WO_SHUFFLE_BYTES(value, lanes_load((const int16_t *)how.order)));
#else
    int16_t from[WO_LANES];
    lanes_store(from, value);
    for (int i = 0; i < WO_LANES; i++) {
        value[i] = from[how.order[i] >> 9];
    }
    lanes_store(to, value);
#endif
}

WO_INLINE void lanes_pack_rest(int16_t *end, lanes value, packing how) {
    lanes_pack(end - WO_LANES, value, how);
}

WO_INLINE lanes lanes_lookup(const int16_t *table, int size, lanes index) {
#ifdef WO_SHUFFLE_BYTES
    if (size <= WO_LANES) {
        return WO_SHUFFLE_BYTES(lanes_load(table), index * 0x0202 + 0x0100);
    }
#endif
    (void)size;
    return (lanes){table[index[0]], table[index[1]], table[index[2]], table[index[3]],
                   table[index[4]], table[index[5]], table[index[6]], table[index[7]]};
}

WO_INLINE wide_lanes wide_shift_right(wide_lanes value, wide_lanes by) {
#ifdef __SSE2__
    /* SSE2 shifts all lanes alike. So multiply by 2^(32 - by), made as a float's exponent, and
     * keep the top half. */
    __m128i factor = _mm_cvttps_epi32((__m128)((127 + 32 - by) << 23));
    __m128i even = _mm_mul_epu32((__m128i)value, factor);
    __m128i odd = _mm_mul_epu32(_mm_srli_epi64((__m128i)value, 32), _mm_srli_epi64(factor, 32));
    return (wide_lanes)_mm_srli_epi64(even, 32) | ((wide_lanes)odd & (wide_lanes){0, ~0U, 0, ~0U});
#elif defined(__wasm_simd128__)
    /* So does WebAssembly. Here each byte of that factor is looked up. */
    v128_t exponents = wasm_i8x16_sub(wasm_u32x4_splat(0x08101820), (v128_t)(by * 0x01010101));
    v128_t factor = wasm_i8x16_swizzle(wasm_u64x2_const(0x8040201008040201, 0), exponents);
    return (wide_lanes)wasm_i32x4_shuffle(wasm_u64x2_extmul_low_u32x4((v128_t)value, factor),
                                          wasm_u64x2_extmul_high_u32x4((v128_t)value, factor), 1, 3,
                                          5, 7);
#else
    return value >> by;
#endif
}

/* Picks lanes from two vectors, whose lanes are numbered from 0 to 15. */
#ifdef __clang__
#define WO_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define WO_PICK(a, b, ...) __builtin_shuffle(a, b, (lanes){__VA_ARGS__})
#endif

WO_INLINE words join_halves(lanes low, lanes high) {
    return (words){{(wide_lanes)WO_PICK(low, high, 0, 8, 1, 9, 2, 10, 3, 11),
                    (wide_lanes)WO_PICK(low, high, 4, 12, 5, 13, 6, 14, 7, 15)}};
}

WO_INLINE split_lanes split_words(words value) {
    lanes parts[] = {(lanes)value.part[0], (lanes)value.part[1]};
    return (split_lanes){WO_PICK(parts[0], parts[1], 0, 2, 4, 6, 8, 10, 12, 14),
                         WO_PICK(parts[0], parts[1], 1, 3, 5, 7, 9, 11, 13, 15)};
}

WO_INLINE lanes lanes_narrow(words value) {
#ifdef WO_NARROW_WORDS
    return (lanes)WO_NARROW_WORDS(value.part[0], value.part[1]);
#else
    lanes narrowed;
    for (int i = 0; i < WO_LANES; i++) {
        int32_t word = (int32_t)value.part[i / 4][i % 4];
        narrowed[i] = (int16_t)WO_MIN(WO_MAX(word, INT16_MIN), INT16_MAX);
    }
    return narrowed;
#endif
}

WO_INLINE byte_lanes bytes_min(byte_lanes a, byte_lanes b) {
    return (byte_lanes)WO_LEAST_BYTES(a, b);
}

WO_INLINE byte_lanes bytes_excess(byte_lanes a, byte_lanes b) {
    return (byte_lanes)WO_EXCESS_BYTES(a, b);
}

WO_INLINE byte_lanes bytes_max(byte_lanes a, byte_lanes b) {
    return b + bytes_excess(a, b);
}

WO_INLINE byte_lanes bytes_narrow(lanes first, lanes second) {
    return (byte_lanes)WO_NARROW(first, second);
}

WO_INLINE byte_lanes bytes_table(const uint8_t *sixteen) {
    byte_lanes table;
    memcpy(&table, sixteen, sizeof table);
    return table;
}

WO_INLINE byte_lanes bytes_lookup(byte_lanes table, byte_lanes index) {
#ifdef WO_SHUFFLE_BYTES
    return (byte_lanes)WO_SHUFFLE_BYTES(table, index);
#else
    for (int i = 0; i < 2 * WO_LANES; i++) {
        index[i] = index[i] < 16 ? table[index[i]] : 0;
    }
    return index;
#endif
}

#endif
